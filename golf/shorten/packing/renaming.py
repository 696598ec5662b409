"""Swapping the one-letter names of Python source, so that it compresses better."""

import ast
import random
import re
import warnings
from string import ascii_lowercase
from time import monotonic
from typing import NamedTuple

import deflate

# A step that makes the stream longer is still taken if it costs about this many bits. The
# allowance falls from the first figure to the second as the time runs out.
HOTTEST = 2.5
COLDEST = 0.7
ESTIMATING_LEVEL = 10  # the quickest of libdeflate's levels that search for the best coding

# Each match ends in a name that is never swapped. A challenge may ask for a function's name, and
# Python's tree does not give the places of the others.
FIXED_NAME = re.compile(
    rb"(?m)(?<=def\s)\w\b|(?:class|as|global|nonlocal)\s\w\b|(?:^|;)\w(?==lambda)"
)
RUNS_STRINGS = re.compile(rb"\b(exec|eval)\b")
LONE_LETTER = re.compile(rb"(?<![\\\w.])[A-Za-z](?![\w'\"])")


class Scope(NamedTuple):
    """The places of the one-letter names in the whole source, a comprehension or a lambda."""

    bound: list[int]  # of names that get their values inside it, which may be swapped
    free: list[int]  # of names from outside it, whose letters are therefore taken


class _Region(NamedTuple):
    """What the tree says of one scope, before the scopes inside it are taken into account."""

    names: set[int]  # the places of all its names
    definitions: set[int]  # the places of its parameters or loop variables


def compressed_bits(source: bytes) -> int:
    """Return a quick measure of how well the source compresses, which is finer than bytes."""
    stream = deflate.deflate_compress(source, ESTIMATING_LEVEL)
    return 8 * len(stream) + stream[-1].bit_length()  # the last byte is padded with zeros


def annealed(source: bytes, scopes: list[Scope], seconds: float) -> list[bytes]:
    """Return the renamings that simulated annealing passes through, the most compressible first."""
    fixed_letters = {found[-1] for found in FIXED_NAME.findall(source)}
    costs = {source: compressed_bits(source)}
    started = monotonic()
    while scopes and (progress := (monotonic() - started) / seconds) < 1:
        renamed = _with_random_swap(source, random.choice(scopes), fixed_letters)
        if renamed is None:
            continue
        cost = costs.get(renamed) or compressed_bits(renamed)
        heat = HOTTEST * (COLDEST / HOTTEST) ** progress
        if cost <= costs[source] + random.expovariate(1 / heat):
            costs[renamed] = cost
            source = renamed
    return sorted(costs, key=lambda renaming: costs[renaming])


def _with_random_swap(source: bytes, scope: Scope, fixed_letters: set[int]) -> bytes | None:
    """Return the source with two letters swapped throughout a scope, or None if one is taken."""
    old = source[random.choice(scope.bound)]
    letter_in_use = source[random.choice(scope.bound)]
    any_letter = ord(random.choice(ascii_lowercase))
    new = random.choice([letter_in_use, any_letter])
    taken = fixed_letters | {source[place] for place in scope.free}
    if old in taken or new in taken:
        return None
    renamed = bytearray(source)
    for place in scope.bound:
        if source[place] == old:
            renamed[place] = new
        elif source[place] == new:
            renamed[place] = old
    return bytes(renamed)


def scopes_in(source: bytes) -> list[Scope]:
    """Return the scopes that have a name to swap. A place is the index of a byte."""
    regions = _regions(source)
    own_names = [_own_names(region, source) for region in regions]
    scopes = []
    for region in regions:
        bound: set[int] = set()
        for places in own_names:
            if places <= region.names:  # they belong to this region, or to one inside it
                bound |= places
        if bound:
            scopes.append(Scope(list(bound), list(region.names - bound)))
    return scopes


def _own_names(region: _Region, source: bytes) -> set[int]:
    """Return the places of those names in a region that the region itself defines."""
    letters = {source[place] for place in region.definitions}
    return {place for place in region.names if source[place] in letters}


def _regions(source: bytes) -> list[_Region]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError:  # it may be for a newer Python than ours
        return []
    if RUNS_STRINGS.search(source):  # its strings may hold names too, so the text must do
        letters = {found.start() for found in LONE_LETTER.finditer(source)}
        return [_Region(letters, letters)]

    line_starts = [0, *(newline.end() for newline in re.finditer(b"\n", source))]
    everywhere = _name_places([tree], line_starts)
    regions = [_Region(everywhere, everywhere)]
    for node in ast.walk(tree):
        if region := _inner_region(node, line_starts):
            regions.append(region)
    return regions


def _inner_region(node: ast.AST, line_starts: list[int]) -> _Region | None:
    """Return the region of a comprehension or a lambda, or None for any other node.

    A comprehension's first iterable and a lambda's defaults belong to the scope around them.
    """
    outside: list[ast.AST]
    definitions: list[ast.AST]
    match node:
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            outside = [node.generators[0].iter]
            targets = [loop.target for loop in node.generators]
            # `for a[i] in ...` defines neither name.
            definitions = [target for target in targets if "[" not in ast.unparse(target)]
        case ast.Lambda():
            outside = list(node.args.defaults)
            definitions = [node.args]
        case _:
            return None
    outer_names = _name_places(outside, line_starts)
    return _Region(
        names=_name_places([node], line_starts) - outer_names,
        definitions=_name_places(definitions, line_starts) - outer_names,
    )


def _name_places(trees: list[ast.AST], line_starts: list[int]) -> set[int]:
    places = set()
    for tree in trees:
        for node in ast.walk(tree):
            if isinstance(node, ast.Name | ast.arg) and len(ast.unparse(node)) == 1:
                places.add(line_starts[node.lineno - 1] + node.col_offset)
    return places
