"""Rendering Stack Exchange's Markdown as HTML, without changing a character of the code in it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block

# Until 2020 the site took #Python for a heading, where CommonMark needs a space.
TIGHT_HEADING = re.compile(r"#{1,6}(?=[^#\s])")
BOLD_HEADER = re.compile(r"(?=.*\d)(\*\*|__).+\1\s*$")  # it has a size, and is bold throughout
PRE_TAG = re.compile(r"(?i)</?pre\b")
INTERRUPTED = ["paragraph", "reference", "blockquote"]  # the blocks that a heading or HTML ends


def rendered(post: str) -> str:
    """Return a post as HTML. Whatever is HTML already is passed on as it is."""
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.disable("normalize")  # it would replace null characters and carriage returns
    rules = parser.block.ruler
    rules.at("html_block", _html_with_whole_code, {"alt": INTERRUPTED})
    rules.after("heading", "tight_heading", _tight_heading, {"alt": INTERRUPTED})
    rules.before("lheading", "bold_header", _bold_header_above_code)
    html: str = parser.render(_with_newlines(post))
    return html


def _with_newlines(post: str) -> str:
    """End each line with a newline. A lone carriage return among newlines belongs to the code."""
    line_end = "\r\n" if "\n" in post else "\r"
    return post.replace(line_end, "\n") + "\n"


# The three functions below are block rules for markdown-it. Each says whether its kind of block
# begins at line `start`, and adds the block to `state` unless it is told to be `silent`.


def _tight_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a heading that has no space after its marks, such as #Python."""
    line = _line(state, start)
    marks = TIGHT_HEADING.match(line)
    if not marks or state.is_code_block(start):
        return False
    if not silent:
        _add_line(state, start, "h1", line[marks.end() :])
    return True


def _bold_header_above_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a bold header by itself, where CommonMark would join the code below it to its text."""
    line = _line(state, start)
    is_above_code = start + 1 < end and state.is_code_block(start + 1)
    if not (is_above_code and BOLD_HEADER.match(line)):
        return False
    if not silent:
        _add_line(state, start, "p", line)
    return True


def _html_with_whole_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a block of HTML. CommonMark would end it at a blank line, even one within a <pre>."""
    if not html_block(state, start, end, silent):
        return False
    if not silent:
        block = state.tokens[-1]
        is_in_code = _ends_in_code(block.content, was_in_code=False)
        while is_in_code and state.line < end:
            is_in_code = _ends_in_code(_line(state, state.line), was_in_code=True)
            state.line += 1
        block.content = state.getLines(start, state.line, state.blkIndent, keepLastLF=True)
    return True


def _ends_in_code(html: str, was_in_code: bool) -> bool:
    """Say whether a <pre> is open at the end of this HTML."""
    tags = PRE_TAG.findall(html)
    if not tags:
        return was_in_code
    return not tags[-1].startswith("</")


def _line(state: StateBlock, number: int) -> str:
    """Return the line with this number, without its indentation."""
    start = state.bMarks[number] + state.tShift[number]
    return state.src[start : state.eMarks[number]]


def _add_line(state: StateBlock, number: int, tag: str, text: str) -> None:
    """Add the line with this number to the document, as an element that holds this Markdown."""
    state.push("line_open", tag, nesting=1)
    inline = state.push("inline", "", nesting=0)
    inline.content = text
    inline.children = []
    state.push("line_close", tag, nesting=-1)
    state.line = number + 1
