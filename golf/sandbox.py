"""A confined process with limits. docs/judging.md says what is and is not guaranteed."""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golf import processes, wire
from golf.errors import GolfError

MEMORY_LIMIT = 512 * 2**20
FILE_LIMIT = 64 * 2**20
PROCESS_LIMIT = 32

SYSTEM_FILES = (
    *("/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/random", "/dev/urandom", "/dev/zero"),
)
# Landlock guards a file's contents, not its mode, owner or times. The last rows matter for root.
DENIED_CALLS = (
    *("fchmod", "fchmodat", "fchmodat2", "fchown", "fchownat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "setxattrat"),
    *("removexattr", "lremovexattr", "fremovexattr", "removexattrat"),
    *("setpriority", "sched_setattr", "sched_setparam", "sched_setscheduler", "mq_open"),
    *("settimeofday", "clock_settime", "clock_adjtime", "adjtimex", "syslog", "vhangup"),
    *("fsopen", "open_tree", "move_mount", "mount_setattr", "fanotify_init", "kexec_file_load"),
)
DENIED_ON_X86 = ("chmod", "chown", "lchown", "utime", "utimes", "futimesat")

# ulimit's -d counts KiB, and -f blocks of 512 bytes. macOS refuses -d.
WITH_LIMITS = 'ulimit -c 0; ulimit -f "$1"; ulimit -d "$2" 2>/dev/null; shift 2; exec "$@"'
# The judge sends a line when it has cleared up. Otherwise the pipe just closes, even on SIGKILL.
UNLESS_DISMISSED = 'read -r line || exec "$@"'


@dataclass(frozen=True)
class Command:
    arguments: tuple[str, ...]
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    overhead: int = 0  # memory that a virtual machine takes before the entry has any


class Host:
    """This run's temporary folder, and whether the system can confine."""

    def __init__(self) -> None:
        try:
            self.root = Path(tempfile.mkdtemp(prefix="golf-")).resolve()
        except OSError as error:
            raise GolfError(f"cannot make a temporary folder: {error}") from error
        self.obstacle = _obstacle()
        self.has_confined = False
        self.live: set[Process] = set()
        sweeper = (sys.executable, "-IS", processes.__file__, str(self.root))
        self._watchdog = subprocess.Popen(
            ("/bin/sh", "-c", UNLESS_DISMISSED, "sh", *sweeper),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        atexit.register(self._close)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="", dir=self.root))

    def _close(self) -> None:
        if self.live or threading.active_count() > 1:
            # Interrupted. A thread may yet start a process, so the watchdog has the last word.
            for process in list(self.live):
                processes.kill_all(process.group, process.scratch)
        else:
            processes.remove_folder(self.root)
            self._watchdog.communicate(b"\n")


_host: list[Host] = []
_host_lock = threading.Lock()


def host() -> Host:
    with _host_lock:
        if not _host:
            _host.append(Host())
        return _host[0]


def _obstacle() -> str:
    """Why entries cannot be confined here; empty if they can."""
    if sys.platform != "linux":
        return "confinement needs Linux"
    try:
        import sandlock
    except (ImportError, OSError, RuntimeError) as error:
        return f"the sandlock package does not load ({error})"
    if sandlock.landlock_abi_version() < sandlock.min_landlock_abi():
        return "confinement needs Linux 6.12 or later with Landlock enabled"
    return ""


def require_confinement() -> None:
    if host().obstacle:
        raise GolfError(f"--require-sandbox: {host().obstacle}")


def _project_files_within(readable: Sequence[str]) -> list[str]:
    """The parts of this project that were installed among an interpreter's files."""
    package = Path(__file__).resolve().parent
    if not any(package.is_relative_to(os.path.realpath(path)) for path in readable):
        return []
    modules = [path for path in package.iterdir() if path.name != "languages"]
    return [str(path) for path in (*modules, package.with_name("reference"))]


class Process:
    """A running command, with pipes for its three streams and a scratch folder to work in."""

    def __init__(self, command: Command, require_sandbox: bool) -> None:
        self._host = host()
        self._folder = self._host.new_folder()
        self.scratch = self._folder / "scratch"
        self.scratch.mkdir()
        self._memory_limit = MEMORY_LIMIT + command.overhead
        self._ending = ""
        limits = (str(FILE_LIMIT // 512), str(self._memory_limit // 1024))
        arguments = ("/bin/sh", "-c", WITH_LIMITS, "sh", *limits, *command.arguments)
        environment = {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8",
            "HOME": str(self.scratch),
            "TMPDIR": str(self.scratch),
            **command.environment,
        }
        self._child: Any = None
        if not self._host.obstacle:
            self._start_confined(arguments, environment, command)
        self._is_confined = self._child is not None
        if not self._is_confined:
            if require_sandbox:
                require_confinement()
            self._child = subprocess.Popen(
                arguments,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=self.scratch,
                env=environment,
                start_new_session=True,
            )
        self.group: int = self._child.pid
        self._host.live.add(self)
        (self._folder / processes.GROUP_FILE).write_text(str(self.group))
        self._streams = (self._child.stdin, self._child.stdout, self._child.stderr)
        self.stdin, self.stdout, self.stderr = (int(stream.fileno()) for stream in self._streams)
        for descriptor in (self.stdin, self.stdout, self.stderr):
            os.set_blocking(descriptor, False)

    def _start_confined(
        self, arguments: Sequence[str], environment: dict[str, str], command: Command
    ) -> None:
        from sandlock import Sandbox, StdioMode

        readable = [path for path in (*SYSTEM_FILES, *command.readable) if os.path.exists(path)]
        is_x86 = os.uname().machine == "x86_64"
        sandbox = Sandbox(
            name=f"entry-{os.urandom(6).hex()}",
            fs_readable=readable,
            fs_writable=[str(self.scratch), os.devnull, *command.writable],
            fs_denied=_project_files_within(readable),
            cwd=str(self.scratch),
            clean_env=True,
            env=environment,
            max_processes=PROCESS_LIMIT,
            extra_deny_syscalls=[*DENIED_CALLS, *(DENIED_ON_X86 if is_x86 else ())],
        )
        try:
            self._child = sandbox.popen(arguments, *[StdioMode.PIPED] * 3)
            self._host.has_confined = True
        except RuntimeError as error:
            # Once it has worked, a failure may be an entry's doing and must not set the next free.
            if self._host.has_confined:
                raise GolfError(f"the sandbox failed to start ({error})") from error
            self._host.obstacle = "the sandbox does not start on this system"

    def excess(self) -> str:
        """The limit that the processes together are past, if any."""
        pids = list(processes.members(self.group, self.scratch))
        if len(pids) > PROCESS_LIMIT + 1:
            return f"more than {PROCESS_LIMIT} processes"
        return wire.TOO_MUCH_MEMORY if sum(map(processes.memory, pids)) > self._memory_limit else ""

    def close(self) -> str:
        """End every process that the command started. Says how the first one ended."""
        if self._ending:
            return self._ending
        if self._is_confined:
            with contextlib.suppress(OSError):
                self._child.kill()
            ended = self._child.wait()  # which also ends the processes that left the group
            status = -ended.signal if ended.signal > 0 else ended.exit_code
        else:
            processes.kill_all(self.group, self.scratch)
            status = self._child.wait()
        self._ending = signal.strsignal(-status) or "killed" if status < 0 else f"exit {status}"
        for stream in self._streams:
            stream.close()
        processes.remove_folder(self._folder)
        self._host.live.discard(self)
        return self._ending
