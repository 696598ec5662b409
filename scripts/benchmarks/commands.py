"""Every golf command, on a small input, a large one, and one ten times the large.

Each is run once. The ratio is that of the last two, so 10x is growth in step with the input.
"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import workloads
from benchmarks.measuring import FAILURE, GOLF, SUCCESS, Cost, Row, compile_the_search, cost
from benchmarks.samples import FUNCTION
from benchmarks.workloads import SEARCH_SECONDS, Words

GROWTH = 10
FOUND_OR_NOT = (SUCCESS, FAILURE)


class Job(NamedTuple):
    """A command whose input has a size."""

    name: str
    prepare: Callable[[Path, int], Words]
    unit: str
    small: int
    large: int
    statuses: tuple[int, ...] = (SUCCESS,)
    time_limit: float | None = None  # its --seconds, if it works until they are up


# Ten times each large size is within golf's limits: 2,000 lines are nearly the 64 KiB of an entry.
JOBS = (
    Job("new", workloads.new, "cases", 10, 10_000),
    Job("check", workloads.check, "cases", 10, 10_000),
    Job("run", workloads.run, "cases", 10, 10_000),
    Job("submit", workloads.submit, "cases", 10, 10_000),
    Job("post", workloads.post, "cases", 10, 10_000),
    Job("add-case", workloads.add_case, "cases", 10, 10_000),
    Job("board", workloads.board, "entries", 3, 100),
    Job("show", workloads.show, "entries", 3, 1000),
    Job("standings", workloads.standings, "challenges", 2, 40),
    Job("diff", workloads.diff, "lines", 2, 200),
    Job("find", workloads.find, "rows", 10, 100, FOUND_OR_NOT),
    Job("shorten", workloads.shorten, "lines", 2, 200, FOUND_OR_NOT, SEARCH_SECONDS),
    Job("pack", workloads.pack, "lines", 20, 200, FOUND_OR_NOT, SEARCH_SECONDS),
    Job("simulate game", workloads.simulate_game, "games", 1000, 10**7),
    Job("simulate chinese", workloads.simulate_chinese, "games a series", 10, 100),
)
WITHOUT_A_SIZE = ("odds 9 7 Q", "odds --table", "languages", "completion bash")


def rows(folder: Path) -> Iterator[Row]:
    # Fill the caches that only a first run lacks.
    cost(GOLF, "check", FUNCTION)
    compile_the_search()

    for job in JOBS:
        yield from _rows_for(job, folder)
    for words in WITHOUT_A_SIZE:
        yield words, _described(cost(GOLF, *words.split())), ""


def _rows_for(job: Job, folder: Path) -> Iterator[Row]:
    small = _cost_at(job, job.small, folder)
    yield _row(job, job.small, small)
    large = _cost_at(job, job.large, folder)
    yield _row(job, job.large, large)
    largest = _cost_at(job, GROWTH * job.large, folder)
    yield _row(job, GROWTH * job.large, largest, _growth(large, largest))


def _cost_at(job: Job, size: int, folder: Path) -> Cost:
    """Return the cost of the command alone. Making its input is not timed."""
    with tempfile.TemporaryDirectory(dir=folder) as empty:
        words = job.prepare(Path(empty), size)
        return cost(GOLF, *words, statuses=job.statuses)


def _row(job: Job, size: int, measured: Cost, growth: str = "") -> Row:
    described = _described(measured)
    if job.time_limit is not None:
        overrun = measured.seconds - job.time_limit
        described += f", {overrun:+.1f} s against --seconds {job.time_limit:g}"
    return f"{job.name}, {size:,} {job.unit}", described, growth


def _described(measured: Cost) -> str:
    """Return a cost with its processor time, which a busy machine disturbs less."""
    return f"{measured}, {measured.processor_seconds:.2f} s of processor"


def _growth(before: Cost, after: Cost) -> str:
    time = after.seconds / before.seconds
    memory = after.megabytes / before.megabytes
    return f"{time:.1f}x time, {memory:.1f}x memory"
