"""Cells as values of a type that is known, whether the user gave it or it was worked out."""

import re
from collections.abc import Sequence
from decimal import Decimal

from golf.cases.tables import literals
from golf.cases.tables.declared import ANY, TEXT, plainly
from golf.cases.tables.literals import Bare, Tree, is_blank, parse, parse_items, value_of
from golf.cases.tables.masking import QUOTED, inside
from golf.cases.tables.table import Cell, Misfit, excerpt
from golf.values import INTEGERS, TEXTS, Scalar, Type, Value

BITS = {"1": True, "0": False}
EXPONENT_FORM = re.compile(r"-?[0-9]+(\.[0-9]+)?[eE]\+?[0-9]{1,3}")
BETWEEN_QUOTES = re.compile(r'".*"')
NEXT_STRING = re.compile(r'"[,\s]++"')


def values_of(cells: Sequence[Cell], wanted: Type) -> list[Value]:
    """Return each cell as a value of this type. Raise Misfit at the first that is none."""
    if wanted == TEXT and are_raw_strings([cell.text for cell in cells]):
        return [cell.text[1:-1] for cell in cells]
    values = []
    for cell in cells:
        try:
            values.append(converted(cell.text, wanted))
        except ValueError:
            cause = f"{excerpt(cell.text)} is not of type {plainly(str(wanted))}"
            raise Misfit(cell.line, cause) from None
    return values


def are_raw_strings(texts: Sequence[str]) -> bool:
    """Return whether all are in double quotes, and their author has escaped nothing within."""
    if not all(map(BETWEEN_QUOTES.fullmatch, texts)):
        return False
    unescaped = [text for text in texts if not QUOTED.fullmatch(text)]
    if any(map(NEXT_STRING.search, unescaped)):
        return False
    return bool(unescaped) or any(map(literals.has_stray_backslash, texts))


def fits(text: str, wanted: Type) -> bool:
    try:
        converted(text, wanted)
    except ValueError:
        return False
    return True


def converted(text: str, wanted: Type) -> Value:
    """Return the text as a value of this type. Raise ValueError if it is none."""
    if wanted.depth:
        return [] if is_blank(text) else _list(text, wanted)
    if wanted.scalar in TEXTS and is_blank(text) and not text.isspace():
        return ""
    if wanted.scalar in TEXTS and not QUOTED.fullmatch(text.strip()):
        return _from_tree(Bare(text), wanted)  # with its spaces and its brackets
    return _from_tree(parse(text), wanted)


def _list(text: str, wanted: Type) -> Value:
    """Read a list that is in brackets, or has an item on each line, or is on one line."""
    lines = [line for line in text.split("\n") if line.strip()]
    item_type = _item_type(wanted)
    within = inside(text)
    if within is not None:
        items = parse_items(within, depth=1)
    elif len(lines) > 1 and item_type.depth:
        return [converted(line.rstrip(","), item_type) for line in lines]
    elif len(lines) > 1 and item_type.scalar in TEXTS:
        return [converted(line, item_type) for line in lines]
    else:
        items = parse_items(" ".join(lines))

    is_flat = bool(items) and not any(isinstance(item, list) for item in items)
    is_one_row = is_flat and item_type.depth == 1
    return _from_tree([items] if is_one_row else items, wanted)


def _item_type(list_type: Type) -> Type:
    return Type(list_type.scalar, list_type.depth - 1)


def _from_tree(tree: Tree, wanted: Type) -> Value:
    if wanted == ANY:
        return value_of(tree)
    if isinstance(tree, list) != bool(wanted.depth):
        raise ValueError(tree)
    if isinstance(tree, list):
        item_type = _item_type(wanted)
        return [_from_tree(item, item_type) for item in tree]
    if wanted.scalar is Scalar.CHAR and len(tree) != 1:
        raise ValueError(tree)
    if wanted.scalar in TEXTS:
        return str(tree)
    if wanted.scalar is Scalar.BOOL:
        return _boolean(tree.strip())
    number = _without_thousands_marks(tree.strip())
    return _integer(number) if wanted.scalar in INTEGERS else _float(number)


def _boolean(word: str) -> bool:
    value = BITS.get(word, literals.verdict_of(word))
    if value is None:
        raise ValueError(word)
    return value


def _without_thousands_marks(word: str) -> str:
    return re.sub("[,_ ']", "", word) if literals.WITH_THOUSANDS.fullmatch(word) else word


def _integer(word: str) -> int:
    if literals.INTEGER.fullmatch(word):
        return int(word.translate(literals.PLAIN_MINUS))
    if is_whole_with_exponent(word):
        return int(Decimal(word))
    return int(word, 0)  # as in 0x1f


def is_whole_with_exponent(word: str) -> bool:
    """Return whether it is like `1e9` or `2.5E+3`."""
    if not EXPONENT_FORM.fullmatch(word):
        return False
    number = Decimal(word)
    return number == number.to_integral_value()


def _float(word: str) -> float:
    value = value_of(Bare(word))
    if type(value) not in (int, float):
        raise ValueError(word)
    return float(str(value))  # by way of text, since a huge integer would overflow
