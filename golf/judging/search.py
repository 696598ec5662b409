"""Looking for a convention under which an entry passes, on one runner.

The rules offer conventions in rounds, from the usual to the rarest. A round is tried in batches,
and a batch is probed in stages of one, two and five cases or so, which rule out nearly all of it.

Each survivor is run on every case. It passes if the entry is right on them all, and an idler (an
entry that only gives back its input) would not be. If it fails, its counterexample joins the
probes.
"""

import logging
from collections.abc import Sequence

from golf.conventions.convention import Convention
from golf.conventions.do_nothing import Idler
from golf.errors import Refused
from golf.judging.bench import Setup
from golf.judging.calls import Positions
from golf.judging.full_run import full_run, without_free_work
from golf.judging.prober import Prober
from golf.judging.score import Trial
from golf.languages.wire import Form, Other, Outcome, Reply, value_in
from golf.running.runner import Runner
from golf.verdict import Verdict

# Probes may take this share of the entry's remaining time. That is some sixty calls of a program
# that takes half a second to start, and more than a quick one can need.
PROBING_SHARE = 0.25
# If this many probes have been halted and none has finished, the entry may just be slow.
HALTS_BEFORE_WAITING = 6
# If it hung even with the full time, then after this many halts it is taken to hang on everything.
HALTS_BEFORE_GIVING_UP = 16
# Each wait takes the full time for one input, so after this many in a row the search waits no more.
MOST_VAIN_WAITS = 2

log = logging.getLogger(__name__)


class ConventionSearch:
    """The search for one attempt's convention, on one runner.

    If `find_pass` finds none, `nearest_convention` works from what is left in the public fields.
    """

    def __init__(self, setup: Setup, runner: Runner) -> None:
        self.setup = setup
        self.prober = Prober(runner, setup.calls, setup.scorer)
        # For each round so far, the latest probes of every convention that the entry can take.
        self.probed: list[dict[Convention, Trial]] = []
        self.full_runs: dict[Convention, Trial] = {}
        self.idlers: dict[Convention, Idler] = {}  # for each would-be pass, the one that spoilt it
        self.is_cut_short = False  # the time for probes ran out before the conventions did
        self._task = setup.attempt.task
        self._runner = runner
        self._counterexamples: Positions = ()
        self._probing_seconds = PROBING_SHARE * runner.budget.left

    def find_pass(self) -> Trial | None:
        """Return the full run of the likeliest convention that passes, if any does."""
        for conventions in self.setup.rounds:
            if passing := self._find_pass_in_round(self._worth_trying(conventions)):
                return passing
            if self.is_cut_short:
                break
            so_far = [trial for trials in self.probed for trial in trials.values()]
            if so_far and all(trial.halt for trial in so_far):
                break  # each halt takes time, and a rarer convention will not cure them all
        return None

    def run_in_full(self, convention: Convention) -> Trial:
        """Return the trial of every case under this convention. It is made only once."""
        if convention in self.full_runs:
            return self.full_runs[convention]
        trial = full_run(convention, self.setup, self._runner)
        trial, idler = without_free_work(trial, self.setup.attempt, self.setup.scorer)
        if idler:
            self.idlers[convention] = idler
        if trial.failing and trial.counterexample not in self._counterexamples:
            self._counterexamples += (trial.counterexample,)
        self.prober.note_halt(trial)
        self.full_runs[convention] = trial
        return trial

    def _find_pass_in_round(self, conventions: Sequence[Convention]) -> Trial | None:
        """Try them a batch at a time, so that a slow entry pays only for those up to its own."""
        self.probed.append({})
        for batch in self.prober.batches(conventions):
            self.is_cut_short = self.prober.seconds > self._probing_seconds
            if self.is_cut_short:
                break
            passing = self._find_pass_among(self.prober.without_misfits(batch))
            self._refuse_if_it_does_not_parse()
            if not passing and self.prober.has_only_halted(at_least=HALTS_BEFORE_WAITING):
                passing = self._find_pass_by_waiting(most_vain_waits=1)
            if passing:
                # A convention of a harder division ranks higher, and may only have been slow.
                return self._find_pass_by_waiting(to_beat=passing) or passing
            if self._hangs_whatever_it_is_given(conventions):
                return None
        return self._find_pass_by_waiting()

    def _find_pass_among(self, conventions: Sequence[Convention]) -> Trial | None:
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
        """Return the conventions that are right on these probes, and keep the trials of all."""
        trials = self.prober.trials(conventions, probes)
        self.probed[-1].update(zip(conventions, trials, strict=True))
        if log.isEnabledFor(logging.INFO):
            for trial in trials:
                if trial.failing:
                    log.info("%s fails a probe", trial.convention.settings())
        return [trial.convention for trial in trials if not trial.failing]

    def _find_pass_by_waiting(
        self, to_beat: Trial | None = None, most_vain_waits: int = MOST_VAIN_WAITS
    ) -> Trial | None:
        """Give stalled probes the full time. Return the best pass that this leads to, if any."""
        passing = None
        while self.prober.vain_waits < most_vain_waits:
            stalled = self._stalled_rivals(passing or to_beat)
            if not stalled:
                break
            # The further a convention got before it stalled, the likelier it is the entry's own.
            self.prober.wait_for(sorted(stalled, key=lambda trial: -len(trial.replies)))
            passing = self._find_pass_among([trial.convention for trial in stalled]) or passing
        return passing

    def _stalled_rivals(self, passing: Trial | None) -> list[Trial]:
        """Return the trials whose only fault is a stall, and whose division is harder than this."""
        divisions = self._task.vocabulary.divisions  # the hardest first
        if passing:
            divisions = divisions[: divisions.index(passing.convention.spelling.division)]
        stalled = filter(self.prober.has_stalled, self.probed[-1].values())
        return [
            trial
            for trial in stalled
            if len(trial.failing) == 1 and trial.convention.spelling.division in divisions
        ]

    def _refuse_if_it_does_not_parse(self) -> None:
        """Raise Refused if every call has had one syntax error, which no input can then cure."""
        pattern = self.setup.attempt.program.language.errors.syntax
        if not pattern or self._runner.form != Form.PROGRAM:
            return
        replies = set(self.prober.replies.values())
        if len(replies) != 1:
            return
        (reply,) = replies
        is_unparsed = pattern.search(reply.text) and not reply.printed
        # An entry may evaluate its input, so it has to be the same with none.
        if is_unparsed and self.prober.reply_to_no_input() == reply:
            raise Refused(Verdict.ERROR, reply.text)

    def _hangs_whatever_it_is_given(self, conventions: Sequence[Convention]) -> bool:
        """Return whether many calls, in each division of this round, have all been halted."""
        if not self.prober.has_only_halted(at_least=HALTS_BEFORE_GIVING_UP):
            return False
        tried = {convention.spelling.division for convention in self.probed[-1]}
        return all(convention.spelling.division in tried for convention in conventions)

    def _worth_trying(self, conventions: Sequence[Convention]) -> Sequence[Convention]:
        """Leave out calls such as f(a, b)(c), if the entry gives answers and never a function."""
        in_one_go = [convention for convention in conventions if not convention.grouping]
        if len(in_one_go) == len(conventions):
            return conventions
        replies = set(self.prober.replies.values())
        if all(reply.is_error for reply in replies) or any(map(_may_be_a_function, replies)):
            return conventions
        return in_one_go


def _may_be_a_function(reply: Reply) -> bool:
    return reply.outcome == Outcome.RETURNED and isinstance(value_in(reply.text), Other)
