"""The post's experiment: series of games with and without the forfeit, and their difference."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.stats import bootstrap

from reference.cards import VALUES, deck
from reference.chinese import DEAL_SIZE
from reference.studies import CountGames, count_nothing
from reference.studies.chinese_exact import every_deal, hard_15_bust, mean_gain

# Games are played so many at a time, which bounds memory. What a seed gives depends on this.
BATCH_SIZE = 2**13
RESAMPLES = 3000
RESAMPLED_AT_ONCE = 2**19  # numbers, which bounds the bootstrap's memory

# Card values, by seat, then place in the deal, then game. Seat 0 is the dealer's.
Deals = NDArray[np.int8]
Scores = NDArray[np.int8]
Forfeits = NDArray[np.bool_]
Gains = NDArray[np.int64]


@dataclass(frozen=True)
class Design:
    """What an experiment is to play, once under each rule."""

    rules: str
    seats: int
    series: int
    games: int  # in each series

    @property
    def games_in_all(self) -> int:
        """How many games the two rules take together."""
        return 2 * self.series * self.games


@dataclass(frozen=True)
class Experiment:
    """The dealer's gain in each series, and a 95% interval for the difference in its mean."""

    original: Gains  # a player who is dealt 15 forfeits
    modified: Gains  # nobody does
    interval: tuple[float, float]

    @property
    def difference(self) -> float:
        return float(self.original.mean() - self.modified.mean())


@dataclass(frozen=True)
class ChineseStudy:
    """An experiment, and the exact figures to set beside it."""

    design: Design
    seed: int
    experiment: Experiment
    original_mean: Fraction  # the dealer's exact mean gain in one game
    modified_mean: Fraction
    hard_15_bust: Fraction

    @property
    def original_series_mean(self) -> Fraction:
        return self.original_mean * self.design.games

    @property
    def modified_series_mean(self) -> Fraction:
        return self.modified_mean * self.design.games

    @property
    def exact_difference(self) -> Fraction:
        return self.original_series_mean - self.modified_series_mean


def study(design: Design, seed: int, count_games: CountGames = count_nothing) -> ChineseStudy:
    """Run the experiment, and work out exactly what it estimates."""
    return ChineseStudy(
        design=design,
        seed=seed,
        experiment=run(design, seed, count_games),
        original_mean=mean_gain(design.rules, design.seats, may_forfeit=True),
        modified_mean=mean_gain(design.rules, design.seats, may_forfeit=False),
        hard_15_bust=hard_15_bust(),
    )


def run(design: Design, seed: int, count_games: CountGames = count_nothing) -> Experiment:
    """Play the series under each rule, and compare them."""
    generator = np.random.default_rng(seed)
    original = series_gains(design, generator, count_games, may_forfeit=True)
    modified = series_gains(design, generator, count_games, may_forfeit=False)
    low, high = bootstrap(
        (original, modified),
        _difference_of_means,
        n_resamples=RESAMPLES,
        batch=max(1, RESAMPLED_AT_ONCE // design.series),
        method="percentile",
        rng=generator,
    ).confidence_interval
    return Experiment(original, modified, interval=(float(low), float(high)))


def series_gains(
    design: Design, generator: np.random.Generator, count_games: CountGames, may_forfeit: bool
) -> Gains:
    """Play every series under one rule, and return the dealer's total gain in each."""
    totals = np.zeros(design.series, np.int64)
    games = design.series * design.games
    for first_game in range(0, games, BATCH_SIZE):
        size = min(BATCH_SIZE, games - first_game)
        deals = deal(generator, design.seats, size)
        gains = dealers_gains(deals, may_forfeit, design.rules)
        series_of_each_game = np.arange(first_game, first_game + size) // design.games
        np.add.at(totals, series_of_each_game, gains)
        count_games(size)
    return totals


def deal(generator: np.random.Generator, seats: int, games: int) -> Deals:
    """Deal each game from a fresh deck.

    This is a Fisher-Yates shuffle of all the decks at once, which stops when enough is dealt.
    """
    values = np.array([VALUES[card] for card in deck()], np.int8)
    # The first card of every deck, then the second of every deck, and so on. To index one flat
    # array is quicker than to index a table.
    decks = np.repeat(values, games)
    every_game = np.arange(games)
    dealt = np.empty((seats * DEAL_SIZE, games), np.int8)
    for place in range(seats * DEAL_SIZE):
        chosen_places = generator.integers(place, len(values), games)
        chosen = chosen_places * games + every_game
        dealt[place] = decks.take(chosen)
        top_cards = decks[place * games : (place + 1) * games]
        decks[chosen] = top_cards  # which fill the gaps that the chosen cards leave
    return dealt.reshape(seats, DEAL_SIZE, games)


def dealers_gains(deals: Deals, may_forfeit: bool, rules: str) -> Gains:
    """Return reference.chinese.dealers_gain, for many games at once."""
    scores, forfeits = scores_and_forfeits(deals, rules)
    dealers_scores = scores[0]
    players_scores = scores[1:]
    settlements = np.sign(dealers_scores - players_scores)
    if may_forfeit:
        player_stays = ~forfeits[1:]
        settlements *= player_stays
    gains: Gains = settlements.sum(axis=0, dtype=np.int64)
    return gains


def scores_and_forfeits(deals: Deals, rules: str) -> tuple[Scores, Forfeits]:
    """Return each deal's score, and whether it forfeits. Both are by seat, then game."""
    scores, forfeits = _tables(rules)
    numbers = _numbered(deals)
    return scores.take(numbers), forfeits.take(numbers)


@cache
def _tables(rules: str) -> tuple[Scores, Forfeits]:
    """Return what the plain rules say of every deal, for looking up by the deal's number."""
    played = every_deal(rules)
    values = [[VALUES[card] for card in each.deal] for each in played]
    numbers = _numbered(np.array(values, np.int8))
    scores = np.zeros(10**DEAL_SIZE, np.int8)
    scores[numbers] = [each.score for each in played]
    forfeits = np.zeros(10**DEAL_SIZE, np.bool_)
    forfeits[numbers] = [each.forfeits for each in played]
    return scores, forfeits


def _numbered(deals: Deals) -> NDArray[np.int32]:
    """Return each deal as a number, whose digits are its values less one. 2, A, T, 5, 3 is 10942.

    The places in a deal must lie along the second axis.
    """
    numbers = np.zeros(deals[:, 0].shape, np.int32)
    for place in range(DEAL_SIZE):
        digits = deals[:, place] - 1
        numbers = 10 * numbers + digits
    return numbers


def _difference_of_means(first: Gains, second: Gains, axis: int) -> NDArray[np.float64]:
    return np.asarray(first.mean(axis) - second.mean(axis))
