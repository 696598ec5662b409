"""Traits that all the samples may share, and telling a rule of the challenge from luck."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from golf.cases.generator.domain import Domain

HARDLY = 0.05  # what is less likely than this is taken not to be chance
MOST_SIMPLEST = 5000  # values that are looked through, since a trait may hold for none of them


def _unchanged(value: Any) -> Any:
    return value


class Trait(NamedTuple):
    """Something that may be true of a value, such as that it is sorted.

    `chance` is how likely a setter was to give a sample this trait with no need to. People write
    tidy cases, so that is far likelier than it would be for random values.
    """

    holds: Callable[[Any], bool]
    chance: Callable[[Any], float]
    mend: Callable[[Any], Any] = _unchanged  # gives the trait to a value, where few would have it

    def is_a_rule(self, samples: Sequence[Any]) -> bool:
        """Return whether all the samples have it, and could hardly have it by chance."""
        return all(map(self.holds, samples)) and math.prod(map(self.chance, samples)) < HARDLY


def always(chance: float) -> Callable[[Any], float]:
    """Return a `chance` that is the same for every sample."""
    return lambda sample: chance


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
