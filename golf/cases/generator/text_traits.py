"""The traits that a word or a formula may have, besides those of a list of characters.

A *mark* is a character that is neither a letter nor a digit.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from golf.cases.generator.traits import (
    EVEN_ODDS,
    HABITUAL,
    STRONG_CLUE,
    UNUSUAL,
    Trait,
    one_clue_if,
)

CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
FORMULA_MARK_SHARE = 0.25  # of a formula's characters, at least; prose has fewer marks
NUMBER = re.compile("[0-9]+")
NUMERAL = re.compile(r"-?[0-9.]+(e[0-9]+)?j?", re.IGNORECASE)
MORE_DIGITS = 2  # that a number within a text may have, beyond the longest that was seen
EDGE = ""  # in place of a character, at either end of a text


def traits_of_texts(samples: Sequence[str]) -> Iterator[Trait]:
    """Yield the traits that these texts could have, going by the characters in them."""
    characters = "".join(samples)
    if any(map(str.isupper, characters)):
        yield from (CAPITALISED, NO_INNER_CAPITALS)
    if not characters.isalpha():
        yield STARTS_WITH_A_LETTER
    if not characters.isdigit():
        yield from (IS_NO_NUMERAL, _with_ordinary_numbers(samples))
    if are_formulas(samples):
        yield _with_known_neighbours(samples)
    yield BALANCED
    yield from _traits_of_marks(samples[0])


def are_formulas(samples: Sequence[str]) -> bool:
    """Return whether they have letters or digits with many marks between, as (2+x)*3 has."""
    characters = "".join(samples)
    marks = [character for character in characters if is_a_mark(character)]
    return FORMULA_MARK_SHARE * len(characters) <= len(marks) < len(characters)


def is_a_mark(character: str) -> bool:
    return not character.isalnum()


def _is_capitalised(word: str) -> bool:
    return word == word.capitalize()


def _shows_a_capital(word: str) -> bool:
    """A lone capital may as well be a word that is all in capitals."""
    return len(word) > 1 and word[0].isupper()


def _without_inner_capitals(word: str) -> str:
    return word[:1] + word[1:].lower()


def _has_no_inner_capitals(word: str) -> bool:
    return word == _without_inner_capitals(word)


def _clues_to_a_first_letter(word: str) -> int:
    """It says more that a word starts with a letter if it has other characters too."""
    return 1 if word.isalpha() else STRONG_CLUE


CAPITALISED = Trait(_is_capitalised, EVEN_ODDS, str.capitalize, one_clue_if(_shows_a_capital))
NO_INNER_CAPITALS = Trait(
    holds=_has_no_inner_capitals,
    clues_needed=HABITUAL,
    mend=_without_inner_capitals,
    clues_in=one_clue_if(lambda word: len(word) > 1),
)
STARTS_WITH_A_LETTER = Trait(
    holds=lambda word: word[:1].isalpha(),
    clues_needed=HABITUAL,
    clues_in=_clues_to_a_first_letter,
)
# Some languages would read such a text as a number, where they read the cases' as text.
IS_NO_NUMERAL = Trait(lambda text: not NUMERAL.fullmatch(text), UNUSUAL)


def _with_ordinary_numbers(samples: Sequence[str]) -> Trait:
    """The numbers within a text have no leading zeros, and are not far longer than those seen."""
    most_digits = max(map(len, NUMBER.findall(" ".join(samples))), default=0) + MORE_DIGITS

    def mended(text: str) -> str:
        return NUMBER.sub(lambda number: str(int(number[0][:most_digits])), text)

    return Trait(lambda text: mended(text) == text, UNUSUAL, mended)


def _sort_of(character: str) -> str:
    """All letters are of one sort, and all digits. Each mark is of its own."""
    if character.isalpha():
        return "a"
    return "0" if character.isdigit() else character


def _with_known_neighbours(samples: Sequence[str]) -> Trait:
    """In a formula, a mark stands only beside the sorts of character that it was seen beside."""
    known = {("0", "0")}  # since a number may always be longer
    for sample in samples:
        known.update(pairwise([EDGE, *map(_sort_of, sample), EDGE]))

    def without_strangers(text: str) -> str:
        kept = ""
        for character in text:
            if (_sort_of(kept[-1:]), _sort_of(character)) in known:
                kept += character
        while kept and (_sort_of(kept[-1]), EDGE) not in known:
            kept = kept[:-1]
        return kept

    return Trait(lambda text: without_strangers(text) == text, UNUSUAL, without_strangers)


def _balanced(text: str) -> str:
    """Return the text without any stray closing bracket, and with those that it lacks."""
    kept = ""
    awaited: list[str] = []
    for character in text:
        if character in CLOSERS:
            awaited.append(CLOSERS[character])
        elif awaited and character == awaited[-1]:
            awaited.pop()
        elif character in CLOSERS.values():
            continue
        kept += character
    return kept + "".join(reversed(awaited))


def _has_opening_bracket(text: str) -> bool:
    return any(opener in text for opener in CLOSERS)


BALANCED = Trait(
    holds=lambda text: _balanced(text) == text,
    clues_needed=UNUSUAL,
    mend=_balanced,
    clues_in=one_clue_if(_has_opening_bracket),
)


def _traits_of_marks(sample: str) -> Iterator[Trait]:
    """Yield what is true of this sample's marks, such as that it has one @, or ends with a stop."""
    for character, count in Counter(sample).items():
        if is_a_mark(character) and count == 1:
            yield _just_one(character)
    first = sample[:1]
    last = sample[-1:]
    if first and not first.isalpha():  # such as the # of a colour, or the 1 of a binary number
        yield Trait(lambda text: text.startswith(first), EVEN_ODDS, lambda text: first + text)
    if last and not last.isalpha():
        yield Trait(lambda text: text.endswith(last), EVEN_ODDS, lambda text: text + last)


def _just_one(mark: str) -> Trait:
    def with_one(text: str) -> str:
        place = text.index(mark) if mark in text else len(text) // 2
        others = text.replace(mark, "")
        return others[:place] + mark + others[place:]

    return Trait(lambda text: text.count(mark) == 1, UNUSUAL, with_one)
