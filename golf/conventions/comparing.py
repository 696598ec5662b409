"""Whether an answer to a golfer's own challenge is right: it is read in a style, then matched."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any

from golf import values
from golf.conventions import layouts, matching
from golf.conventions.layouts import LIST, Unreadable, as_list, literal_in
from golf.conventions.matching import Compare, Match
from golf.conventions.reading import Answer, Comparator, Style
from golf.text import WHITE_SPACE
from golf.values import INTEGERS, TEXTS, Case, Scalar, Type

VALUE, TEXT, SEVERAL = "value", "text", "several"
WORDINGS = {
    VALUE: "the answer",
    TEXT: "the answer as text",
    "characters": "the answer as a list of its characters or digits",
    "lines": "the answer as a list of lines",
    "codes": "the answer as a list of code points",
    SEVERAL: "a list of right answers",
}
ABSOLUTE, NO_TOLERANCE = "absolute", "none"
ANY_ORDER = (Compare.ANY_ORDER, Compare.ANY_ORDER_NESTED)
SINGLETONS_BARE = ("singletons-bare",)


def _characters(items: Any) -> str:
    if not all(type(item) in (int, str) and len(str(item)) == 1 for item in as_list(items)):
        raise Unreadable
    return "".join(map(str, items))


def _lines(lines: Any) -> str:
    return "\n".join(row if isinstance(row, str) else _characters(row) for row in as_list(lines))


def _codes(codes: Any) -> str:
    try:
        return "".join(map(chr, codes))
    except (TypeError, ValueError, OverflowError) as error:
        raise Unreadable from error


JOININGS = {"characters": _characters, "lines": _lines, "codes": _codes}


def _joined(join: Callable[[Any], str], given: Any, depth: int) -> Any:
    if depth and isinstance(given, list):
        return [_joined(join, item, depth - 1) for item in given]
    return join(given)


@dataclass(frozen=True)
class Comparison:
    cases: Sequence[Case]
    compare: Compare = Compare.EXACT
    tolerance: float = 0
    is_rounded: bool = False  # a person wrote the cases' decimals
    accepts: Callable[[Any, Case], bool] | None = None  # a reference's own test

    def comparator(self) -> Comparator:
        return Comparator(
            plain=Style(VALUE, tolerance=NO_TOLERANCE),
            styles=self._styles,
            is_right=self._is_right,
            giving=lambda style: WORDINGS[style.name],
            read=self._shown,
            trims=self._trims,
            is_ordered=self.compare not in ANY_ORDER,
            matches=self._matches[""],
            reads_args=bool(self.accepts),
        )

    @cached_property
    def _answers(self) -> list[values.Value]:
        return [answer for case in self.cases for answer in (case.expected, *case.also)]

    @cached_property
    def _type(self) -> Type:
        return values.type_of(self._answers)

    @cached_property
    def _trims(self) -> bool:
        """Not where that would make two of the answers one."""
        if self._type.scalar not in (*TEXTS, Scalar.MIXED):
            return self._type.depth > 0
        trimmed = matching.trimmed(self._answers)
        return len(set(map(values.encode, trimmed))) == len(set(map(values.encode, self._answers)))

    @cached_property
    def _is_art(self) -> bool:
        return any("\\n" in values.encode(answer) for answer in self._answers)

    @cached_property
    def _has_choices(self) -> bool:
        return len(self._answers) > len(self.cases) and not self.accepts

    @cached_property
    def _matches(self) -> dict[str, Match]:
        """By the name of their tolerance."""
        if self.compare in ANY_ORDER:
            return {"": partial(matching.in_any_order, self.compare != Compare.ANY_ORDER)}
        if self.compare != Compare.FLOAT:
            return {"": matching.same}
        # Beside 0.3333, 0.5 is exact.
        places = min(2, matching.places_in(self._answers)) if self.is_rounded else 0
        room = self.tolerance
        tolerances = {"": (room, 0), ABSOLUTE: (room, room), NO_TOLERANCE: (0, 0)}
        return {
            name: partial(matching.item_by_item, partial(matching.close, *pair, places))
            for name, pair in tolerances.items()
        }

    def _styles(self, answers: Sequence[tuple[Answer, Case]]) -> Iterator[Style]:
        is_printed = bool(answers) and answers[0][0].is_printed
        ways = list(self._printed_ways(answers[0][0]) if is_printed else self._returned_ways())
        for trimmed, (name, layout), tolerance in product((False, True), ways, self._matches):
            # Spaces after one returned line are the value's own. Printed ones cannot be seen.
            is_unseen = is_printed or (name != VALUE and self._is_art)
            if not trimmed or (self._trims and is_unseen):
                yield Style(name, layout, trimmed, tolerance)

    def _printed_ways(self, answer: Answer) -> Iterator[tuple[str, layouts.Layout]]:
        yield from ((VALUE, layout) for layout in layouts.layouts(self._type.depth))
        has_lists = self._type.depth or self._type.scalar == Scalar.MIXED
        if has_lists and answer.language.prints_singletons_bare:
            yield VALUE, SINGLETONS_BARE
        # It may also print, as a literal, whatever a function could return.
        yield from (way for way in self._returned_ways() if way[0] != VALUE)

    def _returned_ways(self) -> Iterator[tuple[str, layouts.Layout]]:
        kind, depth = self._type
        yield VALUE, ()
        for lists in range(depth, -1, -1):
            yield from ((TEXT, (LIST,) * lists + rest) for rest in layouts.layouts(depth - lists))
        if kind in TEXTS:
            yield from ((name, ()) for name in JOININGS)
        elif kind in INTEGERS and not depth:
            yield "characters", ()
        if self._has_choices:
            yield SEVERAL, (LIST,) * (depth + 1)
            yield from ((SEVERAL, layout) for layout in layouts.layouts(depth + 1))

    def _read(self, style: Style, answer: Answer) -> Any:
        """Raises Unreadable."""
        given, wanted, layout = answer.value, self._type, style.layout
        if style.name == VALUE and not answer.is_printed:
            return given
        if layout == SINGLETONS_BARE:
            return literal_in(given)
        if style.name == SEVERAL:
            wanted = Type(wanted.scalar, wanted.depth + 1)
        elif answer.is_printed and style.name != VALUE:
            if isinstance(given := literal_in(given), bool):  # which is a word, and no number
                raise Unreadable
        elif answer.is_printed and not layout:
            given = given.removesuffix("\n")
        if style.name in JOININGS:
            given = _joined(JOININGS[style.name], given, wanted.depth)
            layout = (LIST,) * wanted.depth
        if style.trimmed and isinstance(given, str):
            given = given.rstrip(WHITE_SPACE)
        return layouts.read(given, layout, wanted)

    def _is_right(self, style: Style, answer: Answer, case: Case) -> bool:
        try:
            got = self._read(style, answer)
        except Unreadable:
            return False
        if style.name == SEVERAL:
            return bool(got) and all(self._accepts(style, each, case) for each in got)
        return self._accepts(style, got, case)

    def _accepts(self, style: Style, got: Any, case: Case) -> bool:
        rights: Any = [case.expected, *case.also]
        if style.trimmed:
            got, rights = matching.trimmed(got), matching.trimmed(rights)
        if self.accepts:
            return self.accepts(got, case)
        if style.layout == SINGLETONS_BARE:
            rights = map(matching.without_singletons, rights)
        match = self._matches.get(style.tolerance) or self._matches[""]
        return any(match(got, right) for right in rights)

    def _shown(self, style: Style, answer: Answer) -> object:
        """As a value of the right type, if any style makes it one."""
        for each in (style, *self._styles([(answer, self.cases[0])])):
            try:
                got = self._read(each, answer)
            except Unreadable:
                continue
            kind, depth = values.type_of([got])
            if depth == self._type.depth and (kind in TEXTS) == (self._type.scalar in TEXTS):
                return got
        return answer.value
