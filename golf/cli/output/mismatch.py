"""Where a long answer first differs from the expected one, with the lines or items around it."""

import sys
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import Any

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
SPACES = str.maketrans({" ": "\N{MIDDLE DOT}", "\xa0": r"\xa0", "\u3000": r"\u3000"})


def excerpt(task: Task, case: Case, answer: Any) -> list[str]:
    """A heading and numbered rows, or nothing if the two values are better shown whole."""
    expected = case.expected
    comparator = task.comparator
    is_alike = isinstance(expected, str | list) and type(answer) is type(expected)
    if not is_alike or (_fits_a_cell(expected) and _fits_a_cell(answer)):
        return []
    wanted, got = _rows(expected, comparator), _rows(answer, comparator)
    if not comparator.is_ordered:
        got = in_order_of(wanted, got)
    at = [*map(comparator.matches, got, wanted), False].index(False)
    if at == len(wanted) == len(got):
        return []
    removed, added = _extent(wanted[at:], got[at:], comparator)
    is_aligned = len(got) == len(wanted)
    changes = _changes(wanted[at : at + removed], got[at : at + added], comparator, is_aligned)

    marked = [(" ", number) for number in range(at)[-AROUND:]]
    marked += [(sign, at + offset) for sign, offset in changes]
    if max(removed, added) < MOST_SHOWN:  # or else the two have not been seen to agree again
        marked += [(" ", number) for number in range(at + removed, len(wanted))[:AROUND]]

    def text_of(row: Any) -> str:
        return row if isinstance(expected, str) else values.shown(row, sys.maxsize)

    rows = []
    for sign, number in marked:
        version = got if sign == "+" else wanted
        rows.append((sign, number, text_of(version[number])))
    first_pair = (text_of(wanted[at]), text_of(got[at])) if removed and added else ("", "")

    noun = "line" if isinstance(expected, str) else "term" if task.endless else "item"
    heading = _heading(noun, at, len(wanted), len(got), removed, added)
    return [heading, "", *_fitted(rows, first_pair)]


def _heading(noun: str, at: int, wanted: int, got: int, removed: int, added: int) -> str:
    """Say which row is the first to differ. The last four arguments are counts of rows."""
    heading = f"{noun} {at + 1:,} of {wanted:,} is the first that differs"
    if not removed:
        heading = f"{noun} {at + 1:,} is extra"
    elif not added:
        heading = f"{noun} {at + 1:,} of {wanted:,} is missing"
    return heading if got == wanted else f"{heading}; the answer has {counted(got, noun)}"


def _fits_a_cell(value: object) -> bool:
    is_art = isinstance(value, str) and "\n" in value
    return not is_art and len(values.shown(value, terminal.width())) <= terminal.width() // 3


def _rows(value: Any, comparator: Comparator) -> list[Any]:
    if isinstance(value, list):
        return value
    text = trimmed(value) if comparator.may_trim else value
    return text.split("\n") if text else []


def _extent(wanted: Sequence[Any], got: Sequence[Any], comparator: Comparator) -> tuple[int, int]:
    """The fewest rows of each after which they agree again, or else as many as are shown."""
    most = min(len(wanted), MOST_SHOWN), min(len(got), MOST_SHOWN)
    for removed, added in sorted(product(range(most[0] + 1), range(most[1] + 1)), key=sum):
        # Rows that repeat may agree by chance, so only the longer side can have rows to spare.
        if removed > added and len(wanted) <= len(got):
            continue
        if added > removed and len(got) <= len(wanted):
            continue
        left, right = got[added : added + AROUND], wanted[removed : removed + AROUND]
        if len(left) == len(right) and all(map(comparator.matches, left, right)):
            return removed, added
    return most


def _changes(
    wanted: Sequence[Any], got: Sequence[Any], comparator: Comparator, is_aligned: bool
) -> Iterator[tuple[str, int]]:
    """Yield a sign and an index for each row. A right one has no sign, even between wrong ones.

    Where the two answers have as many rows, a row is right only in its own place.
    """

    def key(row: Any, index: int) -> object:
        """Return the same for two rows that agree: the index of the first wanted row like them."""
        places = [index] if is_aligned else range(len(wanted))
        alike = (n for n in places if n < len(wanted) and comparator.matches(row, wanted[n]))
        return next(alike, None)

    wanted_keys = [key(row, index) for index, row in enumerate(wanted)]
    got_keys = [key(row, index) for index, row in enumerate(got)]
    matcher = SequenceMatcher(None, wanted_keys, got_keys)
    for change, start, end, got_start, got_end in matcher.get_opcodes():
        if change == "equal":
            yield from ((" ", index) for index in range(start, end))
        else:
            yield from (("-", index) for index in range(start, end))
            yield from (("+", index) for index in range(got_start, got_end))


def _fitted(rows: Sequence[tuple[str, int, str]], pair: tuple[str, str]) -> list[str]:
    """All are cut at the same columns, around the place where the pair first differs."""
    digits = len(str(max(number for _, number, _ in rows) + 1))
    room = terminal.width() - digits - len("  -    ")
    shared = shared_start(*pair)
    start = len(visible(shared)) - room // 2 if len(visible(shared)) > room - 10 else 0
    is_in_spacing = any(row[len(shared) :][:1].isspace() for row in pair)
    lines = []
    for sign, number, row in rows:
        marked = row.translate(SPACES) if is_in_spacing and sign != " " else row
        text = f"...{visible(marked)[start:]}" if start else visible(marked)
        lines.append(f"{sign}  {number + 1:{digits}}  {shortened(text, room)}".rstrip())
    return lines
