"""Where a long answer first differs from the expected one, with the rows around that place.

A row is a line of a text, or an item of a list. An excerpt looks like this:

line 65 of 100 is the first that differs

   64  64
-  65  65
+  65  66
   66  66
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product
from typing import Any, NamedTuple

from golf import values
from golf.challenges.task import Task
from golf.cli.output import terminal
from golf.conventions.comparator import Comparator
from golf.conventions.matching import in_order_of, trimmed
from golf.source.difference import shared_start
from golf.text import counted, shortened, visible
from golf.values import Case

AROUND = 2  # rows that agree, on each side of the difference
MOST_SHOWN = 8  # rows that differ, of each version
COLUMNS = 3  # of a table of failures: the input, the expected answer and the entry's
LEAST_AFTER_DIFFERENCE = 10  # characters that must fit, or else the rows are scrolled
SPACES = str.maketrans({" ": "\N{MIDDLE DOT}", "\xa0": r"\xa0", "\u3000": r"\u3000"})

SAME = " "
EXPECTED = "-"
GOT = "+"


class ShownRow(NamedTuple):
    sign: str  # SAME, EXPECTED or GOT
    position: int
    text: str


@dataclass(frozen=True)
class Mismatch:
    """The rows of two answers, and the first stretch in which they differ."""

    wanted: Sequence[Any]
    got: Sequence[Any]
    start: int
    removed: int  # how many of the wanted rows are in the stretch
    added: int  # and how many of the entry's


def excerpt(task: Task, case: Case, answer: Any) -> list[str]:
    """Return a heading and numbered rows, or nothing if the two values are better shown whole."""
    expected = case.expected
    have_rows = isinstance(expected, str | list) and type(answer) is type(expected)
    if not have_rows or (_fits_a_cell(expected) and _fits_a_cell(answer)):
        return []
    mismatch = _first_mismatch(expected, answer, task.comparator)
    if not mismatch:
        return []

    def text_of(row: Any) -> str:
        return row if isinstance(expected, str) else values.shown(row, sys.maxsize)

    rows = []
    for sign, position in _signed_positions(mismatch, task.comparator):
        version = mismatch.got if sign == GOT else mismatch.wanted
        rows.append(ShownRow(sign, position, text_of(version[position])))
    first_pair = ("", "")
    if mismatch.removed and mismatch.added:
        start = mismatch.start
        first_pair = (text_of(mismatch.wanted[start]), text_of(mismatch.got[start]))
    return [_heading(_noun(task, expected), mismatch), "", *_fitted(rows, first_pair)]


def cell_width() -> int:
    """Return how much of a value is shown in a table of failures."""
    return terminal.width() // COLUMNS


def _fits_a_cell(value: object) -> bool:
    has_lines = isinstance(value, str) and "\n" in value
    return not has_lines and len(values.shown(value, terminal.width())) <= cell_width()


def _first_mismatch(expected: Any, answer: Any, comparator: Comparator) -> Mismatch | None:
    wanted = _rows(expected, comparator)
    got = _rows(answer, comparator)
    if not comparator.is_ordered:
        got = in_order_of(wanted, got)
    start = _rows_that_agree(wanted, got, comparator)
    if start == len(wanted) == len(got):
        return None
    removed, added = _extent(wanted[start:], got[start:], comparator)
    return Mismatch(wanted, got, start, removed, added)


def _rows(value: Any, comparator: Comparator) -> list[Any]:
    if isinstance(value, list):
        return value
    text = trimmed(value) if comparator.may_trim else value
    return text.split("\n") if text else []


def _rows_that_agree(wanted: Sequence[Any], got: Sequence[Any], comparator: Comparator) -> int:
    """Return how many rows agree before the first that does not."""
    for position, (wanted_row, got_row) in enumerate(zip(wanted, got, strict=False)):
        if not comparator.matches(got_row, wanted_row):
            return position
    return min(len(wanted), len(got))


def _extent(wanted: Sequence[Any], got: Sequence[Any], comparator: Comparator) -> tuple[int, int]:
    """Return the fewest rows of each after which they agree again, or else as many as are shown.

    For the rows A B C D and X C D that is (2, 1), since both then go on with C D.
    """
    most_removed = min(len(wanted), MOST_SHOWN)
    most_added = min(len(got), MOST_SHOWN)
    extents = product(range(most_removed + 1), range(most_added + 1))
    for removed, added in sorted(extents, key=sum):
        # Rows that repeat may agree by chance, so only the longer side can have rows to spare.
        if removed > added and len(wanted) <= len(got):
            continue
        if added > removed and len(got) <= len(wanted):
            continue
        next_wanted = wanted[removed : removed + AROUND]
        next_got = got[added : added + AROUND]
        if len(next_got) == len(next_wanted) == _rows_that_agree(next_wanted, next_got, comparator):
            return removed, added
    return most_removed, most_added


def _signed_positions(mismatch: Mismatch, comparator: Comparator) -> Iterator[tuple[str, int]]:
    """Yield the sign and the position of each row to show: before, in and after the stretch."""
    start = mismatch.start
    for position in range(max(0, start - AROUND), start):
        yield SAME, position
    for sign, offset in _changes(mismatch, comparator):
        yield sign, start + offset
    do_agree_again = max(mismatch.removed, mismatch.added) < MOST_SHOWN
    if do_agree_again:
        end = start + mismatch.removed
        for position in range(end, min(end + AROUND, len(mismatch.wanted))):
            yield SAME, position


def _changes(mismatch: Mismatch, comparator: Comparator) -> Iterator[tuple[str, int]]:
    """Yield a sign and an offset for each row of the stretch, where some rows may be right.

    If the two answers have as many rows, a row is right only in its own place.
    """
    wanted = mismatch.wanted[mismatch.start :][: mismatch.removed]
    got = mismatch.got[mismatch.start :][: mismatch.added]
    is_aligned = len(mismatch.got) == len(mismatch.wanted)

    def key(row: Any, offset: int) -> int | None:
        """Return the offset of the first wanted row that this one matches.

        SequenceMatcher compares with ==, by which 0.5 and 0.5000001 differ. Their keys do not.
        """
        for place, wanted_row in enumerate(wanted):
            may_match = place == offset or not is_aligned
            if may_match and comparator.matches(row, wanted_row):
                return place
        return None

    wanted_keys = [key(row, offset) for offset, row in enumerate(wanted)]
    got_keys = [key(row, offset) for offset, row in enumerate(got)]
    matcher = SequenceMatcher(None, wanted_keys, got_keys)
    for change, start, end, got_start, got_end in matcher.get_opcodes():
        if change == "equal":
            yield from ((SAME, offset) for offset in range(start, end))
        else:
            yield from ((EXPECTED, offset) for offset in range(start, end))
            yield from ((GOT, offset) for offset in range(got_start, got_end))


def _noun(task: Task, expected: object) -> str:
    if isinstance(expected, str):
        return "line"
    return "term" if task.endless else "item"


def _heading(noun: str, mismatch: Mismatch) -> str:
    row = f"{noun} {mismatch.start + 1:,}"
    total = len(mismatch.wanted)
    if not mismatch.removed:
        heading = f"{row} is extra"
    elif not mismatch.added:
        heading = f"{row} of {total:,} is missing"
    else:
        heading = f"{row} of {total:,} is the first that differs"
    if len(mismatch.got) != total:
        heading += f"; the answer has {counted(len(mismatch.got), noun)}"
    return heading


def _fitted(rows: Sequence[ShownRow], first_pair: tuple[str, str]) -> Iterator[str]:
    """Yield the rows, all cut at the same columns, around the pair's first difference."""
    digits = len(str(max(row.position for row in rows) + 1))
    room = terminal.indented_width() - digits - len("-    ")
    shared = shared_start(*first_pair)
    column = len(visible(shared))
    # A difference that is too far to the right is brought to the middle, by cutting each start.
    scroll = column - room // 2 if column > room - LEAST_AFTER_DIFFERENCE else 0
    first_differing = [text.removeprefix(shared)[:1] for text in first_pair]
    is_in_spacing = any(character.isspace() for character in first_differing)
    for row in rows:
        text = row.text
        if is_in_spacing and row.sign != SAME:
            text = text.translate(SPACES)
        text = visible(text)
        if scroll:
            text = f"...{text[scroll:]}"
        yield f"{row.sign}  {row.position + 1:{digits}}  {shortened(text, room)}".rstrip()
