"""Two versions of some code, cut into the hunks that they share and those that changed."""

from difflib import SequenceMatcher
from typing import NamedTuple

SHORTEST_SHARED = 3  # between two changes, fewer characters match only by chance
LONGEST_EXACT = 4000  # past this, matching every character takes seconds


class Hunk(NamedTuple):
    """A stretch of the old code, and what stands in its place in the new. They may be the same."""

    old: str
    new: str


def hunks(old: str, new: str) -> list[Hunk]:
    """Return the hunks that make up both versions, in order.

    From `n*2+1` to `n*3+1` they are ("n*", "n*"), ("2", "3") and ("+1", "+1").
    """
    # The shared start is taken first, since a change reads best as late as it can be put.
    start = shared_start(old, new)
    old = old.removeprefix(start)
    new = new.removeprefix(start)
    end = _shared_end(old, new)
    middle = _matched(old.removesuffix(end), new.removesuffix(end))
    found = [Hunk(start, start), *middle, Hunk(end, end)]
    return [hunk for hunk in found if hunk.old or hunk.new]


def shared_start(old: str, new: str) -> str:
    """Return the longest text with which both begin."""
    length = 0
    for one, other in zip(old, new, strict=False):
        if one != other:
            break
        length += 1
    return old[:length]


def _shared_end(old: str, new: str) -> str:
    backwards = shared_start(old[::-1], new[::-1])
    return backwards[::-1]


def _matched(old: str, new: str) -> list[Hunk]:
    """Return difflib's hunks, but join two changes that have only a chance match between them."""
    is_long = len(old) + len(new) > LONGEST_EXACT
    matcher = SequenceMatcher(None, old, new, autojunk=is_long)
    found: list[Hunk] = []
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        hunk = Hunk(old[old_start:old_end], new[new_start:new_end])
        if hunk.old != hunk.new and _ends_in_a_chance_match(found):
            match = found.pop()
            change = found.pop()
            hunk = Hunk(change.old + match.old + hunk.old, change.new + match.new + hunk.new)
        found.append(hunk)
    return found


def _ends_in_a_chance_match(found: list[Hunk]) -> bool:
    """Return whether the last hunk is short and follows a change. Matches and changes alternate."""
    return len(found) >= 2 and len(found[-1].old) < SHORTEST_SHARED
