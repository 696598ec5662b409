"""Each language's operators: what they do, how tightly they bind, and where they need a space."""

import math
from collections.abc import Iterator
from enum import IntEnum, IntFlag, auto
from typing import NamedTuple

from golf.search import keywords

MOST_BYTES = 32  # far past what any search reaches


class Operation(IntEnum):
    """What an operator does. The order matters to engine/operations.py."""

    OR = auto()  # gives one of its operands
    AND = auto()
    EITHER = auto()  # gives 0 or 1
    BOTH = auto()
    LESS = auto()
    AT_MOST = auto()
    GREATER = auto()
    AT_LEAST = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    SHIFT_LEFT = auto()
    SHIFT_RIGHT = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    FLOOR_DIVIDE = auto()
    FLOOR_MODULO = auto()
    TRUNCATE_DIVIDE = auto()
    TRUNCATE_MODULO = auto()
    POWER = auto()
    NEGATE = auto()
    INVERT = auto()
    NOT = auto()
    BRACKET = auto()


class Precedence(IntEnum):
    """Loosest first. Python and the C family order these differently, so some appear twice."""

    ANY = 0
    OR = auto()
    AND = auto()
    PYTHON_COMPARISON = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    C_EQUALITY = auto()
    C_ORDER = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    JAVASCRIPT_POWER = auto()
    PREFIX = auto()
    PYTHON_POWER = auto()
    ATOM = auto()


class Touch(IntFlag):
    """The keywords that can touch an expression with no space. `0or` reads as an octal number."""

    NONE = 0
    BEFORE = 1
    AND_AFTER = 2
    OR_AFTER = 4
    AFTER = AND_AFTER | OR_AFTER
    ALL = BEFORE | AFTER


class Place(NamedTuple):
    """What an expression must be like to stand somewhere without brackets or spaces."""

    precedence: int = Precedence.ANY
    touch: Touch = Touch.NONE


class Operator(NamedTuple):
    """An operator, and the places beside it. `left` is None for a prefix, and for brackets."""

    symbol: str
    operation: Operation
    precedence: Precedence
    left: Place | None
    right: Place


class Numbers(NamedTuple):
    """How a language's numbers behave."""

    limit: float  # a value further from 0 than this is out of range
    has_fractions: bool = False  # `/` can give one
    cuts_to_int32: bool = False  # a bit operator does that to its operands


class Grammar(NamedTuple):
    operators: tuple[Operator, ...]
    numbers: Numbers
    keywords: frozenset[str]  # which no variable can be named
    has_decrement: bool = True
    largest_integer: float = math.inf  # that the language holds exactly, in any of its usual types
    has_c_strings: bool = False  # which end at a NUL, and cannot stand where a number might

    def can_read(self, text: str) -> bool:
        """Return whether the language reads this text as meant, and sees no decrement in it.

        To leave out `a--b` loses nothing, since `a+b` is the same and shorter.
        """
        return not (self.has_decrement and "--" in text)


def _infix(precedence: Precedence, operations: dict[str, Operation]) -> Iterator[Operator]:
    # In Python, a<b<c is a chain, and not (a<b)<c.
    left = Place(precedence + 1 if precedence == Precedence.PYTHON_COMPARISON else precedence)
    for symbol, operation in operations.items():
        yield Operator(symbol, operation, precedence, left, Place(precedence + 1))


def _prefix(operations: dict[str, Operation]) -> Iterator[Operator]:
    for symbol, operation in operations.items():
        yield Operator(symbol, operation, Precedence.PREFIX, None, Place(Precedence.PREFIX))


def _keyword(word: str, operation: Operation, level: Precedence, end: Touch) -> Iterator[Operator]:
    """One operator for each way to space the word."""
    for before, left in ("", end), (" ", Touch.NONE):
        for after, right in ("", Touch.BEFORE), (" ", Touch.NONE):
            symbol = before + word + after
            yield Operator(symbol, operation, level, Place(level, left), Place(level + 1, right))


def _power(precedence: Precedence, exponent: Precedence) -> Operator:
    return Operator("**", Operation.POWER, precedence, Place(Precedence.ATOM), Place(exponent))


ORDER = {
    "<": Operation.LESS,
    ">": Operation.GREATER,
    "<=": Operation.AT_MOST,
    ">=": Operation.AT_LEAST,
}
EQUALITY = {"==": Operation.EQUAL, "!=": Operation.UNEQUAL}
SHARED = (
    Operator("()", Operation.BRACKET, Precedence.ATOM, None, Place()),
    *_prefix({"-": Operation.NEGATE, "~": Operation.INVERT}),
    *_infix(Precedence.PRODUCT, {"*": Operation.MULTIPLY}),
    *_infix(Precedence.SUM, {"+": Operation.ADD, "-": Operation.SUBTRACT}),
    *_infix(Precedence.SHIFT, {"<<": Operation.SHIFT_LEFT, ">>": Operation.SHIFT_RIGHT}),
    *_infix(Precedence.BIT_AND, {"&": Operation.BIT_AND}),
    *_infix(Precedence.BIT_XOR, {"^": Operation.BIT_XOR}),
    *_infix(Precedence.BIT_OR, {"|": Operation.BIT_OR}),
)
C_FAMILY = (
    *SHARED,
    *_prefix({"!": Operation.NOT}),
    *_infix(Precedence.PRODUCT, {"%": Operation.TRUNCATE_MODULO}),
    *_infix(Precedence.C_ORDER, ORDER),
    *_infix(Precedence.C_EQUALITY, EQUALITY),
)
# The search works in doubles, whose whole numbers are exact up to twice this.
WIDE = 2.0**52
INT_MAX = 2.0**31 - 1

PYTHON = Grammar(
    (
        *SHARED,
        _power(Precedence.PYTHON_POWER, Precedence.PREFIX),
        *_infix(Precedence.PRODUCT, {"%": Operation.FLOOR_MODULO, "//": Operation.FLOOR_DIVIDE}),
        *_infix(Precedence.PYTHON_COMPARISON, ORDER | EQUALITY),
        *_keyword("and", Operation.AND, Precedence.AND, Touch.AND_AFTER),
        *_keyword("or", Operation.OR, Precedence.OR, Touch.OR_AFTER),
    ),
    Numbers(WIDE),
    keywords.PYTHON,
    has_decrement=False,
)
JAVASCRIPT = Grammar(
    (
        *C_FAMILY,
        _power(Precedence.JAVASCRIPT_POWER, Precedence.JAVASCRIPT_POWER),
        *_infix(Precedence.PRODUCT, {"/": Operation.DIVIDE}),
        *_infix(Precedence.AND, {"&&": Operation.AND}),
        *_infix(Precedence.OR, {"||": Operation.OR}),
    ),
    Numbers(WIDE, has_fractions=True, cuts_to_int32=True),
    keywords.JAVASCRIPT,
    largest_integer=2**53 - 1,
)
C = Grammar(
    (
        *C_FAMILY,
        *_infix(Precedence.PRODUCT, {"/": Operation.TRUNCATE_DIVIDE}),
        *_infix(Precedence.AND, {"&&": Operation.BOTH}),
        *_infix(Precedence.OR, {"||": Operation.EITHER}),
    ),
    Numbers(INT_MAX),
    keywords.C,
    largest_integer=2**63 - 1,
    has_c_strings=True,
)
GRAMMARS = {"python": PYTHON, "javascript": JAVASCRIPT, "c": C}
