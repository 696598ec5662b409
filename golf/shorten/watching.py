"""Seeing which values a piece of an entry takes as it runs.

The language's file says how to make a piece print its value, and those of some variables. The entry
is run in that form by the screen, and what the piece has printed is picked out of each reply.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from golf.languages.commands import filled
from golf.shorten.screen.cases import ScreenCase
from golf.shorten.screen.harness import Call
from golf.shorten.screen.screen import Screen

MARK = "<golf>"
KEY = "golf_key"
PRINTED = re.compile(f"{MARK}(.*?){MARK}", re.DOTALL)
MOST_SIGHTINGS = 600  # that are printed for one request
ROOM_FOR_SIGHTINGS = 200 * MOST_SIGHTINGS  # characters
SECONDS_TO_PRINT = 0.5  # on top of a case's own limit

Seen = int | str | None  # None stands for any other value, and for a variable that has none


class PieceInPlace(NamedTuple):
    """A piece of an entry, which is `before + text + after`."""

    before: str
    text: str
    after: str


class Sighting(NamedTuple):
    """One evaluation of a piece."""

    value: Seen
    variables: tuple[Seen, ...]


def sightings(
    piece: PieceInPlace, variables: Sequence[str], cases: Sequence[ScreenCase], screen: Screen
) -> list[list[Sighting]] | None:
    """Return what is seen in each case. One process may show a sighting only the first time.

    A variable may be any expression. Return None if the entry goes wrong when it is watched.
    """
    code = _watched(piece, variables, screen)
    calls = [
        Call(
            code,
            case.line,
            case.seconds + SECONDS_TO_PRINT,
            case.most_characters + ROOM_FOR_SIGHTINGS,
        )
        for case in cases
    ]
    found = []
    for case, reply in zip(cases, screen.replies(calls), strict=True):
        own_reply = reply._replace(printed=PRINTED.sub("", reply.printed))
        if not screen.marker.is_right(code, case, own_reply):
            return None
        found.append([_sighting(text) for text in dict.fromkeys(PRINTED.findall(reply.printed))])
    return found


def with_a_named_key(piece: PieceInPlace, key: str, screen: Screen) -> PieceInPlace:
    """Return the piece with the variable `KEY` in place of this part of it.

    So that part can be watched even if to evaluate it twice would do harm, as with `input()`.
    """
    watching = screen.referee.tools.watching
    assert watching
    opening, closing = (filled(text, {"key": key}) for text in watching.naming)
    text = piece.text.replace(key, KEY)
    return PieceInPlace(piece.before + opening, text, closing + piece.after)


def _watched(piece: PieceInPlace, variables: Sequence[str], screen: Screen) -> str:
    """Return the entry, with a piece that prints what it sees."""
    watching = screen.referee.tools.watching
    assert watching
    listed = "".join(filled(watching.variable, {"variable": name}) for name in variables)
    gaps = {"piece": piece.text, "variables": listed, "mark": MARK, "most": MOST_SIGHTINGS}
    header = filled(watching.header, gaps)
    return f"{header}\n{piece.before}{filled(watching.piece, gaps)}{piece.after}"


def _sighting(text: str) -> Sighting:
    try:
        value, *variables = map(_plain, json.loads(text))
    except ValueError:  # C prints a string's quotes and backslashes as they are
        return Sighting(None, ())
    return Sighting(value, tuple(variables))


def _plain(value: object) -> Seen:
    if isinstance(value, bool):
        return int(value)
    return value if isinstance(value, int | str) else None
