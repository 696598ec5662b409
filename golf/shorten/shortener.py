"""Shortening a passing entry.

Passes propose candidates, and the screen drops nearly all. What survives is a variant, from which
the passes start again. A variant that is shorter than the best, and survives every case, is the
new best. The judge sees the best now and then, and only what it accepts is a gain.
"""

import logging
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from functools import cache
from time import monotonic, thread_time
from typing import NamedTuple

from golf.challenges.task import Task
from golf.judging.result import Result
from golf.shorten.passes import Pass, Proposal, passes
from golf.shorten.referee import Pause, Referee
from golf.shorten.screen import Glance, Screen
from golf.shorten.variants import Variant, Variants

log = logging.getLogger(__name__)

TURN = 0.05  # seconds to make the candidates of one batch
WORK_PER_CHECK = 8  # the judge has one part of the time, to this many for the rest
REWARD = 0.3  # seconds for each pass that had a part in a new best
MOST_SEEN = 2_000_000


class Gain(NamedTuple):
    result: Result
    change: str


class Shortener:
    """`task` has the cases for the screen, which may be more than the judge's."""

    def __init__(self, referee: Referee, task: Task, seed: int = 0) -> None:
        self.best = referee.passed
        self.passes: list[Pass] = []
        self._referee = referee
        self._task = task
        self._accepted = Variant(referee.code, referee.score(referee.code))
        self._variants = Variants(self._accepted, seed)
        self._seen = {hash(referee.code)}
        self._unjudged: list[Variant] = []  # each was the best in its turn
        self._check_seconds = referee.seconds
        self._next_check = 0.0
        self._work_per_check = WORK_PER_CHECK

    @property
    def seconds_to_finish(self) -> float:
        return 1.5 * self._check_seconds if self._unjudged else 0

    def gains(self, pause: Pause, load_engine: Pause) -> Iterator[Gain]:
        """Until `pause` raises, or Ctrl-C. What the judge has yet to see is judged even then."""
        try:
            with closing(Screen(self._referee, self._task, pause)) as screen:
                screen.open()
                self.passes = passes(screen, self._variants, cache(load_engine))
                pending = deque[tuple[Pass, list[Proposal], Future[Glance]]]()
                while True:
                    while len(pending) < screen.lanes + screen.has_driver:
                        pause()
                        if batch := self._batch(screen):
                            pending.append((*batch, screen.glance([p.code for p in batch[1]])))
                    source, proposals, glance = pending.popleft()
                    self._sort_out(source, proposals, glance.result())
                    self._promote(screen)
                    if monotonic() > self._next_check:
                        yield from self._judged(pause)
        except (Exception, KeyboardInterrupt):
            del self._unjudged[:-2]
            yield from self._judged(lambda: None)
            raise

    def _batch(self, screen: Screen) -> tuple[Pass, list[Proposal]] | None:
        """From the pass that is owed most time, and has something to do."""
        for source in sorted(self.passes, key=lambda source: source.debt):
            started = thread_time()
            batch: list[Proposal] = []
            is_idle = True
            while len(batch) < screen.batch and thread_time() < started + TURN:
                if not (proposal := next(source.proposals)):
                    break
                is_idle = False
                code = proposal.code
                if hash(code) not in self._seen and self._referee.allows(code):
                    self._seen.add(hash(code))
                    batch.append(proposal)
            source.debt += (thread_time() - started) / source.share
            source.tried += len(batch)
            if batch and screen.has_driver:  # a case that has turned up may kill the start itself
                batch.append(Proposal(batch[0].start, batch[0].start.code, ""))
            if not is_idle:
                return (source, batch) if batch else None
        return None

    def _sort_out(self, source: Pass, proposals: list[Proposal], glance: Glance) -> None:
        source.debt += glance.seconds / source.share
        if len(self._seen) > MOST_SEEN:
            self._seen.clear()
        for (start, code, change), failure in zip(proposals, glance.failures, strict=True):
            if code == start.code:
                start.is_dropped |= failure is not None and start is not self._variants.best
            elif failure is None and not start.is_dropped:
                self._variants.add(start, code, self._referee.score(code), source.name, change)

    def _promote(self, screen: Screen) -> None:
        while (variant := self._variants.shortest()) is not self._variants.best:
            if screen.failure(variant.code) is not None:
                variant.is_dropped = True
                continue
            if variant.score < self.best.score:  # the entry may have been packed with more care
                self._unjudged.append(replace(variant))
            for source in self.passes:
                source.debt -= REWARD if source.name in dict(variant.steps) else 0
            self._variants.make_best(variant)

    def _judged(self, pause: Pause) -> Iterator[Gain]:
        """The latest best that the judge accepts."""
        while bests := self._unjudged:
            started = monotonic()
            result = self._referee.accepted(bests[-1].code, pause)
            self._check_seconds = monotonic() - started
            self._next_check = monotonic() + self._work_per_check * self._check_seconds
            if result:
                self.best = result
                self._accepted = bests[-1]
                self._unjudged = []
                changes = (part for b in bests for _, step in b.steps for part in step.split("; "))
                yield Gain(result, "; ".join(dict.fromkeys(changes)))
            else:
                log.info("the judge refuses what the screen let by: %.200r", bests[-1].code)
                del bests[len(bests) // 2 :]
                self._work_per_check = 0
                self._variants.make_best(replace([self._accepted, *bests][-1]))
