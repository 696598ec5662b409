"""The layout `input -> answer`, where either side may take lines of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from golf.cases.pasted.below import answers_below
from golf.cases.pasted.lines import (
    Line,
    cell_of,
    is_aside,
    is_first_set_apart,
    is_sentence,
    is_worded_heading,
    numbers_of,
    paragraphs,
)
from golf.cases.tables.headers import (
    Record,
    is_header_by_name,
    is_plain_header,
    names_both_sides,
    starts_with_header,
)
from golf.cases.tables.masking import masked
from golf.cases.tables.patterns import ARROW
from golf.cases.tables.remarks import before_comment
from golf.cases.tables.roles import table_of
from golf.cases.tables.table import Misfit, RawTable, is_most

COMMENT_LINE = re.compile(r"\s*+(//\s++\S|#\s++[^\W\d]\S*+\s++\S++\s)")  # `# a` may be an input
ANSWER_LABEL = re.compile(r"^[Oo]utput: +")
MENTION_OF_SPACE = re.compile(r"(?i)space|newline|\btab\b")
ALPHANUMERIC_OR_HIDDEN = re.compile(r"[^\W_]|\0")


class Arrow(NamedTuple):
    """A line that has an arrow."""

    line_index: int  # among the block's lines
    line: Line
    before: str
    after: str


def read_arrows(lines: Sequence[Line]) -> RawTable | None:
    """Return the block's table, or None if no case in it has an arrow."""
    arrows = _arrows_in(lines)
    if all(map(_has_only_titles, arrows)):
        return None

    stretches = _stretches_around(arrows, lines)
    inputs = _inputs_above(arrows, stretches[:-1])
    # The lines between two arrows may hold the answer to one, and then the input of the next.
    between = map(_without_input, stretches[1:-1], inputs[1:])
    answers = _answers_after(arrows, [*between, stretches[-1]])
    records = list(map(_record, arrows, inputs, answers))
    is_set_apart = is_first_set_apart(lines, [arrow.line for arrow in arrows])
    return table_of(records, starts_with_header(records, is_set_apart))


def _stretches_around(arrows: Sequence[Arrow], lines: Sequence[Line]) -> list[Sequence[Line]]:
    """Return the lines before the first arrow, those between each two, and those after the last."""
    starts = [0] + [arrow.line_index + 1 for arrow in arrows]
    ends = [arrow.line_index for arrow in arrows] + [len(lines)]
    return [lines[start:end] for start, end in zip(starts, ends, strict=True)]


def _without_input(stretch: Sequence[Line], given: Sequence[Line]) -> Sequence[Line]:
    if not given:
        return stretch
    return [line for line in stretch if line.number < given[0].number]


def _has_only_titles(arrow: Arrow) -> bool:
    """Return whether it is like `Input -> Output` or `Input:  Output:`, over some other layout."""
    titles = [arrow.before, arrow.after] if arrow.after else arrow.line.text.split()
    return is_plain_header(titles)


def _record(arrow: Arrow, above: Sequence[Line], below: Sequence[Line]) -> Record:
    line = arrow.line
    if not above and not arrow.before and MENTION_OF_SPACE.search(arrow.after):
        raise Misfit(line.number, "this input may be empty or white space; put it in quotes")
    given = cell_of(above, line) if above else line.cell(arrow.before)
    answer = cell_of(below, line) if below else line.cell(ANSWER_LABEL.sub("", arrow.after))
    return Record([given, answer], numbers_of([*above, line, *below]))


def _arrows_in(lines: Sequence[Line]) -> list[Arrow]:
    """Return the lines with an arrow. Where a line has several, the block's usual one counts."""
    candidates = [_candidates(line.text) for line in lines]
    counts = Counter(match.group() for matches in candidates for match in matches)
    if not counts:
        return []
    [(usual, _)] = counts.most_common(1)

    arrows = []
    for index, line in enumerate(lines):
        matches = candidates[index] or _hidden_by_brackets(line.text, usual)
        if not matches or _is_header_of_labels(line, usual):
            continue
        match = next((match for match in matches if match.group() == usual), matches[0])
        before, after = _sides_of(match, line.text)
        if not COMMENT_LINE.match(before):
            arrows.append(Arrow(index, line, before.strip(), after.strip()))
    return arrows


def _is_header_of_labels(line: Line, usual_arrow: str) -> bool:
    """Return whether it is `Input:  Output:` over other arrows. Its last label is then no arrow."""
    are_labels = line.text.endswith(":") and names_both_sides(line.text.split())
    return are_labels and usual_arrow not in line.text


def _sides_of(arrow: re.Match[str], text: str) -> tuple[str, str]:
    """Return the text before and after the arrow. In `0 -> // none`, there is nothing after it."""
    ends_at_arrow = len(before_comment(text)) == arrow.end()
    after = "" if ends_at_arrow else text[arrow.end() :]
    return text[: arrow.start()], after


def _candidates(text: str) -> list[re.Match[str]]:
    """Return the arrows outside quotes, brackets and comments: those with space around, if any."""
    outside = masked(before_comment(text))
    arrows = list(ARROW.finditer(outside))
    spaced = list(filter(_is_spaced, arrows))
    is_art = not ALPHANUMERIC_OR_HIDDEN.search(outside)
    return spaced if spaced or is_art else arrows


def _hidden_by_brackets(text: str, usual: str) -> list[re.Match[str]]:
    """Return the arrows that a lone bracket on each side has hidden, as in `(a -> a)`."""
    return [arrow for arrow in ARROW.finditer(text) if arrow[0] == usual and _is_spaced(arrow)]


def _is_spaced(arrow: re.Match[str]) -> bool:
    with_neighbours = arrow.string[max(0, arrow.start() - 1) : arrow.end() + 1]
    return with_neighbours.strip() == arrow[0].strip()


def _inputs_above(arrows: Sequence[Arrow], stretches: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """Return the lines of each arrow's input, or none where the input is beside the arrow."""
    inputs = []
    is_shared = False
    for arrow, stretch in zip(arrows, stretches, strict=True):
        inputs.append(_input_above(arrow, stretch, is_shared))
        is_shared = not arrow.after  # the next stretch starts with this arrow's answer
    return inputs


def _input_above(arrow: Arrow, stretch: Sequence[Line], is_shared: bool) -> list[Line]:
    """Return the paragraph above an arrow that has nothing before it, without any heading."""
    runs = paragraphs(stretch)
    if arrow.before or not runs:
        return []
    touches = bool(stretch[-1].text)
    if arrow.after and not touches:
        return []  # the input is empty
    if is_shared and len(runs) == 1:
        raise Misfit(arrow.line.number, "put an empty line between this case and the one before")
    top, *rest = runs[-1]
    has_heading = is_worded_heading(top) or is_header_by_name([top.text])
    return rest if has_heading else [top, *rest]


def _answers_after(
    arrows: Sequence[Arrow], stretches: Sequence[Sequence[Line]]
) -> list[Sequence[Line]]:
    """Return the lines below each arrow that has nothing after it, unless its answer is empty."""
    with_nothing_after = [arrow for arrow in arrows if not arrow.after]
    are_usually_below = is_most(len(with_nothing_after), of=len(arrows))
    with_answers: list[Sequence[Line]] = []
    for arrow, stretch in zip(arrows, stretches, strict=True):
        is_below = not arrow.after and (are_usually_below or _starts_with_a_value(stretch))
        with_answers.append(stretch if is_below else [])
    return answers_below(with_answers)


def _starts_with_a_value(stretch: Sequence[Line]) -> bool:
    if not stretch or not stretch[0].text:
        return False
    return not is_aside(stretch[0]) and not is_sentence(stretch[0])
