"""The styles in which an entry may give a count of busting cards."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from golf.conventions.comparator import Answers, Comparator
from golf.conventions.literals import DECIMAL
from golf.conventions.reading import Answer, Style
from golf.text import WHITE_SPACE
from golf.values import Case, Value

UNSEEN = 49  # cards, of which the player may draw any
PRECISION = 10_000  # a ratio or a percentage may be out by one part in this many of the whole
WORDINGS = {
    "numerator": "the number of busting cards out of 49",
    "ratio": "the chance of busting as a ratio",
    "percentage": "the chance of busting as a percentage",
    "fraction": "the chance of busting as a fraction",
}
STYLES = [Style(name) for name in WORDINGS]

DECIMAL_OR_PERCENTAGE = rf"(?a)(?P<number>[-+]?{DECIMAL})\s*(?P<symbol>%?)"  # 0.5918 or 59.18 %
QUOTIENT = r"(?a)(?P<top>\d+)\s*/\s*(?P<bottom>0*[1-9]\d*)"  # 29 / 49


class WrittenNumber(NamedTuple):
    value: int | Fraction  # an integer is left as one, since fractions are slow
    symbol: str = ""  # the % or / that it is written with, if any


class CountComparator(Comparator):
    """Takes 29 busting cards as 29, 0.5918, 59.18% or 29/49, according to the style."""

    plain = STYLES[0]
    padding = WHITE_SPACE

    def styles(self, answers: Answers) -> Sequence[Style]:
        return STYLES

    def is_right(self, style: Style, answer: Answer, case: Case) -> bool:
        written = _number_in(answer.value)
        if not written:
            return False
        number, symbol = written
        count = cast(int, case.expected)
        match style.name:
            case "numerator":
                return not symbol and number == count
            case "ratio":
                return not symbol and _is_near(number, count, whole=1)
            case "percentage":
                return symbol != "/" and _is_near(number, count, whole=100)
            case _:  # a fraction
                return symbol != "%" and number * UNSEEN == count

    def giving(self, style: Style) -> str:
        return WORDINGS[style.name]

    def expected_as(self, style: Style, case: Case) -> Value:
        return case.expected if style == self.plain else f"{case.expected}/{UNSEEN}"


def _is_near(number: int | Fraction, count: int, whole: int) -> bool:
    """Return whether `number / whole` is within `1 / PRECISION` of `count / UNSEEN`.

    The denominators are multiplied out, so that it is exact and integers stay integers.
    """
    error = number * UNSEEN - count * whole
    bound = UNSEEN * whole
    return -bound <= error * PRECISION <= bound


def _number_in(value: object) -> WrittenNumber | None:
    """Return the number that a value or a text stands for, or None if it is no number."""
    if isinstance(value, int):
        return WrittenNumber(value)
    text = str(value).strip(WHITE_SPACE)
    if text.isascii() and text.isdigit():
        return WrittenNumber(int(text))
    if quotient := re.fullmatch(QUOTIENT, text):
        return WrittenNumber(Fraction(int(quotient["top"]), int(quotient["bottom"])), "/")
    if decimal := re.fullmatch(DECIMAL_OR_PERCENTAGE, text):
        return WrittenNumber(Fraction(decimal["number"]), decimal["symbol"])
    return None
