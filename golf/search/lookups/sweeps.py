"""Cutting the hashes of every shape into small pieces of work, which any thread can do."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from golf.search.lookups.aims import Aim, Test
from golf.search.lookups.kernels import Integers
from golf.search.lookups.shapes import ABSENT, HashShape, is_wide

# Work is counted in estimated nanoseconds. No clock is read, so load does not change the finds.
SWEEP_WORK = 4_000_000
START_WORK = 100_000  # to hand a sweep to a thread
HEAD_WORK = 5  # for NumPy to work out a head on one row
WIDE_HEAD_WORK = 80  # the same, for a key that only Python's integers can hold
CHEAP_SHAPE_HASHES = 500_000  # a shape may try unlikely moduli until it has this many hashes


class Sweep(NamedTuple):
    """Some of the hashes of a shape, and what is asked of them."""

    shape: HashShape
    aim: Aim
    test: Test
    order: Integers  # of the rows
    work: float

    def hits(self) -> list[list[int]]:
        """Return the three literals of each of the best hashes that suit the aim."""
        shape = self.shape
        keys = np.array(shape.key.values, object if is_wide(shape.key) else np.int64)
        block = shape.heads(shape.head_literals, keys[self.order]).astype(np.float64)
        inners = shape.inners.start, shape.inners.stop
        outers = shape.outers.start, shape.outers.stop
        hits = self.test(block, inners, outers, shape.is_flipped, self.aim.wanted[self.order])
        return [[shape.head_literals[head], inner, outer] for head, inner, outer in hits.tolist()]


def sweeps(shapes: Sequence[HashShape], aim: Aim, longest: Callable[[], int]) -> Iterator[Sweep]:
    """Yield sweeps of each shape in turn, while one could give at most `longest()` bytes."""
    # Neighbouring rows seldom clash, so a bad hash shows sooner in a mixed order.
    rows = len(aim.wanted)
    order = np.array(random.Random(0).sample(range(rows), rows))
    for shape in shapes:
        aim.narrow_to(shape.size, longest())
        if not aim.is_possible():
            return
        for piece in _pieces(shape, aim):
            work = START_WORK + len(piece.head_literals) * _work_per_head(piece, aim)
            yield Sweep(piece, aim, aim.test(), order, work)
            aim.narrow_to(shape.size, longest())
            if not aim.is_possible():
                return


def _pieces(shape: HashShape, aim: Aim) -> Iterator[HashShape]:
    """Yield parts of a shape that take about SWEEP_WORK each."""
    whole = shape._replace(outers=_useful_outers(shape, aim))
    if not whole.outers:
        return
    inner_work = len(whole.outers) * aim.nanoseconds(len(whole.inners))
    for head_literals in _cut(shape.head_literals, SWEEP_WORK / _work_per_head(whole, aim)):
        for inners in _cut(shape.useful_inners(head_literals), SWEEP_WORK / inner_work):
            outers = _useful_outers(shape, aim)  # they change with each find
            if not outers:
                return
            if inners == ABSENT or inners[-1] > outers[0]:  # or else the outer one is idle
                yield shape._replace(head_literals=head_literals, inners=inners, outers=outers)


def _useful_outers(shape: HashShape, aim: Aim) -> range:
    if shape.outers == ABSENT:
        return ABSENT
    affordable_outers = CHEAP_SHAPE_HASHES // (len(shape.head_literals) * len(shape.inners))
    return aim.outers(shape.outers, affordable_outers)


def _work_per_head(shape: HashShape, aim: Aim) -> float:
    """Return the work for one of a shape's head literals."""
    head_work = WIDE_HEAD_WORK if is_wide(shape.key) else HEAD_WORK
    hashes = len(shape.inners) * len(shape.outers)
    return len(aim.wanted) * head_work + hashes * aim.nanoseconds(len(shape.inners))


def _cut(whole: range, about: float) -> Iterator[range]:
    length = max(1, int(about))
    for start in range(0, len(whole), length):
        yield whole[start : start + length]
