"""The reader's checks on itself. A misread either loses a line, or passes it off as text."""

import re
from collections.abc import Sequence

from golf.cases.pasted.arrows import ARROW
from golf.cases.pasted.declared import is_empty
from golf.cases.pasted.headers import holds_value, is_header
from golf.cases.pasted.lines import Line, filled, is_aside, is_prose, is_sentence, paragraphs
from golf.cases.pasted.literals import ENCLOSED, is_series, masked, shape, split
from golf.cases.pasted.table import Cells, Doubt, Misfit, RawTable, excerpt

SIGNS = {
    "working, or further cases": r"[\w\])\"] ?([-=]{1,3}>|\u2192) ?[-\w\[(\"]|\s[-=]{1,3}> ",
    "a value with its working": r"^([-\d.,[\]]++ )?= | = [-\d.,[\]]++$",
    "several columns": r"\S( {3}| ?\t|  [^\W\d]{2}| \| )",
    "text with a remark": r"\S ++//| - \w\w+ \w|\S \([^()]++\)$|^[(<][^\W\d]++ [\w /,]++[)>]$",
    "a list cut short": r"[\d\]],? ?(\.\.\.|\u2026|etc\b)|(\.\.\.|\u2026),? ?\d",
    "no answer at all": r"^(undefined.*|indeterminate|unspecified|anything|whatever|n/a)$",
}
LABEL_BELOW = re.compile(r"(?im)\b(in|out)put:|\n[a-z]+: |^ *or:?$|^\d+\)$|\s[-=]{1,3}>\s")


def left_out(table: RawTable, lines: Sequence[Line]) -> list[Line]:
    """The lines that are in no row. Each must surely be something other than a case."""
    used = {line.number for row in table.rows for line in row.lines}
    rest = [line for line in filled(lines) if line.number not in used]
    labels = {line.number for line in table.labels}
    unknown = [line for line in rest if line.number not in labels and not is_aside(line)]
    if not unknown:
        return rest
    cells = [[*row.inputs, row.answer] for row in table.rows]
    has_text = any(re.search(r"[^\W\d]", t) and not holds_value(t) for row in cells for t in row)
    outlines = {_outline(line) for line in lines if line.number in used} - {"a"}
    apart = {x for run in paragraphs(lines) if used.isdisjoint(y.number for y in run) for x in run}
    for line in unknown:
        is_above = line.number < table.rows[0].lines[0].number
        if is_above and is_header(re.findall(r"[^\s|,]+", ARROW.sub(" ", line.text)), cells[:9]):
            continue
        # Beside unquoted text, words may be a case or part of one, unless they stand apart.
        is_plain = line in apart and (is_above or is_sentence(line) or line.text.istitle())
        is_like_a_case = _outline(line) in outlines or ARROW.search(line.text)
        if is_like_a_case or not is_prose(line) or (has_text and not is_plain):
            raise Misfit(line, f"{excerpt(line.text)} is no part of a case")
    return rest


def _outline(line: Line) -> str:
    """What is alike in lines that are written alike: `f(10) = 2, 3 // why` is `a()=0`."""
    text = re.split(r"\s(?://|#)\s", masked(line.text))[0].replace("\0", "")
    text = re.sub(r"[^\W\d](?>[^\W\d]|[\s,.'!?])*+", "a", text)
    return "".join(re.sub(r"-?\d[-\d\s,.]*(?<!-)", "0", text).split())


def check_signs(column: Cells, others: Sequence[str]) -> None:
    """Of more than a value in a cell. One that the `others` have too is part of the challenge."""
    texts = [cell for cell in column if not is_series(cell.text) and not is_empty(cell.text)]
    other_side = "\n".join(text for text in others if not is_empty(text)) if texts else ""
    for reading, sign in SIGNS.items():
        found = [c for c in texts if "\n" not in c.text and re.search(sign, c.text, re.I)]
        if found and not re.search(sign, other_side, re.M):
            raise Doubt(found[0], reading)
    tall = [cell for cell in texts if "\n" in cell.text]
    spaced = [cell for cell in tall if "\n\n" in cell.text]
    worded = [cell for cell in tall if re.search(r"\n.*?\b[A-Za-z]{3,}+ [A-Za-z]{2}", cell.text)]
    has_words = re.search("[a-z]{2} [a-z]{2}", other_side)
    for cell in tall:
        starts_with_words = is_prose(Line(0, cell.text.partition("\n")[0]))
        has_remark = cell in worded[:1] and not starts_with_words and not has_words
        is_odd = spaced == [cell] and (len(tall) == 1 or worded == [cell])
        is_ruled = re.search(r"\n[-=_]{3,}+$", cell.text) and cell.text[-1] not in column[-1].text
        if has_remark or is_odd or is_ruled or LABEL_BELOW.search(cell.text):
            raise Doubt(cell, "one value, or a value and then something else")


def check_text(column: Cells, is_answer: bool) -> None:
    """One slip would turn a column of values into text."""
    odd = [cell for cell in column if not is_series(cell.text)] or column
    values = [cell for cell in column if is_series(cell.text)]
    if all(re.fullmatch(r"\d+(\.\d+){2,}", cell.text) for cell in odd):
        return  # versions
    if all(re.fullmatch(r"0x[0-9a-fA-F]+|0b[01]+", cell.text) for cell in odd):
        raise Doubt(odd[0], "a number or text", "int", "str")
    if is_answer and len(values) > 1 and len({cell.text for cell in odd}) == 1:
        choices = ["any"] if odd[0].text.isalpha() else []
        raise Doubt(odd[0], "a word among values, or a slip", *choices)
    values_per_slip = 3 if is_answer else 2
    is_rare = len(values) >= len(odd) * values_per_slip
    if is_rare or sum(_is_marked(cell.text) for cell in values) >= len(odd):
        raise Doubt(odd[0], "a slip among values")
    for cell in odd:
        head, *rest = split(cell.text, r"[ ,;]+")
        has_words = values and is_series(head) and re.search(" [A-Za-z]{2}", cell.text)
        if rest and "\n" not in cell.text and (has_words or (is_answer and _is_marked(head))):
            raise Doubt(cell, "a value with a remark")
        if re.search("[\u2018\u2019\u201c\u201d]", cell.text):
            raise Doubt(cell, "text whose quotes the page has curled", "str")
    listed = [cell for cell in odd if "," in cell.text and "\n" not in cell.text]
    if listed and all(re.fullmatch(r"[][(){}\d\s,;/|.*+&^x-]+", cell.text) for cell in column):
        raise Doubt(listed[0], "lists or text")
    parts = [part for cell in odd for part in split(cell.text, ",")]
    if len(listed) * 2 > len(column) and all(re.fullmatch(r"[\w#+/-]*", part) for part in parts):
        raise Doubt(listed[0], "a list or text", "list[str]", "str")


def _is_marked(text: str) -> bool:
    """It can hardly be anything but a value."""
    return shape(text) in (*ENCLOSED, "bool") and bool(re.search(r"\w", text))
