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
    """Return how deep its lists go: 0 for a number, 1 for a flat list, 2 for a matrix."""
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
        if isinstance(value, int):  # which includes a boolean, so true is written as 1
            return str(int(value))
        if isinstance(value, str):
            return value
        return json.dumps(value)

    return write


def _bare_text_or_literal(value: Any) -> str:
    """Write a value as 05AB1E reads its input. Text is quoted only where it could be misread."""
    if not isinstance(value, str):
        return JSON.literal(value)
    if "\n" in value or value.startswith(("[", '"""')):
        return f'"""{value}"""'
    return value


def _as_matrix(value: Any) -> str:
    """Write a matrix as [1,2;3,4]. Octave would read [[1,2],[3,4]] as one row."""
    if not _is_a_matrix(value):
        return JSON.literal(value)
    rows = [",".join(map(JSON.literal, row)) for row in value]
    return f"[{';'.join(rows)}]"


def _is_a_matrix(value: Any) -> bool:
    """Return whether it is a list of flat lists, of which none is empty."""
    if _depth(value) != 2:
        return False
    return all(isinstance(row, list) and len(row) > 0 for row in value)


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
        if isinstance(argument, list):
            items.extend(argument)
        else:
            items.append(argument)
    return items


def _spread_shape(wording: str, channel: Channel) -> Shape:
    return Shape("spread", wording, channel, pack=_spread, has_fixed_count=False)


AS_ARGUMENTS = Shape("arguments", "as arguments", Channel.CALL)
SPREAD_ON_THE_COMMAND_LINE = _spread_shape(
    "with each item as a command-line argument", Channel.COMMAND_LINE
)

# For any task that has input.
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
