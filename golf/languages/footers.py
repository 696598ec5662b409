"""What every language needs in order to write the header and the footer around a function.

A `Demonstration` says what they must do, and a `Notation` writes their arguments as source. The
functions at the end look at an entry's text, to find its function and to keep clear of its names.
"""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from golf.languages.wire import RETURN_VALUE, Argument, Call, Signature

_ESCAPE = r"\\."
_DOUBLE_QUOTED = rf'"(?:{_ESCAPE}|[^"\\])*"'
_SINGLE_QUOTED = rf"'(?:{_ESCAPE}|[^'\\])*'"
# A string, a character or an escape. A bracket within one of those does not count.
QUOTED = f"(?s){_DOUBLE_QUOTED}|{_SINGLE_QUOTED}|{_ESCAPE}"

CUSTOMARY_NAME = "f"


def _byte_string(data: bytes) -> str:
    return "b" + json.dumps(data.decode("latin-1"))


@dataclass(frozen=True)
class Notation:
    """How a language writes each kind of value. The defaults give JSON, or nearly."""

    text: Callable[[str], str] = json.JSONEncoder(ensure_ascii=False).encode
    data: Callable[[bytes], str] = _byte_string
    integer: Callable[[int], str] = str
    true: str = "true"
    false: str = "false"
    null: str = "null"
    infinity: str = "1e999"
    nan: str = "NaN"
    comma: str = ", "

    def literal(self, value: Argument | Sequence[Any]) -> str:
        """Return the value as source, such as `[1, "a", null]`."""
        match value:
            case None:
                return self.null
            case bool():
                return self.true if value else self.false
            case int():
                return self.integer(value)
            case float():
                return self._real(value)
            case str():
                return self.text(value)
            case bytes():
                return self.data(value)
        return f"[{self._items(value)}]"

    def call(self, call: Sequence[Sequence[Any]]) -> str:
        """Return all that follows the function's name in a call, such as `(9, 7)("Q")`."""
        return "".join(f"({self._items(arguments)})" for arguments in call)

    def _items(self, values: Sequence[Any]) -> str:
        return self.comma.join(map(self.literal, values))

    def _real(self, number: float) -> str:
        if math.isnan(number):
            return self.nan
        if math.isinf(number):
            return self.infinity if number > 0 else f"-{self.infinity}"
        return repr(number)


class Demonstration(NamedTuple):
    """What a header and a footer must do: call a function, and show each answer.

    If it has a `mark`, they are for the judge, and reply as a driver would: once when the function
    is defined, and then once for each call. Otherwise they are for the reader of a link.
    """

    code: bytes
    function: str  # its handle, as the driver or the plan gave it
    signature: Signature
    calls: Sequence[Call]
    watched: int = RETURN_VALUE  # or the position of the argument in which the answer is left
    prints: bool = False  # the answer is printed, so a link shows nothing more
    false_is_zero: bool = False  # a link shows a returned false as the 0 that it counts for
    mark: str = ""
    # For each call, the text to show before and after its answer. With none, it stands alone.
    captions: Sequence[tuple[str, str]] = ()
    terms: int = 0  # if set, each answer is printed one item a line, and ends after so many

    @property
    def acts_as_program(self) -> bool:
        """Whether the function is just called, with no arguments, to read stdin or run for ever."""
        return bool(self.calls) and not (self.mark or self.captions)

    def captioned_calls(self) -> Iterator[tuple[Call, tuple[str, str]]]:
        """Yield each call, with all that a link prints before and after its answer."""
        line_end = self._line_end()
        captions = self.captions or [("", "")] * len(self.calls)
        for call, (before, after) in zip(self.calls, captions, strict=True):
            yield call, (before, after + line_end)

    def lines(self, showing: Callable[[Call], str], put: Callable[[str], str]) -> Iterator[str]:
        """Yield a line of code for each call, which prints its answer between its captions.

        `showing` returns the code that prints a call's answer, and `put` that which prints a text.
        """
        for call, (before, after) in self.captioned_calls():
            opening = put(before) if before else ""
            closing = put(after) if after else ""
            yield f"{opening} {showing(call)} {closing}".strip()

    def _line_end(self) -> str:
        """Return the newline that follows each answer, or "" where it would spoil the output."""
        if self.mark or self.terms:
            return ""
        prints_it_all = self.prints and not self.captions and not any(self.calls[0])
        return "" if prints_it_all else "\n"


def unused_name(code: bytes, name: str = CUSTOMARY_NAME) -> str:
    """Return a name that the code does not use: `f`, or else `f_`, or `f__`, and so on.

    A function that has no name is given this one, so that it cannot call itself by accident.
    """
    while re.search(rb"\b%s\b" % name.encode(), code):
        name += "_"
    return name


def outline(code: bytes) -> str:
    """Return the code's top level: what is quoted, or within round brackets or braces, is blank.

    So `f(a,b){g("x");}` becomes `f(   ){       }`, and a place in one is that place in the other.
    """
    text = re.sub(QUOTED, lambda quoted: " " * len(quoted[0]), code.decode("latin-1"))
    depth = 0
    characters = []
    for character in text:
        if character in ")}" and depth > 0:
            depth -= 1
        characters.append(" " if depth else character)
        if character in "({":
            depth += 1
    return "".join(characters)


def main_function(names: Sequence[str], wanted: str) -> str:
    """Return which of an entry's functions to call: the one wanted, else `f`, else the last."""
    if wanted in names:
        return wanted
    if CUSTOMARY_NAME in names:
        return CUSTOMARY_NAME
    return names[-1] if names else ""


def split_at_commas(text: str) -> list[str]:
    """Return the parameters in a list of them. `map<int,int> m, int n` has two."""
    items = [""]
    depth = 0
    for character in text:
        if character in "([{<":
            depth += 1
        elif character in ")]}>":
            depth -= 1
        if character == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items if item.strip()]
