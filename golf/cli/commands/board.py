"""golf board"""

import os
from collections.abc import Iterator, Sequence
from operator import itemgetter
from pathlib import Path

import click

from golf.challenges.challenge import Challenge
from golf.cli import options
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine
from golf.sandbox.host import host
from golf.store import board
from golf.store.board import BoardRow, Unjudged
from golf.store.entries import BUNDLED, Store
from golf.verdict import Verdict

CSV_COLUMNS = "language division rank name bytes record difference author verdict flags date note"
AUTHOR_WIDTH = 40


def _is_named(row: BoardRow, name: str | bytes) -> bool:
    """By its name, or by either of its files."""
    stored = row.stored
    if isinstance(name, str) and os.path.isfile(name):
        return Path(name).resolve().with_suffix("") == stored.path.resolve().with_suffix("")
    return name in (stored.name, stored.full_name)


def _on_the_boards_of(given: CommandLine, rows: Sequence[BoardRow], verify: bool) -> list[BoardRow]:
    """Where a division is not known before running, all of that language's boards."""
    boards = set()
    for name in given.entries:
        named = {(row.stored.language.id, row.division) for row in rows if _is_named(row, name)}
        if not named:
            target = given.target(name)
            named = {(target.entry.language.id, target.judged().division if verify else None)}
        boards |= named
    return [r for r in rows if boards & {(r.stored.language.id, d) for d in (r.division, None)}]


def _fields(row: BoardRow, challenge: Challenge) -> dict[str, object]:
    stored, about = row.stored, row.stored.metadata
    records = {} if stored.packages else challenge.display.records  # none of which uses a package
    record = records.get((stored.language.id, row.division or ""))
    return {
        "language": stored.language.id,
        "packages": stored.packages,
        "division": row.division,
        "rank": row.rank,
        "name": stored.name,
        "bytes": stored.size,
        "chars": stored.chars,
        "record": record,
        "difference": stored.size - record if stored.size and record else None,
        "author": about and about.author,
        "verdict": row.verdict,
        "date": about and about.date.isoformat(),
        **{key: getattr(about, key, "") for key in ("flags", "note", "credit", "version")},
        "message": row.message,
        "code": None if stored.size is None else stored.code().decode(errors="backslashreplace"),
        "sandboxed": row.sandboxed,
    }


def _for_people(row: BoardRow, challenge: Challenge) -> dict[str, object]:
    cells, stored = _fields(row, challenge), row.stored
    return cells | {
        "language": report.language_shown(stored.language.name, stored.packages, stored.flags),
        "division": report.division_shown(challenge, row.division),
        "difference": f"{cells['difference']:+}" if cells["difference"] else cells["difference"],
        "author": str(cells["author"] or "")[:AUTHOR_WIDTH],
        "verdict": Unjudged.UNVERIFIED if row.verdict == Verdict.UNAVAILABLE else row.verdict,
    }


def _show(rows: Sequence[BoardRow], challenge: Challenge, style: str, with_code: bool) -> None:
    code = ["code"] if with_code else []
    if style == "csv":
        lines = [_fields(r, challenge) | {"packages": " ".join(r.stored.packages)} for r in rows]
        columns = [*CSV_COLUMNS.split(), "credit", *code, "chars", "packages"]
    else:
        lines = [_for_people(row, challenge) for row in rows]
        division = ["division"] if any(line["division"] for line in lines) else []
        records = ["record", "difference"] if challenge.display.records else []
        sizes = [*report.units(challenge), *records]
        columns = ["language", *division, "rank", "name", *sizes, "author", "verdict", *code]
    terminal.show_table(columns, map(itemgetter(*columns), lines), style)


def _remarks(rows: Sequence[BoardRow], store: Store, verify: bool) -> Iterator[str]:
    yield from (row.remark for row in rows if row.message)
    for copy, original in board.copies(rows):
        yield f"{copy.full_name} has the same bytes as {original.name}"
    has_run_any = any(row.verdict not in (*Unjudged, Verdict.UNAVAILABLE) for row in rows)
    if not verify:
        yield "These counts are unverified: no entry was run."
    elif has_run_any and host().support.why_unconfined:
        yield f"Entries were not confined, only limited: {host().support.why_unconfined}"
    for path in store.strays():
        yield f"{path} is in no language's folder, so it is left out"
    yield from store.left_out()
    if not store.folders:
        yield "This challenge has no store; golf new makes a folder with one."
    elif not store.folders[-1].is_dir():
        yield f"There is no store at {store.folders[-1]} yet."


@click.command("board")
@options.entries("[NAME|FILE]...")
@click.option("--verify/--no-verify", default=True, help="Run every entry, or only count bytes.")
@click.option("--code", "with_code", is_flag=True, help="Show each entry's code.")
@options.gathered(*options.CHOOSING, *options.BOARDS)
def command(given: CommandLine, verify: bool, with_code: bool, style: str) -> None:
    """Verify the stored entries, and rank them.

    Each language and division has its own ranking. With names or files, only theirs are shown.

    \b
    Example:
      golf board --language python --format markdown
    """
    challenge = given.loaded()
    store = given.store()
    style = "json" if given.as_json else style
    naming = [f"--entries={folder}" for folder in store.folders[:1] if BUNDLED not in store.folders]
    naming += [f"--challenge={challenge.folder}"] if challenge.folder else []
    rows = [board.unverified(stored, challenge, naming) for stored in store.entries(given.language)]
    if given.entries:
        rows = _on_the_boards_of(given, rows, verify)
    with terminal.ProgressBar("verifying") as progress:
        if verify:
            rows = board.verified(rows, challenge, given.options(challenge), progress)
    rows = board.ranked(rows, challenge)
    if style == "json":
        terminal.say_json([_fields(row, challenge) for row in rows])
    else:
        _show(rows, challenge, style, with_code)
    terminal.show_remarks(style, [*_remarks(rows, store, verify), *challenge.display.remarks])
    raise SystemExit(report.board_status(rows))
