"""A running command, as the judge sees it."""

import errno
import os
import select
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import lru_cache

from golf.cache import cache_folder
from golf.errors import machine_fault, os_error
from golf.sandbox import SCRATCH, SYSTEM_PATH, Command, ipc, procfs
from golf.sandbox.denials import is_within
from golf.sandbox.host import host, remove_folder
from golf.sandbox.reaper import Launch
from golf.sandbox.supervisor import PROCESS_LIMIT

MEMORY_LIMIT = 512 * 2**20
TOO_MUCH_MEMORY = "more than 512 MiB of memory"
EXIT_SECONDS = 0.5  # many programs close their output a moment before they exit

SYSTEM_FILES = (
    *("/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/random", "/dev/urandom", "/dev/zero"),
)
_real_path = lru_cache(os.path.realpath)


class Process:
    """A running command, with pipes for its three streams and a scratch folder to work in."""

    def __init__(self, command: Command) -> None:
        self.status: int | None = None  # once closed: the exit code, or minus the signal
        self.scratch = host().new_folder()
        self._memory_limit = MEMORY_LIMIT + command.overhead
        self._waits: dict[int, float] = {}
        self._starved = 0.0
        self._lock = threading.Lock()
        self._first_report: int | OSError | None = None
        self._open_stdin = ExitStack()
        try:
            with ExitStack() as held, ExitStack() as lent:
                host().in_use.add(self.scratch)
                held.callback(host().in_use.discard, self.scratch)
                held.callback(remove_folder, self.scratch)
                streams = self._streams(held, lent)
                self._reaper = held.enter_context(host().new_reaper())
                # The command starts while the judge gets on with its work.
                ipc.send(self._reaper, self._launch(command), (*streams, host().lease))
                self._held = held.pop_all()
        except OSError as error:
            raise machine_fault(error) from error

    def excess(self) -> str:
        """The limit that the processes together are past, if any."""
        pids = self._family()[1:]
        if len(pids) > PROCESS_LIMIT:
            return f"more than {PROCESS_LIMIT} processes"
        return TOO_MUCH_MEMORY if sum(map(procfs.memory, pids)) > self._memory_limit else ""

    def starved_seconds(self) -> float:
        """How long, in all, its processes have been ready to run but waiting for a core."""
        # A fork waits for the reaper's answer, so the reaper's waits are theirs too.
        waits = dict(wait for pid in self._family() for wait in procfs.waits(pid))
        increases = (seconds - self._waits.get(thread, 0) for thread, seconds in waits.items())
        self._starved += max([0, *increases])
        self._waits |= waits
        return self._starved

    def close_stdin(self) -> None:
        """Let the command see the end of its input."""
        self._open_stdin.close()

    def close(self) -> None:
        """End every process that the command started.

        Raises GolfError, once, if it was never started for want of processes or descriptors.
        """
        with self._lock:
            if self.status is not None:
                return
            started = self._reaper_or_error()
            if _is_ready(self.stdout, select.POLLHUP):
                _is_ready(self._reaper.fileno(), select.POLLIN, EXIT_SECONDS)
            with suppress(OSError):  # the reaper hung up first
                self._reaper.shutdown(socket.SHUT_WR)
            statuses = list(iter(lambda: ipc.receive(self._reaper)[0], None))
            self.status = statuses[0] if statuses else -signal.SIGKILL
            self._held.close()
            if isinstance(started, OSError):
                raise machine_fault(started)

    def _reaper_or_error(self) -> int | OSError:
        """The reaper's id once the command has started, or why it could not start."""
        if self._first_report is None:
            self._first_report = ipc.receive(self._reaper)[0] or os_error(errno.ESRCH)
        return self._first_report

    def _family(self) -> list[int]:
        """The reaper, and then the command's processes. Empty if it is not running."""
        with self._lock:
            if self.status is not None or isinstance(reaper := self._reaper_or_error(), OSError):
                return []
        return [reaper, *procfs.descendants(reaper)]

    def _streams(self, held: ExitStack, lent: ExitStack) -> tuple[int, int, int]:
        """Descriptors are `held` until the process is closed, or `lent` until it has started."""
        stdin, self.stdin = _pipe(lent, held.enter_context(self._open_stdin))
        self.stdout, stdout = _pipe(held, lent)
        self.stderr, stderr = _pipe(held, lent)
        for descriptor in (self.stdin, self.stdout, self.stderr):
            os.set_blocking(descriptor, False)
        return stdin, stdout, stderr

    def _launch(self, command: Command) -> Launch:
        folder = str(self.scratch)
        environment = {
            "PATH": SYSTEM_PATH,
            "LANG": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8",
            "HOME": folder,
            "TMPDIR": folder,
        }
        for name, text in command.environment.items():
            environment[name] = text.replace(SCRATCH, folder)
        whole = replace(
            command,
            environment=environment,
            readable=(*SYSTEM_FILES, *command.readable),
            writable=(folder, os.devnull, *command.writable),
            # The cache has references' answers. It is hidden even if it is yet to be made.
            hidden=tuple(map(_real_path, (str(cache_folder()), *command.hidden))),
        )
        most_reserved = self._memory_limit + command.reserved
        return Launch(whole, command.working_folder or folder, most_reserved, host().support)


def could_reach(command: Command, path: str) -> bool:
    """Whether a real path is among those that the command may read, unless it is hidden."""
    folders = map(os.path.realpath, (*SYSTEM_FILES, *command.readable))
    return is_within(path, folders)


def _is_ready(descriptor: int, event: int, seconds: float = 0) -> bool:
    poller = select.poll()
    poller.register(descriptor, event)
    return bool(poller.poll(seconds * 1000))


def _pipe(reading: ExitStack, writing: ExitStack) -> tuple[int, int]:
    """Each end is closed with its stack."""
    reader, writer = os.pipe()
    reading.callback(os.close, reader)
    writing.callback(os.close, writer)
    return reader, writer
