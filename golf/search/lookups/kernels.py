"""The compiled loops, which try two remainders on a block of partial hashes.

`block[head_number, row]` is the value of one partial hash on one row of the table. These are whole
numbers held as doubles, since a processor can take several of their remainders at once.
`inners` and `outers` are the moduli to try, as the start and stop of a range, and 0 stands for no
remainder. If `is_flipped`, the inner one is divided by the partial hash, and not the other way
round. A kernel returns its hits. Each is a head's number, an inner modulus and an outer one.
"""

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.compiler import inlined, kernel

Block = NDArray[np.float64]
Integers = NDArray[np.int64]
Moduli = tuple[int, int]

LARGEST = 2**50  # in a block; up to here, rounding cannot spoil a remainder
ANY = -1  # what is wanted of a row that takes any answer
LANES = 64  # hashes that are tested side by side
MOST_HITS = 8


@inlined
def _inverse(modulus: float) -> float:
    return 1 / modulus if modulus else 0.0


@inlined
def _remainder(value: float, modulus: float, inverse: float) -> float:
    """The half keeps an exact multiple from being rounded down to the one before it."""
    return float(value - modulus * np.floor((value + 0.5) * inverse))


@inlined
def _inner_remainder(head: float, inner: float, inverse: float, is_flipped: bool) -> float:
    if is_flipped:
        return _remainder(inner, head, 1 / head)
    return _remainder(head, inner, inverse)


@inlined
def _note(hits: Integers, place: int, head_number: int, inner: int, outer: int) -> None:
    hits[place, 0] = head_number
    hits[place, 1] = inner
    hits[place, 2] = outer


@kernel
def exact_hits(
    block: Block, inners: Moduli, outers: Moduli, is_flipped: bool, wanted: Integers
) -> Integers:
    """Find one hash that gives the wanted number on each row."""
    hits = np.empty((1, 3), np.int64)
    moduli = np.empty(LANES)
    inverses = np.empty(LANES)
    errors = np.empty(LANES)
    for start in range(inners[0], inners[1], LANES):
        lanes = min(LANES, inners[1] - start)
        for lane in range(lanes):
            moduli[lane] = start + lane
            inverses[lane] = _inverse(moduli[lane])
        for outer in range(outers[0], outers[1]):
            outer_inverse = _inverse(outer)
            for head_number in range(len(block)):
                errors[:] = 0
                for row in range(len(wanted)):
                    head = block[head_number, row]
                    answer = wanted[row]
                    if answer == ANY:
                        continue
                    # This loop has no branch, so that it is compiled to vector instructions.
                    faultless = 0
                    for lane in range(lanes):
                        value = _inner_remainder(head, moduli[lane], inverses[lane], is_flipped)
                        errors[lane] += abs(_remainder(value, outer, outer_inverse) - answer)
                        faultless += errors[lane] == 0
                    if not faultless:
                        break
                else:
                    lane = 0
                    while errors[lane]:
                        lane += 1
                    _note(hits, 0, head_number, start + lane, outer)
                    return hits
    return hits[:0]


@kernel
def tightest_hits(
    block: Block, inners: Moduli, outers: Moduli, is_flipped: bool, wanted: Integers, room: int
) -> Integers:
    """Find a few hashes in which no answers clash, with the fewest slots, and `room` at most."""
    hits = np.empty((MOST_HITS, 3), np.int64)
    count = 0
    held = np.empty(room, np.int64)
    # A slot is empty unless the present attempt filled it, so nothing needs to be cleared.
    filled_by = np.zeros(room, np.int64)
    attempt = 0
    for outer in range(outers[0], outers[1]):
        outer_inverse = _inverse(outer)
        for inner in range(inners[0], inners[1]):
            inverse = _inverse(inner)
            for head_number in range(len(block)):
                attempt += 1
                length = 0
                for row in range(len(wanted)):
                    value = _inner_remainder(block[head_number, row], inner, inverse, is_flipped)
                    slot = int(_remainder(value, outer, outer_inverse))
                    if not 0 <= slot < room:
                        break
                    length = max(length, slot + 1)
                    if wanted[row] == ANY:
                        continue
                    if filled_by[slot] == attempt and held[slot] != wanted[row]:
                        break
                    filled_by[slot] = attempt
                    held[slot] = wanted[row]
                else:
                    if length < room:
                        room = length
                        count = 0
                    if count < MOST_HITS:
                        _note(hits, count, head_number, inner, outer)
                        count += 1
    return hits[:count]


def warm_up() -> None:
    """Call each kernel, so that it is compiled or loaded."""
    block = np.zeros((1, 1))
    wanted = np.zeros(1, np.int64)
    moduli = (0, 1)
    exact_hits(block, moduli, moduli, False, wanted)
    tightest_hits(block, moduli, moduli, False, wanted, 1)
