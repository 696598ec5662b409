"""Lists of any length, whose items are all from one domain."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from golf.cases.generator.domain import Domain
from golf.cases.generator.fields import simplest_rows, with_a_smaller_item
from golf.cases.generator.traits import RARE

GROWTH = 1.5  # lists go to so many times the longest sample
LEAST_REACH = 14  # items, so that a count of them can have two digits
LEAST_REACH_IF_NESTED = 5  # since the sizes of lists within lists multiply
LEAST_LUCK = 0.05  # what is less likely than this is taken not to be luck
SIMPLEST_LENGTHS = 6  # for which lists are made in order
SIMPLEST_OF_A_LENGTH = 64
ONE_ITEM_SHARE = 0.4  # of the small changes; the others move, add or remove items
LONGEST_RUN = 12  # of one item, made by a small change
MOST_CUTS = 20  # of each length, and items, that are offered to shrink one list


@dataclass(frozen=True)
class Lists(Domain):
    items: Domain
    lengths: range

    def allows(self, value: Any) -> bool:
        if not isinstance(value, list) or len(value) not in self.lengths:
            return False
        return all(map(self.items.allows, value))

    def simplest(self) -> Iterator[list[Any]]:
        items = list(islice(self.items.simplest(), SIMPLEST_OF_A_LENGTH))
        for length in self.lengths:  # such as 1, 2, 3
            if length <= len(items):
                yield items[:length]
        for length in self.lengths[:SIMPLEST_LENGTHS]:
            yield from simplest_rows([items] * length, SIMPLEST_OF_A_LENGTH)

    def drawn(self, random: Random, scale: float) -> list[Any]:
        """Short lists are likelier, since they are quick and show as much."""
        length = min(random.choice(self.lengths), random.choice(self.lengths))
        return [self.items.drawn(random, scale) for _ in range(length)]

    def near(self, value: list[Any], random: Random) -> list[Any]:
        if not value:
            return [self.items.drawn(random, random.random())]
        at = random.randrange(len(value))
        before = value[:at]
        item, *after = value[at:]
        changed = self.items.near(item, random)
        if random.random() < ONE_ITEM_SHARE:
            return [*before, changed, *after]
        copied = random.choice(value)
        run = [item] * random.randint(2, LONGEST_RUN)
        changes = [
            [*before, copied, *after],
            [*before, copied, item, *after],
            [*before, item, changed, *after],
            [*before, *run, *after],
            [*before, *after],
            [*before, *after[:1], item, *after[1:]],  # swapped with the next
            [item, *after, *before],  # rotated
            [item, *after],
            [*before, item],
            [*before, item, *reversed(before)],  # a palindrome
            value[::-1],
            value * 2,
        ]
        return random.choice(changes)[: self.lengths[-1]]

    def smaller(self, value: list[Any]) -> Iterator[list[Any]]:
        """Yield it without each half, then each quarter and so on, and then with a smaller item."""
        cut = len(value)
        while cut:
            for start in islice(range(0, len(value), cut), MOST_CUTS):
                yield value[:start] + value[start + cut :]
            cut //= 2
        for at in range(len(value))[:MOST_CUTS]:
            yield from with_a_smaller_item(value, at, self.items)


def have_one_length(samples: Sequence[Sequence[Any]], clues_needed: int = RARE) -> bool:
    """Return whether they all have one length, where each after the first is a clue to that."""
    return len(set(map(len, samples))) == 1 and len(samples) - 1 >= clues_needed


def lengths_like(
    samples: Sequence[Sequence[Any]], is_nested: bool, clues_needed: int = RARE
) -> range:
    """Return the lengths that a list may have. It is empty only if some sample is."""
    shortest = min(map(len, samples))
    longest = max(map(len, samples))
    if have_one_length(samples, clues_needed):
        return range(shortest, longest + 1)
    # The chance that lengths from 1 to the longest would all be at least the shortest.
    chance_of_none_shorter = ((longest - shortest + 1) / longest) ** len(samples)
    # Samples that are too few to show one length do not show a least length either.
    has_a_least_length = shortest < longest and chance_of_none_shorter < LEAST_LUCK
    least = shortest if has_a_least_length else min(shortest, 1)
    least_reach = LEAST_REACH_IF_NESTED if is_nested else LEAST_REACH
    return range(least, max(least_reach, math.ceil(GROWTH * longest)) + 1)
