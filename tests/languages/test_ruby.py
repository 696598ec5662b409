"""Ruby: its functions, its fork driver and its flags."""

import pytest
from helpers import (
    EVERY_REPEAT,
    FEW_HANDS,
    assert_driver_agrees,
    assert_values_survive,
    challenge_of,
    judged,
    link_output,
    program_outcomes,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.languages import LANGUAGES

BODY = "d=21-s[0]-s[1];d<10?52-4*d-s.count{|c|c>d}:0"
DOUBLE = challenge_of([([n], 2 * n) for n in (1, 2, 30)])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
# RubyGems is four fifths of the time that Ruby takes to start.
QUICKLY = "--disable-gems"


def ruby(code, flags="", challenge=DOUBLE, **options):
    return judged(code, "ruby", f"{QUICKLY} {flags}", challenge=challenge, **options)


@pytest.mark.parametrize(
    ("code", "flags"),
    [(f"->*s{{{BODY}}}", ""), (f"s=$F.map &:to_i;$_=({BODY})", f"{QUICKLY} -pa")],
)
def test_blackjack_passes_on_a_driver(code, flags):
    result = judged(code, "ruby", flags, challenge=FEW_HANDS)
    assert (result.verdict, result.division, result.tier) == ("pass", "values", "driver")


@pytest.mark.parametrize(
    "code",
    [
        "f=->n{n<1?0:2+f[n-1]};",
        "g=->f{2};f=->n{g[0]*n}",
        "def f(n)n*g end;def g()2 end",
        "K=2;proc{|n|puts K*n}",
        "$f=2.method:*",
        "K=DATA.read.to_i;->n{K*n}\n__END__\n2",
        "def f(n)n*2 end\n__END__",
        "Hash.new{|h,n|h[n]=n<1?0:2+h[n-1]}",
    ],
)
def test_a_function_passes_and_so_does_its_link(code):
    result = ruby(code)
    assert (result.verdict, result.tier) == ("pass", "driver")
    assert link_output(result).split() == ["2", "4", "60"]


@pytest.mark.parametrize(
    ("code", "args", "expected"),
    [
        ("->n{1..n}", [3], [1, 2, 3]),
        ("->a,*b{b<<a}", [[1, 5, 7]], [5, 7, 1]),
        ("->a{->b{a-b}}", [7, 2], 5),
        ("->a{a.sort!;0}", [[3, 1, 2]], [1, 2, 3]),
        ("->s{s<<?!;s.reverse}", ["né😁"], "!😁én"),
        ("->n{1r/n}", [4], 0.25),
    ],
)
def test_each_way_of_calling(code, args, expected):
    result = ruby(code, challenge=challenge_of([(args, expected)]))
    assert (result.verdict, result.tier) == ("pass", "driver")


def test_a_decision_follows_rubys_truth():
    challenge = challenge_of([([n], n > 1) for n in range(5)], compare="decision")
    assert ruby("->n{[nil,false,0,'',[]][n]}", challenge=challenge).passed


@settings(max_examples=2, deadline=None)
@given(st.lists(st.recursive(SCALARS, st.lists, max_leaves=6), max_size=12))
def test_values_survive(drawn):
    awkward = ['"#{x}#$y\\', "\\u0041\\", "],[é\b\0😁", "", [], [[]], 0.1 + 0.2, -1e999, 7**99]
    assert_values_survive("ruby", "->x{x}", [*awkward, *drawn])


@pytest.mark.parametrize(
    ("code", "flags"),
    [
        ("p $.,$_,$?,$~,$*,local_variables,STDIN.read,STDIN.class,$k=-~$k.to_i", ""),
        ("BEGIN{p STDIN.gets};at_exit{p 1};$><<DATA.read;exit 3\n__END__\n1", ""),
        ("p`dd`;p 1.respond_to?(:to_json),defined?(Golf);1/0", ""),
        ("print 1;$stdout=STDERR", ""),
        ("o=IO.new 1;o<<1", ""),
        ("print 1;END{exit 4}", ""),
        ('$_+="#$.#$F"', "-lpa -F2"),
        ("#!ruby -n0\np$_", ""),
    ],
)
def test_the_driver_agrees_with_real_processes(code, flags):
    assert any(printed for _, printed in assert_driver_agrees("ruby", code, f"{QUICKLY} {flags}"))


def test_the_driver_gives_up_on_a_file_that_would_outlive_its_run():
    assert_driver_agrees("ruby", "p File.exist?(?k);open ?k,?w", QUICKLY, is_fast=False)


def test_each_run_has_its_own_random_numbers():
    outcomes = program_outcomes("ruby", "p rand", QUICKLY)[1]
    assert len(set(outcomes)) == len(outcomes)


def test_a_programs_driver_says_that_it_may_see_the_seed():
    assert program_outcomes("ruby", "p 1.hash*0", QUICKLY)[0] == {"parallel", "seeded"}


def test_nothing_passes_by_the_hash_seed():
    challenge = challenge_of([([n], 2 * n) for n in range(32)])
    result = ruby(
        "->n{2*n+?a.hash%4}", challenge=challenge, pins={"form": "function"}, limits=EVERY_REPEAT
    )
    assert result.verdict == "wrong"


@pytest.mark.parametrize(
    ("code", "verdict", "cause"),
    [
        ("->n{n<1?0:2+f[n-1]}", "error", "NameError"),
        ("->n{n<9?2*n:exit}", "error", "exit"),
        ("p 2*$*[0].to_i/0", "error", "ZeroDivisionError"),
        ("->n{", "error", "syntax error"),
        ("->n{?x*2**32}", "limit", "memory"),
        ("->n{raise'failed to allocate memory (NoMemoryError)'}", "error", "RuntimeError"),
        ("2*n", "invalid", "snippet"),
    ],
)
def test_a_failure_names_its_cause(code, verdict, cause):
    result = ruby(code, pins={"shape": "arguments"})
    assert result.verdict == verdict
    assert cause in result.message


def test_a_forgotten_loop_gets_a_hint():
    assert "--flags=-p" in " ".join(ruby("$_=$_.to_i*2", pins={"shape": "lines"}).notes)


def test_only_flags_that_hold_no_code_or_data_are_plain():
    plain = ["-p", "-nla", "-0777", "-F,", "-rprime", "-W0"]
    others = ["-ep(1)", "-i1234", "-F(1234)", "-r./entry", "-s"]
    assert LANGUAGES["ruby"].flags.unplain([*plain, *others]) == others
