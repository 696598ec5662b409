"""Ways to run many versions of an entry, all of which go through an ordinary `Runner`."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from golf.errors import Refused
from golf.languages.wire import Form, Outcome, Reply
from golf.running.limits import Budget
from golf.running.prepared import Prepared
from golf.running.program import Program
from golf.running.runner import GaveUp, Replies, Runner
from golf.running.workspace import Workspace
from golf.shorten.referee import Checkpoint, Referee

FAILED = Reply(Outcome.RAISED)  # for a call that was not made, since its code is known to be wrong

# The judge's own limit on a call is laxer than the call's. It is measured on the clock, and to
# enforce it costs a new process, so an evaluator that can keep the time should get there first.
LAXNESS = 2
GRACE_SECONDS = 0.03
MOST_OUTPUT = 2**22  # bytes for one call, past which its process is ended


class Call(NamedTuple):
    """One candidate on one input."""

    code: str
    line: str  # as the entry was given it
    seconds: float  # after which it may be stopped
    most_characters: int  # after which a program's output may be cut off


Ask = Callable[[Sequence[Call]], list[Reply]]
MakeCalls = Callable[[Prepared, Sequence[Call]], list[Reply]]


class Harness(Protocol):
    """Runs candidates in place of the entry. It is for one thread at a time."""

    most_candidates: int  # that are worth loading together
    cuts_output: bool  # a program is stopped as soon as it has printed `most_characters`

    def loaded(self, codes: Sequence[str]) -> AbstractContextManager[Ask]:
        """Get the codes ready, and yield what makes calls of them."""


class Workbench:
    """Where a harness runs its programs, each of which it makes from the entry's `program`."""

    def __init__(self, referee: Referee, checkpoint: Checkpoint) -> None:
        self.referee = referee
        self.form = referee.usage.run_as
        self.held = ExitStack()  # until the screen is closed
        self._workspace = self.held.enter_context(Workspace(referee.challenge.files))
        self._budget = Budget(math.inf, lambda done, total: checkpoint())
        limits = replace(referee.program.limits, output=MOST_OUTPUT, kept=MOST_OUTPUT)
        # An entry that ships with golf is trusted, but what is made from it is not.
        self.program = replace(referee.program, limits=limits, is_trusted=False)

    def prepare(self, program: Program) -> AbstractContextManager[Prepared]:
        return self._workspace.prepare(program, self._budget)

    @contextmanager
    def loaded(self, program: Program, make_calls: MakeCalls) -> Iterator[Ask]:
        """Prepare the program, and yield what calls it. If it is refused, every call fails."""
        with ExitStack() as held:
            try:
                prepared = held.enter_context(self.prepare(program))
            except Refused:
                yield _all_failed
            else:
                yield partial(make_calls, prepared)


def replies_to(calls: Sequence[Call], lines: Sequence[str], runner: Runner) -> list[Reply]:
    """Send the runner each call's line. Code that hangs or crashes gets no more calls."""
    replies: dict[int, Reply] = {}
    waiting = list(range(len(calls)))
    while waiting:
        seconds = LAXNESS * max(calls[index].seconds for index in waiting) + GRACE_SECONDS
        run = runner.run([lines[index] for index in waiting], _has_a_crash, seconds)
        broken = set()
        for index, reply in zip(waiting, run.replies, strict=True):
            if reply:
                replies[index] = reply
            if reply and (reply.is_halt or reply.outcome == Outcome.DIED):
                broken.add(calls[index].code)
        unanswered = (index for index in waiting if index not in replies)
        waiting = [index for index in unanswered if calls[index].code not in broken]
    return [replies.get(index, FAILED) for index in range(len(calls))]


def _has_a_crash(replies: Replies) -> bool:
    return any(reply and reply.outcome == Outcome.DIED for reply in replies)


class SeparateHarness(Harness):
    """Builds and runs each candidate by itself, as the judge would. It suits every entry."""

    most_candidates = 1
    cuts_output = False

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def loaded(self, codes: Sequence[str]) -> AbstractContextManager[Ask]:
        (code,) = codes
        program = replace(self._bench.program, code=self._bench.referee.runnable(code))
        return self._bench.loaded(program, self._replies)

    def _replies(self, prepared: Prepared, calls: Sequence[Call]) -> list[Reply]:
        lines = [call.line for call in calls]
        with suppress(Refused):
            for runner in self._runners(prepared, len(calls)):
                with suppress(GaveUp):
                    return replies_to(calls, lines, runner)
        return _all_failed(calls)

    def _runners(self, prepared: Prepared, call_count: int) -> Iterable[Runner]:
        """Return the runners to try, quickest first. Code that has lost its function has none."""
        form = self._bench.form
        if form == Form.FUNCTION and not prepared.definition.function:
            return []
        if form == Form.PROGRAM and call_count == 1:  # which is not worth a driver's start
            return [prepared.direct(form)]
        if self._bench.referee.options.cold:
            return [prepared.real(form)]
        return prepared.runners(form)


def _all_failed(calls: Sequence[Call]) -> list[Reply]:
    return [FAILED] * len(calls)
