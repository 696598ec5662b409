"""How lookups are written in C. Text is a `char*` in UTF-8, and a number an `int` or `long`."""

from collections.abc import Collection, Iterator, Sequence

from golf.search.grammar import INT_MAX, C, Precedence
from golf.search.lookups import conditions, phrases
from golf.search.lookups.dialect import (
    FOLD_MODULI,
    FOLD_MULTIPLIER,
    Answers,
    Cell,
    Columns,
    Key,
    folded,
    places,
)
from golf.search.lookups.phrases import FILLER, FIRST_SURROGATE, LAST_ASCII, Phrase

INT_BITS = 31  # without the sign
LONG_BITS = 63
INT_BYTES = 4


class CDialect:
    largest_result = INT_MAX
    largest_literal = C.largest_integer
    has_floor_remainder = False
    functions: Collection[str] = ("strcmp", "strlen")
    finder = None  # strchr gives an address, and not a place

    def literal(self, value: Cell) -> str:
        # A hexadecimal literal may be unsigned, and a decimal one never is.
        return _string(value) if isinstance(value, str) else str(value)

    def fallback(self, columns: Columns, answers: Sequence[Cell]) -> str:
        def equals(name: str, value: Cell) -> str:
            if isinstance(value, str):
                return f"!strcmp({name},{_string(value)})"
            return f"{name}=={value}"

        return conditions.chain(columns, answers, equals, self.literal)

    def quotient(self, dividend: Phrase, divisor: int) -> Phrase:
        return dividend.followed_by("/", divisor)

    def powers(self, base: Phrase, exponent: int) -> Iterator[Phrase]:
        return phrases.square(base, exponent)

    def text_keys(self, name: str, texts: Sequence[str]) -> Iterator[Key]:
        encoded = [text.encode() for text in texts]
        ended = [data + b"\0" for data in encoded]
        for place in places(ended):
            form = f"{name}[{place}]" if place else f"*{name}"
            yield _byte(form, [data[place] for data in ended])
        for place in places(encoded):
            form = f"{name}[strlen({name})-{place + 1}]"
            yield _byte(form, [data[~place] for data in encoded])
        yield Key(Phrase(f"(int)strlen({name})", Precedence.PREFIX), tuple(map(len, encoded)))
        if all(len(data) >= INT_BYTES for data in ended):
            words = [int.from_bytes(data[:INT_BYTES], "little", signed=True) for data in ended]
            yield Key(Phrase(f"*(int*){name}", Precedence.PREFIX), tuple(words))
        for modulus in FOLD_MODULI:
            yield Key(_folding(name, modulus), tuple(folded(data, modulus) for data in encoded))

    def number_containers(self, slots: Sequence[int | None], index: Phrase) -> Iterator[Phrase]:
        highest = phrases.highest_of(slots)
        if highest < FIRST_SURROGATE:
            prefix = "" if highest <= LAST_ASCII else "L"
            yield Phrase(f"{prefix}{_string(phrases.characters(slots))}[{index.text}]")
        width = phrases.field_width(highest)
        yield from phrases.shared_characters(slots, index, width, _character_for)
        if width * len(slots) <= LONG_BITS:
            number = phrases.packed(slots, 2**width)
            is_too_narrow = number <= INT_MAX and width * len(slots) > INT_BITS
            yield phrases.bits_of(f"{number}L" if is_too_narrow else str(number), index, width)

    def text_containers(self, slots: Sequence[str | None], index: Phrase) -> Iterator[Phrase]:
        ended = ["" if slot is None else slot + "\0" for slot in slots]
        width = max(map(phrases.size, ended))
        padded = [word + FILLER * (width - phrases.size(word)) for word in ended[:-1]]
        joined = "".join(padded) + (slots[-1] or "")
        yield Phrase(_string(joined)).followed_by("+", index.times(width))

    def listed(self, slots: Answers, index: Phrase) -> Phrase:
        if any(isinstance(slot, str) for slot in slots):
            kind = "char*"
        elif any(isinstance(slot, int) and abs(slot) > INT_MAX for slot in slots):
            kind = "long"
        else:
            kind = "int"
        items = ",".join(self.literal(0 if slot is None else slot) for slot in slots)
        return Phrase(f"({kind}[]){{{items}}}[{index.text}]")


def _string(text: str) -> str:
    return phrases.quoted(text, '"', phrases.LINE_ENDS, r"\000")


def _character_for(text: str, index: Phrase, count: int) -> str:
    """Write the code of the character that holds a slot, where each holds `count` of them."""
    return f"{_string(text)}[{index.followed_by('/', count).text}]"


def _folding(name: str, modulus: int) -> Phrase:
    """Write a hash of a whole text. A block inside an expression is an extension of GNU C."""
    total, cursor = ("t", "q") if name in ("h", "p") else ("h", "p")
    step = f"{total}={total}*{FOLD_MULTIPLIER}%{modulus}+(*{cursor}++&255)"
    return Phrase(f"({{int {total}=0;for(char*{cursor}={name};*{cursor};){step};{total};}})")


def _byte(form: str, values: Sequence[int]) -> Key:
    """Return the key for one byte of a text. Past ASCII, its sign depends on the processor."""
    phrase = Phrase(form, Precedence.PREFIX)
    if max(values) > LAST_ASCII:
        phrase = phrase.followed_by("&", 255)
    return Key(phrase, tuple(values))
