"""The time that --seconds gives to `find` and `shorten`."""

import math
import time

import click

from golf.cli import extras
from golf.cli.output.progress import ProgressBar
from golf.running.limits import Progress, no_progress


class TimeUp(Exception):
    """The time given by --seconds has passed."""


class Clock:
    """Counts the time of a search, which calls `tick` wherever it can be stopped."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._progress: Progress = no_progress
        self._started = time.monotonic()

    @property
    def spent(self) -> float:
        return time.monotonic() - self._started

    def new_bar(self, label: str = "") -> ProgressBar:
        """Return a progress bar for a `with` block. From now on, the ticks move this one."""
        bar = ProgressBar(label)
        self._progress = bar
        return bar

    def tick(self, reserve: float = 0) -> None:
        """Move the bar. Raise TimeUp if fewer than `reserve` seconds are left."""
        if self.spent + reserve > self.seconds:
            raise TimeUp
        self._progress(int(self.spent), math.ceil(self.seconds))

    def load_engine(self) -> None:
        """Load the expression search. If it has to be compiled, the clock stands still."""
        before = time.monotonic()
        was_compiled = extras.load_engine()
        if was_compiled:
            self._started += time.monotonic() - before


def _check_seconds(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise click.BadParameter("give a number of seconds over 0")
    return seconds


seconds_option = click.option(
    "--seconds",
    type=float,
    default=60,
    callback=_check_seconds,
    help="How long to search, not counting compilation (60).",
)
