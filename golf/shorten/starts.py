"""Which variants a pass starts from."""

import heapq
from random import Random
from typing import Protocol

from golf.shorten.variants import Variant, Variants

PER_DETOUR = 2  # bytes that a step with no gain counts for, so that short detours come first
FAR_BEHIND = 1.25  # times the best's size, at which a variant is not worth finishing with
# How likely a walk is to go on from a variant of the best's size, one a byte longer, and so on.
LIKELIHOODS = (6, 3, 2, 1.5, 1, 1, 0.5)


class Starts(Protocol):
    """Chooses the variants for one pass."""

    def next(self) -> Variant | None:
        """Return the variant to start from now, or None if there is none for the time being."""

    def is_outdated(self, start: Variant) -> bool:
        """Return whether the pass should leave this start, although it has more to propose."""


class EachVariant(Starts):
    """Each variant once, with the most promising first, if it is within `reach` of the best."""

    def __init__(self, variants: Variants, random: Random, reach: int) -> None:
        self._variants = variants
        self._reach = reach
        self._queue: list[tuple[int, int]] = []  # each is a rank, and a place among the arrivals
        self._queued = 0

    def next(self) -> Variant | None:
        arrivals = self._variants.arrivals
        for place in range(self._queued, len(arrivals)):
            heapq.heappush(self._queue, (self._rank(arrivals[place]), place))
        self._queued = len(arrivals)

        while self._queue:
            _, place = heapq.heappop(self._queue)
            variant = arrivals[place]
            if not variant.is_dropped and variant.score <= self._variants.best.score + self._reach:
                return variant
        return None

    def is_outdated(self, start: Variant) -> bool:
        return start.score > FAR_BEHIND * self._variants.best.score + self._reach

    def _rank(self, variant: Variant) -> int:
        return variant.score + PER_DETOUR * variant.detours


class EachBest(Starts):
    """Each best once, for as long as it is the best."""

    def __init__(self, variants: Variants, random: Random, reach: int) -> None:
        self._variants = variants
        self._last: Variant | None = None

    def next(self) -> Variant | None:
        if self._last is self._variants.best:
            return None
        self._last = self._variants.best
        return self._last

    def is_outdated(self, start: Variant) -> bool:
        return start is not self._variants.best


class AnyVariant(Starts):
    """Variants drawn at random, again and again. Shorter ones are likelier."""

    def __init__(self, variants: Variants, random: Random, reach: int) -> None:
        self._variants = variants
        self._random = random

    def next(self) -> Variant:
        best = self._variants.best
        (excess,) = self._random.choices(range(len(LIKELIHOODS)), LIKELIHOODS)
        variant = self._random.choice(self._variants.by_score.get(best.score + excess, [best]))
        return best if variant.is_dropped else variant

    def is_outdated(self, start: Variant) -> bool:
        return False
