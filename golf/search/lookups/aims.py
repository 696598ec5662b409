"""The two things that a hash is wanted for: to be the answer, or to index a container."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial
from typing import Protocol

import numpy as np

from golf.search.lookups import kernels
from golf.search.lookups.codings import Coding
from golf.search.lookups.dialect import Answers, Key
from golf.search.lookups.kernels import ANY, Block, Integers, Moduli
from golf.search.lookups.phrases import NO_HASH, size
from golf.search.lookups.shapes import overlap
from golf.search.lookups.writer import MOST_SLOTS, LookupWriter

Test = Callable[[Block, Moduli, Moduli, bool, Integers], Integers]
LOOP_NANOSECONDS = 12  # for a kernel to enter and leave a loop
LANE_NANOSECONDS = 0.4  # for one row of a hash that is tested side by side with others
ROW_NANOSECONDS = 3  # for one row of a hash that is tested alone
SLOTS_PER_BYTE = 7  # no container holds more
SPARE_SLOTS = 1  # a modulus may exceed the room by this, since the last slots may be empty
# Of the moduli that fit, the largest are likeliest: so many, and so large a share of the rest.
LIKELY_MODULI = 3
LIKELY_SHARE = 1 / 16


class Aim(Protocol):
    # For each row, a number that stands for its answer, or ANY.
    wanted: Integers

    def narrow_to(self, hash_size: int, longest: int) -> None:
        """Want only hashes of this size that give an expression of `longest` bytes at most.

        The methods below then answer for such a hash. An aim never widens again.
        """

    def is_possible(self) -> bool:
        """Return whether any hash could still do."""

    def outers(self, allowed: range, count: int) -> range:
        """Return the outer moduli that are likely to work, widened to `count` if too few."""

    def test(self) -> Test:
        """Return the kernel that looks for a hit."""

    def nanoseconds(self, inners: int) -> float:
        """Estimate the kernel's time for one hash, if it is given this many inner moduli."""

    def expressions(self, hashed: Key) -> list[str]:
        """Return what can be written with a hash that the kernel has found."""


class BeAnswer:
    """The hash gives the answers by itself, as in `n*7%31%4+28`."""

    def __init__(self, answers: Answers, coding: Coding) -> None:
        stored = [ANY if answer is None else coding.stored[answer] for answer in answers]
        self.wanted = np.array(stored, np.int64)
        self._decode = coding.decode
        self._overhead = size(coding.decode(NO_HASH).text)
        self._fits = True
        self._least = max(stored) + 1
        self._rows = len(stored) - stored.count(ANY)
        # About 10**difficulty random hashes must be tried for one hit.
        self.difficulty = self._rows * math.log10(self._least)

    def narrow_to(self, hash_size: int, longest: int) -> None:
        self._fits = hash_size + self._overhead <= longest

    def is_possible(self) -> bool:
        return self._fits

    def outers(self, allowed: range, count: int) -> range:
        # A modulus that is larger by one part in `rows` is about a third as likely to work.
        likely = range(self._least, self._least + self._least // self._rows + 1)
        possible = overlap(allowed, range(self._least, allowed.stop))
        return max(overlap(allowed, likely), possible[:count], key=len)

    def test(self) -> Test:
        return kernels.exact_hits

    def nanoseconds(self, inners: int) -> float:
        # Each row leaves one in `least` of the hashes that are tested side by side.
        lanes = min(inners, kernels.LANES)
        rows = 1 + math.log(lanes, self._least)
        return rows * (LANE_NANOSECONDS + LOOP_NANOSECONDS / lanes)

    def expressions(self, hashed: Key) -> list[str]:
        return [self._decode(hashed.phrase).text]


class BeIndex:
    """The hash picks the answers out of a container, as in `b"ABCD"[n%31%4]`."""

    def __init__(self, answers: Answers, writer: LookupWriter) -> None:
        numbers = {answer: number for number, answer in enumerate(writer.distinct)}
        wanted = [ANY if answer is None else numbers[answer] for answer in answers]
        self.wanted = np.array(wanted, np.int64)
        self._writer = writer
        self._least = len(writer.distinct)
        self._room = MOST_SLOTS  # the most slots that are worth looking for
        self._tightest = MOST_SLOTS  # the fewest that a hash has needed
        self._overhead = cache(lambda length: size(writer.least_container(length, NO_HASH)))

    def narrow_to(self, hash_size: int, longest: int) -> None:
        def is_too_long(length: int) -> bool:
            if length < self._least:
                return False
            return length > self._room or hash_size + self._overhead(length) > longest

        self._room = min(self._room, SLOTS_PER_BYTE * longest)
        if is_too_long(self._room):
            # The range is always the same, so that most of the lengths tried are in the cache.
            self._room = bisect_left(range(MOST_SLOTS), True, key=is_too_long) - 1

    def is_possible(self) -> bool:
        return self._room >= self._least

    def outers(self, allowed: range, count: int) -> range:
        fitting = range(self._least, self._room + SPARE_SLOTS + 1)
        likely_count = LIKELY_MODULI + int(LIKELY_SHARE * self._room)
        likely = overlap(allowed, fitting[-likely_count:])
        possible = overlap(allowed, fitting)
        widened = possible[max(0, len(possible) - count) :]
        return max(likely, widened, key=len)

    def test(self) -> Test:
        return partial(kernels.tightest_hits, room=self._room)

    def nanoseconds(self, inners: int) -> float:
        # As with birthdays, two rows meet in a slot after about the root of the number of slots.
        rows = min(len(self.wanted), 2 * math.isqrt(self._room))
        return LOOP_NANOSECONDS + rows * ROW_NANOSECONDS

    def expressions(self, hashed: Key) -> list[str]:
        length = max(hashed.values) + 1
        # Hashes come shortest first, so a later one is of no use if it needs more slots.
        if length > self._tightest:
            return []
        self._tightest = length
        self._room = min(self._room, length)
        return list(self._writer.expressions(hashed))
