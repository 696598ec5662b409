"""Looking for a convention under which an entry passes, on one runner.

The rules offer conventions in rounds. A few probes rule out nearly all of a round, and each
survivor is run on every case. It passes if the entry is right on them all, if an entry that does
nothing would not be, and if it is right again in the repeats that the rules ask for, such as under
other hash seeds. If it fails, its counterexample joins the probes.
"""

import logging
from collections.abc import Sequence

from golf.conventions.convention import Convention
from golf.conventions.do_nothing import Idler
from golf.judging.bench import Setup
from golf.judging.calls import Positions
from golf.judging.full_run import full_run, repeated, without_free_work
from golf.judging.prober import Prober
from golf.judging.score import Trial
from golf.languages.wire import Other, Outcome, Reply, value_in
from golf.running.runner import Runner

# Probes may take this share of the entry's remaining time. That is some sixty calls of a program
# that takes half a second to start, and more than a quick one can need.
PROBING_SHARE = 0.25
# If so many probes are halted and none finishes, the entry is more likely slow than hanging,
HALTS_BEFORE_WAITING = 7
HALTS_BEFORE_GIVING_UP = 32  # and if waiting did not help, it would hang on all the rest too

log = logging.getLogger(__name__)


class ConventionSearch:
    """Where `first_pass` finds none, the public fields are what `nearest_convention` works from."""

    def __init__(self, setup: Setup, runner: Runner) -> None:
        self.setup = setup
        self.prober = Prober(runner, setup.calls, setup.scorer)
        # For each round so far, the latest probes of every convention that the entry can take.
        self.probed: list[dict[Convention, Trial]] = []
        self.full_runs: dict[Convention, Trial] = {}
        self.idlers: dict[Convention, Idler] = {}  # that kept a convention from passing
        self.is_cut_short = False  # the time for probes ran out before the conventions did
        self._task = setup.attempt.task
        self._runner = runner
        self._counterexamples: Positions = ()
        runner.budget.allow_starts(runner.start_seconds * len(self._task.cases))
        self._probing_seconds = PROBING_SHARE * runner.budget.left

    def first_pass(self) -> Trial | None:
        """Return the full run of the likeliest convention that passes, if any does."""
        for conventions in self.setup.rounds:
            if passing := self._first_pass_in_round(self._worth_trying(conventions)):
                return passing
            # Each halt takes time, and a rarer convention will not cure them all.
            if self.is_cut_short or self._has_always_halted(at_least=1):
                break
        return None

    def run_in_full(self, convention: Convention) -> Trial:
        """Return the trial of every case under this convention. It is made only once."""
        if convention in self.full_runs:
            return self.full_runs[convention]
        trial = full_run(convention, self.setup, self._runner)
        trial, idler = without_free_work(trial, self.setup.attempt, self.setup.scorer)
        if idler:
            self.idlers[convention] = idler
        if trial.passed:
            trial = repeated(trial, self.setup, self._runner)
        if trial.failing and trial.counterexample not in self._counterexamples:
            self._counterexamples += (trial.counterexample,)
        self.prober.note_halt(trial)
        self.full_runs[convention] = trial
        return trial

    def _first_pass_in_round(self, conventions: Sequence[Convention]) -> Trial | None:
        """Try them a batch at a time, so that a slow entry pays only for those up to its own."""
        self.probed.append({})
        for batch in self.prober.batches(conventions):
            self.is_cut_short = self.prober.seconds > self._probing_seconds
            if self.is_cut_short or self._has_always_halted(HALTS_BEFORE_GIVING_UP):
                return None
            passing = self._first_to_pass(self.prober.without_misfits(batch))
            if passing or self._has_always_halted(HALTS_BEFORE_WAITING):
                passing = self._after_waiting(passing)
            if passing:
                return passing
        return self._after_waiting(passing=None)

    def _first_to_pass(self, conventions: Sequence[Convention]) -> Trial | None:
        """Probe them in stages, and run each survivor in full until one passes."""
        probes: Positions = ()
        for stage in self._task.probes:
            probes += tuple(stage)
            conventions = self._survivors(conventions, probes)
        for convention in conventions:
            # The counterexample to an earlier survivor may rule this one out too.
            if self._survivors([convention], probes + self._counterexamples):
                trial = self.run_in_full(convention)
                if trial.passed:
                    return trial
        return None

    def _survivors(self, conventions: Sequence[Convention], probes: Positions) -> list[Convention]:
        trials = self.prober.trials(conventions, probes)
        self.probed[-1].update(zip(conventions, trials, strict=True))
        if log.isEnabledFor(logging.INFO):
            for trial in trials:
                if trial.failing:
                    log.info("%s fails a probe", trial.convention.settings())
        return [trial.convention for trial in trials if not trial.failing]

    def _after_waiting(self, passing: Trial | None) -> Trial | None:
        """Give stalled probes the full time. Return any pass that follows, or else `passing`."""
        while stalled := self._stalled_rivals(passing):
            # The further a convention got before it stalled, the likelier it is the entry's own.
            furthest_first = sorted(stalled, key=lambda trial: -len(trial.replies))
            if not self.prober.wait_for(furthest_first):
                break
            passing = self._first_to_pass([trial.convention for trial in stalled]) or passing
        return passing

    def _stalled_rivals(self, passing: Trial | None) -> list[Trial]:
        """Return the trials whose only fault is a stall. Only an earlier division beats a pass."""
        divisions = self._task.vocabulary.divisions
        if passing:
            divisions = divisions[: divisions.index(passing.convention.spelling.division)]
        stalled = filter(self.prober.has_stalled, self.probed[-1].values())
        return [
            trial
            for trial in stalled
            if len(trial.failing) == 1 and trial.convention.spelling.division in divisions
        ]

    def _has_always_halted(self, at_least: int) -> bool:
        """Return whether every convention so far has been halted, on at least so many calls."""
        if self.prober.halts < at_least:
            return False
        return all(trial.halt for trials in self.probed for trial in trials.values())

    def _worth_trying(self, conventions: Sequence[Convention]) -> Sequence[Convention]:
        """Leave out calls such as f(a, b)(c), if the entry gives answers and never a function."""
        in_one_go = [convention for convention in conventions if not convention.calls]
        if len(in_one_go) == len(conventions):
            return conventions
        replies = set(self.prober.replies.values())
        if all(reply.is_error for reply in replies) or any(map(_may_be_a_function, replies)):
            return conventions
        return in_one_go


def _may_be_a_function(reply: Reply) -> bool:
    return reply.outcome == Outcome.RETURNED and isinstance(value_in(reply.text), Other)
