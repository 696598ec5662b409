"""The pass that deletes things, or puts something smaller in their place."""

import re
from collections import defaultdict
from collections.abc import Iterator

from golf.shorten.edits import Edit, Splice
from golf.shorten.proposing import Candidate, Context
from golf.shorten.sketch import Sketch, sketch_of
from golf.shorten.variants import Variant

# Quoted text is matched only so that the spaces in it are passed over.
SPACES = re.compile(r""""(?:\\.|[^"\\\n])*"|(?<=\S)(?P<spaces> +)""")
# A line, with all that is indented under it. It is a lookahead, so that inner blocks are found too.
BLOCK = re.compile(
    r"(?m)^(?=(?P<whole>(?P<indent>[ \t]*)\S.*\n?(?P<body>(?:(?P=indent)[ \t].*\n?)*)))"
)
# A class that a dot might replace: `[^,]`, the `[a-z]` of `[a-z]{3}`, or `\d`.
CLASS_IN_A_REGEX = re.compile(r"\[\^[^]]+\]|\[[^][]+\](?=[{?])|\\[dwsDWS]|\.(?=[*+{])")
MOST_INNER = 24  # parts that are tried in place of one whole
MOST_DIGITS = 2  # of a number that is tried in place of a longer one


def removals(start: Variant, context: Context) -> Iterator[Candidate]:
    """Yield the code without spaces, which nearly always works, and then the biggest cuts first."""
    return context.edited(start.code, removing_edits(start.code))


def removing_edits(code: str) -> list[Edit]:
    sketch = sketch_of(code)
    edits = [*_deletions(sketch), *_smaller_parts(sketch), *_without_blocks(code)]
    edits.sort(key=lambda edit: sum(splice.growth for splice in edit))
    return [*_without_spaces(code), *edits]


def _without_spaces(code: str) -> Iterator[Edit]:
    """Delete all of them, then all that lie between the same two sorts of thing, then each alone.

    So in Haskell, where `f x` needs its space, the spaces around `+` still go in one step.
    """
    spaces = [Splice(*found.span()) for found in SPACES.finditer(code) if found["spaces"]]
    by_neighbours = defaultdict(list)
    for space in spaces:
        neighbours = code[space.start - 1] + code[space.end : space.end + 1]
        by_neighbours[re.sub(r"\w", "a", neighbours)].append(space)
    yield spaces
    yield from sorted(by_neighbours.values(), key=len, reverse=True)
    for space in spaces:
        yield [space]


def _deletions(sketch: Sketch) -> Iterator[Edit]:
    """Delete a run of tokens, or a pair of brackets."""
    for cut in sketch.cuts:
        yield [Splice(*cut)]
    for start, end in sketch.groups:
        yield [Splice(start, start + 1), Splice(end - 1, end)]


def _smaller_parts(sketch: Sketch) -> Iterator[Edit]:
    """Put a part of an expression, or a short number, in place of the whole."""
    for part in sketch.parts:
        for inner in sketch.inside(part)[:MOST_INNER]:
            yield [Splice(*part, sketch[inner])]
        for number in _numbers_in_place_of(sketch[part]):
            yield [Splice(*part, str(number))]
    for found in CLASS_IN_A_REGEX.finditer(sketch.code):
        yield [Splice(*found.span(), ".")]


def _numbers_in_place_of(text: str) -> range:
    """Return the numbers with fewer digits for a number, and 0 and 1 for anything else."""
    if not text.isdecimal():
        return range(2)
    return range(10 ** min(MOST_DIGITS, len(text) - 1))


def _without_blocks(code: str) -> Iterator[Edit]:
    """Delete a line with all that is indented under it, or keep only what is under it."""
    for block in BLOCK.finditer(code):
        outdented = re.sub("(?m)^.", "", block["body"])
        yield [Splice(*block.span("whole"))]
        yield [Splice(*block.span("whole"), outdented)]
