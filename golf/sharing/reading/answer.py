"""Finding the first answer in a post: its header, and the parts that belong to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from golf.sharing.reading.header import Header, read_header
from golf.sharing.reading.outline import Part, Prominence, TextLine, leading_lines


@dataclass(frozen=True)
class FirstAnswer:
    """The part of a post that is judged."""

    header: Header
    body: Sequence[Part]  # what follows the header, up to the next answer's
    is_alone: bool  # the post has no other answer


def first_answer(parts: Sequence[Part]) -> FirstAnswer:
    """Return the first answer of a post, which may go on to other versions and languages."""
    header, start = _header_of(parts)
    code_start = len(_lines_above_code(parts))
    for number, part in enumerate(parts[start:], start):
        if not (isinstance(part, TextLine) and _begins_an_answer(part)):
            continue
        # The headers of several versions in one language may all stand above the first code.
        is_stacked = number < code_start and read_header(part).languages == header.languages
        if not is_stacked:
            return FirstAnswer(header, parts[start:number], is_alone=False)
    return FirstAnswer(header, parts[start:], is_alone=True)


def _header_of(parts: Sequence[Part]) -> tuple[Header, int]:
    """Return the header, and the number of parts up to its end.

    It is a line above the code that gives one of our languages, or else a name and a size. If no
    line does, it is the first heading, which may name some other language.
    """
    lines = _lines_above_code(parts)
    headings = [n for n, line in enumerate(lines) if line.prominence == Prominence.HEADING]
    bold = [n for n, line in enumerate(lines) if line.prominence == Prominence.BOLD]
    bold_headers = [n for n in bold if _begins_an_answer(lines[n])]
    first_line = [0] if lines else []
    most_prominent = sorted(headings + bold_headers)
    likeliest_first = most_prominent + bold + first_line
    for number in likeliest_first:
        header = read_header(lines[number])
        if header.languages or header.has_name_and_size:
            return header, number + 1
    if headings:
        return read_header(lines[headings[0]]), headings[0] + 1
    return Header(), 0


def _lines_above_code(parts: Sequence[Part]) -> list[TextLine]:
    """Return the lines before the first code block, or before a paragraph that is only code."""
    lines = leading_lines(parts)
    for number, line in enumerate(lines):
        if line.is_only_code and line.prominence == Prominence.PLAIN:
            return lines[:number]
    return lines


def _begins_an_answer(line: TextLine) -> bool:
    """Say whether a line is a header such as "Ruby, 45 bytes", unlike "Saved 3 bytes"."""
    if line.prominence == Prominence.PLAIN:
        return False
    header = read_header(line)
    is_named = bool(header.languages) or line.text.startswith(f"{header.name},")
    return is_named and bool(header.sizes)
