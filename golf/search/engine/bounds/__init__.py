"""The operators, backwards: from bounds on a result and one operand, bounds on the other operand.

If `x+3` must be from 5 to 9, then x must be from 2 to 6. Throughout this package, x is the unknown
operand, b is the known one, and the result must be from `low` to `high`. `is_x_left` tells `x-b`
from `b-x`. A prefix has x on its right, and ignores b.

Bounds may be too wide, which costs only time. They are never too narrow.
"""

import numpy as np

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.bounds.arithmetical import undo_arithmetical
from golf.search.engine.bounds.bitwise import undo_bitwise
from golf.search.engine.bounds.intervals import EMPTY, HIGH, LOW, ROUNDING, Interval
from golf.search.engine.bounds.logical import undo_logical
from golf.search.engine.compiler import inlined, kernel
from golf.search.engine.operations import is_bitwise, is_logical
from golf.search.grammar import Numbers
from golf.search.grammar import Operation as Op

ROUNDING_OF_SUM = ROUNDING**1.5  # as a share of b, beside which a small x loses its last digits


@kernel
def narrow(
    operation: int, is_x_left: bool, b: Doubles, outer: Doubles, inner: Doubles, numbers: Numbers
) -> bool:
    """Set the `inner` bounds, on x, from the `outer` ones, on the result. Each row has a pair.

    Return False as soon as some row leaves x no possible value.
    """
    for row in range(len(b)):
        least, most = _undo(
            operation, is_x_left, b[row], outer[row, LOW], outer[row, HIGH], numbers
        )
        if least > most:
            return False
        inner[row, LOW] = least
        inner[row, HIGH] = most
    return True


@inlined
def _undo(
    operation: int, is_x_left: bool, b: float, low: float, high: float, numbers: Numbers
) -> Interval:
    """Return the bounds on x for one row."""
    if is_logical(operation) or operation == Op.NOT:
        least, most = undo_logical(operation, is_x_left, b, low, high, numbers)
    elif is_bitwise(operation):
        least, most = undo_bitwise(operation, is_x_left, b, low, high, numbers)
    else:
        least, most = undo_arithmetical(operation, is_x_left, b, low, high)
    least = max(least, -numbers.limit)
    most = min(most, numbers.limit)
    if least > most:
        return EMPTY
    if not numbers.has_fractions:
        return np.ceil(least), np.floor(most)
    # Fractions are rounded, so an x that is just outside the bounds might still do.
    slack = ROUNDING + abs(b) * ROUNDING_OF_SUM
    return least - slack - abs(least) * ROUNDING, most + slack + abs(most) * ROUNDING
