"""How the bank keeps its terms, and the hash table that stops two from having the same values.

A term is an expression in the bank, and is known by its number. A draft is one that has been
written just past the last term, and is yet to be kept or dropped.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.compiler import inlined, kernel
from golf.search.grammar import Touch

Struct = Any  # one item of an array that has named fields
Structs = NDArray[Any]
Indices = NDArray[np.signedinteger[Any]]

FACTS = np.dtype(
    [
        ("left", np.int32),  # the left operand, which is a term; for a leaf, its number
        ("right", np.int32),
        ("hash", np.int32),  # of the values
        ("operator", np.int8),  # its number in the grammar, or LEAF
        ("bytes", np.int8),
        ("precedence", np.int8),
        ("touch", np.int8),  # the keywords that can stand next to it with no space
        # A twin has the values of an earlier term, and is kept only since a keyword can touch it.
        ("is_twin", np.bool_),
        ("is_constant", np.bool_),  # it has the same value on every row
    ],
    align=True,
)
NOTHING = 0  # the term on the left of a prefix: it has no bytes, and marks a free slot
LEAF = -1  # in place of an operator
HAS_ERROR = -1  # in place of a hash
NO_SLOT = -1
# Compiled code cannot use an IntFlag.
TOUCH_BEFORE = Touch.BEFORE.value
TOUCH_AFTER = Touch.AFTER.value
TOUCH_ALL = Touch.ALL.value

MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, whose multiples spread evenly
HALF_OF_BITS = np.uint64(32)
UNUSED_BITS = np.uint64(33)  # which leaves a hash that fits an int32, and is not negative


class Terms(NamedTuple):
    """Term i is described by `facts[i]`, and has `values[i]` on the rows.

    `slots` is the hash table. Its length is a power of 2, and a term whose slot is taken goes in
    the next free one.
    """

    facts: Structs
    values: Doubles
    slots: Indices


def empty_slots(count: int) -> Indices:
    """Return a hash table that this many terms would fill to less than a quarter."""
    return np.zeros(4 * 2 ** count.bit_length(), np.int32)


@kernel
def fill_slots(terms: Terms, count: int) -> None:
    """Put the first `count` terms in a hash table that is empty."""
    mask = len(terms.slots) - 1
    for term in range(NOTHING + 1, count):
        slot = terms.facts[term].hash & mask
        while terms.slots[slot] != NOTHING:
            slot = (slot + 1) & mask
        terms.slots[slot] = term


@kernel
def keep_new(terms: Terms, count: int, drafts: int) -> int:
    """Keep those of the drafts that have no error, and that no term makes needless.

    `count` is the number of terms, and the new number is returned.
    """
    for draft in range(count, count + drafts):
        terms.facts[draft].hash = _hash(terms.values[draft])
    for draft in range(count, count + drafts):
        if terms.facts[draft].hash == HAS_ERROR:
            continue
        slot = _slot_for(terms, draft)
        if slot == NO_SLOT:
            continue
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
def suits_keywords(facts: Struct, touch: int) -> bool:
    """Return whether to try a term where these keywords touch it. With none, a twin is needless."""
    if touch:
        return bool(facts.touch & touch == touch)
    return not facts.is_twin


@inlined
def _slot_for(terms: Terms, draft: int) -> int:
    """Return a free slot for a draft, or NO_SLOT if some term would do wherever the draft would.

    If it is only a space beside a keyword that lets the draft stay, mark it as a twin.
    """
    new = terms.facts[draft]
    mask = len(terms.slots) - 1
    slot: int = new.hash & mask
    while terms.slots[slot] != NOTHING:
        term = terms.slots[slot]
        old = terms.facts[term]
        is_rival = old.hash == new.hash and old.precedence >= new.precedence
        if is_rival and _have_same_values(terms, term, draft):
            if old.bytes + _spaces_for(new.touch & ~old.touch) <= new.bytes:
                return NO_SLOT
            new.is_twin = True
        slot = (slot + 1) & mask
    return slot


@inlined
def _spaces_for(keywords: int) -> int:
    """Return how many spaces it takes to keep these keywords from touching a term."""
    before = 1 if keywords & TOUCH_BEFORE else 0
    after = 1 if keywords & TOUCH_AFTER else 0
    return before + after


@inlined
def _have_same_values(terms: Terms, first: int, second: int) -> bool:
    are_same = True
    for row in range(terms.values.shape[1]):
        are_same &= terms.values[first, row] == terms.values[second, row]
    return are_same


@inlined
def _hash(values: Doubles) -> int:
    """Return a hash of the values, or HAS_ERROR if one of them is an error."""
    total = np.uint64(0)
    has_error = False
    # No row waits for the one before it, so the loop is vectorised.
    for row in range(len(values)):
        has_error |= np.isnan(values[row])
        bits = np.float64(values[row] + 0.0).view(np.uint64)  # -0.0 is hashed as 0.0
        total += _mixed(_mixed(bits) + np.uint64(row))
    if has_error:
        return HAS_ERROR
    return int(np.int64(_mixed(total) >> UNUSED_BITS))


@inlined
def _mixed(bits: np.uint64) -> np.uint64:
    """Return a number whose high bits depend on all of these."""
    return (bits ^ (bits >> HALF_OF_BITS)) * MIXER
