"""The post's experiment: series of games with and without the forfeit, and their difference."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.stats import bootstrap

from reference.cards import VALUES, deck
from reference.studies.chinese_exact import every_deal

CHUNK = 2**13
RESAMPLES = 3000
RESAMPLED_AT_ONCE = 2**19  # numbers, which bounds the bootstrap's memory

# Card values, by seat, then place in the deal, then game. Seat 0 is the dealer's.
Deals = NDArray[np.int8]
Gains = NDArray[np.int64]


@dataclass(frozen=True)
class Design:
    rules: str
    seats: int
    series: int
    games: int


@dataclass(frozen=True)
class Experiment:
    """The dealer's gain in each series, and a 95% interval for the difference in its mean."""

    original: Gains
    modified: Gains
    interval: tuple[float, float]

    @property
    def difference(self) -> float:
        return float(self.original.mean() - self.modified.mean())


def _numbered(deals: Deals) -> NDArray[np.int32]:
    """Each deal as a five-digit number."""
    number = np.zeros(deals[:, 0].shape, np.int32)
    for place in range(5):
        number = 10 * number + (deals[:, place] - 1)
    return number


@cache
def _tables(rules: str) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Each numbered deal's score, and whether it forfeits."""
    played = every_deal(rules)
    values = np.array([[VALUES[card] for card in each.deal] for each in played], np.int8)
    numbers = _numbered(values)
    scores, forfeits = np.zeros(10**5, np.int8), np.zeros(10**5, np.bool_)
    scores[numbers] = [each.score for each in played]
    forfeits[numbers] = [each.forfeits for each in played]
    return scores, forfeits


def scores_and_forfeits(deals: Deals, rules: str) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """By seat, then game."""
    scores, forfeits = _tables(rules)
    numbers = _numbered(deals)
    return scores.take(numbers), forfeits.take(numbers)


def dealers_gains(deals: Deals, may_forfeit: bool, rules: str) -> Gains:
    """reference.chinese.dealers_gain, for many games at once."""
    scores, forfeits = scores_and_forfeits(deals, rules)
    settlements = np.sign(scores[0] - scores[1:])
    if may_forfeit:
        settlements *= ~forfeits[1:]
    gains: Gains = settlements.sum(axis=0, dtype=np.int64)
    return gains


def deal(generator: np.random.Generator, seats: int, games: int) -> Deals:
    """A fresh deck for each game, shuffled only as far as it is dealt."""
    decks = np.repeat(np.array([VALUES[card] for card in deck()], np.int8), games)
    size, game = len(deck()), np.arange(games)
    dealt = np.empty((seats * 5, games), np.int8)
    for place in range(seats * 5):
        chosen = generator.integers(place, size, games) * games + game
        dealt[place] = decks.take(chosen)
        decks[chosen] = decks[place * games : (place + 1) * games]
    return dealt.reshape(seats, 5, games)


def series_gains(
    design: Design, may_forfeit: bool, generator: np.random.Generator, played: Callable[[int], None]
) -> Gains:
    totals = np.zeros(design.series, np.int64)
    games = design.series * design.games
    for start in range(0, games, CHUNK):
        size = min(CHUNK, games - start)
        gains = dealers_gains(deal(generator, design.seats, size), may_forfeit, design.rules)
        np.add.at(totals, np.arange(start, start + size) // design.games, gains)
        played(size)
    return totals


def run(
    design: Design, seed: int, played: Callable[[int], None] = lambda games: None
) -> Experiment:
    generator = np.random.default_rng(seed)
    original = series_gains(design, True, generator, played)
    modified = series_gains(design, False, generator, played)

    def difference(first: Gains, second: Gains, axis: int) -> NDArray[np.float64]:
        return np.asarray(first.mean(axis) - second.mean(axis))

    low, high = bootstrap(
        (original, modified),
        difference,
        n_resamples=RESAMPLES,
        batch=max(1, RESAMPLED_AT_ONCE // design.series),
        method="percentile",
        rng=generator,
    ).confidence_interval
    return Experiment(original, modified, (float(low), float(high)))
