"""Other ways to write a number or a string, each for the arguments that it suits."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from golf import values
from golf.conventions.convention import Rarity
from golf.values import INTEGERS, NUMBERS, TEXTS, Case, Scalar, Type


class Column:
    """One argument, over all cases."""

    def __init__(self, cases: Sequence[Case], position: int) -> None:
        self.position = position
        self.values: list[Any] = [case.args[position] for case in cases]

    @cached_property
    def type(self) -> Type:
        return values.type_of(self.values)


class Respelling(NamedTuple):
    """One way to write an argument, such as a number as a list of its digits."""

    name: str
    wording: str
    suits: Callable[[Column], bool]
    change: Callable[[Any], Any]
    rarity: Rarity = Rarity.RARE
    suits_programs: bool = True  # a program gets text, so it has no use for a mere change of type
    loses_nothing_of: Callable[[Any], bool] = lambda value: True  # asked of a generated input


def _holding(scalars: Sequence[Scalar], depths: Sequence[int]) -> Callable[[Column], bool]:
    """Return a test for an argument of one of these types, in lists of one of these depths."""

    def suits(column: Column) -> bool:
        return column.type.scalar in scalars and column.type.depth in depths

    return suits


def _holds_anything(column: Column) -> bool:
    return True


def _holds_characters(column: Column) -> bool:
    return column.type.scalar == Scalar.CHAR


def _holds_lists_of_digits(column: Column) -> bool:
    return column.type == Type(Scalar.INT, 1) and all(map(_are_digits, column.values))


def _are_digits(numbers: list[int]) -> bool:
    return all(0 <= number <= 9 for number in numbers)


def _each(change: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Return a change that reaches the items of lists, however deep they lie."""

    def changed(value: Any) -> Any:
        return list(map(changed, value)) if isinstance(value, list) else change(value)

    return changed


def _unchanged(value: Any) -> Any:
    return value


def _digits(number: int) -> list[int | str]:
    """Return [1, 2] for 12, and ["-", 1, 2] for -12."""
    return [int(digit) if digit.isdigit() else digit for digit in str(number)]


def _numerals(number: int) -> list[str]:
    return list(str(number))


def _joined(items: list[Any]) -> str:
    return "".join(map(str, items))


def _codes(text: str) -> list[int]:
    return list(map(ord, text))


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _lines(text: str) -> list[str]:
    return text.split("\n")


def _grid(text: str) -> list[list[str]]:
    return list(map(list, _lines(text)))


ALONE = (0,)
IN_A_LIST = (1,)
ALONE_OR_IN_A_LIST = (0, 1)

AN_INTEGER = _holding(INTEGERS, ALONE)
SMALL_INTEGERS = _holding([Scalar.INT], ALONE_OR_IN_A_LIST)
ANY_NUMBERS = _holding(NUMBERS, ALONE_OR_IN_A_LIST)
A_TEXT = _holding(TEXTS, ALONE)
ANY_TEXTS = _holding(TEXTS, ALONE_OR_IN_A_LIST)
STRINGS = _holding([Scalar.STR], ALONE_OR_IN_A_LIST)
A_LIST_OF_CHARACTERS = _holding([Scalar.CHAR], IN_A_LIST)

PLAIN = Respelling("plain", "", _holds_anything, _unchanged, Rarity.USUAL)
OF_NUMBERS = (
    PLAIN,
    Respelling("text", "numbers as text", ANY_NUMBERS, _each(str), Rarity.USUAL),
    Respelling("digits", "numbers as lists of digits", AN_INTEGER, _digits, Rarity.USUAL),
    Respelling("characters", "numbers as lists of characters", AN_INTEGER, _numerals),
    Respelling(
        "joined",
        "a list of digits as one string",
        _holds_lists_of_digits,
        _joined,
        loses_nothing_of=_are_digits,
    ),
    Respelling("floats", "integers as floats", SMALL_INTEGERS, _each(float), suits_programs=False),
)
OF_STRINGS = (
    PLAIN,
    Respelling("characters", "strings as lists of characters", STRINGS, _each(list), Rarity.USUAL),
    Respelling("codes", "strings as code points", ANY_TEXTS, _each(_codes)),
    Respelling("code", "characters as code points", _holds_characters, _each(ord)),
    Respelling("bytes", "strings as bytes", A_TEXT, _utf8, suits_programs=False),
    Respelling("joined", "a list of characters as one string", A_LIST_OF_CHARACTERS, _joined),
    Respelling("lines", "text as a list of lines", STRINGS, _each(_lines)),
    Respelling("grid", "text as a grid of characters", STRINGS, _each(_grid)),
)
