#!/usr/bin/env python3
"""Measure speed and memory as ratios from one run. docs/performance.md gives the method."""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count as count_up
from itertools import islice
from pathlib import Path

import benchmark_shorten
import benchmark_templates
from measuring import (
    BIN,
    GOLF,
    ROOT,
    Cost,
    Row,
    cost,
    enter_environment,
    in_rounds,
    ratio,
    show,
    typical,
)

ENTRIES = ROOT / "golf/entries"
FUNCTION = ENTRIES / "python/codes-57.py"

PROGRAM = "a,b,c=map(int,input().split());d=21-a-b;print((d<10)*(52-4*d-(a>d)-(b>d)-(c>d)))"
TEXT_PROGRAM = PROGRAM.replace(
    "map(int,input().split())", "[min(10,' A23456789TJQK'.find(c))for c in input()]"
)
STATE = "import math;math.e+=1;"
DECK = 52
CANDIDATE_COUNT = 1000
CANDIDATES = {
    "a function": (".py", "lambda a,b,c:(d:=21-a-b)<10 and {}-4*d-(a>d)-(b>d)-(c>d)"),
    "a function of any arguments": (
        ".py",
        "lambda*s:((d:=21-sum(s[:2]))<10)*({}-4*d-sum(c>d for c in s))",
    ),
    "a program": (".py", PROGRAM.replace(str(DECK), "{}")),
    "a JavaScript function": (".js", "(a,b,c)=>(d=21-a-b)<10&&{}-4*d-(a>d)-(b>d)-(c>d)"),
}
SLOW_PROGRAMS = {"on stdin": "read a;read b", "with arguments": "a=$1 b=$2"}
REVERSING = "import sys\nfor a in sys.argv[1:]:print(a[::-1])"
READ_FILES = {"block.txt": "{}, {} -> {}\n", "sheet.csv": "{},{},{}\n"}
HOLES = {  # each has so many runs, with so many inputs in each, and an entry
    "3 runs of 20 inputs": (3, 20, REVERSING),
    "8 runs of 2,000 inputs": (8, 2000, REVERSING),
    "3 runs of a slow entry": (3, 20, f"sum(range(4*10**7));{REVERSING}"),
}
DIGIT_SUM = "f=lambda n:n and n%10+f(n//10)"
DIGITS = "16 -> 7\n942 -> 15\n1325 -> 11\n4 -> 4\n"
WORDS = '"to be or" -> "or be to"\n"golf" -> "golf"\n"a bc d ef" -> "ef d bc a"\n'
TERMS = "1 -> 1\n2 -> 1\n7 -> 13\n12 -> 144\n"
SLOW_TERM = "f=lambda n:n<3or f(n-1)+f(n-2)"
# Each has a language, its cases, a stored entry, and the entry that is checked.
COMPARED = {
    "Python, on a number": ("python", DIGITS, "lambda n:sum(map(int,str(n)))", DIGIT_SUM),
    "Python, on words": (
        "python",
        WORDS,
        "lambda s:' '.join(reversed(s.split()))",
        "lambda s:' '.join(s.split()[::-1])",
    ),
    "Python, with slow sides": ("python", TERMS, f"{SLOW_TERM}+0", SLOW_TERM),
    "Python, with a difference": ("python", DIGITS, DIGIT_SUM, f"{DIGIT_SUM}+(n==77)"),
    "JavaScript": ("javascript", DIGITS, "n=>eval([...n+''].join`+`)", "f=n=>n&&n%10+f(n/10|0)"),
    "C": ("c", DIGITS, "f(n){return n?f(n/10)+n%10:0;}", "f(n){return n?n%10+f(n/10):0;}"),
    "Java": (
        "java",
        DIGITS,
        'n->(n+"").chars().map(c->c-48).sum()',
        'n->(n+"").chars().map(c->c%48).sum()',
    ),
    "Bash": (
        "bash",
        DIGITS,
        "echo $[`sed 's/./+&/g'<<<$1`]",
        "for((n=$1;n;n/=10)){((s+=n%10));};echo $s",
    ),
    "05AB1E": ("05ab1e", DIGITS, "SO", "S0+O"),
}
SOLVING = (
    "import json,runpy,sys;p=runpy.run_path(sys.argv[1])['p']\n"
    "for cases in json.load(open(sys.argv[2])).values():[p(c['input'])==c['output']for c in cases]"
)
EXAMPLES = tomllib.loads((ROOT / "tests/examples.toml").read_text())
WITH_DRIVERS = ("python2", "javascript", "ruby", "java", "jelly", "pyth", "05ab1e", "perl", "c")
SAMPLED_INPUTS = 10


def written(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def save_to_verdict(entry: Path) -> Cost:
    """How long --watch takes to answer a save."""
    command: list[str | Path] = [GOLF, "check", "--watch", "--json", entry]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watcher:
        assert watcher.stdout
        watcher.stdout.readline()
        code, costs = entry.read_text(), []
        for number in range(15):
            time.sleep(0.1)
            draft = written(entry.with_suffix(".new"), f"{code}#{number}")
            started = time.perf_counter()
            draft.replace(entry)
            watcher.stdout.readline()
            costs.append(Cost(time.perf_counter() - started, 0))
        watcher.terminate()
        watcher.stdout.read()
    written(entry, code)
    return typical(costs)


def peer(folder: Path) -> Iterator[Row]:
    from golf.challenges.blackjack.challenge import blackjack
    from reference.cards import VALUES

    for cards, answer, _ in blackjack().cases:
        values = " ".join(str(VALUES[str(card)]) for card in cards)
        written(folder / f"cases/{cards}.in", f"{values}\n")
        written(folder / f"cases/{cards}.out", f"{answer}\n")
    function = written(folder / "function.py", FUNCTION.read_text())
    program = written(folder / "program.py", PROGRAM)
    text = written(folder / "text.py", TEXT_PROGRAM)
    stateful = written(folder / "stateful.py", STATE + PROGRAM)
    stateful_text = written(folder / "stateful_text.py", STATE + TEXT_PROGRAM)
    oj = (
        BIN / "oj",
        "test",
        "-j",
        "2",
        "-d",
        folder / "cases",
        "-c",
        f"'{BIN}/python' '{program}'",
    )
    check = partial(cost, GOLF, "check")
    costs = in_rounds(
        {
            "oj test -j 2": partial(cost, *oj),
            "a function": partial(check, function, runs=15),
            "a self-contained program": partial(check, program, runs=15),
            "a self-contained program, on text": partial(check, text, runs=15),
            "any other program": partial(check, stateful, runs=3),
            "any other program, on text": partial(check, stateful_text, runs=3),
            "--watch": partial(save_to_verdict, function),
        }
    )
    watching = costs.pop("--watch")
    for name, rounds in costs.items():
        yield name, str(typical(rounds)), ratio(costs["oj test -j 2"], rounds)
    quicker = ratio(costs["a function"], watching, 1)
    yield "--watch, against a fresh check", f"{typical(watching).seconds:.3f} s", quicker


def one_process_per_input(language_id: str) -> Callable[[], Cost]:
    """Runs the language's example unconfined on a sample, and scales the time to every input."""
    from golf.challenges.blackjack.challenge import blackjack
    from golf.challenges.entry import Entry
    from golf.judging.judge import judge
    from golf.judging.options import Options
    from golf.languages import LANGUAGES
    from golf.running.workspace import Workspace

    language = LANGUAGES[language_id]
    result = judge(Entry(EXAMPLES[language.id].encode(), language), blackjack(), Options())
    cases = result.task.cases

    def measure() -> Cost:
        assert result.program
        assert result.usage
        with Workspace() as workspace, workspace.prepare(result.program) as ready:
            process = ready.plan.process
            assert process
            started, count = time.perf_counter(), 0
            while count < SAMPLED_INPUTS or time.perf_counter() < started + 1:
                stdin, arguments = result.usage.convention.program_input(random.choice(cases))
                subprocess.run(
                    [*process.arguments, *arguments],
                    input=stdin.encode(),
                    capture_output=True,
                    env={"LANG": "C.UTF-8", **process.environment},
                    check=True,
                )
                count += 1
            return Cost((time.perf_counter() - started) * len(cases) / count, 0)

    return measure


def languages(folder: Path) -> Iterator[Row]:
    yield from with_drivers(folder)
    yield from benchmark_templates.rows(folder, python_function=FUNCTION)


def with_drivers(folder: Path) -> Iterator[Row]:
    from golf.errors import Unavailable
    from golf.languages import LANGUAGES, discovery

    for language in (LANGUAGES[name] for name in WITH_DRIVERS):
        try:
            discovery.find(language)
        except Unavailable:
            yield language.name, "not installed", ""
            continue
        example = written(folder / "example", EXAMPLES[language.id])
        stored = sorted((ENTRIES / language.id).glob(f"*{language.extensions[0]}"))[0]
        check = partial(cost, GOLF, "check", "--language", language.id)
        costs = in_rounds(
            {
                "baseline": one_process_per_input(language.id),
                "its example program": partial(check, example),
                stored.stem: partial(check, stored),
            }
        )
        baseline = costs.pop("baseline")
        yield f"{language.name}, one process per input", f"{typical(baseline).seconds:.1f} s", ""
        for name, rounds in costs.items():
            yield f"... {name}", f"{typical(rounds).seconds:.2f} s", ratio(baseline, rounds, 1)


def own(folder: Path) -> Iterator[Row]:
    def check_on(count: int, runs: int) -> Callable[[], Cost]:
        lines = (json.dumps({"args": [n], "expected": sum(map(int, str(n)))}) for n in range(count))
        cases = written(folder / f"{count}.jsonl", "\n".join(lines))
        return partial(cost, GOLF, "check", "--challenge", cases, "-e", DIGIT_SUM, runs=runs)

    blackjack, dozen, small, large = in_rounds(
        {
            "blackjack": partial(cost, GOLF, "check", FUNCTION, runs=15),
            "dozen": check_on(12, runs=15),
            "small": check_on(10_000, runs=5),
            "large": check_on(100_000, runs=1),
        }
    ).values()
    yield "a blackjack check", str(typical(blackjack)), ""
    yield "12 cases, against that", str(typical(dozen)), ratio(dozen, blackjack, 2)
    yield "10,000 cases", str(typical(small)), ""
    yield "100,000 cases, against 10,000", str(typical(large)), ratio(large, small, 1)


def comparing(folder: Path) -> Iterator[Row]:
    """A check that is compared with a stored entry, against one on the pasted cases alone."""
    from golf.errors import Unavailable
    from golf.languages import LANGUAGES, discovery

    for number, (name, (language, block, stored, code)) in enumerate(COMPARED.items()):
        try:
            discovery.find(LANGUAGES[language])
        except Unavailable:
            yield name, "not installed", ""
            continue
        home = folder / str(number)
        cost(GOLF, "new", home, "--cases", written(folder / "cases.txt", block))
        options = "--challenge", home, "--language", language
        cost(GOLF, "submit", *options, "-e", stored)
        check = partial(cost, GOLF, "check", *options, "-e", code)
        alone, first, later = in_rounds(
            {
                "alone": partial(check, "--cases-only", runs=3),
                "first": partial(with_nothing_kept, home, check),
                "later": partial(check, runs=3),
            }
        ).values()
        yield f"{name}, on its cases alone", f"{typical(alone).seconds:.2f} s", ""
        for label, costs in ("the first comparison", first), ("a later one", later):
            yield f"... {label}", f"{typical(costs).seconds:.2f} s", ratio(costs, alone, 2)


def with_nothing_kept(home: Path, measure: Callable[[], Cost]) -> Cost:
    """Any change to a challenge's settings makes its oracle answer anew."""
    with (home / "golf.toml").open("a") as settings:
        settings.write(f"# {time.time()}\n")
    return measure()


def reading(folder: Path) -> Iterator[Row]:
    """`golf new` on a block and on a spreadsheet, at two sizes and past the limit."""
    homes = (folder / f"challenge{number}" for number in count_up())

    def new_from(name: str, line: str, count: int, status: int = 0) -> Callable[[], Cost]:
        cases = folder / f"{count}{name}"
        with cases.open("w") as file:  # line by line, to keep this process small
            file.writelines(line.format(n, n % 13, n * n) for n in range(count))
        return lambda: cost(GOLF, "new", next(homes), "--cases", cases, status=status)

    for name, line in READ_FILES.items():
        small, large, refused = in_rounds(
            {
                "small": new_from(name, line, 10_000),
                "large": new_from(name, line, 100_000),
                "refused": new_from(name, line, 1_000_000, status=2),
            }
        ).values()
        yield f"{name}, 10,000 cases", str(typical(small)), ""
        yield "100,000 cases, against 10,000", str(typical(large)), ratio(large, small, 1)
        yield "refusing 1,000,000", str(typical(refused)), ratio(refused, small, 1)


def arc(solutions: Path) -> Iterator[Row]:
    """`solutions` has inputs/taskNNN.json and submission/taskNNN.py."""
    shares = []
    for task in sorted(solutions.glob("inputs/task*.json"))[::20]:
        entry = solutions / f"submission/{task.stem}.py"
        alone, check, blackjack = in_rounds(
            {
                "alone": partial(cost, BIN / "python", "-c", SOLVING, entry, task),
                "check": partial(cost, GOLF, "check", "--challenge", task, entry),
                "blackjack": partial(cost, GOLF, "check", FUNCTION),
            }
        ).values()
        allowed = 1.5 * typical(alone).seconds + typical(blackjack).seconds
        shares.append(typical(check).seconds / allowed)
    spread = f"{statistics.median(shares):.2f}x ({min(shares):.2f} to {max(shares):.2f})"
    yield f"{len(shares)} ARC tasks, against 1.5x the solution plus a blackjack check", "", spread


def hole(folder: Path) -> Iterator[Row]:
    """A check of a right entry, against its runs, its repeats and one blackjack check together."""
    for name, (run_count, inputs_each, code) in HOLES.items():
        numbers = iter(range(run_count * inputs_each))
        runs = [[str(n) for n in islice(numbers, inputs_each)] for _ in range(run_count)]
        reply = [{"args": run, "answer": "\n".join(n[::-1] for n in run)} for run in runs]
        saved = written(folder / "reply.json", json.dumps({"runs": reply}))
        entry = written(folder / "entry.py", code)
        one_run, blackjack, check = in_rounds(
            {
                "one run": partial(cost, BIN / "python", entry, *runs[0], runs=3),
                "blackjack": partial(cost, GOLF, "check", FUNCTION, runs=3),
                "check": partial(cost, GOLF, "check", "--challenge", saved, entry, runs=3),
            }
        ).values()
        allowed = [
            Cost(run_count * run.seconds + repeating_seconds(run) + other.seconds, 0)
            for run, other in zip(one_run, blackjack, strict=True)
        ]
        yield f"a hole, {name}", str(typical(check)), ratio(check, allowed, 2)


def repeating_seconds(one_run: Cost) -> float:
    """Return the time of 16 repeats, or of as many as fit in a second, or at least of two."""
    return max(2 * one_run.seconds, min(16 * one_run.seconds, 1))


def each(folder: Path) -> Iterator[Row]:
    """Each candidate has another number in place of the right one, so all but one are wrong."""
    for name, (extension, template) in CANDIDATES.items():
        right = written(folder / f"right{extension}", template.format(DECK))
        lines = (template.format(number) for number in range(CANDIDATE_COUNT))
        candidates = written(folder / f"candidates{extension}", "\n".join(lines))
        single, many = in_rounds(
            {
                "single": partial(cost, GOLF, "check", right, runs=7),
                "many": partial(cost, GOLF, "check", "--each", "--json", candidates, status=1),
            }
        ).values()
        yield f"--each on {CANDIDATE_COUNT:,} of {name}", str(typical(many)), ratio(many, single)


def slow(folder: Path) -> Iterator[Row]:
    """A right program whose interpreter takes half a second to start, on four cases."""
    cases = written(folder / "cases.txt", "1, 2 -> 12\n40, 3 -> 403\n7, 15 -> 85\n9, 9 -> 99\n")
    for name, reading in SLOW_PROGRAMS.items():
        entry = written(folder / "entry.sh", f"sleep 0.5;{reading};echo $((a*10+b))")
        one_start, check = in_rounds(
            {
                "one start": partial(cost, "sleep", "0.5"),
                "check": partial(
                    cost, GOLF, "check", "--challenge", cases, "--run", "sh {file}", entry
                ),
            }
        ).values()
        yield f"a slow start, {name}", str(typical(check)), ratio(check, one_start, 1)


def board(folder: Path) -> Iterator[Row]:
    model = ENTRIES / "python/values-55.py"
    counts = ("100", "1000")
    for count in counts:
        for number in range(int(count)):
            entry = written(
                folder / f"{count}/python/e{number}.py", f"{model.read_text()}#{number}"
            )
            written(entry.with_suffix(".toml"), model.with_suffix(".toml").read_text())
    small, large = in_rounds(
        {count: partial(cost, GOLF, "board", "--entries", folder / count) for count in counts}
    ).values()
    yield "board, 100 entries", str(typical(small)), ""
    yield "board, 1,000 entries", str(typical(large)), ratio(large, small, 1)


def shorten(folder: Path) -> Iterator[Row]:
    yield from benchmark_shorten.rows()


# Those that import least come first, since a child's peak memory starts from its parent's.
SECTIONS = {
    section.__name__: section
    for section in (reading, each, slow, board, shorten, own, hole, comparing, peer, languages)
}


def rows(wanted: Sequence[str], solutions: Path | None) -> Iterator[Row]:
    if solutions:
        yield from arc(solutions)
    for name in (name for name in SECTIONS if name in wanted or not (wanted or solutions)):
        with tempfile.TemporaryDirectory() as folder:
            yield from SECTIONS[name](Path(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--arc", type=Path, metavar="FOLDER", help=arc.__doc__)
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    enter_environment()
    show(rows(options.sections, options.arc))


if __name__ == "__main__":
    main()
