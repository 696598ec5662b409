"""Exact odds, simulations and plots for the two games. These need the extra `[studies]`.

docs/studies.md says what they show. The way in to each is its function `study`.
"""

from collections.abc import Callable

CountGames = Callable[[int], None]  # is told of each batch of games, by how many it had


def count_nothing(games: int) -> None:
    """Serve where nobody is following a simulation's progress."""
