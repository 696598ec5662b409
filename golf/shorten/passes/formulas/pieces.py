"""The pieces of a Python entry that an integer expression might replace."""

import builtins
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from keyword import iskeyword

from golf.search.grammar import PYTHON, Place, Precedence
from golf.shorten.edits import Splice, applied
from golf.shorten.sketch import Sketch, Span, sketch_of

NAME = re.compile(r"(?<![^\W\d]|\.)[^\W\d]\w*")
CALLEE = re.compile(r"[^\W\d][\w.]*\Z")
ASSIGNMENT = re.compile(r"\((\w+):=")
SHORTEST = 3  # characters; a shorter piece has nothing to gain that a removal would not find


@dataclass(frozen=True)
class Piece:
    """The entry is `before + text + after`."""

    before: str
    text: str
    after: str
    is_signed: bool  # it is some terms of a sum, with the + or - that joins them to the rest
    calls: tuple[str, ...]  # and subscripts, which a new expression may use as they are
    assignments: Mapping[str, str]  # for each name, the `(name:=value)` that must be kept

    @property
    def code(self) -> str:
        return self.before + self.text + self.after

    @property
    def place(self) -> Place:
        """What may stand here with no brackets, given the operators on each side."""
        if self.is_signed:
            return Place(Precedence.SUM)
        before = self.before.rstrip()
        after = self.after.lstrip()
        needed = [Precedence.ANY.value]
        for operator in PYTHON.operators:
            has_a_left_operand = re.search(r"[\w)\]] *\Z", before.removesuffix(operator.symbol))
            if before.endswith(operator.symbol) and bool(has_a_left_operand) == bool(operator.left):
                needed.append(operator.right.precedence)
            if operator.left and after.startswith(operator.symbol):
                needed.append(operator.left.precedence)
        return Place(max(needed))

    def replaced_by(self, text: str) -> str:
        at = len(self.before)
        return applied(self.before + self.after, [Splice(at, at, text)], is_python=True)

    def skeleton(self, stand_ins: Mapping[str, str]) -> str:
        """Return the piece with a name for each assignment, and with stand-ins for these calls."""
        text = self.text
        for name, assignment in self.assignments.items():
            text = text.replace(assignment, name)
        for call, stand_in in stand_ins.items():
            text = text.replace(call, stand_in)
        return text


def pieces(code: str, focus: Span) -> Iterator[Piece]:
    """Yield the expressions within the focus, and the runs of a sum's terms with their signs."""
    sketch = sketch_of(code)
    starts = {part.start for part in sketch.parts}
    ends = {part.end for part in sketch.parts}
    # In `a-b+c`, the cut `-b+c` follows one part and ends another.
    signed = [cut for cut in sketch.cuts if code[cut.start] in "+-"]
    terms = [cut for cut in signed if cut.start in ends and cut.end in ends]
    for span in dict.fromkeys([*sketch.parts, *terms]):
        is_in_focus = focus.start <= span.start and span.end <= focus.end
        if is_in_focus and len(sketch[span]) >= SHORTEST:
            yield _piece(sketch, span, is_signed=span.start not in starts)


def _piece(sketch: Sketch, span: Span, is_signed: bool) -> Piece:
    """Only the outermost calls and assignments count, since each is kept whole."""
    code = sketch.code
    calls = []
    assignments = {}
    reached = span.start
    for group in sorted(sketch.groups):
        if group.start < reached or group.end > span.end:
            continue
        callee = CALLEE.search(code, reached, group.start)
        if callee and not iskeyword(callee[0]) and span != (callee.start(), group.end):
            calls.append(callee[0] + sketch[group])
            reached = group.end
        elif assigned := ASSIGNMENT.match(sketch[group]):
            assignments[assigned[1]] = sketch[group]
            reached = group.end
    before = code[: span.start]
    after = code[span.end :]
    return Piece(before, sketch[span], after, is_signed, tuple(dict.fromkeys(calls)), assignments)


def variables_in(code: str) -> list[str]:
    """Return the names that are not Python's own."""
    names = dict.fromkeys(NAME.findall(code))
    return [name for name in names if not (iskeyword(name) or hasattr(builtins, name))]


def integers_in(code: str) -> set[int]:
    return set(map(int, re.findall(r"\b\d{1,6}(?!\d)", code)))
