"""Fixed output, sequences, quines and restricted source."""

import pytest
from helpers import AS_IT_IS, ON_A_LINE, challenge_of, first_attempt, judged

from golf.cases.cases import Content, parse_cases
from golf.challenges.settings import KindName
from golf.errors import GolfError

pytestmark = pytest.mark.usefixtures("one_workspace")

pytestmark = pytest.mark.usefixtures("own_cache")

SQUARES = challenge_of([([n], (n + 2) ** 2) for n in range(12)], kind=KindName.SEQUENCE)


@pytest.mark.parametrize(
    ("language", "code", "answer"),
    [
        ("python", "lambda n:(n+2)**2", "term-0"),
        ("python", "print((int(input())+1)**2)", "term-1"),
        ("python", "lambda n:[k*k for k in range(2,n+2)]", "first-n"),
        ("python", "n=2\nwhile 1:print(n*n,end=',');n+=1", "endless"),
        ("python", "def f(n=2):\n while 1:yield n*n;n+=1", "endless"),
        # It falls silent with its output still in the buffer.
        ("c", 'main(n){for(;n++<13;)printf("%d ",n*n);for(;;);}', "endless"),
    ],
)
def test_a_sequence_may_be_given_in_several_ways(language, code, answer):
    result = judged(code, language, challenge=SQUARES)
    assert (result.verdict, result.settings["answer"]) == ("pass", answer)
    assert judged(code, language, challenge=SQUARES, pins=result.settings).passed


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("lambda n:(n+2)**2+(n==7)", "term-0"),
        ("n=2\nwhile 1:print(n*n+(n==13));n+=1", "endless"),
        ("for n in range(2,13):print(n*n)", "endless"),
    ],
)
def test_a_wrong_sequence_is_reported_as_it_was_meant(code, answer):
    result = judged(code, challenge=SQUARES, pins=AS_IT_IS)
    assert (result.verdict, result.settings["answer"]) == ("wrong", answer)


def test_the_setter_may_ask_for_one_way_to_give_a_sequence():
    from_one = challenge_of(
        [([n], n * 3 + 5) for n in range(5)],
        kind=KindName.SEQUENCE,
        convention={"answer": "term-1"},
    )
    assert [judged(f"lambda n:n*3+{k}", challenge=from_one).passed for k in (2, 5)] == [True, False]


@pytest.mark.parametrize(
    ("language", "code", "goes_on"),
    [
        ("python", "print(*(n*n for n in range(2,14)))", False),
        ("python", "for n in range(2,15):print(n*n)", False),
        ("python", "for n in range(2,999):print(n*n)", False),
        ("python", "for n in range(2,14):print(n*n)\n1/0", False),
        ("python", "for n in range(2,40):print(n*n)\nexit(1)", False),
        ("python", "lambda:[n*n for n in range(2,99)]", False),
        ("python", "def f():yield from(n*n for n in range(2,14))", False),
        ("bash", "for n in {2..13};{ echo $[n*n];}", False),
        ("python", "def f(n):print(n*n);f(n+1)\nf(2)", True),  # until its stack is full
        ("python", "for n in range(2,14):print(n*n)\nwhile 1:0", True),  # its next term is slow
    ],
)
def test_an_entry_that_stops_is_not_endless(language, code, goes_on):
    result = judged(code, language, challenge=SQUARES, pins={"answer": "endless"})
    assert result.passed == goes_on
    assert any(note.startswith("it stops") for note in result.notes) != goes_on


@pytest.mark.parametrize("offset", [3, -2])
@pytest.mark.parametrize("reference", [None, "INPUTS=range(30)\nlambda n:(n+5)**3"])
def test_a_sequence_may_be_counted_from_its_own_first_index(offset, reference):
    terms = [([offset + n], (n + 5) ** 3) for n in range(9)]
    cubes = challenge_of(terms, reference=reference, kind=KindName.SEQUENCE)
    answers = [
        judged(f"lambda n:(n+{5 - first})**3", challenge=cubes).settings["answer"]
        for first in (offset, 0, 1)
    ]
    assert answers == ["term-offset", "term-0", "term-1"]
    assert not judged("lambda n:(n+3)**3", challenge=cubes).passed


def test_an_endless_entry_that_hangs_early_is_reported_as_one():
    code = "import time\nprint(4,9,16)\ntime.sleep(99)"
    result = judged(code, challenge=SQUARES, pins=ON_A_LINE, seconds=0.3)
    assert (result.verdict, result.settings["answer"], result.notes) == ("timeout", "endless", ())


def test_a_references_inputs_are_its_indices_if_they_count_up():
    for inputs, passes in ("range(2,30)", True), ("range(2,30,2)", False):
        oblong = challenge_of(
            [], reference=f"INPUTS={inputs}\nlambda n:n*n-n", kind=KindName.SEQUENCE
        )
        assert judged("lambda n:n*n-n", challenge=oblong).passed == passes


def test_terms_may_be_fractions():
    terms = parse_cases(b"1, 3/2, 11/6, 25/12, ...", "terms", content=Content.TERMS).cases
    harmonic = challenge_of([case[:2] for case in terms], kind=KindName.SEQUENCE)
    start = "from fractions import*\n"
    codes = [
        start + "lambda n:sum(Fraction(1,k+1)for k in range(n))",
        start + "s=n=0\nwhile 1:n+=1;s+=Fraction(1,n);print(s)",
        "lambda n:sum(1/-~k for k in range(n))",
    ]
    assert [judged(code, challenge=harmonic).passed for code in codes] == [True, True, False]


def test_endless_digits_may_be_run_together():
    digits = challenge_of([([n], n % 3) for n in range(9)], kind=KindName.SEQUENCE)
    assert judged("while 1:print(end='012')", challenge=digits).passed


@pytest.mark.parametrize(
    ("kind", "code", "expected"),
    [
        (KindName.SEQUENCE, "INPUTS=range(5,8)\nlambda n:-n", [-5, -6, -7]),
        (KindName.SEQUENCE, "def f(n=0):\n while 1:n+=2;yield n", [*range(2, 201, 2)]),
        (KindName.OUTPUT, "def row(n):return'*'*n\nfor n in 1,2:print(row(n))", ["*\n**"]),
        (KindName.OUTPUT, "def f():print('a');print('b')", ["a\nb"]),
        (KindName.OUTPUT, "lambda:'text'", ["text"]),
    ],
)
def test_a_reference_of_each_kind(kind, code, expected):
    assert [case.expected for case in challenge_of([], reference=code, kind=kind).cases] == expected


def test_pasted_terms_must_agree_with_the_reference():
    with pytest.raises(GolfError, match="the pasted case has 9"):
        challenge_of(
            [([0], 0), ([1], 9)], reference="INPUTS=range(9)\nlambda n:n", kind=KindName.SEQUENCE
        )


def test_fixed_output_is_printed_or_returned_and_is_the_whole_challenge():
    text = challenge_of([([], "a\n b")], kind=KindName.OUTPUT)
    assert text.cases_suffice
    verdicts = [
        judged(code, challenge=text).verdict
        for code in ("print('a\\n b')", "lambda:'a\\n b'", "print('a\\nb')")
    ]
    assert verdicts == ["pass", "pass", "wrong"]


@pytest.mark.parametrize(
    ("expected", "code", "passes"),
    [
        ("1000", "print(10**3)", True),
        ("1000", "lambda:10**3", True),
        ("1000", "print(1000,' ')", True),
        ("1000", "print(1e3)", False),
        ("1000", "lambda:1e3", False),
        ("1000", "print([1000])", False),
        ("1000", "lambda:[1000]", False),
        ("1000", "print('\\n1000')", False),
        ("1000", "print('01000')", False),
        ("1000", "print(*'1000')", False),
        (1000, "print(1e3)", False),  # as a reference may return it
        (1000, "print(1000)", True),
        ("1/2", "print('(1/2)')", False),
        ("ab\nc", "lambda:['ab','c']", True),
        ("ab\nc", "lambda:[*'ab\\nc']", True),
        ("ab\nc", "print(*b'ab\\nc')", False),
        ("ab\nc", "lambda:[*b'ab\\nc']", False),
        ("ab\nc", "print(['ab','c'])", False),
        ("ab\nc", "print(repr('ab\\nc'))", False),
    ],
)
def test_fixed_output_is_text(expected, code, passes):
    challenge = challenge_of([([], expected)], kind=KindName.OUTPUT)
    assert judged(code, challenge=challenge).passed == passes


QUINE = challenge_of([], kind=KindName.QUINE)


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("perl", '$_=q(print"\\$_=q($_);eval");eval'),  # a comment after it would not parse
        ("perl", "print<DATA>x0,<<''x2,$/\nprint<DATA>x0,<<''x2,$/\n\n"),
        ("bash", "trap -- 'trap' EXIT\n"),
        ("ruby", 's="s=%p;printf s,s";printf s,s'),
        ("javascript", "f=_=>process.stdout.write(`f=${f};f()`);f()"),
        ("php", "<?printf($a='<?printf($a=%c%s%c,39,$a,39);',39,$a,39);"),
        ("awk", 'BEGIN{printf s="BEGIN{printf s=%c%s%c,34,s,34}",34,s,34}'),
        ("c", 'main(){char*s="main(){char*s=%c%s%c;printf(s,34,s,34);}";printf(s,34,s,34);}'),
        ("python", "#coding:L1\ns='#coding:L1\\ns=%r;print(end=s%%s)';print(end=s%s)"),
        ("python2", "s='s=%r;print s%%s';print s%s\n"),
    ],
)
def test_a_quine_is_run_as_it_is(language, code):
    result = judged(code, language, challenge=QUINE)
    assert (result.verdict, result.source) == ("pass", code.encode())


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "print(end=next(open(__file__)))\n"),
        ("python", "import sys;print(end=open(sys.argv[0]).read(50))#."),
        (
            "python",
            "import inspect,sys;print(end=inspect.getsource(sys.modules[__name__]).strip())",
        ),
        ("bash", 'read -r a<$0;printf %s "$a"'),
        ("perl", "seek DATA,0,0;read DATA,$_,99;print\n__END__"),
        ("ruby", "$><<IO.read($0,18)"),
        ("javascript", "process.stdout.write(require('fs').readFileSync(__filename))"),
        ("php", "<?readfile(__FILE__);"),
        ("c", "main(){char s[99];write(1,s,read(open(__FILE__,0),s,99));}"),
        (
            "c",
            'asm("s:.incbin \\""__FILE__"\\"\\n.byte 0");extern char s[];main(){write(1,s,strlen(s));}',
        ),
    ],
)
def test_a_quine_cannot_read_its_source(language, code):
    its_own_text = challenge_of([([], code.rstrip("\n"))], kind=KindName.OUTPUT)
    assert judged(code, language, challenge=its_own_text, pins={"form": "program"}).passed
    assert not judged(code, language, challenge=QUINE).passed


def test_a_quine_that_is_not_utf_8_is_compared_byte_for_byte():
    honest = b'$_=q(print"\\$_=q($_);eval"#\xe9);eval'
    altering = b'$_=q(y/\\xe9/\\xe8/;print"\\$_=q($_);eval"#\xe9);eval'
    assert [judged(code, "perl", challenge=QUINE).passed for code in (honest, altering)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("code", "verdict", "size"),
    [
        ("q='q=%r;print(end=q%%q)';print(end=q%q)", "pass", 39),
        ("q='q=%r;print(q%%q)';print(q%q)\n", "pass", 32),
        ("q='q=%r;print(q%%q)';print(q%q)", "wrong", 31),
        ("print(end=open(__file__).read())", "wrong", 32),
    ],
)
def test_a_quine_prints_exactly_its_source_and_may_not_read_it(code, verdict, size):
    result = judged(code, challenge=challenge_of([], kind=KindName.QUINE))
    assert (result.verdict, result.size) == (verdict, size)


def test_forbidden_source_is_invalid_and_the_match_is_shown():
    no_digits = challenge_of([([], 65)], forbid=r"\d+")
    result = judged("#\nprint(65)", challenge=no_digits)
    assert (result.verdict, result.message) == (
        "invalid",
        "'65' at line 2, column 7 is forbidden here",
    )
    assert judged("print(ord('A'))", challenge=no_digits).passed


def test_the_time_for_all_inputs_grows_with_their_number():
    def total(count):
        return first_attempt(
            challenge_of([([n], n) for n in range(count)])
        ).program.limits.total_seconds

    assert (total(10), total(2197), total(10_000)) == (120, 120, 480)


def test_an_error_with_no_output_is_shown_as_the_error():
    (failure,) = judged(
        "print(1/0)", challenge=challenge_of([([], "1\n2")]), pins={"form": "program"}
    ).failures
    assert (failure.answer, failure.got[:17]) == (None, "ZeroDivisionError")


def test_a_pin_that_leaves_a_sequence_no_task_is_the_challenges_fault():
    pinned = challenge_of([([0], 1)], kind=KindName.SEQUENCE, convention={"answer": "value"})
    with pytest.raises(GolfError, match=r"\[convention\]"):
        judged("lambda n:1", challenge=pinned)
