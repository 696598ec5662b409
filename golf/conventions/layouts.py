"""Reading text as a value of the answers' type.

A layout names the way that each level of a list is parted: a matrix may be ("lines", "spaces").
Under one layout a text is one value or none, so no two values are taken for each other.
"""

import codecs
import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import Any, SupportsFloat

from golf.text import WHITE_SPACE
from golf.values import DEEPEST, NUMBERS, TEXTS, Scalar, Type, Value

# A suffix marks a long integer in Python 2 and JavaScript. The exponent is short, to stay quick.
NUMBER = r"[-+]?(?:\d+/[1-9]\d*|\d+[Ln]|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)"
STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
TOKEN = rf"(?as)[\s,;]*(?:([\[({{])|([\])}}])|({NUMBER})\b\.?|u?({STRING})|([-+]?\w+))"
WORDS: dict[str, Value] = {
    **{"true": True, "false": False, "none": None, "null": None, "nil": None},
    **{s + word: float(s + word) for word in ("nan", "inf", "infinity") for s in ("", "+", "-")},
}


class Unreadable(ValueError):
    pass


def _number(text: str) -> SupportsFloat:
    """A whole number stays exact, even when it is written as a decimal."""
    if text.removeprefix("-").isdecimal():
        return int(text)
    number = Fraction(text.rstrip("Ln"))
    if number.denominator == 1:
        return number.numerator
    return number if "/" in text else float(text)


def _unquoted(text: str) -> str:
    escaped = text[1:-1].encode("latin-1", "backslashreplace")
    known = re.sub(rb"(?s)\\([^\\'\"abfnrtvxuU0-7])|\\(.)", lambda m: m[1] or m[0], escaped)
    try:
        unpaired = codecs.decode(known, "unicode_escape")
        return unpaired.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError as error:
        raise Unreadable from error


def literal_in(text: str) -> Any:
    """The value in any language's usual notation. Several at the top make a list."""
    stack: list[list[Any]] = [[]]
    text, at = text.rstrip(WHITE_SPACE + ","), 0
    token_at = re.compile(TOKEN).match
    while at < len(text):
        if not (token := token_at(text, at)) or len(stack) > DEEPEST + 1:
            raise Unreadable
        opening, closing, number, string, word = token.groups()
        if opening:
            stack.append([])
        elif closing and len(stack) > 1:
            stack[-2].append(stack.pop())
        elif number or string:
            stack[-1].append(_number(number) if number else _unquoted(string))
        elif word and word.lower() in WORDS:
            stack[-1].append(WORDS[word.lower()])
        else:
            raise Unreadable
        at = token.end()
    if len(stack) > 1:
        raise Unreadable
    return stack[0][0] if len(stack[0]) == 1 else stack[0]


Layout = tuple[str, ...]

LIST = "list"  # it is a real list already
LITERAL = "literal"  # all that is left is in brackets or quotes
BARE = "literal-or-bare"  # the same, but that a list of one item is that item


def _parted_by(separator: str) -> Callable[[str], list[str]]:
    def items(text: str) -> list[str]:
        text = text.strip(WHITE_SPACE).removesuffix(",")
        return re.split(separator, text, flags=re.ASCII) if text else []

    return items


def _bracketed(text: str) -> list[str]:
    """Java prints a list of strings without their quotes."""
    text = text.strip(WHITE_SPACE)
    if text[:1] + text[-1:] not in ("[]", "()", "{}"):
        raise Unreadable
    return _parted_by(r"\s*,\s*" if "," in text else r"\s+")(text[1:-1])


PARTINGS: dict[str, Callable[[str], list[str]]] = {
    "lines": lambda text: text.removesuffix("\n").split("\n") if text else [],
    "spaces": _parted_by(r"\s+"),
    "commas": _parted_by(r"\s*,\s*"),
    "paragraphs": lambda text: text.rstrip("\n").split("\n\n") if text else [],
    "separators": lambda text: re.findall(r"(?a)[^\s,;|]+", text),
    "bracketed": _bracketed,
    "joined": lambda text: list(text.removesuffix("\n")),
}
OUTER = ("lines", "spaces", "commas", "paragraphs")


@cache
def layouts(depth: int) -> list[Layout]:
    """For text that stands for a list of this depth."""

    if not depth:
        return [()]
    found: list[Layout] = [(LITERAL,)]
    for outer in permutations(OUTER, depth - 1):
        found += ((*outer, last) for last in PARTINGS if last not in outer)
    for levels in range(1, min(depth, 2) + 1):
        found += ((*outer, LITERAL) for outer in permutations(OUTER, levels))
    return [*found, (BARE,)] if depth == 1 else found


def read(given: Any, layout: Layout, wanted: Type) -> Any:
    """Raises Unreadable."""
    if not layout:
        return _item(given, wanted.scalar, is_bare=True)
    way, inner = layout[0], Type(wanted.scalar, wanted.depth - 1)
    if way == LIST:
        return [read(item, layout[1:], inner) for item in as_list(given)]
    if type(given) in (int, float):  # a list of one number, written out, is that number
        given = str(given)
    if not isinstance(given, str):
        raise Unreadable
    if way == LITERAL:
        return _typed(literal_in(given), wanted)
    if way == BARE:
        try:
            return read(given, (LITERAL,), wanted)
        except Unreadable:
            return [read(given.removesuffix("\n"), (), inner)]
    return [read(item, layout[1:], inner) for item in PARTINGS[way](given)]


def as_list(given: Any) -> list[Any]:
    if not isinstance(given, list):
        raise Unreadable
    return given


def _typed(value: Any, wanted: Type) -> Any:
    if not wanted.depth:
        return _item(value, wanted.scalar, is_bare=False)
    return [_typed(item, Type(wanted.scalar, wanted.depth - 1)) for item in as_list(value)]


def _item(given: Any, kind: Scalar, is_bare: bool) -> Any:
    """Text where a number is expected is read, and a number where text is expected is written."""
    if kind in TEXTS:
        return str(given) if type(given) is int else given
    if not isinstance(given, str) or (kind == Scalar.MIXED and not is_bare):
        return given
    try:
        value = literal_in(given) if given.strip(WHITE_SPACE) else given
    except Unreadable:
        return given
    # A printed True is a word, where a returned one is 1.
    return given if kind in NUMBERS and isinstance(value, bool) else value
