"""Finding the convention that an entry was written for, on one runner.

The rules offer conventions in rounds. A few probes rule out nearly all of a round, and each
survivor is run on every case. It passes if the entry is right on them all, if an entry that does
nothing would not be, and if it is right again in the repeats that the rules ask for, such as under
other hash seeds. If it fails, its counterexample joins the probes.

With no pass, the convention that came nearest is run on every case, so that it can be reported.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from golf.challenges.attempt import Role
from golf.conventions.convention import Convention
from golf.errors import Refused
from golf.judging import misses
from golf.judging.bench import Setup
from golf.judging.calls import Positions
from golf.judging.finding import Finding, FreeWork
from golf.judging.full_run import full_run, repeated, without_free_work
from golf.judging.prober import Prober
from golf.judging.score import Trial
from golf.languages.wire import Other, Outcome, Reply, value_in
from golf.running.runner import Runner
from golf.verdict import Verdict

PROBING_SHARE = (
    0.5  # of the entry's remaining time, which leaves some for a report or a later attempt
)
MOST_HALTS = 32  # an entry that is halted on so many calls, and finishes none, would be on all
LOOKED_AT_AGAIN = 6  # conventions, before a program is said to print nothing

log = logging.getLogger(__name__)


def find_convention(setup: Setup, runner: Runner) -> Finding:
    """Return the first pass, or else the nearest miss. Raise Refused if there is no convention."""
    log.info(
        "looking for its convention, on %s", "real processes" if runner.is_real else "a driver"
    )
    search = ConventionSearch(setup, runner)
    passing = search.first_pass()
    finding = Finding(setup.attempt, passing) if passing else search.nearest_miss()
    return replace(finding, function=setup.function, is_real=runner.is_real)


class ConventionSearch:
    def __init__(self, setup: Setup, runner: Runner) -> None:
        self._setup = setup
        self._task = setup.attempt.task
        self._runner = runner
        self._prober = Prober(runner, setup.calls, setup.scorer)
        self._probed: list[dict[Convention, Trial]] = []  # the latest probes, for each round so far
        self._full_runs: dict[Convention, Trial] = {}
        self._counterexamples: Positions = ()
        self._free_work: list[FreeWork] = []
        runner.budget.allow_starts(runner.start_seconds * len(self._task.cases))
        self._probing_ends = runner.budget.spent + PROBING_SHARE * runner.budget.left
        self._is_cut_short = False

    # Looking for a pass.

    def first_pass(self) -> Trial | None:
        """Return the full run of the likeliest convention that passes, if any does."""
        for conventions in self._setup.rounds:
            self._probed.append({})
            for batch in self._prober.batches(self._worth_trying(conventions)):
                if self._should_give_up():
                    return None
                passing = self._first_to_pass(batch)
                # If every call has stalled, the entry is more likely slow than hanging.
                if passing or self._has_always_halted():
                    passing = self._after_waiting(passing)
                if passing:
                    return passing
            if passing := self._after_waiting(None):
                return passing
            if self._has_always_halted():
                break  # each halt takes time, and a rarer convention will not cure them all
        return None

    def _worth_trying(self, conventions: Sequence[Convention]) -> Sequence[Convention]:
        """Leave out calls such as f(a, b)(c), if the entry gives answers and never a function."""
        ungrouped = [convention for convention in conventions if not convention.calls]
        if len(ungrouped) == len(conventions):
            return conventions
        replies = set(self._prober.replies.values())
        has_only_errors = all(reply.is_error for reply in replies)
        return (
            conventions if has_only_errors or any(map(_may_be_a_function, replies)) else ungrouped
        )

    def _should_give_up(self) -> bool:
        self._is_cut_short = self._runner.budget.spent > self._probing_ends
        if self._is_cut_short:
            return True
        halts = sum(reply.is_halt for reply in self._prober.replies.values())
        return halts >= MOST_HALTS and self._has_always_halted()

    def _has_always_halted(self) -> bool:
        """Return whether every convention whose arguments the entry takes has ended in a halt."""
        has_halted = False
        for trials in self._probed:
            for trial in trials.values():
                if trial.halt:
                    has_halted = True
                elif not misses.is_misfit(trial):
                    return False
        return has_halted

    def _first_to_pass(self, conventions: Sequence[Convention]) -> Trial | None:
        probes: Positions = ()
        for stage in self._task.probes:
            probes += tuple(stage)
            conventions = self._survivors(conventions, probes)
        for convention in conventions:
            # The counterexample to an earlier survivor may rule this one out too.
            if self._survivors([convention], probes + self._counterexamples):
                trial = self._run_in_full(convention)
                if trial.passed:
                    return trial
        return None

    def _survivors(self, conventions: Sequence[Convention], probes: Positions) -> list[Convention]:
        trials = self._prober.trials(conventions, probes)
        self._probed[-1].update(zip(conventions, trials, strict=True))
        if log.isEnabledFor(logging.INFO):
            for trial in trials:
                if trial.failing:
                    log.info("%s fails a probe", trial.convention.settings())
        return [trial.convention for trial in trials if not trial.failing]

    def _after_waiting(self, passing: Trial | None) -> Trial | None:
        """Give stalled probes the full time, until one leads to a pass that is better than this."""
        while stalled := self._stalled_rivals(passing):
            # The further a convention got before it stalled, the likelier it is the entry's own.
            furthest_first = sorted(stalled, key=lambda trial: -len(trial.replies))
            if not self._prober.wait_for(furthest_first):
                break
            passing = self._first_to_pass([trial.convention for trial in stalled]) or passing
        return passing

    def _stalled_rivals(self, passing: Trial | None) -> list[Trial]:
        """Return the stalled trials that could yet pass, and would beat any pass so far."""
        divisions = self._task.vocabulary.divisions
        if passing:
            divisions = divisions[: divisions.index(passing.convention.spelling.division)]
        stalled = filter(self._prober.has_stalled, self._probed[-1].values())
        return [
            trial
            for trial in stalled
            if len(trial.failing) == 1 and trial.convention.spelling.division in divisions
        ]

    def _run_in_full(self, convention: Convention) -> Trial:
        if convention in self._full_runs:
            return self._full_runs[convention]
        trial = full_run(convention, self._setup, self._runner)
        trial, idler = without_free_work(trial, self._setup.attempt, self._setup.scorer)
        if idler and not misses.changes_nothing(trial, self._task):
            self._free_work.append(FreeWork(convention, idler, self._task.sample))
        if trial.passed:
            trial = repeated(trial, self._setup, self._runner)
        if trial.failing and trial.counterexample not in self._counterexamples:
            self._counterexamples += (trial.counterexample,)
        self._prober.note_halt(trial)
        self._full_runs[convention] = trial
        return trial

    # Looking for the nearest miss.

    def nearest_miss(self) -> Finding:
        """Return the convention that fails least, once `first_pass` has found none."""
        attempt = self._setup.attempt
        contenders = misses.contenders([trials.values() for trials in self._probed], self._task)
        if not contenders:
            form = attempt.role.form
            raise Refused(Verdict.INVALID, f"no convention that is allowed here suits this {form}")
        no_input = self._reply_to_no_input(contenders)
        if attempt.role is Role.PROGRAM and self._does_nothing(contenders, no_input):
            refusal = misses.why_it_does_nothing(contenders, no_input)
            return Finding(attempt, contenders[0], refusal, errors=self._one_of_each_error())

        distance = partial(misses.distance, self._task, no_input)
        finalists = self._finalists(contenders, distance)
        distances = [distance(trial) for trial in finalists]
        trial = finalists[distances.index(min(distances))]
        return Finding(
            attempt,
            trial,
            distance=min(distances),
            errors=self._one_of_each_error(),
            free_work=self._free_work[0] if self._free_work else None,
            is_cut_short=self._is_cut_short,
        )

    def _finalists(self, contenders: Sequence[Trial], distance: misses.Measure) -> list[Trial]:
        """Return the winner of a race on a sample, run in full, and every other full run."""
        only_looked_right = {each.convention for each in self._free_work}
        racing = [trial for trial in contenders if trial.convention not in only_looked_right]
        finalists = []
        if racing:
            winner = misses.race(racing, self._prober, self._setup.calls.sample, distance)
            has_hung = winner.halt and not self._prober.has_stalled(winner)
            finalists.append(winner if has_hung else self._run_in_full(winner.convention))
        finalists += [trial for trial in self._full_runs.values() if trial not in finalists]
        telling = [trial for trial in finalists if not misses.changes_nothing(trial, self._task)]
        return misses.readable(telling or finalists)

    def _reply_to_no_input(self, contenders: Sequence[Trial]) -> Reply | None:
        """Return a program's reply to no input at all, if some of its errors may only be that."""
        if self._setup.attempt.role is not Role.PROGRAM or not self._task.sample.args:
            return None
        if not any(trial.has_crashed for trial in contenders):
            return None
        return self._prober.reply_to_no_input()

    def _does_nothing(self, contenders: Sequence[Trial], no_input: Reply | None) -> bool:
        """Return whether a program never prints, and fails only as it does with no input."""
        if self._full_runs or not misses.are_silent(contenders, no_input):
            return False
        likeliest = [trial.convention for trial in contenders[:LOOKED_AT_AGAIN]]
        return misses.are_silent(self._prober.trials(likeliest, self._setup.calls.probes), no_input)

    def _one_of_each_error(self) -> dict[str, Reply]:
        """Return one of a program's probes for each type of error that it gave, by its line."""
        replies = self._prober.replies
        crashes = [line for line in replies if replies[line].outcome == Outcome.EXITED]
        line_for = {replies[line].error_type: line for line in crashes if replies[line].status}
        return {line: replies[line] for line in line_for.values()}


def _may_be_a_function(reply: Reply) -> bool:
    return reply.outcome == Outcome.RETURNED and isinstance(value_in(reply.text), Other)
