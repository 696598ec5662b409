"""Printing tables, in one of three styles: `table` for a terminal, `markdown` or `csv`."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

import click

from golf.cli.output import terminal
from golf.text import markdown, spreadsheet_cell, visible

ESCAPES = {"table": visible, "markdown": markdown, "csv": spreadsheet_cell}
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?\+?")  # such as 7, +14, 0.5, or 30+ for "at least 30"
GRID_CELL_WIDTH = 3

Row = Sequence[object]


def show(headers: Sequence[str], rows: Iterable[Row], style: str = "table") -> None:
    """Print a table. Markdown and CSV are for files, so they are UTF-8 in any locale."""
    escape = ESCAPES[style]

    def escaped(row: Row) -> Row:
        return [escape(cell) if isinstance(cell, str) else cell for cell in row]

    headers = [escape(header) for header in headers]
    cells = [escaped(row) for row in rows]
    if style == "csv":
        lines = io.StringIO()
        csv.writer(lines, lineterminator="\n").writerows([headers, *cells])
        click.echo(lines.getvalue().encode(), nl=False)
    elif style == "markdown":
        click.echo(_aligned(headers, cells, "pipe").encode())
    else:
        terminal.write(_aligned(headers, cells, "simple"))


def show_columns(
    columns: Sequence[str], rows: Iterable[Mapping[str, object]], style: str = "table"
) -> None:
    """Print these columns of some rows that have their cells by name."""
    show(columns, ([row[column] for column in columns] for row in rows), style)


def show_remarks(remarks: Iterable[str], style: str) -> None:
    """Print each remark once, below a table. Any other style keeps stdout for its data alone."""
    lines = "\n".join(map(visible, dict.fromkeys(remarks)))
    if not lines:
        return
    if style == "table":
        click.echo(f"\n{lines}")
    else:
        click.echo(lines, err=True)


def grid(labels: str, cell: Callable[[str, str], str]) -> list[str]:
    """Return the lines of a square, with a row and a column for each character of `labels`."""

    def line(label: str, cells: Iterable[str]) -> str:
        return label + "".join(text.rjust(GRID_CELL_WIDTH) for text in cells)

    rows = [line(row, [cell(row, column) for column in labels]) for row in labels]
    return [line(" ", labels), *rows]


def _aligned(headers: Sequence[str], rows: Sequence[Row], table_format: str) -> str:
    from tabulate import tabulate  # which a usual check need not wait for

    # Left to find the numbers itself, tabulate would respell a name such as 1e3.
    sides = [_side(column) for column in zip(*rows, strict=True)]
    return tabulate(rows, headers, table_format, disable_numparse=True, colalign=sides or None)


def _side(column: Iterable[object]) -> str:
    filled = [str(cell) for cell in column if cell not in (None, "")]
    holds_numbers = bool(filled) and all(map(NUMBER.fullmatch, filled))
    return "right" if holds_numbers else "left"
