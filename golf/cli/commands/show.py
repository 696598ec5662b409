"""golf show"""

from dataclasses import asdict

import click

from golf import text
from golf.cli import options
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine
from golf.errors import GolfError


@click.command("show")
@click.argument("name", type=click.Path(readable=False))
@options.choosing
def command(given: CommandLine, name: str) -> None:
    """Print a stored entry: its code, size, convention, note and credit.

    \b
    Example:
      golf show codes-57
    """
    stored = given.stored(name)
    if not (stored and stored.metadata):
        raise GolfError(f"{name} is not a stored entry; golf board --no-verify lists them")
    about = stored.metadata
    code = stored.code()
    challenge = given.loaded(name)
    if given.as_json:
        facts = {"name": stored.name, "division": stored.division, "date": about.date.isoformat()}
        terminal.say_json(asdict(about) | facts | report.code_fields(code, stored.size))
        return
    size = report.sizes(challenge, stored.size or 0, stored.chars or 0)
    language = report.language_shown(stored.language.name, about.packages, about.flags)
    division = report.division_shown(challenge, stored.division)
    terminal.say(f"{stored.name}  {size}  {language}  {division}".rstrip())
    terminal.write(f"\n{text.copyable(code)}\n")
    parts = (f"{part}={pin}" for part, pin in about.convention.items() if part != "division")
    version = f", on version {about.version}" if about.version else ""
    details = {
        "convention": " ".join(parts),
        "author": f"{about.author}, {about.date:%Y-%m-%d}{version}",
        "note": about.note,
        "credit": about.credit,
    }
    for label, detail in details.items():
        if detail:
            terminal.say(f"{label:12}{detail}")
