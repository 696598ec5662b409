"""The layouts with a case on each line, whose cells are parted by a sign or by space."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golf.cases.pasted import splitters
from golf.cases.pasted.lines import (
    LONG_WORD,
    SHORTEST_SENTENCE,
    Line,
    filled,
    has_gap,
    is_aside,
    is_first_set_apart,
    is_prose,
    is_sentence,
)
from golf.cases.pasted.splitters import (
    Splitter,
    at_bars,
    at_commas,
    at_gaps,
    at_signs,
    at_spaces,
    at_tabs,
)
from golf.cases.tables import headers
from golf.cases.tables.declared import DeclaredTypes
from golf.cases.tables.headers import (
    INPUT,
    OUTPUT,
    Record,
    all_hold_values,
    first_column,
    holds_value,
    is_header,
    is_header_by_name,
    name_in,
)
from golf.cases.tables.literals import CellShape, counts_up, shape_of
from golf.cases.tables.masking import masked, split
from golf.cases.tables.patterns import ARROW, SPACE, WIDE_GAP
from golf.cases.tables.remarks import before_remark
from golf.cases.tables.roles import is_variable, table_of
from golf.cases.tables.table import Doubt, RawTable, is_most

ANY_SPACE = re.compile(r"\s+")
TITLE_SEPARATORS = (re.compile(r"\||\t"), WIDE_GAP, ARROW)
MOST_WITHOUT_HEADER = 3  # columns; more may be tables side by side, or a table on its side
LONG_COUNT = 5  # rows, which do not count up by chance


class Columns(NamedTuple):
    """The lines of a table, as one splitter has parted them."""

    records: Sequence[Record]
    has_header: bool
    splitter: Splitter


def read_columns(lines: Sequence[Line], declared: DeclaredTypes) -> RawTable | None:
    """Read by the first splitter that parts every line alike, with prose left out if need be."""
    data = [line for line in filled(lines) if not is_aside(line) or _names_both_sides(line)]
    for selection in _selections(data):
        is_set_apart = is_first_set_apart(lines, selection)
        found = _with_notes(selection) or _even(selection, is_set_apart) or _with_commas(selection)
        if not found:
            continue
        table = table_of(found.records, found.has_header)
        if table.rows and not declared.vouches_for_layout and not _are_roles_plain(found):
            cause = "no header says that these are cases, with the answer in the last column"
            raise Doubt(table.rows[0].lines[0], cause, ["? -> ?"])
        return table
    return None


def _names_both_sides(line: Line) -> bool:
    return headers.names_both_sides(line.text.split())


def _selections(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Yield the lines that may be the table: all, then without sentences, then without prose.

    Most lines must stay. So do a few words at the top, which may be the header.
    """
    if lines:
        yield lines
    rest = [line for line in lines if not is_sentence(line)]
    if len(rest) < len(lines) and is_most(len(rest), of=len(lines)):
        yield rest
    fewest = rest[:1] + [line for line in rest[1:] if has_gap(line) or not is_prose(line)]
    if len(fewest) < len(rest) and is_most(len(fewest), of=len(lines)):
        yield fewest


def _with_notes(lines: Sequence[Line]) -> Columns | None:
    """Part a table whose last column is headed as notes, which some rows go without."""
    for splitter in at_tabs, at_bars, at_gaps:
        rows = splitter([line.text for line in lines])
        if not rows or not headers.NOTE.fullmatch(name_in(rows[0][-1])):
            continue
        width = len(rows[0]) - 1
        short_rows = [row for row in rows if len(row) != width + 1]
        if width < 2 or not all(_lacks_a_note(row, width) for row in short_rows):
            continue
        records = list(map(_record, lines, [row[:width] for row in rows]))
        if is_header(records[0].texts, records[1:]):
            return Columns(records, True, splitter)
    return None


def _lacks_a_note(row: Sequence[str], width: int) -> bool:
    """Return whether a row is short for lack of a note, and not because two cells ran together."""
    return len(row) == width and all(len(split(text, SPACE)) == 1 for text in row)


def _even(lines: Sequence[Line], is_set_apart: bool) -> Columns | None:
    """Part a table whose rows all have as many cells. Its header need not part as they do."""
    for splitter in at_tabs, at_bars, at_signs, at_gaps, at_spaces:
        if records := _records(lines, splitter):
            return Columns(records, headers.starts_with_header(records, is_set_apart), splitter)
        if records := _records(lines[1:], splitter):
            header = _as_header(lines[0], len(records[0].cells))
            if _is_header_over(header, records):
                return Columns([header, *records], True, splitter)
    return None


def _with_commas(lines: Sequence[Line]) -> Columns | None:
    """Part at commas under a header that names the answers. Without one, each line is a list."""
    records = _records(lines, at_commas)
    if records and OUTPUT.fullmatch(name_in(records[0].texts[-1])):
        return Columns(records, True, at_commas)
    return None


def _records(lines: Sequence[Line], splitter: Splitter) -> list[Record]:
    """Return the cells of each line, or nothing unless they part evenly."""
    if not lines:
        return []
    rows = splitter([line.text for line in lines])
    return list(map(_record, lines, rows)) if splitters.are_even(rows) else []


def _record(line: Line, texts: Sequence[str]) -> Record:
    return Record(list(map(line.cell, texts)), [line.number])


def _as_header(line: Line, width: int) -> Record:
    """Part the line into as many titles as there are columns, or failing that into words."""
    text = line.text.strip(" |")
    for separator in TITLE_SEPARATORS:
        titles = split(text, separator)
        if len(titles) == width:
            return _record(line, titles)
    return _record(line, split(text, ANY_SPACE))


def _is_header_over(header: Record, records: Sequence[Record]) -> bool:
    """Return whether it is their header. With too few or too many words, it needs more proof."""
    width = len(records[0].cells)
    are_pairs_of_values = width == 2 and all_hold_values(records, 0) and all_hold_values(records, 1)
    if len(header.cells) == width or are_pairs_of_values:
        return is_header(header.texts, records)
    return is_header_by_name(header.texts)


def _are_roles_plain(found: Columns) -> bool:
    """Return whether it is surely a table of cases. Much else also parts evenly, by chance."""
    width = len(found.records[-1].cells)
    if found.has_header:
        return _names_the_answers(found.records[0], width)
    if width > 2:
        return _are_plain_arguments(found.records, width)
    return _are_plain_pairs(found.records, found.splitter)


def _are_plain_arguments(records: Sequence[Record], width: int) -> bool:
    """Return whether three or more columns with no header are surely inputs and then one answer."""
    if len(records) >= LONG_COUNT and counts_up(first_column(records)):
        return False  # that column is likely to be the only input
    if width > MOST_WITHOUT_HEADER:
        return False
    are_inputs_values = all(all_hold_values(records, at) for at in range(width - 1))
    return are_inputs_values or all_hold_values(records, -1)


def _are_plain_pairs(records: Sequence[Record], splitter: Splitter) -> bool:
    """Return whether two columns with no header are surely an input and its answer."""
    inputs = first_column(records)
    if all(len(LONG_WORD.findall(masked(text))) >= SHORTEST_SENTENCE for text in inputs):
        return False  # the cases are told in sentences
    answer = before_remark(records[0].cells[1].text)
    if len(records) == 1 and shape_of(answer) is CellShape.SERIES:
        return False  # as in `1, 2, 3 give 1, 4, 9`, which is three cases
    if splitter is at_gaps and all(map(_is_two_pairs, records)):
        return False
    if splitter is at_spaces:  # two words are as likely to be one phrase
        return all_hold_values(records, 0) or all_hold_values(records, 1)
    return True


def _is_two_pairs(record: Record) -> bool:
    """Return whether it is like `1 1    6 36`, which may be two cases side by side."""
    return all(len(split(text, SPACE)) == 2 and holds_value(text) for text in record.texts)


def _names_the_answers(header: Record, width: int) -> bool:
    """Return whether it does so outright, or leaves only the last column to hold them."""
    names = list(map(name_in, header.texts))
    has_output = any(map(OUTPUT.fullmatch, names))
    if width == 2:
        return has_output or not INPUT.fullmatch(names[-1]) or is_variable(names[-1])
    if len(names) != width:
        return has_output and names[0] == "inputs"
    return has_output or all(map(is_variable, names[:-1]))
