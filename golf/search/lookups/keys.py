"""The short ways to make one number of a row, so that rows with different answers differ."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from golf.search.grammar import INT_MAX, Precedence
from golf.search.lookups.dialect import Answers, Columns, Dialect, Key
from golf.search.lookups.kernels import LARGEST
from golf.search.lookups.phrases import Phrase

MOST_KEYS = 8  # each multiplies the work, and a longer one seldom pays for itself
MOST_PARTS = 12  # only the shortest parts are combined, since there are many pairs
EXPONENTS = range(2, 10)  # those of one digit
DIVISORS = range(100, 1, -1)  # the largest comes first, since it leaves the fewest slots
# Every short weight is tried, and then one of each greater length.
WEIGHTS = (*range(1, 100), *(9 * 10**power + 1 for power in range(2, 12)))
ROW_CHECKS = 400_000  # the search for a modulus gives up after this many, in some 40 ms
CROWDING = 12  # n random remainders by n*n/12 all differ about once in 400 tries
MIXERS = {"*": operator.mul, "+": operator.add, "^": operator.xor}


def clashes(values: Sequence[object], answers: Answers) -> int:
    """Count the answers that share a value with another. It is 0 if the values tell them apart."""
    pairs = {pair for pair in zip(values, answers, strict=True) if pair[1] is not None}
    return len(pairs) - len({value for value, _ in pairs})


def keys_for(columns: Columns, answers: Answers, dialect: Dialect) -> list[Key]:
    """Return the shortest keys that tell the answers apart, and that a remainder can hash."""
    parts = _shortest_distinct(_parts(columns, answers, dialect))
    keys = [part for part in parts if not clashes(part.values, answers)]
    ambiguous = [part for part in parts if part not in keys]
    if keys:
        shortest = keys[0]
        keys += _quotient(shortest, answers, dialect)
        keys += _powers(shortest, dialect)
    for first, second in combinations(ambiguous[:MOST_PARTS], 2):
        keys += _mixtures(first, second, dialect)
    keys += _weighted_sum(ambiguous, answers, dialect)
    sufficient = (key for key in keys if not clashes(key.values, answers))
    return _shortest_distinct(sufficient)[:MOST_KEYS]


def small_modulus(key: Key, answers: Answers, below: int) -> int | None:
    """Return a small modulus by which the key's remainders still tell the answers apart."""
    start = max(len(set(answers)), len(answers) ** 2 // CROWDING)
    values = np.array(key.values, object)
    for modulus in range(start, below)[: ROW_CHECKS // len(answers)]:
        if not clashes((values % modulus).tolist(), answers):
            return modulus
    return None


def _shortest_distinct(keys: Iterable[Key]) -> list[Key]:
    distinct: dict[tuple[int, ...], Key] = {}
    for key in sorted(keys, key=lambda key: len(key.phrase.bracketed_for(Precedence.PRODUCT))):
        distinct.setdefault(key.values, key)
    return list(distinct.values())


def _parts(columns: Columns, answers: Answers, dialect: Dialect) -> Iterator[Key]:
    """Yield the numbers that one variable can give."""
    for name, column in columns.items():
        texts = [cell for cell in column if isinstance(cell, str)]
        numbers = tuple(cell for cell in column if isinstance(cell, int))
        keys = dialect.text_keys(name, texts) if texts else [Key(Phrase(name), numbers)]
        for key in keys:
            if dialect.has_floor_remainder or min(key.values) >= 0:
                yield key
            if min(key.values) < 0:
                yield from _without_sign(key, dialect)


def _without_sign(key: Key, dialect: Dialect) -> Iterator[Key]:
    """Yield keys that are never negative, made of one that sometimes is."""
    phrase, values = key
    low = min(values)
    high = max(values)
    if high - low <= dialect.largest_result:
        yield Key(phrase.plus(-low), tuple(value - low for value in values))
    elif dialect.has_floor_remainder:
        return
    # The values stand in for the answers, since all of them must stay distinct.
    elif modulus := small_modulus(key, values, int(INT_MAX) // 2):
        remainders = (value % modulus if value >= 0 else -(-value % modulus) for value in values)
        raised = tuple(remainder + modulus for remainder in remainders)
        yield Key(phrase.followed_by("%", modulus).plus(modulus), raised)


def _powers(key: Key, dialect: Dialect) -> Iterator[Key]:
    """Yield keys such as `n*n` and `n**3`. They spread out keys that are close together."""
    for exponent in EXPONENTS:
        values = tuple(value**exponent for value in key.values)
        if max(map(abs, values)) <= min(dialect.largest_result, LARGEST):
            for phrase in dialect.powers(key.phrase, exponent):
                yield Key(phrase, values)


def _quotient(key: Key, answers: Answers, dialect: Dialect) -> Iterator[Key]:
    """Yield a key such as `n//10`, if runs of keys have the same answer."""
    if min(key.values) < 0 or max(key.values) > INT_MAX:
        return
    for divisor in DIVISORS:
        values = tuple(value // divisor for value in key.values)
        if not clashes(values, answers):
            yield Key(dialect.quotient(key.phrase, divisor), values)
            return


def _mixtures(first: Key, second: Key, dialect: Dialect) -> Iterator[Key]:
    """Yield keys such as `a*b` and `a^b`."""
    if max(map(abs, first.values + second.values)) > INT_MAX:  # JavaScript's ^ would cut it
        return
    for symbol, mix in MIXERS.items():
        values = tuple(map(mix, first.values, second.values))
        if max(map(abs, values)) <= dialect.largest_result:
            yield Key(first.phrase.followed_by(symbol, second.phrase), values)


def _weighted_sum(parts: Sequence[Key], answers: Answers, dialect: Dialect) -> Iterator[Key]:
    """Yield a key such as `a+b*3+c*9`. Each part added is the one that leaves fewest clashes."""
    if not parts:
        return
    total = min(parts, key=lambda part: clashes(part.values, answers))
    for _ in parts:
        part = min(parts, key=lambda part: _joint_clashes(total, part, answers))
        longer = _with_part(total, part, answers, dialect)
        if not longer:
            return
        total = longer
        if not clashes(total.values, answers):
            yield total
            return


def _joint_clashes(first: Key, second: Key, answers: Answers) -> tuple[int, int]:
    """Rank two keys by the clashes that they leave, and then by how many rows they tell apart."""
    pairs = list(zip(first.values, second.values, strict=True))
    return clashes(pairs, answers), -len(set(pairs))


def _with_part(total: Key, part: Key, answers: Answers, dialect: Dialect) -> Key | None:
    """Add a part to a sum, with the smallest weight that loses nothing of what the two tell."""
    pairs = list(zip(total.values, part.values, strict=True))
    distinct_pairs = len(set(pairs))
    for weight in WEIGHTS:
        values = tuple(first + second * weight for first, second in pairs)
        if max(map(abs, values)) > dialect.largest_result:
            return None
        if not clashes(values, answers) or len(set(values)) == distinct_pairs:
            return Key(total.phrase.followed_by("+", part.phrase.times(weight)), values)
    return None
