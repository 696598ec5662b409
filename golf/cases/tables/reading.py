"""From a table of text to its cases: part the inputs, settle each column's type, and convert."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from golf.cases.limits import check_contents
from golf.cases.tables.answers import choices_in
from golf.cases.tables.arguments import argument_cells
from golf.cases.tables.converting import values_of
from golf.cases.tables.declared import GAP, DeclaredTypes, template
from golf.cases.tables.guessing import type_to_read_as
from golf.cases.tables.marks import check_no_marks
from golf.cases.tables.remarks import without_markup, without_remarks
from golf.cases.tables.table import Cell, RawColumn, RawTable
from golf.errors import GolfError
from golf.values import Case, Type, Value

Side = list[list[Value]]  # each case's arguments, or each case's right answers


class TableCases(NamedTuple):
    cases: list[Case]
    starts: Sequence[int]  # the number of each case's first line
    left_out: Sequence[tuple[int, str]]  # the number and text of each line that is in no case


def read_table(
    table: RawTable, declared: DeclaredTypes, left_out: Sequence[tuple[int, str]]
) -> TableCases:
    """Return a table's cases. Raise Misfit or Doubt at a line that cannot be read for certain."""
    if not table.rows:
        raise GolfError("there are no cases in it")
    cases = cases_from(arguments_of(table, declared), answers_of(table, declared))
    starts = [row.lines[0] for row in table.rows]
    check_contents(cases, lambda index: f"line {starts[index]:,}")
    return TableCases(cases, starts, left_out)


def cases_from(arguments: Side, answers: Side) -> list[Case]:
    cases = []
    for args, (expected, *also) in zip(arguments, answers, strict=True):
        cases.append(Case(args, expected, also or ()))  # an empty list would take room in each case
    return cases


def arguments_of(table: RawTable, declared: DeclaredTypes) -> Side:
    """Return each case's arguments."""
    parts = argument_cells(table, declared)
    types = declared.arguments or [None] * len(parts)
    answers = [row.answer for row in table.rows]
    rows: Side = [[] for _ in table.rows]
    for position, cells in enumerate(parts):
        others = [*parts[:position], *parts[position + 1 :], answers]
        with_gap = [*types[:position], GAP, *types[position + 1 :]]
        column = RawColumn(
            cells,
            text_beside=_text_of(others),
            template=template(with_gap, declared.answer),
            has_exact_cells=table.has_exact_cells,
        )
        for row, value in zip(rows, _values(column, types[position], declared), strict=True):
            row.append(value)
    return rows


def answers_of(table: RawTable, declared: DeclaredTypes) -> Side:
    """Return each case's right answers."""
    column = RawColumn(
        cells=[row.answer for row in table.rows],
        text_beside=_text_of(row.inputs for row in table.rows),
        template=template(declared.arguments, GAP),
        is_answer=True,
        has_exact_cells=table.has_exact_cells,
    )
    if table.has_exact_cells:
        return [[value] for value in _values(column, declared.answer, declared)]

    column = column.with_cells(without_markup(column.cells))
    column = without_remarks(column, declared.answer)
    choices = choices_in(column, declared.answer)
    every_choice: list[Cell] = []
    for cell, texts in zip(column.cells, choices, strict=True):
        every_choice += map(cell.holding, texts)
    values = iter(_values(column.with_cells(every_choice), declared.answer, declared))
    return [list(islice(values, len(texts))) for texts in choices]


def _values(column: RawColumn, wanted: Type | None, declared: DeclaredTypes) -> list[Value]:
    if declared.is_implied_by_hole and not column.has_exact_cells:
        check_no_marks(column)  # the cells are text, but a remark may have got into them
    return values_of(column.cells, wanted or type_to_read_as(column))


def _text_of(groups: Iterable[Sequence[Cell]]) -> str:
    return "\n".join(cell.text for cells in groups for cell in cells)
