"""Entries, cases and stores that several sections measure with."""

import json
from pathlib import Path

from benchmarks.measuring import ROOT, written

ENTRIES = ROOT / "golf/entries"

# Two right answers to blackjack.
FUNCTION = ENTRIES / "python/codes-57.py"
PROGRAM = "a,b,c=map(int,input().split());d=21-a-b;print((d<10)*(52-4*d-(a>d)-(b>d)-(c>d)))"

DIGIT_SUM = "f=lambda n:n and n%10+f(n//10)"


def digit_sum_cases(folder: Path, count: int) -> Path:
    """Write a file of so many cases that DIGIT_SUM passes, and return its path."""
    path = folder / f"{count}.jsonl"
    with path.open("w") as file:  # line by line, to keep this process small
        for number in range(count):
            digit_sum = sum(int(digit) for digit in str(number))
            print(json.dumps({"args": [number], "expected": digit_sum}), file=file)
    return path


def blackjack_store(folder: Path, count: int) -> Path:
    """Write a store of so many right entries, e0, e1 and so on, and return its path."""
    model = ENTRIES / "python/values-55.py"
    code = model.read_text()
    metadata = model.with_suffix(".toml").read_text()
    store = folder / f"store{count}"
    for number in range(count):
        written(store / f"python/e{number}.py", f"{code}#{number}")  # so that no two are the same
        written(store / f"python/e{number}.toml", metadata)
    return store
