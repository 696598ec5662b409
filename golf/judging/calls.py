"""A task's cases as a runner is given them: one line of text for each call."""

import sys
from functools import lru_cache
from random import Random
from typing import NamedTuple

from golf.challenges.task import Task
from golf.conventions.convention import Convention

MOST_PROBES_KEPT = 8192  # enough for every convention of blackjack, at each stage
MOST_RUNS_KEPT = 4  # each has a line for every case
SAMPLE_SIZE = 72  # two conventions that differ on one case in twenty nearly always differ on these

Positions = tuple[int, ...]


class FullRun(NamedTuple):
    """The calls for every case, under one convention."""

    order: list[int]  # the positions of all the cases, as they are to be run
    line_at: list[str]  # by position


class Calls:
    """Writes the lines, and keeps them, since entry after entry is given much the same ones."""

    def __init__(self, task: Task, seed: str) -> None:
        self.seed = seed
        self._cases = task.cases
        self._is_shuffled = task.is_shuffled
        self.lines = lru_cache(MOST_PROBES_KEPT)(self._lines)
        self.in_full = lru_cache(MOST_RUNS_KEPT)(self._in_full)
        self.probes: Positions = tuple(position for stage in task.probes for position in stage)
        # The sample is always the same, so that a miss is always reported under one convention.
        drawn = Random(0).sample(range(len(task.cases)), min(SAMPLE_SIZE, len(task.cases)))
        self.sample: Positions = tuple(dict.fromkeys([*self.probes, *drawn]))[:SAMPLE_SIZE]

    def _lines(self, convention: Convention, positions: Positions) -> tuple[str, ...]:
        # Many conventions write a case alike, and interning keeps just one copy of the line.
        return tuple(sys.intern(convention.line(self._cases[position])) for position in positions)

    def _in_full(self, convention: Convention) -> FullRun:
        order = list(range(len(self._cases)))
        if self._is_shuffled:
            Random(self.seed).shuffle(order)
        return FullRun(order, [convention.line(case) for case in self._cases])
