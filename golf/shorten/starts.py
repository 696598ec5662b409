"""Which variants a pass starts from."""

import heapq
from typing import Protocol

from golf.shorten.variants import REACH, Variant, Variants

FAR_BEHIND = 1.25  # times the best's size, at which a variant is not worth finishing with


class Starts(Protocol):
    """Chooses the variants for one pass."""

    def next(self) -> Variant | None:
        """Return the variant to start from now, or None if there is none for the time being."""

    def is_outdated(self, start: Variant) -> bool:
        """Return whether the pass should leave this start, although it has more to propose."""


class EachVariant(Starts):
    """Each variant once, with the shortest first, if it is still within reach of the best."""

    def __init__(self, variants: Variants) -> None:
        self._variants = variants
        self._queue: list[tuple[int, int]] = []  # each is a score, and a place among the arrivals
        self._queued = 0

    def next(self) -> Variant | None:
        arrivals = self._variants.arrivals
        for place in range(self._queued, len(arrivals)):
            heapq.heappush(self._queue, (arrivals[place].score, place))
        self._queued = len(arrivals)

        while self._queue:
            _, place = heapq.heappop(self._queue)
            variant = arrivals[place]
            if not variant.is_dropped and variant.score <= self._variants.best.score + REACH:
                return variant
        return None

    def is_outdated(self, start: Variant) -> bool:
        return start.score > FAR_BEHIND * self._variants.best.score + REACH


class EachBest(Starts):
    """Each best once, for as long as it is the best."""

    def __init__(self, variants: Variants) -> None:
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
    """Variants drawn at random, again and again. Each size within reach is as likely."""

    def __init__(self, variants: Variants) -> None:
        self._variants = variants

    def next(self) -> Variant:
        return self._variants.drawn()

    def is_outdated(self, start: Variant) -> bool:
        return False
