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
class AnswerSet:
    """The answers that would do on one row. It is false if there are none."""

    numbers: Goal = ()
    texts: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.numbers or self.texts)

    def intersection(self, other: "AnswerSet") -> "AnswerSet":
        """Return the answers that are in both, as for a row that is given twice."""
        if self == ANY_ANSWER:
            return other
        if other == ANY_ANSWER:
            return self
        texts = tuple(text for text in self.texts if text in other.texts)
        return AnswerSet(common(self.numbers, other.numbers), texts)

    def listed(self) -> list[int | str]:
        """Return the answers that can be listed. Those of `true` or of `?` cannot."""
        answers: list[int | str] = list(self.texts)
        for low, high in self.numbers:
            if low > -math.inf and high < math.inf:
                answers += range(int(low), int(high) + 1)
        return answers


ANY_ANSWER = AnswerSet(ANYTHING)


class Problem(NamedTuple):
    """A user's table, in the form that each search needs.

    `table` is for the exhaustive search, and is None if that does not apply. The lookups are given
    `columns`, and one answer for each row, or None where any will do.
    """

    table: Table | None
    columns: dict[str, Sequence[int | str]]
    answers: list[int | str | None]


def posed(
    columns: Mapping[str, Sequence[int | str]], answer_sets: Sequence[AnswerSet], grammar: Grammar
) -> Problem:
    """Return the problem for a user's table, or raise the reason why it has no answer."""
    rows = merged_rows(columns, answer_sets, AnswerSet.intersection)
    cells = zip(*rows, strict=True)
    distinct: dict[str, Sequence[int | str]] = dict(zip(columns, cells, strict=True))
    answers = _chosen(list(rows.values()))
    if reason := unwritable(distinct, answers, grammar):
        raise GolfError(reason)
    return Problem(_table(columns, answer_sets, grammar.numbers.limit), distinct, answers)


def _table(
    columns: Mapping[str, Sequence[int | str]], answer_sets: Sequence[AnswerSet], limit: float
) -> Table | None:
    """Return the table for the exhaustive search, unless it would have text or a huge number."""
    numbers = {}
    for name, column in columns.items():
        numbers[name] = [cell for cell in column if isinstance(cell, int)]
        if not numbers[name]:
            return None
    goals = [allowed.numbers for allowed in answer_sets]
    if any(allowed.texts for allowed in answer_sets) or not is_within(limit, numbers, goals):
        return None
    return tabulated(numbers, goals, limit)


def _chosen(answer_sets: Sequence[AnswerSet]) -> list[int | str | None]:
    """Pick for each row the answer that most rows would take, since fewer answers pack better."""
    votes = Counter(answer for allowed in answer_sets for answer in allowed.listed())
    favourites = [answer for answer, _ in votes.most_common() if isinstance(answer, int)]

    def pick(allowed: AnswerSet) -> int | str | None:
        if allowed == ANY_ANSWER:
            return None
        if listed := allowed.listed():
            return max(listed, key=lambda answer: votes[answer])
        # What is left is `true`, which 1 meets if no favourite does.
        fitting = (number for number in favourites if meets(number, allowed.numbers))
        return next(fitting, 1)

    return [pick(allowed) for allowed in answer_sets]
