"""The hashes that are tried: a head, and then up to two remainders, as in `n*37%101%7`.

NumPy works out the head for a block of literals, and a kernel tries the remainders on each.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf.search.grammar import WIDE
from golf.search.lookups.dialect import Key
from golf.search.lookups.phrases import Phrase

ABSENT = range(1)  # the only choice for a literal that a shape lacks is 0
# Each of these lists the literals of one digit, of two, and so on. Longer ones are not reached.
LITERALS = [range(max(2, 10**power), 10 ** (power + 1)) for power in range(8)]
MODULI = LITERALS[:5]


class Head(Enum):
    """The first step of a hash, for a key K and a literal a."""

    KEY = "K"
    REMAINDER = "K%a"
    PRODUCT = "K*a"
    DIVISOR = "a%K"


class HashShape(NamedTuple):
    """All the hashes of one form whose literals have the same numbers of digits."""

    key: Key
    head: Head
    firsts: range
    middles: range
    lasts: range

    def phrase(self, first: int, middle: int, last: int) -> Phrase:
        phrase = self.key.phrase
        match self.head:
            case Head.REMAINDER:
                phrase = phrase.then("%", first)
            case Head.PRODUCT:
                phrase = phrase.then("*", first)
            case Head.DIVISOR:
                phrase = Phrase(str(first)).then("%", phrase)
        for modulus in filter(None, (middle, last)):
            phrase = phrase.then("%", modulus)
        return phrase

    def example(self) -> Phrase:
        """Return one of the hashes. All of them have the same size."""
        return self.phrase(self.firsts[0], self.middles[0], self.lasts[0])

    def heads(self, firsts: range, keys: NDArray[Any]) -> NDArray[np.float64]:
        """Return the head's values, in a line for each literal and a column for each key."""
        literals = np.arange(firsts.start, firsts.stop)[:, np.newaxis]
        match self.head:
            case Head.KEY:
                values = keys[np.newaxis]
            case Head.REMAINDER:
                values = keys % literals
            case Head.PRODUCT:
                values = keys * literals
            case Head.DIVISOR:
                values = literals % keys
        return values.astype(np.float64)

    def useful_middles(self, firsts: range) -> range:
        """Return the middle moduli that do something new after one of these first literals."""
        if self.middles == ABSENT:
            return ABSENT
        if self.head == Head.REMAINDER:
            return overlap(self.middles, range(firsts.stop))
        if self.head == Head.PRODUCT:  # K*a%b is the same for a and for a%b
            return overlap(self.middles, range(firsts.start, self.middles.stop))
        return self.middles

    def hashed(self, first: int, middle: int, last: int) -> Key:
        """Return one of the hashes, with its value on each row."""
        keys = np.array(self.key.values, object)
        values = self.heads(range(first, first + 1), keys)[0].astype(np.int64)
        for modulus in filter(None, (middle, last)):
            values %= modulus
        return Key(self.phrase(first, middle, last), tuple(values.tolist()))


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


def shapes_for(keys: Sequence[Key], largest: int) -> list[HashShape]:
    """Return the shapes for these keys, shortest first. No product exceeds `largest`."""
    shapes = [shape for key in keys for shape in _shapes(key, largest)]
    return sorted(shapes, key=lambda shape: len(shape.example().text))


def _shapes(key: Key, largest: int) -> Iterator[HashShape]:
    def combined(head: Head, firsts: list[range], middles: list[range]) -> Iterator[HashShape]:
        for first, middle, last in product(firsts, middles, MODULI):
            shape = HashShape(key, head, first, middle, last)
            is_reduced = middle == ABSENT or last.start < middle.stop
            if is_reduced and shape.useful_middles(first):
                yield shape

    highest = max(1, *map(abs, key.values))
    divisors = _literals(range(2 * highest + 1))
    if highest <= WIDE:
        yield from (HashShape(key, Head.KEY, ABSENT, middle, ABSENT) for middle in divisors[:5])
        yield from combined(Head.KEY, [ABSENT], divisors)
    else:  # a kernel cannot hold the key
        yield from (HashShape(key, Head.REMAINDER, first, ABSENT, ABSENT) for first in MODULI)
        yield from combined(Head.REMAINDER, divisors, [ABSENT])
    yield from combined(Head.REMAINDER, divisors, LITERALS)

    for factors in _literals(range(largest // highest + 1)):
        yield from combined(Head.PRODUCT, [factors], _literals(range(highest * factors.stop)))

    if 0 not in key.values and highest <= WIDE:
        dividends = _literals(range(highest, LITERALS[-1].stop))
        yield from (HashShape(key, Head.DIVISOR, first, ABSENT, ABSENT) for first in dividends[:4])
        yield from combined(Head.DIVISOR, dividends, [ABSENT, *_literals(range(highest))])


def _literals(allowed: range) -> list[range]:
    """Split the allowed literals by their number of digits."""
    parts = (overlap(literals, allowed) for literals in LITERALS)
    return [part for part in parts if part]
