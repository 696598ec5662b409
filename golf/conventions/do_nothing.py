"""A convention writes values; it must not do the challenge's work.

Imagine the entries that do nothing: one gives back its input as it got it, one a single argument,
one a length that C's types add, one a constant. Where such an idler would pass, though it is wrong
on the cases as they are written, no entry may pass. The cases alone settle that, so nothing is run.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import repeat
from typing import Any

from golf import values
from golf.conventions.comparator import Comparator
from golf.conventions.convention import Arguments, Convention
from golf.conventions.matching import without_singletons
from golf.conventions.reading import Answer, Output, Reading, Style
from golf.conventions.shapes import BARE, LITERAL
from golf.languages.language import Language
from golf.languages.wire import Measure, Outcome, Reply
from golf.values import Case

Pick = int | None  # the position of the argument that an idler gives back, or None for them all
ALL: Pick = None
LengthUse = Callable[[Arguments], Any]  # what an idler gets out of a length, given the arguments
EXIT_CODES = 256  # an exit code is taken modulo this
KILLED = -1  # the status of a process that has no exit code


class Idler(StrEnum):
    """An entry that does nothing, named for what it gives back."""

    CONSTANT = "a constant"
    INPUT = "its input"
    ARGUMENT = "one argument"
    LENGTH = "a length, or a list that is cut to one"


class Idlers:
    """The entries that do nothing, in one language, on one task.

    Values and replies go in the order of the cases. An idler's are worked out lazily, since the
    first case nearly always shows that it fails.
    """

    def __init__(self, cases: Sequence[Case], comparator: Comparator, language: Language) -> None:
        self._cases = cases
        self._comparator = comparator
        self._language = language

    def passing(self, convention: Convention, reading: Reading) -> Idler | None:
        """Return an idler that would wrongly pass under this convention and reading, if any."""
        if reading.output == Output.ARGUMENT:  # an entry that leaves it alone has given no answer
            untouched = _picked(convention.watched, map(convention.arguments, self._cases))
            replies = map(_returning, untouched)
            return Idler.INPUT if self._are_read_right(reading, replies) else None
        if not self._comparator.is_decision and self._lets_a_constant_pass(reading.style):
            return Idler.CONSTANT
        count = len(convention.ordered(self._cases[0]))
        if count and self._lets_an_echo_pass(convention, reading, ALL):
            return Idler.INPUT
        if any(self._lets_an_echo_pass(convention, reading, pick) for pick in range(count)):
            return Idler.ARGUMENT
        for use in _uses_of_lengths(convention):
            if self._lets_a_length_pass(convention, reading, use):
                return Idler.LENGTH
        if reading.output == Output.POINTER and self._lets_an_empty_buffer_pass(reading):
            return Idler.CONSTANT
        return None

    def _lets_a_length_pass(self, convention: Convention, reading: Reading, use: LengthUse) -> bool:
        """Return whether an entry passes by making this use of a length that it is given.

        Unlike an argument, a length is no part of a case, so it is never really the answer.
        """

        def given() -> Iterator[Any]:
            return map(use, map(convention.arguments, self._cases))

        if self._equal_the_answers(given()):
            return True
        give = _printing if reading.output == Output.PRINTED else _returning
        return self._are_read_right(reading, map(give, given()))

    def _lets_an_empty_buffer_pass(self, reading: Reading) -> bool:
        """Return whether an entry passes that leaves its out-pointer's buffer full of zeros."""
        if self._equal_the_answers(repeat(self._cases[0].expected)):
            return False
        return self._are_read_right(reading, (_returning([]) for _ in self._cases))

    def _lets_a_constant_pass(self, style: Style) -> bool:
        """Return whether the style is so lenient that one value is right for different answers."""
        first = self._cases[0].expected
        if self._equal_the_answers(repeat(first)):
            return False
        constants = [first, _zeros(first)]
        if isinstance(first, float):
            numbers = [case.expected for case in self._cases if isinstance(case.expected, float)]
            constants.append((min(numbers) + max(numbers)) / 2)
        lenient = self._comparator.plain._replace(tolerance=style.tolerance, trimmed=style.trimmed)
        return any(self._are_right(lenient, self._returned(repeat(each))) for each in constants)

    def _lets_an_echo_pass(self, convention: Convention, reading: Reading, pick: Pick) -> bool:
        """Return whether an entry wrongly passes by giving back what it picks from its input."""
        if self._equal_the_answers(self._as_written(pick)):
            return False  # it really is the answer
        if self._hands_over_the_answer(convention, pick):
            return True
        echoes = self._echoes(convention, reading.output, pick)
        return any(self._are_read_right(reading, replies) for replies in echoes)

    def _hands_over_the_answer(self, convention: Convention, pick: Pick) -> bool:
        """Return whether the entry is given the answer, and need only write it back.

        For "swap two values", the order 2,1 hands it over. For "list the digits", so does a list
        of characters, since "1" looks like 1 once it is printed.
        """
        for given in (convention.ordered, convention.arguments):
            if self._equal_the_answers(_picked(pick, map(given, self._cases))):
                return True
            prints_right = self._print_as_the_answers(_picked(pick, map(given, self._cases)))
            if prints_right and not self._print_as_the_answers(self._as_written(pick)):
                return True
        return False

    def _echoes(
        self, convention: Convention, output: Output, pick: Pick
    ) -> Iterator[Iterable[Reply]]:
        """Yield the replies of each entry that gives back what it picks from its input."""
        prints = output == Output.PRINTED or not convention.is_called
        if output == Output.EXIT_CODE:
            ways_to_give = [_exiting]
        elif prints:
            ways_to_give = [_printing, _printing_a_literal]
        else:
            ways_to_give = [_returning]
        for give in ways_to_give:
            yield map(give, _picked(pick, map(convention.arguments, self._cases)))
            # One that undoes its spelling, and gives back the case as written, does nothing either.
            yield map(give, self._as_written(pick))
        if output != Output.EXIT_CODE and not convention.is_called:
            yield (_copying(convention, pick, case) for case in self._cases)

    def _as_written(self, pick: Pick) -> Iterator[Any]:
        return _picked(pick, (case.args for case in self._cases))

    def _returned(self, given: Iterable[Any]) -> Iterator[Answer]:
        return (Answer(value, is_printed=False, language=self._language) for value in given)

    def _print_as_the_answers(self, given: Iterable[Any]) -> bool:
        pairs = zip(given, self._cases, strict=True)
        return all(_as_bare_text(value) == _as_bare_text(case.expected) for value, case in pairs)

    def _equal_the_answers(self, given: Iterable[Any]) -> bool:
        return self._are_right(self._comparator.plain, self._returned(given))

    def _are_read_right(self, reading: Reading, replies: Iterable[Reply]) -> bool:
        pairs = zip(replies, self._cases, strict=True)
        answers = (reading.answer_in(reply, self._language, case) for reply, case in pairs)
        return self._are_right(reading.style, answers)

    def _are_right(self, style: Style, answers: Iterable[Answer | None]) -> bool:
        is_right = self._comparator.is_right
        pairs = zip(answers, self._cases, strict=False)
        if not style.fixed:
            return all(answer and is_right(style, answer, case) for answer, case in pairs)
        # An entry chooses its own fixed values, so it is the sort of mapping that is in question.
        given = [(answer, case) for answer, case in pairs if answer]
        for mapping in self._comparator.styles(given):
            if mapping.name == style.name and all(is_right(mapping, *pair) for pair in given):
                return True
        return False


def _picked(pick: Pick, inputs: Iterable[Arguments]) -> Iterator[Any]:
    return (_without_bytes(_pick_from(pick, arguments)) for arguments in inputs)


def _pick_from(pick: Pick, arguments: Arguments) -> Any:
    if pick is None:
        return arguments[0] if len(arguments) == 1 else list(arguments)
    return arguments[pick] if pick < len(arguments) else None


def _as_bare_text(value: Any) -> str:
    """Write it so that the digit 1 cannot be told from the character, or from a list of it."""
    return BARE.write(without_singletons(value))


def _uses_of_lengths(convention: Convention) -> Iterator[LengthUse]:
    """Yield what C's types do for nothing: measure an argument, or cut a returned list short."""
    signature = convention.signature
    for measure in signature.measures:
        yield partial(_measured, measure, len)
        yield partial(_measured, measure, _length_in_bytes)
    if signature.counted_by is not None:
        yield partial(_cut_short, signature.counted_by)


def _measured(measure: Measure, length_of: Callable[[Any], int], arguments: Arguments) -> int:
    argument = arguments[measure.position]
    if measure.is_of_rows:
        return max(map(length_of, argument), default=0)
    return length_of(argument)


def _length_in_bytes(value: Any) -> int:
    return len(value.encode(errors="surrogatepass") if isinstance(value, str) else value)


def _cut_short(counted_by: int, arguments: Arguments) -> Any:
    """Return the first list among the arguments, with only as many items as another one says."""
    count = arguments[counted_by]
    lists = [argument for argument in arguments if isinstance(argument, list)]
    return lists[0][:count] if lists and isinstance(count, int) else None


def _without_bytes(given: Any) -> Any:
    """Return the value with a list of numbers for each byte string, as the cases would have it."""
    if isinstance(given, list):
        return [_without_bytes(item) for item in given]
    return list(given) if isinstance(given, bytes) else given


def _zeros(value: Any) -> Any:
    return [_zeros(item) for item in value] if isinstance(value, list) else 0


def _returning(value: Any) -> Reply:
    return Reply(Outcome.RETURNED, values.encode(value))


def _printing(value: Any) -> Reply:
    return Reply(Outcome.EXITED, printed=BARE.write(value) + "\n")


def _printing_a_literal(value: Any) -> Reply:
    return Reply(Outcome.EXITED, printed=LITERAL.write(value) + "\n")


def _exiting(value: Any) -> Reply:
    status = value % EXIT_CODES if type(value) is int else KILLED
    return Reply(Outcome.EXITED, status=status)


def _copying(convention: Convention, pick: Pick, case: Case) -> Reply:
    """Return the reply of a program that prints its text as it got it, or a line or word of it."""
    stdin, words = convention.program_input(case)
    if words:
        return _printing(_pick_from(pick, words))
    text = stdin.removesuffix("\n")
    # To pick a line from a text is work. To pick one where each item has its own is not.
    arguments = convention.arguments(case)
    is_one_text = len(arguments) == 1 and isinstance(arguments[0], str)
    pieces = [text] if pick is ALL or is_one_text else text.split("\n")
    return _printing(_pick_from(pick, pieces))
