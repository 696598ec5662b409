"""golf standings"""

from dataclasses import replace
from pathlib import Path

import click

from golf.challenges.challenge import SETTINGS
from golf.cli import options
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine
from golf.errors import GolfError
from golf.store import board


def _board(given: CommandLine, name: str) -> list[board.BoardRow]:
    """One language's standings leave out its entries with packages, which are ranked apart."""
    rules, entries = given.rules(), given.store().entries(given.language)
    rivals = [stored for stored in entries if not (given.language and stored.packages)]
    rows = [board.unverified(stored, rules.challenge) for stored in rivals]
    with terminal.ProgressBar(name) as progress:
        return board.ranked(board.verified(rows, rules, progress), rules.challenge)


def _show(tallies: list[board.Tally], names: list[str], style: str) -> None:
    totals = ["author", "solved", "total"]
    if style == "table" and len("    ".join([*totals, *names])) > terminal.width():
        names = []
    rows = [(t.author, t.solved, t.total, *map(t.best.get, names)) for t in tallies]
    terminal.show_table([*totals, *names], rows, style)


@click.command("standings")
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@options.gathered(options.language, options.score, options.unconfined, *options.BOARDS)
def command(given: CommandLine, folder: Path, style: str) -> None:
    """Total each author's best verified entries, over all the challenges under a folder.

    \b
    Example:
      golf standings tasks --language python --format csv
    """
    if not (found := sorted(path.parent for path in folder.rglob(SETTINGS))):
        raise GolfError(f"there is no {SETTINGS} under {folder}; golf new makes a challenge")
    boards, remarks, status = {}, [], terminal.ALL_PASSED
    for path in found:
        name = folder.resolve().name if path == folder else str(path.relative_to(folder))
        try:
            boards[name] = rows = _board(replace(given, challenge=str(path / SETTINGS)), name)
            remarks += [f"{name}: {row.remark}" for row in rows if row.message]
            status = max(status, report.board_status(rows))
        except GolfError as error:
            remarks.append(f"{name} is left out: {error}")
            status = terminal.NOT_JUDGED
    style = "json" if given.as_json else style
    if style == "json":
        terminal.say_json([tally._asdict() for tally in board.standings(boards)])
    else:
        _show(board.standings(boards), list(boards), style)
    terminal.show_remarks(style, remarks)
    raise SystemExit(status)
