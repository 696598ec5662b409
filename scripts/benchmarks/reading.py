"""`golf new` on a pasted block and on a spreadsheet, at two sizes and past the limit."""

import itertools
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import GOLF, REFUSAL, SUCCESS, Cost, Row, cost, in_rounds, ratio, typical

# A line of each kind of file, with gaps for two arguments and an answer.
LINES = {"block.txt": "{}, {} -> {}\n", "sheet.csv": "{},{},{}\n"}


def rows(folder: Path) -> Iterator[Row]:
    homes = (folder / f"challenge{number}" for number in itertools.count())

    def new_from(cases: Path, status: int) -> Cost:
        return cost(GOLF, "new", next(homes), "--cases", cases, statuses=[status])

    for name in LINES:
        small, large, refused = in_rounds(
            partial(new_from, cases_file(folder, name, 10_000), SUCCESS),
            partial(new_from, cases_file(folder, name, 100_000), SUCCESS),
            partial(new_from, cases_file(folder, name, 1_000_000), REFUSAL),
        )
        yield f"{name}, 10,000 cases", str(typical(small)), ""
        yield "100,000 cases, against 10,000", str(typical(large)), ratio(large, small, digits=1)
        yield "refusing 1,000,000", str(typical(refused)), ratio(refused, small, digits=1)


def cases_file(folder: Path, name: str, count: int) -> Path:
    """Write so many cases in the kind of file that has this name in LINES, and return its path."""
    path = folder / f"{count}{name}"
    with path.open("w") as file:  # line by line, to keep this process small
        for number in range(count):
            file.write(LINES[name].format(number, number % 13, number**2))
    return path
