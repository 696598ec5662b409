"""golf board"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from golf.challenges.challenge import Challenge
from golf.cli import options, verifying
from golf.cli.command_line import CommandLine
from golf.cli.output import board_table, tables
from golf.cli.target import find_target
from golf.cli.which_challenge import load_challenge
from golf.sandbox.host import host
from golf.store import board
from golf.store.board import BoardRow
from golf.store.entries import BUNDLED, Store, Stored, open_store


@click.command("board")
@options.entries("[NAME|FILE]...")
@click.option("--verify/--no-verify", default=True, help="Run every entry, or only count bytes.")
@click.option("--code", "with_code", is_flag=True, help="Show each entry's code.")
@options.gathered(*options.CHOOSING_OPTIONS, *options.BOARD_OPTIONS)
def command(given: CommandLine, verify: bool, with_code: bool, style: str) -> None:
    """Verify the stored entries, and rank them.

    Each language and division has its own ranking. With names or files, only theirs are shown.

    \b
    Example:
      golf board --language python --format markdown
    """
    challenge = load_challenge(given)
    store = open_store(given.store_folder, challenge)
    rows = _ranked_rows(given, challenge, store, verify)
    if given.as_json:
        style = "json"
    board_table.show(rows, challenge, style, with_code)
    tables.show_remarks([*_remarks(rows, store, verify), *challenge.display.remarks], style)
    raise SystemExit(verifying.exit_status(rows))


def _ranked_rows(
    given: CommandLine, challenge: Challenge, store: Store, verify: bool
) -> list[BoardRow]:
    for_submit = _options_for_submit(challenge, store)
    entries = store.entries(given.language)
    rows = [board.unverified(stored, challenge, for_submit) for stored in entries]
    if given.entries:
        rows = _rivals_of_the_given(rows, given, challenge, verify)
    if verify:
        rows = verifying.with_verdicts(rows, challenge, given)
    return board.ranked(rows, challenge)


def _options_for_submit(challenge: Challenge, store: Store) -> list[str]:
    """Return the options with which `golf submit` would put an entry on this board."""
    words = []
    if store.folders and BUNDLED not in store.folders:
        words.append(f"--entries={store.folders[0]}")
    if challenge.folder:
        words.append(f"--challenge={challenge.folder}")
    return words


def _rivals_of_the_given(
    rows: Sequence[BoardRow], given: CommandLine, challenge: Challenge, verify: bool
) -> list[BoardRow]:
    """Return the rows that share a language and a division with an entry on the command line.

    An entry that is not stored has no division until it is run. Without one, it is a rival of
    every entry in its language.
    """
    rankings: set[tuple[str, str | None]] = set()
    for argument in given.entries:
        named = [row for row in rows if _is_named(row.stored, argument.name)]
        if named and argument.inline_code is None:
            rankings.update((row.stored.language.id, row.division) for row in named)
        else:
            target = find_target(given, challenge, argument)
            division = target.judged_on_cases().division if verify else None
            rankings.add((target.entry.language.id, division))

    def is_rival(row: BoardRow) -> bool:
        language = row.stored.language.id
        return (language, row.division) in rankings or (language, None) in rankings

    return [row for row in rows if is_rival(row)]


def _is_named(stored: Stored, name: str) -> bool:
    """Return whether this is the entry's name, or the path of its source or its .toml."""
    if os.path.isfile(name):
        return Path(name).resolve().with_suffix("") == stored.path.resolve().with_suffix("")
    return name in (stored.name, stored.full_name)


def _remarks(rows: Sequence[BoardRow], store: Store, verify: bool) -> Iterator[str]:
    yield from (row.remark for row in rows if row.message)
    for copy, original in board.copies(rows):
        yield f"{copy.full_name} has the same bytes as {original.name}"
    if not verify:
        yield "These counts are unverified: no entry was run."
    elif any(map(verifying.was_run, rows)) and host().support.why_unconfined:
        yield f"Entries were not confined, only limited: {host().support.why_unconfined}"
    for path in store.strays():
        yield f"{path} is in no language's folder, so it is left out"
    yield from store.left_out()
    if not store.folders:
        yield "This challenge has no store; golf new makes a folder with one."
    elif not store.folders[-1].is_dir():
        yield f"There is no store at {store.folders[-1]} yet."
