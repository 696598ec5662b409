"""A log of the files that a command was denied, for a report to name.

Landlock says nothing of what it refuses. So for a command with a log, the filter asks the
supervisor before each file is opened. The answer is always yes, and Landlock decides as usual.
The log only foresees that decision, by the same rules as `landlock` sets up.
"""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from golf.sandbox import Command, syscalls

AT_FDCWD = -100  # in place of a folder's descriptor, it means the working folder
LONGEST_PATH = 4096  # bytes
MOST_DENIALS = 1000  # an entry may try files for ever
# Paths that begin so name the command's own descriptors. Followed here, they would be the reaper's.
OWN_STREAMS = ("/dev/std", "/dev/fd/", "/proc/self/fd")

# A record in the log is one of these letters, then a path, then the terminator.
READ_LETTER = b"r"
WRITE_LETTER = b"w"
TERMINATOR = b"\0"


class Positions(NamedTuple):
    """The indexes of a call's arguments, with None for one that the call does not take."""

    folder: int | None
    path: int
    flags: int | None


OPENING_CALLS = {
    "openat": Positions(folder=0, path=1, flags=2),
    "open": Positions(folder=None, path=0, flags=1),
    "execve": Positions(folder=None, path=0, flags=None),
}


class Denial(NamedTuple):
    path: str
    is_of_writing: bool


class DenialLog:
    """The supervisor's end of a command's log. The judge reads it with `denials_in`."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self._noted: set[Denial] = set()
        self._readable = _real_paths([*command.readable, *command.writable])
        self._writable = _real_paths(command.writable)
        self._positions = {
            syscalls.number(name): positions
            for name, positions in OPENING_CALLS.items()
            if syscalls.exists(name)
        }

    def follows(self, call: int) -> bool:
        """Return whether this is the number of a call that opens a file."""
        return call in self._positions

    def note(self, thread: int, call: int, arguments: Sequence[int]) -> None:
        """Add the file that this thread is waiting to open, if Landlock is going to refuse it."""
        positions = self._positions[call]
        with contextlib.suppress(OSError, OverflowError):  # it has gone, or gave a bad address
            path = _path_in(thread, positions, arguments)
            denial = Denial(path, _is_for_writing(positions, arguments))
            is_wanted = denial not in self._noted and len(self._noted) < MOST_DENIALS
            if is_wanted and self._is_denied(denial):
                self._append(denial)

    def _append(self, denial: Denial) -> None:
        self._noted.add(denial)
        letter = WRITE_LETTER if denial.is_of_writing else READ_LETTER
        with open(self._command.denial_log, "ab") as log:
            log.write(letter + os.fsencode(denial.path) + TERMINATOR)

    def _is_denied(self, denial: Denial) -> bool:
        """Return whether Landlock will refuse it. A path that is merely missing is not denied."""
        if denial.path.startswith(OWN_STREAMS):
            return False
        path = os.path.realpath(denial.path)
        if denial.is_of_writing:
            return os.path.isdir(os.path.dirname(path)) and not is_within(path, self._writable)
        # A folder that is named for itself is allowed even if it lies in a hidden one.
        allowing = _innermost(self._readable, path)
        hiding = _innermost(self._command.hidden, path)
        is_allowed = len(allowing) > len(hiding)
        return os.path.exists(path) and not is_allowed


def denials_in(log: Path) -> list[Denial]:
    """Return what a log holds, in order. One that was never made is empty."""
    if not log.exists():
        return []
    *records, _unfinished = log.read_bytes().split(TERMINATOR)
    # Several commands, such as a compiler and its product, may have noted the same file.
    return [_denial_from(record) for record in dict.fromkeys(records)]


def is_within(path: str, folders: Iterable[str]) -> bool:
    """Return whether the path is one of these, or lies under one."""
    return any(f"{path}/".startswith(f"{folder.rstrip('/')}/") for folder in folders)


def _denial_from(record: bytes) -> Denial:
    letter = record[:1]
    path = os.fsdecode(record[1:])
    return Denial(path, is_of_writing=letter == WRITE_LETTER)


def _innermost(folders: Iterable[str], path: str) -> str:
    """Return the deepest of the folders that hold the path, or "" if none does."""
    holding = [folder for folder in folders if is_within(path, [folder])]
    return max(holding, key=len, default="")


def _real_paths(paths: Iterable[str]) -> set[str]:
    return {os.path.realpath(path) for path in paths}


def _is_for_writing(positions: Positions, arguments: Sequence[int]) -> bool:
    if positions.flags is None:
        return False
    mode = arguments[positions.flags] & os.O_ACCMODE
    return mode != os.O_RDONLY


def _path_in(thread: int, positions: Positions, arguments: Sequence[int]) -> str:
    """Return the absolute path that a waiting thread's call names."""
    path = _string_at(thread, address=arguments[positions.path])
    if not os.path.isabs(path):
        path = os.path.join(_starting_folder(thread, positions, arguments), path)
    if path.startswith(("/proc", "/dev")):  # to follow /proc/self here would lead to the supervisor
        return os.path.normpath(path)
    return os.path.realpath(path)


def _string_at(thread: int, address: int) -> str:
    with open(f"/proc/{thread}/mem", "rb", buffering=0) as memory:
        onwards = os.pread(memory.fileno(), LONGEST_PATH, address)
    string, _, _ = onwards.partition(b"\0")
    return os.fsdecode(string)


def _starting_folder(thread: int, positions: Positions, arguments: Sequence[int]) -> str:
    """Return the folder from which the call's path starts, if that is relative."""
    descriptor = AT_FDCWD
    if positions.folder is not None:
        descriptor = syscalls.as_int(arguments[positions.folder])
    link = "cwd" if descriptor == AT_FDCWD else f"fd/{descriptor}"
    return os.readlink(f"/proc/{thread}/{link}")
