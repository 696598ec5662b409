"""Telling a table's header from its first case.

`is_header_by_name` needs only the row. `is_header` also looks at the rows below it. Both are sure
when they say yes. `starts_with_header` adds weaker hints, and refuses where they leave a doubt.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golf.cases.tables.literals import has_only_literals, is_blank
from golf.cases.tables.masking import masked, split
from golf.cases.tables.patterns import LETTER, OR
from golf.cases.tables.remarks import before_comment, before_remark
from golf.cases.tables.table import Cell, Misfit

_BEFORE = (
    r"(?:(?:sample|example|test|expected|possible|valid|correct|desired|your|the|one|program)[ _])*"
)
_AFTER = r"(?:[ _]?#?\d+| ?\(.*\)|[ _](?:value|string|list|array|number)s?| [a-z])?"
_INPUTS = r"(?:inputs?|in|stdin|given|before|test ?case|arg(?:ument)?s?)"
_OUTPUTS = r"(?:out?puts?|out|stdout|after|results?|answers?|ans|expected|returns?)"
INPUT = re.compile(f"{_BEFORE}{_INPUTS}{_AFTER}|i")
OUTPUT = re.compile(f"{_BEFORE}{_OUTPUTS}{_AFTER}|o")
NOTE = re.compile(
    r"(explanation|comment|note|reason|remark|description|why|because|working)s?( .*)?"
)
USUAL_NOUN = re.compile(
    r"(\w+ )?(word|string|str|text|number|name|date|time|expression|original|singular|plural)s?"
)
FUNCTION_OF = re.compile(r"\w+\((?P<variables>[a-z](, ?[a-z])*)\)")

DECORATION = " \t#*_`\\$/<>[]\"':"
NAME_BEFORE_VALUE = re.compile(r"\b[^\W\d]\w*+(?:\s*=|(?=\())")
LONE_NUMBER = re.compile(r"(?<![\w#^/*+-])\d")
UNDERLINE = re.compile(r":?[-=]+:?")
PLAIN_WORDS = re.compile(r"[^\W\d_]+([ _-][^\W\d_]+)*")
SHORTEST_SURE_NAME = 4  # `in` and `out` may well be a case's text


class Record(NamedTuple):
    """The cells of a row or a header, before it is known which of them are inputs."""

    cells: Sequence[Cell]
    lines: Sequence[int]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


def first_column(records: Sequence[Record]) -> list[str]:
    return [record.cells[0].text for record in records]


def name_in(title: str) -> str:
    """Return a title in lower case, without the marks around it or a comment after it."""
    name = before_comment(title).strip(DECORATION).lower()
    has_own_brackets = name.find("(") > 0 and name.endswith(")")  # as has `input (n)`
    return name if has_own_brackets else name.strip("()")


def is_side_name(name: str) -> bool:
    """Return whether it is surely a name for inputs or for answers."""
    return len(name) >= SHORTEST_SURE_NAME and bool(INPUT.fullmatch(name) or OUTPUT.fullmatch(name))


def names_both_sides(titles: Sequence[str]) -> bool:
    names = list(map(name_in, titles))
    return any(map(OUTPUT.fullmatch, names)) and any(map(INPUT.fullmatch, names))


def holds_value(text: str) -> bool:
    """Return whether only literals are left once any names, marks and remark are taken off.

    So it holds for `3`, `f(3)`, `3 or 4` and `n = 3 // why`.
    """
    head = before_remark(text.strip().replace("`", ""))
    choices = split(NAME_BEFORE_VALUE.sub("", head), OR)
    return all(map(has_only_literals, choices)) or is_blank(head)


def could_be_titles(texts: Sequence[str]) -> bool:
    """Return whether all are words. A number in the first shows a case, whatever is around it."""
    if LONE_NUMBER.search(masked(texts[0])):
        return False
    return all(LETTER.search(text) and not holds_value(text) for text in texts)


def is_plain_header(titles: Sequence[str]) -> bool:
    """Return whether they are like `Input` and `Output`, or `n` and `f(n)`."""
    return names_both_sides(titles) or _names_a_function(list(map(name_in, titles)))


def is_header_by_name(titles: Sequence[str]) -> bool:
    """Return whether the titles alone show it, as `word` and `output` do."""
    return is_header(titles, rows=[])


def is_header(titles: Sequence[str], rows: Sequence[Record]) -> bool:
    """Return whether they are surely a header: by a usual name, or as words over values."""
    names = list(map(name_in, titles))
    if is_plain_header(titles):
        return True
    if not names or _is_anagram(names):
        return False
    if not could_be_titles(titles):
        # As in `n, 1 to 9 -> output`, but not in a case such as `"output" -> output`.
        return names[-1] == "output" and "output" not in "".join(names[:-1])
    if any(map(is_side_name, names)) or all_hold_values(rows, 0):
        return True
    is_input_named = USUAL_NOUN.fullmatch(names[0]) or _stands_out(titles, rows, 0)
    return bool(is_input_named) and all_hold_values(rows, -1)


def _names_a_function(names: Sequence[str]) -> bool:
    call = FUNCTION_OF.fullmatch(names[-1]) if len(names) == 2 else None
    return call is not None and call["variables"] == names[0]


def _is_anagram(names: Sequence[str]) -> bool:
    """Return whether they are like `input` and `tupni`, which are a case."""
    return len(names) > 1 and sorted(names[0]) == sorted(names[-1])


def all_hold_values(rows: Sequence[Record], position: int) -> bool:
    return bool(rows) and all(holds_value(row.cells[position].text) for row in rows)


def _stands_out(titles: Sequence[str], rows: Sequence[Record], position: int) -> bool:
    """Return whether a title is plain words, and none of several cells below it is."""
    if len(rows) < 2 or not PLAIN_WORDS.fullmatch(titles[position].strip("#*`:")):
        return False
    return not any(PLAIN_WORDS.fullmatch(row.cells[position].text) for row in rows)


def starts_with_header(records: Sequence[Record], is_set_apart: bool) -> bool:
    """Return whether the first record is a header. Raise Misfit if it may be.

    Over text, a header looks like any case. There are two hints: it `is_set_apart` by a rule or
    an empty line, and its words are unlike those below. With both hints it is a header, and
    with neither a case. With just one, it is refused.
    """
    first, *rest = records
    if is_header(first.texts, rest):
        return True
    if not could_be_titles(first.texts):
        return False
    if rest and is_underline(rest[0]):
        return True
    if is_set_apart != _looks_like_titles(first.texts, rest):
        cause = "delete this if it is a header; if not, put `Input -> Output` above it"
        raise Misfit(first.lines[0], cause)
    return is_set_apart


def is_underline(record: Record) -> bool:
    """Return whether it is like the `|:-:|---|` that Markdown has under a header."""
    return all(map(UNDERLINE.fullmatch, record.texts))


def _looks_like_titles(texts: Sequence[str], rows: Sequence[Record]) -> bool:
    if len(set(texts)) == 1:
        return False
    if any(USUAL_NOUN.fullmatch(name_in(text)) for text in texts):
        return True
    if _stands_out(texts, rows, 0) or _stands_out(texts, rows, -1):
        return True
    do_rows_have_capitals = any(row.cells[0].text[:1].isupper() for row in rows)
    return all(map(str.istitle, texts)) and len(rows) > 1 and not do_rows_have_capitals
