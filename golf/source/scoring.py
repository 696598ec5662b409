"""A file as saved -> the bytes that are scored."""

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

SIZE_LIMIT = 64 * 1024
# Room for the largest entry saved as UTF-16 with CRLF, or in a code page saved as UTF-8.
READ_LIMIT = 4 * SIZE_LIMIT + 1024
CANDIDATES_LIMIT = 16 * 2**20  # for a file with one entry a line

FINAL_NEWLINE = "the final newline"  # nearly every file has one, so it gets no note
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Score(StrEnum):
    """What a challenge counts."""

    BYTES = "bytes"
    CHARS = "chars"

    def of(self, size: int, chars: int) -> int:
        return chars if self == Score.CHARS else size

    def counted(self, count: int) -> str:
        return counted(count, self.removesuffix("s"))


class Source(NamedTuple):
    """`code` is what is run and stored. In a code page it is UTF-8, and a character scores 1."""

    code: bytes
    size: int
    notes: tuple[str, ...] = ()


class CodePage(NamedTuple):
    characters: str
    aliases: str = ""  # characters that the interpreter also takes for one of the page's


def score(code: bytes, has_code_page: bool) -> int:
    """In a code page, a file that is not UTF-8 is in the page's own bytes."""
    try:
        return len(code.decode()) if has_code_page else len(code)
    except UnicodeError:
        return len(code)


def characters(code: bytes) -> int:
    """Code points. A byte that is no part of one counts as one."""
    return len(code.decode(errors="surrogateescape"))


def without_editor_marks(saved: bytes) -> tuple[bytes, list[str]]:
    """The entry, and what was taken off to get it."""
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
    if newlines := len(code) - len(code.rstrip(b"\n")):
        code = code[:-newlines]
        removed.append(FINAL_NEWLINE if newlines == 1 else f"{newlines} final newlines")
    return code, removed


def sources(
    saved: bytes, page: CodePage | None = None, exact: bool = False, limit: int = SIZE_LIMIT
) -> list[Source]:
    """What the file may be meant as, likeliest first. The first that passes is the entry."""
    the_limit = (
        f"the limit of {limit:,} bytes" if limit % 1024 else f"the limit of {limit >> 10} KiB"
    )
    if len(saved) > READ_LIMIT:
        raise Refused(Verdict.INVALID, f"the file is far over {the_limit}")
    code, removed = (saved, []) if exact else without_editor_marks(saved)
    if not code:
        raise Refused(Verdict.INVALID, "the entry is empty")
    noted = ", ".join(mark for mark in removed if mark != FINAL_NEWLINE)
    versions = [Source(code, len(code), (f"not counted: {noted}",) if noted else ())]
    if removed:
        log.info("not counted: %s", ", ".join(removed))
        note = f"scored as saved: it fails without {', '.join(removed)}"
        versions.append(Source(saved, len(saved), (note,)))
    found = _in_code_page(versions, page) if page else versions
    if found[0].size > limit:
        raise Refused(Verdict.INVALID, f"{found[0].size:,} bytes is over {the_limit}")
    return [source for source in found if source.size <= limit]


def _in_code_page(versions: Sequence[Source], page: CodePage) -> list[Source]:
    """The versions read as UTF-8, then as the page's own bytes."""
    found = []
    for code, _, notes in versions:
        try:
            text = code.decode()
        except UnicodeError:
            continue
        off_page = next((c for c in text if c not in page.characters + page.aliases), None)
        if off_page is None:
            found.append(Source(code, len(text), notes))
        # In an ASCII file it is a control character, the sign of the page's own bytes.
        elif code == versions[0].code and not code.isascii():
            named = f"U+{ord(off_page):04X} ({off_page}) at {place_of(text.index(off_page), text)}"
            raise Refused(Verdict.INVALID, f"{named} is not in the code page")
    for code, _, notes in versions:
        text = "".join(page.characters[byte] for byte in code)
        if text.encode() != code and (code.isascii() or not found):
            found.append(Source(text.encode(), len(text), (*notes, "read as code-page bytes")))
    return found


def line_of(index: int, text: str) -> int:
    """Return the number of the line that has the character at this index, counting from 1."""
    return text.count("\n", 0, index) + 1


def place_of(index: int, text: str) -> str:
    """Return where the character at this index is, such as "line 2, column 13"."""
    column = index - text.rfind("\n", 0, index)
    return f"line {line_of(index, text)}, column {column}"
