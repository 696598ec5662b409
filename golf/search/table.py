"""A question for the search: rows of variables, and the values that would do on each."""

import math
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from golf.errors import GolfError
from golf.search.grammar import Grammar
from golf.text import counted

MOST_ROWS = 10_000
MOST_VARIABLES = 8
SURROGATE = re.compile("[\ud800-\udfff]")  # half of a character, which has no form in UTF-8

# Whole numbers, as the first and last of each run, in order.
Goal = tuple[tuple[float, float], ...]
ANYTHING: Goal = ((-math.inf, math.inf),)

Value = TypeVar("Value")
Wanted = TypeVar("Wanted")


def one_of(values: Iterable[int]) -> Goal:
    runs: list[tuple[float, float]] = []
    for value in sorted(set(values)):
        runs.append((runs.pop()[0] if runs and runs[-1][1] == value - 1 else value, value))
    return tuple(runs)


def common(first: Goal, second: Goal) -> Goal:
    if first == second:
        return first
    overlaps = ((max(a, c), min(b, d)) for a, b in first for c, d in second)
    return tuple((low, high) for low, high in overlaps if low <= high)


def meets(value: float, goal: Goal) -> bool:
    return any(low <= value <= high for low, high in goal)


class Row(NamedTuple):
    values: tuple[int, ...]
    goal: Goal


class Table(NamedTuple):
    """No two rows have the same values."""

    names: tuple[str, ...]
    rows: tuple[Row, ...]

    def telling_rows(self) -> list[Row]:
        """All the rows, those first that rule out most: narrow goals, unlike those before."""
        alike: dict[Goal, list[Row]] = {}
        for row in random.Random(0).sample(self.rows, len(self.rows)):
            alike.setdefault(row.goal, []).append(row)
        groups = [alike[goal] for goal in sorted(alike, key=_ease)]
        rows = [row for turn in zip_longest(*groups) for row in turn if row]
        return sorted(rows, key=lambda row: row.goal == ANYTHING)


def _ease(goal: Goal) -> tuple[float, float]:
    """Expressions give small values far more often than large ones."""
    return sum(high - low + 1 for low, high in goal), -abs(goal[0][0])


def tabulated(columns: Mapping[str, Sequence[int]], goals: Sequence[Goal], limit: float) -> Table:
    """Return the table for a user's columns, or raise the reason why there can be none."""
    rows = merged_rows(columns, goals, common)
    if not is_within(limit, columns, goals):
        raise GolfError(f"the table has a value outside the range searched, ±{limit:,.0f}")
    return Table(tuple(columns), tuple(map(Row, rows, rows.values())))


def is_within(limit: float, columns: Mapping[str, Sequence[int]], goals: Iterable[Goal]) -> bool:
    """Return whether no value, and no number that a goal names, is larger than the limit."""
    numbers: list[float] = [value for column in columns.values() for value in column]
    for goal in goals:
        numbers += ends_of(goal)
    return all(abs(number) <= limit for number in numbers)


def ends_of(goal: Goal) -> list[float]:
    """Return the first and last number of each run, unless it has no end."""
    return [end for run in goal for end in run if abs(end) < math.inf]


def merged_rows(
    columns: Mapping[str, Sequence[Value]],
    goals: Sequence[Wanted],
    both: Callable[[Wanted, Wanted], Wanted],
) -> dict[tuple[Value, ...], Wanted]:
    """Return the goal for each distinct row. `both` joins two goals, and is false if they clash."""
    if len(columns) > MOST_VARIABLES:
        raise GolfError(f"there are {len(columns)} variables, and the most is {MOST_VARIABLES}")
    if len(goals) > MOST_ROWS:
        raise GolfError(f"there are {len(goals):,} rows, and the most is {MOST_ROWS:,}")
    for name, column in columns.items():
        if len(column) != len(goals):
            count = counted(len(column), "value")
            raise GolfError(f"{name} has {count}, but the goal has {len(goals):,}")
    merged: dict[tuple[Value, ...], Wanted] = {}
    inputs = list(zip(*columns.values(), strict=True))
    for number, (values, goal) in enumerate(zip(inputs, goals, strict=True), 1):
        merged[values] = both(merged.get(values, goal), goal)
        if not merged[values]:
            shared = " ".join(map("{}={!r}".format, columns, values))
            first = inputs.index(values) + 1
            raise GolfError(f"rows {first} and {number} contradict each other: both have {shared}")
    return merged


def unwritable(
    columns: Mapping[str, Sequence[int | str]],
    answers: Sequence[int | str | None],
    grammar: Grammar,
) -> str | None:
    """Return the reason why a language can have no expression for a table, if there is one."""
    for name, cells in (*columns.items(), ("the goal", answers)):
        texts = [cell for cell in cells if isinstance(cell, str)]
        numbers = [cell for cell in cells if isinstance(cell, int)]
        if texts and numbers and (name in columns or grammar.has_c_strings):
            return f"{name} mixes text and numbers"
        if any(abs(number) > grammar.largest_integer for number in numbers):
            return f"{name} has a value outside the language's range, ±{grammar.largest_integer:,}"
        if any(map(SURROGATE.search, texts)):
            return f"{name} has text that is not valid Unicode"
        if grammar.has_c_strings and any("\0" in text for text in texts):
            return f"{name} has text with a NUL, which would end a string in C"
    return None
