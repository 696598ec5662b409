"""A table as a user gives it, with text or with choices, and what each search is asked of it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from golf.errors import GolfError
from golf.search.grammar import Grammar
from golf.search.table import (
    ANYTHING,
    Goal,
    Table,
    common,
    is_within,
    meets,
    merged_rows,
    tabulated,
    unwritable,
)


@dataclass(frozen=True)
class Wish:
    """The answers that would do on one row. It is false if there are none."""

    numbers: Goal = ()
    texts: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.numbers or self.texts)

    def intersection(self, other: "Wish") -> "Wish":
        """Return the wish for a row that is given twice."""
        if self == ANY_ANSWER:
            return other
        if other == ANY_ANSWER:
            return self
        texts = tuple(text for text in self.texts if text in other.texts)
        return Wish(common(self.numbers, other.numbers), texts)

    def listed(self) -> list[int | str]:
        """Return the answers that can be listed. Those of `true` or of `?` cannot."""
        answers: list[int | str] = list(self.texts)
        for low, high in self.numbers:
            if low > -math.inf and high < math.inf:
                answers += range(int(low), int(high) + 1)
        return answers


ANY_ANSWER = Wish(ANYTHING)


class Problem(NamedTuple):
    """A user's table, in the form that each search needs.

    `table` is for the exhaustive search, and is None if that does not apply. The lookups are given
    `columns`, and one answer for each row, or None where any will do.
    """

    table: Table | None
    columns: dict[str, Sequence[int | str]]
    answers: list[int | str | None]


def posed(
    columns: Mapping[str, Sequence[int | str]], wishes: Sequence[Wish], grammar: Grammar
) -> Problem:
    """Return the problem for a user's table, or raise the reason why it has no answer."""
    rows = merged_rows(columns, wishes, Wish.intersection)
    cells = zip(*rows, strict=True)
    distinct: dict[str, Sequence[int | str]] = dict(zip(columns, cells, strict=True))
    answers = _chosen(list(rows.values()))
    if reason := unwritable(distinct, answers, grammar):
        raise GolfError(reason)
    return Problem(_table(columns, wishes, grammar.numbers.limit), distinct, answers)


def _table(
    columns: Mapping[str, Sequence[int | str]], wishes: Sequence[Wish], limit: float
) -> Table | None:
    """Return the table for the exhaustive search, unless it would have text or a huge number."""
    numbers = {}
    for name, column in columns.items():
        numbers[name] = [cell for cell in column if isinstance(cell, int)]
        if not numbers[name]:
            return None
    goals = [wish.numbers for wish in wishes]
    if any(wish.texts for wish in wishes) or not is_within(limit, numbers, goals):
        return None
    return tabulated(numbers, goals, limit)


def _chosen(wishes: Sequence[Wish]) -> list[int | str | None]:
    """Pick for each row the answer that most rows would take, since fewer answers pack better."""
    votes = Counter(answer for wish in wishes for answer in wish.listed())
    favourites = [answer for answer, _ in votes.most_common() if isinstance(answer, int)]

    def pick(wish: Wish) -> int | str | None:
        if wish == ANY_ANSWER:
            return None
        if listed := wish.listed():
            return max(listed, key=lambda answer: votes[answer])
        return next((number for number in favourites if meets(number, wish.numbers)), 1)

    return [pick(wish) for wish in wishes]
