"""golf shorten: shorter versions of a passing entry. Work is bounded by counts, never by time."""

import calendar
import json
import re
import signal
import subprocess
import time
from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from helpers import DOUBLING, FEW_HANDS, GOLF, challenge_of, invoke, json_lines, judged
from shortening import gains, nothing, opened, referee_of, survivors, table

from golf.cases.generator.constants import inputs_with_constants
from golf.challenges.settings import KindName
from golf.cli.clock import TimeUp
from golf.errors import GolfError
from golf.languages import LANGUAGES
from golf.shorten.packing.packers import repacked
from golf.shorten.packing.unpacking import unpacked
from golf.shorten.proposing import Candidate
from golf.shorten.scheduler import Pass, Scheduler
from golf.shorten.screen.screen import Screen
from golf.shorten.shortener import Shortener
from golf.shorten.starts import EachBest
from golf.shorten.variants import Variant, Variants
from golf.shorten.widening import widened
from golf.source.scoring import Score
from golf.values import Case

FOREVER = "--seconds=9999"


def shortened(code, challenge, size, language="python", at=None):
    best = gains(referee_of(code, challenge, language, at), size)[-1].result
    assert best.score <= size, best.source
    assert judged(best.source, language, challenge=challenge).passed
    return best.source.decode()


# The loop


@pytest.mark.parametrize(
    ("language", "code", "size"),
    [
        ("python", "def double(number):\n    # and one more\n    result = number * 2\n    return result + 1", 14),
        ("python", "n = int(input())\nprint(2 * n + 1)", 23),
        ("javascript", "function f(n) {\n  return n * 2 + 1 + 0;\n}", 12),
        ("ruby", "->(n) { n * 2 + 1 }", 14),
        ("c", "int f(int n) {\n  return n * 2 + 1;\n}", 19),
        ("r", "function (n) { n * 2 + 1 }", 16),
        ("perl", "sub { 2 * pop() + 1 }", 17),
    ],
)  # fmt: skip
def test_it_shortens(language, code, size):
    shortened(code, DOUBLING, size, language)


def test_a_long_entry_loses_its_long_names_first():
    unused = "".join(f"    unused_{n} = number + {n}\n" for n in range(200))
    code = f"def double(number):\n{unused}    return 2 * number + 1"
    (first,) = gains(referee_of(code, DOUBLING), size=len(code))
    assert b"number" not in first.result.source


def test_a_decision_needs_only_true_and_false():
    challenge = table(lambda n: n % 3 != 0, range(20), "decision")
    assert shortened("lambda n:n%3!=0", challenge, 12) == "lambda n:n%3"


def test_on_blackjack_it_works_only_where_it_is_told():
    code = "lambda a,b,c: (d:=(82%a+83%b)%58)//12*(-d-1)%49+(d>=a)+d//b+d//c"
    assert shortened(code, FEW_HANDS, len(code) - 2, at="d>=a") == code.replace("(d>=a)", "d//a")
    with pytest.raises(GolfError, match="does not contain 'x'"):
        referee_of(code, FEW_HANDS, at="x")


def test_forbidden_text_stays_out():
    challenge = replace(DOUBLING, forbidden=re.compile("[~0-9]"))
    found = gains(referee_of("lambda n: n + n + True", challenge), most=2000)
    assert found[-1].result.size <= 17
    assert not [gain for gain in found if challenge.forbidden.search(gain.result.source.decode())]


def test_the_function_keeps_the_name_that_the_challenge_asks_for():
    challenge = replace(DOUBLING, task=replace(DOUBLING.task, function="p"))
    assert shortened("def p(n):return n-~n", challenge, 15).startswith("p=lambda")


def test_characters_are_counted_where_the_challenge_says_so():
    challenge = replace(table(lambda n: "é" * n, range(4)), score=Score.CHARS)
    referee = referee_of("lambda n: 'é' * n", challenge)
    assert referee.score("é") == 1
    assert gains(referee, 14)[-1].result.score == 14


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("c", b'f(n) { return 2 * n + !!"\xe9\xff"; }'),
        ("ruby", b'#coding:binary\n->n { 2 * n + "\xe9".size }'),
    ],
)
def test_an_entry_need_not_be_utf_8(language, code):
    assert gains(referee_of(code, DOUBLING, language), len(code) - 4)[-1].result.passed


def test_what_only_the_screen_lets_by_is_no_gain(monkeypatch):
    monkeypatch.setattr("golf.shorten.screen.cases.MOST_CASES", 1)
    found = gains(referee_of("lambda n: 2 * n + 1", DOUBLING), most=300)
    assert all(judged(gain.result.source, challenge=DOUBLING).passed for gain in found)
    assert found[-1].result.size >= 13


def test_a_seed_gives_the_same_run_whatever_the_screens_pace(monkeypatch):
    def glanced(seed):
        seen = []
        glance = Screen.glance

        def noting(screen, codes):
            seen.extend(codes)
            time.sleep(Random().random() / 100)
            return glance(screen, codes)

        with monkeypatch.context() as patch:
            patch.setattr(Screen, "glance", noting)
            gains(referee_of("lambda n: n + n + 3 - 2", DOUBLING), most=4000, seed=seed)
        return seen[:4000]

    assert glanced(seed=1) == glanced(seed=1) != glanced(seed=2)


def test_passes_have_candidates_in_step_with_their_shares():
    def counting(letter):
        def propose(start, context):
            return (Candidate(f"{letter}{number}") for number in count())

        propose.__name__ = letter
        return propose

    def idle(start, context):
        return []

    passes = [
        Pass(idle, EachBest, share=9),
        Pass(counting("a"), EachBest, share=1),
        Pass(counting("b"), EachBest, share=3),
        Pass(counting("c"), EachBest, share=1, delay=1000),
    ]
    context = SimpleNamespace(referee=SimpleNamespace(allows=bool))
    scheduler = Scheduler(passes, Variants(Variant("x" * 8, 8), None), context)
    shares = Counter(proposal.source for proposal in scheduler.batch(400))
    assert shares == pytest.approx({"a": 100, "b": 300}, abs=3)


def test_a_packed_entry_is_shortened_inside():
    text = "".join(f"{n} green bottles hanging on the wall\n" for n in range(9))
    packed = repacked(
        f"unused = 'qzjxk';print({text!r})".encode(), LANGUAGES["python"].shortening, Score.BYTES
    )
    best = gains(referee_of(packed, challenge_of([([], text)])), len(packed) - 5)[-1].result
    assert best.size <= len(packed) - 5
    assert b"qzjxk" not in unpacked(best.source)


# The oracle


@pytest.mark.parametrize(
    "code", ["lambda n:n%7<1and 9or n//2", "n=int(input());print(n%7<1and 9or n//2)"]
)
def test_the_entry_is_the_oracle_beyond_a_few_cases(code):
    referee = referee_of(code, table(lambda n: n // 2, [2, 5, 6]))
    task = widened(referee.passed, 600, nothing)
    assert Case([14], 9) in task.cases
    with opened(referee, task) as screen:
        assert survivors(screen, [code, code.replace("n%7<1and 9or ", "")]) == [code]


@pytest.mark.parametrize("inputs", ["INPUTS=[4,5]", "INPUTS=range(3000)"])
def test_a_references_inputs_crowd_out_none_that_are_like_the_pasted(
    inputs, own_cache, monkeypatch
):
    monkeypatch.setattr("golf.shorten.screen.cases.MOST_CASES", 50)
    reference = f"{inputs}\nlambda n:int(n%100<1)"
    challenge = challenge_of([([20_000], 1), ([20_007], 0)], reference=reference)
    referee = referee_of("lambda n:n%100<1", challenge)
    task = widened(referee.passed, 600, nothing)
    with opened(referee, task) as screen:
        screened = {each.case.args[0] for each in screen.cases}
    assert len({n for n in screened if n > 10_000}) > 500


def test_a_references_inputs_are_only_a_sample(own_cache):
    challenge = challenge_of([], reference="INPUTS=range(100)\nlambda n:sum(map(int,str(n)))")
    passed = referee_of("f=lambda n:n and n%10+f(n//10)", challenge).passed
    assert Case([100], 1) in widened(passed, 600, nothing).cases


def test_a_sequence_is_widened_as_the_entry_gives_it():
    challenge = challenge_of([([n], n * n) for n in range(5)], kind=KindName.SEQUENCE)
    passed = referee_of("lambda n:[i*i for i in range(n)]", challenge).passed
    assert Case([7], [0, 1, 4, 9, 16, 25, 36]) in widened(passed, 600, nothing).cases


def test_inputs_that_the_entry_does_not_answer_are_left_out():
    code = "def f(n):\n while n==9:0\n return 12//(n-4)"
    task = widened(referee_of(code, table(lambda n: 12 // (n - 4), [1, 2])).passed, 600, nothing)
    given = {case.args[0] for case in task.cases}
    assert given.isdisjoint({4, 9})
    assert len(given) > 2


@pytest.mark.parametrize(
    ("code", "inputs", "wanted"),
    [
        ('{"red":2,"violet":7}[s]+len("%7")', [["red"], ["grey"]], [["violet"]]),
        ('"janfebmar".find(s)', [["jan"], ["feb"]], [["mar"]]),
        ("{404:1,503:2}[l[0]]*10", [[[404, 200]], [[200]]], [[[503, 200]]]),
    ],
)
def test_an_entrys_constants_become_inputs_where_they_suit(code, inputs, wanted):
    assert inputs_with_constants(code, [Case(args, 0) for args in inputs]) == wanted


# The command


@pytest.fixture
def doubling(write):
    lines = (json.dumps({"args": case.args, "expected": case.expected}) for case in DOUBLING.cases)
    return "--challenge", write("cases.jsonl", "\n".join(lines))


@pytest.fixture
def counted_clock(monkeypatch):
    """Time is up once more than `counted_clock.candidates` have been tried."""
    clock = SimpleNamespace(candidates=2000)

    def seconds_to_finish(shortener):
        if shortener.tried.total() > clock.candidates:
            raise TimeUp
        return 0

    monkeypatch.setattr(Shortener, "seconds_to_finish", property(seconds_to_finish))
    return clock


def test_the_command_prints_each_gain_and_leaves_the_file(doubling, write, counted_clock):
    file, out = write("try.py", "lambda n: n*2+1"), write("out.py", "")
    done = invoke("shorten", file, "--json", "-o", out, FOREVER, *doubling)
    last = json_lines(done)[-1]
    assert done.returncode == 0
    assert last["bytes"] == last["chars"] == len(last["code"]) <= 14
    assert (last["division"], last["code"]) == ("standard", out.read_text())
    assert last["change"]
    assert last["generated"] > 0
    assert file.read_text() == "lambda n: n*2+1"


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_reference_with_no_inputs_leaves_the_generated_ones_on(
    write, own_cache, counted_clock, tmp_path
):
    cases = write("cases.txt", "1900 -> false\n2000 -> true\n2004 -> true\n2001 -> false")
    reference = write("ref.py", "import calendar\nlambda year:calendar.isleap(year)")
    invoke("new", tmp_path / "leap", "--cases", cases, "--reference", reference)
    entry = "lambda y:y%4<1and y%100>0 or y%400<1"
    done = invoke("shorten", "--challenge", tmp_path / "leap", "--json", FOREVER, "-e", entry)
    best = eval(json_lines(done)[-1]["code"])
    assert all(bool(best(year)) == calendar.isleap(year) for year in range(1600, 2500))


def test_the_output_file_gives_way_only_to_a_result_that_is_no_longer(
    doubling, write, counted_clock, confined
):
    counted_clock.candidates = 300
    best, longer = write("best.py", "lambda n:n-~n"), write("longer.py", "lambda n:1+n+n+0")
    stuck = ("shorten", "-e", "lambda nn:nn*2+1+0", "--at", "0", FOREVER, *doubling, "-o")
    assert "best.py is kept" in invoke(*stuck, best).stderr
    assert best.read_text() == "lambda n:n-~n"
    invoke("shorten", "-e", "lambda number: number*2+1", FOREVER, *doubling, "-o", longer)
    assert len(longer.read_text()) <= 14


def test_a_gain_is_printed_with_its_tabs(doubling, counted_clock):
    counted_clock.candidates = 300
    code = "def f(n):\n\tn*=2\n\treturn n+1+0"
    assert "\n\treturn" in invoke("shorten", "-e", code, "--at", "0", FOREVER, *doubling).stdout


def test_nothing_shorter_is_exit_1_and_says_what_was_tried(doubling, counted_clock):
    done = invoke("shorten", "-e", "lambda n:n-~n", "--cases-only", FOREVER, *doubling)
    holding, tried, ending = done.stdout.splitlines()
    assert done.returncode == 1
    assert holding == "holding to 12 cases alone"
    assert re.match(r"tried 2,\d+ candidates, [\d,]+ a second; .*random edits", tried)
    assert ending == "out of time; found nothing shorter than 13 bytes"


def test_the_first_check_counts_against_the_time(doubling):
    done = invoke("shorten", "-e", "lambda n:n-~n", "--seconds=1e-9", *doubling)
    assert done.returncode == 1
    assert "out of time while -e itself was being run" in done.stderr


def test_ctrl_c_prints_the_best_so_far(doubling):
    command = [*GOLF, "shorten", "-e", "lambda n: n-~n", FOREVER, *map(str, doubling)]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        assert "generated inputs" in running.stdout.readline()
        assert running.stdout.readline().startswith("13 bytes")
        running.send_signal(signal.SIGINT)
        printed = running.stdout.read()
    assert running.returncode == 0
    assert "interrupted; from 14 to 13 bytes\nlambda n:" in printed


def test_a_failing_entry_or_a_bad_place_for_the_output_is_refused(doubling, tmp_path):
    wrong = invoke("shorten", "-e", "lambda n:n", *doubling)
    assert (wrong.returncode, "is wrong" in wrong.stderr) == (2, True)
    lost = invoke("shorten", "-e", "lambda n:n-~n", "-o", tmp_path / "no/out.py", *doubling)
    assert (lost.returncode, "cannot write" in lost.stderr) == (2, True)
