"""Cases from any file that `--cases` takes, known by its name and its content."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path

from golf.cases import hole_replies
from golf.cases.case_file import CaseFile, likely_compare
from golf.cases.hole_files import looks_like_a_hole, read_hole
from golf.cases.json_cases import looks_like_json, read_json
from golf.cases.limits import check_contents, check_table_size, numbered, saved_at, text_of
from golf.cases.tables.declared import TEXT, DeclaredTypes, parse_types
from golf.errors import GolfError
from golf.values import Case

__all__ = ["CaseFile", "Content", "likely_compare", "parse_cases", "read_cases"]

JSON_SUFFIXES = (".json", ".jsonl")
SPREADSHEET_SUFFIXES = (".csv", ".tsv")


class Content(Enum):
    """What the challenge's settings say that a file holds."""

    CASES = auto()  # inputs with their answers
    OUTPUT = auto()  # the one text to print
    TERMS = auto()  # of a sequence
    HOLE = auto()  # the cases of a challenge on code.golf, which are text


def read_cases(path: Path, types: str | None = None, content: Content = Content.CASES) -> CaseFile:
    """Return the cases in a file, or in a folder of .in and .out files. `types` is `--types`."""
    if not path.is_dir() or content in (Content.OUTPUT, Content.TERMS):
        return parse_cases(saved_at(path), str(path), types, content)
    from golf.cases.file_pairs import read_pairs

    with _reading(str(path)):
        return CaseFile(read_pairs(path, _declared(types, content)))


def parse_cases(
    data: bytes, name: str, types: str | None = None, content: Content = Content.CASES
) -> CaseFile:
    """Return the cases in a file of this name. Unless it is JSON, it must have at least one."""
    with _reading(name):
        text = text_of(data)
        del data  # a million cases need the room
        suffix = Path(name).suffix.lower()
        found = _with_own_types(text, suffix, content)
        if found is None:
            return _with_types_worked_out(text, suffix, types, content)
        if types is not None:
            raise GolfError("this kind of file states its own types; leave out --types")
        return found


def _with_own_types(text: str, suffix: str, content: Content) -> CaseFile | None:
    """Return the cases of a file that needs no types worked out, or None for any other file."""
    if hole_replies.looks_like_a_reply(text):
        return _checked(hole_replies.hole_of(hole_replies.runs_in(text)))
    holds_cases = content in (Content.CASES, Content.HOLE)
    if holds_cases and (suffix in JSON_SUFFIXES or looks_like_json(text)):
        return read_json(text)
    if not text.strip():
        raise GolfError("it is empty")
    if content == Content.OUTPUT:
        return CaseFile([Case([], text.removesuffix("\n"))])
    if holds_cases and looks_like_a_hole(text):
        if content != Content.HOLE:
            raise GolfError("these are a code.golf hole's cases; give --rules code.golf")
        return _checked(CaseFile(read_hole(text)))
    return None


def _checked(found: CaseFile) -> CaseFile:
    check_contents(found.cases, numbered)
    return found


def _declared(types: str | None, content: Content) -> DeclaredTypes:
    if types is not None:
        return parse_types(types)
    if content == Content.HOLE:
        return DeclaredTypes([TEXT], TEXT, is_implied_by_hole=True)
    return DeclaredTypes()


def _with_types_worked_out(text: str, suffix: str, types: str | None, content: Content) -> CaseFile:
    """Return the cases of a sequence, a spreadsheet or a pasted block."""
    # Every `golf check` loads this module, and these are slow to import.
    from golf.cases.pasted.block import read_block
    from golf.cases.sequences import read_sequence
    from golf.cases.spreadsheet import read_spreadsheet

    check_table_size(text)
    declared = _declared(types, content)
    is_spreadsheet = suffix in SPREADSHEET_SUFFIXES
    if content == Content.TERMS:
        found = read_sequence(text, declared, is_spreadsheet)
    elif is_spreadsheet:
        found = read_spreadsheet(text, declared)
    else:
        found = read_block(text, declared)
    return CaseFile(found.cases, found.left_out)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Put the file's name before any complaint, and pause the garbage collector.

    Cases hold no reference cycles, so looking for any among them only wastes time.
    """
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except GolfError as error:
        error.args = (f"{name}: {error}",)
        raise
    finally:
        if was_collecting:
            gc.enable()
