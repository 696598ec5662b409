"""Parting an answer such as `3 or 4` into the right answers that it gives a choice of."""

import re

from golf.cases.tables.converting import fits
from golf.cases.tables.declared import TEXT
from golf.cases.tables.literals import CellShape, has_only_literals, shape_of
from golf.cases.tables.masking import split
from golf.cases.tables.patterns import COMMA, OR
from golf.cases.tables.table import RawColumn
from golf.values import Type

IN_BRACKETS = re.compile(r"\s\((or\s[^()]*)\)$")


def choices_in(answers: RawColumn, wanted: Type | None) -> list[list[str]]:
    """Return the texts of each case's right answers, of which there is usually one."""
    choices = [_parted_at_or(text) for text in answers.texts]
    parts = [part for texts in choices for part in texts]
    are_single_words = all(len(part.split()) <= 1 for part in parts)
    or_parts_words = are_single_words and not OR.search(answers.text_beside)

    found = []
    for text, texts in zip(answers.texts, choices, strict=True):
        is_choice = len(texts) > 1 and all(texts)
        if is_choice and (or_parts_words or all(map(has_only_literals, texts))):
            found.append(texts)
        elif wanted and _lists_several(text, wanted):
            found.append(split(text, COMMA))
        else:
            found.append([text])
    return found


def _parted_at_or(text: str) -> list[str]:
    """Part `a or b`, `a, b or c` and `a (or b)`."""
    parts = split(IN_BRACKETS.sub(r" \1", text), OR)
    if len(parts) != 2:
        return parts
    before, last = parts
    is_enumeration = len(split(last, COMMA)) == 1
    return [*split(before, COMMA), last] if is_enumeration else parts


def _lists_several(text: str, wanted: Type) -> bool:
    """Return whether it is several values of this type with commas between, and not one."""
    parts = split(text, COMMA)
    if len(parts) == 1:
        return False
    if wanted == TEXT:
        return all(shape_of(part) is CellShape.STRING for part in parts)
    return all(fits(part, wanted) for part in parts) and not fits(text, wanted)
