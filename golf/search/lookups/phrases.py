"""Pieces of source code, and the ways of writing them that the languages share."""

import re
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from golf.search.grammar import Precedence

FILLER = "x"  # stands in a string at a place where any character will do
FIRST_SURROGATE = 0xD800  # every code point below this is one unit of UTF-16, and has a UTF-8 form
LAST_ASCII = 127
DIGITS = string.digits + string.ascii_lowercase  # of base 36
SLICES = range(1, 10)  # the ends of a slice that take one digit
LINE_ENDS = {"\n": r"\n", "\r": r"\r"}


class Phrase(NamedTuple):
    """An expression, and how tightly its outermost operator binds."""

    text: str
    precedence: Precedence = Precedence.ATOM

    def bracketed_for(self, needed: int) -> str:
        """Return the text, in brackets if it binds less tightly than is needed."""
        return self.text if self.precedence >= needed else f"({self.text})"

    def followed_by(self, symbol: str, right: "Phrase | int") -> "Phrase":
        """Return this phrase with an operator and its right operand, and any brackets needed."""
        precedence = PRECEDENCES[symbol]
        if isinstance(right, int):
            right = Phrase(str(right))
        return Phrase(
            self.bracketed_for(precedence) + symbol + right.bracketed_for(precedence + 1),
            precedence,
        )

    def plus(self, number: int) -> "Phrase":
        if number == 0:
            return self
        return self.followed_by("+" if number > 0 else "-", abs(number))

    def times(self, number: int) -> "Phrase":
        return self if number == 1 else self.followed_by("*", number)


NO_HASH = Phrase("", Precedence.PRODUCT)  # stands for a hash, to measure what is around it
PRECEDENCES = {
    **dict.fromkeys(["*", "/", "//", "%"], Precedence.PRODUCT),
    **dict.fromkeys(["+", "-"], Precedence.SUM),
    ">>": Precedence.SHIFT,
    "&": Precedence.BIT_AND,
    "^": Precedence.BIT_XOR,
    "|": Precedence.BIT_OR,
}


def size(text: str) -> int:
    return len(text.encode())


def cost(text: str) -> tuple[int, bool]:
    """Rank texts by their bytes, and at equal size put a printable one first."""
    return size(text), not text.isprintable()


def shortest(texts: Iterable[str]) -> str:
    return min(texts, key=cost)


def integer(number: int) -> str:
    """Write a number in decimal, or in hexadecimal where that is shorter."""
    if number.bit_length() > 64:  # Python refuses to write a very long decimal
        return hex(number)
    return min(str(number), hex(number), key=len)


def quoted(text: str, quote: str, escapes: Mapping[str, str], long_nul: str) -> str:
    r"""Write a string with few escapes. A NUL is \0, or `long_nul` where a digit follows it."""
    text = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    for raw, escape in escapes.items():
        text = text.replace(raw, escape)
    text = re.sub("\0(?=[0-9])", lambda _: long_nul, text).replace("\0", r"\0")
    return quote + text + quote


def characters(numbers: Iterable[int | None]) -> str:
    """Return the string with these code points, and a filler for each None."""
    return "".join([FILLER if number is None else chr(number) for number in numbers])


def packed(digits: Iterable[int | None], base: int) -> int:
    """Return the number with these digits, of which the first is the least significant."""
    number = 0
    for digit in reversed(list(digits)):
        number = number * base + (digit or 0)
    return number


def bits_of(number: str, index: Phrase, width: int) -> Phrase:
    """Read one field of a number, as in `228>>n*2&3`."""
    return Phrase(number).followed_by(">>", index.times(width)).followed_by("&", 2**width - 1)


def highest_of(slots: Iterable[int | None]) -> int:
    return max(slot or 0 for slot in slots)


def field_width(highest: int) -> int:
    """Return how many bits a field needs, to hold any number up to this."""
    return max(1, highest.bit_length())


def shared_characters(
    slots: Sequence[int | None], index: Phrase, width: int, read: Callable[[str, Phrase, int], str]
) -> Iterator[Phrase]:
    """Yield a string with several fields in each character, as in `b"Az"[n//7]>>n%7&1`.

    `read(text, index, count)` writes the code that fetches a character: `b"Az"[n//7]` here.
    """
    count = LAST_ASCII.bit_length() // width
    if count > 1:
        mask = 2**width - 1
        # A gap is filled with ones, since a character of only zeros would be an escape.
        fields = [mask if slot is None else slot for slot in slots]
        groups = [fields[start : start + count] for start in range(0, len(fields), count)]
        text = characters(packed(group, 2**width) for group in groups)
        yield bits_of(read(text, index, count), index.followed_by("%", count), width)


def square(base: Phrase, exponent: int) -> Iterator[Phrase]:
    """Yield a power as a product, if it is a square."""
    if exponent == 2:
        yield base.followed_by("*", base)


def separator(words: Iterable[str]) -> str | None:
    """Return a character that none of the words holds, and a digit if one will do."""
    used = set("".join(words))
    return next((mark for mark in "0123456789 ,;|~#@" if mark not in used), None)
