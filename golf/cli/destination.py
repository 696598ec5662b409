"""The file that -o names, and when it may be replaced.

A stored entry is never replaced, and with --force anything else is. Without --force, the only file
that gives way is an entry that passes and is no shorter than the new one.
"""

import math
import os
from dataclasses import replace
from pathlib import Path

from golf import drafts
from golf.cli.command_line import STDIN
from golf.cli.target import Target
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.sandbox.host import host
from golf.source.scoring import READ_LIMIT
from golf.store.entries import stored_at


class Destination:
    """Where a command puts the code that it makes from `target`."""

    def __init__(self, path: Path, target: Target, force: bool) -> None:
        """Raise GolfError if the file may not be written, whatever it holds."""
        self.path = path
        self._target = target
        self._force = force
        self._file = Path(os.path.realpath(path))  # a symbolic link stays, and is written through
        self._is_stream = path.is_char_device() or path.is_fifo()  # such as /dev/stdout
        self._scores: dict[bytes, int] = {}  # of all code that is known to pass
        if not self._file.parent.is_dir():
            raise GolfError(f"cannot write {path}: give a file in a folder that exists")
        if stored_at(path) or stored_at(self._file):
            raise GolfError(f"{path} belongs to a stored entry, which never changes; give another")
        if force or not path.exists():
            return
        if self._is_the_given_file():
            raise self._needs_force("is the file that you gave")
        if str(self._file) in target.challenge.files:  # a reference would pass as an entry
            raise self._needs_force("is part of the challenge")
        if not os.access(path, os.W_OK):
            raise self._needs_force("is read-only")

    def check_contents(self, division: str | None) -> None:
        """Raise GolfError if the file holds anything but a passing entry of this division."""
        self._score_to_beat(division)

    def offer(self, code: bytes, score: int, division: str | None) -> bool:
        """Write a passing entry, unless the file holds a shorter one. Return whether it did.

        The file's contents are checked each time, since an editor or another run may change them.
        """
        self._scores[code] = score  # so that the next offer need not judge this code again
        with drafts.locked(self._file.parent):
            if score > self._score_to_beat(division):
                return False
            self._write(code)
        return True

    def write_unjudged(self, code: bytes) -> None:
        """Write code that has not been run. Having no score, it beats nothing that is there."""
        with drafts.locked(self._file.parent):
            if self._code_at_risk() not in (b"", code):
                raise self._needs_force("already exists")
            self._write(code)

    def _is_the_given_file(self) -> bool:
        given = Path("/dev/stdin" if self._target.name == STDIN else self._target.name)
        return os.path.isfile(given) and self.path.samefile(given)

    def _score_to_beat(self, division: str | None) -> float:
        """Judge what the file holds, and return its score, or infinity if nothing can be lost."""
        held = self._code_at_risk()
        if not held:
            return math.inf
        if held not in self._scores:
            self._scores[held] = self._judged_score(held, division)
        return self._scores[held]

    def _code_at_risk(self) -> bytes:
        """Return what a write would destroy, leaving out what --force has given up."""
        if self._force or self._is_stream or not self._file.exists():
            return b""
        with self._file.open("rb") as file:
            return file.read(READ_LIMIT + 1)  # enough to know that it is too large for an entry

    def _judged_score(self, held: bytes, division: str | None) -> int:
        # --unconfined is consent for the entry, and a mistyped -o could name any script at all.
        if host().support.why_unconfined:
            raise self._needs_force("already exists, and cannot be judged without confinement")
        target = self._target
        result = judge(replace(target.entry, saved=held), target.challenge, target.options)
        if not result.passed:
            raise self._needs_force("already exists, and is not a passing entry")
        if result.division != division:
            raise self._needs_force(f"holds an entry of another division, {result.division}")
        return result.score

    def _write(self, code: bytes) -> None:
        try:
            if self._is_stream:
                self.path.write_bytes(code)
            else:
                drafts.write_files({self._file: code})
        except OSError as error:
            raise GolfError(f"cannot write {self.path}: {error.strerror}") from error

    def _needs_force(self, reason: str) -> GolfError:
        return GolfError(f"{self.path} {reason}; give another file, or --force to replace it")
