"""Reading what `--cases` names, with the user's help where the reading is in doubt."""

import sys
from pathlib import Path

import click

from golf.cases.cases import CaseFile, Content, parse_cases, read_cases
from golf.cases.editing import mended
from golf.cases.limits import READ_LIMIT, saved_at
from golf.cases.tables.offers import Offer, Unsettled
from golf.cli.command_line import STDIN
from golf.cli.output import terminal
from golf.cli.output.case_listing import listing
from golf.errors import GolfError
from golf.text import counted, visible

FIRST_SHOWN = 5  # cases of a reading that the user is asked about


def read_given(name: str, types: str | None, content: Content, edit: bool) -> CaseFile:
    """Return the cases. On a terminal, each reading of a file in doubt is shown and offered."""
    if name != STDIN and Path(name).is_dir():
        if edit:
            raise GolfError(
                f"--edit needs one file, and {name} is a folder; edit its files instead"
            )
        return read_cases(Path(name), types, content)
    data = pasted() if name == STDIN else saved_at(Path(name))
    label = "stdin" if name == STDIN else name
    if edit:
        return mended(data, label, types, content, _open_editor)
    try:
        return parse_cases(data, label, types, content)
    except Unsettled as doubt:
        offer = _chosen_offer(doubt) if terminal.can_ask() else None
        if offer is None:
            raise
        return parse_cases(data, label, offer.types, content)


def pasted() -> bytes:
    if sys.stdin.isatty():
        click.echo("Paste the cases, then press Ctrl-D on an empty line.", err=True)
    return sys.stdin.buffer.read(READ_LIMIT + 1)


def _open_editor(text: str) -> str:
    try:
        return click.edit(text, require_save=False) or ""
    except click.ClickException as error:
        raise GolfError(error.message) from error


def _chosen_offer(doubt: Unsettled) -> Offer | None:
    click.echo(visible(doubt.cause), err=True)
    for offer in doubt.offers:
        _show(offer)
        if click.confirm("Is that what they mean?", default=False, err=True):
            return offer
    return None


def _show(offer: Offer) -> None:
    """Show the first few cases, and the one in doubt if it comes later."""
    cases = list(offer.cases[:FIRST_SHOWN])
    if offer.doubted >= FIRST_SHOWN:
        cases.append(offer.cases[offer.doubted])
    count = counted(len(offer.cases), "case")
    click.echo(f"\nWith --types '{offer.types}', it is read as {count}, such as:", err=True)
    for line in listing(cases):
        click.echo(f"  {visible(line)}", err=True)
