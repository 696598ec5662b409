"""Writing a call as a line of text, by the `literals` in a language's file."""

import re
from collections.abc import Sequence
from typing import Any

from golf.languages.commands import filled
from golf.languages.footers import Notation
from golf.languages.language import Literals
from golf.languages.wire import RETURN_VALUE, Call

USUAL_ESCAPES = {'"': r"\"", "\\": r"\\", "\n": r"\n"}
# Some languages end a line at U+0085, and not only at a newline.
CONTROL = r"[\0-\x1f\x7f-\x9f]"


class CallWriter:
    """Writes calls of one function, for its template to read."""

    def __init__(self, literals: Literals, function: str) -> None:
        self._literals = literals
        self._function = function
        self._escapes = USUAL_ESCAPES | literals.escapes
        self._escaped = re.compile("|".join([*map(re.escape, self._escapes), CONTROL]))
        self._scalars = Notation(
            text=self._text,
            true=literals.true,
            false=literals.false,
            null=literals.null,
            infinity=literals.infinity,
            nan=literals.nan,
        )

    def call(self, call: Call, watched: int = RETURN_VALUE) -> str:
        """Return the call. If it is curried, each step is the function of the next."""
        literals = self._literals
        text = self._function
        separator = literals.argument_separator or literals.separator
        for number, step in enumerate(call):
            arguments = list(map(self.value, step))
            gaps = {
                "function": text,
                "arguments": separator.join(arguments),
                "list": self._enclosed(literals.list, arguments),
                "watched": watched,
            }
            text = filled(literals.call_again if number else literals.call, gaps)
        return text

    def value(self, value: Any) -> str:
        if value is None or isinstance(value, (int, float, str)):
            return self._scalars.literal(value)
        return self._enclosed(self._brackets_for(value), list(map(self.value, value)))

    def _text(self, text: str) -> str:
        return filled(self._literals.text, {"text": self._escaped.sub(self._escape, text)})

    def _escape(self, found: re.Match[str]) -> str:
        if found[0] in self._escapes:
            return self._escapes[found[0]]
        code = ord(found[0])
        return filled(self._literals.control, {"hex": f"{code:02x}", "octal": f"{code:03o}"})

    def _enclosed(self, brackets: str, items: Sequence[str]) -> str:
        if not items and self._literals.empty:
            return self._literals.empty
        return filled(brackets, {"items": self._literals.separator.join(items)})

    def _brackets_for(self, values: Sequence[Any]) -> str:
        """Return how a list of these values is written, such as `[{items}]`."""
        sorts = set(map(type, values))
        if list in sorts and self._literals.list_of_lists:
            return self._literals.list_of_lists
        if str in sorts and self._literals.list_of_texts:
            return self._literals.list_of_texts
        return self._literals.list
