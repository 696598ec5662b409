"""The bank: every short expression, built from the leaves up, and kept once for its values.

`n+n` and `n*2` are equal on every row, so a longer expression needs only one of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles, apply_to_pairs, evaluate
from golf.search.engine.compiler import inlined, kernel
from golf.search.engine.terms import (
    FACTS,
    LEAF,
    NOTHING,
    TOUCH_AFTER,
    TOUCH_ALL,
    TOUCH_BEFORE,
    Indices,
    Struct,
    Structs,
    Terms,
    empty_slots,
    fill_slots,
    keep_new,
)
from golf.search.expression import Compound, Expression
from golf.search.grammar import (
    MOST_BYTES,
    Grammar,
    Numbers,
    Operation,
    Operator,
    Place,
    Precedence,
    Touch,
)

BLOCK = 256  # drafts that are worked out in one vectorised loop
BATCH = 256 * BLOCK  # drafts for each call of compiled code, which cannot be interrupted
# Work is counted in units of about a nanosecond.
WORK_PER_BATCH = 50_000
WORK_PER_VALUE = 3


class Recipe(NamedTuple):
    """An operator to put between each of the `lefts` and each of the `rights`."""

    operator: int  # its number in the grammar
    operation: int
    precedence: int
    bytes: int  # of each result
    numbers: Numbers
    lefts: Indices
    rights: Indices


class Bank:
    """Holds the terms of every size up to `largest_size`, and at most `room` of them.

    `leaves` gives the value on each row of each variable and literal. The terms are in order of
    size, and within a size those that bind most tightly come first.
    """

    def __init__(
        self, grammar: Grammar, leaves: Mapping[int | str, Sequence[int]], room: int
    ) -> None:
        self.grammar = grammar
        self.count = 1  # of the terms; NOTHING is the only one of size 0
        self.starts = [NOTHING, self.count]  # where each size starts, and where the last one ends
        self._room = room
        self._leaves = list(leaves)

        leaf_values = np.array(list(leaves.values()), float)
        self._rows = leaf_values.shape[1]
        # These take memory only as they are written.
        facts = np.zeros(room + len(leaves), FACTS)
        values = np.zeros((len(facts), self._rows))
        self.terms = Terms(facts, values, empty_slots(0))
        _describe_leaves(facts[:1], [""])
        facts["is_constant"][NOTHING] = True
        # The terms take the first `room` items, and all the leaves are stored after those. Each is
        # copied in among the terms if the bank grows to its size.
        _describe_leaves(facts[room:], self._leaves)
        values[room:] = leaf_values

    @property
    def largest_size(self) -> int:
        return len(self.starts) - 2

    def leaves(self, size: int) -> Indices:
        """Return the leaves of this size, from their store after the terms."""
        stored = self.terms.facts[self._room :]
        return self._room + np.flatnonzero(stored["bytes"] == size)

    def fitting(self, size: int, place: Place) -> Indices:
        """Return the terms of this size that can stand in this place."""
        start = self.starts[size]
        facts = self.terms.facts[start : self.starts[size + 1]]
        binds_tightly = facts["precedence"] >= place.precedence
        needs_no_space = facts["touch"] & int(place.touch) == int(place.touch)
        return (start + np.flatnonzero(binds_tightly & needs_no_space)).astype(np.int32)

    def expression(self, term: int) -> Expression:
        if term == NOTHING:
            return ""
        facts = self.terms.facts[term]
        if facts["operator"] == LEAF:
            return self._leaves[int(facts["left"])]
        operator = self.grammar.operators[facts["operator"]]
        return Compound(operator, self.expression(facts["left"]), self.expression(facts["right"]))

    def values_of(self, expression: Expression) -> Doubles:
        """Return the value on each row of any expression, whether or not it is in the bank."""
        return evaluate(expression, self._leaf_values, self.grammar.numbers)

    def grow(self) -> Iterator[int]:
        """Add the next size, and yield the work of each step. Raise MemoryError if out of room."""
        size = self.largest_size + 1
        self._add_leaves(size)
        for recipe in self._recipes(size):
            yield from self._add_compounds(recipe)
        self.starts.append(self.count)

    def _leaf_values(self, leaf: int | str) -> Doubles:
        if isinstance(leaf, int):
            return np.full(self._rows, float(leaf))
        values: Doubles = self.terms.values[self._room + self._leaves.index(leaf)]
        return values

    def _recipes(self, size: int) -> Iterator[Recipe]:
        """Yield the ways to make terms of this size, with the tightest operators first."""
        operators = sorted(enumerate(self.grammar.operators), key=lambda pair: -pair[1].precedence)
        for number, operator in operators:
            for left_size, right_size in _operand_sizes(operator, size):
                yield Recipe(
                    operator=number,
                    operation=operator.operation.value,
                    precedence=operator.precedence.value,
                    bytes=size,
                    numbers=self.grammar.numbers,
                    lefts=self.fitting(left_size, operator.left or Place()),
                    rights=self.fitting(right_size, operator.right),
                )

    def _add_leaves(self, size: int) -> None:
        leaves = self.leaves(size)
        self._make_room(len(leaves))
        drafts = slice(self.count, self.count + len(leaves))
        self.terms.facts[drafts] = self.terms.facts[leaves]
        self.terms.values[drafts] = self.terms.values[leaves]
        self.count = keep_new(self.terms, self.count, len(leaves))

    def _add_compounds(self, recipe: Recipe) -> Iterator[int]:
        pairs = len(recipe.lefts) * len(recipe.rights)
        for start in range(0, pairs, BATCH):
            drafts = min(BATCH, pairs - start)
            self._make_room(drafts)
            self.count = _combine(self.terms, self.count, recipe, start, start + drafts)
            yield WORK_PER_BATCH + WORK_PER_VALUE * drafts * self._rows

    def _make_room(self, drafts: int) -> None:
        needed = self.count + drafts
        if needed > self._room:
            raise MemoryError
        if needed > len(self.terms.slots) // 2:  # a fuller hash table would be slow
            self.terms = self.terms._replace(slots=empty_slots(needed))
            fill_slots(self.terms, self.count)


def _operand_sizes(operator: Operator, size: int) -> list[tuple[int, int]]:
    """Return each pair of sizes, left and right, that makes this size with the operator."""
    both = size - len(operator.symbol)
    if operator.left:
        return [(left, both - left) for left in range(1, both)]
    return [(0, both)] if both > 0 else []


def _describe_leaves(facts: Structs, leaves: Sequence[int | str]) -> None:
    facts["left"] = np.arange(len(leaves))
    facts["operator"] = LEAF
    # The field is small, and any length past the most is as good as another.
    facts["bytes"] = [min(len(str(leaf)), MOST_BYTES + 1) for leaf in leaves]
    facts["precedence"] = Precedence.ATOM
    facts["touch"] = [_touch_of(leaf) for leaf in leaves]


def _touch_of(leaf: int | str) -> Touch:
    """Return the keywords that can touch a leaf. Python reads `1or`, but not `0or` or `nor`."""
    if leaf == "":
        return Touch.ALL
    if isinstance(leaf, str):
        return Touch.NONE
    return Touch.AND_AFTER if leaf == 0 else Touch.AFTER


@kernel
def _combine(terms: Terms, count: int, recipe: Recipe, start: int, end: int) -> int:
    """Add the recipe's pairs of operands from `start` up to `end`. Return the count of terms."""
    rows = terms.values.shape[1]
    # The rows of a block's drafts are laid end to end, so that one loop works them all out.
    left_values = np.empty(BLOCK * rows)
    right_values = np.empty(BLOCK * rows)
    all_values = terms.values.reshape(-1)
    for first_pair in range(start, end, BLOCK):
        drafts = min(BLOCK, end - first_pair)
        for i in range(drafts):
            pair = first_pair + i
            left = recipe.lefts[pair // len(recipe.rights)]
            right = recipe.rights[pair % len(recipe.rights)]
            _describe_compound(terms.facts, terms.facts[count + i], recipe, left, right)
            for row in range(rows):
                left_values[i * rows + row] = terms.values[left, row]
                right_values[i * rows + row] = terms.values[right, row]
        results = all_values[count * rows : (count + drafts) * rows]
        apply_to_pairs(recipe.operation, left_values, right_values, results, recipe.numbers)
        count = keep_new(terms, count, drafts)
    return count


@inlined
def _describe_compound(facts: Structs, new: Struct, recipe: Recipe, left: int, right: int) -> None:
    new.left = left
    new.right = right
    new.operator = recipe.operator
    new.bytes = recipe.bytes
    new.precedence = recipe.precedence
    new.is_twin = False
    if recipe.operation == Operation.BRACKET:
        new.touch = TOUCH_ALL
    else:
        new.touch = (facts[left].touch & TOUCH_BEFORE) | (facts[right].touch & TOUCH_AFTER)
