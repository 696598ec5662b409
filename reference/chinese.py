"""Chinese Blackjack, as the post "Puzzle: Blackjack Simulation" (February 2020) describes it.

A deal is the five cards that a seat would get, in order. The seat may stop before the last.
"""

from collections.abc import Iterable, Sequence

from reference.cards import VALUES, card, draw

DEAL_SIZE = 5
STANDS_ON = 16
FORFEITS_ON = 15

# The two scores that are not a hand's total.
BUST = 0
BEST = 99

# The rules as the post's text has them, and as its code does.
RULES = ("corrected", "published")

Cards = Sequence[str | int]


def plain_sum(hand: Iterable[str]) -> int:
    """Return the sum of the cards, with each ace as 1."""
    return sum(VALUES[held] for held in hand)


def total(hand: Cards) -> int:
    """Return the hand's total. One ace is 11 among two cards, or 10 among three if that fits."""
    cards = [card(spelling) for spelling in hand]
    if "A" in cards and len(cards) == 2:
        return plain_sum(cards) + 10  # the ace is 11 instead of 1
    if "A" in cards and len(cards) == 3 and plain_sum(cards) <= 12:
        return plain_sum(cards) + 9  # the ace is 10 instead of 1, which makes at most 21
    return plain_sum(cards)


def is_natural(pair: Sequence[str]) -> bool:
    """Return whether the pair is two aces, or an ace and a ten."""
    return sorted(VALUES[held] for held in pair) in ([1, 1], [1, 10])


def score(deal: Cards) -> int:
    """Draw to 16 or to five cards. A natural, or five cards without a bust, beats any total."""
    cards = iter([card(spelling) for spelling in deal])
    hand = [draw(cards), draw(cards)]
    if is_natural(hand):
        return BEST
    while total(hand) < STANDS_ON and len(hand) < DEAL_SIZE:
        hand.append(draw(cards))
    if total(hand) > 21:
        return BUST
    return BEST if len(hand) == DEAL_SIZE else total(hand)


def published_score(deal: Cards) -> int:
    """Return what the post's code gives, which also looks at cards that the hand never drew."""
    cards = iter([card(spelling) for spelling in deal])
    five = [draw(cards) for _ in range(DEAL_SIZE)]
    if is_natural(five[:2]) or plain_sum(five) <= 21:
        return BEST
    return BUST if plain_sum(five[:4]) < 15 else score(five)


def score_under(rules: str, deal: Cards) -> int:
    if rules not in RULES:
        raise ValueError(f"{rules!r} names no rules: use corrected or published")
    return score(deal) if rules == "corrected" else published_score(deal)


def forfeits(deal: Cards, rules: str = "corrected") -> bool:
    """Return whether a player with this deal leaves the game, where that is allowed."""
    if rules == "corrected":
        return total(deal[:2]) == FORFEITS_ON
    # The post's code asks this of the final score, which is never 15.
    return score_under(rules, deal) == FORFEITS_ON


def settlement(dealers_score: int, players_score: int) -> int:
    """Return what the dealer gains from one player. Equal scores, even two busts, are a push."""
    if dealers_score == players_score:
        return 0
    return 1 if dealers_score > players_score else -1


def dealers_gain(deals: Sequence[Cards], may_forfeit: bool, rules: str = "corrected") -> int:
    """Return the dealer's gain in one game. The first deal is theirs, and a forfeit is a push."""
    dealer, *players = deals
    dealers_score = score_under(rules, dealer)
    staying = [deal for deal in players if not (may_forfeit and forfeits(deal, rules))]
    return sum(settlement(dealers_score, score_under(rules, deal)) for deal in staying)
