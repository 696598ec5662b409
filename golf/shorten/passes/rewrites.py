"""The two passes that need a grammar. What they do is shared with `golf pack`."""

from collections.abc import Iterator

from golf.shorten.layout import layouts as tighter_versions
from golf.shorten.proposing import Candidate, Context
from golf.shorten.tips import tips as versions_by_tips
from golf.shorten.variants import Variant

LONGEST_FOR_TIPS = 8000  # characters, which take a second; the time grows as the square


def layouts(start: Variant, context: Context) -> Iterator[Candidate]:
    """Yield the code without its white space and comments, and with one-letter names."""
    for code, change in tighter_versions(start.code, context.referee.tools):
        yield Candidate(code, change)


def tips(start: Variant, context: Context) -> Iterator[Candidate]:
    """Yield the code with each of golfers' tips, wherever that fits."""
    if len(start.code) > LONGEST_FOR_TIPS:
        return
    for code, tip in versions_by_tips(start.code, context.referee.tools):
        yield Candidate(code, tip)
