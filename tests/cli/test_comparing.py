"""A pass on few cases is compared with other code on generated inputs."""

import math
import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from helpers import VALUES, golf, interpreter, invoke, json_lines

from golf.judging.comparing import oracle, policy
from golf.judging.comparing.oracle import Effort
from golf.judging.comparing.slowness import Slowness
from golf.languages import discovery
from golf.languages.python.installed import own_interpreter

SQUARES = "1 -> true\n5 -> true\n7 -> false\n12 -> true\n15 -> false\n23 -> false\n30 -> true\n"
RIGHT = "f=lambda n:f(n//4)if n%4<1<n else n%8<7"
NEARLY = "lambda n:n%8<7"  # 28 is the first that it gets wrong
DOUBLES = "1 -> 2\n4 -> 8\n9 -> 18\n"
TRIANGLE = "1, 3, 6, 10, 15, 21, 28"


@pytest.fixture(autouse=True)
def bounded_by_a_count(own_cache, monkeypatch, tmp_path):
    for effort in "QUICK", "THOROUGH":
        monkeypatch.setattr(policy, effort, Effort(300, math.inf, math.inf, math.inf))
    monkeypatch.delenv("GOLF_ENTRIES")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def new(tmp_path, monkeypatch):
    """Make a challenge from a block, and go into its folder."""

    def new(block, *options):
        done = invoke("new", "c", "--cases", "-", *options, stdin=block.encode())
        assert done.returncode == 0, done.stderr
        monkeypatch.chdir(tmp_path / "c")
        return tmp_path / "c"

    return new


def checked(code, *options):
    return json_lines(invoke("check", "--json", "-e", code, *options))[0]


@pytest.fixture
def against(write):
    def against(other, code, *options, name="other.py"):
        return checked(code, "--against", write(name, other), *options)

    return against


def first_failure(result):
    assert result["verdict"] == "wrong"
    failure = result["failures"][0]
    return failure["args"], failure["expected"], failure["got"]


def submit(code, *options):
    return invoke("submit", "--author=maintainers", "-e", code, *options)


# --against


def test_a_difference_is_wrong_and_has_both_answers(new, against):
    new(SQUARES)
    assert first_failure(against(RIGHT, NEARLY)) == ([28], False, "True")
    agreeing = against(RIGHT, "f=lambda n:n%8<7if n%4else f(n/4)")
    assert (agreeing["verdict"], agreeing["compared"]["agreed"], agreeing["differs"]) == (
        "pass",
        300,
        None,
    )


def test_the_report_ends_with_a_command_that_runs_that_input(new, write):
    new('"ab", 1 -> "b"\n"golf", 2 -> "lf"\n')
    done = invoke(
        "check", "-e", "lambda s,n:s[-n:]", "--against", write("old.py", "lambda s,n:s[n:]")
    )
    assert (done.returncode, "it passes the cases, but differs from" in done.stdout) == (1, True)
    _, *words = shlex.split(done.stdout.splitlines()[-1])
    assert invoke(*words).stdout.startswith("RAN")


def test_a_decision_whose_cases_are_all_true_can_differ_on_a_false_one(new, against):
    new("2 -> true\n3 -> true\n11 -> true\n")
    assert first_failure(against("lambda n:n!=9", "lambda n:n>0"))[:2] == ([9], False)


def test_the_input_is_shrunk(new, against):
    new("[3,1,4,1,5] -> 14\n[2,7,1,8] -> 18\n[9,9] -> 18\n")
    args, *_ = first_failure(against("sum", "lambda l:sum(l)+(len(l)>5and max(l)>99)"))
    assert sorted(args[0]) == [1, 1, 1, 1, 1, 100]


@pytest.mark.parametrize(
    ("language", "name", "other"),
    [
        ("python", "other.py", "n=int(input())\nwhile n%4<1:n//=4\nexit(n%8>6)"),
        ("ruby", "other.rb", "->n{n/=4 while n%4<1;n%8!=7}"),
        ("javascript", "other.js", "f=n=>n%4?n%8>6:f(n/4)"),
        ("c", "other.c", "f(n){return n%4?n%8<7:f(n/4);}"),
    ],
)
def test_the_other_side_has_its_own_language_and_convention(new, against, language, name, other):
    interpreter(language)
    new(SQUARES)
    result = against(other, NEARLY, "-l", "python", "--form=function", name=name)
    assert first_failure(result) == ([28], False, "True")


def test_an_earlier_version_may_need_the_entrys_own_flags(new, against):
    interpreter("perl")
    new(DOUBLES)
    result = against("$_*=2", "$_+=$_%99", "-l", "perl", "--flags=-p", name="old.pl")
    assert first_failure(result)[:2] == ([99], 198)


def test_the_other_side_may_be_stored_or_a_link(new):
    new(SQUARES)
    submit(RIGHT, "--name=old")
    link = json_lines(invoke("post", "--json", "old"))[0]["link"]
    for other in "old", link:
        assert first_failure(checked(NEARLY, "--against", other))[0] == [28]


def test_the_other_side_must_pass_the_cases_but_may_break_the_setters_rules(new, against, write):
    new(DOUBLES, "--forbid", "[+]")
    assert against("lambda n:n+n", "lambda n:n*2")["compared"]["agreed"] == 300
    for _ in "at first", "from the cache":
        done = invoke("check", "-e", "lambda n:n*2", "--against", write("bad.py", "lambda n:n+1"))
        assert (done.returncode, "bad.py does not pass the cases" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "other",
    [
        "lambda n:2*n//(n<20)",
        "lambda n:2*n if n<20else None",
        "lambda n:2*n if n<20else'?'",
        "def f(n):\n while n>19:0\n return 2*n",
    ],
)
def test_an_input_that_the_other_side_does_not_answer_is_left_out(new, against, other):
    new(DOUBLES)
    result = against(other, "lambda n:n%20*2")
    assert (result["verdict"], result["compared"]["agreed"]) == ("pass", 16)


def test_a_value_that_the_other_side_hangs_on_is_soon_given_up(new, against, monkeypatch):
    new("24, 4 -> 2\n19, 10 -> 1\n346, 16 -> 2\n")
    halts = []
    note_halt = Slowness.note_halt
    monkeypatch.setattr(
        Slowness, "note_halt", lambda self, args: halts.append(args) or note_halt(self, args)
    )
    result = against(
        "def f(n,b,k=0):\n while n>=b:n//=b;k+=1\n return k", "f=lambda n,b:n>=b and-~f(n//b,b)"
    )
    assert (result["verdict"], result["compared"]["agreed"] > 200) == ("pass", True)
    assert [base for _, base in halts].count(1) == 2


def test_a_crash_is_a_difference_and_so_is_a_hang_on_a_small_input(new, against):
    new(DOUBLES)
    args, _, got = first_failure(against("lambda n:2*n", "lambda n:range(0,40,2)[n]"))
    assert (args, "IndexError" in got) == ([20], True)
    hanging = against("lambda n:2*n", "def f(n):\n while n==3:0\n return 2*n", "--timeout=.5")
    assert first_failure(hanging) == ([3], 6, "no answer in time")


@pytest.mark.parametrize(
    "code", ["f=lambda n:n and 2+f(n-1)", "def f(n):\n while n>50:0\n return 2*n"]
)
def test_to_run_out_of_stack_or_time_on_a_large_input_is_no_difference(new, against, code):
    new(DOUBLES)
    assert against("lambda n:2*n", code)["verdict"] == "pass"


def test_an_overflow_is_no_difference_unless_the_language_has_none(new, against):
    new("1 -> 2\n4 -> 16\n9 -> 512\n")
    assert against("lambda n:2**n", "lambda n:2**n%2**40")["verdict"] == "wrong"
    interpreter("javascript")
    assert against("lambda n:2**n", "n=>1<<n", "-l", "js")["verdict"] == "pass"


def test_rounding_and_order_are_no_difference_where_the_challenge_allows_them(new, against, write):
    new("3 -> 0.333333\n7 -> 0.142857\n")
    assert against("lambda n:1/n", "lambda n:round(1/n,9)")["verdict"] == "pass"
    assert against("lambda n:round(1/n,9)", "lambda n:1/n")["verdict"] == "pass"
    write("c/golf.toml", 'format = 1\ncompare = "any-order"')
    write(
        "c/cases.jsonl",
        '{"args": [[1, 2, 1]], "expected": [1, 2]}\n{"args": [[4, 4]], "expected": [4]}',
    )
    assert against("lambda l:sorted({*l})", "lambda l:[*{*l}]")["verdict"] == "pass"


def test_an_entry_is_not_held_to_a_convention_that_fitted_the_cases_by_luck(new, against):
    new("2, 4 -> 16\n3, 3 -> 27\n2, 2 -> 4\n")
    assert checked("lambda b,a:a**b%999")["convention"]["order"] == "1,2"
    result = against("lambda a,b:pow(a,b,999)", "lambda b,a:pow(a,b,999)")
    assert (result["verdict"], result["convention"]["order"], result["cases"]) == ("pass", "2,1", 3)


def test_the_convention_that_was_given_up_is_noted(new, against):
    new("[1,2] -> [2]\n[8,5,6] -> [8,6]\n[3,0] -> [0]\n")
    result = against(
        "lambda l:[x for x in l if x%2<1]", "lambda l:[x for x in l if int(x)%2<1and x!=4]"
    )
    assert result["verdict"] == "pass"
    assert "it needs this convention: with f([4]) it differs" in result["notes"][-1]


def test_a_difference_is_shown_under_the_plainest_convention(new, against):
    new("12, 18 -> 30\n7, 5 -> 12\n9, 2 -> 11\n")
    result = against("lambda a,b:a+b", "lambda a,b:a+b+(a>499)")
    assert (first_failure(result)[0], result["convention"]["order"]) == ([500, 1], "1,2")


def test_a_sequence_is_not_held_to_a_lucky_convention_either(new, against):
    new(TRIANGLE, "--kind=sequence")
    code = "lambda n:sum(range(1+(int(n)if n==str(n)else n%9)))"
    assert against(WAYS["term-1"], code)["convention"]["numbers"] == "text"


def test_a_whole_float_has_the_tolerance_too(new, against):
    new("0.5 -> 0.25\n1.1 -> 1.21\n")
    assert against("lambda x:x*x", "lambda x:x*x*(1+1e-7)")["verdict"] == "pass"


def test_an_ordinary_error_or_a_huge_wrong_answer_is_not_excused(new, against):
    new(DOUBLES)
    assert (
        against("lambda n:2*n", "def f(n):\n if n>50:raise RuntimeError\n return 2*n")["verdict"]
        == "wrong"
    )
    interpreter("javascript")
    assert against("lambda n:2*n", "n=>n>50?1e10:2*n", "-l", "js")["verdict"] == "wrong"


def test_what_an_earlier_call_left_behind_is_no_difference(new, against):
    new(DOUBLES)
    spoilt_by_ten = "def f(n,seen=[]):\n if n==10:seen+=[1];1/0\n return 2*n+len(seen)"
    assert against(spoilt_by_ten, "lambda n:2*n")["verdict"] == "pass"


def test_digits_that_are_joined_are_never_given_a_larger_number(new, against):
    new("[1,2] -> 3\n[4,0,7] -> 11\n")
    result = against("sum", "lambda s:sum(map(int,s+''))")
    assert (result["verdict"], result["convention"]["numbers"]) == ("pass", "joined")


WAYS = {
    "term-0": "lambda n:-~n*(n+2)//2",
    "term-1": "lambda n:n*-~n//2",
    "first-n": "lambda n:[-~i*(i+2)//2 for i in range(n)]",
    "endless": "n=t=0\nwhile 1:n+=1;t+=n;print(t)",
}


@pytest.mark.parametrize("way", WAYS)
def test_a_sequence_is_compared_term_by_term_however_each_side_gives_it(new, against, way):
    new(TRIANGLE, "--kind=sequence")
    assert against(WAYS[way], WAYS["term-1"])["compared"]["agreed"] > 50
    wrong_from_the_tenth = "lambda n:n*-~n//2+(n>9)"
    assert first_failure(against(WAYS[way], wrong_from_the_tenth)) == ([10], 55, "56")
    assert first_failure(against(wrong_from_the_tenth, WAYS[way]))[1:] == (56, "55")


def test_where_two_right_entries_may_differ_the_report_says_why_none_is_compared(new, write):
    new("4 -> 2 or -2\n9 -> 3 or -3\n")
    done = invoke(
        "check", "-e", "lambda n:n**.5", "--against", write("other.py", "lambda n:-n**.5")
    )
    assert (done.returncode, "several right answers" in done.stdout) == (0, True)


def test_each_candidate_is_compared(new, write):
    new(SQUARES)
    done = invoke(
        "check",
        "--each",
        "--json",
        write("ideas.py", f"{NEARLY}\n{RIGHT} "),
        "--against",
        write("old.py", RIGHT),
    )
    assert [result["verdict"] for result in json_lines(done)] == ["wrong", "pass"]


def test_submit_and_shorten_refuse_an_entry_that_differs(new, write):
    folder = new(SQUARES)
    other = "--against", write("old.py", RIGHT)
    assert submit(NEARLY, *other).returncode == 1
    assert not list(folder.glob("entries/*/*.py"))
    done = invoke("shorten", "-e", NEARLY, *other)
    assert (done.returncode, "differs from" in done.stderr, "on 28" in done.stderr) == (
        2,
        True,
        True,
    )
    assert invoke("check", "-e", NEARLY, *other, "--cases-only").returncode == 2


def test_neither_side_can_read_the_other_or_the_cases(new, against, write, confined):
    folder = new(DOUBLES)
    peeking = "lambda n:n*2 if n<10else len(open({!r}).read())"
    result = against(peeking.format(str(folder / "cases.jsonl")), "lambda n:n*2")
    assert (result["verdict"], result["compared"]["agreed"]) == ("pass", 6)
    result = against("lambda n:n*2", peeking.format(str(folder.parent / "other.py")))
    assert "PermissionError" in first_failure(result)[2]


# By default


def test_with_nothing_to_compare_one_note_says_how_to_get_more(new):
    new(SQUARES)
    result = checked(NEARLY)
    assert (result["compared"], result["differs"]) == (None, None)
    assert [note for note in result["notes"] if "--against" in note and "reference.py" in note]


def test_a_reference_that_cannot_serve_is_not_asked_for_again(write):
    # It is right only in the order of its INPUTS, and an oracle is judged in a shuffled one.
    counting = "INPUTS=range(1,21)\nseen=[]\nlambda n:seen.append(n)or len(seen)*2"
    reference = write("counting.py", counting)
    result = checked("lambda n:n*2", "--challenge", reference)
    assert [note for note in result["notes"] if note.endswith("give --against ENTRY")]


def test_a_difference_from_the_reference_is_no_verdict(new, write):
    new(SQUARES, "--reference", write("ref.py", RIGHT))
    result = checked(NEARLY)
    assert result["verdict"] == "pass"
    assert result["differs"] == {
        "entry": "the reference",
        "args": [28],
        "got": "True",
        "other": False,
    }
    assert checked(NEARLY, "--cases-only")["compared"] is None


def test_a_references_own_test_decides_on_generated_inputs_too(new, write):
    reference = "def accepts(args,d):return 1<d and args[0]%d<1\nlambda n:next(d for d in range(2,n+1)if n%d<1)"
    new("4 -> 2\n9 -> 3\n7 -> 7\n", "--reference", write("ref.py", reference))
    assert checked("lambda n:n%5and n or 5")["differs"] is None
    assert checked("lambda n:n%5and n or 2")["differs"]["args"] == [5]


def test_submit_stops_and_each_way_on_that_it_offers_works(new, confined):
    folder = new(SQUARES)
    submit(RIGHT, "--name=old")
    stopped = submit(NEARLY)
    assert (stopped.returncode, len(list(folder.glob("entries/*/*.py")))) == (2, 1)
    assert submit(NEARLY, "--cases-only", "--name=new").returncode == 0
    offer = next(line for line in stopped.stdout.splitlines() if "the other is right" in line)
    added = invoke(*shlex.split(offer.partition("golf ")[2]))
    assert "python/new now fails" in added.stdout
    assert "python/old" not in added.stdout
    assert checked(NEARLY)["verdict"] == "wrong"


def test_a_candidate_that_differs_is_not_starred_over_one_that_agrees(new, write):
    new(SQUARES, "--reference", write("ref.py", RIGHT))
    done = invoke("check", "--each", write("ideas.py", f"{NEARLY}\n{RIGHT}"))
    assert "differs from the reference on 28" in done.stdout
    assert "* marks the shortest, line 2" in done.stdout


def test_the_oldest_stored_entry_that_passes_and_is_not_this_one_is_the_oracle(new, confined):
    new(SQUARES)
    for name, code in ("c", NEARLY), ("b", RIGHT), ("a", f"{RIGHT}#"):
        submit(code, "--cases-only", f"--name={name}")
    assert checked("lambda n:7>n%8")["compared"]["entry"] == "python/c"
    assert checked(NEARLY)["differs"]["entry"] == "python/b"
    invoke("add-case", "28 -> false")
    assert checked(f"{RIGHT} ")["compared"]["entry"] == "python/b"


def test_the_oracles_answers_are_kept_until_it_or_the_challenge_changes(new, against, monkeypatch):
    new(SQUARES)
    judged = []
    judge = oracle.judge
    monkeypatch.setattr(oracle, "judge", lambda *given: judged.append(1) or judge(*given))
    for other, times in (RIGHT, 1), (RIGHT, 1), (f"{RIGHT}#", 2):
        assert against(other, f"{RIGHT} ")["compared"]["agreed"] == 300
        assert len(judged) == times
    invoke("add-case", "28 -> false")
    against(RIGHT, RIGHT)
    assert len(judged) == 3
    upgraded = replace(own_interpreter(), version="3.99.0")
    monkeypatch.setattr(discovery, "find", lambda language: upgraded)
    against(RIGHT, RIGHT)
    assert len(judged) == 4


def test_an_oracle_that_gave_few_answers_is_asked_again_but_not_for_ever():
    counts = iter([2, 5, 1])

    def ask():
        return oracle.Sitting([[]] * next(counts))

    found = [oracle._best_sitting("busy", ask, enough=10) for _ in range(4)]
    assert [len(sitting.cases) for sitting in found] == [2, 5, 5, 5]


def test_an_oracle_whose_language_is_missing_is_named(new, write, monkeypatch):
    new(DOUBLES)
    monkeypatch.setenv("GOLF_RUBY", "no-such-ruby")
    done = invoke("check", "-e", "lambda n:n*2", "--against", write("other.rb", "->n{n*2}"))
    assert done.returncode == 2
    assert "other.rb cannot be run: Ruby is not installed" in done.stderr


def test_nothing_is_compared_where_the_cases_are_all_there_are(new, write):
    assert checked(VALUES)["compared"] is None
    folder = new(SQUARES, "--reference", write("ref.py", RIGHT))
    with (folder / "golf.toml").open("a") as settings:
        settings.write("exhaustive = true\n")
    result = checked(NEARLY)
    assert result["compared"] is None
    assert not [note for note in result["notes"] if "proves little" in note]


# golf add-case


def stored(folder):
    return (folder / "cases.jsonl").read_text()


def test_a_case_is_read_with_the_challenges_types(new):
    folder = new('"ab", -1 -> ["x"]\n"7", 2 -> []\n')
    before = stored(folder)
    done = invoke("add-case", "--json", "12, -3 -> []", '"a, b -> c", 0 -> ["é"]')
    assert json_lines(done) == [{"added": 2, "cases": 4, "failing": [], "unverified": []}]
    assert (
        stored(folder)
        == before
        + '{"args": ["12",-3], "expected": []}\n{"args": ["a, b -> c",0], "expected": ["\\u00e9"]}\n'
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 -> 4\n4 -> 9", "4 -> 9 contradicts the stored case, which has 8"),
        ("2 -> 4\n2 -> 5", "line 1 and line 2 contradict each other"),
        ('{"args": [4], "expected": 8, "also": [9]}', "4 -> 9 contradicts the stored case"),
        ("-3 -> 6", "the reference gives -6"),
        ("two -> 4", "is not of type int; they are read as int -> int"),
        ('{"args": [1, 2], "expected": 3}', "1 argument here, not 2"),
    ],
)
def test_a_refusal_names_its_cause_and_adds_nothing(new, write, text, cause):
    folder = new(DOUBLES, "--reference", write("ref.py", "lambda n:2*n"))
    before = stored(folder)
    done = invoke("add-case", text)
    assert (done.returncode, stored(folder)) == (2, before)
    assert cause in done.stderr


def test_a_case_that_is_there_already_is_not_stored_twice(new):
    folder = new(DOUBLES)
    before = stored(folder)
    assert (invoke("add-case", "-", stdin=b"4 -> 8\n").returncode, stored(folder)) == (0, before)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_lines_that_are_there_stay_as_they_were_written(new, encoding):
    folder = new(DOUBLES)
    lines = '{"expected": 2, "args": [1], "why": "the least"}\r\n{"args": [4], "expected": 8}'
    (folder / "cases.jsonl").write_bytes(lines.encode(encoding))
    assert invoke("add-case", "5 -> 10").returncode == 0
    assert stored(folder) == lines.replace("\r", "") + '\n{"args": [5], "expected": 10}\n'


def test_writers_at_the_same_time_lose_nothing(new):
    folder = new(DOUBLES)
    with ThreadPoolExecutor(6) as pool:
        added = list(pool.map(lambda n: golf("add-case", f"{n} -> {2 * n}"), range(10, 16)))
    assert [done.returncode for done in added] == [0] * 6
    assert len(set(stored(folder).splitlines())) == 9


def test_a_sequence_takes_further_terms_but_no_gap(new):
    folder = new("1 1\n2 3\n3 6\n4 10\n", "--kind=sequence")
    assert invoke("add-case", "1, 3, 6, 10, 15").returncode == 0
    assert stored(folder).endswith('{"args": [5], "expected": 15}\n')
    assert invoke("add-case", "6 -> 21").returncode == 0
    assert "from the first" in invoke("add-case", "21, 28").stderr
    assert "without a gap" in invoke("add-case", "8 -> 36").stderr


def test_only_a_folder_of_cases_takes_one(new, write):
    assert "blackjack" in invoke("add-case", "1 -> 2").stderr
    assert (
        "no folder" in invoke("add-case", "--challenge", write("few.txt", DOUBLES), "2 -> 4").stderr
    )
    new("Hello", "--kind=output")
    assert "just one case" in invoke("add-case", "1 -> 2").stderr


# golf new


def test_a_tolerance_makes_the_answers_floats(new):
    assert invoke("new", "d", "--cases=-", "--tolerance=.1", "--compare=exact").returncode == 2
    new("3 -> 0.333333\n7 -> 0.142857\n", "--tolerance=0.005")
    assert [checked(f"lambda n:round(1/n,{places})")["verdict"] for places in (3, 1)] == [
        "pass",
        "wrong",
    ]


@pytest.mark.parametrize("block", ["1 -> 1\n2 -> 1.41421\n9 -> 3\n", "1 -> 1\n4 -> 2\n9 -> 3\n"])
def test_a_tolerance_holds_for_answers_that_were_pasted_as_integers(new, block):
    new(block, "--tolerance=0.01")
    assert checked("lambda n:n**.5+.001")["verdict"] == "pass"
    assert checked("lambda n:n**.5+.1")["verdict"] == "wrong"
