"""The bank: every short expression, built bottom-up, and kept once for each vector of values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.arithmetic import Doubles, apply_to_pairs, evaluate
from golf.search.engine.compiler import inlined, kernel
from golf.search.expression import Compound, Expression
from golf.search.grammar import MOST_BYTES, Grammar, Numbers, Operation, Place, Precedence, Touch

Structs = NDArray[Any]
Indices = NDArray[np.signedinteger[Any]]

# A twin has the values of an earlier term, and is kept only because a keyword can touch it.
TERM = np.dtype(
    [
        ("left", np.int32),
        ("right", np.int32),
        ("hash", np.int32),
        ("operator", np.int8),
        ("bytes", np.int8),
        ("precedence", np.int8),
        ("touch", np.int8),
        ("is_twin", np.bool_),
        ("is_constant", np.bool_),
    ],
    align=True,
)
NOTHING = 0  # the term on the left of a prefix: it has no bytes, and marks a free slot
LEAF = -1  # in place of an operator
BEFORE = Touch.BEFORE.value
AFTER = Touch.AFTER.value
ALL = Touch.ALL.value
BLOCK = 256  # terms that are worked out in one vectorised loop
# Work is counted in units of about a nanosecond.
WORK_PER_BATCH = 50_000
WORK_PER_VALUE = 3
MIXER = np.uint64(0x9E3779B97F4A7C15)


class Terms(NamedTuple):
    """Term i is `facts[i]`, with `values[i]` on the rows. `slots` is a hash table of them."""

    facts: Structs
    values: Doubles
    slots: Indices


class Recipe(NamedTuple):
    """What the terms of one batch have in common."""

    operator: int
    operation: int
    precedence: int
    bytes: int
    numbers: Numbers
    lefts: Indices
    rights: Indices


class Bank:
    """Terms are in order of size, and within a size those that bind most tightly come first."""

    def __init__(
        self, grammar: Grammar, leaves: Mapping[int | str, Sequence[int]], room: int
    ) -> None:
        self.grammar = grammar
        self.starts = [NOTHING, NOTHING + 1]  # where each size starts, and where the last one ends
        self._count = self.starts[-1]
        self._room = room
        self._leaves = list(leaves)
        # These take memory only as they are written.
        values = np.zeros((room + len(leaves), len(leaves[self._leaves[0]])))
        self.terms = Terms(np.zeros(len(values), TERM), values, _slots(0))
        self.terms.facts[NOTHING] = (0, 0, 0, LEAF, 0, Precedence.ATOM, ALL, False, True)
        # Leaves wait past the end, since one may be longer than any size that the bank reaches.
        self.terms.facts[room:] = list(map(_leaf_facts, range(len(leaves)), leaves))
        values[room:] = list(leaves.values())

    @property
    def size(self) -> int:
        return len(self.starts) - 2

    def leaves(self, size: int) -> Indices:
        return self._room + np.flatnonzero(self.terms.facts["bytes"][self._room :] == size)

    def expression(self, term: int) -> Expression:
        if term == NOTHING:
            return ""
        facts = self.terms.facts[term]
        if facts["operator"] == LEAF:
            return self._leaves[int(facts["left"])]
        operands = self.expression(facts["left"]), self.expression(facts["right"])
        return Compound(self.grammar.operators[facts["operator"]], *operands)

    def values_of(self, expression: Expression) -> Doubles:
        """Return the value on each row of any expression, whether or not it is in the bank."""
        return evaluate(expression, self._leaf_values, self.grammar.numbers)

    def _leaf_values(self, leaf: int | str) -> Doubles:
        if isinstance(leaf, int):
            return np.full(self.terms.values.shape[1], float(leaf))
        values: Doubles = self.terms.values[self._room + self._leaves.index(leaf)]
        return values

    def grow(self) -> Iterator[int]:
        """Add the next size, and yield the work done after each step."""
        size = self.size + 1
        self._add_leaves(size)
        operators = sorted(enumerate(self.grammar.operators), key=lambda pair: -pair[1].precedence)
        for number, operator in operators:
            rest = size - len(operator.symbol)
            codes = operator.operation.value, operator.precedence.value
            left_sizes = range(1, rest) if operator.left else range(min(rest, 1))
            for left_size in left_sizes:
                lefts = self.fitting(left_size, operator.left or Place())
                rights = self.fitting(rest - left_size, operator.right)
                recipe = Recipe(number, *codes, size, self.grammar.numbers, lefts, rights)
                yield from self._add_compounds(recipe)
        self.starts.append(self._count)

    def fitting(self, size: int, place: Place) -> Indices:
        """Return the terms of this size that can stand in this place."""
        start = self.starts[size]
        facts = self.terms.facts[start : self.starts[size + 1]]
        fit = (facts["precedence"] >= place.precedence) & (~facts["touch"] & int(place.touch) == 0)
        return (start + np.flatnonzero(fit)).astype(np.int32)

    def _add_leaves(self, size: int) -> None:
        leaves = self.leaves(size)
        self._make_room(len(leaves))
        for array in self.terms.facts, self.terms.values:
            array[self._count :][: len(leaves)] = array[leaves]
        self._count = keep_new(self.terms, self._count, len(leaves))

    def _add_compounds(self, recipe: Recipe) -> Iterator[int]:
        pairs = len(recipe.lefts) * len(recipe.rights)
        step = 256 * BLOCK
        for first in range(0, pairs, step):
            last = min(first + step, pairs)
            self._make_room(last - first)
            self._count = combine(self.terms, self._count, recipe, first, last)
            yield WORK_PER_BATCH + WORK_PER_VALUE * (last - first) * self.terms.values.shape[1]

    def _make_room(self, more: int) -> None:
        if self._count + more > self._room:
            raise MemoryError
        if 2 * (self._count + more) > len(self.terms.slots):
            self.terms = self.terms._replace(slots=_slots(self._count + more))
            index(self.terms, self._count)


def _leaf_facts(number: int, leaf: int | str) -> tuple[int, ...]:
    touch = Touch.NONE if isinstance(leaf, str) else Touch.AFTER if leaf else Touch.AND_AFTER
    size = min(len(str(leaf)), MOST_BYTES + 1)
    return number, 0, 0, LEAF, size, Precedence.ATOM, touch, False, False


def _slots(count: int) -> Indices:
    return np.zeros(4 << count.bit_length(), np.int32)


@kernel
def index(terms: Terms, count: int) -> None:
    """Put the terms in a hash table that is new."""
    mask = len(terms.slots) - 1
    for term in range(NOTHING + 1, count):
        slot = terms.facts[term].hash & mask
        while terms.slots[slot] != NOTHING:
            slot = (slot + 1) & mask
        terms.slots[slot] = term


@kernel
def combine(terms: Terms, count: int, recipe: Recipe, first: int, last: int) -> int:
    """Add the pairs of operands from `first` to `last`. Returns the new count of terms."""
    rows = terms.values.shape[1]
    lefts = recipe.lefts
    rights = recipe.rights
    a = np.empty(BLOCK * rows)
    b = np.empty(BLOCK * rows)
    results = terms.values.reshape(-1)
    for start in range(first, last, BLOCK):
        block = min(BLOCK, last - start)
        for i in range(block):
            left = lefts[(start + i) // len(rights)]
            right = rights[(start + i) % len(rights)]
            _describe(terms.facts, count + i, recipe, left, right)
            for row in range(rows):
                a[i * rows + row] = terms.values[left, row]
                b[i * rows + row] = terms.values[right, row]
        drafts = results[count * rows : (count + block) * rows]
        apply_to_pairs(recipe.operation, a, b, drafts, recipe.numbers)
        count = keep_new(terms, count, block)
    return count


@inlined
def _describe(facts: Structs, term: int, recipe: Recipe, left: int, right: int) -> None:
    new = facts[term]
    new.left = left
    new.right = right
    new.operator = recipe.operator
    new.bytes = recipe.bytes
    new.precedence = recipe.precedence
    new.is_twin = False
    ends = facts[left].touch & BEFORE | facts[right].touch & AFTER
    new.touch = ALL if recipe.operation == Operation.BRACKET else ends


@kernel
def keep_new(terms: Terms, count: int, drafts: int) -> int:
    """Of the drafts that follow the bank's terms, keep those with a use. Returns the new count."""
    for draft in range(count, count + drafts):
        terms.facts[draft].hash = _hash(terms.values[draft])
    for draft in range(count, count + drafts):
        slot = _free_slot(terms, draft) if terms.facts[draft].hash >= 0 else -1
        if slot >= 0:
            terms.slots[slot] = count
            terms.facts[count] = terms.facts[draft]
            is_constant = True
            for row in range(terms.values.shape[1]):
                terms.values[count, row] = terms.values[draft, row]
                is_constant &= terms.values[draft, row] == terms.values[draft, 0]
            terms.facts[count].is_constant = is_constant
            count += 1
    return count


@inlined
def may_hold(terms: Terms, values: Doubles) -> bool:
    """Return False if no term has these values. It is nearly always right when it returns True."""
    wanted = _hash(values)
    mask = len(terms.slots) - 1
    slot = wanted & mask
    while terms.slots[slot] != NOTHING:
        if terms.facts[terms.slots[slot]].hash == wanted:
            return True
        slot = (slot + 1) & mask
    return False


@inlined
def _hash(values: Doubles) -> int:
    """Return a hash of the values, which is negative if one of them is an error."""
    total = np.uint64(0)
    has_error = False
    # No row waits for the one before it, so the loop is vectorised.
    for row in range(len(values)):
        has_error |= np.isnan(values[row])
        bits = np.float64(values[row] + 0.0).view(np.uint64)  # -0.0 is hashed as 0.0
        total += _mixed(_mixed(bits) + np.uint64(row))
    return -1 if has_error else int(np.int64(_mixed(total) >> np.uint64(33)))


@inlined
def _mixed(bits: np.uint64) -> np.uint64:
    """Return a number whose high bits depend on all of these."""
    return (bits ^ bits >> np.uint64(32)) * MIXER


@inlined
def _free_slot(terms: Terms, draft: int) -> int:
    """Negative if a known term has the same values, and would do wherever this one would."""
    new = terms.facts[draft]
    mask = len(terms.slots) - 1
    slot: int = new.hash & mask
    while terms.slots[slot] != NOTHING:
        term = terms.slots[slot]
        old = terms.facts[term]
        if old.hash == new.hash and old.precedence >= new.precedence and _same(terms, term, draft):
            lacking = new.touch & ~old.touch
            if old.bytes + (lacking & BEFORE != 0) + (lacking & AFTER != 0) <= new.bytes:
                return -1
            new.is_twin = True
        slot = (slot + 1) & mask
    return slot


@inlined
def _same(terms: Terms, first: int, second: int) -> bool:
    is_same = True
    for row in range(terms.values.shape[1]):
        is_same &= terms.values[first, row] == terms.values[second, row]
    return is_same
