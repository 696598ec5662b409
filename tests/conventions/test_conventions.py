"""Every row of the table of conventions is found without being named."""

import pytest
from helpers import FEW_HANDS, judged, with_n

from golf.challenges.blackjack.challenge import blackjack
from golf.errors import GolfError

pytestmark = pytest.mark.usefixtures("one_workspace")

RANK = "'A23456789TJQK'[x-1]"
ARGV = "import sys;v=sys.argv[1:];"


@pytest.mark.parametrize(
    ("code", "parts"),
    [
        ("lambda s:n(s.swapcase())", {"case": "lower", "ace": "letter", "shape": "string"}),
        ("lambda s:n(s.replace('A','?').replace('1','A'))", {"case": "upper", "ace": "1"}),
        ("lambda s:n(s+[])", {"division": "text", "shape": "list"}),
        ("lambda s:n(s.decode())", {"division": "codes", "shape": "string"}),
        ("lambda s:n(map(chr,s+[]))", {"division": "codes", "shape": "list"}),
        (f"lambda s:n({RANK}for x in s)", {"division": "ranks"}),
        ("lambda s:n('A23456789T'[x-1]for x in s)", {"division": "values"}),
        ("lambda c,a,b:n(a+b+c)", {"shape": "arguments", "order": "first"}),
        ("lambda a:lambda b:lambda c:n(a+b+c)", {"shape": "curried"}),
        ("lambda h,c:n(h+[c])", {"shape": "hand-list", "order": "last"}),
        ("lambda c,h:n(h+c)", {"shape": "hand-string", "order": "first"}),
        ("lambda h:lambda c:n(h+[c])", {"shape": "curried-hand-list"}),
        ("lambda h:lambda c:n(h+c)", {"shape": "curried-hand-string"}),
        ("lambda s:float(n(s))", {"answer": "numerator", "output": "returned"}),
        ("lambda s:print(n(s)/49)", {"answer": "ratio", "output": "printed"}),
        ("lambda s:f'{n(s)/49:.2%}'", {"answer": "percentage"}),
        ("lambda s:'%d/49'%n(s)", {"answer": "fraction"}),
        ("from fractions import*\nlambda s:Fraction(n(s),49)", {"answer": "fraction"}),
        ("print(n(input()))", {"form": "program", "shape": "joined", "newline": True}),
        ("print(n(open(0).read()))", {"shape": "joined", "newline": False}),
        ("print(n(input().split(' ')))", {"shape": "spaced"}),
        ("print(n(input()+input()+input()))", {"shape": "lines"}),
        ("print(n(input().split('\"')[1]))", {"shape": "quoted"}),
        ("print(n(eval(input())+[]))", {"shape": "list-literal", "division": "text"}),
        (f"print(n({RANK}for x in eval(input())))", {"shape": "list-literal", "division": "ranks"}),
        (ARGV + "print(n(v))", {"shape": "arguments"}),
        (ARGV + "print(n(v[0]))", {"shape": "joined-argument"}),
        (ARGV + "print(n(eval(v[0])+''))", {"shape": "quoted-argument"}),
        (ARGV + "print(n(eval(v[0])+[]))", {"shape": "list-argument"}),
        (ARGV + "a,b,c=map(eval,v);print(n(a+b+c))", {"shape": "quoted-arguments"}),
        (ARGV + "h,c=map(eval,v);print(n(h+c))", {"shape": "hand-arguments"}),
        ("print(n(input().split(',')))", {"shape": "commas"}),
        ("print(n(eval(input())+eval(input())+eval(input())))", {"shape": "quoted-lines"}),
        ("lambda*s:n({'10':'T','T':0}.get(c,c)for c in s)", {"division": "text", "ten": "10"}),
        ("lambda*s:n('A23456789TJQK'[x]for x in s)", {"division": "ranks", "ace": "0"}),
    ],
)
def test_the_convention_is_found(code, parts):
    result = judged(with_n(code), challenge=FEW_HANDS)
    assert result.passed, result.failures[:1]
    assert parts.items() <= result.settings.items()
    assert (
        judged(with_n(code), pins=result.settings, challenge=FEW_HANDS).settings == result.settings
    )


@pytest.mark.parametrize(
    ("code", "parts", "note"),
    [
        ("exit(n(input()))", {"output": "exit-code"}, "exit code"),
        ("lambda s:[n(s)]", {"output": "returned", "boxed": True}, "first item of a list"),
        ("print([n(input())])", {"output": "printed", "boxed": True}, "first item of a list"),
        ("def f(l):l[:]=n(l),", {"output": "argument", "shape": "list"}, "changing an argument"),
    ],
)
def test_a_rare_way_to_answer_passes_with_a_note(code, parts, note):
    result = judged(with_n(code), challenge=FEW_HANDS)
    assert result.passed
    assert parts.items() <= result.settings.items()
    assert any(note in each for each in result.notes)
    assert judged(with_n(code), pins=result.settings, challenge=FEW_HANDS).passed


def test_a_rare_form_never_takes_the_place_of_a_usual_one():
    either = "lambda*s:n(s[0]==str(s[0])and[{'10':'T','T':0}.get(c,c)for c in s]or['A23456789T'[x-1]for x in s])"
    assert judged(with_n(either)).division == "values"


def test_a_list_of_two_is_no_answer():
    assert judged(with_n("lambda s:[n(s),0]")).verdict == "wrong"


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        ("print(n(input()[6::2]))", None),
        (f"print(n({RANK}for x in eval(input()[6:].replace('=',',').replace('+',','))))", "ranks"),
    ],
)
def test_a_template_gives_the_custom_division(code, cards):
    result = judged(with_n(code), pins={"stdin": "{deck}{a}+{b}={c}\n"})
    assert (result.verdict, result.division, result.settings.get("cards")) == (
        "pass",
        "custom",
        cards,
    )
    assert not judged(with_n(code)).passed


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ({"stdin": "{a}{b}"}, "lacks {c}"),
        ({"stdin": "{a}{b}{c}", "division": "text"}, "custom"),
        ({"division": "custom"}, "template"),
        ({"shape": "round"}, "round"),
        ({"newline": "yes"}, "true or false"),
    ],
)
def test_a_bad_pin_is_named(pins, cause):
    with pytest.raises(GolfError) as refusal:
        blackjack().check_pins(pins)
    assert cause in str(refusal.value)
