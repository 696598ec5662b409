"""An expression with a hole in it, as a stack of operators, and the terms that fill the hole.

The bank's terms of one size form a trie of their values on the first rows, a row at each depth.
Terms that agree on those rows are then tried, and mostly ruled out, as one.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles, apply_to_pairs
from golf.search.engine.bank import Bank, Indices, Structs, Terms
from golf.search.engine.compiler import inlined
from golf.search.grammar import MOST_BYTES, Numbers, Place, Precedence
from golf.search.table import Goal, common

DEPTH = 2
NO_TRIE = -1
# Each size has two tries for each of these, of the terms that bind at least that tightly. The
# second holds only terms that tell apart rows whose goals differ, as a hole among constants must.
BINDINGS = (Precedence.ANY.value, Precedence.PRODUCT.value, Precedence.PREFIX.value)
ROWS_TOLD_APART = 6
WORK_PER_TERM = 300  # to sort it into its tries
NODES_PER_TERM = (DEPTH + 1) * 2 * len(BINDINGS)

HOLE = np.dtype(
    [
        *((name, np.int64) for name in ("bytes", "precedence", "touch")),
        ("is_new", np.bool_),
        ("is_shared", np.bool_),  # among all the threads
        ("is_alone", np.bool_),  # everything around it is constant
        # How it is being split, to leave the next hole inside it.
        *((name, np.int64) for name in ("move", "operation", "operand", "last_operand")),
        ("is_left", np.bool_),
    ],
    align=True,
)
BLOCK = 512  # values that go through the operators together, and stay in the fastest cache
FEW = 16  # values that are quicker to try than to search among

uint: Any = np.uint64  # as an index, it spares Numba the test for a negative one


class Tries(NamedTuple):
    """Node i has `values[i]`, and its children, in order of value, start at `children[i]`.

    They end where those of node i + 1 start. Below the last depth are the terms themselves, whose
    numbers stand in `children`.
    """

    roots: Indices  # by size, by binding, and by whether the hole is alone
    values: Doubles
    children: Indices


class Forest:
    def __init__(self, bank: Bank, goals: Sequence[Goal]) -> None:
        self._bank, self._count = bank, 0
        pairs = combinations(range(min(len(goals), ROWS_TOLD_APART)), 2)
        self._conflicts = [(a, b) for a, b in pairs if not common(goals[a], goals[b])]
        nodes = NODES_PER_TERM * (len(bank.terms.facts) + 8 * MOST_BYTES)
        roots = np.full((MOST_BYTES + 1, len(BINDINGS), 2), NO_TRIE, np.int32)
        self.tries = Tries(roots, np.empty(nodes), np.empty(nodes, np.int32))
        for size in range(bank.size + 1, MOST_BYTES + 1):
            if len(leaves := bank.leaves(size)):
                self._plant(size, leaves)

    def add_last_size(self) -> int:
        """Make the tries of the bank's largest terms, and return the work done."""
        terms = np.arange(*self._bank.starts[-2:])
        self._plant(self._bank.size, terms)
        return WORK_PER_TERM * len(terms)

    def _plant(self, size: int, terms: Indices) -> None:
        columns = np.ascontiguousarray(self._bank.terms.values[terms, :ROWS_TOLD_APART].T)
        tells_apart = np.ones(len(terms), bool)
        for first, second in self._conflicts:
            tells_apart &= columns[first] != columns[second]
        order = np.lexsort(columns[:DEPTH][::-1])
        columns, tells_apart, terms = columns[:DEPTH, order], tells_apart[order], terms[order]
        precedences = self._bank.terms.facts["precedence"][terms]
        for binding, precedence in enumerate(BINDINGS):
            fits = precedences >= precedence
            for is_alone, chosen in enumerate(map(np.flatnonzero, [fits, fits & tells_apart])):
                self.tries.roots[size, binding, is_alone] = self._count
                self._add_trie(columns.take(chosen, 1), terms[chosen])

    def _add_trie(self, columns: Doubles, terms: Indices) -> None:
        """A node is known by the first term under it. Each depth has one more, to end the last."""
        is_first = np.zeros(len(terms) + 1, bool)
        is_first[[0, -1]] = True
        parents, values = np.array([0, len(terms)]), np.zeros(1)
        for column in columns:
            is_first[1:-1] |= column[1:] != column[:-1]
            firsts = np.flatnonzero(is_first)
            self._add_nodes(values, self._count + len(parents) + np.searchsorted(firsts, parents))
            parents, values = firsts, column[firsts[:-1]]
        self._add_nodes(values, self._count + len(parents) + parents)
        self._add_nodes(np.zeros(0), terms)

    def _add_nodes(self, values: Doubles, children: Indices) -> None:
        self.tries.values[self._count :][: len(values)] = values
        self.tries.children[self._count :][: len(children)] = children
        self._count += len(children)


class Stack(NamedTuple):
    """Hole 0 is the whole expression."""

    holes: Structs
    bounds: Doubles  # for each hole and row, the least and greatest value
    goals: Doubles  # for each row, the two ends of each run; NaN after the last
    numbers: Numbers


class Scratch(NamedTuple):
    survivors: Indices
    candidates: Indices
    values: Doubles  # the candidates'
    blocks: Doubles  # two that hold results by turns, and one for operands


def new_stack(goals: Sequence[Goal], size: int, place: Place, numbers: Numbers) -> Stack:
    runs = np.full((len(goals), max(map(len, goals)), 2), np.nan)
    for row, goal in enumerate(goals):
        runs[row, : len(goal)] = goal
    holes, bounds = np.zeros(size + 1, HOLE), np.empty((size + 1, len(goals), 2))
    ends = [(goal[0][0], goal[-1][1]) for goal in goals]
    bounds[0] = np.clip(ends, -numbers.limit, numbers.limit)
    whole = holes[0]
    whole["bytes"], whole["precedence"], whole["touch"] = size, *place
    whole["is_new"] = whole["is_shared"] = whole["is_alone"] = True
    return Stack(holes, bounds, runs, numbers)


def new_scratch(room: int) -> Scratch:
    survivors, candidates = np.empty((2, room + 1), np.int32)
    return Scratch(survivors, candidates, np.empty(room), np.empty((3, BLOCK)))


@inlined
def fill(terms: Terms, tries: Tries, stack: Stack, depth: int, scratch: Scratch) -> tuple[int, int]:
    """How many terms fill the hole, and the work done. The terms are left in `survivors`."""
    hole, rows = stack.holes[depth], terms.values.shape[1]
    binding = (hole.precedence >= BINDINGS[1]) + (hole.precedence >= BINDINGS[2])
    scratch.survivors[0], count, work = tries.roots[hole.bytes, binding, int(hole.is_alone)], 1, 0
    for row in range(rows):
        low, high = stack.bounds[depth, row, 0], stack.bounds[depth, row, 1]
        if row < DEPTH:
            count = _children_within(tries, count, low, high, scratch)
        else:
            count = _terms_within(terms, row, count, low, high, scratch)
        work += count
        count = _sift(terms, stack, depth, row, count, scratch)
        if count and row == min(rows, DEPTH) - 1:
            count = _terms_below(terms, tries, count, hole.precedence, hole.touch, scratch)
        if not count:
            break
    return count, work


@inlined
def _children_within(tries: Tries, count: int, low: float, high: float, scratch: Scratch) -> int:
    """Make candidates of the survivors' children. A few outside the bounds may be among them."""
    found = 0
    for parent in scratch.survivors[:count]:
        first, end = tries.children[uint(parent)], tries.children[uint(parent + 1)]
        if end - first > FEW and tries.values[uint(first)] < low:
            first += np.searchsorted(tries.values[first:end], low)
        if end - first > FEW and tries.values[uint(end - 1)] > high:
            end = first + np.searchsorted(tries.values[first:end], high, "right")
        for at in range(end - first):
            scratch.values[uint(found + at)] = tries.values[uint(first + at)]
            scratch.candidates[uint(found + at)] = first + at
        found += end - first
    return found


@inlined
def _terms_below(
    terms: Terms, tries: Tries, count: int, precedence: int, touch: int, scratch: Scratch
) -> int:
    found = 0
    for parent in scratch.survivors[:count]:
        for term in tries.children[tries.children[parent] : tries.children[parent + 1]]:
            facts = terms.facts[term]
            scratch.candidates[found] = term
            is_wanted = facts.touch & touch == touch if touch else not facts.is_twin
            found += is_wanted and facts.precedence >= precedence
    for i in range(found):
        scratch.survivors[i] = scratch.candidates[i]
    return found


@inlined
def _terms_within(
    terms: Terms, row: int, count: int, low: float, high: float, scratch: Scratch
) -> int:
    found = 0
    for term in scratch.survivors[:count]:
        value = terms.values[term, row]
        scratch.candidates[found], scratch.values[found] = term, value
        found += (low <= value) & (value <= high)
    return found


@inlined
def _sift(terms: Terms, stack: Stack, depth: int, row: int, count: int, scratch: Scratch) -> int:
    """Keep the candidates whose values, put in the hole, meet the goal on this row."""
    kept = 0
    for start in range(0, count, BLOCK):
        size = min(BLOCK, count - start)
        values = scratch.values[start:]
        for outer in range(depth - 1, -1, -1):
            hole = stack.holes[outer]
            operands, results = scratch.blocks[2, :size], scratch.blocks[outer & 1, :size]
            operands[:] = terms.values[hole.operand, row]
            a, b = (values, operands) if hole.is_left else (operands, values)
            apply_to_pairs(hole.operation, a, b, results, stack.numbers)
            values = results
        for run in range(stack.goals.shape[1]):
            low, high = stack.goals[row, run, 0], stack.goals[row, run, 1]
            for i in range(size):
                scratch.survivors[uint(kept)] = scratch.candidates[uint(start + i)]
                kept += (low <= values[i]) & (values[i] <= high)
    return kept
