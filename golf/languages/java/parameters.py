"""The Java types that can hold an argument: which to try on a lambda, and which a method accepts.

A signature's `types` has commas between parameters, and bars between a curried lambda's lists.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from golf.languages.wire import NO_ARGUMENTS, Pattern, Signature
from golf.values import TEXTS, Scalar, Type

MOST_COMBINATIONS = 100  # for one pattern, as each is a class to compile

UNUSED = "Void"  # where there is nothing to pass, an unused parameter is a byte shorter than none

BIG_INTEGER, BIG_DECIMAL = "java.math.BigInteger", "java.math.BigDecimal"
BOXES = {"int": "Integer", "char": "Character"} | {
    name: name.title() for name in ("long", "double", "float", "short", "byte", "boolean")
}
USUAL = {
    Scalar.INT: ("int", "long", "double"),
    Scalar.LONG: ("long", "double", BIG_INTEGER),
    Scalar.BIG: (BIG_INTEGER, "double"),
    Scalar.FLOAT: ("double", "float"),
    Scalar.BOOL: ("boolean",),
    Scalar.CHAR: ("char", "String"),
    Scalar.STR: ("String",),
    Scalar.BYTES: ("byte[]",),
    Scalar.MIXED: ("Object",),
}
RARE = {
    Scalar.INT: ("Integer", BIG_INTEGER, "Long", "float", "Double"),
    Scalar.LONG: ("Long",),
    Scalar.FLOAT: ("Double", BIG_DECIMAL, "Float"),
    Scalar.BOOL: ("Boolean",),
    Scalar.CHAR: ("Character",),
    Scalar.STR: ("char[]", "StringBuffer", "StringBuilder"),
}
STREAMS = {"IntStream": "int", "LongStream": "long", "DoubleStream": "double"}
COLLECTIONS = (
    *("List", "Collection", "Iterable", "Stream", "Set", "Queue", "Deque"),
    *("ArrayList", "LinkedList", "Stack", "Vector", "ArrayDeque", "PriorityQueue"),
    *("HashSet", "TreeSet", "LinkedHashSet"),
)

_REALS = {"double", "Double", "float", "Float", "BigDecimal", "Number"}
_LONGS = {*_REALS, "long", "Long", "BigInteger"}
_STRINGS = {"String", "CharSequence", "StringBuffer", "StringBuilder", "char[]"}
HOLDERS = {
    Scalar.INT: {*_LONGS, "int", "Integer", "short", "Short"},
    Scalar.LONG: _LONGS,
    Scalar.BIG: {*_REALS, "BigInteger"},
    Scalar.FLOAT: _REALS,
    Scalar.BOOL: {"boolean", "Boolean"},
    Scalar.CHAR: {*_STRINGS, "char", "Character"} - {"char[]"},
    Scalar.STR: _STRINGS,
    Scalar.BYTES: {"byte[]"},
    Scalar.MIXED: set(),
}


class JavaType(NamedTuple):
    """As it is written: `java.util.List<Integer>` has the name List and the item Integer."""

    text: str

    @property
    def name(self) -> str:
        return re.sub(r"^[\w.]*\.|<.*>", "", self.text)

    @property
    def is_array(self) -> bool:
        return self.text.endswith("[]")

    @property
    def item(self) -> "JavaType | None":
        if self.is_array:
            return JavaType(self.text[:-2])
        if self.name in COLLECTIONS:
            written = re.sub(r"^\?( extends )?", "", self.text.partition("<")[2][:-1])
            return JavaType(written or "Object")
        return JavaType(STREAMS[self.name]) if self.name in STREAMS else None

    def holds(self, given: Type) -> bool:
        if self.name == "Object":
            return given.scalar != Scalar.BYTES
        if given.depth:
            inner = given._replace(depth=given.depth - 1)
            return self.item is not None and self.item.holds(inner)
        return self.name in HOLDERS[given.scalar]


def steps_of(types: str) -> list[list[JavaType]]:
    steps = (re.split(",(?! )", step) for step in types.split("|"))
    return [[JavaType(text) for text in step if text] for step in steps]


def _usual(given: Type, answer: Type) -> list[str]:
    # Whole numbers need be doubles only where the answer need not be whole.
    is_whole = given.scalar == Scalar.INT and answer.scalar not in (Scalar.FLOAT, Scalar.BOOL)
    items = [item for item in USUAL[given.scalar] if not (is_whole and item == "double")]
    arrays = [item + "[]" * given.depth for item in items]
    lists = ["java.util.List<" * given.depth + BOXES.get(i, i) + ">" * given.depth for i in items]
    return arrays + (lists if given.depth else [])


def _every(given: Type) -> list[str]:
    if not given.depth:
        return [*USUAL[given.scalar], *RARE.get(given.scalar, ())]
    row = given._replace(depth=given.depth - 1)
    items = _every(row)
    if given.depth > 1:  # the likeliest rows, or there would be thousands
        items = list(dict.fromkeys([*items[:4], *_usual(row, given)]))
    boxed = list(dict.fromkeys(BOXES.get(item, item) for item in items))
    return [
        *(f"{item}[]" for item in items),
        *(f"java.util.{holder}<{item}>" for holder in ("List", "stream.Stream") for item in boxed),
        *(f"java.util.stream.{name}" for name, item in STREAMS.items() if item in items),
        *(f"java.util.{holder}<{boxed[0]}>" for holder in ("Stack", "LinkedList", "TreeSet")),
    ]


def _written(pattern: Pattern, chosen: Iterable[str]) -> Iterator[str]:
    types = iter(chosen)
    written = "|".join(",".join(next(types) for _ in step) for step in pattern)
    yield from (written,) if pattern[-1] else (written, written + UNUSED)


def _alike(pattern: Pattern, options: dict[Type, list[str]]) -> Iterator[str]:
    """Where arguments of one type all get the same Java type."""
    for choice in islice(product(*options.values()), MOST_COMBINATIONS * 3):
        chosen = dict(zip(options, choice, strict=True))
        yield from _written(pattern, (chosen[given] for given in chain(*pattern)))


def _has_text(pattern: Pattern) -> bool:
    return any(given.scalar in TEXTS for given in chain(*pattern))


def widened(compiled: Sequence[str]) -> tuple[str, ...]:
    """Those with longs or doubles where ints compile too, and so are likelier."""

    def narrowed(types: str) -> str:
        return re.sub("Long|Double", "Integer", re.sub(r"\b(long|double)\b", "int", types))

    return tuple(types for types in compiled if types != narrowed(types) in compiled)


class Parameters(NamedTuple):
    """For one challenge."""

    patterns: Sequence[Pattern]
    answer: Type

    def candidates(self) -> list[str]:
        """As Build.java takes them: the usual types, then the rare ones."""
        usual: list[str] = []
        rare: list[str] = []
        for pattern in (*self.patterns, NO_ARGUMENTS):
            usual += _alike(pattern, {t: _usual(t, self.answer) for t in chain(*pattern)})
            each = list(map(_every, chain(*pattern)))
            if math.prod(map(len, each)) <= MOST_COMBINATIONS:
                rare += (types for choice in product(*each) for types in _written(pattern, choice))
            else:
                rare += _alike(pattern, dict(zip(chain(*pattern), each, strict=True)))
        return [*dict.fromkeys([*usual, "else", *rare]), UNUSED]

    def _fits(self, types: str, pattern: Pattern) -> bool:
        steps = steps_of(types.removesuffix(UNUSED))
        return list(map(len, steps)) == list(map(len, pattern)) and all(
            java.holds(given) for java, given in zip(chain(*steps), chain(*pattern), strict=True)
        )

    def _is_given_codes(self, types: str, compiled: Sequence[str]) -> bool:
        """Code that also compiles for ints treats its lone chars as numbers, so has had no text."""
        as_ints = re.sub(r"\b(char|Character)\b", "int", types)
        is_alike = not re.search("[<[]", types) and as_ints != types and as_ints in compiled
        return is_alike and any(self._fits(as_ints, p) for p in self.patterns if not _has_text(p))

    def signatures(self, compiled: Sequence[str], pattern: Pattern) -> list[Signature]:
        fitting = [types for types in compiled if self._fits(types, pattern)]
        if self.answer.scalar not in TEXTS:  # a char and its code are written out differently
            fitting = [types for types in fitting if not self._is_given_codes(types, compiled)]
        return list(map(Signature, fitting))
