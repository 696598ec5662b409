"""golf run: one input, with everything shown."""

import json
import shlex

import pytest
from helpers import NEAR_MISS, VALUES, invoke, json_lines, with_n


@pytest.mark.parametrize(
    "code",
    [
        "def f(s):print('seen',s,file=sys.stderr);return n(s)+0//(s+''!='2TA')",
        "s=input();print('seen',s,file=sys.stderr);print(n(s)+0//(s!='2TA'))",
    ],
)
def test_the_call_the_streams_and_the_traceback_are_shown(write, code):
    entry = write("entry.py", with_n(f"import sys\n{code}"))
    pins = ("--division=text", "--case=upper", "--ace=letter", "--order=last")
    wrong, right = invoke("run", *pins, entry, "2", "T", "A"), invoke("run", *pins, entry, "97q")
    assert (wrong.returncode, right.returncode) == (1, 0)
    for part in "2TA", "    seen 2TA\n", "Traceback", "expected  15", "got       ZeroDivisionError":
        assert part in wrong.stdout
    assert "stand_alone" not in wrong.stdout
    assert right.stdout.endswith("    seen 97Q\n  expected  29\n  got       29\n")


def test_a_function_that_prints_has_its_output_shown():
    (shown,) = json_lines(
        invoke("run", "--json", "-e", with_n("lambda s:print('hi')or n(s)"), "97Q")
    )
    assert (shown["stdout"], shown["got"], shown["right"], shown["call"]) == (
        "hi\n",
        "29",
        True,
        'f("97Q")',
    )


def test_pins_are_honoured():
    assert (
        "f(3, 9, 7)"
        in invoke("run", "-e", VALUES, "--order=first", "--division=values", "973").stdout
    )


def test_an_entry_that_does_not_compile_shows_the_interpreters_complaint():
    done = invoke("run", "-e", "lambda s:(", "97Q")
    assert (done.returncode, 'File "entry.py", line 1' in done.stdout) == (1, True)


def test_a_hang_is_cut_off():
    done = invoke(
        "run",
        "--timeout=.3",
        "--shape=string",
        "-e",
        with_n("def f(s):\n while s=='2TA':0\n return n(s)"),
        "2TA",
    )
    assert done.stdout.endswith("no answer in time\n")


def test_a_failure_report_ends_with_a_command_that_shows_its_counterexample(write):
    report = invoke("check", "-l", "py", "--order=last", write("an entry.txt", NEAR_MISS)).stdout
    first, *words = shlex.split(report.splitlines()[-1])
    assert (first, words[0], words[-3:]) == ("golf", "run", ["2", "T", "A"])
    assert invoke(*words).stdout.endswith("  expected  15\n  got       False\n")


def test_on_an_own_challenge_the_input_is_literals_or_a_case(write, own_cache):
    reference = write("ref.py", "INPUTS=[('ab',[1,2]),('c',[5])]\nlambda s,l:len(s)+sum(l)")
    cases = write("cases.txt", '"ab", [1,2] -> 5\n"c", [5] -> 6')
    code = ("-e", "lambda s,l:sum(l,len(s))")
    assert "expected  6" in invoke("run", "--challenge", cases, *code, "--case", "2").stdout
    assert "expected  -1" in invoke("run", "--challenge", reference, *code, "1 2", "-4").stdout


def test_an_input_of_ones_own_is_neither_right_nor_wrong(write):
    asked = (
        "--challenge",
        write("cases.txt", '"ab", [1,2] -> 5\n"c", [5] -> 6'),
        "-e",
        "lambda s,l:sum(l,len(s))",
    )
    done = invoke("run", *asked, "xyz", "[1]")
    assert (done.returncode, done.stdout.split()[0], "expected" in done.stdout) == (0, "RAN", False)
    shown = json.loads(invoke("run", *asked, "--json", "xyz", "[1]").stdout)
    assert (shown["got"], shown["expected"], shown["right"]) == ("4", None, None)


def test_an_input_that_the_reference_fails_on_is_still_run(write, own_cache):
    reference = write("ref.py", "INPUTS=[1,2,3]\nlambda n:6//n")
    done = invoke("run", "--challenge", reference, "-e", "lambda n:n and 6//n", "0")
    assert (done.returncode, done.stdout.endswith("got       0\n")) == (0, True)
    assert "ZeroDivisionError" in done.stderr


def test_an_input_that_the_convention_would_garble_is_refused(write):
    asked = (
        "--challenge",
        write("cases.txt", "[1,2] -> 13\n[4,0,7] -> 408"),
        "-e",
        "lambda s:int(s)+1",
    )
    assert "got       56" in invoke("run", *asked, "[5,5]").stdout
    done = invoke("run", *asked, "[5,10]")
    assert (done.returncode, "a list of digits as one string" in done.stderr) == (2, True)
