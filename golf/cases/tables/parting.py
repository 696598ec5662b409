"""Cutting every cell of a column into the same number of parts."""

import re
from collections.abc import Sequence

from golf.cases.tables.literals import CellShape, has_only_literals, shape_of
from golf.cases.tables.masking import inside, masked, split
from golf.cases.tables.patterns import COMMA
from golf.cases.tables.table import Cell

Parts = list[Sequence[Cell]]  # a column of cells for each part

CALL = re.compile(
    r"(?:assert |>>> )?(?P<function>[^\W\d][\w.]*+)\s?(?P<passed>\(\0*\)|(?<!\s)\[\0*\])"
)
NAME = re.compile(
    r"""(?: ^ | [,;]\s*+ | (?<!\s)\s++ )      # whatever parts it from the value before
    (?P<name> [^\W\d]\w*+ ) \s*+
    (?: =(?!=) | :(?=[\s\d]) ) \s*""",
    re.VERBOSE,
)
PRINTING = {"print", "console.log"}


def parted_at(separator: re.Pattern[str], cells: Sequence[Cell]) -> Parts | None:
    """Return the parts, if the separator cuts every cell into as many."""
    count = len(split(cells[0].text, separator))
    if count == 1:
        return None
    rows = [split(cell.text, separator) for cell in cells]
    if any(len(row) != count for row in rows):
        return None
    return _transposed(cells, rows)


def parted_by_names(cells: Sequence[Cell]) -> Parts | None:
    """Return the values in inputs such as `n = 3, k = 2`, if all have the same names."""
    rows = []
    all_names = set()
    for cell in cells:
        text = cell.text.strip()
        names = list(NAME.finditer(masked(text)))
        if not names or names[0].start() > 0:
            return None
        ends = [name.start() for name in names[1:]] + [len(text)]
        rows.append([text[name.end() : end] for name, end in zip(names, ends, strict=True)])
        all_names.add(tuple(name["name"].lower() for name in names))
    has_one_name = len(rows[0]) == 1
    is_equation = has_one_name and not all(has_only_literals(row[0]) for row in rows)  # `y = 2x`
    if len(all_names) > 1 or is_equation:
        return None
    parts: Parts = []
    for named in _transposed(cells, rows):
        parts += _with_unnamed_values(named)
    # In `n = 2, 5, 7`, the name may be that of the first value or of them all.
    is_one_series = len(parts) == 1 and any(len(split(cell.text, COMMA)) > 1 for cell in parts[0])
    return None if is_one_series else parts


def _with_unnamed_values(cells: Sequence[Cell]) -> Parts:
    """Part what follows a name in `n = 3, [1, 2]`, where the shapes of the values differ."""
    parts = parted_at(COMMA, cells)
    if parts and shapes_in(parts[0]).isdisjoint(shapes_in(parts[-1])):
        return parts
    return [cells]


def within_calls(cells: Sequence[Cell]) -> list[Cell] | None:
    """Return what is passed in `f(1, 2)` or `a[3]`, if all the inputs call the same function."""
    functions = set()
    passed = []
    for cell in cells:
        call = CALL.fullmatch(masked(cell.text))
        if not call:
            return None
        functions.add(call["function"])
        passed.append(cell.holding(cell.text[call.start("passed") + 1 : -1]))
    if len(functions) > 1:
        return None
    if functions <= PRINTING:  # as in `print(f(1, 2))`
        return within_calls(passed)
    return passed


def without_brackets(cells: Sequence[Cell], brackets: str) -> list[Cell]:
    return [cell.holding(inside(cell.text, brackets) or cell.text) for cell in cells]


def joined(parts: Parts) -> list[Cell]:
    """Return the parts as one column, with commas between them."""
    rows = zip(*parts, strict=True)
    return [row[0].holding(", ".join(cell.text for cell in row)) for row in rows]


def shapes_in(cells: Sequence[Cell]) -> set[CellShape]:
    return {shape_of(cell.text) for cell in cells}


def _transposed(cells: Sequence[Cell], rows: Sequence[Sequence[str]]) -> Parts:
    return [list(map(Cell.holding, cells, texts)) for texts in zip(*rows, strict=True)]
