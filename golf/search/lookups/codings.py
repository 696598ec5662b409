"""The ways to get the answers from smaller numbers, or from ones that are cheaper to write."""

import math
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from golf.search.lookups.dialect import Cell
from golf.search.lookups.phrases import Phrase

# These characters need no escape in a string of any language.
PLAIN = [code for code in range(ord(" "), ord("~") + 1) if chr(code) not in "\"'`\\$"]
PAST_LINE_ENDS = ord("\r") + 1  # from here up, no control character needs an escape


class Coding(NamedTuple):
    """The number that is stored for each answer, and how to write the way back to the answer."""

    stored: dict[Cell, int]
    decode: Callable[[Phrase], Phrase]


def compact_codings(answers: Collection[int], largest: float) -> list[Coding]:
    """Return the codings that store the smallest numbers, which a hash may give by itself."""
    low = min(answers)
    high = max(answers)
    codings = [_linear(answers, 1, 0)] if low >= 0 else []
    if 2 * max(-low, high) > largest:
        return codings
    for step in _steps(answers):
        codings.append(_linear(answers, step, low))
        if low > 0 and low % step == 0:
            codings.append(_linear(answers, step, 0))
    codings.append(_reflected(answers))
    return _distinct(codings)


def all_codings(answers: Collection[int], largest: float) -> list[Coding]:
    """Return the compact codings, and those that keep escapes out of a string."""
    low = min(answers)
    high = max(answers)
    codings = compact_codings(answers, largest)
    if 2 * max(-low, high) > largest:
        return codings
    for step in _steps(answers):
        for first in 1, PAST_LINE_ENDS:
            offset = low - first * step
            if max(high - offset, abs(offset)) <= largest:
                codings.append(_linear(answers, step, offset))
    if low >= 0:
        codings += _wrapped(answers)
    return _distinct(codings)


def _steps(answers: Collection[int]) -> list[int]:
    """Return 1, and the step that the answers keep to if that is larger."""
    low = min(answers)
    return sorted({1, math.gcd(*(answer - low for answer in answers))})


def _distinct(codings: list[Coding]) -> list[Coding]:
    distinct: dict[tuple[int, ...], Coding] = {}
    for coding in codings:
        distinct.setdefault(tuple(coding.stored.values()), coding)
    return list(distinct.values())


def _linear(answers: Collection[int], step: int, offset: int) -> Coding:
    """Return a coding such as `x*5+10`."""
    stored: dict[Cell, int] = {answer: (answer - offset) // step for answer in answers}
    return Coding(stored, lambda phrase: phrase.times(step).plus(offset))


def _reflected(answers: Collection[int]) -> Coding:
    """Return a coding such as `31-x`."""
    high = max(answers)
    stored: dict[Cell, int] = {answer: high - answer for answer in answers}
    return Coding(stored, lambda phrase: Phrase(str(high)).followed_by("-", phrase))


def _wrapped(answers: Collection[int]) -> Iterator[Coding]:
    """Yield a coding such as `x%11` that stores only plain characters, if there is one."""
    modulus = max(answers) + 1
    plain = {code % modulus: code for code in reversed(PLAIN)}
    if all(answer in plain for answer in answers):
        stored: dict[Cell, int] = {answer: plain[answer] for answer in answers}
        yield Coding(stored, lambda phrase: phrase.followed_by("%", modulus))
