"""Finding a tip's pattern among the tokens of some code."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from golf.shorten.tips.brackets import follows_operand
from golf.shorten.tips.holes import EndFinder, Holes, end_finder, is_run, label_of
from golf.shorten.tips.parsing import Parse
from golf.shorten.tips.tokens import Tokens, token_at

AMBIGUOUS_STARTS = {"(", "[", "-", "*"}  # each means something else after an operand


class Match(NamedTuple):
    start: int
    end: int
    holes: Holes


class _Step(NamedTuple):
    """A hole of a pattern, with the tokens that follow it up to the next hole."""

    hole: str
    find_ends: EndFinder
    tokens: Tokens


_Fit = tuple[int, Holes]  # how far a pattern has come, and what its holes hold


def matches(pattern: Tokens, code: Parse, known: Holes) -> Iterator[Match]:
    """Yield each way in which the pattern fits a whole part of the code, from left to right.

    A hole that is in `known` must hold the same tokens here.
    """
    opening, steps = _split_at_holes(tuple(pattern))
    for start in _starts(pattern, code):
        first_hole = start + len(opening)
        if code.plain_tokens[start:first_hole] != opening:
            continue
        if is_run(pattern[-1]):
            fits = _fits(steps[:-1], code, first_hole, known)
            fits = _with_longest_run(steps[-1], fits, code, start)
        else:
            fits = _fits(steps, code, first_hole, known)
        for end, holes in fits:
            if not code.is_whole(start, end) or _is_false_start(pattern, code, start):
                continue
            # Brackets around a match are dropped, since they are put back where they are needed.
            if pattern[0] != "(" and code.is_group(start - 1, end + 1):
                yield Match(start - 1, end + 1, holes)
            elif not _leaves_a_branch(pattern, code, end):
                yield Match(start, end, holes)


def _starts(pattern: Tokens, code: Parse) -> list[int]:
    """Return the places at which it is worth trying the pattern."""
    if label := label_of(pattern[0]):
        return code.places_of.get(label, [])
    if len(pattern) > 1 and (label := label_of(pattern[1])):
        return code.operands_before.get(label, [])
    return sorted(code.part_ends)


def _is_false_start(pattern: Tokens, code: Parse, start: int) -> bool:
    """Return whether the tokens here mean something other than they do in the pattern.

    The slots of `for(a;b;c)` are not statements, the `x in l` of a loop is no test, the `[0]` of
    `a[0]` is not a list, and the `-b` of `a-b` is not negative.
    """
    if ";" in pattern and code.tokens[start - 2 : start] == ["for", "("]:
        return True
    if token_at(pattern, 1) == "in" and token_at(code.tokens, start - 1) == "for":
        return True
    return pattern[0] in AMBIGUOUS_STARTS and follows_operand(code.tokens, start, code.grammar)


def _leaves_a_branch(pattern: Tokens, code: Parse, end: int) -> bool:
    """Return whether a match that ends here would part an `if` from its `else`."""
    return pattern[0] == "if" and token_at(code.tokens, end) in ("else", "elif")


def _fits(steps: tuple[_Step, ...], code: Parse, start: int, known: Holes) -> list[_Fit]:
    """Return each way in which these steps fit, one after another, from this place on."""
    fits = [(start, known)]
    for step in steps:
        fits = _after_step(step, fits, code)
        if not fits:
            break
    return fits


def _after_step(step: _Step, fits: list[_Fit], code: Parse) -> list[_Fit]:
    """Return each way to carry these fits on over one more step."""
    hole, find_ends, tokens = step
    longer_fits = []
    for start, holes in fits:
        for end in find_ends(code, start):
            step_end = end + len(tokens)
            if code.plain_tokens[end:step_end] != tokens:
                continue
            value = _held(hole, code, start, end)
            if holes.get(hole, value) == value:
                longer_fits.append((step_end, holes | {hole: value}))
    return longer_fits


def _with_longest_run(step: _Step, fits: list[_Fit], code: Parse, match_start: int) -> list[_Fit]:
    """Return the one fit in which a pattern's final run takes all that it can, if there is one."""
    for start, holes in reversed(fits):
        for end in reversed(step.find_ends(code, start)):
            if code.is_whole(match_start, end):
                return [(end, holes | {step.hole: code.tokens[start:end]})]
    return []


def _held(hole: str, code: Parse, start: int, end: int) -> Tokens:
    """Return the tokens that a hole takes from this span. An operand leaves its brackets behind."""
    if code.is_group(start, end) and not is_run(hole):
        return code.tokens[start + 1 : end - 1]
    return code.tokens[start:end]


@cache
def _split_at_holes(pattern: tuple[str, ...]) -> tuple[Tokens, tuple[_Step, ...]]:
    """Return the tokens before the pattern's first hole, and a step for each hole."""
    opening: Tokens = []
    steps: list[_Step] = []
    for item in pattern:
        if find_ends := end_finder(item):
            steps.append(_Step(item, find_ends, []))
        elif steps:
            steps[-1].tokens.append(item)
        else:
            opening.append(item)
    return opening, tuple(steps)
