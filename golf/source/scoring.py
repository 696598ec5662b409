"""From a file as it was saved to the bytes that are scored.

An editor adds bytes that the golfer did not type, such as a final newline. A language with a code
page has 256 characters of its own, which score a byte each, however the file is encoded.
"""

import codecs
import logging
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from golf.errors import Refused
from golf.text import counted
from golf.verdict import Verdict

log = logging.getLogger(__name__)

KIB = 1024
SIZE_LIMIT = 64 * KIB
# Room for the largest entry saved as UTF-16 with CRLF, or in a code page saved as UTF-8.
READ_LIMIT = 4 * SIZE_LIMIT + KIB
CANDIDATES_LIMIT = 16 * 2**20  # for a file with one entry a line

FINAL_NEWLINE = "the final newline"  # nearly every file has one, so it gets no note
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Score(StrEnum):
    """What a challenge counts."""

    BYTES = "bytes"
    CHARS = "chars"

    def of(self, size: int, chars: int) -> int:
        """Return the score of code that has `size` bytes and `chars` characters."""
        return chars if self == Score.CHARS else size

    def counted(self, count: int) -> str:
        """Return a phrase such as "1 byte" or "45 chars"."""
        return counted(count, self.removesuffix("s"))


class Source(NamedTuple):
    """One way to read an entry's file."""

    code: bytes  # what is run and stored; a code page's characters are in UTF-8
    size: int  # in bytes, where a code page's character is one
    notes: tuple[str, ...] = ()


class CodePage(NamedTuple):
    """The characters of a golfing language such as Jelly."""

    characters: str  # one for each byte, in order
    aliases: str = ""  # characters that the interpreter also takes for one of the page's


def score(code: bytes, has_code_page: bool) -> int:
    """Return the code's size in bytes, where each character of a code page is one."""
    if not has_code_page:
        return len(code)
    try:
        return len(code.decode())
    except UnicodeError:  # so it is in the page's own bytes already
        return len(code)


def characters(code: bytes) -> int:
    """Return the number of code points. A byte that is no part of one counts as one."""
    return len(code.decode(errors="surrogateescape"))


def without_editor_marks(saved: bytes) -> tuple[bytes, list[str]]:
    """Return a file without what an editor may have added, and the name of each such thing."""
    code = saved
    removed: list[str] = []
    if code.startswith(UTF16_MARKS):
        with suppress(UnicodeError):
            code = code.decode("utf-16").encode()
            removed.append("the UTF-16 encoding")
    if code.startswith(codecs.BOM_UTF8):
        code = code.removeprefix(codecs.BOM_UTF8)
        removed.append("a byte-order mark")
    if b"\r\n" in code:
        code = code.replace(b"\r\n", b"\n")
        removed.append("CRLF line ends")

    line_end = b"\n" if b"\n" in code else b"\r"  # among newlines, a lone CR belongs to the code
    trimmed = code.rstrip(line_end)
    newlines = len(code) - len(trimmed)
    if newlines == 1:
        removed.append(FINAL_NEWLINE)
    elif newlines > 1:
        removed.append(f"{newlines} final newlines")
    return trimmed, removed


def sources(
    saved: bytes, page: CodePage | None = None, exact: bool = False, limit: int = SIZE_LIMIT
) -> list[Source]:
    """Return the ways to read a file, likeliest first. The first that passes is the entry.

    With `exact`, nothing is taken off it. Raise Refused if it is empty, or over `limit` bytes.
    """
    if len(saved) > READ_LIMIT:
        raise Refused(Verdict.INVALID, f"the file is far over {_the_limit(limit)}")
    found = [Source(saved, len(saved))] if exact else _trimmed_and_as_saved(saved)
    if not found[0].code:
        raise Refused(Verdict.INVALID, "the entry is empty")
    if page:
        found = _in_code_page(found, page)
    if found[0].size > limit:
        raise Refused(Verdict.INVALID, f"{found[0].size:,} bytes is over {_the_limit(limit)}")
    return [source for source in found if source.size <= limit]


def _the_limit(limit: int) -> str:
    if limit % KIB == 0:
        return f"the limit of {limit // KIB} KiB"
    return f"the limit of {limit:,} bytes"


def _trimmed_and_as_saved(saved: bytes) -> list[Source]:
    """Return the file without an editor's marks, and then with them, since it may need them."""
    code, removed = without_editor_marks(saved)
    if not removed:
        return [Source(saved, len(saved))]
    log.info("not counted: %s", ", ".join(removed))
    unusual = [mark for mark in removed if mark != FINAL_NEWLINE]
    notes = (f"not counted: {', '.join(unusual)}",) if unusual else ()
    as_saved_note = f"scored as saved: it fails without {', '.join(removed)}"
    return [Source(code, len(code), notes), Source(saved, len(saved), (as_saved_note,))]


def _in_code_page(versions: Sequence[Source], page: CodePage) -> list[Source]:
    """Return the versions read as the page's characters in UTF-8, and then as its own bytes."""
    _check_is_on_page(versions[0].code, page)
    found = []
    for code, _, notes in versions:
        text = _in_utf8(code)
        if text is not None and _first_off_page(text, page) is None:
            found.append(Source(code, len(text), notes))
    for code, _, notes in versions:
        text = "".join(page.characters[byte] for byte in code)
        is_another_reading = text.encode() != code
        # Bytes beyond ASCII seldom make sense as UTF-8 by chance.
        is_surely_utf8 = bool(found) and not code.isascii()
        if is_another_reading and not is_surely_utf8:
            found.append(Source(text.encode(), len(text), (*notes, "read as code-page bytes")))
    return found


def _check_is_on_page(code: bytes, page: CodePage) -> None:
    """Refuse UTF-8 that has a character which the page lacks.

    An ASCII file is never refused. The only ASCII that a page lacks is control characters, and
    those show that the file is in the page's own bytes.
    """
    text = _in_utf8(code)
    if text is None or code.isascii():
        return
    if character := _first_off_page(text, page):
        place = place_of(text.index(character), text)
        named = f"U+{ord(character):04X} ({character}) at {place}"
        raise Refused(Verdict.INVALID, f"{named} is not in the code page")


def _in_utf8(code: bytes) -> str | None:
    try:
        return code.decode()
    except UnicodeError:
        return None


def _first_off_page(text: str, page: CodePage) -> str | None:
    known = page.characters + page.aliases
    return next((character for character in text if character not in known), None)


def line_of(index: int, text: str) -> int:
    """Return the number of the line that has the character at this index, counting from 1."""
    return text.count("\n", 0, index) + 1


def place_of(index: int, text: str) -> str:
    """Return where the character at this index is, such as "line 2, column 13"."""
    column = index - text.rfind("\n", 0, index)
    return f"line {line_of(index, text)}, column {column}"
