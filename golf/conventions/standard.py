"""The vocabulary of a golfer's own challenge, which follows from the types of its arguments."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import permutations, product
from typing import Any

from golf import values
from golf.conventions import comparing, decision, shapes
from golf.conventions.convention import RARE, RAREST, USUAL, Arguments, Order, Shape, Spelling
from golf.conventions.pins import CUSTOM, SHARED_PARTS, Part, names_of
from golf.conventions.vocabulary import Vocabulary
from golf.values import INTEGERS, NUMBERS, TEXTS, Case, Scalar, Type

STANDARD = "standard"
MOST_SHUFFLED = 4  # with more arguments than this, they come in order or reversed
LONGEST_ARGUMENTS = 120_000  # Linux takes no longer word on a command line
SIZES = {"length": "each list's length", "dimensions": "each list's dimensions"}
TERM_0, TERM_1, FIRST_N, ENDLESS = SEQUENCE_ANSWERS = ("term-0", "term-1", "first-n", "endless")


@dataclass(frozen=True)
class Column:
    """One argument, over all cases."""

    cases: Sequence[Case]
    position: int

    @cached_property
    def type(self) -> Type:
        return values.type_of(case.args[self.position] for case in self.cases)


@dataclass(frozen=True, eq=False)
class Respelling:
    """Another way to write a number or a string, for the arguments that it suits."""

    name: str
    wording: str
    suits: Callable[[Column], bool]
    change: Callable[[Any], Any]
    rarity: int = RARE
    is_for_programs: bool = True


def _each(change: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def changed(value: Any) -> Any:
        return list(map(changed, value)) if isinstance(value, list) else change(value)

    return changed


def _digits(number: int) -> list[int | str]:
    return [int(digit) if digit.isdigit() else digit for digit in str(number)]


def _joined(items: list[Any]) -> str:
    return "".join(map(str, items))


def _codes(text: str) -> list[int]:
    return list(map(ord, text))


def _grid(text: str) -> list[list[str]]:
    return list(map(list, text.split("\n")))


def _holding(kinds: Sequence[Scalar], *depths: int) -> Callable[[Column], bool]:
    return lambda column: column.type.scalar in kinds and column.type.depth in depths


def _holds_digits(column: Column) -> bool:
    lists: Any = (case.args[column.position] for case in column.cases)
    return column.type == Type(Scalar.INT, 1) and all(0 <= n <= 9 for each in lists for n in each)


AN_INTEGER, STRINGS = _holding(INTEGERS, 0), _holding([Scalar.STR], 0, 1)
for_a_function = partial(Respelling, is_for_programs=False)
utf8 = partial(str.encode, errors="surrogatepass")

PLAIN = Respelling("plain", "", lambda column: True, lambda value: value, USUAL)
OF_NUMBERS = (
    PLAIN,
    Respelling("text", "numbers as text", _holding(NUMBERS, 0, 1), _each(str), USUAL),
    Respelling("digits", "numbers as lists of digits", AN_INTEGER, _digits, USUAL),
    Respelling("characters", "numbers as lists of characters", AN_INTEGER, lambda n: [*str(n)]),
    Respelling("joined", "a list of digits as one string", _holds_digits, _joined),
    for_a_function("floats", "integers as floats", _holding([Scalar.INT], 0, 1), _each(float)),
)
OF_STRINGS = (
    PLAIN,
    Respelling("characters", "strings as lists of characters", STRINGS, _each(list), USUAL),
    Respelling("codes", "strings as code points", _holding(TEXTS, 0, 1), _each(_codes)),
    Respelling(
        "code", "characters as code points", lambda c: c.type.scalar == Scalar.CHAR, _each(ord)
    ),
    for_a_function("bytes", "strings as bytes", _holding(TEXTS, 0), utf8),
    Respelling("joined", "a list of characters as one string", _holding([Scalar.CHAR], 1), _joined),
    Respelling("lines", "text as a list of lines", STRINGS, _each(lambda t: t.split("\n"))),
    Respelling("grid", "text as a grid of characters", STRINGS, _each(_grid)),
)
_SHAPES = (*shapes.FOR_ANY, *shapes.FOR_SEVERAL, *shapes.FOR_ONE_LIST)
_ANSWERS = tuple(dict.fromkeys([*comparing.WORDINGS, *decision.MAPPINGS, *SEQUENCE_ANSWERS]))
PARTS = (
    *SHARED_PARTS,
    Part("numbers", "Pin how numbers are given.", names_of(OF_NUMBERS)),
    Part("strings", "Pin how strings are given.", names_of(OF_STRINGS)),
    Part("sizes", "Pin sizes that are given as well.", tuple(SIZES)),
    Part("notation", "Pin how a program's input is written.", names_of(shapes.WRITINGS)),
    Part("division", "Pin the division.", (STANDARD, CUSTOM)),
    Part("shape", "Pin the shape of the input.", names_of(_SHAPES)),
    Part("order", "Pin the order of the input."),
    Part("answer", "Pin how the answer is given.", _ANSWERS),
    Part("layout"),
    Part("trimmed", choices=(True, False)),
    Part("tolerance"),
)


def vocabulary(cases: Sequence[Case]) -> Vocabulary:
    columns = [Column(cases, position) for position in range(len(cases[0].args))]
    if not columns:
        nothing = Spelling(STANDARD, {}, "no input", list)
        ways = [replace(shape, writing=shapes.BARE) for shape in shapes.FOR_ANY[:2]]
        return Vocabulary(cases, [nothing], lambda _: [Order()], lambda _: ways, shapes.WRITINGS)
    numbers = [each for each in OF_NUMBERS if any(map(each.suits, columns))]
    strings = [each for each in OF_STRINGS if any(map(each.suits, columns))]
    respelt = {_spelling(columns, *pair): pair for pair in product(numbers, strings)}
    spellings = [*respelt, *_with_sizes(next(iter(respelt)), columns)]

    def count_of(spelling: Spelling) -> int:
        return len(spelling.spell(cases[0].args))

    @cache
    def fit_a_command_line() -> bool:
        encoded = (values.encode(case.args) for case in cases)
        return all(len(each) < LONGEST_ARGUMENTS and "\\u0000" not in each for each in encoded)

    def shapes_of(spelling: Spelling) -> Sequence[Shape]:
        found = [*shapes.FOR_ANY]
        if count_of(spelling) > 1:
            found += shapes.FOR_SEVERAL
        if spelling in respelt and sum(column.type.depth > 0 for column in columns) == 1:
            found += shapes.FOR_ONE_LIST
        if not all(each.is_for_programs for each in respelt.get(spelling, ())):
            return [shape for shape in found if shape.channel == shapes.CALL]
        on_command_line = [shape for shape in found if shape.channel == shapes.COMMAND_LINE]
        others = [shape for shape in found if shape not in on_command_line]
        return [*others, *on_command_line] if fit_a_command_line() else others

    return Vocabulary(cases, spellings, lambda s: _orders(count_of(s)), shapes_of, shapes.WRITINGS)


def _spelling(columns: Sequence[Column], numbers: Respelling, strings: Respelling) -> Spelling:
    chosen = [each for each in (numbers, strings) if each is not PLAIN]
    changes = [next((r for r in chosen if r.suits(column)), PLAIN).change for column in columns]
    kinds = {column.type.scalar for column in columns}
    parts = {
        "numbers": numbers.name if kinds & set(NUMBERS) else "",
        "strings": strings.name if kinds & set(TEXTS) else "",
    }

    def spell(arguments: Arguments) -> Arguments:
        return [change(each) for change, each in zip(changes, arguments, strict=True)]

    wording = ", ".join(["the input {shape}", *(each.wording for each in chosen)])
    rarity = max(numbers.rarity, strings.rarity)
    return Spelling(STANDARD, parts, wording, spell if chosen else list, rarity=rarity)


def _with_sizes(plain: Spelling, columns: Sequence[Column]) -> Iterator[Spelling]:
    """Sizes are further arguments, and so may come in any order too."""
    sized = [c for c in columns if c.type.depth or c.type.scalar == Scalar.STR]
    matrices = [column for column in sized if column.type.depth > 1]

    def spell(name: str, arguments: Arguments) -> Arguments:
        sizes = []
        for column in sized:
            rows = arguments[column.position]
            sizes.append(len(rows))
            if name == "dimensions" and column in matrices:
                sizes.append(max(map(len, rows), default=0))
        return [*arguments, *sizes]

    for name, needed in zip(SIZES, (sized, matrices), strict=True):
        if needed:
            parts, wording = {**plain.parts, "sizes": name}, f"{plain.wording}, then {SIZES[name]}"
            yield Spelling(STANDARD, parts, wording, partial(spell, name), f"with {name}", RAREST)


@cache
def _orders(count: int) -> list[Order]:
    given = tuple(range(count))
    every = permutations(given) if count <= MOST_SHUFFLED else [given, given[::-1]]
    return [_order(positions) for positions in every] if count > 1 else [Order()]


def _order(positions: Sequence[int]) -> Order:
    name = ",".join(str(position + 1) for position in positions)
    if list(positions) == sorted(positions):
        return Order(name)

    def arrange(arguments: Arguments) -> Arguments:
        return [arguments[position] for position in positions]

    said = f"in the order {name}"
    return Order(name, said, arrange, said, RARE if positions[2:] else USUAL)
