"""What judging one entry comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from golf.challenges.challenge import Challenge
from golf.challenges.task import Task
from golf.conventions.convention import Convention
from golf.conventions.pins import Pins
from golf.conventions.reading import Reading
from golf.languages.language import Language
from golf.languages.wire import Form
from golf.running.program import Program
from golf.sandbox.confinement import Confinement
from golf.source.scoring import characters
from golf.values import Case, Value
from golf.verdict import Verdict


class Failure(NamedTuple):
    """An input that an entry did not answer rightly."""

    position: int  # among the task's cases
    case: Case  # or one input of it, where a case is a run on many
    got: str  # in short, for a table
    is_error: bool
    answer: object = None  # to the whole case, as it was read, if it could be


class Usage(NamedTuple):
    """How an entry is called and how it answers, as found by its pass or its nearest miss."""

    convention: Convention
    reading: Reading
    function: str = ""  # its handle, for a link's footer
    false_is_zero: bool = False  # it returns false where the answer is 0
    crashes_after_answering: bool = False

    @property
    def run_as(self) -> Form:
        """The form of the result's `program`. A function that reads stdin has been wrapped."""
        return Form.FUNCTION if self.convention.is_called else Form.PROGRAM


class Disagreement(NamedTuple):
    """A generated input on which an entry and an oracle differ."""

    case: Case  # with the oracle's answer, as the challenge's cases would have it
    posed: Case  # the same, but with a sequence's index as the entry takes it
    got: str  # the entry's, in short
    value: Value  # the entry's as a case would have it, or None if it gave none
    is_error: bool
    is_halt: bool


class Compared(NamedTuple):
    """What came of comparing an entry with an oracle, which is other code for its challenge."""

    oracle: str  # its name
    agreed: Sequence[Case]  # the generated cases on which the two were seen to agree
    disagreement: Disagreement | None = None  # the smallest that was found
    obstacle: str = ""  # why the two were not run at all


@dataclass(frozen=True)
class Result:
    """A verdict, with all that a report, a post or the store may want to say of it."""

    challenge: Challenge
    task: Task  # the one of its tasks that the entry was taken to be doing
    language: Language
    verdict: Verdict
    size: int  # in bytes
    source: bytes = b""  # as it is scored
    version: str = ""  # of the interpreter
    flags: str = ""
    packages: tuple[str, ...] = ()
    program: Program | None = None  # as it was run; none if it was refused unread
    usage: Usage | None = None  # none if it never got as far as a case
    division: str | None = None
    cases: int = 0  # how many inputs were run
    failed: int = 0
    failures: tuple[Failure, ...] = ()  # smallest input first
    tier: str | None = None  # "driver" or "real"
    sandbox: Confinement = Confinement.NONE
    message: str = ""
    notes: tuple[str, ...] = ()
    compared: Compared | None = None
    seconds: float = field(default=0, compare=False)  # that it took to judge

    @property
    def passed(self) -> bool:
        return self.verdict == Verdict.PASS

    @property
    def disagreement(self) -> Disagreement | None:
        return self.compared.disagreement if self.compared else None

    @property
    def engine(self) -> str:
        return self.program.engine if self.program else ""

    @property
    def sandboxed(self) -> bool:
        return self.sandbox != Confinement.NONE

    @property
    def chars(self) -> int:
        return characters(self.source) if self.source else self.size

    @property
    def score(self) -> int:
        """The size by which the challenge ranks it."""
        return self.challenge.score.of(self.size, self.chars)

    @property
    def is_partial(self) -> bool:
        """Whether judging stopped before every input was run, so that more may fail."""
        return 0 < self.cases < self.task.input_count

    @property
    def settings(self) -> Pins:
        """The convention, as it is shown in JSON and stored."""
        if not self.usage:
            return {}
        engine = {"engine": self.engine} if self.engine else {}
        return {**self.usage.convention.settings(), **self.usage.reading.settings(), **engine}
