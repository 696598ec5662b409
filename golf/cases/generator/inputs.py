"""New inputs for a challenge. The same cases always give the same ones, in the same order."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from golf import values
from golf.cases.generator.inference import records_like
from golf.values import Args, Case

MOST_SAMPLES = 100  # from the start, where the pasted cases are, and as many again from all over
MOST_SAMPLED_CHARACTERS = 50_000  # since every item of a sample is looked at many times
MOST_IN_VAIN = 300  # inputs in a row that are known or not allowed, after which there are no more
HEAVIEST = 1e100  # a larger integer could not be added to a float


class InputGenerator:
    def __init__(self, cases: Sequence[Case]) -> None:
        self._known = {values.encode(case.args) for case in cases}
        self._samples = _samples_of(cases)
        self._domain = records_like(self._samples)

    def inputs(self) -> Iterator[Args]:
        """Yield different inputs that no case has. They end only if there are no more."""
        if not self._samples[0]:
            return
        seen = set(self._known)
        in_vain = 0
        for args in self._attempts():
            text = values.encode(args)
            if text in seen or not self._domain.allows(args):
                in_vain += 1
                if in_vain == MOST_IN_VAIN:
                    return
                continue
            in_vain = 0
            seen.add(text)
            yield args

    def smaller(self, args: Args) -> list[Args]:
        """Return new inputs that are like this one but smaller, with the smallest first."""
        found = {values.encode(each): each for each in self._domain.smaller(list(args))}
        new = (each for text, each in found.items() if text not in self._known)
        smaller = (each for each in new if values.size_of(each) < values.size_of(args))
        return sorted(filter(self._domain.allows, smaller), key=values.size_of)

    def _attempts(self) -> Iterator[Args]:
        """Yield each sort of input by turns, so that even a slow entry is given some of each."""
        random = Random(0)
        domain = self._domain
        simplest = (args for args in domain.simplest() if values.encode(args) not in self._known)
        earlier = list(self._samples)
        while True:
            if in_order := next(simplest, None):
                yield in_order
            yield domain.near(random.choice(self._samples), random)
            yield domain.drawn(random, scale=random.random())
            # Changes add up here, which keeps what random values seldom have, such as a pattern.
            further = domain.near(random.choice(earlier), random)
            if domain.allows(further):
                earlier.append(further)
                yield further


def weight_of(value: Any) -> float:
    """Return a guess at the work that a value makes, from its numbers and its lengths."""
    if isinstance(value, list):
        return len(value) + sum(map(weight_of, value))
    if isinstance(value, str):
        return len(value)
    return min(abs(value or 0), HEAVIEST)


def _samples_of(cases: Sequence[Case]) -> list[list[Any]]:
    """Return the inputs of enough cases to show what they are like."""
    step = len(cases) // MOST_SAMPLES + 1
    chosen = [*cases[:MOST_SAMPLES], *cases[MOST_SAMPLES:][::-step]]
    samples = []
    characters = 0
    for case in chosen:
        samples.append(list(case.args))
        characters += len(values.encode(case.args))
        if characters > MOST_SAMPLED_CHARACTERS:
            break
    return samples
