"""Values as people write them: Python, JSON and JavaScript literals, and looser lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import TypeAlias

from golf.cases.limits import TOO_DEEP
from golf.cases.tables.masking import QUOTED, inside, masked, split
from golf.cases.tables.patterns import COMMA, SEMICOLON
from golf.errors import GolfError
from golf.values import DEEPEST, Value


class Bare(str):
    """Text that had no quotes. Only its column can tell whether `10` is a number."""


Tree: TypeAlias = "Bare | str | list[Tree]"  # a plain `str` is one that had quotes


class CellShape(Enum):
    """How a piece of text is written."""

    NUMBER = auto()
    KEYWORD = auto()  # such as true or null
    STRING = auto()  # in quotes
    LIST = auto()  # in brackets
    SERIES = auto()  # several of the above with no brackets around them, or nothing at all
    TEXT = auto()  # anything else


ENCLOSED = {CellShape.STRING, CellShape.LIST}

MINUS_SIGNS = "-\u2212\u2013\u00af"  # the last is APL's
PLAIN_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
MOST_DIGITS = 100_000  # reading an integer takes time as the square of its length
INTEGER = re.compile(rf"[{MINUS_SIGNS}+]?[0-9]{{1,{MOST_DIGITS}}}")
DECIMAL = re.compile(
    rf"""(?: [~\u2248] \ ? )?      # "about"
    (?P<number>
        [{MINUS_SIGNS}+]?
        (?: [0-9]*+ \. [0-9]++ | [0-9]++ (?=[eE]) )
        (?: [eE] [-+]? [0-9]{{1,3}} )?
    )
    (?: \.\.\. | \u2026 )?         # "and more digits" """,
    re.VERBOSE,
)
KEYWORDS: dict[str, Value] = {
    **dict.fromkeys(("true", "truthy", "truey", "#t"), True),
    **dict.fromkeys(("false", "falsy", "falsey", "#f"), False),
    **dict.fromkeys(("null", "none", "nil"), None),
    **dict.fromkeys(("inf", "infinity", "\u221e"), float("inf")),
    **dict.fromkeys(("-inf", "-infinity", "-\u221e"), float("-inf")),
    "nan": float("nan"),
}
# These are booleans only where the user or the layout says so.
VERDICTS = {
    **dict.fromkeys(
        ("t", "y", "yes", "valid", "truth", "accept", "accepted", "\u2713", "\u2714"), True
    ),
    **dict.fromkeys(("f", "n", "no", "invalid", "reject", "rejected", "\u2717", "\u2718"), False),
}
BLANK = re.compile(
    r"""                           # nothing at all
    | \u03b5 | \u2205              # the signs for an empty string and an empty set
    | empty \s (?:string|list|array|input|output)
    | (?!\[none\]) [(\[<{*_]       # a note, as in "(empty)" or "<no output>"
      (?:an?\s|the\s)? (?:empty|blank|nothing|none|no)
      (?:[\s_] (?:string|list|array|sequence|set|input|output|line))?
      [)\]>}*_]""",
    re.VERBOSE | re.IGNORECASE,
)
WITH_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:[,_ '][0-9]{3})+(?:\.[0-9]+)?")

ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)", re.DOTALL)
ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\\": "\\", '"': '"', "'": "'"}

PLAIN_ITEMS = re.compile(r"[-\w.]++(?>, ?[-\w.]++)*+")
SPACE_OR_JOINT = re.compile(r"\s+|(?<=\])(?=\[)")  # the joint is that of `[1][2]`
SEMICOLON_OR_LINE_END = re.compile(r";\s*|(?<!,)\n")


def parse(text: str, depth: int = 0) -> Tree:
    """Return the string or the list that the text is, or else the text as it stands."""
    text = text.strip()
    if QUOTED.fullmatch(text):
        return _unquoted(text)
    within = inside(text)
    if within is None or _is_dictionary(text, within):
        return Bare(text)
    if depth >= DEEPEST:
        raise GolfError(TOO_DEEP)
    return parse_items(within, depth + 1)


def _is_dictionary(text: str, within: str) -> bool:
    return text.startswith("{") and ":" in masked(within)


def parse_items(text: str, depth: int = 0) -> list[Tree]:
    """Return the items of a list that is given without its brackets.

    Semicolons part the rows of a matrix. So do line ends, unless commas part the items.
    """
    if PLAIN_ITEMS.fullmatch(text):  # as most are, and this is several times as quick
        return [Bare(item.strip()) for item in text.split(",")]
    outside = masked(text)
    lines_are_rows = ";" in outside or "," not in outside
    row_end = SEMICOLON_OR_LINE_END if lines_are_rows else SEMICOLON
    rows = [split_items(row) for row in split(text, row_end) if row]
    is_matrix = len(rows) > 1 and any(len(row) > 1 for row in rows)
    if is_matrix:
        return [_parse_each(row, depth + 1) for row in rows]
    return [item for row in rows for item in _parse_each(row, depth)]


def _parse_each(texts: Iterable[str], depth: int) -> list[Tree]:
    return [parse(text, depth) for text in texts]


def split_items(text: str) -> list[str]:
    """Split at commas, or at spaces if there are none. The last item may end with a comma."""
    parts = split(text, COMMA)
    if len(parts) == 1:
        parts = split(text, SPACE_OR_JOINT)
    return parts if parts[-1] else parts[:-1]


def _unquoted(string: str) -> str:
    is_triple = string.startswith('"""')
    body = string[3:-3] if is_triple else string[1:-1]
    if has_stray_backslash(body):
        return body
    return ESCAPE.sub(_unescaped, body)


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code in ESCAPED:
        return ESCAPED[code]
    digits = code[1:]  # after the x or the u
    return chr(int(digits, 16))


def has_stray_backslash(text: str) -> bool:
    """Return whether a backslash escapes nothing, which shows that all stand for themselves."""
    return any(len(code) == 1 and code not in ESCAPED for code in ESCAPE.findall(text))


def leaves(trees: Iterable[Tree]) -> Iterator[str]:
    for tree in trees:
        if isinstance(tree, list):
            yield from leaves(tree)
        else:
            yield tree


def numbers_in(trees: Iterable[Tree]) -> list[str]:
    words = (leaf for leaf in leaves(trees) if isinstance(leaf, Bare))
    return list(filter(is_number, words))


def is_blank(text: str) -> bool:
    """Return whether it is empty, or a note that stands for an empty value."""
    return bool(BLANK.fullmatch(text.strip()))


def verdict_of(word: str) -> bool | None:
    """Return what a word such as `true`, `Yes` or `invalid` decides, or None for any other."""
    value = VERDICTS.get(word.lower(), KEYWORDS.get(word.lower()))
    return value if isinstance(value, bool) else None


def is_number(word: str) -> bool:
    return bool(INTEGER.fullmatch(word) or DECIMAL.fullmatch(word))


def counts_from(first: int, texts: Iterable[str]) -> bool:
    """Return whether they are this number, the next, and so on."""
    return all(text == str(number) for number, text in enumerate(texts, first))


def counts_up(texts: Sequence[str]) -> bool:
    """Return whether they are like `7`, `8`, `9`."""
    return bool(texts) and texts[0].isdecimal() and counts_from(int(texts[0]), texts)


def has_bare_word(tree: Tree) -> bool:
    """Return whether it holds unquoted text that is neither a number nor a keyword."""
    if isinstance(tree, list):
        return any(map(has_bare_word, tree))
    if isinstance(tree, Bare):
        return not is_number(tree) and tree.lower() not in KEYWORDS
    return False


def value_of(tree: Tree) -> Value:
    """Return its value. A bare word that is no number and no keyword stays text."""
    if isinstance(tree, list):
        return list(map(value_of, tree))
    if not isinstance(tree, Bare):
        return tree
    word = tree.translate(PLAIN_MINUS)
    if INTEGER.fullmatch(word):
        return int(word)
    if decimal := DECIMAL.fullmatch(word):
        return float(decimal["number"])
    return KEYWORDS.get(tree.lower(), str(tree))


def shape_of(text: str) -> CellShape:
    """Return how the text is written, as `[1, 2]` is a list and `1, 2` a series."""
    if is_number(text):
        return CellShape.NUMBER
    items = parse_items(text)
    is_only_separators = bool(text.strip()) and not items
    if is_only_separators or has_bare_word(items):
        return CellShape.TEXT
    if len(items) != 1:
        return CellShape.SERIES
    [item] = items
    if isinstance(item, list):
        return CellShape.LIST
    if not isinstance(item, Bare):
        return CellShape.STRING
    return CellShape.NUMBER if is_number(item) else CellShape.KEYWORD


def has_only_literals(text: str) -> bool:
    """Return whether it is like `3`, `"a", [true]` or nothing at all, and unlike `3 cm`."""
    return shape_of(text) is not CellShape.TEXT
