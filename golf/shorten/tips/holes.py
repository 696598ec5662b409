"""The holes in a tip, such as `$A`, and which tokens each can hold. docs/tips.md lists them."""

import re
from collections.abc import Callable
from functools import cache, partial

from golf.shorten.tips.parsing import Parse
from golf.shorten.tips.tokens import Tokens, depths, token_at

Holes = dict[str, Tokens]  # what each hole holds
EndFinder = Callable[[Parse, int], list[int]]  # where a hole can end, if it begins at this place

HOLE = re.compile(r"\$+(?:[A-Za-z]|1(?:less|more)?|text2?|words|fields|op|cmp2?|new)\b")
STRING = re.compile(r"""f?(["'`])(?P<contents>.*)\1""", re.S)
COMPARISON = re.compile(r"[<>]=?|[=!]=")
HOLES_OF_ONE_TOKEN = {
    "$1": re.compile(r"0|[1-9]\d{0,17}"),  # within 64 bits
    "$op": re.compile(r"[-+*/%&|^]|//|\*\*|<<|>>"),
    "$cmp": COMPARISON,
    "$cmp2": COMPARISON,
    "$text": STRING,
    "$text2": STRING,
}
STATEMENT_BOUNDARIES = {";", "{", "}", "{{", "}}", "end"}


def is_run(item: str) -> bool:
    """Return whether this item of a pattern holds any number of tokens, as `$$A` and `$$$S` do."""
    return item.startswith("$$")


@cache
def end_finder(item: str) -> EndFinder | None:
    """Return the function that finds where this hole can end, or None if the item is no hole."""
    if not HOLE.fullmatch(item):
        return None
    if item in HOLES_OF_ONE_TOKEN:
        return partial(_token_end, HOLES_OF_ONE_TOKEN[item])
    if item == "$words":
        return _word_ends
    if item.startswith("$$$"):
        return _statement_ends
    if item.startswith("$$"):
        return _run_ends
    return _operand_ends if item.isupper() else _name_end


def _token_end(form: re.Pattern[str], code: Parse, start: int) -> list[int]:
    return [start + 1] if form.fullmatch(token_at(code.tokens, start)) else []


def _name_end(code: Parse, start: int) -> list[int]:
    return [start + 1] if start in code.names else []


def _operand_ends(code: Parse, start: int) -> list[int]:
    return code.operand_ends.get(start, [])


def _word_ends(code: Parse, start: int) -> list[int]:
    """Return the ends of the runs that have only strings and commas."""
    ends = [start]
    for token in code.tokens[start:]:
        if token != "," and not STRING.fullmatch(token):
            break
        ends.append(ends[-1] + 1)
    return ends


def _run_ends(code: Parse, start: int) -> list[int]:
    """Return the ends of the runs that close their brackets and stay within one statement."""
    ends = [start]
    for place, depth in depths(code.tokens, start):
        token = code.tokens[place]
        if depth == 0:
            if token == ";":
                break
            ends.append(place + 1)
        elif depth == 1 and token == "{{":
            break
    return ends


def _statement_ends(code: Parse, start: int) -> list[int]:
    """Return the ends of the runs of whole statements. The last is the end of their block."""
    ends = [start]
    ends += [place + 1 for place, depth in depths(code.tokens, start) if depth == 0]
    block_end = ends.pop()
    boundaries = [end for end in ends if _is_between_statements(code.tokens, end)]
    return [*boundaries, block_end]


def _is_between_statements(tokens: Tokens, place: int) -> bool:
    return tokens[place - 1] in STATEMENT_BOUNDARIES or tokens[place] in STATEMENT_BOUNDARIES
