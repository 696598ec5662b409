"""The traits that a list may have. Text has them too, as the list of its characters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from typing import Any

from golf.cases.generator.traits import (
    COMMON,
    EVEN_ODDS,
    HABITUAL,
    RARE,
    STRONG_CLUE,
    UNUSUAL,
    Trait,
    one_clue_if,
)

Items = list[Any]


def traits_of_lists(samples: Sequence[Items]) -> Iterator[Trait]:
    """Yield the traits that these lists could have, going by the classes of their items."""
    items = [item for sample in samples for item in sample]
    classes = set(map(type, items))
    yield from (_length_parity(0), _length_parity(1))
    if classes in ({list}, {str}):
        yield from (RECTANGULAR, SQUARE)
    if classes == {int}:
        yield from (_permutation(0), _permutation(1))
    if classes <= {int, float} or classes == {str}:
        yield from (DISTINCT, IN_PAIRS, _sorted(reverse=False), _sorted(reverse=True))


def _length_parity(remainder: int) -> Trait:
    return Trait(lambda items: len(items) % 2 == remainder, COMMON, lambda items: items[:-1])


# Order


def _is_counting(items: Items) -> bool:
    """Return whether it is like 1, 2, 3 or a, b, c, which is what people write unthinkingly."""
    return all(later - earlier == 1 for earlier, later in pairwise(map(_ordinal, items)))


def _ordinal(item: Any) -> Any:
    """Return a number for the item, such that "b" is one more than "a"."""
    return sum(map(ord, item)) if isinstance(item, str) else item


def _sorted(reverse: bool) -> Trait:
    def in_order(items: Items) -> Items:
        return sorted(items, reverse=reverse)

    def clues_in(items: Items) -> int:
        different = len(set(items))
        if different < 2:
            return 0
        if different == 2 or _is_counting(items):
            return 1
        return STRONG_CLUE

    return Trait(lambda items: items == in_order(items), EVEN_ODDS, in_order, clues_in)


def _permutation(first: int) -> Trait:
    def holds(items: Items) -> bool:
        return sorted(items) == list(range(first, first + len(items)))

    def ranked(items: Items) -> Items:
        by_size = sorted(range(len(items)), key=lambda position: items[position])
        rank_at = {position: rank for rank, position in enumerate(by_size, first)}
        return [rank_at[position] for position in range(len(items))]

    def clues_in(items: Items) -> int:
        return 0 if _is_counting(items) else 1

    return Trait(holds, RARE, ranked, clues_in)


# Repeats


def _without_repeats(items: Items) -> Items:
    return list(dict.fromkeys(items))


def _are_distinct(items: Items) -> bool:
    return len(set(items)) == len(items)


def _clues_to_no_repeats(items: Items) -> int:
    """Return a clue for every two items, but at most two, however long the list is."""
    return min(2, len(items) // 2)


# People avoid repeats by habit, so a few lists never show that there can be none.
DISTINCT = Trait(_are_distinct, HABITUAL, _without_repeats, _clues_to_no_repeats)


def _unpaired(items: Items) -> Items:
    return [item for item, count in Counter(items).items() if count % 2]


def _are_paired(items: Items) -> bool:
    return not _unpaired(items)


IN_PAIRS = Trait(
    holds=_are_paired,
    clues_needed=UNUSUAL,
    mend=lambda items: items + _unpaired(items),
    clues_in=one_clue_if(lambda items: len(items) > 2),
)


# Grids, whose rows are lists or texts


def _with_width(rows: Items, width: int) -> Items:
    """Return the rows, each cut short or repeated to this width."""
    filled = [list(islice(cycle(row), width)) for row in rows]
    if rows and isinstance(rows[0], str):
        return ["".join(row) for row in filled]
    return filled


def _is_a_grid(rows: Items) -> bool:
    """A list of characters is none, though its items all have one length."""
    return any(isinstance(row, list) or len(row) > 1 for row in rows)


def _further_rows(rows: Items) -> int:
    return len(rows) - 1 if _is_a_grid(rows) else 0


def _is_square(rows: Items) -> bool:
    return all(len(row) == len(rows) for row in rows)


RECTANGULAR = Trait(
    holds=lambda rows: len(set(map(len, rows))) < 2,
    clues_needed=RARE,
    mend=lambda rows: _with_width(rows, len(rows[0])),
    clues_in=_further_rows,
)
SQUARE = Trait(
    holds=_is_square,
    clues_needed=RARE,
    mend=lambda rows: _with_width(rows, len(rows)),
    clues_in=one_clue_if(_is_a_grid),
)
