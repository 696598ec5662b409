"""Holding what a driver found to the replies of real processes.

For a miss only a few calls are made again: its counterexample, and any error that may have hidden
the right convention. A pass has its `repeats`.
"""

import logging
import re
from collections.abc import Sequence

from golf.challenges.attempt import Attempt
from golf.conventions.reading import Reading
from golf.errors import Refused
from golf.judging.finding import Finding, Objection
from golf.judging.score import Trial
from golf.languages.wire import Fact, Form, Outcome, Reply
from golf.running.runner import Lines, Replies, Runner

# A driver has frames of its own on the stack. These are Python 3's name for a full one, and 2's.
FULL_STACK_ERRORS = ("RecursionError", "RuntimeError")

log = logging.getLogger(__name__)


def objection_to(finding: Finding, facts: set[Fact], real: Runner) -> Objection | None:
    """Return why real processes do not bear out what a driver found, or None if they do.

    `facts` are what the driver said of the entry.
    """
    trial = finding.trial
    assert trial
    # Real processes have already had their say on a pass, and on one that then failed a repeat.
    if trial.passed or finding.failed_repeat is Objection.UNSTEADY:
        return None
    if finding.failed_repeat:
        return finding.failed_repeat
    if _is_certain(finding, trial, facts):
        return None
    if trial.is_mostly_wrong and _has_an_error_of_the_drivers(finding, real):
        objection: Objection | None = Objection.DISAGREEMENT
    else:
        objection = _objection_to_a_miss(finding.attempt, trial, real)
    log.info("real processes %s the miss", "overrule" if objection else "confirm")
    return objection


def _is_certain(finding: Finding, trial: Trial, facts: set[Fact]) -> bool:
    """Return whether a real process is bound to miss in the same way.

    That is so when the code cannot tell the driver from one. Starting a process for each such miss
    would be most of the time that `--each` takes.
    """
    replies = [trial.replies[_first_in_doubt(trial)], *finding.crashes.values()]
    has_filled_the_stack = any(reply.error_type in FULL_STACK_ERRORS for reply in replies)
    return Fact.SEALED in facts and not has_filled_the_stack


def _has_an_error_of_the_drivers(finding: Finding, real: Runner) -> bool:
    """Return whether a program runs cleanly on some input that the driver gave an error for."""
    for reply in _real_replies(list(finding.crashes.keys()), real):
        if reply and reply.outcome == Outcome.EXITED and not reply.is_error:
            return True
    return False


def _objection_to_a_miss(attempt: Attempt, trial: Trial, real: Runner) -> Objection | None:
    """Make the failing call in a real process. Return None if it fails there in the same way."""
    position = _first_in_doubt(trial)
    from_driver = trial.replies[position]
    (reply,) = _real_replies([trial.convention.line(attempt.task.cases[position])], real)
    assert reply
    is_right_alone = attempt.is_right(trial.reading, reply, position)
    has_turned_right = is_right_alone and position in trial.failing
    if not has_turned_right and _are_alike(from_driver, reply, attempt, trial.reading, position):
        return None
    log.info("a real process gave %s, and the driver %s", reply, from_driver)
    if has_turned_right and real.form == Form.FUNCTION:
        return Objection.UNSTEADY
    return Objection.DISAGREEMENT


def _first_in_doubt(trial: Trial) -> int:
    """Return the counterexample. A program that does nothing may have none among its few probes."""
    return trial.counterexample if trial.failing else next(iter(trial.replies))


def _real_replies(lines: Lines, real: Runner) -> Replies:
    """Make the calls in the judge's own time, and not the entry's."""
    try:
        with real.budget.paused():
            return real.run(lines).replies
    except Refused as refusal:  # the function does not compile as a whole program
        return [Reply(Outcome.RAISED, str(refusal))] * len(lines)


def _are_alike(one: Reply, other: Reply, attempt: Attempt, reading: Reading, position: int) -> bool:
    """Return whether two replies to one case have the same halt, error or answer."""
    if one.is_halt or other.is_halt:
        return one.outcome == other.outcome
    if reading.sees_a_crash(one) or reading.sees_a_crash(other):
        return one.is_error and other.is_error and _may_be_one_error([one, other])
    answers = set()
    for reply in (one, other):
        answer = reading.answer_in(reply, attempt.program.language, attempt.task.cases[position])
        written = repr(answer.value) if answer else ""
        answers.add(re.sub(r"0x\w+", "", written))  # an object's address differs from run to run
    return len(answers) == 1


def _may_be_one_error(replies: Sequence[Reply]) -> bool:
    """Compare only the errors' types, where both have one. A driver has its own words for them."""
    return len({reply.error_type for reply in replies if reply.error_type}) < 2
