"""The search for an expression such as `8071230954%n%10`, in which one number holds the table.

The number takes about a digit a row for answers up to 10, and has no gaps. For many keys and
moduli there is no such number, so this module tries a lot of them, the most promising first.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from golf.search.grammar import INT_MAX, Precedence
from golf.search.lookups.codings import Coding
from golf.search.lookups.dialect import Answers, Dialect, Key
from golf.search.lookups.kernels import LARGEST
from golf.search.lookups.phrases import NO_HASH, Phrase, size
from golf.search.lookups.puzzles import LUCK, Puzzle, search_by_bits

MOST_ROWS = 44  # with more, a walk through the lattice takes too long
MOST_MODULUS = 1000  # a string is shorter for answers that are larger
MODULI = 16  # are tried, since one that shares a factor with a key seldom works
OFFSETS = range(-9, 100)  # keys that share large factors seldom work either, so they are shifted
STEP_ROWS = 1500  # looking in a box takes about 10 µs for each row


class Template(NamedTuple):
    """An expression that lacks only its dividend. `overhead` counts the bytes of all the rest."""

    puzzle: Puzzle
    key: Phrase
    coding: Coding
    overhead: int

    def filled(self, literal: str) -> str:
        remainder = Phrase(literal).followed_by("%", self.key).followed_by("%", self.puzzle.modulus)
        return self.coding.decode(remainder).text


def dividend_steps(
    keys: Sequence[Key],
    answers: Answers,
    codings: Sequence[Coding],
    dialect: Dialect,
    longest: Callable[[], int],
) -> Iterator[list[str]]:
    """Yield the expressions that each step finds, while one could fit in `longest()` bytes."""

    def size_for_bits(bits: int, template: Template) -> float:
        fits_a_literal = 2**bits <= dialect.largest_literal
        return template.overhead + len(dialect.literal(2**bits)) if fits_a_literal else math.inf

    def optimistic_size(template: Template) -> float:
        return size_for_bits(max(0, template.puzzle.bits - LUCK), template)

    if len(answers) - answers.count(None) > MOST_ROWS:
        return
    templates: list[Template] = []
    divisors = list(_usable_divisors(keys, dialect))
    for coding in codings:
        templates += _templates(divisors, answers, coding)
        yield []
    work = 0
    for template in sorted(templates, key=optimistic_size):
        if optimistic_size(template) > longest():
            return
        for bits, dividend in search_by_bits(template.puzzle):
            work += len(template.puzzle.keys)
            if dividend is not None and dividend <= dialect.largest_literal:
                yield [template.filled(dialect.literal(dividend))]
            elif work > STEP_ROWS:
                work = 0
                yield []
            if size_for_bits(bits, template) > longest():
                break


def _usable_divisors(keys: Sequence[Key], dialect: Dialect) -> Iterator[Key]:
    """Yield the keys that a number can be divided by, and many variants of the shortest key."""
    variants = [variant for key in keys for variant in _prefixed(key, dialect)]
    if keys:
        variants += [_shifted(keys[0], offset) for offset in OFFSETS if offset]
    for key in *keys, *variants:
        is_usable = 0 not in key.values if dialect.has_floor_remainder else min(key.values) > 0
        if is_usable and max(map(abs, key.values)) <= min(dialect.largest_result, LARGEST):
            yield key


def _prefixed(key: Key, dialect: Dialect) -> Iterator[Key]:
    """Yield keys such as `~n`, which need no brackets after a `%`."""
    if min(key.values) < 1 or max(key.values) >= INT_MAX:
        return
    variants = {"~-": [value - 1 for value in key.values]}
    if dialect.has_floor_remainder:
        variants["-"] = [-value for value in key.values]
        variants["~"] = [~value for value in key.values]
        variants["-~"] = [value + 1 for value in key.values]
    else:  # the sign of a divisor makes no difference, so `~n` acts as n+1
        variants["~"] = [value + 1 for value in key.values]
    for prefix, values in variants.items():
        phrase = Phrase(prefix + key.phrase.bracketed_for(Precedence.PREFIX), Precedence.PREFIX)
        yield Key(phrase, tuple(values))


def _shifted(key: Key, offset: int) -> Key:
    return Key(key.phrase.plus(offset), tuple(value + offset for value in key.values))


def _templates(keys: Sequence[Key], answers: Answers, coding: Coding) -> Iterator[Template]:
    """Yield a template for each key and modulus that leave a fair chance of a solution."""
    around = size(coding.decode(NO_HASH).text)
    least = max(coding.stored.values()) + 1
    for key in keys:
        rows = zip(key.values, answers, strict=True)
        wanted = {value: coding.stored[answer] for value, answer in rows if answer is not None}
        # The remainders repeat after this many dividends, so a larger one is of no use.
        period = math.lcm(*wanted)
        divisor = key.phrase.bracketed_for(Precedence.PREFIX)
        for modulus in range(least, MOST_MODULUS)[:MODULI]:
            puzzle = Puzzle(list(wanted), list(wanted.values()), modulus)
            if puzzle.bits - LUCK <= period.bit_length():
                yield Template(puzzle, key.phrase, coding, around + len(f"%{divisor}%{modulus}"))
