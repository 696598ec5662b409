"""The operators, backwards: given bounds on `x+b` or `b+x`, and the value of b, bounds on x.

Bounds may be too wide, which costs only time. They are never too narrow.
"""

from math import inf, log2

import numpy as np

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.compiler import inlined, kernel
from golf.search.grammar import Numbers
from golf.search.grammar import Operation as Op

Bounds = tuple[float, float]

ANY = (-inf, inf)
NONE = (inf, -inf)
ROUNDING = 1e-9  # more than a logarithm or a sum of fractions can be out by


@kernel
def narrow(
    operation: int, is_left: bool, b: Doubles, outer: Doubles, inner: Doubles, numbers: Numbers
) -> bool:
    """Set the `inner` bounds, a pair for each row. False if some row has no possible value."""
    for row in range(len(b)):
        least, most = _operand(operation, is_left, b[row], outer[row, 0], outer[row, 1], numbers)
        if least > most:
            return False
        inner[row, 0] = least
        inner[row, 1] = most
    return True


@inlined
def _operand(
    operation: int, is_left: bool, b: float, low: float, high: float, numbers: Numbers
) -> Bounds:
    if operation <= Op.UNEQUAL or operation == Op.NOT:
        step = 0.0 if numbers.are_doubles else 1.0  # from one value to the next
        least, most = _logical(operation, is_left, b, low, high, step)
    elif operation <= Op.SHIFT_RIGHT or operation == Op.INVERT:
        least, most = _bitwise(operation, is_left, b, low, high, numbers)
    else:
        least, most = _arithmetical(operation, is_left, b, low, high)
    least, most = max(least, -numbers.limit), min(most, numbers.limit)
    if least > most:
        return NONE
    if numbers.are_doubles:
        slack = ROUNDING * (1 + abs(b) * ROUNDING**0.5)
        return least - slack - abs(least) * ROUNDING, most + slack + abs(most) * ROUNDING
    return np.ceil(least), np.floor(most)


@inlined
def _logical(
    operation: int, is_left: bool, b: float, low: float, high: float, step: float
) -> Bounds:
    may_be_0 = low <= 0 <= high
    may_be_1 = low <= 1 <= high
    may_be_b = low <= b <= high
    if operation == Op.OR and is_left:
        nonzero = NONE if low == high == 0 else (low, high)
        return (min(low, 0.0), max(high, 0.0)) if may_be_b else nonzero
    if operation == Op.AND and is_left:
        return ANY if may_be_b else (0.0, 0.0) if may_be_0 else NONE
    if operation <= Op.AND:
        return (low, high) if (b == 0) == (operation == Op.OR) else ANY if may_be_b else NONE
    if may_be_0 == may_be_1:
        return ANY if may_be_0 else NONE
    if operation == Op.NOT:
        return (0.0, 0.0) if may_be_1 else ANY
    if operation <= Op.BOTH:
        if (b == 0) == (operation == Op.BOTH):
            return ANY if may_be_1 == (b != 0) else NONE
        return ANY if may_be_1 else (0.0, 0.0)
    if operation >= Op.EQUAL:
        return (b, b) if may_be_1 == (operation == Op.EQUAL) else ANY
    is_strict = (operation == Op.LESS or operation == Op.GREATER) == may_be_1
    is_below = ((operation <= Op.AT_MOST) == is_left) == may_be_1
    gap = step if is_strict else 0.0
    return (-inf, b - gap) if is_below else (b + gap, inf)


@inlined
def _bitwise(
    operation: int, is_left: bool, b: float, low: float, high: float, numbers: Numbers
) -> Bounds:
    if not numbers.are_doubles:
        return _on_integers(operation, is_left, b, low, high)
    b, low, high = np.trunc(b), np.ceil(low), np.floor(high)
    if low > high:
        return NONE
    is_shift = operation == Op.SHIFT_LEFT or operation == Op.SHIFT_RIGHT
    count = float(int(b) & 31) if is_shift and is_left else b
    least, most = _on_integers(operation, is_left, count, low, high)
    least, most = np.ceil(least), np.floor(most)
    if least > most:
        return NONE
    if is_shift and not is_left:
        return ANY  # the count is taken modulo 32
    return least - (least <= 0), most + (most >= 0)  # a fraction is cut off


@inlined
def _on_integers(operation: int, is_left: bool, b: float, low: float, high: float) -> Bounds:
    if operation == Op.INVERT:
        return -high - 1, -low - 1
    if operation <= Op.BIT_AND:
        by_bits = _from_known_bits(operation, int(b), int(low), int(high))
        by_size = _from_changed_bits(operation, int(b), int(low), int(high))
        return max(by_bits[0], by_size[0]), min(by_bits[1], by_size[1])
    if is_left and b < 0:
        return NONE
    scale = float(1 << int(min(b, 62))) if is_left else b
    if operation == Op.SHIFT_LEFT:
        least, most = _factor(scale, low, high)
    elif is_left:
        return low * scale, (high + 1) * scale - 1
    else:
        least, most = _divisor(b, low, high + 1) if b or low <= 0 <= high else NONE
    if is_left:
        return least, most
    if most < max(least, 1):
        return NONE
    return log2(max(least, 1)) - ROUNDING, log2(most) + ROUNDING


@inlined
def _from_known_bits(operation: int, b: int, low: int, high: int) -> Bounds:
    """All values between two bounds share the bits above the first where the bounds differ."""
    unknown = filled_bits(low ^ high)
    if operation == Op.BIT_XOR:
        low ^= b
    elif (b & ~low if operation == Op.BIT_OR else low & ~b) & ~unknown:
        return NONE
    else:
        unknown |= b if operation == Op.BIT_OR else ~b
    return ANY if unknown < 0 else (float(low & ~unknown), float(low | unknown))


@inlined
def _from_changed_bits(operation: int, b: int, low: int, high: int) -> Bounds:
    """A small b changes only the low bits of x, or else leaves only those."""
    changed = filled_bits(~b if b < 0 else b)
    least = float(low & ~changed)
    most = float(high | changed)
    if operation == Op.BIT_XOR:
        return (-most - 1, -least - 1) if b < 0 else (least, most)
    if operation == Op.BIT_OR and b >= 0:
        return least, float(high)
    if operation == Op.BIT_AND and b < 0:
        return float(low), most
    # What is left is x&b, which is from 0 to b, and x|b, which is from b to -1.
    first, last = (0, b) if b >= 0 else (b, -1)
    return ANY if low <= last and first <= high else NONE


@inlined
def filled_bits(number: int) -> int:
    """Return the number with every bit below its highest one set."""
    if number:
        for shift in (1, 2, 4, 8, 16, 32):
            number |= number >> shift
    return number


@inlined
def _arithmetical(operation: int, is_left: bool, b: float, low: float, high: float) -> Bounds:
    if operation == Op.ADD:
        return low - b, high - b
    if operation == Op.SUBTRACT:
        return (low + b, high + b) if is_left else (b - high, b - low)
    if operation == Op.MULTIPLY:
        return _factor(b, low, high)
    if operation == Op.FLOOR_MODULO or operation == Op.TRUNCATE_MODULO:
        is_floor = operation == Op.FLOOR_MODULO
        return _reduced(is_floor, b, low, high) if is_left else _modulus(is_floor, b, low, high)
    if operation == Op.POWER:
        return _base(b, low, high) if is_left else _exponent(b, low, high)
    if operation >= Op.NEGATE:
        return (-high, -low) if operation == Op.NEGATE else (low, high)
    if b == 0:
        return ANY if low <= 0 <= high and not is_left else NONE
    if operation == Op.FLOOR_DIVIDE and is_left:
        return _ordered(low * b, (high + 1) * b - np.sign(b))
    if operation == Op.FLOOR_DIVIDE:
        high += 1
    elif operation == Op.TRUNCATE_DIVIDE:
        low, high = low - (low <= 0), high + (high >= 0)
    return _ordered(low * b, high * b) if is_left else _divisor(b, low, high)


@inlined
def _ordered(first: float, second: float) -> Bounds:
    return min(first, second), max(first, second)


@inlined
def _factor(b: float, low: float, high: float) -> Bounds:
    if b == 0:
        return ANY if low <= 0 <= high else NONE
    return _ordered(low / b, high / b)


@inlined
def _divisor(b: float, low: float, high: float) -> Bounds:
    if b == 0 or low < 0 < high:
        return ANY
    return _ordered(b / low if low else b * inf, b / high if high else -b * inf)


@inlined
def _base(exponent: float, low: float, high: float) -> Bounds:
    """A base is a whole root of the power."""
    if exponent <= 0:
        return ANY if exponent == 0 and low <= 1 <= high else NONE
    smallest, largest = _magnitudes(low, high)
    most = np.floor(largest ** (1 / exponent) * (1 + ROUNDING))
    least = np.ceil(smallest ** (1 / exponent) * (1 - ROUNDING))
    if least > most:
        return NONE
    if exponent % 2 == 0:
        return (-most, most) if high >= 0 else NONE
    if low >= 0:
        return least, most
    return (-most, -least) if high <= 0 else (-most, most)


@inlined
def _exponent(base: float, low: float, high: float) -> Bounds:
    """An exponent is a logarithm of the power, and is never negative."""
    smallest, largest = _magnitudes(low, high)
    if abs(base) <= 1:
        return (0.0, inf) if smallest <= 1 else NONE
    if largest < 1:
        return NONE
    bits = log2(abs(base))
    return log2(max(smallest, 1)) / bits - ROUNDING, log2(largest) / bits + ROUNDING


@inlined
def _magnitudes(low: float, high: float) -> Bounds:
    """Return bounds on the absolute value."""
    return max(low, -high, 0.0), max(-low, high)


@inlined
def _reduced(is_floor: bool, b: float, low: float, high: float) -> Bounds:
    if low >= abs(b) or high <= -abs(b) or b == 0:
        return NONE
    if is_floor:
        return NONE if (high < 0 if b > 0 else low > 0) else ANY
    return (low if low > 0 else -inf), (high if high < 0 else inf)


@inlined
def _modulus(is_floor: bool, b: float, low: float, high: float) -> Bounds:
    """A modulus divides b less the remainder, and is larger than the remainder."""
    most = inf if low <= b <= high else max(abs(b - low), abs(b - high))
    if is_floor:
        return (low + 1 if low > 0 else -most), (high - 1 if high < 0 else most)
    if low > 0 and (b < low or most <= low):
        return NONE
    if high < 0 and (b > high or most <= -high):
        return NONE
    return -most, most
