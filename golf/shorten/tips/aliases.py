"""The tips that no row can state, since they change all mentions of something in the whole code."""

import builtins
from collections import defaultdict
from collections.abc import Iterator

from golf.shorten.tips.parsing import Parse
from golf.shorten.tips.tokens import Patch, Tokens, token_at

MOST_TOKENS = 60  # a longer part is seldom repeated, and costs time to compare
BEFORE_STATEMENT = {";", "{{", "{"}
# A definition is tried in a few places only: near the top, where all the code can see it, and
# just ahead of the first use, where the variables that it needs have their values.
STATEMENTS_AT_TOP = 2
STATEMENTS_BEFORE_USE = 3
FIRST_FUNCTIONS = 2
STAR_IMPORT_TOKENS = 4


def aliases(code: Parse) -> Iterator[list[Patch]]:
    """Yield the patches that put a name in place of a repeated part, with each way to define it."""
    for part, starts in _repeated_parts(code).items():
        if ";" in part or "=" in part:  # it is a statement
            continue
        yield from _with_existing_name(list(part), starts, code)
        if _may_pay(part, len(starts)):
            yield from _with_new_name(list(part), starts, code)


def inlined_walruses(code: Parse) -> Iterator[list[Patch]]:
    """Yield the patches that undo a `:=`, by writing its value wherever its name stands."""
    tokens = code.tokens
    for start in code.bindings:
        if token_at(tokens, start + 1) != ":=":
            continue
        name = tokens[start]
        end = max(code.part_ends[start])
        value = tokens[start + 2 : end]
        if name in value:
            continue
        mentions = [place for place in code.names if tokens[place] == name and place != start]
        if not code.bindings.isdisjoint(mentions):  # it has other values too
            continue
        patches = [Patch(place, place + 1, value) for place in mentions]
        if code.is_group(start - 1, end + 1):
            patches.append(Patch(start - 1, end + 1, value))
        else:
            patches.append(Patch(start, end, value))
        yield sorted(patches)


def qualified_imports(code: Parse) -> Iterator[list[Patch]]:
    """Yield the patches that undo a `from m import *`, by giving the module a name.

    Any name that the code neither gives a value nor imports is taken to be the module's.
    """
    tokens = code.tokens
    own = {tokens[place] for place in code.bindings} | set(dir(builtins))
    own |= {tokens[place] for place in code.names if tokens[place - 1] in ("import", "from")}
    unknown = [place for place in sorted(code.names) if tokens[place] not in own]
    # An attribute, a module with one, and a keyword argument are none of the module's.
    borrowed = [
        place
        for place in unknown
        if tokens[place - 1] != "." and token_at(tokens, place + 1) not in (".", "=")
    ]
    name = code.new_name
    for start in code.places_of.get("from", []):
        match tokens[start : start + STAR_IMPORT_TOKENS]:
            case ["from", module, "import", "*"]:
                statement = Patch(start, start + STAR_IMPORT_TOKENS, ["import", module, "as", name])
                uses = [Patch(place, place + 1, [name, ".", tokens[place]]) for place in borrowed]
                yield sorted([statement, *uses])


def _repeated_parts(code: Parse) -> dict[tuple[str, ...], list[int]]:
    """Return each part that stands twice or more, with the places where it begins."""
    tokens = code.tokens
    starts = defaultdict(list)
    for start, ends in sorted(code.part_ends.items()):
        if tokens[start - 1] == ".":  # an attribute cannot stand alone
            continue
        for end in ends:
            is_one_character = end == start + 1 and len(tokens[start]) == 1
            if end - start < MOST_TOKENS and not is_one_character:
                starts[tuple(tokens[start:end])].append(start)
    return {part: places for part, places in starts.items() if len(places) > 1}


def _may_pay(part: tuple[str, ...], count: int) -> bool:
    """Return whether the later mentions of a part would save as much as its definition costs."""
    saved_by_each = len("".join(part)) - 1
    return (count - 1) * saved_by_each >= len("a=;")


def _with_existing_name(part: Tokens, starts: list[int], code: Parse) -> Iterator[list[Patch]]:
    """Yield patches that use a name which the part has already: `n=len(s)` spares a `len(s)`."""
    for start in starts:
        is_assigned = start - 2 in code.names and code.tokens[start - 1] in ("=", ":=")
        is_whole_value = start + len(part) == max(code.part_ends[start])
        if is_assigned and is_whole_value:
            name = code.tokens[start - 2]
            yield [Patch(other, other + len(part), [name]) for other in starts if other != start]


def _with_new_name(part: Tokens, starts: list[int], code: Parse) -> Iterator[list[Patch]]:
    """Yield patches that define a name at one of its uses, in a statement, or as a parameter."""
    name = code.new_name
    uses = [Patch(start, start + len(part), [name]) for start in starts]

    # The last use may run first, as the condition of a comprehension does.
    assignment = [name, ":=" if code.grammar == "python" else "=", *part]
    yield [uses[0]._replace(tokens=assignment), *uses[1:]]
    yield [*uses[:-1], uses[-1]._replace(tokens=assignment)]

    earlier_tokens = code.tokens[: starts[0]]
    gaps = [place + 1 for place, token in enumerate(earlier_tokens) if token in BEFORE_STATEMENT]
    for gap in sorted({0, *gaps[:STATEMENTS_AT_TOP], *gaps[-STATEMENTS_BEFORE_USE:]}):
        yield [Patch(gap, gap, [name, "=", *part, ";"]), *uses]

    for end in code.parameter_ends[:FIRST_FUNCTIONS]:
        if end <= starts[0]:
            yield [Patch(end, end, [",", name, "=", *part]), *uses]
