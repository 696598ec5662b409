r"""Reading text as a value of the answers' type.

A layout names the way in which each level of a list is parted, from the outside in. Under the
layout ("lines", "spaces"), the text "1 2\n3 4" is [[1, 2], [3, 4]].

Under one layout a text is one value or none, so no two values are taken for each other.
"""

import re
from collections.abc import Callable
from itertools import permutations
from typing import Any

from golf.conventions.literals import Unreadable, inside_brackets, literal_in
from golf.text import WHITE_SPACE
from golf.values import NUMBERS, TEXTS, Scalar, Type

Layout = tuple[str, ...]

# A level of a layout is one of these, or the name of one of the PARTINGS.
LIST = "list"  # a function has returned a real list, which needs no parting
LIST_OR_ITEM = "list-or-item"  # the same, or else its only item, in a language that equates them
AS_LITERAL = "literal"  # this level and all inside it are written as one literal
LITERAL_OR_BARE = "literal-or-bare"  # the same, or else a flat list's only item, as it is


def _between(separator: str, text: str) -> list[str]:
    """Part a text at each match of a pattern. Its last item may have a comma after it."""
    text = text.strip(WHITE_SPACE).removesuffix(",")
    return re.split(separator, text, flags=re.ASCII) if text else []


def _between_spaces(text: str) -> list[str]:
    return _between(r"\s+", text)


def _between_commas(text: str) -> list[str]:
    return _between(r"\s*,\s*", text)


def _bracketed(text: str) -> list[str]:
    """Part a list whose strings have no quotes, as Java prints it."""
    inside = inside_brackets(text, ("[]", "()", "{}"))
    if inside is None:
        raise Unreadable
    return _between_commas(inside) if "," in inside else _between_spaces(inside)


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _paragraphs(text: str) -> list[str]:
    return text.rstrip("\n").split("\n\n") if text else []


def _on_one_line(text: str) -> list[str]:
    """Part one line at single spaces. Unlike "spaces", this never takes a matrix for a list."""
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
    "spaces": _between_spaces,
    "commas": _between_commas,
    "paragraphs": _paragraphs,
    "separators": _between_any_separators,
    "bracketed": _bracketed,
    "joined": _characters,
    "one-line": _on_one_line,
}
# The partings that leave room for another inside.
OUTER = ("lines", "spaces", "commas", "paragraphs")
MOST_LEVELS_AROUND_LITERALS = 2  # as in lines of literals that are parted by spaces


def layouts(depth: int) -> list[Layout]:
    """Return the layouts for text that stands for a list of this depth, plainest first."""
    if not depth:
        return [()]
    found: list[Layout] = [(AS_LITERAL,)]
    for outer in permutations(OUTER, depth - 1):  # each level has a parting of its own
        found += ((*outer, last) for last in PARTINGS if last not in outer)
    for levels in range(1, min(depth, MOST_LEVELS_AROUND_LITERALS) + 1):
        found += ((*outer, AS_LITERAL) for outer in permutations(OUTER, levels))
    if depth == 1:
        found.append((LITERAL_OR_BARE,))
    return found


def read(given: Any, layout: Layout, wanted: Type) -> Any:
    """Return the value that a text, or a list of texts, stands for. Raise Unreadable if none."""
    if not layout:
        return _item(given, wanted.scalar, is_bare=True)
    way = layout[0]
    if way == AS_LITERAL:
        return _typed(literal_in(_as_text(given)), wanted)
    if way == LITERAL_OR_BARE:
        return _literal_or_bare(_as_text(given), wanted)
    inner_layout = layout[1:]
    inner_type = Type(wanted.scalar, wanted.depth - 1)
    return [read(item, inner_layout, inner_type) for item in _items_in(given, way)]


def _items_in(given: Any, way: str) -> list[Any]:
    """Return the items of the outermost level, which are still to be read."""
    if way == LIST:
        return as_list(given)
    if way == LIST_OR_ITEM:
        return given if isinstance(given, list) else [given]
    return PARTINGS[way](_as_text(given))


def _literal_or_bare(text: str, wanted: Type) -> Any:
    try:
        return _typed(literal_in(text), wanted)
    except Unreadable:
        return [_item(text.removesuffix("\n"), wanted.scalar, is_bare=True)]


def _as_text(given: Any) -> str:
    if isinstance(given, str):
        return given
    if type(given) in (int, float):  # a list of one number, written out, is that number
        return str(given)
    raise Unreadable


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
    """Return an innermost item as the wanted type, or as it is if it cannot be one.

    So "12" is 12 among numbers, and 12 is "12" among texts. A bare item had no quotes around it.
    """
    if scalar in TEXTS:
        return str(given) if type(given) is int else given
    if not isinstance(given, str) or not given.strip(WHITE_SPACE):
        return given
    if scalar == Scalar.MIXED and not is_bare:  # only its quotes tell "1" from 1
        return given
    try:
        value = literal_in(given)
    except Unreadable:
        return given
    if scalar in NUMBERS and isinstance(value, bool):  # a printed True is a word, and is not 1
        return given
    return value
