"""How well this system can confine, and confining. docs/judging.md says what each level ensures."""

import errno
import os
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum

from golf.errors import SHORTAGES, os_error
from golf.sandbox import Command, landlock, seccomp, syscalls

PR_SET_NO_NEW_PRIVS = 38
CAPABILITIES_VERSION = 0x2008_0522
CAP_DAC_OVERRIDE = 1 << 1


class Confinement(StrEnum):
    LANDLOCK = "landlock"
    UNSUPERVISED = "unsupervised"  # Landlock and seccomp, but forks go uncounted as they happen
    NONE = "none"


@dataclass(frozen=True)
class Support:
    confinement: Confinement
    abi: int = 0  # Landlock's version
    why_unconfined: str = ""  # empty if entries are confined


def confine(command: Command, support: Support) -> int | None:
    """Bind this thread, and all that it starts, for good. Returns a supervisor's descriptor."""
    if support.confinement is Confinement.NONE:
        return None
    forgo_privileges()
    landlock.enforce(command, support.abi)
    _drop_capabilities()
    is_supervised = support.confinement is Confinement.LANDLOCK
    program = seccomp.program(support.abi, is_supervised, is_logged=bool(command.denial_log))
    if is_supervised:
        return seccomp.enforce_with_listener(program)
    seccomp.enforce(program)
    return None


def forgo_privileges() -> None:
    syscalls.call("prctl", PR_SET_NO_NEW_PRIVS, 1)


def _drop_capabilities() -> None:
    """Root keeps one, to reach an interpreter in another's home folder. Landlock still binds it."""
    header, sets = bytearray(struct.pack("Ii", CAPABILITIES_VERSION, 0)), bytearray(24)
    syscalls.call("capget", header, sets)
    kept = struct.unpack_from("I", sets)[0] & CAP_DAC_OVERRIDE
    syscalls.call("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))


def best_support() -> Support:
    """The strongest confinement that works here. Raises OSError."""
    if sys.platform != "linux":
        return _unconfined("Linux")
    if not syscalls.IS_AVAILABLE:
        return _unconfined("a 64-bit Python with ctypes, on x86-64 or ARM64")
    if not os.path.isdir("/proc/self/fd"):
        return _unconfined("/proc")
    try:
        abi = landlock.kernel_abi()
    except OSError:
        return _unconfined("Linux 5.13 or later with Landlock enabled")
    # WSL 2 and some containers already listen to a filter, and Linux allows only one listener.
    for support in Support(Confinement.LANDLOCK, abi), Support(Confinement.UNSUPERVISED, abi):
        if _can_confine_a_spare_thread(support):
            return support
    return _unconfined("Landlock and seccomp, and this system refuses them")


def _unconfined(need: str) -> Support:
    return Support(Confinement.NONE, why_unconfined=f"confinement needs {need}")


def _can_confine_a_spare_thread(support: Support) -> bool:
    """A shortage is raised, since it says nothing of the system and must set no entry free."""
    try:
        with ThreadPoolExecutor(1) as thread:
            listener = thread.submit(confine, Command(()), support).result()
    except RuntimeError as error:  # there is no room for a thread
        raise os_error(errno.EAGAIN) from error
    except OSError as error:
        if error.errno in SHORTAGES:
            raise
        return False
    if listener is not None:
        os.close(listener)
    return True
