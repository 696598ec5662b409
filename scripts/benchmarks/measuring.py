"""Timing whole commands, and printing the results."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / ".venv/bin"
GOLF = ROOT / "scripts/golf"
ROUNDS = 3
PEAK_MEMORY_UNIT = 1024 if sys.platform == "linux" else 1  # bytes, in what the kernel reports
MEGABYTE = 1e6

# The exit statuses of golf.
SUCCESS = 0
FAILURE = 1  # an entry is wrong, or a search found nothing
REFUSAL = 2

Row = tuple[str, str, str]  # what was measured, its cost, and a ratio


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0  # the peak of its largest process
    processor_seconds: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


Measure = Callable[[], Cost]


def enter_environment() -> None:
    """Start this script again in .venv, with the libraries that the benchmarks need."""
    if Path(sys.prefix).resolve() != BIN.parent.resolve():
        preparing = [sys.executable, str(ROOT / "scripts/make_environment.py"), "benchmark"]
        subprocess.run(preparing, check=True)
        os.execv(BIN / "python", [str(BIN / "python"), *sys.argv])


def compile_the_search() -> None:
    """Have the search installed and compiled, if it is not yet, so that no row pays for that."""
    cost(GOLF, "find", "n=1", "--goal=1")


def is_installed(language_id: str) -> bool:
    from golf.errors import Unavailable
    from golf.languages import LANGUAGES, discovery

    try:
        discovery.find(LANGUAGES[language_id])
    except Unavailable:
        return False
    return True


def written(path: Path, text: str) -> Path:
    """Write the text to a file, in a folder that need not exist yet, and return its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def cost(*command: str | Path, runs: int = 1, statuses: Container[int] = (SUCCESS,)) -> Cost:
    """Return the typical cost of so many runs. Any other exit status ends the benchmark."""
    return typical([_cost_of_one_run(command, statuses) for _ in range(runs)])


def _cost_of_one_run(command: Sequence[str | Path], statuses: Container[int]) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        _, ending, usage = os.wait4(run.pid, 0)  # Popen's own wait does not give the usage
        run.returncode = os.waitstatus_to_exitcode(ending)
    if run.returncode not in statuses:
        sys.exit(f"exit status {run.returncode} from {' '.join(map(str, command))}")
    return Cost(
        seconds=time.perf_counter() - started,
        megabytes=usage.ru_maxrss * PEAK_MEMORY_UNIT / MEGABYTE,
        processor_seconds=usage.ru_utime + usage.ru_stime,
    )


def typical(costs: Sequence[Cost]) -> Cost:
    """Return the median times, and the highest peak of memory."""
    seconds = statistics.median(each.seconds for each in costs)
    megabytes = max(each.megabytes for each in costs)
    processor_seconds = statistics.median(each.processor_seconds for each in costs)
    return Cost(seconds, megabytes, processor_seconds)


def in_rounds(*measures: Measure) -> list[list[Cost]]:
    """Return each measure's costs. They take turns, since a machine's speed drifts."""
    costs: list[list[Cost]] = [[] for _ in measures]
    for _ in range(ROUNDS):
        for measure, its_costs in zip(measures, costs, strict=True):
            its_costs.append(measure())
    return costs


def ratio(over: Sequence[Cost], under: Sequence[Cost], digits: int = 0) -> str:
    """Return the median of the rounds' ratios of time, and their range, as in "9x (8 to 11)"."""
    ratios = [one.seconds / other.seconds for one, other in zip(over, under, strict=True)]
    return spread(ratios, digits)


def spread(ratios: Sequence[float], digits: int) -> str:
    median = statistics.median(ratios)
    return f"{median:.{digits}f}x ({min(ratios):.{digits}f} to {max(ratios):.{digits}f})"


def show(rows: Iterable[Row]) -> None:
    """Print a table in Markdown, each row as soon as it is measured."""
    print("| What | Measured | Ratio |\n|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
