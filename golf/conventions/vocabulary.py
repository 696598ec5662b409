"""A challenge gives its spellings, orders and shapes, and every convention is a choice of each."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import product

from golf import values
from golf.conventions.convention import (
    Channel,
    Convention,
    Order,
    Rarity,
    Shape,
    Spelling,
    Writing,
)
from golf.conventions.pins import Part, Pins, fits
from golf.languages import wire
from golf.languages.wire import Form, Pattern
from golf.text import markdown
from golf.values import Case

MOST_GROUPED = 5  # with more arguments than this, they come all at once or one at a time
FEW_CASES = 8  # from so few, it is cheap to work out the types of every convention


class Vocabulary(ABC):
    """All the ways in which one task's cases may be written."""

    parts: Sequence[Part]  # that can be pinned
    divisions: Sequence[str]  # the ranked ones, from the one that leaves the entry most to do
    writings: Sequence[Writing]

    def __init__(self, cases: Sequence[Case]) -> None:
        """`cases` must be enough to show the types of the arguments."""
        self.cases = cases
        self._typical_cases: dict[Spelling, Sequence[Case]] = {}

    @abstractmethod
    def spellings(self, pins: Pins) -> Sequence[Spelling]: ...

    @abstractmethod
    def orders(self, spelling: Spelling) -> Sequence[Order]: ...

    @abstractmethod
    def shapes(self, spelling: Spelling) -> Sequence[Shape]: ...

    def conventions(self, form: Form, rarity: Rarity, pins: Pins) -> list[Convention]:
        """Return those of one rarity that the pins allow: by division, and then likeliest first."""
        by_division: dict[str, list[Convention]] = {division: [] for division in self.divisions}
        for spelling in self.spellings(pins):
            if spelling.rarity <= rarity:
                by_division[spelling.division] += self._spelt_as(spelling, form, rarity, pins)
        ordered = []
        for conventions in by_division.values():
            ordered += _likeliest_first(_allowed(conventions, pins))
        return ordered

    def pattern(self, convention: Convention) -> Pattern:
        """Return the types in a function's call, or () if its number of arguments varies."""
        if not convention.shape.has_fixed_count:
            return ()
        spelling = convention.spelling
        if spelling not in self._typical_cases:
            self._typical_cases[spelling] = _with_the_same_types(self.cases, spelling)
        return wire.pattern_of(map(convention.call, self._typical_cases[spelling]))

    def _spelt_as(
        self, spelling: Spelling, form: Form, rarity: Rarity, pins: Pins
    ) -> Iterator[Convention]:
        """Yield the conventions with this spelling. Each is as rare as its rarest part."""
        for order, shape in self._arrangements(spelling, pins):
            plain = Convention(form, spelling, order, shape)
            if plain.is_called != (form == Form.FUNCTION):
                continue
            if max(spelling.rarity, order.rarity, shape.rarity) == rarity:
                yield from self._written_out(plain)
            if rarity == Rarity.RAREST and plain.is_called and shape.has_fixed_count:
                yield from _regrouped(plain, len(plain.arguments(self.cases[0])))

    def _arrangements(self, spelling: Spelling, pins: Pins) -> list[tuple[Order, Shape]]:
        """Return every order in every shape, unless a stdin template takes the place of both."""
        template = str(pins.get("stdin", ""))
        if not template:
            return list(product(self.orders(spelling), self.shapes(spelling)))
        wording = f"on stdin in the form {markdown(template)}"
        only_writing = self.writings[0] if len(self.writings) == 1 else None
        shape = Shape("", wording, Channel.STDIN, template=template, writing=only_writing)
        return [(Order(), shape)]

    def _written_out(self, plain: Convention) -> Iterator[Convention]:
        """Yield a function's convention as it is, and a program's in each way to write its text."""
        if plain.is_called:
            yield plain
            return
        shape = plain.shape
        writings = [shape.writing] if shape.writing else self.writings
        has_lines = shape.channel is Channel.STDIN and self.cases[0].args and not shape.template
        endings = (True, False) if has_lines else (None,)
        for writing, newline in product(writings, endings):
            yield plain._replace(writing=writing, newline=newline)


def _allowed(conventions: list[Convention], pins: Pins) -> list[Convention]:
    if not pins:
        return conventions
    return [convention for convention in conventions if fits(convention.settings(), pins)]


def _likeliest_first(conventions: Sequence[Convention]) -> list[Convention]:
    """Sort them by how many of their parts differ from those of the first, the plainest."""

    def departures(convention: Convention) -> int:
        plainest = conventions[0]
        has_other_writing = convention.writing != plainest.writing and not convention.shape.writing
        differences = (
            convention.spelling is not plainest.spelling,
            convention.order.name != plainest.order.name,
            convention.shape is not plainest.shape,
            has_other_writing,
            convention.newline is False,
        )
        return sum(differences)

    return sorted(conventions, key=departures)


def _regrouped(plain: Convention, count: int) -> Iterator[Convention]:
    """Yield the groupings that no shape has: f(a, b)(c), f(a)(b, c), and any that ends in ()."""
    if plain.shape.is_curried or not 0 < count <= MOST_GROUPED:
        return
    for grouping in _ways_to_part(count):
        if 1 < len(grouping) < count:
            yield plain._replace(grouping=grouping)
        yield plain._replace(grouping=(*grouping, 0))


def _ways_to_part(count: int) -> Iterator[tuple[int, ...]]:
    """Yield (3,), (2, 1), (1, 2) and (1, 1, 1) for 3."""
    yield (count,)
    for first in range(count - 1, 0, -1):
        for rest in _ways_to_part(count - first):
            yield (first, *rest)


def _with_the_same_types(cases: Sequence[Case], spelling: Spelling) -> Sequence[Case]:
    """Return a few of the cases, whose arguments have between them the types that all have."""
    if len(cases) <= FEW_CASES:
        return cases
    wanted = _argument_types(cases, spelling)
    middle = len(cases) // 2
    halves = [cases[:middle], cases[middle:]]
    for half in halves:
        if _argument_types(half, spelling) == wanted:
            return _with_the_same_types(half, spelling)
    return [case for half in halves for case in _with_the_same_types(half, spelling)]


def _argument_types(cases: Sequence[Case], spelling: Spelling) -> list[values.Type]:
    columns = zip(*(spelling.spell(case.args) for case in cases), strict=True)
    return [values.type_of(column) for column in columns]
