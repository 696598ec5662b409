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


class Event(NamedTuple):
    """One evaluation of a piece. Its variables are the names and calls that were integers."""

    variables: Mapping[str, int]
    value: int
    goal: Goal  # the values that would have done as well


class Occasion(NamedTuple):
    """The piece takes this value in this case, perhaps many times."""

    case: ScreenCase
    value: int


Verdicts = dict[int, bool]  # for each value that has been tried, whether it would do


def observed(
    piece: Piece, cases: Sequence[ScreenCase], screen: Screen
) -> Generator[Work, None, list[Event] | None]:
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
        for value, known in in_case[:MOST_SIGHTINGS]:
            if not _is_searchable(value):
                return None
            sightings.append((Occasion(case, value), _integers_among(variables, known)))
    verdicts = yield from _explored(piece, [occasion for occasion, _ in sightings], screen)
    return [Event(known, on.value, _goal(verdicts[on])) for on, known in sightings]


def _watched(
    piece: Piece, variables: Sequence[str], cases: Sequence[ScreenCase], screen: Screen
) -> list[list[Sighting]] | None:
    return watching.sightings(_as_an_operand(piece), variables, cases, screen)


def _as_an_operand(piece: Piece) -> watching.Setting:
    """Terms with their sign are made a sum of their own, which is added to the rest."""
    if piece.is_signed:
        return watching.Setting(f"{piece.before}+", f"0{piece.text}", piece.after)
    return watching.Setting(piece.before, piece.text, piece.after)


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
            for occasion, known in verdicts.items()
            for other in values_for(occasion.value, known, literals)
            if other not in known
        )
        trials = list(dict.fromkeys(wanted))[:allowance]
        allowance -= len(trials)
        for first in range(0, len(trials), TRIALS_IN_A_TURN):
            turn = trials[first : first + TRIALS_IN_A_TURN]
            for (occasion, other), would_do in zip(turn, _tried(piece, turn, screen), strict=True):
                verdicts[occasion][other] = would_do
            yield Work(sum(_cost(occasion.case) for occasion, _ in turn))
    return verdicts


def _telling_values(value: int, known: Verdicts, literals: Sequence[int]) -> Iterator[int]:
    yield from (value + 1, value - 1, 0, 1, -1, -value)
    yield from (FAR + abs(value) + 1, -FAR - abs(value) - 1)
    for literal in literals:  # which may be a modulus
        yield value + literal


def _further_values(value: int, known: Verdicts, literals: Sequence[int]) -> Iterator[int]:
    others_that_do = sum(known.values()) - 1
    if not others_that_do:
        return
    yield from (FAR + abs(value) + 2, -FAR - abs(value) - 2, value + 2, value - 2)
    if all(known.values()):
        return
    yield from SMALL
    yield from range(value - AROUND, value + AROUND + 1)
    for literal in literals:
        yield from (value + times * literal for times in (-1, 2, -2, 3))


def _tried(piece: Piece, trials: Sequence[tuple[Occasion, int]], screen: Screen) -> list[bool]:
    """Return for each occasion and value whether the entry is right with that value instead."""
    before, text, after = _as_an_operand(piece)
    calls = []
    for (case, value), other in trials:
        swapped = f"((lambda own:{other} if own=={value} else own)({text}))"
        calls.append(case.call_of(before + swapped + after))
    outcomes = zip(trials, calls, screen.replies(calls), strict=True)
    return [screen.marker.is_right(call.code, on.case, reply) for (on, _), call, reply in outcomes]


def _cost(case: ScreenCase) -> float:
    return max(1, case.length / USUAL_CASE)


def _goal(verdicts: Verdicts) -> Goal:
    """Return the values that would do, with the untried ones that lie within a range of those."""
    runs: list[tuple[float, float]] = []
    for would_do, values in groupby(sorted(verdicts), lambda value: verdicts[value]):
        if would_do:
            runs += _runs_among(list(values), verdicts)
    return tuple(sorted(runs))


def _runs_among(values: Sequence[int], verdicts: Verdicts) -> Iterable[tuple[float, float]]:
    """These values would do, and none between them is known not to.

    Two that are next to each other are the sign of a range. One alone may be of a residue class.
    """
    paired = [value for value in values if verdicts.get(value - 1) or verdicts.get(value + 1)]
    if not paired:
        return [(value, value) for value in values]
    low = -inf if paired[0] == min(verdicts) < -FAR else paired[0]
    high = inf if paired[-1] == max(verdicts) > FAR else paired[-1]
    alone = [(value, value) for value in values if not low <= value <= high]
    return [(low, high), *alone]
