"""Cases as JSON Lines, as a JSON list, or as an ARC task. Every `golf check` comes this way."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from golf.cases.case_file import CaseFile
from golf.cases.limits import MOST_CASES, TOO_DEEP, Locator, check_contents, numbered
from golf.errors import GolfError
from golf.source.paste import STRAYS
from golf.source.scoring import line_of, place_of
from golf.values import Case, decode, encode

EXAMPLE = '{"args": [1, 2], "expected": 3}'
ARC_PARTS = ("train", "test", "arc-gen")
ARC_FUNCTION = "p"

FILLED_LINE = re.compile(r"\S.*")
# As in `{"args":` or `[{"args":`. The wrong quotes match too, so that they can be complained of.
OPENING_KEY = re.compile(r"""\s*+(\[\s*+)?\{\s*+["'\u201c][\w -]*["'\u201d]\s*:""")
KNOWN_KEY = re.compile(r'"(args|train)"\s*:')
LONGEST_PREAMBLE = 1000  # characters, of a fence or a comment that may come before the first key
# The first line is a whole object and more follows, or else there is nothing at all.
START_OF_JSON_LINES = re.compile(r"\s*+(\{.*\}[^\S\n]*+\n\s*+\S|\Z)")


def json_lines(cases: Sequence[Case]) -> bytes:
    """Return the cases as they are stored in cases.jsonl."""
    lines = bytearray()
    for args, expected, also in cases:
        fields = f'"args": {encode(args)}, "expected": {encode(expected)}'
        if also:
            fields += f', "also": {encode(also)}'
        lines += f"{{{fields}}}\n".encode()
    return bytes(lines)


def looks_like_json(text: str) -> bool:
    """Return whether it opens with an object's key, or has one of ours near its start."""
    return bool(OPENING_KEY.match(text) or KNOWN_KEY.search(text[:LONGEST_PREAMBLE]))


def read_json(text: str) -> CaseFile:
    """Return the cases in JSON Lines or in one JSON value. Raise GolfError at a faulty one."""
    place: Locator
    if START_OF_JSON_LINES.match(text):
        place = partial(_line_of_case, text)
        records = (decoded(text, *line.span()) for line in FILLED_LINE.finditer(text))
        found = CaseFile(_from_records(records, place))
    else:
        place = numbered
        found = _from_one_value(decoded(text, 0, len(text)))
    check_contents(found.cases, place)
    return found


def decoded(text: str, start: int, end: int) -> Any:
    """Return the JSON value in this part of the text. An error names its place in the whole."""
    try:
        return decode(text[start:end])
    except RecursionError as error:
        raise GolfError(TOO_DEEP) from error
    except json.JSONDecodeError as error:
        raise GolfError(f"{place_of(start + error.pos, text)}: {_cause_of(error)}") from error


def _cause_of(error: json.JSONDecodeError) -> str:
    character = error.doc[error.pos : error.pos + 1]
    if character in STRAYS:
        return f"this is {STRAYS[character]}"
    return f"not valid JSON: {error.msg.removesuffix(' at')}"


def _line_of_case(text: str, index: int) -> str:
    """Return the place of the case with this index in JSON Lines, such as "line 7"."""
    line = next(islice(FILLED_LINE.finditer(text), index, None))
    return f"line {line_of(line.start(), text)}"


def _from_one_value(value: Any) -> CaseFile:
    """Return the cases of an ARC task, of a list of records, or of a single record."""
    if isinstance(value, dict) and any(part in value for part in ARC_PARTS):
        return CaseFile(_from_arc(value), settings={"function": ARC_FUNCTION})
    records = value if isinstance(value, list) else [value]
    return CaseFile(_from_records(records, numbered))


def _from_records(records: Iterable[Any], place: Locator) -> list[Case]:
    """Return a case for each record.

    The records are taken one at a time, since each needs twice the memory of its case.
    """
    cases: list[Case] = []
    for record in islice(records, MOST_CASES + 1):  # enough to know that there are too many
        try:
            args = record["args"]
            expected = record["expected"]
            also = record.get("also", ())
            is_sound = type(args) is list and type(also) in (list, tuple)
        except (KeyError, TypeError):
            is_sound = False
        if not is_sound:
            raise GolfError(f"{place(len(cases))}: {_fault_in(record)}; a case is like {EXAMPLE}")
        cases.append(
            Case(args.copy(), expected, also)
        )  # a parsed list has spare room; a copy has none
    return cases


def _fault_in(record: object) -> str:
    """Return what is wrong with a record that is known to be no case."""
    if not isinstance(record, dict):
        return "this is not an object"
    for key in "args", "expected":
        if key not in record:
            return f"key '{key}' is missing"
    if not isinstance(record["args"], list):
        return "key 'args' must be a list"
    return "key 'also' must be a list"


def _from_arc(task: dict[str, Any]) -> list[Case]:
    cases: list[Case] = []
    for part in ARC_PARTS:
        try:
            cases += [Case([pair["input"]], pair["output"]) for pair in task.get(part, ())]
        except (KeyError, TypeError) as error:
            raise GolfError(f"key '{part}' must list objects with 'input' and 'output'") from error
    if not cases:
        raise GolfError("this ARC task has no cases")
    return cases
