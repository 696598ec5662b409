"""Two versions of some code, cut into the hunks that they share and those that changed."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

SHORTEST_SHARED = 3  # between two changes, fewer characters match only by chance
LONGEST_EXACT = 4000  # past this, matching every character takes seconds


class Hunk(NamedTuple):
    """A stretch of the old code, and what stands in its place in the new. They may be the same."""

    old: str
    new: str

    @property
    def is_change(self) -> bool:
        return self.old != self.new

    @property
    def is_long(self) -> bool:
        return len(self.old) + len(self.new) > LONGEST_EXACT

    def followed_by(self, other: "Hunk") -> "Hunk":
        return Hunk(self.old + other.old, self.new + other.new)


def hunks(old: str, new: str) -> list[Hunk]:
    """Return the hunks that make up both versions, in order.

    From `n*2+1` to `n*3+1` they are ("n*", "n*"), ("2", "3") and ("+1", "+1").
    """
    # The shared start is taken first, since a change reads best as late as it can be put.
    start = shared_start(old, new)
    old = old.removeprefix(start)
    new = new.removeprefix(start)
    end = _shared_end(old, new)
    middle = _matched(Hunk(old.removesuffix(end), new.removesuffix(end)))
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


def _matched(whole: Hunk) -> list[Hunk]:
    """Return matches and changes in turn, with one change for any two that a chance match parts."""
    found: list[Hunk] = []
    pieces = _by_lines(whole) if whole.is_long else [whole]
    for piece in pieces:
        for hunk in _by_characters(piece):
            if found and found[-1].is_change == hunk.is_change:
                hunk = found.pop().followed_by(hunk)
            elif hunk.is_change and _ends_in_a_chance_match(found):
                match = found.pop()
                hunk = found.pop().followed_by(match).followed_by(hunk)
            found.append(hunk)
    return found


def _by_lines(whole: Hunk) -> Iterator[Hunk]:
    """Cut long code into pieces that can be matched one at a time, which is far quicker.

    Where as many lines go as come, each is taken to have become the one in its place.
    """
    old = whole.old.splitlines(keepends=True)
    new = whole.new.splitlines(keepends=True)
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        old_lines = old[old_start:old_end]
        new_lines = new[new_start:new_end]
        if len(old_lines) == len(new_lines):
            yield from map(Hunk, old_lines, new_lines)
        else:
            yield Hunk("".join(old_lines), "".join(new_lines))


def _by_characters(piece: Hunk) -> Iterator[Hunk]:
    matcher = SequenceMatcher(None, piece.old, piece.new, autojunk=piece.is_long)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield Hunk(piece.old[old_start:old_end], piece.new[new_start:new_end])


def _ends_in_a_chance_match(found: list[Hunk]) -> bool:
    """Return whether the last hunk is short and follows a change. Matches and changes alternate."""
    return len(found) >= 2 and len(found[-1].old) < SHORTEST_SHARED
