"""The layout in which `Input:` and `Output:`, or labels like them, lead each case's sides."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golf.cases.pasted.below import answers_below, value_below
from golf.cases.pasted.lines import Line, cell_of, filled, is_heading, numbers_of, paragraphs
from golf.cases.tables.headers import INPUT, NOTE, OUTPUT, SHORTEST_SURE_NAME, is_side_name, name_in
from golf.cases.tables.literals import has_only_literals, is_blank
from golf.cases.tables.masking import masked
from golf.cases.tables.patterns import LABELS_AS_ARROWS
from golf.cases.tables.table import Cell, Misfit, RawRow, RawTable

# Its repeats are bounded, at more than any label needs, so that a long line fails at once.
LABEL = re.compile(
    r"""[\s#*_>\[\u2022-]{0,12} (?:\d+[.)]\ )?      # Markdown's marks, or a count
    (?P<name> [^\W\d] [\w ()#]{0,30}? ) [*_\]]{0,2} \s{0,20}
    (?P<sign> : | => | -> | = | \s-(?=\s) | \s(?=["\[]) ) (?:\*\*|__)? \s?""",
    re.VERBOSE,
)
BEFORE_OUTPUT_LABEL = re.compile(
    r"(?i)(?<![\s,.;|])(?:\s*+(?:[,.;|]|[-=]>))?\s++(?=out(put)?\s?[:=])"
)


class Field(NamedTuple):
    """A label, and all the lines from it to the next."""

    name: str
    head: Line  # the rest of the label's own line, with spaces in place of the label
    below: list[Line]


def read_labels(lines: Sequence[Line]) -> RawTable | None:
    """Return the block's table, or None if its cases have no labels."""
    fields = _fields(lines)
    if all(field.name in LABELS_AS_ARROWS for field in fields):
        return None  # there are no labels, or no input has one
    notes = [field for field in fields if NOTE.fullmatch(field.name)]
    cases = _grouped([field for field in fields if not NOTE.fullmatch(field.name)])
    if not cases:
        return None
    answers = answers_below([_stretch(case[-1]) for case in cases])
    rows = list(map(_row, cases, answers))
    if not any(cell.text for row in rows for cell in row.inputs):
        return None  # the labels are a header, which a table follows

    for row in rows:
        if len(row.inputs) != len(rows[0].inputs):
            raise Misfit(row.lines[0], "this case has other labels than the first")
    if not rows[-1].answer.text and all(row.answer.text for row in rows[:-1]):
        raise Misfit(rows[-1].answer.line, 'the last answer is missing; if it is empty, write ""')
    if len(rows) == 1:
        _check_is_one_case(rows[0], cases[0])
    captions = [number for note in notes for number in _lines_of_note(note)]
    return RawTable(rows, captions, named_inputs=len(rows[0].inputs))


def _fields(lines: Sequence[Line]) -> list[Field]:
    fields: list[Field] = []
    for line in _with_a_label_each(lines):
        if field := _field_at(line):
            fields.append(field)
        elif fields:
            fields[-1].below.append(line)
    return fields


def _with_a_label_each(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the lines, with one such as `In: 1  Out: 2` cut in two."""
    for line in lines:
        joint = None
        if label := LABEL.match(line.text):
            joint = BEFORE_OUTPUT_LABEL.search(masked(line.text), label.end())
        if joint and _field_at(line):
            yield line.holding(line.text[: joint.start()])
            yield line.holding(line.text[joint.end() :])
        else:
            yield line


def _field_at(line: Line) -> Field | None:
    """Return the field that this line starts, if it has a label or is only a label's name."""
    if label := LABEL.match(line.text):
        name = label["name"].strip().lower()
        rest = line.text[label.end() :]
        if INPUT.fullmatch(name) and OUTPUT.fullmatch(name_in(rest)):
            return None  # a header, such as `Input -> Output`
        if len(name) < SHORTEST_SURE_NAME and label["sign"] in ("->", "=>"):
            return None  # a case, such as `o -> 0` or `in -> ni`
        if len(name) == 1 and label["sign"] != ":":
            return None  # a variable, as in `i = 3`
        if INPUT.fullmatch(name) or OUTPUT.fullmatch(name) or NOTE.fullmatch(name):
            head = " " * label.end() + rest
            return Field(name, line.holding(head.rstrip()), [])
    name = name_in(line.text)
    if is_side_name(name) and '"' not in line.text:
        return Field(name, line.holding(""), [])
    return None


def _grouped(fields: Sequence[Field]) -> list[list[Field]]:
    """Return the fields of each case: one or more inputs, and then an answer."""
    cases: list[list[Field]] = []
    inputs: list[Field] = []
    for field in fields:
        if not OUTPUT.fullmatch(field.name):
            inputs.append(field)
        elif inputs:
            cases.append([*inputs, field])
            inputs = []
        elif cases or (field.head.text and has_only_literals(field.head.text)):
            raise Misfit(field.head.number, "this answer has no input before it")
    if cases and inputs:
        raise Misfit(inputs[0].head.number, "this input has no answer after it")
    return cases


def _stretch(field: Field) -> Sequence[Line]:
    """Return the lines that may hold the value. One beside its label ends with its paragraph."""
    _, head, below = field
    is_head_a_remark = is_heading(head) and not is_blank(head.text) and filled(below)
    if not head.text or is_head_a_remark:
        return below
    run = paragraphs([head, *below])[0]
    if has_only_literals(head.text) and not all(has_only_literals(line.text) for line in run):
        return [head]
    return run


def _cell(field: Field, value: Sequence[Line]) -> Cell:
    """Lines that are aligned with a value beside its label lose their indentation with it."""
    cell = cell_of(value, field.head)
    if not value or value[0] != field.head:
        return cell
    is_aligned = all(line.text.startswith("  ") for line in value)
    return cell.holding(textwrap.dedent(cell.text) if is_aligned else cell.text.lstrip())


def _row(fields: Sequence[Field], answer: Sequence[Line]) -> RawRow:
    values = [value_below(_stretch(field)) for field in fields[:-1]] + [answer]
    *inputs, answer_cell = map(_cell, fields, values)
    # An empty label may only lead others, as `Input:` leads `Input 1:` and `Input 2:`.
    inputs = [cell for cell in inputs if cell.text] or inputs[:1]
    lines = [field.head for field in fields] + [line for value in values for line in value]
    return RawRow(inputs, answer_cell, numbers_of(lines))


def _check_is_one_case(row: RawRow, fields: Sequence[Field]) -> None:
    """Refuse a lone case that may be many, with all inputs under one label and answers likewise."""
    line_ends = row.answer.text.count("\n")
    are_as_tall = line_ends > 0 and row.inputs[0].text.count("\n") == line_ends
    if are_as_tall or "inputs" in fields[0].name:
        raise Misfit(row.lines[0], "this may be one case, or a list of inputs")


def _lines_of_note(note: Field) -> list[int]:
    runs = paragraphs(filled([note.head]) + note.below)
    return numbers_of([note.head, *runs[0]] if runs else [note.head])
