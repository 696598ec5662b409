"""Cutting the hashes of every shape into small pieces of work, which any thread can do."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from golf.search.grammar import WIDE
from golf.search.lookups.aims import Aim, Test
from golf.search.lookups.dialect import Key
from golf.search.lookups.kernels import MISS
from golf.search.lookups.shapes import ABSENT, HashShape, overlap

# Work is counted in rows that a kernel looks at, which take about 4 ns each.
SWEEP_WORK = 1_000_000
START_WORK = 25_000  # to hand a sweep to a thread
WIDE_KEY_WORK = 20  # for the remainder of a key that only Python can hold
FEW_HASHES = 500_000  # a shape may try unlikely moduli until it has this many hashes


class Sweep(NamedTuple):
    """Some of the hashes of a shape, and what is asked of them."""

    shape: HashShape
    aim: Aim
    test: Test
    order: Sequence[int]
    work: int

    def run(self) -> Key | None:
        """Return the best hash that suits the aim, if any does."""
        shape = self.shape
        kind = object if _is_wide(shape.key) else np.int64
        keys = np.array(shape.key.values, kind)[self.order]
        block = shape.heads(shape.firsts, keys)
        middles = np.arange(shape.middles.start, shape.middles.stop)
        lasts = np.arange(shape.lasts.start, shape.lasts.stop)
        hit = self.test(block, middles, lasts, self.aim.wanted[self.order])
        if hit == MISS:
            return None
        line, middle, last = hit
        return shape.hashed(shape.firsts[line], middle, last)


def sweeps(shapes: Sequence[HashShape], aim: Aim, longest: Callable[[], int]) -> Iterator[Sweep]:
    """Yield sweeps of each shape in turn, while one could give at most `longest()` bytes."""
    # Neighbouring rows seldom clash, so a bad hash shows sooner in a mixed order.
    rows = len(aim.wanted)
    order = random.Random(0).sample(range(rows), rows)
    for shape in shapes:
        hash_size = len(shape.example().text.encode())
        if not aim.has_room(hash_size, longest()):
            return
        head_work = rows * (WIDE_KEY_WORK if _is_wide(shape.key) else 1)
        for piece in _pieces(shape, aim, head_work):
            hashes = len(piece.middles) * len(piece.lasts)
            work = START_WORK + len(piece.firsts) * (head_work + hashes * aim.cost())
            yield Sweep(piece, aim, aim.test(), order, work)
            if not aim.has_room(hash_size, longest()):
                return


def _pieces(shape: HashShape, aim: Aim, head_work: int) -> Iterator[HashShape]:
    """Yield parts of a shape that take about SWEEP_WORK each."""

    def useful_lasts() -> range:
        if shape.lasts == ABSENT:
            return ABSENT
        return aim.lasts(shape.lasts, FEW_HASHES // (len(shape.firsts) * len(shape.middles)))

    middle_work = len(useful_lasts()) * aim.cost()
    if not middle_work:
        return
    first_work = head_work + len(shape.middles) * middle_work
    for firsts in _cut(shape.firsts, SWEEP_WORK // first_work):
        for middles in _cut(shape.useful_middles(firsts), SWEEP_WORK // middle_work):
            lasts = useful_lasts()
            if not lasts:
                return
            if middles != ABSENT:  # a remainder changes nothing after a smaller one
                middles = overlap(middles, range(lasts.start + 1, middles.stop))
            yield shape._replace(firsts=firsts, middles=middles, lasts=lasts)


def _cut(whole: range, length: int) -> Iterator[range]:
    length = max(1, length)
    for start in range(0, len(whole), length):
        yield whole[start : start + length]


def _is_wide(key: Key) -> bool:
    return max(map(abs, key.values)) > WIDE
