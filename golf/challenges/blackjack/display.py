"""How cards are shown in a report and typed on a command line, and the published records."""

from collections.abc import Container, Mapping, Sequence

from golf.challenges.display import Display, Grid, TypedInput
from golf.challenges.task import Task
from golf.errors import GolfError
from golf.text import counted
from golf.values import Case
from reference.bust import bust_count
from reference.cards import RANKS, VALUES, parse_cards

MAP_CAPTION = "of each hand's 13 dealer's cards, how many fail (first card down, second across)"
GIVE_THREE = "give three cards, your two and then the dealer's"
MOST_CARDS_SHOWN = 9  # in an error
HIGHEST_SAFE_TOTAL = 11  # which even a ten does not take over 21

# Byte counts of the answers on Code Golf Stack Exchange, by language and division.
PUBLISHED = {
    ("python", "text"): 96,  # written for Python 2, and runs unchanged on Python 3
    ("python2", "text"): 96,
    ("javascript", "text"): 62,
    ("perl", "text"): 115,
    ("java", "codes"): 109,
    ("jelly", "text"): 24,
    ("pyth", "text"): 35,
    ("05ab1e", "text"): 21,
}

# What failures may share, the narrowest first: some ranks, and a place among the three cards.
RANK_GROUPS = {
    "an ace": "A",
    **{rank: rank for rank in RANKS.removeprefix("A")},
    "J, Q or K": "JQK",
    "a ten": "TJQK",
}
HAND = slice(0, 2)
DEALER = slice(2, 3)
ANYWHERE = slice(0, 3)
PLACES = {"as the dealer's card": DEALER, "in the hand": HAND, "in it": ANYWHERE}


def cards_of(case: Case) -> str:
    """Return the case's deal, such as "97Q": the player's hand, and then the dealer's card."""
    return "".join(map(str, case.args))


def _hand_of(case: Case) -> str:
    return cards_of(case)[HAND]


class CardDisplay(Display):
    heading = "cards"
    grid = Grid(MAP_CAPTION, RANKS, _hand_of)
    records = PUBLISHED

    def label(self, case: Case) -> str:
        return " ".join(cards_of(case))

    def fields(self, case: Case) -> Mapping[str, object]:
        return {"cards": cards_of(case)}

    def traits(self, failing: Sequence[Case]) -> list[str]:
        deals = [cards_of(case) for case in failing]
        return [trait for trait in (_shared_total(deals), _shared_card(deals)) if trait]

    def words(self, case: Case, position: int) -> Sequence[str]:
        return list(cards_of(case))

    def typed_case(self, words: Sequence[str], task: Task) -> TypedInput:
        cards = typed_cards(words)
        return TypedInput(Case("".join(cards), bust_count(*cards)))


def typed_cards(
    words: Sequence[str], counts: Container[int] = (3,), advice: str = GIVE_THREE
) -> list[str]:
    """Return the cards that these words name.

    Raise GolfError, with the `advice`, if their number is not one of the `counts`.
    """
    try:
        cards = parse_cards(" ".join(words))
    except ValueError as error:
        raise GolfError(str(error)) from error
    if len(cards) not in counts:
        listed = f": {' '.join(cards[:MOST_CARDS_SHOWN])}" if cards else ""
        raise GolfError(f"{advice}; got {counted(len(cards), 'card')}{listed}")
    return cards


def _shared_total(deals: Sequence[str]) -> str:
    """Return what the totals of these hands have in common, or "" if that says nothing."""
    totals = {sum(VALUES[card] for card in deal[HAND]) for deal in deals}
    if len(totals) == 1:
        return f"has a hand total of {min(totals)}"
    if max(totals) <= HIGHEST_SAFE_TOTAL:
        return "has a hand that cannot bust"
    if min(totals) > HIGHEST_SAFE_TOTAL:
        return f"has a hand total from {min(totals)} to {max(totals)}"
    return ""


def _shared_card(deals: Sequence[str]) -> str:
    """Return the narrowest thing that all these deals have, such as an ace in the hand, or ""."""
    for name, ranks in RANK_GROUPS.items():
        for place, part in PLACES.items():
            if all(set(ranks).intersection(deal[part]) for deal in deals):
                return f"has {name} {place}"
    return ""
