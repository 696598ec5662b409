"""Whether unquoted cells are surely text.

Text is the type that fits anything, so whatever goes wrong in reading a block ends up as text.
A column is therefore taken for text only if its cells are alike: each a single word, each a line
of words, or each a picture. Each check here raises Doubt at one way of being unalike.
"""

import re
from collections import Counter
from collections.abc import Sequence

from golf.cases.tables.declared import ANY, TEXT, list_of
from golf.cases.tables.literals import VERDICTS, has_only_literals, parse
from golf.cases.tables.marks import are_formulas, check_no_marks, check_only_art
from golf.cases.tables.masking import QUOTED, split
from golf.cases.tables.patterns import COMMA, DIGIT, FRACTION, LETTER, PADDED, VERSION
from golf.cases.tables.table import Cell, RawColumn, is_most
from golf.values import Scalar, Type

OTHER_BASE = re.compile(r"0x[0-9a-fA-F]+|0b[01]+")
NUMBER_OR_LIST = re.compile(r"-?\d+(?:\.\d+)?|(?<![-\d.,\[\]])\[[-\d.,\[\]]*+(?<=\])")
BETWEEN_WORDS = re.compile(r"[\s,;]+")
SYMBOL = re.compile(r"""[^\w\s.,;:!?'"-]""")  # any but the punctuation of a sentence
SINGLE_WORD = re.compile(r"[^\s!?]*")
SPACE_BETWEEN_LETTERS = re.compile(r"[^\W\d_] [^\W\d_]")

NEARLY_ALL = 0.75  # a share that text does not reach by chance, but that allows for an odd one out


def check_is_text(column: RawColumn) -> None:
    """Raise Doubt unless there is evidence that these cells are text, and nothing but text."""
    _check_not_verdicts(column)
    _check_not_values(column)
    _check_not_framed_values(column)
    if column.has_exact_cells:
        return  # no remark or stray line can have got into them

    if len(set(column.texts)) == 1:
        raise column.doubt(column.cells[0], "text, but no other case shows that it is", TEXT)
    column = _without_quoted_spaces(column)
    check_no_marks(column)
    if any("\n" in text for text in column.texts):
        check_only_art(column)
        return
    _check_not_lists(column)
    if column.is_answer:
        _check_no_further_words(column)
        _check_no_further_symbols(column)


def _check_not_verdicts(column: RawColumn) -> None:
    """The answers `yes` and `no`, or `prime` and `not prime`, may stand for any two values."""
    words = {text.strip().lower() for text in column.texts}
    if not column.is_answer or len(words) != 2:
        return
    if words <= VERDICTS.keys():
        raise column.doubt(column.cells[0], "a decision or text", Type(Scalar.BOOL), TEXT)
    if any(f"not {word}" in words for word in words):
        raise column.doubt(column.cells[0], "text, or a decision to write as true and false", TEXT)


def _check_not_values(column: RawColumn) -> None:
    """One slip or remark would turn a column of values into text."""
    odd = [cell for cell in column.cells if not _is_plain_value(cell.text)]
    texts = [cell.text.strip() for cell in odd]
    if all(map(VERSION.fullmatch, texts)) or all(map(FRACTION.fullmatch, texts)):
        return
    if all(map(OTHER_BASE.fullmatch, texts)):
        raise column.doubt(odd[0], "a number or text", Type(Scalar.INT), TEXT)
    if are_formulas(column.texts):
        return
    if len(odd) < len(column.cells) and all(map(is_digits_and_signs, texts)):
        raise column.doubt(odd[0], "text, or a value that is oddly written", TEXT)
    _check_words_are_the_rule(column, odd)


def _is_plain_value(text: str) -> bool:
    return has_only_literals(text) and not PADDED.fullmatch(text)


def is_digits_and_signs(text: str) -> bool:
    """Return whether it is like `10^9` or `[1,2,3`."""
    return bool(DIGIT.search(text)) and not LETTER.search(text)


def _check_words_are_the_rule(column: RawColumn, odd: Sequence[Cell]) -> None:
    """There must be more different words than there are cells with a value in them.

    So `Fizz`, `4`, `Buzz` is text. `1`, `-`, `2`, `-`, `-` is not, however many dashes it has.
    """
    with_a_value = [cell for cell in odd if _has_a_value_beside_words(cell.text, column.is_answer)]
    words = {cell.text for cell in odd} - {cell.text for cell in with_a_value}
    plain_values = len(column.cells) - len(odd)
    if len(words) > plain_values + len(with_a_value):
        return
    if with_a_value:
        raise column.doubt(with_a_value[0], "text, or a value with something beside it", TEXT)
    # One word, such as "never", is often the answer for all the inputs that have no other.
    is_one_word = column.is_answer and len(words) == 1 and odd[0].text.isalpha()
    choices = [ANY, TEXT] if is_one_word else [TEXT]
    raise column.doubt(odd[0], "text, or a slip among values", *choices)


def _has_a_value_beside_words(text: str, is_answer: bool) -> bool:
    """Return whether a value starts it, as in `yes, 2*3`, or ends an input, as in `abc 3`."""
    is_a_broken_list = text.startswith(("[", "{")) and "," in text
    words = [word for word in split(text, BETWEEN_WORDS) if word] or [text]
    if is_a_broken_list or words[0].lower() in ("yes", "no"):
        return True
    ends = words[:1] if is_answer else [words[0], words[-1]]
    return len(words) > 1 and any(map(has_only_literals, ends))


def _check_not_framed_values(column: RawColumn) -> None:
    """Most may be one value with the same text around it, as in `$5` or `45cm`."""
    frames: Counter[tuple[str, ...]] = Counter()
    for text in column.texts:
        around_values = NUMBER_OR_LIST.split(text.lower().replace(" ", ""))
        frames[tuple(around_values)] += 1
    [(commonest, count)] = frames.most_common(1)
    has_one_value = len(commonest) == 2 and any(commonest)
    if has_one_value and count >= len(column.cells) * NEARLY_ALL:
        raise column.doubt(column.cells[0], "text, or a value with a name or a unit", TEXT)


def _without_quoted_spaces(column: RawColumn) -> RawColumn:
    """Leave out cells such as `" a"`, whose quotes show spaces. Raise Doubt at other quotes."""
    unquoted = []
    for cell in column.cells:
        if not QUOTED.fullmatch(cell.text):
            unquoted.append(cell)
            continue
        text = str(parse(cell.text))
        if text and text == text.strip():
            raise column.doubt(cell, "text in quotes, or text whose quotes are part of it", TEXT)
    return column.with_cells(unquoted)


def _check_not_lists(column: RawColumn) -> None:
    """Commas between single words, as in `red, green`, are likely to part the items of a list."""
    listed = [cell for cell in column.cells if "," in cell.text.strip(",")]
    are_most_unlisted = is_most(len(column.cells) - len(listed), of=len(column.cells))
    if are_most_unlisted and not any(", " in cell.text for cell in listed):
        return
    items = [item for cell in listed for item in split(cell.text, COMMA)]
    single_words = list(filter(SINGLE_WORD.fullmatch, items))
    if len(single_words) > len(items) * NEARLY_ALL:
        raise column.doubt(listed[0], "a list or text", list_of(TEXT), TEXT)


def _of_several_words(column: RawColumn) -> list[Cell]:
    return [cell for cell in column.cells if " " in cell.text.strip()]


def _check_no_further_words(answers: RawColumn) -> None:
    """Among `odd` and `even`, `odd and square` has a remark, unless the inputs are phrases too."""
    phrases = _of_several_words(answers)
    are_most_phrases = is_most(len(phrases), of=len(answers.cells))
    if phrases and not are_most_phrases and not SPACE_BETWEEN_LETTERS.search(answers.text_beside):
        raise answers.doubt(phrases[0], "text, or a word with a remark", TEXT)


def _check_no_further_symbols(answers: RawColumn) -> None:
    """A symbol among words is a mark, unless every answer has it or it comes from an input."""
    phrases = _of_several_words(answers)
    if not phrases or are_formulas(answers.texts):
        return
    in_every_answer = set.intersection(*map(set, answers.texts))
    usual = in_every_answer | set(answers.text_beside)
    for cell in phrases:
        if not usual.issuperset(SYMBOL.findall(cell.text)):
            raise answers.doubt(cell, "text, or text with a mark beside it", TEXT)
