"""Choosing the convention to report, for an attempt that has no pass.

It is the one that fails least on a fixed sample of the cases and, among equals, gives the most
different answers. That one is then run on every case, so that its failures can be counted.
"""

from collections.abc import Callable, Sequence
from functools import partial

from golf.challenges.attempt import Role
from golf.challenges.task import Task
from golf.conventions.reading import UNREAD, Output
from golf.errors import Refused
from golf.judging import silence
from golf.judging.calls import SAMPLE_SIZE, Positions
from golf.judging.finding import Distance, Finding, FreeWork
from golf.judging.prober import Prober
from golf.judging.score import Trial
from golf.judging.search import ConventionSearch
from golf.languages.wire import Outcome, Reply, value_in
from golf.verdict import Verdict

QUALIFYING_CASES = 2  # most conventions only make an entry crash, and these are enough to show it
# The cases in each lap of the race, and how many conventions go on after it. Smaller laps lost the
# entry's own convention more often, on published answers with one character changed.
LAPS = ((8, 10), (24, 4), (SAMPLE_SIZE, 1))
MOSTLY_WRONG = 0.5  # the least share that an entry is taken to fail, if it is wrong and then halts

Measure = Callable[[Trial], Distance]


def nearest_convention(search: ConventionSearch) -> Finding:
    """Return the nearest miss of a search. Raise Refused if it had no convention to try.

    The full run has the full time, so a convention whose probe had only stalled may yet pass here.
    """
    attempt = search.setup.attempt
    contenders = _contenders(search)
    if not contenders:
        form = attempt.role.form
        raise Refused(Verdict.INVALID, f"no convention that is allowed here suits this {form}")

    no_input = None
    if attempt.role is Role.PROGRAM:
        no_input = silence.reply_to_no_input(search, contenders)
        if refusal := silence.why_it_is_no_program(search, contenders, no_input):
            crashes = _one_of_each_error(search.prober)
            return Finding(attempt, contenders[0], refusal, crashes=crashes)

    measure = partial(_distance, attempt.task, no_input)
    finalists = _finalists(search, contenders, measure)
    distances = [measure(trial) for trial in finalists]
    least = min(distances)
    return Finding(
        attempt,
        finalists[distances.index(least)],
        distance=least,
        crashes=_one_of_each_error(search.prober),
        free_work=_free_work(search),
        is_cut_short=search.is_cut_short,
    )


def _distance(task: Task, no_input: Reply | None, trial: Trial) -> Distance:
    """Return how far the trial is from a pass.

    Of two conventions that fail equally often, the entry's own is the one under which it works on
    its input. So there its answers vary, and if it crashes, it is not as it does on `no_input`.
    """
    distinct = set(trial.replies.values())
    answers = [reply for reply in distinct if reply.outcome == Outcome.RETURNED or reply.printed]
    right_answers = {task.peers[position] for position in trial.replies}
    ignoring = [reply for reply in distinct if reply.outcome == Outcome.MISFIT or reply == no_input]
    return Distance(
        failures=_likely_failures(trial),
        sameness=max(0, 1 - len(answers) / len(right_answers)),
        ignored=len(ignoring) / len(distinct),
        crashes=sum(map(trial.reading.sees_a_crash, distinct)) / len(distinct),
    )


def _likely_failures(trial: Trial) -> float:
    """Return the share of the cases that it fails. After a halt, the rest must be guessed."""
    failed = len(trial.failing)
    if not trial.halt:
        return failed / len(trial.replies)
    if failed == 1:  # the halt may be its only fault, even if that came on the first call
        return 1 / (len(trial.replies) + 1)
    return max(MOSTLY_WRONG, failed / len(trial.replies))


def _contenders(search: ConventionSearch) -> list[Trial]:
    """Return the probes of the conventions that may be the entry's own, likeliest first."""
    rounds = [trials.values() for trials in search.probed if trials]
    if not rounds:  # it takes none of the arguments, which any one convention can show
        return search.prober.trials(search.prober.misfits[:1], search.setup.calls.probes[:1])
    usual, *rarer = rounds
    task = search.setup.attempt.task
    promising = [trial for trials in rarer for trial in trials if is_promising(trial, task)]
    return _readable([*usual, *promising])


def is_promising(trial: Trial, task: Task) -> bool:
    """Return whether a trial under something rare shows more than chance would."""
    if task.comparator.is_decision:  # where even a constant is right on some cases
        return False
    return trial.has_a_right_answer and not _changes_nothing(trial, task)


def _changes_nothing(trial: Trial, task: Task) -> bool:
    """Return whether the answer is to be left in an argument, and the entry never touches that."""
    if Output.ARGUMENT not in trial.convention.outputs:
        return False
    for position, reply in trial.replies.items():
        arguments = trial.convention.arguments(task.cases[position])
        if arguments[trial.convention.watched] != value_in(reply.text):
            return False
    return True


def _readable(trials: list[Trial]) -> list[Trial]:
    """Leave out those for which no reading is on offer, unless that is all of them."""
    return [trial for trial in trials if trial.reading != UNREAD] or trials


def _finalists(
    search: ConventionSearch, contenders: Sequence[Trial], measure: Measure
) -> list[Trial]:
    """Return the winner of the race, run in full, and every other convention that was."""
    # Probes know nothing of idlers, so under such a convention they would all look right.
    entrants = [trial for trial in contenders if trial.convention not in search.idlers]
    finalists = []
    if entrants:
        winner = _race(entrants, search.prober, search.setup.calls.sample, measure)
        has_hung = winner.halt and not search.prober.has_stalled(winner)
        finalists.append(winner if has_hung else search.run_in_full(winner.convention))
    finalists += [trial for trial in search.full_runs.values() if trial not in finalists]
    task = search.setup.attempt.task
    working = [trial for trial in finalists if not _changes_nothing(trial, task)]
    return _readable(working or finalists)


def _race(trials: Sequence[Trial], prober: Prober, sample: Positions, measure: Measure) -> Trial:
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
    trials = [trial for trial in trials if not trial.only_crashes] or trials
    for size, going_on in LAPS:
        trials = _nearest_few(lap(trials, sample[:size]), going_on, measure)
    return trials[0]


def _nearest_few(trials: Sequence[Trial], count: int, measure: Measure) -> Sequence[Trial]:
    """Return the `count` nearest. They keep their order, so that the likelier wins a tie."""
    if len(trials) <= count:
        return trials
    nearest_first = sorted(range(len(trials)), key=lambda index: measure(trials[index]))
    return [trials[index] for index in sorted(nearest_first[:count])]


def _one_of_each_error(prober: Prober) -> dict[str, Reply]:
    """Return one of a program's probes for each type of error that it gave, by its line."""
    line_for: dict[str, str] = {}
    for line, reply in prober.replies.items():
        if reply.outcome == Outcome.EXITED and reply.is_error:
            line_for[reply.error_type] = line
    return {line: prober.replies[line] for line in line_for.values()}


def _free_work(search: ConventionSearch) -> FreeWork | None:
    """Return the first convention under which the entry's own work was right, to no avail."""
    task = search.setup.attempt.task
    for convention, idler in search.idlers.items():
        if not _changes_nothing(search.full_runs[convention], task):
            return FreeWork(convention, idler, task.sample)
    return None
