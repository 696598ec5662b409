"""On which case does a candidate first fail?

Candidates are given the cases in rounds. The first round has one case, the likeliest killer, and
each later round has more, for the candidates that are left. A *glance* has only a few cases: some
to begin with, and then each that has killed a candidate which had survived its glance.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from queue import SimpleQueue
from random import Random

from golf import values
from golf.challenges.task import Task
from golf.errors import Refused
from golf.languages.wire import Form, Reply
from golf.running.limits import cores
from golf.running.runner import GaveUp
from golf.shorten.referee import Pause, Referee
from golf.shorten.screen.bundling import BundlingHarness
from golf.shorten.screen.evaluating import FunctionEvaluator, ProgramEvaluator
from golf.shorten.screen.harness import Ask, Call, Harness, SeparateHarness, Stage
from golf.values import Case

log = logging.getLogger(__name__)

MOST_CASES = 10_000  # of the challenge's own; only the judge sees the rest
LEAST_GLANCED = 4  # cases, which reject nearly all that every case would
FIRST_GLANCE_LENGTH = 1500  # characters; while cases are this short in all, more cost little
MOST_GLANCED = 30  # since each variant that is found has paid for them all
ROUND_GROWTH = 3  # so a candidate has at most this many times the calls that it needed
LONGEST_ROUND = 250  # cases, which is enough to make the cost of a request small

SLOWDOWN = 4  # a candidate may take this many times as long as the entry
LEAST_SECONDS = 0.0005  # for one call, since the shortest times are too noisy to multiply
QUICK_SECONDS = 0.01  # a call that takes less is timed again, as one of many in a request
REPEATS = 10  # calls in that request, which spread its own cost
LEAST_UNTIMED_SECONDS = 0.2  # for a case on which the entry has not been timed

ROOM_FOR_OUTPUT = 2  # times the length of the answer, which is enough for any layout
SPARE_CHARACTERS = 100  # on top of that
BEGINNING = 40  # characters of a long output, in which most wrong programs go wrong


@dataclass(eq=False)
class ScreenCase:
    """A case as the screen puts it."""

    case: Case
    line: str
    seconds: float  # that a candidate may take
    beginning: str = ""  # if set, a program need only begin with this, white space aside
    kills: int = 0

    @cached_property
    def most_characters(self) -> int:
        answer = self.beginning or values.encode(self.case.expected)
        return ROOM_FOR_OUTPUT * len(answer) + SPARE_CHARACTERS

    @property
    def length(self) -> int:
        """This stands for the time that the case takes, which would differ from run to run."""
        return len(self.line) + self.most_characters

    @property
    def cost_of_a_kill(self) -> float:
        return self.length / (1 + self.kills)

    def call_of(self, code: str) -> Call:
        return Call(code, self.line, self.seconds, self.most_characters)


Failures = list[ScreenCase | None]  # for each candidate, the first case that it fails


class Screen:
    """Rejects candidates for an entry, and never accepts one. Open it before use, and close it.

    `task` has the cases, which may be more than the judge's. `own_seconds` is how long the entry
    took over them all.
    """

    def __init__(self, referee: Referee, task: Task, own_seconds: float, pause: Pause) -> None:
        self.referee = referee
        self.task = task
        self.pause = pause
        self.lanes = cores()  # glances that run side by side, each with a thread and a harness
        self.cases = _screen_cases(referee, task)
        self._own_seconds = own_seconds
        self._glanced: list[ScreenCase] = []
        self._is_right = lru_cache(maxsize=4096)(self._read)  # many candidates give one reply
        self._threads = ThreadPoolExecutor(self.lanes)
        self._idle = SimpleQueue[Harness]()
        self._held = ExitStack()
        self._is_closed = False

    def open(self) -> None:
        """Choose the quickest harness in which the entry itself is right."""
        for make in _quick_harnesses(self.referee):
            with suppress(Refused, GaveUp):
                if self._takes_to(make):
                    return
        log.info("each candidate is built and run by itself")
        self._takes_to(SeparateHarness)

    def close(self) -> None:
        self._is_closed = True
        with self._held:
            self._threads.shutdown(cancel_futures=True)

    @property
    def most_candidates(self) -> int:
        """How many are worth giving to one glance."""
        return self._harness.most_candidates

    @property
    def is_quick(self) -> bool:
        """Whether candidates share a process or a compile, so that thousands can be afforded."""
        return self.most_candidates > 1

    def glance(self, codes: Sequence[str]) -> Future[Failures]:
        """Begin to try the candidates on the likeliest killers. Give the result to `learn`."""
        cases = sorted(self._glanced, key=lambda case: case.cost_of_a_kill)

        def in_a_lane() -> Failures:
            harness = self._idle.get()
            try:
                with harness.loaded(codes) as ask:
                    return self._first_failures(ask, codes, cases)
            finally:
                self._idle.put(harness)

        return self._threads.submit(in_a_lane)

    def learn(self, failures: Failures) -> None:
        for case in filter(None, failures):
            case.kills += 1

    def failure(self, code: str) -> ScreenCase | None:
        """Return the first of all the cases that the candidate fails. Later glances have that."""
        while True:
            killer = self._failure_on_any(code)
            if not killer or killer in self._glanced or self._add_to_glance(killer):
                return killer
            log.info("the entry itself fails in the screen on %.200s", killer.line)
            self.cases.remove(killer)

    def replies(self, calls: Sequence[Call]) -> list[Reply]:
        """Return what comes of the calls, for a pass that looks inside the entry."""
        codes = list(dict.fromkeys(call.code for call in calls))
        reply_to: dict[Call, Reply] = {}
        for first in range(0, len(codes), self.most_candidates):
            group = codes[first : first + self.most_candidates]
            asked = [call for call in calls if call.code in group]
            with self._harness.loaded(group) as ask:
                reply_to.update(zip(asked, ask(asked), strict=True))
        return [reply_to[call] for call in calls]

    def is_right(self, code: str, case: ScreenCase, reply: Reply) -> bool:
        is_a_quine = self.referee.challenge.kind.depends_on_source
        return self._is_right(code if is_a_quine else None, case, reply)

    def _read(self, own_code: str | None, case: ScreenCase, reply: Reply) -> bool:
        """Read the reply as the entry's were read. `own_code` is given if it is the answer."""
        referee = self.referee
        if case.beginning:
            return _squeezed(reply.printed).startswith(case.beginning)
        task = self.task
        asked = case.case
        if own_code is not None:
            (task,) = referee.challenge.tasks(referee.saved(own_code), referee.options.seed)
            (asked,) = task.cases
        return task.is_right(referee.usage.reading, reply, asked, referee.entry.language)

    def _first_failures(
        self, ask: Ask, codes: Sequence[str], cases: Sequence[ScreenCase]
    ) -> Failures:
        killers: dict[str, ScreenCase] = {}
        for round_ in _rounds(cases):
            pairs = [(code, case) for code in codes if code not in killers for case in round_]
            if not pairs:
                break
            replies = ask([case.call_of(code) for code, case in pairs])
            for (code, case), reply in zip(pairs, replies, strict=True):
                if code not in killers and not self.is_right(code, case, reply):
                    killers[code] = case
        return list(map(killers.get, codes))

    def _failure_on_any(self, code: str) -> ScreenCase | None:
        """A candidate that is far slower than the entry fails on the case that it has reached."""
        deadline = time.monotonic() + SLOWDOWN * self._own_seconds
        cases = list(dict.fromkeys([*reversed(self._glanced), *self.cases]))
        with self._harness.loaded([code]) as ask:
            for round_ in _rounds(cases):
                replies = ask([case.call_of(code) for case in round_])
                for case, reply in zip(round_, replies, strict=True):
                    if not self.is_right(code, case, reply):
                        return case
                if time.monotonic() > deadline and code != self.referee.code:
                    return round_[-1]
        return None

    def _takes_to(self, make: Callable[[Stage], Harness]) -> bool:
        """Set the screen up with such harnesses, if the entry is right in one at a glance."""
        self._harness = self._new_harness(make)  # for the caller's own thread
        self._ask_entry = self._held.enter_context(self._harness.loaded([self.referee.code]))
        self._glanced = []
        first_cases = self._first_cases()
        is_right = all(map(self._add_to_glance, first_cases))
        if not is_right and make is not SeparateHarness:
            return False
        self._glanced = self._glanced or first_cases
        for _ in range(self.lanes):
            self._idle.put(self._new_harness(make))
        return True

    def _new_harness(self, make: Callable[[Stage], Harness]) -> Harness:
        stage = Stage(self.referee, self._pause_unless_closed)
        self._held.push(stage.held)
        return make(stage)

    def _pause_unless_closed(self) -> None:
        if self._is_closed:
            raise CancelledError
        self.pause()

    def _first_cases(self) -> list[ScreenCase]:
        """Return the shortest case for each of a few answers, and the start of a long output."""
        by_answer: dict[str, ScreenCase] = {}
        for case in sorted(self.cases, key=lambda case: case.length):
            by_answer.setdefault(values.encode(case.case.expected), case)
        cases = []
        for case in dict.fromkeys([*by_answer.values(), *self.cases]):
            cases.append(case)
            length = sum(each.length for each in cases)
            if len(cases) >= LEAST_GLANCED and length >= FIRST_GLANCE_LENGTH:
                break
        if not self._harness.cuts_output or self.referee.challenge.kind.depends_on_source:
            return cases
        (own,) = self._ask_entry([cases[0].call_of(self.referee.code)])
        printed = _squeezed(own.printed)
        if len(printed) > ROUND_GROWTH * BEGINNING:
            cases.append(replace(cases[0], beginning=printed[:BEGINNING]))
        return cases

    def _add_to_glance(self, case: ScreenCase) -> bool:
        """Time the entry on the case, and add it. Return False if the entry is not right there."""
        seconds = self._time_on(case, repeats=1)
        if seconds is None:
            return False
        lax_seconds = min(case.seconds, SLOWDOWN * seconds + LEAST_SECONDS)
        if seconds < QUICK_SECONDS and (each := self._time_on(case, REPEATS)):
            case.seconds = SLOWDOWN * each + LEAST_SECONDS
        # A first call may be far slower than the rest, as when it imports a module.
        if seconds >= QUICK_SECONDS or self._time_on(case, repeats=1) is None:
            case.seconds = lax_seconds
        if len(self._glanced) == MOST_GLANCED:
            self._glanced.remove(max(self._glanced, key=lambda each: each.cost_of_a_kill))
        self._glanced.append(case)
        return True

    def _time_on(self, case: ScreenCase, repeats: int) -> float | None:
        """Return the seconds that the entry takes for one call, or None if it is not right."""
        code = self.referee.code
        started = time.monotonic()
        reply, *_ = self._ask_entry([case.call_of(code)] * repeats)
        seconds = (time.monotonic() - started) / repeats
        return seconds if self.is_right(code, case, reply) else None


def _quick_harnesses(referee: Referee) -> list[Callable[[Stage], Harness]]:
    """Return those that may suit the entry, quickest first."""
    if referee.options.cold:
        return []
    is_a_function = referee.usage.run_as == Form.FUNCTION
    return [FunctionEvaluator if is_a_function else ProgramEvaluator, BundlingHarness]


def _screen_cases(referee: Referee, task: Task) -> list[ScreenCase]:
    """Return the cases to screen on, shuffled.

    The judge sees the task's first cases, so a sample of those will do. The rest were generated,
    and only the screen sees them.
    """
    shuffler = Random(0)
    judged = len(referee.passed.task.cases)
    cases = shuffler.sample(task.cases[:judged], min(judged, MOST_CASES))
    cases += task.cases[judged:]
    shuffler.shuffle(cases)
    seconds = max(LEAST_UNTIMED_SECONDS, referee.passed.seconds)
    seconds = min(seconds, referee.program.limits.seconds)
    return [ScreenCase(case, referee.usage.convention.line(case), seconds) for case in cases]


def _rounds(cases: Sequence[ScreenCase]) -> Iterator[Sequence[ScreenCase]]:
    """Yield the cases in groups that grow, the first of which has one."""
    size = 1
    while cases:
        yield cases[:size]
        cases = cases[size:]
        size = min(ROUND_GROWTH * size, LONGEST_ROUND)


def _squeezed(printed: str) -> str:
    return "".join(printed.split())
