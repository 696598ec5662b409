"""The pass that makes small changes at random. They know nothing of what the code means."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from golf.shorten.edits import Edit, Splice, joined
from golf.shorten.proposing import Candidate, Context
from golf.shorten.sketch import STRENGTHS, Span, sketch_of
from golf.shorten.variants import Variant

Item = TypeVar("Item")


def _weighted(weights: dict[Item, int]) -> list[Item]:
    """Return a list to draw from, which has each item as many times as its weight."""
    return list(Counter(weights).elements())


STRIDE = 300  # edits of one variant, before the walk moves on to another
CHANGES_IN_AN_EDIT = _weighted({1: 3, 2: 3, 3: 1})  # one change often needs another to go with it
CHANCE_TO_STAY_NEAR = 0.7  # that a further change is close to the last
CHANCE_OF_EVERYWHERE = 0.1  # that a part is changed wherever it appears
CHANCE_OF_ANY_CHARACTER = 0.1  # in place of a symbol, for text and for the golfing languages
NEAR = 8  # characters
DRAWS_FOR_A_PLACE = 12  # after which a place will do even if it is not near
NEXT_TO = 5  # the most characters between two parts that are likely to be swapped
LONGEST_NUMBER = 20  # digits; a longer one is data, and no other would do
LONGEST_VARIABLE = 2  # characters; a longer name is taken for a function's

OPERATORS = [*"+-*%&|^<>" * 2, "/", "<<", ">>", "**", "==", "!=", "<=", ">="]
PYTHON_OPERATORS = [*OPERATORS, "//", "in", "or", "and"]
OTHER_OPERATORS = [*OPERATORS, "&&", "||"]
PYTHON_FUNCTIONS = ["max", "min", "sum", "any", "all", "len", "set", "abs", "int", "str"]
NUMBERS = [*"012" * 2, *"3456789", "-1", "99"]
MIRRORS = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
BRACKETS = [("(", ")"), ("[", "]"), ("{", "}"), ("", ""), ("", ""), ("", ","), ("*", "")]
CALL_OPENING = re.compile(r"(\b(?!(in|or|and|if)\()\w+(?=\())?.\Z")  # a bracket, and what it calls
LONGEST_CALLEE = 9  # characters
LEADING_OPERATOR = re.compile(r"^(?P<operator>[-+*|&^,])(?P<operand>.+)")
TRAILING_OPERATOR = re.compile(r"^(?P<operand>.+)(?P<operator>[-+*|&^,])$")

# What may stand in place of a part. In each shape, `n` is a name, `d` a number, `a` either of
# those, `o` an operator, `f` a function and `q` a copy of any part. `P` is the part itself, and
# `I` a part inside it. So `aoI` may turn `f(x+1)` into `2*x`.
NEW_SHAPES = {"a": 4, "aoa": 2, "noaoa": 1, "-n": 1, "~n": 1, "n[a]": 1, "[a]": 1, "[noa]": 1}
COPYING_SHAPES = {"f(n)": 1, "q": 3, "qoa": 1}
SHRINKING_SHAPES = {"I": 4, "Ioa": 1, "aoI": 1, "[I]": 1, "f(I)": 1}
GROWING_SHAPES = {"Poa": 2, "aoP": 2, "-P": 1, "~P": 1, "[P]": 1, "P[a]": 1, "f(P)": 1}
TUPLE_SHAPES = {"*P": 1, "P,": 1}
SHAPES = _weighted(NEW_SHAPES | COPYING_SHAPES | SHRINKING_SHAPES | GROWING_SHAPES | TUPLE_SHAPES)


def random_edits(start: Variant, context: Context) -> Iterator[Candidate]:
    """Yield a stride of edits. Half are near the last change, which may have freed others."""
    referee = context.referee
    focus = referee.focus(start.code)
    places = [focus]
    if start.splice:
        places.append(Span(start.splice.start, start.splice.start + len(start.splice.text)))
    editor = Editor(start.code, referee.tools.has_python_syntax, context.random)
    edits = map(editor.edit, context.random.choices(places, k=STRIDE))
    return context.edited(start.code, edits)


def _turned_round(run: str) -> str:
    """Return the run with its operator at its other end, as `b+` for `+b`."""
    if LEADING_OPERATOR.match(run):
        return LEADING_OPERATOR.sub(r"\g<operand>\g<operator>", run)
    return TRAILING_OPERATOR.sub(r"\g<operator>\g<operand>", run)


class Editor:
    """Draws edits of one piece of code."""

    def __init__(self, code: str, is_python: bool, random: Random) -> None:
        self._code = code
        self._is_python = is_python
        self._random = random
        self._sketch = sketch_of(code)
        self._near = Span(0, len(code))
        self._parts = self._sketch.parts or [self._near]
        self._fillings = self._fillings_for_shapes()
        self._changes = _weighted(
            {
                self._other_part: 9,
                self._other_token: 6,
                self._deletion: 3,
                self._swap: 2,
                self._move: 2,
                self._other_brackets: 2,
            }
        )

    def edit(self, near: Span) -> Edit:
        """Return one change or a few, of which the first is likely to be near this place."""
        self._near = near
        edit: list[Splice] = []
        for _ in range(self._pick(CHANGES_IN_AN_EDIT)):
            change = self._pick(self._changes)()
            edit += change
            if self._happens(CHANCE_TO_STAY_NEAR):
                self._near = Span(change[0].start, change[0].end)
            if len(change) == 1 and self._happens(CHANCE_OF_EVERYWHERE):
                edit += self._everywhere(change[0])
        if all(splice.start == splice.end for splice in edit):  # it only adds, so it cannot gain
            edit += self._deletion()
        return edit

    def _other_part(self) -> Edit:
        """Put another shape in place of an expression, as `-n` for `a+b`, or `[b]` for `a+b`."""
        shape = self._pick(SHAPES)
        part = self._place(self._parts)
        if "P" in shape:
            kept = part
        elif "I" in shape:
            kept = self._pick(self._sketch.inside(part) or [part])
        else:
            return [Splice(*part, self._filled(shape))]
        before, after = re.split("[PI]", shape)
        return [
            Splice(part.start, kept.start, self._filled(before)),
            Splice(kept.end, part.end, self._filled(after)),
        ]

    def _other_token(self) -> Edit:
        """Put another number, operator or name in place of one."""
        token = self._place(self._sketch.tokens)
        old = self._sketch[token]
        if old.isdecimal() and len(old) < LONGEST_NUMBER:
            return [Splice(*token, str(self._other_number(int(old))))]
        if old in self._fillings["o"]:
            return [Splice(*token, self._filled("o"))]
        if old.isidentifier() and old not in STRENGTHS:
            sort = "f" if len(old) > LONGEST_VARIABLE else self._pick("nnd")
            return [Splice(*token, self._filled(sort))]
        if self._happens(CHANCE_OF_ANY_CHARACTER):
            return [Splice(*token, self._pick(self._code))]
        return self._pick(self._changes)()

    def _other_number(self, old: int) -> int:
        """Return a neighbour, a digit, a smaller number, or any number that is no longer."""
        if self._happens(1 / 2):
            return old + self._pick((1, -1))
        return self._random.randrange(self._pick((10, 10, old + 1, 10 ** len(str(old)))))

    def _deletion(self) -> Edit:
        return [Splice(*self._place(self._sketch.cuts))]

    def _swap(self) -> Edit:
        """Exchange two parts, which are most often neighbours. A `<` between them becomes `>`."""
        first = self._place(self._parts)
        neighbours = [part for part in self._parts if 0 < part.start - first.end <= NEXT_TO]
        is_with_a_neighbour = neighbours and self._happens(2 / 3)
        second = self._pick(neighbours) if is_with_a_neighbour else self._place(self._parts)
        edit = [Splice(*first, self._sketch[second]), Splice(*second, self._sketch[first])]
        if mirror := MIRRORS.get(self._code[first.end : second.start]):
            edit.append(Splice(first.end, second.start, mirror))
        return edit

    def _move(self) -> Edit:
        """Move a run such as `+b` to after another part, or as `b+` to before one."""
        cut = self._place(self._sketch.cuts)
        part = self._place(self._parts)
        text = self._sketch[cut]
        if self._happens(1 / 2):
            text = _turned_round(text)
        ends_with_an_operator = re.search(r"([-+*/%|&^,;<>=~]|\b(and|or))$", text)
        place = part.start if ends_with_an_operator else part.end
        return [Splice(*cut), Splice(place, place, text)]

    def _other_brackets(self) -> Edit:
        """Change or delete a pair of brackets, or move them and what they call to another part."""
        group = self._place(self._sketch.groups)
        closing = Span(group.end - 1, group.end)
        opening = CALL_OPENING.search(self._code, group.start - LONGEST_CALLEE, group.start + 1)
        if not opening or self._happens(1 / 2):
            opener, closer = self._pick(BRACKETS)
            return [Splice(group.start, group.start + 1, opener), Splice(*closing, closer)]
        self._near = group
        part = self._place(self._parts)
        return [
            Splice(*opening.span()),
            Splice(*closing),
            Splice(part.start, part.start, opening[0]),
            Splice(part.end, part.end, self._sketch[closing]),
        ]

    def _everywhere(self, splice: Splice) -> Edit:
        """Return the same change for each part that has the same text."""
        old = self._code[splice.start : splice.end]
        return [Splice(*part, splice.text) for part in self._parts if self._sketch[part] == old]

    def _fillings_for_shapes(self) -> dict[str, Sequence[str]]:
        """Return what each letter of a shape may become, which is mostly what the code has."""
        tokens = [self._sketch[token] for token in self._sketch.tokens]
        words = [token for token in tokens if token not in STRENGTHS]
        names = [word for word in words if word.isidentifier()] or ["_"]
        variables = [name for name in names if len(name) <= LONGEST_VARIABLE]
        functions = [name for name in names if len(name) > LONGEST_VARIABLE]
        if self._is_python:
            operators = PYTHON_OPERATORS
            functions += PYTHON_FUNCTIONS
        else:
            operators = OTHER_OPERATORS
            functions += names
        return {
            "n": variables or names,
            "d": [*filter(str.isdecimal, words), *NUMBERS],
            "o": operators,
            "f": functions,
            "q": [self._sketch[part] for part in self._parts],
        }

    def _filled(self, shape: str) -> str:
        text = ""
        for letter in shape:
            sort = self._pick("nd") if letter == "a" else letter
            filling = self._pick(self._fillings[sort]) if sort in self._fillings else letter
            text = joined(text, filling, self._is_python)
        return text

    def _place(self, spans: Sequence[Span]) -> Span:
        """Return one of the spans, which is near the last change if a few draws can manage that."""
        for _ in range(DRAWS_FOR_A_PLACE):
            span = self._pick(spans or self._parts)
            if span.start - NEAR < self._near.end and self._near.start < span.end + NEAR:
                break
        return span

    def _pick(self, options: Sequence[Item]) -> Item:
        return options[int(self._random.random() * len(options))]  # far quicker than choice()

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance
