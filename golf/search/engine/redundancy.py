"""Constant operands that the descent need not try, since a simpler expression has the same values.

The simpler one is never longer, and has no new part that could be out of range. It is tried
instead, at this size or at a smaller one. The rules hold for integers, and not for fractions.

In the examples x is the hole, k is the constant next to it, and j is the one after that.
"""

from collections.abc import Iterable

import numpy as np

from golf.search.engine.bounds.bitwise import filled_bits
from golf.search.engine.bounds.intervals import HIGH, LOW
from golf.search.engine.compiler import inlined
from golf.search.engine.holes import Stack
from golf.search.engine.operations import is_remainder, is_shift, is_sum
from golf.search.engine.terms import Indices, Struct, Terms
from golf.search.grammar import MOST_BYTES
from golf.search.grammar import Operation as Op

LISTED_LITERALS = 1000  # larger ones are treated as missing, which costs only time
MISSING = 2 * MOST_BYTES  # more bytes than any two operands have
NO_SIMPLER = -1  # in place of a number, and never a literal
SMALL_PRIMES = (2, 3, 5, 7)  # one of them divides every composite number of two digits


def literal_sizes(literals: Iterable[int]) -> Indices:
    """Return the bytes of each small number, if it is one of these literals."""
    sizes = np.full(LISTED_LITERALS, MISSING, np.int32)
    for literal in literals:
        if 0 <= literal < LISTED_LITERALS:
            sizes[literal] = len(str(literal))
    return sizes


@inlined
def is_redundant(terms: Terms, stack: Stack, depth: int, sizes: Indices) -> bool:
    """Return whether the way that the hole at this depth is being split can be passed over.

    `sizes` is what `literal_sizes` gave, since a simpler constant must be one of the literals.
    """
    hole = stack.holes[depth]
    if not _has_plain_constant(terms, stack, depth):
        return False
    k = int(terms.values[hole.operand, 0])
    k_bytes = terms.facts[hole.operand].bytes
    if _changes_nothing(hole.operation, hole.is_inner_left, k):
        return True
    if _bytes_of(sizes, _simpler_constant(stack, depth, k)) <= k_bytes:
        return True
    if depth > 0 and _has_plain_constant(terms, stack, depth - 1):
        return _is_redundant_pair(terms, stack, depth, sizes)
    return False


@inlined
def _has_plain_constant(terms: Terms, stack: Stack, depth: int) -> bool:
    """Return whether the rules apply to this hole's operand.

    They do not next to a keyword, where a simpler expression might need a space.
    """
    hole = stack.holes[depth]
    if hole.touch or stack.numbers.has_fractions:
        return False
    return bool(terms.facts[hole.operand].is_constant)


@inlined
def _bytes_of(sizes: Indices, literal: int) -> int:
    return int(sizes[literal]) if 0 <= literal < len(sizes) else MISSING


@inlined
def _changes_nothing(operation: int, is_x_left: bool, k: int) -> bool:
    """Return whether the result is just x, as it is for `x+0` and `x*1`."""
    if operation == Op.ADD or operation == Op.BIT_OR or operation == Op.BIT_XOR:
        return k == 0
    if operation == Op.MULTIPLY:
        return k == 1
    if operation == Op.SUBTRACT or is_shift(operation):
        return is_x_left and k == 0
    if operation == Op.FLOOR_DIVIDE or operation == Op.TRUNCATE_DIVIDE or operation == Op.POWER:
        return is_x_left and k == 1
    return False


@inlined
def _simpler_constant(stack: Stack, depth: int, k: int) -> int:
    """Return a number that would do instead of k, given the result's bounds, or NO_SIMPLER."""
    hole = stack.holes[depth]
    # x+-7 is x-7.
    if k < 0 and is_sum(hole.operation) and hole.is_inner_left:
        return -k
    # If x&11 is from 0 to 3, then it is x&3.
    if hole.operation == Op.BIT_AND:
        least, most = _range_on_all_rows(stack, depth)
        mask = k & filled_bits(most)
        if least >= 0 and mask != k:
            return mask
    # If x%10 is less than 5, then it is x%5.
    if is_remainder(hole.operation) and hole.is_inner_left:
        least, most = _range_on_all_rows(stack, depth)
        for prime in SMALL_PRIMES:
            if k % prime == 0 and k // prime > max(-least, most):
                return k // prime
    return NO_SIMPLER


@inlined
def _range_on_all_rows(stack: Stack, depth: int) -> tuple[int, int]:
    bounds = stack.bounds[depth]
    least = bounds[0, LOW]
    most = bounds[0, HIGH]
    for row in range(1, len(bounds)):
        least = min(least, bounds[row, LOW])
        most = max(most, bounds[row, HIGH])
    return int(least), int(most)


@inlined
def _is_redundant_pair(terms: Terms, stack: Stack, depth: int, sizes: Indices) -> bool:
    """Return whether this split and the one outside it, as in `x*k%j`, have a simpler form."""
    inner = stack.holes[depth]
    outer = stack.holes[depth - 1]
    k = int(terms.values[inner.operand, 0])
    j = int(terms.values[outer.operand, 0])
    k_bytes = terms.facts[inner.operand].bytes
    j_bytes = terms.facts[outer.operand].bytes
    if not outer.is_inner_left:
        return False
    if _bytes_of(sizes, _merged_constant(inner, outer, k, j)) <= k_bytes + j_bytes:
        return True
    # x%5%7 is x%5.
    takes_remainder = is_remainder(inner.operation) and inner.is_inner_left
    if takes_remainder and is_remainder(outer.operation) and 0 < k <= j:
        return True
    period = _period(outer.operation, j)
    if not period:
        return False
    # x%12&3 is x&3.
    if takes_remainder:
        return k % period == 0
    # x*12%5 is x*2%5, and x+9&3 is x+1&3.
    if inner.operation == Op.MULTIPLY:
        return abs(k) >= period and _bytes_of(sizes, k % period) <= k_bytes
    if is_sum(inner.operation):
        return k >= period and _bytes_of(sizes, k % period) <= k_bytes
    return False


@inlined
def _merged_constant(inner: Struct, outer: Struct, k: int, j: int) -> int:
    """Return the one number that would do for both, as 6 does in `x^5^3`, or NO_SIMPLER."""
    if is_sum(inner.operation) and is_sum(outer.operation):
        added = j if outer.operation == Op.ADD else -j
        # After x, the operator can supply the sign.
        if inner.operation == Op.ADD:  # x+k+j
            return abs(added + k)
        if inner.is_inner_left:  # x-k+j
            return abs(added - k)
        return added + k  # k-x+j
    if inner.operation != outer.operation:
        return NO_SIMPLER
    if inner.operation == Op.BIT_XOR:
        return k ^ j
    if inner.operation == Op.BIT_AND:
        return k & j
    if inner.operation == Op.BIT_OR:
        return k | j
    return NO_SIMPLER


@inlined
def _period(operation: int, j: int) -> int:
    """Return what can be added to x with no change to `x%j` or `x&j`, or 0 if there is nothing."""
    if operation == Op.FLOOR_MODULO and j > 0:
        return j
    if operation == Op.BIT_AND and j > 0:
        return filled_bits(j) + 1
    return 0
