"""Comparing answers that are values: each is read in a style, and then matched.

For the answer `["ab", "c"]`, a function may return that `value`, the `text` "ab c", the
`characters` [["a", "b"], ["c"]] or the `codes` [[97, 98], [99]]. A program may print the value in
any layout, or else print what a function could return, as a literal.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import product
from typing import Any, NamedTuple

from golf import values
from golf.conventions import fractions, layouts, matching
from golf.conventions.comparator import Answers, Comparator
from golf.conventions.layouts import LIST, LIST_OR_ITEM, Layout, as_list
from golf.conventions.literals import Unreadable, literal_in
from golf.conventions.matching import Compare, Match, Tolerance
from golf.conventions.reading import Answer, Style
from golf.text import WHITE_SPACE
from golf.values import INTEGERS, TEXTS, Case, Scalar, Type, Value

VALUE = "value"
TEXT = "text"
SEVERAL = "several"
WORDINGS = {
    VALUE: "the answer",
    TEXT: "the answer as text",
    "characters": "the answer as a list of its characters or digits",
    "lines": "the answer as a list of lines",
    "codes": "the answer as a list of code points",
    SEVERAL: "a list of right answers",
}

# The names of a style's tolerance. Under each, a pasted decimal may still have been rounded.
USUAL = ""  # relative, where there is any
ABSOLUTE = "absolute"  # either relative or absolute
NO_TOLERANCE = "none"
FRACTION = "fraction"  # the text 1/3 is the same as that number

ANY_ORDER = (Compare.ANY_ORDER, Compare.ANY_ORDER_NESTED)
SINGLETONS_BARE = ("singletons-bare",)  # Jelly's layout: at any depth, a list of one is its item
ROOM_TO_DIFFER = 4000  # where the reference decides, a right answer may be longer than its own
ROUNDED_FROM = 2  # decimal places; beside 0.3333, the one place of 0.5 is taken as exact

Accepts = Callable[[Any, Case], bool]  # a reference's own test of an answer
Way = tuple[str, Layout]  # a style's name and its layout


class Comparison(NamedTuple):
    """A challenge's settings for when two values match."""

    compare: Compare = Compare.EXACT
    tolerance: float = 0
    is_rounded: bool = False  # a person wrote the cases' decimals, and may have rounded them


EXACTLY = Comparison()


class ValueComparator(Comparator):
    """Matches values as the `comparison` says, unless a reference's `accepts` is to decide."""

    plain = Style(VALUE, tolerance=NO_TOLERANCE)

    def __init__(
        self,
        cases: Sequence[Case],
        comparison: Comparison = EXACTLY,
        accepts: Accepts | None = None,
    ) -> None:
        self._cases = cases
        self._comparison = comparison
        self._accepts = accepts
        self.is_ordered = comparison.compare not in ANY_ORDER
        self.reads_args = bool(accepts)
        self.spare_room = ROOM_TO_DIFFER if accepts else 0

    def styles(self, answers: Answers) -> Iterator[Style]:
        first = next((answer for answer, _ in answers), None)
        if first and first.is_printed:
            yield from self._printed_styles(first.language.traits.prints_singletons_bare)
            return
        yield from self._returned_styles()
        if first and first.language.traits.returns_singletons_bare and self._type.depth:
            layout = (LIST_OR_ITEM,) * self._type.depth
            yield from self._styles_of([(VALUE, layout)], trimmed=False)

    def is_right(self, style: Style, answer: Answer, case: Case) -> bool:
        try:
            got = self._read(style, answer)
        except Unreadable:
            return False
        # To read 2/6 as a number would reduce it, and that is the entry's work.
        if style.tolerance == FRACTION and not fractions.are_in_lowest_terms(str(answer.value)):
            return False
        if style.name == SEVERAL:
            return bool(got) and all(self._is_right_value(style, each, case) for each in got)
        return self._is_right_value(style, got, case)

    def agrees(self, value: Value, case: Case) -> bool:
        """Match the two both ways round, since either may have been rounded or trimmed."""
        if self._accepts:
            return self._accepts(value, case)
        other = case.expected
        if self.may_trim and (self._has_several_lines or self._type.depth):
            value = matching.trimmed(value)
            other = matching.trimmed(other)
        matchers = [*self._matchers.values(), matching.same_but_for_noise]
        return any(match(value, other) or match(other, value) for match in matchers)

    @cached_property
    def may_trim(self) -> bool:
        """Whether trimming is offered. It is not where it would make two of the answers one."""
        if self._type.scalar not in (*TEXTS, Scalar.MIXED):
            return self._type.depth > 0
        distinct = set(map(values.encode, self._answers))
        distinct_when_trimmed = set(map(values.encode, matching.trimmed(self._answers)))
        return len(distinct_when_trimmed) == len(distinct)

    def giving(self, style: Style) -> str:
        return WORDINGS[style.name]

    def value_of(self, style: Style, answer: Answer) -> object:
        """Return the answer as a value of the right type, if this style or another makes it one."""
        for each in (style, *self.styles([(answer, self._cases[0])])):
            try:
                got = self._read(each, answer)
            except Unreadable:
                continue
            scalar, depth = values.type_of([got])
            if depth == self._type.depth and (scalar in TEXTS) == (self._type.scalar in TEXTS):
                return got
        return answer.value

    def matches(self, got: Any, expected: Any) -> bool:
        if self._comparison.compare == Compare.ANY_ORDER:  # which frees only the outermost order
            return matching.same(got, expected)
        return self._matchers[USUAL](got, expected)

    @cached_property
    def _answers(self) -> list[Value]:
        return [answer for case in self._cases for answer in (case.expected, *case.also)]

    @cached_property
    def _type(self) -> Type:
        return values.type_of(self._answers)

    @cached_property
    def _has_several_lines(self) -> bool:
        """Whether some answer is a text of several lines, as ASCII art is."""
        return any("\\n" in values.encode(answer) for answer in self._answers)

    @cached_property
    def _matchers(self) -> dict[str, Match]:
        """The ways to match two values, by the name of their tolerance."""
        compare = self._comparison.compare
        if compare == Compare.FLOAT:
            matchers = self._tolerances()
        elif compare in ANY_ORDER:
            matchers = {USUAL: partial(matching.in_any_order, compare == Compare.ANY_ORDER_NESTED)}
        elif compare == Compare.IGNORE_CASE:
            matchers = {USUAL: matching.in_any_case}
        else:
            matchers = {USUAL: matching.same}
        may_be_text = self._type.scalar in (Scalar.STR, Scalar.MIXED)
        if may_be_text and fractions.are_fractions(self._answers):
            matchers[FRACTION] = partial(fractions.match_as_numbers, matchers[USUAL])
        return matchers

    def _tolerances(self) -> dict[str, Match]:
        tolerance = self._comparison.tolerance
        rounded_from = 0
        if self._comparison.is_rounded:
            rounded_from = min(ROUNDED_FROM, matching.places_in(self._answers))
        tolerances: dict[str, Match] = {USUAL: Tolerance(tolerance, 0, rounded_from).allows}
        if not matching.has_tiny_numbers(self._answers, tolerance):
            tolerances[ABSOLUTE] = Tolerance(tolerance, tolerance, rounded_from).allows
        tolerances[NO_TOLERANCE] = Tolerance(0, 0, rounded_from).allows
        return tolerances

    @cached_property
    def _other_ways(self) -> list[Way]:
        """The ways in which a function may return the answer, other than as the value itself."""
        scalar, depth = self._type
        ways: list[Way] = []
        for real_lists in range(depth, -1, -1):  # the levels inside them are written as text
            outer = (LIST,) * real_lists
            ways += [(TEXT, outer + inner) for inner in layouts.layouts(depth - real_lists)]
        if scalar in TEXTS:
            ways += [(name, ()) for name in JOININGS]
        elif scalar in INTEGERS and not depth:
            ways.append(("characters", ()))
        has_other_right_answers = len(self._answers) > len(self._cases)
        if has_other_right_answers and not self._accepts:
            ways.append((SEVERAL, (LIST,) * (depth + 1)))
            ways += [(SEVERAL, layout) for layout in layouts.layouts(depth + 1)]
        return ways

    def _returned_styles(self) -> Iterator[Style]:
        yield from self._styles_of([(VALUE, ()), *self._other_ways], trimmed=False)
        # Spaces after one returned line are the value's own, and can be seen in its quotes.
        if self.may_trim and self._has_several_lines:
            yield from self._styles_of(self._other_ways, trimmed=True)

    def _printed_styles(self, prints_singletons_bare: bool) -> Iterator[Style]:
        ways = [(VALUE, layout) for layout in layouts.layouts(self._type.depth)]
        may_hold_lists = self._type.depth or self._type.scalar == Scalar.MIXED
        if may_hold_lists and prints_singletons_bare:
            ways.append((VALUE, SINGLETONS_BARE))
        # An entry may also print, as a literal, whatever a function could return.
        ways += self._other_ways
        yield from self._styles_of(ways, trimmed=False)
        if self.may_trim:
            yield from self._styles_of(ways, trimmed=True)

    def _styles_of(self, ways: Sequence[Way], trimmed: bool) -> Iterator[Style]:
        for (name, layout), tolerance in product(ways, self._matchers):
            yield Style(name, layout, trimmed, tolerance)

    def _read(self, style: Style, answer: Answer) -> Any:
        """Return the value that the answer stands for in this style, or raise Unreadable."""
        if style.name == VALUE and not (answer.is_printed or style.layout):
            return answer.value
        if style.layout == SINGLETONS_BARE:
            return literal_in(answer.value)
        given = _from_printed(style, answer.value) if answer.is_printed else answer.value
        wanted = self._type
        layout = style.layout
        if style.name == SEVERAL:
            wanted = Type(wanted.scalar, wanted.depth + 1)
        elif style.name in JOININGS:
            given = _joined(JOININGS[style.name], given, wanted.depth)
            layout = (LIST,) * wanted.depth
        if style.trimmed and isinstance(given, str):
            given = given.rstrip(WHITE_SPACE)
        return layouts.read(given, layout, wanted)

    def _is_right_value(self, style: Style, got: Any, case: Case) -> bool:
        rights: list[Any] = [case.expected, *case.also]
        if style.trimmed:
            got = matching.trimmed(got)
            rights = matching.trimmed(rights)
        if self._accepts:
            return self._accepts(got, case)
        if style.layout == SINGLETONS_BARE:
            rights = [matching.without_singletons(right) for right in rights]
        match = self._matchers.get(style.tolerance, self._matchers[USUAL])
        return any(match(got, right) for right in rights)


def _from_printed(style: Style, printed: str) -> Any:
    """Return what is to be read from printed text.

    The styles `value` and `several` part the text itself. In any other, the text is a literal of
    what a function would have returned.
    """
    if style.name == SEVERAL:
        return printed
    if style.name == VALUE:
        return printed if style.layout else printed.removesuffix("\n")
    value = literal_in(printed)
    if isinstance(value, bool):  # which is a word when it is printed, and no number
        raise Unreadable
    return value


def _from_characters(items: Any) -> str:
    for item in as_list(items):
        if type(item) not in (int, str) or len(str(item)) != 1:
            raise Unreadable
    return "".join(map(str, items))


def _from_lines(lines: Any) -> str:
    texts = (line if isinstance(line, str) else _from_characters(line) for line in as_list(lines))
    return "\n".join(texts)


def _from_codes(codes: Any) -> str:
    try:
        return "".join(map(chr, codes))
    except (TypeError, ValueError, OverflowError) as error:
        raise Unreadable from error


# The styles in which a text is given as a list, each with the way to join that list.
JOININGS = {"characters": _from_characters, "lines": _from_lines, "codes": _from_codes}


def _joined(join: Callable[[Any], str], given: Any, depth: int) -> Any:
    """Join each list that lies `depth` levels down."""
    if depth and isinstance(given, list):
        return [_joined(join, item, depth - 1) for item in given]
    return join(given)
