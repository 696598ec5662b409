"""The holes in a tip, such as `$A`, and which tokens each can hold. docs/tips.md lists them."""

import re
from collections.abc import Callable
from functools import cache, partial

from golf.shorten.tips.parsing import Parse
from golf.shorten.tips.tokens import Tokens, depths

Holes = dict[str, Tokens]  # what each hole holds
EndFinder = Callable[[Parse, int], list[int]]  # where a hole can end, if it begins at this place

HOLE = re.compile(r"\$+\w+")
# The holes that hold one token, with its kind. A kind goes by the name of its first hole.
KIND_OF_HOLE = {
    "$1": "$1",
    "$2": "$1",
    "$op": "$op",
    "$cmp": "$cmp",
    "$cmp2": "$cmp",
    "$text": "$text",
    "$text2": "$text",
}
# The holes that hold two or more tokens of one kind, parted by commas.
KIND_OF_LIST = {"$words": "$text", "$numbers": "$1"}
HOLES_FOR_LOOPS = {"$$F", "$$G"}  # no other run goes past a `for`, so `[$$A]` is no comprehension
STATEMENT_BOUNDARIES = {";", "{", "}", "{{", "}}", "end"}


def is_run(item: str) -> bool:
    """Return whether this item of a pattern holds any number of tokens, as `$$A` and `$$$S` do."""
    return item.startswith("$$")


@cache
def label_of(item: str) -> str:
    """Return the token, or the kind of token, that an item of a pattern needs: `$1` for `$2`.

    A hole that can hold all sorts of tokens has an empty label.
    """
    if HOLE.fullmatch(item):
        return KIND_OF_HOLE.get(item, "")
    return item


def end_finder(item: str) -> EndFinder | None:
    """Return the function that finds where this hole can end, or None if the item is no hole."""
    if not HOLE.fullmatch(item):
        return None
    if item in KIND_OF_HOLE:
        return partial(_token_end, KIND_OF_HOLE[item])
    if item in KIND_OF_LIST:
        return partial(_list_ends, KIND_OF_LIST[item])
    if item.startswith("$$$"):
        return _statement_ends
    if item.startswith("$$"):
        return partial(_run_ends, item in HOLES_FOR_LOOPS)
    if item == "$S":
        return _part_ends
    return _expression_ends if item.isupper() else _name_end


def _token_end(kind: str, code: Parse, start: int) -> list[int]:
    return [start + 1] if code.kinds[start] == kind else []


def _name_end(code: Parse, start: int) -> list[int]:
    return [start + 1] if start in code.names else []


def _part_ends(code: Parse, start: int) -> list[int]:
    return code.part_ends.get(start, [])


def _expression_ends(code: Parse, start: int) -> list[int]:
    return code.expression_ends.get(start, [])


def _list_ends(kind: str, code: Parse, start: int) -> list[int]:
    ends = []
    place = start
    while code.kinds[place] == kind:
        ends.append(place + 1)
        if code.plain_tokens[place + 1] != ",":
            break
        place += 2
    return ends[1:]  # since one item is no list


def _run_ends(may_hold_loops: bool, code: Parse, start: int) -> list[int]:
    """Return the ends of the runs that close their brackets and stay within one statement."""
    ends = [start]
    for place, depth in depths(code.tokens, start):
        token = code.tokens[place]
        if depth == 0:
            if token == ";" or (token == "for" and not may_hold_loops):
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
