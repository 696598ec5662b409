"""The pass that offers a magic hash in place of a dictionary, a list, an `index` or conditions.

A piece of the code that looks like a table is watched on every case. If its value follows from a
key, such as its subscript, then the pairs that were seen go to the search that `golf find` has.
"""

import re
from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from golf.search.grammar import GRAMMARS
from golf.shorten import watching
from golf.shorten.edits import Splice, applied
from golf.shorten.proposing import Candidate, Context, Work
from golf.shorten.screen.screen import Screen
from golf.shorten.sketch import STRENGTHS, Sketch, Span, sketch_of
from golf.shorten.variants import Variant

QUOTED = re.compile(r"""(?s)b?"(?:\\.|[^"\\])*"|b?'(?:\\.|[^'\\])*'""")
CONSTANT = re.compile(rf"{QUOTED.pattern}|\d+")
BARE_KEY = re.compile(r"[{,]\s*([A-Za-z]\w*):")  # of an object in JavaScript
VARIABLE = re.compile(r"(?<![\w.$])[A-Za-z_$][\w$]*+(?!\(|:)")
INNERMOST_BRACKETS = re.compile(r"[(\[][^][()]*[)\]]")
# One of these, with its quoted text taken out, shows that a piece may be a table.
SIGNS_OF_A_TABLE = re.compile(
    r"""(?sx)
    [])}"] \[                                             # a literal with a subscript
  | \b (r?index|r?find|get|indexOf|search|strchr|strstr) [(`]
  | ( (== | \bin\b | \? | (?<![A-Za-z])if\b) .* ){2}      # a chain of conditions
  | \bin [("{[]                                           # a test against a list
    """
)
SHORTEST = 12  # characters, since hardly any hash is shorter
LEAST_IN_CONSTANTS = 0.15  # of a table's characters; any piece with less is mostly something else
MOST_VARIABLES = 2
MOST_PIECES = 8  # the longest, since they have the most to gain
MOST_ROWS = 500  # under watching.MOST_SIGHTINGS, so a table that was cut short is never used
CASES_IN_A_TURN = 250
EFFORT_OF_A_STEP = 200  # in candidates, for a step of the search

Cell = int | str
Rows = dict[tuple[Cell, ...], Cell]


class SeenTable(NamedTuple):
    """What a piece of the code was seen to give for each value of its keys."""

    span: Span
    keys: Sequence[str]  # as code
    rows: Rows


def lookups(start: Variant, context: Context) -> Iterator[Candidate | Work]:
    """Yield the code with ever shorter lookups. The searches for its tables take turns."""
    tools = context.referee.tools
    if not (tools.watching and tools.grammar in GRAMMARS and context.screen.is_quick):
        return
    sketch = sketch_of(start.code)
    searches = []
    for span in _like_tables(sketch, context.referee.focus(start.code)):
        if table := (yield from _table(sketch, span, context.screen)):
            searches.append(_searched(table, start.code, context))
    while searches:
        search = searches.pop(0)
        if step := next(search, None):
            yield from step
            searches.append(search)


def _like_tables(sketch: Sketch, focus: Span) -> list[Span]:
    spans = [
        span
        for span in dict.fromkeys([*sketch.parts, *sketch.long_parts()])
        if focus.start <= span.start and span.end <= focus.end and _is_like_a_table(sketch[span])
    ]
    spans.sort(key=lambda span: span.end - span.start, reverse=True)
    return spans[:MOST_PIECES]


def _is_like_a_table(text: str) -> bool:
    if len(text) < SHORTEST or not SIGNS_OF_A_TABLE.search(QUOTED.sub('""', text)):
        return False
    constants = CONSTANT.findall(text) + BARE_KEY.findall(text)
    in_constants = sum(map(len, constants)) / len(text)
    return in_constants >= LEAST_IN_CONSTANTS and len(_variables_in(text)) <= MOST_VARIABLES


def _variables_in(text: str) -> list[str]:
    """Return the names that are not called, nor a key in braces, nor a keyword."""
    unquoted = QUOTED.sub('""', re.sub(r"(?<=\d)(?=[a-z]{2})", " ", text))
    if "?" in unquoted:  # then a colon may follow a variable
        unquoted = unquoted.replace(":", " :")
    return [name for name in dict.fromkeys(VARIABLE.findall(unquoted)) if name not in STRENGTHS]


def _table(sketch: Sketch, span: Span, screen: Screen) -> Generator[Work, None, SeenTable | None]:
    """Return the piece's table on its variables, or else on one of its subscripts or arguments.

    A variable leaves the search the most freedom, but it may have too many values, or be a list.
    """
    piece = watching.PieceInPlace(sketch.code[: span.start], sketch[span], sketch.code[span.end :])
    variables = _variables_in(piece.text)
    if variables and (rows := (yield from _rows(piece, variables, screen))):
        return SeenTable(span, variables, rows)
    for argument in _arguments(sketch, span):
        named = watching.with_a_named_key(piece, argument, screen)
        if rows := (yield from _rows(named, [watching.KEY], screen)):
            return SeenTable(span, [_as_an_operand(argument)], rows)
    return None


def _arguments(sketch: Sketch, span: Span) -> list[str]:
    """Return what the piece's subscripts and calls are given, but for names and constants."""
    arguments = []
    for group in reversed(sketch.groups):  # so the last and outermost comes first
        is_within = span.start < group.start and group.end <= span.end
        if not (is_within and sketch.code[group.start] in "[("):
            continue
        argument = sketch[group][1:-1]
        is_plain = re.fullmatch(r"\w*", argument) or CONSTANT.fullmatch(argument)
        if not is_plain and "," not in _without_brackets(argument):
            arguments.append(argument)
    return arguments


def _as_an_operand(expression: str) -> str:
    has_no_operator = re.fullmatch(r"[\w$.]+", _without_brackets(expression))
    return expression if has_no_operator else f"({expression})"


def _without_brackets(text: str) -> str:
    """Return the text less each pair of brackets, and all that is within them."""
    pairs = 1
    while pairs:
        text, pairs = INNERMOST_BRACKETS.subn("", text)
    return text


def _rows(
    piece: watching.PieceInPlace, keys: Sequence[str], screen: Screen
) -> Generator[Work, None, Rows | None]:
    """Return what the piece gives in every case, or None if these keys make no small table."""
    rows: Rows = {}
    for first in range(0, len(screen.cases), CASES_IN_A_TURN):
        cases = screen.cases[first : first + CASES_IN_A_TURN]
        seen = watching.sightings(piece, keys, cases, screen)
        yield Work(len(cases))
        if seen is None:
            return None
        for value, variables in chain.from_iterable(seen):
            known = tuple(variable for variable in variables if variable is not None)
            if value is None or len(known) < len(keys) or rows.setdefault(known, value) != value:
                return None
        if len(rows) > MOST_ROWS:
            return None
    columns = [*zip(*rows, strict=True), rows.values()]
    has_one_type_each = all(len(set(map(type, column))) == 1 for column in columns)
    return rows if len(rows) > 1 and has_one_type_each else None


def _searched(table: SeenTable, code: str, context: Context) -> Iterator[list[Candidate | Work]]:
    """Yield what comes of each step of the search. A find may need brackets where it is put."""
    context.load_engine()
    from golf.search.lookups import lookups as search  # which is slow to import

    tools = context.referee.tools
    columns = dict(zip(table.keys, zip(*table.rows, strict=True), strict=True))
    piece = code[table.span.start : table.span.end]
    longest = len(piece.encode(errors="replace")) - 1
    for find in search(columns, list(table.rows.values()), tools.grammar, longest):
        step: list[Candidate | Work] = [Work(EFFORT_OF_A_STEP)]
        if find:
            edits = [Splice(*table.span, find)], [Splice(*table.span, f"({find})")]
            codes = (applied(code, edit, tools.has_python_syntax) for edit in edits)
            step += (Candidate(each, "a lookup") for each in codes)
        yield step
