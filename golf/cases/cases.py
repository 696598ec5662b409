"""Cases from any file that `--cases` takes, known by its name and its content."""

import gc
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from golf.cases import hole_replies, kinds
from golf.cases.json_cases import json_lines, looks_like_json, read_json
from golf.cases.limits import Locator, check_contents, levels, numbered, saved_at, text_of
from golf.conventions.matching import Compare
from golf.errors import GolfError
from golf.values import Case

HAS_ITS_OWN_TYPES = "this kind of file states its own types; leave out --types"
NOTE = "#golf: "  # notes go last, so that the line numbers in them hold


class CaseFile(NamedTuple):
    cases: list[Case]
    left_out: Sequence[tuple[int, str]] = ()  # each line's number and text
    settings: Mapping[str, object] = {}  # those that the file itself implies, by their keys

    @property
    def compare(self) -> Compare:
        return Compare.EXACT if self.settings else likely_compare(self.cases)


class Content(Enum):
    """What the challenge's settings say that a file holds."""

    CASES = auto()
    OUTPUT = auto()
    TERMS = auto()
    HOLE = auto()


def read_cases(path: Path, types: str | None = None, content: Content = Content.CASES) -> CaseFile:
    if not path.is_dir() or content in (Content.OUTPUT, Content.TERMS):
        return parse_cases(saved_at(path), str(path), types, content)
    from golf.cases.file_pairs import read_pairs

    with _reading(str(path)):
        return CaseFile(read_pairs(path, types or _usual_types(content)))


def parse_cases(
    data: bytes, name: str, types: str | None = None, content: Content = Content.CASES
) -> CaseFile:
    """Only JSON may hold no cases. A file named as JSON is never taken for a pasted block."""
    with _reading(name):
        text, suffix = text_of(data), Path(name).suffix.lower()
        del data  # a million cases need the room
        if hole_replies.looks_like_a_reply(text):
            return _from_a_reply(text, types)
        place: Locator = numbered
        function, is_table = "", content in (Content.CASES, Content.HOLE)
        if is_table and (suffix in (".json", ".jsonl") or looks_like_json(text)):
            cases, place, function = read_json(text)
        elif not text.strip():
            raise GolfError("it is empty")
        elif is_table and not kinds.looks_like_hole(text):
            return _from_table(text, suffix, types, _usual_types(content))
        elif content == Content.CASES:
            raise GolfError("these are a code.golf hole's cases; give --rules code.golf")
        elif content == Content.OUTPUT:
            cases = [Case([], text.removesuffix("\n"))]
        else:
            cases = kinds.sequence(text) if content == Content.TERMS else kinds.hole(text)
        if types is not None:
            raise GolfError(HAS_ITS_OWN_TYPES)
        check_contents(cases, place)
        return CaseFile(cases, (), {"function": function} if function else {})


def _from_a_reply(text: str, types: str | None) -> CaseFile:
    if types is not None:
        raise GolfError(HAS_ITS_OWN_TYPES)
    cases, settings = hole_replies.hole_of(hole_replies.runs_in(text))
    check_contents(cases, numbered)
    return CaseFile(cases, (), settings)


def _usual_types(content: Content) -> str:
    """On code.golf an input is one argument, and it and its answer are text."""
    return "str -> str" if content == Content.HOLE else "? -> ?"


def _from_table(text: str, suffix: str, types: str | None, usual: str) -> CaseFile:
    from golf.cases.pasted.block import read_block
    from golf.cases.spreadsheet import read_spreadsheet

    if suffix in (".csv", ".tsv"):
        return CaseFile(*read_spreadsheet(text, types or usual))
    return CaseFile(*read_block(text, types, usual))


def likely_compare(cases: Sequence[Case]) -> Compare:
    """Halves and quarters come out exactly. Any other decimal has been rounded."""
    for depth, (values, classes) in enumerate(levels(case.expected for case in cases)):
        if depth == 0 and classes == {bool}:
            return Compare.DECISION
        if float in classes and any(type(v) is float and v * 1024 % 1 > 0 for v in values):
            return Compare.FLOAT
    return Compare.EXACT


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Names the file in any complaint. Cases hold no cycles, so collecting only wastes time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except GolfError as error:
        raise GolfError(f"{name}: {error}") from error
    finally:
        if was_collecting:
            gc.enable()


def mended(
    data: bytes, name: str, types: str | None, content: Content, edit: Callable[[str], str]
) -> CaseFile:
    """For `--edit`. The editor opens while the text is refused; saving it unchanged gives up."""
    text = text_of(data)
    settings: Mapping[str, object] = {}
    try:
        cases, left_out, settings = parse_cases(data, name, types, content)
        text, name, types, content = json_lines(cases).decode(), "edited.jsonl", None, Content.CASES
        notes = [f"left out line {number}: {line}" for number, line in left_out]
    except GolfError as error:
        notes = [str(error)]
    while True:
        shown = text.removesuffix("\n") + "".join(f"\n{NOTE}{note}" for note in notes) + "\n"
        saved = edit(shown)
        text = re.sub(rf"(?m)^{NOTE}.*\n?", "", saved)
        try:
            found = parse_cases(text.encode(), name, types, content)
            return found._replace(settings=settings or found.settings)
        except GolfError as error:
            if saved == shown:
                raise
            notes = [str(error)]
