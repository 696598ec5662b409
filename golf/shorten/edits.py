"""Changes to the text of some code: making them, finding them and describing them."""

import re
from collections.abc import Sequence
from string import ascii_letters, digits
from typing import NamedTuple

from golf.source.difference import shared_start
from golf.text import shortened

PYTHON_MAY_TOUCH = re.compile(r"\d[aefi]|[1-9]o")  # as in `1or`, though `0or` begins a number
TWO_IN_A_WORD = re.compile(r"\w\w")
WHITE = ("", " ", "\t", "\n")
WORD = ascii_letters + digits
LONGEST_SHOWN = 24  # characters, on each side of a change's description
CONTEXT = 4  # characters on each side of a splice, by which it is known again in other code


class Splice(NamedTuple):
    """Puts `text` in place of what lies from `start` to `end`."""

    start: int
    end: int
    text: str = ""

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)

    def in_context(self, code: str) -> tuple[str, str]:
        """Return the stretch of the code around it, as that is before and after the change."""
        before = code[max(0, self.start - CONTEXT) : self.start]
        after = code[self.end : self.end + CONTEXT]
        return before + code[self.start : self.end] + after, before + self.text + after


Edit = Sequence[Splice]


def applied(code: str, edit: Edit, is_python: bool) -> str:
    """Return the edited code. A splice that overlaps an earlier one is left out."""
    result = ""
    done = 0
    for start, end, text in sorted(edit):
        if start >= done:
            result = joined(result, code[done:start], is_python)
            result = joined(result, text, is_python)
            done = end
    return joined(result, code[done:], is_python).strip()


def joined(left: str, right: str, is_python: bool) -> str:
    """Return the two texts as one, with a space between only where two words would merge."""
    ends_in_an_indent = left[-1:] in WHITE and left[-2:-1] in WHITE
    if not ends_in_an_indent:
        left = left.removesuffix(" ")
        right = right.removeprefix(" ")
    seam = left[-1:] + right[:1]
    may_touch = is_python and PYTHON_MAY_TOUCH.match(seam) and _ends_in_a_number(left)
    if TWO_IN_A_WORD.match(seam) and not may_touch:
        return f"{left} {right}"
    return left + right


def _ends_in_a_number(text: str) -> bool:
    """Return whether its last digits are a number, and not the end of a name such as `x1`."""
    return not text.rstrip(digits)[-1:].isidentifier()


def difference(old: str, new: str) -> Splice:
    """Return the one splice that turns the old code into the new."""
    head = len(shared_start(old, new))
    tail = len(shared_start(old[head:][::-1], new[head:][::-1]))
    return Splice(head, len(old) - tail, new[head : len(new) - tail])


def described(old: str, splice: Splice) -> str:
    """Return words for a splice, such as `k-1 -> ~k`, in which no name or number is cut in two."""
    start = len(old[: splice.start].rstrip(WORD))
    end = len(old) - len(old[splice.end :].lstrip(WORD))
    new = old[start : splice.start] + splice.text + old[splice.end : end]
    return f"{_in_brief(old[start:end])} -> {_in_brief(new)}"


def _in_brief(text: str) -> str:
    return shortened(" ".join(text.split()), LONGEST_SHOWN) or "nothing"
