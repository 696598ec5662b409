"""Starting a command's first process: a reaper forks, and the child confines itself and execs."""

import contextlib
import os
import resource
import signal
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from golf.errors import SHORTAGES
from golf.sandbox import Command, ipc, syscalls
from golf.sandbox.confinement import Support, confine

FILE_LIMIT = 64 * 2**20  # bytes in any one file that it writes
PR_SET_PDEATHSIG = 1
STDERR = 2

# Exit codes, as a shell has them.
CANNOT_RUN = 126
NOT_FOUND = 127

INTERRUPTIONS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
# A signal stays ignored after an exec. Python ignores the first two, and a shell has its
# background jobs ignore others.
MAY_BE_IGNORED = (signal.SIGPIPE, signal.SIGXFSZ, *INTERRUPTIONS)


@dataclass(frozen=True)
class Launch:
    """All that a reaper needs in order to start a command, as the judge sends it."""

    command: Command
    folder: str  # that it works in
    memory_limit: int  # bytes that any one of its processes may set aside
    support: Support


class FirstProcess(NamedTuple):
    pid: int
    listener: int | None  # the descriptor on which its filter asks questions, if it is supervised


def start(launch: Launch, streams: Sequence[int]) -> FirstProcess:
    """Start the command with these for its stdin, stdout and stderr. Raise OSError if it cannot."""
    ours, theirs = socket.socketpair()
    pid = os.fork()
    if pid == 0:
        _become_command(launch, streams, parent=theirs)
    theirs.close()

    # The child sends its listener, if it has one. Then it either execs or sends an error.
    listener = None
    with ours:
        while True:
            message, descriptors = ipc.receive(ours)
            if message is None:  # the exec has closed the other end
                return FirstProcess(pid, listener)
            if isinstance(message, OSError):
                os.waitpid(pid, 0)
                raise message
            (listener,) = descriptors
            if launch.command.denial_log:  # then even its exec waits for the supervisor
                return FirstProcess(pid, listener)


def _become_command(launch: Launch, streams: Sequence[int], parent: socket.socket) -> NoReturn:
    try:
        os.setsid()
        os.chdir(launch.folder)
        listener = confine(launch.command, launch.support)
        if listener is not None:
            ipc.send(parent, "listener", [listener])
        syscalls.try_prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # for when even the reaper is killed
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        _reset_signals()
        _set_limits(launch)
        _execute(launch.command)
    except OSError as error:
        ipc.send(parent, error)
    finally:
        os._exit(CANNOT_RUN)


def _reset_signals() -> None:
    for number in MAY_BE_IGNORED:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())


def _set_limits(launch: Launch) -> None:
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_FSIZE, FILE_LIMIT)
    with contextlib.suppress(ValueError, OSError):  # macOS refuses it
        _limit(resource.RLIMIT_DATA, launch.memory_limit)


def _limit(kind: int, most: int) -> None:
    """Lower a resource limit for good. One that is lower already stays so."""
    _, hard_limit = resource.getrlimit(kind)
    if hard_limit != resource.RLIM_INFINITY:
        most = min(most, hard_limit)
    resource.setrlimit(kind, (most, most))


def _execute(command: Command) -> NoReturn:
    """Exec the command, or fail as a shell would. Only a fault of the machine is raised."""
    program = command.arguments[0]
    try:
        os.execvpe(program, command.arguments, command.environment)
    except OSError as error:
        if error.errno in SHORTAGES:
            raise
        os.write(STDERR, os.fsencode(f"{program}: {error.strerror}\n"))
        os._exit(NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_RUN)
