"""golf new"""

import ast
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from golf.cases import hole_replies
from golf.cases.cases import CaseFile, likely_compare
from golf.cases.limits import saved_at
from golf.cases.tables.declared import types_of
from golf.challenges import folder
from golf.challenges.breakdown import arguments_of, guessed_breakdowns
from golf.challenges.building import reference_cases, with_rules
from golf.challenges.reference import Reference
from golf.challenges.settings import KindName, RulesName, Settings, settings_of
from golf.cli import options
from golf.cli.given_cases import read_given
from golf.cli.output import terminal
from golf.cli.output.case_listing import listing
from golf.conventions.matching import Compare
from golf.errors import GolfError
from golf.source.scoring import Score, without_editor_marks
from golf.text import counted, shortened
from golf.values import Case

CODE_GOLF_SERVER = "https://code.golf"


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
    chosen = {key: value for key, value in setting_options.items() if value is not None}
    if hole is not None:
        chosen.setdefault("rules", RulesName.CODE_GOLF)
    if "tolerance" in chosen and chosen.setdefault("compare", Compare.FLOAT) != Compare.FLOAT:
        raise click.UsageError("--tolerance goes with --compare float")
    settings = settings_of(chosen)
    _check_usage(settings, hole, server, cases, reference)
    if inputs is not None and reference is None:
        raise click.UsageError("--inputs needs --reference")
    if (types is not None or edit) and cases is None:
        raise click.UsageError(f"{'--edit' if edit else '--types'} needs --cases")
    folder.check_free(home)

    code = None if reference is None else _with_inputs(saved_at(Path(reference)), inputs)
    read = None if cases is None else read_given(cases, types, settings.content, edit)
    if hole is not None:
        read = _as_a_hole(hole, server, read)
    read = read or CaseFile([])
    if "tolerance" in chosen:  # an expected integer would have none
        read = read._replace(cases=[case.with_float_answers() for case in read.cases])
    settings, every = _settled(chosen, read, code, cases)
    folder.create(home, settings, read.cases, code)
    if as_json:
        about = {"folder": str(home), "cases": len(every), "pasted": len(read.cases)}
        reading = {"types": types_of(every), "compare": settings.compare, "rules": settings.rules}
        left_out = [{"line": number, "text": text} for number, text in read.left_out]
        terminal.say_json({**about, **reading, "left_out": left_out})
    else:
        _show(home, settings, read, every)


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


def _settled(
    chosen: Mapping[str, object], read: CaseFile, code: bytes | None, file_name: str | None
) -> tuple[Settings, Sequence[Case]]:
    """Return the challenge's settings, and all its cases with those of the reference's `code`.

    A setting is as the user has chosen, or else as the file implies, or else a guess.
    """
    stated = {**read.settings, **chosen}
    settings = settings_of(stated)

    def guessing(compare: Compare) -> Settings:
        may_guess = "compare" not in stated and compare in settings.compares
        return replace(settings, compare=compare) if may_guess else settings

    every = read.cases
    reference = None
    if code is not None:
        every = reference_cases(code, read.cases, guessing(read.compare))
        reference = Reference(code)
    if not every and settings.kind != KindName.QUINE:
        raise GolfError(f"{file_name}: there are no cases in it")
    if settings.rules == RulesName.CODE_GOLF:
        _check_one_answer_each(every, reference)
    compare = read.compare if read.cases else likely_compare(every)
    return with_rules(guessing(compare), every, reference), every


def _check_one_answer_each(cases: Sequence[Case], reference: Reference | None) -> None:
    """A run has one right output, so a hole would never accept an input's other answers."""
    has_accepts = reference is not None and reference.has_accepts
    has_other_answers = any(case.also for case in cases if case.args)
    if has_accepts or has_other_answers:
        raise GolfError("under code.golf's rules, each input has just one right answer")


def _with_inputs(saved: bytes, inputs: str | None) -> bytes:
    """The reference as it is stored. `inputs` is parsed here, and only ever run confined."""
    code = without_editor_marks(saved)[0] + b"\n"
    if inputs is None:
        return code
    try:
        ast.parse(inputs.strip(), mode="eval")
        return code + f"\nINPUTS = {inputs.strip()}\n".encode()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it cannot be parsed"
        raise GolfError(f"--inputs must be one Python expression: {cause}") from error


def _show(home: Path, settings: Settings, read: CaseFile, every: Sequence[Case]) -> None:
    compare = f"compare: {settings.compare}"
    if settings.tolerance != Settings.tolerance:
        compare += f", with a relative tolerance of {settings.tolerance:g}"
    listed = read.cases or every
    if not every:
        facts = ["a quine"]
    elif settings.runs:
        listed = _inputs_in(every)
        facts = [f"{counted(len(listed), 'input')} in {counted(len(every), 'run')}", compare]
    else:
        facts = [counted(len(every), "case"), types_of(every), compare]
    if settings.rules != RulesName.STACK_EXCHANGE:
        facts.append(f"rules: {settings.rules}")
    terminal.say("  ".join([str(home), *facts]))
    if every:
        terminal.say()
        for line in listing(listed):
            terminal.say(f"  {line}")
    if read.left_out:
        terminal.say()
    for number, text in read.left_out:
        terminal.say(f"left out line {number}: {shortened(text, 80)}")
    terminal.say()
    place = f"./{home}" if str(home).startswith("-") else str(home)
    terminal.say(f"next: cd {shlex.quote(place)}; golf check FILE")


def _inputs_in(runs: Sequence[Case]) -> list[Case]:
    """Return the different inputs of a hole's runs, each as a case of its arguments."""
    inputs = (case for breakdown in guessed_breakdowns(runs) for case in breakdown.cases())
    answer_to = {tuple(arguments_of(case)): case.expected for case in inputs}
    return [Case(arguments, answer) for arguments, answer in answer_to.items()]
