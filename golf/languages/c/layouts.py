"""How a call fills a function's parameters and reads its result, and how that is written down.

A *layout* has a *slot* for each parameter that it fills. Any parameters left over are *spare*:
golfers declare those only to have local variables. A layout is written as a signature's `types`:

    int*,len(1),int   passes a list, the length of that first argument, and a number
    int,out=char*     passes a number, and a buffer in which the function leaves its answer
    g:int             calls `g`, rather than the likeliest of the entry's functions
    int->char*        reads the result as a string, though it is not declared as one
    int->[1]          reads as many items from the result as the first parameter says
"""

import re
from enum import Enum, StrEnum
from typing import NamedTuple

from golf.languages.c.definitions import INT, CType
from golf.languages.wire import Measure, Signature

OUT = "out="
MEASURE = r"len\((?P<number>\d+)(?P<of_a_row>\[0\])?\)"


class Way(Enum):
    """How a parameter is filled. Each value is the format of its part of `types`."""

    VALUE = "{type}"  # an array ends with a zero
    TO_MINUS_ONE = "{type}..-1"  # an array that ends with -1
    ADDRESS = "&{type}"  # of a number
    AS_INT = "(int){type}"  # a pointer, where the parameter has no declared type
    LENGTH = "len({number})"
    WIDTH = "len({number}[0])"  # the length of its first row


class AsText(StrEnum):
    """How a result is read as text, though its declared type is not that."""

    NO = ""
    CHARACTER = "char"  # it is a character's code
    STRING = "char*"  # it is a string's address
    WIDE = "wide"  # it points to characters that are wider than a byte


class Slot(NamedTuple):
    """What one parameter is given."""

    way: Way
    type: CType = INT
    number: int = 0  # of the argument that is measured, from 1
    is_out: bool = False  # it is no argument, but a place for the answer

    def __str__(self) -> str:
        text = self.way.value.format(type=self.type, number=self.number)
        return OUT + text if self.is_out else text

    @staticmethod
    def parse(text: str) -> "Slot":
        if measure := re.fullmatch(MEASURE, text):
            way = Way.WIDTH if measure["of_a_row"] else Way.LENGTH
            return Slot(way, number=int(measure["number"]))
        is_out = text.startswith(OUT)
        text = text.removeprefix(OUT)
        for way in (Way.TO_MINUS_ONE, Way.ADDRESS, Way.AS_INT):
            before, _, after = way.value.partition("{type}")
            if text.startswith(before) and text.endswith(after):
                bare = text.removeprefix(before).removesuffix(after)
                return Slot(way, CType.parse(bare), is_out=is_out)
        return Slot(Way.VALUE, CType.parse(text), is_out=is_out)

    @property
    def end(self) -> int:
        """The number that follows the items of an array."""
        return -1 if self.way == Way.TO_MINUS_ONE else 0

    @property
    def is_measure(self) -> bool:
        """Whether it gets the length or the width of an argument, and not the argument itself."""
        return self.way in (Way.LENGTH, Way.WIDTH)

    @property
    def measure(self) -> Measure:
        return Measure(self.number - 1, is_of_rows=self.way == Way.WIDTH)


Slots = tuple[Slot, ...]


class Layout(NamedTuple):
    """One way to call a function.

    A *place* is the index of a parameter, and a *position* that of an argument. They can differ:
    in `len(1),int*` the list has place 1 and position 0.
    """

    slots: Slots
    name: str = ""  # of the function, unless it is the likeliest one
    as_text: AsText = AsText.NO
    counter: int | None = None  # the place of the parameter that says how many items are returned

    def __str__(self) -> str:
        text = ",".join(map(str, self.slots))
        if self.name:
            text = f"{self.name}:{text}"
        if self.counter is not None:
            return f"{text}->[{self.counter + 1}]"
        return f"{text}->{self.as_text}" if self.as_text else text

    @staticmethod
    def parse(types: str) -> "Layout":
        name, _, rest = types.rpartition(":")
        parameters, _, result = rest.partition("->")
        slots = tuple(Slot.parse(text) for text in parameters.split(",") if text)
        if result.startswith("["):
            return Layout(slots, name, counter=int(result.strip("[]")) - 1)
        return Layout(slots, name, AsText(result))

    @property
    def places(self) -> list[int]:
        """The place of each argument in turn, and then that of any out-pointer."""
        filled = (place for place, slot in enumerate(self.slots) if not slot.is_measure)
        return sorted(filled, key=lambda place: self.slots[place].is_out)

    @property
    def signature(self) -> Signature:
        places = self.places
        by_address = []
        counted_by = None
        for position, place in enumerate(places):
            if self.slots[place].way == Way.ADDRESS:
                by_address.append(position)
            if place == self.counter:
                counted_by = position
        return Signature(
            types=str(self),
            has_out_pointer=any(slot.is_out for slot in self.slots),
            by_address=tuple(by_address),
            measures=tuple(slot.measure for slot in self.slots if slot.is_measure),
            counted_by=counted_by,
        )
