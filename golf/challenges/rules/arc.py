"""The rules of Google's Code Golf 2025, whose tasks are ARC's grids and whose function is `p`."""

from golf.challenges.rules.stack_exchange import StackExchange

FUNCTION = "p"
GRID_DEPTH = 2


class Arc(StackExchange):
    """An entry is judged as on Stack Exchange. But the contest has no cases beyond a task's own."""

    cases_suffice = True
