"""The ways in which a call may fill a function's parameters, and read its result.

Each is named as `types`: `int*,len(1),int` is a list, the length of that first argument, and a
number. Parameters left over are a golfer's free variables.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import combinations, islice, product
from typing import NamedTuple

from golf.languages.c.definitions import INT, VOID, CType, Routine
from golf.languages.wire import Measure, Pattern, Signature
from golf.values import NUMBERS, TEXTS, Scalar, Type

OUT = "out="
MOST_PER_PATTERN = 24
ITEMS = {Scalar.LONG: "long", Scalar.BIG: "__int128", Scalar.FLOAT: "double", Scalar.STR: "char"}


class Way(Enum):
    """How a parameter is filled. Each value is the format of its part of `types`."""

    VALUE = "{type}"  # an array ends with a zero
    TO_MINUS_ONE = "{type}..-1"
    ADDRESS = "&{type}"  # of a number
    AS_INT = "(int){type}"  # a pointer, where the parameter has no declared type
    LENGTH = "len({number})"
    WIDTH = "len({number}[0])"


class Slot(NamedTuple):
    way: Way
    type: CType = INT
    number: int = 0  # of the argument that is measured, from 1
    is_out: bool = False

    def __str__(self) -> str:
        text = self.way.value.format(type=self.type, number=self.number)
        return OUT + text if self.is_out else text

    @staticmethod
    def of(text: str) -> "Slot":
        if measured := re.fullmatch(r"len\((\d+)(\[0\])?\)", text):
            return Slot(Way.WIDTH if measured[2] else Way.LENGTH, number=int(measured[1]))
        bare = CType.of(re.sub(r"^&|^\(int\)|\.\.-1$", "", text.removeprefix(OUT)))
        slots = (Slot(way, bare, is_out=text.startswith(OUT)) for way in Way)
        return next(slot for slot in slots if str(slot) == text)

    @property
    def end(self) -> int:
        """What follows the items of an array."""
        return -1 if self.way == Way.TO_MINUS_ONE else 0

    @property
    def is_measure(self) -> bool:
        return self.way in (Way.LENGTH, Way.WIDTH)

    @property
    def measure(self) -> Measure:
        return Measure(self.number - 1, is_of_rows=self.way == Way.WIDTH)


Slots = tuple[Slot, ...]
Step = Sequence[Type]  # the arguments of one call


class Layout(NamedTuple):
    slots: Slots
    name: str = ""  # of the function, unless it is the last that was defined
    as_text: str = ""  # the type that its result is cast to, if that makes it text
    counter: int = 0  # the parameter, from 1, that says how many items are returned

    @property
    def places(self) -> list[int]:
        """Which parameter takes each argument, and then which takes the out-pointer."""
        filled = (place for place, slot in enumerate(self.slots) if not slot.is_measure)
        return sorted(filled, key=lambda place: self.slots[place].is_out)

    @property
    def signature(self) -> Signature:
        result = f"[{self.counter}]" if self.counter else self.as_text
        types = ",".join(map(str, self.slots))
        counter = self.counter - 1
        ways = (self.slots[place].way for place in self.places)
        return Signature(
            types=f"{self.name}:{types}->{result}".removeprefix(":").removesuffix("->"),
            has_out_pointer=any(slot.is_out for slot in self.slots),
            by_address=tuple(position for position, way in enumerate(ways) if way == Way.ADDRESS),
            measures=tuple(slot.measure for slot in self.slots if slot.is_measure),
            counted_by=self.places.index(counter) if counter in self.places else None,
        )

    @staticmethod
    def of(signature: Signature) -> "Layout":
        name, _, rest = signature.types.rpartition(":")
        types, _, result = rest.partition("->")
        slots = tuple(map(Slot.of, filter(None, types.split(","))))
        if result.startswith("["):
            return Layout(slots, name, counter=int(result[1:-1]))
        return Layout(slots, name, as_text=result)


def _pointers(given: Type) -> int:
    return given.depth + (given.scalar == Scalar.STR)


def _natural(given: Type) -> CType:
    item = "char" if given.scalar == Scalar.CHAR and given.depth else ITEMS.get(given.scalar, "int")
    return CType(item, _pointers(given))


def _pointed_to(declared: CType, given: Type) -> CType:
    """Signs make no difference to what is passed, and neither does `void`."""
    if declared.item == "void":
        return CType(_natural(given).item, max(_pointers(given), 1))
    if declared.item == "unsigned int":
        return declared._replace(item="int")
    return declared._replace(item="char") if declared.is_narrow else declared


def _slots_for(given: Type, declared: CType | None, is_lenient: bool) -> Iterator[Slot]:
    """Each way for one parameter to take one argument."""
    natural, declared = _natural(given), declared or _natural(given)
    if given.scalar in (Scalar.MIXED, Scalar.BYTES):
        return
    if not declared.depth:
        if not natural.depth:
            yield Slot(Way.VALUE, natural)
        elif is_lenient and not declared.is_real:
            yield Slot(Way.AS_INT, natural)
        return
    pointer = _pointed_to(declared, given)
    if given.scalar in TEXTS:
        is_string = pointer.depth == given.depth + 1
        is_characters = given.scalar == Scalar.CHAR and pointer.depth == given.depth and is_lenient
        if (is_string or is_characters) and not pointer.is_real:
            yield Slot(Way.VALUE, pointer)
    elif pointer.is_narrow and not is_lenient:
        return
    elif pointer.depth == 1 and not given.depth:
        yield Slot(Way.ADDRESS, pointer._replace(depth=0))
    elif pointer.depth in (1, given.depth) and given.depth:
        yield Slot(Way.VALUE, pointer)
        if given == Type(Scalar.INT, 1) and not pointer.is_real:
            yield Slot(Way.TO_MINUS_ONE, pointer)


def _measures(step: Step) -> list[Slots]:
    """The lengths that may go with the arguments: of none, of every list, or of the first."""
    sized = [(number, given) for number, given in enumerate(step, 1) if _pointers(given)]
    lists = [(number, given) for number, given in sized if given.depth]
    choices: list[Slots] = [()]
    for group in lists, lists[:1], sized, sized[:1]:
        lengths = [Slot(Way.LENGTH, number=number) for number, _ in group]
        widths = [Slot(Way.WIDTH, number=n) for n, given in group if _pointers(given) > 1]
        choices += [tuple(lengths), (*lengths, *widths), (*widths, *lengths)]
    return list(dict.fromkeys(choices))


def _out_slot(declared: CType | None, answer: Type) -> Slot | None:
    natural = _natural(answer)
    declared = declared or natural._replace(depth=max(natural.depth, 1))
    if not declared.depth:
        return None
    pointer = _pointed_to(declared, answer)
    is_one_number = answer.scalar in (*NUMBERS, Scalar.BOOL) and not answer.depth
    if is_one_number and pointer.depth == 1 and not pointer.is_narrow:
        return Slot(Way.ADDRESS, pointer.inner, is_out=True)
    return Slot(Way.VALUE, pointer, is_out=True)


def _fillings(step: Step, parameters: Sequence[CType | None], is_lenient: bool) -> Iterator[Slots]:
    """The arguments in order, with lengths anywhere among them, in the first few parameters."""
    for measures in _measures(step):
        count = len(step) + len(measures)
        if count > len(parameters):
            continue
        for places in combinations(reversed(range(count)), len(measures)):
            if any((parameters[place] or INT).depth for place in places):
                continue
            given, measure = iter(step), iter(measures)
            options = [
                [next(measure)]
                if place in places
                else _slots_for(next(given), declared, is_lenient)
                for place, declared in enumerate(parameters[:count])
            ]
            for slots in product(*options):
                if not measures or all(slot.way != Way.TO_MINUS_ONE for slot in slots):
                    yield slots


def _returning(slots: Slots, result: CType | None, answer: Type) -> Iterator[Layout]:
    """Each way to read the result. Golfers return even a string as the int that is implied."""
    yield Layout(slots)
    if not result or result == VOID:
        return
    if answer.depth and result.depth:
        counters = (n for n, slot in enumerate(slots, 1) if slot.type == INT)
        yield from (Layout(slots, counter=n) for n in counters if slots[n - 1].way != Way.ADDRESS)
    elif answer.scalar in TEXTS and not (answer.depth or result.is_real):
        if not result.depth:
            casts = ("char", "char*") if answer.scalar == Scalar.CHAR else ("char*",)
            yield from (Layout(slots, as_text=cast) for cast in casts)
        elif result.depth == 1 and not result.is_narrow:
            yield from (Layout(slots, as_text=cast) for cast in ("char*", "wide"))


def _layouts(definition: Routine, step: Step, answer: Type, is_lenient: bool) -> list[Layout]:
    parameters, found = definition.parameters, list[Layout]()
    for slots in islice(_fillings(step, parameters, is_lenient), MOST_PER_PATTERN):
        found += _returning(slots, definition.result, answer)
        if parameters[len(slots) :] and (out := _out_slot(parameters[len(slots)], answer)):
            found.append(Layout((*slots, out)))
    if parameters and (out := _out_slot(parameters[0], answer)):
        fillings = islice(_fillings(step, parameters[1:], is_lenient), MOST_PER_PATTERN)
        found += (Layout((out, *slots)) for slots in fillings if slots)
    fewest = len(parameters) if definition.is_macro else 0  # a macro has no free variables
    return [layout for layout in found if len(layout.slots) >= fewest]


def without_arguments(definition: Routine, answer: Type) -> list[Layout]:
    """For a function that reads stdin, or prints for ever."""
    return [layout for layout in _layouts(definition, (), answer, False) if not layout.slots]


def _has_text(pattern: Pattern) -> bool:
    return any(given.scalar in TEXTS for given in pattern[0])


def layouts_of(
    definition: Routine, patterns: Sequence[Pattern], answer: Type
) -> dict[Pattern, list[Layout]]:
    """For each pattern. C has no currying, and loose fits are for when there is no other."""
    found: dict[Pattern, list[Layout]] = {}
    for is_lenient in False, True:
        found = {p: _layouts(definition, p[0], answer, is_lenient) for p in patterns if len(p) == 1}
        if any(found.values()):
            break
    if answer.scalar in TEXTS:  # wide text, unlike a list of codes, can be made longer or shorter
        return found
    # What takes numbers treats characters as their codes, and so has not been given text.
    numeric = {layout for p, layouts in found.items() if not _has_text(p) for layout in layouts}
    return {
        pattern: [layout for layout in layouts if not (_has_text(pattern) and layout in numeric)]
        for pattern, layouts in found.items()
    }
