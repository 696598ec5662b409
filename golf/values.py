"""The values that a case holds, their types, and the text that they cross the wire as."""

import json
import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import chain
from typing import NamedTuple, TypeAlias

from golf.text import shortened

Value: TypeAlias = int | float | bool | str | list["Value"] | None
Args: TypeAlias = Sequence[Value]  # one input

DEEPEST = 64  # lists within lists
LARGEST_EXACT_FLOAT = 2**53  # beyond it, a float cannot hold every integer

# Integers are of any size. The limits on cases and on output bound the cost of reading one.
sys.set_int_max_str_digits(0)


class Case(NamedTuple):
    """One input of a challenge, with its answer."""

    args: Args
    expected: Value
    also: Sequence[Value] = ()  # other right answers

    def with_float_answers(self) -> "Case":
        return Case(self.args, _with_floats(self.expected), tuple(map(_with_floats, self.also)))


def _with_floats(value: Value) -> Value:
    """Return the value with a float for each integer that a float can hold."""
    if isinstance(value, list):
        return [_with_floats(item) for item in value]
    return float(value) if type(value) is int and abs(value) <= LARGEST_EXACT_FLOAT else value


class Scalar(StrEnum):
    """What is at the bottom of a value's lists."""

    INT = "int"  # fits 32 bits
    LONG = "long"  # fits 64 bits
    BIG = "big"
    FLOAT = "float"
    BOOL = "bool"
    CHAR = "char"  # text that is always one character
    STR = "str"
    BYTES = "bytes"
    MIXED = "mixed"  # several of these, null, or lists of uneven depth


INTEGERS = (Scalar.INT, Scalar.LONG, Scalar.BIG)
NUMBERS = (*INTEGERS, Scalar.FLOAT)
TEXTS = (Scalar.CHAR, Scalar.STR)


class Type(NamedTuple):
    """A list of lists of integers is Type(Scalar.INT, 2)."""

    scalar: Scalar
    depth: int = 0

    def __str__(self) -> str:
        return "list[" * self.depth + self.scalar + "]" * self.depth


def type_of(column: Iterable[object]) -> Type:
    """The narrowest type that holds every value. Lists that are all empty hold integers."""
    level: list = list(column)  # type: ignore[type-arg]
    depth = 0
    while (classes := set(map(type, level))) == {list}:
        level, depth = list(chain.from_iterable(level)), depth + 1
    if classes <= {int}:
        bits = max(max(level, default=0), ~min(level, default=0)).bit_length()
        return Type(Scalar.INT if bits < 32 else Scalar.LONG if bits < 64 else Scalar.BIG, depth)
    if classes <= {int, float}:
        return Type(Scalar.FLOAT, depth)
    if classes == {str}:
        return Type(Scalar.CHAR if set(map(len, level)) == {1} else Scalar.STR, depth)
    scalars = {frozenset([bool]): Scalar.BOOL, frozenset([bytes]): Scalar.BYTES}
    return Type(scalars.get(frozenset(classes), Scalar.MIXED), depth)


# Compact JSON in ASCII, with NaN and Infinity. Unlike ==, it tells 1, 1.0 and true apart.
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
decode = json.JSONDecoder(strict=False).decode


def size_of(value: object) -> tuple[int, str]:
    """Return a key that sorts values by how long they are to write."""
    encoded = encode(value)
    return len(encoded), encoded


def literal(value: object) -> str:
    """Return it whole, as a person would type it."""
    return json.dumps(value, ensure_ascii=False)


def shown(value: object, width: int = 200) -> str:
    """For a person to read. Only this shortens a value."""
    return shortened(literal(value), width)
