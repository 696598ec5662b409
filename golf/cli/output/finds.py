"""What `golf find` prints: its finds on stdout, and how the search is going on stderr."""

from golf.cli.output import terminal
from golf.cli.output.progress import ProgressBar
from golf.text import counted, visible

ESCAPED = "an unprintable character is shown as an escape; --json gives the exact bytes"
FIRST_UNIVERSAL = 0xA0  # C has no \U escape for a code point below this


class FindPrinter:
    """Prints finds as text or JSON. Call `close` at the end, to explain any escapes in them."""

    def __init__(self, as_json: bool, language: str) -> None:
        self._as_json = as_json
        self._language = language
        self._has_escaped = False
        self._last_reported: str | None = None

    def proved(self, expression: str) -> None:
        if self._as_json:
            terminal.say_json({"expression": expression, "bytes": _size(expression)})
        else:
            terminal.say(self._line(expression))

    def unproved(self, lookup: str) -> None:
        if self._as_json:
            terminal.say_json({"expression": lookup, "bytes": _size(lookup), "proved": False})
        else:
            terminal.say(f"{self._line(lookup)}, not proved shortest")

    def so_far(self, lookup: str | None, bar: ProgressBar) -> None:
        """Report the best lookup, unless it has been reported already."""
        if lookup and lookup != self._last_reported:
            self._last_reported = lookup
            bar.erase()
            terminal.complain(f"best so far: {self._line(lookup)}")

    def if_shorter(self, lookup: str | None, expression: str) -> None:
        """Mention a lookup that beats a find, as it can with a string or a larger literal."""
        if lookup and _size(lookup) < _size(expression):
            terminal.complain(f"a lookup is shorter: {self._line(lookup)}")

    def close(self) -> None:
        if self._has_escaped:
            terminal.complain(ESCAPED)

    def _line(self, expression: str) -> str:
        self._has_escaped |= visible(expression) != expression
        shown = "".join(map(_shown_in_c, expression)) if self._language == "c" else expression
        return f"{shown}  {counted(_size(expression), 'byte')}"


def _size(expression: str) -> int:
    return len(expression.encode())


def _shown_in_c(character: str) -> str:
    r"""Return it, or an escape of a fixed length, since C reads `\x01a` as one character."""
    if visible(character) == character:
        return character
    code = ord(character)
    return rf"\{code:03o}" if code < FIRST_UNIVERSAL else rf"\U{code:08x}"
