from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf.challenges.blackjack.challenge import blackjack
from reference.bust import bust_count, bust_odds, unseen_cards
from reference.cards import RANKS, VALUES, deck, parse_cards

cards = st.sampled_from(RANKS)


@pytest.mark.parametrize(
    ("case", "count"), [("A2Q", 0), ("A23", 0), ("TTT", 45), ("TJK", 45), ("973", 30), ("97Q", 29)]
)
def test_the_challenges_examples(case, count):
    assert bust_count(*case) == count
    assert bust_odds(*case) == Fraction(count, 49)


def test_the_answers_as_a_whole():
    answers = list({case.args: case.expected for case in blackjack().cases}.values())
    assert (len(answers), answers.count(0), sum(answers)) == (2197, 793, 40864)
    assert (min(filter(None, answers)), max(answers)) == (14, 46)


@given(cards, cards, cards)
def test_the_count_matches_arithmetic_on_a_full_deck(a, b, c):
    safe = 21 - VALUES[a] - VALUES[b]
    seen = sum(VALUES[card] > safe for card in (a, b, c))
    assert bust_count(a, b, c) == (52 - 4 * safe - seen if safe < 10 else 0)


@given(cards, cards, cards, cards)
def test_the_hands_order_never_matters_and_the_dealer_by_at_most_one(a, b, c, other):
    assert bust_count(a, b, c) == bust_count(b, a, c)
    assert abs(bust_count(a, b, c) - bust_count(a, b, other)) <= 1


@given(cards, cards, cards)
def test_the_seen_and_unseen_cards_make_a_deck(a, b, c):
    assert Counter([a, b, c, *unseen_cards(a, b, c)]) == Counter(deck())


@pytest.mark.parametrize(
    ("text", "expected"),
    [("9 7 Q", "97Q"), ("97q", "97Q"), ("9, 7,Q", "97Q"), ("10 J a", "TJA"), ("1101", "ATA")],
)
def test_cards_as_people_type_them(text, expected):
    assert parse_cards(text) == list(expected)


@pytest.mark.parametrize(("text", "bad"), [("9 7 X", "'X'"), ("9 11 2", "'11'"), ("970", "'0'")])
def test_a_bad_card_is_named(text, bad):
    with pytest.raises(ValueError, match=bad):
        parse_cards(text)
