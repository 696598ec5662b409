"""Printing lines and JSON, with a user's text kept from acting on the terminal."""

import json
import os
import shutil
import sys
from collections.abc import Iterable

import click

from golf.text import visible

INDENT = "  "  # of a report's lines, under its headline
NARROWEST = 40  # columns; in fewer, lines wrap
USUAL_SIZE = (100, 24)  # columns and lines, where the output is not a terminal

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def write(text: str) -> None:
    """Print text as it is. Any part of it that is a user's must have been made visible."""
    print(text, flush=True)


def say(line: str = "") -> None:
    """Print one line, with an escape for anything in it that a terminal would act on."""
    write(visible(line))


def say_indented(lines: Iterable[str]) -> None:
    for line in lines:
        say(INDENT + line if line else "")


def say_json(value: object) -> None:
    write(json.dumps(value))


def complain(message: str) -> None:
    click.echo(f"golf: {visible(message)}", err=True)


def width() -> int:
    return max(NARROWEST, shutil.get_terminal_size(USUAL_SIZE).columns)


def indented_width() -> int:
    """Return how long a line for `say_indented` may be."""
    return width() - len(INDENT)


def can_ask() -> bool:
    """Return whether a person is there to see a question and to answer it."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def coloured(word: str, colour: str) -> str:
    is_wanted = sys.stdout and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return click.style(word, colour, bold=True) if is_wanted else word
