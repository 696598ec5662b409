"""An expression with a hole in it, as a stack of operators."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.bank import Indices, Structs
from golf.search.engine.tries import TELLING
from golf.search.grammar import Numbers, Place
from golf.search.table import Goal

HOLE = np.dtype(
    [
        *((name, np.int64) for name in ("bytes", "precedence", "touch", "demand")),
        ("is_new", np.bool_),
        ("is_shared", np.bool_),  # among all the descents that want the same
        ("skips_thresholds", np.bool_),  # which other descents look for
        # How it is being split, to leave the next hole inside it.
        *((name, np.int64) for name in ("move", "operation", "operand", "last_operand")),
        ("is_left", np.bool_),
    ],
    align=True,
)
# The side of a threshold on which a row's value must be.
BELOW = -1
EITHER_SIDE = 0
ABOVE = 1


class Wanted(NamedTuple):
    """What a descent looks for.

    If there are `sides`, each row's value must also be on its side of some one threshold.
    """

    size: int
    place: Place
    goals: Sequence[Goal]
    sides: Sequence[int] = ()
    skips_thresholds: bool = False


class Stack(NamedTuple):
    """Hole 0 is the whole expression."""

    holes: Structs
    bounds: Doubles  # for each hole and row, the least and greatest value
    goals: Doubles  # for each row, the two ends of each run; NaN after the last
    sides: Indices
    numbers: Numbers


def new_stack(wanted: Wanted, numbers: Numbers) -> Stack:
    """Return a stack whose only hole is the whole expression."""
    goals = wanted.goals
    runs = np.full((len(goals), max(map(len, goals)), 2), np.nan)
    for row, goal in enumerate(goals):
        runs[row, : len(goal)] = goal
    bounds = np.empty((wanted.size + 1, len(goals), 2))
    ends = [(goal[0][0], goal[-1][1]) for goal in goals]
    bounds[0] = np.clip(ends, -numbers.limit, numbers.limit)
    holes = np.zeros(wanted.size + 1, HOLE)
    whole = holes[0]
    whole["bytes"] = wanted.size
    whole["precedence"], whole["touch"] = wanted.place
    whole["is_new"] = whole["is_shared"] = True
    whole["demand"] = TELLING
    whole["skips_thresholds"] = wanted.skips_thresholds
    return Stack(holes, bounds, runs, np.array(wanted.sides, np.int8), numbers)
