"""Expressions too long for the bank, found from the goal down.

The shorter operand of the outermost operator is in the bank. Each choice of the two leaves a hole
for the longer operand, with bounds on its values. Most choices leave no possible value. The rest
are split again, until the hole is small enough to fill from the bank.

This is a depth-first search, with a stack in place of recursion so that it can stop and go on.
"""

import threading
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.bank import Bank
from golf.search.engine.bounds import narrow
from golf.search.engine.bounds.intervals import HIGH, LOW
from golf.search.engine.compiler import inlined, kernel, view
from golf.search.engine.filling import Scratch, fill, new_scratch
from golf.search.engine.holes import Stack, Wanted, new_stack
from golf.search.engine.redundancy import is_redundant
from golf.search.engine.terms import (
    NOTHING,
    TOUCH_AFTER,
    TOUCH_BEFORE,
    Indices,
    Struct,
    Structs,
    Terms,
    may_hold,
    suits_keywords,
)
from golf.search.engine.tries import MUST_VARY, NO_DEMAND, NO_TRIE, Tries, root_for
from golf.search.expression import Compound, Expression
from golf.search.grammar import Operation, Precedence

# Work is counted in units of about a nanosecond.
WORK_PER_VALUE = 2  # that is tried in a hole
WORK_PER_HOLE = 40
WORK_PER_CALL = 100_000  # for the Python around each step
WORK_PER_STEP = 20_000_000  # so that a search can be stopped at once

NO_MOVE = -1  # the number before that of the first move


class Workload(NamedTuple):
    """What one descent is to try.

    A search is divided into `shares`, with a descent for each. They all split the large holes
    alike. Where a split first leaves a small hole, each takes only its own share of the operands.
    """

    moves: Structs
    starts: Indices  # of each size in the bank
    largest_banked: int  # the bank's largest size
    literal_sizes: Indices
    shares: int
    share: int  # which of them this is, from 0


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
        """Go on until some term fills a hole, or until a step's work has been done."""
        scratch = memory.scratch
        self._depth, found, self.work = _descend(
            self._bank.terms, self._tries, self._workload, self._stack, self._depth, scratch
        )
        self._fillers = scratch.fillers[:found].tolist()

    def finds(self) -> Iterator[Expression]:
        """Yield the expressions that the last step found."""
        for term in self._fillers:
            expression = self._bank.expression(term)
            for depth in reversed(range(self._depth)):
                expression = self._around(expression, self._stack.holes[depth])
            yield expression

    def _around(self, inner: Expression, hole: Struct) -> Expression:
        """Return what fills a hole that has been split, given what fills the one inside it."""
        move = self._workload.moves[hole["move"]]
        operator = self._bank.grammar.operators[move["operator"]]
        operand = self._bank.expression(hole["operand"])
        if hole["is_inner_left"]:
            return Compound(operator, inner, operand)
        return Compound(operator, operand, inner)


@kernel
def _descend(
    terms: Terms, tries: Tries, workload: Workload, stack: Stack, depth: int, scratch: Scratch
) -> tuple[int, int, int]:
    """Go on from this depth. Return the new depth, the count of terms found, and the work done.

    Each hole is first filled from the bank. If it is too long for the bank to have every
    expression of its size, it is then split by each move, with each of that move's operands.
    """
    terms, tries, workload, stack, scratch = _as_views(terms, tries, workload, stack, scratch)
    found = 0
    work = WORK_PER_CALL
    while depth >= 0 and work < WORK_PER_STEP and not found:
        hole = stack.holes[depth]
        work += WORK_PER_HOLE

        # Fill a hole that has just been made.
        if hole.is_new:
            hole.is_new = False
            # With no operands left, the hole will go on to its first move.
            hole.move = NO_MOVE
            hole.operand = NOTHING
            hole.last_operand = NOTHING
            if _is_worth_filling(terms, tries, workload, stack, depth):
                found, tried = fill(terms, tries, stack, depth, scratch)
                work += WORK_PER_VALUE * tried
            continue

        # Back up if the bank has every expression of this size, since splitting would add nothing.
        if hole.bytes <= workload.largest_banked:
            depth -= 1
            continue

        # Go deeper, into the hole that the next operand leaves.
        has_operand = _advance_operand(terms, workload, stack, depth)
        if has_operand:
            depth += 1
            continue

        # Take the next move, or back up after the last.
        has_move = _advance_move(workload, hole, stack.holes[depth + 1])
        if not has_move:
            depth -= 1
    return depth, found, work


@inlined
def _is_worth_filling(
    terms: Terms, tries: Tries, workload: Workload, stack: Stack, depth: int
) -> bool:
    """Return whether the bank may have a term for this hole, and this descent is to look for it."""
    hole = stack.holes[depth]
    bounds = stack.bounds[depth]
    if root_for(tries, hole.bytes, hole.precedence, NO_DEMAND) == NO_TRIE:
        return False
    if hole.is_shared and workload.share != 0:
        return False
    if hole.bytes > workload.largest_banked:  # only a long leaf, which has no slot yet, can fill it
        return True
    for row in range(len(bounds)):
        if bounds[row, LOW] != bounds[row, HIGH]:
            return True
    # The hole's values are known, as under x+3, so one look in the hash table can rule it out.
    return may_hold(terms, bounds[:, LOW])


@inlined
def _advance_move(workload: Workload, hole: Struct, inner: Struct) -> bool:
    """Go on to the hole's next move, and describe the inner hole. Return False if there is none."""
    for number in range(hole.move + 1, len(workload.moves)):
        move = workload.moves[number]
        inner.bytes = hole.bytes - move.bytes
        if move.precedence < hole.precedence or inner.bytes < move.least_hole_bytes:
            continue
        if move.operation == Operation.BRACKET:
            takes_any_expression = hole.precedence <= Precedence.OR and not hole.touch
            if takes_any_expression:
                continue
            inner.touch = 0
        else:
            # The inner hole is at one end of this one, and touches any keyword at that end.
            end = TOUCH_BEFORE if move.is_hole_left else TOUCH_AFTER
            inner.touch = move.hole_touch | (hole.touch & end)
        inner.precedence = move.hole_precedence
        # Every descent splits the large holes, so that the shares come out even. A hole that is
        # just one byte too long for the bank is small, since any split of it is the last.
        is_small = inner.bytes <= workload.largest_banked + 1
        inner.is_shared = hole.is_shared and not is_small
        hole.move = number
        hole.operation = move.operation
        hole.is_inner_left = move.is_hole_left
        hole.operand = workload.starts[move.operand_bytes] - 1  # just before the first
        hole.last_operand = workload.starts[move.operand_bytes + 1] - 1
        return True
    return False


@inlined
def _advance_operand(terms: Terms, workload: Workload, stack: Stack, depth: int) -> bool:
    """Go on to the next operand that leaves the inner hole a possible value on every row.

    Set the inner hole's bounds, or return False if the present move has no such operand left.
    """
    hole = stack.holes[depth]
    inner = stack.holes[depth + 1]
    bounds = stack.bounds[depth]
    inner_bounds = stack.bounds[depth + 1]
    move = workload.moves[hole.move]
    end = TOUCH_AFTER if move.is_hole_left else TOUCH_BEFORE
    touch = move.operand_touch | (hole.touch & end)
    takes_only_its_share = hole.is_shared and not inner.is_shared
    while hole.operand < hole.last_operand:
        hole.operand += 1
        facts = terms.facts[hole.operand]
        if facts.precedence < move.operand_precedence:
            return False  # the terms after this one bind no more tightly
        if not suits_keywords(facts, touch) or _is_tried_elsewhere(hole, move, facts):
            continue
        if takes_only_its_share and (hole.operand + hole.move) % workload.shares != workload.share:
            continue
        if is_redundant(terms, stack, depth, workload.literal_sizes):
            continue
        values = terms.values[hole.operand]
        if narrow(hole.operation, hole.is_inner_left, values, bounds, inner_bounds, stack.numbers):
            inner.is_new = True
            inner.demand = _inner_demand(hole.demand, facts.is_constant, inner_bounds)
            return True
    return False


@inlined
def _is_tried_elsewhere(hole: Struct, move: Struct, operand: Struct) -> bool:
    """Return whether another move covers this split, as `x+b` does `b+x`, or another search."""
    can_change_sides = operand.precedence >= move.hole_precedence and not hole.touch
    if move.has_mirror and can_change_sides:
        return True
    return bool(operand.is_constant and hole.skips_thresholds and move.operand_may_be_threshold)


@inlined
def _inner_demand(demand: int, is_operand_constant: bool, inner_bounds: Doubles) -> int:
    """Return what the inner hole demands of a term, given what the hole around it does."""
    # A constant makes no two rows differ, so that is still up to the inner hole.
    if is_operand_constant and demand != NO_DEMAND:
        return demand
    least = -inf
    most = inf
    for row in range(len(inner_bounds)):
        least = max(least, inner_bounds[row, LOW])
        most = min(most, inner_bounds[row, HIGH])
    one_value_suits_every_row = least <= most
    return NO_DEMAND if one_value_suits_every_row else MUST_VARY


@inlined
def _as_views(
    terms: Terms, tries: Tries, workload: Workload, stack: Stack, scratch: Scratch
) -> tuple[Terms, Tries, Workload, Stack, Scratch]:
    """Return the same records with a `view` for each array. This changes nothing but the speed."""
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
        workload.largest_banked,
        view(workload.literal_sizes),
        workload.shares,
        workload.share,
    )
    stack = Stack(
        view(stack.holes), view(stack.bounds), view(stack.goals), view(stack.sides), stack.numbers
    )
    scratch = Scratch(
        view(scratch.survivors),
        view(scratch.candidates),
        view(scratch.fillers),
        view(scratch.values),
        view(scratch.floors),
        view(scratch.ceilings),
        view(scratch.results),
        view(scratch.operands),
    )
    return terms, tries, workload, stack, scratch
