"""Which system calls a process may make: this closes what Landlock leaves open."""

import errno
import mmap
import os
import signal
import struct
from functools import cache

from golf.sandbox import bpf, landlock, syscalls
from golf.sandbox.bpf import ALLOW, ASK, argument, if_among, if_any_bit

DENY, UNKNOWN = bpf.fail(errno.EPERM), bpf.fail(errno.ENOSYS)
ARCHITECTURES = {"x86_64": 0xC000_003E, "aarch64": 0xC000_00B7}

# Calls that need a capability, such as mount and settimeofday, fail because none is kept for them.
DENIED = (
    *("socket", "bind", "connect"),
    # Landlock guards a file's contents, not its mode, owner or times, nor news of it.
    *("chmod", "fchmod", "fchmodat", "chown", "lchown", "fchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat", "inotify_add_watch", "fanotify_init"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
    # These reach other processes, or what they share.
    *("ptrace", "process_vm_readv", "process_vm_writev", "kcmp", "migrate_pages", "move_pages"),
    *("setpriority", "ioprio_set", "sched_setattr", "sched_setparam", "sched_setscheduler"),
    *("shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl"),
    *("msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"),
    *("add_key", "request_key", "keyctl"),
    # Parts of the kernel that no answer needs.
    *("unshare", "setns", "bpf", "perf_event_open", "userfaultfd", "personality"),
    *("syslog", "quotactl", "name_to_handle_at"),
)
SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
# Libraries do without a recent call that seems not to exist. So go io_uring, clone3 and openat2,
# whose arguments a filter cannot see, x32's calls, and all that Linux adds later, except these.
FIRST_RECENT = 424
RECENT_AND_ALLOWED = (
    *("close_range", "faccessat2", "epoll_pwait2", "futex_waitv"),
    *("landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"),
)
LARGEST_SHARED_MAPPING = 64 * 1024

ACCESS_MODE = NO_ACCESS = 3
CLONE_THREAD, NEW_NAMESPACES = 0x1_0000, 0x7E02_0000
AF_UNIX, SOCK_STREAM, SOCK_SEQPACKET, SOCKET_TYPE = 1, 1, 5, 0xF
F_SETOWN, F_SETOWN_EX, F_SETLEASE = 8, 15, 1024
TCGETS, TCGETS2, TIOCGWINSZ = 0x5401, 0x802C_542A, 0x5413
FIONREAD, FIONBIO, FIONCLEX, FIOCLEX = 0x541B, 0x5421, 0x5450, 0x5451
PR_SET_DUMPABLE = 4

SET_MODE_FILTER, NEW_LISTENER, WAIT_KILLABLE = 1, 1 << 3, 1 << 5


@cache
def program(abi: int, is_supervised: bool, is_logged: bool = False) -> bytes:
    """The filter that goes with this version of Landlock."""
    by_call = b"".join(
        if_among([syscalls.number(name)], rule)
        for name, rule in _rules(abi, is_supervised, is_logged).items()
        if syscalls.exists(name)
    )
    native = bpf.NUMBER + by_call + bpf.if_at_least(FIRST_RECENT, UNKNOWN) + ALLOW
    return bpf.ARCHITECTURE + bpf.unless(ARCHITECTURES[os.uname().machine], UNKNOWN) + native


def _rules(abi: int, is_supervised: bool, is_logged: bool) -> dict[str, bytes]:
    fork = ASK if is_supervised else ALLOW
    opening = ASK if is_supervised and is_logged else ALLOW  # so that a denial can be noted
    only_on_itself = argument(0) + if_among([0], ALLOW) + DENY
    by_name = {
        # The pages of a file in memory belong to no process, so no limit would count them.
        "memfd_create": UNKNOWN,
        "mmap": _mapping(),
        "fork": fork,
        "vfork": fork,
        "clone": (
            argument(0) + if_any_bit(NEW_NAMESPACES, DENY) + if_any_bit(CLONE_THREAD, ALLOW) + fork
        ),
        "open": _opening(flags=1) + opening,
        "openat": _opening(flags=2) + opening,
        "execve": opening,
        "socketpair": _socket_pair(),
        # A descriptor's owner is sent signals, and a lease holds up others who open the file.
        "fcntl": argument(1) + if_among([F_SETOWN, F_SETOWN_EX, F_SETLEASE], DENY) + ALLOW,
        "ioctl": (
            argument(1)
            + if_among([TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX], ALLOW)
            + bpf.fail(errno.ENOTTY)
        ),
        # That would keep the judge from reading how much memory the process has.
        "prctl": argument(0) + if_among([PR_SET_DUMPABLE], DENY) + ALLOW,
        "prlimit64": only_on_itself,
        "sched_setaffinity": only_on_itself,
        **dict.fromkeys(DENIED, DENY),
        **dict.fromkeys(RECENT_AND_ALLOWED, ALLOW),
    }
    if is_supervised:
        by_name["rt_sigaction"] = _ask_if_sigchld_is_set()
    if abi < landlock.TRUNCATE_ABI:
        by_name["truncate"] = DENY
    if abi < landlock.SCOPES_ABI:
        by_name |= dict.fromkeys(SIGNALS, ASK if is_supervised else only_on_itself)
    return by_name


def _mapping() -> bytes:
    """Memory that is both shared and anonymous is a file in memory too."""
    both, too_large = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS, bpf.fail(errno.ENOMEM)
    return (
        (argument(3, both) + bpf.unless(both, ALLOW))
        + (bpf.upper_half(1) + bpf.unless(0, too_large))
        + (argument(1) + bpf.if_at_least(LARGEST_SHARED_MAPPING + 1, too_large))
        + ALLOW
    )


def _ask_if_sigchld_is_set() -> bytes:
    return (
        (argument(0) + bpf.unless(signal.SIGCHLD, ALLOW))
        + (argument(1) + bpf.unless(0, ASK) + bpf.upper_half(1) + bpf.unless(0, ASK))
        + ALLOW
    )


def _opening(flags: int) -> bytes:
    """Landlock checks nothing if the mode is neither to read nor to write, and before ABI 3 it
    lets a file that is opened for reading be truncated."""
    unchecked = [NO_ACCESS, NO_ACCESS | os.O_TRUNC, os.O_RDONLY | os.O_TRUNC]
    return argument(flags, ACCESS_MODE | os.O_TRUNC) + if_among(unchecked, DENY)


def _socket_pair() -> bytes:
    """Runtimes use one as a pipe. A pair of datagram sockets could also send to any address."""
    connected = argument(1, SOCKET_TYPE) + if_among([SOCK_STREAM, SOCK_SEQPACKET], ALLOW)
    return argument(0) + bpf.unless(AF_UNIX, DENY) + connected + DENY


def enforce(code: bytes, flags: int = 0) -> int:
    """Bind this thread, and all that it starts, for good."""
    header = struct.pack("HP", len(code) // bpf.INSTRUCTION.size, syscalls.address(code))
    return syscalls.call("seccomp", SET_MODE_FILTER, flags, header)


def enforce_with_listener(code: bytes) -> int:
    """As `enforce`. Returns the descriptor on which the filter asks its questions."""
    try:
        return enforce(code, NEW_LISTENER | WAIT_KILLABLE)
    except OSError as error:
        if error.errno != errno.EINVAL:
            raise
        return enforce(code, NEW_LISTENER)  # before Linux 5.19
