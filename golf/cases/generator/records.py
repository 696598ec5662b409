"""Rows with a domain for each position, as a case's arguments are, and the traits between those."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations, product
from random import Random
from typing import Any

from golf.cases.generator.domain import Domain
from golf.cases.generator.traits import Trait, always

SIMPLEST_RECORDS = 1000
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
        taken = _taken_from_each(len(self.fields), SIMPLEST_RECORDS)
        columns = [list(islice(field.simplest(), taken)) for field in self.fields]
        return simplest_rows(columns, SIMPLEST_RECORDS)

    def drawn(self, random: Random, scale: float) -> list[Any]:
        return [field.drawn(random, scale) for field in self.fields]

    def near(self, value: list[Any], random: Random) -> list[Any]:
        at = random.randrange(len(value))
        field = self.fields[at]
        twin = random.choice(value)
        if twin != value[at] and random.random() < TWIN_SHARE and field.allows(twin):
            return _with_field(value, at, twin)
        return _with_field(value, at, field.near(value[at], random))

    def smaller(self, value: list[Any]) -> Iterator[list[Any]]:
        for at, field in enumerate(self.fields):
            for smaller in field.smaller(value[at]):
                yield _with_field(value, at, smaller)
                if value.count(value[at]) > 1:  # a fault may depend on their being equal
                    yield [smaller if other == value[at] else other for other in value]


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
        if classes[one] | classes[other] <= {int, float}:
            yield from _between_numbers(one, other)
        if classes[other] not in ({list}, {str}):
            continue
        if classes[one] == {int}:
            yield from _between_a_number_and_a_length(one, other)
        if classes[one] in ({list}, {str}):
            yield from _between_lengths(one, other)
        if classes[other] == {list} or classes[one] == {str}:
            yield _relation(one, other, lambda item, items: item in items, chance=0.3)


def _relation(one: int, other: int, holds: Callable[[Any, Any], bool], chance: float) -> Trait:
    return Trait(lambda row: holds(row[one], row[other]), always(chance))


def _between_numbers(one: int, other: int) -> Iterator[Trait]:
    def swapped(row: list[Any]) -> list[Any]:
        return _with_field(_with_field(row, one, row[other]), other, row[one])

    yield _relation(one, other, operator.le, chance=0.5)._replace(mend=swapped)
    yield _relation(one, other, operator.lt, chance=0.6)
    yield _relation(one, other, lambda divisor, n: divisor != 0 and n % divisor == 0, chance=0.4)


def _between_a_number_and_a_length(number: int, items: int) -> Iterator[Trait]:
    """The number may be the length, a count of some items, or an index."""

    def as_the_length(row: list[Any]) -> list[Any]:
        return _with_field(row, number, len(row[items]))

    def as_an_index(row: list[Any]) -> list[Any]:
        return _with_field(row, number, row[number] % max(1, len(row[items])))

    is_the_length = _relation(number, items, lambda n, items: n == len(items), chance=0.2)
    is_a_count = _relation(number, items, lambda n, items: abs(n) <= len(items), chance=0.35)
    is_an_index = _relation(number, items, lambda n, items: n < len(items), chance=0.45)
    yield is_the_length._replace(mend=as_the_length)
    yield is_a_count._replace(mend=as_an_index)
    yield is_an_index._replace(mend=as_an_index)


def _between_lengths(one: int, other: int) -> Iterator[Trait]:
    def cut_to_fit(row: list[Any]) -> list[Any]:
        return _with_field(row, one, row[one][: len(row[other])])

    def chance(row: Sequence[Any]) -> float:
        return 0.2 if len(row[one]) == len(row[other]) else 0.5

    # Where this holds both ways round, the lengths are equal.
    yield Trait(lambda row: len(row[one]) <= len(row[other]), chance, cut_to_fit)
