"""The domain of some numbers. It keeps their signs, and reaches well past them on both sides."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any

from golf.cases.generator.domain import Choice, Domain, Written
from golf.cases.generator.traits import EVEN_ODDS, HABITUAL, Trait, narrowed
from golf.conventions.matching import places_in

REACH = 10  # numbers go to so many times the largest sample
LEAST_REACH = 5000  # which is past the first numbers of four digits, and past 4096
# A language may have been chosen for its integers, so a limit that the samples keep to is kept.
TYPE_LIMITS = (2**31 - 1, 2**32 - 1, 2**53 - 1, 2**63 - 1, 2**64 - 1)
LARGEST_BYTE = 255  # a favourite example, and so a limit only where it recurs
LARGEST_WORD = 2**16 - 1  # a limit if several samples lie in its upper half, and none above
SEVERAL = 3  # different samples
FEWEST_FLAGS = 4  # samples that are all 0, 1 or -1, which show that there are no others
MANY_SAMPLES = 30
RECURRING = 4  # among many samples, a largest number that occurs so often is a limit, as 6 on dice
WIDE_RANGE = 4  # digits, between the shortest sample and the longest
FEWEST_ENDINGS = 4  # different last digits, before samples show that all are odd or all even
ROUND_SHARE = 0.15  # of the numbers that are drawn
EDGE_SHARE = 0.15
MOST_CUTS = 20  # of each sort, that are offered to shrink one number

QUARTERS = 4  # sums of these are exact, so they are used wherever the samples allow
TENTHS = 10
HUNDREDTHS = 100
SMALLEST_DECIMAL = 0.1  # if all are smaller, no others are made
LARGEST_DECIMAL = 1e12


@dataclass(frozen=True)
class Integers(Domain):
    least: int
    most: int

    def allows(self, value: Any) -> bool:
        return type(value) is int and self.least <= value <= self.most

    def simplest(self) -> Iterator[int]:
        """Yield them by their distance from zero."""
        start = self._clamped(0)
        yield start
        for distance in count(1):
            pair = list(filter(self.allows, (start + distance, start - distance)))
            if not pair:
                return
            yield from pair

    def drawn(self, random: Random, scale: float) -> int:
        """Return a number with that share of the most digits. Some are round, and some edges."""
        bits = math.ceil(scale * (self.most - self.least).bit_length())
        start = self._clamped(0)
        number = random.randint(self._clamped(start - 2**bits), self._clamped(start + 2**bits))
        sort = random.random()
        if sort < ROUND_SHARE:
            number = round(number, -random.randrange(len(str(number))))
        elif sort < ROUND_SHARE + EDGE_SHARE:
            number = _edge_near(number, random)
        return self._clamped(number)

    def near(self, value: int, random: Random) -> int:
        place = 10 ** random.randrange(len(str(value)))
        step = random.choice([1, 1, 2, place, random.randint(1, place * 10)])
        scaled = random.choice([value * 2, value // 2, value * 10, value // 10, -value])
        return self._clamped(random.choice([value + step, value - step, scaled]))

    def smaller(self, value: int) -> Iterator[int]:
        for number in islice(self.simplest(), MOST_CUTS):
            if abs(number) < abs(value):
                yield number
        sign = -1 if value < 0 else 1
        digits = str(abs(value))
        for at in range(min(len(digits), MOST_CUTS)):
            before = digits[:at]
            after = digits[at + 1 :]
            yield sign * int(f"0{before}{after}")  # without that digit
            yield sign * int(f"{before}0{after}")
        for halvings in range(1, min(value.bit_length(), MOST_CUTS) + 1):
            yield value - sign * max(1, abs(value) >> halvings)

    def _clamped(self, number: int) -> int:
        return max(self.least, min(number, self.most))


def _edge_near(number: int, random: Random) -> int:
    """Return a power of two or ten or a square, of about this size, or a number next to it."""
    size = abs(number)
    edges = 2 ** size.bit_length(), 10 ** len(str(size)), math.isqrt(size) ** 2
    edge = random.choice(edges) + random.choice([-1, 0, 0, 1])
    return -edge if number < 0 else edge


def _parity(remainder: int, samples: Sequence[int]) -> Iterator[Trait]:
    """People favour numbers such as 10, 100 and 99, so the samples must end in several ways."""
    if len({abs(sample) % 10 for sample in samples} - {0}) >= FEWEST_ENDINGS:
        yield Trait(lambda number: number % 2 == remainder, EVEN_ODDS, lambda number: number + 1)


NOT_ZERO = Trait(holds=bool, clues_needed=HABITUAL, mend=lambda number: 1)


def integers_like(samples: Sequence[int]) -> Domain:
    integers = _with_the_signs_of(samples, _reach(samples))
    if _have_two_digits_or_more(samples):
        integers = Integers(10, integers.most)
    traits = [*_parity(0, samples), *_parity(1, samples)]
    if integers.allows(0):
        traits.append(NOT_ZERO)
    return narrowed(integers, traits, samples)


def _with_the_signs_of(samples: Sequence[float], reach: int) -> Integers:
    """Return the integers within this reach of zero. Zero is among them if the samples span it."""
    nearest_to_zero = 0 if 0 in samples else 1
    if min(samples) >= 0:
        return Integers(nearest_to_zero, reach)
    if max(samples) <= 0:
        return Integers(-reach, -nearest_to_zero)
    return Integers(-reach, reach)


def _reach(samples: Sequence[int]) -> int:
    """Return how far from zero the numbers may go."""
    magnitudes = [abs(sample) for sample in samples]
    largest = max(magnitudes)
    times = magnitudes.count(largest)
    are_flags = largest == 1 and len(samples) >= FEWEST_FLAGS
    are_bytes = largest == LARGEST_BYTE and times > 1
    has_a_limit = len(samples) >= MANY_SAMPLES and times >= RECURRING
    if are_flags or are_bytes or has_a_limit:
        return largest
    upper_half = [magnitude for magnitude in magnitudes if 2 * magnitude > LARGEST_WORD]
    if largest <= LARGEST_WORD and len(set(upper_half)) >= SEVERAL:
        return LARGEST_WORD
    limits = [limit for limit in TYPE_LIMITS if limit >= largest]
    return min([max(LEAST_REACH, REACH * largest), *limits])


def _have_two_digits_or_more(samples: Sequence[int]) -> bool:
    """A setter who tries numbers of very different lengths, but no single digit, has a reason."""
    if not 10 <= min(samples) < 100:
        return False
    return len(str(max(samples))) - len(str(min(samples))) >= WIDE_RANGE


def decimals_like(samples: Sequence[float]) -> Domain:
    """Return a domain of whole quarters, tenths or hundredths."""
    ordinary = list(filter(_is_ordinary, samples))
    largest = max(map(abs, ordinary), default=0)
    if largest < SMALLEST_DECIMAL:
        return Choice(samples)
    are_shares = largest <= 1  # such as chances, which cannot be larger
    steps = HUNDREDTHS if are_shares else _steps_in_one(ordinary)
    has_integers = int in map(type, samples)

    def write(number: int) -> float:
        if has_integers and number % steps == 0:
            return number // steps
        return number / steps

    def read(decimal: float) -> int:
        return round(decimal * steps) if _is_ordinary(decimal) else 0

    reach = steps if are_shares else math.ceil(REACH * largest) * steps
    return Written(_with_the_signs_of(ordinary, reach), write, read)


def _is_ordinary(decimal: float) -> bool:
    """NaN is not, and nor is a number so large that it has no decimal places."""
    return abs(decimal) < LARGEST_DECIMAL


def _steps_in_one(samples: list[float]) -> int:
    if all(sample * QUARTERS % 1 == 0 for sample in samples):
        return QUARTERS
    return TENTHS if places_in(samples) == 1 else HUNDREDTHS
