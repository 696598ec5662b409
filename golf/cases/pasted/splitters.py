"""The ways to part lines into cells. Each gives no rows if it does not suit the lines."""

import re
from collections.abc import Callable, Sequence

from golf.cases.tables.literals import has_only_literals
from golf.cases.tables.masking import inside, masked, split
from golf.cases.tables.patterns import COMMA, SEMICOLON, SPACE, WIDE_GAP
from golf.cases.tables.table import is_most

Rows = list[list[str]]
Splitter = Callable[[Sequence[str]], Rows]

TABS = re.compile(r"\t+")
DRAWN_BAR = re.compile("[\u2502\u2551]")
UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
BAR_BETWEEN_CELLS = re.compile(r'(^|[\s\d\]"])\|([\s\d\["]|$)|^[-:]+\|[-:|]+$')
VERY_WIDE_GAP = re.compile(r"\S\s{3}")
VERB = r"(?:return|give|yield|become|output|print|equal)s?"
SIGNS = (
    re.compile(r"={2,3}"),
    re.compile(rf"\s(?:should )?{VERB}(?: output)?:?\s"),
    re.compile(r":(?!\S)"),
    re.compile(r"(?<!\S)[=\u2248](?!\S)"),
    re.compile(  # with no space around it, a sign counts only beside a value's end
        r"""  (?<=[\d\])}"]) \s*+ [=:] \s*+ (?=[\[({"])    # as in 3:[1]
            | (?<=[\])}"]) \s*+ [=:]                       # as in f(3)=6
            | (?<=\d) =                                    # as in 3=6""",
        re.VERBOSE,
    ),
    SEMICOLON,
)
DASH_OR_THE_LIKE = re.compile(r"\s(?:-{1,2}|[\u2013\u2014>~/])\s")
# The columns are not known yet, so this is only what cannot be one. Words after a gap may be.
END_OF_THE_CELLS = re.compile(
    r"""\s (?: // | (?: \# | \* | <-+ | -- ) \s++ [^\W\d]
        | \( (?= \0* \) \.? $ ) | \s \( \0* \) , )""",
    re.VERBOSE,
)
FEWEST_PAIRS = 3  # lines; two may both have two words by chance


def are_even(rows: Rows) -> bool:
    """Return whether all have as many cells, and that is two or more."""
    return len(set(map(len, rows))) == 1 and len(rows[0]) > 1


def at_tabs(texts: Sequence[str]) -> Rows:
    return [[cell.strip() for cell in TABS.split(text)] for text in texts]


def at_commas(texts: Sequence[str]) -> Rows:
    return _parted(texts, COMMA)


def at_bars(texts: Sequence[str]) -> Rows:
    """Part the rows of a table in Markdown or one that is drawn, but not text such as `a|b`."""
    texts = [DRAWN_BAR.sub("|", text.strip()) for text in texts]
    if all(text.startswith("|") for text in texts):
        texts = [text[1:].removesuffix("|") for text in texts]
    elif not all(map(BAR_BETWEEN_CELLS.search, texts)):
        return []
    rows = [split(text, UNESCAPED_BAR) for text in texts]
    return [[cell.replace("\\|", "|") for cell in row] for row in rows]


def at_signs(texts: Sequence[str]) -> Rows:
    """Part at an equals sign, a colon or the like that every line has once."""
    for sign in SIGNS:
        if rows := _parted_in_two(texts, sign):
            return rows
    rows = _parted_in_two(texts, DASH_OR_THE_LIKE)
    answers = [_without_remark(answer) for _, answer in rows]
    if all(map(WIDE_GAP.search, answers)):
        return []  # in `5 - 3   2`, the dash is within the input, as the gap after it shows
    return rows


def _parted_in_two(texts: Sequence[str], sign: re.Pattern[str]) -> Rows:
    if not sign.search(texts[0]):
        return []
    rows = _parted(texts, sign)
    if any(len(row) != 2 for row in rows):
        return []
    # Names that keep coming back, as in `n = 3` and `n = 4`, are no inputs.
    inputs = [given for given, _ in rows]
    are_names = inputs[0].isidentifier() and not is_most(len(set(inputs)), of=len(inputs))
    return [] if are_names else rows


def at_gaps(texts: Sequence[str]) -> Rows:
    """Part at two spaces or more, unless they only align numbers.

    They do in `1  2 3` over `10  4 5`, where the answers are 3 and 5, and not two lists. There are
    then no rows, which leaves the lines to `at_spaces`.
    """
    rows = _parted(texts, WIDE_GAP)
    narrow = at_spaces(texts)
    has_more_columns = are_even(narrow) and len(narrow[0]) > len(rows[0])
    if not has_more_columns or not _are_values_at(-1, narrow):
        return rows
    have_same_answers = all(one[-1] == other[-1] for one, other in zip(rows, narrow, strict=True))
    return rows if have_same_answers or all(map(VERY_WIDE_GAP.search, texts)) else []


def at_spaces(texts: Sequence[str]) -> Rows:
    """Part at every space, as in `abc 2 aabbcc`, but not sentences that are as long by chance."""
    rows = _parted(texts, SPACE)
    is_aligned = any(WIDE_GAP.search(text.strip()) for text in texts)
    are_pairs = len(rows) >= FEWEST_PAIRS and all(len(row) == 2 for row in rows)
    if is_aligned or are_pairs:
        return rows
    has_values = _are_values_at(0, rows) or _are_values_at(-1, rows)
    if not has_values or any(_words_among(row[:-1]) > 1 for row in rows):
        return []
    return rows


def _are_values_at(position: int, rows: Rows) -> bool:
    return all(has_only_literals(row[position]) for row in rows)


def _words_among(texts: Sequence[str]) -> int:
    return sum(not has_only_literals(text) for text in texts)


def _parted(texts: Sequence[str], separator: re.Pattern[str]) -> Rows:
    """Split each line, but keep a remark in one piece at the end of the last cell."""
    rows = []
    for text in texts:
        without_remark = _without_remark(text)
        cells = split(without_remark, separator)
        if len(cells) > 1:
            cells[-1] += text[len(without_remark) :]
        elif without_remark != text:
            cells = split(text, separator)
        rows.append(cells)
    return rows


def _without_remark(text: str) -> str:
    """Return a line without the remark at its end. A tuple such as `(1, 2)` is no remark."""
    found = END_OF_THE_CELLS.search(masked(text))
    if not found:
        return text
    remark = text[found.start() :]
    if "," in (inside(remark, "(") or "") and has_only_literals(remark):
        return text
    return text[: found.start()].rstrip()
