"""Expressions too long for the bank, found from the goal down.

The shorter operand of the outermost operator is in the bank. Each choice of the two leaves a hole
for the longer operand, with bounds on its values. Most choices leave no possible value. The rest
are split again, until the hole is small enough to fill from the bank.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from golf.search.engine.bank import AFTER, BEFORE, Bank, Indices, Structs, Terms
from golf.search.engine.bounds import narrow
from golf.search.engine.compiler import inlined, kernel, view
from golf.search.engine.holes import NO_TRIE, Scratch, Stack, Tries, fill, new_scratch, new_stack
from golf.search.expression import Compound, Expression
from golf.search.grammar import Grammar, Operation, Operator, Place, Precedence
from golf.search.table import Goal

# Work is counted in values tried, which take a nanosecond or so each.
WORK_PER_HOLE = 50
WORK_PER_STEP = 20_000_000

MOVE = np.dtype(
    [
        *((name, np.int64) for name in ("operator", "operation", "bytes", "precedence")),
        *((name, np.int64) for name in ("hole_precedence", "hole_touch", "operand_bytes")),
        *((name, np.int64) for name in ("operand_precedence", "operand_touch", "mirrored_from")),
        ("is_left", np.bool_),
    ],
    align=True,
)
# Those that can be written with their operands the other way round.
REVERSIBLE = {
    *(Operation.LESS, Operation.AT_MOST, Operation.GREATER, Operation.AT_LEAST),
    *(Operation.ADD, Operation.MULTIPLY, Operation.EQUAL, Operation.UNEQUAL),
    *(Operation.BIT_OR, Operation.BIT_XOR, Operation.BIT_AND, Operation.EITHER, Operation.BOTH),
}


class Workload(NamedTuple):
    """Each of the `shares` threads takes one share of the operands."""

    moves: Structs
    starts: Indices  # the bank's
    shares: int
    share: int


class Descent:
    """One thread's share of the expressions of one size."""

    def __init__(
        self,
        bank: Bank,
        tries: Tries,
        goals: Sequence[Goal],
        size: int,
        place: Place,
        workload: Workload,
    ) -> None:
        self._bank, self._tries, self._workload = bank, tries, workload
        self._stack = new_stack(goals, size, place, bank.grammar.numbers)
        self._scratch = new_scratch(len(bank.terms.facts))
        self._depth = self._found = 0
        self.work = 0  # of the last step

    @property
    def is_done(self) -> bool:
        return self._depth < 0

    def step(self) -> "Descent":
        """Go on until a hole is filled, or for a moment."""
        self._depth, self._found, self.work = _descend(
            self._bank.terms, self._tries, self._workload, self._stack, self._depth, self._scratch
        )
        return self

    def finds(self) -> Iterator[Expression]:
        """Those of the last step."""
        for term in self._scratch.survivors[: self._found]:
            expression = self._bank.expression(term)
            for hole in self._stack.holes[: self._depth][::-1]:
                operator = self._bank.grammar.operators[
                    self._workload.moves[hole["move"]]["operator"]
                ]
                operands = expression, self._bank.expression(hole["operand"])
                expression = Compound(operator, *(operands if hole["is_left"] else operands[::-1]))
            yield expression


@kernel
def _descend(
    terms: Terms, tries: Tries, workload: Workload, stack: Stack, depth: int, scratch: Scratch
) -> tuple[int, int, int]:
    """Return the depth reached, how many terms fill the hole there, and the work done."""
    terms = Terms(view(terms.facts), view(terms.values), view(terms.bits), view(terms.slots))
    tries = Tries(view(tries.roots), view(tries.values), view(tries.children))
    workload = Workload(
        view(workload.moves), view(workload.starts), workload.shares, workload.share
    )
    stack = Stack(view(stack.holes), view(stack.bounds), view(stack.goals), stack.numbers)
    survivors, candidates, values, blocks = scratch
    scratch = Scratch(view(survivors), view(candidates), view(values), view(blocks))
    found = work = 0
    while depth >= 0 and work < WORK_PER_STEP and not found:
        hole = stack.holes[depth]
        work += WORK_PER_HOLE
        if hole.is_new:
            hole.is_new, hole.move, hole.operand, hole.last_operand = False, -1, 0, 0
            if tries.roots[hole.bytes, 0, 0] != NO_TRIE and not (hole.is_shared and workload.share):
                found, cost = fill(terms, tries, stack, depth, scratch)
                work += cost
        elif hole.bytes <= _banked(workload):
            depth -= 1
        elif _next_operand(terms, workload, stack, depth):
            depth += 1
        elif not _next_move(workload, stack.holes, depth):
            depth -= 1
    return depth, found, work


@inlined
def _banked(workload: Workload) -> int:
    return len(workload.starts) - 2


@inlined
def _next_move(workload: Workload, holes: Structs, depth: int) -> bool:
    """Move on to the next way of splitting the hole, and describe the inner hole that it leaves."""
    hole, inner = holes[depth], holes[depth + 1]
    for number in range(hole.move + 1, len(workload.moves)):
        move = workload.moves[number]
        inner.bytes = hole.bytes - move.bytes
        if move.precedence < hole.precedence or inner.bytes < move.operand_bytes + 1 - move.is_left:
            continue
        inner.precedence = move.hole_precedence
        inner.touch = move.hole_touch | hole.touch & (BEFORE if move.is_left else AFTER)
        if move.operation == Operation.BRACKET:
            inner.touch = 0
            if hole.precedence <= Precedence.OR and not hole.touch:
                continue
        # Every thread splits the large holes, so that the shares come out even.
        inner.is_shared = hole.is_shared and inner.bytes > _banked(workload) + 1
        hole.move, hole.operation, hole.is_left = number, move.operation, move.is_left
        hole.operand = workload.starts[move.operand_bytes] - 1
        hole.last_operand = workload.starts[move.operand_bytes + 1] - 1
        return True
    return False


@inlined
def _next_operand(terms: Terms, workload: Workload, stack: Stack, depth: int) -> bool:
    """Move on to an operand that leaves the inner hole a possible value on every row."""
    hole, inner = stack.holes[depth], stack.holes[depth + 1]
    outer, bounds = stack.bounds[depth], stack.bounds[depth + 1]
    move = workload.moves[hole.move]
    touch = move.operand_touch | hole.touch & (AFTER if move.is_left else BEFORE)
    is_divided = hole.is_shared and not inner.is_shared
    while hole.operand < hole.last_operand:
        hole.operand += 1
        facts = terms.facts[hole.operand]
        if facts.precedence < move.operand_precedence:
            return False
        if facts.touch & touch != touch if touch else facts.is_twin:
            continue
        if facts.precedence >= move.mirrored_from and not hole.touch:
            continue
        if is_divided and (hole.operand + hole.move) % workload.shares != workload.share:
            continue
        operand = terms.values[hole.operand]
        if narrow(hole.operation, hole.is_left, operand, outer, bounds, stack.numbers):
            inner.is_new, inner.is_alone = True, hole.is_alone and facts.is_constant
            return True
    return False


@cache
def moves_of(grammar: Grammar, size: int) -> Structs:
    """The ways to split a hole: an operator, the side left open, and the other operand's size."""
    moves = [
        _move(number, operator, is_left, operand_bytes)
        for operand_bytes in range((size + 1) // 2)
        for number, operator in enumerate(grammar.operators)
        if bool(operator.left) == bool(operand_bytes)
        for is_left in ((True, False) if operator.left else (False,))
    ]
    return np.array(moves, MOVE)


def _move(number: int, operator: Operator, is_left: bool, operand_bytes: int) -> tuple[int, ...]:
    sides = operator.left or Place(), operator.right
    hole, operand = sides if is_left else sides[::-1]
    # b+x need not be tried where x+b can be written.
    is_mirror = operator.operation in REVERSIBLE and not is_left
    mirrored_from = operator.right.precedence if is_mirror else Precedence.ATOM + 1
    return (
        *(number, operator.operation, len(operator.symbol) + operand_bytes, operator.precedence),
        *(*hole, operand_bytes, *operand, mirrored_from, is_left),
    )
