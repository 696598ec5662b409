"""Reading text as a value of the answers' type.

A layout names the way that each level of a list is parted: a matrix may be ("lines", "spaces").
Under one layout a text is one value or none, so no two values are taken for each other.
"""

import codecs
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import permutations
from typing import Any, SupportsFloat

from golf.text import WHITE_SPACE
from golf.values import DEEPEST, NUMBERS, TEXTS, Scalar, Type, Value

# A suffix marks a long integer in Python 2 and JavaScript. The exponent is short, to stay quick.
NUMBER = r"[-+]?(?:\d+/[1-9]\d*|\d+[Ln]|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)"
STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`"""
# Vyxal writes a list as ⟨ 1 | `a` ⟩.
TOKEN = rf"""(?asx) [\s,;|]*
    (?: (?P<opening> [\[({{⟨] )
      | (?P<closing> [\])}}⟩] )
      | (?P<number> {NUMBER} ) \b \.?
      | u? (?P<string> {STRING} )
      | (?P<word> [-+]?\w+ )
    )"""
WORDS: dict[str, Value] = {"true": True, "false": False, "none": None, "null": None, "nil": None}
FLOAT_WORD = r"[-+]?(nan|inf|infinity)"


class Unreadable(ValueError):
    """A text or a value cannot be read in the way that was asked."""


def _number(text: str) -> SupportsFloat:
    """Read a number. A whole one stays exact, even when it is written as a decimal."""
    if text.removeprefix("-").isdecimal():
        return int(text)
    number = Fraction(text.rstrip("Ln"))
    if number.denominator == 1:
        return number.numerator
    return number if "/" in text else float(text)


def _unquoted(text: str) -> str:
    """Read a quoted string. An escape that Python does not know stands for its character."""
    escaped = text[1:-1].encode("latin-1", "backslashreplace")
    escape = rb"""(?s)\\(?P<unknown>[^\\'"abfnrtvxuU0-7])|\\."""
    known = re.sub(escape, lambda found: found["unknown"] or found[0], escaped)
    try:
        unpaired = codecs.decode(known, "unicode_escape")
        return unpaired.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError as error:
        raise Unreadable from error


def _word(text: str) -> Value:
    word = text.lower()
    if word in WORDS:
        return WORDS[word]
    if re.fullmatch(FLOAT_WORD, word):
        return float(word)
    raise Unreadable


def literal_in(text: str) -> Any:
    """Read a value in any language's usual notation. Several in a row make a list."""
    text = text.rstrip(WHITE_SPACE + ",")
    token_at = re.compile(TOKEN).match
    top: list[Any] = []
    open_lists = [top]
    position = 0
    while position < len(text):
        token = token_at(text, position)
        if not token or len(open_lists) > DEEPEST + 1:
            raise Unreadable
        match token.lastgroup:
            case "opening":
                open_lists.append([])
            case "closing" if len(open_lists) > 1:
                closed = open_lists.pop()
                open_lists[-1].append(closed)
            case "number":
                open_lists[-1].append(_number(token["number"]))
            case "string":
                open_lists[-1].append(_unquoted(token["string"]))
            case "word":
                open_lists[-1].append(_word(token["word"]))
            case _:
                raise Unreadable
        position = token.end()
    if len(open_lists) > 1:
        raise Unreadable
    return top[0] if len(top) == 1 else top


Layout = tuple[str, ...]

LIST = "list"  # it is a real list already
LIST_OR_ITEM = "list-or-item"  # the same, or else its only item, in a language that equates them
AS_LITERAL = "literal"  # all that is left is in brackets or quotes
LITERAL_OR_BARE = "literal-or-bare"  # the same, or else a flat list's only item, as it is


def _parted_by(separator: str) -> Callable[[str], list[str]]:
    def items(text: str) -> list[str]:
        text = text.strip(WHITE_SPACE).removesuffix(",")
        return re.split(separator, text, flags=re.ASCII) if text else []

    return items


def _bracketed(text: str) -> list[str]:
    """Part a list whose strings have no quotes, as Java prints it."""
    text = text.strip(WHITE_SPACE)
    if text[:1] + text[-1:] not in ("[]", "()", "{}"):
        raise Unreadable
    return _parted_by(r"\s*,\s*" if "," in text else r"\s+")(text[1:-1])


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _paragraphs(text: str) -> list[str]:
    return text.rstrip("\n").split("\n\n") if text else []


def _on_one_line(text: str) -> list[str]:
    """Part it at single spaces alone, for where any white space would flatten a matrix."""
    line = text.removesuffix("\n").removesuffix(" ")
    if "\n" in line:
        raise Unreadable
    return line.split(" ") if line else []


def _between_any_separators(text: str) -> list[str]:
    return re.findall(r"(?a)[^\s,;|]+", text)


def _characters(text: str) -> list[str]:
    return list(text.removesuffix("\n"))


PARTINGS: dict[str, Callable[[str], list[str]]] = {
    "lines": _lines,
    "spaces": _parted_by(r"\s+"),
    "commas": _parted_by(r"\s*,\s*"),
    "paragraphs": _paragraphs,
    "separators": _between_any_separators,
    "bracketed": _bracketed,
    "joined": _characters,
    "one-line": _on_one_line,
}
# The partings that leave room for another inside.
OUTER = ("lines", "spaces", "commas", "paragraphs")
MOST_LEVELS_AROUND_LITERALS = 2


def layouts(depth: int) -> list[Layout]:
    """Return the layouts for text that stands for a list of this depth, plainest first."""
    if not depth:
        return [()]
    found: list[Layout] = [(AS_LITERAL,)]
    for outer in permutations(OUTER, depth - 1):
        found += ((*outer, last) for last in PARTINGS if last not in outer)
    for levels in range(1, min(depth, MOST_LEVELS_AROUND_LITERALS) + 1):
        found += ((*outer, AS_LITERAL) for outer in permutations(OUTER, levels))
    return [*found, (LITERAL_OR_BARE,)] if depth == 1 else found


def read(given: Any, layout: Layout, wanted: Type) -> Any:
    """Return the value that a text, or a list of texts, stands for. Raise Unreadable if none."""
    if not layout:
        return _item(given, wanted.scalar, is_bare=True)
    way = layout[0]
    inner = Type(wanted.scalar, wanted.depth - 1)
    if way == LIST_OR_ITEM:
        items = given if isinstance(given, list) else [given]
        return [read(item, layout[1:], inner) for item in items]
    if way == LIST:
        return [read(item, layout[1:], inner) for item in as_list(given)]
    if type(given) in (int, float):  # a list of one number, written out, is that number
        given = str(given)
    if not isinstance(given, str):
        raise Unreadable
    if way == AS_LITERAL:
        return _typed(literal_in(given), wanted)
    if way == LITERAL_OR_BARE:
        try:
            return read(given, (AS_LITERAL,), wanted)
        except Unreadable:
            return [read(given.removesuffix("\n"), (), inner)]
    return [read(item, layout[1:], inner) for item in PARTINGS[way](given)]


def as_list(given: Any) -> list[Any]:
    if not isinstance(given, list):
        raise Unreadable
    return given


def _typed(value: Any, wanted: Type) -> Any:
    """Return a literal's value, provided that its lists are as deep as is wanted."""
    if not wanted.depth:
        return _item(value, wanted.scalar, is_bare=False)
    return [_typed(item, Type(wanted.scalar, wanted.depth - 1)) for item in as_list(value)]


def _item(given: Any, scalar: Scalar, is_bare: bool) -> Any:
    """Read text where a number is expected, and write a number where text is expected."""
    if scalar in TEXTS:
        return str(given) if type(given) is int else given
    if not isinstance(given, str) or (scalar == Scalar.MIXED and not is_bare):
        return given
    try:
        value = literal_in(given) if given.strip(WHITE_SPACE) else given
    except Unreadable:
        return given
    # A printed True is a word, where a returned one is 1.
    return given if scalar in NUMBERS and isinstance(value, bool) else value
