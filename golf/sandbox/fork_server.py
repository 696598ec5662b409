"""The fork server: one fork of the judge, which forks every reaper.

The judge may grow large and have threads, which make a fork slow and unsafe. The server stays as it
was. Those threads may have held locks when it was forked, so it neither imports nor prints.
"""

import contextlib
import errno
import gc
import os
import signal
import socket
import warnings
from collections.abc import Callable

from golf.errors import os_error
from golf.sandbox import ipc, reaper, syscalls
from golf.sandbox.launch import INTERRUPTIONS, STDERR
from golf.sandbox.reaper import ANY_CHILD

# What ends the judge must not end a reaper, even before it has left the judge's process group.
BLOCKED = (*INTERRUPTIONS, signal.SIGTSTP, signal.SIGPIPE)
PR_SET_NAME = 15

# Python warns of a fork beside threads, which the server is built to bear.
warnings.filterwarnings("ignore", category=DeprecationWarning, module=__name__)


class ForkServer:
    """The judge's end of the server. To make one starts the server, or raises OSError."""

    def __init__(self) -> None:
        _reserve_standard_streams()
        self._server, theirs = socket.socketpair()
        blocked_before = signal.pthread_sigmask(signal.SIG_BLOCK, BLOCKED)
        try:
            with theirs:
                self.pid = _fork(_serve, theirs, parents_socket=self._server)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked_before)

    def new_reaper(self) -> socket.socket:
        """Return a socket to a new reaper. Raise ProcessLookupError if the server has gone.

        Only one thread may call this at a time.
        """
        ours, theirs = socket.socketpair()
        # macOS may drop a socket whose only reference is in flight, so it is held until taken.
        with theirs:
            ipc.send(self._server, "fork", [theirs.fileno()])
            if ipc.receive(self._server).message is None:
                ours.close()
                raise os_error(errno.ESRCH)
        return ours

    def close(self, wait: bool = False) -> None:
        """Hang up. The server ends once its reapers have, and `wait` waits for that."""
        self._server.close()
        with contextlib.suppress(ChildProcessError):  # the judge was started with SIGCHLD ignored
            os.waitpid(self.pid, 0 if wait else os.WNOHANG)


def _serve(judge: socket.socket) -> None:
    """Be the server: fork a reaper for each socket that the judge sends, until it hangs up."""
    gc.disable()  # to collect the judge's old files would close descriptors that we have reused
    os.setsid()
    _close_all_but(judge.fileno())
    syscalls.try_prctl(PR_SET_NAME, b"reaper")  # so that `killall golf` spares it and the reapers
    while descriptors := ipc.receive(judge).descriptors:
        ipc.send(judge, "taken")
        with socket.socket(fileno=descriptors[0]) as channel:
            try:
                _fork(reaper.serve, channel, parents_socket=judge)
            except OSError as error:
                ipc.send(channel, error)
        _collect_children(wait=False)
    _collect_children(wait=True)


def _fork(
    serve: Callable[[socket.socket], None], channel: socket.socket, parents_socket: socket.socket
) -> int:
    """Return the id of a child that serves the channel, and never returns to its parent's code."""
    pid = os.fork()
    if pid != 0:
        return pid
    try:
        parents_socket.close()
        with channel:  # the other end need not wait for the exit to see it closed
            serve(channel)
    finally:
        os._exit(0)


def _collect_children(wait: bool) -> None:
    """Collect the children that have ended. With `wait`, go on until they all have."""
    options = 0 if wait else os.WNOHANG
    with contextlib.suppress(ChildProcessError):  # there are no more
        while True:
            pid, _ = os.waitpid(ANY_CHILD, options)
            if not pid:
                return


def _close_all_but(kept: int) -> None:
    listing = "/proc/self/fd" if os.path.isdir("/proc/self/fd") else "/dev/fd"
    for descriptor in map(int, os.listdir(listing)):
        if descriptor != kept:
            with contextlib.suppress(OSError):
                os.close(descriptor)
    _reserve_standard_streams()


def _reserve_standard_streams() -> None:
    """Fill any of 0, 1 and 2 that is closed, or a new descriptor could be taken for a stream."""
    while True:
        lowest_free = os.open(os.devnull, os.O_RDWR)
        if lowest_free > STDERR:
            os.close(lowest_free)
            return
