"""The ways to hand over any arguments, and to write one as text for a program."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from golf.conventions.convention import Arguments, Channel, Shape, Writing
from golf.languages.footers import Notation

JSON = Notation(comma=",")
PYTHON = replace(JSON, true="True", false="False", null="None")


def _depth(value: Any) -> int:
    if not isinstance(value, list):
        return 0
    return 1 + max(map(_depth, value), default=0)


def _bare(*separators: str) -> Callable[[Any], str]:
    """Return a way to write with no quotes or brackets.

    The first separator is for the items of a flat list, the next for a list of lists, and so on.
    """

    def write(value: Any) -> str:
        if isinstance(value, list):
            level = min(_depth(value), len(separators))
            return separators[level - 1].join(map(write, value))
        if isinstance(value, int):  # true is written as 1
            return str(int(value))
        return value if isinstance(value, str) else json.dumps(value)

    return write


def _bare_text_or_literal(value: Any) -> str:
    """Write a value as 05AB1E reads its input. Text is quoted only where it could be misread."""
    if not isinstance(value, str):
        return JSON.literal(value)
    if "\n" in value or value.startswith(("[", '"""')):
        return f'"""{value}"""'
    return value


def _as_matrix(value: Any) -> str:
    """Write a value as Octave reads its input, where [[1,2],[3,4]] would be one row."""
    if _depth(value) != 2 or not all(isinstance(row, list) and row for row in value):
        return JSON.literal(value)
    return "[" + ";".join(JSON.literal(row)[1:-1] for row in value) + "]"


BARE = Writing("bare", "", _bare(" ", "\n", "\n\n"))
LITERAL = Writing("literal", "as literals", JSON.literal)
WRITINGS = (
    BARE,
    LITERAL,
    Writing("python", "as Python literals", PYTHON.literal),
    Writing("commas", "with commas between items", _bare(",", "\n", "\n\n")),
    Writing("lines", "with a line for each item", _bare("\n", "\n\n")),
    Writing("spaced-literal", "as literals with spaces", Notation().literal),
    Writing("matrix", "with a semicolon between the rows of a matrix", _as_matrix),
    Writing(
        "triple-quoted",
        "with lists as literals, and text of several lines in triple quotes",
        _bare_text_or_literal,
    ),
)


def in_one_list(arguments: Arguments) -> Arguments:
    return [list(arguments)]


def _spread(arguments: Arguments) -> Arguments:
    """Return the arguments with each list's items in place of the list."""
    items = []
    for argument in arguments:
        items += argument if isinstance(argument, list) else [argument]
    return items


def _spread_shape(wording: str, channel: Channel) -> Shape:
    return Shape("spread", wording, channel, pack=_spread, has_fixed_count=False)


AS_ARGUMENTS = Shape("arguments", "as arguments", Channel.CALL)
SPREAD_ON_THE_COMMAND_LINE = _spread_shape(
    "with each item as a command-line argument", Channel.COMMAND_LINE
)

FOR_ANY = (
    AS_ARGUMENTS,
    Shape("lines", "on stdin", Channel.STDIN),
    Shape("arguments", "as command-line arguments", Channel.COMMAND_LINE),
)
# For a task with several arguments.
FOR_SEVERAL = (
    Shape("curried", "as curried arguments", Channel.CALL, is_curried=True),
    Shape("list", "in one list", Channel.CALL, pack=in_one_list),
    Shape("spaced", "on stdin, separated by spaces", Channel.STDIN, separator=" "),
    Shape("commas", "on stdin, separated by commas", Channel.STDIN, separator=","),
    Shape("list-literal", "on stdin, in one list", Channel.STDIN, pack=in_one_list),
    Shape("list-argument", "in one list, as an argument", Channel.COMMAND_LINE, pack=in_one_list),
)
# For a task where just one of the arguments is a list.
FOR_ONE_LIST = (
    _spread_shape("with each item as an argument", Channel.CALL),
    SPREAD_ON_THE_COMMAND_LINE,
)
