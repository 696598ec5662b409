"""Perl: its functions, its programs and its flags."""

import pytest
from helpers import (
    EVERY_REPEAT,
    FEW_HANDS,
    assert_values_survive,
    challenge_of,
    judged,
    link_output,
    program_outcomes,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.languages import LANGUAGES

BODY = "$d=21-$_[0]-$_[1];$d<10&&52-4*$d-grep$_>$d,@_"
FIELDS = "$d=21-$F[0]-$F[1];$_=$d<10?52-4*$d-grep($_>$d,@F):0"
DOUBLE = challenge_of([([n], 2 * n) for n in (1, 2, 30)])
SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text()


def perl(code, flags="", challenge=FEW_HANDS, **options):
    return judged(code, "perl", flags, challenge=challenge, **options)


@pytest.mark.parametrize(
    ("code", "flags", "tier"),
    [
        (f"sub{{{BODY}}}", "", "driver"),
        (f"sub f{{@_=@{{+pop}};{BODY}}}", "", "driver"),
        (FIELDS, "-pa", "real"),
        ("#!perl -pa\n" + FIELDS, "", "real"),
        (f"@F=@ARGV;{FIELDS};syswrite STDOUT,$_", "", "real"),
    ],
)
def test_blackjack_passes(code, flags, tier):
    result = perl(code, flags)
    assert (result.verdict, result.division, result.tier) == ("pass", "values", tier)


@pytest.mark.parametrize(
    ("code", "flags"),
    [
        ("$f=sub{$_[0]&&2+&$f($_[0]-1)};", ""),
        ("sub final{2*pop}", ""),
        ("sub g{2}sub f{g()*pop}", ""),
        ("sub f{g()*pop}sub g{2}", ""),
        ("use strict;sub{$_[0]*=2}", "-w"),
        ("print'hello';sub{say 2*pop}", "-M5.010"),
        ("sub{2*pop}", "-0777 -l -Mbigint"),
        ("$k=<DATA>;sub f{$k*pop}\n__END__\n2", ""),
        ("sub{tell(DATA)&&2*pop}\n__DATA__\n", ""),
        ("eval'bus'=~s/bus/sub/r.'{2*pop}'", ""),
    ],
)
def test_a_function_passes_and_so_does_its_link(code, flags):
    result = perl(code, flags, DOUBLE)
    assert (result.verdict, result.tier) == ("pass", "driver")
    assert link_output(result).removeprefix("hello").split() == ["2", "4", "60"]


@pytest.mark.parametrize(
    ("code", "args", "expected"),
    [
        ("sub{1..pop}", [3], [1, 2, 3]),
        ("sub{[1..pop]}", [3], [1, 2, 3]),
        ("sub{grep$_>1,@_}", [[1, 5, 7]], 2),
        ("sub{reverse pop}", ["né😁"], "😁én"),
        ("sub{split//,pop}", [305], [3, 0, 5]),
        ("sub{my$x=pop;sub{$x-pop}}", [7, 2], 5),
        ("sub{@{$_[0]}=sort@{$_[0]};0}", [[3, 1, 2]], [1, 2, 3]),
        ("use bigint;sub{$_[0]**$_[1]}", [7, 40], 7**40),
    ],
)
def test_each_context_and_way_of_calling(code, args, expected):
    result = perl(code, challenge=challenge_of([(args, expected)]))
    assert (result.verdict, result.tier) == ("pass", "driver")


def test_a_decision_follows_perls_truth():
    challenge = challenge_of([([n], n > 2) for n in range(6)], compare="decision")
    assert perl("sub{('0','',undef,'0.0','00',[])[pop]}", challenge=challenge).passed


@settings(max_examples=2, deadline=None)
@given(st.lists(st.recursive(SCALARS, st.lists, max_leaves=6), max_size=8))
def test_values_survive(drawn):
    awkward = ['"$x@y\\', "\\u0041\\", "Ã©\b\0😁", "", [], [[]], 0.1 + 0.2, -1e999, 2**64 - 1]
    assert_values_survive("perl", "sub{pop}", [*awkward, *drawn], types="")


@pytest.mark.parametrize(
    ("code", "flags"),
    [
        ("print<>*2*++$k", ""),
        ("END{print<STDIN>*2}exit 3", ""),
        ("use constant K=><STDIN>*2;print K", ""),
        ("BEGIN{$k=pop}sub f{2*pop}print f$k", ""),
        ("print<>*2+(-e'k');open F,'>k'", ""),
        ("open F,'>&STDOUT';sub DESTROY{print F<>*2}$x=bless[]", ""),
        ("print<DATA>*pop\n__END__\n2", ""),
        ("$_=sum@F,@F", "-MList::Util=sum -lpa"),
    ],
)
def test_each_run_of_a_program_is_a_whole_life_of_its_own(code, flags):
    assert perl(code, flags, DOUBLE).passed


def test_each_run_has_its_own_random_numbers():
    outcomes = program_outcomes("perl", "print rand")[1]
    assert len(set(outcomes)) == len(outcomes)


@pytest.mark.parametrize(
    "code",
    [
        "%h=(0,0,1,1);print 2*pop()+(%h)[0]",
        "sub{%h or%h=(0,0,1,1);2*pop()+(keys%h)[0]}",
        'eval"\\45h=(0,0,1,1);print 2*pop()+(\\45h)[0]"',
    ],
)
def test_nothing_passes_by_the_order_of_a_hash(code):
    challenge = challenge_of([([n], 2 * n) for n in range(32)])
    result = perl(code, challenge=challenge, pins={"shape": "arguments"}, limits=EVERY_REPEAT)
    assert result.verdict == "wrong"


@pytest.mark.parametrize(
    ("code", "verdict", "cause"),
    [
        ("sub{1/($_[0]-30);2*pop}", "error", "division by zero"),
        ("sub{$_[0]-30||exit;2*pop}", "error", "exit"),
        ("print(", "error", "syntax error"),
        ("sub{", "error", "syntax error"),
        ("print while$_=1", "limit", "output"),
        ("sub{'x'x(2**32+pop)}", "limit", "memory"),
        ('sub{die"Out of memory!\\n"}', "error", "Out of memory"),
    ],
)
def test_a_failure_names_its_cause(code, verdict, cause):
    result = perl(code, challenge=DOUBLE, pins={"shape": "arguments"})
    assert result.verdict == verdict
    assert cause in result.message


@pytest.mark.parametrize(
    ("code", "flags", "hint"),
    [
        ("$_=0", "", "--flags=-p"),
        ("$\\+=2*$_}{", "", "--flags=-p"),
        ("$_*=2", "-pe", "leave -e and -E out"),
        ("say 2*<>", "-E", "leave -e and -E out"),
        ("say 2*<>", "", "-M5.010"),
    ],
)
def test_a_likely_slip_gets_a_hint(code, flags, hint):
    result = perl(code, flags, DOUBLE)
    assert not result.passed
    assert hint in " ".join(result.notes)


def test_only_flags_that_hold_no_code_or_data_are_plain():
    plain = ["-p", "-lpa", "-0777", "-lF", "-F,", "-M5.10.0", "-MList::Util=sum,max", "-CS"]
    others = ["-M5.010;print", "-Mconstant=K,52", "-F/(?{1})/", "-i1234", "-pe", "-Mbigint;1"]
    assert LANGUAGES["perl"].flags.unplain([*plain, *others]) == others


def test_a_function_cannot_read_a_users_file(tmp_path):
    (tmp_path / "secret").write_text("2")
    code = f"sub{{open F,'{tmp_path}/secret';<F>*pop}}"
    result = perl(code, challenge=DOUBLE)
    assert result.passed != result.sandboxed
