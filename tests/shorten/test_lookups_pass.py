"""The pass that puts a hash in place of a table."""

from itertools import islice

import pytest
from helpers import judged
from shortening import nothing, opened, proposed, referee_of, screen_of, table

from golf.shorten.passes.lookups import lookups
from golf.shorten.widening import widened

LEGS = {"spider": 8, "beetle": 6, "horse": 4, "robin": 2, "shrimp": 10, "snail": 1, "starfish": 5}
NOTES = {262: "C", 294: "D", 330: "E", 349: "F", 392: "G", 440: "A", 494: "B"}
PORTS = {21: 3, 22: 9, 25: 4, 53: 7, 80: 2, 110: 8, 143: 6, 443: 5}
AS_IN_C = "".join(f"n=={port}?{answer}:" for port, answer in PORTS.items()) + "0"
AS_IN_PYTHON = "".join(f"{answer} if n=={port} else " for port, answer in PORTS.items()) + "0"


def first_lookup(screen, size):
    """Return the first candidate of at most this size that survives the screen."""
    offered = islice(proposed(lookups, screen), 200)
    return next(each for each in offered if len(each) <= size and not screen.failure(each))


@pytest.mark.parametrize(
    ("language", "code", "rows", "size"),
    [
        pytest.param("python", f"lambda s:{LEGS}[s]", LEGS, 40, id="a dictionary"),
        pytest.param("python", f"lambda s:1+{list(LEGS)}.index(s.lower())", {s.upper(): n for n, s in enumerate(LEGS, 1)}, 50, id="an index"),
        pytest.param("python", f"print({NOTES}[int(input())])", NOTES, 45, id="text answers in a program"),
        pytest.param("python", "lambda n:n+[31,28,31,30,31,30,31,31,30,31,30,31][n%12]", {n: n + [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][n % 12] for n in range(700)}, 35, id="a list, whose subscript has fewer values than its variable"),
        pytest.param("python", f"lambda n:{AS_IN_PYTHON}", PORTS, 32, id="conditions"),
        pytest.param("javascript", f"s=>({LEGS})[s]", LEGS, 40, id="an object"),
        pytest.param("javascript", f"s=>({LEGS})[s]".replace("'", ""), LEGS, 40, id="an object with bare keys"),
        pytest.param("javascript", f"n=>{AS_IN_C}", PORTS, 30, id="conditions in JavaScript"),
        pytest.param("c", f"f(n){{return {AS_IN_C};}}", PORTS, 36, id="conditions in C"),
    ],
)  # fmt: skip
def test_it_offers_a_lookup(language, code, rows, size):
    challenge = table(rows.get, rows)
    with screen_of(code, challenge, language) as screen:
        short = first_lookup(screen, size)
    assert judged(short, language, challenge=challenge).passed


def test_code_with_no_table_is_not_even_watched():
    with screen_of(
        "lambda n:n*n+3*n-n//7+10", table(lambda n: n * n + 3 * n - n // 7 + 10, range(9))
    ) as screen:
        screen.replies = pytest.fail
        assert not list(proposed(lookups, screen, pytest.fail))


def test_a_key_that_no_case_has_keeps_its_answer():
    code = f"lambda s:{LEGS}[s]"
    referee = referee_of(code, table(LEGS.get, ["spider", "horse", "robin"]))
    task = widened(referee.passed, 600, nothing)
    with opened(referee, task) as screen:
        short = first_lookup(screen, size=40)
    assert judged(short, challenge=table(LEGS.get, LEGS)).passed
