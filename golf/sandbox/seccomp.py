"""Which system calls a process may make: this closes what Landlock leaves open.

Each call that needs care has a rule, which is a piece of `bpf` that allows it, makes it fail, or
asks the `supervisor`. A call with no rule is allowed, unless it is a recent one.
"""

import errno
import mmap
import os
import signal
import struct
from functools import cache

from golf.sandbox import bpf, landlock, syscalls
from golf.sandbox.bpf import ALLOW, ASK, argument, if_among, if_any_bit, unless, upper_half

DENY = bpf.fail(errno.EPERM)
UNKNOWN = bpf.fail(errno.ENOSYS)  # as if the kernel had no such call

# Calls that need a capability, such as mount and settimeofday, fail because none is kept for them.
DENIED = (
    *("socket", "bind", "connect"),
    # Landlock guards a file's contents, but not its mode, owner or times, or watching it change.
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
# The calls that send a signal. The first argument of each says to whom.
SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")

# Linux 5.1 began numbering new calls from here. They fail as unknown, and libraries then fall back
# on older ones. That shuts out io_uring, clone3 and openat2, whose arguments a filter cannot see,
# all that Linux adds later, and the calls of x32, a second set that x86-64 numbers far higher.
FIRST_RECENT = 424
RECENT_AND_ALLOWED = (
    *("close_range", "faccessat2", "epoll_pwait2", "futex_waitv"),
    *("landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"),
)

LARGEST_SHARED_MAPPING = 64 * 1024  # bytes

# How a filter is told which architecture a call is for, from <linux/audit.h>.
ARCHITECTURES = {"x86_64": 0xC000_003E, "aarch64": 0xC000_00B7}

# The numbers below are Linux's own, and are the same on both architectures.

# See open(2).
ACCESS_MODE = 0b11  # the bits of the flags that say whether to read or write
NO_ACCESS = 0b11  # the mode that does neither

# See clone(2).
CLONE_THREAD = 0x1_0000
NEW_NAMESPACES = 0x7E02_0000  # every CLONE_NEW flag

# See socket(2).
AF_UNIX = 1
SOCK_STREAM = 1
SOCK_SEQPACKET = 5
SOCKET_TYPE = 0xF  # the bits of the type that are not flags

# See fcntl(2). A descriptor's owner is sent signals, and a lease holds up others who open the file.
DENIED_FCNTLS = {"F_SETOWN": 8, "F_SETOWN_EX": 15, "F_SETLEASE": 1024}

# See ioctl(2). These ask about a terminal or a pipe, or set a flag of the caller's own descriptor.
ALLOWED_IOCTLS = {
    "TCGETS": 0x5401,
    "TCGETS2": 0x802C_542A,
    "TIOCGWINSZ": 0x5413,
    "FIONREAD": 0x541B,
    "FIONBIO": 0x5421,
    "FIONCLEX": 0x5450,
    "FIOCLEX": 0x5451,
}

# See prctl(2).
PR_SET_DUMPABLE = 4

# See seccomp(2).
SET_MODE_FILTER = 1
NEW_LISTENER = 1 << 3
WAIT_KILLABLE = 1 << 5  # once the supervisor has a question, only a fatal signal interrupts it
FILTER_HEADER = struct.Struct("HP")  # the number of steps, and their address

# For a call whose first argument is a process, where 0 means the caller, or its group.
ONLY_ON_ITSELF = argument(0) + if_among([0], ALLOW) + DENY


@cache
def program(abi: int, is_supervised: bool, is_logged: bool = False) -> bytes:
    """Return the filter that goes with this version of Landlock.

    It asks questions only if it `is_supervised`. If it also `is_logged`, it asks before each file
    is opened, so that a denial can be noted.
    """
    # Another architecture has other numbers for its calls, which would slip past the rules.
    code = bpf.ARCHITECTURE + unless(ARCHITECTURES[os.uname().machine], UNKNOWN)
    code += bpf.NUMBER
    for name, rule in _rules(abi, is_supervised, is_logged).items():
        if syscalls.exists(name):
            code += if_among([syscalls.number(name)], rule)
    code += bpf.if_at_least(FIRST_RECENT, UNKNOWN)
    return code + ALLOW


def _rules(abi: int, is_supervised: bool, is_logged: bool) -> dict[str, bytes]:
    """Return the rule for each call that has one, by its name. Every way through a rule returns."""
    on_fork = ASK if is_supervised else ALLOW
    on_open = ASK if is_supervised and is_logged else ALLOW
    rules = {
        # The pages of a file in memory belong to no process, so no limit would count them.
        "memfd_create": UNKNOWN,
        "mmap": _mmap_rule(),
        "fork": on_fork,
        "vfork": on_fork,
        "clone": _clone_rule(on_fork),
        "open": _open_rule(on_open, flags_index=1),
        "openat": _open_rule(on_open, flags_index=2),
        "execve": on_open,
        "socketpair": _socketpair_rule(),
        "fcntl": argument(1) + if_among(DENIED_FCNTLS.values(), DENY) + ALLOW,
        "ioctl": argument(1) + if_among(ALLOWED_IOCTLS.values(), ALLOW) + bpf.fail(errno.ENOTTY),
        # A process that is not dumpable could keep the judge from reading how much memory it has.
        "prctl": argument(0) + if_among([PR_SET_DUMPABLE], DENY) + ALLOW,
        "prlimit64": ONLY_ON_ITSELF,
        "sched_setaffinity": ONLY_ON_ITSELF,
    }
    rules |= dict.fromkeys(DENIED, DENY)
    rules |= dict.fromkeys(RECENT_AND_ALLOWED, ALLOW)
    if is_supervised:
        rules["rt_sigaction"] = _sigaction_rule()

    # The filter makes up for what an older Landlock does not guard.
    if abi < landlock.TRUNCATE_ABI:
        rules["truncate"] = DENY
    if abi < landlock.SCOPES_ABI:
        on_signal = ASK if is_supervised else ONLY_ON_ITSELF
        rules |= dict.fromkeys(SIGNALS, on_signal)
    return rules


def _mmap_rule() -> bytes:
    """Allow only a little memory that is both shared and anonymous. That is a file in memory."""
    length_index = 1
    flags_index = 3
    shared_and_anonymous = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    too_large = bpf.fail(errno.ENOMEM)
    rule = argument(flags_index, shared_and_anonymous) + unless(shared_and_anonymous, ALLOW)
    rule += upper_half(length_index) + unless(0, too_large)
    rule += argument(length_index) + bpf.if_at_least(LARGEST_SHARED_MAPPING + 1, too_large)
    return rule + ALLOW


def _clone_rule(on_fork: bytes) -> bytes:
    """Deny new namespaces, and allow a thread. Any other clone is a fork."""
    flags = argument(0)
    return flags + if_any_bit(NEW_NAMESPACES, DENY) + if_any_bit(CLONE_THREAD, ALLOW) + on_fork


def _open_rule(on_open: bytes, flags_index: int) -> bytes:
    """Deny the ways of opening a file that Landlock does not check.

    It checks nothing if the mode is neither to read nor to write. Before ABI 3, it also lets a file
    that is opened for reading be truncated.
    """
    unchecked = [NO_ACCESS, NO_ACCESS | os.O_TRUNC, os.O_RDONLY | os.O_TRUNC]
    return argument(flags_index, ACCESS_MODE | os.O_TRUNC) + if_among(unchecked, DENY) + on_open


def _socketpair_rule() -> bytes:
    """Allow a connected pair, which runtimes use as a pipe. Datagrams could go to any address."""
    domain_index = 0
    type_index = 1
    rule = argument(domain_index) + unless(AF_UNIX, DENY)
    rule += argument(type_index, SOCKET_TYPE) + if_among([SOCK_STREAM, SOCK_SEQPACKET], ALLOW)
    return rule + DENY


def _sigaction_rule() -> bytes:
    """Ask the supervisor when an action is being set for SIGCHLD, so that it can amend that."""
    signal_index = 0
    action_index = 1  # an address, or null if the caller only reads the present action
    rule = argument(signal_index) + unless(signal.SIGCHLD, ALLOW)
    rule += argument(action_index) + unless(0, ASK)
    rule += upper_half(action_index) + unless(0, ASK)
    return rule + ALLOW


def enforce(code: bytes, flags: int = 0) -> int:
    """Bind this thread, and all that it starts, to the filter for good."""
    header = FILTER_HEADER.pack(bpf.step_count(code), syscalls.address(code))
    return syscalls.call("seccomp", SET_MODE_FILTER, flags, header)


def enforce_with_listener(code: bytes) -> int:
    """Enforce the filter, and return its listener: the descriptor on which it asks questions."""
    try:
        return enforce(code, NEW_LISTENER | WAIT_KILLABLE)
    except OSError as error:
        if error.errno != errno.EINVAL:
            raise
        return enforce(code, NEW_LISTENER)  # before Linux 5.19
