"""The progress bar."""

import sys
import threading
import time
from typing import Self

import click

from golf.text import visible

FIRST_DRAWN_AFTER = 0.8  # seconds; a bar that flashes by is only noise
REDRAWN_AFTER = 0.1
BAR_WIDTH = 30
LABEL_WIDTH = 30  # so that the whole line fits in 80 columns
ERASE_TO_END_OF_LINE = "\x1b[K"


class ProgressBar:
    """Shown on stderr while its `with` block runs, if that is a terminal and the work is slow.

    Call it with how much is done and the total. It is drawn by a thread of its own, so that it
    shows while a compiler or a slow probe holds things up. Click's bar moves only when it is told.
    """

    def __init__(self, label: str) -> None:
        self.label = label
        self._done_and_total = (0, 0)
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._keep_drawing, daemon=True)
        self._is_on_terminal = bool(sys.stderr and sys.stderr.isatty())

    def __enter__(self) -> Self:
        if self._is_on_terminal:
            self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._ended.set()
        if self._thread.is_alive():
            self._thread.join()
        self.erase()

    def __call__(self, done: int, total: int) -> None:
        self._done_and_total = (done, total)

    def erase(self) -> None:
        """Clear the line, so that something else can be printed there."""
        if self._is_on_terminal:
            _overwrite_line("")

    def _keep_drawing(self) -> None:
        started = time.monotonic()
        pause = FIRST_DRAWN_AFTER
        while not self._ended.wait(pause):
            _overwrite_line(self._line(time.monotonic() - started))
            pause = REDRAWN_AFTER

    def _line(self, seconds: float) -> str:
        """Return the bar and a count. Until the total is known, the count is of seconds."""
        done, total = self._done_and_total
        filled = "#" * (BAR_WIDTH * done // max(1, total))
        count = f"{done:,}/{total:,}" if total else f"{seconds:.0f} s"
        label = visible(self.label)[:LABEL_WIDTH]
        return f"{label} [{filled.ljust(BAR_WIDTH, '.')}] {count}"


def _overwrite_line(text: str) -> None:
    click.echo(f"\r{text}{ERASE_TO_END_OF_LINE}", nl=False, err=True)
