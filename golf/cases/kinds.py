"""Files that are no table of cases: a fixed output, a sequence's terms, a code.golf hole."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from golf.errors import GolfError
from golf.text import shortened
from golf.values import Case, Value, decode

TERM = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
FRACTION = re.compile(r"-?[0-9]+/[1-9][0-9]*")
B_FILE_LINE = re.compile(r"(-?[0-9]+)\s+(\S+)")


def sequence(text: str) -> list[Case]:
    """A b-file is known by its first lines, so that a flaw further down is an error."""
    stripped = enumerate(map(str.strip, text.replace("\u2212", "-").split("\n")), 1)
    lines = [(number, line) for number, line in stripped if line and not re.match("#|```", line)]
    is_b_file = len(lines) > 1 and all(B_FILE_LINE.fullmatch(line) for _, line in lines[:3])
    if lines:
        lines[-1] = lines[-1][0], re.sub(r"(\.\.\.?|\u2026)?[\]}]?\.?$", "", lines[-1][1])
        lines[0] = lines[0][0], lines[0][1].lstrip("[{")
    terms = _indexed_terms(lines) if is_b_file else _listed_terms(lines)
    if not terms:
        raise GolfError("there are no terms in it")
    offset = int(lines[0][1].split()[0]) if is_b_file else 0
    return [Case([index], _term(*placed)) for index, placed in enumerate(terms, offset)]


def _term(line: int, text: str) -> Value:
    """A fraction stays text, as it does in a pasted block."""
    if FRACTION.fullmatch(text):
        return text
    if not TERM.fullmatch(text):
        raise GolfError(f"line {line:,}: the term `{shortened(text, 50)}` is not a number")
    number: Value = decode(text)
    return number


def _indexed_terms(lines: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    terms = []
    filled = [(number, line) for number, line in lines if line]
    for index, (number, line) in enumerate(filled, int(filled[0][1].split()[0])):
        found = B_FILE_LINE.fullmatch(line)
        if not found:
            raise GolfError(f"line {number:,}: each line of a b-file is an index and a term")
        if int(found[1]) != index:
            raise GolfError(f"line {number:,}: the b-file has a gap: index {index} should be here")
        terms.append((number, found[2]))
    return terms


def _listed_terms(lines: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    text = "\n".join(line for _, line in lines)
    grouped = re.search(r"\d,\d{3}\b", text)
    if grouped and not re.search(r"\d,(?!\d{3}\b)\d", text) and re.search(r"\d,?\s+\d", text):
        number = lines[text.count("\n", 0, grouped.start())][0]
        raise GolfError(f"line {number:,}: a comma may part terms or thousands; delete the latter")
    return [(number, term) for number, line in lines for term in re.findall(r"[^\s,]+", line)]


def looks_like_hole(text: str) -> bool:
    return bool(re.match(r"\s*<( |\n)", text) and re.search(r"(?m)^>( |$)|\n\n< ", text))


def hole(text: str) -> list[Case]:
    """As code.golf reads it: a paragraph is a case, and empty lines that open a side are lost."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip() and line[0] not in "<>":
            raise GolfError(f"line {number:,} of a code.golf file must start with < or >")
    runs = [list(run) for is_case, run in groupby(lines, lambda x: bool(x.strip())) if is_case]
    cases = [Case([_side(run, "<")], _side(run, ">")) for run in runs]
    if not any(case.expected for case in cases):
        raise GolfError("it has no `> ` lines: code.golf works this hole's answers out itself")
    return cases


def _side(lines: Sequence[str], mark: str) -> str:
    return "\n".join(line[1:].removeprefix(" ") for line in lines if line[0] == mark).lstrip("\n")


def other_kind(text: str, is_table: bool) -> str:
    """Advice for a refused block that looks like one of these files, or nothing."""
    with suppress(GolfError):
        if len(sequence(text)) > 3:
            return "; for the terms of a sequence, give --kind sequence"
    has_marks = re.search(r"(?i)\w\W{0,9}([-=]>|\u2192)|\b(in|out)put|\btru(thy|e:)", text)
    return "" if is_table or has_marks else "; if it is the one text to print, give --kind output"
