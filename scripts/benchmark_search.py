#!/usr/bin/env python3
"""Measure `golf find` against lynn/pysearch. docs/find.md gives the method.

FOLDER, or else GOLF_PYSEARCH, holds the peer's executables, each named for its table:
those in `EXHAUSTED` go through 12 bytes, and `ranks` both compiles the peer and runs it to 8
bytes. Each has the peer's default operators and literals to 99. A row that lacks one has no ratio.
"""

import argparse
import os
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import (
    FAILURE,
    GOLF,
    ROUNDS,
    SUCCESS,
    Cost,
    Row,
    compile_the_search,
    cost,
    show,
    typical,
)

TO_12_BYTES = ("--all", "--max-bytes=12", "--seconds=600")
# The arguments of `golf find` for each table. These are searched to the end.
EXHAUSTED = {
    "chess": ("n=80,78,66,82,81,75", "--goal=1,3,3,5,9,0", *TO_12_BYTES),
    "months": ("m=1..12", "--goal=3,0,3,2,3,2,3,3,2,3,2,3", *TO_12_BYTES),
    "roman": ("n=IVXLCDM", "--goal=1,5,10,50,100,500,1000", *TO_12_BYTES),
    "vowels": ("n=97..122", "--goal=" + ",".join("10001000100000100000100010"), *TO_12_BYTES),
}
TABLES = EXHAUSTED | {"ranks": ("n=1..13", "--goal=1..10,10,10,10")}
WITHOUT_FINDS = {"roman"}
# No formula fits this, and its many variables make the bank grow fastest.
HOPELESS = (
    *(f"{name}={n * n}..{n * n + 15}" for n, name in enumerate("abcdefgh")),
    "--goal=3,1,4,1,5,9,2,6,5,3,5,8,9,7,9,3",
    "--seconds=90",
)


def described(measured: Cost) -> str:
    wall = f"{measured.seconds:.1f} s wall"
    return f"{measured.processor_seconds:.1f} s ({wall}, {measured.megabytes:.0f} MB)"


class Contest(NamedTuple):
    """What one table cost us, and the peer if it has an executable for that."""

    ours: Cost
    theirs: Cost | None

    @property
    def ratio(self) -> float | None:
        if not self.theirs:
            return None
        return self.theirs.processor_seconds / self.ours.processor_seconds

    def row(self, what: str) -> Row:
        ours = described(self.ours)
        if not self.theirs:
            return what, f"{ours}; pysearch skipped", ""
        return what, f"{ours}; pysearch {described(self.theirs)}", f"{self.ratio:.1f}x"


def contest(table: str, peer: Path | None) -> Contest:
    """Time both on the table. They take turns, since a machine's speed drifts."""
    status = FAILURE if table in WITHOUT_FINDS else SUCCESS
    ours = []
    theirs = []
    for _ in range(ROUNDS):
        ours.append(cost(GOLF, "find", *TABLES[table], statuses=[status]))
        if peer and (peer / table).is_file():
            theirs.append(cost((peer / table).absolute()))
    return Contest(typical(ours), typical(theirs) if theirs else None)


def rows(peer: Path | None) -> Iterator[Row]:
    """Yield the table's rows. Times are of the processor, for the whole command."""
    compile_the_search()
    ratios = []
    for table in EXHAUSTED:
        result = contest(table, peer)
        if result.ratio:
            ratios.append(result.ratio)
        yield result.row(f"exhausting 12 bytes, `{table}`")
    if len(ratios) == len(EXHAUSTED):
        yield "their geometric mean", "", f"{statistics.geometric_mean(ratios):.1f}x"
    yield contest("ranks", peer).row("an 8-byte answer, with the peer's compile")
    peak = cost(GOLF, "find", *HOPELESS).megabytes
    yield "memory, 8 variables for 90 s", f"{peak:,.0f} MB", ""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    usual_peer = os.environ.get("GOLF_PYSEARCH") or None
    parser.add_argument("peer", nargs="?", type=Path, metavar="FOLDER", default=usual_peer)
    peer = parser.parse_args().peer
    if peer and not peer.is_dir():
        parser.error(f"{peer} is not a folder")
    show(rows(peer))


if __name__ == "__main__":
    main()
