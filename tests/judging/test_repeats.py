"""Luck and memory, in real interpreters. How many processes a pass costs is in test_flow."""

import logging
import re

import pytest
from helpers import EVERY_REPEAT, challenge_of, golf, judged, prepared

from golf.languages.wire import Fact

ANSWER = [([], "42")]
GRIDS = [([[[n, 0]]], [[0, n]]) for n in range(3)]
UNIQUE = challenge_of([([[1, 2, 1]], [1, 2]), ([[3, 3, 7]], [3, 7]), ([[5, 4, 5, 6]], [5, 4, 6])])


# Each coin is wrong three times in four, so 17 tosses let it through once in 17,000 million.
@pytest.mark.parametrize("rules", ["stack-exchange", "code.golf"])
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "import os;print(42+os.urandom(1)[0]%4)"),
        ("python", "print(42+hash('a')%4)"),
        ("javascript", "console.log(Math.random()<.25?42:7)"),
        ("ruby", "p 42+rand(4)"),
        ("perl", "print 42+int rand 4"),
    ],
)
def test_a_coin_is_caught(rules, language, code):
    challenge = challenge_of(ANSWER, kind="output", rules=rules)
    assert judged(code, language, challenge=challenge, limits=EVERY_REPEAT).verdict == "wrong"


@pytest.mark.parametrize(
    ("challenge", "code"),
    [
        (challenge_of(ANSWER, kind="output", rules="code.golf"), "print(42)"),
        (challenge_of(GRIDS, rules="arc"), "import os\np=lambda g:[g[0][::-1]]"),
        (UNIQUE, "lambda l:sorted({*l},key=l.index)"),
    ],
)
def test_every_set_of_rules_repeats_a_pass_16_times(caplog, challenge, code):
    caplog.set_level(logging.INFO)
    assert judged(code, challenge=challenge, limits=EVERY_REPEAT).passed
    assert "repeated it in 16 new processes" in caplog.messages


@pytest.mark.parametrize(
    ("language", "code", "challenge"),
    [
        ("perl", "sub{grep!$s{$_}++,@_}", UNIQUE),
        ("python", "lambda l,s=[]:[s.append(n)or n for n in l if n not in s]", UNIQUE),
        ("javascript", "l=>l.filter(n=>!global[n]&(global[n]=1))", UNIQUE),
        ("python", "lambda s=[42]:s.pop()", challenge_of(ANSWER, kind="output")),
        ("c", "i;f(){return 42+i++;}", challenge_of(ANSWER, kind="output")),
    ],
)
def test_a_function_that_is_right_only_the_first_time_is_caught(language, code, challenge):
    result = judged(code, language, challenge=challenge)
    assert not result.passed
    assert any("when it was run again" in note for note in result.notes)


@pytest.mark.parametrize(
    ("code", "is_deterministic"),
    [
        ("lambda n:n%3*[n]", True),
        ("import math\nlambda n:math.gcd(n,6)", True),
        ("lambda n:[*{n,'a'}]", False),
        ("lambda n:id(n)", False),
        ("import time\nlambda n:time.time()", False),
        ("lambda n:eval(n)", False),
        ("lambda n:str(zip())", False),  # an address
        ("lambda n:'%s'%zip()", False),
        ("lambda n:f'{zip()}'", False),
    ],
)
def test_which_python_code_is_provably_deterministic(code, is_deterministic):
    with prepared("python", code) as ready:
        assert ready.definition.function
        assert (Fact.DETERMINISTIC in ready.facts) == is_deterministic


def test_the_seed_that_is_logged_replays_a_run(write):
    cases = write("cases.txt", "".join(f"{n} -> {n * 3}\n" for n in range(1, 40)))
    counting = "def f(n,calls=[]):calls+=n,;return n*3+len(calls)//20*1000*len(calls)"

    def check(**env):
        return golf("-v", "check", "--json", "--challenge", cases, "-e", counting, env=env)

    first = check()
    (seed,) = re.findall(r"GOLF_SEED=(\w+)", first.stderr)
    assert check(GOLF_SEED=seed).stdout == first.stdout
    assert check().stdout != first.stdout
