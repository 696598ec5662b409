"""golf check"""

import os
from collections.abc import Sequence
from dataclasses import replace

import click

from golf.cli import options
from golf.cli.checking import check_all, check_each
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine, Target
from golf.errors import GolfError, Unavailable
from golf.judging.result import Result
from golf.languages import LANGUAGES
from golf.languages.python.installed import choices_in, chosen
from golf.running.workspace import Workspace
from golf.source import scoring
from golf.store import board
from golf.verdict import Verdict


def _check_one(target: Target, workspace: Workspace, as_json: bool, with_map: bool) -> Result:
    grid = target.challenge.display.grid if with_map else None
    if with_map and not grid:
        raise GolfError(f"the challenge {target.challenge.name} has no map")
    result = target.checked(workspace)
    standing = board.standing(result, target.store)
    if as_json:
        extra = {"map": report.failures_by_cell(result, grid)} if grid else {}
        terminal.say_json(report.as_json(target.name, result, standing) | extra)
    else:
        report.show(target.name, result, standing)
        if grid:
            report.show_map(result, grid)
        report.show_how_to_run(result, target.naming)
    return result


def _on_python(target: Target, choice: str) -> Target:
    if (language := target.entry.language) is not LANGUAGES["python"]:
        raise GolfError(f"--python is for Python 3 entries, and {target.name} is {language.name}")
    return replace(target, entry=replace(target.entry, interpreter=chosen(choice)))


def _check_on_pythons(
    target: Target, workspace: Workspace, pythons: Sequence[str], as_json: bool
) -> list[Result]:
    results = []
    challenge = target.challenge
    for choice in pythons:
        try:
            results.append(_on_python(target, choice).checked(workspace))
        except Unavailable as error:
            size = len(scoring.without_editor_marks(target.entry.saved)[0])
            unjudged = Result(
                challenge,
                challenge.task,
                target.entry.language,
                Verdict.UNAVAILABLE,
                size,
                version=choice,
            )
            results.append(replace(unjudged, message=str(error)))
        if as_json:
            terminal.say_json(report.as_json(target.name, results[-1]))
    if not as_json:
        rows = [(r.version, r.verdict, r.score, report.in_brief(r)) for r in results]
        terminal.say(target.name)
        terminal.show_table(("python", "verdict", challenge.score, ""), rows)
    return results


@click.command("check")
@options.entries("[FILE|NAME|-|URL]...")
@click.option("--each", is_flag=True, help="Take every line of a file as a candidate.")
@click.option("--watch", is_flag=True, help="Check again on each save.")
@click.option("--map", "with_map", is_flag=True, help="Show where it fails, as a grid.")
@click.option("--python", metavar="LIST", help="Versions or paths, as in 3.8,3.13, or all.")
@options.comparing
def command(given: CommandLine, watch: bool, with_map: bool, python: str | None) -> None:
    """Verify entries on every input, and count their bytes.

    \b
    Example:
      golf check -e 'lambda a,b,c:(d:=21-a-b)<10and 52-4*d-(a>d)-(b>d)-(c>d)'
    """
    if with_map and given.each:
        raise click.UsageError("--map shows one entry, so it does not go with --each")
    if watch and (len(given.entries) != 1 or not any(map(os.path.isfile, given.names))):
        raise click.UsageError("--watch takes one file, which must exist")
    pythons = [] if python is None else choices_in(python)
    if pythons[1:] and (given.each or with_map):
        raise click.UsageError("--each and --map take one Python at a time")

    def check(target: Target, workspace: Workspace) -> list[Result]:
        if pythons and not (given.each or with_map):
            return _check_on_pythons(target, workspace, pythons, given.as_json)
        target = _on_python(target, pythons[0]) if pythons else target
        if given.each:
            return check_each(target, given.as_json)
        return [_check_one(target, workspace, given.as_json, with_map)]

    if not watch:
        raise SystemExit(check_all(given, check))
    from golf.cli.watch import watch_file

    watch_file(given, check)
