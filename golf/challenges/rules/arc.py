"""The rules of Google's Code Golf 2025, whose tasks are ARC's grids."""

from golf.challenges.rules.stack_exchange import StackExchange
from golf.challenges.task import Task

GRID_DEPTH = 2  # a list of rows


class Arc(StackExchange):
    """An entry is judged as on Stack Exchange. But the contest has no cases beyond a task's own."""

    cases_suffice = True


def is_an_arc_task(task: Task) -> bool:
    """No setting names these rules. A task has them if its function is `p`, and gives grids."""
    return task.function == "p" and task.answer_type.depth == GRID_DEPTH
