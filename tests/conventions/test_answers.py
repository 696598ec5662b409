from itertools import product

import pytest
from helpers import BLACKJACK, first_attempt
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.challenges.blackjack.challenge import blackjack
from golf.challenges.blackjack.comparator import STYLES, CountComparator
from golf.conventions.reading import Answer, Output
from golf.languages import LANGUAGES
from golf.languages.wire import Outcome, Reply
from golf.running.limits import Limits
from golf.running.replies import Decoder
from golf.values import Case
from reference.bust import bust_count
from reference.cards import RANKS

ATTEMPT = first_attempt(BLACKJACK)
is_right = CountComparator().is_right
decode = Decoder(Limits()).reply


def right_readings(reply, expected):
    case = Case("888", expected)
    readings = BLACKJACK.rules.readings(ATTEMPT, (Output.RETURNED, Output.PRINTED), [(reply, case)])
    return [
        reading
        for reading in readings
        if ATTEMPT.task.is_right(reading, reply, case, LANGUAGES["python"])
    ]


@pytest.mark.parametrize(
    ("text", "expected", "forms"),
    [
        ("45", 45, {"numerator"}),
        (" 45.0\n", 45, {"numerator"}),
        ("45.0001", 45, set()),
        ("0.5919", 29, {"ratio"}),
        ("0.5920", 29, set()),
        (".59174", 29, {"ratio"}),
        (".59173", 29, set()),
        ("59.19", 29, {"percentage"}),
        ("59.18 %", 29, {"percentage"}),
        ("59.2%", 29, set()),
        ("29%", 29, set()),
        ("14/49", 14, {"fraction"}),
        ("2/7", 14, {"fraction"}),
        ("14/52", 14, set()),
        ("0/0", 0, set()),
        ("-0.0", 0, {"numerator", "ratio", "percentage", "fraction"}),
        *((text, 0, set()) for text in ("", "nan", "False", "0 0", "0_0", "\u0660", "1e999999999")),
        *((f"29{space}", 29, set()) for space in "\xa0\x1f\x85\u3000"),
    ],
)
def test_each_form_and_its_tolerance(text, expected, forms):
    answer, case = Answer(text, True, LANGUAGES["python"]), Case("97Q", expected)
    assert {style.name for style in STYLES if is_right(style, answer, case)} == forms


def test_false_is_zero_only_when_returned():
    assert right_readings(Reply(Outcome.RETURNED, "false"), 0)
    assert not right_readings(Reply(Outcome.RETURNED, '"False"'), 0)
    assert not right_readings(Reply(Outcome.RETURNED, "null", printed="False"), 0)


@settings(max_examples=40)
@given(st.binary() | st.from_regex(rb"[\d./%e+ -]{1,12}", fullmatch=True), st.binary())
def test_any_bytes_are_read_and_mean_at_most_one_answer(printed, status):
    for reply in decode(printed, status), decode(b"", b"v" + printed):
        readings = [reading for n in range(50) for reading in right_readings(reply, n)]
        assert len(readings) == len(set(readings))


def test_a_long_reply_is_cut_and_then_means_nothing():
    reply = decode(b"0" * 60000 + b"1", b"vnull")
    assert len(reply.printed) < 2000
    assert not right_readings(reply, 0)


def test_the_cases_are_the_references_own():
    assert [case.expected for case in blackjack().cases] == [
        bust_count(*cards) for cards in product(RANKS, repeat=3)
    ]
