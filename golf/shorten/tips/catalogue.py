"""Reading the `.tips` files. docs/tips.md describes their rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from golf.shorten.tips.holes import HOLE
from golf.shorten.tips.tokens import Tokens

SECTION = re.compile(r"(?m)^# (?P<name>.*)\n(?P<rows>(?:[^#].*\n)*)")
# Two spaces part the columns, and so does a line end with indentation.
ROW = re.compile(r"(?P<pattern>\S.*?)\s\s+(?P<change>.*?)\s\s+(?P<example>.*)")
BEFORE_SUBSTITUTION = re.compile(r" (?=WITH|FIRST)")
TOKEN = re.compile(
    rf"""
      f?"[^"]*" | `[^`]*`                   # a string
    | %w\[.*?\] | \?\$text                  # Ruby's other strings
    | {HOLE.pattern}
    | \$> | (?<=&):\w+ | (?<=\.)\w+\?       # Ruby's $>, &:size and .even?
    | \.?\d+ | \w+
    | \{{\{{ | \}}\}}                       # around a Python block
    | \.\.\.? | [=!]==? | := | => | -> | \+\+ | --
    | (?: << | >> | \*\* | // | && | \|\| | [-+*/%&|^<>] ) =?
    | \S
    """,
    re.VERBOSE,
)
RUBY_BLOCK_PARAMETERS = re.compile(r"\{\|[^|]*\|")


@dataclass(frozen=True)
class Substitution:
    """A clause such as `WITH $x AS $V`, which changes the tokens that the hole named S holds."""

    old: Tokens
    new: Tokens
    is_first_only: bool


@dataclass(frozen=True)
class Tip:
    name: str
    pattern: Tokens
    replacement: Tokens
    substitutions: list[Substitution]
    example: str

    @cached_property
    def needed_tokens(self) -> set[str]:
        """The tokens without which code cannot fit the pattern."""
        return {item for item in self.pattern if not item.startswith("$")}


@cache
def tips_for(grammar: str) -> list[Tip]:
    """Return the tips in each file whose name lists this language, as `c-javascript.tips` does."""
    found: list[Tip] = []
    for file in sorted(Path(__file__).parent.glob("*.tips")):
        if grammar in file.stem.split("-"):
            found += _tips_in(file.read_text())
    return found


def tokens_of(text: str) -> Tokens:
    """Return the tokens of a pattern or a replacement, as `parse` would give those of code."""
    return TOKEN.findall(RUBY_BLOCK_PARAMETERS.sub(r"\g<0>;", text))


def _tips_in(text: str) -> Iterator[Tip]:
    for section in SECTION.finditer(text):
        for row in ROW.finditer(section["rows"]):
            replacement, *clauses = BEFORE_SUBSTITUTION.split(row["change"])
            yield Tip(
                name=section["name"],
                pattern=tokens_of(row["pattern"]),
                replacement=tokens_of(replacement),
                substitutions=[_substitution(clause) for clause in clauses],
                example=row["example"],
            )


def _substitution(clause: str) -> Substitution:
    keyword, sides = clause.split(" ", 1)
    old, new = sides.split(" AS")
    return Substitution(tokens_of(old), tokens_of(new), is_first_only=keyword == "FIRST")
