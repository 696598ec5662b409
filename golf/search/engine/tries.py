"""The bank's terms, laid out so that they are quick to try in a hole.

The terms of one size are sorted by their values on the first rows, and a term's place in that order
is its rank. They form a trie, with a level for each of those rows. Terms that agree on those rows
are then tried, and mostly ruled out, as one.

Each size has more than one trie, so that a hole need not look at terms that could never fill it.
There is one for each binding and demand, of the terms that bind that tightly and meet that demand.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.bank import Bank
from golf.search.engine.compiler import inlined, kernel
from golf.search.engine.terms import Indices, Structs
from golf.search.grammar import MOST_BYTES, Precedence
from golf.search.table import Goal, common

TRIE_ROWS = 2  # the rows that have a level; the others are looked at term by term
NO_TRIE = -1  # in place of a root

BINDINGS = (Precedence.ANY.value, Precedence.PRODUCT.value, Precedence.PREFIX.value)
# What a hole may demand of a term.
NO_DEMAND = 0
MUST_VARY = 1  # it is not a constant
MUST_TELL_APART = 2  # its values differ on any two rows whose goals have nothing in common
DEMANDS = (NO_DEMAND, MUST_VARY, MUST_TELL_APART)
ROWS_TOLD_APART = 12  # more would rule out few terms

NODES_PER_TERM = (TRIE_ROWS + 1) * len(DEMANDS) * len(BINDINGS)  # at most
SPARE_TERMS = 8 * MOST_BYTES  # whose room is for the roots, and the nodes that only end a level
# Work is counted in units of about a nanosecond.
WORK_PER_SIZE = 400_000
WORK_PER_TERM = 200  # to sort it into its tries


class Tries(NamedTuple):
    """The nodes of all the tries, in flat arrays.

    Node i has `values[i]`. Its children are the nodes from `children[i]` up to `children[i + 1]`,
    in order of value, so a level ends with a spare node that says where the last children stop.
    The lowest level is different: it has a node for each term, whose `children` is the term's rank.

    This is the trie of three terms, with the ranks 40, 41 and 42. Their values are 0, 0 and 5 on
    the first row, and 7, 7 and 3 on the second. A dot is never read.

                    root      first row    second row    terms
        node        0  1      2  3  4      5   6   7      8   9  10
        values      .  .      0  5  .      7   3   .      .   .   .
        children    2  4      5  6  7      8  10  11     40  41  42

    `columns` is a copy of the bank's values in order of rank, so that the terms under one node are
    close together in memory.
    """

    roots: Indices  # by size, by binding, and by demand
    values: Doubles
    children: Indices
    terms: Indices  # by rank
    columns: Doubles  # by row and by rank


class Forest:
    """Builds the tries of every size, as the bank grows."""

    def __init__(self, bank: Bank, goals: Sequence[Goal]) -> None:
        self._bank = bank
        self._node_count = 0
        self._rank_count = 0
        pairs = combinations(range(min(len(goals), ROWS_TOLD_APART)), 2)
        self._conflicts = [(a, b) for a, b in pairs if not common(goals[a], goals[b])]
        room = len(bank.terms.facts) + SPARE_TERMS
        self.tries = Tries(
            roots=np.full((MOST_BYTES + 1, len(BINDINGS), len(DEMANDS)), NO_TRIE, np.int32),
            values=np.empty(NODES_PER_TERM * room),
            children=np.empty(NODES_PER_TERM * room, np.int32),
            terms=np.empty(room, np.int32),
            columns=np.empty((len(goals), room)),
        )
        # A long name or literal can fill a hole before the bank has reached its size.
        for size in range(bank.largest_size + 1, MOST_BYTES + 1):
            leaves = bank.leaves(size)
            if len(leaves):
                self._add_tries(size, leaves)

    def add_largest_size(self) -> int:
        """Make the tries of the bank's largest terms, and return the work done."""
        size = self._bank.largest_size
        terms = np.arange(self._bank.starts[size], self._bank.starts[size + 1])
        self._add_tries(size, terms)
        return WORK_PER_SIZE + WORK_PER_TERM * len(terms)

    def _add_tries(self, size: int, terms: Indices) -> None:
        ranks = self._rank(terms)
        facts = self._bank.terms.facts.take(self.tries.terms[ranks])
        columns = self.tries.columns[:, ranks]
        meeting = self._meeting_each_demand(facts, columns)
        for binding, precedence in enumerate(BINDINGS):
            binds_tightly = facts["precedence"] >= precedence
            for demand in DEMANDS:
                chosen = np.flatnonzero(binds_tightly & meeting[demand])
                levels = [column[chosen] for column in columns[:TRIE_ROWS]]
                self.tries.roots[size, binding, demand] = self._node_count
                self._add_trie(levels, ranks.start + chosen)

    def _rank(self, terms: Indices) -> slice:
        """Give these terms the next ranks, in order of their values, and return those ranks."""
        values = self._bank.terms.values
        sort_keys = values[terms, :TRIE_ROWS].T
        order = np.lexsort(sort_keys[::-1])  # for which the last key counts most
        ranks = slice(self._rank_count, self._rank_count + len(terms))
        self._rank_count = ranks.stop
        self.tries.terms[ranks] = terms[order]
        _copy_values(values, self.tries, ranks.start, ranks.stop)
        return ranks

    def _meeting_each_demand(
        self, facts: Structs, columns: Doubles
    ) -> dict[int, NDArray[np.bool_]]:
        """Return, for each demand, which of these terms meet it."""
        tells_apart = np.ones(len(facts), bool)
        for row, other in self._conflicts:
            tells_apart &= columns[row] != columns[other]
        # Only a hole that touches a keyword may need a twin, and such a hole makes no demand.
        return {
            NO_DEMAND: np.ones(len(facts), bool),
            MUST_VARY: ~facts["is_twin"] & ~facts["is_constant"],
            MUST_TELL_APART: ~facts["is_twin"] & tells_apart,
        }

    def _add_trie(self, columns: list[Doubles], ranks: Indices) -> None:
        """Add the trie of some sorted terms, given their values on each row that has a level.

        A node covers a run of the terms, so a level is the list of places where its runs start,
        and then the end. In the example that `Tries` draws, the root's level is [0, 3], and the
        first row's is [0, 2, 3].
        """
        count = len(ranks)
        starts = np.array([0, count])
        values = np.zeros(1)  # the root's, which is never read
        is_start = np.zeros(count + 1, bool)
        is_start[starts] = True
        for column in columns:
            is_start[1:count] |= column[1:] != column[:-1]
            starts_below = np.flatnonzero(is_start)
            self._add_level(values, np.searchsorted(starts_below, starts))
            starts = starts_below
            values = column[starts[:-1]]
        self._add_level(values, starts)
        self._add_children(ranks)  # the lowest level, which has ranks in place of nodes

    def _add_level(self, values: Doubles, first_children: Indices) -> None:
        """Add nodes, given where each one's children start in the level that will be added next."""
        start = self._node_count
        next_level = start + len(first_children)
        self.tries.values[start : start + len(values)] = values
        self._add_children(next_level + first_children)

    def _add_children(self, children: Indices) -> None:
        start = self._node_count
        self._node_count += len(children)
        self.tries.children[start : self._node_count] = children


@inlined
def root_for(tries: Tries, size: int, precedence: int, demand: int) -> int:
    """Return the root of the smallest trie that has every term like this, or NO_TRIE."""
    binding = len(BINDINGS) - 1
    while BINDINGS[binding] > precedence:
        binding -= 1
    return int(tries.roots[size, binding, demand])


@kernel
def _copy_values(values: Doubles, tries: Tries, start: int, end: int) -> None:
    """Fill the columns for these ranks, from the bank's values."""
    for rank in range(start, end):
        term = tries.terms[rank]
        for row in range(values.shape[1]):
            tries.columns[row, rank] = values[term, row]
