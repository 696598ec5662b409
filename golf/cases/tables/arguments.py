"""Finding the arguments in a table's inputs.

The table may have a column for each argument. If it has one for all, that is parted by the first
of these that applies: names (`a=1, b=2`), the number of types that the user has given, a call
(`f(1, 2)`), the number of names in the header, and last a separator that every input has alike.
"""

import re
from collections.abc import Sequence

from golf.cases.tables import literals
from golf.cases.tables.declared import GAP, OPEN, TEXT, DeclaredTypes, list_of, template, written
from golf.cases.tables.literals import ENCLOSED, CellShape, has_only_literals
from golf.cases.tables.marks import are_formulas
from golf.cases.tables.masking import inside, split
from golf.cases.tables.parting import (
    Parts,
    joined,
    parted_at,
    parted_by_names,
    shapes_in,
    within_calls,
    without_brackets,
)
from golf.cases.tables.patterns import COMMA, SEMICOLON, SPACE, WIDE_GAP
from golf.cases.tables.remarks import without_comments, without_markup, without_remarks
from golf.cases.tables.table import Cell, Misfit, RawColumn, RawTable
from golf.text import counted
from golf.values import type_of

LINE_END = re.compile(r",?\n")
SPACED_BAR = re.compile(r"\s\|\s")
COMMA_AND_SPACE = re.compile(r",\s")
TIGHT_SIGN = re.compile(r"[x\u00d7/:+]")
SEPARATORS = (LINE_END, SEMICOLON, SPACED_BAR, COMMA_AND_SPACE, SPACE, COMMA, WIDE_GAP)
# These part only inputs whose number of arguments the user has given.
RARE_SEPARATORS = (
    TIGHT_SIGN,
    re.compile(r',(?=\s*+[-\d["][^,]*+$)'),  # the last comma, before a value
    re.compile(r'\s(?=[-\d["]\S*+$)'),  # the last space, before a value
)
JOINED_NUMBERS = re.compile(r"[\d.]+([x\u00d7+][\d.]+)+|\d+(/\d+){2,}")
ZERO_IN_A_DATE = re.compile(r"\b0\d/")

MOST_UNNAMED = 3  # more values than this, all of one shape, may as well be one list
FEWEST_FOR_A_PATTERN = 3  # cases; two sentences may well have as many commas
PAIRS_SHARE = 0.7  # of inputs with two words; sentences vary in length far more


def argument_cells(table: RawTable, declared: DeclaredTypes) -> Parts:
    """Return a column of cells for each argument. Raise Doubt if their number is not plain."""
    columns: Parts = list(zip(*(row.inputs for row in table.rows), strict=True))
    count = declared.argument_count
    if table.has_exact_cells and count in (None, len(columns)):
        return columns

    columns = list(map(without_markup, columns))
    answers = "\n".join(row.answer.text for row in table.rows)
    whole = RawColumn(joined(columns), answers, template([GAP], declared.answer))
    if len(columns) == 1:
        return _arguments_in(_bare(whole, declared), count, table.named_inputs)

    parts = _without_names(columns)
    if count not in (None, len(parts)):
        return _arguments_in(whole, count, table.named_inputs)
    if count is None and not table.named_inputs:
        _check_not_one_list(parts, whole)
    return parts


def _bare(inputs: RawColumn, declared: DeclaredTypes) -> RawColumn:
    """Take off the remarks.

    If several arguments are declared, only comments go: the `(2)` in `3 (2)` may be an argument.
    """
    if not declared.arguments:
        return without_remarks(inputs, None)
    if len(declared.arguments) == 1:
        return without_remarks(inputs, declared.arguments[0])
    return without_comments(inputs)


def _without_names(columns: Parts) -> Parts:
    parts = []
    for cells in columns:
        parts += parted_by_names(cells) or [cells]
    return parts


def _arguments_in(inputs: RawColumn, count: int | None, named_in_header: int) -> Parts:
    named = parted_by_names(inputs.cells)
    if named and count in (None, len(named)):
        return named
    passed = within_calls(inputs.cells)
    if count is not None:
        return _as_declared(passed or inputs.cells, count)
    if passed:
        if not any(cell.text for cell in passed):  # as in `f()`
            return []
        return parted_at(COMMA, passed) or [passed]
    as_in_header = _parted_into(named_in_header, without_brackets(inputs.cells, "("), SEPARATORS)
    return _without_names(as_in_header or _as_separated(inputs))


def _as_declared(cells: Sequence[Cell], count: int) -> Parts:
    if count == 1 or not any(cell.text for cell in cells):
        return [cells] * count
    parts = _parted_into(count, without_brackets(cells, "[({"), SEPARATORS + RARE_SEPARATORS)
    if not parts:
        raise Misfit(cells[0].line, f"nothing parts every input into {counted(count, 'argument')}")
    return parts


def _parted_into(
    count: int, cells: Sequence[Cell], separators: Sequence[re.Pattern[str]]
) -> Parts | None:
    """Return the parts by the first separator that cuts every cell into so many."""
    if count < 2:
        return None
    for separator in separators:
        parts = parted_at(separator, cells)
        if parts and len(parts) == count:
            return parts
    return None


def _as_separated(inputs: RawColumn) -> Parts:
    """Return the parts by the first separator that gives arguments, or else the inputs whole."""
    if all(literals.WITH_THOUSANDS.fullmatch(text) and " " not in text for text in inputs.texts):
        return [inputs.cells]
    are_tuples = all("," in (inside(text, "(") or "") for text in inputs.texts)
    cells = without_brackets(inputs.cells, "(") if are_tuples else inputs.cells
    for separator in SEPARATORS:
        parts = parted_at(separator, cells)
        if parts and _are_arguments(parts, separator, inputs):
            return parts
    _check_not_mostly_pairs(inputs)
    _check_not_joined_numbers(inputs)
    return [inputs.cells]


def _are_arguments(parts: Parts, separator: re.Pattern[str], inputs: RawColumn) -> bool:
    """Return whether these are arguments, and not one list or text. Raise Doubt if it is open."""
    shapes = list(map(shapes_in, parts))
    if any(CellShape.TEXT in found for found in shapes):
        return _are_arguments_with_text(shapes, separator, inputs)
    are_rows = all(CellShape.SERIES in found for found in shapes)
    if are_rows and separator in (LINE_END, SEMICOLON):
        return False  # they are a matrix
    _check_not_one_list(parts, inputs)
    return True


def _are_arguments_with_text(
    shapes: Sequence[set[CellShape]], separator: re.Pattern[str], inputs: RawColumn
) -> bool:
    """Return whether parts that include unquoted text are arguments. Raise Doubt if it is open.

    The separator may as well belong to the text, as the space in a sentence does.
    """
    if any(found <= ENCLOSED for found in shapes):
        return True  # as in `abc [1, 2]`
    if are_formulas(inputs.texts):
        return False
    has_values = any(CellShape.TEXT not in found for found in shapes)
    is_aligned = _parted_into(len(shapes), inputs.cells, [WIDE_GAP]) is not None
    if has_values and (separator is not SPACE or is_aligned):
        return True  # as in `abc, 3`, but not in `June 3`
    are_few = len(shapes) <= MOST_UNNAMED
    if separator is COMMA_AND_SPACE:
        if are_few and len(inputs.cells) >= FEWEST_FOR_A_PATTERN:
            return True  # as in `abc, def`
    elif not has_values and not are_few:
        return False  # they are sentences or pictures, and as long by chance
    each = written([OPEN] * len(shapes))
    words = list_of(TEXT)
    raise inputs.doubt(inputs.cells[0], "text, a list or arguments", TEXT, words, each)


def _check_not_one_list(parts: Parts, inputs: RawColumn) -> None:
    """Raise Doubt if values of one shape are too many to be surely arguments."""
    most = MOST_UNNAMED if len(inputs.cells) > 1 else 2  # one case shows no pattern
    cells = [cell for part in parts for cell in part]
    if len(parts) <= most or len(shapes_in(cells)) > 1:
        return
    item = type_of(literals.value_of(literals.parse(cell.text)) for cell in cells)
    one_list = list_of(item)
    each = written([item] * len(parts))
    raise inputs.doubt(inputs.cells[0], "one list or several arguments", one_list, each)


def _check_not_mostly_pairs(inputs: RawColumn) -> None:
    """Raise Doubt at what may be two arguments, of which one has a space in a few cases."""
    pairs = [cell for cell in inputs.cells if len(split(cell.text, SPACE)) == 2]
    are_most = len(pairs) >= len(inputs.cells) * PAIRS_SHARE
    if are_most and not all(map(has_only_literals, inputs.texts)):
        raise inputs.doubt(pairs[0], "one text or two arguments", TEXT)


def _check_not_joined_numbers(inputs: RawColumn) -> None:
    """Raise Doubt at inputs such as `3x4` or `1/2/3`, if all have as many numbers."""
    are_dates = any(map(ZERO_IN_A_DATE.search, inputs.texts))
    if are_dates or not all(map(JOINED_NUMBERS.fullmatch, inputs.texts)):
        return
    if parts := parted_at(TIGHT_SIGN, inputs.cells):
        each = written([OPEN] * len(parts))
        raise inputs.doubt(inputs.cells[0], "one text or several arguments", each, TEXT)
