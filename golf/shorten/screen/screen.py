"""On which case does a candidate first fail?

Candidates are given the cases in rounds. The first round has one case, the likeliest killer, and
each later round has more, for the candidates that are left. A *glance* has only the few `killers`.
"""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import SimpleQueue

from golf.challenges.task import Task
from golf.errors import Refused
from golf.languages.wire import Form, Reply
from golf.running.limits import cores
from golf.running.runner import GaveUp
from golf.shorten.referee import Checkpoint, Referee
from golf.shorten.screen.bundling import BundlingHarness
from golf.shorten.screen.cases import Marker, ScreenCase, in_rounds, screen_cases
from golf.shorten.screen.evaluating import FunctionEvaluator, ProgramEvaluator
from golf.shorten.screen.harness import Ask, Call, Harness, SeparateHarness, Workbench
from golf.shorten.screen.killers import SLOWDOWN, Killers

log = logging.getLogger(__name__)

Failures = list[ScreenCase | None]  # for each candidate, the first case that it fails
MakeHarness = Callable[[Workbench], Harness]


class Screen:
    """Rejects candidates for an entry, and never accepts one. Open it before use, and close it.

    `task` has the cases, which may be more than the judge's. `own_seconds` is at least as long as
    the entry takes over them all.
    """

    def __init__(
        self, referee: Referee, task: Task, own_seconds: float, checkpoint: Checkpoint
    ) -> None:
        self.referee = referee
        self.checkpoint = checkpoint
        self.cases: list[ScreenCase] = []
        self.marker = Marker(referee, task)
        self.lanes = cores()  # glances that run side by side, each with a thread and a harness
        self._task = task
        self._own_seconds = own_seconds
        self._threads = ThreadPoolExecutor(self.lanes)
        self._idle_harnesses = SimpleQueue[Harness]()
        self._held = ExitStack()
        self._is_closed = False
        # These come with `open`.
        self._own_harness: Harness  # for the caller's thread
        self._killers: Killers

    def open(self) -> None:
        """Choose the quickest kind of harness in which the entry itself is right."""
        for make in _quick_harnesses(self.referee):
            with suppress(Refused, GaveUp):
                if self._begin_with(make):
                    break
        else:
            log.info("each candidate is built and run by itself")
            make = SeparateHarness
            self._begin_with(make)
        for _ in range(self.lanes):
            self._idle_harnesses.put(self._new_harness(make))

    def close(self) -> None:
        self._is_closed = True
        with self._held:
            self._threads.shutdown(cancel_futures=True)

    @property
    def most_candidates(self) -> int:
        """How many are worth giving to one glance."""
        return self._own_harness.most_candidates

    @property
    def is_quick(self) -> bool:
        """Whether candidates share a process or a compile, so that thousands can be afforded."""
        return self.most_candidates > 1

    def glance(self, codes: Sequence[str]) -> Future[Failures]:
        """Begin to try the candidates on the likeliest killers. Give the result to `learn`."""
        return self._threads.submit(self._glance_in_a_lane, codes, self._killers.likeliest_first())

    def learn(self, failures: Failures) -> None:
        """Count the kills. It is done in the caller's order, which a lane's pace cannot change."""
        for case in filter(None, failures):
            case.kills += 1

    def failure(self, code: str) -> ScreenCase | None:
        """Return the first of all the cases that the candidate fails, and make that a killer.

        A case that the entry itself fails here is discarded.
        """
        while (killer := self._failure_on_any(code)) and not self._killers.add(killer):
            log.info("the entry itself fails in the screen on %.200s", killer.line)
            self.cases.remove(killer)
        return killer

    def replies(self, calls: Sequence[Call]) -> list[Reply]:
        """Return what comes of the calls, for a pass that looks inside the entry."""
        codes = list(dict.fromkeys(call.code for call in calls))
        reply_to: dict[Call, Reply] = {}
        for first in range(0, len(codes), self.most_candidates):
            group = codes[first : first + self.most_candidates]
            asked = [call for call in calls if call.code in group]
            with self._own_harness.loaded(group) as ask:
                reply_to.update(zip(asked, ask(asked), strict=True))
        return [reply_to[call] for call in calls]

    def _glance_in_a_lane(self, codes: Sequence[str], cases: Sequence[ScreenCase]) -> Failures:
        if not codes:
            return []
        harness = self._idle_harnesses.get()
        try:
            failed_on: dict[str, ScreenCase] = {}
            with harness.loaded(codes) as ask:
                for round_ in in_rounds(cases):
                    left = [code for code in codes if code not in failed_on]
                    failed_on |= self._first_failures(round_, left, ask)
            return [failed_on.get(code) for code in codes]
        finally:
            self._idle_harnesses.put(harness)

    def _failure_on_any(self, code: str) -> ScreenCase | None:
        """Return the first case that the code fails, or the one that it has reached if too slow."""
        deadline = time.monotonic() + SLOWDOWN * self._own_seconds
        cases = list(dict.fromkeys([*self._killers.likeliest_first(), *self.cases]))
        with self._own_harness.loaded([code]) as ask:
            for round_ in in_rounds(cases):
                if failed_on := self._first_failures(round_, [code], ask):
                    return failed_on[code]
                if time.monotonic() > deadline:
                    return round_[-1]
        return None

    def _first_failures(
        self, cases: Sequence[ScreenCase], codes: Sequence[str], ask: Ask
    ) -> dict[str, ScreenCase]:
        """Give every code every case. Return the first that each fails, for those that fail any."""
        pairs = [(code, case) for code in codes for case in cases]
        replies = ask([case.call_of(code) for code, case in pairs]) if pairs else []
        failed_on: dict[str, ScreenCase] = {}
        for (code, case), reply in zip(pairs, replies, strict=True):
            if code not in failed_on and not self.marker.is_right(code, case, reply):
                failed_on[code] = case
        return failed_on

    def _begin_with(self, make: MakeHarness) -> bool:
        """Start afresh with this kind of harness. Return whether the entry is right in it."""
        code = self.referee.code
        # The cases are made anew, since their time limits depend on the harness.
        self.cases = screen_cases(self.referee, self._task)
        self._own_harness = self._new_harness(make)
        ask_entry = self._held.enter_context(self._own_harness.loaded([code]))
        self._killers = Killers(code, ask_entry, self.marker)
        # Each candidate for a quine begins in a way of its own.
        is_a_quine = self.referee.challenge.kind.depends_on_source
        can_cut_output = self._own_harness.cuts_output and not is_a_quine
        return self._killers.begin_with(self.cases, can_cut_output)

    def _new_harness(self, make: MakeHarness) -> Harness:
        bench = Workbench(self.referee, self._pause_unless_closed)
        self._held.push(bench.held)
        return make(bench)

    def _pause_unless_closed(self) -> None:
        if self._is_closed:
            raise CancelledError
        self.checkpoint()


def _quick_harnesses(referee: Referee) -> list[MakeHarness]:
    """Return the kinds of harness that may suit the entry, quickest first."""
    if referee.options.cold:
        return []
    is_a_function = referee.usage.run_as == Form.FUNCTION
    return [FunctionEvaluator if is_a_function else ProgramEvaluator, BundlingHarness]
