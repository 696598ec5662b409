"""Filling a hole from the bank. Terms are ruled out a row at a time, in vectorised blocks."""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles, apply_to_pairs
from golf.search.engine.bank import Indices, Terms
from golf.search.engine.compiler import inlined
from golf.search.engine.holes import ABOVE, BELOW, Stack
from golf.search.engine.tries import BINDINGS, DEPTH, NO_DEMAND, Tries

BLOCK = 512  # values that go through the operators together, and stay in the fastest cache
FEW = 16  # values that are quicker to try than to search among

uint: Any = np.uint64  # as an index, it spares Numba the test for a negative one


class Scratch(NamedTuple):
    """The memory that one thread fills holes in."""

    survivors: Indices  # of the rows so far: nodes of a trie at first, then ranks, and last terms
    candidates: Indices  # for the next row
    values: Doubles  # the candidates'
    gaps: Doubles  # for each survivor, the two values between which a threshold must be
    blocks: Doubles  # two that hold results by turns, and one for operands


def new_scratch(room: int) -> Scratch:
    survivors, candidates = np.empty((2, room + 1), np.int32)
    return Scratch(survivors, candidates, np.empty(room), np.empty((2, room)), np.empty((3, BLOCK)))


@inlined
def fill(terms: Terms, tries: Tries, stack: Stack, depth: int, scratch: Scratch) -> tuple[int, int]:
    """Put the terms that fit the hole in `survivors`. Return their count and the values tried."""
    hole = stack.holes[depth]
    count, tried = _walk_trie(terms, tries, stack, depth, scratch)
    if len(stack.sides):
        count, tried_later = _separate(terms, tries, stack, depth, count, scratch)
    else:
        count, tried_later = _sift_later_rows(terms, tries, stack, depth, count, scratch)
    count = _fitting_terms(terms, tries, count, hole.precedence, hole.touch, scratch)
    return count, tried + tried_later


@inlined
def _walk_trie(
    terms: Terms, tries: Tries, stack: Stack, depth: int, scratch: Scratch
) -> tuple[int, int]:
    """Find the ranks that survive the rows in the trie. Return their count and the values tried."""
    hole = stack.holes[depth]
    bounds = stack.bounds[depth]
    binding = (hole.precedence >= BINDINGS[1]) + (hole.precedence >= BINDINGS[2])
    demand = NO_DEMAND if hole.touch else hole.demand
    scratch.survivors[0] = tries.roots[hole.bytes, binding, demand]
    rows = min(len(bounds), DEPTH)
    count = 1
    tried = 0
    for row in range(rows):
        count = _children_within(tries, count, bounds[row, 0], bounds[row, 1], scratch)
        tried += count
        if row + 1 < rows:
            low = bounds[row + 1, 0]
            high = bounds[row + 1, 1]
            if -stack.numbers.limit < low or high < stack.numbers.limit:
                count = _with_children_near(tries, count, low, high, scratch)
        count = _sift(terms, stack, depth, row, count, scratch)
    return _ranks_below(tries, count, scratch), tried


@inlined
def _sift_later_rows(
    terms: Terms, tries: Tries, stack: Stack, depth: int, count: int, scratch: Scratch
) -> tuple[int, int]:
    """Keep the survivors that meet every other goal. Return their count and the values tried."""
    bounds = stack.bounds[depth]
    tried = 0
    for row in range(DEPTH, len(bounds)):
        if not count:
            break
        tried += count
        count = _ranks_within(tries.columns[row], count, bounds[row, 0], bounds[row, 1], scratch)
        count = _sift(terms, stack, depth, row, count, scratch)
    return count, tried


@inlined
def _children_within(tries: Tries, count: int, low: float, high: float, scratch: Scratch) -> int:
    """Make candidates of the survivors' children. A few outside the bounds may be among them."""
    found = 0
    for parent in scratch.survivors[:count]:
        first = tries.children[uint(parent)]
        end = tries.children[uint(parent + 1)]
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
def _with_children_near(tries: Tries, count: int, low: float, high: float, scratch: Scratch) -> int:
    """Keep the candidates whose children are not all to one side of the bounds."""
    kept = 0
    for node in scratch.candidates[:count]:
        least = tries.values[uint(tries.children[uint(node)])]
        most = tries.values[uint(tries.children[uint(node + 1)] - 1)]
        scratch.candidates[uint(kept)] = node
        scratch.values[uint(kept)] = tries.values[uint(node)]
        kept += (least <= high) & (low <= most)
    return kept


@inlined
def _ranks_below(tries: Tries, count: int, scratch: Scratch) -> int:
    """Replace the surviving nodes with the ranks of their terms."""
    found = 0
    for parent in scratch.survivors[:count]:
        for child in range(tries.children[uint(parent)], tries.children[uint(parent + 1)]):
            scratch.candidates[uint(found)] = tries.children[uint(child)]
            found += 1
    for i in range(found):
        scratch.survivors[i] = scratch.candidates[i]
    return found


@inlined
def _ranks_within(column: Doubles, count: int, low: float, high: float, scratch: Scratch) -> int:
    """Make candidates of the survivors whose values are within the bounds."""
    found = 0
    for rank in scratch.survivors[:count]:
        value = column[uint(rank)]
        scratch.candidates[uint(found)] = rank
        scratch.values[uint(found)] = value
        found += (low <= value) & (value <= high)
    return found


@inlined
def _sift(terms: Terms, stack: Stack, depth: int, row: int, count: int, scratch: Scratch) -> int:
    """Keep the candidates whose values, put in the hole, meet the goal on this row."""
    kept = 0
    for start in range(0, count, BLOCK):
        values = scratch.values[start : min(start + BLOCK, count)]
        results = _put_in_hole(terms, stack, depth, row, values, scratch)
        for run in range(stack.goals.shape[1]):
            low = stack.goals[row, run, 0]
            high = stack.goals[row, run, 1]
            for i in range(len(results)):
                scratch.survivors[uint(kept)] = scratch.candidates[uint(start + i)]
                kept += (low <= results[i]) & (results[i] <= high)
    return kept


@inlined
def _separate(
    terms: Terms, tries: Tries, stack: Stack, depth: int, count: int, scratch: Scratch
) -> tuple[int, int]:
    """Keep the survivors with a gap for a threshold. Return their count and the values tried."""
    floors = scratch.gaps[0]
    ceilings = scratch.gaps[1]
    floors[:count] = -inf
    ceilings[:count] = inf
    tried = 0
    for row in range(len(stack.sides)):
        side = stack.sides[row]
        column = tries.columns[row]
        kept = 0
        for start in range(0, count, BLOCK):
            values = scratch.values[: min(BLOCK, count - start)]
            for i in range(len(values)):
                values[i] = column[uint(scratch.survivors[uint(start + i)])]
            results = _put_in_hole(terms, stack, depth, row, values, scratch)
            for i in range(len(results)):
                at = uint(start + i)
                result = results[i]
                floor = max(floors[at], result) if side == BELOW else floors[at]
                ceiling = min(ceilings[at], result) if side == ABOVE else ceilings[at]
                scratch.survivors[uint(kept)] = scratch.survivors[at]
                floors[uint(kept)] = floor
                ceilings[uint(kept)] = ceiling
                kept += (floor < ceiling) & (not np.isnan(result))
        tried += count
        count = kept
        if not count:
            break
    return count, tried


@inlined
def _put_in_hole(
    terms: Terms, stack: Stack, depth: int, row: int, values: Doubles, scratch: Scratch
) -> Doubles:
    """Return the whole expression's value on this row, for each of a block of the hole's."""
    operands = scratch.blocks[2, : len(values)]
    for outer in range(depth - 1, -1, -1):
        hole = stack.holes[outer]
        results = scratch.blocks[outer & 1, : len(values)]
        operands[:] = terms.values[hole.operand, row]
        a, b = (values, operands) if hole.is_left else (operands, values)
        apply_to_pairs(hole.operation, a, b, results, stack.numbers)
        values = results
    return values


@inlined
def _fitting_terms(
    terms: Terms, tries: Tries, count: int, precedence: int, touch: int, scratch: Scratch
) -> int:
    """Replace the surviving ranks with those of their terms that can be written in the hole."""
    found = 0
    for rank in scratch.survivors[:count]:
        term = tries.terms[rank]
        facts = terms.facts[term]
        is_wanted = facts.touch & touch == touch if touch else not facts.is_twin
        if is_wanted and facts.precedence >= precedence:
            scratch.survivors[found] = term
            found += 1
    return found
