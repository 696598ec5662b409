"""Reading the `.tips` files. docs/tips.md describes their rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

from golf.shorten.tips.derived import DERIVATIONS
from golf.shorten.tips.holes import HOLE, label_of
from golf.shorten.tips.tokens import Tokens

SECTION = re.compile(r"(?m)^# (?P<name>.*)\n(?P<rows>(?:[^#].*\n)*)")
# Two spaces part the columns, and so does a line end with indentation.
ROW = re.compile(r"(?P<pattern>\S.*?)\s\s+(?P<change>.*?)\s\s+(?P<example>.*)")
CLAUSE = re.compile(r" (WITH|FIRST|WITHOUT) ")
TOKEN = re.compile(
    rf"""
      [fb]?"[^"]*" | `[^`]*`                # a string
    | %w\[.*?\] | \?\$text                  # Ruby's other strings
    | {HOLE.pattern}
    | /\./g                                 # the one regular expression that a tip writes
    | \$[>*] | (?<=[&(]):[\w*]+             # Ruby's $>, &:size and (:*)
    | (?<=\.)\w+\?                          # Ruby's .even?
    | (?:\d*\.)?\d+ | \w+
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
    unwanted: list[Tokens]  # each clause `WITHOUT $i` names tokens that S must not hold
    example: str

    @cached_property
    def features(self) -> set[str | tuple[str, str]]:
        """The labels of tokens, singly and in pairs, that code must have for the tip to apply."""
        features: set[str | tuple[str, str]] = set()
        for template in self.pattern, *(clause.old for clause in self.substitutions):
            labels = [label_of(item) for item in template]
            features.update(label for label in labels if label)
            features.update(pair for pair in pairwise(labels) if all(pair))
        return features

    @cached_property
    def derived_holes(self) -> list[str]:
        """The holes such as `$1less`, which must be worked out from those of the pattern."""
        templates = [self.replacement, *(clause.new for clause in self.substitutions)]
        used = HOLE.findall(" ".join(map(" ".join, templates)))
        return [hole for hole in DERIVATIONS if hole in used]


@cache
def tips_for(grammar: str) -> list[Tip]:
    """Return the tips in each file whose name lists this language, as `c-javascript.tips` does."""
    found: list[Tip] = []
    for file in sorted(Path(__file__).parent.glob("*.tips")):
        languages = file.name.split(".")[0]  # a topic may follow, as in python.loops.tips
        if grammar in languages.split("-"):
            found += _tips_in(file.read_text())
    return found


def tokens_of(text: str) -> Tokens:
    """Return the tokens of a pattern or a replacement, as `parse` would give those of code."""
    return TOKEN.findall(RUBY_BLOCK_PARAMETERS.sub(r"\g<0>;", text))


def _tips_in(text: str) -> Iterator[Tip]:
    for section in SECTION.finditer(text):
        for row in ROW.finditer(section["rows"]):
            yield _tip(section["name"], row)


def _tip(name: str, row: re.Match[str]) -> Tip:
    replacement, *clauses = CLAUSE.split(row["change"])
    substitutions = []
    unwanted = []
    for keyword, text in zip(clauses[::2], clauses[1::2], strict=True):
        if keyword == "WITHOUT":
            unwanted.append(tokens_of(text))
        else:
            old, new = map(tokens_of, text.split(" AS"))
            substitutions.append(Substitution(old, new, is_first_only=keyword == "FIRST"))
    pattern = tokens_of(row["pattern"])
    return Tip(name, pattern, tokens_of(replacement), substitutions, unwanted, row["example"])
