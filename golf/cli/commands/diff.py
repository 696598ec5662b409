"""golf diff"""

import click

from golf.cli import options
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine, Target
from golf.errors import GolfError
from golf.source import scoring
from golf.source.difference import Hunk, hunks
from golf.text import visible

MARGIN = 3  # for the sign before a line


def _code(target: Target) -> bytes:
    saved = target.entry.saved
    if len(saved) > scoring.READ_LIMIT:
        raise GolfError(f"{target.name} is far over the limit of 64 KiB")
    return saved if target.stored else scoring.without_editor_marks(saved)[0]


def _shown(text: str) -> str:
    return visible(text.encode(errors="surrogateescape").decode(errors="backslashreplace"))


def _change(hunk: Hunk, pages: list[bool]) -> dict[str, object]:
    codes = (text.encode(errors="surrogateescape") for text in hunk)
    old, new = map(scoring.score, codes, pages)
    sizes = {"bytes": new - old, "chars": len(hunk.new) - len(hunk.old)}
    return {**sizes, "from": _shown(hunk.old), "to": _shown(hunk.new)}


def _side_by_side(found: list[Hunk]) -> list[str]:
    """One above the other, with gaps to keep them in step, and each change marked below."""
    rows = ["", "", ""]
    for hunk in found:
        old, new = _shown(hunk.old), _shown(hunk.new)
        marks = " " * len(old) if old == new else "~" * min(len(old), len(new))
        marks += "-" * (len(old) - len(new)) + "+" * (len(new) - len(old))
        for at, part in enumerate([old, new, marks]):
            rows[at] += part.ljust(len(marks))
    width = terminal.width() - MARGIN
    return [
        f"{sign:{MARGIN}}{row[at : at + width]}".rstrip()
        for at in range(0, len(rows[0]), width)
        for sign, row in zip("-+ ", rows, strict=True)
    ]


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
    targets = list(map(given.target, given.entries))
    challenge = targets[0].challenge
    codes = list(map(_code, targets))
    found = hunks(*(code.decode(errors="surrogateescape") for code in codes))
    unit = challenge.score
    pages = [challenge.counts_code_page(target.entry.language) for target in targets]
    sizes, chars = list(map(scoring.score, codes, pages)), list(map(scoring.characters, codes))
    changes = [_change(hunk, pages) for hunk in found if hunk.old != hunk.new]
    difference = unit.of(sizes[1] - sizes[0], chars[1] - chars[0])
    if given.as_json:
        facts = {"entries": [t.name for t in targets], "bytes": sizes, "chars": chars}
        terminal.say_json(facts | {"difference": difference, "changes": changes})
        return
    old, new = (report.sizes(challenge, *size) for size in zip(sizes, chars, strict=True))
    terminal.say(f"-  {targets[0].name}  {old}")
    terminal.say(f"+  {targets[1].name}  {new}  ({difference:+,})")
    if not changes:
        terminal.say("the code is the same")
        return
    terminal.write("\n".join(["", *_side_by_side(found), ""]))
    rows = [
        (f"{c[unit]:+}" if c[unit] else 0, *(c[side] and f"`{c[side]}`" for side in ("from", "to")))
        for c in changes
    ]
    terminal.show_table((unit, "from", "to"), rows)
