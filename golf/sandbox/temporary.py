"""Temporary folders: finding a place for them, and removing them however the judge ends."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from golf.errors import GolfError

VARIABLES = ("TMPDIR", "TEMP", "TMP")
USUAL_PLACES = ("/tmp", "/var/tmp", "/dev/shm", "~/.cache")
# A place is full unless it has room for a compiler's files.
LEAST_FREE_BYTES = 2**20
LEAST_FREE_FILES = 16

# An entry may leave folders that cannot be entered, or that are too deep for a path to name.
REMOVE = '[ ! -d "$1" ] || rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }'
REMOVE_WHEN_STDIN_ENDS = f"trap '' HUP TERM; read -r line; {REMOVE}"


def new_root() -> Path:
    """Make a private folder, in the first usual place that has room and lets programs run."""
    faults = []
    for place in _places():
        try:
            fault = _fault_of(place)
            if not fault:
                return Path(tempfile.mkdtemp(prefix="golf-", dir=os.path.realpath(place)))
        except OSError as error:
            fault = f"cannot be written ({error.strerror})"
        faults.append(f"{place} {fault}")
    raise GolfError(f"no temporary folder can be used: {'; '.join(faults)}. Set TMPDIR to another")


def is_full(place: str | Path) -> bool:
    disk = os.statvfs(place)
    # A file system that keeps no count gives a total of zero.
    lacks_bytes = disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES
    lacks_files = disk.f_files > 0 and disk.f_favail < LEAST_FREE_FILES
    return lacks_bytes or lacks_files


def remove_folder(folder: Path) -> None:
    """Remove a folder in which nothing runs any more."""
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        # If even this fails, the folder goes with the root at the end of the run.
        with contextlib.suppress(OSError), open(os.devnull) as nothing:
            shell = _start_shell(REMOVE, folder, stdin=nothing.fileno())
            os.waitpid(shell, 0)


def remove_when_abandoned(folder: Path) -> int:
    """Return a lease on the folder, which is a descriptor that other processes can be given.

    The folder is removed once all who hold the lease have ended, even by SIGKILL.
    """
    reader, lease = os.pipe()
    try:
        _start_shell(REMOVE_WHEN_STDIN_ENDS, folder, stdin=reader)
    except OSError:
        os.close(lease)
        raise
    finally:
        os.close(reader)
    return lease


def _places() -> list[str]:
    """Return the places to try, each once, with the user's choices first."""
    chosen = [os.environ[name] for name in VARIABLES if os.environ.get(name)]
    places = [os.path.expanduser(place) for place in (*chosen, *USUAL_PLACES)]
    return list(dict.fromkeys(places))


def _fault_of(place: str) -> str:
    """Return why the place will not do, or "" if it will."""
    no_exec = getattr(os, "ST_NOEXEC", 0)  # only Linux has it
    if os.statvfs(place).f_flag & no_exec:
        return "is mounted noexec"
    return "is full" if is_full(place) else ""


def _start_shell(script: str, folder: Path, stdin: int) -> int:
    """Start a silent shell, with the folder as its $1, and return its id."""
    return os.posix_spawn(
        "/bin/sh",
        ("sh", "-c", script, "sh", folder),
        {"PATH": f"{os.defpath}:{os.environ.get('PATH', os.defpath)}"},
        file_actions=[
            (os.POSIX_SPAWN_DUP2, stdin, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_DUP2, 1, 2),
        ],
        setpgroup=0,  # a group of its own, so that what interrupts the judge does not stop it
    )
