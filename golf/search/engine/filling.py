"""Filling a hole: finding the terms of the bank that, put in it, meet the goal on every row.

Terms are ruled out a row at a time. The survivors of the rows so far become candidates for the next
row, if their values there are within the hole's bounds. Each candidate's value then goes through
the operators around the hole, and those that meet the row's goal are the new survivors.

These are the search's hottest loops, so they filter with no branch. Each item is written to the
end of the list, and `kept += is_good` then decides whether the next one writes over it.
"""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles, apply_to_pairs
from golf.search.engine.bounds.intervals import HIGH, LOW
from golf.search.engine.compiler import inlined
from golf.search.engine.holes import ABOVE, BELOW, Stack
from golf.search.engine.terms import Indices, Terms, suits_keywords
from golf.search.engine.tries import NO_DEMAND, TRIE_ROWS, Tries, root_for

BLOCK = 512  # values that go through the operators together, and stay in the fastest cache
FEW = 16  # values that are quicker to try than to search among

uint: Any = np.uint64  # as an index, it spares Numba the test for a negative one


class Scratch(NamedTuple):
    """The memory that one thread fills holes in.

    The functions here pass each other a `count`, of the survivors or candidates now in use.

    On the rows that have a level in the trie, a survivor or a candidate is a node, which stands for
    a group of terms. `_ranks_below` then opens the groups, and from there on it is one term's rank.
    """

    survivors: Indices  # of the rows so far
    candidates: Indices  # for the next row
    fillers: Indices  # the result: the terms that fit the hole
    values: Doubles  # the candidates'
    # For each survivor, the two values between which a threshold must be.
    floors: Doubles
    ceilings: Doubles
    results: Doubles  # two blocks, so that each operator can read what the last one wrote
    operands: Doubles  # one block


def new_scratch(room: int) -> Scratch:
    """Return the memory for a bank that has room for this many terms."""
    return Scratch(
        # A filter writes one item past those that it keeps.
        survivors=np.empty(room + 1, np.int32),
        candidates=np.empty(room + 1, np.int32),
        fillers=np.empty(room, np.int32),
        values=np.empty(room),
        floors=np.empty(room),
        ceilings=np.empty(room),
        results=np.empty((2, BLOCK)),
        operands=np.empty(BLOCK),
    )


@inlined
def fill(terms: Terms, tries: Tries, stack: Stack, depth: int, scratch: Scratch) -> tuple[int, int]:
    """Put the terms that fit the hole in `fillers`. Return their count and the values tried."""
    hole = stack.holes[depth]
    count, tried = _walk_trie(terms, tries, stack, depth, scratch)
    if len(stack.sides):
        count, tried_later = _sift_for_threshold(terms, tries, stack, depth, count, scratch)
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
    demand = NO_DEMAND if hole.touch else hole.demand
    scratch.survivors[0] = root_for(tries, hole.bytes, hole.precedence, demand)
    rows = min(len(bounds), TRIE_ROWS)
    count = 1
    tried = 0
    for row in range(rows):
        count = _children_within(tries, count, bounds[row, LOW], bounds[row, HIGH], scratch)
        tried += count
        # A look at the next row's bounds is cheaper than the operators, if that row has any.
        if row + 1 < rows:
            low = bounds[row + 1, LOW]
            high = bounds[row + 1, HIGH]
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
    for row in range(TRIE_ROWS, len(bounds)):
        if not count:
            break
        tried += count
        column = tries.columns[row]
        count = _ranks_within(column, count, bounds[row, LOW], bounds[row, HIGH], scratch)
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
    """Make survivors of the candidates whose values, put in the hole, meet this row's goal."""
    kept = 0
    for start in range(0, count, BLOCK):
        values = scratch.values[start : min(start + BLOCK, count)]
        results = _put_in_hole(terms, stack, depth, row, values, scratch)
        for run in range(stack.goals.shape[1]):
            low = stack.goals[row, run, LOW]
            high = stack.goals[row, run, HIGH]
            for i in range(len(results)):
                scratch.survivors[uint(kept)] = scratch.candidates[uint(start + i)]
                kept += (low <= results[i]) & (results[i] <= high)
    return kept


@inlined
def _sift_for_threshold(
    terms: Terms, tries: Tries, stack: Stack, depth: int, count: int, scratch: Scratch
) -> tuple[int, int]:
    """Keep the survivors with a gap for a threshold. Return their count and the values tried.

    A survivor's floor is its highest result on a row that must be below the threshold, and its
    ceiling is its lowest on a row that must be above. It is ruled out once the two meet.
    """
    floors = scratch.floors
    ceilings = scratch.ceilings
    floors[:count] = -inf
    ceilings[:count] = inf
    tried = 0
    for row in range(len(stack.sides)):
        if not count:
            break
        tried += count
        side = stack.sides[row]
        column = tries.columns[row]
        kept = 0
        for start in range(0, count, BLOCK):
            values = scratch.values[: min(BLOCK, count - start)]
            for i in range(len(values)):
                rank = scratch.survivors[uint(start + i)]
                values[i] = column[uint(rank)]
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
        count = kept
    return count, tried


@inlined
def _put_in_hole(
    terms: Terms, stack: Stack, depth: int, row: int, values: Doubles, scratch: Scratch
) -> Doubles:
    """Return the whole expression's value on this row, for each of these values of the hole."""
    operands = scratch.operands[: len(values)]
    for outer_depth in range(depth - 1, -1, -1):
        outer = stack.holes[outer_depth]
        results = scratch.results[outer_depth % 2, : len(values)]
        operands[:] = terms.values[outer.operand, row]
        lefts = values if outer.is_inner_left else operands
        rights = operands if outer.is_inner_left else values
        apply_to_pairs(outer.operation, lefts, rights, results, stack.numbers)
        values = results
    return values


@inlined
def _fitting_terms(
    terms: Terms, tries: Tries, count: int, precedence: int, touch: int, scratch: Scratch
) -> int:
    """Make fillers of the survivors that can be written in the hole, and return their count."""
    found = 0
    for rank in scratch.survivors[:count]:
        term = tries.terms[rank]
        facts = terms.facts[term]
        if suits_keywords(facts, touch) and facts.precedence >= precedence:
            scratch.fillers[found] = term
            found += 1
    return found
