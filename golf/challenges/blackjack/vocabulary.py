"""The ways in which three cards may reach an entry.

The deal 9 7 Q is "9", "7", "Q" in the division `text`, and the code points of those in `codes`. It
is 9, 7, 12 in `ranks`, and 9, 7, 10 in `values`. Each leaves the entry less to do than the last.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from golf.challenges.blackjack.comparator import WORDINGS
from golf.conventions.convention import Arguments, Channel, Order, Rarity, Shape, Spelling
from golf.conventions.pins import CUSTOM, SHARED_PARTS, Part, Pins, names_of
from golf.conventions.shapes import BARE, LITERAL, in_one_list
from golf.conventions.vocabulary import Vocabulary
from golf.values import Case
from reference.cards import RANKS, VALUES

TEXT = "text"
CODES = "codes"
DIVISIONS = (TEXT, CODES, "ranks", "values")
LETTER_CASES = ("upper", "lower")
ACES = ("letter", "1")


def _spelling(
    division: str,
    symbols: Mapping[Any, str | int],
    wording: str,
    parts: Pins,
    remark: str = "",
    rarity: Rarity = Rarity.USUAL,
) -> Spelling:
    """Return the spelling that writes each rank as its entry in `symbols`."""

    def spell(cards: Arguments) -> Arguments:
        return [symbols[card] for card in cards]

    return Spelling(division, parts, f"the cards as {wording} {{shape}}", spell, remark, rarity)


def _lettered(division: str, letter_case: str, ace: str, ten: str) -> Spelling:
    """Return the spelling of each rank as its letter or digit, or as the code point of that.

    `ten` is what stands for a ten in place of its letter, or is empty.
    """
    letters = {rank: rank.lower() if letter_case == "lower" else rank for rank in RANKS}
    remarks = []
    if ace == "1":
        letters["A"] = ace
        remarks.append("ace 1")
    particulars = f"ace `{letters['A']}`"
    if ten:
        letters["T"] = ten
        remarks.append(f"ten {ten}")
        particulars += f", ten `{ten}`"

    symbols: Mapping[str, str | int] = letters
    noun = "characters"
    if division == CODES:
        symbols = {rank: ord(letter) for rank, letter in letters.items()}
        noun = "code points"
    return _spelling(
        division,
        symbols,
        wording=f"{letter_case}-case {noun} ({particulars})",
        parts={"case": letter_case, "ace": ace, "ten": ten},
        remark=", ".join(remarks),
        rarity=Rarity.RARE if ten else Rarity.USUAL,
    )


def _letterings(division: str, ten: str = "") -> list[Spelling]:
    """Return the spellings in each letter case, with each way to write an ace."""
    choices = product(LETTER_CASES, ACES)
    return [_lettered(division, letter_case, ace, ten) for letter_case, ace in choices]


def _ranks_from(first: int) -> dict[str, int]:
    return {rank: number for number, rank in enumerate(RANKS, first)}


SPELLINGS = [
    *_letterings(TEXT),
    *_letterings(TEXT, ten="10"),
    *_letterings(CODES),
    _spelling("ranks", _ranks_from(1), "ranks from 1 to 13", parts={}),
    _spelling(
        "ranks",
        _ranks_from(0),
        "ranks from 0 to 12",
        parts={"ace": "0"},
        remark="ace 0",
        rarity=Rarity.RARE,
    ),
    _spelling("values", VALUES, "values from 1 to 10", parts={}),
]


def _string(cards: Arguments) -> str | bytes:
    """Join characters into a string, or code points into a byte string."""
    return "".join(cards) if isinstance(cards[0], str) else bytes(cards)


def _string_or_list(cards: Arguments) -> Any:
    """Join characters into a string, but leave numbers as a list, which a program can be given."""
    return "".join(cards) if isinstance(cards[0], str) else list(cards)


def _in_one_string(cards: Arguments) -> Arguments:
    return [_string(cards)]


def _hand_as(make: Callable[[Arguments], Any]) -> Callable[[Arguments], Arguments]:
    """Return a way to gather the player's two cards into one argument, beside the dealer's."""

    def gather(cards: Arguments) -> Arguments:
        *hand, dealer = cards
        return [make(hand), dealer]

    return gather


def _dealer_first(cards: Arguments) -> Arguments:
    *hand, dealer = cards
    return [dealer, *hand]


def _curried(shape: Shape) -> Shape:
    wording = f"{shape.wording}, curried"
    return replace(shape, name=f"curried-{shape.name}", wording=wording, is_curried=True)


# These make a shape for a function, for a program's stdin, or for the words of its command line.
call = partial(Shape, channel=Channel.CALL)
bare = partial(Shape, channel=Channel.STDIN, writing=BARE)
quoted = partial(Shape, channel=Channel.STDIN, writing=LITERAL)
bare_words = partial(Shape, channel=Channel.COMMAND_LINE, writing=BARE)
quoted_words = partial(Shape, channel=Channel.COMMAND_LINE, writing=LITERAL)

HAND = "for the hand and a card for the dealer"
HAND_LIST = call("hand-list", f"in a list {HAND}", gather=_hand_as(list))
HAND_STRING = call("hand-string", f"in a string {HAND}", gather=_hand_as(_string))

ANY = DIVISIONS
STRINGS = (TEXT, CODES)  # the divisions whose cards can be joined into a string
TEXT_ONLY = (TEXT,)

# Each shape, with the divisions that it suits.
SHAPES: dict[Shape, Sequence[str]] = {
    call("string", "in one string", pack=_in_one_string): STRINGS,
    call("list", "in one list", pack=in_one_list): ANY,
    call("arguments", "in three arguments"): ANY,
    call("curried", "in three curried arguments", is_curried=True): ANY,
    HAND_LIST: ANY,
    HAND_STRING: STRINGS,
    _curried(HAND_LIST): ANY,
    _curried(HAND_STRING): STRINGS,
    bare("joined", "joined on stdin", separator=""): TEXT_ONLY,
    bare("spaced", "separated by spaces on stdin", separator=" "): ANY,
    bare("lines", "one a line on stdin"): ANY,
    quoted("quoted", "in a quoted string on stdin", pack=_in_one_string): TEXT_ONLY,
    quoted("list-literal", "in a list literal on stdin", pack=in_one_list): ANY,
    bare_words("arguments", "in three arguments"): ANY,
    bare_words("joined-argument", "joined in one argument", pack=_in_one_string): TEXT_ONLY,
    quoted_words("quoted-argument", "in one quoted argument", pack=_in_one_string): TEXT_ONLY,
    quoted_words("list-argument", "in a list literal, as one argument", pack=in_one_list): ANY,
    quoted_words("quoted-arguments", "in three quoted arguments"): TEXT_ONLY,
    quoted_words("hand-arguments", f"in an argument {HAND}", gather=_hand_as(_string_or_list)): ANY,
    bare("commas", "separated by commas on stdin", separator=",", rarity=Rarity.RARE): ANY,
    quoted("quoted-lines", "quoted, one a line on stdin", rarity=Rarity.RARE): TEXT_ONLY,
}
ORDERS = (
    Order("last", "the dealer's last"),
    Order("first", "the dealer's first", _dealer_first, "dealer first"),
)
PARTS = (
    *SHARED_PARTS,
    Part("division", "Pin the division.", (*DIVISIONS, CUSTOM)),
    Part("case", "Pin the letter case.", LETTER_CASES),
    Part("ace", "Pin how an ace is written.", (*ACES, "0")),
    Part("ten", "Pin a ten written as 10.", ("10",)),
    Part("cards", "Pin what a --stdin template is given.", DIVISIONS),
    Part("shape", "Pin the shape of the input.", names_of(SHAPES)),
    Part("order", "Pin the order of the input.", names_of(ORDERS)),
    Part("answer", "Pin how the answer is given.", tuple(WORDINGS)),
)


class CardVocabulary(Vocabulary):
    """Offers each spelling in both orders, and in every shape that suits its division."""

    parts = PARTS
    divisions = DIVISIONS
    writings = (BARE,)

    def __init__(self) -> None:
        # Two cases show all the types, provided that one has a ten, which may be two characters.
        super().__init__([Case("A2K", 0), Case("TTT", 45)])

    def spellings(self, pins: Pins) -> Sequence[Spelling]:
        spellings = [spelling for spelling in SPELLINGS if _is_spelt_as_pinned(spelling, pins)]
        if "stdin" in pins:  # the division is then custom, so it no longer says how cards are spelt
            return [_naming_its_cards(spelling) for spelling in spellings]
        return spellings

    def orders(self, spelling: Spelling) -> Sequence[Order]:
        return ORDERS

    def shapes(self, spelling: Spelling) -> Sequence[Shape]:
        return [shape for shape, suited in SHAPES.items() if spelling.division in suited]


def _is_spelt_as_pinned(spelling: Spelling, pins: Pins) -> bool:
    """Return whether the spelling suits the pins that `fits` cannot hold it to.

    The usual spellings leave these parts unsaid, and `fits` lets an unsaid part pass.
    """
    if pins.get("ten") and not spelling.parts.get("ten"):
        return False
    if pins.get("ace") == "0" and spelling.parts.get("ace") != "0":
        return False
    return pins.get("cards", spelling.division) == spelling.division


def _naming_its_cards(spelling: Spelling) -> Spelling:
    """Return the spelling with its division as the part `cards`. Text goes without saying."""
    if spelling.division == TEXT:
        return spelling
    return replace(spelling, parts={**spelling.parts, "cards": spelling.division})
