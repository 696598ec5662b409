"""A check of a right program that is slow to start, on four cases, against one such start."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import GOLF, Row, cost, in_rounds, ratio, typical, written

START_SECONDS = 0.5
CASES = "1, 2 -> 12\n40, 3 -> 403\n7, 15 -> 85\n9, 9 -> 99\n"
WAYS_TO_READ = {"on stdin": "read a;read b", "with arguments": "a=$1 b=$2"}


def rows(folder: Path) -> Iterator[Row]:
    cases = written(folder / "cases.txt", CASES)
    for name, reading in WAYS_TO_READ.items():
        entry = written(folder / "entry.sh", f"sleep {START_SECONDS};{reading};echo $((a*10+b))")
        one_start, check = in_rounds(
            partial(cost, "sleep", str(START_SECONDS)),
            partial(cost, GOLF, "check", "--challenge", cases, "--run", "sh {file}", entry),
        )
        yield f"a slow start, {name}", str(typical(check)), ratio(check, one_start, digits=1)
