"""A hole's runs and settings, from code.golf's replies to `POST /solution`."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from golf.cases.case_file import CaseFile
from golf.cases.json_cases import decoded
from golf.errors import GolfError
from golf.values import Case, Value

UNRUN_CODE = "\0"  # the site does not run this, but still replies with its runs
IGNORING_CASE = ("css-colors", "rijndael-s-box")  # from config/data/holes.toml; no reply says so


class SiteRun(NamedTuple):
    """The parts of one of a reply's runs that do not depend on the code."""

    arguments: tuple[str, ...]
    answer: str
    delimiter: str  # between items that may come in any order, if they may


def looks_like_a_reply(text: str) -> bool:
    """Return whether it is a JSON object with runs, and without the key of one of our cases."""
    is_an_object = re.match(r"\s*\{", text)
    if not is_an_object or not re.search(r'"runs"\s*:', text):
        return False
    return not re.search(r'"expected"\s*:', text)


def runs_in(text: str) -> list[SiteRun]:
    """Return a reply's runs. Raise GolfError if it is none, or if we lack its hole's judge."""
    reply = decoded(text, 0, len(text))
    runs = reply.get("runs") if isinstance(reply, dict) else None
    if not isinstance(runs, list) or not runs:
        raise GolfError("the reply has no runs")
    return [_run(fields, number) for number, fields in enumerate(runs, 1)]


def named(hole: CaseFile, name: str) -> CaseFile:
    """Return the hole with its name, and with what only that name can tell."""
    settings = {**hole.settings, "name": name}
    if name == "quine":
        return hole._replace(cases=[], settings=settings | {"kind": "quine"})
    if name in IGNORING_CASE:
        settings["compare"] = "ignore-case"
    return hole._replace(settings=settings)


def hole_of(runs: Sequence[SiteRun]) -> CaseFile:
    """Return the cases and the settings of the hole that gave these runs."""
    settings: dict[str, object] = {"rules": "code.golf", "compare": "exact"}
    first = runs[0]
    if first.answer == UNRUN_CODE:  # its answer is whatever code was sent
        return CaseFile([], settings=settings | {"kind": "quine"})
    if first.delimiter:
        settings |= {"compare": "any-order", "delimiter": first.delimiter}
    if not any(run.arguments for run in runs):
        return CaseFile([Case([], first.answer)], settings=settings | {"kind": "output"})
    cases = []
    for run in dict.fromkeys(runs):
        command_line: list[Value] = list(run.arguments)
        cases.append(Case([command_line], run.answer))
    return CaseFile(cases, settings=settings | {"runs": True})


def _run(fields: Any, number: int) -> SiteRun:
    if not isinstance(fields, dict):
        raise GolfError(f"run {number} is not an object")
    if fields.get("output_delimiter"):
        raise GolfError("this hole has several right answers, and a judge of its own to know them")
    arguments = fields.get("args") or []
    answer = fields.get("answer")
    delimiter = fields.get("multiset_item_delimiter") or ""
    if not isinstance(arguments, list) or not all(map(_is_an_argument, arguments)):
        raise GolfError(f"in run {number}, 'args' must be a list of texts with no null byte")
    if not isinstance(answer, str) or not isinstance(delimiter, str):
        raise GolfError(f"in run {number}, 'answer' and any delimiter must be text")
    if not answer.strip():
        raise GolfError(f"run {number} has a blank answer, which no entry could pass")
    return SiteRun(tuple(arguments), answer, delimiter)


def _is_an_argument(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value
