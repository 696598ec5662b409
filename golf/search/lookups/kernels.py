"""The compiled loops, which try two remainders on a block of partial hashes.

`block` has a line for each partial hash and a column for each row of the table. It holds whole
numbers as doubles, which divide faster than integers on many processors. `middles` and `lasts` are
the moduli to try, and a modulus of 0 stands for no remainder. A hit is a line and two moduli.
"""

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.compiler import inlined, uncached_kernel

Block = NDArray[np.float64]
Integers = NDArray[np.int64]
Hit = tuple[int, int, int]
MISS = (-1, 0, 0)
ANY = -1  # what is wanted of a row that takes any answer


@inlined
def _remainder(value: float, modulus: int) -> float:
    return value - modulus * np.floor(value / modulus) if modulus else value


@uncached_kernel
def exact_hit(block: Block, middles: Integers, lasts: Integers, wanted: Integers) -> Hit:
    """Return the first hash that gives the wanted number on each row, or MISS."""
    for line in range(len(block)):
        for last in lasts:
            for middle in middles:
                for row in range(len(wanted)):
                    value = _remainder(_remainder(block[line, row], middle), last)
                    if value != wanted[row] and wanted[row] != ANY:
                        break
                else:
                    return line, middle, last
    return MISS


@uncached_kernel
def tightest_hit(
    block: Block, middles: Integers, lasts: Integers, wanted: Integers, room: int
) -> Hit:
    """Return the hash with the fewest slots, `room` at most, in which no answers clash, or MISS."""
    hit = MISS
    held = np.zeros(room, np.int64)
    # A slot is empty unless the present attempt filled it, so nothing needs to be cleared.
    filled_by, attempt = np.zeros(room, np.int64), 0
    for line in range(len(block)):
        for middle in middles:
            for last in lasts:
                attempt += 1
                highest = 0
                for row in range(len(wanted)):
                    slot = int(_remainder(_remainder(block[line, row], middle), last))
                    if not 0 <= slot < room:
                        break
                    highest = max(highest, slot)
                    if wanted[row] == ANY:
                        continue
                    if filled_by[slot] == attempt and held[slot] != wanted[row]:
                        break
                    filled_by[slot], held[slot] = attempt, wanted[row]
                else:
                    hit, room = (line, middle, last), highest
    return hit


def warm_up() -> None:
    """Call each kernel, so that it is compiled or loaded."""
    block, numbers = np.zeros((1, 1)), np.zeros(1, np.int64)
    exact_hit(block, numbers, numbers, numbers)
    tightest_hit(block, numbers, numbers, numbers, 1)
