"""The versions of an entry that the screen has not rejected."""

import re
from collections import defaultdict
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from golf.shorten.edits import Splice, described, difference

REACH = 6  # bytes by which a variant may be longer than the best, on the way to a gain
MOST_CHANGES = 6  # that a variant remembers, to name in a report
CHANCE_TO_KEEP_A_TWIN = 0.1  # to keep all would swamp the variants that differ in substance


@dataclass(eq=False)
class Variant:
    """A version of the entry, and how it came about."""

    code: str
    score: int
    changes: tuple[str, ...] = ()  # by name, since the last best that it descends from
    splice: Splice | None = None  # what its last change did
    is_dropped: bool = False  # it has turned out to be wrong


class Saving(NamedTuple):
    """A change that has shortened some variant, as the text around it before and after."""

    old: str
    new: str
    change: str


class Variants:
    """Holds the variants. The `best` has survived every case, and others perhaps only a glance."""

    def __init__(self, first: Variant, random: Random) -> None:
        self.best = first
        self.arrivals = [first]  # all of them, in the order in which they were found
        self.savings: list[Saving] = []
        self.by_score = defaultdict[int, list[Variant]](list, {first.score: [first]})
        self._by_shape = {_shape(first.code): first}
        self._random = random

    def add(self, start: Variant, code: str, score: int, change: str) -> None:
        """Take in code that a pass has made from `start`. A change with no name is given one."""
        splice = difference(start.code, code)
        change = change or described(start.code, splice)
        if score < start.score:
            self.savings.append(Saving(*splice.in_context(start.code), change))
        changes = (*start.changes, change)[-MOST_CHANGES:]
        variant = Variant(code, score, changes, splice)
        if self._is_worth_keeping(variant):
            self.arrivals.append(variant)
            self.by_score[score].append(variant)

    def shortest(self) -> Variant:
        """Return the shortest that has not been dropped, or the best if none is shorter."""
        for score in sorted(self.by_score):
            if score >= self.best.score:
                break
            for variant in self.by_score[score]:
                if not variant.is_dropped:
                    return variant
        return self.best

    def drawn(self) -> Variant:
        """Draw a size, and then a variant of that size. If there is none, return the best."""
        score = self.best.score + self._random.randint(0, REACH)
        variant = self._random.choice(self.by_score.get(score, [self.best]))
        return self.best if variant.is_dropped else variant

    def promote(self, variant: Variant) -> None:
        """Make it the best. The changes of the variants that come from it are counted afresh."""
        self.best = variant
        variant.changes = ()

    def fall_back_to(self, variant: Variant) -> None:
        """Make an earlier best the best again. All that are shorter may share the later's fault."""
        self.promote(variant)
        while (shorter := self.shortest()) is not variant:
            shorter.is_dropped = True

    def _is_worth_keeping(self, variant: Variant) -> bool:
        """Return whether it is better than its twin, or lucky enough to be kept beside that.

        Twins differ only in digits, one-letter names, round brackets and spaces.
        """
        shape = _shape(variant.code)
        twin = self._by_shape.get(shape)
        if not twin or twin.is_dropped or variant.score < twin.score:
            self._by_shape[shape] = variant
            return True
        if variant.score < self.best.score:  # its twin has had only a glance, and may be wrong
            return True
        return variant.score == twin.score and self._random.random() < CHANCE_TO_KEEP_A_TWIN


def _shape(code: str) -> str:
    digit_or_lone_letter = r"\d|(?<![^\W\d])[^\W\d]\b"
    return re.sub("[() ]", "", re.sub(digit_or_lone_letter, "0", code))
