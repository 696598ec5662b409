"""Taking off what stands in a cell besides its value: Markdown's marks, and a remark at its end.

A comment is a remark with a mark that could hardly be anything else, such as `//`, so it is taken
off any cell. Other remarks, such as one in brackets, are taken off only where a value is left.
"""

import re
from collections.abc import Sequence

from golf.cases.tables.declared import ANY
from golf.cases.tables.literals import CellShape, has_only_literals, is_blank, shape_of
from golf.cases.tables.masking import inside, masked, split
from golf.cases.tables.patterns import OR
from golf.cases.tables.table import Cell, RawColumn, is_most
from golf.values import TEXTS, Type

# Code, bold, or MathJax around a value. Around text, its marks may be what is asked for.
MARKUP = re.compile(r"(`|\*\*|\\\$(?=[-\d\[(]))(?=\S)(?P<within>[^*]*?)\1")
CONTENT = re.compile(r'[\w\["]')
CODE_INDENT = re.compile(r"(?m)^    ")
UNINDENTED = re.compile(r"(?m)^ {0,3}\S")

# These two are searched for in masked text, and match where the remark starts.
COMMENT = re.compile(r"(?<=\S)\s++(?://(?=\s)|#(?=\s+[^\W\d])|<-+(?=\s))")
REMARK = re.compile(
    r"""(?<![\s,]) (?:
          \s*+ (?: // | /\* | <- | \u2190 )
        | \s++ (?: \# | \( | --\s | \*+$ )
        | \s{2,}+ (?!or\b) [^\W\d]                             # words in a further column
        | [,;:]? \s++ [-*\u2013\u2014]++ \s+ (?: [^\W\d] | \( )  # words after a dash
        | \. \s++ (?= \S+ \  [a-z]{2,} \  [a-z] )              # a sentence after a full stop
        | [,;:]? \s++ (?: because | since | as\s | i\.e\. )
        | [,;.]$
    )""",
    re.VERBOSE,
)
OTHER_ANSWERS = re.compile(r" \(or (?P<answers>.*)\)")


def without_markup(cells: Sequence[Cell]) -> Sequence[Cell]:
    """Take off the indentation of code if all cells have it, or code marks if most do."""
    if not any(UNINDENTED.search(cell.text) for cell in cells):
        return [cell.holding(CODE_INDENT.sub("", cell.text)) for cell in cells]
    marked = sum(_is_marked_up(cell.text) for cell in cells)
    if not is_most(marked, of=len(cells)):
        return cells
    return [cell.holding(MARKUP.sub(r"\g<within>", cell.text)) for cell in cells]


def _is_marked_up(text: str) -> bool:
    found = MARKUP.match(text)
    return bool(found and CONTENT.search(found["within"]))


def without_remarks(column: RawColumn, wanted: Type | None) -> RawColumn:
    """Take off every remark if that leaves only values, and otherwise just the comments."""
    bare = column.with_cells(cell.holding(before_remark(cell.text)) for cell in column.cells)
    if bare.cells == column.cells:
        return column
    uncommented = without_comments(column)
    if not _can_be_whole_values(bare.texts, wanted):
        return uncommented
    if wanted is None:
        _check_not_further_values(uncommented, bare.texts)
    return bare


def without_comments(column: RawColumn) -> RawColumn:
    """Take off the comments, unless other columns have their marks too, as cases of code would."""
    if COMMENT.search(column.text_beside):
        return column
    return column.with_cells(cell.holding(before_comment(cell.text)) for cell in column.cells)


def _can_be_whole_values(texts: Sequence[str], wanted: Type | None) -> bool:
    """Return whether each holds only literals. Where text is wanted, each must be in quotes."""
    parts = [part for text in texts for part in split(text, OR)]
    shapes = {shape_of(part) for part in parts if not is_blank(part)}
    if wanted and wanted.scalar in TEXTS and not wanted.depth:
        return shapes <= {CellShape.STRING}
    return CellShape.TEXT not in shapes


def _check_not_further_values(column: RawColumn, bare_texts: Sequence[str]) -> None:
    """What follows every single value, as in `3 (1, 2)`, may be a second value and no remark."""
    remarks = [text[len(bare) :] for text, bare in zip(column.texts, bare_texts, strict=True)]
    if any(map(_says_nothing, remarks)) or any(map(COMMENT.search, column.texts)):
        return
    readings = "a value with a remark, or two values"
    if not column.is_answer:
        raise column.doubt(column.cells[0], readings, ANY, "?,?")
    if all("," in remark and has_only_literals(remark) for remark in remarks):
        raise column.doubt(column.cells[0], readings, ANY)


def before_remark(text: str) -> str:
    """Return the text up to whatever would be a remark, if what came before it were a value."""
    found = REMARK.search(masked(text))
    if not found:
        return text
    value = text[: found.start()]
    rest = text[found.start() :]
    if "\n" in rest or _is_more_of_the_value(value, rest):
        return text
    return value


def _is_more_of_the_value(value: str, rest: str) -> bool:
    """Return whether the rest is no remark: as in `3 (or 4)` and `(1, 2) (3, 4)`."""
    if others := OTHER_ANSWERS.fullmatch(rest):
        return all(map(has_only_literals, split(others["answers"], OR)))
    if _says_nothing(rest) or not has_only_literals(rest):
        return False
    is_in_brackets = inside(rest, "(") is not None
    return not is_in_brackets or shape_of(value) is CellShape.LIST  # `3 (11)` has a remark


def _says_nothing(remark: str) -> bool:
    """Return whether it is empty, or only the comma or full stop that ends a line."""
    return len(remark) <= 1


def before_comment(text: str) -> str:
    """Return a line without its comment. A text of several lines is left whole."""
    found = COMMENT.search(masked(text))
    if not found or "\n" in text:
        return text
    return text[: found.start()]
