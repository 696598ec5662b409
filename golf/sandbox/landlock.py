"""Which files a process may touch, enforced by Landlock. See landlock(7)."""

import contextlib
import os
import stat
import struct
from collections.abc import Iterator

from golf.sandbox import Command
from golf.sandbox.syscalls import call

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 1 << 1, 1 << 2, 1 << 3
MAKE_CHAR, MAKE_BLOCK, REFER, TRUNCATE = 1 << 6, 1 << 11, 1 << 13, 1 << 14
FIRST_RIGHTS = REFER - 1  # those of ABI 1

READING = EXECUTE | READ_FILE | READ_DIR
WRITING = (FIRST_RIGHTS | REFER | TRUNCATE) & ~(MAKE_CHAR | MAKE_BLOCK)
ON_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE

# The version of Landlock's ABI that brought each feature.
REFER_ABI, TRUNCATE_ABI, SCOPES_ABI = 2, 3, 6
ABSTRACT_SOCKETS, SIGNALS = 1, 2
ASK_VERSION = PATH_BENEATH = 1
O_PATH = 0o10000000  # `os` lacks it in a Python that was built on an old system, as conda's may be


def kernel_abi() -> int:
    return call("landlock_create_ruleset", 0, 0, ASK_VERSION)


def enforce(command: Command, abi: int) -> None:
    """Bind this thread, and all that it starts, to the command's files. `hidden` has real paths."""
    handled = FIRST_RIGHTS
    if abi >= REFER_ABI:
        handled |= REFER
    if abi >= TRUNCATE_ABI:
        handled |= TRUNCATE
    scopes = ABSTRACT_SOCKETS | SIGNALS if abi >= SCOPES_ABI else 0
    attributes = struct.pack("=QQQ", handled, 0, scopes)
    rules = call("landlock_create_ruleset", attributes, len(attributes), 0)
    try:
        for paths, rights in (command.readable, READING), (command.writable, WRITING):
            for path in set(map(os.path.realpath, filter(os.path.exists, paths))):
                for piece, granted in _grants(path, rights & handled, set(command.hidden)):
                    _allow(rules, piece, granted)
        call("landlock_restrict_self", rules, 0)
    finally:
        os.close(rules)


def _grants(path: str, rights: int, hidden: set[str]) -> Iterator[tuple[str, int]]:
    """Landlock can only allow, so a folder with something hidden is allowed piece by piece."""
    if path in hidden:
        return
    folder = path.rstrip("/") + "/"
    if not (within := {secret for secret in hidden if secret.startswith(folder)}):
        yield path, rights
        return
    yield path, READ_DIR  # an interpreter finds its modules by listing their folder
    with contextlib.suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        for name in os.listdir(path):
            yield from _grants(folder + name, rights, within)


def _allow(rules: int, path: str, rights: int) -> None:
    try:
        # A link is not followed: it could lead to what is hidden, or to anything else.
        descriptor = os.open(path, O_PATH | os.O_NOFOLLOW)
    except (FileNotFoundError, PermissionError):
        return
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= ON_FILES
        call("landlock_add_rule", rules, PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)
