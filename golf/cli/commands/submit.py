"""golf submit"""

import datetime
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from golf.cli import options
from golf.cli.checking import check_all
from golf.cli.command_line import CommandLine
from golf.cli.output import comparison, json_report, report, suggestions, terminal
from golf.cli.target import Target
from golf.errors import GolfError
from golf.judging.result import Result
from golf.languages.files import users_folder
from golf.running.workspace import Workspace
from golf.store import board
from golf.store.board import Standing
from golf.store.metadata import Metadata


@dataclass(frozen=True)
class Submission:
    """What the golfer says of the entries that are to be stored."""

    name: str | None
    author: str | None
    note: str
    credit: str


@click.command("submit")
@options.entries("FILE...")
@click.option("--name", help="Letters, digits, - and _; DIVISION-BYTES by default.")
@click.option("--author", help="Who wrote it; git's user.name by default.")
@click.option("--note", default="", help="How it works.")
@click.option("--credit", default="", help="Whose idea it builds on.")
@options.comparing
def command(
    given: CommandLine, name: str | None, author: str | None, note: str, credit: str
) -> None:
    """Verify entries, and store each that passes.

    \b
    Example:
      golf submit try.py --note 'Counts down from a full deck.'
    """
    if given.runner:
        cause = "an entry judged with --run cannot be stored: the board could not run it"
        raise GolfError(f"{cause}; make the command a language, in a file in {users_folder()}")
    if name is not None and len(given.entries) > 1:
        raise click.UsageError("--name names one entry, so it does not go with several")
    submit = partial(_submit, Submission(name, author, note, credit))
    raise SystemExit(check_all(given, submit))


def _submit(submission: Submission, target: Target, workspace: Workspace) -> list[Result]:
    _check_storable(submission, target)
    result = target.judged_and_compared(workspace)
    standing = board.standing(result, target.store)  # before the entry is its own rival
    path = None
    if result.passed and not result.disagreement:
        path = _store(submission, target, result)
    if target.given.as_json:
        fields = json_report.of_result(target.name, result, standing)
        fields["name"] = path.stem if path else submission.name
        fields["stored"] = str(path) if path else None
        terminal.say_json(fields)
    else:
        _show(target, result, standing, path)
    if result.passed and result.disagreement:
        advice = "settle it with golf add-case, or give --cases-only"
        raise GolfError(f"{target.name} {comparison.in_brief(result)}; {advice}")
    return [result]


def _check_storable(submission: Submission, target: Target) -> None:
    """Raise GolfError if a pass could not be stored, which spares the wait for a verdict."""
    if not target.store.folders:
        advice = "make its folder with golf new, or give --entries"
        raise GolfError(f"this challenge has no store; {advice}")
    if submission.name is not None:
        target.store.check_free(submission.name, target.entry.language, target.entry.saved)


def _store(submission: Submission, target: Target, passed: Result) -> Path:
    about = Metadata(
        author=submission.author or options.default_author(),
        date=datetime.datetime.now(datetime.UTC),
        language=passed.language.id,
        flags=passed.flags,
        convention=passed.settings,
        note=submission.note,
        credit=submission.credit,
        version=passed.version,
        packages=passed.packages,
    )
    name = submission.name or f"{passed.division}-{passed.size}"
    saved = target.entry.saved
    return target.store.add(name, passed.source, about, saved, may_renumber=not submission.name)


def _show(target: Target, result: Result, standing: Standing | None, path: Path | None) -> None:
    report.show(target.name, result, standing)
    terminal.say(f"stored as {os.path.relpath(path)}" if path else "not stored")
    if result.passed and result.disagreement:
        is_named = bool(target.given.challenge)
        terminal.say_indented(suggestions.ways_to_settle(result, result.disagreement, is_named))
    suggestions.show_how_to_run(result, target.words_to_rerun)
