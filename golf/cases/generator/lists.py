"""Lists of any length, whose items are all from one domain."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from golf.cases.generator.domain import Domain
from golf.cases.generator.records import simplest_rows
from golf.cases.generator.traits import STRIKING

LEAST_LONGEST = 14  # so that a count can have two digits
LEAST_LONGEST_NESTED = 5  # for lists that hold lists, whose sizes multiply
GROWTH = 1.5  # lists go to so many times the longest sample
HARDLY = 0.05  # what is less likely than this is taken not to be luck
SIMPLEST_LENGTHS = 6  # for each of which,
SIMPLEST_OF_A_LENGTH = 64  # so many lists are made in order
ONE_ITEM_SHARE = 0.4  # of the small changes; the others move, add or remove items
LONGEST_RUN = 12  # of one item, made by a small change
MOST_ITEMS_SHRUNK = 20  # at a time, from the start of a long list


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
            for start in islice(range(0, len(value), cut), MOST_ITEMS_SHRUNK):
                yield value[:start] + value[start + cut :]
            cut //= 2
        for at, item in enumerate(value[:MOST_ITEMS_SHRUNK]):
            for smaller in self.items.smaller(item):
                yield [*value[:at], smaller, *value[at + 1 :]]
                if value.count(item) > 1:  # a fault may depend on their being equal
                    yield [smaller if other == item else other for other in value]


def have_one_length(samples: Sequence[Sequence[Any]], signs_needed: int = STRIKING) -> bool:
    """Return whether they all have one length, where each after the first is a sign of that."""
    return len(set(map(len, samples))) == 1 and len(samples) - 1 >= signs_needed


def lengths_like(
    samples: Sequence[Sequence[Any]], is_nested: bool, signs_needed: int = STRIKING
) -> range:
    """Return the lengths that a list may have. It is empty only if some sample is."""
    shortest = min(map(len, samples))
    longest = max(map(len, samples))
    if have_one_length(samples, signs_needed):
        return range(shortest, longest + 1)
    # The chance that lengths from 1 to the longest would all be at least the shortest.
    chance_of_none_shorter = ((longest - shortest + 1) / longest) ** len(samples)
    if shortest == longest or chance_of_none_shorter >= HARDLY:
        shortest = min(shortest, 1)
    least_longest = LEAST_LONGEST_NESTED if is_nested else LEAST_LONGEST
    return range(shortest, max(least_longest, math.ceil(GROWTH * longest)) + 1)
