"""What /proc says of processes. Where there is no /proc, there seem to be none. See proc(5)."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from golf.errors import machine_fault

# A process may end at any moment. These are what asking about it then raises.
GONE = (FileNotFoundError, ProcessLookupError, PermissionError)
BUSY_STATES = (b"R", b"D")  # running, and waiting in the kernel where no signal can wake it
KIBIBYTE = 1024
NANOSECONDS_IN_A_SECOND = 1e9


class _Status(NamedTuple):
    state: bytes
    parent: int


def descendants(ancestor: int) -> list[int]:
    """Return the ids of its children, then of their children, and so on."""
    children_of = _children if _kernel_lists_children() else _children_by_scan()
    found = list(children_of(ancestor))
    for pid in found:  # which also goes through those that it adds
        found.extend(children_of(pid))
    return list(dict.fromkeys(found))  # one that was adopted meanwhile may have been seen twice


def groups(pids: Iterable[int]) -> set[int]:
    """Return the process groups of those that still exist."""
    return set(_ask_of_each(os.getpgid, pids))


def sessions(pids: Iterable[int]) -> set[int]:
    """Return the sessions of those that still exist."""
    return set(_ask_of_each(os.getsid, pids))


def is_busy(thread: int) -> bool:
    """Return whether it may be in the middle of a system call's work, and not asleep or ended."""
    status = _status(thread)
    return status is not None and status.state in BUSY_STATES


def memory(pid: int) -> int:
    """Return the bytes in use, with a page that several processes share divided among them."""
    for thread in _threads(pid):  # the first may have ended before the rest
        for line in _read(f"/proc/{thread}/smaps_rollup").splitlines():
            if line.startswith(b"Pss:"):  # as in "Pss:   412 kB"
                return int(line.split()[1]) * KIBIBYTE
    # Only a rougher count is open to us if it runs a program that it cannot read.
    page_counts = _read(f"/proc/{pid}/statm").split()
    if not page_counts:
        return 0
    resident_pages = int(page_counts[1])
    return resident_pages * os.sysconf("SC_PAGE_SIZE")


def waits(pid: int) -> Iterator[tuple[int, float]]:
    """Yield each of its threads, with the seconds that this has waited for a core."""
    for thread in _threads(pid):
        if times := _read(f"/proc/{pid}/task/{thread}/schedstat").split():
            nanoseconds_waiting = int(times[1])
            yield thread, nanoseconds_waiting / NANOSECONDS_IN_A_SECOND


def _ask_of_each(ask: Callable[[int], int], pids: Iterable[int]) -> Iterator[int]:
    for pid in pids:
        try:
            yield ask(pid)
        except GONE:
            continue


@cache
def _kernel_lists_children() -> bool:
    return os.path.exists("/proc/thread-self/children")


def _children(pid: int) -> list[int]:
    children: list[int] = []
    for thread in _threads(pid):
        listed = _read(f"/proc/{pid}/task/{thread}/children")
        children.extend(map(int, listed.split()))
    return children


def _children_by_scan() -> Callable[[int], list[int]]:
    """Read every process's parent now, and return a function that stands in for `_children`."""
    children: dict[int, list[int]] = {}
    for pid in _numbers_in("/proc"):
        if status := _status(pid):
            children.setdefault(status.parent, []).append(pid)
    # Each list is given once, since an id that was reused during the scan could make a circle.
    return lambda pid: children.pop(pid, [])


def _status(pid: int) -> _Status | None:
    """Read a line such as "71 (sh) S 70 ...". The name in it may hold anything, even a bracket."""
    _, _, after_name = _read(f"/proc/{pid}/stat").rpartition(b")")
    fields = after_name.split()
    if not fields:
        return None
    return _Status(state=fields[0], parent=int(fields[1]))


def _threads(pid: int) -> list[int]:
    return _numbers_in(f"/proc/{pid}/task")


def _numbers_in(folder: str) -> list[int]:
    try:
        return [int(name) for name in os.listdir(folder) if name.isdigit()]
    except GONE:
        return []
    except OSError as error:
        raise machine_fault(error) from error


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except GONE:
        return b""
    except OSError as error:
        raise machine_fault(error) from error
