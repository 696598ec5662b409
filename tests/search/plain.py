"""An expression's exact value, worked out in plain Python, to hold the engine to."""

import math
import operator

from golf.search.grammar import INT_MAX, Operation

MOST_BITS = 4096  # so that 9**9**n is given up, and not worked out


def _truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _power(base, exponent):
    if base % 1 or exponent % 1 or exponent < 0 or (abs(base) > 1 and exponent > MOST_BITS):
        raise ArithmeticError
    return int(int(base) ** int(exponent))


MEANINGS = {
    Operation.OR: lambda a, b: a or b,
    Operation.AND: lambda a, b: a and b,
    Operation.EITHER: lambda a, b: bool(a or b),
    Operation.BOTH: lambda a, b: bool(a and b),
    Operation.LESS: operator.lt,
    Operation.AT_MOST: operator.le,
    Operation.GREATER: operator.gt,
    Operation.AT_LEAST: operator.ge,
    Operation.EQUAL: operator.eq,
    Operation.UNEQUAL: operator.ne,
    Operation.ADD: operator.add,
    Operation.SUBTRACT: operator.sub,
    Operation.MULTIPLY: operator.mul,
    Operation.DIVIDE: operator.truediv,
    Operation.FLOOR_DIVIDE: operator.floordiv,
    Operation.FLOOR_MODULO: operator.mod,
    Operation.TRUNCATE_DIVIDE: _truncated,
    Operation.TRUNCATE_MODULO: math.fmod,
    Operation.POWER: _power,
    Operation.NEGATE: lambda _, b: -b,
    Operation.NOT: lambda _, b: not b,
    Operation.BRACKET: lambda _, b: b,
}
BIT_MEANINGS = {
    Operation.BIT_OR: operator.or_,
    Operation.BIT_XOR: operator.xor,
    Operation.BIT_AND: operator.and_,
    Operation.SHIFT_LEFT: lambda a, b: a << min(b, MOST_BITS),
    Operation.SHIFT_RIGHT: operator.rshift,
    Operation.INVERT: lambda _, b: ~b,
}


def value(expression, variables, numbers):
    """None if any part is an error, or is out of range."""
    try:
        return _value(expression, variables, numbers)
    except (ArithmeticError, ValueError):
        return None


def _value(expression, variables, numbers):
    if isinstance(expression, int):
        return expression
    if isinstance(expression, str):
        return variables[expression] if expression else 0
    operation = expression.operator.operation
    left = _value(expression.left, variables, numbers)
    right = _value(expression.right, variables, numbers)
    if operation in BIT_MEANINGS:
        return _bit_value(operation, int(left), int(right), numbers)
    result = _within(MEANINGS[operation](left, right), numbers.limit)
    return result if numbers.has_fractions else int(result)


def _bit_value(operation, left, right, numbers):
    limit = INT_MAX if numbers.cuts_to_int32 else numbers.limit
    _within(max(abs(left), abs(right)), limit)
    if operation in (Operation.SHIFT_LEFT, Operation.SHIFT_RIGHT):
        if numbers.cuts_to_int32:
            right %= 32
        elif limit == INT_MAX:
            _within(right, 31)  # C leaves a longer shift undefined
    return _within(BIT_MEANINGS[operation](left, right), limit)


def _within(number, limit):
    if abs(number) > limit:
        raise OverflowError
    return number
