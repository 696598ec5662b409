"""How a challenge's cases are shown in a report, and typed on a command line."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from golf import values
from golf.challenges.task import Task
from golf.conventions.literals import Unreadable, literal_in
from golf.errors import GolfError
from golf.source.scoring import Score
from golf.text import counted
from golf.values import NUMBERS, TEXTS, Case, Type

if TYPE_CHECKING:  # blackjack has no use for it, and so need not wait for the import
    from golf.challenges.reference import Reference

ARGUMENT_WIDTH = 60  # characters that are shown of each


class Grid(NamedTuple):
    """A map of where an entry fails. A case's cell is a row's label, and then a column's."""

    caption: str
    labels: str
    cell: Callable[[Case], str]


class TypedInput(NamedTuple):
    """An input that a user has typed, as a case."""

    case: Case
    has_answer: bool = True  # or else nothing says what is right, and `case.expected` is no guide
    remark: str = ""  # on why it has no answer


class Display:
    """The display of a golfer's own challenge. Blackjack and holes each change some of it."""

    heading = "input"  # over the column of cases
    sizes: Sequence[Score] = (Score.BYTES,)  # that are shown whatever the score
    grid: Grid | None = None
    records: Mapping[tuple[str, str], int] = {}  # published sizes, by language and division

    def __init__(
        self, task: Task, reference: "Reference | None" = None, remarks: Sequence[str] = ()
    ) -> None:
        self.remarks = remarks  # on the challenge's settings, for every report
        self._written_task = task  # its cases are as they are written, as the reference takes them
        self._reference = reference

    def label(self, case: Case) -> str:
        """Return the case's input, for a person."""
        shown = [values.shown(argument, ARGUMENT_WIDTH) for argument in case.args]
        return ", ".join(shown) or "(none)"

    def fields(self, case: Case) -> Mapping[str, object]:
        """Return the case's input, for JSON."""
        return {"args": case.args}

    def traits(self, failing: Sequence[Case]) -> list[str]:
        """Return what these cases have in common, each worded to follow "every failure"."""
        return []

    def words(self, case: Case, position: int) -> Sequence[str]:
        """Return the words that name this case to `golf run`."""
        return ["--case", str(position + 1)]

    def typed_case(self, words: Sequence[str], task: Task) -> TypedInput:
        """Return the case whose arguments are these words from a command line."""
        columns = zip(*(case.args for case in task.cases), strict=True)
        types = [values.type_of(column) for column in columns]
        if len(words) != len(types):
            wanted = counted(len(types), "argument")
            raise GolfError(f"give {wanted}, not {len(words)}, or --case N")
        args = list(map(_argument, words, types))
        for case in task.cases:
            if case.args == args:
                return TypedInput(case)
        return self._new_case(args, task)

    def _new_case(self, args: list[Any], task: Task) -> TypedInput:
        """Return a case for an input that the task lacks, with the reference's answer if it can."""
        is_as_written = task.cases is self._written_task.cases
        if not (self._reference and is_as_written):
            return TypedInput(Case(args, None), has_answer=False)
        try:
            return TypedInput(Case(args, self._reference.answer(args)))
        except GolfError as error:
            return TypedInput(Case(args, None), has_answer=False, remark=str(error))


def _argument(word: str, wanted: Type) -> Any:
    """Read a word as a literal, or where text is wanted, as bare text."""
    wants_text = wanted.scalar in TEXTS and not wanted.depth
    wants_a_number = wanted.scalar in NUMBERS and not wanted.depth
    try:
        value = literal_in(word)
    except Unreadable as error:
        if wants_text:
            return word
        raise GolfError(f"{word!r} is not a literal of type {wanted}") from error
    if wants_text:
        return value if isinstance(value, str) else word
    if wants_a_number and isinstance(value, list | str):
        raise GolfError(f"{word!r} is not a number")
    if wanted.depth and not isinstance(value, list):
        return [value]
    if "." in word and type(value) is int:  # a literal's 2.0 is read as 2
        return float(value)
    return value
