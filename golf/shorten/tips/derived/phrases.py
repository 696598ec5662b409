"""Shortening a long Python string, by a mark in place of a phrase that it repeats."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from golf.shorten.packing.literals import python_literal
from golf.shorten.tips.derived.strings import REMEMBERED, value_of
from golf.shorten.tips.tokens import Tokens

# Each of these has a code of one digit, which keeps a table for `translate` short.
MARKS = "\1\2\3\4\5\6\7\10"
LONGEST_PHRASE = 80  # bounds the search in a very repetitive text
MOST_PHRASES = 3
# A call of `replace` costs 17 bytes, but only 5 once it is merged into a call of `translate`.
LEAST_SAVING = 6


@lru_cache(maxsize=REMEMBERED)
def abridged(literal: str) -> list[Tokens]:
    """Return calls of `replace` that make the string, such as `"a!b!".replace("!","phrase")`."""
    text = value_of(literal) or ""
    marks = [mark for mark in MARKS if mark not in text]
    if not marks:
        return []
    calls = []
    for phrase in _best_phrases(text):
        shortened = python_literal(text.replace(phrase, marks[0]))
        arguments = [python_literal(marks[0]), ",", python_literal(phrase)]
        calls.append([shortened, ".", "replace", "(", *arguments, ")"])
    return calls


def _best_phrases(text: str) -> list[str]:
    """Return the few phrases for which a mark would save most. None is a piece of another."""
    savings = {}
    for phrase in _repeated_phrases(text):
        savings[phrase] = text.count(phrase) * (len(phrase) - 1) - len(phrase)
    best: list[str] = []
    for phrase in sorted(savings, key=lambda phrase: -savings[phrase]):
        if savings[phrase] < LEAST_SAVING or len(best) == MOST_PHRASES:
            break
        if not any(phrase in better or better in phrase for better in best):
            best.append(phrase)
    return best


def _repeated_phrases(text: str) -> Iterator[str]:
    """Yield each piece of the text that stands in two places or more, the shortest first."""
    starts = list(range(len(text)))
    for length in range(2, LONGEST_PHRASE):
        places = defaultdict(list)
        for start in starts:
            if start + length <= len(text):
                places[text[start : start + length]].append(start)
        starts = []  # a longer phrase can be repeated only where this one is
        for phrase, its_starts in places.items():
            if len(its_starts) > 1:
                starts += its_starts
                yield phrase
