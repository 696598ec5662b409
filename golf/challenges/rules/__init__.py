"""The sites whose judges we stand in for. Each is a module here, with all that is known of it.

To add a site, write a class with all the members of `Rules`. Add its name to `RulesName` in
`golf.challenges.settings`, and choose it in `golf.challenges.building`, along with any `Display` of
its own. The judge never asks which rules a challenge has.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from golf.challenges.attempt import Attempt, Role
from golf.challenges.entry import Entry
from golf.challenges.rules.repeats import FirstRun, Repeat
from golf.challenges.task import Task
from golf.conventions.convention import Convention
from golf.conventions.pins import Pins
from golf.conventions.reading import Output, Reading
from golf.languages.language import Language
from golf.languages.plan import Plan
from golf.languages.wire import Reply
from golf.running.limits import Limits
from golf.source.scoring import Source
from golf.values import Case

Rounds = Iterable[Sequence[Convention]]
Seen = Sequence[tuple[Reply, Case]]  # some of an entry's replies, each with the case that it is for


class Judged(NamedTuple):
    """What came of judging an entry, as far as the rules' notes need it."""

    attempt: Attempt
    passed: bool
    error: str  # the first that it met, if it did not pass
    seconds_each: float  # for a case, on average
    is_unsteady: bool  # it was right on every case, and then failed a repeat


class Rules(Protocol):
    limits: Limits  # where the user gives no others
    cases_suffice: bool  # an entry is held to the challenge's cases, and to no inputs of our making
    has_code_pages: bool  # a language that has one scores a byte for each character
    runs_bare: bool  # the site has no other programs for an entry to call

    def as_set(self, task: Task, shuffler: Random) -> Task:
        """Return the task as the site sets it, with a case for each call or run that it makes.

        Where the site has just one convention there is none to find, so the task has no probes.
        """

    def admit(self, entry: Entry, exact: bool) -> Sequence[Source]:
        """Return the ways in which the site might run and score this file, likeliest first.

        Raise Refused if there is none. With `exact`, nothing that an editor added is taken off.
        """

    def pins_that_apply(self, pins: Pins) -> Pins:
        """Return those of the user's pins that mean something under these rules."""

    def engines(self, language: Language, code: bytes, pinned: str) -> Sequence[str]:
        """Return the ids of the engines that may run this code. The language's usual one is ""."""

    def roles(self, task: Task, language: Language, code: bytes) -> Sequence[Role]:
        """Return the ways in which this code may be put to work, likeliest first."""

    def most_output(self, wanted: int) -> int:
        """Return the limit on one run's output, given the bytes that the answers may need."""

    def conventions(self, attempt: Attempt, plan: Plan) -> Rounds:
        """Yield the ways to give the entry its input, in rounds, with the usual ones first.

        They are kept for the next entry, so they must not depend on this one's code or flags.
        """

    def readings(
        self, attempt: Attempt, outputs: Sequence[Output], seen: Seen
    ) -> Iterable[Reading]:
        """Yield the ways to read these replies, plainest first. `outputs` is where to look."""

    def repeats(self, first_run: FirstRun) -> Sequence[Repeat]:
        """Return the runs in which a pass must hold again. Those that time allows are made."""

    def notes(self, judged: Judged) -> Iterable[str]:
        """Yield the ways in which the site may treat this entry otherwise than we did."""
