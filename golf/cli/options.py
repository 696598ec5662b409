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
from golf.cli.command_line import CommandLine
from golf.cli.output.terminal import json_option
from golf.cli.pin_options import PARTS, completing, pin_option, pins_among
from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.sandbox import consent
from golf.sandbox.host import host
from golf.source.scoring import Score

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

LONGEST_TIMEOUT = 3600  # seconds
OUT = click.Path(dir_okay=False, readable=False, path_type=Path)
STYLES = click.Choice(["table", "markdown", "csv", "json"])
# The `golf run` that a report suggests needs these, to judge the entry as the report did.
REPEATED = {"challenge", "store_folder", "language", "runner", "flags", "packages"}
REPEATED |= {"timeout", "exact", *PARTS}


def _check_timeout(
    context: click.Context, option: click.Parameter, seconds: float | None
) -> float | None:
    if seconds is not None and not 0 < seconds <= LONGEST_TIMEOUT:
        raise click.BadParameter(f"give seconds, over 0 and at most {LONGEST_TIMEOUT}")
    return seconds


def _check_packages(
    context: click.Context, option: click.Parameter, names: list[str]
) -> tuple[str, ...]:
    if not all(map(str.isidentifier, names)):
        raise click.BadParameter("give one name as it is imported, such as numpy")
    return tuple(sorted(set(names)))


def _at_most_one(context: click.Context, option: click.Parameter, given: list[str]) -> str | None:
    """Refuse a second value. Click would drop the first, and a pass would mislead."""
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
    shell_complete=completing(languages.LANGUAGES),
)
score = click.option(
    "--score", type=click.Choice(Score, case_sensitive=False), help="Count this instead."
)
force = click.option("--force", is_flag=True, help="Let -o replace any file but a stored entry.")
LIMIT_OPTIONS = (
    click.option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        callback=_check_timeout,
        help="The limit for one input (2, or 5 on a hole or in ARC); the total grows with it.",
    ),
    require_sandbox,
)
# These choose the challenge, the store and the language.
CHOOSING_OPTIONS = (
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
# For `board` and `standings`.
BOARD_OPTIONS = (
    click.option("--format", "style", type=STYLES, default="table"),
    json_option,
    *LIMIT_OPTIONS,
)
JUDGING_OPTIONS = (
    click.option("--flags", help="Flags for the interpreter, as in --flags=-pa."),
    click.option(
        "--with",
        "packages",
        multiple=True,
        metavar="PACKAGE",
        callback=_check_packages,
        help="A package that a Python entry may import; ranked apart.",
    ),
    click.option("--run", "runner", metavar="COMMAND", help="Any language, as in 'lua {file}'."),
    *LIMIT_OPTIONS,
    click.option("--cold", is_flag=True, help="Use real processes, and no fast path."),
    click.option("--exact", is_flag=True, help="Score the file as saved, final newline and all."),
    *map(pin_option, PARTS.values()),
)
COMPARING_OPTIONS = (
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


def entries(metavar: str) -> Decorator:
    """Return a decorator that lets a command take entries, by name and with -e."""
    names = click.argument("names", nargs=-1, metavar=metavar, type=click.Path(readable=False))
    inline = click.option("-e", "inline", multiple=True, metavar="CODE", help="An entry, inline.")
    return lambda command: names(inline(command))


def gathered(*options: Decorator) -> Decorator:
    """Return a decorator that adds these options to a command.

    The command's first argument is then a `CommandLine`. That takes every option that has the name
    of one of its fields, wherever the option is declared. The others follow by name, as usual.
    """

    def add_options(command: Command) -> Command:
        @functools.wraps(command)
        def call_with_command_line(**parsed: Any) -> Any:
            shared_names = {field.name for field in fields(CommandLine)}
            shared = {name: parsed[name] for name in parsed.keys() & shared_names}
            own = {name: parsed[name] for name in parsed.keys() - shared_names - PARTS.keys()}
            return command(_command_line(shared, pins_among(parsed)), **own)

        decorated: Command = call_with_command_line
        for option in reversed(options):  # as if they were written above it, from top to bottom
            decorated = option(decorated)
        return decorated

    return add_options


# The usual sets, each with those before it.
choosing = gathered(*CHOOSING_OPTIONS, json_option)
judging = gathered(*CHOOSING_OPTIONS, json_option, *JUDGING_OPTIONS)
comparing = gathered(*CHOOSING_OPTIONS, json_option, *COMPARING_OPTIONS, *JUDGING_OPTIONS)


def _command_line(shared: dict[str, Any], pins: Pins) -> CommandLine:
    if shared.get("against") is not None and shared["cases_only"]:
        raise click.UsageError("--against needs generated inputs, and --cases-only has none")
    language_name = shared.pop("language")
    language = languages.by_name(language_name) if language_name else None
    return CommandLine(**shared, language=language, pins=pins, as_typed=_as_typed())


def _as_typed() -> list[str]:
    """Return the words for those options of this command that a suggested command must repeat."""
    context = click.get_current_context()

    def was_typed(name: str) -> bool:
        return context.get_parameter_source(name) == ParameterSource.COMMANDLINE

    words = []
    for option in context.command.params:
        if option.name in REPEATED and was_typed(option.name):
            words += _words_for(option, context.params[option.name])
    # This one acts as it is parsed, and so has no value among the others.
    if was_typed("unconfined"):
        words.append("--unconfined")
    return words


def _words_for(option: click.Parameter, value: Any) -> list[str]:
    if value is True:
        return [option.opts[0]]
    if value is False:
        return [option.secondary_opts[0]]  # such as --no-newline
    values = value if option.multiple else [value]
    return [f"{option.opts[0]}={each}" for each in values]


def check_no_unknown_option(words: Iterable[str]) -> None:
    """Refuse a mistyped option, for a command that must let through words such as -3."""
    for word in words:
        if word.startswith("--") and word.removeprefix("--")[:1].isalpha():
            raise click.NoSuchOption(word)


def default_author() -> str:
    name = subprocess.getoutput("git config user.name 2>/dev/null", errors="replace")
    return name.strip() or os.environ.get("USER") or "anonymous"
