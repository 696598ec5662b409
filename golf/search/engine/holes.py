"""An expression with a hole in it, as a stack of operators.

For `(_+3)%5`, hole 0 is the whole, split by `%5`. Hole 1 is split by brackets, hole 2 by `+3`, and
hole 3 is the one to fill.
"""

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
        ("bytes", np.int64),  # that must go in it
        ("precedence", np.int64),  # which what goes in it must have at least
        ("touch", np.int64),  # the keywords that are next to it with no space
        ("demand", np.int64),  # one of tries.DEMANDS
        ("is_new", np.bool_),  # the bank has not yet been asked to fill it
        ("is_shared", np.bool_),  # every descent comes to it, so only one need fill it
        ("skips_thresholds", np.bool_),  # which other descents look for
        # The rest say how it is being split, to leave the next hole inside it.
        ("move", np.int64),  # its number in descent.moves_of
        ("operation", np.int64),
        ("operand", np.int64),  # a term of the bank
        ("last_operand", np.int64),  # that this move can take
        ("is_left", np.bool_),  # the next hole is left of the operator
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
    """The holes of one descent, from the outermost inwards."""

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
