"""Values as people write them: Python, JSON and JavaScript literals, and looser lists."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from golf.cases.limits import TOO_DEEP
from golf.errors import GolfError
from golf.values import DEEPEST, Value


class Bare(str):
    """Text without quotes. Only its column can tell whether `10` is a number."""


Tree: TypeAlias = "str | list[Tree]"

# A group that is repeated with *+ or ++ is atomic, or Python before 3.11.5 would mismatch it.
QUOTED = re.compile(
    r"""(?<![\w"'])(?:
        "{3}(?>[^"]|"(?!""))++"{3} | "(?>[^"\\]|\\.)*+"
        | '(?>[^'\\]|\\.|(?<=\w)'(?=\w))*+'
        | [\u201c\u201d][^\u201c\u201d]*+[\u201c\u201d]
        | [\u2018\u2019](?>[^\u2018\u2019]|\u2019(?=\w))*+[\u2018\u2019]
    )(?!\w)""",
    re.VERBOSE | re.DOTALL,
)
ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)", re.DOTALL)
ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\\": "\\", '"': '"', "'": "'"}
CLOSERS = {"[": "]", "(": ")", "{": "}"}
HIDDEN = "\0"
ENCLOSED = {"list", "string"}  # the shapes that show where they end
SPACE = r"(?<![,\s])\s+(?![,\s])"  # that is not beside a comma

MINUS = "-\u2212\u2013\u00af"
INTEGER = re.compile(rf"[{MINUS}+]?[0-9]{{1,100000}}")  # reading takes time as the square of this
DECIMAL = re.compile(
    rf"(?:[~\u2248] ?)?([{MINUS}+]?(?:[0-9]*\.[0-9]+|[0-9]+(?=[eE]))(?:[eE][-+]?[0-9]{{1,3}})?)"
    r"(?:\.\.\.|\u2026)?"
)
WORDS: dict[str, Value] = {
    **dict.fromkeys(("true", "truthy", "truey", "#t"), True),
    **dict.fromkeys(("false", "falsy", "falsey", "#f"), False),
    **dict.fromkeys(("null", "none", "nil"), None),
    **dict.fromkeys(("inf", "infinity", "\u221e"), float("inf")),
    **dict.fromkeys(("-inf", "-infinity", "-\u221e"), float("-inf")),
    "nan": float("nan"),
}


@lru_cache(maxsize=1024)
def masked(text: str) -> str:
    """The text with what is in quotes or brackets hidden, so that a search passes over it."""
    text = QUOTED.sub(lambda string: f'"{HIDDEN * (len(string[0]) - 2)}"', text)
    pieces, done = [], 0
    opened: list[int] = []
    for bracket in re.finditer(r"[][(){}]", text):
        if bracket[0] in CLOSERS:
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            if CLOSERS[text[start]] != bracket[0]:
                opened.clear()
            elif not opened:
                pieces += [text[done : start + 1], HIDDEN * (bracket.start() - start - 1)]
                done = bracket.start()
    return "".join(pieces) + text[done:]


def split(text: str, separator: str) -> list[str]:
    """The parts between matches of a pattern, outside quotes and brackets."""
    parts, done = [], 0
    text = text.strip()
    for found in re.finditer(separator, masked(text)):
        parts.append(text[done : found.start()].strip())
        done = found.end()
    return [*parts, text[done:].strip()]


def inside(text: str, brackets: str = "[({") -> str | None:
    """What is within the brackets, if one pair of them encloses the whole text."""
    text = text.strip()
    if len(text) < 2 or text[0] not in brackets or text[-1] != CLOSERS[text[0]]:
        return None
    return None if masked(text)[1:-1].strip(HIDDEN) else text[1:-1]


def tree(text: str, depth: int = 0) -> Tree:
    """A string, a list, or else the text as it stands."""
    text = text.strip()
    if QUOTED.fullmatch(text):
        body = text[3:-3] if text.startswith('"""') else text[1:-1]
        return body if has_stray_backslash(body) else ESCAPE.sub(_unescaped, body)
    if (inner := inside(text)) is None:
        return Bare(text)
    if depth >= DEEPEST:
        raise GolfError(TOO_DEEP)
    return items(inner, depth + 1)


def items(text: str, depth: int = 0) -> list[Tree]:
    """A list without its brackets. Semicolons or line ends part the rows of a matrix."""
    breaks = r";\s*|(?<!,)\n" if re.search(r";|^[^,]*$", masked(text)) else ";"
    rows = [parts_of(row) for row in split(text, breaks) if row]
    if len(rows) > 1 and any(len(row) > 1 for row in rows):
        return [[tree(part, depth + 1) for part in row] for row in rows]
    return [tree(part, depth) for row in rows for part in row]


def parts_of(text: str) -> list[str]:
    """Split at commas, or at spaces if it has none."""
    parts = split(text, ",")
    if len(parts) == 1:
        parts = split(text, r"\s+|(?<=\])(?=\[)")
    return parts if parts[-1] else parts[:-1]


def _unescaped(escape: re.Match[str]) -> str:
    return ESCAPED.get(escape[1]) or chr(int(escape[1][1:], 16))


def has_stray_backslash(text: str) -> bool:
    """One that escapes nothing shows that they all stand for themselves."""
    return any(len(code) == 1 and code not in ESCAPED for code in ESCAPE.findall(text))


def leaves(trees: Iterable[Tree]) -> Iterator[str]:
    for branch in trees:
        if isinstance(branch, list):
            yield from leaves(branch)
        else:
            yield branch


def is_number(word: str) -> bool:
    return bool(INTEGER.fullmatch(word) or DECIMAL.fullmatch(word))


def is_literal(branch: Tree) -> bool:
    """It has no unquoted text."""
    words = (leaf for leaf in leaves([branch]) if isinstance(leaf, Bare))
    return all(is_number(word) or word.lower() in WORDS for word in words)


def is_series(text: str) -> bool:
    """It is literals, one or more, with no brackets around them all."""
    return shape(text) != "text"


def value_of(literal: Tree) -> Value:
    if isinstance(literal, list):
        return list(map(value_of, literal))
    if not isinstance(literal, Bare):
        return literal
    word = re.sub(f"[{MINUS}]", "-", literal)
    if decimal := DECIMAL.fullmatch(word):
        return float(decimal[1])
    return int(word) if INTEGER.fullmatch(word) else WORDS[literal.lower()]


@lru_cache(maxsize=2**16)
def shape(text: str) -> str:
    """A rough type, for telling inputs from answers and one argument from another."""
    if is_number(text):
        return "number"
    found = items(text)
    if not is_literal(found):
        return "text"
    if len(found) != 1:
        return "series"
    if isinstance(found[0], list) or not isinstance(found[0], Bare):
        return "list" if isinstance(found[0], list) else "string"
    return "bool" if isinstance(WORDS.get(found[0].lower()), bool) else "number"
