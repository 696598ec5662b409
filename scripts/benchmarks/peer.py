"""One check of a Python entry, against online-judge-tools, and against a save under --watch."""

import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import BIN, GOLF, Cost, Row, cost, in_rounds, ratio, typical, written
from benchmarks.samples import FUNCTION, PROGRAM

TEXT_PROGRAM = PROGRAM.replace(
    "map(int,input().split())", "[min(10,' A23456789TJQK'.find(c))for c in input()]"
)
STATE = "import math;math.e+=1;"  # a program that begins with this is not self-contained

SAVES = 15
SECONDS_BETWEEN_SAVES = 0.1


def rows(folder: Path) -> Iterator[Row]:
    function = written(folder / "function.py", FUNCTION.read_text())
    program = written(folder / "program.py", PROGRAM)
    text = written(folder / "text.py", TEXT_PROGRAM)
    stateful = written(folder / "stateful.py", STATE + PROGRAM)
    stateful_text = written(folder / "stateful_text.py", STATE + TEXT_PROGRAM)
    cases = _cases_for_the_peer(folder / "cases")
    running = f"'{BIN}/python' '{program}'"

    check = partial(cost, GOLF, "check")
    measures = {
        "oj test -j 2": partial(cost, BIN / "oj", "test", "-j", "2", "-d", cases, "-c", running),
        "a function": partial(check, function, runs=15),
        "a self-contained program": partial(check, program, runs=15),
        "a self-contained program, on text": partial(check, text, runs=15),
        "any other program": partial(check, stateful, runs=3),
        "any other program, on text": partial(check, stateful_text, runs=3),
    }
    *measured, watching = in_rounds(*measures.values(), partial(_save_to_verdict, function))
    costs = dict(zip(measures, measured, strict=True))

    for name, rounds in costs.items():
        yield name, str(typical(rounds)), ratio(costs["oj test -j 2"], rounds)
    quicker = ratio(costs["a function"], watching, digits=1)
    yield "--watch, against a fresh check", f"{typical(watching).seconds:.3f} s", quicker


def _cases_for_the_peer(folder: Path) -> Path:
    """Write each of blackjack's cases as an .in and an .out file, and return their folder."""
    from golf.challenges.blackjack.challenge import blackjack
    from reference.cards import VALUES

    for case in blackjack().cases:
        values = " ".join(str(VALUES[str(card)]) for card in case.args)
        written(folder / f"{case.args}.in", f"{values}\n")
        written(folder / f"{case.args}.out", f"{case.expected}\n")
    return folder


def _save_to_verdict(entry: Path) -> Cost:
    """Return how long --watch takes to answer a save."""
    code = entry.read_text()
    costs = []
    command: list[str | Path] = [GOLF, "check", "--watch", "--json", entry]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watcher:
        assert watcher.stdout
        watcher.stdout.readline()  # the verdict on the entry as it was at first
        for number in range(SAVES):
            time.sleep(SECONDS_BETWEEN_SAVES)
            draft = written(entry.with_suffix(".new"), f"{code}#{number}")
            started = time.perf_counter()
            draft.replace(entry)
            watcher.stdout.readline()
            costs.append(Cost(time.perf_counter() - started))
        watcher.terminate()
        watcher.stdout.read()
    written(entry, code)
    return typical(costs)
