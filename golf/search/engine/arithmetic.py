"""The operators, on doubles. NaN stands for an error or a value out of range, and it spreads."""

from collections.abc import Callable
from math import nan

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.compiler import inlined, kernel
from golf.search.expression import Compound, Expression
from golf.search.grammar import INT_MAX, Numbers
from golf.search.grammar import Operation as Op

Doubles = NDArray[np.float64]


def evaluate(tree: Expression, leaf: Callable[[int | str], Doubles], numbers: Numbers) -> Doubles:
    """The exact value on every row, given those of each leaf."""
    if not isinstance(tree, Compound):
        return leaf(tree or 0)
    a = evaluate(tree.left, leaf, numbers)
    b = evaluate(tree.right, leaf, numbers)
    results = np.empty_like(b)
    if tree.operator.operation == Op.TRUNCATE_MODULO:  # the quick way below rounds fractions
        with np.errstate(invalid="ignore"):
            np.fmod(a, b, results)
    else:
        apply_to_pairs(tree.operator.operation.value, a, b, results, numbers)
    return results


@inlined
def applied(operation: int, a: float, b: float, numbers: Numbers) -> float:
    """A prefix works on `b`."""
    if operation <= Op.UNEQUAL:
        return _logical(operation, a, b) + (a - a) + (b - b)
    if operation <= Op.SHIFT_RIGHT or operation == Op.INVERT:
        return _bitwise(operation, a, b, numbers)
    result = _arithmetical(operation, a, b)
    return result if abs(result) <= numbers.limit else nan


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
    return (a == b) == (operation == Op.EQUAL)


@inlined
def _bitwise(operation: int, a: float, b: float, numbers: Numbers) -> float:
    limit = INT_MAX if numbers.are_doubles else numbers.limit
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
        count = y & 31 if numbers.are_doubles else y
        is_valid &= (count >= 0) & ((count < 32) | (limit > INT_MAX))
        count = min(max(count, 0), 62)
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
    if operation == Op.TRUNCATE_MODULO:
        return a - float(np.trunc(a / b)) * b
    if operation == Op.POWER:
        return _power(a, b)
    if operation == Op.NEGATE:
        return -b
    if operation == Op.NOT:
        return (b == 0) + (b - b)
    return b


@inlined
def _power(base: float, exponent: float) -> float:
    if base != np.floor(base) or exponent != np.floor(exponent) or exponent < 0:
        return nan
    if exponent > 64 and abs(base) > 1:
        return nan
    result = 1.0
    rest = int(exponent)
    while rest:
        result *= base if rest & 1 else 1
        base *= base
        rest >>= 1
    return result


@inlined
def _loop(operation: int, a: Doubles, b: Doubles, results: Doubles, numbers: Numbers) -> None:
    for i in range(len(results)):
        results[i] = applied(operation, a[i], b[i], numbers) + 0.0  # which turns -0.0 into 0.0


@kernel
def apply_to_pairs(operation: int, a: Doubles, b: Doubles, out: Doubles, numbers: Numbers) -> None:
    """Each common operation is given a loop of its own, which the compiler then vectorises."""
    if operation == Op.FLOOR_MODULO:
        _loop(Op.FLOOR_MODULO.value, a, b, out, numbers)
    elif operation == Op.FLOOR_DIVIDE:
        _loop(Op.FLOOR_DIVIDE.value, a, b, out, numbers)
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
