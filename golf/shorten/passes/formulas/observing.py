"""Finding out which values would do in place of a piece.

The piece is watched, to see the values that it takes. Then the entry is run with another value put
in place of each. That is how `241-4*d` can become `241%d`, although the two differ for most `d`.
"""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple, TypeGuard

from golf.search.grammar import WIDE
from golf.search.table import Goal
from golf.shorten import watching
from golf.shorten.passes.formulas.pieces import Piece, integers_in, variables_in
from golf.shorten.proposing import Work
from golf.shorten.screen.cases import ScreenCase
from golf.shorten.screen.screen import Screen
from golf.shorten.watching import Sighting

MOST_NAMES = 26  # that are watched, which is all that a golfed entry has
MOST_SIGHTINGS = 32  # that are used from one case
MOST_LITERALS = 4  # of the entry's own, that are tried as a modulus or a threshold
MOST_TRIALS = 1200  # for one observation, after which a piece is taken to need its own values
TRIALS_IN_A_TURN = 300  # after which other passes may have theirs
USUAL_CASE = 300  # characters; a trial on a longer case counts for more than a candidate

FAR = 1_000_000  # if a value past this would do, so would any
SMALL = range(-16, 66)  # these are all tried where only some values would do
AROUND = 12  # and so is any that is this close to the piece's own


class Requirement(NamedTuple):
    """What an expression must give in place of the piece, when the variables have these values."""

    variables: Mapping[str, int]  # the names and calls that were integers
    value: int  # the piece's own
    goal: Goal  # the values that would have done as well


class Occasion(NamedTuple):
    """The piece takes this value in this case, perhaps many times."""

    case: ScreenCase
    value: int


Verdicts = dict[int, bool]  # for each value that has been tried, whether it would do


def observed(
    piece: Piece, cases: Sequence[ScreenCase], screen: Screen
) -> Generator[Work, None, list[Requirement] | None]:
    """Return what the piece does in these cases, or None if it is no integer or cannot be seen."""
    names = variables_in(piece.code)[:MOST_NAMES]
    variables = [*piece.calls, *names]
    seen = _watched(piece, variables, cases, screen)
    if seen is None and piece.calls:  # to make a call twice may change the answer
        variables = names
        seen = _watched(piece, variables, cases, screen)
    yield Work(sum(map(_cost, cases)))
    if seen is None:
        return None

    sightings = []
    for case, in_case in zip(cases, seen, strict=True):
        for value, their_values in in_case[:MOST_SIGHTINGS]:
            if not _is_searchable(value):
                return None
            sightings.append((Occasion(case, value), _integers_among(variables, their_values)))
    verdicts = yield from _explored(piece, [occasion for occasion, _ in sightings], screen)
    return [
        Requirement(integers, occasion.value, _goal(verdicts[occasion]))
        for occasion, integers in sightings
    ]


def _watched(
    piece: Piece, variables: Sequence[str], cases: Sequence[ScreenCase], screen: Screen
) -> list[list[Sighting]] | None:
    return watching.sightings(_in_place(piece), variables, cases, screen)


def _in_place(piece: Piece) -> watching.PieceInPlace:
    """Return the piece as one operand. So the `-b+c` in `a-b+c` is watched as `a+(0-b+c)`."""
    if piece.is_signed:
        return watching.PieceInPlace(f"{piece.before}+", f"0{piece.text}", piece.after)
    return watching.PieceInPlace(piece.before, piece.text, piece.after)


def _is_searchable(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and abs(value) <= WIDE


def _integers_among(names: Sequence[str], values: Sequence[object]) -> dict[str, int]:
    pairs = zip(names, values, strict=False)
    return {name: value for name, value in pairs if _is_searchable(value)}


def _explored(
    piece: Piece, occasions: Sequence[Occasion], screen: Screen
) -> Generator[Work, None, dict[Occasion, Verdicts]]:
    """Try a few telling values on each occasion, and many more if only some of those would do."""
    verdicts = {occasion: {occasion.value: True} for occasion in occasions}
    literals = sorted(integers_in(piece.code) - {0, 1, 2})[:MOST_LITERALS]
    allowance = MOST_TRIALS
    for values_for in _telling_values, _further_values:
        wanted = (
            (occasion, other)
            for occasion, tried in verdicts.items()
            for other in values_for(occasion.value, tried, literals)
            if other not in tried
        )
        trials = list(dict.fromkeys(wanted))[:allowance]
        allowance -= len(trials)
        for first in range(0, len(trials), TRIALS_IN_A_TURN):
            turn = trials[first : first + TRIALS_IN_A_TURN]
            for (occasion, other), would_do in zip(turn, _tried(piece, turn, screen), strict=True):
                verdicts[occasion][other] = would_do
            yield Work(sum(_cost(occasion.case) for occasion, _ in turn))
    return verdicts


def _telling_values(value: int, tried: Verdicts, literals: Sequence[int]) -> Iterator[int]:
    yield from (value + 1, value - 1, 0, 1, -1, -value)
    yield from (FAR + abs(value) + 1, -FAR - abs(value) - 1)
    for literal in literals:  # which may be a modulus
        yield value + literal


def _further_values(value: int, tried: Verdicts, literals: Sequence[int]) -> Iterator[int]:
    others_that_do = sum(tried.values()) - 1
    if not others_that_do:
        return
    yield from (FAR + abs(value) + 2, -FAR - abs(value) - 2, value + 2, value - 2)
    if all(tried.values()):
        return
    yield from SMALL
    yield from range(value - AROUND, value + AROUND + 1)
    for literal in literals:
        yield from (value + times * literal for times in (-1, 2, -2, 3))


def _tried(piece: Piece, trials: Sequence[tuple[Occasion, int]], screen: Screen) -> list[bool]:
    """Return for each occasion and value whether the entry is right with that value instead."""
    before, text, after = _in_place(piece)
    calls = []
    for (case, value), other in trials:
        swapped = f"((lambda own:{other} if own=={value} else own)({text}))"
        calls.append(case.call_of(before + swapped + after))
    outcomes = zip(trials, calls, screen.replies(calls), strict=True)
    return [screen.marker.is_right(call.code, on.case, reply) for (on, _), call, reply in outcomes]


def _cost(case: ScreenCase) -> float:
    return max(1, case.cost / USUAL_CASE)


def _goal(verdicts: Verdicts) -> Goal:
    """Return the values that would do, with the untried ones that lie within a range of those."""
    runs: list[tuple[float, float]] = []
    for would_do, values in groupby(sorted(verdicts), lambda value: verdicts[value]):
        if would_do:
            runs += _runs_among(list(values), verdicts)
    return tuple(sorted(runs))


def _runs_among(values: Sequence[int], verdicts: Verdicts) -> Iterable[tuple[float, float]]:
    """Return these values, which would all do, as runs: 3, 4, 9 and 10 give 3 to 10.

    Two that are next to each other are the sign of a range. Values that stand alone, as 3 and 9 do,
    may only have the same remainder, so what lies between them is not taken to do.
    """
    paired = [value for value in values if verdicts.get(value - 1) or verdicts.get(value + 1)]
    if not paired:
        return [(value, value) for value in values]
    is_unbounded_below = paired[0] == min(verdicts) and paired[0] < -FAR
    is_unbounded_above = paired[-1] == max(verdicts) and paired[-1] > FAR
    low = -inf if is_unbounded_below else paired[0]
    high = inf if is_unbounded_above else paired[-1]
    alone = [(value, value) for value in values if not low <= value <= high]
    return [(low, high), *alone]
