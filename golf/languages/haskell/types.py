"""Making a type that GHC has inferred into one that a function can be called at.

`(Foldable t, Num a) => t a -> a` becomes `[Integer] -> Integer` for a list of integers. A variable
gets the type that its classes call for, or else the type of the argument in whose place it stands.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golf.values import Scalar, Type

TOKEN = r"[\w.']+|->|[][(),]"
LIST = "[]"
TUPLE = "(,)"
ARROW = "->"

WHOLE_CLASSES = {"Integral", "Bits", "FiniteBits", "Ix"}
FRACTIONAL_CLASSES = {"Fractional", "Floating", "RealFrac", "RealFloat"}
NUMERIC_CLASSES = {"Num", "Real"}
MONOID_CLASSES = {"Semigroup", "Monoid"}
SCALAR_NAMES = {
    Scalar.FLOAT: "Double",
    Scalar.BOOL: "Bool",
    Scalar.CHAR: "Char",
    Scalar.STR: "[Char]",
    Scalar.BYTES: "[Integer]",
}
INTEGER = Type(Scalar.INT)


class Term(NamedTuple):
    """A type's constructor or variable, and the types that it is applied to."""

    head: str
    parts: tuple["Term", ...] = ()

    @property
    def is_variable(self) -> bool:
        return self.head[0].islower() or self.head[0] == "_"

    @property
    def is_list(self) -> bool:
        """A variable that holds another type, as a Foldable does, is taken for a list."""
        return self.head == LIST or (self.is_variable and len(self.parts) == 1)


class Inferred(NamedTuple):
    parameters: list[Term]
    result: Term
    classes: dict[str, set[str]]  # of each variable


def inferred(text: str) -> Inferred:
    """Read a type as GHC prints it."""
    context, _, body = re.sub(r"\A\s*forall[^.]*\.", "", text).rpartition("=>")
    classes: dict[str, set[str]] = {}
    for name, variable in re.findall(r"(\w+)\s+([a-z][\w']*)", context):
        classes.setdefault(variable, set()).add(name)
    parameters = []
    term = _function_type(re.findall(TOKEN, body))
    while term.head == ARROW:
        parameters.append(term.parts[0])
        term = term.parts[1]
    return Inferred(parameters, term, classes)


def most_general(arity: int) -> str:
    """Return the type of a function of which nothing is known, so that the cases settle it all."""
    return " -> ".join(f"a{number}" for number in range(arity + 1))


def concrete(function: Inferred, given: Sequence[Type], answer: Type) -> list[str]:
    """Return the types of the parameters and then of the result, with no variable left in them."""
    terms = [*function.parameters, function.result]
    bindings: dict[str, Type] = {}
    for term, wanted in zip(terms, [*given, answer], strict=True):
        _bind_variables(term, wanted, bindings)
    has_floats = any(each.scalar == Scalar.FLOAT for each in (*given, answer))

    def written(term: Term) -> str:
        parts = list(map(written, term.parts))
        if term.is_list:
            return f"[{parts[0]}]"
        if term.head == TUPLE:
            return f"({','.join(parts)})"
        if term.head == ARROW:
            return f"({parts[0]}->{parts[1]})"
        if term.is_variable:
            classes = function.classes.get(term.head, set())
            return _chosen(classes, bindings.get(term.head, INTEGER), has_floats)
        if term.head.endswith("Ratio"):
            return "Rational"
        return f"({term.head} {' '.join(parts)})" if parts else term.head

    return list(map(written, terms))


def _bind_variables(term: Term, wanted: Type, bindings: dict[str, Type]) -> None:
    """Note, for each variable in the term, the first type that it stands in the place of."""
    if term.is_list and wanted.depth:
        _bind_variables(term.parts[0], Type(wanted.scalar, wanted.depth - 1), bindings)
    elif term.is_list and wanted.scalar == Scalar.STR:
        _bind_variables(term.parts[0], Type(Scalar.CHAR), bindings)
    elif term.is_variable and not term.parts:
        bindings.setdefault(term.head, wanted)


def _chosen(classes: set[str], bound: Type, has_floats: bool) -> str:
    """Return the type for a variable of these classes, which stands in the place of `bound`."""
    if classes & WHOLE_CLASSES:
        return "Integer"
    if classes & FRACTIONAL_CLASSES:
        return "Double"
    if classes & NUMERIC_CLASSES:
        return "Double" if has_floats else "Integer"
    is_a_list = bound.depth or bound.scalar == Scalar.STR
    # A number is no monoid, so a list of them stands in for it.
    depth = 1 if classes & MONOID_CLASSES and not is_a_list else bound.depth
    return "[" * depth + SCALAR_NAMES.get(bound.scalar, "Integer") + "]" * depth


def _function_type(tokens: list[str]) -> Term:
    """Take a whole type off the front of the tokens."""
    atoms = []
    while tokens and tokens[0] not in (ARROW, ",", ")", "]"):
        atoms.append(_atom(tokens))
    head, *parts = atoms
    term = Term(head.head, (*head.parts, *parts))
    if tokens[:1] != [ARROW]:
        return term
    tokens.pop(0)
    return Term(ARROW, (term, _function_type(tokens)))


def _atom(tokens: list[str]) -> Term:
    """Take a name, or all that is within brackets, off the front of the tokens."""
    first = tokens.pop(0)
    if first == "String":
        return Term(LIST, (Term("Char"),))
    if first not in ("(", "["):
        return Term(first)
    items = []
    while tokens[0] not in (")", "]"):
        items.append(_function_type(tokens))
        if tokens[0] == ",":
            tokens.pop(0)
    tokens.pop(0)
    if first == "[":
        return Term(LIST, tuple(items))
    return items[0] if len(items) == 1 else Term(TUPLE, tuple(items))
