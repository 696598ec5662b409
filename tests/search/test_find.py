"""golf find: the shortest expression for a table."""

import gc
import itertools
import json
import math
import random
import re
import signal
import subprocess
import sys
import warnings
import weakref
from functools import cache

import numpy as np
import pytest
from helpers import GOLF, golf, interpreter, invoke, json_lines
from search.plain import value

from golf.cli.commands import find as find_command
from golf.search import loading, race, search
from golf.search.engine.arithmetic import apply_to_pairs, evaluate
from golf.search.engine.bounds import narrow
from golf.search.expression import Compound
from golf.search.grammar import GRAMMARS, JAVASCRIPT, PYTHON, Operation, Place, Precedence, Touch
from golf.search.table import ANYTHING, one_of, tabulated

INPUTS = (-3, 0, 1, 2, 5, 12)
LITERALS = (0, 2, 7)


@pytest.fixture(scope="module", autouse=True)
def engine():
    """So that it is compiled once, however many processes run the tests."""
    loading.load_engine(lambda: None)


def searching(columns, goal, grammar=PYTHON, literals=LITERALS):
    goals = [one_of([wanted]) if isinstance(wanted, int) else wanted for wanted in goal]
    table = tabulated(columns, goals, grammar.numbers.limit)
    return search.Search(table, grammar, literals, lambda: None)


def shortest(started, most, place=search.ANYWHERE):
    finds = (find for size in range(1, most + 1) for find in started.finds(size, place))
    return str(next(finds, ""))


@cache
def python_values(text, inputs=INPUTS):
    with warnings.catch_warnings(action="ignore"):
        return tuple(map(eval(f"lambda n:{text}"), inputs))


@cache
def plain_enumeration(most):
    """Each vector's shortest text, by stringing tokens together and asking Python."""
    operands = [prefix + atom for prefix in ("", "-", "~", "-~", "~-") for atom in "n027"]
    infixes = [*"+-*%&^|<>", "//", "<<", ">>", "<=", ">=", "==", "!="]
    infixes += ["or", " or", "or ", " or ", "and", " and", "and "]
    texts = {size: [text for text in operands if len(text) == size] for size in range(1, most + 1)}
    for size in texts:
        for infix, operand in itertools.product(infixes, operands):
            texts[size] += [t + infix + operand for t in texts.get(size - len(infix + operand), [])]
    best = {}
    for text in itertools.chain(*texts.values()):
        is_chain = len(re.findall(r"[!=]=|(?<![<>])[<>](?![<>])", text)) > 1
        # The search leaves out an error that `or` or `and` would skip.
        parts = re.split("or|and", text)
        try:
            if not is_chain and all(max(map(abs, python_values(p))) < 2**52 for p in parts):
                best.setdefault(python_values(text), text)
        except (SyntaxError, NameError, ArithmeticError, ValueError):
            pass
    return best


@pytest.mark.parametrize("lead", [2, 5], ids=["mostly from the bank", "mostly from the goal"])
def test_no_plain_enumeration_finds_anything_shorter(monkeypatch, lead):
    monkeypatch.setattr(search, "LEAD", lead)
    known = list(plain_enumeration(6).items())
    with_words = [pair for pair in known if re.search("or|and", pair[1])]
    for goal, text in random.Random(lead).sample(known, 120) + with_words:
        found = shortest(searching({"n": INPUTS}, goal), len(text))
        assert found, text
        assert python_values(found) == goal


def random_expression(grammar, chance, depth, place=Place()):  # noqa: B008
    if not depth:
        return chance.choice(["n", "n", *LITERALS])
    # The spaced keywords are the ones that any operands can stand beside.
    operator = chance.choice([o for o in grammar.operators if not o.right.touch and not (o.left and o.left.touch)])  # fmt: skip
    share = chance.randrange(depth) if operator.left else 0
    left = random_expression(grammar, chance, share, operator.left) if operator.left else ""
    right = random_expression(grammar, chance, depth - 1 - share, operator.right)
    whole = Compound(operator, left, right)
    bracket = next(o for o in grammar.operators if o.operation == Operation.BRACKET)
    return whole if operator.precedence >= place.precedence else Compound(bracket, "", whole)


@cache
def planted(language):
    """Whole-valued expressions, each with what the search then finds for its values."""
    grammar, chance, pairs = GRAMMARS[language], random.Random(1), {}
    while len(pairs) < 60:
        expression = random_expression(grammar, chance, chance.randint(2, 4))
        values = [value(expression, {"n": n}, grammar.numbers) for n in INPUTS]
        text = str(expression)
        is_whole = all(v is not None and v % 1 == 0 for v in values)
        if is_whole and len(set(values)) > 2 and len(text) < 10 and grammar.can_read(text):
            goal = tuple(map(int, values))
            pairs[goal] = text, shortest(searching({"n": INPUTS}, goal, grammar), len(text))
    return pairs


def values_by(language, texts, folder):
    if language == "python":
        return [python_values(text) for text in texts]
    program = interpreter(language).path
    if language == "javascript":
        lines = (f"console.log(...{list(INPUTS)}.map(n=>0+({text})))" for text in texts)
        command = [program, "-e", ";".join(lines)]
    else:
        calls = "".join("".join(f'n={n};printf("%d ",{t});' for n in INPUTS) + 'puts("");' for t in texts)  # fmt: skip
        (folder / "finds.c").write_text(f"#include <stdio.h>\nint main(){{int n;{calls}}}")
        subprocess.run([program, "-w", "finds.c"], cwd=folder, check=True, timeout=60)
        command = [folder / "a.out"]
    printed = subprocess.run(command, capture_output=True, check=True, timeout=60).stdout
    return [tuple(map(int, line.split())) for line in printed.splitlines()]


@pytest.mark.parametrize("language", GRAMMARS)
def test_a_planted_expression_is_matched_and_the_real_language_agrees(language, tmp_path):
    pairs = planted(language)
    assert [text for text, found in pairs.values() if not found] == []
    for texts in zip(*pairs.values(), strict=True):
        assert values_by(language, texts, tmp_path) == list(pairs)


def operands(grammar):
    fractions = [0.5, -0.5, 2.5, -7 / 3] if grammar.numbers.has_fractions else []
    return [*range(-9, 10), 31, 32, 33, 64, -100, 1000, 2**30, *fractions]


@pytest.mark.parametrize("language", GRAMMARS)
def test_the_engines_arithmetic_is_exact_to_the_ends_of_its_range(language):
    grammar = GRAMMARS[language]
    most = int(grammar.numbers.limit)
    pairs = list(
        itertools.product([*operands(grammar), most, -most, most - 1, most // 3], repeat=2)
    )
    a, b = np.array(pairs, float).T.copy()
    for operator in grammar.operators:
        tree = Compound(operator, "a" if operator.left else "", "b")
        got = evaluate(tree, {"a": a, "b": b, 0: 0 * a}.get, grammar.numbers)
        for (x, y), result in zip(pairs, got, strict=True):
            expected = value(tree, {"a": x, "b": y}, grammar.numbers)
            assert (None if np.isnan(result) else result) == expected, (x, operator.symbol, y)


def test_javascripts_remainder_of_fractions_is_not_rounded():
    numbers = [1 / 10, -1 / 3, 7 / 9, 1 / 99**7, 0, 1, -6, 2**52 - 1]
    a, b = np.array(list(itertools.product(numbers, repeat=2))).T.copy()
    results = np.empty_like(a)
    apply_to_pairs(Operation.TRUNCATE_MODULO.value, a, b, results, JAVASCRIPT.numbers)
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(results, np.fmod(a, b))


def test_a_formula_that_relies_on_the_remainder_of_a_fraction_is_found():
    inputs = range(1, 17)
    goal = [int(math.fmod(1, 1 / n) > 0) for n in inputs]
    started = searching({"n": inputs}, goal, JAVASCRIPT, literals=[0, 1])
    assert "1%(1/n)>0" in map(str, started.finds(9))


@pytest.mark.parametrize("language", GRAMMARS)
def test_bounds_never_rule_out_an_operand_that_would_do(language):
    grammar, chance = GRAMMARS[language], random.Random(2)
    numbers = operands(grammar)
    for operator, a, b in itertools.product(grammar.operators, numbers, numbers):
        result = value(Compound(operator, "a", "b"), {"a": a, "b": b}, grammar.numbers)
        if result is None:
            continue
        low, high = (result + sign * chance.choice([0, 0, 0, 1, 5, 10**6]) for sign in (-1, 1))
        for is_left, operand, other in [(False, b, a), (True, a, b)][: 1 + bool(operator.left)]:
            outer, inner = np.array([[low, high]], float), np.empty((1, 2))
            given = operator.operation.value, is_left, np.array([other], float)
            is_possible = narrow(*given, outer, inner, grammar.numbers)
            assert is_possible, (a, operator.symbol, b, low, high)
            assert inner[0, 0] <= operand <= inner[0, 1], (a, operator.symbol, b, low, high)


@pytest.mark.parametrize(
    ("text", "size"), [("n%2*3or 7", 8), ("n%7or-n", 7), ("(n^2)*7", 7), ("2--n//7", 7)]
)
def test_spaces_and_brackets_count_only_where_python_needs_them(text, size):
    inputs = range(-8, 22)
    goal = python_values(text, inputs)
    found = shortest(searching({"n": inputs}, goal, literals=[2, 3, 7]), size)
    assert python_values(found, inputs) == goal


@pytest.mark.parametrize(
    "text", ["n*n*8%5", "n*9%14%4", "(n+9)%7", "n*n+9&6", "~n*7^9&3", "n%-5*9%7", "n-4-9<0", "9//n*8%3"]
)  # fmt: skip
def test_a_hole_under_several_operators_is_filled(text):
    inputs = (-9, -4, 1, 2, 3, 5, 8, 13, 21, 34)
    goal = python_values(text, inputs)
    found = shortest(searching({"n": inputs}, goal, literals=range(15)), len(text))
    assert python_values(found, inputs) == goal


def test_a_find_can_be_made_to_fit_a_place():
    def found(place):
        return shortest(searching({"n": INPUTS}, [n + 2 for n in INPUTS]), 7, place)

    assert found(Place(touch=Touch.OR_AFTER)) == "n+2"
    assert found(Place(touch=Touch.BEFORE))[0] in "-~("
    assert len(found(Place(Precedence.PRODUCT))) == 5


def test_rows_outside_the_first_sample_still_count():
    inputs = range(1, 400)
    assert shortest(searching({"n": inputs}, [n // 7 for n in inputs]), 4) == "n//7"
    # Only the last row, which may be anything but an error, rules out 7%n.
    goal = [*(7 % n for n in range(1, 30)), ANYTHING]
    assert shortest(searching({"n": [*range(1, 30), 0]}, goal), 3) == ""


def test_values_do_not_wrap_at_32_bits():
    inputs = [70_000, 80_001, 99_999]
    assert shortest(searching({"n": inputs}, [n * n % 7 + n * n for n in inputs]), 9)


def test_a_full_bank_only_slows_the_search_until_the_operands_do_not_fit(monkeypatch):
    monkeypatch.setattr(search, "LEAD", 1)
    monkeypatch.setattr(search, "MEMORY", 100_000)
    inputs = range(1, 14)
    started = searching({"n": inputs}, [min(n, 10) for n in inputs], literals=[10, 3])
    assert shortest(started, 8) == "n-n%10%n"
    with pytest.raises(MemoryError):
        next(started.finds(20))


def test_a_search_that_is_over_frees_its_bank(monkeypatch):
    banks, grow = [], search.Bank.grow

    def noted(bank):
        banks.append(weakref.ref(bank.terms.values))
        return grow(bank)

    monkeypatch.setattr(search.Bank, "grow", noted)
    assert shortest(searching({"n": [1, 2, 3]}, [2, 3, 4]), 3)
    gc.collect()
    assert banks
    assert all(values() is None for values in banks)


def test_the_command_prints_the_shortest():
    done = invoke("find", "n=1..13", "--goal", "1..10,10,10,10")
    assert (done.returncode, done.stdout) == (0, "n-n%10%n  8 bytes\n")


def test_several_variables_choices_and_every_find():
    arguments = "a=1,2,3,9", "bb=4,4,7,0", "--goal=4,8|-8,21,?", "-lc", "--all", "--max-bytes=5"
    finds = json_lines(invoke("find", *arguments, "--json"))
    assert finds[0] in ({"expression": "a*bb", "bytes": 4}, {"expression": "bb*a", "bytes": 4})
    assert [find["bytes"] for find in finds] == sorted(len(find["expression"]) for find in finds)


NO_FORMULA = "n=1..12", "--goal=31,4,15,92,65,35,89,79,32,38,46,26"


def answers_of(expression, **columns):
    rows = zip(*columns.values(), strict=True)
    return [eval(expression, dict(zip(columns, row, strict=True))) for row in rows]


def test_finding_none_says_how_far_it_went():
    done = invoke("find", *NO_FORMULA, "--max-bytes=6")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "golf: none up to 6 bytes, with literals to 99\n"


def test_when_time_is_up_the_best_lookup_is_printed():
    done = invoke("find", *NO_FORMULA, "--seconds=.01", "--json")
    [find] = json_lines(done)
    assert (done.returncode, find["proved"]) == (0, False)
    assert answers_of(find["expression"], n=range(1, 13)) == json.loads(f"[{NO_FORMULA[1][7:]}]")
    assert re.search(r"none up to \d+ bytes?, .*out of time", done.stderr)


def test_ctrl_c_prints_the_best_lookup_so_far():
    with subprocess.Popen(
        [*GOLF, "find", *NO_FORMULA],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        assert running.stderr.readline().startswith("golf: best so far: ")
        running.send_signal(signal.SIGINT)
        stdout, stderr = running.communicate(timeout=60)
    assert running.returncode == 0
    assert stdout.endswith(" bytes, not proved shortest\n")
    assert "(interrupted)" in stderr


def test_a_quick_find_prints_nothing_more(monkeypatch):
    monkeypatch.setattr(race, "HEAD_START", 60)
    monkeypatch.setattr(find_command, "QUIET_SECONDS", 60)
    done = invoke("find", "n=1..4", "--goal=2,4,6,8", "--json")
    assert done.stderr == ""
    assert [list(find) for find in json_lines(done)] == [["expression", "bytes"]]


def test_a_lookup_that_beats_the_find_is_only_mentioned(monkeypatch):
    monkeypatch.setattr(race, "HEAD_START", 0)
    done = invoke("find", "n=1,2", "--goal=100,100")
    assert re.fullmatch(r"\S{4}  4 bytes\n", done.stdout)
    assert "a lookup is shorter: 100  3 bytes" in done.stderr


@pytest.mark.parametrize(
    ("goal", "answers"),
    [
        ('"a,b","é|","\\""', ["a,b", "é|", '"']),
        ('["x", "", "y"]', ["x", "", "y"]),
        ("[7, -2, 100000000000000000000]", [7, -2, 10**20]),
        ('1,"Fizz",2', [1, "Fizz", 2]),
        ('"a"|"b","b","c"|"b"', ["b", "b", "b"]),
        ("true,9|5,5", [5, 5, 5]),
        ("?,4,4", [4, 4, 4]),
    ],
)
def test_text_keys_and_each_kind_of_goal(goal, answers):
    keys = ["red", "a, b", "grün"]
    done = invoke("find", f"s={json.dumps(keys)}", f"--goal={goal}", "--seconds=1", "--json")
    [find] = json_lines(done)
    assert answers_of(find["expression"], s=keys) == answers
    assert find["bytes"] == len(find["expression"].encode())


def test_a_json_list_of_small_integers_is_searched_exhaustively():
    assert invoke("find", "n=[3, -1, 8]", "--goal=[3,-1,8]").stdout == "n  1 byte\n"


def test_a_variable_may_be_named_for_another_languages_keyword():
    assert invoke("find", "new=3,-1,8", "--goal=3,-1,8", "-lc").stdout == "new  3 bytes\n"
    assert invoke("find", "is=3,-1,8", "--goal=3,-1,8", "-ljs").stdout == "is  2 bytes\n"


def test_max_bytes_bounds_lookups():
    table = 's=["a","b"]', '--goal="left","right"'
    too_few, enough = (invoke("find", *table, f"--max-bytes={most}") for most in (12, 40))
    assert (too_few.returncode, too_few.stdout, enough.returncode) == (1, "", 0)
    assert "--max-bytes" in too_few.stderr


def test_a_control_character_is_shown_as_an_escape_with_one_note():
    done = invoke("find", 's=["a"]', '--goal="\\u001b"')
    assert done.stdout == '"\\x1b"  3 bytes, not proved shortest\n'
    assert done.stderr.count("--json gives the exact bytes") == 1


def test_in_c_an_escape_does_not_swallow_the_next_character():
    done = invoke("find", 's=["a"]', '--goal="\\u0001a"', "-lc")
    assert done.stdout.startswith(r'"\001a"  4 bytes')


def test_with_no_time_the_rows_are_still_not_merely_spelt_out():
    done = invoke("find", 's=["red","green","blue"]', "--goal=5,9,7", "--seconds=0.001")
    assert "red" not in done.stdout
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("PNBRQK", "PNBRQK"),
        ("23TJ", "23TJ"),
        ("+-*", "+-*"),
        ('"123"', "123"),
        ("'a,é'", "a,é"),
        ("[]{}", "[]{}"),
    ],
)
def test_a_string_stands_for_its_code_points(typed, text):
    done = invoke("find", f"c={typed}", "--goal", ",".join(str(ord(c)) for c in text))
    assert done.stdout == "c  1 byte\n"


@pytest.mark.parametrize("language", ["py", "JS", "c"])
def test_true_is_any_value_but_zero(language):
    done = invoke("find", "n=-2..4", "--goal=true,true,True,true,true,false,true", "-l", language)
    found = done.stdout.split()[0]
    assert len(found) == 3
    assert [bool(v) for v in python_values(found, range(-2, 5))] == [n != 3 for n in range(-2, 5)]


def test_in_javascript_a_fraction_is_true():
    done = invoke("find", "n=0,9,50", "--goal=false,true,true", "-ljs", "--all", "--max-bytes=3")
    assert any(re.match(r"n/[2-9] ", line) for line in done.stdout.splitlines())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("n=1,2,3 --goal=1,2", "n has 3 values, but the goal has 2"),
        ("n=1,2,1 --goal=1,2,3|4", "rows 1 and 3 contradict each other: both have n=1"),
        ("n=1..9000,1..9000 --goal=1..9000,1..9000", "18,000 rows"),
        ("n=1..99999999999 --goal=1", "too many values"),
        ("a=1 b=1 c=1 d=1 e=1 f=1 g=1 h=1 i=1 --goal=1", "9 variables"),
        ("n=1.5 --goal=1", "'1.5' in n is not an integer"),
        ("n=1,x --goal=1,2,3", "'x' in n is not an integer; for a string's code points"),
        ("n= --goal=1", "'' in n is not an integer"),
        ("n=1,1 --goal=true,false", "contradict"),
        ("n=1 n=2 --goal=1", "n is given twice"),
        ("or=1 --goal=1", "'or' is not a variable"),
        ("int=1 --goal=1 -lc", "'int' is not a variable in this language, but a keyword"),
        ("new=1 --goal=1 -ljs", "'new' is not a variable in this language, but a keyword"),
        (
            "n=1 --goal=10000000000000000000 -lc",
            "the goal has a value outside the language's range",
        ),
        ("n=9007199254740993 --goal=1 -ljs", "n has a value outside the language's range"),
        ("s=[red,green] --goal=1,2", "s is not a JSON list"),
        ("s=[1.5,true] --goal=1,2", "1.5 in s is not an integer or a string"),
        ('s=["a",2] --goal=1,2', "s mixes text and numbers"),
        ('s=["a","a"] --goal="x","y"', "both have s='a'"),
        ("n=1,2 --goal=yes,no", "'yes' in the goal is not an integer; for text write"),
        ('n=1,2 --goal="a","b', "in the goal is not a JSON string"),
        ('n=1,2 --goal="a",2 -lc', "the goal mixes text and numbers"),
        ('s=["\\u0000"] --goal=1 -lc', "s has text with a NUL"),
        ('s=["\\ud800"] --goal=1', "s has text that is not valid Unicode"),
    ],
)
def test_a_bad_table_is_refused_before_the_engine_is_loaded(monkeypatch, arguments, cause):
    monkeypatch.setattr(loading, "load_engine", pytest.fail)
    done = invoke("find", *arguments.split())
    assert done.returncode == 2
    assert cause in done.stderr


WITHOUT_NUMBA = (
    *(sys.executable, "-c"),
    "import sys; sys.modules['numba'] = None; from golf.__main__ import main; main()",
)


def test_without_numba_it_names_the_extra():
    done = golf("find", "n=1", "--goal=1", command=WITHOUT_NUMBA)
    assert done.returncode == 2
    assert "[shorten]" in done.stderr
