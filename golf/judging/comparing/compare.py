"""How an entry that has passed the cases is compared with an oracle.

1. The oracle answers generated inputs. Those on which it fails or is slow are left out.
2. The entry answers the same inputs, and each answer that differs is a suspect.
3. The smallest suspect is shrunk, for as long as the two still differ.
4. Both answer it again, each in a new, real process.
5. The entry is judged with that input among the cases, since a few cases may fit a convention that
   it was never meant for. If it passes under another, it is compared again under that one.
"""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from golf import values
from golf.cases.generator.inputs import InputGenerator
from golf.challenges.entry import Entry
from golf.judging.comparing.agreement import Agreement
from golf.judging.comparing.oracle import Effort, Oracle, as_cases
from golf.judging.comparing.side import Answered, Side, opened, solver_in
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Compared, Disagreement, Result
from golf.judging.showing import in_short
from golf.running.limits import Progress
from golf.running.workspace import Workspace
from golf.values import Args, Case

MOST_CONVENTIONS = 3  # that an entry is compared under
MOST_CLEARED = 3  # suspects that real processes agree on, after which no more are tried
WITNESSES = 20  # generated cases that go to the judge too, so that no convention passes by luck

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Comparer:
    """Compares one entry with any oracle."""

    entry: Entry
    options: Options
    workspace: Workspace
    progress: Progress

    def compare(self, passed: Result, oracle: Oracle, effort: Effort) -> Result:
        """Return the pass, with what came of it. Raise Unfit if the oracle cannot serve."""
        cases = oracle.generated_cases(passed.challenge, effort, self.workspace, self.progress)
        if not cases:
            return replace(passed, compared=Compared(oracle.name, agreed=[]))
        seconds = min(max(passed.seconds, effort.least_seconds), effort.most_seconds)
        disputed: list[Case] = []
        for _ in range(MOST_CONVENTIONS):
            compared = self._under_one_convention(passed, oracle, cases, seconds)
            disagreement = compared.disagreement
            # A halt would take seconds under each convention, and a sequence's leaves no doubt.
            if not disagreement or disagreement.is_halt or passed.task.indexing:
                return replace(passed, compared=compared)
            disputed.append(disagreement.case)
            cleared = self._passing_also(passed, [*disputed, *compared.agreed[:WITNESSES]])
            if not cleared:
                return replace(passed, compared=compared)
            passed = cleared
        # The judge has passed it on each of those inputs, and the judge has the last word.
        return replace(passed, compared=compared._replace(disagreement=None))

    def _under_one_convention(
        self, passed: Result, oracle: Oracle, cases: Sequence[Case], seconds: float
    ) -> Compared:
        """Take steps 2 to 4, under the convention of this pass."""
        solver = solver_in(passed)
        agreement = Agreement(passed.challenge.task, solver, oracle.entry.language)
        with opened(solver, self.workspace, self.progress) as own:
            pairs = list(_paired(own, cases, seconds))
            agreed = [case for case, answered in pairs if agreement.agrees(answered, case)]
            log.info("it agrees with %s on %d of %d inputs", oracle.name, len(agreed), len(pairs))
            suspects = []
            if len(agreed) < len(pairs):
                suspects = _suspects_in(pairs, agreement)
            if not suspects:
                return Compared(oracle.name, agreed)

            oracles_solver = oracle.solver(passed.challenge, self.workspace, self.progress)
            with opened(oracles_solver, self.workspace, self.progress) as other:
                smallest = _shrunk(suspects[0], own, other, agreement, seconds)
                suspects = [smallest, *(args for args in suspects if args != smallest)]
                disagreement = _first_confirmed(suspects[:MOST_CLEARED], own, other, agreement)
        return Compared(oracle.name, agreed, disagreement)

    def _passing_also(self, passed: Result, further: Sequence[Case]) -> Result | None:
        """Take step 5. Return the entry's pass under a convention that suits these too, if any."""
        cases = [*passed.task.cases, *further]
        wider = passed.challenge.asking(replace(passed.task, cases=cases))
        options = replace(self.options, limits=replace(self.options.limits, counting_seconds=0))
        again = judge(self.entry, wider, options, self.workspace, self.progress)
        if not again.passed:
            return None
        return replace(again, challenge=passed.challenge, task=passed.task, cases=passed.cases)


def _paired(side: Side, cases: Sequence[Case], seconds: float) -> Iterator[tuple[Case, Answered]]:
    """Yield each case that there is time for, with what the side made of its input."""
    case_for = {values.encode(case.args): case for case in cases}
    for answered in side.answers((case.args for case in cases), seconds):
        yield case_for[values.encode(answered.args)], answered


def _suspects_in(pairs: Iterable[tuple[Case, Answered]], agreement: Agreement) -> list[Args]:
    """Return the inputs on which the entry differs, with the smallest first."""
    differing = (case.args for case, answered in pairs if agreement.differs(answered, case))
    return sorted(differing, key=values.size_of)


def _shrunk(args: Args, own: Side, other: Side, agreement: Agreement, seconds: float) -> Args:
    """Return a smaller input on which the two differ too, or this one if none is found in time."""
    written = agreement.written
    generator = InputGenerator(written.cases)
    deadline = time.monotonic() + 2 * seconds  # for the two sides
    while (left := deadline - time.monotonic()) > 0:
        answers = other.answers(generator.smaller(args), left / 2)
        pairs = _paired(own, list(as_cases(answers, written.longest_answer)), left / 2)
        smaller = _suspects_in(pairs, agreement)
        if not smaller:
            break
        args = smaller[0]
    return args


def _first_confirmed(
    suspects: Sequence[Args], own: Side, other: Side, agreement: Agreement
) -> Disagreement | None:
    """Return the first difference that real processes show too.

    The others were the work of a driver, or of what an earlier call had left behind.
    """
    for args in suspects:
        case = Case(args, other.real_answer(args).value)
        if case.expected is None:
            continue
        answered = own.real_answer(args)
        if agreement.differs(answered, case):
            return _as_disagreement(case, answered, own)
    return None


def _as_disagreement(case: Case, answered: Answered, own: Side) -> Disagreement:
    program, usage, task, _ = own.solver
    reply = answered.reply
    got = in_short(reply, usage.reading, task, program.language)
    if task.indexing and answered.value is not None:  # the reply may hold many terms
        got = values.shown(answered.value)
    is_error = usage.reading.sees_a_crash(reply)
    return Disagreement(case, got, answered.value, is_error, reply.is_halt)
