"""The layout of a decision problem: inputs that are listed under `Truthy` and under `Falsy`."""

import re
from collections.abc import Sequence

from golf.cases.pasted.lines import (
    Line,
    cell_of,
    filled,
    is_aside,
    is_rectangle,
    is_sentence,
    numbers_of,
    paragraphs,
)
from golf.cases.pasted.sections import Section, sections_in
from golf.cases.tables.converting import fits
from golf.cases.tables.declared import TEXT, DeclaredTypes
from golf.cases.tables.headers import holds_value
from golf.cases.tables.literals import ENCLOSED, has_only_literals, shape_of, split_items
from golf.cases.tables.masking import inside, masked, split
from golf.cases.tables.patterns import ARROW, LETTER, SPACE
from golf.cases.tables.remarks import before_comment, before_remark
from golf.cases.tables.table import Doubt, Misfit, RawRow, RawTable, excerpt, is_most
from golf.values import Scalar, Type

Paragraph = Sequence[Line]

MENTION_OF_EMPTINESS = re.compile(r"(?i)\b(empty|blank)\b")
BY_LINE_OR_PARAGRAPH = "each line may be an input, or each paragraph"
INPUT_TYPES = ("int", "list[list[int]]", "list[str]", "str")  # that may settle which it is


def read_verdicts(lines: Sequence[Line], declared: DeclaredTypes) -> RawTable | None:
    """Return the block's table, or None if it has no list of inputs for each verdict."""
    sections = sections_in(lines)
    if len({section.verdict for section in sections}) < 2 or not _have_only_inputs(sections):
        return None
    sections = _without_asides(sections)
    data = [line for section in sections for line in filled(section.body)]
    if not all(filled(section.body) for section in sections):
        return None
    has_one_line_for_each_verdict = len(data) == 2
    is_wrapped_list = data[0].text.endswith(",")
    if has_one_line_for_each_verdict or is_wrapped_list:
        raise Misfit(data[0].number, "this may be one input, several inputs, or an answer")
    for section in sections:
        if MENTION_OF_EMPTINESS.search(section.heading.text):
            cause = "if an empty line is an input, write it as (empty); then shorten this heading"
            raise Misfit(section.heading.number, cause)

    if _is_by_paragraph(sections, declared):
        rows = [row for section in sections for row in _rows_by_paragraph(section)]
    else:
        if not declared.vouches_for_layout:
            _check_are_single_inputs(data)
        rows = [row for section in sections for row in _rows_by_line(section)]
    return RawTable(rows, captions=[section.heading.number for section in sections])


def _have_only_inputs(sections: Sequence[Section]) -> bool:
    """Return False if the headings only group cases that have answers of their own."""
    lines = [line for section in sections for line in filled(section.body) if not is_aside(line)]
    answered = [line for line in lines if ARROW.search(masked(before_comment(line.text)))]
    return not is_most(len(answered), of=len(lines))


def _rows_by_paragraph(section: Section) -> list[RawRow]:
    rows = []
    for run in paragraphs(section.body):
        rows.append(RawRow([cell_of(run, run[0])], section.answer, numbers_of(run)))
    return rows


def _rows_by_line(section: Section) -> list[RawRow]:
    """An input ends its line here, so what follows its closing quote or bracket is a remark."""
    rows = []
    for line in filled(section.body):
        text = line.text.strip()
        if shape_of(before_remark(text)) in ENCLOSED:
            text = before_remark(text)
        rows.append(RawRow([line.cell(text)], section.answer, [line.number]))
    return rows


def _without_asides(sections: Sequence[Section]) -> list[Section]:
    """Blank the lines that are no inputs.

    Among values, that is any aside or sentence. Among text, a sentence may be an input and a
    rule may be part of a picture, so only asides that stand alone or under the heading go.
    """
    first_lines = [line for section in sections for line in filled(section.body)[:1]]
    are_values = all(holds_value(line.text) for line in first_lines)
    cleaned = []
    for section in sections:
        if are_values:
            asides = {line for line in section.body if is_aside(line) or is_sentence(line)}
        else:
            alone = [run[0] for run in paragraphs(section.body) if len(run) == 1]
            asides = set(filter(is_aside, [*alone, *section.body[1:2]]))
        _check_no_subheading(section, asides)
        body = [line.holding("") if line in asides else line for line in section.body]
        cleaned.append(section._replace(body=body))
    return cleaned


def _check_no_subheading(section: Section, asides: set[Line]) -> None:
    """Refuse a heading such as `Undefined:` among the inputs, since it may change their verdict."""
    inputs = [line for line in filled(section.body) if line not in asides]
    for line in sorted(asides):
        is_among_inputs = bool(inputs) and inputs[0].number < line.number < inputs[-1].number
        is_heading = LETTER.search(line.text) and not line.text.lstrip().startswith("//")
        if is_among_inputs and is_heading:
            cause = "delete this if the inputs below it have the same verdict as those above"
            raise Misfit(line.number, cause)


def _check_are_single_inputs(lines: Sequence[Line]) -> None:
    """No mark shows where an input ends here, so unquoted text must be a single word."""
    for line in lines:
        text = before_remark(line.text.strip())
        is_phrase = len(split(text, SPACE)) > 1 and not holds_value(text)
        if is_phrase or is_aside(line):
            cause = f"{excerpt(line.text)} may be one input, several, or no part of a case"
            raise Doubt(line.number, cause, ["? -> bool"])


def _is_by_paragraph(sections: Sequence[Section], declared: DeclaredTypes) -> bool:
    """Return whether each paragraph is one input, rather than each line. Raise Doubt if either."""
    runs = [run for section in sections for run in paragraphs(section.body)]
    tall = [run for run in runs if len(run) > 1]
    has_empty_lines = len(runs) > len(sections)
    if not has_empty_lines or not any(map(_may_be_one_input, tall)):
        return False
    if declared.arguments is None:
        choices = [f"{each} -> bool" for each in INPUT_TYPES]
        raise Doubt(tall[0][0].number, BY_LINE_OR_PARAGRAPH, choices)
    if len(declared.arguments) != 1:
        return all(len(run) == len(declared.arguments) for run in runs)
    return _is_type_of_paragraphs(declared.arguments[0], tall)


def _may_be_one_input(run: Paragraph) -> bool:
    """Return whether it may be a picture, or else a grid such as `1 0` over `0 1`, or of digits."""
    if not all(has_only_literals(line.text) for line in run):
        return True
    widths = {len(split_items(inside(line.text) or line.text)) for line in run}
    if widths == {1}:
        return _is_rectangular(run)
    return len(widths) == 1


def _is_rectangular(run: Paragraph) -> bool:
    return is_rectangle(line.text for line in run)


def _is_type_of_paragraphs(wanted: Type | None, tall: Sequence[Paragraph]) -> bool:
    """Return whether it is the type of a grid. Raise Misfit if `str` may be that of each line."""
    lines = [line for run in tall for line in run]
    if wanted == TEXT:
        has_letters = any(LETTER.search(line.text) for line in lines)
        if has_letters and not all(map(_is_rectangular, tall)):
            raise Misfit(lines[0].number, BY_LINE_OR_PARAGRAPH)
        return True
    if wanted == Type(Scalar.STR, 1):
        return not all(inside(line.text, "[") and fits(line.text, wanted) for line in lines)
    return wanted is not None and wanted.depth > 1
