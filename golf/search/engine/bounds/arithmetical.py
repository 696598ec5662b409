"""Bounds on an operand of `+ - * / // % **`, of a minus sign, or of a pair of brackets."""

from math import inf, log2

import numpy as np

from golf.search.engine.bounds.intervals import (
    ANY,
    EMPTY,
    ROUNDING,
    Interval,
    any_if,
    between,
    untruncated,
)
from golf.search.engine.compiler import inlined
from golf.search.engine.operations import is_remainder
from golf.search.grammar import Operation as Op


@inlined
def undo_arithmetical(
    operation: int, is_x_left: bool, b: float, low: float, high: float
) -> Interval:
    if operation == Op.ADD:
        return low - b, high - b
    if operation == Op.SUBTRACT:
        return (low + b, high + b) if is_x_left else (b - high, b - low)
    if operation == Op.MULTIPLY:
        return factor_bounds(b, low, high)
    if is_remainder(operation):
        if is_x_left:
            return _reduced_bounds(operation, b, low, high)
        return _modulus_bounds(operation, b, low, high)
    if operation == Op.POWER:
        return _base_bounds(b, low, high) if is_x_left else _exponent_bounds(b, low, high)
    if operation == Op.NEGATE:
        return -high, -low
    if operation == Op.BRACKET:
        return low, high
    return _undo_division(operation, is_x_left, b, low, high)


@inlined
def _undo_division(operation: int, is_x_left: bool, b: float, low: float, high: float) -> Interval:
    if b == 0:  # x/0 is an error, and 0/x is 0
        return EMPTY if is_x_left else any_if(low <= 0 <= high)
    if operation == Op.FLOOR_DIVIDE and is_x_left:
        # x stops one short of the multiple of b that would give the next quotient.
        return between(low * b, (high + 1) * b - np.sign(b))
    # Widen the bounds to those on the exact quotient.
    if operation == Op.FLOOR_DIVIDE:
        high += 1
    elif operation == Op.TRUNCATE_DIVIDE:
        low, high = untruncated(low, high)
    return between(low * b, high * b) if is_x_left else divisor_bounds(b, low, high)


@inlined
def factor_bounds(b: float, low: float, high: float) -> Interval:
    """Return the bounds for `x*b`."""
    if b == 0:
        return any_if(low <= 0 <= high)
    return between(low / b, high / b)


@inlined
def divisor_bounds(b: float, low: float, high: float) -> Interval:
    """Return the bounds for the exact quotient `b/x`, where b is not 0."""
    if low < 0 < high:
        return ANY
    # As the quotient comes near 0, from above or from below, x grows without limit.
    at_low = b / low if low else b * inf
    at_high = b / high if high else -b * inf
    return between(at_low, at_high)


@inlined
def _reduced_bounds(operation: int, b: float, low: float, high: float) -> Interval:
    """Return the bounds for `x%b`."""
    if b == 0 or low >= abs(b) or high <= -abs(b):
        return EMPTY
    if operation == Op.FLOOR_MODULO:  # the remainder has the sign of b
        return any_if(high >= 0) if b > 0 else any_if(low <= 0)
    # The remainder has the sign of x, and is no further from 0.
    least = low if low > 0 else -inf
    most = high if high < 0 else inf
    return least, most


@inlined
def _modulus_bounds(operation: int, b: float, low: float, high: float) -> Interval:
    """Return the bounds for `b%x`."""
    # x divides b less the remainder, so it is no larger than that difference, unless that is 0.
    largest = inf if low <= b <= high else max(abs(b - low), abs(b - high))
    if operation == Op.FLOOR_MODULO:  # x has the sign of the remainder, and is further from 0
        least = low + 1 if low > 0 else -largest
        most = high - 1 if high < 0 else largest
        return least, most
    # b has the sign of the remainder, and is at least as far from 0. x is further, on either side.
    if low > 0 and (b < low or largest <= low):
        return EMPTY
    if high < 0 and (b > high or largest <= -high):
        return EMPTY
    return -largest, largest


@inlined
def _base_bounds(exponent: float, low: float, high: float) -> Interval:
    """Return the bounds for `x**exponent`, where x is a whole root of the result."""
    if exponent < 0:
        return EMPTY
    if exponent == 0:
        return any_if(low <= 1 <= high)
    smallest, largest = _magnitudes(low, high)
    least = np.ceil(smallest ** (1 / exponent) * (1 - ROUNDING))
    most = np.floor(largest ** (1 / exponent) * (1 + ROUNDING))
    if least > most:
        return EMPTY
    # An even power is never negative, and an odd one has the sign of x.
    if exponent % 2 == 0:
        return (-most, most) if high >= 0 else EMPTY
    if low >= 0:
        return least, most
    if high <= 0:
        return -most, -least
    return -most, most


@inlined
def _exponent_bounds(base: float, low: float, high: float) -> Interval:
    """Return the bounds for `base**x`, where x is a logarithm of the result, and not negative."""
    smallest, largest = _magnitudes(low, high)
    if abs(base) <= 1:  # every power is -1, 0 or 1
        return (0.0, inf) if smallest <= 1 else EMPTY
    if largest < 1:
        return EMPTY
    bits = log2(abs(base))
    return log2(max(smallest, 1)) / bits - ROUNDING, log2(largest) / bits + ROUNDING


@inlined
def _magnitudes(low: float, high: float) -> Interval:
    """Return bounds on the absolute value."""
    return max(low, -high, 0.0), max(-low, high)
