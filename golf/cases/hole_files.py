"""code.golf's own files of cases, with `< input` and `> output` lines."""

import re
from collections.abc import Sequence
from itertools import groupby

from golf.errors import GolfError
from golf.values import Case

FIRST_INPUT = re.compile(r"\s*<( |\n)")
ANSWER_OR_NEXT_INPUT = re.compile(r"(?m)^>( |$)|\n\n< ")


def looks_like_a_hole(text: str) -> bool:
    return bool(FIRST_INPUT.match(text) and ANSWER_OR_NEXT_INPUT.search(text))


def read_hole(text: str) -> list[Case]:
    """Return a case for each paragraph. As on the site, empty lines that open a side are lost."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip() and line[0] not in "<>":
            raise GolfError(f"line {number:,} of a code.golf file must start with < or >")
    runs = groupby(lines, key=lambda line: bool(line.strip()))
    paragraphs = [list(run) for has_text, run in runs if has_text]
    cases = [Case([_side(paragraph, "<")], _side(paragraph, ">")) for paragraph in paragraphs]
    if not any(case.expected for case in cases):
        raise GolfError("it has no `> ` lines: code.golf works this hole's answers out itself")
    return cases


def _side(lines: Sequence[str], mark: str) -> str:
    """Return the text of those lines that start with this mark."""
    marked = [line for line in lines if line.startswith(mark)]
    texts = [line.removeprefix(mark).removeprefix(" ") for line in marked]
    return "\n".join(texts).lstrip("\n")
