"""What the search for lookups needs to know of a language."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from golf.search.lookups.phrases import Phrase

Cell = int | str
Columns = Mapping[str, Sequence[Cell]]
# In a row's answer, and in a container's slot, None means that anything will do.
Answers = Sequence[Cell | None]

# These are for `folded`. The moduli are primes, and a longer one tells more texts apart.
FOLD_MULTIPLIER = 99
FOLD_MODULI = (997, 99_991, 9_999_991)


class Key(NamedTuple):
    """An expression that makes a number of a row, and its value on each.

    One such is `int(s,36)`. A key that has been hashed, as in `int(s,36)%31`, is a key too.
    """

    phrase: Phrase
    values: tuple[int, ...]


class Needle(NamedTuple):
    """An expression that makes one character of a row, such as `s[2]`, and its value on each."""

    text: str
    characters: Sequence[str]


class Finder(Protocol):
    """How a language looks for a character in a string."""

    def text_needles(self, name: str, texts: Sequence[str]) -> Iterator[Needle]:
        """Yield the ways to take one character of a variable that holds text."""

    def number_needle(self, key: Key) -> Needle:
        """Make a character of a number that is a code point."""

    def position(self, haystack: str, needle: Needle) -> Phrase:
        """Write the place of a needle in a string, which is -1 if it is not there."""


class Dialect(Protocol):
    """A container is an expression that gives `slots[index]`, such as `b"abc"[n%3]`."""

    # No sum or product that is written may be larger than this.
    largest_result: float
    # No literal may be larger than this.
    largest_literal: float
    # Whether `-1%3` is 2, so that a negative key can be hashed as it is.
    has_floor_remainder: bool
    # The functions that lookups may call. A variable of the same name would hide one.
    functions: Collection[str]

    @property
    def finder(self) -> Finder | None:
        """This is None if the language has no short way to search a string."""

    def literal(self, value: Cell) -> str:
        """Write a number or a string."""

    def fallback(self, columns: Columns, answers: Sequence[Cell]) -> str:
        """Write an expression that spells out the rows, which is possible for every table."""

    def quotient(self, dividend: Phrase, divisor: int) -> Phrase:
        """Write a division that rounds down, of a number that is not negative."""

    def powers(self, base: Phrase, exponent: int) -> Iterator[Phrase]:
        """Yield the ways to write a power that are sure to be exact."""

    def text_keys(self, name: str, texts: Sequence[str]) -> Iterator[Key]:
        """Yield the ways to make a number of a variable that holds text."""

    def number_containers(self, slots: Sequence[int | None], index: Phrase) -> Iterator[Phrase]:
        """Yield the containers for numbers that are not negative."""

    def text_containers(self, slots: Sequence[str | None], index: Phrase) -> Iterator[Phrase]:
        """Yield the containers for text."""

    def listed(self, slots: Answers, index: Phrase) -> Phrase:
        """Write the container that holds any answers, which is a plain list."""


def places(texts: Sequence[Sequence[object]]) -> range:
    """Return the first few indexes that all of the texts have."""
    one_digit = 10
    return range(min(one_digit, *map(len, texts)))


def folded(codes: Iterable[int], modulus: int) -> int:
    """Return a hash of a whole text, for a language that has no shorter way to read all of it."""
    total = 0
    for code in codes:
        total = total * FOLD_MULTIPLIER % modulus + code
    return total
