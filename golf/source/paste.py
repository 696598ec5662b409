"""Signs that code was damaged or padded on its way out of a web page."""

import re
from collections.abc import Iterator

from golf.source.scoring import place_of

FENCE = re.compile(r"(?m)^ *(```|~~~)[\w+#-]*$")  # such as ```python
# Characters that pages and word processors put in place of plain ones, each with its cure.
STRAYS = {
    "\u00a0": "a no-break space; type a plain space",
    "\u202f": "a no-break space; type a plain space",
    "\u200b": "a zero-width space; delete it",
    "\u200c": "a zero-width non-joiner; delete it",
    "\u2018": "a curly quote; type '",
    "\u2019": "a curly quote; type '",
    "\u201c": 'a curly quote; type "',
    "\u201d": 'a curly quote; type "',
    "\u2013": "a dash; type -",
    "\u2212": "a minus sign; type -",
}


def padding(code: bytes) -> Iterator[str]:
    """Yield notes on white space that is easy to miss. It is counted, since it may be code."""
    filled_lines = [line for line in code.splitlines() if line.strip()]
    if all(line.startswith(b"    ") for line in filled_lines):
        yield "every line from line 1 is indented by four spaces, as in Markdown; remove them"
    for number, line in enumerate(code.split(b"\n"), 1):
        if line.endswith((b" ", b"\t")):
            yield f"line {number} ends in white space, which is counted"
            break


def damage(code: bytes, has_code_page: bool) -> Iterator[str]:
    """Yield a note on each sign of a web page that may be why this code fails, with its place."""
    text = code.decode(errors="replace")
    if fence := FENCE.search(text):
        yield f"a Markdown fence at {place_of(fence.start(), text)} is not code; remove it"
    if has_code_page:  # where curly quotes are commands
        return
    for character, cause in STRAYS.items():
        if character in text:
            place = place_of(text.index(character), text)
            yield f"U+{ord(character):04X} at {place} is {cause}"
