"""The pass that puts an integer expression in place of a piece."""

import math

import pytest
from shortening import proposed, screen_of, table

from golf.search.grammar import Place, Precedence
from golf.shorten.passes.formulas import formulas
from golf.shorten.passes.formulas.observing import observed
from golf.shorten.passes.formulas.pieces import pieces
from golf.shorten.sketch import Span


def piece_of(code, text):
    return next(piece for piece in pieces(code, Span(0, len(code))) if piece.text == text)


def events_of(code, text, challenge):
    with screen_of(code, challenge) as screen:
        cases = sorted(screen.cases, key=lambda each: each.case.args)
        observing = observed(piece_of(code, text), cases, screen)
        while True:
            try:
                next(observing)
            except StopIteration as end:
                return end.value


def formula(code, challenge, at):
    with screen_of(code, challenge, at=at) as screen:
        return next(proposed(formulas, screen), None)


@pytest.mark.parametrize(
    ("code", "text", "precedence"),
    [
        ("print(n+1)", "n+1", Precedence.ANY),
        ("2*(n+1)", "(n+1)", Precedence.PRODUCT + 1),
        ("'é'*-(n+1)**2", "(n+1)", Precedence.ATOM),
        ("n and n+1or 5", "n+1", Precedence.PYTHON_COMPARISON),
        ("9-a*b-d+c", "-a*b-d", Precedence.SUM),
    ],
)
def test_a_piece_knows_what_could_stand_in_its_place(code, text, precedence):
    assert piece_of(code, text).place == Place(precedence)


@pytest.mark.parametrize(
    "code",
    [
        "lambda n:n>1and(n+5)//2",
        "def f(n):print(n>1and(n+5)//2or 0)",
        "n=int(*open(0));print(+(n>1and(n+5)//2))",
    ],
)
def test_it_sees_which_values_would_do(code):
    events = events_of(code, "(n+5)", table(lambda n: (n > 1) * (n + 5) // 2, range(5)))
    assert events == [
        ({"n": 2}, 7, ((6, 7),)),
        ({"n": 3}, 8, ((8, 9),)),
        ({"n": 4}, 9, ((8, 9),)),
    ]


def test_a_trial_that_is_held_up_is_not_taken_for_a_hang():
    code = "import time\ndef f(n,t=[]):\n t+=[0];time.sleep((len(t)==3)/20);return(n+5)//2"
    (event,) = events_of(code, "(n+5)", table(lambda n: (n + 5) // 2, [2]))
    assert event.goal == ((6, 7),)


def test_a_value_that_is_only_tested_may_be_anything_true():
    events = events_of("lambda n:7if n%3else 4", "n%3", table(lambda n: 7 if n % 3 else 4, [3, 5]))
    assert [event.goal for event in events] == [((0, 0),), ((-math.inf, -1), (1, math.inf))]


def test_values_that_hang_or_end_the_process_are_survived():
    hangs = "def f(n):\n while n:n=n//2-0\n return 3"
    assert events_of(hangs, "n//2-0", table(lambda n: 3, [1]))[0].goal[0][0] == 0
    ends = "import os\nlambda n:n+1-n==1or os._exit(0)"
    assert events_of(ends, "n+1-n", table(lambda n: 1, [4])) == [({"n": 4}, 1, ((1, 1),))]


def test_with_no_integer_piece_the_engine_is_never_loaded():
    with screen_of("lambda s:s+s", table(lambda s: s + s, ["a", "bc"])) as screen:
        assert not list(proposed(formulas, screen, pytest.fail))


@pytest.mark.parametrize(
    ("code", "at", "function", "inputs", "saving"),
    [
        pytest.param("lambda d:d>48and 241-4*d", "241-4*d", lambda d: d > 48 and 241 - 4 * d, range(40, 58), 2, id="free rows and the entry's own literal"),
        pytest.param("lambda n:9**n%997-min(n,10)", "-min(n,10)", lambda n: 9**n % 997 - min(n, 10), range(1, 14), 1, id="terms with their signs"),
        pytest.param("lambda s:ord(s)%10+ord(s)%10", "ord(s)%10+ord(s)%10", lambda s: ord(s) % 10 * 2, "amzQ!", 8, id="a call kept whole"),
        pytest.param("lambda n:((d:=len(n))+1)*-1*d", "((d:=len(n))+1)*-1", lambda n: -len(n) * (len(n) + 1), ["a" * n for n in range(1, 9)], 2, id="an assignment kept"),
        pytest.param("f=lambda n:n>=1and n+f(n-1)", "n>=1", lambda n: n * (n + 1) // 2, range(9), 1, id="recursion"),
        pytest.param("for c in input():print(end=chr(ord(c)+1-2))", "+1-2", lambda s: "".join(chr(ord(c) - 1) for c in s), ["bcd", "ifmmp"], 1, id="a program with a loop"),
        pytest.param("lambda n:n+1+1if n==777else n", "n+1+1", lambda n: n + 2 * (n == 777), range(1000), 2, id="a piece that few cases reach"),
    ],
)  # fmt: skip
def test_it_finds_a_formula(code, at, function, inputs, saving):
    assert len(formula(code, table(function, inputs), at)) <= len(code) - saving


def test_cases_outside_the_sample_refute_finds():
    assert not formula(
        "lambda n:n+2*(n==777)", table(lambda n: n + 2 * (n == 777), range(1000)), "777"
    )
