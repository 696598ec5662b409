"""Answering what a seccomp filter asks. See seccomp_unotify(2).

The filter asks whether a process may fork, and on an older kernel whether it may send a signal.
An answer depends only on numbers, never on a caller's memory, so it cannot be raced.

It also asks about two calls that are always allowed, so that the supervisor can act first: setting
an action for SIGCHLD, and opening a file while `denials` are being logged.
"""

import contextlib
import errno
import fcntl
import os
import struct
from collections.abc import Sequence
from typing import NamedTuple

from golf.sandbox import procfs, seccomp, syscalls
from golf.sandbox.denials import DenialLog

PROCESS_LIMIT = 32
ALLOWED = 0  # in place of an errno

# The requests that a listener takes, and their flags, from <linux/seccomp.h>.
RECEIVE = 0xC050_2100
SEND = 0xC018_2101
IS_WAITING = 0x4008_2102
SET_FLAGS = 0x4008_2104
SYNC_WAKE_UP = 1  # caller and supervisor share a core, which is quicker
CONTINUE = 1  # the kernel goes on with the call
QUESTION = struct.Struct("=QI4xi12x6Q")  # id, thread, call, six arguments
QUESTION_ID = struct.Struct("Q")
ANSWER = struct.Struct("=Q8xiI")  # id, minus the error, flags

# See sigaction(2).
ACTION_FLAGS = struct.Struct("I")
ACTION_FLAGS_OFFSET = 8  # they come after the handler's address
SA_RESTART = 0x1000_0000

# The targets of kill(2) that are neither a process nor minus a group.
OWN_GROUP = 0
EVERY_PROCESS = -1


class WaitingCall(NamedTuple):
    """What a question is about: a system call that is waiting for the answer."""

    id: int
    thread: int
    call: int
    arguments: Sequence[int]


class Supervisor:
    """Answers for the descendants of this process, which is a reaper."""

    def __init__(self, listener: int, log: DenialLog | None) -> None:
        self._listener = listener
        self._log = log
        self._signal_calls = {syscalls.number(name) for name in seccomp.SIGNALS}
        self._room = PROCESS_LIMIT - 1  # forks that can be allowed without a count
        self._forking: set[int] = set()  # threads whose child may not exist yet
        with contextlib.suppress(OSError):  # it needs Linux 6.6
            fcntl.ioctl(listener, SET_FLAGS, SYNC_WAKE_UP)

    def answer(self) -> None:
        """Take one question from the listener, and answer it."""
        with contextlib.suppress(FileNotFoundError, InterruptedError):  # the caller has gone
            question = self._receive()
            error = self._decide(question)
            flags = CONTINUE if error == ALLOWED else 0
            fcntl.ioctl(self._listener, SEND, ANSWER.pack(question.id, -error, flags))

    def _receive(self) -> WaitingCall:
        packed = bytearray(QUESTION.size)
        fcntl.ioctl(self._listener, RECEIVE, packed)
        id, thread, call, *arguments = QUESTION.unpack(packed)
        return WaitingCall(id, thread, call, arguments)

    def _decide(self, question: WaitingCall) -> int:
        """Return the errno with which the call is to fail, or ALLOWED."""
        if self._log and self._log.follows(question.call):
            self._log.note(question.thread, question.call, question.arguments)
            return ALLOWED
        if question.call == syscalls.number("rt_sigaction"):
            self._make_restarting(question)
            return ALLOWED
        if question.call in self._signal_calls:
            return _decide_signal(target=syscalls.as_int(question.arguments[0]))
        return self._decide_fork(question.thread)

    def _make_restarting(self, question: WaitingCall) -> None:
        """Add SA_RESTART to the action that the caller is setting for SIGCHLD.

        One child's end can interrupt the next fork while that waits for its answer. No ordinary
        fork is ever interrupted, so dash, for one, would give up with "Cannot fork".
        """
        action_address = question.arguments[1]
        flags_address = action_address + ACTION_FLAGS_OFFSET
        with (
            contextlib.suppress(OSError, OverflowError, struct.error),
            open(f"/proc/{question.thread}/mem", "r+b", buffering=0) as memory,
        ):
            # This fails if the caller has gone, in which case its id may now be another's.
            fcntl.ioctl(self._listener, IS_WAITING, QUESTION_ID.pack(question.id))
            packed = os.pread(memory.fileno(), ACTION_FLAGS.size, flags_address)
            (flags,) = ACTION_FLAGS.unpack(packed)
            os.pwrite(memory.fileno(), ACTION_FLAGS.pack(flags | SA_RESTART), flags_address)

    def _decide_fork(self, thread: int) -> int:
        """Allow a fork if there is room for another process.

        Counting processes is slow. So each fork is taken off the room, as if no process ever ended,
        and they are really counted only when that reaches zero.
        """
        self._forking.discard(thread)  # it is asking again, so its last fork is over
        if self._room <= 0:
            self._forking = {other for other in self._forking if procfs.is_busy(other)}
            self._room = PROCESS_LIMIT - len(self._forking) - len(_descendants())
        if self._room <= 0:
            return errno.EAGAIN
        self._room -= 1
        self._forking.add(thread)
        return ALLOWED


def _decide_signal(target: int) -> int:
    """Allow a signal only if it stays among the descendants.

    They are in sessions and groups of their own, which no other process can join.
    """
    if target == OWN_GROUP:
        return ALLOWED
    if target == EVERY_PROCESS:
        return errno.EPERM
    if target < 0:
        group = -target
        return ALLOWED if group in procfs.groups(_descendants()) else errno.EPERM
    try:
        session = os.getsid(target)
    except OSError:
        return errno.ESRCH
    return ALLOWED if session in procfs.sessions(_descendants()) else errno.EPERM


def _descendants() -> list[int]:
    return procfs.descendants(os.getpid())
