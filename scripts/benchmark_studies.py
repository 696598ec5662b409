#!/usr/bin/env python3
"""Measure the studies' NumPy versions against the plain rules. See docs/performance.md."""

import random
import time
from collections.abc import Callable, Iterator

from benchmarks.measuring import GOLF, Row, cost, enter_environment, show

PLAIN_GAMES = 50_000
NUMPY_GAMES = 20_000_000
GAMES_FOR_MEMORY = {"game": 10**7, "chinese": 100}  # each is also run with ten times as many
CARDS_FOR_A_GAME = 7  # more than two hands take on average
SEATS = 5
GAMES_IN_A_SERIES = 100

Play = Callable[[int], object]  # plays so many games


def memory_rows() -> Iterator[Row]:
    for study, games in GAMES_FOR_MEMORY.items():
        small = cost(GOLF, "simulate", study, f"--games={games}")
        large = cost(GOLF, "simulate", study, f"--games={10 * games}")
        growth = f"{large.megabytes / small.megabytes:.2f}x memory"
        yield f"simulate {study}, ten times the games", str(large), growth


def game_rows() -> Iterator[Row]:
    from reference import game
    from reference.cards import RANKS
    from reference.studies import game_study

    rules = game_study.Rules(game.PLAYER_HITS_TO, game.DEALER_HITS_TO)

    def plain(games: int) -> None:
        cards = iter(random.choices(RANKS, k=CARDS_FOR_A_GAME * games))
        for _ in range(games):
            player = game.final_total(cards, rules.player_hits_to)
            dealer = game.final_total(cards, rules.dealer_hits_to)
            game.outcome(player, dealer)

    def with_numpy(games: int) -> None:
        game_study.simulate(rules, games, seed=0)

    yield from rate_rows("game", plain, with_numpy)


def chinese_rows() -> Iterator[Row]:
    import numpy as np

    from reference.cards import deck
    from reference.chinese import DEAL_SIZE, dealers_gain
    from reference.studies import chinese_study, count_nothing

    def plain(games: int) -> None:
        for _ in range(games):
            cards = random.sample(deck(), SEATS * DEAL_SIZE)
            deals = [cards[at : at + DEAL_SIZE] for at in range(0, len(cards), DEAL_SIZE)]
            dealers_gain(deals, may_forfeit=True)

    def with_numpy(games: int) -> None:
        series = games // GAMES_IN_A_SERIES
        design = chinese_study.Design("corrected", SEATS, series, GAMES_IN_A_SERIES)
        generator = np.random.default_rng(0)
        chinese_study.series_gains(design, generator, count_nothing, may_forfeit=True)

    yield from rate_rows("chinese", plain, with_numpy)


def rate_rows(study: str, plain: Play, with_numpy: Play) -> Iterator[Row]:
    slow = games_a_second(plain, PLAIN_GAMES)
    fast = games_a_second(with_numpy, NUMPY_GAMES)
    yield f"{study}, plain", f"{slow:,.0f} games/s", ""
    yield f"{study}, NumPy", f"{fast:,.0f} games/s", f"{fast / slow:.0f}x"


def games_a_second(play: Play, games: int) -> float:
    started = time.process_time()
    play(games)
    return games / (time.process_time() - started)


def rows() -> Iterator[Row]:
    # First, before NumPy is imported, since a child's peak memory starts from its parent's.
    yield from memory_rows()
    yield from game_rows()
    yield from chinese_rows()


if __name__ == "__main__":
    enter_environment()
    show(rows())
