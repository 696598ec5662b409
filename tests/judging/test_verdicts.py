"""Each file in tests/entries must get the verdict that its folder is named for."""

from itertools import product

import pytest
from helpers import (
    AS_A_STRING,
    AS_IT_IS,
    DOUBLING,
    EVERY_REPEAT,
    FEW_HANDS,
    FEWEST_REPEATS,
    ROOT,
    VALUES,
    challenge_of,
    interpreter,
    judged,
    with_n,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.challenges.blackjack.challenge import blackjack
from golf.judging.explain import DISAGREEMENT
from golf.judging.options import Options
from golf.running.limits import Limits
from golf.store import board
from golf.store.entries import BUNDLED, Store
from reference.cards import RANKS

PACKED = f"f={VALUES}+([*{{*'xy'}}][0]>'x')".encode().ljust(90).decode("utf-16-le")
SAMPLES = sorted((ROOT / "tests/entries").glob("*/*.py"))
# These fail alike under many conventions, each of which takes long to rule out.
SAMPLE_PINS = {"sometimes-wrong": AS_A_STRING, "floods-stderr": AS_A_STRING}
STORED = list(Store([BUNDLED]).entries())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_sample_gets_its_verdict(path):
    verdict = path.parent.name
    challenge = blackjack() if verdict == "wrong" else FEW_HANDS  # a rare fault needs every input
    limits = {"timeout": Limits(seconds=0.2), "wrong": EVERY_REPEAT}.get(verdict)
    pins = SAMPLE_PINS.get(path.stem)
    result = judged(path.read_bytes(), pins=pins, challenge=challenge, limits=limits)
    assert result.verdict == verdict, (result.message, result.failures[:3])


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: f"{stored.language.id}/{stored.name}")
def test_stored_entry_passes_on_every_input(stored):
    row = board.unverified(stored, blackjack())
    assert row.verdict == "unverified", row.message
    interpreter(stored.language.id)
    result = board.rejudged(stored, blackjack(), Options(limits=FEWEST_REPEATS))
    if excuse := board.other_version(stored, result):
        pytest.skip(excuse)
    assert (result.verdict, result.cases, result.size) == ("pass", 2197, stored.size)
    assert result.division == stored.division


@pytest.mark.parametrize("first", [1, 2])
def test_a_function_that_keeps_state_cannot_pass_by_the_order_of_its_cases(first):
    """It is right only if this case comes first, which one shuffle allows half of the time."""
    code = f"lambda n,seen=[]:2*n+(n!={first} or not seen)+len([seen.append(n)])-1"
    for _ in range(5):
        assert judged(code, challenge=challenge_of([([1], 3), ([2], 5)])).verdict == "wrong"


def test_nothing_is_in_the_store_outside_a_language():
    assert not list(Store([BUNDLED]).strays())


@settings(max_examples=8)
@given(st.sampled_from(["".join(cards) for cards in product(RANKS, repeat=3)]), st.booleans())
def test_an_entry_wrong_on_one_input_is_caught_on_just_that_input(case, is_program):
    answer = f"n(s)+(''.join(s)=={case!r})"
    result = judged(with_n(f"s=input();print({answer})" if is_program else f"lambda s:{answer}"))
    assert result.verdict == "wrong"
    assert [failure.case.args for failure in result.failures] == [case]


def test_the_convention_with_the_fewest_failures_is_reported():
    code = with_n("lambda s:n(s)+(''.join(s)=='KQJ')+(s==str(s)and s[:2]=='45')")
    result = judged(code)
    assert (result.failed, result.settings["shape"]) == (1, "list")


def test_a_tie_in_failures_reports_the_entrys_own_error():
    result = judged("lambda a,b,c:missing")
    assert result.settings["shape"] == "arguments"
    assert "NameError" in result.message


def test_the_earliest_division_wins():
    either = with_n("lambda s:n([x if x==str(x)else chr(x)for x in s])")
    assert judged(either).division == "text"
    assert judged(either, pins={"division": "codes"}).division == "codes"


def test_a_pinned_part_is_not_searched():
    assert judged(VALUES, pins={"order": "first"}).verdict == "wrong"
    assert judged(VALUES, pins={"answer": "ratio"}).verdict == "wrong"
    assert judged(VALUES, pins={"form": "program"}).verdict == "invalid"


def test_the_last_function_is_the_entry_even_if_it_is_async():
    assert (
        judged(
            "g=lambda n:2*n\nasync def f(n):return g(n)+1", pins=AS_IT_IS, challenge=DOUBLING
        ).verdict
        == "pass"
    )


def test_a_slow_first_call_is_waited_for():
    slow = "import time\nlambda a,b,c,t=[]:(t or time.sleep(.3)or t.append(1),n(a+b+c))[1]"
    assert judged(with_n(slow)).passed


def test_slow_probes_are_waited_for_though_other_conventions_hang():
    slow = "time.sleep(.3*(''.join(s)in('888','K5A','973')))"
    code = f"import time\ndef f(s):\n while s==str(s):time.sleep(1)\n {slow};return n(s)"
    assert judged(with_n(code), challenge=FEW_HANDS, seconds=1, pins={"division": "text"}).passed


@pytest.mark.parametrize(
    ("code", "note"),
    [
        (VALUES, "False for 0"),
        (with_n("print(n(open(0).read()))"), "without a final newline"),
        (with_n("lambda s:n(s)if 1 is 1 else 0"), "SyntaxWarning"),
        (
            with_n("import warnings,linecache\nwarnings.warn('old');print(n(input()))"),
            "UserWarning: old",
        ),
        (with_n("print(n(input()));1/0"), "crashes after printing"),
    ],
)
def test_a_pass_notes_once_what_it_leans_on(code, note):
    result = judged(code, challenge=FEW_HANDS)
    assert result.passed
    assert [note in each for each in result.notes] == [True]


@pytest.mark.parametrize("form", ["lambda s:{}", "s=input();{}"])
@pytest.mark.parametrize("cold", [False, True])
def test_the_words_of_an_error_do_not_change_the_verdict(form, cold):
    code = form.format("int('MemoryError: out of memory')")
    assert judged(code, challenge=DOUBLING, cold=cold, pins=AS_IT_IS).verdict == "error"


@pytest.mark.parametrize("form", ["function", "program"])
def test_the_real_error_shows_whichever_form_is_pinned(form):
    result = judged("import nope;lambda s:print(1)", pins={"form": form}, challenge=DOUBLING)
    assert (result.verdict, "nope" in result.message) == ("error", True)


def test_a_programs_error_is_not_hidden_by_its_failing_to_be_a_function():
    result = judged("import sys;s=sys.argv[1];prnt(s)", challenge=DOUBLING)
    assert "prnt" in result.message


def test_a_program_that_prints_only_now_and_then_is_no_snippet():
    assert judged(with_n("s=input();s[0]!='8'and print(n(s))")).verdict == "wrong"


@pytest.mark.parametrize(
    ("code", "shape"),
    [
        (f"exec(bytes('{PACKED}','u16')[2:])", "arguments"),
        (VALUES + "+(min(enumerate({'x':0,'y':0}.keys()-[]))[1]>'x')", "arguments"),
        (with_n("exec('k=[*{*str(12)}][0]');print(n(input())+(k>'1'))"), "joined"),
    ],
    ids=["packed", "keys", "evaluated"],
)
def test_a_set_that_is_not_in_the_text_cannot_pass_by_luck(code, shape):
    pins = {"order": "last", "case": "upper", "ace": "letter", "newline": True, "shape": shape}
    results = [judged(code, challenge=FEW_HANDS, pins=pins, limits=EVERY_REPEAT) for _ in range(2)]
    assert {result.verdict for result in results} == {"wrong"}


@pytest.mark.parametrize(("flags", "division"), [("-O", "values"), ("-Xanswer=29", "custom")])
def test_only_plain_flags_are_ranked(flags, division):
    result = judged(VALUES, flags=flags, challenge=FEW_HANDS)
    assert (result.verdict, result.division) == ("pass", division)
    assert any(flags in note for note in result.notes) == (division == "custom")


@pytest.mark.parametrize(
    "code",
    [
        "print(int(input())*2+len(repr(eval))-23)",
        "print(int(input())*2+('built-in'in repr(exec)))",
    ],
)
def test_a_right_entry_that_can_see_the_driver_is_not_failed_by_it(code):
    result = judged(code, challenge=DOUBLING, pins=AS_IT_IS)
    assert (result.verdict, result.notes) == ("pass", (DISAGREEMENT,))


def test_an_entry_that_is_off_by_one_is_reported_as_it_was_meant():
    result = judged("(a,b,c)=>(d=21-a-b)<10&&53-4*d-(a>d)-(b>d)-(c>d)", "javascript")
    assert (result.verdict, result.division, result.settings["order"]) == (
        "wrong",
        "values",
        "last",
    )


def test_huge_wrong_answers_are_not_all_waited_for():
    result = judged("lambda s:7**70000", pins={"shape": "string"})
    assert (result.verdict, result.is_partial) == ("wrong", True)
