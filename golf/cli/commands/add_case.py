"""golf add-case"""

import os
from collections.abc import Sequence

import click

from golf.challenges.adding import add_cases, read_additions
from golf.challenges.challenge import Challenge
from golf.cli import options, verifying
from golf.cli.command_line import STDIN, CommandLine
from golf.cli.given_cases import pasted
from golf.cli.output import case_listing, terminal
from golf.cli.which_challenge import load_challenge
from golf.errors import GolfError
from golf.store import board
from golf.store.board import BoardRow
from golf.store.entries import open_store
from golf.text import counted
from golf.values import Case


# A case such as '-3 -> 9' is no option.
@click.command("add-case", context_settings={"ignore_unknown_options": True})
@click.argument("texts", nargs=-1, required=True, metavar="TEXT...")
@click.option("--types", metavar="SPEC", help="How to read it; the challenge's own by default.")
@options.gathered(*options.CHOOSING_OPTIONS, terminal.json_option, *options.LIMIT_OPTIONS)
def command(given: CommandLine, texts: Sequence[str], types: str | None) -> None:
    """Add cases to your challenge, and name the stored entries that fail.

    Write them as in a pasted block, or give - to paste one. For a sequence, give its terms from
    the first, or each as INDEX -> TERM.

    \b
    Example:
      golf add-case '28 -> false'
    """
    options.check_no_unknown_option(texts)
    challenge = load_challenge(given)
    challenge, added = add_cases(challenge, _cases_in(texts, types, challenge))
    if not given.as_json:
        _show_added(added, challenge)  # at once, since the entries may take a while
    rows = _stored_entries_judged_again(given, challenge) if added else []
    failing = [row for row in rows if verifying.has_failed(row)]
    unverified = [row for row in rows if not verifying.was_run(row)]
    if given.as_json:
        counts = {"added": len(added), "cases": len(challenge.cases)}
        terminal.say_json(counts | {"failing": _names(failing), "unverified": _names(unverified)})
        return
    for row in failing:
        terminal.say(f"{row.stored.full_name} now fails: {row.message}")
    for row in unverified:
        terminal.say(f"{row.stored.full_name} could not be judged: {row.message}")


def _cases_in(texts: Sequence[str], types: str | None, challenge: Challenge) -> Sequence[Case]:
    if list(texts) == [STDIN]:
        read = read_additions(pasted(), "stdin", types, challenge)
    else:
        read = read_additions(os.fsencode("\n".join(texts)), "TEXT", types, challenge)
    for number, line in read.left_out:
        terminal.complain(case_listing.left_out(number, line))
    if not read.cases:
        raise GolfError("there are no cases in it")
    return read.cases


def _show_added(added: Sequence[Case], challenge: Challenge) -> None:
    if not added:
        terminal.say(f"nothing was added, since {challenge.name} has that already")
        return
    total = len(challenge.cases)
    terminal.say(f"added {counted(len(added), 'case')} to {challenge.name}, which has {total:,}")
    terminal.say_indented(case_listing.listing(added))


def _stored_entries_judged_again(given: CommandLine, challenge: Challenge) -> list[BoardRow]:
    entries = open_store(given.store_folder, challenge).entries(given.language)
    rows = [board.unverified(stored, challenge) for stored in entries if stored.metadata]
    return verifying.with_verdicts(rows, challenge, given)


def _names(rows: Sequence[BoardRow]) -> list[str]:
    return [row.stored.full_name for row in rows]
