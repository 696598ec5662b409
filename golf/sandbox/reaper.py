"""A reaper: the ancestor of all of one command's processes. It adopts orphans, so none can hide.

It talks with the judge over a socket:

1. The judge sends one `Launch`, with the command's streams.
2. The reaper sends its own id, or the OSError that kept the command from starting.
3. When the command's first process ends, the reaper sends its status.
4. The judge hangs up, as it does even if it is killed.
5. The reaper ends every process that is left, and hangs up too.
"""

import contextlib
import os
import select
import signal
import socket

from golf.sandbox import Command, ipc, procfs, syscalls
from golf.sandbox.denials import DenialLog
from golf.sandbox.launch import start
from golf.sandbox.supervisor import Supervisor

PR_SET_CHILD_SUBREAPER = 36
ANY_CHILD = -1
ALARMS_AT_ONCE = 4096  # each signal leaves a byte in the pipe; any more are read on the next turn


def serve(judge: socket.socket) -> None:
    """Be the reaper of the one command that the judge sends, from its start to its end."""
    try:
        os.setsid()
        adopts_orphans = syscalls.try_prctl(PR_SET_CHILD_SUBREAPER, 1)
        child_ended = _alarm_on(signal.SIGCHLD)
        launch, descriptors = ipc.receive(judge)
        if not launch:
            return
        # The lease only has to stay open, so that the temporary folder is not removed yet.
        *streams, _lease = descriptors
        first = start(launch, streams)
    except OSError as error:
        ipc.send(judge, error)
        return

    family = _Family(first.pid, judge)
    try:
        for stream in streams:
            os.close(stream)
        ipc.send(judge, os.getpid())
        _watch(family, judge.fileno(), child_ended, first.listener, launch.command)
    finally:
        if not adopts_orphans:  # then their group is the only way to reach them
            _kill_group(first.pid)
        family.end()


class _Family:
    """The reaper's descendants."""

    def __init__(self, first: int, judge: socket.socket) -> None:
        self._first: int | None = first  # None once it has ended, since its id may be used again
        self._judge = judge

    def reap(self, wait: bool = False) -> bool:
        """Collect the children that have ended, and return whether any others are left.

        With `wait`, first wait for one to end.
        """
        options = 0 if wait else os.WNOHANG
        while True:
            try:
                pid, status = os.waitpid(ANY_CHILD, options)
            except ChildProcessError:
                return False
            if not pid:
                return True
            if pid == self._first:
                self._first = None
                ipc.send(self._judge, os.waitstatus_to_exitcode(status))
            options = os.WNOHANG

    def end(self) -> None:
        """Kill them all, and again, until none is left."""
        while self.reap():
            pids = procfs.descendants(os.getpid())
            # A whole group dies at once, so that none of it can run ahead by forking.
            for group in procfs.groups(pids):
                _kill_group(group)
            for pid in pids:
                _kill(pid)
            self.reap(wait=True)


def _watch(
    family: _Family, judge: int, child_ended: int, listener: int | None, command: Command
) -> None:
    """Collect ended children and answer the filter's questions, until the judge hangs up."""
    poller = select.poll()
    poller.register(judge, select.POLLIN)
    poller.register(child_ended, select.POLLIN)
    supervisor = None
    if listener is not None:
        poller.register(listener, select.POLLIN)
        log = DenialLog(command) if command.denial_log else None
        supervisor = Supervisor(listener, log)

    while True:
        for descriptor, events in poller.poll():
            if descriptor == judge:
                return
            if descriptor == child_ended:
                os.read(child_ended, ALARMS_AT_ONCE)
                family.reap()
            elif supervisor and events & select.POLLIN:
                supervisor.answer()
            elif events & select.POLLHUP:  # no process is left to ask
                poller.unregister(descriptor)


def _alarm_on(number: signal.Signals) -> int:
    """Return a descriptor that becomes readable when the signal comes."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.signal(number, lambda *_: None)  # only a signal with a handler is written to the pipe
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [number])
    return reader


def _kill(pid: int) -> None:
    with contextlib.suppress(OSError):
        os.kill(pid, signal.SIGKILL)


def _kill_group(group: int) -> None:
    with contextlib.suppress(OSError):
        os.killpg(group, signal.SIGKILL)
