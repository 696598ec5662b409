"""Whether a value that was given matches the one that is expected."""

import math
from collections.abc import Callable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

Match = Callable[[Any, Any], bool]  # what was given, and what is expected

ROUNDING_NOISE = 1e-9  # what a few operations on floats may leave, as a share of the number
MOST_NOISE = 0.01  # however large the number is
# Where sums of numbers near 1 should come to zero, what is left lies between these two.
LEAST_NOISY_ZERO = 1e-18
MOST_NOISY_ZERO = 1e-12


class Compare(StrEnum):
    """The values of the key `compare` in golf.toml."""

    EXACT = "exact"
    FLOAT = "float"
    ANY_ORDER = "any-order"
    ANY_ORDER_NESTED = "any-order-nested"
    IGNORE_CASE = "ignore-case"
    DECISION = "decision"


class Tolerance(NamedTuple):
    """How far a number may be from an expected decimal. An expected integer allows no such room."""

    relative: float
    absolute: float
    rounded_from: int  # a decimal with this many places or more may have been rounded; 0 for none

    def allows(self, got: Any, expected: Any) -> bool:
        if isinstance(expected, list):
            return _item_by_item(self.allows, got, expected)
        if same(got, expected):
            return True
        given = _as_float(got)
        if not isinstance(expected, float):
            return _is_off_by_noise(given, _as_float(expected))
        if math.isclose(given, expected, rel_tol=self.relative, abs_tol=self.absolute):
            return True
        may_be_rounded = 0 < self.rounded_from <= places_in(expected)
        return may_be_rounded and _rounds_to(given, expected)


def same(got: Any, expected: Any) -> bool:
    """Return `got == expected`, except that NaN is itself and a fraction may equal a float."""
    if got == expected:
        return True
    if isinstance(expected, list):
        return _item_by_item(same, got, expected)
    if not isinstance(expected, float):
        return False
    if math.isnan(expected):
        return isinstance(got, float) and math.isnan(got)
    return _as_float(got) == expected


def same_but_for_noise(got: Any, expected: Any) -> bool:
    """Return whether two values differ only as two ways to work out one float may."""
    if isinstance(expected, list):
        return _item_by_item(same_but_for_noise, got, expected)
    if not isinstance(expected, float):
        return same(got, expected)
    return math.isclose(_as_float(got), expected, rel_tol=ROUNDING_NOISE, abs_tol=MOST_NOISY_ZERO)


def _item_by_item(match: Match, got: Any, expected: list[Any]) -> bool:
    if not isinstance(got, list) or len(got) != len(expected):
        return False
    return all(map(match, got, expected))


def _as_float(got: Any) -> float:
    """Return the number as a float, or NaN for anything that cannot be one."""
    try:
        return float(got) if isinstance(got, Real) else math.nan
    except OverflowError:
        return math.nan


def _is_off_by_noise(given: float, integer: float) -> bool:
    """Return whether a float is an integer but for rounding noise, as 2.9999999999999996 is."""
    if given.is_integer():  # then it is some other integer
        return False
    is_near = math.isclose(given, integer, rel_tol=ROUNDING_NOISE, abs_tol=ROUNDING_NOISE)
    return is_near and abs(given - integer) < MOST_NOISE


def _rounds_to(given: float, decimal: float) -> bool:
    """Return whether the decimal could be the number, rounded or cut off after its last place."""
    has_the_same_sign = given * decimal > 0
    # In units of that place, rounding adds up to a half, and cutting takes away less than one.
    excess = (abs(given) - abs(decimal)) * 10 ** places_in(decimal)
    return has_the_same_sign and -0.5 <= excess < 1


def places_in(value: Any) -> int:
    """Return the most decimal places that a value shows, in any of its items."""
    if isinstance(value, list):
        return max(map(places_in, value), default=0)
    if not isinstance(value, float) or value.is_integer() or "e" in repr(value):
        return 0
    return len(repr(value).partition(".")[2])


def in_any_order(is_nested: bool, got: Any, expected: Any) -> bool:
    """Return whether two lists have the same items, or two texts the same lines."""
    if isinstance(got, str) and isinstance(expected, str):
        return sorted(got.split("\n")) == sorted(expected.split("\n"))
    if not (isinstance(got, list) and isinstance(expected, list)):
        return same(got, expected)
    if len(got) != len(expected):
        return False
    # As in `same`, a fraction may stand for an expected float. Expected fractions stay exact.
    if not _holds_a_fraction(expected):
        got = _fractions_as_floats(got)
    key = partial(canonical, is_sorted=is_nested)
    return sorted(map(key, got)) == sorted(map(key, expected))


def _holds_a_fraction(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_holds_a_fraction, value))
    return type(value) is Fraction


def _fractions_as_floats(value: Any) -> Any:
    """Return the value with a float for each fraction that is not whole."""
    if isinstance(value, list):
        return list(map(_fractions_as_floats, value))
    if type(value) is Fraction and value.denominator != 1:
        return _as_float(value)
    return value


def in_order_of(wanted: Sequence[Any], got: Sequence[Any]) -> list[Any]:
    """Return the items that are wanted, in the wanted order, and then the others."""
    others = list(got)
    found = []
    for item in wanted:
        if item in others:
            found.append(others.pop(others.index(item)))
    return found + others


def in_any_case(got: Any, expected: Any) -> bool:
    """Return whether two values are the same but for the case of their letters."""
    if isinstance(expected, list):
        return _item_by_item(in_any_case, got, expected)
    if isinstance(got, str) and isinstance(expected, str):
        return got.lower() == expected.lower()
    return same(got, expected)


def has_tiny_numbers(value: Any, tolerance: float) -> bool:
    """Return whether an absolute tolerance would take one of its numbers for zero.

    That does no harm to a number such as 1.2e-16, which is a zero with rounding noise.
    """
    if isinstance(value, list):
        return any(has_tiny_numbers(item, tolerance) for item in value)
    if not isinstance(value, float) or not 0 < abs(value) <= tolerance:
        return False
    return not LEAST_NOISY_ZERO < abs(value) < MOST_NOISY_ZERO


def canonical(value: Any, is_sorted: bool = False) -> str:
    """Return the same text for values that are the same, such as "1" for 1, 1.0 and True."""
    if isinstance(value, list):
        items = [canonical(item, is_sorted) for item in value]
        if is_sorted:
            items.sort()
        return f"[{', '.join(items)}]"
    is_whole = type(value) in (bool, float, Fraction) and value % 1 == 0
    return repr(int(value) if is_whole else value)


def trimmed(value: Any) -> Any:
    """Remove the white space that cannot be seen: at the end of each line, and of the text."""
    if isinstance(value, list):
        return list(map(trimmed, value))
    if not isinstance(value, str):
        return value
    return "\n".join(line.rstrip(" \t\r\f\v") for line in value.split("\n")).rstrip("\n")


def without_singletons(value: Any) -> Any:
    """Return the value as Jelly prints it, where a list of one item is that item."""
    if not isinstance(value, list):
        return value
    items = [without_singletons(item) for item in value]
    return items[0] if len(items) == 1 else items
