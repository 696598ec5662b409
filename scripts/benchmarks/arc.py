"""A check of an ARC solution, against 1.5 times its own time plus one blackjack check."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import BIN, GOLF, Row, cost, in_rounds, spread, typical
from benchmarks.samples import FUNCTION

TASK_STEP = 20  # one task in so many is measured
ALLOWED_SLOWDOWN = 1.5
# Runs a solution on a task's cases, with no judge.
SOLVING = """
import json, runpy, sys

solve = runpy.run_path(sys.argv[1])["p"]
for cases in json.load(open(sys.argv[2])).values():
    for case in cases:
        is_right = solve(case["input"]) == case["output"]
"""


def rows(solutions: Path) -> Iterator[Row]:
    """Yield one row for a folder that has inputs/taskNNN.json and submission/taskNNN.py."""
    shares = []
    for task in sorted(solutions.glob("inputs/task*.json"))[::TASK_STEP]:
        entry = solutions / f"submission/{task.stem}.py"
        alone, check, blackjack = in_rounds(
            partial(cost, BIN / "python", "-c", SOLVING, entry, task),
            partial(cost, GOLF, "check", "--challenge", task, entry),
            partial(cost, GOLF, "check", FUNCTION),
        )
        allowed = ALLOWED_SLOWDOWN * typical(alone).seconds + typical(blackjack).seconds
        shares.append(typical(check).seconds / allowed)
    allowance = f"{ALLOWED_SLOWDOWN}x the solution plus a blackjack check"
    yield f"{len(shares)} ARC tasks, against {allowance}", "", spread(shares, digits=2)
