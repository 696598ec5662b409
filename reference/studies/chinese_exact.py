"""Exact figures for Chinese Blackjack, from every possible deal."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reference import chinese
from reference.bust import unseen_cards
from reference.cards import VALUES, deck
from reference.chinese import DEAL_SIZE

VALUE_RANKS = "A23456789T"  # one rank for each value, with T standing for every ten
COPIES = Counter(VALUES[card] for card in deck())  # in one deck, by value
PAIR_SIZE = 2 * DEAL_SIZE  # the cards in the dealer's deal and one player's

Deal = tuple[str, ...]
Holding = tuple[str, ...]  # a deal's cards, sorted, so that their order is forgotten
Counts = NDArray[np.int64]


class Played(NamedTuple):
    deal: Deal
    score: int
    forfeits: bool


@cache
def every_deal(rules: str) -> list[Played]:
    """Return what comes of each of the 99,991 orders of five values that one deck can give."""

    @cache
    def play(deal: Deal) -> tuple[int, bool]:
        return chinese.score_under(rules, deal), chinese.forfeits(deal, rules)

    played = []
    for deal in product(VALUE_RANKS, repeat=DEAL_SIZE):
        is_five_of_a_kind = len(set(deal)) == 1
        if is_five_of_a_kind and deal[0] != "T":  # a deck has only four
            continue
        # The first two cards come together, so one order of them serves for both.
        score, forfeits = play((*sorted(deal[:2]), *deal[2:]))
        played.append(Played(deal, score, forfeits))
    return played


def mean_gain(rules: str, seats: int, may_forfeit: bool) -> Fraction:
    """Return the dealer's mean gain in one game.

    The dealer's mean gain is the same from each player, so it is enough to sum over every pair of
    deals: the dealer's and one player's.

    The number of ways to deal a pair depends only on which cards each holds, not on their order.
    So the deals are grouped into 1,993 holdings, and the sum is over pairs of those.
    """
    # For each holding, how many of its orders get each score.
    dealers_tallies: dict[Holding, Counter[int]] = defaultdict(Counter)
    players_tallies: dict[Holding, Counter[int]] = defaultdict(Counter)
    for deal, score, forfeits in every_deal(rules):
        holding = tuple(sorted(deal))
        dealers_tallies[holding][score] += 1
        if not (may_forfeit and forfeits):  # a forfeit adds nothing to the gain
            players_tallies[holding][score] += 1

    holdings = list(dealers_tallies)
    scores = sorted({played.score for played in every_deal(rules)})
    dealers_orders = _as_table(dealers_tallies, holdings, scores)
    players_orders = _as_table(players_tallies, holdings, scores)
    settlements = _settlements(scores)
    value_counts = np.array([_value_counts(holding) for holding in holdings])

    # No sum exceeds the 5.7e16 ways to deal ten cards, so 64 bits hold each exactly.
    total_gain = 0
    for dealers_counts, orders in zip(value_counts, dealers_orders, strict=True):
        gain_by_players_score = orders @ settlements
        gain_by_players_holding = players_orders @ gain_by_players_score
        ways_by_players_holding = _ways_to_deal(dealers_counts + value_counts)
        total_gain += int(ways_by_players_holding @ gain_by_players_holding)

    gain_from_one_player = Fraction(total_gain, perm(len(deck()), PAIR_SIZE))
    return (seats - 1) * gain_from_one_player


def hard_15_bust() -> Fraction:
    """Return the chance that the next card busts a dealt 15 that has no ace."""
    busts = []
    for hand in combinations(deck(), 2):
        if chinese.plain_sum(hand) == 15:
            for drawn in unseen_cards(*hand):
                busts.append(chinese.total([*hand, drawn]) > 21)
    return Fraction(busts.count(True), len(busts))


def _as_table(
    tallies: dict[Holding, Counter[int]], holdings: list[Holding], scores: list[int]
) -> Counts:
    """Return the tallies with a row for each holding, and a column for each score."""
    rows = []
    for holding in holdings:
        rows.append([tallies[holding][score] for score in scores])
    return np.array(rows, np.int64)


def _settlements(scores: list[int]) -> Counts:
    """Return the dealer's gain, with a row for each dealer's score and a column for a player's."""
    rows = []
    for dealers_score in scores:
        rows.append([chinese.settlement(dealers_score, score) for score in scores])
    return np.array(rows, np.int64)


def _value_counts(holding: Holding) -> list[int]:
    return [holding.count(rank) for rank in VALUE_RANKS]


def _ways_to_deal(value_counts: Counts) -> Counts:
    """Return, for each row of counts, in how many ways a deck gives those values in one order."""
    every_value = np.arange(len(VALUE_RANKS))
    ways_by_value = _ways_to_draw()[every_value, value_counts]
    ways: Counts = ways_by_value.prod(axis=1)
    return ways


@cache
def _ways_to_draw() -> Counts:
    """Return a row for each value: the ways to draw none, one, two or more such cards in turn."""
    rows = []
    for rank in VALUE_RANKS:
        copies = COPIES[VALUES[rank]]
        rows.append([perm(copies, drawn) for drawn in range(PAIR_SIZE + 1)])
    return np.array(rows, np.int64)
