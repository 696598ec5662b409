"""What people put in a cell besides its value. In unquoted text, each of these is a doubt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golf.cases.tables.declared import TEXT
from golf.cases.tables.patterns import LETTER, TWO_WORDS
from golf.cases.tables.table import Cell, RawColumn, is_most


class Mark(NamedTuple):
    pattern: str
    example: str
    readings: str  # what a cell that has it may be


IN_A_LINE = (
    Mark(r'[\w\])"] ?([-=]+>|\u2192) ?[-\w\[("]|\s[-=]+>\s', "a -> b", "text, or further cases"),
    Mark(r"(^| )= ", "ab = a + b", "text, or a value with its working"),
    Mark(r"^[A-Za-z]=-?\d+$", "n=3", "text, or a value with its name"),
    Mark(r"\S(  | ?\t| \| )", "ab  cd", "text, or several columns"),
    Mark(r"\S (\(.*\)\.?$|// |<-+ |[-\u2013\u2014#] )", "a (so)", "text, or a value with a remark"),
    Mark(r"^[^*]+\*$|^[^,]+,$", "ab*", "text, or a value with a mark after it"),
    Mark(r"^ *([-*>:|#]|//) ", "> ab", "text, or a value after a mark"),
    Mark(r"\S,? (because|since|i\.e\.) ", "ab, since so", "text, or a value with its reason"),
    Mark(r" (or|/) ", "ab / cd", "text, or a choice"),
    Mark(r"\.\.\.|\u2026|\betc\b", "abab...", "text, or something cut short"),
    Mark(r"^[\d?]+\.\d*\?+$", "3.1??", "text, or a number whose last digits are left open"),
    Mark(r"^[(<\[][^\W\d]{2}[\w /,':]*[)>\]]$", "<crash>", "text, or a note in place of a value"),
    Mark(r"^\{[^:]+:.*\}$", "{a: 1}", "text, or a dictionary, which no case can hold"),
    Mark(
        r"(?i)^(undefined.*|unspecified|anything|whatever|error|n/a)$",
        "error",
        "text, or no answer at all",
    ),
    Mark(r"\\[nt]|[\u2423\u00b7\u21b5\u23ce]", r"a\nb", "text, or signs for spaces and line ends"),
    Mark(
        r"<(br|code|pre)\b|^`.*`$|^\*\*\w+\*\*$|\w\\\*|\\\$",
        "**ab**",
        "text, or text with Markdown's marks",
    ),
    Mark("[\u2018\u2019\u201c\u201d]", "it\u2019s", "text whose quotes the page has curled"),
)
IN_A_PICTURE = (
    Mark(r"\n\n", "ab\n\ncd", "one picture, or several"),
    Mark(r"(?m)^\w{70,}\n", "a" * 70 + "\nb", "a picture, or one long line that has been wrapped"),
    Mark(r"(?m)^ *(\w+:( |$)|\w+ = |or$|\d+\)$)", "ab\nn = 3", "a picture, or one with a label"),
    Mark(r"\s([-=]+>|\u2192|//|<-+)\s", "ab <- top\ncd", "a picture, or one with a remark"),
    Mark(r"(?m)^\(\w\w+ .*\)$", "ab\n(see above)", "a picture, or one with a remark"),
)
STRAIGHT_LINE = re.compile(r" *(?P<stroke>[-=_*~])(?P=stroke)*")
ELLIPSES = {"...", "\u2026"}
FORMULA = re.compile(r"[-+*/%^().\d ]+")
OPERATOR = re.compile(r"[-+*/%^](?!\d)")
SHORTEST_RULE = 3  # strokes
FIRST_LINE = 0
LAST_LINE = -1


def check_no_marks(column: RawColumn) -> None:
    """Raise Doubt at the first cell that has a mark."""
    lines = [cell for cell in column.cells if "\n" not in cell.text]
    pictures = [cell for cell in column.cells if "\n" in cell.text]
    # A cell of one line among pictures is a small picture, in which any sign may be drawn.
    are_lines_art = bool(pictures) and not any(map(LETTER.search, column.texts))
    if not are_lines_art and not are_formulas(column.texts):
        _check_against(IN_A_LINE, lines, column)
    _check_against(IN_A_PICTURE, pictures, column)
    _check_no_rule_on(FIRST_LINE, pictures, column)
    _check_no_rule_on(LAST_LINE, pictures, column)


def are_formulas(texts: Sequence[str]) -> bool:
    """Return whether they are arithmetic. One operator throughout might only part two values."""
    operators = set(OPERATOR.findall(" ".join(texts)))
    return len(operators) > 1 and all(map(FORMULA.fullmatch, texts))


def _check_against(marks: Sequence[Mark], cells: Sequence[Cell], column: RawColumn) -> None:
    for mark in marks:
        pattern = re.compile(mark.pattern)
        for cell in cells:
            if pattern.search(cell.text):
                raise column.doubt(cell, mark.readings, TEXT)


def _check_no_rule_on(edge: int, pictures: Sequence[Cell], column: RawColumn) -> None:
    """Raise Doubt at a straight line on this edge, unless it is surely part of the picture."""
    ruled = [cell for cell in pictures if _is_rule(_line_on(edge, cell))]
    if ruled and not _are_edges_drawn(edge, pictures, column):
        raise column.doubt(ruled[0], "a picture, or one with a rule beside it", TEXT)


def _line_on(edge: int, picture: Cell) -> str:
    return picture.text.split("\n")[edge]


def _is_rule(line: str) -> bool:
    return bool(STRAIGHT_LINE.fullmatch(line)) and len(line.strip()) >= SHORTEST_RULE


def _are_edges_drawn(edge: int, pictures: Sequence[Cell], column: RawColumn) -> bool:
    """Return whether all the edges have one stroke, each its own length, and none juts out."""
    lines = [_line_on(edge, cell) for cell in pictures]
    if len(pictures) < 2 or len(pictures) < len(column.cells) or len(set(lines)) < len(lines):
        return False
    strokes = set("".join(lines).replace(" ", ""))
    return len(strokes) == 1 and not any(map(_juts_out, lines, pictures))


def _juts_out(line: str, picture: Cell) -> bool:
    """Return whether this line of a picture is wider than all the others, by more than a corner."""
    others = picture.text.split("\n")
    others.remove(line)
    return len(line) > max(map(len, others)) + 1


def check_only_art(column: RawColumn) -> None:
    """Raise Doubt at a line of words or of dots among pictures that otherwise have none."""
    lines = [line.strip() for line in "\n".join(column.texts).split("\n")]
    dotted = [line for line in lines if "." in line or line in ELLIPSES]
    if dotted and ELLIPSES.issuperset(dotted):
        raise column.doubt(column.cell_with(dotted[0]), "a picture, or one cut short", TEXT)

    worded = list(filter(TWO_WORDS.search, lines))
    are_all_verses = all("\n" in text and TWO_WORDS.search(text) for text in column.texts)
    is_prose = are_all_verses and is_most(len(worded), of=len(lines))
    if worded and not is_prose:
        raise column.doubt(column.cell_with(worded[0]), "a picture, or one with a remark", TEXT)
