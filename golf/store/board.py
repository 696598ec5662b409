"""Verifying the stored entries, ranking them, and totalling them over several challenges."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import groupby
from typing import NamedTuple

from golf.challenges.challenge import Challenge
from golf.conventions.pins import CUSTOM
from golf.errors import CannotConfine, GolfError
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Result
from golf.languages import LANGUAGES
from golf.running.limits import Progress
from golf.running.workspace import Workspace, side_by_side
from golf.store.entries import Store, Stored
from golf.text import composed, shortened
from golf.verdict import Verdict

SHOWN_OF_AN_ANSWER = 40  # characters


class Unjudged(StrEnum):
    """What the board says of an entry that has no verdict here."""

    UNVERIFIED = "unverified"
    UNSUBMITTED = "unsubmitted"
    UNREADABLE = "unreadable"
    REFUSED = "refused"  # it would have run unconfined


@dataclass(frozen=True)
class BoardRow:
    stored: Stored
    verdict: Verdict | Unjudged
    score: int
    division: str | None = None
    message: str = ""
    sandboxed: bool = False
    rank: int | None = None

    @property
    def remark(self) -> str:
        """The message, after the entry's name unless it names a file or is about the machine."""
        if self.verdict in (Verdict.UNAVAILABLE, Unjudged.UNREADABLE, Unjudged.REFUSED):
            return self.message
        return f"{self.stored.full_name}: {self.message}"


class Standing(NamedTuple):
    """Where an entry would come among the stored ones."""

    rank: int
    best: int | None
    record: int | None


class Tally(NamedTuple):
    author: str
    solved: int
    total: int
    best: dict[str, int]  # by challenge


def unverified(stored: Stored, challenge: Challenge, for_submit: Sequence[str] = ()) -> BoardRow:
    row = BoardRow(stored, Unjudged.UNREADABLE, stored.score(challenge.score), message=stored.fault)
    if stored.fault:
        return row
    if not stored.metadata:
        naming = (f"--name={stored.name}", f"--language={stored.language.id}", *for_submit)
        command = shlex.join(["golf", "submit", str(stored.path), *naming])
        message = f"it has no .toml; submit it with: {command}"
        return replace(row, verdict=Unjudged.UNSUBMITTED, message=message)
    try:
        challenge.check_pins(stored.metadata.convention)
    except GolfError as error:
        place = stored.path.with_suffix(".toml")
        return replace(row, message=f"{place}: under key 'convention', {error}")
    return replace(row, verdict=Unjudged.UNVERIFIED, division=stored.division)


def rejudged(
    stored: Stored, challenge: Challenge, options: Options, workspace: Workspace | None = None
) -> Result:
    """Exactly the stored bytes, under the stored convention."""
    assert stored.metadata
    own_options = stored.own_options(challenge, options, stored.metadata.convention)
    return judge(stored.entry(), challenge, own_options, workspace)


def other_version(stored: Stored, result: Result) -> str:
    """Why a failure may not be the entry's: an answer need only work on one implementation."""
    then = stored.metadata and stored.metadata.version
    now = result.version
    major = stored.language.major
    if result.passed or not result.program:  # with none, the rules refused it unread
        return ""
    if not (then and now) or major(then) == major(now):
        return ""
    return f"it was submitted on version {then}, and fails on {now}"


def verified(
    rows: Sequence[BoardRow], challenge: Challenge, options: Options, progress: Progress
) -> list[BoardRow]:
    verify = partial(_verified, challenge, options)
    return list(side_by_side(rows, verify, challenge.files, progress))


def _verified(
    challenge: Challenge, options: Options, row: BoardRow, workspace: Workspace
) -> BoardRow:
    if row.verdict != Unjudged.UNVERIFIED:
        return row
    try:
        result = rejudged(row.stored, challenge, options, workspace)
    except CannotConfine as error:
        return replace(row, verdict=Unjudged.REFUSED, message=str(error))
    except GolfError as error:
        return replace(row, verdict=Unjudged.UNREADABLE, message=f"{row.stored.path}: {error}")
    judged = replace(row, division=result.division or row.division, sandboxed=result.sandboxed)
    if excuse := other_version(row.stored, result):
        return replace(judged, verdict=Unjudged.UNVERIFIED, message=excuse)
    return replace(judged, verdict=result.verdict, message=_cause(result))


def _cause(result: Result) -> str:
    """Return why a stored entry no longer passes, or "" if it does."""
    if result.passed:
        return ""
    parts = [result.message]
    if result.failures:
        first = result.failures[0]
        failing = f"{result.failed:,} of {result.cases:,} inputs fail"
        parts = [
            failing if first.case.args else "its output is wrong",
            result.message or f"it gives {shortened(first.got, SHOWN_OF_AN_ANSWER)}",
        ]
    return "; ".join([*parts, *result.notes])


def ranked(rows: Iterable[BoardRow], challenge: Challenge) -> list[BoardRow]:
    """In board order. Equal scores share a rank, and the date in the .toml orders them."""
    languages = list(LANGUAGES)
    divisions = [*challenge.divisions, CUSTOM, None]

    def board(row: BoardRow) -> tuple[object, ...]:
        stored = row.stored
        return languages.index(stored.language.id), stored.packages, divisions.index(row.division)

    def place(row: BoardRow) -> tuple[object, ...]:
        date = row.stored.metadata.date.timestamp() if row.stored.metadata else 0
        return board(row), row.verdict != Verdict.PASS, row.score, date, row.stored.name

    ordered = []
    for _, group in groupby(sorted(rows, key=place), key=board):
        ranks: dict[int, int] = {}
        for position, row in enumerate(group, 1):
            is_ranked = row.verdict == Verdict.PASS and row.division in challenge.divisions
            rank = ranks.setdefault(row.score, position) if is_ranked else None
            ordered.append(replace(row, rank=rank))
    return ordered


def standings(boards: Mapping[str, Iterable[BoardRow]]) -> list[Tally]:
    """Each author's best ranked score on each board: most solved first, then the lowest total."""
    bests: dict[str, dict[str, int]] = {}
    for name, rows in boards.items():
        for row in rows:
            if row.rank and row.stored.metadata:
                best = bests.setdefault(composed(row.stored.metadata.author), {})
                best[name] = min(row.score, best.get(name, row.score))
    tallies = [Tally(by, len(best), sum(best.values()), best) for by, best in bests.items()]
    return sorted(tallies, key=lambda tally: (-tally.solved, tally.total, tally.author))


def copies(rows: Iterable[BoardRow]) -> Iterator[tuple[Stored, Stored]]:
    """Each entry that has the bytes of one before it, with that one."""
    first: dict[tuple[str, bytes], Stored] = {}
    for stored in (row.stored for row in rows if row.stored.metadata):
        original = first.setdefault((stored.language.id, stored.code()), stored)
        if original is not stored:
            yield stored, original


def standing(result: Result, store: Store) -> Standing | None:
    """Among the stored entries as they claim to be, since none is run."""
    challenge = result.challenge
    language = result.language
    has_board = store.folders and language.has_file
    if not (result.passed and has_board and result.division in challenge.divisions):
        return None
    board = result.packages, result.division
    rivals = (e for e in store.entries(language) if (e.packages, e.division) == board)
    scores = [rival.score(challenge.score) for rival in rivals]
    rank = 1 + sum(score < result.score for score in scores)
    record = None
    if not result.packages:
        record = challenge.display.records.get((language.id, str(result.division)))
    return Standing(rank, min(scores, default=None), record)
