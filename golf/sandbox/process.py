"""A running command, as the judge sees it. `reaper` is the other end."""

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
from golf.sandbox.host import host
from golf.sandbox.launch import Launch
from golf.sandbox.supervisor import PROCESS_LIMIT
from golf.sandbox.temporary import remove_folder

MEMORY_LIMIT = 512 * 2**20
TOO_MUCH_MEMORY = "more than 512 MiB of memory"
EXIT_MILLISECONDS = 500  # many programs close their output a moment before they exit

# Every command may read these.
SYSTEM_FILES = (
    *("/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/random", "/dev/urandom", "/dev/zero"),
)
_real_path = lru_cache(os.path.realpath)


class Process:
    """A running command, with a scratch folder to work in.

    Its `stdin`, `stdout` and `stderr` are the descriptors of pipes, which never block. Making a
    Process does not wait for the command to start, so the judge can get on with its work.
    """

    def __init__(self, command: Command) -> None:
        self.status: int | None = None  # once closed: the exit code, or minus the signal
        self.scratch = host().new_folder()
        self._memory_limit = MEMORY_LIMIT + command.overhead
        self._waits: dict[int, float] = {}  # how long each thread had waited when last asked
        self._starved_seconds = 0.0
        self._lock = threading.Lock()
        self._first_report: int | OSError | None = None  # see `_reaper_or_error`
        self._until_stdin_closes = ExitStack()
        try:
            # If any step fails, both stacks undo those before it.
            with ExitStack() as until_closed, ExitStack() as until_sent:
                host().in_use.add(self.scratch)
                until_closed.callback(host().in_use.discard, self.scratch)
                until_closed.callback(remove_folder, self.scratch)
                streams = self._open_pipes(until_closed, until_sent)
                self._reaper = until_closed.enter_context(host().new_reaper())
                ipc.send(self._reaper, self._launch_for(command), (*streams, host().lease))
                self._until_closed = until_closed.pop_all()
        except OSError as error:
            raise machine_fault(error) from error

    def excess(self) -> str:
        """Return the limit that the processes together are past, in words, or "" if none."""
        reaper = self._running_reaper()
        if reaper is None:
            return ""
        pids = procfs.descendants(reaper)
        if len(pids) > PROCESS_LIMIT:
            return f"more than {PROCESS_LIMIT} processes"
        if sum(procfs.memory(pid) for pid in pids) > self._memory_limit:
            return TOO_MUCH_MEMORY
        return ""

    def starved_seconds(self) -> float:
        """Return how long, in all, its processes have been ready to run but waiting for a core."""
        reaper = self._running_reaper()
        if reaper is None:
            return self._starved_seconds
        # Threads wait side by side, so only the longest wait since the last call counts.
        longest = 0.0
        # A fork waits for the reaper's answer, so the reaper's waits are theirs too.
        for pid in [reaper, *procfs.descendants(reaper)]:
            for thread, seconds in procfs.waits(pid):
                longest = max(longest, seconds - self._waits.get(thread, 0))
                self._waits[thread] = seconds
        self._starved_seconds += longest
        return self._starved_seconds

    def close_stdin(self) -> None:
        """Let the command see the end of its input."""
        self._until_stdin_closes.close()

    def close(self) -> None:
        """End every process that the command started, and set its `status`.

        Raise GolfError, once, if it was never started for want of processes or descriptors.
        """
        with self._lock:
            if self.status is not None:
                return
            first_report = self._reaper_or_error()
            has_closed_stdout = _poll(self.stdout, select.POLLHUP, milliseconds=0)
            if has_closed_stdout:  # so it gets a moment to exit with a status of its own
                _poll(self._reaper.fileno(), select.POLLIN, EXIT_MILLISECONDS)
            self.status = self._hang_up()
            self._until_closed.close()
            if isinstance(first_report, OSError):
                raise machine_fault(first_report)

    def _hang_up(self) -> int:
        """Have the reaper end every process, and return the first one's status."""
        with suppress(OSError):  # the reaper hung up first
            self._reaper.shutdown(socket.SHUT_WR)
        status: int | None = ipc.receive(self._reaper).message
        if status is None:  # the reaper was killed, and the first process died with it
            return -signal.SIGKILL
        ipc.receive(self._reaper)  # which waits until it hangs up, when no process is left
        return status

    def _reaper_or_error(self) -> int | OSError:
        """Return the reaper's id once the command has started, or why it could not start."""
        if self._first_report is None:
            self._first_report = ipc.receive(self._reaper).message or os_error(errno.ESRCH)
        return self._first_report

    def _running_reaper(self) -> int | None:
        """Return the reaper's id, or None if the command was closed or never started."""
        with self._lock:
            if self.status is not None:
                return None
            reaper = self._reaper_or_error()
        return None if isinstance(reaper, OSError) else reaper

    def _open_pipes(self, until_closed: ExitStack, until_sent: ExitStack) -> tuple[int, int, int]:
        """Keep our end of each stream's pipe, and return the command's ends."""
        until_closed.enter_context(self._until_stdin_closes)
        its_stdin, self.stdin = _pipe(reading=until_sent, writing=self._until_stdin_closes)
        self.stdout, its_stdout = _pipe(reading=until_closed, writing=until_sent)
        self.stderr, its_stderr = _pipe(reading=until_closed, writing=until_sent)
        for descriptor in (self.stdin, self.stdout, self.stderr):
            os.set_blocking(descriptor, False)
        return its_stdin, its_stdout, its_stderr

    def _launch_for(self, command: Command) -> Launch:
        """Add to the command what every command has."""
        scratch = str(self.scratch)
        # The cache has references' answers. It is hidden even if it is yet to be made.
        hidden = (str(cache_folder()), *command.hidden)
        whole = replace(
            command,
            environment=_environment(command, scratch),
            readable=(*SYSTEM_FILES, *command.readable),
            writable=(scratch, os.devnull, *command.writable),
            hidden=tuple(_real_path(path) for path in hidden),
        )
        return Launch(
            command=whole,
            folder=command.working_folder or scratch,
            memory_limit=self._memory_limit + command.reserved,
            support=host().support,
        )


def could_reach(command: Command, path: str) -> bool:
    """Return whether a real path is among those that the command may read, were it not hidden."""
    folders = map(os.path.realpath, (*SYSTEM_FILES, *command.readable))
    return is_within(path, folders)


def _environment(command: Command, scratch: str) -> dict[str, str]:
    """Return all the variables that the command sees. None of the user's are among them."""
    environment = {
        "PATH": SYSTEM_PATH,
        "LANG": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8",
        "HOME": scratch,
        "TMPDIR": scratch,
    }
    for name, text in command.environment.items():
        environment[name] = text.replace(SCRATCH, scratch)
    return environment


def _poll(descriptor: int, event: int, milliseconds: int) -> bool:
    """Wait up to so long for the event, and return whether it came."""
    poller = select.poll()
    poller.register(descriptor, event)
    return bool(poller.poll(milliseconds))


def _pipe(reading: ExitStack, writing: ExitStack) -> tuple[int, int]:
    """Return a new pipe's two ends. Each is closed when its stack is."""
    reader, writer = os.pipe()
    reading.callback(os.close, reader)
    writing.callback(os.close, writer)
    return reader, writer
