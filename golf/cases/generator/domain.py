"""Domains: the sets of values from which inputs are generated, such as the positive integers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile, zip_longest
from random import Random
from typing import Any, Protocol

SIMPLER_CHOICES = 3  # of the simplest values, which are offered in place of a choice


class Domain(Protocol):
    """The values that may stand in one place of an input.

    Only `allows` is strict. The other methods may stray outside, and their caller must check.
    """

    def allows(self, value: Any) -> bool: ...

    def simplest(self) -> Iterator[Any]:
        """Yield values in order, from the simplest."""

    def drawn(self, random: Random, scale: float) -> Any:
        """Return any value. `scale` is from 0 for the smallest numbers to 1 for the largest."""

    def near(self, value: Any, random: Random) -> Any:
        """Return the value after one small change."""

    def smaller(self, value: Any) -> Iterator[Any]:
        """Yield simpler values that are like this one, with the boldest cuts first."""


@dataclass(frozen=True)
class Choice(Domain):
    """One of a few values, such as the letters of an alphabet. The simplest are listed first."""

    values: Sequence[Any]

    def allows(self, value: Any) -> bool:
        return value in self.values

    def simplest(self) -> Iterator[Any]:
        return iter(self.values)

    def drawn(self, random: Random, scale: float) -> Any:
        # At a small scale only the first few are drawn, so a list of them has repeats.
        count = max(2, round(2 * len(self.values) ** scale))
        return random.choice(self.values[:count])

    def near(self, value: Any, random: Random) -> Any:
        return random.choice(self.values)

    def smaller(self, value: Any) -> Iterator[Any]:
        return takewhile(lambda other: other != value, self.values[:SIMPLER_CHOICES])


@dataclass(frozen=True)
class Written(Domain):
    """Another domain's values in another form, as a word is a list of letters that are joined."""

    inner: Domain
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]

    def allows(self, value: Any) -> bool:
        try:
            meaning = self.read(value)
            return self.write(meaning) == value and self.inner.allows(meaning)
        except (AttributeError, TypeError, ValueError):  # it is of some other type
            return False

    def simplest(self) -> Iterator[Any]:
        return map(self.write, self.inner.simplest())

    def drawn(self, random: Random, scale: float) -> Any:
        return self.write(self.inner.drawn(random, scale))

    def near(self, value: Any, random: Random) -> Any:
        return self.write(self.inner.near(self.read(value), random))

    def smaller(self, value: Any) -> Iterator[Any]:
        return map(self.write, self.inner.smaller(self.read(value)))


def class_of(value: Any) -> type:
    """Return the value's class, with integers and floats taken as one."""
    return int if type(value) is float else type(value)


@dataclass(frozen=True)
class Mixed(Domain):
    """Values of several classes, as the items of [1, [2, 3]] are."""

    by_class: Mapping[type, Domain]

    def allows(self, value: Any) -> bool:
        domain = self.by_class.get(class_of(value))
        return domain is not None and domain.allows(value)

    def simplest(self) -> Iterator[Any]:
        ended = object()
        each = (domain.simplest() for domain in self.by_class.values())
        by_turns = chain.from_iterable(zip_longest(*each, fillvalue=ended))
        return (value for value in by_turns if value is not ended)

    def drawn(self, random: Random, scale: float) -> Any:
        return random.choice(list(self.by_class.values())).drawn(random, scale)

    def near(self, value: Any, random: Random) -> Any:
        return self.by_class[class_of(value)].near(value, random)

    def smaller(self, value: Any) -> Iterator[Any]:
        return self.by_class[class_of(value)].smaller(value)
