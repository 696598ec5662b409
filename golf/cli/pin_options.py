"""The options that pin a part of the convention, such as --form or --no-newline.

A convention is how an entry takes its input and answers. It has parts, such as its form, and to
pin one is to allow only one choice for it. Blackjack has some other parts than a golfer's own
challenge has.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from golf.challenges import loading
from golf.cli.command_line import CommandLine
from golf.cli.which_challenge import challenge_path
from golf.conventions.pins import Part, Pins

# The pins of both sorts of challenge are parsed, since the entry's file may be what says which
# challenge is in use. Only the name matters here, so a part that both have is listed once.
# A part with no help has no option, and is only ever stored.
_EVERY_PART = [*loading.parts(is_own=True), *loading.parts(is_own=False)]
PARTS = {part.name: part for part in _EVERY_PART if part.help}


class PinOption(click.Option):
    """Its help lists the choices of the challenge in use, and is hidden if that has no such pin."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        parts = {part.name: part for part in loading.parts(_is_about_own_challenge(ctx))}
        if self.name not in parts:
            return None
        part = parts[self.name]
        self.help = part.help
        if part.choices and not self.is_flag:
            choices = ", ".join(map(str, part.choices))
            self.help = f"{part.help.removesuffix('.')}: {choices}."
        return super().get_help_record(ctx)


def pin_option(part: Part) -> Callable[[Any], Any]:
    is_switch = True in part.choices
    if is_switch:
        return click.option(f"--{part.name}/--no-{part.name}", cls=PinOption, default=None)
    return click.option(f"--{part.name}", cls=PinOption, shell_complete=completing(part.choices))


def pins_among(options: Mapping[str, Any]) -> Pins:
    r"""Return the pins that were given. In the template for stdin, \n stands for a newline."""
    pins = {name: options[name] for name in PARTS if options.get(name) is not None}
    if "stdin" in pins:
        pins["stdin"] = pins["stdin"].replace(r"\n", "\n")
    return pins


def completing(choices: Iterable[object]) -> Callable[..., list[str]]:
    """Return what a shell asks for completions, for an option that takes other words too."""

    def complete(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
        return [word for word in map(str, choices) if word.startswith(typed)]

    return complete


def _is_about_own_challenge(context: click.Context) -> bool:
    # --help acts before any other word has been parsed, so they are parsed here.
    words = list(context.meta["words"])
    parsed = context.command.make_context("", words, resilient_parsing=True).params
    given = CommandLine(names=parsed.get("names") or (), challenge=parsed["challenge"])
    return challenge_path(given) is not None
