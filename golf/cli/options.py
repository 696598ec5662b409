"""The options that several commands share. A command gets them as one `CommandLine`."""

import functools
import os
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from golf import languages
from golf.challenges import loading
from golf.cli.output.terminal import json_option
from golf.cli.targets import CommandLine
from golf.conventions.pins import Part
from golf.errors import GolfError
from golf.sandbox import consent
from golf.sandbox.host import host
from golf.source.scoring import Score

Decorated = Callable[..., Any]

LONGEST_TIMEOUT = 3600
OUT = click.Path(dir_okay=False, readable=False, path_type=Path)
# Every challenge's pins are parsed, since an entry's file may be what says which one is in use.
PINS = {part.name: part for own in (True, False) for part in loading.parts(own) if part.help}
SHARED = [field.name for field in fields(CommandLine)]
NOT_REPEATED = ("names", "inline", "each", "score", "cold", "as_json", "against", "cases_only")


class Pin(click.Option):
    """Its help and its choices are those of the challenge in use."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        # --help acts before any other word is parsed.
        given = ctx.command.make_context("", [*ctx.meta["words"]], resilient_parsing=True).params
        line = CommandLine(given.get("names") or (), challenge=given["challenge"])
        parts = loading.parts(is_own=bool(line.located()))
        if not (part := next((part for part in parts if part.name == self.name), None)):
            return None
        choices = "" if self.is_flag else ", ".join(map(str, part.choices))
        self.help = f"{part.help.removesuffix('.')}: {choices}." if choices else part.help
        return super().get_help_record(ctx)


def _completing(words: Iterable[object]) -> Decorated:
    return lambda context, option, typed: [w for w in map(str, words) if w.startswith(typed)]


def _pin(part: Part) -> Decorated:
    if True in part.choices:
        return click.option(f"--{part.name}/--no-{part.name}", cls=Pin, default=None)
    return click.option(f"--{part.name}", cls=Pin, shell_complete=_completing(part.choices))


def _seconds(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= LONGEST_TIMEOUT:
        raise click.BadParameter(f"give seconds, over 0 and at most {LONGEST_TIMEOUT}")
    return seconds


def _packages(context: click.Context, option: click.Parameter, names: list[str]) -> tuple[str, ...]:
    if not all(map(str.isidentifier, names)):
        raise click.BadParameter("give one name as it is imported, such as numpy")
    return tuple(sorted(set(names)))


def _at_most_one(context: click.Context, option: click.Parameter, given: list[str]) -> str | None:
    """Click would keep only the last, and a pass would then say less than it seems to."""
    if len(given) > 1:
        raise click.BadParameter("give it only once")
    return given[0] if given else None


def _allow_unconfined(context: click.Context, option: click.Parameter, is_given: bool) -> None:
    if is_given:
        consent.allow_unconfined()


def _require_sandbox(context: click.Context, option: click.Parameter, is_given: bool) -> None:
    if is_given and (why := host().support.why_unconfined):
        raise GolfError(f"--require-sandbox: {why}")


unconfined = click.option(
    "--unconfined",
    is_flag=True,
    expose_value=False,
    callback=_allow_unconfined,
    help=f"Run code even where it cannot be confined. Also {consent.VARIABLE}=1.",
)
require_sandbox = click.option(
    "--require-sandbox",
    is_flag=True,
    expose_value=False,
    callback=_require_sandbox,
    help="Without confinement run nothing, not even the entries that ship with golf.",
)
store = click.option(
    "--entries",
    "store_folder",
    envvar="GOLF_ENTRIES",
    type=click.Path(file_okay=False, path_type=Path),
    help="The only store to use. Also GOLF_ENTRIES.",
)
language = click.option(
    "--language",
    "-l",
    metavar="ID",
    help="An id that `golf languages` lists, or a short name such as js.",
    shell_complete=_completing(languages.LANGUAGES),
)
score = click.option("--score", type=click.Choice(Score, False), help="Count this instead.")
force = click.option("--force", is_flag=True, help="Let -o replace any file but a stored entry.")
LIMITS = (
    click.option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        callback=_seconds,
        help="The limit for one input (2, or 5 on a hole or in ARC); the total grows with it.",
    ),
    require_sandbox,
)
CHOOSING = (
    click.option(
        "--challenge",
        metavar="PATH",
        envvar="GOLF_CHALLENGE",
        help="A folder, cases or a reference; else the nearest golf.toml. Also GOLF_CHALLENGE.",
    ),
    store,
    language,
    score,
    unconfined,  # since to open a challenge may run its reference
)
STYLES = click.Choice(["table", "markdown", "csv", "json"])
BOARDS = (click.option("--format", "style", type=STYLES, default="table"), json_option, *LIMITS)
JUDGING = (
    click.option("--flags", help="Flags for the interpreter, as in --flags=-pa."),
    click.option(
        "--with",
        "packages",
        multiple=True,
        metavar="PACKAGE",
        callback=_packages,
        help="A package that a Python entry may import; ranked apart.",
    ),
    click.option("--run", "runner", metavar="COMMAND", help="Any language, as in 'lua {file}'."),
    *LIMITS,
    click.option("--cold", is_flag=True, help="Use real processes, and no fast path."),
    click.option("--exact", is_flag=True, help="Score the file as saved, final newline and all."),
    *map(_pin, PINS.values()),
)
COMPARING = (
    click.option(
        "--against",
        metavar="ENTRY",
        type=click.Path(readable=False),
        multiple=True,
        callback=_at_most_one,
        help="A file, stored name or link that it must agree with on generated inputs.",
    ),
    click.option("--cases-only", is_flag=True, help="Trust the cases alone, however few they are."),
)


def entries(metavar: str) -> Decorated:
    """Entries by name, and with -e."""
    names = click.argument("names", nargs=-1, metavar=metavar, type=click.Path(readable=False))
    inline = click.option("-e", "inline", multiple=True, metavar="CODE", help="An entry, inline.")
    return lambda command: names(inline(command))


def gathered(*options: Decorated) -> Decorated:
    """Add these options. The command's first argument holds all those that are shared."""

    def decorated(command: Decorated) -> Decorated:
        @functools.wraps(command)
        def gather(**given: Any) -> Any:
            pins = {name: pin for name in PINS if (pin := given.pop(name, None)) is not None}
            if "stdin" in pins:
                pins["stdin"] = pins["stdin"].replace("\\n", "\n")
            if given.get("against") is not None and given["cases_only"]:
                raise click.UsageError(
                    "--against needs generated inputs, and --cases-only has none"
                )
            given["language"] = given["language"] and languages.by_name(given["language"])
            shared = {name: given.pop(name) for name in SHARED if name in given}
            return command(CommandLine(**shared, pins=pins, as_typed=_as_typed()), **given)

        return functools.reduce(lambda inner, option: option(inner), reversed(options), gather)

    return decorated


choosing = gathered(*CHOOSING, json_option)
judging = gathered(*CHOOSING, json_option, *JUDGING)
comparing = gathered(*CHOOSING, json_option, *COMPARING, *JUDGING)


def check_no_unknown_option(words: Iterable[str]) -> None:
    """For a command that lets through words which begin with a dash, as -3 does."""
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise click.NoSuchOption(word)


def _as_typed() -> list[str]:
    """The shared options that were given on this command line, for a command that it suggests."""
    context, words = click.get_current_context(), []
    for option in context.command.params:
        name = option.name or ""
        is_typed = context.get_parameter_source(name) == ParameterSource.COMMANDLINE
        if is_typed and name in (*SHARED, *PINS) and name not in NOT_REPEATED:
            value = context.params[name]
            if isinstance(value, bool):
                words.append((option.opts if value else option.secondary_opts)[0])
            else:
                words += [f"{option.opts[0]}={v}" for v in (value if option.multiple else [value])]
    # This one acts as it is parsed, and so has no value among the others.
    if context.get_parameter_source("unconfined") == ParameterSource.COMMANDLINE:
        words.append("--unconfined")
    return words


def default_author() -> str:
    name = subprocess.getoutput("git config user.name 2>/dev/null", errors="replace")
    return name.strip() or os.environ.get("USER") or "anonymous"
