"""Bounds on an operand of a comparison, of `and` or `or`, or of `!`."""

from math import inf

from golf.search.engine.bounds.intervals import ANY, EMPTY, Interval, any_if
from golf.search.engine.compiler import inlined
from golf.search.grammar import Numbers
from golf.search.grammar import Operation as Op

FALSY = (0.0, 0.0)
TRUTHY = ANY  # an interval cannot leave out the 0 in its middle


@inlined
def undo_logical(
    operation: int, is_x_left: bool, b: float, low: float, high: float, numbers: Numbers
) -> Interval:
    if operation == Op.OR:
        return _undo_or(is_x_left, b, low, high)
    if operation == Op.AND:
        return _undo_and(is_x_left, b, low, high)
    # The rest give 0 or 1, so there is something to learn only if just one of those will do.
    may_be_false = low <= 0 <= high
    may_be_true = low <= 1 <= high
    if may_be_false and may_be_true:
        return ANY
    if not may_be_false and not may_be_true:
        return EMPTY
    step = 0.0 if numbers.has_fractions else 1.0  # from one value to the next
    return _undo_test(operation, is_x_left, b, may_be_true, step)


@inlined
def _undo_or(is_x_left: bool, b: float, low: float, high: float) -> Interval:
    """Return the bounds for an `or` that gives one of its operands."""
    may_be_b = low <= b <= high
    if not is_x_left:
        return any_if(may_be_b) if b else (low, high)
    if may_be_b:  # which is what an x of 0 gives
        return min(low, 0.0), max(high, 0.0)
    return EMPTY if low == high == 0 else (low, high)


@inlined
def _undo_and(is_x_left: bool, b: float, low: float, high: float) -> Interval:
    """Return the bounds for an `and` that gives one of its operands."""
    may_be_b = low <= b <= high
    if not is_x_left:
        return (low, high) if b else any_if(may_be_b)
    if may_be_b:
        return ANY
    return FALSY if low <= 0 <= high else EMPTY


@inlined
def _undo_test(operation: int, is_x_left: bool, b: float, is_true: bool, step: float) -> Interval:
    """Return the bounds for an operation that gives 0 or 1, where the result is known."""
    if operation == Op.NOT:
        return FALSY if is_true else TRUTHY
    if operation == Op.EQUAL:
        return (b, b) if is_true else ANY
    if operation == Op.UNEQUAL:
        return ANY if is_true else (b, b)
    if operation == Op.BOTH and b == 0:
        return any_if(not is_true)
    if operation == Op.EITHER and b != 0:
        return any_if(is_true)
    if operation == Op.BOTH or operation == Op.EITHER:
        return TRUTHY if is_true else FALSY

    is_x_below = operation == Op.LESS or operation == Op.AT_MOST
    is_strict = operation == Op.LESS or operation == Op.GREATER
    if not is_x_left:  # b<x is x>b
        is_x_below = not is_x_below
    if not is_true:  # the opposite of x<b is x>=b
        is_x_below = not is_x_below
        is_strict = not is_strict
    gap = step if is_strict else 0.0
    return (-inf, b - gap) if is_x_below else (b + gap, inf)
