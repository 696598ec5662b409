"""Solving for one large number whose remainders give the answers, as in `8071230954%n%10`.

The number is too large to be found by trial, but the conditions on it are linear. Take a dividend
together with, for each row, any number that is congruent to it modulo the key, and to the answer
modulo the last modulus. All such points form a lattice, shifted by any one of them. A point is a
solution if each row's number is a true remainder, from 0 up to the key. So the solutions are the
lattice's points inside a box.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf.search.lookups import lattice

Exact = NDArray[np.object_]  # of Python's own integers

LONG_STRIDE = 10  # bits by which the box grows, while it is far too small to hold a solution
SHORT_STRIDE = 2  # and after that, so that the solution is nearly the smallest
LUCK = 8  # bits; it is rare for a solution to be smaller than expected by more than this


class Puzzle(NamedTuple):
    """This asks for a dividend for which `dividend % key % modulus` is what each row wants.

    A negative key gives a negative remainder, as in Python.
    """

    keys: list[int]
    wanted: list[int]
    modulus: int

    @property
    def bits(self) -> int:
        """A solution is expected to have about this many."""
        return math.ceil(len(self.keys) * math.log2(self.modulus))

    def is_solved_by(self, dividend: int) -> bool:
        remainders = [dividend % key % self.modulus for key in self.keys]
        return dividend >= 0 and remainders == self.wanted


def search_by_bits(puzzle: Puzzle) -> Iterator[tuple[int, int | None]]:
    """Look below ever larger powers of 2. Yield each exponent, with the solution or with None."""
    dividends = _possible_dividends(puzzle)
    if not dividends:
        return
    origin, basis = _lattice_of(puzzle, dividends)

    # The box grows by little at a time, so that doubles are precise enough to keep the basis short.
    bits = 0
    while 2**bits < dividends.stop:
        is_far = bits + LONG_STRIDE < puzzle.bits - LUCK
        bits += LONG_STRIDE if is_far else SHORT_STRIDE
        widths = np.array([2**bits, *puzzle.keys], float)
        basis, point = _point_in_box(origin, basis, widths)
        if point is not None and puzzle.is_solved_by(point[0]):
            yield bits, point[0]
            return
        yield bits, None


def _lattice_of(puzzle: Puzzle, dividends: range) -> tuple[Exact, Exact]:
    """Return one of the points, and the vectors that lead from it to all the others.

    The first vector goes to the next dividend. Each other changes only one row's number.
    """
    keys, wanted, modulus = puzzle
    origin = np.array(_point(dividends.start, keys, wanted, modulus), object)
    periods = [math.lcm(key, modulus) for key in keys]
    basis = np.diag(np.array([0, *periods], object))
    basis[0] = _point(dividends.step, keys, [0] * len(keys), modulus)
    return origin, basis


def _point_in_box(
    origin: Exact, basis: Exact, widths: lattice.Vectors
) -> tuple[Exact, Exact | None]:
    """Return a basis that is short for a box of these widths, and a point in it if one is found."""
    # The box is scaled to a cube. The kernel fills in the other two matrices.
    scaled = basis.astype(float) / widths
    recipes = np.eye(len(basis))
    upright = np.zeros_like(scaled)
    lattice.shorten_basis(scaled, recipes, upright)
    basis = _whole(recipes) @ basis

    # The half puts each whole number in the middle of its own part of the box.
    from_centre = origin.astype(float) / widths + 0.5 / abs(widths) - 0.5
    multiples = np.zeros(len(basis))
    if lattice.walk_into_cube(scaled, upright, from_centre, multiples):
        return basis, origin + _whole(multiples) @ basis
    return basis, None


def _possible_dividends(puzzle: Puzzle) -> range:
    """Return the dividends that could do, up to the one from which the remainders repeat.

    A factor that a key shares with the modulus fixes the dividend's remainder by that factor.
    """
    factors = [math.gcd(key, puzzle.modulus) for key in puzzle.keys]
    fixed = set(zip(factors, puzzle.wanted, strict=True))
    step = math.lcm(*factors)
    for first in range(step):
        if all((first - want) % factor == 0 for factor, want in fixed):
            return range(first, math.lcm(*puzzle.keys), step)
    return range(0)


def _point(dividend: int, keys: Sequence[int], wanted: Sequence[int], modulus: int) -> list[int]:
    """Return the dividend, and for each key a number that is congruent to it and to the answer."""
    point = [dividend]
    for key, want in zip(keys, wanted, strict=True):
        shared = math.gcd(key, modulus)
        inverse = pow(modulus // shared, -1, key // shared)
        laps = (dividend - want) // shared * inverse % (key // shared)
        point.append(want + modulus * laps)
    return point


def _whole(numbers: lattice.Vectors) -> Exact:
    """Return doubles as Python's integers, whose products are exact."""
    return numbers.astype(np.int64).astype(object)
