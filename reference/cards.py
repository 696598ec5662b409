"""A deck of cards. Suits never matter, so a card is its rank: one character of RANKS."""

import re
from collections.abc import Iterator

RANKS = "A23456789TJQK"
VALUES = dict(zip(RANKS, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], strict=True))
OTHER_SPELLINGS = {"1": "A", "10": "T"}


def deck() -> list[str]:
    """Return all 52 cards."""
    return list(RANKS * 4)


def card(spelling: str | int) -> str:
    """Return the card that is written `q`, `Q`, `10`, 7, or `1` for an ace."""
    text = str(spelling).upper()
    rank = OTHER_SPELLINGS.get(text, text)
    if rank not in VALUES:
        raise ValueError(f"{spelling!r} is not a card: use A or 1, 2 to 10, T, J, Q or K")
    return rank


def draw(cards: Iterator[str]) -> str:
    """Return the next card. Raise ValueError if there is none."""
    drawn = next(cards, None)
    if drawn is None:
        raise ValueError("the deck ran out of cards before the hand was finished")
    return drawn


def parse_cards(text: str) -> list[str]:
    """Return the cards in `9 7 Q`, `97q`, `9,7,Q` or `10 J a`."""
    words = re.findall(r"[^\s,]+", text)
    run_together = len(words) == 1
    spellings = re.findall(r"10|.", words[0]) if run_together else words
    return [card(spelling) for spelling in spellings]
