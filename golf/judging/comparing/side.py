"""Asking code that has passed the cases for its answers to other inputs, in little time."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Protocol

from golf.cases.generator.inputs import weight_of
from golf.challenges.task import index_in
from golf.errors import Refused
from golf.judging.comparing.meaning import meaning_of
from golf.judging.comparing.slowness import Slowness
from golf.judging.result import Result
from golf.languages.wire import Outcome, Reply
from golf.running.limits import Budget, Progress
from golf.running.prepared import Prepared
from golf.running.program import Program
from golf.running.runner import GaveUp, Replies
from golf.running.workspace import Workspace
from golf.values import Args, Case, Value

BATCH = 100  # inputs in one run
LEAST_PATIENCE = 0.05  # seconds, after which a call is taken to be slow
MOST_TERMS = 300  # that an endless entry is asked for, beyond the known ones


class Answered(NamedTuple):
    """An input, and what one side made of it."""

    args: Args
    reply: Reply
    value: Value  # None if the reply holds no answer


class Side(Protocol):
    """The entry or the oracle, ready to be asked."""

    def answers(self, inputs: Iterable[Args], seconds: float) -> Iterator[Answered]:
        """Yield what comes of the inputs that there is time for, in an order of its own."""

    def real_answer(self, args: Args) -> Answered:
        """Return what comes of the input in a new, real process, which has the full time."""


@contextmanager
def side_of(passed: Result, workspace: Workspace, progress: Progress) -> Iterator[Side]:
    """Build the code of this pass again, confined as it was for the judge, and yield it."""
    assert passed.program
    limits = passed.program.limits
    # An answer may now be longer than any of the cases has.
    program = replace(passed.program, limits=replace(limits, kept=limits.output))
    budget = Budget(math.inf, progress)
    if passed.task.endless:
        yield EndlessSide(passed, program, workspace, budget)
        return
    with workspace.prepare(program, budget) as prepared:
        yield CalledSide(passed, prepared)


def _patience_with(passed: Result) -> float:
    """Return the seconds after which a call is given up.

    The judge ran each case a few times, so this is a few times as long as a usual call takes.
    """
    return max(LEAST_PATIENCE, passed.seconds / len(passed.task.cases))


class CalledSide(Side):
    """Code that is called, or started, once for each input."""

    def __init__(self, passed: Result, prepared: Prepared) -> None:
        assert passed.usage
        self._passed = passed
        self._task = passed.task
        self._usage = passed.usage
        self._prepared = prepared
        self._runners = prepared.runners(self._usage.run_as)
        self._runner = next(self._runners)
        self._slowness = Slowness(self._task.cases)

    def answers(self, inputs: Iterable[Args], seconds: float) -> Iterator[Answered]:
        deadline = time.monotonic() + seconds
        askable = filter(self._can_take, inputs)
        while time.monotonic() < deadline and (batch := list(islice(askable, BATCH))):
            yield from self._answers_to(batch, deadline)

    def real_answer(self, args: Args) -> Answered:
        try:
            reply = self._prepared.transcript(self._usage.run_as, self._line(args)).reply
        except Refused as refusal:  # the function does not compile as a whole program
            reply = Reply(Outcome.RAISED, str(refusal))
        return self._answered(args, reply)

    def _answers_to(self, batch: Sequence[Args], deadline: float) -> Iterator[Answered]:
        """Yield what comes of a batch, lightest first. After a halt, the rest are run anew."""
        waiting = sorted(batch, key=weight_of)
        while waiting and time.monotonic() < deadline:
            asked = list(zip(waiting, self._replies(waiting, deadline), strict=True))
            for args, reply in asked:
                if not reply:
                    continue
                if reply.is_halt:
                    self._slowness.note_halt(args)
                yield self._answered(args, reply)
            waiting = [args for args, reply in asked if not reply and self._can_take(args)]

    def _replies(self, inputs: Sequence[Args], deadline: float) -> Replies:
        """Run them on the quickest runner that does not give up."""

        def is_time_up(replies: Replies) -> bool:
            return time.monotonic() > deadline

        lines = list(map(self._line, inputs))
        while True:
            try:
                return self._runner.run(lines, is_time_up, _patience_with(self._passed)).replies
            except GaveUp:
                if self._runner.is_real:
                    raise
                self._runner = next(self._runners)

    def _can_take(self, args: Args) -> bool:
        if self._slowness.rules_out(args) or not self._task.can_pose(args):
            return False
        return self._usage.convention.spelling.can_spell(self._task.posed(args))

    def _line(self, args: Args) -> str:
        return self._usage.convention.line(Case(self._task.posed(args), None))

    def _answered(self, args: Args, reply: Reply) -> Answered:
        return Answered(args, reply, self._task.written_answer(meaning_of(reply, self._passed)))


class EndlessSide(Side):
    """Code that gives the terms of a sequence for ever. Each question starts it anew."""

    def __init__(
        self, passed: Result, program: Program, workspace: Workspace, budget: Budget
    ) -> None:
        assert passed.task.endless
        assert passed.task.indexing
        self._passed = passed
        self._endless = passed.task.endless
        self._first_index = passed.task.indexing.first
        self._program = program
        self._workspace = workspace
        self._budget = budget

    def answers(self, inputs: Iterable[Args], seconds: float) -> Iterator[Answered]:
        positions = {index_in(args) - self._first_index for args in inputs}
        count = min(max(positions, default=0) + 1, self._endless.terms + MOST_TERMS)
        terms = self._printed_terms(count, seconds, _patience_with(self._passed))
        for position, term in enumerate(terms):
            if position in positions:
                yield self._answered([self._first_index + position], term)

    def real_answer(self, args: Args) -> Answered:
        limits = self._program.limits
        count = index_in(args) - self._first_index + 1
        terms = self._printed_terms(count, limits.total_seconds, limits.seconds)
        if len(terms) < count:
            return Answered(args, Reply(Outcome.TIMEOUT), None)
        return self._answered(args, terms[-1])

    def _printed_terms(self, count: int, seconds: float, patience: float) -> Sequence[str]:
        """Return up to `count` terms, within `seconds` for them all and `patience` for each."""
        deadline = time.monotonic() + seconds + self._program.start_seconds

        def enough(printed: str) -> str | None:
            has_them_all = len(self._endless.terms_in(printed)) >= count
            return printed if has_them_all or time.monotonic() > deadline else None

        usage = self._passed.usage
        assert usage
        line = usage.convention.line(self._passed.task.sample)
        program = replace(self._program, enough=enough)
        with self._workspace.prepare(program, self._budget) as prepared:
            (reply,) = prepared.real(usage.run_as).run([line], seconds=patience).replies
        assert reply
        return self._endless.terms_in(reply.printed)[:count]

    def _answered(self, args: Args, term: str) -> Answered:
        """Read the term as if it were all that had been printed."""
        reply = Reply(Outcome.EXITED, printed=term, is_endless=True)
        terms = meaning_of(reply, self._passed)
        return Answered(args, reply, self._passed.task.written_answer(terms))
