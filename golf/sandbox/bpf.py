"""Just enough classic BPF to write a seccomp filter as nested conditions. See seccomp(2).

A program is its bytes, so `+` puts one piece after another. A condition looks at the word that was
last loaded, and goes on to the next piece unless its body returns. This allows a call only if its
first argument is 0:

    argument(0) + if_among([0], ALLOW) + fail(errno.EPERM)
"""

import struct
from collections.abc import Iterable

INSTRUCTION = struct.Struct("=HBBI")  # operation, steps to skip if true, and if false, operand

# Operations, from <linux/bpf_common.h>.
LOAD = 0x20
AND = 0x54
RETURN = 0x06
JUMP_IF_EQUAL = 0x15
JUMP_IF_AT_LEAST = 0x35
JUMP_IF_ANY_BIT = 0x45

# What a filter may return, from <linux/seccomp.h>.
SECCOMP_RET_ALLOW = 0x7FFF_0000
SECCOMP_RET_USER_NOTIF = 0x7FC0_0000
SECCOMP_RET_ERRNO = 0x0005_0000

# Where each fact about a call lies in `struct seccomp_data`, in bytes.
NUMBER_OFFSET = 0
ARCHITECTURE_OFFSET = 4
ARGUMENTS_OFFSET = 16
WORD_SIZE = 4  # all that one step can load
ARGUMENT_SIZE = 2 * WORD_SIZE
WHOLE_WORD = 0xFFFF_FFFF


def _step(operation: int, operand: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return INSTRUCTION.pack(operation, skip_if_true, skip_if_false, operand)


NUMBER = _step(LOAD, NUMBER_OFFSET)  # loads the call's number
ARCHITECTURE = _step(LOAD, ARCHITECTURE_OFFSET)  # loads the architecture whose number that is
ALLOW = _step(RETURN, SECCOMP_RET_ALLOW)
ASK = _step(RETURN, SECCOMP_RET_USER_NOTIF)  # the call waits for the supervisor's answer


def fail(error: int) -> bytes:
    """Make the call fail with this errno."""
    return _step(RETURN, SECCOMP_RET_ERRNO | error)


def argument(index: int, mask: int = WHOLE_WORD) -> bytes:
    """Load an argument's low 32 bits, which are all that the kernel reads of an int."""
    return _step(LOAD, ARGUMENTS_OFFSET + index * ARGUMENT_SIZE) + _step(AND, mask)


def upper_half(index: int) -> bytes:
    """Load an argument's high 32 bits."""
    return _step(LOAD, ARGUMENTS_OFFSET + index * ARGUMENT_SIZE + WORD_SIZE)


def if_among(values: Iterable[int], body: bytes) -> bytes:
    return b"".join(_if(JUMP_IF_EQUAL, value, body) for value in values)


def if_at_least(value: int, body: bytes) -> bytes:
    return _if(JUMP_IF_AT_LEAST, value, body)


def if_any_bit(bits: int, body: bytes) -> bytes:
    return _if(JUMP_IF_ANY_BIT, bits, body)


def unless(value: int, body: bytes) -> bytes:
    """Run the body unless the loaded word is this value."""
    return _step(JUMP_IF_EQUAL, value, skip_if_true=step_count(body)) + body


def step_count(program: bytes) -> int:
    return len(program) // INSTRUCTION.size


def _if(test: int, operand: int, body: bytes) -> bytes:
    return _step(test, operand, skip_if_false=step_count(body)) + body
