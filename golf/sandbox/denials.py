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

WORKING_FOLDER = 2**32 - 100  # AT_FDCWD, as the 32 bits of an argument
LONGEST_PATH = 4096  # bytes
MOST_DENIALS = 1000  # an entry may try files for ever
OWN_STREAMS = ("/dev/std", "/dev/fd/", "/proc/self/fd")  # which here would be the supervisor's


class Positions(NamedTuple):
    """Which of a call's arguments hold these. It may have no folder, and no flags."""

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
    """The supervisor's end of a command's log."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self._noted: set[Denial] = set()
        self._readable = _real_paths([*command.readable, *command.writable])
        self._writable = _real_paths(command.writable)
        names = filter(syscalls.exists, OPENING_CALLS)
        self.positions = {syscalls.number(name): OPENING_CALLS[name] for name in names}

    def note(self, thread: int, call: int, arguments: Sequence[int]) -> None:
        """Add the file that this thread is waiting to open, if Landlock is going to refuse it."""
        positions = self.positions[call]
        flags = os.O_RDONLY if positions.flags is None else arguments[positions.flags]
        with contextlib.suppress(OSError, OverflowError):
            path = _path_in(thread, positions, arguments)
            denial = Denial(path, is_of_writing=flags & os.O_ACCMODE != os.O_RDONLY)
            is_new = denial not in self._noted and len(self._noted) < MOST_DENIALS
            if is_new and self._is_denied(denial):
                self._noted.add(denial)
                with open(self._command.denial_log, "ab") as log:
                    log.write(b"%d%s\0" % (denial.is_of_writing, os.fsencode(path)))

    def _is_denied(self, denial: Denial) -> bool:
        if denial.path.startswith(OWN_STREAMS):
            return False
        path = os.path.realpath(denial.path)
        if denial.is_of_writing:
            return os.path.isdir(os.path.dirname(path)) and not is_within(path, self._writable)
        # A folder that is named for itself is allowed even if it lies in a hidden one.
        allowing = [folder for folder in self._readable if is_within(path, [folder])]
        hiding = [folder for folder in self._command.hidden if is_within(path, [folder])]
        is_allowed = max(map(len, allowing), default=0) > max(map(len, hiding), default=0)
        return os.path.exists(path) and not is_allowed


def denials_in(log: Path) -> list[Denial]:
    """Return what a log holds, in order. One that was never made is empty."""
    records = log.read_bytes().split(b"\0")[:-1] if log.exists() else []
    return [Denial(os.fsdecode(each[1:]), each[:1] == b"1") for each in dict.fromkeys(records)]


def is_within(path: str, folders: Iterable[str]) -> bool:
    """Return whether the path is one of these, or lies under one."""
    return any(f"{path}/".startswith(f"{folder.rstrip('/')}/") for folder in folders)


def _real_paths(paths: Iterable[str]) -> set[str]:
    return set(map(os.path.realpath, paths))


def _path_in(thread: int, positions: Positions, arguments: Sequence[int]) -> str:
    """Return the absolute path that a waiting thread's call names."""
    with open(f"/proc/{thread}/mem", "rb", buffering=0) as memory:
        onwards = os.pread(memory.fileno(), LONGEST_PATH, arguments[positions.path])
    path = os.fsdecode(onwards.partition(b"\0")[0])
    if not os.path.isabs(path):
        folder = WORKING_FOLDER if positions.folder is None else arguments[positions.folder] % 2**32
        link = "cwd" if folder == WORKING_FOLDER else f"fd/{folder}"
        path = os.path.join(os.readlink(f"/proc/{thread}/{link}"), path)
    # To follow /proc/self here would lead to the supervisor.
    return os.path.normpath(path) if path.startswith(("/proc", "/dev")) else os.path.realpath(path)
