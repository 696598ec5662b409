"""Blackjack Bust Calculator as a challenge. A case's arguments are a string of three cards."""

from collections.abc import Sequence
from itertools import product

from golf.challenges.blackjack.comparator import CountComparator
from golf.challenges.blackjack.display import CardDisplay
from golf.challenges.blackjack.vocabulary import CardVocabulary
from golf.challenges.challenge import Challenge
from golf.challenges.kinds.cases import CasesKind
from golf.challenges.rules.stack_exchange import StackExchange
from golf.challenges.task import Task
from golf.values import Case
from reference.bust import bust_count
from reference.cards import RANKS

# The player's two cards, then the dealer's.
EXAMPLES = ("A2Q", "A23", "TTT", "TJK", "973", "97Q")
SAMPLE = "97Q"  # the input with which a report shows how an entry is called
# 8 8 8 is the same call in every order and nearly every spelling, so it finds the shape cheaply.
# K 5 A then shows spelling and order at once.
PROBES = (("888",), ("K5A",), ("AQ9", "T2J", "973", "9TQ"))
AS_TENS = str.maketrans("JQK", "TTT")


def blackjack(deals: Sequence[str] = ()) -> Challenge:
    """Return the challenge on every input, or on `deals` alone, which must include the probes."""
    if not deals:
        deals = ["".join(cards) for cards in product(RANKS, repeat=3)]
    task = Task(
        cases=_cases(deals),
        comparator=CountComparator(),
        vocabulary=CardVocabulary(),
        probes=[list(map(deals.index, stage)) for stage in PROBES],
        sample=_cases([SAMPLE])[0],
        examples=_cases(EXAMPLES),
        is_smallest_first=True,
    )
    display = CardDisplay(task)
    return Challenge("blackjack", task, CasesKind(), StackExchange(), display, is_exhaustive=True)


def _cases(deals: Sequence[str]) -> list[Case]:
    # A face counts as a ten does, so the reference has to work out under half of the answers.
    with_tens = [deal.translate(AS_TENS) for deal in deals]
    counts = {deal: bust_count(*deal) for deal in set(with_tens)}
    return [Case(deal, counts[alike]) for deal, alike in zip(deals, with_tens, strict=True)]
