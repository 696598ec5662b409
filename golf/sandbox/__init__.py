"""A confined process with limits. docs/sandbox.md says how it works.

    judge -- fork_server -- reaper -- the command -- all that it starts

The judge describes a `Command`, and runs it as a `process`. The `host` has the fork server fork a
reaper, which launches the command under `confinement` (`landlock` and `seccomp`), answers the
filter's questions as its `supervisor`, and ends all its descendants when the judge hangs up.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

SCRATCH = (
    "{scratch}"  # in a variable's value, it stands for the folder that the command may write in
)
SYSTEM_PATH = "/usr/bin:/bin"  # where a command looks for programs, unless it has its own PATH


@dataclass(frozen=True)
class Command:
    """What to run, and what it may touch."""

    arguments: tuple[str, ...]
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    overhead: int = 0  # memory that a virtual machine takes before the entry has any
    reserved: int = 0  # memory that it may set aside besides, so long as it is never filled
    hidden: tuple[str, ...] = ()  # unreadable even if they lie under a readable path
    working_folder: str = ""  # in place of its scratch folder
    stdin: bytes | None = None  # all that comes through the pipe, if that is known beforehand
    denial_log: str = ""  # a file in which to list what it is denied, which slows it down

    def with_variables(self, **variables: str) -> "Command":
        return replace(self, environment={**self.environment, **variables})

    def reading(self, stdin: Path) -> "Command":
        """Return the command with this file for its stdin, in place of the pipe."""
        redirecting = ("/bin/sh", "-c", 'exec "$@" <"$0"', str(stdin))
        return replace(self, arguments=(*redirecting, *self.arguments))
