"""The families of operations, for compiled code, in which an operation is a plain number.

Some of these are ranges, and so rely on the order in which `Operation` lists its members.
"""

from golf.search.engine.compiler import inlined
from golf.search.grammar import Operation as Op


@inlined
def is_logical(operation: int) -> bool:
    """Return whether this is a comparison, or some kind of `and` or `or`."""
    return operation <= Op.UNEQUAL


@inlined
def is_bitwise(operation: int) -> bool:
    return Op.BIT_OR <= operation <= Op.SHIFT_RIGHT or operation == Op.INVERT


@inlined
def is_shift(operation: int) -> bool:
    return operation == Op.SHIFT_LEFT or operation == Op.SHIFT_RIGHT


@inlined
def is_sum(operation: int) -> bool:
    return operation == Op.ADD or operation == Op.SUBTRACT


@inlined
def is_remainder(operation: int) -> bool:
    return operation == Op.FLOOR_MODULO or operation == Op.TRUNCATE_MODULO
