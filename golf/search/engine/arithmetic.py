"""What each operator gives, with every value held as a double.

NaN stands for an error or a value out of range. An operand that is NaN gives a result that is NaN.
Here a is the left operand and b is the right one, so a prefix works on b.

The compiled functions combine tests with `&` and `|`, since `and` and `or` are branches, and a loop
with branches is seldom vectorised.
"""

from collections.abc import Callable
from math import copysign, nan

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.compiler import inlined, kernel, multiply_add
from golf.search.engine.operations import is_bitwise, is_logical
from golf.search.expression import Compound, Expression
from golf.search.grammar import INT_MAX, WIDE, Numbers
from golf.search.grammar import Operation as Op

Doubles = NDArray[np.float64]

INT_BITS = 32  # JavaScript takes the count of a shift modulo this, and C allows only less
MOST_SHIFT = 62  # that 64 bits allow; a longer one gives the same, or is out of range too
MOST_EXPONENT = 64  # past which even a power of 2 is out of range


def evaluate(tree: Expression, leaf: Callable[[int | str], Doubles], numbers: Numbers) -> Doubles:
    """Return an expression's value on every row. `leaf` gives those of a name or literal."""
    if tree == "":  # what is left of a prefix is ignored, so any number will do
        return leaf(0)
    if not isinstance(tree, Compound):
        return leaf(tree)
    a = evaluate(tree.left, leaf, numbers)
    b = evaluate(tree.right, leaf, numbers)
    results = np.empty_like(b)
    apply_to_pairs(tree.operator.operation.value, a, b, results, numbers)
    return results


@inlined
def _apply(operation: int, a: float, b: float, numbers: Numbers) -> float:
    if is_logical(operation):
        return _logical(operation, a, b) + _error_in(a) + _error_in(b)
    if is_bitwise(operation):
        return _bitwise(operation, a, b, numbers)
    result = _arithmetical(operation, a, b)
    return result if abs(result) <= numbers.limit else nan


@inlined
def _error_in(value: float) -> float:
    """Return NaN for NaN, and otherwise 0. Adding this to a result passes an error on."""
    return value - value


@inlined
def _logical(operation: int, a: float, b: float) -> float:
    if operation == Op.OR:
        return a if a else b
    if operation == Op.AND:
        return b if a else a
    if operation == Op.EITHER:
        return (a != 0) | (b != 0)
    if operation == Op.BOTH:
        return (a != 0) & (b != 0)
    if operation == Op.LESS:
        return a < b
    if operation == Op.AT_MOST:
        return a <= b
    if operation == Op.GREATER:
        return a > b
    if operation == Op.AT_LEAST:
        return a >= b
    if operation == Op.EQUAL:
        return a == b
    return a != b


@inlined
def _bitwise(operation: int, a: float, b: float, numbers: Numbers) -> float:
    limit = INT_MAX if numbers.cuts_to_int32 else numbers.limit
    is_valid = (abs(a) <= limit) & (abs(b) <= limit)
    x = int(a if is_valid else 0)
    y = int(b if is_valid else 0)
    if operation == Op.BIT_OR:
        result = float(x | y)
    elif operation == Op.BIT_XOR:
        result = float(x ^ y)
    elif operation == Op.BIT_AND:
        result = float(x & y)
    elif operation == Op.INVERT:
        result = float(~y)
    else:
        count = y & (INT_BITS - 1) if numbers.cuts_to_int32 else y
        allows_long_shift = limit > INT_MAX
        is_valid &= (count >= 0) & ((count < INT_BITS) | allows_long_shift)
        count = min(max(count, 0), MOST_SHIFT)
        # A shift to the left is a product of doubles, which cannot wrap round.
        result = float(x >> count) if operation == Op.SHIFT_RIGHT else x * float(1 << count)
    return result if is_valid & (abs(result) <= limit) else nan


@inlined
def _arithmetical(operation: int, a: float, b: float) -> float:
    if operation == Op.ADD:
        return a + b
    if operation == Op.SUBTRACT:
        return a - b
    if operation == Op.MULTIPLY:
        return a * b
    if operation == Op.DIVIDE:
        return a / b
    if operation == Op.FLOOR_DIVIDE:
        return float(np.floor(a / b))
    if operation == Op.FLOOR_MODULO:
        return a - float(np.floor(a / b)) * b
    if operation == Op.TRUNCATE_DIVIDE:
        return float(np.trunc(a / b))
    if operation == Op.TRUNCATE_MODULO:  # of whole numbers; see `_remainders_of_fractions`
        return a - float(np.trunc(a / b)) * b
    if operation == Op.POWER:
        return _power(a, b)
    if operation == Op.NEGATE:
        return -b
    if operation == Op.NOT:
        return (b == 0) + _error_in(b)
    return b  # in brackets


@inlined
def _power(base: float, exponent: float) -> float:
    """Return a whole power of a whole number. Repeated squaring keeps it exact."""
    if base != np.floor(base) or exponent != np.floor(exponent) or exponent < 0:
        return nan
    if exponent > MOST_EXPONENT and abs(base) > 1:
        return nan
    result = 1.0
    rest = int(exponent)
    while rest:
        if rest & 1:
            result *= base
        base *= base
        rest >>= 1
    return result


@inlined
def _loop(operation: int, a: Doubles, b: Doubles, results: Doubles, numbers: Numbers) -> None:
    for i in range(len(results)):
        results[i] = _apply(operation, a[i], b[i], numbers) + 0.0  # which turns -0.0 into 0.0


@inlined
def _remainders_of_fractions(a: Doubles, b: Doubles, results: Doubles) -> None:
    """Set the results to JavaScript's `a%b`, which is never rounded: `1%(1/10)` is nearly 0.1.

    `fmod` gives that too, but slowly, so it is kept for quotients that are too large to be exact.
    """
    needs_fmod = False
    for i in range(len(results)):
        quotient = np.trunc(a[i] / b[i])
        remainder = multiply_add(-quotient, b[i], a[i])
        # A quotient that was rounded up to a whole number leaves a remainder of the wrong sign.
        correction = copysign(b[i], a[i]) if remainder * a[i] < 0 else 0.0
        results[i] = remainder + correction
        needs_fmod |= (abs(quotient) > WIDE) & (b[i] != 0)
    if needs_fmod:
        for i in range(len(results)):
            if abs(a[i] / b[i]) > WIDE:
                results[i] = np.fmod(a[i], b[i]) + 0.0  # which turns -0.0 into 0.0


@kernel
def apply_to_pairs(operation: int, a: Doubles, b: Doubles, out: Doubles, numbers: Numbers) -> None:
    """Set each `out[i]` to the result of the operation on `a[i]` and `b[i]`.

    The branches look alike, but each passes a constant. That gives each common operation a loop of
    its own, which the compiler then vectorises.
    """
    if operation == Op.FLOOR_MODULO:
        _loop(Op.FLOOR_MODULO.value, a, b, out, numbers)
    elif operation == Op.FLOOR_DIVIDE:
        _loop(Op.FLOOR_DIVIDE.value, a, b, out, numbers)
    elif operation == Op.TRUNCATE_MODULO and numbers.has_fractions:
        _remainders_of_fractions(a, b, out)
    elif operation == Op.TRUNCATE_MODULO:
        _loop(Op.TRUNCATE_MODULO.value, a, b, out, numbers)
    elif operation == Op.TRUNCATE_DIVIDE:
        _loop(Op.TRUNCATE_DIVIDE.value, a, b, out, numbers)
    elif operation == Op.DIVIDE:
        _loop(Op.DIVIDE.value, a, b, out, numbers)
    elif operation == Op.MULTIPLY:
        _loop(Op.MULTIPLY.value, a, b, out, numbers)
    elif operation == Op.ADD:
        _loop(Op.ADD.value, a, b, out, numbers)
    elif operation == Op.SUBTRACT:
        _loop(Op.SUBTRACT.value, a, b, out, numbers)
    elif operation == Op.BIT_AND:
        _loop(Op.BIT_AND.value, a, b, out, numbers)
    elif operation == Op.BIT_XOR:
        _loop(Op.BIT_XOR.value, a, b, out, numbers)
    elif operation == Op.BIT_OR:
        _loop(Op.BIT_OR.value, a, b, out, numbers)
    elif operation == Op.SHIFT_LEFT:
        _loop(Op.SHIFT_LEFT.value, a, b, out, numbers)
    elif operation == Op.SHIFT_RIGHT:
        _loop(Op.SHIFT_RIGHT.value, a, b, out, numbers)
    elif operation == Op.LESS:
        _loop(Op.LESS.value, a, b, out, numbers)
    elif operation == Op.GREATER:
        _loop(Op.GREATER.value, a, b, out, numbers)
    elif operation == Op.UNEQUAL:
        _loop(Op.UNEQUAL.value, a, b, out, numbers)
    else:
        _loop(operation, a, b, out, numbers)
