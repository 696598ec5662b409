"""golf shorten: shorter versions of a passing entry. Work is bounded by counts, never by time."""

import calendar
import json
import math
import re
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from random import Random

import pytest
from helpers import DOUBLING, FEW_HANDS, GOLF, challenge_of, invoke, json_lines, judged

from golf.challenges.entry import Entry
from golf.challenges.settings import KindName
from golf.cli.extras import TimeUp, load_engine
from golf.errors import GolfError
from golf.judging.options import Options
from golf.languages import LANGUAGES
from golf.search.grammar import Place, Precedence
from golf.shorten.edits import Combiner, Editor, applied, difference, removals
from golf.shorten.formulas import formulas, observed, pieces
from golf.shorten.packing.packers import repacked
from golf.shorten.packing.unpacking import unpacked
from golf.shorten.referee import Referee
from golf.shorten.screen import NO_CASE, Screen
from golf.shorten.shortener import Shortener
from golf.shorten.sketch import Sketch, Span
from golf.shorten.widening import widened
from golf.source.scoring import Score
from golf.values import Case

FOREVER = "--seconds=9999"


def nothing():
    pass


def table(function, inputs, compare="exact"):
    return challenge_of([([given], function(given)) for given in inputs], compare)


def referee_of(code, challenge, language="python", at=None):
    passed = judged(code, language, challenge=challenge)
    assert passed.passed
    return Referee(Entry(passed.source, passed.language), Options(), replace(passed, seconds=1), at)


def gains(referee, size=0, most=30_000):
    """Until one is of that size, or so many candidates have been tried."""
    shortener, found = Shortener(referee, referee.passed.task), []

    def pause():
        if sum(each.tried for each in shortener.passes) > most:
            raise TimeUp

    with suppress(TimeUp), closing(shortener.gains(pause, load_engine)) as coming:
        while not found or found[-1].result.score > size:
            found.append(next(coming))
    return found


def shortened(code, challenge, size, language="python", at=None):
    best = gains(referee_of(code, challenge, language, at), size)[-1].result
    assert best.score <= size, best.source
    assert judged(best.source, language, challenge=challenge).passed
    return best.source.decode()


@contextmanager
def screen_of(code, challenge, language="python", at=None):
    with closing(
        Screen(referee_of(code, challenge, language, at), challenge.task, nothing)
    ) as screen:
        screen.open()
        assert screen.has_driver
        yield screen


def survivors(screen, codes):
    failures = screen.glance(codes).result().failures
    glanced = [code for code, failure in zip(codes, failures, strict=True) if failure is None]
    return [code for code in glanced if screen.failure(code) is None]


# Edits


def test_the_sketch_finds_expressions_in_any_language_and_inside_strings():
    sketch = Sketch('f(a,b){return a*b+g[1]<9?eval("a-b*2"):0;}')
    assert {"a*b", "a*b+g[1]", "g[1]", "a*b+g[1]<9", "b*2"} <= {
        *map(sketch.__getitem__, sketch.parts)
    }
    assert {"+g[1]", "[1]", "a*", "-b*2"} <= {*map(sketch.__getitem__, sketch.cuts)}


@pytest.mark.parametrize(
    ("code", "shorter"),
    [
        ("lambda l:[x for x in l if x>0][:9]", "lambda l:[x for x in l][:9]"),
        ("lambda l:sum([x for x in l])", "lambda l:sum(x for x in l)"),
        ("lambda n:n>2and abs(n)", "lambda n:n>2and n"),
        ("lambda n:n%250or 1", "lambda n:n%47or 1"),
        ("lambda n:n%250or 1", "lambda n:n%0 or 1"),
        ("if a:\n b\n c\nd", "b\nc\nd"),
        ("for a in b:\n if a:\n  c\n d", "for a in b:\n d"),
        ("s.split(/[^a-z]+\\d/)", "s.split(/.+\\d/)"),
        ("s.split(/[^a-z]+\\d/)", "s.split(/[^a-z]+./)"),
    ],
)
def test_removals(code, shorter):
    assert shorter in {applied(code, edit, True) for edit in removals(code)}


@pytest.mark.parametrize(
    "edited", ["a<b|c[1]", "b>a+c[1]", "a<c[1]+b", "a<b+c[0]", "a<a+c[1]", "a<c[1+b]"]
)
def test_the_walk_swaps_and_moves(edited):
    editor = Editor(code := "a<b+c[1]", True, Random(0))
    assert any(applied(code, editor.edit(Span(0, 8)), True) == edited for _ in range(20_000))


@pytest.mark.parametrize("code", ["1", "x", "(", "'", "é²+٣", "\n", "a\n\tb)]", "9" * 50])
def test_any_text_can_be_edited(code):
    editor = Editor(code, True, Random(0))
    edits = [*removals(code), *(editor.edit(Span(0, 1)) for _ in range(500))]
    assert {applied(code, edit, True) for edit in edits} - {code}


def test_edits_that_passed_apart_are_proposed_together():
    code, combiner = "first(1+0);second(2+0);third(3+0)", Combiner()
    for number in "123":
        combiner.add(code, difference(code, code.replace(f"{number}+0", number)), number)
    assert next(combiner.combinations(code + ";more")) == (
        "first(1);second(2);third(3);more",
        "1; 2; 3",
    )


# The screen


@pytest.mark.parametrize(
    ("language", "entry", "right", "wrong"),
    [
        ("python", "lambda n:2*n+1", ["lambda n:n-~n", "def g(n):return n+n+1.", "a=1\nlambda n:n+n+a"], ["lambda n:", "lambda n:2*n+(n!=7)", "lambda n:m"]),
        ("python", "print(2*int(input())+1)", ["n=int(*open(0));print(n-~n);1/0"], ["print(1)", "input()"]),
        ("python", "def f(n):print(2*n+1)", ["lambda n:print(n-~n)"], ["lambda n:n-~n"]),
        ("javascript", "n=>2*n+1", ["n=>n-~n", "function f(n){return a=n-~n}", "const g=n=>n-~n"], ["n=>", "n=>a", "n=>2*n+(n!=7)"]),
        ("javascript", "console.log(require('fs').readFileSync(0)*2+1)", ["process.stdout.write(''+-~(require('fs').readFileSync(0)*2))"], ["console.log(1)"]),
    ],
)  # fmt: skip
def test_the_screen_tells_right_from_wrong(language, entry, right, wrong):
    with screen_of(entry, DOUBLING, language) as screen:
        assert survivors(screen, [*right, *wrong]) == right


@pytest.mark.parametrize(
    ("language", "entry", "troubles"),
    [
        ("python", "lambda n:n-~n", ["while 1:0", "lambda n:9**9**9", "lambda n:sum(range(9**19))", "lambda n:[0]*9**10", "lambda n:iter(int,1)", "def f(n):\n while 1:print(n)", "def f(n):\n while 1:\n  try:\n   while 1:0\n  except:0", "lambda n:exit()", "import os\nlambda n:os._exit(0)"]),
        ("javascript", "n=>n-~n", ["n=>{for(;;);}", "f=n=>f(n)", "n=>{for(;;)console.log(n)}", "n=>process.exit(0)"]),
    ],
)  # fmt: skip
def test_a_hang_a_flood_or_an_exit_costs_only_that_candidate(language, entry, troubles):
    with screen_of(entry, DOUBLING, language) as screen:
        codes = [code for trouble in troubles for code in (trouble, entry)]
        assert survivors(screen, codes) == [entry] * len(troubles)


def test_a_spoilt_screen_is_replaced():
    entry, spoiler = "lambda n:abs(n)*2+1", "import builtins;builtins.abs=0"
    with screen_of(entry, DOUBLING) as screen:
        for _ in range(screen.lanes):
            assert screen.glance([spoiler, entry]).result().failures[0] == NO_CASE
        assert survivors(screen, [entry]) == [entry]


def test_a_case_that_killed_late_is_tried_at_once_from_then_on():
    with screen_of("lambda n:n==777", table(lambda n: n == 777, range(3000), "decision")) as screen:
        assert screen.glance(["lambda n:0"]).result().failures == [None]
        assert screen.failure("lambda n:0") == 777
        assert screen.glance(["lambda n:n<0"]).result().failures == [777]


# The expression search


def piece_of(code, text):
    return next(piece for piece in pieces(code, Span(0, len(code))) if piece.text == text)


def events_of(code, text, challenge):
    with screen_of(code, challenge) as screen:
        return observed(piece_of(code, text), range(len(challenge.cases)), screen)


def formula(code, challenge, at):
    with screen_of(code, challenge, at=at) as screen:
        return next(
            (found for found, change in formulas(code, screen, load_engine) if change), None
        )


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
    with screen_of(code := "lambda s:s+s", table(lambda s: s + s, ["a", "bc"])) as screen:
        assert set(formulas(code, screen, pytest.fail)) == {(code, "")}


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


# The loop


@pytest.mark.parametrize(
    ("language", "code", "size"),
    [
        ("python", "def double(number):\n    # and one more\n    result = number * 2\n    return result + 1", 14),
        ("python", "n = int(input())\nprint(2 * n + 1)", 23),
        ("javascript", "function f(n) {\n  return n * 2 + 1 + 0;\n}", 12),
        ("ruby", "->(n) { n * 2 + 1 }", 14),
        ("perl", "sub { 2 * pop() + 1 }", 17),
    ],
)  # fmt: skip
def test_it_shortens(language, code, size):
    shortened(code, DOUBLING, size, language)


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


def test_what_only_the_screen_lets_by_is_no_gain(monkeypatch):
    monkeypatch.setattr("golf.shorten.screen.MOST_CASES", 1)
    found = gains(referee_of("lambda n: 2 * n + 1", DOUBLING), most=300)
    assert all(judged(gain.result.source, challenge=DOUBLING).passed for gain in found)
    assert found[-1].result.size >= 13


@pytest.mark.parametrize(
    ("settings", "cases", "entry", "right", "wrong"),
    [
        ({"kind": "quine"}, [], "exec(s:='0;print(end=\"exec(s:=%r)\"%s)')", "exec(s:='print(end=\"exec(s:=%r)\"%s)')", "print(0)"),
        ({"kind": "sequence"}, [([n], 2 * n) for n in range(6)], "n=0\nwhile True:print(n);n+=2", "n=0\nwhile 1:print(n);n+=2", "while 1:print(0)"),
        ({"rules": "code.golf"}, [(["ab"], "ba"), (["xyz"], "zyx")], "import sys\nfor a in sys.argv[1:]: print(a[::-1])", "import sys\nfor a in sys.argv[1:]:print(a[::-1])", "print('ba')"),
        ({}, [(["ab"], "ba"), (["xyz"], "zyx")], "lambda : input()[::-1]", "lambda:input()[::-1]", "lambda:input()"),
    ],
)  # fmt: skip
def test_every_kind_of_challenge_is_screened(settings, cases, entry, right, wrong):
    referee = referee_of(entry, challenge_of(cases, **settings))
    with closing(Screen(referee, referee.passed.task, nothing)) as screen:
        screen.open()
        assert survivors(screen, [right, wrong]) == [right]
    assert referee.accepted(right, nothing)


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
    with closing(Screen(referee, task, nothing)) as screen:
        screen.open()
        assert survivors(screen, [code, code.replace("n%7<1and 9or ", "")]) == [code]


@pytest.mark.parametrize("inputs", ["INPUTS=[4,5]", "INPUTS=range(3000)"])
def test_a_references_inputs_crowd_out_none_that_are_like_the_pasted(
    inputs, own_cache, monkeypatch
):
    monkeypatch.setattr("golf.shorten.screen.MOST_CASES", 50)
    reference = f"{inputs}\nlambda n:int(n%100<1)"
    challenge = challenge_of([([20_000], 1), ([20_007], 0)], reference=reference)
    referee = referee_of("lambda n:n%100<1", challenge)
    task = widened(referee.passed, 600, nothing)
    with closing(Screen(referee, task, nothing)) as screen:
        screened = {task.cases[at].args[0] for at in screen.positions}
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


# The command


@pytest.fixture
def doubling(write):
    lines = (json.dumps({"args": case.args, "expected": case.expected}) for case in DOUBLING.cases)
    return "--challenge", write("cases.jsonl", "\n".join(lines))


@pytest.fixture
def counted_clock(monkeypatch):
    """Time is up once 2,000 candidates have been tried."""

    def seconds_to_finish(shortener):
        if sum(each.tried for each in shortener.passes) > 2000:
            raise TimeUp
        return 0

    monkeypatch.setattr(Shortener, "seconds_to_finish", property(seconds_to_finish))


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
    best, longer = write("best.py", "lambda n:n-~n"), write("longer.py", "lambda n:1+n+n+0")
    stuck = ("shorten", "-e", "lambda nn:nn*2+1+0", "--at", "0", FOREVER, *doubling, "-o")
    assert "best.py is kept" in invoke(*stuck, best).stderr
    assert best.read_text() == "lambda n:n-~n"
    invoke("shorten", "-e", "lambda number: number*2+1", FOREVER, *doubling, "-o", longer)
    assert len(longer.read_text()) <= 14


def test_a_gain_is_printed_with_its_tabs(doubling, counted_clock):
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
    assert "out of time before -e had been judged" in done.stderr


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
