"""The search for lookups. What it writes is run in the real language."""

import json
import random
import string
import subprocess
import warnings
from itertools import islice, pairwise

import numpy as np
import pytest
from helpers import interpreter

from golf.search import loading
from golf.search.grammar import GRAMMARS
from golf.search.lookups import kernels, lookups, search

ROOMY = 10**6
AWKWARD = "ab \"'`\\${}?%\n\r\t\x01\x1a\x7f0179é€\u2028😀"


@pytest.fixture(scope="module", autouse=True)
def engine():
    loading.load_engine(lambda: None)


def numbers(low, high, step=1):
    return lambda chance: chance.randint(low, high) * step


def texts(alphabet, low, high):
    return lambda chance: "".join(chance.choices(alphabet, k=chance.randint(low, high)))


KEYS = {
    "small": [numbers(0, 70)],
    "negative": [numbers(-500, 500)],
    "the ends of an int": [numbers(-(2**31) + 1, 2**31 - 1)],
    "huge": [numbers(-(2**53) + 1, 2**53 - 1)],
    "words": [texts(string.ascii_lowercase, 3, 8)],
    "long words": [texts(string.ascii_letters, 12, 30)],
    "characters": [texts(string.printable, 1, 1)],
    "awkward text": [texts(AWKWARD, 0, 5)],
    "two numbers": [numbers(-3, 9), numbers(0, 9)],
    "text and numbers": [texts("abc", 1, 2), numbers(0, 5), numbers(100, 10**6)],
}
ANSWERS = {
    "bits": numbers(0, 1),
    "digits": numbers(0, 9),
    "close together": numbers(28, 31),
    "bytes": numbers(0, 127),
    "negative": numbers(-20, 20),
    "round": numbers(-3, 9, step=250),
    "wide": numbers(0, 60_000),
    "huge": numbers(-(2**53) + 1, 2**53 - 1),
    "letters": texts(AWKWARD, 1, 1),
    "of one length": texts(string.ascii_lowercase, 3, 3),
    "words": texts(string.ascii_lowercase, 2, 4),
    "awkward text": texts(AWKWARD, 0, 4),
    "some free": lambda chance: chance.choice([None, 0, 3, 4, 200]),
    "some free text": lambda chance: chance.choice([None, "", "no", "yes"]),
}


def random_table(chance, keys, answer, rows):
    inputs = {tuple(key(chance) for key in keys): answer(chance) for _ in range(rows)}
    columns = dict(zip(["h", "c", "third"], zip(*inputs, strict=True), strict=False))
    return columns, list(inputs.values())


def finds(columns, answers, language, steps=30, longest=ROOMY):
    return list(filter(None, islice(lookups(columns, answers, language, longest), steps)))


def rows_of(columns):
    return list(zip(*columns.values(), strict=True))


def in_python(cases, folder):
    with warnings.catch_warnings(action="error"):
        functions = [eval(f"lambda {','.join(columns)}:{text}") for text, columns, _ in cases]
    return [[f(*row) for row in rows_of(case[1])] for f, case in zip(functions, cases, strict=True)]


def in_javascript(cases, folder):
    lines = []
    for text, columns, _ in cases:
        names, rows = ",".join(columns), json.dumps(rows_of(columns))
        for body in text, f"eval({json.dumps(text)})":
            lines.append(f"console.log(JSON.stringify({rows}.map(([{names}])=>{body})));")
    (folder / "finds.js").write_bytes("\n".join(lines).encode())
    printed = run([interpreter("javascript").path, "finds.js"], folder)
    results = [json.loads(line) for line in printed.splitlines()]
    assert results[::2] == results[1::2]
    return results[::2]


def c_variable(name, cells):
    """Declare a variable with its value on the row `row`."""
    if isinstance(cells[0], str):
        octal = ("".join(f"\\{byte:03o}" for byte in cell.encode()) for cell in cells)
        kind, items = "char*", [f'"{text}"' for text in octal]
    else:
        kind, items = "int" if max(map(abs, cells)) < 2**31 else "long", map(str, cells)
    return f"static {kind} {name}_[]={{{','.join(items)}}};{kind} {name}={name}_[row];"


def in_c(cases, folder):
    source = "#include <stdio.h>\n#include <string.h>\n"
    source += 'void text(char*s){printf("x");while(s&&*s)printf("%02x",*s++&255);printf(" ");}\n'
    source += 'void number(double wide,long n){printf("%ld ",wide==n?n:-7777);}\nint main(){\n'
    for text, columns, answers in cases:
        variables = "".join(map(c_variable, columns, columns.values()))
        is_text = any(isinstance(answer, str) for answer in answers)
        show = f"text({text})" if is_text else f"number({text},{text})"
        source += f'for(int row=0;row<{len(answers)};row++){{{variables}{show};}}puts("");\n'
    (folder / "finds.c").write_bytes(f"{source}}}".encode())
    traps = "-fsanitize=signed-integer-overflow,shift,bounds", "-fsanitize-undefined-trap-on-error"
    run([interpreter("c").path, "-w", *traps, "finds.c"], folder)
    lines = run([folder / "a.out"], folder).decode().splitlines()
    return [
        [bytes.fromhex(word[1:]).decode() if word[0] == "x" else int(word) for word in line.split()]
        for line in lines
    ]


def run(command, folder):
    return subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=120).stdout


def assert_right(language, cases, folder):
    """Each case is an expression, the columns of its table, and the answers."""
    evaluate = {"python": in_python, "javascript": in_javascript, "c": in_c}[language]
    for (text, _, answers), results in zip(cases, evaluate(cases, folder), strict=True):
        wanted = [got if one is None else one for got, one in zip(results, answers, strict=True)]
        assert json.dumps(results) == json.dumps(wanted), text


@pytest.mark.parametrize("language", GRAMMARS)
@pytest.mark.parametrize("keys", KEYS)
def test_every_find_is_right_in_the_real_language(language, keys, tmp_path, monkeypatch):
    # Most finds come early in a sweep, so short steps give nearly as many.
    monkeypatch.setattr(search, "STEP_WORK", search.STEP_WORK // 10)
    monkeypatch.setattr(search, "GLANCE_WORK", search.GLANCE_WORK // 10)
    chance, cases = random.Random(keys), []
    for answer in ANSWERS.values():
        rows = chance.choice([1, 2, 3, 5, 8, 13, 40])
        columns, answers = random_table(chance, KEYS[keys], answer, rows)
        found = finds(columns, answers, language, steps=30)
        assert found
        assert all(len(a.encode()) > len(b.encode()) for a, b in pairwise(found))
        cases += [(text, columns, answers) for text in found]
    assert_right(language, cases, tmp_path)


@pytest.mark.parametrize("language", GRAMMARS)
@pytest.mark.parametrize("keys", ["negative", "words", "text and numbers"])
def test_two_hundred_rows_take_less_than_spelling_them_out(language, keys, tmp_path):
    columns, answers = random_table(random.Random(keys), KEYS[keys], ANSWERS["digits"], 200)
    found = finds(columns, answers, language, steps=40)
    assert len(found[-1].encode()) < len(found[0]) * 0.8
    assert_right(language, [(text, columns, answers) for text in found], tmp_path)


@pytest.mark.parametrize(
    ("language", "keys", "planted"),
    [
        ("python", range(100, 3000, 97), "n*37%101%7"),
        ("python", range(100, 3000, 97), "31-n%233%4"),
        ("python", range(1000, 90_000, 997), 'b"ZEBRAS!"[n%1234%7]'),
        ("python", range(60), "0x9208A20A08A28AD>>n&1"),
        ("python", range(100), 'b"FFAQFxDCBA"[n//10]'),
        ("python", ["red", "green", "blue"], '"swgtaooipt"[len(n)%3::3]'),
        ("python", ["tin", "gold", "lead", "iron", "zinc", "neon", "argon"], "int(n,36)%4321%9"),
        ("python", "(<[{^~!?)>]}", '"{?<)~[>!(}^]".find(n)'),
        ("python", [10**30 + 7**n for n in range(30)], "n%1009%5"),
        ("python", range(211, 2000, 131), "9817263544536271%n%13"),
        ("javascript", range(211, 2000, 131), "987263544536271%n%11"),
        ("c", range(211, 2000, 131), "98172635445362711%n%13"),
    ],
)
def test_what_a_golfer_would_write_is_matched(language, keys, planted, tmp_path):
    columns, answers = {"n": list(keys)}, [eval(planted, {"n": key}) for key in keys]
    steps = islice(lookups(columns, answers, language, len(planted)), 200)
    found = next(filter(None, steps))
    assert len(found.encode()) <= len(planted)
    assert_right(language, [(found, columns, answers)], tmp_path)


@pytest.mark.parametrize("language", GRAMMARS)
def test_a_row_that_takes_any_answer_reads_nothing_out_of_range(language, tmp_path):
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=9)) for _ in range(10)]
    answers = chance.choices(words, k=60)
    answers[17] = None
    columns = {"n": range(60)}
    found = finds(columns, answers, language)
    assert len(found[-1]) < len("".join(words)) + 2 * len(answers)  # so each is written once
    assert_right(language, [(text, columns, answers) for text in found], tmp_path)


@pytest.mark.parametrize(("language", "step"), [("c", 10**8), ("javascript", 2 * 10**14 + 1)])
def test_no_coding_overflows(language, step, tmp_path):
    answers = [step * times for times in random.Random(0).sample(range(-10, 11), 21)]
    columns = {"n": range(21)}
    found = finds(columns, answers, language)
    assert_right(language, [(text, columns, answers) for text in found], tmp_path)


def test_no_lookup_calls_a_function_that_a_variable_hides(tmp_path):
    columns, answers = {"len": ["a", "bb", "ccc"]}, [1, 2, 3]
    found = finds(columns, answers, "python")
    assert_right("python", [(text, columns, answers) for text in found], tmp_path)


def test_the_shortest_hash_is_not_lost_among_longer_ones():
    assert finds({"n": [7, 8, 3]}, [84, 49, 101], "python")[-1] == 'b"eT1"[n%3]'


def test_a_long_answer_that_is_repeated_is_written_once():
    chance = random.Random(0)
    answers = chance.choices(["rock", "paper", "scissors"], k=50)
    found = finds({"n": chance.sample(range(1000), 50)}, answers, "python")
    assert found[-1].count("scissors") == 1


def test_the_steps_do_not_depend_on_the_cores(monkeypatch):
    columns, answers = random_table(random.Random(0), KEYS["words"], ANSWERS["digits"], 15)
    runs = []
    for cores in 1, 5:
        monkeypatch.setattr(search, "cores", lambda cores=cores: cores)
        runs.append(list(islice(lookups(columns, answers, "python", ROOMY), 40)))
    assert runs[0] == runs[1]


def test_the_search_ends_when_nothing_could_fit():
    steps = list(islice(lookups({"n": range(9)}, [3, 1, 4, 1, 5, 9, 2, 6, 5], "python", 6), 100))
    assert set(steps) == {None}
    assert len(steps) < 100


def test_a_table_that_the_language_cannot_hold_has_no_lookup():
    assert list(lookups({"n": [1, 2**60]}, [1, 2], "javascript", ROOMY)) == []


def test_the_kernels_remainders_are_exact_to_the_ends_of_their_range():
    chance = random.Random(0)
    for _ in range(300):
        middle, last = chance.randint(2, 10**7), chance.randint(2, 999)
        multiples = [kernels.LARGEST // middle * middle, middle * chance.randint(1, 10**7)]
        heads = [sign * (near - less) for near in multiples for less in (0, 1) for sign in (1, -1)]
        wanted = np.array([head % middle % last for head in heads])
        moduli = (middle, middle + 1), (last, last + 1)
        hits = kernels.exact_hits(np.array([heads], float), *moduli, False, wanted)
        assert hits.tolist() == [[0, middle, last]]
