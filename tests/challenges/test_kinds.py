"""Fixed output, sequences, quines, code.golf's holes and restricted source."""

import pytest
from helpers import challenge_of, first_attempt, judged

from golf.challenges.settings import KindName, RulesName
from golf.errors import GolfError

pytestmark = pytest.mark.usefixtures("own_cache")

SQUARES = challenge_of([([n], (n + 2) ** 2) for n in range(12)], kind=KindName.SEQUENCE)
TWICE = [([word], word * 2) for word in ("ab", "c d", "-e", "fgh")]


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
def test_a_sequence_may_be_given_in_any_of_four_ways(language, code, answer):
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
    result = judged(code, challenge=SQUARES)
    assert (result.verdict, result.settings["answer"]) == ("wrong", answer)


def test_the_setter_may_ask_for_one_way_to_give_a_sequence():
    from_one = challenge_of(
        [([n], n * 3 + 5) for n in range(5)],
        kind=KindName.SEQUENCE,
        convention={"answer": "term-1"},
    )
    assert [judged(f"lambda n:n*3+{k}", challenge=from_one).passed for k in (2, 5)] == [True, False]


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


@pytest.mark.parametrize(
    ("code", "passes"),
    [
        ("import sys\nfor a in sys.argv[1:]:print(a*2,' ')", True),
        ("import sys\nk=2\nfor a in sys.argv[1:]:print(a*k);k=1", False),
        ("print('abab\\nc dc d\\n-e-e\\nfghfgh')", False),
        ("print(input()*2)", False),
        ("lambda a:a*2", False),
    ],
)
def test_a_hole_gives_one_run_every_case(code, passes):
    assert judged(code, challenge=challenge_of(TWICE, rules=RulesName.CODE_GOLF)).passed == passes


def test_a_holes_answers_of_several_lines_are_parted_by_an_empty_one():
    hole = challenge_of([(["a"], "a\na"), (["b"], "b\nb")], rules=RulesName.CODE_GOLF)
    results = [
        judged(f"import sys\nfor a in sys.argv[1:]:print(a+'\\n'+a+{end!r})", challenge=hole)
        for end in ("\n", "")
    ]
    assert [result.passed for result in results] == [True, False]
    run = results[1].task.cases[0]
    assert [hole.display.input_behind(run, line) for line in (1, 3)] == [
        f'"{a}"' for a in run.args[0]
    ]


def test_a_hole_has_the_sites_limits():
    limits = challenge_of(TWICE, rules=RulesName.CODE_GOLF).rules.limits
    assert (limits.seconds, limits.output) == (5, 128 * 1024)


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


def test_bash_that_calls_other_programs_is_told_that_the_site_has_none():
    hole = challenge_of([([], "1\n2")], kind=KindName.OUTPUT, rules=RulesName.CODE_GOLF)
    result = judged("seq 2", "bash", challenge=hole)
    assert (result.verdict, result.notes) == (
        "pass",
        ("it is Bash + coreutils, and code.golf has only Bash",),
    )


def test_an_error_with_no_output_is_shown_as_the_error():
    (failure,) = judged(
        "print(1/0)", challenge=challenge_of([([], "1\n2")]), pins={"form": "program"}
    ).failures
    assert (failure.answer, failure.got[:17]) == (None, "ZeroDivisionError")


def test_a_pin_that_leaves_a_sequence_no_task_is_the_challenges_fault():
    pinned = challenge_of([([0], 1)], kind=KindName.SEQUENCE, convention={"answer": "value"})
    with pytest.raises(GolfError, match=r"\[convention\]"):
        judged("lambda n:1", challenge=pinned)
