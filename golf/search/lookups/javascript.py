"""How lookups are written in JavaScript."""

import re
import string
import struct
from collections.abc import Collection, Iterator, Sequence

from golf.search.grammar import JAVASCRIPT, WIDE, Precedence
from golf.search.lookups import conditions, phrases
from golf.search.lookups.dialect import (
    FOLD_MODULI,
    FOLD_MULTIPLIER,
    Answers,
    Cell,
    Columns,
    Key,
    Needle,
    folded,
    places,
)
from golf.search.lookups.phrases import DIGITS, FILLER, FIRST_SURROGATE, SLICES, Phrase, shortest

SAFE_BITS = 31  # a bit operator cuts its operands to 32 bits, of which one is the sign
MOST_BITS = 10_000  # of a BigInt; a longer one is slow to work out
TEMPLATE_ESCAPES = {"\r": r"\r", "${": r"\${"}


class JavaScriptFinder:
    def text_needles(self, name: str, texts: Sequence[str]) -> Iterator[Needle]:
        if not _has_one_unit_each("".join(texts)):
            return
        if all(len(text) == 1 for text in texts):
            yield Needle(name, texts)
        for place in places(texts):
            yield Needle(f"{name}[{place}]", [text[place] for text in texts])

    def number_needle(self, key: Key) -> Needle:
        return Needle(f"String.fromCharCode({key.phrase.text})", phrases.characters(key.values))

    def position(self, haystack: str, needle: Needle) -> Phrase:
        # `search` takes a pattern, in which only a letter or a digit is sure to stand for itself.
        method = "search" if all(map(str.isalnum, needle.characters)) else "indexOf"
        return Phrase(f"{_string(haystack)}.{method}({needle.text})")


class JavaScriptDialect:
    largest_result = WIDE
    largest_literal = JAVASCRIPT.largest_integer
    has_floor_remainder = False
    functions: Collection[str] = ("BigInt", "Number", "parseInt")
    finder = JavaScriptFinder()

    def literal(self, value: Cell) -> str:
        return _string(value) if isinstance(value, str) else phrases.integer(value)

    def fallback(self, columns: Columns, answers: Sequence[Cell]) -> str:
        def equals(name: str, value: Cell) -> str:
            return f"{name}=={self.literal(value)}"

        return conditions.chain(columns, answers, equals, self.literal)

    def quotient(self, dividend: Phrase, divisor: int) -> Phrase:
        return dividend.followed_by("/", divisor).followed_by("|", 0)

    def powers(self, base: Phrase, exponent: int) -> Iterator[Phrase]:
        return phrases.square(base, exponent)

    def text_keys(self, name: str, texts: Sequence[str]) -> Iterator[Key]:
        units = [_units(text) for text in texts]
        yield Key(Phrase(f"{name}.length"), tuple(map(len, units)))
        for place in places(units):
            codes = tuple(text[place] for text in units)
            yield Key(Phrase(f"{name}.charCodeAt({place or ''})"), codes)
        for base in range(len(DIGITS), 10, -1):
            yield from _parsed(name, texts, base)
        if all(map(str.isascii, texts)):
            for end in SLICES:
                yield from _parsed(f"{name}.slice(0,{end})", [text[:end] for text in texts])
                yield from _parsed(f"{name}.slice({end})", [text[end:] for text in texts])
                yield from _parsed(f"{name}.slice(-{end})", [text[-end:] for text in texts])
        for modulus in FOLD_MODULI:
            form = f"[...{name}].reduce((h,c)=>h*{FOLD_MULTIPLIER}%{modulus}+c.codePointAt(),0)"
            yield Key(Phrase(form), tuple(folded(map(ord, text), modulus) for text in texts))

    def number_containers(self, slots: Sequence[int | None], index: Phrase) -> Iterator[Phrase]:
        highest = phrases.highest_of(slots)
        if highest < len(string.digits):
            digits = "".join(str(slot or 0) for slot in slots)
            yield Phrase(f'+"{digits}"[{index.text}]', Precedence.PREFIX)
        if highest < FIRST_SURROGATE:
            yield Phrase(f"{_string(phrases.characters(slots))}.charCodeAt({index.text})")
        width = phrases.field_width(highest)
        yield from phrases.shared_characters(slots, index, width, _character_for)
        if width * len(slots) <= MOST_BITS:
            number = phrases.integer(phrases.packed(slots, 2**width))
            if width * len(slots) <= SAFE_BITS:
                yield phrases.bits_of(number, index, width)
            else:
                shift = index.times(width).text
                yield Phrase(f"Number({number}n>>BigInt({shift})&{2**width - 1}n)")

    def text_containers(self, slots: Sequence[str | None], index: Phrase) -> Iterator[Phrase]:
        words = [slot for slot in slots if slot is not None]
        width = len(words[0])
        if all(len(word) == width and _has_one_unit_each(word) for word in words):
            joined = _string("".join(slot or FILLER * width for slot in slots))
            if width == 1:
                yield Phrase(f"{joined}[{index.text}]")
            else:
                yield Phrase(f"{joined}.substr({index.times(width).text},{width})")
        if mark := phrases.separator(words):
            joined = _string(mark.join(slot or "" for slot in slots))
            yield Phrase(f"{joined}.split`{mark}`[{index.text}]")

    def listed(self, slots: Answers, index: Phrase) -> Phrase:
        # An empty place gives undefined, which only a row that takes any answer can read.
        items = ",".join("" if slot is None else self.literal(slot) for slot in slots)
        return Phrase(f"[{items}][{index.text}]")


def _string(text: str) -> str:
    plain = [phrases.quoted(text, quote, phrases.LINE_ENDS, r"\x00") for quote in "\"'"]
    return shortest([*plain, phrases.quoted(text, "`", TEMPLATE_ESCAPES, r"\x00")])


def _character_for(text: str, index: Phrase, count: int) -> str:
    """Write the code of the character that holds a slot, where each holds `count` of them."""
    return f"{_string(text)}.charCodeAt({index.followed_by('/', count).text})"


def _units(text: str) -> tuple[int, ...]:
    """Return the UTF-16 code units of a text, which are what JavaScript indexes and counts."""
    data = text.encode("utf-16-le")
    return struct.unpack(f"<{len(data) // 2}H", data)


def _has_one_unit_each(text: str) -> bool:
    return len(_units(text)) == len(text)


def _parsed(form: str, texts: Sequence[str], base: int = len(DIGITS)) -> Iterator[Key]:
    """Yield a call of parseInt, if it is exact on every text. It stops at what is not a digit."""
    leading_digits = re.compile(f"(?!0x)[{DIGITS[:base]}]+", re.IGNORECASE | re.ASCII)
    values = []
    for text in texts:
        match = leading_digits.match(text)
        if not match or base ** len(match[0]) > WIDE:
            return
        values.append(int(match[0], base))
    yield Key(Phrase(f"parseInt({form},{base})"), tuple(values))
