"""Other ways to write a Python string, or a list of them.

Each function takes literals as they stand in the code, and has nothing for bytes or an f-string.
"""

import ast
import re
import warnings
from functools import lru_cache
from itertools import zip_longest

from golf.shorten.packing.literals import python_literal
from golf.shorten.tips.parsing import parse
from golf.shorten.tips.tokens import Tokens

REMEMBERED = 256  # results of a slow function, since variants of an entry share most strings
LONE_SURROGATE = re.compile("[\ud800-\udfff]")  # which no source code can hold


@lru_cache(maxsize=REMEMBERED)
def value_of(literal: str) -> str | None:
    """Return the text that a literal stands for, or None for bytes, an f-string or a broken one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(literal)
    except (SyntaxError, ValueError):
        return None
    if not isinstance(value, str) or LONE_SURROGATE.search(value):
        return None
    return value


@lru_cache(maxsize=REMEMBERED)
def shortest_literal(text: str) -> str:
    """Return the shortest literal for this text, which is a raw one if it has many backslashes."""
    literals = [python_literal(text), f'r"{text}"', f"r'{text}'"]
    return min((literal for literal in literals if value_of(literal) == text), key=len)


def requoted(literal: str) -> list[Tokens]:
    """Return the string with fewer escapes, as with a real tab in place of its escape."""
    text = value_of(literal)
    if text is None:
        return []
    shortest = shortest_literal(text)
    return [[shortest]] if len(shortest) < len(literal) else []


def as_repeats(literal: str) -> list[Tokens]:
    """Return the string as a product such as `"ab"*9`, if it is one piece over and over."""
    text = value_of(literal) or ""
    period = (text + text).find(text, 1)
    if period in (-1, len(text)):
        return []
    return [[python_literal(text[:period]), "*", str(len(text) // period)]]


def as_statements(literal: str) -> list[Tokens]:
    """Return the code that the string holds."""
    text = value_of(literal)
    return [parse(text, "python").tokens] if text else []


def as_ordinal(literal: str) -> list[Tokens]:
    """Return the code point of a string of one character."""
    text = value_of(literal) or ""
    return [[str(ord(text))]] if len(text) == 1 else []


def previous_character(literal: str) -> list[Tokens]:
    return _neighbour(literal, -1)


def next_character(literal: str) -> list[Tokens]:
    return _neighbour(literal, 1)


def _neighbour(literal: str, step: int) -> list[Tokens]:
    text = value_of(literal) or ""
    is_printable_ascii = len(text) == 1 and " " <= text <= "~"
    return [[python_literal(chr(ord(text) + step))]] if is_printable_ascii else []


def as_letters(literals: list[str]) -> list[Tokens]:
    """Return one string in place of several that have one character each."""
    words = _values_of(literals)
    if {len(word) for word in words} != {1}:
        return []
    return [[python_literal("".join(words))]]


def as_split(literals: list[str]) -> list[Tokens]:
    """Return a call such as `"a b|c".split("|")`, for words that white space cannot part."""
    words = _values_of(literals)
    if all(word.split() == [word] for word in words):
        return []
    return [[python_literal("|".join(words)), ".", "split", "(", '"|"', ")"]]


def woven(literals: list[str]) -> list[Tokens]:
    """Return the words' letters in turn, so that a slice takes one out: `yneos` for yes and no.

    A word that is too short for that gets spaces at its end.
    """
    columns = zip_longest(*_values_of(literals), fillvalue=" ")
    letters = "".join(map("".join, columns)).rstrip(" ")
    return [[python_literal(letters)]] if letters else []


def counted(literals: list[str]) -> list[Tokens]:
    return [[str(len(literals))]]


def _values_of(literals: list[str]) -> list[str]:
    """Return the texts of all these literals, or none at all if one is not a plain string."""
    texts = [text for text in map(value_of, literals) if text is not None]
    return texts if len(texts) == len(literals) else []
