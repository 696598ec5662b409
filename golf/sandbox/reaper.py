"""A reaper: the ancestor of all of one command's processes. It adopts orphans, so none can hide.

The judge sends it one `Launch`, with the command's streams. It answers with its own id, or with
the OSError that kept the command from starting, and later with the first process's status. When the
judge hangs up, as it does even if it is killed, the reaper ends every process and hangs up too.
"""

import contextlib
import os
import resource
import select
import signal
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from golf.errors import SHORTAGES
from golf.sandbox import Command, ipc, procfs, syscalls
from golf.sandbox.confinement import Support, confine
from golf.sandbox.denials import DenialLog
from golf.sandbox.supervisor import Supervisor

FILE_LIMIT = 64 * 2**20
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
CANNOT_RUN, NOT_FOUND = 126, 127  # as a shell has them

INTERRUPTIONS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
# Python ignores the first two, and a shell has its background jobs ignore others.
IGNORABLE = (signal.SIGPIPE, signal.SIGXFSZ, *INTERRUPTIONS)


def serve(judge: socket.socket) -> None:
    try:
        os.setsid()
        adopts_orphans = syscalls.adjust(PR_SET_CHILD_SUBREAPER, 1)
        child_ended = _alarm_on(signal.SIGCHLD)
        launch, descriptors = ipc.receive(judge)
        if not launch:
            return
        streams = descriptors[:3]  # the last is a lease on the temporary folder, only to be held
        first, listener = start(launch, streams)
    except OSError as error:
        ipc.send(judge, error)
        return
    family = _Family(first, judge)
    try:
        for stream in streams:
            os.close(stream)
        ipc.send(judge, os.getpid())
        _watch(family, judge.fileno(), child_ended, listener, launch.command)
    finally:
        if not adopts_orphans:
            _kill(-first)
        family.end()


class _Family:
    """The reaper's descendants."""

    def __init__(self, first: int, judge: socket.socket) -> None:
        self._first: int | None = first
        self._judge = judge

    def reap(self, options: int = os.WNOHANG) -> bool:
        """Collect the children that have ended. False once there are no others."""
        try:
            while (ended := os.waitpid(-1, options))[0]:
                options = os.WNOHANG
                if ended[0] == self._first:
                    self._first = None
                    ipc.send(self._judge, os.waitstatus_to_exitcode(ended[1]))
        except ChildProcessError:
            return False
        return True

    def end(self) -> None:
        while self.reap():
            pids = procfs.descendants(os.getpid())
            # A whole group dies at once, so that none of it can run ahead by forking.
            for group in set(procfs.each(os.getpgid, pids)):
                _kill(-group)
            for pid in pids:
                _kill(pid)
            self.reap(options=0)


def _watch(
    family: _Family, judge: int, child_ended: int, listener: int | None, command: Command
) -> None:
    """Until the judge hangs up."""
    poller = select.poll()
    for descriptor in (judge, child_ended, listener):
        if descriptor is not None:
            poller.register(descriptor, select.POLLIN)
    log = DenialLog(command) if command.denial_log else None
    supervisor = None if listener is None else Supervisor(listener, log)
    while True:
        for descriptor, events in poller.poll():
            if descriptor == judge:
                return
            if descriptor == child_ended:
                os.read(child_ended, 4096)
                family.reap()
            elif supervisor and events & select.POLLIN:
                supervisor.answer()
            elif events & select.POLLHUP:  # no process is left to ask
                poller.unregister(descriptor)


def _alarm_on(number: signal.Signals) -> int:
    """A descriptor that becomes readable when the signal comes."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.signal(number, lambda *_: None)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [number])
    return reader


def _kill(target: int) -> None:
    with contextlib.suppress(OSError):
        os.kill(target, signal.SIGKILL)


@dataclass(frozen=True)
class Launch:
    """A command with nothing left to decide."""

    command: Command
    folder: str
    memory_limit: int
    support: Support


def start(launch: Launch, streams: Sequence[int]) -> tuple[int, int | None]:
    """The new process, and the descriptor on which to supervise it. Raises OSError."""
    ours, theirs = socket.socketpair()
    if not (pid := os.fork()):
        _become(launch, streams, theirs)
    theirs.close()
    listener = None
    with ours:
        while True:
            message, descriptors = ipc.receive(ours)
            if message is None:  # the exec has closed the other end
                return pid, listener
            if isinstance(message, OSError):
                os.waitpid(pid, 0)
                raise message
            (listener,) = descriptors
            if launch.command.denial_log:  # then even its exec waits for the supervisor
                return pid, listener


def _become(launch: Launch, streams: Sequence[int], parent: socket.socket) -> NoReturn:
    try:
        os.setsid()
        os.chdir(launch.folder)
        if (listener := confine(launch.command, launch.support)) is not None:
            ipc.send(parent, "listener", [listener])
        syscalls.adjust(PR_SET_PDEATHSIG, signal.SIGKILL)  # for when even the reaper is killed
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        for ignorable in IGNORABLE:
            signal.signal(ignorable, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_FSIZE, FILE_LIMIT)
        with contextlib.suppress(ValueError, OSError):  # macOS refuses it
            _limit(resource.RLIMIT_DATA, launch.memory_limit)
        _execute(launch.command)
    except OSError as error:
        ipc.send(parent, error)
    finally:
        os._exit(CANNOT_RUN)


def _execute(command: Command) -> NoReturn:
    program = command.arguments[0]
    try:
        os.execvpe(program, command.arguments, command.environment)
    except OSError as error:
        if error.errno in SHORTAGES:
            raise
        os.write(2, os.fsencode(f"{program}: {error.strerror}\n"))
        os._exit(NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_RUN)


def _limit(kind: int, most: int) -> None:
    if (hard := resource.getrlimit(kind)[1]) != resource.RLIM_INFINITY:
        most = min(most, hard)
    resource.setrlimit(kind, (most, most))
