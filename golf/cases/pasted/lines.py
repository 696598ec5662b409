"""A block's lines without the page's markup, and the kinds of line that are no part of a case."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from golf.cases.tables.literals import counts_from, has_only_literals
from golf.cases.tables.masking import masked
from golf.cases.tables.patterns import WIDE_GAP
from golf.cases.tables.table import Cell

WEB_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f"
INVISIBLE = "\u200b\u2060\ufeff"
PLAIN_SPACES = str.maketrans(WEB_SPACES, " " * len(WEB_SPACES), INVISIBLE)
ESCAPED_ARROW_HEAD = re.compile("(?<=[-=])&gt;")
HTML_MARKUP = re.compile(r"(?m)^<!-- lang.* -->$|^<pre><code>(?=.)|(?<=.)</code></pre>$")
FENCE = re.compile(r"\s*(```+\s?[\w+#-]*|(</?(pre|code)>)+)\s*")
BULLET = re.compile(r"^\s*+(?P<mark>[-*\u2022]|\d{1,3}[.)]) ++")
MASKED_LIST = re.compile(r"[\[{]\0++[\]}]")  # `masked` puts nulls in place of what is in brackets
BEFORE_ANOTHER_ANSWER = re.compile(r'(?<=[\d\]"])\n(?= *+or ++[-\d\["])')
JOINED = "\r"  # stands for a line end within a value; the text has no returns of its own

RULE = re.compile(r"[-=_*~+|:\s\u2014\u2500-\u257f]*")
STROKE = re.compile(r"[-=_*~\u2014\u2500]{3}|\|\s+\|\s+\|")
ELLIPSIS = re.compile(r"\.{3,4}|\u2026|etc\.?|\.\.\.[a-z\s]+\.\.\.")
HEADING = re.compile(
    r"""  (?: \#{1,6} | //++ ) \s (?=.*[^\W\d_]) .*       # "## Larger ones", or a comment
        | (?: \#{2,6} | //++ | /\* ) \s*+ [^\W\d_]{2} .*  # the same with no space
        | \# (?=[a-z]*[g-z]) [^\W\d_]{2} .*               # "#Larger", but not the colour "#fa0"
        | \*\* [^\W\d_] [^*]+ \*\* :?                     # in bold
        | (?:[01]-)? [^\W\d_] (?=.*[^\W\d_]) .* :         # "Larger ones:" or "1-indexed:"
        | \( (?:[^\s()]++\s)+ [^\W\d_]{2,} \.? \)         # "(a remark in brackets)"
        | (?: (?:test|example|sample|case)s? \s? ){1,3} (?: \#?\d+\.? | (?<=\s)[IVX]+ )
        | test\s?cases? | examples?
        | (?:[a-z]+\ )? \#\d+ | \d+\) | //""",
    re.VERBOSE | re.IGNORECASE,
)
SPELT_WORD = re.compile(r"\(?[^\W\d_][\w'/-]*[.,:;!?)]*")
LONG_WORD = re.compile(r"\b[^\W\d_]{2,}\b")
PROSE_SHARE = 0.6  # of a line's words; the rest may be numbers and the like
SHORTEST_SENTENCE = 4  # words
FEWEST_LETTERS = 3  # different ones, in a heading that touches a picture


class Line(NamedTuple):
    number: int
    text: str  # it is empty for a fence, and has several lines for a value that runs over them
    is_fenced: bool = False
    padding: str = ""  # the space that was taken off its end

    def holding(self, text: str) -> "Line":
        return self._replace(text=text)

    def cell(self, text: str) -> Cell:
        return Cell(self.number, text)


def lines_of(text: str) -> list[Line]:
    """Return a block's lines without its fences, tags, bullets and common indentation."""
    text = ESCAPED_ARROW_HEAD.sub(">", text).translate(PLAIN_SPACES)
    text = textwrap.dedent(HTML_MARKUP.sub("", text))
    text = "\n\n".join(map(_with_lists_joined, text.split("\n\n")))
    text = BEFORE_ANOTHER_ANSWER.sub(JOINED, text)

    lines = []
    number = 1
    is_fenced = False
    for line in text.split("\n"):
        if FENCE.fullmatch(line):
            is_fenced = not is_fenced
            line = ""
        content = line.rstrip()
        padding = line.removeprefix(content)
        lines.append(Line(number, content.replace(JOINED, "\n"), is_fenced, padding))
        number += 1 + line.count(JOINED)
    return _without_bullets(lines)


def _with_lists_joined(paragraph: str) -> str:
    """Make one line of each list in brackets that runs over several."""
    pieces = []
    done = 0
    for found in MASKED_LIST.finditer(masked(paragraph)):
        written = paragraph[found.start() : found.end()]
        if "\n" in written and re.search(r"\w", written) and has_only_literals(written):
            pieces.append(paragraph[done : found.start()])
            pieces.append(written.replace("\n", JOINED))
            done = found.end()
    pieces.append(paragraph[done:])
    return "".join(pieces)


def _without_bullets(lines: list[Line]) -> list[Line]:
    """Take off the bullets, if they are all the same or count up, and only words go without one."""
    marks = [found["mark"] for line in lines if (found := BULLET.match(line.text))]
    is_list = len(set(marks)) == 1 or counts_from(1, [mark.rstrip(".)") for mark in marks])
    if len(marks) < 2 or not is_list:
        return lines
    without = [line for line in filled(lines) if not BULLET.match(line.text)]
    if not all(is_aside(line) or is_prose(line) for line in without):
        return lines
    return [line.holding(BULLET.sub("", line.text)) for line in lines]


def is_heading(line: Line) -> bool:
    """Return whether it is a heading, or a comment on a line of its own."""
    return bool(HEADING.fullmatch(line.text.strip()))


def is_worded_heading(line: Line) -> bool:
    """Return whether it is a heading, and not just a row of a picture such as `#oo`."""
    letters = set(filter(str.isalpha, line.text))
    return len(letters) >= FEWEST_LETTERS and is_heading(line)


def is_rule(line: Line) -> bool:
    """Return whether it is drawn across the block, or is an empty row of a table."""
    return bool(RULE.fullmatch(line.text) and STROKE.search(line.text))


def is_aside(line: Line) -> bool:
    """Return whether it is a heading, a rule or an ellipsis."""
    return is_rule(line) or is_heading(line) or bool(ELLIPSIS.fullmatch(line.text.strip()))


def is_prose(line: Line) -> bool:
    """Return whether it is words, in the main. It may yet be a case's text."""
    words = line.text.strip(" ()*_").split()
    if not words or not SPELT_WORD.fullmatch(words[0]):
        return False
    spelt = list(filter(SPELT_WORD.fullmatch, words))
    return len(spelt) > len(words) * PROSE_SHARE


def has_gap(line: Line) -> bool:
    """Return whether it has the wide space that parts a table's columns."""
    return bool(WIDE_GAP.search(line.text.strip()))


def is_sentence(line: Line) -> bool:
    """Return whether it is prose of some length, and not the columns of a table."""
    is_long = len(LONG_WORD.findall(line.text)) >= SHORTEST_SENTENCE
    return is_long and is_prose(line) and not has_gap(line)


def filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.text]


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    runs = groupby(lines, key=lambda line: bool(line.text))
    return [list(run) for has_text, run in runs if has_text]


def numbers_of(lines: Iterable[Line]) -> list[int]:
    return [line.number for line in lines]


def cell_of(lines: Sequence[Line], otherwise: Line) -> Cell:
    """Return these lines as one cell. With none, it is an empty cell on the other line.

    Lines that were padded to one width, as in a grid, stay as wide as the widest of them.
    """
    if not lines:
        return otherwise.cell("")
    rows = [line.text for line in lines]
    if is_rectangle(line.text + line.padding for line in lines):
        width = max(map(len, rows))
        rows = [row.ljust(width) for row in rows]
    return lines[0].cell("\n".join(rows))


def is_rectangle(rows: Iterable[str]) -> bool:
    return len(set(map(len, rows))) == 1


def is_first_set_apart(lines: Sequence[Line], data: Sequence[Line]) -> bool:
    """Return whether a rule or an empty line follows the first of the data, and not the second."""
    if len(data) < 2:
        return False
    breaks = {line.number for line in lines if not line.text or is_rule(line)}
    first, second = data[:2]
    return first.number + 1 in breaks and second.number + 1 not in breaks
