"""A .csv or .tsv file: a case in each row, and one value in each cell."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from golf.cases.limits import MOST_BYTES
from golf.cases.tables import headers
from golf.cases.tables.declared import DeclaredTypes
from golf.cases.tables.headers import Record, all_hold_values, first_column, holds_value
from golf.cases.tables.literals import counts_from
from golf.cases.tables.offers import read_or_offer
from golf.cases.tables.reading import TableCases, read_table
from golf.cases.tables.roles import ROW_LABELS, table_of
from golf.cases.tables.table import Cell, Misfit, RawTable
from golf.errors import GolfError

DELIMITERS = "\t;,|"  # if two fit the rows equally well, the earlier wins
SAMPLE = 100_000  # characters, from which the delimiter is chosen
# A column's name is empty, or is what pandas or readr puts in place of an empty one.
UNNAMED = re.compile(r"|Unnamed: 0(\.\d)?|\.\.\.1")
STOCK_NAMES = {"index": 0, "X": 1}  # that pandas and R give to row numbers, with the first number
SUMMARY = re.compile(r"(?i)((grand |sub)?totals?|average):?")


def read_spreadsheet(text: str, declared: DeclaredTypes) -> TableCases:
    """Return the cases in a sheet, with the rows that were left out, such as its header."""
    records = records_in(text)
    table = _table_in(records)._replace(has_exact_cells=True)
    used = {row.lines[0] for row in table.rows}
    others = [record for record in records if record.lines[0] not in used]
    left_out = [(record.lines[0], ", ".join(record.texts)) for record in others]
    return read_or_offer(partial(read_table, table, left_out=left_out), declared)


def records_in(text: str) -> list[Record]:
    """Return the rows that hold anything, parted by the delimiter that parts most of them alike."""
    delimiter = max(DELIMITERS, key=partial(_rows_alike, text[:SAMPLE]))
    return list(_records(text, delimiter))


def _rows_alike(sample: str, delimiter: str) -> int:
    """Return how many rows this delimiter parts into the commonest number of cells."""
    widths: Counter[int] = Counter()
    with suppress(Misfit):  # the sample may end within a quote
        for record in _records(sample, delimiter):
            widths[len(record.cells)] += 1
    del widths[1]  # these were not parted at all
    return max(widths.values(), default=0)


def _records(text: str, delimiter: str) -> Iterator[Record]:
    """Yield the rows that hold anything.

    A space after a delimiter belongs to the cell, unless the file's very first delimiter has one.
    """
    csv.field_size_limit(MOST_BYTES)
    is_spaced = bool(re.match(rf'[^\n"{delimiter}]*[{delimiter}] ', text))
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
    )
    line = 1
    try:
        for texts in reader:
            is_a_case_of_spaces = len(texts) > 1 and all(texts)
            if is_a_case_of_spaces or any(map(str.strip, texts)):
                yield Record([Cell(line, text) for text in texts], (line,))
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a cell starts with a quote, and no closing quote ends it"
        raise Misfit(line, f'{cause}; within a quoted cell, write a quote as ""') from error


def _table_in(records: Sequence[Record]) -> RawTable:
    banners, records = _parted_from_banners(records)
    records = _with_a_corner(records)
    _check_widths(records)
    records = without_empty_columns(records)
    if len(records) > 1 and SUMMARY.fullmatch(records[-1].texts[0]):
        raise Misfit(records[-1].lines[0], "delete this if it is a total; if not, move it up")

    has_header = _starts_with_header(records)
    while has_header and _has_row_numbers(records):  # pandas adds a column at each saving
        records = [Record(record.cells[1:], record.lines) for record in records]
    if has_header and _may_label_the_rows(records):
        raise Misfit(records[0].lines[0], ROW_LABELS)
    if not has_header and (banners or _may_be_a_header(records)):
        cause = "this may be a header or a case; head the last column `output`"
        raise Misfit((banners or records)[0].lines[0], cause)
    return table_of(records, has_header)


def _parted_from_banners(records: Sequence[Record]) -> tuple[Sequence[Record], Sequence[Record]]:
    """Return the rows of one cell that stand above the table, and the table's own rows."""
    for index, record in enumerate(records):
        is_over_an_index = len(record.cells) == 2 and not record.texts[0]
        filled = [text for text in record.texts if text]
        if is_over_an_index or len(filled) > 1:
            return records[:index], records[index:]
    raise GolfError("no row has both an input and an answer")


def _with_a_corner(records: Sequence[Record]) -> Sequence[Record]:
    """Add the empty cell over the row numbers that R's `write.table` leaves out."""
    first, *rest = records
    is_one_short = all(len(record.cells) == len(first.cells) + 1 for record in rest)
    if not rest or not is_one_short or not counts_from(1, first_column(rest)):
        return records
    return [Record([Cell(first.lines[0], ""), *first.cells], first.lines), *rest]


def _check_widths(records: Sequence[Record]) -> None:
    width = len(records[0].cells)
    for record in records:
        if len(record.cells) != width:
            cause = f"this row has {len(record.cells)} cells, and the first has {width}"
            raise Misfit(record.lines[0], cause)


def without_empty_columns(records: Sequence[Record]) -> Sequence[Record]:
    used = {at for record in records for at, cell in enumerate(record.cells) if cell.text}
    if all(len(record.cells) == len(used) for record in records):
        return records
    trimmed = []
    for record in records:
        cells = [cell for at, cell in enumerate(record.cells) if at in used]
        trimmed.append(Record(cells, record.lines))
    return trimmed


def _starts_with_header(records: Sequence[Record]) -> bool:
    """Return whether the first row has a usual name, or is all words with values below."""
    first, *rest = records
    names = [text for text in first.texts if not UNNAMED.fullmatch(text)]
    if not names:
        return False
    if headers.is_header_by_name(names):
        return True
    if not first.texts[0] and _are_default_names(names):
        return True
    if any(map(holds_value, names)):
        return False
    return any(all_hold_values(rest, position) for position in range(len(first.cells)))


def _are_default_names(texts: Sequence[str]) -> bool:
    """Return whether they are the 0, 1, 2 that pandas gives to columns with no names."""
    return list(texts) == [str(position) for position in range(len(texts))]


def _may_be_a_header(records: Sequence[Record]) -> bool:
    first, *rest = records
    if not _are_default_names(first.texts):
        return not any(map(holds_value, first.texts))
    # Over two columns of values, `0,1` is far likelier to be a case.
    return len(first.cells) > 2 or not all(all_hold_values(rest, side) for side in (0, 1))


def _has_row_numbers(records: Sequence[Record]) -> bool:
    """Return whether the first column is the one that pandas and R add, beside the inputs."""
    header, *rows = records
    if len(header.cells) <= 2 or not UNNAMED.fullmatch(header.texts[0]):
        return False
    return all(map(str.isdecimal, first_column(rows)))


def _may_label_the_rows(records: Sequence[Record]) -> bool:
    """Return whether the first of several inputs has no name, or counts under a stock one."""
    header, *rows = records
    corner = header.texts[0]
    if len(header.cells) <= 2:
        return False
    if corner in STOCK_NAMES:
        return counts_from(STOCK_NAMES[corner], first_column(rows))
    return bool(UNNAMED.fullmatch(corner))
