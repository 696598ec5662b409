"""A question for the search: rows of variables, and the values that would do on each."""

import math
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product, zip_longest
from typing import NamedTuple, TypeVar

from golf.errors import GolfError
from golf.search.grammar import Grammar
from golf.text import counted

MOST_ROWS = 10_000
MOST_VARIABLES = 8
SURROGATE = re.compile("[\ud800-\udfff]")  # half of a character, which has no form in UTF-8

# The values that would do on a row, as the two ends of each run, in order.
# So 1, 2, 3 or 7 is ((1, 3), (7, 7)).
Goal = tuple[tuple[float, float], ...]
ANYTHING: Goal = ((-math.inf, math.inf),)

Value = TypeVar("Value")
RowGoal = TypeVar("RowGoal")


def one_of(values: Iterable[int]) -> Goal:
    """Return the goal that just these values meet."""
    runs: list[tuple[float, float]] = []
    for value in sorted(set(values)):
        low: float = value
        if runs and runs[-1][1] == value - 1:
            low, _ = runs.pop()
        runs.append((low, value))
    return tuple(runs)


def common(first: Goal, second: Goal) -> Goal:
    """Return the goal for the values that meet both. It is empty if there are none."""
    if first == second:
        return first
    runs = []
    for (first_low, first_high), (second_low, second_high) in product(first, second):
        low = max(first_low, second_low)
        high = min(first_high, second_high)
        if low <= high:
            runs.append((low, high))
    return tuple(runs)


def meets(value: float, goal: Goal) -> bool:
    return any(low <= value <= high for low, high in goal)


class Row(NamedTuple):
    values: tuple[int, ...]  # one for each variable
    goal: Goal


class Table(NamedTuple):
    """The names of the variables, and the rows, of which no two have the same values."""

    names: tuple[str, ...]
    rows: tuple[Row, ...]

    def telling_rows(self) -> list[Row]:
        """Return all the rows, starting with those that rule out the most expressions.

        Rows with different goals say more than rows with the same one, so the goals take turns,
        the hardest first. Rows that take any value come last.
        """
        # Neighbouring rows tend to be alike. The seed is fixed so that a search can be repeated.
        shuffled = random.Random(0).sample(self.rows, len(self.rows))
        rows_by_goal: dict[Goal, list[Row]] = {}
        for row in shuffled:
            rows_by_goal.setdefault(row.goal, []).append(row)
        indifferent = rows_by_goal.pop(ANYTHING, [])
        groups = [rows_by_goal[goal] for goal in sorted(rows_by_goal, key=_ease)]
        in_turns = [row for turn in zip_longest(*groups) for row in turn if row]
        return in_turns + indifferent


def _ease(goal: Goal) -> tuple[float, float]:
    """Rank a goal by how many values meet it, and then by how near to 0 they start.

    Expressions give small values far more often than large ones.
    """
    count = sum(high - low + 1 for low, high in goal)
    lowest, _ = goal[0]
    return count, -abs(lowest)


def tabulated(columns: Mapping[str, Sequence[int]], goals: Sequence[Goal], limit: float) -> Table:
    """Return the table for a user's columns, or raise the reason why there can be none."""
    rows = merged_rows(columns, goals, common)
    if not is_within(limit, columns, goals):
        raise GolfError(f"the table has a value outside the range searched, ±{limit:,.0f}")
    return Table(tuple(columns), tuple(Row(values, goal) for values, goal in rows.items()))


def is_within(limit: float, columns: Mapping[str, Sequence[int]], goals: Iterable[Goal]) -> bool:
    """Return whether no value, and no number that a goal names, is larger than the limit."""
    values = [value for column in columns.values() for value in column]
    ends = [end for goal in goals for run in goal for end in run if abs(end) < math.inf]
    return all(abs(number) <= limit for number in (*values, *ends))


def merged_rows(
    columns: Mapping[str, Sequence[Value]],
    goals: Sequence[RowGoal],
    both: Callable[[RowGoal, RowGoal], RowGoal],
) -> dict[tuple[Value, ...], RowGoal]:
    """Return the goal for each distinct row. `both` joins two goals, and is false if they clash."""
    if len(columns) > MOST_VARIABLES:
        raise GolfError(f"there are {len(columns)} variables, and the most is {MOST_VARIABLES}")
    if len(goals) > MOST_ROWS:
        raise GolfError(f"there are {len(goals):,} rows, and the most is {MOST_ROWS:,}")
    for name, column in columns.items():
        if len(column) != len(goals):
            count = counted(len(column), "value")
            raise GolfError(f"{name} has {count}, but the goal has {len(goals):,}")
    merged: dict[tuple[Value, ...], RowGoal] = {}
    inputs = list(zip(*columns.values(), strict=True))
    for number, (values, goal) in enumerate(zip(inputs, goals, strict=True), 1):
        merged[values] = both(merged.get(values, goal), goal)
        if not merged[values]:
            cells = zip(columns, values, strict=True)
            shared = " ".join(f"{name}={value!r}" for name, value in cells)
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
        may_mix = name not in columns and not grammar.has_c_strings
        if texts and numbers and not may_mix:
            return f"{name} mixes text and numbers"
        if any(abs(number) > grammar.largest_integer for number in numbers):
            return f"{name} has a value outside the language's range, ±{grammar.largest_integer:,}"
        if any(map(SURROGATE.search, texts)):
            return f"{name} has text that is not valid Unicode"
        if grammar.has_c_strings and any("\0" in text for text in texts):
            return f"{name} has text with a NUL, which would end a string in C"
    return None
