"""Lists in which each position is a field with a domain of its own, as a case's arguments are."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass
from itertools import islice, permutations, product
from random import Random
from typing import Any, NamedTuple

from golf.cases.generator.domain import Domain
from golf.cases.generator.traits import COMMON, EVEN_ODDS, RARE, STRONG_CLUE, UNUSUAL, Trait

SIMPLEST_ROWS = 1000
TWIN_SHARE = 0.1  # of the small changes, which make one field the same as another
MOST_RELATED = 6  # fields, among which traits are looked for


@dataclass(frozen=True)
class Fields(Domain):
    fields: Sequence[Domain]

    def allows(self, value: Any) -> bool:
        if not isinstance(value, list) or len(value) != len(self.fields):
            return False
        return all(field.allows(item) for field, item in zip(self.fields, value, strict=True))

    def simplest(self) -> Iterator[list[Any]]:
        taken = _taken_from_each(len(self.fields), SIMPLEST_ROWS)
        columns = [list(islice(field.simplest(), taken)) for field in self.fields]
        return simplest_rows(columns, SIMPLEST_ROWS)

    def drawn(self, random: Random, scale: float) -> list[Any]:
        return [field.drawn(random, scale) for field in self.fields]

    def near(self, value: list[Any], random: Random) -> list[Any]:
        at = random.randrange(len(value))
        field = self.fields[at]
        twin = random.choice(value)
        is_another_like_it = type(twin) is type(value[at]) and twin != value[at]
        if is_another_like_it and random.random() < TWIN_SHARE and field.allows(twin):
            return _with_field(value, at, twin)
        return _with_field(value, at, field.near(value[at], random))

    def smaller(self, value: list[Any]) -> Iterator[list[Any]]:
        for at, field in enumerate(self.fields):
            yield from with_a_smaller_item(value, at, field)


def with_a_smaller_item(items: list[Any], at: int, domain: Domain) -> Iterator[list[Any]]:
    """Shrink one item, and also all its equals with it, since a fault may depend on a tie."""
    for smaller in domain.smaller(items[at]):
        yield _with_field(items, at, smaller)
        if items.count(items[at]) > 1:
            yield [smaller if _are_twins(item, items[at]) else item for item in items]


def _are_twins(one: Any, other: Any) -> bool:
    """1 is equal to true, but cannot stand for it."""
    return type(one) is type(other) and one == other


def _with_field(row: Sequence[Any], at: int, item: Any) -> list[Any]:
    return [*row[:at], item, *row[at + 1 :]]


def _taken_from_each(columns: int, rows: int) -> int:
    """Return how many values each column must have, for them to combine into so many rows."""
    return max(2, round(math.pow(rows, 1 / max(1, columns))))


def simplest_rows(columns: Sequence[Sequence[Any]], count: int) -> Iterator[list[Any]]:
    """Yield up to so many rows of the columns' first values, such as [1, 1], [1, 2] and [2, 1]."""
    taken = _taken_from_each(len(columns), count)
    picks = product(*(range(len(column))[:taken] for column in columns))
    for pick in sorted(islice(picks, count), key=sum):
        yield [column[index] for column, index in zip(columns, pick, strict=True)]


def relations_in(samples: Sequence[Sequence[Any]]) -> Iterator[Trait]:
    """Yield the traits that each two fields of these rows could have, going by their classes."""
    columns = list(zip(*samples, strict=True))[:MOST_RELATED]
    classes = [set(map(type, column)) for column in columns]
    for one, other in permutations(range(len(columns)), 2):
        pair = FieldPair(one, other)
        if classes[one] | classes[other] <= {int, float}:
            yield from pair.as_numbers()
        if classes[other] not in ({list}, {str}):
            continue
        if classes[one] == {int}:
            yield from pair.as_a_number_and_a_list()
        if classes[one] in ({list}, {str}):
            yield from pair.as_lists()
        if classes[other] == {list} or classes[one] == {str}:
            yield pair.trait(_is_a_member, clues_needed=UNUSUAL)


class FieldPair(NamedTuple):
    """The positions of two fields in a row, and the traits that may relate them."""

    one: int
    other: int

    def trait(
        self,
        holds: Callable[[Any, Any], bool],
        clues_needed: int,
        mend: Callable[[Any, Any], tuple[Any, Any]] = lambda one, other: (one, other),
    ) -> Trait:
        """Return a row's trait, from functions of just these two fields."""

        def mended(row: list[Any]) -> list[Any]:
            one, other = mend(row[self.one], row[self.other])
            return _with_field(_with_field(row, self.one, one), self.other, other)

        return Trait(lambda row: holds(row[self.one], row[self.other]), clues_needed, mended)

    def as_numbers(self) -> Iterator[Trait]:
        yield self.trait(operator.le, clues_needed=EVEN_ODDS, mend=lambda one, other: (other, one))
        yield self.trait(operator.lt, clues_needed=COMMON)
        yield self.trait(_divides, clues_needed=EVEN_ODDS)

    def as_a_number_and_a_list(self) -> Iterator[Trait]:
        """The number may be the list's length, a count of some of its items, or an index."""

        def as_the_length(number: int, items: Sized) -> tuple[int, Sized]:
            return len(items), items

        def as_an_index(number: int, items: Sized) -> tuple[int, Sized]:
            return number % max(1, len(items)), items

        yield self.trait(lambda number, items: number == len(items), RARE, as_the_length)
        yield self.trait(lambda number, items: abs(number) <= len(items), UNUSUAL, as_an_index)
        yield self.trait(lambda number, items: number < len(items), EVEN_ODDS, as_an_index)

    def as_lists(self) -> Iterator[Trait]:
        """The one is no longer than the other. If that holds both ways, their lengths are equal."""

        def clues_in(row: Sequence[Any]) -> int:
            are_equal = len(row[self.one]) == len(row[self.other])
            return STRONG_CLUE if are_equal else 1

        no_longer = self.trait(
            lambda one, other: len(one) <= len(other),
            EVEN_ODDS,
            mend=lambda one, other: (one[: len(other)], other),
        )
        yield no_longer._replace(clues_in=clues_in)


def _is_a_member(item: Any, items: Sequence[Any]) -> bool:
    return item in items


def _divides(divisor: float, number: float) -> bool:
    return divisor != 0 and number % divisor == 0
