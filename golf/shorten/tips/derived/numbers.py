"""Other ways to write a whole number, or a list of them."""

from functools import lru_cache

from golf.shorten.packing.literals import python_literal
from golf.shorten.tips.tokens import Tokens

SHORTEST_WORTH_A_FLOAT = 1000  # 1e3
SHORTEST_WORTH_A_POWER = 10000  # 4**7
WIDEST_SHIFT = 16  # beyond it, the factor is longer than the shift
LONGEST_LISTED_RANGE = 8  # `range(1,10)` is no longer than its items
ASCII_CODES = range(128)
MOST_MASK_BITS = 64  # a wider mask is longer than the list that it stands for
POWERS = sorted((base**exponent, base, exponent) for base in range(2, 10) for exponent in range(10))


def one_less(number: int) -> list[Tokens]:
    return [_tokens(number - 1)]


def one_more(number: int) -> list[Tokens]:
    return [_tokens(number + 1)]


def added(first: int, second: int) -> list[Tokens]:
    return [_tokens(first + second)]


def subtracted(first: int, second: int) -> list[Tokens]:
    """Return how far the second number is above the first."""
    return [_tokens(second - first)]


def multiplied(first: int, second: int) -> list[Tokens]:
    return [_tokens(first * second)]


def as_floats(number: int) -> list[Tokens]:
    """Return the number in the form `25e3` if that is shorter, and rounded up, as `3e4` is.

    A large number is often only a bound, for which a larger one will do.
    """
    if number < SHORTEST_WORTH_A_FLOAT:
        return []
    digits = str(number)
    significant = digits.rstrip("0")
    exact = f"{significant}e{len(digits) - len(significant)}"
    rounded = f"{int(digits[0]) + 1}e{len(digits) - 1}"
    forms = [exact] if len(significant) == 1 else [exact, rounded]
    return [[form] for form in forms if len(form) < len(digits)]


@lru_cache(maxsize=256)
def as_powers(number: int) -> list[Tokens]:
    """Return the number as a power such as `10**6`, and the least power like `8**7` from it on."""
    if number < SHORTEST_WORTH_A_POWER:
        return []
    forms = []
    digits = str(number)
    if digits.rstrip("0") == "1":
        forms.append(["10", "**", str(len(digits) - 1)])
    if number.bit_count() == 1:
        forms.append(["2", "**", str(number.bit_length() - 1)])
    for power, base, exponent in POWERS:
        if power >= number:
            forms.append([str(base), "**", str(exponent)])
            break
    return [form for form in forms if len("".join(form)) < len(digits)]


def as_shift(factor: int) -> list[Tokens]:
    """Return the shift that multiplies by this factor, if it is a power of two: 3 for 8."""
    return [_tokens(factor.bit_length() - 1)] if factor.bit_count() == 1 else []


def as_factor(shift: int) -> list[Tokens]:
    return [_tokens(1 << shift)] if shift <= WIDEST_SHIFT else []


def as_mask(numbers: list[int]) -> list[Tokens]:
    """Return the number that has a bit set at each of these places, unless it would be too long."""
    if max(numbers) >= MOST_MASK_BITS:
        return []
    return [_tokens(sum(1 << place for place in set(numbers)))]


def as_bytes(numbers: list[int]) -> list[Tokens]:
    """Return a bytes literal of Python's that holds these numbers, if each is an ASCII code."""
    if not all(number in ASCII_CODES for number in numbers):
        return []
    return [["b" + python_literal("".join(map(chr, numbers)))]]


def listed_range(*bounds: int) -> list[Tokens]:
    """Return the items of a short `range` with these arguments, as a list and as bytes."""
    items = range(*bounds)
    if not 0 < len(items) <= LONGEST_LISTED_RANGE:
        return []
    with_commas = " , ".join(map(str, items)).split()
    return [["[", *with_commas, "]"], *as_bytes(list(items))]


def _tokens(number: int) -> Tokens:
    """Return the tokens of a number. A minus sign is a token of its own."""
    return ["-", str(-number)] if number < 0 else [str(number)]
