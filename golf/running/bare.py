"""A process with nothing around it but its own interpreter, as in a minimal container."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from golf.sandbox import Command
from golf.sandbox.host import host

PROGRAM_FOLDERS = ("/bin", "/usr/bin", "/usr/libexec")
ROOT_FOLDERS = ("dev", "etc", "proc", "tmp", "usr/bin")  # which a shell's `*` would match


def bare(command: Command, name: str) -> Command:
    """Return the command, able to start no program but its interpreter, by this name.

    It works in a stand-in for the root folder, where it cannot write.
    """
    if "PATH" in command.environment:  # its interpreter is itself started by other programs
        return command
    root = _root(name, command.arguments[0])
    return replace(
        command,
        readable=(*command.readable, str(root)),
        hidden=(*command.hidden, *PROGRAM_FOLDERS),
        environment={**command.environment, "PATH": str(root / "usr/bin")},
        working_folder=str(root),
        stdin=command.stdin or b"",  # to redirect it from a file would take a shell
    )


@cache
def _root(name: str, interpreter: str) -> Path:
    root = host().new_folder()
    for folder in ROOT_FOLDERS:
        (root / folder).mkdir(parents=True)
    (root / "usr/bin" / name).symlink_to(interpreter)
    return root
