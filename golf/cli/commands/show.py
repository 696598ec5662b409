"""golf show"""

from dataclasses import asdict

import click

from golf import text
from golf.challenges.challenge import Challenge
from golf.cli import options
from golf.cli.command_line import CommandLine
from golf.cli.output import json_report, labels, terminal
from golf.cli.which_challenge import load_challenge
from golf.cli.which_entry import find_stored
from golf.errors import GolfError
from golf.store.entries import Stored
from golf.store.metadata import Metadata

LABEL_WIDTH = len("convention  ")


@click.command("show")
@click.argument("name", type=click.Path(readable=False))
@options.choosing
def command(given: CommandLine, name: str) -> None:
    """Print a stored entry: its code, size, convention, note and credit.

    \b
    Example:
      golf show codes-57
    """
    challenge = load_challenge(given, name)
    stored = find_stored(given, challenge, name)
    if not (stored and stored.metadata):
        raise GolfError(f"{name} is not a stored entry; golf board --no-verify lists them")
    if given.as_json:
        _say_json(stored, stored.metadata)
    else:
        _show(stored, stored.metadata, challenge)


def _say_json(stored: Stored, about: Metadata) -> None:
    facts = {"name": stored.name, "division": stored.division, "date": about.date.isoformat()}
    terminal.say_json(asdict(about) | facts | json_report.of_code(stored.code(), stored.size))


def _show(stored: Stored, about: Metadata, challenge: Challenge) -> None:
    size = labels.sizes(challenge, stored.size or 0, stored.chars or 0)
    language = labels.language(stored.language.name, about.packages, about.flags)
    division = labels.division(challenge, stored.division)
    code = text.copyable(stored.code())
    terminal.say(f"{stored.name}  {size}  {language}  {division}".rstrip())
    terminal.write(f"\n{code}\n")
    pins = (f"{part}={pin}" for part, pin in about.convention.items() if part != "division")
    version = f", on version {about.version}" if about.version else ""
    details = {
        "convention": " ".join(pins),
        "author": f"{about.author}, {about.date:%Y-%m-%d}{version}",
        "note": about.note,
        "credit": about.credit,
    }
    for label, detail in details.items():
        if detail:
            terminal.say(f"{label:{LABEL_WIDTH}}{detail}")
