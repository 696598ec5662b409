"""Fixed output: one case, with no input. Its answer is a text, which must be given as that text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from golf.challenges.kinds.cases import CasesKind
from golf.challenges.reference import Reference
from golf.challenges.task import Task
from golf.conventions.comparator import Answers
from golf.conventions.reading import Style
from golf.conventions.value_comparator import (
    FRACTION,
    TEXT,
    VALUE,
    Accepts,
    Comparison,
    ValueComparator,
)
from golf.values import Case

# A function may return the text in pieces, which are still that text when they are joined.
RETURNED_STYLES = (VALUE, TEXT, "characters", "lines")


class OutputKind(CasesKind):
    cases_suffice = True

    def __init__(self, comparison: Comparison, accepts: Accepts | None) -> None:
        self._comparison = comparison
        self._accepts = accepts

    def cases_from(self, reference: Reference, pasted: Sequence[Case]) -> list[Case]:
        return [Case([], reference.output())]

    def tasks(self, written: Task, code: bytes) -> Sequence[Task]:
        cases = [self._with_digits_as_text(case) for case in written.cases]
        if not all(isinstance(case.expected, str) for case in cases):
            return [written]  # a reference may return a list, which has no one way to be written
        comparator = TextComparator(cases, self._comparison, self._accepts)
        pins = {**written.pins, "boxed": False, "labelled": False}
        return [replace(written, cases=cases, sample=cases[0], comparator=comparator, pins=pins)]

    def _with_digits_as_text(self, case: Case) -> Case:
        """Return the case with an integer answer as text, since there is one way to write it."""
        is_an_integer = type(case.expected) is int and not (case.also or self._accepts)
        return case._replace(expected=str(case.expected)) if is_an_integer else case


class TextComparator(ValueComparator):
    """Reads no printed text as a literal or a number, and takes no code points for text."""

    def styles(self, answers: Answers) -> Iterator[Style]:
        seen = list(answers)
        is_printed = any(answer.is_printed for answer, _ in seen)
        allowed = (VALUE,) if is_printed else RETURNED_STYLES
        for style in super().styles(seen):
            if style.name in allowed and style.tolerance != FRACTION:
                yield style
