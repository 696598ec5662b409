"""The ways to split a hole into an operator, an operand from the bank, and a smaller hole.

One such move is "the hole, then `%`, then an operand of 2 bytes". The operand is never the longer
of the two. For a prefix or a pair of brackets, it is the term that has no bytes.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from golf.search.engine.terms import Structs
from golf.search.engine.thresholds import TRUE_SIDES
from golf.search.grammar import Grammar, Operation, Operator, Place

# These can be written with their operands the other way round, as `b<x` is `x>b`.
REVERSIBLE = {
    Operation.EITHER,
    Operation.BOTH,
    Operation.LESS,
    Operation.AT_MOST,
    Operation.GREATER,
    Operation.AT_LEAST,
    Operation.EQUAL,
    Operation.UNEQUAL,
    Operation.BIT_OR,
    Operation.BIT_XOR,
    Operation.BIT_AND,
    Operation.ADD,
    Operation.MULTIPLY,
}


class Move(NamedTuple):
    """The hole in these names is the smaller one, which the move leaves."""

    operator: int  # its number in the grammar
    operation: int
    precedence: int
    bytes: int  # of the operator and the operand together
    least_hole_bytes: int
    hole_precedence: int
    hole_touch: int
    operand_bytes: int
    operand_precedence: int
    operand_touch: int
    is_hole_left: bool
    has_mirror: bool  # another move does the same with the hole on the left
    operand_may_be_threshold: bool  # it is one if it is a constant, as in `_<7` or `_>=7`


MOVE = np.dtype(list(Move.__annotations__.items()), align=True)


@cache
def moves_of(grammar: Grammar, size: int) -> Structs:
    """Return the moves for holes of up to this size, with the shortest operands first."""
    moves = []
    for operand_bytes in range(longest_operand(size) + 1):
        for number, operator in enumerate(grammar.operators):
            is_prefix = operator.left is None
            if is_prefix and operand_bytes == 0:
                moves.append(_move(number, operator, operand_bytes, is_hole_left=False))
            elif not is_prefix and operand_bytes > 0:
                moves.append(_move(number, operator, operand_bytes, is_hole_left=True))
                moves.append(_move(number, operator, operand_bytes, is_hole_left=False))
    return np.array(moves, MOVE)


def longest_operand(size: int) -> int:
    """Return the most bytes that the shorter operand can have, in an expression of this size."""
    return (size - 1) // 2


def _move(number: int, operator: Operator, operand_bytes: int, is_hole_left: bool) -> Move:
    left = operator.left or Place()
    if is_hole_left:
        hole = left
        operand = operator.right
        least_hole_bytes = operand_bytes
    else:
        hole = operator.right
        operand = left
        least_hole_bytes = operand_bytes + 1  # two sides of one size are tried the other way round
    return Move(
        operator=number,
        operation=operator.operation,
        precedence=operator.precedence,
        bytes=len(operator.symbol) + operand_bytes,
        least_hole_bytes=least_hole_bytes,
        hole_precedence=hole.precedence,
        hole_touch=hole.touch,
        operand_bytes=operand_bytes,
        operand_precedence=operand.precedence,
        operand_touch=operand.touch,
        is_hole_left=is_hole_left,
        has_mirror=operator.operation in REVERSIBLE and not is_hole_left,
        operand_may_be_threshold=operator.operation in TRUE_SIDES and is_hole_left,
    )
