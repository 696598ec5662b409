"""Finding a point of a lattice inside a cube, in compiled code.

A lattice is the set of all sums of whole multiples of some vectors, which are called its basis.
Each line of a matrix here is one vector.
"""

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.compiler import inlined, kernel

Vectors = NDArray[np.float64]

SWAP_GAIN = 0.99  # two vectors change places if that shortens the first to this share
MOST_SWAPS = 20_000  # far more than is needed, unless rounding makes the swaps go round in a circle
MOST_NODES = 400_000  # of one walk, which then takes about 10 ms
MOST_TRIES = 7  # multiples of one vector; more would be of a vector too short to matter
SLACK = 0.3  # how far ahead of an even pace a walk may use up its distance


@inlined
def _dot(first: Vectors, second: Vectors) -> float:
    total = 0.0
    for axis in range(len(first)):
        total += first[axis] * second[axis]
    return total


@inlined
def _subtract(vector: Vectors, times: float, other: Vectors) -> None:
    for axis in range(len(vector)):
        vector[axis] -= times * other[axis]


@inlined
def _swap(vectors: Vectors, line: int) -> None:
    """Exchange a line with the one before it."""
    for axis in range(vectors.shape[1]):
        earlier = vectors[line - 1, axis]
        vectors[line - 1, axis] = vectors[line, axis]
        vectors[line, axis] = earlier


@kernel
def shorten_basis(basis: Vectors, recipes: Vectors, upright: Vectors) -> None:
    """Make the vectors short and nearly perpendicular, by the LLL method.

    Each change to `basis` is also made to `recipes`. `upright` is filled with the part of each
    vector that is perpendicular to all the vectors before it, as by Gram and Schmidt.
    """
    squares = np.empty(len(basis))
    line = 0
    swaps = 0
    while line < len(basis) and swaps < MOST_SWAPS:
        lean = 0.0  # the loop below leaves this as the lean on the vector just before
        for earlier in range(line - 1, -1, -1):
            times = np.rint(_dot(basis[line], upright[earlier]) / squares[earlier])
            if times:
                _subtract(basis[line], times, basis[earlier])
                _subtract(recipes[line], times, recipes[earlier])
        for axis in range(len(basis)):
            upright[line, axis] = basis[line, axis]
        for earlier in range(line):
            lean = _dot(upright[line], upright[earlier]) / squares[earlier]
            _subtract(upright[line], lean, upright[earlier])
        squares[line] = _dot(upright[line], upright[line])

        if line and squares[line] < (SWAP_GAIN - lean * lean) * squares[line - 1]:
            _swap(basis, line)
            _swap(recipes, line)
            line -= 1
            swaps += 1
        else:
            line += 1


@kernel
def walk_into_cube(basis: Vectors, upright: Vectors, start: Vectors, multiples: Vectors) -> bool:
    """Look for multiples of the vectors that lead from `start` to within a half of 0 on each axis.

    Return whether there are any, and if so leave them in `multiples`. The last vector's multiple
    is chosen first, and the nearest choices are tried first. A few solutions are missed.
    """
    count = len(basis)
    # This is the mean squared distance of a point in the cube, and one standard deviation more.
    # The square of one coordinate has a mean of 1/12, and a variance of 1/180.
    reach = count / 12 + np.sqrt(count / 180)
    # At each level: where the choices so far lead, and the squared distance that they commit to.
    points = np.empty((count + 1, count))
    distances = np.zeros(count + 1)
    tries = np.zeros(count, np.int64)
    for axis in range(count):
        points[count, axis] = start[axis]
    level = count - 1
    for _ in range(MOST_NODES):
        square = _dot(upright[level], upright[level])
        ideal = -_dot(points[level + 1], upright[level]) / square
        multiples[level] = _nearest(ideal, tries[level])
        distances[level] = distances[level + 1] + (multiples[level] - ideal) ** 2 * square
        tries[level] += 1
        allowed = reach * min(1.0, (count - level) / count + SLACK)
        if tries[level] > MOST_TRIES or not distances[level] <= allowed:
            tries[level] = 0
            level += 1
            if level == count:
                return False
            continue
        farthest = 0.0
        for axis in range(count):
            points[level, axis] = points[level + 1, axis] + multiples[level] * basis[level, axis]
            farthest = max(farthest, abs(points[level, axis]))
        if level:
            level -= 1
        elif farthest < 0.5:
            return True
    return False


@inlined
def _nearest(ideal: float, rank: int) -> float:
    """Return the whole number nearest to `ideal` for rank 0, the next nearest for 1, and so on."""
    nearest = np.rint(ideal)
    side = 1 if ideal > nearest else -1
    steps = (rank + 1) // 2
    return float(nearest + side * steps if rank % 2 else nearest - side * steps)


def warm_up() -> None:
    """Call each kernel, so that it is compiled or loaded."""
    basis = np.eye(1)
    upright = np.eye(1)
    shorten_basis(basis, np.eye(1), upright)
    walk_into_cube(basis, upright, np.zeros(1), np.zeros(1))
