"""Choosing the attempt to report, for an entry that has no pass."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum, auto

from golf.errors import GolfError
from golf.judging.finding import BrokenDriver, Distance, Finding, NotThisForm
from golf.judging.nearest_convention import is_promising
from golf.verdict import HALTED, Verdict

HALF = 0.5  # a miss that fails no more than this share of its cases is a near one


class Reach(IntEnum):
    """How much a failed attempt tells the golfer. The most telling comes first."""

    NEAR_MISS = auto()
    HALTED_BEFORE_ANY_CASE = auto()
    MISS = auto()
    UNLIKELY_MISS = auto()  # of an attempt that the entry was probably not meant for
    INPUT_NOT_TAKEN = auto()
    REFUSED = auto()
    NOT_LOADED = auto()  # its error is in a driver's words, where a program's may be in real ones
    NOT_THIS_FORM = auto()
    UNLIKELY_REFUSAL = auto()
    AS_SAVED = auto()  # which is tried only in the hope of a pass


def nearest_attempt(findings: Sequence[Finding]) -> Finding:
    """Return the finding to report. Raise GolfError if the failure may be our own driver's."""
    nearest = min(findings, key=_rank)
    # With no driver to find its function, only an error that a process showed is the entry's.
    if nearest.verdict in (Verdict.INVALID, Verdict.WRONG):
        for finding in findings:
            if isinstance(finding.refusal, BrokenDriver):
                raise GolfError(f"golf's own driver failed on this machine: {finding.refusal}")
    # Whichever attempt is reported, a golfer should hear why one that looked right did not pass.
    free_work = [finding.free_work for finding in findings if finding.free_work]
    return replace(nearest, free_work=free_work[0]) if free_work else nearest


def _rank(finding: Finding) -> tuple[Reach, float, Distance]:
    return _reach(finding), _share_wrong(finding), finding.distance


def _reach(finding: Finding) -> Reach:
    attempt = finding.attempt
    if attempt.is_as_saved:
        return Reach.AS_SAVED
    if finding.refusal:
        return Reach.UNLIKELY_REFUSAL if attempt.is_unlikely else _reach_of_a_refusal(finding)
    assert finding.trial
    if finding.distance.ignored == 1 and not finding.trial.has_a_right_answer:
        return Reach.INPUT_NOT_TAKEN
    if attempt.is_unlikely and not is_promising(finding.trial, attempt.task):
        return Reach.UNLIKELY_MISS
    return Reach.NEAR_MISS if _share_wrong(finding) <= HALF else Reach.MISS


def _reach_of_a_refusal(finding: Finding) -> Reach:
    if isinstance(finding.refusal, NotThisForm | BrokenDriver):
        return Reach.NOT_THIS_FORM
    if finding.verdict in HALTED:
        return Reach.HALTED_BEFORE_ANY_CASE
    if finding.verdict == Verdict.ERROR and not finding.trial:
        return Reach.NOT_LOADED
    return Reach.REFUSED


def _share_wrong(finding: Finding) -> float:
    """Return the share of its cases that a miss fails, which can be compared between tasks."""
    trial = finding.trial
    if finding.refusal or not trial:
        return 1
    endless = finding.attempt.task.endless
    if endless and endless.has_begun(trial.replies[0].printed):
        return HALF  # its one case hides how many of its terms were right
    return len(trial.failing) / len(trial.replies)
