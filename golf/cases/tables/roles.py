"""Which of a table's columns are inputs, which are answers, and which are neither."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golf.cases.tables.headers import (
    INPUT,
    NOTE,
    OUTPUT,
    Record,
    first_column,
    is_underline,
    name_in,
    names_both_sides,
)
from golf.cases.tables.literals import counts_up, verdict_of
from golf.cases.tables.patterns import DIGIT, LETTER
from golf.cases.tables.table import Misfit, RawRow, RawTable, is_most

COUNTER = re.compile(r"#|no\.|id|(test|case|example)( ?(#|no\.?))?")
WORKED_OUT = re.compile(r"^\d+[a-z]\b|\w ?[*^/+%] ?\w\b|^\w+\([a-z]\)$")
SEVERAL_ANSWERS = re.compile(r"(possible|valid) \w+s$")
ROW_LABELS = "the first column may only label the rows; name it as an input, or delete it"
LONGEST_VARIABLE = 2  # letters, as in `n` or `x1`

Names = dict[int, str]  # by the position of their columns


class Roles(NamedTuple):
    """The positions of the columns."""

    inputs: Sequence[int]
    answer: int


def table_of(records: Sequence[Record], has_header: bool) -> RawTable:
    """Return the table. Its last column has the answers, unless a header says otherwise."""
    _check_is_upright(records)
    header = records[0] if has_header else None
    captions = [record for record in records if _is_header_row(record, header)]
    if header and len(records) > 1 and is_underline(records[1]):
        captions.append(records[1])
    caption_lines = {number for record in captions for number in record.lines}
    cases = [record for record in records if record.lines[0] not in caption_lines]

    width = len(records[-1].cells)
    roles = Roles(range(width - 1), width - 1)
    named_inputs = 0
    if header and len(header.cells) == width:
        roles = _named_roles(header, cases)
        named_inputs = _count_inputs([header.texts[position] for position in roles.inputs])
        _check_one_answer_each(header, cases, roles)
    rows = [_row(record, roles) for record in cases]
    return RawTable(rows, sorted(caption_lines), named_inputs)


def _check_is_upright(records: Sequence[Record]) -> None:
    """Raise Misfit unless each row is a case, rather than each column or each cell."""
    first = records[0]
    if names_both_sides(first_column(records[:2])) and len(first.cells) > 2:
        raise Misfit(first.lines[0], "this table is on its side; give each case a row")
    verdicts = {verdict_of(name_in(text)) for text in first.texts}
    if verdicts == {True, False} and verdict_of(records[-1].cells[0].text) is None:
        raise Misfit(first.lines[0], "these lists are side by side; put one below the other")


def _is_header_row(record: Record, header: Record | None) -> bool:
    """Return whether it is the header, a repeat of it, or a row such as `Input | Output`."""
    texts = record.texts
    if header and texts == header.texts:
        return record is header or any(map(LETTER.search, texts))  # pandas' `0,1,2` may be a case
    return bool(OUTPUT.match(texts[-1].lower())) and names_both_sides(texts)


def _row(record: Record, roles: Roles) -> RawRow:
    inputs = [record.cells[position] for position in roles.inputs]
    return RawRow(inputs, record.cells[roles.answer], record.lines)


def _named_roles(header: Record, cases: Sequence[Record]) -> Roles:
    """Return the roles, with none for a first column that counts the cases, or for notes."""
    names = dict(enumerate(map(name_in, header.texts)))
    for position in range(2, len(names)):  # the first two are needed, whatever they are called
        if NOTE.fullmatch(names[position]):
            del names[position]
    if len(names) > 2 and _has_case_numbers(header, cases):
        del names[0]

    answers = _positions_of(OUTPUT, names)
    if len(answers) > 1 and len(names) > 2:
        raise Misfit(header.lines[0], "several columns are named as answers; leave one so named")
    answer = answers[-1] if answers else max(names)
    roles = Roles([position for position in names if position != answer], answer)
    if len(roles.inputs) > 1 and _leaves_roles_open(names, roles):
        raise Misfit(header.lines[0], "this header leaves it open which columns are inputs")
    return roles


def _has_case_numbers(header: Record, cases: Sequence[Record]) -> bool:
    """Return whether the first column only numbers the cases. Raise Misfit if it may."""
    if not cases or not COUNTER.fullmatch(header.texts[0].strip().lower()):
        return False
    texts = [text.strip("#. ").removesuffix(".0") for text in first_column(cases)]
    if not all(map(DIGIT.search, texts)):
        return False
    if not counts_up(texts):
        raise Misfit(header.lines[0], ROW_LABELS)
    return True


def _positions_of(usual_name: re.Pattern[str], names: Names) -> list[int]:
    """Return where the names match. A lone `i` or `o` is as likely to be a variable."""
    return [at for at, name in names.items() if len(name) > 1 and usual_name.fullmatch(name)]


def _leaves_roles_open(names: Names, roles: Roles) -> bool:
    inputs, answer = roles
    if not is_most(len(set(names.values())), of=len(names)):
        return True  # there are tables side by side, as in `n f(n) n f(n)`
    if 0 < len(_positions_of(INPUT, names)) < len(inputs):
        return True  # some are steps on the way, as in `input binary output`
    if any(WORKED_OUT.search(names[position]) for position in inputs[1:]):
        return True  # as in `n 2n output`
    if inputs[0] < answer < inputs[-1]:
        return True  # the answers stand among them
    if _positions_of(OUTPUT, names):
        return False
    # Variables and then several words, as in `a b quotient rest`, may be several answers.
    return is_variable(names[inputs[0]]) and not is_variable(names[inputs[-1]])


def is_variable(name: str) -> bool:
    return len(name) <= LONGEST_VARIABLE


def _count_inputs(titles: Sequence[str]) -> int:
    """Return how many inputs these titles name. One such as `width, height` or `a b` names two."""
    if len(titles) > 1:
        return len(titles)
    [title] = titles
    words = title.split()
    are_letters = all(len(word) == 1 for word in words)
    listed = title.rpartition("(")[2].strip(")#")  # as in `Input (a, b)`
    names = words if are_letters else listed.split(",")
    return len(names) if all(name.strip().isidentifier() for name in names) else 1


def _check_one_answer_each(header: Record, records: Sequence[Record], roles: Roles) -> None:
    """Under `Possible outputs`, a list of answers would be taken for one answer that is a list."""
    position = roles.answer
    if not SEVERAL_ANSWERS.search(name_in(header.texts[position])):
        return
    if not any(" or " in record.cells[position].text for record in records):
        raise Misfit(header.lines[0], "delete this header, and part right answers with `or`")
