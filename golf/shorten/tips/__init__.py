"""Golfers' tips, applied wherever they fit. The tips themselves are data, in the `.tips` files.

`parsing` makes the code a row of tokens, `matching` finds a tip's pattern among them, `replacing`
fills in the tip's replacement, and `writing` makes the tokens text again.
"""

from collections.abc import Iterator
from typing import NamedTuple

from golf.languages.language import Shortening
from golf.shorten.tips.aliases import aliases
from golf.shorten.tips.brackets import patched
from golf.shorten.tips.catalogue import tips_for
from golf.shorten.tips.parsing import Parse, parse
from golf.shorten.tips.replacing import uses
from golf.shorten.tips.tokens import Patch
from golf.shorten.tips.writing import written


class Change(NamedTuple):
    name: str
    patches: list[Patch]


def tips(code: str, tools: Shortening) -> Iterator[tuple[str, str]]:
    """Yield each version of the code that one tip gives, with the name of that tip.

    Those that look shortest come first. A version may be wrong, or longer than the code.
    """
    if not tools.grammar:
        return
    parsed = parse(code, tools.grammar)
    changes = sorted(_changes(parsed), key=lambda change: _growth(change, parsed))
    seen = {code}
    for change in changes:
        tokens = patched(parsed.tokens, change.patches, parsed.grammar)
        candidate = written(tokens, parsed.grammar)
        if candidate not in seen:
            seen.add(candidate)
            yield candidate, change.name


def _changes(code: Parse) -> Iterator[Change]:
    for tip in tips_for(code.grammar):
        for patches in uses(tip, code):
            yield Change(tip.name, patches)
    for patches in aliases(code):
        yield Change("a name for what is repeated", patches)


def _growth(change: Change, code: Parse) -> int:
    """Return how many characters the change adds, not counting any spaces or brackets it needs."""
    growth = 0
    for start, end, new_tokens in change.patches:
        growth += len("".join(new_tokens)) - len("".join(code.tokens[start:end]))
    return growth
