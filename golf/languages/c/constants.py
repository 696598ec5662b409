"""Values written as C, for the calls in a footer."""

import math
from collections.abc import Sequence
from typing import Any

from golf.languages.c.definitions import CType
from golf.languages.c.layouts import Slot, Way

ESCAPES = {'"': r"\"", "\\": r"\\", "\n": r"\n", "\t": r"\t"}
# A string's array is this much longer, so that an entry can append. The driver's is as roomy.
SPARE_ITEMS = 1024
ITEMS_PER_CHARACTER = 8


def string(text: str) -> str:
    """Return a string literal. It is all ASCII, with any other byte of UTF-8 in octal."""
    characters = _bytes(text).decode("latin-1")
    return '"' + "".join(map(_in_a_string, characters)) + '"'


def scalar(value: Any, type_: CType) -> str:
    """Return a number, a boolean or a character, as a constant for a variable of this type."""
    if isinstance(value, str):
        is_plain = _is_printable(value) and value not in "'\\"
        return f"'{value}'" if is_plain else str(ord(value))
    if isinstance(value, float):
        return _real(value)
    return _integer(value, type_)


def declaration(name: str, slot: Slot, value: Any) -> str:
    """Return the declaration of a variable that holds the value, such as `int a[] = {1, 2, 0};`."""
    if not slot.type.depth:
        return f"{slot.type} {name} = {scalar(value, slot.type)};"
    item = slot.type.inner
    size = SPARE_ITEMS + ITEMS_PER_CHARACTER * len(value) if isinstance(value, str) else ""
    # An int cannot hold an address on the stack.
    storage = "static " if slot.way == Way.AS_INT and not item.depth else ""
    return f"{storage}{item} {name}[{size}] = {{{_items(value, item, slot.end)}}};"


def length(way: Way, value: Any, type_: CType) -> int:
    """Return how many items the value has in C, or its first row if the way is WIDTH."""
    if way == Way.WIDTH and value:
        value = value[0]
    if isinstance(value, str) and type_.has_byte_items:
        return len(_bytes(value))
    return len(value)


def flattened(items: Sequence[Any]) -> list[Any]:
    """Return [1, 2, 3] for [[1, 2], [3]]."""
    flat = []
    for item in items:
        if isinstance(item, list):
            flat += flattened(item)
        else:
            flat.append(item)
    return flat


def _items(value: Any, item: CType, end: int = 0) -> str:
    """Return what goes between the braces of an array of such items."""
    if isinstance(value, str) and item.has_byte_items:
        return string(value)
    if not isinstance(value, list | str):
        return scalar(value, item)
    if item.depth:
        parts = [f"({item.inner}[]){{{_items(row, item.inner)}}}" for row in value]
    else:
        parts = [scalar(part, item) for part in flattened(value)]
    return ", ".join([*parts, str(end)])


def _real(number: float) -> str:
    """Return a constant that needs no header, as NAN and INFINITY would."""
    if math.isnan(number):
        return "(0 / 0.)"
    if math.isinf(number):
        return f"({math.copysign(1, number)} / 0.)"
    return repr(number)


def _integer(number: int, type_: CType) -> str:
    """Return a constant. C has none of over 64 bits, so a larger one is built from its halves."""
    if abs(number) < 2**63:
        return str(int(number))
    if type_.is_real:
        return f"{number}."
    high, low = divmod(number % 2**128, 2**64)
    return f"((__int128){high}u << 64 | {low}u)" if high else f"{low}u"


def _in_a_string(character: str) -> str:
    if character in ESCAPES:
        return ESCAPES[character]
    return character if _is_printable(character) else f"\\{ord(character):03o}"


def _is_printable(character: str) -> bool:
    return " " <= character <= "~"


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
