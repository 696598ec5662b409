"""Working out a column's type. The whole column decides whether `10` is a number."""

import re
from collections.abc import Sequence

from golf.cases.tables import literals, sheet_numbers
from golf.cases.tables.converting import are_raw_strings
from golf.cases.tables.declared import ANY, TEXT, list_of
from golf.cases.tables.evidence import check_is_text, is_digits_and_signs
from golf.cases.tables.literals import (
    Tree,
    has_bare_word,
    has_only_literals,
    leaves,
    value_of,
)
from golf.cases.tables.masking import inside
from golf.cases.tables.patterns import PADDED, VERSION
from golf.cases.tables.series import type_of_series
from golf.cases.tables.table import Misfit, RawColumn, is_most
from golf.values import NUMBERS, TEXTS, Scalar, Type, type_of

ONLY_BRACKETS = re.compile(r"[][(){}<>\s]*")
UNLIKE_EMPTY_LISTS = re.compile(r"[(<]|\]\[|\}\{")
USUAL_ESCAPE = re.compile(r"\\[nt]")
MATRIX_IN_ONE_LIST = re.compile(r"\[[-\d., ]++;[-\d.,; ]++\]")
BIT_STRING = re.compile(r"[01]+")
PADDED_BITS = re.compile(r"(?m)^0[01]{2,}$")
NEEDLESS_ZERO = re.compile(r"\.[1-9]0$")  # as in version 1.10
NO_PLAIN_WORD = re.compile(r'\.\.|\u2026|[][(){}":]|^$')

FLOAT_DIGITS = 25  # a longer decimal is likely to be wanted digit for digit
MOST_FOR_ONE_ZERO = 7  # numbers; among more, one with a leading zero may be a trap, not the rule


def type_to_read_as(column: RawColumn) -> Type:
    """Return the type to read the column as. Raise Doubt if it may have several.

    Literals get the scalar `any`, which reads each of them as it is written.
    """
    if column.has_exact_cells:
        sheet_numbers.check_are_plain(column)
    blanks = [cell for cell in column.cells if literals.is_blank(cell.text)]
    if len(blanks) == len(column.cells):
        raise Misfit(blanks[0].line, "an input or the answer is empty in every case")
    filled = column.with_cells(cell for cell in column.cells if not literals.is_blank(cell.text))
    guess = _type_of_filled(filled)
    if blanks and not guess.depth and guess != TEXT:
        scalar = type_of(value_of(literals.parse(text)) for text in filled.texts).scalar
        raise column.doubt(blanks[0], "empty text or an empty list", Type(scalar, 1), TEXT)
    return guess


def _type_of_filled(column: RawColumn) -> Type:
    if are_raw_strings(column.texts):
        _check_no_escapes(column)
        return TEXT
    if _are_strings_of_brackets(column.texts):
        return TEXT
    trees = [literals.parse(text) for text in column.texts]
    if not has_bare_word(trees):
        return _type_of_literals(column, trees)
    if all(map(has_only_literals, "\n".join(column.texts).split("\n"))):
        return type_of_series(column)
    if _are_in_brackets(column.texts):
        return _type_of_lists_of_words(column, trees)
    check_is_text(column)
    return TEXT


def _check_no_escapes(column: RawColumn) -> None:
    r"""Raise Doubt at `"a\n"` among strings whose backslashes seem to stand for themselves."""
    for cell in column.cells:
        if USUAL_ESCAPE.search(cell.text) and not literals.has_stray_backslash(cell.text):
            readings = "as written, as others in its column must be, or have an escape"
            raise column.doubt(cell, readings, TEXT)


def _are_strings_of_brackets(texts: Sequence[str]) -> bool:
    whole = "\n".join(texts)
    return bool(ONLY_BRACKETS.fullmatch(whole) and UNLIKE_EMPTY_LISTS.search(whole))


def _type_of_literals(column: RawColumn, trees: Sequence[Tree]) -> Type:
    found = type_of(map(value_of, trees))
    numbers = literals.numbers_in(trees)
    if found == TEXT and column.is_answer:
        _check_not_cut_short(column)
    if found.scalar in TEXTS or _are_codes(column, numbers, found):
        return list_of(TEXT, found.depth)
    if found.depth:
        _check_not_wrapped(column, trees)
        # Beside `[1 2; 3 4]`, `[5]` is a matrix too. Otherwise `any` takes lists of any depth.
        has_rows = any(MATRIX_IN_ONE_LIST.fullmatch(text) for text in column.texts)
        return list_of(ANY, depth=2 if has_rows else 1)
    if found.scalar in NUMBERS:
        sheet_numbers.check_not_rounded(column.cells)
    return Type(Scalar.INT) if sheet_numbers.are_integers(column.cells) else ANY


def _check_not_cut_short(answers: RawColumn) -> None:
    """Dots that end only some of the strings, and are in no input, may stand for the rest."""
    cut = [cell for cell in answers.cells if cell.text[:-1].endswith(("...", "\u2026"))]
    if 0 < len(cut) < len(answers.cells) and "." not in answers.text_beside:
        raise answers.doubt(cut[0], "text, or something cut short", TEXT)


def _check_not_wrapped(column: RawColumn, trees: Sequence[Tree]) -> None:
    """Without commas, a line end parts the rows of a matrix, unless it only wraps a long list."""
    for cell, tree in zip(column.cells, trees, strict=True):
        has_bare_rows = "\n" in cell.text and cell.text.count("[") == 1 and ";" not in cell.text
        row_lengths = {len(row) for row in tree if isinstance(row, list)}
        if has_bare_rows and len(row_lengths) > 1:
            raise column.doubt(cell, "a matrix, or one list that should be on one line")


def _are_codes(column: RawColumn, numbers: Sequence[str], found: Type) -> bool:
    """Return whether what looks like numbers is text, as `007` is. Raise Doubt if it may be."""
    if not numbers:
        return False
    if _are_bit_strings(numbers, column.text_beside) or _are_versions(column, numbers):
        return True
    padded = list(filter(PADDED.fullmatch, numbers))
    suspects = _oddly_spelt(numbers, column.is_answer)
    is_one_among_many = len(padded) == 1 and len(numbers) > MOST_FOR_ONE_ZERO
    if found.depth or (is_one_among_many and not column.is_answer):
        suspects += padded
    if suspects:
        cell = column.cell_with(suspects[0])
        raise column.doubt(cell, "numbers or text", found, list_of(TEXT, found.depth))
    return bool(padded)


def _are_bit_strings(numbers: Sequence[str], other_columns: str) -> bool:
    if not all(map(BIT_STRING.fullmatch, numbers)) or set(numbers) <= {"0", "1"}:
        return False
    return any(map(PADDED.fullmatch, numbers)) or bool(PADDED_BITS.search(other_columns))


def _are_versions(column: RawColumn, numbers: Sequence[str]) -> bool:
    """An input such as `1.9` is a version where another column has `1.2.3`."""
    has_dots = any("." in number for number in numbers)
    if column.is_answer or not has_dots:
        return False
    return any(map(VERSION.fullmatch, column.text_beside.split("\n")))


def _oddly_spelt(numbers: Sequence[str], is_answer: bool) -> list[str]:
    """Return those that would lose something by being read as numbers."""
    suspects = [number for number in numbers if number.startswith("+")]
    decimals = [number for number in numbers if "." in number]
    suspects += [number for number in decimals if len(number) > FLOAT_DIGITS]
    places = {len(number.partition(".")[2]) for number in decimals}
    may_be_versions = places == {1, 2} and not is_answer  # as `1.9` and `1.10` may
    spellings = set(decimals)
    for number in filter(NEEDLESS_ZERO.search, decimals):
        if may_be_versions or number.removesuffix("0") in spellings:
            suspects.append(number)
    return suspects


def _are_in_brackets(texts: Sequence[str]) -> bool:
    """Without commas, only square brackets count, since `(a b)` is as likely to be text."""
    has_commas = any("," in text for text in texts)
    brackets = "[({" if has_commas else "["
    return all(inside(text, brackets) is not None for text in texts)


def _type_of_lists_of_words(column: RawColumn, trees: Sequence[Tree]) -> Type:
    """Return the type of lists such as `[ab, c]`, whose words need evidence as any text does."""
    depth = type_of(map(value_of, trees)).depth
    items = list(leaves(trees))
    words = [item for item in items if has_bare_word(item)]
    if odd := list(filter(NO_PLAIN_WORD.search, words)):
        raise column.doubt(column.cell_with(odd[0]), "a list cut short, or a slip", TEXT)
    has_commas = any("," in text for text in column.texts)
    are_most_words = len(set(words)) > 1 and is_most(len(words), of=len(items))
    may_be_numbers = all(map(is_digits_and_signs, words))  # such as fractions
    if not has_commas or not are_most_words or may_be_numbers:
        choices = list_of(ANY, depth), list_of(TEXT, depth), TEXT
        raise column.doubt(column.cell_with(words[0]), "a list or text", *choices)
    return list_of(TEXT, depth)
