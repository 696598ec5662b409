"""Judging on a golfer's own challenge: conventions, comparators and the commands."""

import json
import shutil

import pytest
from helpers import ROOT, challenge_of, invoke, json_lines, judged, link_output

pytestmark = pytest.mark.usefixtures("one_workspace")

MINUS = challenge_of([([7, 2], 5), ([1, 4], -3), ([30, 30], 0)])
DIGIT_SUM = challenge_of([([123], 6), ([0], 0), ([907], 16)])
REVERSED = challenge_of([(["abc"], "cba"), ([""], ""), (["a b "], " b a")])
UP_TO = challenge_of([([3], [1, 2, 3]), ([0], []), ([1], [1]), ([12], [*range(1, 13)])])
TOTAL = challenge_of([([[1, 2, 40]], 43), ([[]], 0), ([[5]], 5)])
STAIRS = challenge_of([([1], "#"), ([2], " #\n##"), ([3], "  #\n ##\n###")])
EVEN = challenge_of([([n], n % 2 == 0) for n in (3, 4, 7, 10, 12, 15)], "decision")


@pytest.mark.parametrize(
    ("challenge", "code", "parts"),
    [
        (MINUS, "lambda a,b:a-b", {"shape": "arguments", "order": "1,2", "division": "standard"}),
        (MINUS, "lambda a,b:b-a", {"order": "2,1"}),
        (MINUS, "lambda a:lambda b:a-b", {"shape": "curried"}),
        (MINUS, "lambda l:l[0]-l[1]", {"shape": "list"}),
        (MINUS, "lambda a,b:str(a-b)", {"answer": "text"}),
        (MINUS, "int.__sub__", {"shape": "arguments"}),
        (MINUS, "print(eval(input().replace(' ','-')))", {"shape": "spaced"}),
        (
            MINUS,
            "import sys;_,a,b=sys.argv;print(int(b)-int(a))",
            {"shape": "arguments", "order": "2,1"},
        ),
        (DIGIT_SUM, "sum", {"numbers": "digits"}),
        (DIGIT_SUM, "lambda s:eval('+'.join(s+''))", {"numbers": "text"}),
        (DIGIT_SUM, "exit(sum(map(int,input())))", {"output": "exit-code"}),
        (REVERSED, "lambda l:(l+[])[::-1]", {"strings": "characters", "answer": "characters"}),
        (REVERSED, "list.reverse", {"output": "argument"}),
        (REVERSED, "print(eval(input())[::-1])", {"notation": "literal"}),
        (REVERSED, "print(repr(input()[::-1]))", {"answer": "text"}),
        (UP_TO, "lambda n:range(1,n+1)", {"answer": "value"}),
        (UP_TO, "lambda n:(i+1 for i in range(n))", {"answer": "value"}),
        (UP_TO, "print(*range(1,int(input())+1))", {"output": "printed"}),
        (UP_TO, "for i in range(int(input())):print(i+1)", {"output": "printed"}),
        (UP_TO, "lambda n:','.join(map(str,range(1,n+1)))", {"answer": "text"}),
        (UP_TO, "lambda n:n==1 and 1 or' '.join(map(str,range(1,n+1)))", {"answer": "text"}),
        (challenge_of([([[1, 2]], 13), ([[7]], 8)]), "lambda s:int(s)+1", {"numbers": "joined"}),
        (challenge_of([([3], 1, [2]), ([8], 4)]), "lambda n:[n//2,-~n//2]", {"answer": "several"}),
        (TOTAL, "lambda*l:sum(l)", {"shape": "spread"}),
        (TOTAL, "print(sum(map(int,open(0).read().split())))", {"notation": "bare"}),
        (
            STAIRS,
            "n=int(input())\nfor i in range(n):print(('#'*-~i).rjust(n),'')",
            {"output": "printed"},
        ),
        (STAIRS, "lambda n:[('#'*-~i).rjust(n)for i in range(n)]", {"answer": "lines"}),
        (challenge_of([([], "Hello, World!")]), "print('Hello, World!')", {"form": "program"}),
        (challenge_of([([], 10**3000)]), "lambda:10**3000", {"form": "function"}),
        (challenge_of([([1], "x" * 99_999)]), "lambda n:'x'*99999", {"answer": "value"}),
        (EVEN, "lambda n:~n%2*n", {"answer": "truthy"}),
        (EVEN, "lambda n:n%2", {"answer": "inverted"}),
        (EVEN, "lambda n:'yn'[n%2]", {"answer": "two-values"}),
        (EVEN, "lambda n:n%2*n+1", {"answer": "fixed-true"}),
        (EVEN, "lambda n:~n%2*n+1", {"answer": "fixed-false"}),
        (EVEN, "print(int(input())%2<1)", {"answer": "truthy"}),
        (EVEN, "1/(int(input())%2)", {"output": "exit-code"}),
    ],
)
def test_the_convention_is_found_and_holds_when_it_is_pinned(challenge, code, parts):
    result = judged(code, challenge=challenge)
    assert result.passed, (result.message, result.failures[:1])
    assert parts.items() <= result.settings.items()
    assert judged(code, challenge=challenge, pins=result.settings).settings == result.settings


@pytest.mark.parametrize(
    ("challenge", "code"),
    [
        (MINUS, "lambda a,b:abs(a-b)"),
        (MINUS, "lambda a,b:a-b if a>b else str(a-b)+'x'"),
        (UP_TO, "lambda n:[*range(1,n+1)]or['']"),
        (UP_TO, "print(*range(1,int(input())+1),sep='')"),
        (REVERSED, "lambda s:s[::-1].strip()"),
        (STAIRS, "n=int(input())\nfor i in range(n):print('#'*-~i)"),
        (challenge_of([([[4, 5]], [4, 5]), ([[6]], [6])]), "lambda l:0"),
        (EVEN, "lambda n:n"),
        (EVEN, "lambda n:1"),
        (challenge_of([([1], 1), ([2], 0)]), "print(input()<'2')"),
        (challenge_of([([1], "x" * 5000 + "y")]), "lambda n:'x'*5001"),
    ],
)
def test_a_wrong_answer_does_not_pass(challenge, code):
    assert judged(code, challenge=challenge).verdict == "wrong"


@pytest.mark.parametrize(
    ("compare", "expected", "answer", "is_right"),
    [
        ("exact", [1, [1, 0]], "(1.0,[True,False])", True),
        ("exact", 0.3, "0.1+0.2", False),
        ("exact", [1, 2], "[2,1]", False),
        ("float", 0.3, "0.1+0.2", True),
        ("float", [1e9, 2], "[1e9+99,2]", True),
        ("float", 2, "2.001", False),
        ("float", 1.1295, "1.129538", True),
        ("float", 1.1295, "1.1294", False),
        ("float", [0.5, 0.333], "[.54,1/3]", False),
        ("any-order", [1, 2, 2, [3, 4]], "[[3,4],2,True,2]", True),
        ("any-order", [1, 2, 2], "[1,1,2]", False),
        ("any-order", [[3, 4]], "[[4,3]]", False),
    ],
)
def test_each_comparator(compare, expected, answer, is_right):
    assert (
        judged(f"lambda:{answer}", challenge=challenge_of([([], expected)], compare)).passed
        == is_right
    )


def test_a_wrong_decision_is_reported_as_it_was_written():
    mostly_no = challenge_of([([n], n % 5 == 0) for n in range(10, 30)], "decision")
    result = judged("lambda n:n%2<1", challenge=mostly_no)
    assert (result.settings["output"], result.settings["numbers"]) == ("returned", "plain")


def test_any_of_the_listed_answers_is_right():
    halves = challenge_of([([3], 1, [2]), ([8], 4)])
    assert [judged(f"lambda n:(n+{k})//2", challenge=halves).passed for k in range(3)] == [
        True,
        True,
        False,
    ]


def test_failures_come_smallest_first_and_a_few_cases_prove_little(write):
    cases = write("cases.txt", "100 -> 1\n20 -> 1\n3 -> 1\n4 -> 0\n")
    wrong, right = json_lines(
        invoke("check", "--json", "--challenge", cases, "-e", "lambda n:0", "-e", "lambda n:n!=4")
    )
    assert wrong["failures"] == [{"args": [n], "expected": 1, "got": "0"} for n in (3, 20, 100)]
    assert any("4 pasted cases" in note and "reference" in note for note in right["notes"])


def test_an_arc_task_names_its_function(write):
    pairs = [{"input": [[n, 0], [1, 2]], "output": [[1, 2], [n, 0]]} for n in range(3, 6)]
    task = write(
        "task.json", json.dumps({"train": pairs[:1], "test": pairs[1:2], "arc-gen": pairs[2:]})
    )
    (result,) = json_lines(
        invoke(
            "check",
            "--json",
            "--challenge",
            task,
            "-e",
            "p=lambda g:q(g);q=lambda g,h=0:[*zip(*zip(*g))][::-1];r=lambda:0",
        )
    )
    assert (result["verdict"], result["cases"]) == ("pass", 3)


def test_a_link_calls_the_function_on_the_cases():
    assert link_output(judged("lambda s:s[::-1]", challenge=REVERSED)) == "cba\n\n b a\n"


@pytest.fixture
def home(tmp_path, monkeypatch, own_cache):
    monkeypatch.delenv("GOLF_ENTRIES")
    return shutil.copytree(ROOT / "tests/fixtures/challenge-format-1", tmp_path / "challenge")


def test_a_challenge_in_format_1_opens_whole(home):
    done = invoke("board", "--json", "--challenge", home)
    assert [row["rank"] for row in json_lines(done)[0]] == [1]


def test_the_challenge_comes_from_the_option_the_variable_or_the_nearest_folder(
    home, write, monkeypatch
):
    def cases(*options, cwd, env=None):
        monkeypatch.chdir(cwd)
        (result,) = json_lines(invoke("check", "--json", "-e", "lambda*a:-1", *options, env=env))
        return result["cases"]

    other = {"GOLF_CHALLENGE": str(write("cases.txt", "1 -> 2"))}
    assert cases(cwd=home / "entries") not in (1, 2197)
    assert cases(cwd=home, env=other) == 1
    assert cases("--challenge=blackjack", cwd=home, env=other) == 2197


def test_cases_stay_text_in_a_report(write):
    cases = write("cases.jsonl", json.dumps({"args": ["\x1b[2J\u202e"], "expected": "\x07\n"}))
    assert (
        invoke("check", "--challenge", cases, "-e", "lambda s:s")
        .stdout.replace("\n", "")
        .isprintable()
    )


@pytest.mark.usefixtures("confined")
@pytest.mark.parametrize("name", ["cases.jsonl", "reference.py"])
def test_no_entry_can_read_the_cases_or_the_reference(home, name):
    code = f"near=lambda*a:open({str(home / name)!r}).read()"
    report = invoke("check", "--challenge", home, "--form=function", "-e", code).stdout
    assert "PermissionError" in report
