"""Shortening a passing entry.

Passes propose candidates, and the screen drops nearly all at a glance. What survives is a variant,
from which the passes start again. A variant that is shorter than the best, and survives every case,
is the new best. The judge sees the best now and then, and only what it accepts is a gain.
"""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from copy import copy
from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

from golf.judging.result import Result
from golf.shorten.passes import PASSES
from golf.shorten.proposing import Context
from golf.shorten.referee import Checkpoint
from golf.shorten.scheduler import Pass, Proposal, Scheduler
from golf.shorten.screen.screen import Failures, Screen
from golf.shorten.variants import Variant, Variants

log = logging.getLogger(__name__)

# A batch grows with the work so far, so that even an entry that is slow to run gets through many.
SMALLEST_BATCH = 32
BATCH_SHARE = 0.4  # of the candidates that have been tried
# The wait for the next check grows too, since early bests are soon beaten.
WAIT_GROWTH = 2
LONGEST_WAIT = 200  # batches, which take some ten times as long as a check
LAST_CHECKS = 2  # when the time is up; the second is made only if the judge refuses the first
CHECK_MARGIN = 1.5  # one check may take this many times as long as the last


class Gain(NamedTuple):
    result: Result
    change: str


class Batch(NamedTuple):
    """Candidates that the screen is glancing at."""

    proposals: Sequence[Proposal]
    failures: Future[Failures]


class Shortener:
    """Works on the entry of a screen, which must be open."""

    def __init__(self, screen: Screen, seed: int = 0, passes: Sequence[Pass] = PASSES) -> None:
        referee = screen.referee
        self.result = referee.passed  # the judge's, for the latest gain
        self.tried = Counter[str]()  # candidates, by the name of their pass
        self._screen = screen
        self._referee = referee
        self._passes = passes
        self._random = Random(seed)
        self._accepted = Variant(referee.code, referee.score(referee.code))
        self._variants = Variants(self._accepted, self._random)
        self._unjudged: list[Variant] = []  # each was the best in its turn
        self._check_seconds = referee.passed.seconds

    @property
    def seconds_to_finish(self) -> float:
        """How long it will take to judge what has been found, once it is stopped."""
        return CHECK_MARGIN * self._check_seconds if self._unjudged else 0

    def gains(self, load_engine: Callable[[], None]) -> Iterator[Gain]:
        """Yield gains until the screen's `checkpoint` raises, or Ctrl-C. Then judge the best."""
        try:
            yield from self._search(load_engine)
        except (Exception, KeyboardInterrupt):
            for _ in range(LAST_CHECKS):
                if self._unjudged:
                    yield from self._judge_latest(lambda: None)
            raise

    def _search(self, load_engine: Callable[[], None]) -> Iterator[Gain]:
        screen = self._screen
        savings = self._variants.savings
        context = Context(self._referee, screen, self._random, savings, cache(load_engine))
        scheduler = Scheduler(self._passes, self._variants, context)
        under_way = deque[Batch]()
        check_is_due = 0
        for number in count(1):
            screen.checkpoint()
            under_way.append(self._begin_batch(scheduler))
            if len(under_way) > screen.lanes:
                self._take_survivors(under_way.popleft())
                self._promote_shortest()
            if self._unjudged and number >= check_is_due:
                while self._unjudged:
                    yield from self._judge_latest(screen.checkpoint)
                check_is_due = min(WAIT_GROWTH * number, number + LONGEST_WAIT)

    def _begin_batch(self, scheduler: Scheduler) -> Batch:
        size = max(SMALLEST_BATCH, int(BATCH_SHARE * self.tried.total()))
        proposals = scheduler.batch(min(size, self._screen.most_candidates))
        codes = [proposal.candidate.code for proposal in proposals]
        return Batch(proposals, self._screen.glance(codes))

    def _take_survivors(self, batch: Batch) -> None:
        failures = batch.failures.result()
        self._screen.learn(failures)
        for (start, candidate, source), failure in zip(batch.proposals, failures, strict=True):
            self.tried[source] += 1
            if not (failure or start.is_dropped):
                score = self._referee.score(candidate.code)
                self._variants.add(start, candidate.code, score, candidate.change)

    def _promote_shortest(self) -> None:
        """Put the shortest variants to every case, until one survives or none is left."""
        while (variant := self._variants.shortest()) is not self._variants.best:
            if self._screen.failure(variant.code):
                variant.is_dropped = True
                continue
            # Our packing may be worse than the entry's was, so a new best is not always a gain.
            if variant.score < self.result.score:
                self._unjudged.append(copy(variant))  # with its changes, which promotion clears
            self._variants.promote(variant)

    def _judge_latest(self, checkpoint: Checkpoint) -> Iterator[Gain]:
        """Yield the latest best if the judge accepts it, or else go back to an earlier one."""
        latest = self._unjudged[-1]
        started = time.monotonic()
        result = self._referee.accepted(latest.code, checkpoint)
        self._check_seconds = time.monotonic() - started
        if result:
            change = _changes_in(self._unjudged)
            self.result = result
            self._accepted = latest
            self._unjudged = []
            yield Gain(result, change)
        else:
            log.info("the judge refuses what the screen let by: %.200r", latest.code)
            self._go_back()

    def _go_back(self) -> None:
        """Give up the later half of the unjudged bests, since any of them may have the fault."""
        del self._unjudged[len(self._unjudged) // 2 :]
        fallback = self._unjudged[-1] if self._unjudged else self._accepted
        self._variants.fall_back_to(copy(fallback))


def _changes_in(bests: Sequence[Variant]) -> str:
    """Return the names of the changes that led to these, each once."""
    changes = [change for best in bests for change in best.changes]
    names = [name for change in changes for name in change.split("; ")]
    return "; ".join(dict.fromkeys(names))
