"""The hashes that are tried: a head, and then up to two remainders, as in `n*37%101%7`.

NumPy works out the head for a block of literals, and a kernel tries the remainders on each.
A hash has up to three literals:

    hash          head   first   middle   last
    n%31          n              31
    n%31%4        n              31       4
    n%97%31%4     n%97   97      31       4
    n*37%101%7    n*37   37      101      7
    1234%n%7      n              1234     7      (flipped)

A key that is too wide for a kernel always has a remainder in its head, and then may lack a middle.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf.search.lookups.dialect import Key
from golf.search.lookups.kernels import LARGEST
from golf.search.lookups.phrases import Phrase, size

ABSENT = range(1)  # the only choice for a literal that a shape lacks is 0
# No search lasts long enough to go through literals that are longer than these.
MOST_FIRST = 10**7 - 1
MOST_MIDDLE = 10**11 - 1
MOST_LAST = 10**5 - 1
MOST_ALONE = 9999  # with no last remainder after it, a larger literal gives too large a hash


class Head(Enum):
    """The first step of a hash, for a key K and a literal a."""

    KEY = "K"
    REMAINDER = "K%a"
    PRODUCT = "K*a"


class HashShape(NamedTuple):
    """All the hashes of one form whose literals have the same numbers of digits."""

    key: Key
    head: Head
    firsts: range
    middles: range
    lasts: range
    is_flipped: bool = False  # the middle literal is divided by the head, as in `1234%n%7`

    @property
    def size(self) -> int:
        """All of the hashes have this many bytes."""
        return size(self._phrase(self.firsts[0], self.middles[0], self.lasts[0]).text)

    def heads(self, firsts: range, keys: NDArray[Any]) -> NDArray[Any]:
        """Return the head's value for each first literal, on each row."""
        literals = np.arange(firsts.start, firsts.stop)[:, np.newaxis]
        match self.head:
            case Head.KEY:
                values = keys[np.newaxis]
            case Head.REMAINDER:
                values = keys % literals
            case Head.PRODUCT:
                values = keys * literals
        return values

    def useful_middles(self, firsts: range) -> range:
        """Return the middle literals that do something new after one of these first literals."""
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
        values = self.heads(range(first, first + 1), keys)[0]
        if middle:
            values = middle % values if self.is_flipped else values % middle
        if last:
            values = values % last
        return Key(self._phrase(first, middle, last), tuple(values.tolist()))

    def _phrase(self, first: int, middle: int, last: int) -> Phrase:
        phrase = self.key.phrase
        match self.head:
            case Head.REMAINDER:
                phrase = phrase.then("%", first)
            case Head.PRODUCT:
                phrase = phrase.then("*", first)
        if self.is_flipped:
            phrase = Phrase(str(middle)).then("%", phrase)
        elif middle:
            phrase = phrase.then("%", middle)
        return phrase.then("%", last) if last else phrase


def is_wide(key: Key) -> bool:
    """Return whether a key is too large for a kernel, so that its head must be a remainder."""
    return _highest(key) > LARGEST


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


def shapes_for(keys: Sequence[Key], largest: float) -> list[HashShape]:
    """Return the shapes for these keys, shortest first. No product exceeds `largest`."""
    shapes: list[HashShape] = []
    for key in keys:
        shapes += _products(key, int(min(largest, LARGEST)))
        shapes += _remainders(key)
        if min(key.values) > 0 and not is_wide(key):
            shapes += _flipped(key)
    return sorted(filter(_is_useful, shapes), key=lambda shape: shape.size)


def _remainders(key: Key) -> Iterator[HashShape]:
    """Yield the shapes `K%a`, `K%a%b` and `K%a%b%c`."""
    # A modulus above the key changes nothing, unless the key is negative.
    moduli = _by_digits(2, min(2 * _highest(key), MOST_FIRST))
    lasts = _by_digits(2, MOST_LAST)
    for modulus, last in product(moduli, [ABSENT, *lasts]):
        if last == ABSENT and modulus.start > MOST_ALONE:
            continue
        if is_wide(key):
            yield HashShape(key, Head.REMAINDER, modulus, ABSENT, last)
        else:
            yield HashShape(key, Head.KEY, ABSENT, modulus, last)
    for first, middle, last in product(moduli, moduli, lasts):
        yield HashShape(key, Head.REMAINDER, first, middle, last)


def _products(key: Key, largest: int) -> Iterator[HashShape]:
    """Yield the shapes `K*a%b%c`."""
    highest = _highest(key)
    for first in _by_digits(2, min(largest // highest, MOST_FIRST)):
        middles = _by_digits(2, min(highest * first.stop, MOST_FIRST))
        for middle, last in product(middles, _by_digits(2, MOST_LAST)):
            # Only the fraction a/b matters, and close fractions give the same hash of small keys.
            # The hash changes only where the fraction moves some row into another slot.
            different_hashes = len(key.values) * highest * last.start
            if first.start * middle.start <= different_hashes:
                yield HashShape(key, Head.PRODUCT, first, middle, last)


def _flipped(key: Key) -> Iterator[HashShape]:
    """Yield the shapes `a%K` and `a%K%b`, for a key that is always positive."""
    highest = _highest(key)
    lasts = _by_digits(2, min(highest, MOST_LAST))
    for dividend in _by_digits(highest, MOST_ALONE):
        yield HashShape(key, Head.KEY, ABSENT, dividend, ABSENT, is_flipped=True)
    for dividend, last in product(_by_digits(highest, MOST_MIDDLE), lasts):
        yield HashShape(key, Head.KEY, ABSENT, dividend, last, is_flipped=True)


def _is_useful(shape: HashShape) -> bool:
    """A remainder changes nothing after a smaller one."""
    middles = shape.useful_middles(shape.firsts)
    return middles == ABSENT or (bool(middles) and shape.lasts.start < middles[-1])


def _highest(key: Key) -> int:
    return max(1, max(key.values), -min(key.values))


def _by_digits(low: int, high: int) -> list[range]:
    """Split the numbers from `low` to `high` by how many digits they have."""
    allowed = range(low, high + 1)
    parts = (overlap(allowed, range(10**n, 10 ** (n + 1))) for n in range(len(str(high))))
    return [part for part in parts if part]
