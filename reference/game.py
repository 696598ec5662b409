"""One game of blackjack with soft aces, where each side hits up to its own threshold.

The rules are those of the Blackjack exercise at practicaldatascience.org.
"""

from collections.abc import Iterable, Iterator, Sequence

from reference.cards import VALUES, card, draw

PLAYER_HITS_TO = 16
DEALER_HITS_TO = 17
SOFT_ACE_BONUS = 10  # what an ace adds by counting 11 instead of 1


def total(hand: Sequence[str]) -> int:
    """Return the hand's total. One ace counts 11 while that keeps it at 21 or less."""
    plain_sum = sum(VALUES[held] for held in hand)
    if "A" in hand and plain_sum + SOFT_ACE_BONUS <= 21:
        return plain_sum + SOFT_ACE_BONUS
    return plain_sum


def final_total(cards: Iterator[str], hits_to: int) -> int:
    """Take two cards, then more while the total is `hits_to` or less."""
    hand = [draw(cards), draw(cards)]
    while total(hand) <= hits_to:
        hand.append(draw(cards))
    return total(hand)


def outcome(player: int, dealer: int) -> str:
    """Return how these totals end for the player, whose bust loses whatever the dealer holds."""
    if player > 21:
        return "loss"
    if dealer > 21 or player > dealer:
        return "win"
    return "tie" if player == dealer else "loss"


def play_blackjack(
    players_deck: Iterable[str | int],
    dealers_deck: Iterable[str | int],
    player_hits_to: int = PLAYER_HITS_TO,
    dealer_hits_to: int = DEALER_HITS_TO,
) -> str:
    """Return who wins, "Player" or "Dealer", when each draws in order from their own deck."""
    players_cards = [card(spelling) for spelling in players_deck]
    dealers_cards = [card(spelling) for spelling in dealers_deck]
    player = final_total(iter(players_cards), player_hits_to)
    if player > 21:
        return "Dealer"
    dealer = final_total(iter(dealers_cards), dealer_hits_to)
    return "Player" if outcome(player, dealer) == "win" else "Dealer"
