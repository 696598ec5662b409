"""golf pack"""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golf.cli import extras, options, status
from golf.cli.command_line import CommandLine
from golf.cli.destination import Destination
from golf.cli.output import terminal
from golf.cli.target import Target, only_target
from golf.errors import GolfError, Refused
from golf.judging.result import Result
from golf.shorten.packing.unpacking import unpacked
from golf.source.scoring import characters
from golf.text import copyable

if TYPE_CHECKING:  # it needs the extra, which may be missing
    from golf.shorten.packing.packers import Packed

HOPELESS = 1.25  # times the entry's size, which no search makes up
MARGIN = 1.2  # one check may take this many times as long as another
SECONDS = click.FloatRange(0, 24 * 60 * 60)
PACKABLE = "Python 3 can be packed, and JavaScript and Ruby with --score chars"


@click.command("pack")
@options.entries("FILE")
@click.option("-o", "out", type=options.OUT, help="Where to write.")
@options.force
@click.option("--unpack", is_flag=True, help="Print the source inside, without running it.")
@click.option("--seconds", type=SECONDS, default=20, help="How long (20).")
@options.judging
def command(
    given: CommandLine, out: Path | None, force: bool, unpack: bool, seconds: float
) -> None:
    """Write the smallest self-extracting form of an entry that passes.

    \b
    Example:
      golf pack long.py -o packed.py
    """
    deadline = time.monotonic() + seconds
    target = only_target(given)
    destination = Destination(out, target, force) if out else None
    if unpack:
        _unpack(target, destination, given.as_json)
    elif destination:
        raise SystemExit(_pack(target, destination, deadline, given.as_json))
    else:
        raise click.UsageError("give -o OUT, the file to write")


def _unpack(target: Target, destination: Destination | None, as_json: bool) -> None:
    source = unpacked(target.code)
    if not source:
        raise GolfError(f"{target.name} is not packed in a known way, or holds over 1 MiB")
    if destination:
        destination.write_unjudged(source)
    elif as_json:
        terminal.say_json({"code": source.decode(errors="replace")})
    elif sys.stdout.isatty():
        terminal.write(copyable(source))
    else:  # a file or a program needs the bytes unchanged
        click.echo(source)


def _pack(target: Target, destination: Destination, deadline: float, as_json: bool) -> int:
    """Write the smallest packed form if it beats the entry, and return the exit status."""
    result, best = _smallest_form(target, destination, deadline)
    unit = target.challenge.score
    if not best or best.size >= result.score:
        found = f"the smallest is {unit.counted(best.size)}" if best else "none passes"
        terminal.complain(f"no packed form beats {unit.counted(result.score)}: {found}")
        return status.NOT_FOUND
    out = destination.path
    if not destination.offer(best.code, best.size, result.division):
        terminal.complain(f"{out} is kept, since it is shorter than {unit.counted(best.size)}")
        return status.NOT_FOUND
    if as_json:
        sizes = {"bytes": len(best.code), "chars": characters(best.code)}
        terminal.say_json(sizes | {"method": best.method})
    else:
        terminal.say(f"{out}: from {result.score} to {unit.counted(best.size)}, by {best.method}")
    return status.FOUND


def _smallest_form(
    target: Target, destination: Destination, deadline: float
) -> tuple[Result, "Packed | None"]:
    """Return the entry's own result, and the smallest packed form of it that passes, if any does.

    If even the smallest is far longer than the entry, it is returned unjudged. It is then only
    named in a message, since nothing is written that does not beat the entry.
    """
    with extras.needing_extra("shorten"):
        from golf.shorten.packing.packers import packings
        from golf.shorten.packing.search import smallest

    result = target.judged_on_cases()
    if not result.passed:
        raise GolfError(f"the verdict on {target.name} is {result.verdict}; golf check says why")
    source = unpacked(result.source) or result.source
    tools = result.language.shortening
    forms = packings(source, tools, target.challenge.score)
    if not forms:
        raise GolfError(f"{target.name} is {result.language.name}; only {PACKABLE}")
    _check_admitted(target, forms[0].code)
    destination.check_contents(result.division)  # to refuse the file now spares the search
    if forms[0].size > HOPELESS * result.score:
        return result, forms[0]

    def passes(code: bytes) -> bool:
        return target.with_code(code).judged_on_cases().passed

    seconds_per_check = MARGIN * result.seconds
    return result, smallest(forms, tools, passes, deadline, seconds_per_check)


def _check_admitted(target: Target, packed: bytes) -> None:
    """Raise GolfError if the site takes no such file, which spares the search for a smaller one."""
    try:
        target.challenge.rules.admit(replace(target.entry, saved=packed), exact=True)
    except Refused as refusal:
        advice = "to save characters, give --score chars"
        raise GolfError(f"it cannot be packed in bytes: {refusal}; {advice}") from refusal
