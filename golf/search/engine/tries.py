"""The bank's terms, laid out so that they are quick to try in a hole.

The terms of one size form a trie of their values on the first rows, a row at each depth. Terms that
agree on those rows are then tried, and mostly ruled out, as one.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.bank import Bank, Indices
from golf.search.engine.compiler import kernel
from golf.search.grammar import MOST_BYTES, Precedence
from golf.search.table import Goal, common

DEPTH = 2
NO_TRIE = -1
# A size has a trie for each binding and each demand, of the terms that bind at least that tightly
# and meet the demand.
BINDINGS = (Precedence.ANY.value, Precedence.PRODUCT.value, Precedence.PREFIX.value)
# A term may be anything, or must not be constant, or must tell apart rows whose goals differ.
DEMANDS = NO_DEMAND, VARYING, TELLING = range(3)
ROWS_TOLD_APART = 12  # more would rule out few terms
NODES_PER_TERM = (DEPTH + 1) * len(DEMANDS) * len(BINDINGS)  # at most
WORK_PER_SIZE = 400_000  # in units of about a nanosecond
WORK_PER_TERM = 200  # to sort it into its tries


class Tries(NamedTuple):
    """Node i has `values[i]`, and its children, in order of value, start at `children[i]`.

    They end where those of node i + 1 start. Below the last depth are the terms themselves, whose
    ranks stand in `children`. A rank is a place in the order of the tries, so the terms that
    survive them have their values close together in each of the `columns`.
    """

    roots: Indices  # by size, by binding, and by demand
    values: Doubles
    children: Indices
    terms: Indices  # by rank
    columns: Doubles  # by row and by rank


class Forest:
    """The tries of every size, which grow with the bank."""

    def __init__(self, bank: Bank, goals: Sequence[Goal]) -> None:
        self._bank = bank
        self._nodes = self._ranks = 0
        pairs = combinations(range(min(len(goals), ROWS_TOLD_APART)), 2)
        self._conflicts = [(a, b) for a, b in pairs if not common(goals[a], goals[b])]
        # The spare room is for each trie's root, and the nodes that only end a depth.
        room = len(bank.terms.facts) + 8 * MOST_BYTES
        self.tries = Tries(
            roots=np.full((MOST_BYTES + 1, len(BINDINGS), len(DEMANDS)), NO_TRIE, np.int32),
            values=np.empty(NODES_PER_TERM * room),
            children=np.empty(NODES_PER_TERM * room, np.int32),
            terms=np.empty(room, np.int32),
            columns=np.empty((len(goals), room)),
        )
        for size in range(bank.size + 1, MOST_BYTES + 1):
            if len(leaves := bank.leaves(size)):
                self._plant(size, leaves)

    def add_last_size(self) -> int:
        """Make the tries of the bank's largest terms, and return the work done."""
        terms = np.arange(*self._bank.starts[-2:])
        self._plant(self._bank.size, terms)
        return WORK_PER_SIZE + WORK_PER_TERM * len(terms)

    def _plant(self, size: int, terms: Indices) -> None:
        first = self._ranks
        self._rank(terms)
        terms = self.tries.terms[first : self._ranks]
        columns = self.tries.columns[:, first : self._ranks]
        tells_apart = np.ones(len(terms), bool)
        for row, other in self._conflicts:
            tells_apart &= columns[row] != columns[other]
        facts = self._bank.terms.facts.take(terms)
        # A hole that touches a keyword may need a twin, and so makes no demand.
        meeting = {
            NO_DEMAND: np.ones(len(terms), bool),
            VARYING: ~facts["is_twin"] & ~facts["is_constant"],
            TELLING: ~facts["is_twin"] & tells_apart,
        }
        for binding, precedence in enumerate(BINDINGS):
            fits = facts["precedence"] >= precedence
            for demand in DEMANDS:
                chosen = np.flatnonzero(fits & meeting[demand])
                self.tries.roots[size, binding, demand] = self._nodes
                self._add_trie([column[chosen] for column in columns[:DEPTH]], first + chosen)

    def _rank(self, terms: Indices) -> None:
        """Give these terms the next ranks, in order of their values."""
        values = self._bank.terms.values
        order = np.lexsort(values[terms, :DEPTH].T[::-1])
        first, self._ranks = self._ranks, self._ranks + len(terms)
        self.tries.terms[first : self._ranks] = terms[order]
        _copy_values(values, self.tries, first, self._ranks)

    def _add_trie(self, columns: list[Doubles], ranks: Indices) -> None:
        """A node is known by the first term under it. Each depth has one more, to end the last."""
        is_first = np.zeros(len(ranks) + 1, bool)
        is_first[[0, -1]] = True
        parents = np.array([0, len(ranks)])
        values = np.zeros(1)
        for column in columns:
            is_first[1:-1] |= column[1:] != column[:-1]
            firsts = np.flatnonzero(is_first)
            self._add_nodes(values, self._nodes + len(parents) + np.searchsorted(firsts, parents))
            parents = firsts
            values = column[firsts[:-1]]
        self._add_nodes(values, self._nodes + len(parents) + parents)
        self._add_nodes(np.zeros(0), ranks)

    def _add_nodes(self, values: Doubles, children: Indices) -> None:
        self.tries.values[self._nodes :][: len(values)] = values
        self.tries.children[self._nodes :][: len(children)] = children
        self._nodes += len(children)


@kernel
def _copy_values(values: Doubles, tries: Tries, first: int, end: int) -> None:
    """Fill the columns for these ranks, from the bank's values."""
    for rank in range(first, end):
        term = tries.terms[rank]
        for row in range(values.shape[1]):
            tries.columns[row, rank] = values[term, row]
