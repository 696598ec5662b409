"""How an entry that has passed the cases is compared with an oracle.

1. The oracle answers generated inputs. Those on which it fails or is slow are left out.
2. The entry answers the same inputs, and each on which it differs is a suspect.
3. The smallest suspect is shrunk, for as long as the two still differ.
4. Both answer it again, each in a new, real process.
5. The entry is judged with that input among the cases, since a few cases may fit a convention that
   it was never meant for. If it passes under another, it is compared again under that one.
"""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from golf import values
from golf.cases.generator.inputs import InputGenerator
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.judging.comparing.differences import AnswerCheck
from golf.judging.comparing.oracle import Effort, Oracle, as_cases
from golf.judging.comparing.side import Answered, Side, side_of
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Compared, Disagreement, Result
from golf.judging.showing import in_short
from golf.running.limits import Progress
from golf.running.workspace import Workspace
from golf.text import shortened
from golf.values import Args, Case

MOST_OTHER_CONVENTIONS = 4  # that are tried in step 5
MOST_CONFIRMATIONS = 3  # suspects that real processes are asked about in step 4
SHOWN_OF_A_CALL = 60  # characters

Pair = tuple[Case, Answered]  # the oracle's answer to an input, and the entry's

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
        seconds = min(max(passed.seconds, effort.least_seconds), effort.most_seconds)
        compared = partial(self._under_one_convention, oracle=oracle, cases=cases, seconds=seconds)
        first = compared(passed)
        return self._agreeing_under_another_convention(first, compared) or first

    def _agreeing_under_another_convention(
        self, first: Result, compared: Callable[[Result], Result]
    ) -> Result | None:
        """Take step 5. Return None if there was no difference, or if it stands."""
        latest = first
        disputed: list[Case] = []
        for _ in range(MOST_OTHER_CONVENTIONS):
            disagreement = latest.disagreement
            if not disagreement or disagreement.is_halt:  # which would take seconds under each
                return None
            disputed.append(disagreement.case)
            other_pass = self._pass_on_these_too(disputed, latest)
            if not other_pass:
                return None
            latest = compared(other_pass)
            if not latest.disagreement:
                return _with_a_note_of(first, latest)
        return None

    def _under_one_convention(
        self, passed: Result, oracle: Oracle, cases: Sequence[Case], seconds: float
    ) -> Result:
        """Take steps 2 to 4 under the convention of this pass, and add what comes of them."""
        check = AnswerCheck(passed, oracle.entry.language)
        disagreement = None
        with side_of(passed, self.workspace, self.progress) as own:
            pairs = list(_paired(cases, own, seconds))
            agreed = [case for case, answered in pairs if check.agrees(answered, case)]
            log.info("it agrees with %s on %d of %d inputs", oracle.name, len(agreed), len(pairs))
            suspects = _suspects_in(pairs, check) if len(agreed) < len(pairs) else []
            if suspects:
                oracles_pass = oracle.its_pass(passed.challenge, self.workspace, self.progress)
                with side_of(oracles_pass, self.workspace, self.progress) as other:
                    smallest = _shrunk(suspects[0], own, other, check, seconds)
                    suspects = [smallest, *(args for args in suspects if args != smallest)]
                    disagreement = _first_confirmed(suspects, own, other, check)
        return replace(passed, compared=Compared(oracle.name, agreed, disagreement))

    def _pass_on_these_too(self, disputed: Sequence[Case], latest: Result) -> Result | None:
        """Return the entry's pass under a convention that suits these cases too, if any."""
        assert latest.compared
        challenge = latest.challenge
        # Some of those that it got right go in too, so that the next convention is no luckier.
        cases = challenge.kind.extended(challenge.cases, disputed, spare=latest.compared.agreed)
        if not cases:  # a sequence would have a gap
            return None
        wider = replace(challenge, task=replace(challenge.task, cases=cases))
        no_counting = replace(self.options.limits, counting_seconds=0)  # one failure is enough
        options = replace(self.options, limits=no_counting)
        result = judge(self.entry, wider, options, self.workspace, self.progress)
        return _without_added_cases(result, challenge, options) if result.passed else None


def _without_added_cases(passed: Result, challenge: Challenge, options: Options) -> Result:
    """Return the pass as one on the challenge itself. Its pins tell which of the tasks it did."""
    tasks = challenge.tasks(passed.source, options.seed)
    task = next(task for task in tasks if task.pins == passed.task.pins)
    return replace(passed, challenge=challenge, task=task, cases=task.input_count)


def _paired(cases: Sequence[Case], own: Side, seconds: float) -> Iterator[Pair]:
    """Yield each case that there is time for, with what the entry made of its input."""
    case_for = {values.encode(case.args): case for case in cases}
    for answered in own.answers((case.args for case in cases), seconds):
        yield case_for[values.encode(answered.args)], answered


def _suspects_in(pairs: Iterable[Pair], check: AnswerCheck) -> list[Args]:
    """Return the inputs on which the entry differs, with the smallest first."""
    differing = (case.args for case, answered in pairs if check.differs(answered, case))
    return sorted(differing, key=values.size_of)


def _shrunk(args: Args, own: Side, other: Side, check: AnswerCheck, seconds: float) -> Args:
    """Return a smaller input on which the two differ too, or this one if none is found in time."""
    task = check.passed.challenge.task
    generator = InputGenerator(task.cases)
    deadline = time.monotonic() + 2 * seconds  # for the two sides
    while (left := deadline - time.monotonic()) > 0:
        answers = other.answers(generator.smaller(args), left / 2)
        cases = list(as_cases(answers, task.longest_answer))
        smaller = _suspects_in(_paired(cases, own, left / 2), check)
        if not smaller:
            break
        args = smaller[0]
    return args


def _first_confirmed(
    suspects: Sequence[Args], own: Side, other: Side, check: AnswerCheck
) -> Disagreement | None:
    """Return the first difference that real processes show too.

    The others were the work of a driver, or of what an earlier call had left behind.
    """
    for args in suspects[:MOST_CONFIRMATIONS]:
        case = Case(args, other.real_answer(args).value)
        if case.expected is None:
            continue
        answered = own.real_answer(args)
        if check.differs(answered, case):
            return _as_disagreement(case, answered, check.passed)
    return None


def _as_disagreement(case: Case, answered: Answered, passed: Result) -> Disagreement:
    assert passed.usage
    reading = passed.usage.reading
    reply = answered.reply
    got = in_short(reply, reading, passed.task, passed.language)
    if passed.task.indexing and answered.value is not None:  # the reply may hold many terms
        got = values.shown(answered.value)
    return Disagreement(
        case=case,
        posed=case._replace(args=passed.task.posed(case.args)),
        got=got,
        value=answered.value,
        is_error=reading.sees_a_crash(reply),
        is_halt=reply.is_halt,
    )


def _with_a_note_of(first: Result, latest: Result) -> Result:
    """Return the latest pass. If the entry now takes its input otherwise, the golfer must know."""
    assert first.usage
    assert first.compared
    assert first.disagreement
    assert latest.usage
    if latest.usage.convention.settings() == first.usage.convention.settings():
        return latest
    call = shortened(first.usage.convention.sample(first.disagreement.posed), SHOWN_OF_A_CALL)
    note = f"it needs this convention: with {call} it differs from {first.compared.oracle}"
    return replace(latest, notes=(*latest.notes, note))
