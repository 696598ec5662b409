"""Verifying the stored entries, ranking them, and totalling them over several challenges.

Entries compete on one board if they have the same language, packages and division. Each has a row,
which is made by `unverified`, gets its verdict from `verified`, and gets its rank from `ranked`.
"""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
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
    """A stored entry, and what is known so far of its verdict and its rank."""

    stored: Stored
    verdict: Verdict | Unjudged
    score: int
    division: str | None = None
    message: str = ""
    sandboxed: bool = False
    rank: int | None = None  # only a pass in one of the challenge's divisions has one

    @property
    def remark(self) -> str:
        """The message, after the entry's name unless it names a file or is about the machine."""
        if self.verdict in (Verdict.UNAVAILABLE, Unjudged.UNREADABLE, Unjudged.REFUSED):
            return self.message
        return f"{self.stored.full_name}: {self.message}"


class Standing(NamedTuple):
    """Where an entry would come on its board. An author's place in `standings` is a Tally."""

    rank: int
    best: int | None  # the lowest score on its board, if that has any
    record: int | None  # the shortest published answer, if one is known


class Tally(NamedTuple):
    """An author's results over several challenges."""

    author: str
    solved: int
    total: int
    best: dict[str, int]  # by challenge


def unverified(stored: Stored, challenge: Challenge, for_submit: Sequence[str] = ()) -> BoardRow:
    """Return an entry's row without running it.

    Its verdict is UNVERIFIED if the entry could be run, and otherwise says why it could not.
    `for_submit` is the options that `golf submit` would need to find this challenge and store.
    """
    score = stored.score(challenge.score)
    if stored.fault:
        return BoardRow(stored, Unjudged.UNREADABLE, score, message=stored.fault)
    if not stored.metadata:
        naming = [f"--name={stored.name}", f"--language={stored.language.id}"]
        command = shlex.join(["golf", "submit", str(stored.path), *naming, *for_submit])
        message = f"it has no .toml; submit it with: {command}"
        return BoardRow(stored, Unjudged.UNSUBMITTED, score, message=message)
    try:
        challenge.check_pins(stored.metadata.convention)
    except GolfError as error:
        message = f"{stored.path.with_suffix('.toml')}: under key 'convention', {error}"
        return BoardRow(stored, Unjudged.UNREADABLE, score, message=message)
    return BoardRow(stored, Unjudged.UNVERIFIED, score, stored.division)


def rejudged(
    stored: Stored, challenge: Challenge, options: Options, workspace: Workspace | None = None
) -> Result:
    """Judge exactly the stored bytes, under the stored convention."""
    assert stored.metadata
    own_options = stored.own_options(challenge, options, stored.metadata.convention)
    return judge(stored.entry(), challenge, own_options, workspace)


def other_version(stored: Stored, result: Result) -> str:
    """Return an excuse for an entry that fails on another major version than it passed on, or "".

    An answer need only work on one implementation, so such a failure may not be the entry's.
    """
    was_run = bool(result.program)  # or else the rules refused it unread
    if result.passed or not was_run or not stored.metadata:
        return ""
    then = stored.metadata.version
    now = result.version
    if not then or not now or stored.language.major(then) == stored.language.major(now):
        return ""
    return f"it was submitted on version {then}, and fails on {now}"


def verified(
    rows: Sequence[BoardRow],
    challenge: Challenge,
    options: Options,
    progress: Progress,
    threads: int | None = None,
) -> list[BoardRow]:
    """Return the rows with a verdict for each entry that can be run. Several are run at once."""
    verify = partial(_verified, challenge, options)
    return list(side_by_side(rows, verify, challenge.files, progress, threads))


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
    parts = _wrong_answers(result) if result.failures else [result.message]
    return "; ".join([*parts, *result.notes])


def _wrong_answers(result: Result) -> list[str]:
    """Return how much is wrong, and then what happens on the first input that fails."""
    first = result.failures[0]
    happening = result.message or f"it gives {shortened(first.got, SHOWN_OF_AN_ANSWER)}"
    if not first.case.args:
        return ["its output is wrong", happening]
    return [f"{result.failed:,} of {result.cases:,} inputs fail", happening]


def ranked(rows: Iterable[BoardRow], challenge: Challenge) -> list[BoardRow]:
    """Return the rows with their ranks, one board after another."""
    language_order = list(LANGUAGES)
    division_order = [*challenge.divisions, CUSTOM, None]
    boards = defaultdict(list)
    for row in rows:
        language = language_order.index(row.stored.language.id)
        division = division_order.index(row.division)
        boards[language, row.stored.packages, division].append(row)
    ordered: list[BoardRow] = []
    for board in sorted(boards):
        ordered += _ranked_on_one_board(boards[board], challenge)
    return ordered


def _ranked_on_one_board(rows: Iterable[BoardRow], challenge: Challenge) -> Iterator[BoardRow]:
    """Yield the rows in order, with their ranks. Equal scores share one, as in 1, 2, 2, 4."""
    rank_of_score: dict[int, int] = {}
    for position, row in enumerate(sorted(rows, key=_place_on_board), 1):
        rank = None
        if row.verdict == Verdict.PASS and row.division in challenge.divisions:
            rank = rank_of_score.setdefault(row.score, position)
        yield replace(row, rank=rank)


def _place_on_board(row: BoardRow) -> tuple[bool, int, float, str]:
    """Return a key that puts passes first, and orders them by score and then by date."""
    about = row.stored.metadata
    submitted = about.date.timestamp() if about else 0
    return row.verdict != Verdict.PASS, row.score, submitted, row.stored.name


def standings(boards: Mapping[str, Iterable[BoardRow]]) -> list[Tally]:
    """Return each author's tally, given each challenge's ranked rows by its name.

    Whoever has solved the most comes first, and then whoever has the lowest total.
    """
    best_by_author: dict[str, dict[str, int]] = defaultdict(dict)
    for name, rows in boards.items():
        for row in rows:
            if not row.rank or not row.stored.metadata:
                continue
            best = best_by_author[composed(row.stored.metadata.author)]
            if name not in best or row.score < best[name]:
                best[name] = row.score
    tallies = [
        Tally(author, solved=len(best), total=sum(best.values()), best=best)
        for author, best in best_by_author.items()
    ]
    return sorted(tallies, key=lambda tally: (-tally.solved, tally.total, tally.author))


def copies(rows: Iterable[BoardRow]) -> Iterator[tuple[Stored, Stored]]:
    """Yield each submitted entry that has the bytes of one before it, with that one."""
    first_with: dict[tuple[str, bytes], Stored] = {}
    for row in rows:
        stored = row.stored
        if not stored.metadata:
            continue
        key = (stored.language.id, stored.code())
        if key in first_with:
            yield stored, first_with[key]
        else:
            first_with[key] = stored


def standing(result: Result, store: Store) -> Standing | None:
    """Return where a result would come on its board, or None if it would not be ranked.

    No stored entry is run for this, so each counts as its .toml claims.
    """
    challenge = result.challenge
    language = result.language
    if not result.passed or result.division not in challenge.divisions:
        return None
    if not store.folders or not language.has_file:  # so it could not be stored
        return None
    scores = [
        rival.score(challenge.score)
        for rival in store.entries(language)
        if rival.packages == result.packages and rival.division == result.division
    ]
    better = [score for score in scores if score < result.score]
    record = None
    if not result.packages:  # no record uses one
        record = challenge.display.records.get((language.id, str(result.division)))
    return Standing(rank=len(better) + 1, best=min(scores, default=None), record=record)
