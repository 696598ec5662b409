"""Which miss to report, where nothing passes: first among conventions, and then among attempts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import IntEnum, auto

from golf.challenges.task import Task
from golf.conventions.reading import UNREAD, Output
from golf.errors import GolfError, Refused
from golf.judging.calls import SAMPLE_SIZE, Positions
from golf.judging.finding import BrokenDriver, Distance, Finding, NotThisForm
from golf.judging.prober import Prober
from golf.judging.score import Trial
from golf.languages.wire import Outcome, Reply, value_in
from golf.verdict import HALTED, Verdict

# Most conventions only make an entry crash, and this many cases show which.
QUALIFYING_CASES = 2
# The cases in each lap of the race, and how many conventions go on after it.
LAPS = ((8, 10), (24, 4), (SAMPLE_SIZE, 1))

Measure = Callable[[Trial], Distance]


def distance(task: Task, no_input: Reply | None, trial: Trial) -> Distance:
    """Return how far the trial is from a pass. `no_input` is a program's reply to being given none.

    Of two conventions that fail equally often, the entry's own is the one under which it works on
    its input. So there its answers vary, and if it fails, it fails in a way of its own.
    """
    distinct = set(trial.replies.values())
    answers = [reply for reply in distinct if reply.outcome == Outcome.RETURNED or reply.printed]
    right_answers = {task.peers[position] for position in trial.replies}
    ignoring = [reply for reply in distinct if reply.outcome == Outcome.MISFIT or reply == no_input]
    return Distance(
        failures=_likely_failures(trial),
        sameness=max(0, 1 - len(answers) / len(right_answers)),
        ignored=len(ignoring) / len(distinct),
    )


def _likely_failures(trial: Trial) -> float:
    """Return the share of the cases that it fails. After a halt, the rest must be guessed."""
    failed = len(trial.failing)
    if not trial.halt:
        return failed / len(trial.replies)
    if failed == 1:  # the halt may be its only fault, even if that came on the first call
        return 1 / (len(trial.replies) + 1)
    return max(0.5, failed / len(trial.replies))


def contenders(rounds: Sequence[Iterable[Trial]], task: Task) -> list[Trial]:
    """Return the probed conventions that may be the entry's own, likeliest first."""
    found: list[Trial] = []
    for trials in rounds:
        fitting = [trial for trial in trials if not is_misfit(trial)]
        if found:
            found += [trial for trial in fitting if _is_promising(trial, task)]
        else:
            found = fitting
    if not found:  # it takes none of the arguments, which any one convention can show
        return [trial for trials in rounds for trial in trials][:1]
    return readable(found)


def readable(trials: list[Trial]) -> list[Trial]:
    """Leave out those for which no reading is on offer, unless that is all of them."""
    return [trial for trial in trials if trial.reading != UNREAD] or trials


def is_misfit(trial: Trial) -> bool:
    """Return whether a function did not take the arguments of the trial's first call."""
    return next(iter(trial.replies.values())).outcome == Outcome.MISFIT


def _is_promising(trial: Trial, task: Task) -> bool:
    """Return whether a trial under something rare shows more than chance would."""
    if task.comparator.is_decision:  # where even a constant is right on some cases
        return False
    return trial.has_a_right_answer and not changes_nothing(trial, task)


def changes_nothing(trial: Trial, task: Task) -> bool:
    """Return whether the argument that is to hold the answer is always left as it was."""
    if Output.ARGUMENT not in trial.convention.outputs:
        return False
    for position, reply in trial.replies.items():
        arguments = trial.convention.arguments(task.cases[position])
        if arguments[trial.convention.watched] != value_in(reply.text):
            return False
    return True


def race(trials: Sequence[Trial], prober: Prober, sample: Positions, measure: Measure) -> Trial:
    """Return the trial that is nearest on the sample, or on as much of it as can be afforded.

    The whole sample for every convention would take longer than a full run. So they race in laps,
    each with more cases and fewer conventions than the last.
    """

    def lap(entrants: Sequence[Trial], cases: Positions) -> Sequence[Trial]:
        affordable = max(1, prober.affordable_calls // len(cases))
        entrants = _nearest_few(entrants, affordable, measure)
        if len(entrants) == 1:
            return entrants
        return prober.trials([trial.convention for trial in entrants], cases)

    trials = lap(trials, sample[:QUALIFYING_CASES])
    trials = [trial for trial in trials if not _only_crashes(trial)] or trials
    for size, going_on in LAPS:
        trials = _nearest_few(lap(trials, sample[:size]), going_on, measure)
    return trials[0]


def _only_crashes(trial: Trial) -> bool:
    return all(map(trial.reading.sees_a_crash, trial.replies.values()))


def _nearest_few(trials: Sequence[Trial], count: int, measure: Measure) -> Sequence[Trial]:
    """Return so many of the nearest, in the order that they had."""
    if len(trials) <= count:
        return trials
    nearest_first = sorted(range(len(trials)), key=lambda index: measure(trials[index]))
    return [trials[index] for index in sorted(nearest_first[:count])]


def are_silent(trials: Iterable[Trial], no_input: Reply | None) -> bool:
    """Return whether a program printed nothing, and had no error but the one it has on no input."""
    for trial in trials:
        for reply in trial.replies.values():
            has_its_own_error = reply.is_error and reply != no_input
            if reply.printed or reply.is_halt or has_its_own_error:
                return False
    return True


def why_it_does_nothing(silent: Sequence[Trial], no_input: Reply | None) -> Refused:
    """Return the error of a program that fails whatever it is given. If it does not, it is none."""
    replies = {reply for trial in silent for reply in trial.replies.values()}
    if no_input and replies == {no_input} and no_input.is_error:
        return Refused(Verdict.ERROR, no_input.text)
    return NotThisForm()


class Reach(IntEnum):
    """How much a failed attempt tells the golfer. The most telling comes first."""

    NEAR_MISS = auto()
    HALTED_BEFORE_ANY_CASE = auto()
    MISS = auto()
    UNLIKELY_MISS = auto()  # of an attempt that the entry was probably not meant for
    ARGUMENTS_NOT_TAKEN = auto()
    REFUSED = auto()
    NOT_LOADED = (
        auto()
    )  # its error is in a driver's words, where a program's may be in the real ones
    NOT_THIS_FORM = auto()
    UNLIKELY_REFUSAL = auto()
    AS_SAVED = auto()  # which is tried only in the hope of a pass


def nearest(findings: Sequence[Finding]) -> Finding:
    """Return the failed attempt to report. Raise GolfError if the failure may be our driver's."""
    best = min(findings, key=_rank)
    for finding in findings:
        # With no driver to find its function, only an error that a process showed is the entry's.
        is_in_doubt = best.verdict in (Verdict.INVALID, Verdict.WRONG)
        if is_in_doubt and isinstance(finding.refusal, BrokenDriver):
            raise GolfError(f"golf's own driver failed on this machine: {finding.refusal}")
    free_work = [finding.free_work for finding in findings if finding.free_work]
    return replace(best, free_work=free_work[0]) if free_work else best


def _rank(finding: Finding) -> tuple[Reach, float, Distance]:
    return _reach(finding), _share_wrong(finding), finding.distance


def _reach(finding: Finding) -> Reach:
    attempt = finding.attempt
    if attempt.is_as_saved:
        return Reach.AS_SAVED
    if finding.refusal:
        return Reach.UNLIKELY_REFUSAL if attempt.is_unlikely else _reach_of_a_refusal(finding)
    assert finding.trial
    if is_misfit(finding.trial) and not finding.trial.has_a_right_answer:
        return Reach.ARGUMENTS_NOT_TAKEN
    if attempt.is_unlikely and not _is_promising(finding.trial, attempt.task):
        return Reach.UNLIKELY_MISS
    return Reach.NEAR_MISS if _share_wrong(finding) <= 0.5 else Reach.MISS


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
        return 0.5  # its one case hides how many of its terms were right
    return len(trial.failing) / len(trial.replies)
