"""Which files a process may touch, enforced by Landlock. See landlock(7)."""

import contextlib
import os
import stat
import struct
from collections.abc import Iterable, Iterator

from golf.sandbox import Command
from golf.sandbox.syscalls import call

# Rights, from <linux/landlock.h>. The bits that are skipped remove or make other kinds of file.
EXECUTE = 1 << 0
WRITE_FILE = 1 << 1
READ_FILE = 1 << 2
READ_DIR = 1 << 3
MAKE_CHAR = 1 << 6
MAKE_BLOCK = 1 << 11
REFER = 1 << 13  # to move or link a file into another folder
TRUNCATE = 1 << 14
FIRST_RIGHTS = REFER - 1  # all those before REFER, which are those of ABI 1

READING = EXECUTE | READ_FILE | READ_DIR
# A writable folder has every right, reading included, except to make a device.
WRITING = (FIRST_RIGHTS | REFER | TRUNCATE) & ~(MAKE_CHAR | MAKE_BLOCK)
ON_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE  # the others are only for folders

# Scopes: what a process can be kept from reaching outside its sandbox.
ABSTRACT_SOCKETS = 1 << 0
SIGNALS = 1 << 1

# The version of Landlock's ABI that brought each feature.
REFER_ABI = 2
TRUNCATE_ABI = 3
SCOPES_ABI = 6

ASK_VERSION = 1  # a flag of landlock_create_ruleset
PATH_BENEATH = 1  # the kind of rule that allows a file, or all that is under a folder
RULESET = struct.Struct("=QQQ")  # the rights to files that it handles, those to ports, its scopes
RULE = struct.Struct("=Qi")  # the rights that it allows, and a descriptor for the path
O_PATH = 0o10000000  # `os` lacks it in a Python that was built on an old system, as conda's may be


def kernel_abi() -> int:
    """Return the version of this kernel's Landlock. Raise OSError if it has none."""
    return call("landlock_create_ruleset", 0, 0, ASK_VERSION)


def enforce(command: Command, abi: int) -> None:
    """Bind this thread, and all that it starts, to the command's files.

    The command's `hidden` paths must be real ones, with no links in them.
    """
    handled = _rights_known_to(abi)  # these are refused unless a rule allows them
    scopes = ABSTRACT_SOCKETS | SIGNALS if abi >= SCOPES_ABI else 0
    attributes = RULESET.pack(handled, 0, scopes)
    ruleset = call("landlock_create_ruleset", attributes, len(attributes), 0)
    try:
        hidden = set(command.hidden)
        _allow_all(ruleset, command.readable, READING & handled, hidden)
        _allow_all(ruleset, command.writable, WRITING & handled, hidden)
        call("landlock_restrict_self", ruleset, 0)
    finally:
        os.close(ruleset)


def _rights_known_to(abi: int) -> int:
    rights = FIRST_RIGHTS
    if abi >= REFER_ABI:
        rights |= REFER
    if abi >= TRUNCATE_ABI:
        rights |= TRUNCATE
    return rights


def _allow_all(ruleset: int, paths: Iterable[str], rights: int, hidden: set[str]) -> None:
    real_paths = {os.path.realpath(path) for path in paths if os.path.exists(path)}
    for path in real_paths:
        for piece, granted in _grants(path, rights, hidden):
            _allow(ruleset, piece, granted)


def _grants(path: str, rights: int, hidden: set[str]) -> Iterator[tuple[str, int]]:
    """Yield the paths, each with its rights, that cover all of this path but what is hidden.

    Landlock can only allow, so a folder with something hidden in it is allowed piece by piece.
    """
    if path in hidden:
        return
    folder = path.rstrip("/") + "/"
    hidden_within = {secret for secret in hidden if secret.startswith(folder)}
    if not hidden_within:
        yield path, rights
        return
    yield path, READ_DIR  # an interpreter finds its modules by listing their folder
    with contextlib.suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        for name in os.listdir(path):
            yield from _grants(folder + name, rights, hidden_within)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        # A link is not followed: it could lead to what is hidden, or to anything else.
        descriptor = os.open(path, O_PATH | os.O_NOFOLLOW)
    except (FileNotFoundError, PermissionError):
        return
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= ON_FILES
        call("landlock_add_rule", ruleset, PATH_BENEATH, RULE.pack(rights, descriptor), 0)
    finally:
        os.close(descriptor)
