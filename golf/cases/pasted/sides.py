"""The two sides of a table -> each case's arguments, and its one or more right answers."""

import re
from collections.abc import Sequence
from itertools import islice

from golf.cases.pasted.checks import check_signs
from golf.cases.pasted.columns import values_of
from golf.cases.pasted.declared import GROUPED, OPEN, VERDICTS, fits
from golf.cases.pasted.literals import ENCLOSED, SPACE, inside, is_series, masked, shape, split
from golf.cases.pasted.remarks import without_markup, without_remarks
from golf.cases.pasted.table import Cell, Cells, Doubt, Misfit, RawTable
from golf.text import counted
from golf.values import TEXTS, Scalar, Type, Value, type_of

CALL = re.compile(r"(?:assert |>>> )?([^\W\d][\w.]*)\s?\(\0*\)")
NAME = re.compile(r"(?:^|[,;]\s*+|(?<!\s)\s++)([^\W\d]\w*+)\s*+(?:=(?!=)|:(?=[\s\d]))\s*")
LINE_END, WIDE = r",?\n", r"(?<![,\s])(?:\s{2,}+(?=[^,]{0,99},)|\t)"
# The first of these that parts every input alike is the one between arguments.
SEPARATORS = (LINE_END, ";", r"\s\|\s", WIDE, r",\s", SPACE, ",")
BEFORE_LAST_VALUE = r',(?=\s*+[-\d["][^,]*+$)', r'\s(?=[-\d["]\S*+$)'
MOST_UNNAMED = 3  # more values than this, all alike, may as well be one list
OR = r",?\s(?:or|OR)\s"


def arguments_of(table: RawTable, wanted: Sequence[Type | None] | None) -> list[list[Value]]:
    columns = _columns(table, None if wanted is None else len(wanted))
    answers = [row.answer for row in table.rows]
    kinds = wanted or [Type(Scalar.STR) if _are_codes(columns, answers) else None] * len(columns)
    values = []
    for at, (column, kind) in enumerate(zip(columns, kinds, strict=True)):
        try:
            if kind is None and not table.is_exact:
                check_signs(column, answers)
            values.append(values_of(column, kind))
        except Doubt as doubt:
            names = [str(each or OPEN) for each in kinds]
            doubt.choices = [",".join([*names[:at], c, *names[at + 1 :]]) for c in doubt.choices]
            raise
    return [[column[index] for column in values] for index in range(len(table.rows))]


def _are_codes(columns: Sequence[Cells], answers: Sequence[str]) -> bool:
    """Versions or bit strings in one column show that those in the next are text too."""
    texts = [" ".join(cell.text.replace(" ", "_") for cell in column) for column in columns]
    if all(re.fullmatch(r"[\d ]*+\.[\d. ]+", text) for text in texts):
        return any(re.search(r"\.\d++\.\d", text) for text in texts)
    is_bits = all(set(text) <= set("01 ") and re.search("[01]{3}", text) for text in texts)
    return is_bits and bool(re.search(r"(?<!\S)0[01]++(?!\S)", " ".join([*texts, *answers])))


def _columns(table: RawTable, count: int | None) -> Sequence[Cells]:
    """A column per argument. `count` is how many are declared."""
    given = [
        without_markup([Cell(row.lines[0], row.inputs[index]) for row in table.rows])
        for index in range(len(table.rows[0].inputs))
    ]
    if table.is_exact and count in (None, len(given)):
        return given
    named = [part for column in given for part in named_parts(column) or [column]]
    calls = _within_calls(named[0]) if len(named) == 1 else []
    if count is not None and (calls or len(named) != count):
        return _as_declared(calls or joined(named), count)
    if count is not None:
        return named
    if calls:
        return _parted(calls, ",") or ([calls] if any(cell.text for cell in calls) else [])
    if len(named) == 1:
        named = [part for column in _as_found(named[0]) for part in named_parts(column) or [column]]
    elif len(named) == len(given) and not table.has_names:
        _check_not_a_list(named, joined(named))
    for column in named[1:] if len(table.rows) > 1 else ():
        if len({cell.text for cell in column}) == 1 and not is_series(column[0].text):
            raise Doubt(column[0], "an argument, or only a word beside one")
    return named


def named_parts(column: Cells) -> list[Cells] | None:
    """As in `n = 3, k = 2`, where every cell has the same names."""
    rows, names = [], set()
    for cell in column:
        text = cell.text.strip()
        found = list(NAME.finditer(masked(text)))
        if not found or found[0].start():
            return None
        ends = [name.start() for name in found[1:]] + [len(text)]
        rows.append([text[name.end() : end] for name, end in zip(found, ends, strict=True)])
        names.add(tuple(name[1] for name in found))
    is_code = len(rows[0]) == len(min(names)[0]) == 1 and not all(is_series(r[0]) for r in rows)
    return None if len(names) > 1 or is_code else _transposed(column, rows)


def _within_calls(column: Cells) -> list[Cell]:
    """What is passed, if every cell calls the same function."""
    names = {(call := CALL.fullmatch(masked(cell.text))) and call[1] for cell in column}
    if len(names) > 1 or None in names:
        return []
    return [cell.holding(cell.text[cell.text.index("(") + 1 : -1]) for cell in column]


def _transposed(column: Cells, rows: Sequence[Sequence[str]]) -> list[Cells]:
    return [list(map(Cell.holding, column, parts)) for parts in zip(*rows, strict=True)]


def _parted(column: Cells, separator: str) -> list[Cells] | None:
    if (count := len(split(column[0].text, separator))) < 2:
        return None
    rows = [split(cell.text, separator) for cell in column]
    return _transposed(column, rows) if all(len(row) == count for row in rows) else None


def joined(columns: Sequence[Cells]) -> Cells:
    return [row[0].holding(", ".join(c.text for c in row)) for row in zip(*columns, strict=True)]


def _shapes(column: Cells) -> set[str]:
    return {shape(cell.text) for cell in column}


def _as_found(column: Cells) -> Sequence[Cells]:
    """`(1, 2)` is two arguments, if every tuple is as long."""
    if all(GROUPED.fullmatch(cell.text) and " " not in cell.text for cell in column):
        return [column]
    tuples = [cell.holding(inside(cell.text, "(") or "") for cell in column]
    inner = tuples if _parted(tuples, ",") else column
    for separator in SEPARATORS:
        parts = _parted(inner, separator)
        if parts and _are_arguments(parts, column, separator):
            return parts
    if len(column) > 1 and _shapes(column) == {"text"}:
        rows = [split(cell.text, r",\s|\n") for cell in column]
        if any(all(len(row) > 1 and is_series(row[side]) for row in rows) for side in (0, -1)):
            raise Doubt(column[0], "one text, or a text and a value", "str", f"str,{OPEN}")
    return [column]


def _are_arguments(parts: Sequence[Cells], whole: Cells, separator: str) -> bool:
    """Whether inputs that part evenly are several arguments, and not one list or one text."""
    shapes = list(map(_shapes, parts))
    values = sum("text" not in found for found in shapes)
    if values == len(parts):
        if separator in (LINE_END, ";") and all("series" in found for found in shapes):
            return False  # a matrix
        _check_not_a_list(parts, whole)
        return True
    if any(found <= ENCLOSED for found in shapes):
        return True
    if separator == LINE_END and not values and (len(parts) > 2 or len(whole) < 3):
        return False
    if len(whole) == 1 or (separator == SPACE and len(parts) > MOST_UNNAMED and not values):
        return False
    signs = [{cell.text for cell in part} for part in parts]
    if separator == SPACE and any(len(each) > 1 and each <= set("+-*/%^") for each in signs):
        return False  # a formula
    is_spaced_list = separator == r",\s" and len(whole) > 2 and len(parts) <= MOST_UNNAMED
    if separator != SPACE and (values or is_spaced_list):
        return True
    each = ",".join([OPEN] * len(parts))
    raise Doubt(whole[0], "text, a list or arguments", "str", "list[str]", each)


def _check_not_a_list(parts: Sequence[Cells], whole: Cells) -> None:
    is_alike = len(set[str]().union(*map(_shapes, parts))) == 1
    if is_alike and len(parts) > (MOST_UNNAMED if len(whole) > 1 else 2):
        kind = type_of(values_of([cell for part in parts for cell in part], None))
        each = ",".join([str(kind)] * len(parts))
        raise Doubt(whole[0], "one list or several arguments", f"list[{kind}]", each)


def _as_declared(whole: Cells, count: int) -> Sequence[Cells]:
    if count == 1 or not any(cell.text for cell in whole):
        return [whole] * count
    inner = [cell.holding(inside(cell.text) or cell.text) for cell in whole]
    for separator in (*SEPARATORS, r"[x\u00d7/:]", *BEFORE_LAST_VALUE):
        if len(parts := _parted(inner, separator) or []) == count:
            return parts
    raise Misfit(whole[0].line, f"nothing parts every input into {counted(count, 'argument')}")


def answers_of(table: RawTable, wanted: Type | None) -> list[list[Value]]:
    inputs = [" ".join(row.inputs) for row in table.rows]
    column: Cells = [Cell(row.lines[0], row.answer) for row in table.rows]
    if table.is_exact:
        return [[value] for value in values_of(column, wanted, is_answer=True)]
    column = without_remarks(
        without_markup(column), inputs, bool(wanted and wanted.scalar in TEXTS)
    )
    parts, is_labelled = named_parts(column), re.match(r"(?i)out(put)?\b", column[0].text)
    if parts and (is_labelled or all(is_series(cell.text) for part in parts for cell in part)):
        column = joined(parts)  # `q = 3, r = 1` is a list of two
    is_wordy = any(len(part.split()) > 1 for cell in column for part in _choices(cell.text))
    are_words = not is_wordy and not re.search(OR, "\n".join(inputs))
    choices = [_alternatives(cell.text, are_words, wanted) for cell in column]
    flat = [c.holding(text) for c, texts in zip(column, choices, strict=True) for text in texts]
    if wanted is None:
        words = {cell.text.strip().lower() for cell in flat}
        if len(words) == 2 and words <= VERDICTS.keys() - {"0", "1"}:
            raise Doubt(flat[0], "a decision or text", "bool", "str")
        if len(words) == 2 and any(f"not {word}" in words for word in words):
            raise Doubt(flat[0], "text, or a decision to write as true and false")
        check_signs(flat, inputs)
    values = iter(values_of(flat, wanted, is_answer=True))
    return [list(islice(values, len(texts))) for texts in choices]


def _choices(text: str) -> list[str]:
    """`a or b`, `a, b or c` and `a (or b)`."""
    parts = split(re.sub(r"\s\((or\s[^()]*)\)$", r" \1", text), OR)
    is_listed = len(parts) == 2 and len(split(parts[1], ",")) == 1
    return [*split(parts[0], ","), parts[1]] if is_listed else parts


def _alternatives(text: str, are_words: bool, wanted: Type | None) -> list[str]:
    """In unquoted text, `or` parts answers only if all are single words."""
    parts = _choices(text)
    if len(parts) > 1 and all(parts) and (are_words or all(map(is_series, parts))):
        return parts
    parts = split(text, ",")
    if wanted and len(parts) > 1 and all(fits(part, wanted) for part in parts):
        are_enclosed = all(shape(part) in ENCLOSED for part in parts)
        is_one_text = wanted.scalar in TEXTS and not wanted.depth
        if not fits(text, wanted) or (is_one_text and are_enclosed):
            return parts
    return [text]
