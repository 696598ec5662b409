"""How lookups are written in Python."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from statistics import mode

from golf.search.grammar import PYTHON, Precedence
from golf.search.lookups import phrases
from golf.search.lookups.dialect import Answers, Cell, Columns, Key, Needle, places
from golf.search.lookups.phrases import (
    DIGITS,
    FILLER,
    FIRST_SURROGATE,
    LAST_ASCII,
    SLICES,
    Phrase,
    shortest,
)

MOST_BITS = 10_000  # of a packed number; a longer one is slow to write in base 36


class PythonFinder:
    def text_needles(self, name: str, texts: Sequence[str]) -> Iterator[Needle]:
        if all(len(text) == 1 for text in texts):
            yield Needle(name, texts)
        for place in places(texts):
            for index in place, ~place:
                yield Needle(f"{name}[{index}]", [text[index] for text in texts])

    def number_needle(self, key: Key) -> Needle:
        return Needle(f"chr({key.phrase.text})", phrases.characters(key.values))

    def position(self, haystack: str, needle: Needle) -> Phrase:
        return Phrase(f"{_string(haystack)}.find({needle.text})")


class PythonDialect:
    largest_result = PYTHON.largest_integer
    largest_literal = PYTHON.largest_integer
    has_floor_remainder = True
    functions: Collection[str] = ("chr", "int", "len", "ord", "sum")
    finder = PythonFinder()

    def literal(self, value: Cell) -> str:
        return _string(value) if isinstance(value, str) else phrases.integer(value)

    def fallback(self, columns: Columns, answers: Sequence[Cell]) -> str:
        def grouped(parts: Sequence[str]) -> str:
            return parts[0] if len(parts) == 1 else f"({','.join(parts)})"

        items = []
        for row, answer in zip(zip(*columns.values(), strict=True), answers, strict=True):
            key = grouped([self.literal(cell) for cell in row])
            items.append((f"{key}:{self.literal(answer)}", answer))
        usual = mode(answers)
        every = ",".join(item for item, _ in items)
        unusual = ",".join(item for item, answer in items if answer != usual)
        indexed = f"{{{every}}}[{','.join(columns)}]"
        with_default = f"{{{unusual}}}.get({grouped(list(columns))},{self.literal(usual)})"
        return shortest([indexed, with_default])

    def quotient(self, dividend: Phrase, divisor: int) -> Phrase:
        return dividend.followed_by("//", divisor)

    def powers(self, base: Phrase, exponent: int) -> Iterator[Phrase]:
        yield from phrases.square(base, exponent)
        yield Phrase(f"{base.bracketed_for(Precedence.ATOM)}**{exponent}", Precedence.PYTHON_POWER)

    def text_keys(self, name: str, texts: Sequence[str]) -> Iterator[Key]:
        for needle in self.finder.text_needles(name, texts):
            yield Key(Phrase(f"ord({needle.text})"), tuple(map(ord, needle.characters)))
        for form, read in _readings(name):
            with suppress(ValueError):
                yield Key(Phrase(form), tuple(map(read, texts)))

    def number_containers(self, slots: Sequence[int | None], index: Phrase) -> Iterator[Phrase]:
        highest = phrases.highest_of(slots)
        if highest <= LAST_ASCII:
            yield Phrase(f"b{_string(phrases.characters(slots))}[{index.text}]")
        elif highest < FIRST_SURROGATE:
            yield Phrase(f"ord({_string(phrases.characters(slots))}[{index.text}])")
        width = phrases.field_width(highest)
        yield from phrases.shared_characters(slots, index, width, _character_for)
        if width * len(slots) <= MOST_BITS:
            yield phrases.bits_of(_large(phrases.packed(slots, 2**width)), index, width)
            base = highest + 1
            number = _large(phrases.packed(slots, base))
            power = Phrase(f"{base}**{index.bracketed_for(Precedence.ATOM)}")
            yield Phrase(number).followed_by("//", power).followed_by("%", base)

    def text_containers(self, slots: Sequence[str | None], index: Phrase) -> Iterator[Phrase]:
        words = [slot for slot in slots if slot is not None]
        if all(len(word) == 1 for word in words):
            joined = "".join(slot or FILLER for slot in slots)
            yield Phrase(f"{_string(joined)}[{index.text}]")
        yield from _strides(slots, index)
        if all(word.split() == [word] for word in words):
            joined = " ".join(slot or FILLER for slot in slots)
            yield Phrase(f"{_string(joined)}.split()[{index.text}]")
        if mark := phrases.separator(words):
            joined = mark.join(slot or "" for slot in slots)
            yield Phrase(f'{_string(joined)}.split("{mark}")[{index.text}]')

    def listed(self, slots: Answers, index: Phrase) -> Phrase:
        items = ",".join(self.literal(0 if slot is None else slot) for slot in slots)
        return Phrase(f"[{items}][{index.text}]")


def _string(text: str) -> str:
    return shortest(phrases.quoted(text, quote, phrases.LINE_ENDS, r"\x00") for quote in "\"'")


def _character_for(text: str, index: Phrase, count: int) -> str:
    """Write the code of the character that holds a slot, where each holds `count` of them."""
    return f"b{_string(text)}[{index.followed_by('//', count).text}]"


def _large(number: int) -> str:
    """Write a number as a literal, or in base 36 where that is shorter."""
    digits = ""
    rest = number
    while rest:
        rest, digit = divmod(rest, len(DIGITS))
        digits = DIGITS[digit] + digits
    return min(phrases.integer(number), f'int("{digits or 0}",36)', key=len)


def _readings(name: str) -> Iterator[tuple[str, Callable[[str], int]]]:
    """Yield expressions that read a text as a number, each with a function that does the same."""
    yield f"len({name})", len
    yield f"int({name})", int
    for base in range(len(DIGITS), 10, -1):
        yield f"int({name},{base})", partial(int, base=base)
    for end in SLICES:
        yield f"int({name}[:{end}],36)", partial(_in_base_36, slice(end))
        yield f"int({name}[{end}:],36)", partial(_in_base_36, slice(end, None))
        yield f"int({name}[-{end}:],36)", partial(_in_base_36, slice(-end, None))
    yield f"sum({name}.encode())", lambda text: sum(text.encode())
    yield f"int({name}.encode().hex(),16)", lambda text: int(text.encode().hex(), 16)
    yield f'int("1"+{name}.encode().hex(),16)', lambda text: int("1" + text.encode().hex(), 16)


def _in_base_36(part: slice, text: str) -> int:
    return int(text[part], 36)


def _strides(slots: Sequence[str | None], index: Phrase) -> Iterator[Phrase]:
    """Yield a string whose words are interleaved, as in `"yneos"[n::2]`, if one is possible."""
    step = len(slots)
    width = max(len(slot or "") for slot in slots)
    padded = [(slot or "").ljust(width) for slot in slots]
    woven = "".join(map("".join, zip(*padded, strict=True))).rstrip(" ")
    read = [(woven[place::step], slot) for place, slot in enumerate(slots) if slot is not None]
    text = f"{_string(woven)}[{index.text}::{step}]"
    if all(got == wanted for got, wanted in read):
        yield Phrase(text)
    elif all(got.strip() == wanted for got, wanted in read):
        yield Phrase(f"{text}.strip()")
