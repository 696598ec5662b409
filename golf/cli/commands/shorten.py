"""golf shorten"""

from pathlib import Path

import click

from golf.cli import options
from golf.cli.clock import Clock, seconds_option
from golf.cli.command_line import CommandLine
from golf.cli.destination import Destination
from golf.cli.extras import needing_extra
from golf.cli.target import only_target


@click.command("shorten")
@options.entries("FILE")
@click.option(
    "-o", "out", metavar="OUT", type=options.OUT, help="Keep the best so far in this file."
)
@options.force
@click.option("--at", metavar="TEXT", help="Change only this piece of the code.")
@click.option("--seed", default=0, metavar="N", help="Vary the random search.")
@seconds_option
@options.comparing
def command(
    given: CommandLine,
    out: Path | None,
    force: bool,
    at: str | None,
    seed: int,
    seconds: float,
) -> None:
    """Look for shorter versions of a passing entry. Only -o writes a file.

    \b
    Example:
      golf shorten try.py --seconds 120 -o shorter.py
    """
    clock = Clock(seconds)
    target = only_target(given)
    destination = Destination(out, target, force) if out else None
    with needing_extra("shorten"):
        from golf.cli.shortening import shorten

    raise SystemExit(shorten(target, destination, at, seed, clock))
