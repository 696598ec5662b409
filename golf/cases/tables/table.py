"""A table of cases whose cells are still text, and the two ways in which reading it can stop."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from golf.errors import GolfError
from golf.text import shortened

EXCERPT_WIDTH = 50  # enough to find the place, and leave room on the line for the cause


class Cell(NamedTuple):
    line: int  # the number of the line on which it starts
    text: str

    def holding(self, text: str) -> "Cell":
        return Cell(self.line, text)


class RawRow(NamedTuple):
    """One case. One cell of `inputs` may turn out to hold several arguments."""

    inputs: Sequence[Cell]
    answer: Cell
    lines: Sequence[int]  # the numbers of all the lines that it was read from


class RawTable(NamedTuple):
    """The cases as a layout has found them, before any type is worked out."""

    rows: Sequence[RawRow]
    captions: Sequence[int] = ()  # the numbers of lines that are known to be headers or notes
    named_inputs: int = 0  # how many a header or labels name; so many are surely not one list
    has_exact_cells: bool = False  # each is one value with no remark, as in a spreadsheet


class Misfit(GolfError):
    """A line cannot be read, and must be mended."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line:,}: {cause}")
        self.line = line
        self.cause = cause


class Doubt(Misfit):
    """A line can be read in several ways. Each of `choices` is a --types that may pick one."""

    def __init__(self, line: int, cause: str, choices: Iterable[str]) -> None:
        super().__init__(line, cause)
        self.choices = list(choices)


@dataclass(frozen=True)
class RawColumn:
    """One argument's cells from every case, or else the answers."""

    cells: Sequence[Cell]
    text_beside: str  # the text of all the other columns, with a cell on each line
    template: str  # a --types with a gap for this column's type, such as "?,{} -> ?"
    is_answer: bool = False
    has_exact_cells: bool = False

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    def with_cells(self, cells: Iterable[Cell]) -> Self:
        return replace(self, cells=list(cells))

    def cell_with(self, text: str) -> Cell:
        """Return the first cell that has this text in it."""
        return next(cell for cell in self.cells if text in cell.text)

    def doubt(self, cell: Cell, readings: str, *types: object) -> Doubt:
        """Return the Doubt to raise about a cell.

        `readings` says in words what the cell may be, as in "a number or text". `types` are those
        that the user may then choose for this column.
        """
        choices = map(self.template.format, types)
        return Doubt(cell.line, f"{excerpt(cell.text)} may be {readings}", choices)


def is_most(count: int, of: int) -> bool:
    """Return whether so many are more than half of all the cells, lines or cases."""
    return count > of / 2


def excerpt(text: str) -> str:
    """Return a user's text on one short line, to quote in a message."""
    if not text.strip():
        return "an empty cell"
    lines = [line.strip() for line in text.strip().split("\n")]
    return f"`{shortened(' / '.join(lines), EXCERPT_WIDTH)}`"
