"""golf check"""

import os
from collections.abc import Sequence

import click

from golf.cli import options
from golf.cli.checking import check_all
from golf.cli.command_line import CommandLine
from golf.cli.each import check_each
from golf.cli.output import failures, json_report, report, suggestions, terminal
from golf.cli.pythons import check_on_pythons, on_python
from golf.cli.target import Target
from golf.errors import GolfError
from golf.judging.result import Result
from golf.languages.python.installed import choices_in
from golf.running.workspace import Workspace
from golf.store import board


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
    pythons = [] if python is None else choices_in(python)
    _check_usage(given, watch, with_map, pythons)
    has_own_layout = given.each or with_map  # and so has no room for a row for each Python

    def check(target: Target, workspace: Workspace) -> list[Result]:
        if pythons and not has_own_layout:
            return check_on_pythons(target, workspace, pythons)
        if pythons:
            target = on_python(target, pythons[0])
        if given.each:
            return check_each(target)
        return [_check_one(target, workspace, with_map)]

    if watch:
        from golf.cli.watch import watch_file  # whose library is slow to import

        watch_file(given, check)
    else:
        raise SystemExit(check_all(given, check))


def _check_usage(given: CommandLine, watch: bool, with_map: bool, pythons: Sequence[str]) -> None:
    if with_map and given.each:
        raise click.UsageError("--map shows one entry, so it does not go with --each")
    is_one_file = len(given.entries) == 1 and any(map(os.path.isfile, given.names))
    if watch and not is_one_file:
        raise click.UsageError("--watch takes one file, which must exist")
    if len(pythons) > 1 and (given.each or with_map):
        raise click.UsageError("--each and --map take one Python at a time")


def _check_one(target: Target, workspace: Workspace, with_map: bool) -> Result:
    grid = target.challenge.display.grid if with_map else None
    if with_map and not grid:
        raise GolfError(f"the challenge {target.challenge.name} has no map")
    result = target.judged_and_compared(workspace)
    standing = board.standing(result, target.store)
    if target.given.as_json:
        fields = json_report.of_result(target.name, result, standing)
        if grid:
            fields["map"] = failures.by_cell(result, grid)
        terminal.say_json(fields)
    else:
        report.show(target.name, result, standing)
        if grid:
            terminal.say_indented(failures.as_map(result, grid))
        suggestions.show_how_to_run(result, target.words_to_rerun)
    return result
