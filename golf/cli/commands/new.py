"""golf new"""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from golf.cases import hole_replies
from golf.cases.cases import CaseFile
from golf.cases.limits import saved_at
from golf.cases.tables.declared import types_of
from golf.challenges import folder
from golf.challenges.breakdown import arguments_of, guessed_breakdowns
from golf.challenges.creating import NewChallenge, new_challenge, reference_with_inputs
from golf.challenges.settings import KindName, RulesName, Settings, settings_of
from golf.cli import options
from golf.cli.command_line import STDIN
from golf.cli.given_cases import read_given
from golf.cli.output import case_listing, terminal
from golf.cli.target import as_argument
from golf.conventions.matching import Compare
from golf.source.scoring import Score
from golf.text import counted
from golf.values import Case

CODE_GOLF_SERVER = "https://code.golf"

LeftOut = Sequence[tuple[int, str]]  # the number and the text of each line that holds no case


def _setting(name: str, choices: type[StrEnum], help: str) -> Callable[[Any], Any]:
    return click.option(name, type=click.Choice(list(map(str, choices))), help=help)


@click.command("new")
@click.argument("home", metavar="DIR", type=click.Path(readable=False, path_type=Path))
@click.option("--cases", metavar="FILE|-", help="A pasted block, CSV, JSON, or .in and .out files.")
@click.option("--reference", metavar="FILE", help="An ungolfed solution in Python.")
@click.option("--inputs", metavar="EXPR", help="What to try the reference on, as in 'range(100)'.")
@click.option("--hole", metavar="NAME", help="A code.golf hole, whose runs are asked of the site.")
@click.option(
    "--server", metavar="URL", help=f"Where to ask for it; {CODE_GOLF_SERVER} by default."
)
@_setting("--kind", KindName, "What an entry must do; cases by default.")
@_setting("--rules", RulesName, "Whose rules hold; stack-exchange, unless the cases say.")
@_setting("--score", Score, "What is counted; bytes by default.")
@_setting("--compare", Compare, "When an answer is right; guessed from the cases by default.")
@click.option(
    "--tolerance",
    type=float,
    metavar="X",
    help="The relative error that a float may have; 1e-6 by default.",
)
@click.option("--forbid", metavar="REGEX", help="What an entry's source must not hold.")
@click.option("--types", metavar="SPEC", help="How to read a block, as in 'str,int -> list[int]'.")
@click.option("--edit", is_flag=True, help="Mend the cases in $EDITOR before they are stored.")
@options.unconfined
@options.require_sandbox
@terminal.json_option
def command(
    home: Path,
    hole: str | None,
    server: str | None,
    cases: str | None,
    reference: str | None,
    inputs: str | None,
    types: str | None,
    edit: bool,
    as_json: bool,
    **setting_options: str | float | None,
) -> None:
    """Make a folder for a challenge of your own.

    \b
    Examples:
      golf new swap --cases -
      golf new rot13 --hole rot13
      golf new fizz --kind output --cases fizz.txt
      golf new leap --reference ref.py --inputs 'range(1,10001)' --compare decision
    """
    chosen = _chosen_settings(setting_options, is_hole=hole is not None)
    settings = settings_of(chosen)
    _check_usage(settings, hole, server, cases, reference)
    if inputs is not None and reference is None:
        raise click.UsageError("--inputs needs --reference")
    if (types is not None or edit) and cases is None:
        raise click.UsageError(f"{'--edit' if edit else '--types'} needs --cases")
    folder.check_free(home)

    code = None if reference is None else reference_with_inputs(saved_at(Path(reference)), inputs)
    read = None if cases is None else read_given(cases, types, settings.content, edit)
    if hole is not None:
        read = _as_a_hole(hole, server, read)
    read = read or CaseFile([])
    new = new_challenge(chosen, read, code, "stdin" if cases == STDIN else str(cases))
    folder.create(home, new.settings, new.pasted, new.reference_code)
    if as_json:
        _say_json(home, new, read.left_out)
    else:
        _show(home, new, read.left_out)


def _chosen_settings(given: Mapping[str, object], is_hole: bool) -> dict[str, object]:
    """Return the settings that were given, with those that --hole and --tolerance imply."""
    chosen = {name: value for name, value in given.items() if value is not None}
    if is_hole:
        chosen.setdefault("rules", RulesName.CODE_GOLF)
    if "tolerance" in chosen:
        chosen.setdefault("compare", Compare.FLOAT)
        if chosen["compare"] != Compare.FLOAT:
            raise click.UsageError("--tolerance goes with --compare float")
    return chosen


def _check_usage(
    settings: Settings,
    hole: str | None,
    server: str | None,
    cases: str | None,
    reference: str | None,
) -> None:
    """Refuse options that name no source of cases, or two that do not go together."""
    if server is not None and (hole is None or cases is not None):
        raise click.UsageError("--server needs --hole, and no --cases")
    if hole is not None:
        if reference is not None or settings.rules != RulesName.CODE_GOLF:
            raise click.UsageError("--hole goes with no --reference, and no other --rules")
    elif settings.kind == KindName.QUINE:
        if cases is not None or reference is not None:
            raise click.UsageError("a quine has no --cases and no --reference")
    elif cases is None and reference is None:
        raise click.UsageError("give --cases, --reference or both, or else --hole")


def _as_a_hole(name: str, server: str | None, saved: CaseFile | None) -> CaseFile:
    """Return the hole of this name, from the site unless its cases have been saved."""
    if not saved:
        from golf.cases.hole_download import downloaded  # which is slow to import

        saved = downloaded(name, server or CODE_GOLF_SERVER)
    return hole_replies.named(saved, name)


def _say_json(home: Path, new: NewChallenge, left_out: LeftOut) -> None:
    fields = {
        "folder": str(home),
        "cases": len(new.cases),
        "pasted": len(new.pasted),
        "types": types_of(new.cases),
        "compare": new.settings.compare,
        "rules": new.settings.rules,
        "left_out": [{"line": number, "text": line} for number, line in left_out],
    }
    terminal.say_json(fields)


def _show(home: Path, new: NewChallenge, left_out: LeftOut) -> None:
    """Print the cases as they were read, so that the golfer can look them over."""
    listed = new.pasted or new.cases
    if new.cases and new.settings.runs:  # each case is a whole run of a hole
        listed = _inputs_in(new.cases)
    terminal.say("  ".join([str(home), *_facts(new, listed)]))
    if new.cases:
        terminal.say()
        terminal.say_indented(case_listing.listing(listed))
    if left_out:
        terminal.say()
    for number, line in left_out:
        terminal.say(case_listing.left_out(number, line))
    terminal.say()
    terminal.say(f"next: cd {shlex.quote(as_argument(str(home)))}; golf check FILE")


def _facts(new: NewChallenge, listed: Sequence[Case]) -> Iterator[str]:
    settings = new.settings
    if not new.cases:
        yield "a quine"
    elif settings.runs:
        yield f"{counted(len(listed), 'input')} in {counted(len(new.cases), 'run')}"
        yield _comparison(settings)
    else:
        yield counted(len(new.cases), "case")
        yield types_of(new.cases)
        yield _comparison(settings)
    if settings.rules != RulesName.STACK_EXCHANGE:
        yield f"rules: {settings.rules}"


def _comparison(settings: Settings) -> str:
    if settings.tolerance == Settings.tolerance:
        return f"compare: {settings.compare}"
    return f"compare: {settings.compare}, with a relative tolerance of {settings.tolerance:g}"


def _inputs_in(runs: Sequence[Case]) -> list[Case]:
    """Return the different inputs of a hole's runs, each as a case of its arguments."""
    inputs = (case for breakdown in guessed_breakdowns(runs) for case in breakdown.cases())
    answer_to = {tuple(arguments_of(case)): case.expected for case in inputs}
    return [Case(arguments, answer) for arguments, answer in answer_to.items()]
