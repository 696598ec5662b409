"""Probes: single calls from fresh state, which rule conventions out without a full run.

An entry may hang under a convention that it was not written for, so a probe is cut off early. Such
a call has only *stalled*. It has *hung* once it has had the full time, and that was not enough.

A *misfit* is a call whose arguments the function does not take. A runner makes calls side by side,
in *lanes*.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from golf.conventions.convention import Convention
from golf.judging.calls import Calls, Positions
from golf.judging.score import Scorer, Trial
from golf.languages import wire
from golf.languages.wire import Outcome, Reply
from golf.running.runner import Lines, Runner

CUT_OFF_SECONDS = 0.11  # nearly every right call takes under a tenth of a second
BATCH_SECONDS = 0.5  # about the longest that is spent on probes before their replies are looked at
BATCH_CHARACTERS = 2**20  # so that a large input is not written out in every way at once
RETRIED_TOGETHER = 6  # stalled calls; many more would leave each too little of a core

Batch = dict[Convention, str]  # each with the line of its first probe


class Prober:
    """Makes each call once, however many conventions want it, and keeps count of their cost."""

    def __init__(self, runner: Runner, calls: Calls, scorer: Scorer) -> None:
        self.replies: dict[str, Reply] = {}  # by line
        self.misfits: list[Convention] = []  # whose arguments a function does not take
        self.vain_waits = 0  # how many times in a row all the calls that were waited for have hung
        self.seconds = 0.0  # that all the calls have taken
        self._runner = runner
        self._calls = calls
        self._scorer = scorer
        self._had_full_time: set[str] = set()
        self._trials: dict[Hashable, Trial] = {}
        self._cut_off = min(CUT_OFF_SECONDS, runner.limits.seconds)
        self._halts = 0
        self._finished_calls = 0
        self._seconds_in_finished_calls = 0.0

    @property
    def affordable_calls(self) -> int:
        """How many calls take about `BATCH_SECONDS`, going by those so far."""
        if self._seconds_in_finished_calls > 0:
            seconds_each = self._seconds_in_finished_calls / self._finished_calls
        else:
            seconds_each = self._cut_off + self._runner.start_seconds
        return self._runner.lanes * max(1, int(BATCH_SECONDS / seconds_each))

    def batches(self, conventions: Sequence[Convention]) -> Iterator[Batch]:
        """Yield the conventions in order, as many at a time as their first probes can be afforded.

        For a quick entry, all but the first few are one batch. For a slow one, each is a few.
        """
        first_probe = self._calls.probes[:1]
        batch: Batch = {}
        new_lines: set[str] = set()
        characters = 0
        for convention in conventions:
            (line,) = self._calls.lines(convention, first_probe)
            if line not in self.replies and line not in new_lines:
                if len(new_lines) >= self.affordable_calls or characters > BATCH_CHARACTERS:
                    yield batch
                    batch = {}
                    new_lines.clear()
                    characters = 0
                new_lines.add(line)
                characters += len(line)
            batch[convention] = line
        if batch:
            yield batch

    def without_misfits(self, batch: Batch) -> list[Convention]:
        """Make the first probes, and return the conventions whose arguments the entry takes."""
        lines = dict.fromkeys(batch.values())
        self._ask([[line] for line in lines])
        not_taken = {line for line in lines if self.replies[line].outcome == Outcome.MISFIT}
        self.misfits += [convention for convention, line in batch.items() if line in not_taken]
        return [convention for convention, line in batch.items() if line not in not_taken]

    def trials(self, conventions: Sequence[Convention], positions: Positions) -> list[Trial]:
        """Probe each convention on these cases, up to its first halt, and score it."""
        groups = [self._calls.lines(convention, positions) for convention in conventions]
        self._ask(groups)
        return [
            self._trial(convention, positions, lines)
            for convention, lines in zip(conventions, groups, strict=True)
        ]

    def reply_to_no_input(self) -> Reply:
        """Return what a program does when it is given nothing at all."""
        line = wire.program_line("")
        self._ask([[line]])
        return self.replies[line]

    def has_only_halted(self, at_least: int) -> bool:
        """Return whether this many calls have been halted, and every other one was a misfit."""
        if self._halts < at_least:
            return False
        replies = self.replies.values()
        return all(reply.is_halt or reply.outcome == Outcome.MISFIT for reply in replies)

    def has_stalled(self, trial: Trial) -> bool:
        """Return whether the trial ends in a call that was cut off, and may only have been slow."""
        if not trial.halt or trial.halt.outcome != Outcome.TIMEOUT:
            return False
        return self._halted_line(trial) not in self._had_full_time

    def note_halt(self, trial: Trial) -> None:
        """Remember where a full run was halted, so that no probe waits for that call again."""
        if trial.halt:
            self.replies[self._halted_line(trial)] = trial.halt
            self._had_full_time.add(self._halted_line(trial))

    def wait_for(self, stalled: Sequence[Trial]) -> None:
        """Give the full time to the first few of these trials' stalled calls.

        Each has a core to itself. But if the last wait was in vain, more are tried together.
        """
        lines = list(dict.fromkeys(map(self._halted_line, stalled)))
        at_once = RETRIED_TOGETHER if self.vain_waits else self._runner.lanes
        lines = lines[:at_once]
        full_time = self._runner.limits.seconds
        spent = self._probe(lines, full_time, lanes=len(lines))
        if len(lines) <= self._runner.lanes:  # or else they may only have starved each other
            self._had_full_time.update(lines)
        finished = [line for line in lines if not self.replies[line].is_halt]
        self.vain_waits = 0 if finished else self.vain_waits + 1
        if finished == lines:
            # The entry is slow, so its other probes get twice as long as these took.
            self._cut_off = min(full_time, max(self._cut_off, 2 * spent / len(lines)))

    def _halted_line(self, trial: Trial) -> str:
        return self._calls.lines(trial.convention, (trial.counterexample,))[0]

    def _ask(self, groups: Sequence[Lines]) -> None:
        """Get a reply to each line of each group, up to the group's first halt."""
        while unanswered := self._unanswered(groups):
            halts_before = self._halts
            self._probe(unanswered, self._cut_off)
            if self._halts == halts_before:  # then every call was made
                return

    def _unanswered(self, groups: Iterable[Lines]) -> list[str]:
        """Return the lines that have no reply, but none that follows a halt in their group."""
        unanswered: dict[str, None] = {}
        for lines in groups:
            for line in lines:
                reply = self.replies.get(line)
                if reply is None:
                    unanswered[line] = None
                elif reply.is_halt:
                    break
        return list(unanswered)

    def _probe(self, lines: Lines, seconds: float, lanes: int = 0) -> float:
        """Make the calls, or those up to a halt. Return their seconds, summed over the lanes."""
        before = self._runner.budget.spent
        replies = self._runner.probe(lines, seconds, lanes)
        spent = self._runner.budget.spent - before
        made = {line: reply for line, reply in zip(lines, replies, strict=True) if reply}
        self.replies |= made
        halts = sum(reply.is_halt for reply in made.values())
        self._halts += halts
        self.seconds += spent
        if not halts:
            self._finished_calls += len(made)
            self._seconds_in_finished_calls += spent
        return spent

    def _trial(self, convention: Convention, positions: Positions, lines: Lines) -> Trial:
        """Score the known replies. Most conventions get the same ones, which are scored once."""
        replies = []
        for line in lines:
            replies.append(self.replies[line])
            if replies[-1].is_halt:
                break
        key = convention.outputs, positions, tuple(replies)
        alike = self._trials.get(key)
        if alike:
            return Trial(convention, *alike[1:])  # as `_replace` would, but quicker
        trial = self._scorer.trial(convention, dict(zip(positions, replies, strict=False)))
        self._trials[key] = trial
        return trial
