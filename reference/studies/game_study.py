"""The game of reference.game with cards from an infinite deck: exactly, and by simulation."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from reference.cards import RANKS, VALUES
from reference.game import SOFT_ACE_BONUS, outcome, total
from reference.studies import CountGames, count_nothing

OUTCOMES = ("win", "tie", "loss")
# Games are played so many at a time, which bounds memory. What a seed gives depends on this.
BATCH_SIZE = 2**16
Z_95 = NormalDist().inv_cdf(0.975)  # 95% of a normal distribution is within so many deviations

Values = NDArray[np.int8]
Games = NDArray[np.intp]  # their indexes in a batch
# Gives the value of one card, the nth of its hand, to each of the games that are listed.
Draw = Callable[[int, Games], Values]


@dataclass(frozen=True)
class Rules:
    player_hits_to: int
    dealer_hits_to: int
    aces: bool = True

    @property
    def ranks(self) -> str:
        return RANKS if self.aces else RANKS.replace("A", "")


@dataclass(frozen=True)
class Estimate:
    """How many simulated games had each of the OUTCOMES."""

    games: int
    counts: dict[str, int]

    def share(self, name: str) -> float:
        return self.counts[name] / self.games

    def interval(self, name: str) -> tuple[float, float]:
        """Return Wilson's 95% interval, which stays sound for few games and rare outcomes."""
        share = self.share(name)
        weight = Z_95**2 / self.games
        centre = (share + weight / 2) / (1 + weight)
        radius = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return max(0.0, centre - radius), min(1.0, centre + radius)


@dataclass(frozen=True)
class Odds:
    """The player's chance of each outcome under some rules, found in both ways."""

    rules: Rules
    exact: dict[str, Fraction]
    estimate: Estimate


@dataclass(frozen=True)
class GameStudy:
    seed: int
    by_threshold: list[Odds]

    @property
    def best(self) -> Odds:
        """The odds at the threshold that wins most often."""
        return max(self.by_threshold, key=lambda odds: odds.exact["win"])


def study(
    variants: Iterable[Rules], games: int, seed: int, count_games: CountGames = count_nothing
) -> GameStudy:
    """Work out the odds under each of the rules, and simulate so many games under each."""
    by_threshold = []
    for rules in variants:
        estimate = simulate(rules, games, seed, count_games)
        by_threshold.append(Odds(rules, exact(rules), estimate))
    return GameStudy(seed, by_threshold)


def exact(rules: Rules) -> dict[str, Fraction]:
    """Return the chance of each outcome. In an infinite deck, the two hands are independent."""
    players_totals = exact_totals(rules.ranks, rules.player_hits_to)
    dealers_totals = exact_totals(rules.ranks, rules.dealer_hits_to)
    chances = dict.fromkeys(OUTCOMES, Fraction(0))
    for player, players_chance in players_totals.items():
        for dealer, dealers_chance in dealers_totals.items():
            chances[outcome(player, dealer)] += players_chance * dealers_chance
    return chances


@cache
def exact_totals(ranks: str, hits_to: int) -> dict[int, Fraction]:
    """Return the chance of each final total, by giving every hand every next card in turn."""
    finals: dict[int, Fraction] = defaultdict(Fraction)
    hitting = {"": Fraction(1)}  # the chance of each hand that takes another card
    while hitting:
        still_hitting = {}
        for held, chance in hitting.items():
            chance_of_each_rank = chance / len(ranks)
            for rank in ranks:
                hand = held + rank
                if len(hand) >= 2 and total(hand) > hits_to:
                    finals[total(hand)] += chance_of_each_rank
                else:
                    still_hitting[hand] = chance_of_each_rank
        hitting = _merged(still_hitting)
    return dict(finals)


def _merged(chances: dict[str, Fraction]) -> dict[str, Fraction]:
    """Let one hand stand for all that play alike: those with its plain sum, and an ace or none."""
    stand_ins: dict[tuple[int, bool], str] = {}
    merged: dict[str, Fraction] = defaultdict(Fraction)
    for hand, chance in chances.items():
        plain_sum = sum(VALUES[card] for card in hand)
        stand_in = stand_ins.setdefault((plain_sum, "A" in hand), hand)
        merged[stand_in] += chance
    return merged


def simulate(
    rules: Rules, games: int, seed: int, count_games: CountGames = count_nothing
) -> Estimate:
    # Each threshold has its own stream, so that a row of a sweep equals that threshold run alone.
    generator = np.random.default_rng([seed, rules.player_hits_to])
    values = np.array([VALUES[rank] for rank in rules.ranks], np.int8)

    def draw(turn: int, playing: Games) -> Values:
        return values.take(generator.integers(len(values), size=playing.size))

    counts: Counter[str] = Counter()
    for first_game in range(0, games, BATCH_SIZE):
        size = min(BATCH_SIZE, games - first_game)
        players = final_totals(draw, size, rules.player_hits_to)
        dealers = final_totals(draw, size, rules.dealer_hits_to)
        counts.update(outcome_counts(players, dealers))
        count_games(size)
    return Estimate(games, {name: counts[name] for name in OUTCOMES})


def final_totals(draw: Draw, games: int, hits_to: int) -> Values:
    """Return reference.game.final_total, for many games at once."""
    finals = np.zeros(games, np.int8)
    # These three have an item for each hand that is still taking cards.
    playing = np.arange(games)
    plain_sums = draw(0, playing)
    has_ace = plain_sums == VALUES["A"]

    turn = 1
    while playing.size:
        drawn = draw(turn, playing)
        plain_sums = plain_sums + drawn
        has_ace |= drawn == VALUES["A"]
        is_soft = has_ace & (plain_sums <= 21 - SOFT_ACE_BONUS)
        totals = plain_sums + is_soft * np.int8(SOFT_ACE_BONUS)
        finals[playing] = totals

        hitting = np.flatnonzero(totals <= hits_to)
        playing = playing[hitting]
        plain_sums = plain_sums[hitting]
        has_ace = has_ace[hitting]
        turn += 1
    return finals


def outcome_counts(players: Values, dealers: Values) -> Counter[str]:
    """Count reference.game.outcome over many games, given each side's final totals."""
    player_stands = players <= 21
    beats_dealer = (dealers > 21) | (players > dealers)
    wins = int(np.count_nonzero(player_stands & beats_dealer))
    ties = int(np.count_nonzero(player_stands & (players == dealers)))
    return Counter(win=wins, tie=ties, loss=players.size - wins - ties)
