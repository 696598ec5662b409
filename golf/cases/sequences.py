"""A sequence's terms: a list of them, or rows of an index and a term, as in an OEIS b-file."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from golf.cases import spreadsheet
from golf.cases.tables import sheet_numbers
from golf.cases.tables.converting import values_of
from golf.cases.tables.declared import DeclaredTypes
from golf.cases.tables.headers import Record
from golf.cases.tables.literals import counts_from
from golf.cases.tables.offers import read_or_offer
from golf.cases.tables.patterns import FRACTION
from golf.cases.tables.reading import TableCases
from golf.cases.tables.table import Cell, Misfit, RawColumn, excerpt
from golf.errors import GolfError
from golf.values import Case, Scalar, Type, Value, decode

NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
INDEX = re.compile(r"(?P<whole>-?[0-9]+)(\.0)?")
INDEX_AND_TERM = re.compile(r"(-?[0-9]+)(?:\s*+[,;]\s*+|\s++)([^\s,;]+)")
HEADER = re.compile(r"[^\W\d]([^\d]*|.*:)")  # such as `n a(n)` or `The first 20:`
UNNAMED_SERIES = ["", "0"]  # the header that pandas gives it
COMMENT = "#"
FENCE = "```"
ENDING = re.compile(r"(\.\.\.?|\u2026)?[\]}]?\.?$")  # such as `...]` or a full stop
TERM = re.compile(r"[^\s,]+")
COMMA_AND_THREE_DIGITS = re.compile(r"\d,\d{3}\b")
OTHER_TIGHT_COMMA = re.compile(r"\d,(?!\d{3}\b)\d")
SPACE_BETWEEN_TERMS = re.compile(r"\d,?\s+\d")

INDEX_TYPE = Type(Scalar.INT)
FIRST_ROWS = 3  # if these are each an index and a term, then every later row must be
FEWEST_TERMS = 4  # before a run of numbers is taken for a sequence, or for its indices


class WrittenTerms(NamedTuple):
    """The terms that were found in a file, while they are still text."""

    cells: list[Cell]
    first_index: int = 0
    left_out: Sequence[tuple[int, str]] = ()  # the number and text of each header and comment


def read_sequence(text: str, declared: DeclaredTypes, is_spreadsheet: bool) -> TableCases:
    """Return a case for each term, numbered from 0 unless the file has indices."""
    if declared.arguments not in (None, [INDEX_TYPE]):
        raise GolfError("a sequence's one argument is its index; give --types as in '? -> int'")
    text = text.replace("\u2212", "-")
    terms, first_index, left_out = _terms_in_sheet(text) if is_spreadsheet else _terms_in_text(text)
    if not terms:
        raise GolfError("there are no terms in it")
    column = RawColumn(terms, text_beside="", template="? -> {}", has_exact_cells=is_spreadsheet)

    def read(declared: DeclaredTypes) -> TableCases:
        values = values_of(terms, declared.answer) if declared.answer else _numbers(column)
        cases = [Case([index], term) for index, term in enumerate(values, first_index)]
        return TableCases(cases, [term.line for term in terms], left_out)

    return read_or_offer(read, declared)


def is_sequence(text: str) -> bool:
    """Return whether it can be read as enough terms to be surely meant as a sequence."""
    try:
        found = read_sequence(text, DeclaredTypes(), is_spreadsheet=False)
    except GolfError:
        return False
    return len(found.cases) >= FEWEST_TERMS


def _terms_in_sheet(text: str) -> WrittenTerms:
    """Read one row or one column of terms, or else two columns with the indices first."""
    records = spreadsheet.without_empty_columns(spreadsheet.records_in(text))
    headers = list(takewhile(_has_no_term, records))
    rows = [record.cells for record in records[len(headers) :]]
    if headers and _is_over_row_numbers(headers[-1]):
        rows = [row[1:] for row in rows]
    if len(rows) <= 1 or all(len(row) == 1 for row in rows):
        found = WrittenTerms([_stripped(cell) for row in rows for cell in row])
    else:
        found = _indexed_terms(rows)
    left_out = [(header.lines[0], ", ".join(header.texts)) for header in headers]
    return found._replace(left_out=left_out)


def _has_no_term(record: Record) -> bool:
    texts = [text.strip() for text in record.texts]
    return texts == UNNAMED_SERIES or not any(map(NUMBER.fullmatch, texts))


def _is_over_row_numbers(header: Record) -> bool:
    """Return whether an unnamed column comes before the indices and the terms."""
    return len(header.cells) > 2 and bool(spreadsheet.UNNAMED.fullmatch(header.texts[0]))


def _terms_in_text(text: str) -> WrittenTerms:
    lines = []
    left_out = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(COMMENT):
            left_out.append((number, line))
        elif line and not line.startswith(FENCE):
            lines.append(Cell(number, line))
    if len(lines) > 1 and HEADER.fullmatch(lines[0].text):
        header = lines.pop(0)
        left_out.append((header.line, header.text))
    return _terms_in_lines(_without_brackets(lines))._replace(left_out=sorted(left_out))


def _terms_in_lines(lines: Sequence[Cell]) -> WrittenTerms:
    rows = list(map(_index_and_term, lines))
    if len(rows) > 1 and all(len(row) == 2 for row in rows[:FIRST_ROWS]):
        return _indexed_terms(rows)
    if len(lines) == 2:
        _check_not_indices(lines[0])
    return WrittenTerms(_listed_terms(lines))


def _without_brackets(lines: Sequence[Cell]) -> list[Cell]:
    """Take off the brackets around the whole list, and the dots that say that it goes on."""
    if not lines:
        return []
    lines = [lines[0].holding(lines[0].text.lstrip("[{")), *lines[1:]]
    lines[-1] = lines[-1].holding(ENDING.sub("", lines[-1].text))
    return [line for line in lines if line.text]


def _index_and_term(line: Cell) -> Sequence[Cell]:
    """Return the two, or the line alone if it is not a row of a b-file."""
    found = INDEX_AND_TERM.fullmatch(line.text)
    return list(map(line.holding, found.groups())) if found else [line]


def _indexed_terms(rows: Sequence[Sequence[Cell]]) -> WrittenTerms:
    indices: list[int] = []
    for row in rows:
        index = INDEX.fullmatch(row[0].text.strip())
        if len(row) != 2 or not index:
            raise Misfit(row[0].line, "each row must be an index and a term")
        if indices and int(index["whole"]) != indices[-1] + 1:
            cause = f"the indices have a gap: {indices[-1] + 1} should be here"
            raise Misfit(row[0].line, cause)
        indices.append(int(index["whole"]))
    return WrittenTerms([_stripped(term) for _, term in rows], first_index=indices[0])


def _stripped(cell: Cell) -> Cell:
    return cell.holding(cell.text.strip())


def _listed_terms(lines: Sequence[Cell]) -> list[Cell]:
    whole = "\n".join(line.text for line in lines)
    if SPACE_BETWEEN_TERMS.search(whole) and not OTHER_TIGHT_COMMA.search(whole):
        for line in lines:
            if COMMA_AND_THREE_DIGITS.search(line.text):
                raise Misfit(line.line, "a comma may part terms or thousands; delete the latter")
    return [line.holding(term) for line in lines for term in TERM.findall(line.text)]


def _check_not_indices(line: Cell) -> None:
    """Refuse a first line that counts up, since it may be the indices of the terms below it."""
    words = TERM.findall(line.text)
    if len(words) < FEWEST_TERMS:
        return
    if counts_from(0, words) or counts_from(1, words):
        raise Misfit(line.line, "delete this if it is the indices; if not, join it to the next")


def _numbers(terms: RawColumn) -> list[Value]:
    """Return the terms as numbers. A fraction stays text, as it does in a pasted block."""
    if terms.has_exact_cells:
        sheet_numbers.check_are_plain(terms)
    for term in terms.cells:
        if not NUMBER.fullmatch(term.text) and not FRACTION.fullmatch(term.text):
            raise Misfit(term.line, f"{excerpt(term.text)} is not a number")
    sheet_numbers.check_not_rounded(terms.cells)
    if sheet_numbers.are_integers(terms.cells):
        return values_of(terms.cells, Type(Scalar.INT))
    return [text if "/" in text else decode(text) for text in terms.texts]
