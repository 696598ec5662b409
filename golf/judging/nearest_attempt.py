"""Choosing the attempt to report, for an entry that has no pass."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum, auto

from golf.errors import GolfError
from golf.judging.finding import BrokenDriver, Distance, Finding, NotThisForm
from golf.judging.nearest_convention import is_promising
from golf.verdict import HALTED, Verdict

HALF = 0.5  # a miss that fails no more than this share of its cases is a near one


class Priority(IntEnum):
    """The sorts of failed attempt, from the one that tells a golfer most to the least."""

    NEAR_MISS = auto()
    HALTED_BEFORE_ANY_CASE = auto()
    MISS = auto()
    UNLIKELY_MISS = auto()  # of an attempt that the entry was probably not meant for
    INPUT_NOT_TAKEN = auto()
    REFUSED = auto()
    NOT_LOADED = auto()  # after REFUSED, which may have the same error as the interpreter words it
    NOT_THIS_FORM = auto()
    UNLIKELY_REFUSAL = auto()
    FALLBACK = auto()  # which is tried only in the hope of a pass


def nearest_attempt(findings: Sequence[Finding]) -> Finding:
    """Return the finding to report. Raise GolfError if the failure may be our own driver's."""
    nearest = most_telling(findings)
    # With no driver to find its function, only an error that a process showed is the entry's.
    if nearest.verdict in (Verdict.INVALID, Verdict.WRONG):
        for finding in findings:
            if isinstance(finding.refusal, BrokenDriver):
                raise GolfError(f"golf's own driver failed on this machine: {finding.refusal}")
    # If the miss is another attempt's, a golfer should still hear why one that looked right failed.
    free_work = [finding.free_work for finding in findings if finding.free_work]
    if free_work:
        return replace(nearest, free_work=free_work[0])
    return nearest


def most_telling(findings: Sequence[Finding]) -> Finding:
    """Return the failed attempt that tells a golfer most, and the likelier among equals."""
    return min(findings, key=_rank)


def _rank(finding: Finding) -> tuple[Priority, float, Distance]:
    return _priority(finding), _share_wrong(finding), finding.distance


def _priority(finding: Finding) -> Priority:
    attempt = finding.attempt
    if attempt.is_fallback:
        return Priority.FALLBACK
    if finding.refusal:
        return Priority.UNLIKELY_REFUSAL if attempt.is_unlikely else _priority_of_a_refusal(finding)
    assert finding.trial
    if finding.distance.ignored == 1 and not finding.trial.has_a_right_answer:
        return Priority.INPUT_NOT_TAKEN
    if attempt.is_unlikely and not is_promising(finding.trial, attempt.task):
        return Priority.UNLIKELY_MISS
    return Priority.NEAR_MISS if _share_wrong(finding) <= HALF else Priority.MISS


def _priority_of_a_refusal(finding: Finding) -> Priority:
    if isinstance(finding.refusal, NotThisForm | BrokenDriver):
        return Priority.NOT_THIS_FORM
    if finding.verdict in HALTED:
        return Priority.HALTED_BEFORE_ANY_CASE
    if finding.verdict == Verdict.ERROR and not finding.trial:
        return Priority.NOT_LOADED
    return Priority.REFUSED


def _share_wrong(finding: Finding) -> float:
    """Return the share of its cases that a miss fails, which can be compared between tasks."""
    trial = finding.trial
    if finding.refusal or not trial:
        return 1
    endless = finding.attempt.task.endless
    if endless and endless.has_begun(trial.replies[0].printed):
        return HALF  # its one case hides how many terms were right, so take it for a near miss
    return len(trial.failing) / len(trial.replies)
