"""golf submit"""

import datetime
import os
from collections.abc import Iterator
from pathlib import Path

import click

from golf import values
from golf.challenges import loading
from golf.cli import options
from golf.cli.checking import check_all
from golf.cli.output import comparison, report, terminal
from golf.cli.targets import CommandLine, Target
from golf.errors import GolfError
from golf.judging.result import Result
from golf.languages.files import users_folder
from golf.running.workspace import Workspace
from golf.store import board
from golf.store.metadata import Metadata
from golf.values import Case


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
    if name is not None and given.entries[1:]:
        raise click.UsageError("--name names one entry, so it does not go with several")

    def submit(target: Target, workspace: Workspace) -> list[Result]:
        if not target.store.folders:
            advice = "make its folder with golf new, or give --entries"
            raise GolfError(f"this challenge has no store; {advice}")
        if name is not None:  # to refuse a taken name now spares the wait for a verdict
            target.store.check_free(name, target.entry.language, target.entry.saved)
        result = target.checked(workspace)
        standing = board.standing(result, target.store)
        path = None
        if result.passed and not result.disagreement:
            about = _about(result, author or options.default_author(), note, credit)
            wanted = name or f"{result.division}-{result.size}"
            saved = target.entry.saved
            path = target.store.add(wanted, result.source, about, saved, may_renumber=not name)
        if given.as_json:
            stored = {"name": path.stem if path else name, "stored": path and str(path)}
            terminal.say_json(report.as_json(target.name, result, standing) | stored)
        else:
            report.show(target.name, result, standing)
            terminal.say(f"stored as {os.path.relpath(path)}" if path else "not stored")
            terminal.say_indented(_ways_to_settle(result, given))
            report.show_how_to_run(result, target.naming)
        if result.passed and result.disagreement:
            advice = "settle it with golf add-case, or give --cases-only"
            raise GolfError(f"{target.name} {comparison.in_brief(result)}; {advice}")
        return [result]

    raise SystemExit(check_all(given, submit))


def _about(passed: Result, author: str, note: str, credit: str) -> Metadata:
    return Metadata(
        author=author,
        date=datetime.datetime.now(datetime.UTC),
        language=passed.language.id,
        flags=passed.flags,
        convention=passed.settings,
        note=note,
        credit=credit,
        version=passed.version,
        packages=passed.packages,
    )


def _ways_to_settle(result: Result, given: CommandLine) -> Iterator[str]:
    """Yield what the golfer can do about a pass that differs, knowing what is right."""
    disagreement = result.disagreement
    if not (result.passed and disagreement):
        return
    challenge = result.challenge
    case = disagreement.case
    if result.task.indexing:
        yield "to settle it, give golf add-case the terms up to that one"
    elif challenge.folder:
        yield f"if the other is right: {_adding(case, challenge.folder, given)}"
        if challenge.reference_code:
            yield "if this entry is right: mend reference.py"
        elif disagreement.value is not None:
            own_case = case._replace(expected=disagreement.value)
            yield f"if this entry is right: {_adding(own_case, challenge.folder, given)}"
    yield "if that input is not allowed: submit it with --cases-only"


def _adding(case: Case, folder: Path, given: CommandLine) -> str:
    """Return the command that adds this case to the challenge in this folder."""
    is_the_nearest_challenge = not given.challenge and loading.located(None) == folder
    naming = [] if is_the_nearest_challenge else [f"--challenge={folder}"]
    arguments = ", ".join(map(values.literal, case.args))
    return report.command_line(
        ["add-case", *naming, f"{arguments} -> {values.literal(case.expected)}"]
    )
