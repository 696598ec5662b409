"""The rough shape of code in any language: its tokens, its brackets and its likely expressions.

No parser is used, so that golfed C and the code inside a string can be edited too. A wrong guess
costs one candidate.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

TOKEN = re.compile(
    r"""(?x)
    \n[ \t]*                                # a line's start, with its indent
  | \d+ | [^\W\d]\w*                        # a number, or a word
  | [=!]==? | => | := | && | \|\| | \+\+
  | (?: \*\* | // | << | >> | [-+*/%^&|<>] ) =?
  | \S
    """
)
CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'", "`": "`"}
QUOTES = ('"', "'", "`")
PREFIXES = ("-", "~", "+", "*", "!", "not", "lambda")
SIGNS = ("-", "~", "+")

# From the loosest to the tightest. The first two rows part one expression from another.
BINDING = (
    "; return def while import from elif do end",
    ", for : = += -= *= /= //= %= **= &= |= ^= <<= >>=",
    "if else ? := => lambda",
    "or ||",
    "and && not",
    "< > <= >= == != === !== in is",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / // %",
    "~ ! **",
    ".",
)
STRENGTHS = {symbol: strength for strength, row in enumerate(BINDING) for symbol in row.split()}
STATEMENT = STRENGTHS[";"]
CLAUSE = STRENGTHS[","]
PREFIX = STRENGTHS["~"]
DOT = STRENGTHS["."]
OPERAND = len(BINDING)  # is tighter than any operator

LONGEST_RUN = 24  # items in a part or a cut, which keeps their number in step with the code's size
# So short a run is taken whatever is beside it, in case the language binds in another way.
SHORT_PART = 3
SHORT_TAIL = 4
SHORT_CUT = 2


class Span(NamedTuple):
    start: int
    end: int


class Item(NamedTuple):
    """A token, or a pair of brackets with all that they hold."""

    start: int
    end: int
    strength: int


class Stretch(NamedTuple):
    """A run of items. The last four fields are strengths."""

    span: Span
    length: int  # in items
    before: int  # of the item before it
    loosest: int  # of its own items
    last: int
    after: int  # of the item after it

    def is_a_part(self) -> bool:
        """Return whether it is an expression, as `b*c` is in `a+b*c`, if it begins like one."""
        if self.last != OPERAND or self.before >= DOT or self.loosest <= CLAUSE:
            return False
        is_free_on_the_left = self.before <= self.loosest
        is_free_on_the_right = self.after <= self.loosest or self.after >= DOT
        return (is_free_on_the_left and is_free_on_the_right) or self.length <= SHORT_PART

    def is_a_cut(self) -> bool:
        """Return whether the rest may be read without it, as with `a+` or `+b*c` in `a+b*c`."""
        if self.length <= SHORT_CUT:
            return True
        follows_an_operand = self.before == OPERAND
        if self.last == OPERAND:
            return follows_an_operand and (self.after <= self.loosest or self.length <= SHORT_TAIL)
        return self.last == self.loosest and not follows_an_operand


class Level(NamedTuple):
    """A bracket or quote that is open, and the items that have followed it."""

    closer: str
    start: int
    items: list[Item]


class Sketch:
    """In `a+b*c`, the parts include `b*c` and `a+b*c`, and the cuts include `+b*c` and `a+`."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.tokens = [Span(*token.span()) for token in TOKEN.finditer(code)]
        self.groups: list[Span] = []  # with their brackets or quotes
        self.parts: list[Span] = []  # expressions, in order
        self.cuts: list[Span] = []  # runs of tokens without which the rest may still be read
        self._items_by_level = list(self._levels())
        for items in self._items_by_level:
            for first in range(len(items)):
                self._note_runs(items, first)
        self.parts.sort()

    def __getitem__(self, span: Span) -> str:
        return self.code[span.start : span.end]

    def inside(self, whole: Span) -> list[Span]:
        """Return the parts that lie within this span, and are not all of it."""
        first = bisect_left(self.parts, (whole.start, 0))
        last = bisect_left(self.parts, (whole.end, 0))
        return [part for part in self.parts[first:last] if part.end <= whole.end and part != whole]

    def long_parts(self) -> Iterator[Span]:
        """Yield what runs to the end of each clause, such as a chain of conditions of any length.

        It begins where its clause does, or after a colon, an arrow or an `else`.
        """
        for items in self._items_by_level:
            starts: list[int] = []
            previous = ":"
            for item in items:
                text = self.code[item.start : item.end]
                if item.strength <= CLAUSE and text != ":":
                    yield from (Span(start, item.start) for start in starts)
                    starts = []
                    text = ":"
                elif previous in (":", "=>", "else"):
                    starts.append(item.start)
                previous = text
            yield from (Span(start, items[-1].end) for start in starts)

    def _levels(self) -> Iterator[list[Item]]:
        """Yield the items within each pair of brackets, and then those within none."""
        levels = [Level("", 0, [])]
        for token in self.tokens:
            text = self[token]
            if text in QUOTES and any(level.closer == text for level in levels):
                while levels[-1].closer != text:  # a bracket in a string need not be closed
                    levels.pop()
            if text == levels[-1].closer:
                closed = levels.pop()
                self.groups.append(Span(closed.start, token.end))
                levels[-1].items.append(Item(closed.start, token.end, OPERAND))
                yield closed.items
            elif text in CLOSERS:
                levels.append(Level(CLOSERS[text], token.start, []))
            else:
                items = levels[-1].items
                items.append(Item(token.start, token.end, self._strength(text, items)))
        for level in levels:
            yield level.items

    def _strength(self, text: str, before: Sequence[Item]) -> int:
        """Return how tightly a token binds, given the items before it."""
        if text.startswith("\n"):
            return STATEMENT
        follows_an_operand = bool(before) and before[-1].strength == OPERAND
        if text in SIGNS and not follows_an_operand:
            return PREFIX
        if text == "in" and self._awaits_in(before):
            return CLAUSE
        return STRENGTHS.get(text, OPERAND)

    def _awaits_in(self, items: Sequence[Item]) -> bool:
        """Return whether they have a `for` that has not had its `in`."""
        for item in reversed(items):
            word = self.code[item.start : item.end]
            if word in ("for", "in"):
                return word == "for"
        return False

    def _runs_from(self, items: Sequence[Item], first: int) -> Iterator[Stretch]:
        """Yield the runs from this item on. One that begins within a statement stops at its end."""
        before = items[first - 1].strength if first else STATEMENT
        loosest = OPERAND
        for last in range(first, min(first + LONGEST_RUN, len(items))):
            span = Span(items[first].start, items[last].end)
            length = last + 1 - first
            after = items[last + 1].strength if last + 1 < len(items) else STATEMENT
            loosest = min(loosest, items[last].strength)
            yield Stretch(span, length, before, loosest, items[last].strength, after)
            has_left_its_statement = loosest == STATEMENT and before != STATEMENT
            if has_left_its_statement and length > 1:
                break

    def _note_runs(self, items: Sequence[Item], first: int) -> None:
        """Note each run of items from this one on that is a part, or a cut."""
        start, end, strength = items[first]
        begins_an_operand = strength == OPERAND or self.code[start:end] in PREFIXES
        for run in self._runs_from(items, first):
            if begins_an_operand and run.is_a_part():
                self.parts.append(run.span)
            if run.is_a_cut() or run.length == len(items):
                self.cuts.append(run.span)


@lru_cache(maxsize=64)
def sketch_of(code: str) -> Sketch:
    """Return the code's sketch, which several passes ask for, and some many times."""
    return Sketch(code)
