"""When a pass is compared, with what, and what a difference then means."""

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
QUICK = Effort(inputs=1000, oracle_seconds=0.3, least_seconds=0.1, most_seconds=0.4)
THOROUGH = Effort(inputs=2500, oracle_seconds=3, least_seconds=1, most_seconds=5)

log = logging.getLogger(__name__)


def held_to(readings: Sequence[Oracle], passed: Result, comparer: Comparer) -> Result:
    """Return the result of an entry that must agree with code that the user has named.

    `readings` are the ways in which that code may be meant, such as in either Python.
    """
    if obstacle := _obstacle_to_comparing(passed):
        return replace(passed, compared=Compared(readings[0].name, [], obstacle=obstacle))
    reasons = []
    for oracle in readings:
        try:
            result = comparer.compare(passed, oracle, THOROUGH)
        except Unfit as reason:
            reasons.append(reason)
        else:
            return _with_verdict(result)
    raise GolfError(f"--against: {reasons[0]}")


def cross_checked(oracles: Iterable[Oracle], passed: Result, comparer: Comparer) -> Result:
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
    advice = "for more, give --against ENTRY or add a reference.py"
    return _with_note(passed, f"{proves_little}; {advice}")


def _obstacle_to_comparing(passed: Result) -> str:
    """Return why no oracle can be of use, or "" if one can."""
    if passed.challenge.cases_suffice:
        return "this challenge is judged on its cases alone"
    task = passed.task
    has_own_test = task.comparator.reads_args
    if any(case.also for case in task.cases) and not has_own_test:
        return (
            "an input has several right answers, so only a reference with `accepts` can judge more"
        )
    return ""


def _with_verdict(result: Result) -> Result:
    """Return the result as `wrong`, with one more case, if the entry disagrees with the oracle."""
    assert result.compared
    disagreement = result.compared.disagreement
    if not disagreement:
        return result
    task = result.task
    case = disagreement.case._replace(args=task.posed(disagreement.case.args))
    failure = Failure(len(task.cases), case, disagreement.got, disagreement.is_error)
    return replace(
        result,
        verdict=Verdict.WRONG,
        task=replace(task, cases=[*task.cases, case]),
        cases=result.cases + 1,
        failed=1,
        failures=(failure,),
        message=f"it passes the cases, but differs from {result.compared.oracle}",
    )


def _with_note(result: Result, note: str) -> Result:
    return replace(result, notes=(*result.notes, note))
