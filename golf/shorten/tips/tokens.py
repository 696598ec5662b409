"""Rows of tokens, which stand for code, for a tip's pattern and for its replacement alike."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

Tokens = list[str]

OPENERS = {"(", "[", "{", "{{"}
CLOSERS = {")", "]", "}", "}}"}

STRING = re.compile(r"""[fbr]?(["'`])(?P<contents>.*)\1""", re.S)
# The kinds of token that a hole can ask for, each under the name of such a hole.
KINDS = {
    "$1": re.compile(r"0|[1-9]\d{0,17}"),  # within 64 bits
    "$op": re.compile(r"[-+*/%&|^]|//|\*\*|<<|>>"),
    "$cmp": re.compile(r"[<>]=?|[=!]="),
    "$text": STRING,
}


class Patch(NamedTuple):
    """New tokens to put in place of those from `start` up to `end`."""

    start: int
    end: int
    tokens: Tokens


def token_at(tokens: Tokens, place: int) -> str:
    """Return the token at this place, or an empty string if the place is beyond either end."""
    return tokens[place] if 0 <= place < len(tokens) else ""


@lru_cache(maxsize=4096)
def kind_of(token: str) -> str:
    """Return the kind of a token, such as `$op` for `+`, or an empty string if it has none."""
    for kind, form in KINDS.items():
        if form.fullmatch(token):
            return kind
    return ""


def depths(tokens: Sequence[str], start: int = 0) -> Iterator[tuple[int, int]]:
    """Yield each place from `start` on, with the number of brackets that are open after it.

    It stops at a bracket that was opened before `start`. From `a` in `f(a[0])+1`, the depths are
    0, 1, 1 and 0.
    """
    depth = 0
    for place in range(start, len(tokens)):
        if tokens[place] in OPENERS:
            depth += 1
        elif tokens[place] in CLOSERS:
            depth -= 1
        if depth < 0:
            return
        yield place, depth


def split_at_commas(tokens: Tokens) -> list[Tokens]:
    """Return the items of a list such as `a, f(b, c)`, which has two."""
    items: list[Tokens] = [[]]
    for place, depth in depths(tokens):
        if tokens[place] == "," and depth == 0:
            items.append([])
        else:
            items[-1].append(tokens[place])
    return items
