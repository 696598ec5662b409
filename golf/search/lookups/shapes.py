"""The hashes that are tried: a head, and then up to two remainders, as in `n*37%101%7`.

NumPy works out the head for a block of literals, and a kernel tries the remainders on each.
A hash has up to three literals: one in its head, the inner modulus, and the outer modulus.

    hash          head   head literal   inner   outer
    n%31          n                     31
    n%31%4        n                     31      4
    n%97%31%4     n%97   97             31      4
    n*37%101%7    n*37   37             101     7
    1234%n%7      n                     1234    7       (flipped)

A key that is too wide for a kernel always has a remainder in its head. It may then have no inner
modulus.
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
MOST_IN_HEAD = 10**7 - 1
MOST_INNER = 10**11 - 1
MOST_OUTER = 10**5 - 1
MOST_ALONE = 9999  # with no outer remainder after it, a larger literal gives too large a hash


class Head(Enum):
    """The first step of a hash, for a key K and a literal a."""

    KEY = "K"
    REMAINDER = "K%a"
    PRODUCT = "K*a"


class HashShape(NamedTuple):
    """All the hashes of one form whose literals have the same numbers of digits."""

    key: Key
    head: Head
    head_literals: range
    inners: range
    outers: range
    is_flipped: bool = False  # the inner literal is divided by the head, as in `1234%n%7`

    @property
    def size(self) -> int:
        """All of the hashes have this many bytes."""
        return size(self._phrase(self.head_literals[0], self.inners[0], self.outers[0]).text)

    def heads(self, head_literals: range, keys: NDArray[Any]) -> NDArray[Any]:
        """Return the head's value for each of its literals, on each row."""
        literals = np.arange(head_literals.start, head_literals.stop)[:, np.newaxis]
        match self.head:
            case Head.KEY:
                values = keys[np.newaxis]
            case Head.REMAINDER:
                values = keys % literals
            case Head.PRODUCT:
                values = keys * literals
        return values

    def useful_inners(self, head_literals: range) -> range:
        """Return the inner literals that do something new after one of these head literals."""
        if self.inners == ABSENT:
            return ABSENT
        if self.head == Head.REMAINDER:
            return overlap(self.inners, range(head_literals.stop))
        if self.head == Head.PRODUCT:  # K*a%b is the same for a and for a%b
            return overlap(self.inners, range(head_literals.start, self.inners.stop))
        return self.inners

    def hashed(self, head_literal: int, inner: int, outer: int) -> Key:
        """Return one of the hashes, with its value on each row."""
        keys = np.array(self.key.values, object)
        values = self.heads(range(head_literal, head_literal + 1), keys)[0]
        if inner:
            values = inner % values if self.is_flipped else values % inner
        if outer:
            values = values % outer
        return Key(self._phrase(head_literal, inner, outer), tuple(values.tolist()))

    def _phrase(self, head_literal: int, inner: int, outer: int) -> Phrase:
        phrase = self.key.phrase
        match self.head:
            case Head.REMAINDER:
                phrase = phrase.followed_by("%", head_literal)
            case Head.PRODUCT:
                phrase = phrase.followed_by("*", head_literal)
        if self.is_flipped:
            phrase = Phrase(str(inner)).followed_by("%", phrase)
        elif inner:
            phrase = phrase.followed_by("%", inner)
        return phrase.followed_by("%", outer) if outer else phrase


def is_wide(key: Key) -> bool:
    """Return whether a key is too large for a kernel, so that its head must be a remainder."""
    return _highest(key) > LARGEST


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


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
    moduli = _by_digits(2, min(2 * _highest(key), MOST_IN_HEAD))
    outers = _by_digits(2, MOST_OUTER)
    for modulus, outer in product(moduli, [ABSENT, *outers]):
        if outer == ABSENT and modulus.start > MOST_ALONE:
            continue
        if is_wide(key):
            yield HashShape(key, Head.REMAINDER, modulus, ABSENT, outer)
        else:
            yield HashShape(key, Head.KEY, ABSENT, modulus, outer)
    for head_literal, inner, outer in product(moduli, moduli, outers):
        yield HashShape(key, Head.REMAINDER, head_literal, inner, outer)


def _products(key: Key, largest: int) -> Iterator[HashShape]:
    """Yield the shapes `K*a%b%c`."""
    highest = _highest(key)
    for head_literal in _by_digits(2, min(largest // highest, MOST_IN_HEAD)):
        inners = _by_digits(2, min(highest * head_literal.stop, MOST_IN_HEAD))
        for inner, outer in product(inners, _by_digits(2, MOST_OUTER)):
            # Only the fraction a/b matters, and close fractions give the same hash of small keys.
            # The hash changes only where the fraction moves some row into another slot.
            different_hashes = len(key.values) * highest * outer.start
            if head_literal.start * inner.start <= different_hashes:
                yield HashShape(key, Head.PRODUCT, head_literal, inner, outer)


def _flipped(key: Key) -> Iterator[HashShape]:
    """Yield the shapes `a%K` and `a%K%b`, for a key that is always positive."""
    highest = _highest(key)
    outers = _by_digits(2, min(highest, MOST_OUTER))
    for dividend in _by_digits(highest, MOST_ALONE):
        yield HashShape(key, Head.KEY, ABSENT, dividend, ABSENT, is_flipped=True)
    for dividend, outer in product(_by_digits(highest, MOST_INNER), outers):
        yield HashShape(key, Head.KEY, ABSENT, dividend, outer, is_flipped=True)


def _is_useful(shape: HashShape) -> bool:
    """A remainder changes nothing after a smaller one."""
    inners = shape.useful_inners(shape.head_literals)
    return inners == ABSENT or (bool(inners) and shape.outers.start < inners[-1])


def _highest(key: Key) -> int:
    return max(1, max(key.values), -min(key.values))


def _by_digits(low: int, high: int) -> list[range]:
    """Split the numbers from `low` to `high` by how many digits they have."""
    allowed = range(low, high + 1)
    parts = (overlap(allowed, range(10**n, 10 ** (n + 1))) for n in range(len(str(high))))
    return [part for part in parts if part]
