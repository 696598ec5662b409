"""Finding how well this system can confine a process, and confining one.

docs/judging.md says what each confinement guarantees.
"""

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

# See capget(2).
CAPABILITIES_VERSION = 0x2008_0522
CAPABILITIES_HEADER = struct.Struct("Ii")  # the version, and a thread
CAPABILITY_SETS = struct.Struct("6I")  # effective, permitted, inheritable; then their upper halves
THIS_THREAD = 0
CAP_DAC_OVERRIDE = 1 << 1  # to ignore a file's mode


class Confinement(StrEnum):
    LANDLOCK = "landlock"
    UNSUPERVISED = "unsupervised"  # Landlock and seccomp, but forks go uncounted as they happen
    NONE = "none"


@dataclass(frozen=True)
class Support:
    """What this system can do to confine a process."""

    confinement: Confinement
    abi: int = 0  # Landlock's version
    why_unconfined: str = ""  # empty if entries are confined


def confine(command: Command, support: Support) -> int | None:
    """Bind this thread, and all that it starts, for good.

    Return the descriptor on which a supervisor must answer the filter, if it needs one.
    """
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
    """Keep any exec from gaining privileges. Landlock and seccomp need that, except from root."""
    syscalls.call("prctl", PR_SET_NO_NEW_PRIVS, 1)


def _drop_capabilities() -> None:
    """Drop all but the one that root needs to reach an interpreter in another's home folder.

    That one gets past a file's mode, but not past Landlock.
    """
    header = bytearray(CAPABILITIES_HEADER.pack(CAPABILITIES_VERSION, THIS_THREAD))
    sets = bytearray(CAPABILITY_SETS.size)
    syscalls.call("capget", header, sets)
    effective, *_ = CAPABILITY_SETS.unpack(sets)
    kept = effective & CAP_DAC_OVERRIDE
    syscalls.call("capset", header, CAPABILITY_SETS.pack(kept, kept, 0, 0, 0, 0))


def best_support() -> Support:
    """Return the strongest confinement that works here. Raise OSError if resources run short."""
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
    for confinement in (Confinement.LANDLOCK, Confinement.UNSUPERVISED):
        support = Support(confinement, abi)
        if _can_confine_a_spare_thread(support):
            return support
    return _unconfined("Landlock and seccomp, and this system refuses them")


def _unconfined(need: str) -> Support:
    return Support(Confinement.NONE, why_unconfined=f"confinement needs {need}")


def _can_confine_a_spare_thread(support: Support) -> bool:
    """Try the confinement on a thread that then ends, and return whether it worked.

    A shortage, as of descriptors, is raised: it says nothing of the system, and must not lead to
    a weaker confinement.
    """
    try:
        with ThreadPoolExecutor(1) as spare_thread:
            listener = spare_thread.submit(confine, Command(arguments=()), support).result()
    except RuntimeError as error:  # there is no room for a thread
        raise os_error(errno.EAGAIN) from error
    except OSError as error:
        if error.errno in SHORTAGES:
            raise
        return False
    if listener is not None:
        os.close(listener)
    return True
