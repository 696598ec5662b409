"""The styles in which an entry may give a count of busting cards."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from golf.conventions.comparator import Answers, Comparator
from golf.conventions.reading import Answer, Style
from golf.text import WHITE_SPACE
from golf.values import Case, Value

UNSEEN = 49
PRECISION = 10_000  # a ratio or a percentage may be out by one part in this many of the whole
WORDINGS = {
    "numerator": "the number of busting cards out of 49",
    "ratio": "the chance of busting as a ratio",
    "percentage": "the chance of busting as a percentage",
    "fraction": "the chance of busting as a fraction",
}
STYLES = [Style(name) for name in WORDINGS]

# The exponent is kept short because 1e999999999 would take minutes to work out exactly.
DECIMAL = r"(?a)([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)\s*(%?)"
QUOTIENT = r"(?a)(\d+)\s*/\s*(0*[1-9]\d*)"


class WrittenNumber(NamedTuple):
    value: int | Fraction  # an integer is left as one, since fractions are slow
    sign: str = ""  # the % or / that it is written with, if any


class CountComparator(Comparator):
    plain = STYLES[0]
    padding = WHITE_SPACE

    def styles(self, answers: Answers) -> Sequence[Style]:
        return STYLES

    def is_right(self, style: Style, answer: Answer, case: Case) -> bool:
        written = _number_in(answer.value)
        if not written:
            return False
        number, sign = written
        count = cast(int, case.expected)
        match style.name:
            case "numerator":
                return not sign and number == count
            case "ratio":
                return not sign and _is_near(number, count, whole=1)
            case "percentage":
                return sign != "/" and _is_near(number, count, whole=100)
        return sign != "%" and number * UNSEEN == count

    def giving(self, style: Style) -> str:
        return WORDINGS[style.name]

    def expected_as(self, style: Style, case: Case) -> Value:
        return case.expected if style == self.plain else f"{case.expected}/{UNSEEN}"


def _is_near(number: int | Fraction, count: int, whole: int) -> bool:
    """Return whether `number / whole` is near `count / UNSEEN`. It never divides."""
    error = (number * UNSEEN - count * whole) * PRECISION
    return -UNSEEN * whole <= error <= UNSEEN * whole


def _number_in(value: object) -> WrittenNumber | None:
    if isinstance(value, int):
        return WrittenNumber(value)
    text = str(value).strip(WHITE_SPACE)
    if text.isascii() and text.isdigit():
        return WrittenNumber(int(text))
    if quotient := re.fullmatch(QUOTIENT, text):
        return WrittenNumber(Fraction(int(quotient[1]), int(quotient[2])), "/")
    if decimal := re.fullmatch(DECIMAL, text):
        return WrittenNumber(Fraction(decimal[1]), decimal[2])
    return None
