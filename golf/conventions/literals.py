"""Reading a printed literal, in the usual notation of any language.

`[1, 'a']`, `(1, "a")`, `{1 "a"}` and Vyxal's ``⟨ 1 | `a` ⟩`` are all the same list. So any bracket
opens or closes a list, and what parts its items is passed over.
"""

import codecs
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, SupportsFloat

from golf.text import WHITE_SPACE
from golf.values import DEEPEST, Value

# The exponent is kept short because 1e999999999 would take minutes to work out exactly.
EXPONENT = r"[eE][-+]?\d{1,3}"
DECIMAL = rf"(?:\d+\.?\d*|\.\d+)(?:{EXPONENT})?"  # 12, 1.5, .5 or 1e-6
QUOTIENT = r"\d+/[1-9]\d*"
LONG_INTEGER = r"\d+[Ln]"  # Python 2's 12L, or JavaScript's 12n
NUMBER = rf"[-+]?(?:{QUOTIENT}|{LONG_INTEGER}|{DECIMAL})"

QUOTES = ('"', "'", "`")
STRING = "|".join(rf"{quote}(?:\\.|[^{quote}\\])*{quote}" for quote in QUOTES)
# The group holds the character after a backslash, where the two are no escape in Python.
ESCAPE = rb"""(?s)\\(?P<unknown>[^\\'"abfnrtvxuU0-7])|\\."""

TOKEN = rf"""(?asx)
    [\s,;|]*  # whatever parts it from the last one
    (?: (?P<opening> [\[({{⟨] )
      | (?P<closing> [\])}}⟩] )
      | (?P<number> {NUMBER} ) \b \.?  # NumPy prints a whole float as 1.
      | u? (?P<string> {STRING} )  # Python 2 prints u'a'
      | (?P<word> [-+]?\w+ )
    )"""
WORDS: dict[str, Value] = {"true": True, "false": False, "none": None, "null": None, "nil": None}
FLOAT_WORD = r"[-+]?(nan|inf|infinity)"


class Unreadable(ValueError):
    """A text or a value cannot be read in the way that was asked."""


def literal_in(text: str) -> Any:
    """Return the value that the text writes, or raise Unreadable. Several in a row make a list."""
    text = text.rstrip(WHITE_SPACE + ",")
    token_at = re.compile(TOKEN).match
    items: list[Any] = []  # of the innermost list that is open
    enclosing: list[list[Any]] = []  # the items so far of each list around that one
    position = 0
    while position < len(text):
        token = token_at(text, position)
        if not token or len(enclosing) > DEEPEST:
            raise Unreadable
        match token.lastgroup:
            case "opening":
                enclosing.append(items)
                items = []
            case "closing" if enclosing:
                closed = items
                items = enclosing.pop()
                items.append(closed)
            case "number":
                items.append(_number(token["number"]))
            case "string":
                items.append(_unquoted(token["string"]))
            case "word":
                items.append(_word(token["word"]))
            case _:  # it closes a list that was never opened
                raise Unreadable
        position = token.end()
    if enclosing:
        raise Unreadable
    return items[0] if len(items) == 1 else items


def inside_brackets(text: str, pairs: Iterable[str]) -> str | None:
    """Return what is inside, if one of these pairs, such as "[]", encloses the whole text."""
    text = text.strip(WHITE_SPACE)
    for pair in pairs:
        if text.startswith(pair[0]) and text.endswith(pair[1]):
            return text[1:-1]
    return None


def _number(text: str) -> SupportsFloat:
    """Read a number. A whole one stays exact, even when it is written as a decimal."""
    if text.removeprefix("-").isdecimal():
        return int(text)
    number = Fraction(text.rstrip("Ln"))
    if number.denominator == 1:
        return number.numerator
    return number if "/" in text else float(text)


def _unquoted(text: str) -> str:
    r"""Read a quoted string. An escape that Python lacks, such as \$, stands for its character."""
    # The codec for escapes reads Latin-1, so any other character must become an escape first.
    escaped = text[1:-1].encode("latin-1", "backslashreplace")
    known = re.sub(ESCAPE, lambda escape: escape["unknown"] or escape[0], escaped)
    try:
        decoded = codecs.decode(known, "unicode_escape")
        # JSON writes an emoji as two escapes. Going through UTF-16 makes them one character.
        return decoded.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError as error:
        raise Unreadable from error


def _word(text: str) -> Value:
    word = text.lower()
    if word in WORDS:
        return WORDS[word]
    if re.fullmatch(FLOAT_WORD, word):
        return float(word)
    raise Unreadable
