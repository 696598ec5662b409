"""A check on a code.golf hole, against its runs, its repeats and one blackjack check together."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import BIN, GOLF, Cost, Row, cost, in_rounds, ratio, typical, written
from benchmarks.samples import FUNCTION

REVERSING = "import sys\nfor a in sys.argv[1:]:print(a[::-1])"

# The judge repeats a pass as often as fits in the time, within these bounds.
REPEATING_SECONDS = 1
FEWEST_REPEATS = 2
MOST_REPEATS = 16


class Hole(NamedTuple):
    """A hole that asks for each argument backwards, and a right entry."""

    run_count: int
    inputs_in_a_run: int
    code: str


HOLES = {
    "3 runs of 20 inputs": Hole(3, 20, REVERSING),
    "8 runs of 2,000 inputs": Hole(8, 2000, REVERSING),
    "3 runs of a slow entry": Hole(3, 20, f"sum(range(4*10**7));{REVERSING}"),
}


def rows(folder: Path) -> Iterator[Row]:
    for name, hole in HOLES.items():
        runs = _runs_of(hole)
        challenge = written(folder / "reply.json", _sites_reply(runs))
        entry = written(folder / "entry.py", hole.code)
        one_run, blackjack, check = in_rounds(
            partial(cost, BIN / "python", entry, *runs[0], runs=3),
            partial(cost, GOLF, "check", FUNCTION, runs=3),
            partial(cost, GOLF, "check", "--challenge", challenge, entry, runs=3),
        )
        allowed = list(map(partial(_allowance, hole), one_run, blackjack))
        yield f"a hole, {name}", str(typical(check)), ratio(check, allowed, digits=2)


def _runs_of(hole: Hole) -> list[list[str]]:
    """Return each run's arguments. No two are the same."""
    runs = []
    for run in range(hole.run_count):
        first = run * hole.inputs_in_a_run
        runs.append([str(first + offset) for offset in range(hole.inputs_in_a_run)])
    return runs


def _sites_reply(runs: list[list[str]]) -> str:
    answered = []
    for arguments in runs:
        answer = "\n".join(argument[::-1] for argument in arguments)
        answered.append({"args": arguments, "answer": answer})
    return json.dumps({"runs": answered})


def _allowance(hole: Hole, one_run: Cost, blackjack: Cost) -> Cost:
    repeating = min(REPEATING_SECONDS, MOST_REPEATS * one_run.seconds)
    repeating = max(repeating, FEWEST_REPEATS * one_run.seconds)
    return Cost(hole.run_count * one_run.seconds + repeating + blackjack.seconds)
