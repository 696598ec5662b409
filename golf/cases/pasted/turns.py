"""The layout with an input on one line and its answer on the next, and nothing to say so."""

from collections.abc import Sequence

from golf.cases.pasted.lines import Line, is_aside, is_heading, numbers_of, paragraphs
from golf.cases.tables.headers import Record, is_header_by_name
from golf.cases.tables.literals import CellShape, shape_of
from golf.cases.tables.roles import table_of
from golf.cases.tables.table import RawTable


def read_turns(lines: Sequence[Line]) -> RawTable | None:
    """Return the table that the lines make if taken in pairs, or None if they cannot be."""
    runs = _runs(lines)
    sizes = set(map(len, runs))
    data = [line for run in runs for line in run]
    does_each_stand_alone = sizes == {1}
    are_whole_pairs = all(size % 2 == 0 for size in sizes)
    if not data or len(data) % 2 or not (does_each_stand_alone or are_whole_pairs):
        return None
    records = []
    for pair in zip(data[::2], data[1::2], strict=True):
        records.append(Record([line.cell(line.text) for line in pair], numbers_of(pair)))
    return table_of(records, has_header=is_header_by_name(records[0].texts))


def _runs(lines: Sequence[Line]) -> list[list[Line]]:
    """Return the paragraphs without their headings, less those that are only a rule."""
    runs = []
    for paragraph in paragraphs(lines):
        if not all(map(is_aside, paragraph)):
            runs.append([line for line in paragraph if not is_heading(line)])
    return runs


def stand_in_pairs(lines: Sequence[Line]) -> bool:
    """Return whether there are several paragraphs, and each has two lines."""
    runs = _runs(lines)
    return len(runs) > 1 and all(len(run) == 2 for run in runs)


def sides_differ(table: RawTable) -> bool:
    """Return whether the inputs are written unlike the answers. If not, they may be one list."""
    inputs = [shape_of(row.inputs[0].text) for row in table.rows]
    answers = [shape_of(row.answer.text) for row in table.rows]
    return len(table.rows) > 1 and (_is_distinct(inputs, answers) or _is_distinct(answers, inputs))


def _is_distinct(side: Sequence[CellShape], other: Sequence[CellShape]) -> bool:
    """Return whether one side has a single shape, which a third at most of the other has."""
    return len(set(side)) == 1 and other.count(side[0]) * 3 <= len(other)
