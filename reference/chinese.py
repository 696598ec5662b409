"""Chinese Blackjack, as the post "Puzzle: Blackjack Simulation" (February 2020) describes it.

A deal is the five cards that a seat would get, in order. It may stand before it has seen them all.
"""

from collections.abc import Iterable, Sequence

from reference.cards import VALUES, card, draw

BUST, BEST = 0, 99
RULES = ("corrected", "published")

Cards = Sequence[str | int]


def plain_sum(hand: Iterable[str]) -> int:
    return sum(VALUES[held] for held in hand)


def total(hand: Cards) -> int:
    """One ace is 11 among two cards, and 10 among three if that fits. Otherwise it is 1."""
    cards = [card(spelling) for spelling in hand]
    if "A" in cards and len(cards) == 2:
        return plain_sum(cards) + 10
    if "A" in cards and len(cards) == 3 and plain_sum(cards) <= 12:
        return plain_sum(cards) + 9
    return plain_sum(cards)


def is_natural(pair: Sequence[str]) -> bool:
    return sorted(VALUES[held] for held in pair) in ([1, 1], [1, 10])


def score(deal: Cards) -> int:
    """Draw to 16 or to five cards. A natural, or five cards without a bust, beats any total."""
    cards = iter([card(spelling) for spelling in deal])
    hand = [draw(cards), draw(cards)]
    if is_natural(hand):
        return BEST
    while total(hand) < 16 and len(hand) < 5:
        hand.append(draw(cards))
    if total(hand) > 21:
        return BUST
    return BEST if len(hand) == 5 else total(hand)


def published_score(deal: Cards) -> int:
    """What the post's code gives: it also looks at cards that the hand never drew."""
    cards = iter([card(spelling) for spelling in deal])
    five = [draw(cards) for _ in range(5)]
    if is_natural(five[:2]) or plain_sum(five) <= 21:
        return BEST
    return BUST if plain_sum(five[:4]) < 15 else score(five)


def score_under(rules: str, deal: Cards) -> int:
    if rules not in RULES:
        raise ValueError(f"{rules!r} names no rules: use corrected or published")
    return score(deal) if rules == "corrected" else published_score(deal)


def forfeits(deal: Cards, rules: str = "corrected") -> bool:
    """A player dealt 15 may leave. The post's code asks this of the score, which is never 15."""
    return total(deal[:2]) == 15 if rules == "corrected" else score_under(rules, deal) == 15


def settlement(dealers_score: int, players_score: int) -> int:
    """What the dealer gains from one player. Two busts are a push."""
    return (dealers_score > players_score) - (dealers_score < players_score)


def dealers_gain(deals: Sequence[Cards], may_forfeit: bool, rules: str = "corrected") -> int:
    """From one game. The first deal is the dealer's, and a forfeit is a push."""
    dealer, *players = deals
    dealers_score = score_under(rules, dealer)
    staying = [deal for deal in players if not (may_forfeit and forfeits(deal, rules))]
    return sum(settlement(dealers_score, score_under(rules, deal)) for deal in staying)
