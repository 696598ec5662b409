"""Golfers' tips, applied wherever they fit. The tips themselves are data, in the `.tips` files.

`parsing` makes the code a row of tokens, `matching` finds a tip's pattern among them, `replacing`
fills in the tip's replacement, and `writing` makes the tokens text again.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from golf.languages.language import Shortening
from golf.shorten.tips.aliases import aliases, inlined_walruses, qualified_imports
from golf.shorten.tips.brackets import patched
from golf.shorten.tips.catalogue import tips_for
from golf.shorten.tips.derived.strings import shortest_literal, value_of
from golf.shorten.tips.matching import Match, matches
from golf.shorten.tips.parsing import Parse, parse
from golf.shorten.tips.replacing import uses
from golf.shorten.tips.tokens import Patch, Tokens
from golf.shorten.tips.writing import written

MOST_PLACES = 100  # for one pattern, so that it cannot use up the time in a long entry
TOKENS_FROM_EXEC = 4  # to the string, as in `exec(9*"...")`


class Change(NamedTuple):
    name: str
    patches: list[Patch]


def tips(code: str, tools: Shortening) -> Iterator[tuple[str, str]]:
    """Yield each version of the code that one tip gives, with the name of that tip.

    Those that look shortest come first. A version may be wrong, or longer than the code.
    """
    if tools.grammar:
        yield from _candidates(code, tools.grammar)


def _candidates(code: str, grammar: str) -> Iterator[tuple[str, str]]:
    parsed = parse(code, grammar)
    changes = sorted(_changes(parsed), key=lambda change: _growth(change, parsed))
    seen = {code}
    for change in changes:
        tokens = patched(parsed.tokens, change.patches, grammar)
        candidate = written(tokens, grammar)
        if candidate not in seen:
            seen.add(candidate)
            yield candidate, change.name


def _changes(code: Parse) -> Iterator[Change]:
    yield from _changes_by_rows(code)
    for patches in aliases(code):
        yield Change("a name for what is repeated", patches)
    if code.grammar == "python":
        for patches in inlined_walruses(code):
            yield Change("a value in place of its name", patches)
        for patches in qualified_imports(code):
            yield Change("a shorter import", patches)
        yield from _changes_inside_strings(code)


def _changes_by_rows(code: Parse) -> Iterator[Change]:
    features = code.features
    matches_of: dict[tuple[str, ...], list[Match]] = {}  # many tips share their pattern
    for tip in tips_for(code.grammar):
        if not tip.features <= features:
            continue
        pattern = tuple(tip.pattern)
        if pattern not in matches_of:
            matches_of[pattern] = list(islice(matches(tip.pattern, code, {}), MOST_PLACES))
        for patches in uses(tip, matches_of[pattern], code):
            yield Change(tip.name, patches)


def _changes_inside_strings(code: Parse) -> Iterator[Change]:
    """Yield the changes that tips make to the code in a string, as in `exec("a=a+1;"*9)`."""
    for place in code.places_of.get("$text", []):
        nearby = code.tokens[max(0, place - TOKENS_FROM_EXEC) : place]
        if "exec" in nearby or "eval" in nearby:
            for tokens, name in _tipped_literals(code.tokens[place]):
                yield Change(name, [Patch(place, place + 1, tokens)])


@lru_cache(maxsize=64)  # variants of an entry mostly share their strings
def _tipped_literals(literal: str) -> list[tuple[Tokens, str]]:
    inner_code = value_of(literal)
    if not inner_code:
        return []
    # The string is usually repeated, so it must keep whatever parts it from its next copy.
    statements = inner_code.rstrip(";\n")
    ending = inner_code[len(statements) :]
    found = []
    for candidate, name in _candidates(statements, "python"):
        if "\n" not in statements:
            candidate = candidate.replace("\n", ";")
        found.append(([shortest_literal(candidate + ending)], name))
    return found


def _growth(change: Change, code: Parse) -> int:
    """Return how many characters the change adds, not counting any spaces or brackets it needs."""
    growth = 0
    for start, end, new_tokens in change.patches:
        growth += len("".join(new_tokens)) - len("".join(code.tokens[start:end]))
    return growth
