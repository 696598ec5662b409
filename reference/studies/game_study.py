"""The game of reference.game with cards from an infinite deck: exactly, and by simulation."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import count, product
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from reference.cards import RANKS, VALUES
from reference.game import outcome, total

OUTCOMES = ("win", "tie", "loss")
CHUNK = 2**16
Z95 = NormalDist().inv_cdf(0.975)

Values = NDArray[np.int8]
# Gives the value of one card, the nth of its hand, to each of the games that are listed.
Draw = Callable[[int, NDArray[np.intp]], Values]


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
    games: int
    counts: dict[str, int]

    def share(self, name: str) -> float:
        return self.counts[name] / self.games

    def interval(self, name: str) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound for few games and rare outcomes."""
        share, weight = self.share(name), Z95**2 / self.games
        centre = (share + weight / 2) / (1 + weight)
        radius = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return max(0.0, centre - radius), min(1.0, centre + radius)


@cache
def exact_totals(ranks: str, hits_to: int) -> dict[int, Fraction]:
    """The chance of each final total."""
    finals: dict[int, Fraction] = {}
    # Hands of one size with the same plain sum, and an ace or none, play alike. One stands for all.
    hands: dict[tuple[int, bool], tuple[str, Fraction]] = {(0, False): ("", Fraction(1))}
    while hands:
        earlier, hands = hands, {}
        for (held, chance), rank in product(earlier.values(), ranks):
            hand, share = held + rank, chance / len(ranks)
            if len(hand) >= 2 and total(hand) > hits_to:
                finals[total(hand)] = finals.get(total(hand), 0) + share
            else:
                kind = sum(VALUES[card] for card in hand), "A" in hand
                hands[kind] = hand, share + hands.get(kind, ("", 0))[1]
    return finals


def exact(rules: Rules) -> dict[str, Fraction]:
    players = exact_totals(rules.ranks, rules.player_hits_to)
    dealers = exact_totals(rules.ranks, rules.dealer_hits_to)
    chances = dict.fromkeys(OUTCOMES, Fraction(0))
    for player, dealer in product(players, dealers):
        chances[outcome(player, dealer)] += players[player] * dealers[dealer]
    return chances


def final_totals(draw: Draw, games: int, hits_to: int) -> Values:
    """reference.game.final_total, for many games at once."""
    finals = np.zeros(games, np.int8)
    playing = np.arange(games)
    plain, has_ace = np.zeros(games, np.int8), np.zeros(games, np.bool_)
    for turn in count():
        drawn = draw(turn, playing)
        plain, has_ace = plain + drawn, has_ace | (drawn == 1)
        if turn:
            totals = plain + (has_ace & (plain <= 11)) * np.int8(10)
            finals[playing] = totals
            hitting = np.flatnonzero(totals <= hits_to)
            playing, plain, has_ace = playing[hitting], plain[hitting], has_ace[hitting]
        if not playing.size:
            break
    return finals


def outcome_counts(players: Values, dealers: Values) -> Counter[str]:
    stands = players <= 21
    wins = int(np.count_nonzero(stands & ((dealers > 21) | (players > dealers))))
    ties = int(np.count_nonzero(stands & (players == dealers)))
    return Counter(win=wins, tie=ties, loss=players.size - wins - ties)


def simulate(
    rules: Rules, games: int, seed: int, played: Callable[[int], None] = lambda games: None
) -> Estimate:
    # A stream for each threshold, so that a row of a sweep equals that threshold run alone.
    generator = np.random.default_rng([seed, rules.player_hits_to])
    values = np.array([VALUES[rank] for rank in rules.ranks], np.int8)

    def draw(turn: int, playing: NDArray[np.intp]) -> Values:
        return values.take(generator.integers(len(values), size=playing.size))

    counts: Counter[str] = Counter()
    for start in range(0, games, CHUNK):
        size = min(CHUNK, games - start)
        players = final_totals(draw, size, rules.player_hits_to)
        dealers = final_totals(draw, size, rules.dealer_hits_to)
        counts.update(outcome_counts(players, dealers))
        played(size)
    return Estimate(games, {name: counts[name] for name in OUTCOMES})
