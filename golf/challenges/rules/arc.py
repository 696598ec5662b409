"""The rules of Google's Code Golf 2025, whose tasks are ARC's grids.

The contest imports an entry, calls its function `p` on each grid in turn, and writes each answer
with `json.dumps`. The facts are from `verify_program`, in the contest's code_golf_utils.py.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from golf import values
from golf.challenges.attempt import Attempt, Role
from golf.challenges.entry import Entry
from golf.challenges.rules import Judged, Rounds, Rules, Seen
from golf.challenges.rules.repeats import FirstRun, Repeat, usual_repeats
from golf.challenges.settings import ARC_FUNCTION
from golf.challenges.task import Task
from golf.conventions.convention import Convention, Order, Spelling
from golf.conventions.pins import Pins
from golf.conventions.reading import Output, Reading, Style
from golf.conventions.shapes import AS_ARGUMENTS
from golf.conventions.standard import STANDARD
from golf.conventions.value_comparator import VALUE
from golf.errors import Refused
from golf.languages.language import Language
from golf.languages.plan import Plan
from golf.languages.python.sites import ARC
from golf.languages.wire import Form
from golf.running.limits import Limits
from golf.source import scoring
from golf.source.scoring import Source
from golf.values import Case, Scalar, Type
from golf.verdict import Verdict

GRID = Type(Scalar.INT, depth=2)

AS_IT_IS = Spelling(STANDARD, {"numbers": "plain"}, "the input {shape}", list)
GIVEN_THE_GRID = Convention(Form.FUNCTION, AS_IT_IS, Order(), AS_ARGUMENTS)
RETURNS_A_GRID = Reading(Output.RETURNED, Style(VALUE))


class Arc(Rules):
    # The contest's verifier has no limit, and published solutions take up to 3 s on one grid.
    limits = Limits(seconds=5)
    cases_suffice = True
    has_code_pages = False
    runs_bare = False

    def as_set(self, task: Task, shuffler: Random) -> Task:
        """Keep the contest's order, since a function that remembers may fail in that one alone."""
        pins = {"form": str(Form.FUNCTION)}
        return replace(task, function=ARC_FUNCTION, pins=pins, probes=(), is_shuffled=False)

    def admit(self, entry: Entry, exact: bool) -> Sequence[Source]:
        if ARC not in entry.language.engines:
            raise Refused(Verdict.INVALID, "the contest takes only Python 3")
        if entry.flags:
            raise Refused(Verdict.INVALID, "the contest takes no flags")
        return scoring.sources(entry.saved, exact=exact)

    def pins_that_apply(self, pins: Pins) -> Pins:
        return {}

    def engines(self, language: Language, code: bytes, pinned: str) -> Sequence[str]:
        return [ARC]

    def roles(self, task: Task, language: Language, code: bytes) -> Sequence[Role]:
        return [Role.FUNCTION]

    def most_output(self, wanted: int) -> int:
        return wanted

    def conventions(self, attempt: Attempt, plan: Plan) -> Rounds:
        return [[GIVEN_THE_GRID]]

    def readings(
        self, attempt: Attempt, outputs: Sequence[Output], seen: Seen
    ) -> Iterable[Reading]:
        return [RETURNS_A_GRID]

    def repeats(self, first_run: FirstRun) -> Sequence[Repeat]:
        return usual_repeats(first_run)

    def notes(self, judged: Judged) -> Iterator[str]:
        if judged.is_unsteady:
            yield "the contest runs the cases once, in order, and golf repeats them as well"


def are_grids(cases: Sequence[Case]) -> bool:
    """Return whether each case has one input, and an answer that the contest could accept."""
    if any(len(case.args) != 1 or case.also for case in cases):
        return False
    answers = [case.expected for case in cases]
    has_a_minus_sign = "-" in values.encode(answers)  # which the contest refuses in any answer
    return values.type_of(answers) == GRID and not has_a_minus_sign
