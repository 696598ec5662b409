"""The benchmark's rows for `golf shorten`: candidates tried in the time of one check."""

import re
import subprocess
from collections.abc import Iterator

from measuring import GOLF, ROOT, Row, cost

SECONDS = 15


def rows() -> Iterator[Row]:
    """Yield a row for the shortest bundled entry of each language that is installed."""
    from golf.store.entries import Store

    shortest: dict[str, str] = {}
    for stored in sorted(Store([ROOT / "golf/entries"]).entries(), key=lambda it: len(it.code())):
        shortest.setdefault(stored.language.name, stored.full_name)

    cost(GOLF, "find", "n=1", "--goal=1")  # compiles the search, if that is needed
    for language, name in sorted(shortest.items()):
        if subprocess.run([GOLF, "check", name], capture_output=True).returncode:
            yield language, "not installed", ""
            continue
        check = cost(GOLF, "check", name).seconds
        shortening = [str(GOLF), "shorten", f"--seconds={SECONDS}", name]
        report = subprocess.run(shortening, capture_output=True, text=True).stdout
        tried = re.search(r"tried ([\d,]+) candidate", report)
        rate = int(tried[1].replace(",", "")) / SECONDS if tried else 0
        yield f"shorten {name}", f"{rate:,.0f} a second", f"{rate * check:,.0f} in one check"
