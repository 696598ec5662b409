"""Answers that are fractions. A case holds `1/3` as text, and an entry may give it as a number."""

import math
import re
from fractions import Fraction
from typing import Any

from golf import values
from golf.conventions.matching import Match

WRITTEN = r"\(?(?P<numerator>-?[0-9]+)(?:/(?P<denominator>[1-9][0-9]*))?\)?"  # Ruby prints (1/3)
WITH_A_SLASH = r"(?<![0-9])([0-9]+)/([0-9]+)"  # the 2 and the 6 of 2/6, anywhere in a text


def are_fractions(answers: Any) -> bool:
    """Return whether these are integers and at least one fraction, all in their lowest terms.

    Where 2/4 is an answer it may not be the same as 1/2, so no number can stand for it.
    """
    encoded = values.encode(answers)
    return "/" in encoded and _are_numbers(_as_numbers(answers)) and are_in_lowest_terms(encoded)


def match_as_numbers(match: Match, got: Any, expected: Any) -> bool:
    """Return whether the two match, once each text such as "1/3" is taken for its number."""
    return match(_as_numbers(got), _as_numbers(expected))


def are_in_lowest_terms(text: str) -> bool:
    """Return whether the text has no fraction that could be reduced."""
    written = re.findall(WITH_A_SLASH, text)
    return all(math.gcd(int(top), int(bottom)) == 1 for top, bottom in written)


def _as_numbers(value: Any) -> Any:
    """Return the value with a number in place of each text that writes a fraction or an integer."""
    if isinstance(value, list):
        return [_as_numbers(item) for item in value]
    written = re.fullmatch(WRITTEN, value) if isinstance(value, str) else None
    if not written:
        return value
    fraction = Fraction(int(written["numerator"]), int(written["denominator"] or 1))
    return fraction.numerator if fraction.denominator == 1 else fraction


def _are_numbers(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_are_numbers, value))
    return type(value) in (int, Fraction)
