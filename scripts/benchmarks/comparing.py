"""A check that is compared with a stored entry, against one on the pasted cases alone."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import (
    GOLF,
    Cost,
    Row,
    cost,
    in_rounds,
    is_installed,
    ratio,
    typical,
    written,
)
from benchmarks.samples import DIGIT_SUM

DIGITS = "16 -> 7\n942 -> 15\n1325 -> 11\n4 -> 4\n"
WORDS = '"to be or" -> "or be to"\n"golf" -> "golf"\n"a bc d ef" -> "ef d bc a"\n'
TERMS = "1 -> 1\n2 -> 1\n7 -> 13\n12 -> 144\n"
SLOW_TERM = "f=lambda n:n<3or f(n-1)+f(n-2)"


class Pair(NamedTuple):
    """Two entries that pass the same cases."""

    language: str
    cases: str
    stored: str
    checked: str


PAIRS = {
    "Python, on a number": Pair("python", DIGITS, "lambda n:sum(map(int,str(n)))", DIGIT_SUM),
    "Python, on words": Pair(
        "python",
        WORDS,
        "lambda s:' '.join(reversed(s.split()))",
        "lambda s:' '.join(s.split()[::-1])",
    ),
    "Python, with slow sides": Pair("python", TERMS, f"{SLOW_TERM}+0", SLOW_TERM),
    "Python, with a difference": Pair("python", DIGITS, DIGIT_SUM, f"{DIGIT_SUM}+(n==77)"),
    "JavaScript": Pair(
        "javascript", DIGITS, "n=>eval([...n+''].join`+`)", "f=n=>n&&n%10+f(n/10|0)"
    ),
    "C": Pair("c", DIGITS, "f(n){return n?f(n/10)+n%10:0;}", "f(n){return n?n%10+f(n/10):0;}"),
    "Java": Pair(
        "java",
        DIGITS,
        'n->(n+"").chars().map(c->c-48).sum()',
        'n->(n+"").chars().map(c->c%48).sum()',
    ),
    "Bash": Pair(
        "bash",
        DIGITS,
        "echo $[`sed 's/./+&/g'<<<$1`]",
        "for((n=$1;n;n/=10)){((s+=n%10));};echo $s",
    ),
    "05AB1E": Pair("05ab1e", DIGITS, "SO", "S0+O"),
}


def rows(folder: Path) -> Iterator[Row]:
    for number, (name, pair) in enumerate(PAIRS.items()):
        if is_installed(pair.language):
            yield from _rows_for(name, pair, folder / str(number))
        else:
            yield name, "not installed", ""


def _rows_for(name: str, pair: Pair, folder: Path) -> Iterator[Row]:
    home = folder / "challenge"
    cost(GOLF, "new", home, "--cases", written(folder / "cases.txt", pair.cases))
    options = ("--challenge", home, "--language", pair.language)
    cost(GOLF, "submit", *options, "-e", pair.stored)
    check = partial(cost, GOLF, "check", *options, "-e", pair.checked)

    def first_check() -> Cost:
        # Any change to a challenge's settings makes its oracle answer anew.
        with (home / "golf.toml").open("a") as settings:
            settings.write(f"# {time.time()}\n")
        return check()

    alone, first, later = in_rounds(
        partial(check, "--cases-only", runs=3), first_check, partial(check, runs=3)
    )
    yield f"{name}, on its cases alone", f"{typical(alone).seconds:.2f} s", ""
    for label, costs in {"the first comparison": first, "a later one": later}.items():
        yield f"... {label}", f"{typical(costs).seconds:.2f} s", ratio(costs, alone, digits=2)
