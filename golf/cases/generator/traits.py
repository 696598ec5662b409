"""Traits that all the samples may share, and telling a rule of the challenge from luck."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from golf.cases.generator.domain import Domain

# If every sample is sorted, say, that may be a rule of the challenge, or only luck. Each sample is
# a clue, and these are the numbers of clues at which the chance of luck falls to about one in
# twenty. Each is named for how often a challenge's author gives a case the trait with no need to,
# which is far more often than by pure chance.
RARE = 2  # one time in five
UNUSUAL = 3  # one in three
EVEN_ODDS = 5  # one in two
COMMON = 6  # more often than not
HABITUAL = 12  # four times in five

STRONG_CLUE = 3  # what a sample counts for if it shows the trait far more plainly than most
MOST_SIMPLEST = 5000  # values that are looked through, since a trait may hold for none of them


def _unchanged(value: Any) -> Any:
    return value


def _one_clue(sample: Any) -> int:
    return 1


def one_clue_if(is_telling: Callable[[Any], bool]) -> Callable[[Any], int]:
    """Return a trait's `clues_in`, by which a telling sample is one clue, and any other none."""
    return lambda sample: 1 if is_telling(sample) else 0


class Trait(NamedTuple):
    """Something that may be true of a value, such as that it is sorted."""

    holds: Callable[[Any], bool]
    clues_needed: int
    mend: Callable[[Any], Any] = _unchanged  # gives the trait to a value, where few would have it
    # A sample may be no clue, as a list of one item is no clue to order, or may be worth several.
    clues_in: Callable[[Any], int] = _one_clue

    def is_a_rule(self, samples: Sequence[Any]) -> bool:
        """Return whether all the samples have it, and could hardly have it by chance."""
        clues = map(self.clues_in, samples)
        return all(map(self.holds, samples)) and sum(clues) >= self.clues_needed


@dataclass(frozen=True)
class Narrowed(Domain):
    """Those of another domain's values that have some traits."""

    inner: Domain
    traits: Sequence[Trait]

    def allows(self, value: Any) -> bool:
        return self.inner.allows(value) and self._has_traits(value)

    def simplest(self) -> Iterator[Any]:
        mended = map(self._mended, islice(self.inner.simplest(), MOST_SIMPLEST))
        return filter(self._has_traits, mended)

    def drawn(self, random: Random, scale: float) -> Any:
        return self._mended(self.inner.drawn(random, scale))

    def near(self, value: Any, random: Random) -> Any:
        return self._mended(self.inner.near(value, random))

    def smaller(self, value: Any) -> Iterator[Any]:
        return map(self._mended, self.inner.smaller(value))

    def _has_traits(self, value: Any) -> bool:
        return all(trait.holds(value) for trait in self.traits)

    def _mended(self, value: Any) -> Any:
        for trait in self.traits:
            if not trait.holds(value):
                value = trait.mend(value)
        return value


def narrowed(domain: Domain, traits: Iterable[Trait], samples: Sequence[Any]) -> Domain:
    """Return the domain, kept to those of the traits that the samples show to be rules."""
    rules = [trait for trait in traits if trait.is_a_rule(samples)]
    return Narrowed(domain, rules) if rules else domain
