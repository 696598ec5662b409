"""Keys that look for a row's character in a string, as in `"PNBRQ".find(s)`.

Such a key is long, but its values have no gaps, and they can be put in any order.
"""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mode

from golf.search.lookups.dialect import Answers, Cell, Columns, Finder, Key, Needle
from golf.search.lookups.keys import clashes, small_modulus
from golf.search.lookups.phrases import FIRST_SURROGATE, separator


def position_keys(
    columns: Columns, keys: Sequence[Key], answers: Answers, finder: Finder
) -> Iterator[Key]:
    """Yield keys whose values are small, tell the answers apart, and may even be the answers."""
    for needle in _needles(columns, keys, answers, finder):
        if clashes(needle.characters, answers):
            continue
        for haystack in _haystacks(needle, answers):
            values = [haystack.find(character) for character in needle.characters]
            lowest = min(0, *values)
            phrase = finder.position(haystack, needle).plus(-lowest)
            yield Key(phrase, tuple(value - lowest for value in values))


def _needles(
    columns: Columns, keys: Sequence[Key], answers: Answers, finder: Finder
) -> Iterator[Needle]:
    for name, column in columns.items():
        if texts := [cell for cell in column if isinstance(cell, str)]:
            yield from finder.text_needles(name, texts)
    if keys:
        key = keys[0]  # which is the shortest
        if min(key.values) >= 0 and max(key.values) < FIRST_SURROGATE:
            yield finder.number_needle(key)
        if modulus := small_modulus(key, answers, FIRST_SURROGATE):
            remainders = tuple(value % modulus for value in key.values)
            yield finder.number_needle(Key(key.phrase.followed_by("%", modulus), remainders))


def _haystacks(needle: Needle, answers: Answers) -> Iterator[str]:
    """Yield strings to search. One has every row, and one only those with an unusual answer."""
    rows = zip(needle.characters, answers, strict=True)
    wanted = {character: answer for character, answer in rows if answer is not None}
    yield "".join(wanted)
    usual = mode(wanted.values())
    yield "".join(character for character in wanted if wanted[character] != usual)
    yield from _haystacks_in_answer_order(wanted, separator(needle.characters))


def _haystacks_in_answer_order(wanted: Mapping[str, Cell], filler: str | None) -> Iterator[str]:
    """Yield strings in which a character's place is its answer, or a fixed amount less.

    If P gives 1, N gives 3 and R gives 4, they are "P0NR" and "0P0NR".
    """
    placed = {answer: character for character, answer in wanted.items() if isinstance(answer, int)}
    if filler and len(placed) == len(wanted):
        for start in min(placed), min(0, *placed):
            if max(placed) - start < 2 * len(placed):  # or else it is mostly filler
                places = range(start, max(placed) + 1)
                yield "".join(placed.get(place, filler) for place in places)
