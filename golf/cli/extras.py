"""What the commands with an optional extra share: its libraries, the search, and their time."""

import contextlib
import importlib.metadata
import math
import re
import shlex
import sys
import time
from collections.abc import Iterator

import click

from golf.cli.output import terminal
from golf.errors import GolfError

FOUND, NOT_FOUND = 0, 1


@contextlib.contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports that need it: a missing library becomes a GolfError with the remedy."""
    try:
        yield
    except ModuleNotFoundError as error:
        missing = str(error.name).partition(".")[0]
        # The hint names the libraries, since this project is in no registry. It names the
        # interpreter, since pipx and uv keep theirs off the PATH.
        python, libraries = shlex.quote(sys.executable), shlex.join(_libraries(extra) or [missing])
        raise GolfError(
            f"this needs the extra [{extra}], and {missing} is missing. Install it with "
            f"`{python} -m pip install {libraries}` or `uv pip install -p {python} {libraries}`"
        ) from error


def _libraries(extra: str) -> list[str]:
    try:
        requirements = importlib.metadata.requires("blackjack-bust-golf") or []
    except importlib.metadata.PackageNotFoundError:  # run from its source, and never installed
        return []
    wanted = (line for line in requirements if re.search(f"extra == .{extra}.", line))
    return [line.partition(";")[0].strip() for line in wanted]


class TimeUp(Exception):
    """The time given by --seconds has passed."""


def _seconds(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise click.BadParameter("give a number of seconds over 0")
    return seconds


SECONDS = "How long to search, not counting compilation (60)."
seconds_option = click.option("--seconds", type=float, default=60, callback=_seconds, help=SECONDS)


def load_engine() -> bool:
    """Whether it had to be compiled."""
    with needing_extra("shorten"):
        from golf.search.loading import load_engine

    return load_engine(lambda: terminal.complain("compiling the search, which happens once"))


class Clock:
    """The search calls `tick` whenever it can be stopped."""

    def __init__(self, seconds: float, bar: terminal.ProgressBar) -> None:
        self._seconds, self._bar, self._started = seconds, bar, time.monotonic()

    @property
    def spent(self) -> float:
        return time.monotonic() - self._started

    def tick(self, reserve: float = 0) -> None:
        if self.spent + reserve > self._seconds:
            raise TimeUp
        self._bar(int(self.spent), math.ceil(self._seconds))

    def load_engine(self) -> None:
        """In the middle of a run. To compile it takes none of the time."""
        started = time.monotonic()
        if load_engine():
            self._started += time.monotonic() - started
