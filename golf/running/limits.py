"""The limits on an entry's time and output. Those on memory and processes are the sandbox's."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from golf.errors import Refused
from golf.verdict import Verdict

MOST_CORES = 8  # each may hold a process with all of an entry's memory

Progress = Callable[[int, int], None]  # is told how many calls are done, and of how many


def no_progress(done: int, total: int) -> None:
    """Show nothing."""


@dataclass(frozen=True)
class Limits:
    """How much time and output one entry is allowed."""

    seconds: float = 2.0  # for one input
    total_factor: float = 60  # all inputs together may take this many times as long
    output: int = 64 * 1024  # bytes for one input
    kept: int = 1000  # characters of an answer; a longer one could not be right
    build_seconds: float = 30
    counting_seconds: float = 5.0  # after which a wrong entry's failures are counted no further
    repeating_seconds: float = 1.0  # after which a pass is repeated no further

    @property
    def total_seconds(self) -> float:
        return self.total_factor * self.seconds


def too_slow(seconds: float, inputs: str) -> str:
    return f"more than {seconds:g} s on {inputs}; --timeout gives it longer"


class OutOfTime(Refused):
    """The entry has used up its budget."""

    def __init__(self, seconds: float) -> None:
        super().__init__(Verdict.TIMEOUT, too_slow(seconds, "all inputs"))


class Budget:
    """The time that one entry has for all its calls. Calls that run side by side each count.

    It also passes on the progress of the run under way, since it hears of every wait.
    """

    def __init__(self, seconds: float = math.inf, progress: Progress = no_progress) -> None:
        self.spent = 0.0
        self._seconds = seconds
        self._seconds_for_starts = 0.0
        self._is_paused = False
        self._progress = progress
        self._done = 0
        self._total = 0

    @property
    def left(self) -> float:
        return self._seconds + self._seconds_for_starts - self.spent

    def allow_starts(self, seconds: float) -> None:
        """Add the time that one run's processes need to start. Asked again, it keeps the most."""
        self._seconds_for_starts = max(seconds, self._seconds_for_starts)

    def note_progress(self, done: int, total: int) -> None:
        self._done = done
        self._total = total

    def spend(self, seconds: float) -> None:
        """Take the seconds off what is left. Raise OutOfTime if nothing is."""
        self._progress(self._done, self._total)
        if self._is_paused:
            return
        self.spent += seconds
        if self.left < 0:
            raise OutOfTime(self._seconds)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Charge nothing for the calls that are made inside."""
        self._is_paused = True
        try:
            yield
        finally:
            self._is_paused = False


def cores() -> int:
    """Return how many processes are worth running side by side."""
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MOST_CORES)
    return min(os.cpu_count() or 1, MOST_CORES)
