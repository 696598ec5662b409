#!/usr/bin/env python3
"""Measure speed and memory as ratios from one run. docs/performance.md gives the method.

Usage: scripts/benchmark.py [peer] [languages] [each] [board] [studies]
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / ".venv/bin"
GOLF = ROOT / "scripts/golf"
ENTRIES = ROOT / "golf/entries"

PROGRAM = "a,b,c=map(int,input().split());d=21-a-b;print((d<10)*(52-4*d-(a>d)-(b>d)-(c>d)))"
STATEFUL_PROGRAM = "import math;math.e+=1;" + PROGRAM
CANDIDATE = "lambda a,b,c:(d:={}-a-b)<{} and {}-4*d-(a{}d)-(b>d)-(c{}d)"
SAMPLED_INPUTS = 40
IS_LINUX = sys.platform == "linux"

Row = tuple[str, str, str, str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def cost(*command: str | Path, runs: int = 1, status: int = 0) -> Cost:
    """The median time of a whole command, and the peak memory of its largest process."""
    costs = []
    for _ in range(runs):
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
            _, ending, usage = os.wait4(run.pid, 0)
            run.returncode = os.waitstatus_to_exitcode(ending)
        if run.returncode != status:
            sys.exit(f"exit status {run.returncode} from {' '.join(map(str, command))}")
        unit = 1024 if IS_LINUX else 1
        costs.append(Cost(time.perf_counter() - started, usage.ru_maxrss * unit / 1e6))
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def written(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def peer(folder: Path) -> Iterator[Row]:
    from golf.challenge import expected_answers
    from reference.cards import VALUES

    for case, answer in expected_answers().items():
        written(folder / f"cases/{case}.in", " ".join(str(VALUES[card]) for card in case) + "\n")
        written(folder / f"cases/{case}.out", f"{answer}\n")
    program = written(folder / "program.py", PROGRAM)
    # The peer's time is mostly Python's start-up, which differs a great deal between installations.
    peers = []
    for name, python in ("python3 from PATH", "python3"), ("a bare Python", f"'{BIN}/python'"):
        test = ("test", "-j", "2", "-d", str(folder / "cases"), "-c", f"{python} '{program}'")
        peers.append(cost(BIN / "oj", *test))
        yield f"oj test -j 2, with {name}", str(peers[-1]), "", ""
    for name, entry, runs, target in (
        ("a function", ENTRIES / "python/codes-57.py", 21, 300),
        ("a self-contained program", program, 21, 200),
        ("any other program", written(folder / "stateful.py", STATEFUL_PROGRAM), 5, 20),
    ):
        ours = cost(GOLF, "check", entry, runs=runs)
        ratios = " and ".join(f"{peer.seconds / ours.seconds:.0f}x" for peer in peers)
        yield name, str(ours), ratios, f"{target}x, 60 MB"
    floor = cost(BIN / "python", "-c", "import click, sandlock", runs=21) if IS_LINUX else ""
    yield "importing click and sandlock alone", str(floor), "", ""


def one_process_an_input(language_id: str) -> float:
    """Seconds to run the language's example on every input, scaled up from a sample."""
    from golf.challenge import Blackjack, expected_answers
    from golf.conventions import Convention
    from golf.judge import Entry, Rules, judge
    from golf.languages import LANGUAGES, discovery
    from golf.workspace import Workspace

    language, cases = LANGUAGES[language_id], list(expected_answers())
    code = language.example.encode()
    convention = Convention.of(judge(Entry(code, language), Rules(Blackjack())).convention)
    with Workspace() as workspace:
        process = workspace.prepare(language, discovery.find(language), code, ()).process
        assert process
        started = time.perf_counter()
        for case in random.Random(0).sample(cases, SAMPLED_INPUTS):
            stdin, *arguments = (given.items[0] for given in convention.call(case)[0])
            subprocess.run(
                [*process.arguments, *arguments],
                input=stdin.encode(),
                capture_output=True,
                env={"LANG": "C.UTF-8", **process.environment},
                check=True,
            )
    return (time.perf_counter() - started) * len(cases) / SAMPLED_INPUTS


def languages(folder: Path) -> Iterator[Row]:
    from golf.errors import Unavailable
    from golf.languages import LANGUAGES, discovery

    for language_id in ("python2", "javascript", "java", "jelly", "pyth", "05ab1e", "perl", "c"):
        language = LANGUAGES[language_id]
        try:
            discovery.find(language)
        except Unavailable:
            yield language.name, "not installed", "", ""
            continue
        baseline = one_process_an_input(language_id)
        yield f"{language.name}, one process an input", f"{baseline:.1f} s", "", ""
        example = written(folder / "example", language.example)
        stored = sorted((ENTRIES / language_id).glob(f"*{language.extensions[0]}"))[0]
        for name, entry in ("its example program", example), (stored.stem, stored):
            seconds = cost(GOLF, "check", "--language", language_id, entry, runs=3).seconds
            target = "" if language_id in ("perl", "c") else "30x"
            yield f"... {name}", f"{seconds:.2f} s", f"{baseline / seconds:.1f}x", target


def each(folder: Path) -> Iterator[Row]:
    def candidates(count: int) -> Path:
        choose, tests = random.Random(0).choice, (">", ">", ">=", "<")
        parts = ((21, 21, 20, 22), (9, 10, 10, 11), (52, 52, 51, 53), tests, tests)
        lines = (CANDIDATE.format(*map(choose, parts)) + f"#{n}" for n in range(count))
        return written(folder / f"{count}.py", "\n".join(lines))

    single = cost(GOLF, "check", ENTRIES / "python/values-55.py", runs=21)
    yield "one check", str(single), "", ""
    for count, target in (100, ""), (1000, "100 checks, flat memory"):
        many = cost(GOLF, "check", "--each", candidates(count), runs=3, status=1)
        yield (
            f"--each, {count:,} candidates",
            str(many),
            f"{many.seconds / single.seconds:.0f} checks",
            target,
        )


def board(folder: Path) -> Iterator[Row]:
    model = ENTRIES / "python/values-55.py"
    costs = []
    for count in (100, 1000):
        for number in range(count):
            entry = written(
                folder / f"{count}/python/e{number}.py", f"{model.read_text()}#{number}"
            )
            written(entry.with_suffix(".toml"), model.with_suffix(".toml").read_text())
        costs.append(cost(GOLF, "board", "--entries", folder / str(count), runs=3))
    small, large = costs
    yield "board, 100 entries", str(small), "", ""
    times, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    growth = f"{times:.1f}x time, {memory:.1f}x memory"
    yield "board, 1,000 entries", str(large), growth, "at most 10x"


def rate(play: Callable[[int], object], games: int) -> float:
    started = time.process_time()
    play(games)
    return games / (time.process_time() - started)


def studies(folder: Path) -> Iterator[Row]:
    # Before NumPy is imported here, since a child's peak memory starts from its parent's.
    for study, games in ("game", 10**7), ("chinese", 100):
        small, large = (cost(GOLF, "simulate", study, f"--games={n}") for n in (games, 10 * games))
        growth = f"{large.megabytes / small.megabytes:.2f}x memory"
        yield f"simulate {study}, ten times the games", str(large), growth, "the same"

    import numpy as np

    from reference import chinese, game
    from reference.cards import RANKS, deck
    from reference.studies import chinese_study, game_study

    def plain_game(games: int) -> None:
        cards = iter(random.choices(RANKS, k=7 * games))
        for _ in range(games):
            game.outcome(game.final_total(cards, 16), game.final_total(cards, 17))

    def plain_chinese(games: int) -> None:
        for _ in range(games):
            cards = random.sample(deck(), 25)
            chinese.dealers_gain([cards[at : at + 5] for at in range(0, 25, 5)], may_forfeit=True)

    def numpy_game(games: int) -> None:
        game_study.simulate(game_study.Rules(16, 17), games, seed=0)

    def numpy_chinese(games: int) -> None:
        design = chinese_study.Design("corrected", 5, games // 100, 100)
        chinese_study.series_gains(design, True, np.random.default_rng(0), lambda games: None)

    for name, plain, vectorised in (
        ("game", plain_game, numpy_game),
        ("chinese", plain_chinese, numpy_chinese),
    ):
        slow, fast = rate(plain, 50_000), rate(vectorised, 20_000_000)
        yield f"{name}, plain", f"{slow:,.0f} games/s", "", ""
        yield f"{name}, NumPy", f"{fast:,.0f} games/s", f"{fast / slow:.0f}x", "25x"


# Those that import least come first, for the same reason as in `studies`.
SECTIONS = {section.__name__: section for section in (each, board, peer, languages, studies)}


def main(wanted: Sequence[str]) -> None:
    if not set(wanted) <= set(SECTIONS):
        sys.exit(__doc__)
    if Path(sys.prefix).resolve() != BIN.parent.resolve():
        subprocess.run(
            [sys.executable, ROOT / "scripts/make_environment.py", "benchmark"], check=True
        )
        os.execv(BIN / "python", [str(BIN / "python"), __file__, *wanted])
    print("| What | Measured | Ratio | Target |\n|---|---|---|---|")
    for name in (name for name in SECTIONS if name in wanted or not wanted):
        with tempfile.TemporaryDirectory() as folder:
            for row in SECTIONS[name](Path(folder)):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
