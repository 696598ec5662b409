"""Putting one piece of code inside another, in round brackets if it needs them there."""

from collections.abc import Sequence
from functools import lru_cache

from golf.shorten.tips.tokens import OPENERS, Patch, Tokens, depths, token_at

ASSIGNMENTS = "= += -= *= /= //= %= **= &= |= ^= <<= >>= &&= ||= ??="
# Each language's operators, from the loosest to the tightest. An underscore marks the form that
# stands before its operand, so `-` subtracts and `-_` negates.
OPERATORS = {
    "python": [
        ":=",
        f"return while {ASSIGNMENTS}",
        ",",
        ": lambda",
        "if else",
        "or",
        "and",
        "not_",
        "*_ in not is < > <= >= == !=",
        "|",
        "^",
        "&",
        "<< >>",
        "+ -",
        "* / // % @",
        "-_ +_ ~_",
        "**",
    ],
    "javascript": [
        "return of",
        ",",
        f"=> ... : ? {ASSIGNMENTS}",
        "|| ??",
        "&&",
        "|",
        "^",
        "&",
        "== != === !==",
        "< > <= >= in",
        "<< >> >>>",
        "+ -",
        "* / %",
        "**",
        "-_ +_ ~_ !_ ++_ --_",
    ],
    "c": [
        "return",
        ",",
        ASSIGNMENTS,
        "? :",
        "||",
        "&&",
        "|",
        "^",
        "&",
        "== !=",
        "< > <= >=",
        "<< >>",
        "+ -",
        "* / %",
        "-_ +_ ~_ !_ *_ &_ ++_ --_",
    ],
    "ruby": [
        "if unless while until",
        "and or",
        "return ,",
        ASSIGNMENTS,
        "*_ ? :",
        ".. ...",
        "||",
        "&&",
        "== != =~ <=>",
        "< > <= >=",
        "| ^",
        "&",
        "<< >>",
        "+ -",
        "* / %",
        "-_",
        "**",
        "!_ ~_ +_",
    ],
}
# After one of these, a part that is just as tight can do without brackets, as `b+c` in `a+b+c`.
GROUP_TO_THE_RIGHT = set(f"or and || && else ? : => + | & ^ ** , -_ ~_ !_ {ASSIGNMENTS}".split())
# Before one of these, a part that is just as tight needs brackets, as in `(a?b:c)?d:e`.
CONDITIONALS = {"if", "?"}
# These begin an attribute, a call, an index or a tagged template.
POSTFIX_MARKS = (".", "(", "[", "`")

# An operator's level is the number of its row above. These three lie outside every table.
NO_OPERATOR = -1
POSTFIX = 98
ATOM = 99


def _levels(rows: list[str]) -> dict[str, int]:
    return {operator: level for level, row in enumerate(rows) for operator in row.split()}


LEVELS = {grammar: _levels(rows) for grammar, rows in OPERATORS.items()}


def patched(tokens: Tokens, patches: list[Patch], grammar: str) -> Tokens:
    """Return the tokens with these patches, which must be in order, each bracketed if need be.

    A patch that overlaps the one before it is passed over.
    """
    result: Tokens = []
    done = 0
    for start, end, new_tokens in patches:
        if start < done:
            continue
        result += tokens[done:start]
        if start == end:  # an insertion takes the place of no operand
            result += new_tokens
        else:
            result += bracketed(result, new_tokens, token_at(tokens, end), grammar)
        done = end
    return result + tokens[done:]


def bracketed(before: Tokens, part: Tokens, following: str, grammar: str) -> Tokens:
    """Return the part as it must stand between these neighbours: `a+b` after `2*` is `(a+b)`."""
    has_statements = ";" in part or "{{" in part
    if len(part) < 2 or has_statements:
        return part
    level = _loosest_level(tuple(part), grammar)
    if _is_torn_on_left(before, level, grammar) or _is_torn_on_right(following, level, grammar):
        return ["(", *part, ")"]
    return part


def follows_operand(tokens: Sequence[str], place: int, grammar: str) -> bool:
    """Return whether an operand ends just before this place, as one does at the `[` of `a[0]`."""
    if place == 0:
        return False
    previous = tokens[place - 1]
    if previous in ("++", "--"):
        return True
    if previous in OPENERS or previous in (";", "}}"):
        return False
    levels = LEVELS[grammar]
    return previous not in levels and f"{previous}_" not in levels


@lru_cache(maxsize=4096)  # the same parts turn up in many tips, and in many variants
def _loosest_level(part: tuple[str, ...], grammar: str) -> int:
    """Return the level of the loosest operator that stands outside all of the part's brackets."""
    levels = LEVELS[grammar]
    loosest = ATOM
    for place, depth in depths(part):
        if depth == 0:
            if part[place] == "for":  # this is the inside of a comprehension, or a loop's heading
                return ATOM
            operator = _as_operator(part, place, grammar)
            loosest = min(loosest, levels.get(operator, ATOM))
    return loosest


def _is_torn_on_left(before: Tokens, level: int, grammar: str) -> bool:
    """Return whether the last of these tokens would take only a piece of a part of this level."""
    if not before:
        return False
    operator = _as_operator(before, len(before) - 1, grammar)
    its_level = LEVELS[grammar].get(operator, NO_OPERATOR)
    if its_level == level:
        return operator not in GROUP_TO_THE_RIGHT
    return its_level > level


def _is_torn_on_right(following: str, level: int, grammar: str) -> bool:
    """Return whether the following token would take only a piece of a part of this level."""
    default = POSTFIX if following.startswith(POSTFIX_MARKS) else NO_OPERATOR
    its_level = LEVELS[grammar].get(following, default)
    if its_level == level:
        return following in CONDITIONALS
    return its_level > level


def _as_operator(tokens: Sequence[str], place: int, grammar: str) -> str:
    """Return the token as the table of operators spells it, so the minus of `a*-b` is `-_`."""
    prefix = f"{tokens[place]}_"
    if prefix in LEVELS[grammar] and not follows_operand(tokens, place, grammar):
        return prefix
    return tokens[place]
