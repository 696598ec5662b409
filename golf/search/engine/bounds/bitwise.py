"""Bounds on an operand of `& | ^ ~ << >>`."""

from math import log2

import numpy as np

from golf.search.engine.arithmetic import INT_BITS, MOST_SHIFT
from golf.search.engine.bounds.arithmetical import divisor_bounds, factor_bounds
from golf.search.engine.bounds.intervals import ANY, EMPTY, ROUNDING, Interval, any_if, untruncated
from golf.search.engine.compiler import inlined
from golf.search.engine.operations import is_shift
from golf.search.grammar import Numbers
from golf.search.grammar import Operation as Op


@inlined
def undo_bitwise(
    operation: int, is_x_left: bool, b: float, low: float, high: float, numbers: Numbers
) -> Interval:
    if not numbers.cuts_to_int32:
        return _undo_on_integers(operation, is_x_left, b, low, high)

    # JavaScript cuts off each operand's fraction, and takes the count of a shift modulo 32.
    b = np.trunc(b)
    if is_shift(operation) and is_x_left:
        b = float(int(b) % INT_BITS)
    low = np.ceil(low)
    high = np.floor(high)
    if low > high:
        return EMPTY
    least, most = _undo_on_integers(operation, is_x_left, b, low, high)
    least = np.ceil(least)
    most = np.floor(most)
    if least > most:
        return EMPTY
    if is_shift(operation) and not is_x_left:
        return ANY
    return untruncated(least, most)


@inlined
def _undo_on_integers(
    operation: int, is_x_left: bool, b: float, low: float, high: float
) -> Interval:
    if operation == Op.INVERT:
        return -high - 1, -low - 1
    if is_shift(operation):
        if is_x_left:
            return _shifted_bounds(operation, b, low, high)
        return _count_bounds(operation, b, low, high)
    # There are two ways to reason about `& | ^`, and either may give the tighter bound.
    least, most = _from_known_bits(operation, int(b), int(low), int(high))
    also_least, also_most = _from_changed_bits(operation, int(b), int(low), int(high))
    return max(least, also_least), min(most, also_most)


@inlined
def _shifted_bounds(operation: int, count: float, low: float, high: float) -> Interval:
    """Return the bounds for `x<<count` or `x>>count`, which multiply or divide by a power of 2."""
    if count < 0:
        return EMPTY
    power = float(1 << int(min(count, MOST_SHIFT)))
    if operation == Op.SHIFT_LEFT:
        return factor_bounds(power, low, high)
    return low * power, (high + 1) * power - 1


@inlined
def _count_bounds(operation: int, b: float, low: float, high: float) -> Interval:
    """Return the bounds for `b<<x` or `b>>x`, by way of those on `2**x`."""
    if operation == Op.SHIFT_LEFT:
        least_power, most_power = factor_bounds(b, low, high)
    elif b == 0:
        least_power, most_power = any_if(low <= 0 <= high)
    else:
        least_power, most_power = divisor_bounds(b, low, high + 1)
    least_power = max(least_power, 1)
    if least_power > most_power:
        return EMPTY
    return log2(least_power) - ROUNDING, log2(most_power) + ROUNDING


@inlined
def _from_known_bits(operation: int, b: int, low: int, high: int) -> Interval:
    """Return bounds from the high bits of the result, which are those that its bounds share.

    A result from 0b1000 to 0b1011 is 0b10??. If it is `x^0b0100`, then x is 0b11??.
    """
    unknown = filled_bits(low ^ high)
    ones = low & ~unknown
    zeros = ~low & ~unknown
    if operation == Op.BIT_XOR:
        return _with_any_bits(ones ^ b, unknown)
    if operation == Op.BIT_OR:
        # Where b has a 1, so has the result, whatever x has.
        return EMPTY if b & zeros else _with_any_bits(ones, unknown | b)
    # For `&`, the same goes for each 0 of b.
    return EMPTY if ~b & ones else _with_any_bits(ones, unknown | ~b)


@inlined
def _with_any_bits(number: int, unknown: int) -> Interval:
    """Return bounds on whatever differs from a number only in the `unknown` bits."""
    if unknown < 0:  # even the sign is unknown
        return ANY
    return float(number & ~unknown), float(number | unknown)


@inlined
def _from_changed_bits(operation: int, b: int, low: int, high: int) -> Interval:
    """Return bounds from the length of b. If it changes only low bits, x is near the result."""
    changed = filled_bits(~b if b < 0 else b)
    least = float(low & ~changed)
    most = float(high | changed)
    if operation == Op.BIT_XOR:
        if b < 0:  # x^b is ~(x^~b)
            return -most - 1, -least - 1
        return least, most
    if operation == Op.BIT_OR:
        if b < 0:  # x|b is from b to -1, however large x is
            return any_if(low <= -1 and b <= high)
        return least, float(high)
    if b >= 0:  # x&b is from 0 to b, however large x is
        return any_if(low <= b and high >= 0)
    return float(low), most


@inlined
def filled_bits(number: int) -> int:
    """Return the number with every bit below its highest one set, as 0b111 for 0b100."""
    if number:
        for shift in (1, 2, 4, 8, 16, 32):  # each doubles the run of ones, up to 64 bits
            number |= number >> shift
    return number
