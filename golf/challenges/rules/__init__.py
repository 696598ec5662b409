"""The sites whose judges we stand in for. Each is a module here, with all that is known of it.

To add a site, write a class with all the members of `Rules`. Add its name to `RulesName` in
`golf.challenges.settings`, and choose it in `golf.challenges.building`, along with any `Display` of
its own. Nothing else asks which rules a challenge has.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from golf.challenges.attempt import Attempt, Role
from golf.challenges.task import Task
from golf.conventions.convention import Convention
from golf.conventions.reading import Output, Reading
from golf.languages.plan import Plan
from golf.languages.record import Language
from golf.languages.wire import Reply
from golf.running.limits import Limits
from golf.running.program import Program
from golf.source.scoring import CodePage, Source
from golf.values import Case

Rounds = Iterable[Sequence[Convention]]
Seen = Sequence[tuple[Reply, Case]]  # some of an entry's replies, each with the case that it is for


class FirstRun(NamedTuple):
    """What is known of the run in which an entry was right on every case."""

    order: Sequence[int]  # the positions of the cases, as it was given them
    seconds: float
    kept_state: bool  # the calls were made on one definition of a function
    is_seeded: bool  # its answers may depend on the process's hash seed


class Rules(Protocol):
    limits: Limits  # where the user gives no others
    allows_drivers: bool  # or else only real processes can run an entry as the site does
    trims_output: bool  # the site itself forgives white space at the ends of lines
    cases_suffice: bool  # the site holds an entry to no more than the challenge's cases

    def as_run(self, task: Task) -> Task:
        """Return the task as the site sets it, with a case for each call or run that it makes."""

    def admit(self, saved: bytes, page: CodePage | None, exact: bool) -> Sequence[Source]:
        """Return the ways in which the site might run and score this file, likeliest first.

        Raise Refused if there is none.
        """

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

    def repeats(self, first_run: FirstRun) -> Sequence[Sequence[int]]:
        """Return the runs in which a pass must hold again, each as the positions of its cases.

        Each is made in a new process.
        """

    def notes(self, program: Program) -> Iterable[str]:
        """Yield warnings of how the site may treat this entry otherwise than we did."""
