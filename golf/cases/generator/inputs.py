"""New inputs for a challenge. The same cases always give the same ones, in the same order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from golf import values
from golf.cases.generator.inference import fields_like
from golf.cases.generator.texts import ALPHABETS
from golf.values import Args, Case

MOST_SAMPLES = 100  # from the start, where the pasted cases are, and as many again from all over
LONGEST_SAMPLE = 2000  # characters; a longer input is there to test speed, and shows no more
MOST_SAMPLED_CHARACTERS = 20_000  # since every item of a sample is looked at many times
MOST_CHARACTERS = 100_000  # in all the inputs of one call
MOST_IN_VAIN = 300  # inputs in a row that are known or not allowed, after which there are no more
HEAVIEST = 1e100  # a larger integer could not be added to a float


class InputGenerator:
    """Makes inputs that are like those of some cases, and that none of them has."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._known = {values.encode(case.args) for case in cases}
        self._samples = _samples_of(cases)
        self._domain = fields_like(self._samples)

    def inputs(self, count: int) -> list[Args]:
        """Return up to so many different inputs that no case has.

        The heavier half comes last and in order, so that slow code has spent its time on the rest.
        """
        drawn = list(_within(MOST_CHARACTERS, islice(self._new_inputs(), count)))
        by_weight = sorted(drawn, key=weight_of)
        heavy = by_weight[len(drawn) // 2 :]
        are_heavy = set(map(values.encode, heavy))
        light = [args for args in drawn if values.encode(args) not in are_heavy]
        return [*light, *heavy]

    def smaller(self, args: Args) -> list[Args]:
        """Return new inputs that are like this one but smaller, with the smallest first."""
        cuts = _within(MOST_CHARACTERS, self._domain.smaller(list(args)))
        # A size includes the value's text, so only equal cuts share one.
        by_size = {values.size_of(cut): cut for cut in cuts if self._is_new(cut)}
        own_size = values.size_of(args)
        return [by_size[size] for size in sorted(by_size) if size < own_size]

    def _is_new(self, args: Args) -> bool:
        return values.encode(args) not in self._known and self._domain.allows(args)

    def _new_inputs(self) -> Iterator[list[Any]]:
        """Yield different inputs, which end only if there seem to be no more."""
        if not self._samples[0]:
            return
        seen = set()
        in_vain = 0
        for args in self._attempts():
            text = values.encode(args)
            if text in seen or not self._is_new(args):
                in_vain += 1
                if in_vain == MOST_IN_VAIN:
                    return
                continue
            in_vain = 0
            seen.add(text)
            yield args

    def _attempts(self) -> Iterator[list[Any]]:
        """Yield each sort of input by turns, so that even a slow entry is given some of each."""
        random = Random(0)
        domain = self._domain
        simplest = (args for args in domain.simplest() if values.encode(args) not in self._known)
        earlier = list(self._samples)
        while True:
            if in_order := next(simplest, None):
                yield in_order
            yield domain.near(random.choice(self._samples), random)
            yield _refilled(random.choice(self._samples), random)
            one, other = random.choices(self._samples, k=2)
            yield [_spliced(*pair, random) for pair in zip(one, other, strict=True)]
            yield domain.drawn(random, scale=random.random())
            # Changes add up here, which keeps what random values seldom have, such as a pattern.
            further = domain.near(random.choice(earlier), random)
            if domain.allows(further):
                earlier.append(further)
                yield further


def _refilled(value: Any, random: Random) -> Any:
    """Return a value of the same shape, with other letters and other numbers of as many digits."""
    if isinstance(value, list):
        return [_refilled(item, random) for item in value]
    if isinstance(value, str):
        return "".join(_of_the_same_sort(character, random) for character in value)
    if type(value) is not int:
        return value
    size = random.randrange(10 ** len(str(abs(value))))
    return -size if value < 0 else size


def _spliced(one: Any, other: Any, random: Random) -> Any:
    """Return the start of one list or text and then the other, or else either value."""
    if type(one) is type(other) and isinstance(one, list | str):
        return one[: random.randint(0, len(one))] + other
    return random.choice([one, other])


def _of_the_same_sort(character: str, random: Random) -> str:
    alphabet = next((each for each in ALPHABETS if character in each), character)
    return random.choice(alphabet)


def weight_of(value: Any) -> float:
    """Return a guess at the work that a value makes, from its numbers and its lengths."""
    if isinstance(value, list | tuple):
        return len(value) + sum(map(weight_of, value))
    if isinstance(value, str):
        return len(value)
    return min(abs(value or 0), HEAVIEST)


def _samples_of(cases: Sequence[Case]) -> list[list[Any]]:
    """Return the inputs of enough cases to show what they are like."""
    step = len(cases) // MOST_SAMPLES + 1
    first = cases[:MOST_SAMPLES]
    rest = cases[MOST_SAMPLES:]
    spread_from_the_last = rest[::-step]
    inputs = [list(case.args) for case in (*first, *spread_from_the_last)]
    short = [args for args in inputs if len(values.encode(args)) <= LONGEST_SAMPLE]
    if not short:
        return [min(inputs, key=values.size_of)]
    return list(_within(MOST_SAMPLED_CHARACTERS, short))


def _within(characters: int, inputs: Iterable[list[Any]]) -> Iterator[list[Any]]:
    """Yield the inputs, until they have come to so many characters."""
    for args in inputs:
        yield args
        characters -= len(values.encode(args))
        if characters < 0:
            return
