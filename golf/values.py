"""The values that a case holds, their types, and how they are written for drivers and people."""

import json
import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from golf.text import shortened

Value: TypeAlias = int | float | bool | str | list["Value"] | None
Args: TypeAlias = Sequence[Value]  # one input

DEEPEST = 64  # levels of lists within lists
LARGEST_EXACT_FLOAT = 2**53  # beyond it, a float cannot hold every integer
INT_RANGE = range(-(2**31), 2**31)
LONG_RANGE = range(-(2**63), 2**63)

# Integers are of any size. The limits on cases and on output bound the cost of reading one.
sys.set_int_max_str_digits(0)


class Case(NamedTuple):
    """One input of a challenge, with its answer."""

    args: Args
    expected: Value
    also: Sequence[Value] = ()  # other right answers

    def with_float_answers(self) -> "Case":
        """Return the case with floats for the integers in its answers, so that 2 is 2.0."""
        also = tuple(map(_with_floats, self.also))
        return Case(self.args, _with_floats(self.expected), also)


def _with_floats(value: Value) -> Value:
    """Return the value with a float for each integer that a float can hold."""
    if isinstance(value, list):
        return [_with_floats(item) for item in value]
    if type(value) is int and abs(value) <= LARGEST_EXACT_FLOAT:
        return float(value)
    return value


class Scalar(StrEnum):
    """What is at the bottom of a value's lists."""

    INT = "int"  # fits 32 bits
    LONG = "long"  # fits 64 bits
    BIG = "big"  # an integer that needs more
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
    """A scalar within so many lists. A list of lists of integers is Type(Scalar.INT, 2)."""

    scalar: Scalar
    depth: int = 0

    def __str__(self) -> str:
        return "list[" * self.depth + self.scalar + "]" * self.depth


def type_of(column: Iterable[object]) -> Type:
    """Return the narrowest type that holds every value. Lists that are all empty hold integers."""
    items: list[Any] = list(column)
    classes = set(map(type, items))
    depth = 0
    while classes == {list}:
        items = list(chain.from_iterable(items))
        classes = set(map(type, items))
        depth += 1
    return Type(_scalar_of(items, classes), depth)


def _scalar_of(items: list[Any], classes: set[type]) -> Scalar:
    if classes <= {int}:
        return _narrowest_integer(min(items, default=0), max(items, default=0))
    if classes <= {int, float}:
        return Scalar.FLOAT
    if classes == {str}:
        are_characters = set(map(len, items)) == {1}
        return Scalar.CHAR if are_characters else Scalar.STR
    if classes == {bool}:
        return Scalar.BOOL
    if classes == {bytes}:
        return Scalar.BYTES
    return Scalar.MIXED


def _narrowest_integer(least: int, most: int) -> Scalar:
    if least in INT_RANGE and most in INT_RANGE:
        return Scalar.INT
    if least in LONG_RANGE and most in LONG_RANGE:
        return Scalar.LONG
    return Scalar.BIG


# Compact JSON in ASCII, with NaN and Infinity. Unlike ==, it tells 1, 1.0 and true apart.
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
decode = json.JSONDecoder(strict=False).decode


def size_of(value: object) -> tuple[int, str]:
    """Return a key that sorts values by how long they are to write."""
    encoded = encode(value)
    return len(encoded), encoded


def literal(value: object) -> str:
    """Return the whole value, as a person would type it."""
    return json.dumps(value, ensure_ascii=False)


def shown(value: object, width: int = 200) -> str:
    """Return the value for a person to read, cut short if it is wider than this."""
    return shortened(literal(value), width)
