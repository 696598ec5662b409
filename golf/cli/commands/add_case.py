"""golf add-case"""

import os
from collections.abc import Sequence

import click

from golf.challenges.adding import add_cases, read_additions
from golf.challenges.challenge import Challenge
from golf.cli import options
from golf.cli.given_cases import STDIN, pasted
from golf.cli.output import terminal
from golf.cli.output.case_listing import listing
from golf.cli.targets import CommandLine
from golf.errors import GolfError
from golf.store import board
from golf.store.board import BoardRow, Unjudged
from golf.text import counted, shortened
from golf.values import Case
from golf.verdict import Verdict


# A case such as '-3 -> 9' is no option.
@click.command("add-case", context_settings={"ignore_unknown_options": True})
@click.argument("texts", nargs=-1, required=True, metavar="TEXT...")
@click.option("--types", metavar="SPEC", help="How to read it; the challenge's own by default.")
@options.gathered(*options.CHOOSING, terminal.json_option, *options.LIMITS)
def command(given: CommandLine, texts: Sequence[str], types: str | None) -> None:
    """Add cases to your challenge, and name the stored entries that fail.

    Write them as in a pasted block, or give - to paste one. For a sequence, give its terms from
    the first, or each as INDEX -> TERM.

    \b
    Example:
      golf add-case '28 -> false'
    """
    options.check_no_unknown_option(texts)
    if list(texts) == [STDIN]:
        read = read_additions(pasted(), "stdin", types, given.loaded())
    else:
        read = read_additions(os.fsencode("\n".join(texts)), "TEXT", types, given.loaded())
    for number, text in read.left_out:
        terminal.complain(f"left out line {number}: {shortened(text, 80)}")
    if not read.cases:
        raise GolfError("there are no cases in it")
    challenge, added = add_cases(given.loaded(), read.cases)
    if not given.as_json:
        _show_added(added, challenge)  # at once, since the entries may take a while
    rows = _not_passing(given, challenge) if added else []
    failing = [row for row in rows if _has_failed(row)]
    unverified = [row for row in rows if not _has_failed(row)]
    if given.as_json:
        counts = {"added": len(added), "cases": len(challenge.cases)}
        terminal.say_json(counts | {"failing": _names(failing), "unverified": _names(unverified)})
        return
    for heading, listed in ("now fails", failing), ("could not be judged", unverified):
        for name, row in zip(_names(listed), listed, strict=True):
            terminal.say(f"{name} {heading}: {row.message}")


def _show_added(added: Sequence[Case], challenge: Challenge) -> None:
    if not added:
        terminal.say(f"nothing was added, since {challenge.name} has that already")
        return
    total = len(challenge.cases)
    terminal.say(f"added {counted(len(added), 'case')} to {challenge.name}, which has {total:,}")
    terminal.say_indented(listing(added))


def _not_passing(given: CommandLine, challenge: Challenge) -> list[BoardRow]:
    entries = given.store().entries(given.language)
    rows = [board.unverified(stored, challenge) for stored in entries if stored.metadata]
    with terminal.ProgressBar("verifying") as progress:
        rows = board.verified(rows, challenge, given.options(challenge), progress)
    return [row for row in rows if row.verdict != Verdict.PASS]


def _has_failed(row: BoardRow) -> bool:
    return row.verdict not in (Verdict.UNAVAILABLE, *Unjudged)


def _names(rows: Sequence[BoardRow]) -> list[str]:
    return [row.stored.full_name for row in rows]
