"""The tip that no row can state: a letter in place of something that the code repeats."""

from collections import defaultdict
from collections.abc import Iterator

from golf.shorten.tips.parsing import Parse
from golf.shorten.tips.tokens import Patch, Tokens

MOST_TOKENS = 60  # a longer part is seldom repeated, and costs time to compare
BEFORE_STATEMENT = {";", "{{", "{"}
# A definition is tried in a few places only: near the top, where all the code can see it, and
# just ahead of the first use, where the variables that it needs have their values.
STATEMENTS_AT_TOP = 2
STATEMENTS_BEFORE_USE = 3
FIRST_FUNCTIONS = 2


def aliases(code: Parse) -> Iterator[list[Patch]]:
    """Yield the patches that name a repeated part, once for each place that could define it."""
    for part, mentions in _mentions(code).items():
        is_statement = ";" in part or "=" in part
        if is_statement or not _may_pay(part, len(mentions)):
            continue
        first_use = mentions[0]
        for definition in _definitions(list(part), first_use, code):
            if definition.start <= first_use.start:
                yield [definition, *mentions]


def _mentions(code: Parse) -> dict[tuple[str, ...], list[Patch]]:
    """Return each part of the code, with the patches that put a new name wherever it stands."""
    mentions = defaultdict(list)
    name = [code.new_name]
    for start, ends in sorted(code.operand_ends.items()):
        if code.tokens[start - 1] == ".":  # an attribute cannot stand alone
            continue
        for end in ends:
            if end - start < MOST_TOKENS:
                part = tuple(code.tokens[start:end])
                mentions[part].append(Patch(start, end, name))
    return mentions


def _may_pay(part: tuple[str, ...], count: int) -> bool:
    """Return whether the later mentions of a part would save as much as its definition costs."""
    saved_by_each = len("".join(part)) - 1
    return (count - 1) * saved_by_each >= len("a=;")


def _definitions(part: Tokens, first_use: Patch, code: Parse) -> Iterator[Patch]:
    """Yield the ways to define the name: at its first use, as a statement, or as a parameter."""
    name = code.new_name
    operator = ":=" if code.grammar == "python" else "="
    yield Patch(first_use.start, first_use.end, ["(", name, operator, *part, ")"])

    earlier_tokens = code.tokens[: first_use.start]
    starts = [place + 1 for place, token in enumerate(earlier_tokens) if token in BEFORE_STATEMENT]
    for start in {0, *starts[:STATEMENTS_AT_TOP], *starts[-STATEMENTS_BEFORE_USE:]}:
        yield Patch(start, start, [name, "=", *part, ";"])

    for end in code.parameter_ends[:FIRST_FUNCTIONS]:
        yield Patch(end, end, [",", name, "=", *part])
