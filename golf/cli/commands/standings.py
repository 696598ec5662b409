"""golf standings"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from golf import drafts
from golf.challenges.challenge import SETTINGS
from golf.cli import options, status, verifying
from golf.cli.command_line import CommandLine
from golf.cli.output import tables, terminal
from golf.cli.output.progress import ProgressBar
from golf.cli.which_challenge import load_challenge
from golf.errors import GolfError
from golf.running.limits import cores, no_progress
from golf.running.workspace import Workspace, side_by_side
from golf.store import board
from golf.store.board import BoardRow
from golf.store.entries import open_store
from golf.verdict import Verdict

Boards = Mapping[str, Sequence[BoardRow]]  # by the name of their challenge

COLUMN_GAP = "    "  # what a table puts between two headers, at most


@click.command("standings")
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@options.gathered(
    options.store, options.language, options.score, options.unconfined, *options.BOARD_OPTIONS
)
def command(given: CommandLine, folder: Path, style: str) -> None:
    """Total each author's best verified entries, over all the challenges under a folder.

    \b
    Example:
      golf standings tasks --language python --format csv
    """
    ranked, left_out = _boards_under(folder, given)
    if given.as_json:
        style = "json"
    _show(ranked, style)
    failing = _passing_nowhere(ranked)
    remarks = [f"{name}: {row.remark}" for name, row in failing if row.message]
    tables.show_remarks([*remarks, *left_out], style)
    if left_out:
        raise SystemExit(status.NOT_JUDGED)
    raise SystemExit(verifying.exit_status([row for _, row in failing]))


def _boards_under(folder: Path, given: CommandLine) -> tuple[Boards, list[str]]:
    """Return the board of each challenge under the folder, and why any is left out.

    The challenges are taken side by side, since hundreds may have just one entry each. Any cores
    that this leaves idle are shared among their entries.
    """
    paths = _challenges_under(folder)
    threads_for_each = max(1, cores() // len(paths))

    def board_or_error(path: Path, _: Workspace) -> list[BoardRow] | GolfError:
        try:
            return _board(replace(given, challenge=str(path / SETTINGS)), threads_for_each)
        except GolfError as error:
            return error

    with ProgressBar("challenges") as progress:
        outcomes = list(side_by_side(paths, board_or_error, hidden=(), progress=progress))
    ranked = {}
    left_out = []
    for path, outcome in zip(paths, outcomes, strict=True):
        name = folder.resolve().name if path == folder else str(path.relative_to(folder))
        if isinstance(outcome, GolfError):
            left_out.append(f"{name} is left out: {outcome}")
        else:
            ranked[name] = outcome
    return ranked, left_out


def _challenges_under(folder: Path) -> list[Path]:
    found = [path.parent for path in folder.rglob(SETTINGS) if not drafts.is_draft(path.parent)]
    if not found:
        raise GolfError(f"there is no {SETTINGS} under {folder}; golf new makes a challenge")
    return sorted(found)


def _board(given: CommandLine, threads: int) -> list[BoardRow]:
    challenge = load_challenge(given)
    entries = open_store(given.store_folder, challenge).entries(given.language)
    if given.language:  # whose entries with packages are ranked apart
        entries = (stored for stored in entries if not stored.packages)
    rows = [board.unverified(stored, challenge) for stored in entries]
    rows = board.verified(rows, challenge, given.options(challenge), no_progress, threads)
    return board.ranked(rows, challenge)


def _passing_nowhere(ranked: Boards) -> list[tuple[str, BoardRow]]:
    """Return the rows of the entries that pass no challenge, each with its challenge's name.

    With --entries all the challenges share a store, so an entry for one is bound to fail the rest.
    """
    rows = [(name, row) for name in ranked for row in ranked[name]]
    passing = {row.stored.path for _, row in rows if row.verdict == Verdict.PASS}
    return [(name, row) for name, row in rows if row.stored.path not in passing]


def _show(ranked: Boards, style: str) -> None:
    """Print each author's totals and, if a terminal has room for them, each challenge's score."""
    tallies = board.standings(ranked)
    if style == "json":
        terminal.say_json([tally._asdict() for tally in tallies])
        return
    totals = ["author", "solved", "total"]
    challenges = list(ranked)
    if style == "table" and len(COLUMN_GAP.join([*totals, *challenges])) > terminal.width():
        challenges = []
    rows = [
        (tally.author, tally.solved, tally.total, *map(tally.best.get, challenges))
        for tally in tallies
    ]
    tables.show([*totals, *challenges], rows, style)
