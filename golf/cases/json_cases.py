"""Cases as JSON Lines, as a JSON list, or as an ARC task. Every `golf check` comes this way."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from golf.cases.limits import MOST_CASES, TOO_DEEP, Locator, numbered
from golf.errors import GolfError
from golf.source.paste import STRAYS
from golf.source.scoring import place_of
from golf.values import Case, decode, encode

FORM = '{"args": [1, 2], "expected": 3}'
ARC_PARTS = ("train", "test", "arc-gen")
LINE = re.compile(r"\S.*")


def json_lines(cases: Sequence[Case]) -> bytes:
    lines = bytearray()
    for args, expected, also in cases:
        others = f', "also": {encode(also)}' if also else ""
        lines += f'{{"args": {encode(args)}, "expected": {encode(expected)}{others}}}\n'.encode()
    return bytes(lines)


def looks_like_json(text: str) -> bool:
    """It opens with an object's key, or has one of ours behind a fence or a comment."""
    opening = r"""\s*+(\[\s*+)?\{\s*+["'\u201c][\w -]*["'\u201d]\s*:"""
    return bool(re.match(opening, text) or re.search(r'"(args|train)"\s*:', text[:1000]))


def read_json(text: str) -> tuple[list[Case], Locator, str]:
    """The cases, how to name one, and the name that they give the function."""

    def place(index: int) -> str:
        start = next(islice(LINE.finditer(text), index, None)).start()
        return place_of(start, text).partition(", ")[0]

    if re.match(r"\s*+(\{.*\}[^\S\n]*+\n\s*+\S|\Z)", text):
        records = (decoded(text, *line.span()) for line in LINE.finditer(text))
        return _from_records(records, place), place, ""
    whole = decoded(text, 0, len(text))
    if isinstance(whole, dict) and any(part in whole for part in ARC_PARTS):
        return _from_arc(whole), numbered, "p"
    return _from_records(whole if isinstance(whole, list) else [whole], numbered), numbered, ""


def decoded(text: str, start: int, end: int) -> Any:
    """Return the JSON value in this part of the text. An error names its place in the whole."""
    try:
        return decode(text[start:end])
    except RecursionError as error:
        raise GolfError(TOO_DEEP) from error
    except json.JSONDecodeError as error:
        stray = STRAYS.get(error.doc[error.pos : error.pos + 1])
        cause = f"this is {stray}" if stray else f"not valid JSON: {error.msg.removesuffix(' at')}"
        raise GolfError(f"{place_of(start + error.pos, text)}: {cause}") from error


def _from_records(records: Iterable[Any], place: Locator) -> list[Case]:
    """One at a time, since a record takes twice the room of its case."""
    cases: list[Case] = []
    for record in islice(records, MOST_CASES + 1):
        try:
            args, expected, also = record["args"], record["expected"], record.get("also", ())
        except (KeyError, TypeError):
            args = also = None
        if type(args) is not list or type(also) not in (list, tuple):
            raise GolfError(f"{place(len(cases))}: {_fault(record)}; a case is like {FORM}")
        cases.append(Case(args.copy(), expected, also))  # a copy has no room to spare
    return cases


def _fault(record: object) -> str:
    if not isinstance(record, dict):
        return "this is not an object"
    for key in "args", "expected":
        if key not in record:
            return f"key '{key}' is missing"
    return f"key '{'also' if isinstance(record['args'], list) else 'args'}' must be a list"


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
