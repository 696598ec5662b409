"""The screen drops nearly all candidates. It can only reject. Each core has a lane.

A lane's driver takes JSON. `load` gives it a setting with the cases, each as a line, the entry's
own answer and a time limit. `each` names a task and an order of cases, and then has a job on each
line. For the task `differences` a job is [code, whether to go on after a difference]. Its reply is
null if the code does not load, or else [position, answer, seconds] for each answer that differs
from the entry's. The answer is null after an error.
"""

import json
import logging
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from queue import SimpleQueue
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from golf.challenges.task import Task
from golf.conventions.reading import Output
from golf.languages.runtime import runtime_of
from golf.languages.wire import Outcome, Reply, Verb
from golf.running.limits import Limits, cores
from golf.running.replies import Decoder
from golf.running.waiting import wait_for
from golf.running.workers import Driver
from golf.running.workspace import Workspace
from golf.sandbox import Command
from golf.shorten.referee import Pause, Referee

log = logging.getLogger(__name__)

NO_CASE = -1  # in place of a position, where a candidate fails and no one case is to blame
DECODER = Decoder(Limits(output=2**25, kept=2**25))
LEAST_SECONDS = 0.2  # that the judge gives a candidate for one input

Failures = list[int | None]  # for each candidate, the position of a case that it fails

MOST_CASES = 10_000  # of the challenge's own, in a driver; only the judge sees the rest
SLOWDOWN, LEAST_PATIENCE = 4, 0.001  # a run's limit: so many times the entry's, and these seconds
SECONDS_TO_CALL, SECONDS_TO_COMPILE, BATCH_SECONDS = 10e-6, 1e-6, 0.1  # the second for each byte
GLANCE_SECONDS, FEWEST_GLANCED, MOST_LATE_KILLERS = 0.0005, 4, 24


@dataclass
class DriverLane:
    """Many candidates in one confined process, which is replaced if one ends it or spoils it."""

    screen: "Screen"
    workspace: Workspace
    command: Command
    setting: str
    _driver: Driver | None = None

    def close(self) -> None:
        if self._driver:
            self._driver.close()

    def failures(self, codes: Sequence[str], order: Sequence[int]) -> Failures:
        found = self.replies("differences", order, [(code, False) for code in codes])
        if self.replies("differences", order[:1], [(self.screen.referee.code, False)]) != [[]]:
            log.info("the entry itself fails in the screen, so a candidate has spoilt it")
            self.close()
        failures = list(map(self._failure, found))
        # An answer may differ from the entry's and be right too, as True is for 1.
        unsure = [at for at, failure in enumerate(failures) if failure is None and found[at]]
        again = self.replies("differences", order, [(codes[at], True) for at in unsure])
        for at, differences in zip(unsure, again, strict=True):
            failures[at] = self._failure(differences)
        return failures

    def replies(self, task: str, order: Sequence[int], jobs: Sequence[object]) -> list[Any]:
        """None for a job that ends the process."""
        lines = list(map(json.dumps, jobs))
        replies: list[Any] = []
        while len(replies) < len(jobs):
            if not (self._driver and self._driver.is_alive):
                self._driver = self.workspace.start(self.command, DECODER)
                self._ask(self._driver, Verb.LOAD, [self.setting])
            request = [json.dumps([task, order]), *lines[len(replies) :]]
            replies += self._ask(self._driver, Verb.EACH, request)
            if len(replies) < len(jobs):
                log.info("the screen ended at %.200s", lines[len(replies)])
                replies.append(None)
        return replies

    def _ask(self, driver: Driver, verb: Verb, lines: Sequence[str]) -> Any:
        if driver.is_alive:
            driver.request(verb, lines)
            # The driver keeps far shorter limits itself. This one is for a candidate that sleeps.
            wait_for([driver], 1 + 5 * self.screen.referee.seconds, should_stop=self.screen.pause)
        texts = (reply.text for reply in driver.replies if reply.outcome == Outcome.RETURNED)
        return json.loads(f"[{','.join(texts)}]")

    def _failure(self, differences: list[Any] | None) -> int | None:
        if differences is None:
            return NO_CASE
        return next((at for at, got, _ in differences if not self.screen.is_right(at, got)), None)


@dataclass
class JudgeLane:
    """For any language and any challenge. It always tries all the cases."""

    screen: "Screen"
    workspace: Workspace

    def failures(self, codes: Sequence[str], order: Sequence[int]) -> Failures:
        screen = self.screen
        referee = screen.referee
        seconds = min(referee.options.limits.seconds, max(LEAST_SECONDS, referee.seconds))
        limits = replace(
            referee.options.limits,
            seconds=seconds,
            total_factor=10,
            counting_seconds=0,
            repeating_seconds=0,
        )
        # A failure shows sooner under one convention.
        options = replace(referee.options, limits=limits, pins=referee.passed.settings)
        challenge = referee.challenge
        if screen.task is not referee.passed.task:  # it has generated cases too
            challenge = challenge.asking(screen.task)
        results = (
            referee.judged(code, challenge, options, self.workspace, screen.pause) for code in codes
        )
        return [None if result.passed else NO_CASE for result in results]


class Glance(NamedTuple):
    failures: Failures
    seconds: float


class Screen:
    def __init__(self, referee: Referee, task: Task, pause: Pause) -> None:
        self.referee = referee
        self.task = task
        self.pause = pause
        self.lanes = cores()
        self.has_driver = False
        self.batch = 1  # candidates in one glance
        self.positions = _screened(len(referee.passed.task.cases), len(task.cases))
        self.is_right = lru_cache(maxsize=1024)(self._is_right)
        self._threads = ThreadPoolExecutor(self.lanes)
        self._held = ExitStack()
        self._idle = SimpleQueue[Any]()  # lanes
        self._costs: dict[int, float] = {}
        self._kills = Counter[int | None]()
        self._likeliest: list[int] = []
        self._late_killers = deque[int](maxlen=MOST_LATE_KILLERS)

    def open(self) -> None:
        referee = self.referee
        command = _driver(referee)
        setting = command and self._setting(command)
        if not setting:
            log.info("no screen suits this entry, so each candidate goes to the judge")
        for _ in range(self.lanes):
            if command and setting:
                self._idle.put(self._driver_lane(command, setting))
            else:
                workspace = self._held.enter_context(Workspace(referee.challenge.files))
                self._idle.put(JudgeLane(self, workspace))

    def close(self) -> None:
        with self._held:
            self._threads.shutdown(cancel_futures=True)

    def glance(self, codes: Sequence[str]) -> Future[Glance]:
        """Try the candidates on the cases that have killed most for their time."""
        self._likeliest = self._ranked([*self._likeliest, *self._late_killers])
        order = list(dict.fromkeys([*self._likeliest, *self._late_killers]))

        def timed(lane: DriverLane | JudgeLane) -> Glance:
            started = monotonic()
            failures = lane.failures(codes, order)
            self._kills.update(failures)
            return Glance(failures, monotonic() - started)

        return self._threads.submit(self._in_a_lane, timed)

    def failure(self, code: str) -> int | None:
        """For a candidate that has survived a glance, a case that it fails after all."""
        if not self.has_driver:
            return None
        order = [*self._late_killers, *self.positions]
        failure: int | None = self._in_a_lane(lambda lane: lane.failures([code], order)[0])
        if failure is not None and failure not in (NO_CASE, *self._late_killers):
            self._late_killers.appendleft(failure)
        return failure

    def reply(self, task: str, order: Sequence[int], job: object) -> Any:
        return self._in_a_lane(lambda lane: lane.replies(task, order, [job])[0])

    def _is_right(self, at: int, answer: str | None) -> bool:
        reply = Reply(Outcome.RAISED) if answer is None else Reply(Outcome.RETURNED, answer, answer)
        reading = self.referee.usage.reading
        language = self.referee.entry.language
        return self.task.is_right(reading, reply, self.task.cases[at], language)

    def _setting(self, command: Command) -> object:
        """With the entry's answers and times, or None if it is not right in this driver."""
        referee = self.referee
        usage = referee.usage
        lines = {at: usage.convention.line(self.task.cases[at]) for at in self.positions}
        setting = {
            "cases": {
                at: (line, None, referee.options.limits.seconds) for at, line in lines.items()
            },
            "is_function": usage.convention.is_called,
            "name": self.task.function,
            "prints": usage.reading.output == Output.PRINTED,
            "engine": referee.passed.engine,
            "encoding": referee.encoding,
            "longest": 8 * self.task.longest_answer + 1000,
            "seconds_to_define": referee.seconds / 4,
        }
        lane = self._driver_lane(command, setting)
        own = lane.replies("differences", self.positions, [(referee.code, True)])[0] or []
        lane.close()
        if len(own) < len(lines) or not all(self.is_right(at, answer) for at, answer, _ in own):
            return None
        self._costs = {at: seconds + SECONDS_TO_CALL for at, _, seconds in own}
        self.has_driver = True
        self._likeliest = self._ranked(self.positions)
        each = min(self._costs.values()) + SECONDS_TO_COMPILE * (100 + len(referee.code))
        self.batch += int(BATCH_SECONDS / each)
        cases = {at: (lines[at], a, SLOWDOWN * took + LEAST_PATIENCE) for at, a, took in own}
        return setting | {"cases": cases}

    def _driver_lane(self, command: Command, setting: object) -> DriverLane:
        workspace = self._held.enter_context(Workspace(self.referee.challenge.files))
        lane = DriverLane(self, workspace, command, json.dumps(setting))
        return self._held.enter_context(closing(lane))

    def _ranked(self, positions: Sequence[int]) -> list[int]:
        ranked = sorted(set(positions), key=lambda at: self._costs[at] / (1 + self._kills[at]))
        totals = accumulate(self._costs[at] for at in ranked)
        return ranked[: max(FEWEST_GLANCED, sum(total < GLANCE_SECONDS for total in totals))]

    def _in_a_lane(self, work: Callable[[Any], Any]) -> Any:
        lane = self._idle.get()
        try:
            return work(lane)
        finally:
            self._idle.put(lane)


def _screened(judged: int, total: int) -> list[int]:
    """Return the positions of the cases to screen on, shuffled.

    The judge sees the first `judged` cases, so a sample of those will do. The rest were generated,
    and only the screen sees them.
    """
    sample = sorted(Random(0).sample(range(judged), min(judged, MOST_CASES)))
    positions = [*sample, *range(judged, total)]
    return Random(0).sample(positions, len(positions))


def _driver(referee: Referee) -> Command | None:
    """None where an answer cannot be known beforehand: a quine's, or one that never ends."""
    program = referee.program
    if (
        referee.challenge.kind.depends_on_source
        or referee.passed.task.endless
        or referee.options.cold
    ):
        return None
    runtime = runtime_of(program.language)
    return runtime.screen(program.interpreter, program.flags, program.packages, program.engine)
