"""For headers and footers: what one must show, values written as source, and an entry's names."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from golf.languages.wire import RETURN_VALUE, Argument, Call, Signature

QUOTED = r"""(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\."""


@dataclass(frozen=True)
class Notation:
    """How a language writes each kind of value. As it stands, JSON."""

    text: Callable[[str], str] = json.JSONEncoder(ensure_ascii=False).encode
    data: Callable[[bytes], str] = lambda data: f"b{json.dumps(data.decode('latin-1'))}"
    integer: Callable[[int], str] = str
    true: str = "true"
    false: str = "false"
    null: str = "null"
    infinity: str = "1e999"
    nan: str = "NaN"
    comma: str = ", "

    def literal(self, value: Argument | Sequence[Any]) -> str:
        match value:
            case None:
                return self.null
            case bool():
                return self.true if value else self.false
            case int():
                return self.integer(value)
            case float() if math.isinf(value):
                return self.infinity if value > 0 else f"-{self.infinity}"
            case float():
                return self.nan if math.isnan(value) else repr(value)
            case str():
                return self.text(value)
            case bytes():
                return self.data(value)
        return f"[{self.comma.join(map(self.literal, value))}]"

    def call(self, call: Sequence[Sequence[Any]]) -> str:
        """Everything after the function's name."""
        return "".join(f"({self.comma.join(map(self.literal, step))})" for step in call)


class Demonstration(NamedTuple):
    """What a header and footer must do: call a function, and show each answer.

    With a `mark` they are for the judge, and write a driver's replies: one that is ready once the
    function is defined, then one for each call. Without, they are for a reader of a link.
    """

    code: bytes
    function: str  # as the driver reported it
    signature: Signature
    calls: Sequence[Call]
    watched: int = RETURN_VALUE
    prints: bool = False  # the answer is printed, so a link shows nothing more
    false_is_zero: bool = False  # a link shows a returned false as the 0 that it counts for
    mark: str = ""
    # For each call, the text to show before and after its answer. With none, it stands alone.
    captions: Sequence[tuple[str, str]] = ()
    terms: int = 0  # if set, each answer is printed one item a line, and ends after so many

    @property
    def is_of_a_routine(self) -> bool:
        """Whether it is one bare call with no arguments, of a function that acts as a program."""
        return bool(self.calls) and not (self.mark or self.captions)

    def captioned_calls(self) -> Iterator[tuple[Call, tuple[str, str]]]:
        """Each call, with all that a link prints before and after its answer."""
        is_program = self.prints and not any(self.calls[0]) and not self.captions
        end = "" if self.mark or self.terms or is_program else "\n"
        captions = self.captions or [("", "")] * len(self.calls)
        for call, (before, after) in zip(self.calls, captions, strict=True):
            yield call, (before, after + end)

    def lines(self, showing: Callable[[Call], str], put: Callable[[str], str]) -> Iterator[str]:
        """One for each call. `showing` writes the code that prints its answer, and `put` a text."""
        for call, captions in self.captioned_calls():
            before, after = (text and put(text) for text in captions)
            yield f"{before} {showing(call)} {after}".strip()


def unused_name(code: bytes, name: str = "f") -> str:
    """A name for a function that has none, and must not find one by accident."""
    while re.search(rb"\b%s\b" % name.encode(), code):
        name += "_"
    return name


def outline(code: bytes) -> str:
    """The code's top level: whatever is inside quotes or brackets is turned into spaces.

    So `f(a,b){g("x");}` becomes `f(   ){       }`, and a place in one is that place in the other.
    """
    text = re.sub(QUOTED, lambda quoted: " " * len(quoted[0]), code.decode("latin-1"))
    depth, characters = 0, []
    for character in text:
        if character in ")}":
            depth = max(0, depth - 1)
        characters.append(" " if depth else character)
        if character in "({":
            depth += 1
    return "".join(characters)


def main_function(names: Sequence[str], wanted: str) -> str:
    """Of those that an entry defines: the challenge's, else the customary f, else the last."""
    return next((name for name in (wanted, "f", *reversed(names)) if name in names), "")


def split_at_commas(text: str) -> list[str]:
    """Return the items of a list of parameters. A comma within brackets of any sort parts none."""
    items = [""]
    depth = 0
    for character in text:
        depth += (character in "([{<") - (character in ")]}>")
        if character == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items if item.strip()]
