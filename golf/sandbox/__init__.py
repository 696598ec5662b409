"""Running a command confined, and within limits. docs/sandbox.md says how it works.

    judge -- fork server -- reaper -- the command -- all that it starts

The judge describes a `Command`, and runs it as a `Process`. That is the way in.

| Module | Job |
|---|---|
| `process` | is the judge's end of a running command: its pipes, and what it has used |
| `host` | has what all commands share: the `temporary` folder and the `fork_server` |
| `reaper` | stands over one command, and ends all its processes when the judge hangs up |
| `launch` | starts the command's first process, and sets its limits |
| `confinement` | binds that process, with `landlock` for files and `seccomp` for system calls |
| `supervisor` | answers, inside the reaper, what the seccomp filter asks |
| `denials` | keeps a log of the files that a command was refused |
| `consent` | refuses to run code where none of this works, unless the user agrees |

The rest are tools for those: `bpf` writes filters, `ipc` sends messages, `procfs` reads /proc, and
`syscalls` makes the calls that Python lacks.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

# In a variable's value, this stands for the folder that the command may write in.
SCRATCH = "{scratch}"
SYSTEM_PATH = "/usr/bin:/bin"  # where a command looks for programs, unless it has its own PATH


@dataclass(frozen=True)
class Command:
    """What to run, and what it may touch."""

    arguments: tuple[str, ...]
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    overhead: int = 0  # bytes of memory that a virtual machine takes before the entry has any
    reserved: int = 0  # bytes that it may set aside besides, so long as they are never filled
    hidden: tuple[str, ...] = ()  # unreadable even if they lie under a readable path
    working_folder: str = ""  # in place of its scratch folder
    stdin: bytes | None = None  # what the caller is to write to it, if that is known beforehand
    denial_log: str = ""  # a file in which to list what it is denied; keeping one slows it down

    def with_variables(self, **variables: str) -> "Command":
        return replace(self, environment={**self.environment, **variables})

    def reading(self, stdin: Path) -> "Command":
        """Return the command with this file for its stdin, in place of the pipe."""
        redirecting = ("/bin/sh", "-c", 'exec "$@" <"$0"', str(stdin))
        return replace(self, arguments=(*redirecting, *self.arguments))
