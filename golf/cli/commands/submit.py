"""golf submit"""

import datetime
import os
from collections.abc import Iterator

import click

from golf import values
from golf.challenges import loading
from golf.cli import options
from golf.cli.checking import check_all
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine, Target
from golf.errors import GolfError
from golf.judging.result import Disagreement, Result
from golf.running.workspace import Workspace
from golf.store import board
from golf.store.metadata import Metadata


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
        raise GolfError("an entry judged with --run cannot be stored: the board could not run it")
    if name is not None and given.entries[1:]:
        raise click.UsageError("--name names one entry, so it does not go with several")

    def submit(target: Target, workspace: Workspace) -> list[Result]:
        store, entry, path = target.store, target.entry, None
        if not store.folders:
            advice = "make its folder with golf new, or give --entries"
            raise GolfError(f"this challenge has no store; {advice}")
        if name is not None:  # to refuse a taken name now spares the wait for a verdict
            store.check_free(name, entry.language, entry.saved)
        result = target.checked(workspace)
        standing = board.standing(result, store)
        if result.passed and not result.differs:
            about = Metadata(
                author=author or options.default_author(),
                date=datetime.datetime.now(datetime.UTC),
                language=result.language.id,
                flags=result.flags,
                convention=result.settings,
                note=note,
                credit=credit,
                version=result.version,
                packages=result.packages,
            )
            wanted = name or f"{result.division}-{result.size}"
            path = store.add(wanted, result.source, about, entry.saved, may_renumber=not name)
        if given.as_json:
            stored = {"name": path.stem if path else name, "stored": path and str(path)}
            terminal.say_json(report.as_json(target.name, result, standing) | stored)
        else:
            report.show(target.name, result, standing)
            report.show_how_to_run(result, target.naming)
            terminal.say(f"stored as {os.path.relpath(path)}" if path else "not stored")
        if result.differs:
            if not given.as_json:
                terminal.say_indented(_ways_on(result, result.differs, given))
            advice = "settle it with golf add-case, or give --cases-only"
            raise GolfError(f"{target.name} {report.difference_in_brief(result)}; {advice}")
        return [result]

    raise SystemExit(check_all(given, submit))


def _ways_on(result: Result, differs: Disagreement, given: CommandLine) -> Iterator[str]:
    """Yield what the golfer can do, who alone knows which answer is right."""
    folder = result.challenge.folder
    is_found_anyway = not given.challenge and loading.located(None) == folder
    command = ["add-case"] if is_found_anyway else ["add-case", f"--challenge={folder}"]
    if result.task.indexing:
        yield "to settle it, give golf add-case the terms up to that one"
    elif folder:
        given_input = ", ".join(map(values.literal, differs.case.args))
        for side, answer in ("the other", differs.case.expected), ("this entry", differs.value):
            if answer is not None:
                case = f"{given_input} -> {values.literal(answer)}"
                yield f"if {side} is right: {report.command_line([*command, case])}"
    yield "if that input is not allowed: submit it with --cases-only"
