"""Expressions such as `x<7`, which compare the rest with a constant: the threshold.

They are most of the work for a yes-or-no goal, if each constant is tried in turn. Instead, one
descent looks for any x that is lower on all the rows of one answer than on all those of the other.
The constants that lie in the gap are looked up afterwards.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from golf.search.engine.bank import Bank
from golf.search.engine.holes import ABOVE, BELOW, EITHER_SIDE, Wanted
from golf.search.engine.terms import Indices
from golf.search.expression import Compound, Expression
from golf.search.grammar import Operation, Operator, Place, Touch
from golf.search.table import Goal, meets

# The side of the threshold on which each comparison is true.
TRUE_SIDES = {
    Operation.LESS: BELOW,
    Operation.AT_MOST: BELOW,
    Operation.GREATER: ABOVE,
    Operation.AT_LEAST: ABOVE,
}
# For these, a value equal to the threshold gives the same answer as one below it.
TIES_ARE_BELOW = {Operation.AT_MOST, Operation.GREATER}


class Ending(NamedTuple):
    """A comparison, and the bank's constants of one size that can follow it."""

    operator: Operator
    constants: Indices


class ThresholdSearch:
    """The search for an x of one size, with each of the endings that could complete it.

    A descent looks for what is `wanted`, and each x that it finds is given to `completions`.
    """

    def __init__(
        self, bank: Bank, size: int, place: Place, sides: list[int], endings: list[Ending]
    ) -> None:
        self._bank = bank
        self._endings = endings
        self._sides = np.array(sides)
        constants = np.concatenate([ending.constants for ending in endings])
        thresholds = bank.terms.values[constants, 0]
        # Whichever of these thresholds is used, x must be within these runs.
        runs = {
            BELOW: (-inf, thresholds.max()),
            EITHER_SIDE: (-inf, inf),
            ABOVE: (thresholds.min(), inf),
        }
        goals = [(runs[side],) for side in sides]
        self.wanted = Wanted(size, place, goals, sides)

    def completions(self, x: Expression) -> Iterator[Expression]:
        """Yield x with each ending whose constant lies in the gap between its values."""
        values = self._bank.values_of(x)
        floor = values[self._sides == BELOW].max(initial=-inf)
        ceiling = values[self._sides == ABOVE].min(initial=inf)
        for operator, constants in self._endings:
            thresholds = self._bank.terms.values[constants, 0]
            if operator.operation in TIES_ARE_BELOW:
                is_in_gap = (floor <= thresholds) & (thresholds < ceiling)
            else:
                is_in_gap = (floor < thresholds) & (thresholds <= ceiling)
            for constant in constants[is_in_gap]:
                yield Compound(operator, x, self._bank.expression(constant))


def threshold_searches(bank: Bank, whole: Wanted) -> Iterator[ThresholdSearch]:
    """Yield searches that cover every expression whose shorter operand is a threshold."""
    if not all(meets(0, goal) or meets(1, goal) for goal in whole.goals):
        return
    for true_side in BELOW, ABOVE:
        sides = [_side(goal, true_side) for goal in whole.goals]
        for size in range(1, whole.size):
            endings = list(_endings(bank, whole, size, true_side))
            if endings:
                # x stands left of a comparison, of which all four bind alike. It begins the whole,
                # so it touches any keyword that comes before that.
                left = endings[0].operator.left or Place()
                place = Place(left.precedence, whole.place.touch & Touch.BEFORE)
                yield ThresholdSearch(bank, size, place, sides, endings)


def _side(goal: Goal, true_side: int) -> int:
    """Return the side of the threshold on which a row with this goal must be."""
    if meets(0, goal) and meets(1, goal):
        return EITHER_SIDE
    return true_side if meets(1, goal) else -true_side


def _endings(bank: Bank, whole: Wanted, x_size: int, true_side: int) -> Iterator[Ending]:
    """Yield the endings that make an x of this size up to the whole, and are true on this side."""
    for operator in bank.grammar.operators:
        if TRUE_SIDES.get(operator.operation) != true_side:
            continue
        size = whole.size - x_size - len(operator.symbol)
        if not 0 < size <= x_size or operator.precedence < whole.place.precedence:
            continue
        place = Place(operator.right.precedence, whole.place.touch & Touch.AFTER)
        terms = bank.fitting(size, place)
        is_constant = bank.terms.facts["is_constant"][terms]
        constants = terms[is_constant]
        if len(constants):
            yield Ending(operator, constants)
