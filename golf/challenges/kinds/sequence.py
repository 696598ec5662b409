"""A sequence: the cases are its terms, and an entry may give them in any of several ways."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golf.challenges.kinds.cases import CasesKind
from golf.challenges.reference import Reference
from golf.challenges.task import Endless, Indexing, Task, index_in, task_on
from golf.conventions.comparator import Answers
from golf.conventions.pins import fits
from golf.conventions.reading import Style
from golf.conventions.shapes import BARE
from golf.conventions.standard import SEQUENCE_ANSWERS
from golf.conventions.value_comparator import Comparison, ValueComparator
from golf.values import Case, Value

TERM_0, TERM_1, TERM_AT_OFFSET, FIRST_N, ENDLESS = SEQUENCE_ANSWERS
WORDINGS = {
    TERM_0: "the n-th term, counting from 0",
    TERM_1: "the n-th term, counting from 1",
    TERM_AT_OFFSET: "the n-th term, counting from {offset}",
    FIRST_N: "the first n terms",
    ENDLESS: "the terms for ever",
}
# The input that asks for the first term, where that is not the sequence's own first index.
FIRST_INPUTS = {TERM_0: 0, TERM_1: 1, FIRST_N: 1}
MOST_PREFIXES = 40  # that are asked for besides the whole, since their total length is quadratic
TERM = r"""[^\s,;|\[\]()⟨⟩"']+"""  # as an endless program prints one


class SequenceKind(CasesKind):
    """Has a task for each way to give the terms. Its *offset* is the index of the first one."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    def cases_from(self, reference: Reference, pasted: Sequence[Case]) -> list[Case]:
        inputs = reference.inputs()
        terms = reference.answers(inputs) if inputs else reference.yielded_terms()
        offset = _offset(pasted) if pasted else _offset_of(inputs)
        return [Case([n], term) for n, term in enumerate(terms, offset)]

    def tasks(self, written: Task, code: bytes) -> Sequence[Task]:
        terms = [case.expected for case in written.cases]
        offset = _offset(written.cases)
        tasks = []
        for way, cases in _ways_to_give(terms, offset):
            if not fits({"answer": way}, written.pins):
                continue
            comparator = TermsComparator(cases, self._comparison, way, offset)
            task = task_on(cases, comparator, {**written.pins, "answer": way}, written.function)
            if way == ENDLESS:
                task = replace(task, endless=_endless(terms))
            asked_as = FIRST_INPUTS.get(way, offset)
            indexing = Indexing(offset, asked_as, gives_a_list=way in (FIRST_N, ENDLESS))
            tasks.append(replace(task, indexing=indexing))
        return tasks

    def extended(
        self, cases: Sequence[Case], wanted: Sequence[Case], spare: Sequence[Case]
    ) -> list[Case] | None:
        """Return every term up to the last that is wanted, or None if one of them is not known."""
        term_at = {index_in(case.args): case for case in (*spare, *wanted, *cases)}
        indices = range(_offset(cases), max(index_in(case.args) for case in wanted) + 1)
        if not all(index in term_at for index in indices):
            return None
        return [term_at[index] for index in indices]


class TermsComparator(ValueComparator):
    """Compares as usual, but shows and stores the way of giving the sequence as the `answer`."""

    def __init__(
        self, cases: Sequence[Case], comparison: Comparison, way: str, offset: int
    ) -> None:
        super().__init__(cases, comparison)
        self._way = way
        self._offset = offset

    def styles(self, answers: Answers) -> Iterator[Style]:
        for style in super().styles(answers):
            yield style._replace(stored_as=self._way)

    def giving(self, style: Style) -> str:
        return WORDINGS[self._way].format(offset=self._offset)

    def label(self, style: Style) -> str:
        return self._way


def _offset(cases: Sequence[Case]) -> int:
    """Return the index of the first term, which a b-file may give as any integer."""
    match cases:
        case [Case(args=[int(index), *_]), *_]:
            return index
    return 0


def _offset_of(inputs: Sequence[Sequence[Value]]) -> int:
    """Return the first of a reference's inputs if they count up in ones, as indices do, or 0."""
    match inputs:
        case [[int(first)], *_]:
            if all(args == [index] for index, args in enumerate(inputs, first)):
                return first
    return 0


def _ways_to_give(terms: list[Value], offset: int) -> Iterator[tuple[str, list[Case]]]:
    """Yield each way with its cases. Endless is first, as such an entry hangs in the others."""
    if all(map(_is_one_word, terms)):  # or there would be no telling where a term ends
        yield ENDLESS, [Case([], terms)]
    if offset not in (0, 1):
        yield TERM_AT_OFFSET, [Case([n], term) for n, term in enumerate(terms, offset)]
    yield TERM_0, [Case([n], term) for n, term in enumerate(terms)]
    yield TERM_1, [Case([n], term) for n, term in enumerate(terms, 1)]
    lengths = [*range(1, len(terms))[:MOST_PREFIXES], len(terms)]
    yield FIRST_N, [Case([n], terms[:n]) for n in lengths]


def _is_one_word(term: Value) -> bool:
    return not isinstance(term, list) and bool(re.fullmatch(TERM, BARE.write(term)))


def _endless(terms: Sequence[Value]) -> Endless:
    """Return how to find these terms in what an endless entry prints.

    Terms of one character each may be run together, as the digits of pi are.
    """
    are_single_characters = all(len(BARE.write(term)) == 1 for term in terms)

    def are_run_together(printed: str) -> bool:
        return are_single_characters and printed.isalnum()

    def terms_in(printed: str) -> Sequence[str]:
        if are_run_together(printed):
            return printed
        found = re.findall(TERM, printed)
        if found and printed.endswith(found[-1]):  # more of that term may be on its way
            found.pop()
        return found

    def known_terms_in(printed: str) -> str | None:
        """Return as many printed terms as are known, once they have all been printed whole."""
        found = terms_in(printed)[: len(terms)]
        separator = "" if are_run_together(printed) else " "
        return separator.join(found) if len(found) == len(terms) else None

    return Endless(len(terms), known_terms_in, _has_several_terms, terms_in)


def _has_several_terms(printed: str) -> bool:
    return len(re.findall(TERM, printed)) > 1
