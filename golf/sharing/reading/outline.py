"""Reducing a post's HTML to its lines of text and its blocks of code, in order."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from html.parser import HTMLParser

from golf.errors import GolfError

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
LINE_BREAKS = {*HEADINGS, "p", "br", "hr", "li", "ul", "ol", "div", "blockquote", "td", "th"}
BOLD = {"b", "strong"}
STRUCK = {"s", "strike", "del"}
SET_APART = {"sup", "sub", *STRUCK}  # whose text is no part of the word before or after it
# A reference to an ASCII character, such as &#1; or &#x1b;.
ASCII_REFERENCE = re.compile(r"(?i)&#0*(?:(\d{1,3})|x0*([0-7]?[0-9a-f]));")
STRAY_TAG = "its code has a < that HTML takes for a tag; write &lt;, or put the code in a fence"


class Prominence(Enum):
    """How a line of text begins."""

    HEADING = auto()
    BOLD = auto()
    PLAIN = auto()


@dataclass(frozen=True)
class Listing:
    """A piece of code, in a block or in a span."""

    code: bytes
    fault: str = ""  # why the code is not all there, if it is not


@dataclass(frozen=True)
class TextLine:
    """A heading, a paragraph or a list's item. Its `text` includes that of its code spans."""

    text: str
    prominence: Prominence
    spans: tuple[Listing, ...] = ()

    @property
    def is_only_code(self) -> bool:
        return len(self.spans) == 1 and self.text.encode() == self.spans[0].code.strip()


Part = TextLine | Listing


def outline(html: str) -> list[Part]:
    """Return the lines and the code blocks of a post, without what is struck through."""
    parser = _Outliner()
    try:
        parser.feed(ASCII_REFERENCE.sub(_control_character, html))
    except (AssertionError, ValueError) as error:  # as on <![x, or on &# with countless digits
        raise GolfError("its HTML is damaged") from error
    # The parser is not closed. It would go over unfinished tags again, in quadratic time.
    parser.end_code(is_closed=False)
    parser.end_line()
    return parser.parts


def leading_lines(parts: Iterable[Part]) -> list[TextLine]:
    """Return the lines that come before the first code block."""
    lines = []
    for part in parts:
        if not isinstance(part, TextLine):
            break
        lines.append(part)
    return lines


def _control_character(reference: re.Match[str]) -> str:
    """Resolve a reference to a control character, which a browser keeps and HTMLParser drops."""
    decimal, hexadecimal = reference.groups()
    code_point = int(decimal) if decimal else int(hexadecimal, 16)
    character = chr(code_point)
    is_control = character.isascii() and not character.isprintable()
    return character if is_control else reference[0]


@dataclass
class _OpenCode:
    """A <pre> or a <code> whose end has not been reached."""

    tag: str
    pieces: list[str] = field(default_factory=list)
    unclosed: Counter[str] = field(default_factory=Counter)  # the tags within it
    has_had_code_tag: bool = False

    def start(self, tag: str) -> None:
        """Take in a start tag. White space between <pre> and <code> is no part of the code."""
        if tag == "br":
            self.pieces.append("\n")
            return
        self.unclosed[tag] += 1
        if tag == "code" and not self.has_had_code_tag:
            self.has_had_code_tag = True
            if "".join(self.pieces).isspace():
                self.pieces.clear()

    def end(self, tag: str) -> None:
        if tag != "br":
            self.unclosed[tag] -= 1

    def add(self, text: str) -> None:
        """Add text, unless it is white space that only lays out the tags of a <pre><code>."""
        is_after_code_tag = self.has_had_code_tag and not self.unclosed["code"]
        if not (is_after_code_tag and text.isspace()):
            self.pieces.append(text)

    def listing(self, is_closed: bool) -> Listing:
        """Return the code that was collected, without the newlines that only frame a block."""
        text = "".join(self.pieces)
        if self.tag == "pre":
            text = text.removesuffix("\n")
            if not self.has_had_code_tag:  # HTML ignores a newline that directly follows <pre>
                text = text.removeprefix("\n")
        if any(self.unclosed.values()):
            return Listing(text.encode(), STRAY_TAG)
        if not is_closed:
            return Listing(text.encode(), f"its <{self.tag}> is never closed")
        return Listing(text.encode())


class _Outliner(HTMLParser):
    """Collects `parts` from the HTML that it is fed."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._code: _OpenCode | None = None
        self._struck_depth = 0
        self._next_prominence = Prominence.PLAIN  # of a line, if its first word came now
        self._prominence: Prominence | None = None  # of this line, once it has a word
        self._pieces: list[str] = []
        self._spans: list[Listing] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in STRUCK:
            self._struck_depth += 1
        if tag == "pre" and not (self._code and self._code.tag == "pre"):
            self.end_line()
            self._code = _OpenCode(tag)
        elif self._code:
            self._code.start(tag)
        elif tag == "code":
            self._code = _OpenCode(tag)
        elif tag in LINE_BREAKS:
            self.end_line()
            if tag in HEADINGS:
                self._next_prominence = Prominence.HEADING
        elif tag in BOLD and self._next_prominence == Prominence.PLAIN:
            self._next_prominence = Prominence.BOLD
        elif tag in SET_APART:
            self._pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._code and tag == self._code.tag:
            self.end_code()
        elif self._code:
            self._code.end(tag)
        elif tag in LINE_BREAKS:
            self.end_line()
        elif tag in SET_APART:
            self._pieces.append(" ")
        if tag in STRUCK:
            self._struck_depth = max(0, self._struck_depth - 1)
        elif tag in HEADINGS:  # an <s> that a heading leaves open must not hide the code
            self._struck_depth = 0

    def handle_data(self, data: str) -> None:
        if self._struck_depth:
            return
        if self._code:
            self._code.add(data)
        elif self._prominence == Prominence.BOLD and "\n" in data:
            # A bold header may share its paragraph with what follows it.
            end_of_header, _, following = data.partition("\n")
            self._add_text(end_of_header)
            self.end_line()
            self._add_text(following)
        else:
            self._add_text(data)

    def handle_pi(self, data: str) -> None:
        """Count <?php as a tag that is never closed, since the text after it is lost."""
        if self._code:
            self._code.start("?")

    handle_comment = handle_pi

    def end_code(self, is_closed: bool = True) -> None:
        """Finish the block or the span of code that is open, if there is one."""
        code = self._code
        if not code:
            return
        self._code = None
        listing = code.listing(is_closed)
        if not (listing.code or listing.fault):
            return
        if code.tag == "pre":
            self.parts.append(listing)
        else:
            self._spans.append(listing)
            self._add_text(listing.code.decode())

    def end_line(self) -> None:
        """Finish the line of text that is open, if it has any words."""
        if self._prominence:
            text = "".join(self._pieces).replace("\N{NO-BREAK SPACE}", " ")
            self.parts.append(TextLine(text.strip(), self._prominence, tuple(self._spans)))
        self._next_prominence = Prominence.PLAIN
        self._prominence = None
        self._pieces = []
        self._spans = []

    def _add_text(self, text: str) -> None:
        self._pieces.append(text)
        if text.strip() and not self._prominence:
            self._prominence = self._next_prominence
