"""The Java types that can hold an argument: which to try on a lambda, and which a method accepts.

A signature's `types` has commas between parameters, and bars between a curried lambda's lists.
So `a->(b,c)->...` may have the types `int|String,int[]`.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from golf.languages.wire import NO_ARGUMENTS, Pattern, Signature
from golf.values import TEXTS, Scalar, Type

MOST_COMBINATIONS = 100  # for one pattern, as each is a class to compile
# Where there would be more, arguments of one type share a Java type, and this is then the limit.
MOST_ALIKE = 3 * MOST_COMBINATIONS
LIKELIEST_ROWS = 4  # types for the rows of a list of lists, or there would be thousands

UNUSED = "Void"  # the type of the v in `v->`, which golfers write as it is shorter than `()->`
BEFORE_THE_RARE = "else"  # a line among the candidates, which Build.java looks for

BIG_INTEGER = "java.math.BigInteger"
BIG_DECIMAL = "java.math.BigDecimal"
BOXES = {
    "int": "Integer",
    "long": "Long",
    "short": "Short",
    "byte": "Byte",
    "double": "Double",
    "float": "Float",
    "char": "Character",
    "boolean": "Boolean",
}
# The types to try on a lambda, likeliest first. The rare are tried only if no usual one compiles.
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
_STRINGS = {"String", "CharSequence", "StringBuffer", "StringBuilder"}
# The types that a declared parameter may have, by their simple names.
HOLDERS = {
    Scalar.INT: {*_LONGS, "int", "Integer", "short", "Short"},
    Scalar.LONG: _LONGS,
    Scalar.BIG: {*_REALS, "BigInteger"},
    Scalar.FLOAT: _REALS,
    Scalar.BOOL: {"boolean", "Boolean"},
    Scalar.CHAR: {*_STRINGS, "char", "Character"},
    Scalar.STR: {*_STRINGS, "char[]"},
    Scalar.BYTES: {"byte[]"},
    Scalar.MIXED: set(),
}


class JavaType(NamedTuple):
    """A type as it is written. `java.util.List<Integer>` has the name List and the item Integer."""

    text: str

    @property
    def name(self) -> str:
        """The type without its package, or anything in angle brackets."""
        return re.sub(r"^[\w.]*\.|<.*>", "", self.text)

    @property
    def is_array(self) -> bool:
        return self.text.endswith("[]")

    @property
    def item(self) -> "JavaType | None":
        """The type of its items, if it is an array, a collection or a stream."""
        if self.is_array:
            return JavaType(self.text.removesuffix("[]"))
        if self.name in COLLECTIONS:
            argument = self.text.partition("<")[2].removesuffix(">")
            bound = argument.removeprefix("? extends ").removeprefix("?")
            return JavaType(bound or "Object")
        if self.name in STREAMS:
            return JavaType(STREAMS[self.name])
        return None

    def holds(self, given: Type) -> bool:
        if self.name == "Object":
            return given.scalar != Scalar.BYTES
        if given.depth:
            return self.item is not None and self.item.holds(_item_of(given))
        return self.name in HOLDERS[given.scalar]


class Parameters(NamedTuple):
    """Chooses the types of a function's parameters, for one challenge."""

    patterns: Sequence[Pattern]
    answer: Type

    def candidates(self) -> list[str]:
        """Return the lines that Build.java takes: the usual `types`, and then the rare ones."""
        usual: list[str] = []
        rare: list[str] = []
        for pattern in (*self.patterns, NO_ARGUMENTS):
            usual += _usual_candidates(pattern, self.answer)
            rare += _rare_candidates(pattern)
        return [*dict.fromkeys([*usual, BEFORE_THE_RARE, *rare]), UNUSED]

    def signatures(self, compiled: Sequence[str], pattern: Pattern) -> list[Signature]:
        """Return those of the `types` that have compiled which can take these arguments."""
        fitting = [types for types in compiled if _fits(types, pattern)]
        if self.answer.scalar not in TEXTS:  # a char and its code are written out differently
            fitting = [types for types in fitting if not self._is_given_codes(types, compiled)]
        return list(map(Signature, fitting))

    def _is_given_codes(self, types: str, compiled: Sequence[str]) -> bool:
        """Return whether the code also compiles with ints for its chars, as `c->c+1` does.

        Such code treats each character as a number, and so does not count as taking text.
        """
        has_lists = "<" in types or "[" in types
        as_ints = re.sub(r"\b(char|Character)\b", "int", types)
        if has_lists or as_ints == types or as_ints not in compiled:
            return False
        return any(_fits(as_ints, pattern) for pattern in self.patterns if not _has_text(pattern))


def steps_of(types: str) -> list[list[JavaType]]:
    """Return the types in each list of parameters. A comma within a type has a space after."""
    steps = (re.split(",(?! )", step) for step in types.split("|"))
    return [[JavaType(text) for text in step if text] for step in steps]


def widened(compiled: Sequence[str]) -> tuple[str, ...]:
    """Return the `types` that have longs or doubles where ints compile too, and are likelier."""
    found = []
    for types in compiled:
        narrowed = re.sub(r"\b(long|double)\b", "int", types)
        narrowed = re.sub("Long|Double", "Integer", narrowed)
        if narrowed != types and narrowed in compiled:
            found.append(types)
    return tuple(found)


def _fits(types: str, pattern: Pattern) -> bool:
    steps = steps_of(types.removesuffix(UNUSED))
    if list(map(len, steps)) != list(map(len, pattern)):
        return False
    pairs = zip(chain(*steps), chain(*pattern), strict=True)
    return all(java.holds(given) for java, given in pairs)


def _usual_candidates(pattern: Pattern, answer: Type) -> Iterator[str]:
    return _alike(pattern, {given: _usual_types(given, answer) for given in chain(*pattern)})


def _rare_candidates(pattern: Pattern) -> Iterator[str]:
    options = {given: _every_type(given) for given in chain(*pattern)}
    for_each_argument = [options[given] for given in chain(*pattern)]
    if math.prod(map(len, for_each_argument)) > MOST_COMBINATIONS:
        yield from _alike(pattern, options)
    else:
        for choice in product(*for_each_argument):
            yield from _written(pattern, choice)


def _alike(pattern: Pattern, options: dict[Type, list[str]]) -> Iterator[str]:
    """Yield the `types` in which arguments of one type all get the same one of its options."""
    for choice in islice(product(*options.values()), MOST_ALIKE):
        chosen = dict(zip(options, choice, strict=True))
        yield from _written(pattern, (chosen[given] for given in chain(*pattern)))


def _written(pattern: Pattern, chosen: Iterable[str]) -> Iterator[str]:
    """Yield the arguments' types as `types`. An empty last step may have an unused parameter."""
    remaining = iter(chosen)
    written = "|".join(",".join(islice(remaining, len(step))) for step in pattern)
    yield written
    if not pattern[-1]:
        yield written + UNUSED


def _usual_types(given: Type, answer: Type) -> list[str]:
    """Return the types that golfers most often give an argument: arrays first, and then Lists."""
    items = list(USUAL[given.scalar])
    # Whole numbers need be doubles only where the answer need not be whole.
    if given.scalar == Scalar.INT and answer.scalar not in (Scalar.FLOAT, Scalar.BOOL):
        items.remove("double")
    if not given.depth:
        return items
    arrays = [item + "[]" * given.depth for item in items]
    lists = ["java.util.List<" * given.depth + _boxed(item) + ">" * given.depth for item in items]
    return arrays + lists


def _every_type(given: Type) -> list[str]:
    """Return all the types that are worth trying for an argument, likeliest first."""
    if not given.depth:
        return [*USUAL[given.scalar], *RARE.get(given.scalar, ())]
    items = _every_type(_item_of(given))
    if given.depth > 1:
        usual_rows = _usual_types(_item_of(given), answer=given)
        items = list(dict.fromkeys([*items[:LIKELIEST_ROWS], *usual_rows]))
    boxed = list(dict.fromkeys(map(_boxed, items)))
    types = [f"{item}[]" for item in items]
    types += [f"java.util.List<{item}>" for item in boxed]
    types += [f"java.util.stream.Stream<{item}>" for item in boxed]
    types += [f"java.util.stream.{name}" for name, item in STREAMS.items() if item in items]
    types += [f"java.util.{name}<{boxed[0]}>" for name in ("Stack", "LinkedList", "TreeSet")]
    return types


def _boxed(name: str) -> str:
    return BOXES.get(name, name)


def _item_of(given: Type) -> Type:
    return given._replace(depth=given.depth - 1)


def _has_text(pattern: Pattern) -> bool:
    return any(given.scalar in TEXTS for given in chain(*pattern))
