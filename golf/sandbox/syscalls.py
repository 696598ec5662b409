"""Linux's system calls by name, and a way to make those that Python lacks."""

import os
import sys
from functools import cache

import system_calls

from golf.errors import os_error

MACHINES = ("x86_64", "aarch64")
ARGUMENT_COUNT = 6  # that the kernel is given for any call
IS_64_BIT = sys.maxsize > 2**32

IS_AVAILABLE = sys.platform == "linux" and os.uname().machine in MACHINES and IS_64_BIT
try:
    import ctypes

    _libc = ctypes.CDLL(None, use_errno=True)
except (ImportError, OSError):  # some builds of Python lack it
    IS_AVAILABLE = False

_table = system_calls.syscalls()


@cache
def number(name: str) -> int:
    """Return a call's number on this machine."""
    return int(_table.get(name))


def exists(name: str) -> bool:
    """Return whether this machine has the call. ARM64 lacks some old ones, such as `fork`.

    A name that Linux never had is an error, so that a misspelt rule cannot go unnoticed.
    """
    try:
        number(name)
    except system_calls.NotSupportedSystemCall:
        return False
    return True


def call(name: str, *arguments: int | bytes | bytearray) -> int:
    """Make a system call and return its result, or raise OSError.

    Bytes are passed by their address, and the kernel may fill a bytearray.
    """
    unused = [0] * (ARGUMENT_COUNT - len(arguments))  # some calls insist that these are zero
    words = [_as_word(argument) for argument in (number(name), *arguments, *unused)]
    result: int = _libc.syscall(*words)
    if result < 0:
        raise os_error(ctypes.get_errno())
    return result


def try_prctl(option: int, value: int | bytes) -> bool:
    """Give this process a setting that it can do without, and return whether that worked."""
    if not IS_AVAILABLE:
        return False
    try:
        return call("prctl", option, value) == 0
    except OSError:  # an emulator, where nothing confines either
        return False


def address(data: bytes) -> int:
    """Return where the bytes lie in memory. The caller must keep them alive."""
    pointer = ctypes.c_char_p(data)
    return ctypes.c_void_p.from_buffer(pointer).value or 0


def as_int(argument: int) -> int:
    """Return a call's argument as the kernel reads a C int: its low 32 bits, with a sign."""
    return ctypes.c_int32(argument).value


def _as_word(argument: int | bytes | bytearray) -> object:
    if isinstance(argument, bytearray):
        return ctypes.byref(ctypes.c_char.from_buffer(argument))
    if isinstance(argument, int):
        return ctypes.c_long(argument)
    return argument
