"""Finding a tip's pattern among the tokens of some code."""

from collections.abc import Iterator
from typing import NamedTuple

from golf.shorten.tips.brackets import follows_operand
from golf.shorten.tips.holes import Holes, end_finder, is_run
from golf.shorten.tips.parsing import Parse
from golf.shorten.tips.tokens import Tokens, token_at


class Match(NamedTuple):
    start: int
    end: int
    holes: Holes


def matches(pattern: Tokens, code: Parse, known: Holes) -> Iterator[Match]:
    """Yield each way in which the pattern fits a whole part of the code, from left to right.

    A hole that is in `known` must hold the same tokens here.
    """
    for start in _starts(pattern, code):
        fits = _fits(pattern, code, start, known)
        if not fits or _is_false_start(pattern, code, start):
            continue
        whole_fits = [(end, holes) for end, holes in fits if code.is_whole(start, end)]
        if is_run(pattern[-1]):  # it takes all that it can
            whole_fits = whole_fits[-1:]
        for end, holes in whole_fits:
            if pattern[0] != "(" and _is_group(code, start - 1, end + 1):
                yield Match(start - 1, end + 1, holes)
            elif not _leaves_a_branch(pattern, code, end):
                yield Match(start, end, holes)


def _starts(pattern: Tokens, code: Parse) -> list[int]:
    """Return the places at which it is worth trying the pattern."""
    for item in pattern[:2]:
        if not item.startswith("$"):
            return sorted(code.starts_near.get(item, ()))
    return sorted(code.operand_ends)


def _is_false_start(pattern: Tokens, code: Parse, start: int) -> bool:
    """Return whether the tokens here mean something other than they do in the pattern.

    The slots of `for(a;b;c)` are not statements, and the `[0]` of `a[0]` is not a list.
    """
    if ";" in pattern and code.tokens[start - 2 : start] == ["for", "("]:
        return True
    return pattern[0] in ("(", "[") and follows_operand(code.tokens, start, code.grammar)


def _leaves_a_branch(pattern: Tokens, code: Parse, end: int) -> bool:
    """Return whether a match that ends here would part an `if` from its `else`."""
    return pattern[0] == "if" and token_at(code.tokens, end) in ("else", "elif")


def _is_group(code: Parse, start: int, end: int) -> bool:
    """Return whether these tokens are one operand in round brackets.

    Such brackets are dropped from a match, since they are put back wherever they are needed.
    """
    return (
        token_at(code.tokens, start) == "("
        and end in code.operand_ends.get(start, ())
        and end - 1 in code.operand_ends.get(start + 1, ())
        and not follows_operand(code.tokens, start, code.grammar)
    )


def _fits(pattern: Tokens, code: Parse, start: int, holes: Holes) -> list[tuple[int, Holes]]:
    """Return each way in which the pattern fits from here on: its end, and what its holes hold."""
    place = start
    for index, item in enumerate(pattern):
        if end_finder(item):
            return _fits_from_hole(item, pattern[index + 1 :], code, place, holes)
        if item != code.plain_tokens[place]:
            return []
        place += 1
    return [(place, holes)]


def _fits_from_hole(
    hole: str, rest: Tokens, code: Parse, start: int, holes: Holes
) -> list[tuple[int, Holes]]:
    """Return the fits of a pattern that is this hole and then `rest`."""
    find_ends = end_finder(hole)
    assert find_ends
    is_before_token = bool(rest) and not end_finder(rest[0])
    fits = []
    for end in find_ends(code, start):
        if is_before_token and code.plain_tokens[end] != rest[0]:
            continue  # this only saves time, as most ends fail here
        if not is_run(hole) and _is_group(code, start, end):
            value = code.tokens[start + 1 : end - 1]
        else:
            value = code.tokens[start:end]
        if hole not in holes or holes[hole] == value:
            fits += _fits(rest, code, end, holes | {hole: value})
    return fits
