"""Answers what a seccomp filter asks: may this process fork, or send that signal?
It is also asked before a file is opened, if what is denied is being logged.

An answer depends only on numbers, never on a caller's memory, so it cannot be raced.
See seccomp_unotify(2).
"""

import contextlib
import errno
import fcntl
import os
import struct

from golf.sandbox import procfs, seccomp, syscalls
from golf.sandbox.denials import DenialLog

PROCESS_LIMIT = 32

RECEIVE, SEND, IS_WAITING, SET_FLAGS = 0xC050_2100, 0xC018_2101, 0x4008_2102, 0x4008_2104
SYNC_WAKE_UP = CONTINUE = 1
QUESTION = struct.Struct("=QI4xi12x6Q")  # id, thread, call, six arguments
ANSWER = struct.Struct("=Q8xiI")  # id, minus the error, flags
FLAGS_IN_ACTION, SA_RESTART = 8, 0x1000_0000  # see sigaction(2)


class Supervisor:
    """For the descendants of this process."""

    def __init__(self, listener: int, log: DenialLog | None) -> None:
        self._listener = listener
        self._log = log
        self._signals = set(map(syscalls.number, seccomp.SIGNALS))
        self._room = PROCESS_LIMIT - 1  # forks that can be allowed without a count
        self._forking: set[int] = set()  # threads whose child may not exist yet
        with contextlib.suppress(OSError):  # from Linux 6.6, caller and supervisor share a core
            fcntl.ioctl(listener, SET_FLAGS, SYNC_WAKE_UP)

    def answer(self) -> None:
        question = bytearray(QUESTION.size)
        with contextlib.suppress(FileNotFoundError, InterruptedError):  # the caller has gone
            fcntl.ioctl(self._listener, RECEIVE, question)
            name, thread, call, *arguments = QUESTION.unpack(question)
            if self._log and call in self._log.positions:
                self._log.note(thread, call, arguments)
                error = 0
            elif call == syscalls.number("rt_sigaction"):
                self._make_restarting(name, thread, action=arguments[1])
                error = 0
            elif call in self._signals:
                error = _signal_error(target=_signed(arguments[0]))
            else:
                error = self._fork_error(thread)
            fcntl.ioctl(self._listener, SEND, ANSWER.pack(name, -error, 0 if error else CONTINUE))

    def _make_restarting(self, name: int, thread: int, action: int) -> None:
        """Add SA_RESTART to the action that the caller is setting for SIGCHLD.

        One child's end can interrupt the next fork while that waits for its answer. No ordinary
        fork is ever interrupted, so dash, for one, would give up with "Cannot fork".
        """
        with (
            contextlib.suppress(OSError, OverflowError, struct.error),
            open(f"/proc/{thread}/mem", "r+b", buffering=0) as memory,
        ):
            fcntl.ioctl(self._listener, IS_WAITING, struct.pack("Q", name))  # its id is not reused
            (flags,) = struct.unpack("I", os.pread(memory.fileno(), 4, action + FLAGS_IN_ACTION))
            restarting = struct.pack("I", flags | SA_RESTART)
            os.pwrite(memory.fileno(), restarting, action + FLAGS_IN_ACTION)

    def _fork_error(self, thread: int) -> int:
        self._forking.discard(thread)
        if self._room <= 0:
            self._forking = set(filter(procfs.is_busy, self._forking))
            self._room = PROCESS_LIMIT - len(self._forking) - len(_descendants())
        if self._room <= 0:
            return errno.EAGAIN
        self._room -= 1
        self._forking.add(thread)
        return 0


def _signed(argument: int) -> int:
    """Return an argument that is a C int, which has only the lower 32 bits."""
    return (argument + 2**31) % 2**32 - 2**31


def _descendants() -> list[int]:
    return procfs.descendants(os.getpid())


def _signal_error(target: int) -> int:
    """Descendants are in sessions and groups of their own, which no other process can join."""
    if target == 0:  # the caller's group
        return 0
    if target < 0:
        is_inside = target != -1 and -target in procfs.each(os.getpgid, _descendants())
        return 0 if is_inside else errno.EPERM
    try:
        session = os.getsid(target)
    except OSError:
        return errno.ESRCH
    return 0 if session in procfs.each(os.getsid, _descendants()) else errno.EPERM
