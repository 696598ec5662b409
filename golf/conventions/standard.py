"""The vocabulary of a golfer's own challenge, which follows from the types of its arguments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import permutations, product

from golf import values
from golf.conventions.convention import Arguments, Channel, Order, Rarity, Shape, Spelling
from golf.conventions.decision_comparator import MAPPINGS
from golf.conventions.pins import CUSTOM, ON_OR_OFF, SHARED_PARTS, Part, Pins, names_of
from golf.conventions.respellings import OF_NUMBERS, OF_STRINGS, PLAIN, Column, Respelling
from golf.conventions.shapes import BARE, FOR_ANY, FOR_ONE_LIST, FOR_SEVERAL, WRITINGS
from golf.conventions.value_comparator import WORDINGS
from golf.conventions.vocabulary import Vocabulary
from golf.values import NUMBERS, TEXTS, Scalar

STANDARD = "standard"  # the one ranked division
MOST_SHUFFLED = 4  # with more arguments than this, they come in order or reversed
LONGEST_ARGUMENTS = 120_000  # Linux takes no longer word on a command line
SIZES = {"length": "each list's length", "dimensions": "each list's dimensions"}
SEQUENCE_ANSWERS = ("term-0", "term-1", "term-offset", "first-n", "endless")
ANSWERS = tuple(dict.fromkeys([*WORDINGS, *MAPPINGS, *SEQUENCE_ANSWERS]))

PARTS = (
    *SHARED_PARTS,
    Part("numbers", "Pin how numbers are given.", names_of(OF_NUMBERS)),
    Part("strings", "Pin how strings are given.", names_of(OF_STRINGS)),
    Part("sizes", "Pin sizes that are given as well.", tuple(SIZES)),
    Part("notation", "Pin how a program's input is written.", names_of(WRITINGS)),
    Part("division", "Pin the division.", (STANDARD, CUSTOM)),
    Part("shape", "Pin the shape of the input.", names_of([*FOR_ANY, *FOR_SEVERAL, *FOR_ONE_LIST])),
    Part("order", "Pin the order of the input."),
    Part("answer", "Pin how the answer is given.", ANSWERS),
    Part("layout"),
    Part("trimmed", choices=ON_OR_OFF),
    Part("tolerance"),
)

NO_INPUT = Spelling(STANDARD, {}, "no input", list)
FOR_NO_INPUT = [
    replace(shape, writing=BARE) for shape in FOR_ANY if shape.channel is not Channel.COMMAND_LINE
]
FOR_DIGITS_OR_CHARACTERS = [replace(shape, rarity=Rarity.RAREST) for shape in FOR_ONE_LIST]


class StandardVocabulary(Vocabulary):
    """Offers only what suits the cases, so that digits are not tried where all inputs are text."""

    parts = PARTS
    divisions = (STANDARD,)
    writings = WRITINGS

    def spellings(self, pins: Pins) -> Sequence[Spelling]:
        if not self._columns:
            return [NO_INPUT]
        return [*self._respelt, *self._with_sizes]

    def orders(self, spelling: Spelling) -> Sequence[Order]:
        positions = tuple(range(self._argument_count(spelling)))
        if len(positions) < 2:
            return [Order()]
        if len(positions) > MOST_SHUFFLED:
            return [_order(positions), _order(positions[::-1])]
        return [_order(shuffled) for shuffled in permutations(positions)]

    def shapes(self, spelling: Spelling) -> Sequence[Shape]:
        if not self._columns:
            return FOR_NO_INPUT
        shapes = list(FOR_ANY)
        if self._argument_count(spelling) > 1:
            shapes += FOR_SEVERAL
        lists = [column for column in self._columns if column.type.depth]
        if len(lists) == 1 and spelling in self._respelt:
            shapes += FOR_ONE_LIST
        elif not lists and self._makes_one_list(spelling):
            shapes += FOR_DIGITS_OR_CHARACTERS
        channels = self._channels(spelling)
        return [shape for channel in channels for shape in shapes if shape.channel is channel]

    @cached_property
    def _columns(self) -> list[Column]:
        return [Column(self.cases, position) for position in range(len(self.cases[0].args))]

    @cached_property
    def _respelt(self) -> dict[Spelling, tuple[Respelling, Respelling]]:
        """The spellings, plainest first, each with its ways to write numbers and strings."""
        pairs = product(self._suiting(OF_NUMBERS), self._suiting(OF_STRINGS))
        return {_spelling(self._columns, *pair): pair for pair in pairs}

    @cached_property
    def _with_sizes(self) -> list[Spelling]:
        plain = next(iter(self._respelt))
        return list(_with_sizes(plain, self._columns))

    @cached_property
    def _fits_a_command_line(self) -> bool:
        """Whether no case is too long for one, or has a null character, which would end a word."""
        encoded = (values.encode(case.args) for case in self.cases)
        return all(len(args) < LONGEST_ARGUMENTS and "\\u0000" not in args for args in encoded)

    def _suiting(self, respellings: Sequence[Respelling]) -> list[Respelling]:
        """Return those that suit at least one of the arguments."""
        return [each for each in respellings if any(map(each.suits, self._columns))]

    def _makes_one_list(self, spelling: Spelling) -> bool:
        """Return whether it writes the only argument as a list, such as a number's digits."""
        first, *others = spelling.spell(self.cases[0].args)
        return isinstance(first, list) and not others

    def _argument_count(self, spelling: Spelling) -> int:
        return len(spelling.spell(self.cases[0].args))

    def _channels(self, spelling: Spelling) -> list[Channel]:
        if not all(each.suits_programs for each in self._respelt.get(spelling, ())):
            return [Channel.CALL]
        if not self._fits_a_command_line:
            return [Channel.CALL, Channel.STDIN]
        return list(Channel)


def _spelling(columns: Sequence[Column], numbers: Respelling, strings: Respelling) -> Spelling:
    """Return the spelling that writes numbers in one way and strings in another."""
    chosen = [each for each in (numbers, strings) if each is not PLAIN]
    for_each = [_first_to_suit(column, chosen) for column in columns]

    def spell(arguments: Arguments) -> Arguments:
        return [each.change(value) for each, value in zip(for_each, arguments, strict=True)]

    def can_spell(arguments: Arguments) -> bool:
        pairs = zip(for_each, arguments, strict=True)
        return all(each.loses_nothing_of(value) for each, value in pairs)

    scalars = {column.type.scalar for column in columns}
    parts = {}
    if scalars.intersection(NUMBERS):
        parts["numbers"] = numbers.name
    if scalars.intersection(TEXTS):
        parts["strings"] = strings.name
    wording = ", ".join(["the input {shape}", *(each.wording for each in chosen)])
    if not chosen:
        return Spelling(STANDARD, parts, wording, list)
    rarity = max(numbers.rarity, strings.rarity)
    return Spelling(STANDARD, parts, wording, spell, rarity=rarity, can_spell=can_spell)


def _first_to_suit(column: Column, respellings: Sequence[Respelling]) -> Respelling:
    return next((each for each in respellings if each.suits(column)), PLAIN)


def _with_sizes(plain: Spelling, columns: Sequence[Column]) -> Iterator[Spelling]:
    """Yield the spellings that add sizes. Those are further arguments, so may come in any order."""
    sized = [column for column in columns if column.type.depth or column.type.scalar == Scalar.STR]
    names = ["length"] if sized else []
    if any(column.type.depth > 1 for column in sized):
        names.append("dimensions")
    for name in names:
        yield Spelling(
            division=STANDARD,
            parts={**plain.parts, "sizes": name},
            wording=f"{plain.wording}, then {SIZES[name]}",
            spell=partial(_followed_by_sizes, sized, with_widths=name == "dimensions"),
            remark=f"with {name}",
            rarity=Rarity.RAREST,
        )


def _followed_by_sizes(
    sized: Sequence[Column], arguments: Arguments, with_widths: bool
) -> Arguments:
    sizes = []
    for column in sized:
        rows = arguments[column.position]
        sizes.append(len(rows))
        if with_widths and column.type.depth > 1:
            sizes.append(max(map(len, rows), default=0))
    return [*arguments, *sizes]


def _order(positions: Sequence[int]) -> Order:
    """Return the order that takes the arguments from these positions. (1, 0) is named "2,1"."""
    name = ",".join(str(position + 1) for position in positions)
    if list(positions) == sorted(positions):
        return Order(name)

    def arrange(arguments: Arguments) -> Arguments:
        return [arguments[position] for position in positions]

    wording = f"in the order {name}"
    rarity = Rarity.USUAL if len(positions) == 2 else Rarity.RARE
    return Order(name, wording, arrange, remark=wording, rarity=rarity)
