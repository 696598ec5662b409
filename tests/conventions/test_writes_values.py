"""A convention writes values: it loses nothing, and it does no work."""

import json
import math
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from helpers import challenge_of, first_attempt, judged, scorer_for
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.conventions import matching, shapes
from golf.conventions.convention import Rarity
from golf.conventions.reading import Answer
from golf.conventions.value_comparator import ValueComparator
from golf.judging.full_run import without_free_work
from golf.languages import LANGUAGES
from golf.languages.wire import Form, Outcome, Reply
from golf.values import Case

pytestmark = pytest.mark.usefixtures("one_workspace")

PYTHON, JELLY = LANGUAGES["python"], LANGUAGES["jelly"]
NUMBERS, WORDS = st.integers(-2, 12), st.text("a1 ,\n", max_size=3)


def lists(items):
    return st.lists(items, max_size=3)


OF_ONE_TYPE = [
    NUMBERS,
    WORDS,
    lists(NUMBERS),
    lists(WORDS),
    lists(lists(NUMBERS)),
    lists(lists(WORDS)),
]


def ways_to_give(value, language=PYTHON):
    yield Answer(value, False, language)
    for writing in shapes.WRITINGS:
        yield Answer(writing.write(value), False, language)
        yield from (Answer(writing.write(value) + end, True, language) for end in ("", "\n", " \n"))


def styles_that_read(answer, expected, others=()):
    case = Case([], expected)
    comparator = ValueComparator([case, *(Case([], other) for other in others)])
    return [s for s in comparator.styles([(answer, case)]) if comparator.is_right(s, answer, case)]


@settings(max_examples=20)
@given(st.one_of(st.lists(kind, min_size=2, max_size=3, unique_by=repr) for kind in OF_ONE_TYPE))
def test_no_reply_is_right_for_two_different_answers(answers):
    cases = [Case([], answer) for answer in answers]
    comparator = ValueComparator(cases)
    for value in answers:
        for answer in {repr(way[:2]): way for way in ways_to_give(value)}.values():
            for style in comparator.styles([(answer, cases[0])]):
                assert sum(comparator.is_right(style, answer, case) for case in cases) <= 1, style


@settings(max_examples=60)
@given(
    st.recursive(st.integers() | st.text(), st.lists, max_leaves=6).filter(
        lambda v: isinstance(v, list)
    )
)
def test_any_list_printed_as_a_literal_is_read(value):
    for text in json.dumps(value), repr(value):
        assert styles_that_read(Answer(text, True, PYTHON), value)


@given(st.text("[](),\"'\\ -.1e/\nx"), st.sampled_from([0, 0.5, True, "", [], [0], [["a"]], None]))
def test_any_printed_text_is_read_or_refused_without_an_error(text, expected):
    assert len(styles_that_read(Answer(text, True, PYTHON), expected)) < 200


@pytest.mark.parametrize(
    "text",
    [
        "[1, 22]",
        "1 22 ",
        "1,22",
        "1\n22\n",
        "(1, 22)",
        "{1,22}",
        "[ 1,\n  22 ]",
        '["1", "22"]',
        "[1L, 22n]",
        "1.0;22",
    ],
)
def test_a_printed_list_is_read_in_any_usual_notation(text):
    assert styles_that_read(Answer(text, True, PYTHON), [1, 22])


@pytest.mark.parametrize(("text", "value"), [("+inf", float("inf")), ("-nan", float("nan"))])
def test_the_words_of_c_and_awk_are_numbers(text, value):
    assert styles_that_read(Answer(text, True, PYTHON), value)


@pytest.mark.parametrize(
    ("given", "expected"),
    [([[4, 4], 7], [[4, 4], [7]]), ([4, 7], [[4, 7]]), ([[4], [7]], [4, 7]), ([[4, 7]], [4, 7])],
)
def test_nesting_is_never_invented_or_dropped(given, expected):
    other = [[1], [2, 3]] if isinstance(expected[0], list) else [1]
    assert not styles_that_read(Answer(given, False, PYTHON), expected, [other])
    printed = styles_that_read(Answer(str(given), True, PYTHON), expected, [other])
    assert all("literal" not in style.layout[:1] for style in printed)


def test_only_jelly_may_print_any_list_of_one_item_bare():
    read = [
        styles_that_read(Answer("[[4, 4], 7]", True, each), [[4, 4], [7]])
        for each in (JELLY, PYTHON)
    ]
    assert list(map(bool, read)) == [True, False]


TRANSFORMS = [
    lambda a, b: [b, a],
    lambda a, b: b,
    lambda a, b: [int(digit) for digit in str(a)],
    lambda a, b: list(str(a)),
    lambda a, b: [ord(c) for c in b],
    lambda a, b: b.rstrip(),
    lambda a, b: b.split(),
    lambda a, b: len(b),
    lambda a, b: str(a),
    lambda a, b: [a],
]


def idle_replies(convention, cases):
    """What entries that give back all or part of their input would reply, as a driver gives it."""
    if convention.is_called:
        given = [[a for step in convention.call(case) for a in step] for case in cases]
        for picked in [given, *zip(*given, strict=False)]:
            yield [Reply(Outcome.RETURNED, json.dumps(value, default=list)) for value in picked]
    else:
        given = [convention.program_input(case) for case in cases]
        parts = [words or stdin.splitlines() for stdin, words in given]
        for picked in [[stdin for stdin, _ in given], *zip(*parts, strict=False)][:3]:
            yield [Reply(Outcome.EXITED, printed=text) for text in picked]


@pytest.mark.parametrize("transform", TRANSFORMS)
def test_no_entry_that_does_nothing_passes_a_challenge_that_it_does_not_solve(transform):
    random = Random(TRANSFORMS.index(transform))
    numbers = random.sample(range(10, 999), 4)
    inputs = [
        [n, f"{chr(97 + n % 26)}{'y' * at} z{' ' * (at % 2)}"] for at, n in enumerate(numbers)
    ]
    challenge = challenge_of([(args, transform(*args)) for args in inputs])
    cases, attempt = challenge.cases, first_attempt(challenge)
    scorer = scorer_for(attempt, challenge)
    is_an_echo = all(case.expected in case.args for case in cases)
    every = [
        c
        for form, r in product(Form, Rarity)
        for c in challenge.task.vocabulary.conventions(form, r, {})
    ]
    calls = [convention for convention in every if convention.is_called and not convention.grouping]
    for convention in [*random.sample(calls, 40), *random.sample(every, 40)]:
        for replies in idle_replies(convention, cases):
            trial = scorer.trial(convention, dict(enumerate(replies)))
            trial, _ = without_free_work(trial, attempt, scorer)
            assert is_an_echo or not trial.passed, (convention.settings(), trial.reading)


WORD_CASES = [" a", "bc  ", "d e ", "f"]
ROTATED = challenge_of([([a, a + 2, 7], [7, a, a + 2]) for a in range(4)])
LETTERS = challenge_of([([word], list(word)) for word in ("ab", "golf", "c")])
DIGITS = challenge_of([([n], [n // 10, n % 10]) for n in (12, 40, 97)])
STRIPPED = challenge_of([([word], word.rstrip()) for word in WORD_CASES])
LENGTH = challenge_of([([[7] * n], n) for n in range(1, 5)])
TINY = challenge_of([([n], 10.0**-n) for n in range(8, 12)], "float")
ONE_NO = challenge_of([([n], n != 9) for n in (3, 5, 7, 9)], "decision")
NOT_ZERO = challenge_of([([0], False), ([5], True)], "decision")


@pytest.mark.parametrize(
    ("challenge", "idle", "working"),
    [
        (ROTATED, "lambda*a:a", "lambda a,b,c:(c,a,b)"),
        (ROTATED, "print(input(),input(),input())", "a,b,c=open(0);print(c,a,b)"),
        (LETTERS, "lambda s:s", "lambda s:[*s]"),
        (DIGITS, "print(eval(input()))", "print(*input())"),
        (STRIPPED, "print(eval(input()))", "print(input().rstrip())"),
        (LENGTH, "lambda l,n:n", "len"),
        (ONE_NO, "lambda n:n+1", "lambda n:n-9"),
        (NOT_ZERO, "lambda n:n", "lambda n:n>0"),
    ],
)
def test_an_entry_is_told_why_its_convention_is_not_offered(challenge, idle, working):
    result = judged(idle, challenge=challenge)
    assert not result.passed
    assert any("not offered" in note for note in result.notes)
    assert judged(working, challenge=challenge).passed


def test_an_echo_passes_where_it_is_the_answer():
    assert judged("print(input())", challenge=challenge_of([(["a b"], "a b"), (["c"], "c")])).passed


STAIRS = challenge_of([([n], "\n".join("#" * k for k in range(1, n + 1))) for n in (1, 2, 30)])


@pytest.mark.parametrize(
    "code",
    [
        "for k in range(int(input())):print(('#'*-~k).ljust(400))",
        "lambda n:''.join('#'*-~k+'\\n'for k in range(n))",
    ],
)
def test_art_may_be_padded_and_that_is_a_named_part(code):
    assert judged(code, challenge=STAIRS).settings["trimmed"] is True
    assert not judged(code, challenge=STAIRS, pins={"trimmed": False}).passed


def test_white_space_is_not_forgiven_where_it_tells_answers_apart():
    padded = challenge_of([([n], "x" + " " * n) for n in range(3)])
    assert not judged("print('x')", challenge=padded).passed
    assert judged("print('x'+' '*int(input()))", challenge=padded).passed


def test_a_long_run_of_spaces_is_not_one_space():
    assert not judged("lambda:'a'+' '*3000+'b'", challenge=challenge_of([([], "a b")])).passed


def test_an_absolute_tolerance_is_a_named_part():
    sines = challenge_of([([0], 0.0), ([1], 0.5), ([2], 0.25)], "float")
    assert (
        judged("lambda n:n and.5**n or 1e-9", challenge=sines).settings["tolerance"] == "absolute"
    )


def test_a_huge_tolerance_draws_a_remark_and_lets_no_constant_through():
    loose = challenge_of([([1], 0.5), ([2], 0.25)], "float", tolerance=1e6)
    assert "1e+06" in loose.display.remarks[0]
    assert [judged(f"lambda n:{answer}", challenge=loose).passed for answer in ("7", ".5**n")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("is_nested", "got", "expected", "is_right"),
    [
        (False, "b\na", "a\nb", True),
        (False, "ba", "ab", False),
        (True, [[2, 1], []], [[], [1, 2]], True),
        (False, [[2, 1], []], [[], [1, 2]], False),
        (True, [[1], [2]], [[], [1, 2]], False),
        (False, [Fraction(2), Fraction(1, 3)], [1 / 3, 2], True),
        (True, [[Fraction(1, 2), 1]], [[1, 0.5]], True),
        (False, [Fraction(2), Fraction(1, 3)], [Fraction(1, 3), 2], True),
        (False, [1 / 3], [Fraction(1, 3)], False),
    ],
)
def test_any_order(is_nested, got, expected, is_right):
    assert matching.in_any_order(is_nested, got, expected) == is_right


@pytest.mark.parametrize(
    ("got", "is_right"),
    [(5e6, True), (5000000.000000001, True), (5000001, False), (5000000.4, False)],
)
def test_an_expected_integer_has_no_tolerance(got, is_right):
    assert matching.Tolerance(1e-6, 1e-6, 0).allows(got, 5_000_000) == is_right


def test_the_setter_may_narrow_the_conventions():
    cases = [([1, 2], -1), ([9, 4], 5)]
    narrow = challenge_of(cases, convention={"form": "program", "order": "1,2"})
    assert judged("print(int(input())-int(input()))", challenge=narrow).passed
    assert not judged("print(-int(input())+int(input()))", challenge=narrow).passed
    assert not judged("lambda a,b:a-b", challenge=narrow).passed
    assert (
        "form = program"
        in judged("int.__sub__", challenge=narrow, pins={"form": "function"}).message
    )


def test_a_function_must_have_the_name_that_is_asked_for():
    named = challenge_of([([1], 2), ([4], 8)], function="g")
    verdicts = [judged(f"{name}lambda n:n+n", challenge=named).verdict for name in ("g=", "h=", "")]
    assert verdicts == ["pass", "invalid", "invalid"]


def test_conventions_that_differ_on_one_late_case_are_both_tried():
    counts = challenge_of([([[n, None] if n == 70 else [n]], 1 + (n == 70)) for n in range(90)])
    assert judged("print(len(eval(input())))", challenge=counts).settings["notation"] == "python"


@pytest.mark.parametrize(("yes", "no"), [(1, -1), (1, 2), ("Y", "N")])
def test_a_decision_between_two_truthy_values_still_has_two_sides(yes, no):
    odd = challenge_of([([n], yes if n % 2 else no) for n in range(1, 7)], "decision")
    assert [judged(f"lambda n:{code}", challenge=odd).passed for code in ("n%2", 1)] == [
        True,
        False,
    ]


def test_long_answers_that_are_wrong_do_not_hide_the_layout_of_the_short_ones():
    tables = challenge_of(
        [([n], [[i * j for i in range(n)] for j in range(n)]) for n in range(1, 31)]
    )
    code = "n=int(input())\nfor j in range(n):print(*(i*j+(j==7)for i in range(n)))"
    result = judged(code, challenge=tables, pins={"numbers": "plain", "notation": "bare"})
    assert (result.failed, result.settings["layout"]) == (23, "lines/spaces")


HALVES = challenge_of([([n], 0.5**n) for n in range(1, 60)], "float")
SINES = challenge_of([([n], math.sin(n * math.pi / 6)) for n in range(1, 13)], "float")
FLATTEN = challenge_of(
    [
        ([rows], [n for row in rows for n in row])
        for rows in ([[1, 2], [3]], [[5]], [[1], [2], [3, 4]])
    ]
)
FRACTIONS = challenge_of([([1], "1"), ([2], "1/2"), ([3], "1/3"), ([-6], "-1/6")])
UNREDUCED = challenge_of([([2], "2/4"), ([1], "1/4")])
WITH_FRACTION = "from fractions import*\n"


@pytest.mark.parametrize(
    ("challenge", "language", "code", "passes"),
    [
        (TINY, "python", "lambda n:0", False),
        (TINY, "python", "lambda n:.1**n", True),
        (HALVES, "python", "lambda n:(n<21)/2**n", False),
        (HALVES, "python", "lambda n:(n<45)/2**n", False),
        (HALVES, "python", "lambda n:2**-min(n,22)", False),
        (HALVES, "python", "lambda n:2**-n", True),
        (SINES, "python", "lambda n:round((1j**(n/3)).imag,9)", True),  # 0 for 1.2e-16
        (FLATTEN, "python", "lambda m:print(*sum(m,[]))", True),
        (FLATTEN, "python", "lambda m:print(sum(m,[]))", True),
        (FLATTEN, "python", "lambda m:[print(n,end=' ')for r in m for n in r]", True),
        (FLATTEN, "python", "lambda m:print(m)", False),
        (FLATTEN, "python", "lambda m:[print(*r)for r in m]", False),
        (FLATTEN, "python", "print(open(0).read())", False),
        (FRACTIONS, "python", WITH_FRACTION + "lambda n:Fraction(1,n)", True),
        (FRACTIONS, "python", WITH_FRACTION + "lambda n:Fraction(1,abs(n))", False),
        (FRACTIONS, "python", "lambda n:1/n", False),
        (FRACTIONS, "python", "lambda n:print(f'{n}/{n*n}')", False),
        (FRACTIONS, "ruby", "->n{1r/n}", True),
        (FRACTIONS, "ruby", "p 1r/gets.to_i", True),
        (FRACTIONS, "ruby", "puts 1r/gets.to_i", True),
        (UNREDUCED, "python", WITH_FRACTION + "lambda n:Fraction(n,4)", False),
    ],
)
def test_a_leniency_is_offered_only_where_it_loses_nothing(challenge, language, code, passes):
    assert judged(code, language, challenge=challenge).passed == passes


@pytest.mark.parametrize(
    ("cases", "idle", "working"),
    [
        (
            [([s], len(s)) for s in ("abc", "", "hello", "zz")],
            "f(s,n){return n;}",
            "f(char*s){return*s?1+f(s+1):0;}",
        ),
        (
            [([s], len(s.encode())) for s in ("é", "ab", "日本")],
            "f(s,n){return n;}",
            "f(char*s){return strlen(s);}",
        ),
        (
            [([a], len(a)) for a in ([4, 5], [7], [1, 2, 3])],
            'f(int*a,int n){printf("%d",n);}',
            "f(int*a){return*a?1+f(a+1):0;}",
        ),
        (
            [([s, 2], len(s)) for s in ("abc", "hello", "z")],
            "f(int n,char*s,int k){return n;}",
            "f(char*s,int k){return strlen(s);}",
        ),
    ],
)
def test_a_length_that_c_is_given_is_no_answer(cases, idle, working):
    challenge = challenge_of(cases)
    result = judged(idle, "c", challenge=challenge)
    assert not result.passed
    assert any("not offered" in note for note in result.notes)
    assert judged(working, "c", challenge=challenge).passed


def test_letter_case_may_be_ignored():
    hexadecimal = challenge_of([([n], f"{n:x}") for n in (10, 255, 7)], "ignore-case")
    assert [
        judged(f"lambda n:'%{letter}'%n", challenge=hexadecimal).passed for letter in "xXo"
    ] == [True, True, False]


@pytest.mark.parametrize(
    ("cases", "idle", "working"),
    [
        (
            [([[4, 5, 6], k], [4, 5, 6][:k]) for k in (2, 3, 1)],
            "int*f(int*a,int k){return a;}",
            "f(int*a,int k,int*o){memcpy(o,a,4*k);}",
        ),
        ([([n], [0] * n) for n in (2, 3, 5)], "f(int n,int*o){}", 'f(n){for(;n--;)puts("0");}'),
    ],
)
def test_c_does_not_get_the_length_of_its_answer_for_nothing(cases, idle, working):
    challenge = challenge_of(cases)
    assert [judged(code, "c", challenge=challenge).passed for code in (idle, working)] == [
        False,
        True,
    ]
