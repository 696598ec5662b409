"""golf standings"""

from dataclasses import replace
from pathlib import Path

import click

from golf import drafts
from golf.challenges.challenge import SETTINGS
from golf.cli import options
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine
from golf.errors import GolfError
from golf.store import board
from golf.store.board import BoardRow
from golf.verdict import Verdict


def _challenges_under(folder: Path) -> list[Path]:
    found = [path.parent for path in folder.rglob(SETTINGS) if not drafts.is_draft(path.parent)]
    if not found:
        raise GolfError(f"there is no {SETTINGS} under {folder}; golf new makes a challenge")
    return sorted(found)


def _board(given: CommandLine, name: str) -> list[BoardRow]:
    """One language's standings leave out its entries with packages, which are ranked apart."""
    challenge = given.loaded()
    entries = given.store().entries(given.language)
    rivals = [stored for stored in entries if not (given.language and stored.packages)]
    rows = [board.unverified(stored, challenge) for stored in rivals]
    with terminal.ProgressBar(name) as progress:
        verified = board.verified(rows, challenge, given.options(challenge), progress)
    return board.ranked(verified, challenge)


def _passing_nowhere(boards: dict[str, list[BoardRow]]) -> list[tuple[str, BoardRow]]:
    """Return the rows of the entries that pass no challenge, each with its challenge's name.

    With --entries all the challenges share a store, so an entry for one is bound to fail the rest.
    """
    rows = [(name, row) for name in boards for row in boards[name]]
    passing = {row.stored.path for _, row in rows if row.verdict == Verdict.PASS}
    return [(name, row) for name, row in rows if row.stored.path not in passing]


def _show(tallies: list[board.Tally], names: list[str], style: str) -> None:
    totals = ["author", "solved", "total"]
    if style == "table" and len("    ".join([*totals, *names])) > terminal.width():
        names = []
    rows = [(t.author, t.solved, t.total, *map(t.best.get, names)) for t in tallies]
    terminal.show_table([*totals, *names], rows, style)


@click.command("standings")
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@options.gathered(
    options.store, options.language, options.score, options.unconfined, *options.BOARDS
)
def command(given: CommandLine, folder: Path, style: str) -> None:
    """Total each author's best verified entries, over all the challenges under a folder.

    \b
    Example:
      golf standings tasks --language python --format csv
    """
    boards = {}
    left_out = []
    for path in _challenges_under(folder):
        name = folder.resolve().name if path == folder else str(path.relative_to(folder))
        try:
            boards[name] = _board(replace(given, challenge=str(path / SETTINGS)), name)
        except GolfError as error:
            left_out.append(f"{name} is left out: {error}")
    style = "json" if given.as_json else style
    if style == "json":
        terminal.say_json([tally._asdict() for tally in board.standings(boards)])
    else:
        _show(board.standings(boards), list(boards), style)
    failing = _passing_nowhere(boards)
    remarks = [f"{name}: {row.remark}" for name, row in failing if row.message]
    terminal.show_remarks(style, [*remarks, *left_out])
    if left_out:
        raise SystemExit(terminal.NOT_JUDGED)
    raise SystemExit(report.board_status([row for _, row in failing]))
