"""The traits that a list may have. Text has them too, as the list of its characters."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice, pairwise
from typing import Any

from golf.cases.generator.traits import Trait, always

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


def _when_longer_than(length: int, chance: float) -> Callable[[Items], float]:
    """Return a `chance` for a trait of which a short list is no evidence."""
    return lambda items: chance if len(items) > length else 1


def _length_parity(remainder: int) -> Trait:
    return Trait(lambda items: len(items) % 2 == remainder, always(0.6), lambda items: items[:-1])


# Order


def _is_counting(items: Items) -> bool:
    """Return whether it is like 1, 2, 3 or a, b, c, which is what people write unthinkingly."""
    ranks = [ord(item[0]) if isinstance(item, str) and item else item or 0 for item in items]
    return all(later - earlier == 1 for earlier, later in pairwise(ranks))


def _sorted(reverse: bool) -> Trait:
    def in_order(items: Items) -> Items:
        return sorted(items, reverse=reverse)

    def chance(items: Items) -> float:
        different = len(set(items))
        if different < 2:
            return 1
        return 0.5 if different == 2 or _is_counting(items) else 0.2

    return Trait(lambda items: items == in_order(items), chance, in_order)


def _permutation(first: int) -> Trait:
    def holds(items: Items) -> bool:
        return sorted(items) == list(range(first, first + len(items)))

    def ranked(items: Items) -> Items:
        by_size = sorted(range(len(items)), key=lambda position: items[position])
        rank_at = {position: rank for rank, position in enumerate(by_size, first)}
        return [rank_at[position] for position in range(len(items))]

    return Trait(holds, lambda items: 1 if _is_counting(items) else 0.2, ranked)


# Repeats

# People avoid repeats by habit, so it takes at least six lists to show that there can be none.
DISTINCT = Trait(
    holds=lambda items: len(set(items)) == len(items),
    chance=lambda items: max(0.6, 0.85 ** len(items[1:])),
    mend=lambda items: list(dict.fromkeys(items)),
)


def _unpaired(items: Items) -> Items:
    return [item for item, count in Counter(items).items() if count % 2]


IN_PAIRS = Trait(
    holds=lambda items: not _unpaired(items),
    chance=_when_longer_than(2, 0.3),
    mend=lambda items: items + _unpaired(items),
)


# Grids, whose rows are lists or texts


def _with_width(rows: Items, width: int) -> Items:
    """Return the rows, each cut short or repeated to this width."""
    filled = (list(islice(cycle(row), width)) for row in rows)
    return ["".join(row) if isinstance(rows[0], str) else row for row in filled]


def _has_several_cells(rows: Items) -> bool:
    """A list of characters is no grid, though its rows all have one length."""
    return any(isinstance(row, list) or len(row) > 1 for row in rows)


RECTANGULAR = Trait(
    holds=lambda rows: len(set(map(len, rows))) < 2,
    chance=lambda rows: 0.2 ** len(rows[1:]) if _has_several_cells(rows) else 1,
    mend=lambda rows: _with_width(rows, len(rows[0])),
)
SQUARE = Trait(
    holds=lambda rows: all(len(row) == len(rows) for row in rows),
    chance=lambda rows: 0.2 if _has_several_cells(rows) else 1,
    mend=lambda rows: _with_width(rows, len(rows)),
)
