"""golf diff"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from golf.challenges.challenge import Challenge
from golf.cli import options
from golf.cli.command_line import CommandLine
from golf.cli.output import labels, tables, terminal
from golf.cli.target import Target, find_target
from golf.cli.which_challenge import load_challenge
from golf.errors import GolfError
from golf.source import scoring
from golf.source.difference import Hunk, hunks
from golf.text import visible

MARGIN = 3  # columns, for the sign before a line
# Code need not be UTF-8. This carries any other byte through the text, and back.
KEEP_BYTES = "surrogateescape"


class ComparedCode(NamedTuple):
    """One of the two entries."""

    name: str
    text: str
    has_code_page: bool

    def size_of(self, piece: str) -> int:
        return scoring.score(piece.encode(errors=KEEP_BYTES), self.has_code_page)

    @property
    def size(self) -> int:
        return self.size_of(self.text)

    @property
    def chars(self) -> int:
        return scoring.characters(self.text.encode(errors=KEEP_BYTES))


class ShownChange(NamedTuple):
    """A hunk that differs, as it is shown, with what it adds to each size."""

    size: int
    chars: int
    old: str
    new: str


@click.command("diff")
@options.entries("A B")
@options.choosing
def command(given: CommandLine) -> None:
    """Show where the bytes went between two entries, stored or not.

    \b
    Example:
      golf diff ord48 codes-57
    """
    if len(given.entries) != 2:
        raise click.UsageError("give two entries, each as a name, a file or -e CODE")
    challenge = load_challenge(given)
    old, new = (
        _compared_code(find_target(given, challenge, argument)) for argument in given.entries
    )
    if given.as_json:
        _say_json(old, new, challenge)
    else:
        _show(old, new, challenge)


def _compared_code(target: Target) -> ComparedCode:
    if len(target.entry.saved) > scoring.READ_LIMIT:
        raise GolfError(f"{target.name} is far over the limit of 64 KiB")
    code = target.entry.saved if target.origin.stored else target.code
    has_code_page = target.challenge.counts_code_page(target.entry.language)
    return ComparedCode(target.name, code.decode(errors=KEEP_BYTES), has_code_page)


def _changes(found: Sequence[Hunk], old: ComparedCode, new: ComparedCode) -> Iterator[ShownChange]:
    for hunk in found:
        if hunk.is_change:
            size = new.size_of(hunk.new) - old.size_of(hunk.old)
            chars = len(hunk.new) - len(hunk.old)
            yield ShownChange(size, chars, _shown(hunk.old), _shown(hunk.new))


def _difference(old: ComparedCode, new: ComparedCode, challenge: Challenge) -> int:
    return challenge.score.of(new.size - old.size, new.chars - old.chars)


def _say_json(old: ComparedCode, new: ComparedCode, challenge: Challenge) -> None:
    changes = [
        {"bytes": change.size, "chars": change.chars, "from": change.old, "to": change.new}
        for change in _changes(hunks(old.text, new.text), old, new)
    ]
    fields = {
        "entries": [old.name, new.name],
        "bytes": [old.size, new.size],
        "chars": [old.chars, new.chars],
        "difference": _difference(old, new, challenge),
        "changes": changes,
    }
    terminal.say_json(fields)


def _show(old: ComparedCode, new: ComparedCode, challenge: Challenge) -> None:
    old_sizes = labels.sizes(challenge, old.size, old.chars)
    new_sizes = labels.sizes(challenge, new.size, new.chars)
    terminal.say(f"-  {old.name}  {old_sizes}")
    terminal.say(f"+  {new.name}  {new_sizes}  ({_difference(old, new, challenge):+,})")
    if old.text == new.text:
        terminal.say("the code is the same")
        return
    found = hunks(old.text, new.text)
    terminal.write("\n".join(["", *_one_above_the_other(found), ""]))
    rows = []
    for change in _changes(found, old, new):
        added = challenge.score.of(change.size, change.chars)
        rows.append((f"{added:+}" if added else "0", _as_code(change.old), _as_code(change.new)))
    tables.show((challenge.score, "from", "to"), rows)


def _one_above_the_other(found: Sequence[Hunk]) -> Iterator[str]:
    """Yield the two versions, with gaps that keep them in step, and marks below each change."""
    old_row = ""
    new_row = ""
    marks_row = ""
    for hunk in found:
        old = _shown(hunk.old)
        new = _shown(hunk.new)
        marks = _marks(old, new)
        old_row += old.ljust(len(marks))
        new_row += new.ljust(len(marks))
        marks_row += marks
    width = terminal.width() - MARGIN
    for start in range(0, len(marks_row), width):
        for sign, row in ("-", old_row), ("+", new_row), (" ", marks_row):
            yield f"{sign:{MARGIN}}{row[start : start + width]}".rstrip()


def _marks(old: str, new: str) -> str:
    """Return a mark for each column of a hunk: ~ if it is changed, - if removed and + if added."""
    if old == new:
        return " " * len(old)
    changed = min(len(old), len(new))
    return "~" * changed + "-" * (len(old) - changed) + "+" * (len(new) - changed)


def _shown(text: str) -> str:
    return visible(text.encode(errors=KEEP_BYTES).decode(errors="backslashreplace"))


def _as_code(text: str) -> str:
    """Return the text in backticks, so that a space at either end can be seen."""
    return f"`{text}`" if text else ""
