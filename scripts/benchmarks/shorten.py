"""How many candidates `golf shorten` tries in each language, a second and in one check."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import GOLF, SUCCESS, Row, compile_the_search, cost
from benchmarks.samples import ENTRIES

SECONDS = 15


def rows(folder: Path) -> Iterator[Row]:
    compile_the_search()
    for language, name in sorted(_shortest_entries().items()):
        if subprocess.run([GOLF, "check", name], capture_output=True).returncode != SUCCESS:
            yield language, "not installed", ""
            continue
        check_seconds = cost(GOLF, "check", name).seconds
        rate = _candidates_tried(name) / SECONDS
        in_one_check = rate * check_seconds
        yield f"shorten {name}", f"{rate:,.0f} a second", f"{in_one_check:,.0f} in one check"


def _shortest_entries() -> dict[str, str]:
    """Return the name of each language's shortest bundled entry."""
    from golf.store.entries import Store

    shortest: dict[str, str] = {}
    for stored in sorted(Store([ENTRIES]).entries(), key=lambda stored: len(stored.code())):
        shortest.setdefault(stored.language.name, stored.full_name)
    return shortest


def _candidates_tried(name: str) -> int:
    shortening = [str(GOLF), "shorten", f"--seconds={SECONDS}", name]
    report = subprocess.run(shortening, capture_output=True, text=True).stdout
    tried = re.search(r"tried ([\d,]+) candidate", report)
    return int(tried[1].replace(",", "")) if tried else 0
