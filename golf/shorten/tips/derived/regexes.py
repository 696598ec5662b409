"""Shortening a regular expression that is written as a string."""

import re
from collections.abc import Iterator
from functools import lru_cache

from golf.shorten.tips.derived.strings import REMEMBERED
from golf.shorten.tips.tokens import Tokens

SHORTHANDS = {"[0-9]": r"\d", "[1-9]": "[^0]", "(?:": "(", "{0,": "{,", "{1,}": "+"}
GAP = re.compile(r"(?<!\\)\.\{(?P<length>\d{1,4})\}")
PLAIN_TEXT = re.compile(r"[\w, .]+")  # each of these matches one character
MOST_SWALLOWED = 6  # two cells of a printed list, such as `4, 0, `


@lru_cache(maxsize=REMEMBERED)
def shorter_regexes(literal: str) -> list[Tokens]:
    """Return shorter forms of a string that holds a regular expression. They may match more."""
    forms = []
    for long, short in SHORTHANDS.items():
        if long in literal:
            forms.append(literal.replace(long, short))
    for gap in GAP.finditer(literal):
        forms += _with_wider_gap(gap)
    return [[form] for form in forms]


def _with_wider_gap(gap: re.Match[str]) -> Iterator[str]:
    """Yield the literal with a gap that swallows its neighbours: `.{9}4, ` becomes `.{12}`."""
    before = gap.string[: gap.start()]
    after = gap.string[gap.end() :]
    for count in range(1, MOST_SWALLOWED + 1):
        wider = f".{{{int(gap['length']) + count}}}"
        if PLAIN_TEXT.fullmatch(before[-count:]):
            yield before[:-count] + wider + after
        if PLAIN_TEXT.fullmatch(after[:count]):
            yield before + wider + after[count:]
