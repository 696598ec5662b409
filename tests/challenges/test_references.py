"""A challenge's reference solution."""

import os
from dataclasses import replace

import pytest
from helpers import challenge_of, invoke, json_lines, judged

from golf.challenges.display import TypedInput
from golf.challenges.reference import LIMITS, Reference
from golf.challenges.settings import KindName
from golf.errors import GolfError
from golf.values import Case

pytestmark = pytest.mark.usefixtures("own_cache")

LEAP = "import calendar\ndef leap(year):\n    return calendar.isleap(year)\n"


def test_a_challenge_takes_one_command_and_then_works_as_blackjack_does(
    write, tmp_path, monkeypatch
):
    monkeypatch.delenv("GOLF_ENTRIES")
    home = tmp_path / "leap"
    options = (
        "--reference",
        write("ref.py", LEAP),
        "--inputs",
        "range(1,10001)",
        "--compare",
        "decision",
    )
    assert invoke("new", home, *options).returncode == 0
    monkeypatch.chdir(home)
    (result,) = json_lines(invoke("check", "--json", "-e", "lambda y:y%4<1"))
    assert (result["cases"], result["failed"], result["failures"][0]["args"]) == (10000, 75, [100])
    report = invoke("submit", "-", stdin=b"lambda y:y%(y%25and 4or 16)").stdout
    assert "falsy for true and truthy for false" in report
    assert (home / "entries/python/standard-27.toml").exists()
    assert [row["rank"] for row in json_lines(invoke("board", "--json"))[0]] == [1]
    assert invoke("post", "standard-27").stdout.startswith("# Python 3, 27 bytes")


@pytest.mark.parametrize(
    "code",
    [
        "INPUTS=[(1,2)]\nlambda a,b:a+b",
        "lambda a,b:a+b\nINPUTS=[(1,2)]",
        "def f(a,b):return a+one()*b\ndef one():return 1\nINPUTS=[(1,2)]",
        "def f(a,b):return a+b\ndef pairs():yield 1,2\nINPUTS=pairs()",
        "from functools import*\ndef one():return 1\nf=cache(lambda a,b:a+one()*b)\nINPUTS=[(1,2)]",
        "import functools as t\nf=t.lru_cache(None)(lambda a,b:a+b)\nINPUTS=[(1,2)]",
        "from collections import*\nlambda a,b:a+b\nd=defaultdict(lambda:0)\nINPUTS=[(1,2)]",
        "def f(a,b):return a+b\ndef accepts(args,answer):return answer==f(*args)\nINPUTS={(1,2)}",
    ],
)
def test_the_solution_is_told_from_its_helpers(code):
    assert challenge_of([], reference=code).cases == [([1, 2], 3, ())]


def test_accepts_decides_what_is_right():
    code = "INPUTS=[4,9,15]\nlambda n:n\ndef accepts(args,d):return d>1 and args[0]%d==0"
    divisor = challenge_of([], reference=code)
    assert judged("lambda n:2+n%2", challenge=divisor).passed
    assert judged("print(2+int(input())%2)", challenge=divisor).passed
    assert judged("lambda n:3", challenge=divisor).failed == 1
    assert judged("lambda n:'x'", challenge=divisor).failed == 3


def test_a_sequence_says_that_it_has_no_use_for_accepts():
    code = "INPUTS=range(5)\nlambda n:n*n\ndef accepts(args,answer):return 1"
    squares = challenge_of([], reference=code, kind=KindName.SEQUENCE)
    assert "`accepts` is unused" in squares.display.remarks[0]
    assert not squares.task.comparator.agrees(5, squares.cases[2])


def test_a_sequence_opens_if_only_accepts_allows_its_pasted_terms():
    code = "INPUTS=range(5)\nlambda n:n*n\ndef accepts(args,answer):return abs(answer)==args[0]**2"
    pasted = [([0], 0), ([1], -1), ([2], -4)]
    squares = challenge_of(pasted, reference=code, kind=KindName.SEQUENCE)
    assert [case.expected for case in squares.cases] == [0, 1, 4, 9, 16]


def test_the_answers_are_kept_until_the_reference_changes():
    code = "import os\nINPUTS=[1]\nlambda n:os.urandom(9).hex()"
    first, again, changed = (
        challenge_of([], reference=c).cases[0].expected for c in (code, code, code + " ")
    )
    assert first == again != changed


@pytest.mark.usefixtures("confined")
def test_a_reference_is_confined(write):
    with pytest.raises(GolfError, match="PermissionError"):
        challenge_of(
            [], reference=f"INPUTS=[1]\nlambda n:open({str(write('secret', 'x'))!r}).read()"
        )


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("INPUTS=range(9)\nlambda n:1//(n-7)", "on (7): ZeroDivisionError"),
        ("INPUTS=[1]\nlambda n:{1:2}", "on (1): it gives"),
        ("INPUTS=5\nlambda n:n", "while listing INPUTS: TypeError"),
        ("import itertools\nINPUTS=itertools.count()\nlambda n:n", "more than 1,000,000"),
        ("INPUTS=[1]", "must define a function"),
        ("import nope\nINPUTS=[1]\nlambda n:n", "nope"),
        ("INPUTS=range(9)\ndef f(n):print(n*2)", "prints its answer on (0); it must return it"),
        ("INPUTS=range(9)\nlambda n:[print(k)for k in range(n)]", "prints its answer on (1)"),
        ("INPUTS=range(9)\nlambda n:n%3 or print('Fizz')", "prints its answer on (0)"),
        ("INPUTS=range(9)\ndef f(n):n*2", "returns nothing but None"),
        ("INPUTS=[[2,1],[4,3]]\nlambda l:l.sort()", "returns nothing but None"),
        ("lambda n:(", "does not compile"),
        ("lambda n:n+1", "gives 3 for [2], and the pasted case has 2"),
    ],
)
def test_a_bad_reference_is_named_and_leaves_no_folder(write, tmp_path, code, cause):
    pasted = ("--cases", write("cases.txt", "2 -> 2")) if "pasted" in cause else ()
    done = invoke("new", tmp_path / "new", "--reference", write("ref.py", code), *pasted)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert not os.path.exists(tmp_path / "new")


def test_a_reference_may_trace_its_work_and_answer_none_at_times():
    challenge = challenge_of([], reference="INPUTS=[0,1]\ndef f(n):print(n);return n or None")
    assert [case.expected for case in challenge.cases] == [None, 1]
    sparse = challenge_of([], reference="INPUTS=[1]\nlambda n:n%2 or None")
    assert sparse.display.typed_case(["2"], sparse.task) == TypedInput(Case([2], None))


def test_a_fixed_output_may_be_printed_from_a_list():
    counting = challenge_of([], reference="lambda:[print(n)for n in(1,2)]", kind=KindName.OUTPUT)
    assert counting.task.sample.expected == "1\n2"


@pytest.mark.parametrize("code", ["INPUTS=range(9)\nlambda n:print(n)", "lambda:map(print,'ab')"])
def test_a_sequence_of_nothing_is_refused(code):
    with pytest.raises(GolfError, match=r"prints its answer|yields no terms"):
        challenge_of([], reference=code, kind=KindName.SEQUENCE)


@pytest.mark.parametrize(
    ("inputs", "exhaustive", "are_few"),
    [
        ("INPUTS=[1900,2000]", False, True),
        ("INPUTS=[1900,2000]", True, False),
        ("INPUTS=range(1000)", False, False),
    ],
)
def test_few_inputs_of_a_reference_stand_for_all_only_if_the_settings_say_so(
    inputs, exhaustive, are_few
):
    challenge = challenge_of([], reference=LEAP + inputs, exhaustive=exhaustive)
    assert (challenge.cases_suffice, challenge.has_few_cases) == (exhaustive, are_few)


def test_a_reference_that_hangs_is_named_with_its_case():
    reference = Reference(
        b"def f(n):\n while n==2:0\n return n", limits=replace(LIMITS, seconds=0.3)
    )
    with pytest.raises(GolfError, match=r"on \(2\): no answer in 0.3 s"):
        reference.answers([[1], [2], [3]])


def test_a_pasted_answer_stays_right_when_the_reference_gives_another_of_the_right_ones():
    roots = challenge_of([([4], 2, [-2]), ([9], 3, [-3])], reference="lambda n:-int(n**.5)")
    assert [(case.expected, case.also) for case in roots.cases] == [(-2, [2]), (-3, [3])]


def test_a_reference_that_says_no_does_not_agree_with_a_pasted_yes():
    with pytest.raises(GolfError, match='gives "no"'):
        challenge_of([([1], "yes"), ([2], "no")], "decision", reference="lambda n:'no'")
