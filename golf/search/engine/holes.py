"""An expression with a hole in it, as a stack of operators.

A hole is a part that is not yet known. Splitting it chooses an operator and one operand, and leaves
a smaller hole for the other. The depth of a hole is the number of splits that lead to it.

    depth   the expression   how that hole is split
    0       _                _%5
    1       _%5              (_)
    2       (_)%5            _+3
    3       (_+3)%5          it is not: this is the one to fill
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from golf.search.engine.arithmetic import Doubles
from golf.search.engine.bounds.intervals import HIGH, LOW
from golf.search.engine.terms import Indices, Structs
from golf.search.engine.tries import MUST_TELL_APART
from golf.search.grammar import Numbers, Place
from golf.search.table import Goal

# A hole is both a description of what is missing, and the descent's place in its loops over the
# ways to split it.
HOLE = np.dtype(
    [
        # The description.
        ("bytes", np.int64),  # that must go in it
        ("precedence", np.int64),  # which what goes in it must have at least
        ("touch", np.int64),  # the keywords that are next to it with no space
        ("demand", np.int64),  # one of tries.DEMANDS
        ("is_new", np.bool_),  # the bank has not yet been asked to fill it
        ("is_shared", np.bool_),  # the descent of every share comes to it, so only one fills it
        ("skips_thresholds", np.bool_),  # which other descents look for
        # The split that is being tried. The outer loop is over moves, and the inner over operands.
        ("move", np.int64),  # its number in moves.moves_of
        ("operation", np.int64),
        ("operand", np.int64),  # a term; a new move sets it to one before the first to be tried
        ("last_operand", np.int64),  # the last term to be tried with this move, inclusive
        ("is_inner_left", np.bool_),  # the next hole is left of the operator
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

    holes: Structs  # by depth
    bounds: Doubles  # by depth and row, an interval for the hole's value
    goals: Doubles  # by row, an interval for each run of the goal, and NaN after the last
    sides: Indices  # by row, or empty unless there is to be a threshold
    numbers: Numbers


def new_stack(wanted: Wanted, numbers: Numbers) -> Stack:
    """Return a stack whose only hole is the whole expression."""
    depths = wanted.size + 1  # each split takes a byte at least
    holes = np.zeros(depths, HOLE)
    whole = holes[0]
    whole["bytes"] = wanted.size
    whole["precedence"] = wanted.place.precedence
    whole["touch"] = wanted.place.touch
    whole["demand"] = MUST_TELL_APART
    whole["is_new"] = True
    whole["is_shared"] = True
    whole["skips_thresholds"] = wanted.skips_thresholds

    rows = len(wanted.goals)
    most_runs = max(map(len, wanted.goals))
    goals = np.full((rows, most_runs, 2), np.nan)
    for row, goal in enumerate(wanted.goals):
        goals[row, : len(goal)] = goal
    bounds = np.empty((depths, rows, 2))
    extents = [(goal[0][LOW], goal[-1][HIGH]) for goal in wanted.goals]
    bounds[0] = np.clip(extents, -numbers.limit, numbers.limit)
    return Stack(holes, bounds, goals, np.array(wanted.sides, np.int8), numbers)
