"""The layout in which each input is a prompt, such as `n = 3`, with its answer below."""

import re
from collections.abc import Sequence

from golf.cases.pasted.below import answers_below
from golf.cases.pasted.lines import Line, cell_of, filled, is_rule, numbers_of
from golf.cases.tables.literals import has_only_literals
from golf.cases.tables.remarks import before_comment
from golf.cases.tables.table import RawRow, RawTable

LEAD_IN = re.compile(r"^> |^>{2,3} ?|^(?:Size|Input|For|When|With|Given) (?=.*:$)")
PROMPT_MARKS = re.compile(
    r"""  (?<![\w"']) [^\W\d]\w*+ \s*+ [=:] \s*+ (?=\S)   # a name, as in "n = 3"
        | ^ [^\W\d]\w*+ (?=\()                            # a function, as in "f(3)"
        | :$ | (?<=\))\ ?=$                               # the end of "3:" or "f(3) =" """,
    re.VERBOSE,
)
FIRST_NAME = re.compile(r"^[^\W\d]*")
WORD_OR_DIGIT = re.compile(r"[a-z]{2}|\d")
MOST_EMPTY_SHARE = 0.25  # of the answers; with more, the prompts are likelier to be whole cases


def read_prompts(lines: Sequence[Line]) -> RawTable | None:
    """Return the block's table, or None unless it has several prompts with answers below."""
    prompts = _marked_prompts(lines) or _numbers_among_art(lines)
    if len(prompts) < 2:
        return None
    starts = list(prompts)
    ends = [*starts[1:], len(lines)]
    stretches = [lines[start + 1 : end] for start, end in zip(starts, ends, strict=True)]
    answers = answers_below(stretches)
    if not answers[-1] or answers.count([]) >= len(answers) * MOST_EMPTY_SHARE:
        return None

    rows = []
    for start, answer in zip(starts, answers, strict=True):
        line = lines[start]
        given = line.cell(prompts[start])
        rows.append(RawRow([given], cell_of(answer, line), numbers_of([line, *answer])))
    return RawTable(rows)


def _marked_prompts(lines: Sequence[Line]) -> dict[int, str]:
    """Return the input in each line such as `n = 3`, `3:` or `>>> f(3)`, by the line's index."""
    prompts = {}
    for index, line in enumerate(lines):
        prompt = LEAD_IN.sub("", before_comment(line.text).strip())
        values = PROMPT_MARKS.sub("", prompt)
        is_marked = values != prompt or line.text.startswith(">>")
        if values and is_marked and has_only_literals(values):
            prompts[index] = prompt.rstrip(":= ")
    # Where the names differ, as in `cat: 3` and `horse: 5`, each line is a whole case.
    names = {FIRST_NAME.findall(prompt.lower())[0] for prompt in prompts.values()}
    return prompts if len(names) == 1 else {}


def _numbers_among_art(lines: Sequence[Line]) -> dict[int, str]:
    """Numbers need no mark to be prompts, where most lines are pictures with no digit or word."""
    prompts = {index: line.text for index, line in enumerate(lines) if _is_numbers(line)}
    if not prompts:
        return {}
    art = [line for line in filled(lines[min(prompts) :]) if not _is_numbers(line)]
    drawn = [line for line in art if not is_rule(line)]
    if len(drawn) <= len(prompts) or any(WORD_OR_DIGIT.search(line.text) for line in art):
        return {}
    return prompts


def _is_numbers(line: Line) -> bool:
    return any(map(str.isdigit, line.text)) and has_only_literals(line.text)
