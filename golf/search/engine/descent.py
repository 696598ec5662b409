"""Expressions too long for the bank, found from the goal down.

The shorter operand of the outermost operator is in the bank. Each choice of the two leaves a hole
for the longer operand, with bounds on its values. Most choices leave no possible value. The rest
are split again, until the hole is small enough to fill from the bank.
"""

import threading
from collections.abc import Iterator
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.bank import AFTER, BEFORE, Bank, Indices, Structs, Terms, may_hold
from golf.search.engine.bounds import narrow
from golf.search.engine.compiler import inlined, kernel, view
from golf.search.engine.filling import Scratch, fill, new_scratch
from golf.search.engine.holes import Stack, Wanted, new_stack
from golf.search.engine.redundancy import is_redundant
from golf.search.engine.thresholds import TRUE_SIDES
from golf.search.engine.tries import NO_DEMAND, NO_TRIE, VARYING, Tries
from golf.search.expression import Compound, Expression
from golf.search.grammar import Grammar, Operation, Operator, Place, Precedence

# Work is counted in units of about a nanosecond.
WORK_PER_VALUE = 2  # that is tried in a hole
WORK_PER_HOLE = 40
WORK_PER_CALL = 100_000  # for the Python around each step
WORK_PER_STEP = 20_000_000  # so that a search can be stopped at once

MOVE = np.dtype(
    [
        ("operator", np.int64),
        ("operation", np.int64),
        ("bytes", np.int64),  # of the operator and the operand
        ("precedence", np.int64),
        ("hole_precedence", np.int64),
        ("hole_touch", np.int64),
        ("operand_bytes", np.int64),
        ("operand_precedence", np.int64),
        ("operand_touch", np.int64),
        ("mirrored_from", np.int64),  # an operand that binds so tightly is tried on the right
        ("is_left", np.bool_),  # the hole is on the left
        ("takes_threshold", np.bool_),  # if the operand is constant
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
    """Each of the `shares` descents that want the same takes its own share of the operands."""

    moves: Structs
    starts: Indices  # the bank's
    literal_sizes: Indices
    shares: int
    share: int


class ThreadMemory(threading.local):
    """Each thread that looks at this sees its own `scratch`."""

    def __init__(self, bank: Bank) -> None:
        self.scratch = new_scratch(len(bank.terms.facts))


class Descent:
    """One share of the search for what is wanted. Any thread can take its next step."""

    def __init__(self, bank: Bank, tries: Tries, wanted: Wanted, workload: Workload) -> None:
        self._bank = bank
        self._tries = tries
        self._workload = workload
        self._stack = new_stack(wanted, bank.grammar.numbers)
        self._depth = 0
        self._fillers: list[int] = []
        self.work = 0  # of the last step

    @property
    def is_done(self) -> bool:
        return self._depth < 0

    def step(self, memory: ThreadMemory) -> None:
        """Go on until a hole is filled, or for a moment."""
        scratch = memory.scratch
        self._depth, found, self.work = _descend(
            self._bank.terms, self._tries, self._workload, self._stack, self._depth, scratch
        )
        self._fillers = scratch.survivors[:found].tolist()

    def finds(self) -> Iterator[Expression]:
        """Yield the expressions that the last step found."""
        for term in self._fillers:
            expression = self._bank.expression(term)
            for hole in self._stack.holes[: self._depth][::-1]:
                move = self._workload.moves[hole["move"]]
                operator = self._bank.grammar.operators[move["operator"]]
                operands = expression, self._bank.expression(hole["operand"])
                expression = Compound(operator, *(operands if hole["is_left"] else operands[::-1]))
            yield expression


@kernel
def _descend(
    terms: Terms, tries: Tries, workload: Workload, stack: Stack, depth: int, scratch: Scratch
) -> tuple[int, int, int]:
    """Return the depth reached, how many terms fill the hole there, and the work done."""
    terms = Terms(view(terms.facts), view(terms.values), view(terms.slots))
    tries = Tries(
        view(tries.roots),
        view(tries.values),
        view(tries.children),
        view(tries.terms),
        view(tries.columns),
    )
    workload = Workload(
        view(workload.moves),
        view(workload.starts),
        view(workload.literal_sizes),
        workload.shares,
        workload.share,
    )
    stack = Stack(
        view(stack.holes), view(stack.bounds), view(stack.goals), view(stack.sides), stack.numbers
    )
    survivors, candidates, values, gaps, blocks = scratch
    scratch = Scratch(view(survivors), view(candidates), view(values), view(gaps), view(blocks))
    found = 0
    work = WORK_PER_CALL
    while depth >= 0 and work < WORK_PER_STEP and not found:
        hole = stack.holes[depth]
        work += WORK_PER_HOLE
        if hole.is_new:
            hole.is_new = False
            hole.move = -1
            hole.operand = 0
            hole.last_operand = 0
            if _is_worth_filling(terms, tries, workload, stack, depth):
                found, tried = fill(terms, tries, stack, depth, scratch)
                work += WORK_PER_VALUE * tried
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
def _is_worth_filling(
    terms: Terms, tries: Tries, workload: Workload, stack: Stack, depth: int
) -> bool:
    """Say whether the bank may have a term for this hole, and this descent should look for it."""
    hole = stack.holes[depth]
    bounds = stack.bounds[depth]
    if tries.roots[hole.bytes, 0, 0] == NO_TRIE:
        return False
    if hole.is_shared and workload.share:
        return False
    if hole.bytes > _banked(workload):  # only a long leaf can fill it
        return True
    for row in range(len(bounds)):
        if bounds[row, 0] != bounds[row, 1]:
            return True
    # The hole's values are known, as under x+3, so one look in the hash table can rule it out.
    return may_hold(terms, bounds[:, 0])


@inlined
def _next_move(workload: Workload, holes: Structs, depth: int) -> bool:
    """Move on to the next way of splitting the hole, and describe the inner hole that it leaves."""
    hole = holes[depth]
    inner = holes[depth + 1]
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
        # Every descent splits the large holes, so that the shares come out even.
        inner.is_shared = hole.is_shared and inner.bytes > _banked(workload) + 1
        hole.move = number
        hole.operation = move.operation
        hole.is_left = move.is_left
        hole.operand = workload.starts[move.operand_bytes] - 1
        hole.last_operand = workload.starts[move.operand_bytes + 1] - 1
        return True
    return False


@inlined
def _next_operand(terms: Terms, workload: Workload, stack: Stack, depth: int) -> bool:
    """Move on to an operand that leaves the inner hole a possible value on every row."""
    hole = stack.holes[depth]
    inner = stack.holes[depth + 1]
    outer = stack.bounds[depth]
    bounds = stack.bounds[depth + 1]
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
        if facts.is_constant and hole.skips_thresholds and move.takes_threshold:
            continue
        if is_redundant(terms, stack, depth, workload.literal_sizes):
            continue
        operand = terms.values[hole.operand]
        if narrow(hole.operation, hole.is_left, operand, outer, bounds, stack.numbers):
            inner.is_new = True
            inner.demand = _demand(hole.demand if facts.is_constant else NO_DEMAND, bounds)
            return True
    return False


@inlined
def _demand(inherited: int, bounds: Doubles) -> int:
    """Return what a term must be like. It must vary if no one value suits every row."""
    if inherited != NO_DEMAND:
        return inherited
    least = -inf
    most = inf
    for row in range(len(bounds)):
        least = max(least, bounds[row, 0])
        most = min(most, bounds[row, 1])
    return VARYING if least > most else NO_DEMAND


@cache
def moves_of(grammar: Grammar, size: int) -> Structs:
    """The ways to split a hole: an operator, the side left open, and the other operand's size."""
    moves = []
    for operand_bytes in range((size + 1) // 2):
        for number, operator in enumerate(grammar.operators):
            if operator.left and operand_bytes:
                moves.append(_move(number, operator, True, operand_bytes))
                moves.append(_move(number, operator, False, operand_bytes))
            elif not operator.left and not operand_bytes:
                moves.append(_move(number, operator, False, operand_bytes))
    return np.array(moves, MOVE)


def _move(number: int, operator: Operator, is_left: bool, operand_bytes: int) -> tuple[int, ...]:
    sides = operator.left or Place(), operator.right
    hole, operand = sides if is_left else sides[::-1]
    # b+x need not be tried where x+b can be written.
    is_mirror = operator.operation in REVERSIBLE and not is_left
    mirrored_from = operator.right.precedence if is_mirror else Precedence.ATOM + 1
    takes_threshold = is_left and operator.operation in TRUE_SIDES
    return (
        *(number, operator.operation, len(operator.symbol) + operand_bytes, operator.precedence),
        *(*hole, operand_bytes, *operand, mirrored_from, is_left, takes_threshold),
    )
