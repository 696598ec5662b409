"""golf new"""

import ast
import shlex
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

import click

from golf.cases.cases import CaseFile, Content, likely_compare, mended, parse_cases, read_cases
from golf.cases.limits import READ_LIMIT, saved_at
from golf.cases.pasted.block import types_of
from golf.challenges import folder
from golf.challenges.building import reference_cases
from golf.challenges.settings import KindName, RulesName, Settings, settings_of
from golf.cli import options
from golf.cli.output import terminal
from golf.conventions.matching import Compare
from golf.errors import GolfError
from golf.source.scoring import Score, without_editor_marks
from golf.text import counted, shortened
from golf.values import Case, shown

FIRST_SHOWN, LAST_SHOWN = 30, 5
WIDTH = 45  # of an input or an answer


def _setting(name: str, choices: type[StrEnum], help: str) -> Callable[[Any], Any]:
    return click.option(name, type=click.Choice(list(map(str, choices))), help=help)


@click.command("new")
@click.argument("home", metavar="DIR", type=click.Path(readable=False, path_type=Path))
@click.option("--cases", metavar="FILE|-", help="A pasted block, CSV, JSON, or .in and .out files.")
@click.option("--reference", metavar="FILE", help="An ungolfed solution in Python.")
@click.option("--inputs", metavar="EXPR", help="What to try the reference on, as in 'range(100)'.")
@_setting("--kind", KindName, "What an entry must do; cases by default.")
@_setting("--rules", RulesName, "Whose rules hold; stack-exchange by default.")
@_setting("--score", Score, "What is counted; bytes by default.")
@_setting("--compare", Compare, "When an answer is right; guessed from the cases by default.")
@click.option("--forbid", metavar="REGEX", help="What an entry's source must not hold.")
@click.option("--types", metavar="SPEC", help="How to read a block, as in 'str,int -> list[int]'.")
@click.option("--edit", is_flag=True, help="Mend the cases in $EDITOR before they are stored.")
@options.unconfined
@options.require_sandbox
@terminal.json_option
def command(
    home: Path,
    cases: str | None,
    reference: str | None,
    inputs: str | None,
    types: str | None,
    edit: bool,
    as_json: bool,
    **setting_options: str | None,
) -> None:
    """Make a folder for a challenge of your own.

    \b
    Examples:
      golf new swap --cases -
      golf new fizz --kind output --cases fizz.txt
      golf new leap --reference ref.py --inputs 'range(1,10001)' --compare decision
    """
    chosen = {key: value for key, value in setting_options.items() if value is not None}
    settings = settings_of(chosen)
    if settings.kind == KindName.QUINE and (cases, reference) != (None, None):
        raise click.UsageError("a quine has no --cases and no --reference")
    if settings.kind != KindName.QUINE and (cases, reference) == (None, None):
        raise click.UsageError("give --cases, --reference or both")
    if inputs is not None and reference is None:
        raise click.UsageError("--inputs needs --reference")
    if (types is not None or edit) and cases is None:
        raise click.UsageError(f"{'--edit' if edit else '--types'} needs --cases")
    folder.check_free(home)
    code = None if reference is None else _with_inputs(saved_at(Path(reference)), inputs)
    pasted = CaseFile([]) if cases is None else _pasted(cases, types, settings.content, edit)
    settings = settings_of(chosen | {"function": pasted.function})
    if "compare" not in chosen and (guess := pasted.compare) in settings.compares:
        settings = replace(settings, compare=guess)
    every = pasted.cases if code is None else reference_cases(code, pasted.cases, settings)
    if cases is not None and not every:
        raise GolfError(f"{cases}: there are no cases in it")
    if "compare" not in chosen and not pasted.cases and likely_compare(every) in settings.compares:
        settings = replace(settings, compare=likely_compare(every))
    folder.create(home, settings, pasted.cases, code)
    if as_json:
        about = {"folder": str(home), "cases": len(every), "pasted": len(pasted.cases)}
        reading = {"types": types_of(every), "compare": settings.compare}
        left_out = [{"line": number, "text": text} for number, text in pasted.left_out]
        terminal.say_json({**about, **reading, "left_out": left_out})
    else:
        _show(home, settings, pasted, every)


def _pasted(name: str, types: str | None, content: Content, edit: bool) -> CaseFile:
    if name != "-" and not edit:
        return read_cases(Path(name), types, content)
    if name == "-" and sys.stdin.isatty():
        click.echo("Paste the cases, then press Ctrl-D on an empty line.", err=True)
    data = sys.stdin.buffer.read(READ_LIMIT + 1) if name == "-" else saved_at(Path(name))
    read = partial(mended, edit=_edited) if edit else parse_cases
    return read(data, "stdin" if name == "-" else name, types, content)


def _edited(text: str) -> str:
    try:
        return click.edit(text, require_save=False) or ""
    except click.ClickException as error:
        raise GolfError(error.message) from error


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


def _show(home: Path, settings: Settings, pasted: CaseFile, every: Sequence[Case]) -> None:
    about = f"{counted(len(every), 'case')}  {types_of(every)}  compare: {settings.compare}"
    terminal.say(f"{home}  {about if every else 'a quine'}")
    if every:
        terminal.say()
        for line in _listing(pasted.cases or every):
            terminal.say(f"  {line}")
    if pasted.left_out:
        terminal.say()
    for number, text in pasted.left_out:
        terminal.say(f"left out line {number}: {shortened(text, 80)}")
    terminal.say()
    place = f"./{home}" if str(home).startswith("-") else str(home)
    terminal.say(f"next: cd {shlex.quote(place)}; golf check FILE")


def _listing(cases: Sequence[Case]) -> list[str]:
    hidden = len(cases) - FIRST_SHOWN - LAST_SHOWN
    chosen = cases if hidden < 2 else [*cases[:FIRST_SHOWN], *cases[-LAST_SHOWN:]]
    inputs = [", ".join(shown(arg, WIDTH) for arg in case.args) for case in chosen]
    width = min(WIDTH, max(map(len, inputs)))
    lines = [
        f"{given:{width}} -> {' or '.join(shown(v, WIDTH) for v in (case.expected, *case.also))}"
        for given, case in zip(inputs, chosen, strict=True)
    ]
    if hidden >= 2:
        lines.insert(FIRST_SHOWN, f"... {hidden:,} more")
    return lines
