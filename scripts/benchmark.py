#!/usr/bin/env python3
"""Measure speed and memory as ratios from one run. docs/performance.md gives the method."""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import (
    arc,
    board,
    commands,
    comparing,
    each,
    hole,
    languages,
    own,
    peer,
    posts,
    reading,
    shorten,
    slow,
)
from benchmarks.measuring import Row, enter_environment, show

# Those that import least come first, since a child's peak memory starts from its parent's.
SECTIONS = {
    "commands": commands.rows,
    "reading": reading.rows,
    "posts": posts.rows,
    "each": each.rows,
    "slow": slow.rows,
    "board": board.rows,
    "shorten": shorten.rows,
    "own": own.rows,
    "hole": hole.rows,
    "comparing": comparing.rows,
    "peer": peer.rows,
    "languages": languages.rows,
}


def rows(wanted: Sequence[str], arc_solutions: Path | None) -> Iterator[Row]:
    """Yield the rows of all that was asked for. If nothing was, every section is run."""
    if arc_solutions:
        yield from arc.rows(arc_solutions)
    elif not wanted:
        wanted = list(SECTIONS)
    for name, section in SECTIONS.items():
        if name in wanted:
            with tempfile.TemporaryDirectory() as folder:
                yield from section(Path(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument(
        "--arc",
        type=Path,
        metavar="FOLDER",
        help="ARC tasks in inputs/taskNNN.json, with their solutions in submission/taskNNN.py",
    )
    options = parser.parse_args()
    for name in options.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section {name}")
    enter_environment()
    show(rows(options.sections, options.arc))


if __name__ == "__main__":
    main()
