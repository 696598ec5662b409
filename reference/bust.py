"""The truth: which of the unseen cards take a two-card hand over 21?"""

from fractions import Fraction

from reference.cards import VALUES, card, deck


def unseen_cards(*visible: str) -> list[str]:
    """The deck, less the cards on the table."""
    cards = deck()
    for seen in visible:
        cards.remove(card(seen))
    return cards


def busting_cards(first: str, second: str, dealer: str) -> list[str]:
    """The unseen cards that would bust the hand. An ace counts 1."""
    total = VALUES[card(first)] + VALUES[card(second)]
    return [drawn for drawn in unseen_cards(first, second, dealer) if total + VALUES[drawn] > 21]


def bust_count(first: str, second: str, dealer: str) -> int:
    """How many of the 49 unseen cards bust the hand."""
    return len(busting_cards(first, second, dealer))


def bust_odds(first: str, second: str, dealer: str) -> Fraction:
    """The chance that the next card busts the hand."""
    return Fraction(bust_count(first, second, dealer), len(unseen_cards(first, second, dealer)))
