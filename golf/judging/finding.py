"""What came of one attempt: a pass, a miss, or the reason why the entry never ran."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from golf.challenges.attempt import Attempt
from golf.conventions.convention import Convention
from golf.conventions.do_nothing import Idler
from golf.errors import Refused
from golf.judging.score import Trial
from golf.languages.wire import Outcome, Reply
from golf.values import Case
from golf.verdict import Verdict


class NotThisForm(Refused):
    """The entry has no such function, or prints nothing as a program. It may still be the other."""

    def __init__(self) -> None:
        super().__init__(Verdict.INVALID, "")


class Snippet(Refused):
    """The entry has no function, and stops at a variable that it never set."""

    def __init__(self, error: str) -> None:
        super().__init__(Verdict.INVALID, error)


class BrokenDriver(Refused):
    """Our driver failed before it could say whether the entry has a function."""

    def __init__(self, fault: str) -> None:
        super().__init__(Verdict.INVALID, fault)


class Objection(Enum):
    """Why real processes did not bear out what a driver found."""

    DISAGREEMENT = auto()
    UNSTEADY = auto()  # one call was right at one time, and wrong at another


class FreeWork(NamedTuple):
    """A convention under which the entry was right, but so is one that does nothing."""

    convention: Convention
    idler: Idler
    case: Case  # to show the convention with


class Distance(NamedTuple):
    """How far a trial is from a pass. Each field is a share, and a later one only breaks ties."""

    failures: float
    sameness: float  # how far its answers fall short of being as varied as the right ones
    ignored: float  # replies which show that it did not take its input
    crashes: float


NEAREST = Distance(0, 0, 0, 0)
FARTHEST = Distance(1, 1, 1, 1)


@dataclass(frozen=True)
class Finding:
    """What came of one attempt.

    It has a trial or a refusal. With both, the trial is what showed the reason for refusing.
    """

    attempt: Attempt
    trial: Trial | None = None  # under the convention that passed, or else came nearest
    refusal: Refused | None = None
    function: str = ""  # the handle of the entry's function
    is_real: bool = False  # real processes found it, and no driver
    objection: Objection | None = None  # to what a quicker runner had found

    # The rest is for a miss.
    distance: Distance = FARTHEST
    # One of a program's replies for each type of error that it gave, by the line of the call.
    crashes: Mapping[str, Reply] = field(default_factory=dict)
    free_work: FreeWork | None = None
    failed_repeat: Objection | None = None  # it was a pass until it was repeated
    is_cut_short: bool = False  # calls were so slow that some conventions were not tried

    @property
    def passed(self) -> bool:
        return self.verdict == Verdict.PASS

    @property
    def verdict(self) -> Verdict:
        if self.refusal:
            return self.refusal.verdict
        assert self.trial
        if self.trial.passed:
            return Verdict.PASS
        if halt := self.trial.halt:
            return Verdict.TIMEOUT if halt.outcome == Outcome.TIMEOUT else Verdict.LIMIT
        return Verdict.ERROR if self.trial.has_crashed else Verdict.WRONG
