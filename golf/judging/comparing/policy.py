"""The two ways to compare a pass, each with its effort and its meaning for a difference."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from golf.errors import GolfError
from golf.judging.comparing.compare import Comparer
from golf.judging.comparing.oracle import Effort, Oracle, Unfit
from golf.judging.result import Compared, Failure, Result
from golf.text import counted
from golf.verdict import Verdict

# By default a comparison should take no longer than the check did.
QUICK = Effort(inputs=1500, oracle_seconds=0.3, least_seconds=0.1, most_seconds=0.4)
THOROUGH = Effort(inputs=2500, oracle_seconds=3, least_seconds=1, most_seconds=5)

log = logging.getLogger(__name__)


def judged_against(named: Sequence[Oracle], passed: Result, comparer: Comparer) -> Result:
    """Return the result under --against, where a difference makes the entry wrong.

    The user names one oracle, and `named` has each way to run it. The first that serves is used.
    """
    if obstacle := _obstacle_to_comparing(passed):
        return replace(passed, compared=Compared(named[0].name, [], obstacle=obstacle))
    reasons = []
    for oracle in named:
        try:
            result = comparer.compare(passed, oracle, THOROUGH)
        except Unfit as reason:
            reasons.append(reason)
        else:
            return _with_verdict(result)
    raise GolfError(f"--against: {reasons[0]}")


def compared_by_default(oracles: Iterable[Oracle], passed: Result, comparer: Comparer) -> Result:
    """Return the pass, compared with the first of the oracles that can serve. It stays a pass."""
    count = passed.task.endless.terms if passed.task.endless else passed.cases
    cases = counted(count, "pasted case" if count <= passed.challenge.pasted else "case")
    proves_little = f"a pass on {cases} proves little"
    if obstacle := _obstacle_to_comparing(passed):
        return _with_note(passed, f"{proves_little}, but {obstacle}")
    for oracle in oracles:
        try:
            return comparer.compare(passed, oracle, QUICK)
        except Unfit as reason:
            log.info("%s", reason)
    advice = "for more, give --against ENTRY"
    if not passed.challenge.reference_code:
        advice += " or add a reference.py"
    return _with_note(passed, f"{proves_little}; {advice}")


def _obstacle_to_comparing(passed: Result) -> str:
    """Return why no oracle can be of use, or "" if one can."""
    if passed.challenge.cases_suffice:
        return "this challenge is judged on its cases alone"
    task = passed.task
    has_own_test = task.comparator.reads_args
    if any(case.also for case in task.cases) and not has_own_test:
        return "an input has several right answers, which only a reference's `accepts` can tell"
    return ""


def _with_verdict(result: Result) -> Result:
    """Return the result as `wrong`, with one more case, if the entry disagrees with the oracle."""
    disagreement = result.disagreement
    if not disagreement:
        return result
    task = result.task
    failure = Failure(len(task.cases), disagreement.posed, disagreement.got, disagreement.is_error)
    return replace(
        result,
        verdict=Verdict.WRONG,
        task=replace(task, cases=[*task.cases, disagreement.posed]),
        cases=result.cases + 1,
        failed=1,
        failures=(failure,),
    )


def _with_note(result: Result, note: str) -> Result:
    return replace(result, notes=(*result.notes, note))
