"""A column of text -> its values. The whole column decides whether `10` is a number."""

import re

from golf.cases.pasted import literals
from golf.cases.pasted.checks import check_text
from golf.cases.pasted.declared import GROUPED, as_type, fits, is_empty
from golf.cases.pasted.literals import Bare, Tree, is_series, items, leaves, shape, tree, value_of
from golf.cases.pasted.table import Cells, Doubt, Misfit, excerpt
from golf.values import NUMBERS, Scalar, Type, Value, type_of

PADDED = re.compile(r"0[0-9]+|\+[0-9]+")
FLOAT_DIGITS = 25  # a longer decimal is likelier to be wanted digit for digit


def values_of(column: Cells, wanted: Type | None, is_answer: bool = False) -> list[Value]:
    if wanted is not None:
        if odd := next((cell for cell in column if not fits(cell.text, wanted)), None):
            raise Misfit(odd.line, f"{excerpt(odd.text)} is not of type {wanted}")
        return [as_type(cell.text, wanted) for cell in column]
    given = [cell for cell in column if not is_empty(cell.text) or shape(cell.text) == "string"]
    if not given:
        raise Misfit(column[0].line, "one side of every case is empty")
    values = _as_written(given) or _literals(given, is_answer) or _series(given, is_answer)
    values = values or _lists_of_words(given) or _texts(given, is_answer)
    if len(given) == len(column):
        return values
    classes, present, rest = set(map(type, values)), set(map(id, given)), iter(values)
    if classes - {str} and classes != {list}:
        blank = next(cell for cell in column if id(cell) not in present)
        raise Doubt(blank, "empty text or an empty list", f"list[{type_of(values)}]", "str")
    return [next(rest) if id(c) in present else [] if list in classes else "" for c in column]


def _as_written(column: Cells) -> list[Value] | None:
    """Brackets with nothing in them, or strings whose author escaped nothing within."""
    whole = "\n".join(cell.text for cell in column)
    if re.fullmatch(r"[][(){}<>\s]*", whole) and re.search(r"[(<]|\]\[|\}\{", whole):
        return [cell.text for cell in column]
    if not all(re.fullmatch(r'"(?!.*"[,\s]++").*"', cell.text) for cell in column):
        return None
    is_raw = any(
        literals.has_stray_backslash(c.text) or isinstance(tree(c.text), Bare) for c in column
    )
    return [cell.text[1:-1] for cell in column] if is_raw else None


def _literals(column: Cells, is_answer: bool) -> list[Value] | None:
    trees = [tree(cell.text) for cell in column]
    if not literals.is_literal(trees):
        return None
    return list(map(_spelt if _are_codes(column, trees, is_answer) else value_of, trees))


def _are_codes(column: Cells, trees: list[Tree], is_answer: bool) -> bool:
    """Whether what looks like numbers is text, as a leading zero shows."""
    words = [word for word in leaves(trees) if isinstance(word, Bare) and literals.is_number(word)]
    padded = [word for word in words if PADDED.fullmatch(word)]
    decimals = [word for word in words if "." in word]
    odd = [word for word in decimals if len(word) > FLOAT_DIGITS]
    if not is_answer and len({len(word.partition(".")[2]) for word in decimals}) > 1:
        odd += [word for word in decimals if re.search(r"\.[1-9]0$", word)]  # as in version 1.10
    if not padded and not odd:
        return False
    cell = next(cell for cell in column if (padded or odd)[0] in cell.text)
    if len(padded) == 1 and re.search(r"(?i)leading (0|zero)\w* (\w+ )?ignored", cell.line.text):
        return False
    depth = type_of(map(_spelt, trees)).depth
    is_binary = all(set(word) <= set("01") for word in words)
    is_stray = len(padded) == 1 and len(words) > 7 and len(set(map(len, words))) > 1
    if odd or "+" in padded[0] or (not is_binary and (depth or (is_stray and not is_answer))):
        raise Doubt(cell, "numbers or text", type_of(map(value_of, trees)), Type(Scalar.STR, depth))
    return True


def _spelt(branch: Tree) -> Value:
    return list(map(_spelt, branch)) if isinstance(branch, list) else str(branch)


def _series(column: Cells, is_answer: bool) -> list[Value] | None:
    """Lists without their brackets, where a lone value is a list of one."""
    if not all(is_series(line) for cell in column for line in cell.text.split("\n")):
        return None
    lists: list[Tree] = [[] if tree(cell.text) == [] else items(cell.text) for cell in column]
    several = [cell for cell, found in zip(column, lists, strict=True) if len(found) > 1]
    values = list(map(value_of, lists))
    found, cell = type_of(values), (several or column)[0]
    if tall := next((cell for cell in column if "\n" in cell.text.strip()), None):
        depth = 1 + any(len(items(line)) > 1 for line in tall.text.split("\n"))
        kind = type_of(map(value_of, leaves(lists))).scalar
        raise Doubt(tall, "a list or a picture", Type(kind, max(depth, found.depth)), "str")
    is_ragged = len(set(map(len, lists))) > 1
    if all(GROUPED.fullmatch(c.text) and (is_ragged or " " not in c.text) for c in several):
        raise Doubt(cell, "one number or a list", found._replace(depth=0), found)
    if any(PADDED.fullmatch(word) for word in leaves(lists) if isinstance(word, Bare)):
        raise Doubt(cell, "numbers or text", found, Type(Scalar.STR, found.depth), "str")
    if found.scalar is Scalar.MIXED and (is_ragged or "," not in cell.text):
        raise Doubt(cell, "a list, or a value with a remark")
    if is_ragged and is_answer and (found.depth > 1 or found.scalar not in NUMBERS):
        one = found._replace(depth=found.depth - 1)
        raise Doubt(cell, "a list or a choice of answers", found, one)
    return values


def _lists_of_words(column: Cells) -> list[Value] | None:
    """As in `[a, b]`."""
    trees = [tree(cell.text) for cell in column]
    has_commas = any("," in cell.text for cell in column)
    if any(literals.inside(cell.text, "[({" if has_commas else "[") is None for cell in column):
        return None
    words = [word for word in leaves(trees) if not literals.is_literal(word)]
    cell = next(cell for cell in column if not is_series(cell.text))
    if any(re.search(r"\.\.|\u2026|[][(){}\":]|^$", word) for word in words):
        raise Doubt(cell, "a list cut short, or a slip")
    if not has_commas or len(words) * 2 <= sum(1 for _ in leaves(trees)):
        depth = type_of(map(_spelt, trees)).depth
        raise Doubt(cell, "a list or text", Type(Scalar.MIXED, depth), Type(Scalar.STR, depth))
    return list(map(_spelt, trees))


def _texts(column: Cells, is_answer: bool) -> list[Value]:
    """Among bare text, quotes are there to show spaces, or else may be part of the text."""
    check_text(column, is_answer)
    for cell in column:
        if shape(cell.text) == "string" and (text := str(tree(cell.text))) and text == text.strip():
            raise Misfit(cell.line, f"{excerpt(cell.text)} has quotes, unlike others in its column")
    return [str(tree(cell.text)) if shape(cell.text) == "string" else cell.text for cell in column]
