"""The domain of some texts. Text is a list of characters, or of the parts between separators."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

from golf.cases.generator.domain import Choice, Domain, Written
from golf.cases.generator.fields import Fields
from golf.cases.generator.list_traits import traits_of_lists
from golf.cases.generator.lists import Lists, have_one_length, lengths_like
from golf.cases.generator.numbers import Integers, integers_like
from golf.cases.generator.text_traits import are_formulas, is_a_mark, traits_of_texts
from golf.cases.generator.traits import EVEN_ODDS, RARE, narrowed

SEPARATORS = ("\n", ", ", " ", ",", ":", ".", "-", "/")  # those that part the most come first
FEWEST_MARKS = 3  # different ones in prose, which then stand for all punctuation
ALPHABETS = (ascii_lowercase, ascii_uppercase, digits)
FEWEST_FOR_ALL = 8  # samples, before a few that recur are taken for all that there are
USES_EACH = 3  # times that each of those must recur, on average
MOST_OF_AN_ALPHABET = 1 / 3  # the share of it that a smaller one, such as ACGT, may have
SHORT_WORD = 4  # letters; such words often have one length by luck
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")


def texts_like(samples: Sequence[str]) -> Domain:
    if all(len(sample) == 1 for sample in samples):
        return _alphabet_of(samples)
    if _are_all_there_are(samples) or not any(samples):
        return Choice(sorted(set(samples), key=lambda sample: (len(sample), sample)))
    distinct = list(dict.fromkeys(samples))
    if _are_numerals(distinct):
        return _numerals_like(distinct)
    separator = next((each for each in SEPARATORS if _is_a_separator(each, distinct)), None)
    texts = _parted_by(separator, distinct) if separator else _of_characters(distinct)
    return narrowed(texts, traits_of_texts(distinct), distinct)


def _are_all_there_are(samples: Sequence[str]) -> bool:
    """Return whether so few different values recur so often that there can hardly be others."""
    return len(samples) >= max(FEWEST_FOR_ALL, USES_EACH * len(set(samples)))


def _are_numerals(samples: Sequence[str]) -> bool:
    """Return whether they are integers in decimal."""
    return all(map(INTEGER.fullmatch, samples)) and not _are_bits(samples)


def _are_bits(samples: Sequence[str]) -> bool:
    return set("".join(samples)) <= {"0", "1"}


def _is_a_separator(separator: str, samples: Sequence[str]) -> bool:
    """A line break always is. Anything else must have a word on each side, wherever it stands."""
    having_it = [sample for sample in samples if separator in sample]
    if not having_it or separator == "\n":
        return bool(having_it)
    parts = [part for sample in having_it for part in sample.split(separator)]
    if " " not in separator:  # which may be only a minus sign or a full stop
        return all(part.removeprefix("-").isalnum() for part in parts)
    return all(parts) and any(character.isalnum() for part in parts for character in part)


def _parted_by(separator: str, samples: Sequence[str]) -> Domain:
    def parts_of(text: str) -> list[str]:
        return text.split(separator) if text else []

    rows = list(map(parts_of, samples))
    every_part = [part for row in rows for part in row]
    if have_one_length(rows) and separator != "\n":
        column_like = texts_like if _are_bits(every_part) else _field_like
        parts: Domain = Fields([column_like(column) for column in zip(*rows, strict=True)])
    else:
        lists = Lists(_parts_like(every_part), lengths_like(rows, is_nested=True))
        parts = narrowed(lists, traits_of_lists(rows), rows)
    return Written(parts, separator.join, parts_of)


def _parts_like(samples: Sequence[str]) -> Domain:
    """Digits that stand apart are numbers, even if each has been a single digit so far."""
    return _numerals_like(samples) if _are_numerals(samples) else texts_like(samples)


def _numerals_like(samples: Sequence[str]) -> Domain:
    return Written(integers_like(list(map(int, samples))), str, int)


def _field_like(samples: Sequence[str]) -> Domain:
    """A field of a time or a date has hidden limits, so it stays between the samples."""
    width = len(samples[0])
    if width < 2 or not all(re.fullmatch(f"[0-9]{{{width}}}", sample) for sample in samples):
        return _parts_like(samples)
    between_the_samples = Integers(int(min(samples)), int(max(samples)))
    return Written(between_the_samples, lambda number: f"{number:0{width}}", int)


def _of_characters(samples: Sequence[str]) -> Domain:
    rows = list(map(list, samples))
    clues_needed = EVEN_ODDS if len(samples[0]) <= SHORT_WORD else RARE
    lists = Lists(
        _alphabet_of("".join(samples)),
        lengths_like(rows, is_nested=False, clues_needed=clues_needed),
    )
    return Written(narrowed(lists, traits_of_lists(rows), rows), "".join, list)


def _alphabet_of(characters: Sequence[str]) -> Choice:
    """Return the characters, commonest first, and then the others that they stand for."""
    seen = "".join(character for character, _ in Counter(characters).most_common())
    stood_for = [alphabet for alphabet in ALPHABETS if _stands_for(alphabet, characters)]
    marks = [character for character in characters if character in punctuation]
    is_prose = not (are_formulas(characters) or all(map(is_a_mark, characters)))
    if is_prose and len(set(marks)) >= FEWEST_MARKS and not _are_all_there_are(marks):
        stood_for.append(punctuation)
    return Choice(list(dict.fromkeys(seen + "".join(stood_for))))


def _stands_for(alphabet: str, characters: Sequence[str]) -> bool:
    """A few letters stand for them all, unless they recur as those of DNA or of binary do."""
    used = [character for character in characters if character in alphabet]
    different = "".join(sorted(set(used)))
    if not used or (different == "01" and len(used) > 2):
        return False
    # Just `a`, or `a`, `b` and `c`, are examples of any letter. But `a` and `b` may be two symbols.
    are_placeholders = len(different) != 2 and alphabet.startswith(different)
    are_many = len(different) > MOST_OF_AN_ALPHABET * len(alphabet)
    return are_placeholders or are_many or not _are_all_there_are(used)
