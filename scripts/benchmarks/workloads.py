"""The work that the section `commands` gives to each golf command.

Each function writes an input of some size in an empty folder, and returns the command's words.
"""

import json
import random
import shutil
from pathlib import Path

from benchmarks.measuring import GOLF, cost, written
from benchmarks.reading import cases_file
from benchmarks.samples import DIGIT_SUM, blackjack_store, digit_sum_cases

SEARCH_SECONDS = 5  # for shorten and pack, which search until their time is up
FIND_BYTES = 7  # find ends by itself once it has tried every expression of this size
MODULUS = 997  # a prime, so that no line of a long function makes those before it needless
LONG_FUNCTION_CASES = 50

Words = list[str | Path]


def new(folder: Path, cases: int) -> Words:
    return ["new", folder / "challenge", "--cases", cases_file(folder, "block.txt", cases)]


def check(folder: Path, cases: int) -> Words:
    return ["check", "--challenge", digit_sum_cases(folder, cases), "-e", DIGIT_SUM]


def run(folder: Path, cases: int) -> Words:
    challenge = digit_sum_cases(folder, cases)
    return ["run", "--challenge", challenge, "-e", DIGIT_SUM, "--case", str(cases)]


def post(folder: Path, cases: int) -> Words:
    return ["post", "--challenge", digit_sum_cases(folder, cases), "-e", DIGIT_SUM]


def submit(folder: Path, cases: int) -> Words:
    return _submitting_to(_digit_sum_challenge(folder, cases))


def add_case(folder: Path, cases: int) -> Words:
    return ["add-case", "--challenge", _solved_challenge(folder, cases), "1234567 -> 28"]


def board(folder: Path, entries: int) -> Words:
    return ["board", "--entries", blackjack_store(folder, entries)]


def show(folder: Path, entries: int) -> Words:
    return ["show", "--entries", blackjack_store(folder, entries), "e0"]


def standings(folder: Path, challenges: int) -> Words:
    model = _solved_challenge(folder, cases=100)
    for number in range(challenges):
        shutil.copytree(model, folder / f"contest/task{number}")
    return ["standings", folder / "contest"]


def diff(folder: Path, lines: int) -> Words:
    """Compare a long function with a copy that has lost the spaces around its plus signs."""
    code = _long_function(_steps(lines))
    before = written(folder / "before.py", code)
    after = written(folder / "after.py", code.replace(" + ", "+"))
    return ["diff", before, after]


def find(folder: Path, rows: int) -> Words:
    """Ask for a formula for random digits. There is none so short, so the search is exhaustive."""
    generator = random.Random(0)
    goal = ",".join(generator.choices("0123456789", k=rows))
    return ["find", f"n=1..{rows}", f"--goal={goal}", f"--max-bytes={FIND_BYTES}", "--seconds=600"]


def shorten(folder: Path, lines: int) -> Words:
    return ["shorten", *_long_entry(folder, lines), f"--seconds={SEARCH_SECONDS}"]


def pack(folder: Path, lines: int) -> Words:
    packed = folder / "packed.py"
    return ["pack", *_long_entry(folder, lines), f"--seconds={SEARCH_SECONDS}", "-o", packed]


def simulate_game(folder: Path, games: int) -> Words:
    return ["simulate", "game", f"--games={games}"]


def simulate_chinese(folder: Path, games: int) -> Words:
    return ["simulate", "chinese", f"--games={games}"]


def _digit_sum_challenge(folder: Path, cases: int) -> Path:
    home = folder / "challenge"
    cost(GOLF, "new", home, "--cases", digit_sum_cases(folder, cases))
    return home


def _solved_challenge(folder: Path, cases: int) -> Path:
    """Make a challenge that has one stored entry, and return its folder."""
    home = _digit_sum_challenge(folder, cases)
    cost(GOLF, *_submitting_to(home))
    return home


def _submitting_to(home: Path) -> Words:
    return ["submit", "--challenge", home, "--author", "benchmark", "-e", DIGIT_SUM]


def _long_entry(folder: Path, lines: int) -> Words:
    """Write a long function and cases that it passes, and return the words that name the two."""
    steps = _steps(lines)
    cases = []
    for argument in range(LONG_FUNCTION_CASES):
        answer = argument
        for factor, term in steps:
            answer = (answer * factor + term) % MODULUS
        cases.append(json.dumps({"args": [argument], "expected": answer}))
    challenge = written(folder / "cases.jsonl", "\n".join(cases))
    return ["--challenge", challenge, written(folder / "entry.py", _long_function(steps))]


def _steps(count: int) -> list[tuple[int, int]]:
    """Return a factor and a term, each of two digits, for each line of a long function."""
    generator = random.Random(0)
    return [(generator.randrange(10, 100), generator.randrange(10, 100)) for _ in range(count)]


def _long_function(steps: list[tuple[int, int]]) -> str:
    body = [f"    n = (n * {factor} + {term}) % {MODULUS}" for factor, term in steps]
    return "\n".join(["def f(n):", *body, "    return n"])
