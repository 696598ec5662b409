"""Jelly, Pyth and 05AB1E."""

import importlib
import random

import pytest
from helpers import (
    assert_driver_agrees,
    challenge_of,
    interpreter,
    judged,
    prepared,
    program_outcomes,
    quickest,
)

from golf.languages import LANGUAGES
from golf.languages.wire import Form, program_line

BARE = {"shape": "lines", "numbers": "plain", "notation": "bare", "newline": True}
# Each case may be confirmed in a real process, and those are slow, so there are few.
DOUBLE = challenge_of([([30], 60)])
TEXTS = challenge_of([([text, [1, 2]], text[::-1] * 3) for text in ('é😁\n"x', "[1]")])

# Each program tries several things, and each of those leans on fresh state.
STATEFUL = {
    "jelly": ["®‘©Ṅṛ³,⁴ṄƓ‘Ṅṛɠ", "“len('ab')”ŒV,®‘©Ṅ÷“a”"],
    "pyth": ['aYQY=hZZ=G+GzGJQK2+JKL*2byQDhNR5;hQv"1+1"/Q0', "$len(Y.append(1)or Y)$"],
    "05ab1e": ["¼¾,ˆ¯,X>UX,®>©,I,|,5λè+},3λ£+},Aƶ,1,q2"],
}


@pytest.mark.parametrize(
    ("language", "code"), [(language, code) for language in STATEFUL for code in STATEFUL[language]]
)
def test_the_driver_agrees_with_real_processes(language, code):
    assert_driver_agrees(language, code)


def test_jelly_loads_sympy_in_its_driver():
    _, outcomes = program_outcomes("jelly", "®‘©Ṅ+5ÆF")
    assert set(outcomes) == {(0, "1\n[[2, 1], [3, 1]]")}


def test_05ab1es_driver_evaluates_arithmetic_and_draws_the_canvas():
    facts, outcomes = program_outcomes("05ab1e", '"1+2".E\'a2Λ')
    assert facts is not None
    assert set(outcomes) == {(0, "aaa\n")}


@pytest.mark.parametrize(
    ("language", "code", "is_seeded"),
    [
        ("jelly", "“1+1”ŒV,“Ḥ”V", False),
        ("jelly", "“{'a','b'}”ŒV", True),
        ("pyth", "vz", False),
        ("pyth", '.|"ab""cd', True),
        ("pyth", "v\"{'a','b'}", True),
    ],
)
def test_only_code_that_may_make_a_set_depends_on_the_hash_seed(language, code, is_seeded):
    facts, _ = program_outcomes(language, code)
    assert ("seeded" in facts) == is_seeded


def test_05ab1e_leaves_its_driver_for_elixir_that_could_keep_state():
    result = judged('"System.put_env(~s(k),~s(1))".EI·', "05ab1e", pins=BARE, challenge=DOUBLE)
    assert (result.verdict, result.tier) == ("pass", "real")


@pytest.mark.parametrize(
    ("language", "code", "flags"),
    [("jelly", "Ḥ", "-n"), ("pyth", "y  twice", "-m"), ("05ab1e", "¸ε·,}0", "--no-lazy")],
)
def test_a_plain_flag_reaches_the_interpreter_and_keeps_the_rank(language, code, flags):
    result = judged(code, language, flags, challenge=DOUBLE)
    assert (result.verdict, result.tier, result.division) == ("pass", "driver", "standard")


@pytest.mark.parametrize(
    ("language", "flags"), [("jelly", ["e"]), ("pyth", ["-c", "-x", "-l", "3"]), ("05ab1e", ["-k"])]
)
def test_other_flags_are_not_plain(language, flags):
    assert LANGUAGES[language].flags.unplain(flags) == flags


@pytest.mark.parametrize(
    ("language", "code"), [("jelly", "ṚẋS}"), ("pyth", "*_QsE"), ("05ab1e", "RIO×")]
)
def test_text_may_have_several_lines_and_any_character(language, code):
    result = judged(code, language, challenge=TEXTS)
    assert (result.verdict, result.tier) == ("pass", "driver")


@pytest.mark.parametrize(
    ("language", "code", "verdict", "cause"),
    [
        ("jelly", "O%48😁", "invalid", "U+1F601"),
        ("jelly", "ȷ999Ṅ1¿", "limit", "output"),
        ("jelly", "ȷ10ẋ@0", "limit", "memory"),
        ("jelly", "“int('MemoryError')”ŒV", "error", "ValueError"),
        ("pyth", "/1Z", "error", "ZeroDivisionError"),
        ("05ab1e", "Ç😁", "invalid", "U+1F601"),
        ("05ab1e", "0", "wrong", ""),
    ],
)
def test_other_verdicts(language, code, verdict, cause):
    result = judged(code, language, pins=BARE, challenge=DOUBLE)
    assert result.verdict == verdict
    assert cause in result.message


@pytest.mark.parametrize("language", ["jelly", "05ab1e"])
def test_a_code_page_scores_a_byte_a_character_in_either_encoding(language):
    text = {"jelly": "Ḥ¹", "05ab1e": "·ï"}[language]
    own_bytes = bytes(map(interpreter(language).page.characters.index, text))
    for saved in text.encode() + b"\n", own_bytes:
        result = judged(saved, language, pins={"notation": "bare"}, challenge=DOUBLE)
        assert (result.verdict, result.size, result.source) == ("pass", 2, text.encode())


def test_jelly_takes_the_older_names_of_two_atoms():
    result = judged(",`Wụ", "jelly", challenge=DOUBLE)
    assert (result.verdict, result.size) == ("pass", 4)


def test_pyth_saved_as_utf8_gets_a_hint():
    code = '*-C"é"231'
    assert judged(code.encode("latin-1"), "pyth", pins=BARE, challenge=DOUBLE).passed
    result = judged(code, "pyth", pins=BARE, challenge=DOUBLE)
    assert not result.passed
    assert any("saved as UTF-8" in note and "iconv" in note for note in result.notes)


def test_only_one_is_truthy_in_05ab1e():
    is_truthy = LANGUAGES["05ab1e"].truth.is_truthy
    assert [value for value in (0, 1, 2, "1", "a", [1], None) if is_truthy(value)] == [1, "1"]


@pytest.mark.parametrize(("language", "seed"), [("jelly", 1), ("pyth", 4)])
def test_a_draw_of_idioms_that_passes_does_so_in_real_processes(language, seed):
    """Most draws fail, and for those a driver that could only fail would agree."""
    fragments, choose = (
        importlib.import_module(f"idioms.{language}").PROGRAMS,
        random.Random(seed).choice,
    )
    draws = ("".join(map(choose, fragments)) for _ in range(20))
    settings = {"pins": BARE, "challenge": challenge_of([([4], 9), ([30], 61)])}
    code = next(code for code in draws if judged(code, language, **settings).passed)
    assert judged(code, language, cold=True, **settings).passed


@pytest.mark.parametrize(
    ("language", "code"),
    [("jelly", "5R²Ṅ€¹1¿"), ("pyth", "VS5*NN)W1 1"), ("05ab1e", "∞n")],
)
def test_an_endless_program_or_list_is_heard_as_it_goes(language, code):
    squares = challenge_of([([n], (n + 1) ** 2) for n in range(4)], kind="sequence")
    assert judged(code, language, pins={"answer": "endless"}, challenge=squares).passed


def test_code_golf_gives_05ab1e_its_arguments_as_lines():
    hole = challenge_of([(["ab c"], "c ba"), (["%s\\"], "\\s%")], rules="code.golf")
    with prepared("05ab1e", "|í»", challenge=hole) as ready:
        (reply,) = quickest(ready, Form.PROGRAM).run([program_line("", ["ab c", "%s\\"])]).replies
    assert reply.printed == "c ba\n\\s%\n"
