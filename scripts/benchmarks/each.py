"""`golf check --each` on many candidates, against one check of the right one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import FAILURE, GOLF, Row, cost, in_rounds, ratio, typical, written
from benchmarks.samples import PROGRAM

COUNT = 1000
DECK = 52
# Each has an extension, and an entry with a gap. Of all numbers, only DECK is right there.
TEMPLATES = {
    "a function": (".py", "lambda a,b,c:(d:=21-a-b)<10 and {}-4*d-(a>d)-(b>d)-(c>d)"),
    "a function of any arguments": (
        ".py",
        "lambda*s:((d:=21-sum(s[:2]))<10)*({}-4*d-sum(c>d for c in s))",
    ),
    "a program": (".py", PROGRAM.replace(str(DECK), "{}")),
    "a JavaScript function": (".js", "(a,b,c)=>(d=21-a-b)<10&&{}-4*d-(a>d)-(b>d)-(c>d)"),
}


def rows(folder: Path) -> Iterator[Row]:
    for name, (extension, template) in TEMPLATES.items():
        right = written(folder / f"right{extension}", template.format(DECK))
        lines = [template.format(number) for number in range(COUNT)]
        candidates = written(folder / f"candidates{extension}", "\n".join(lines))
        single, many = in_rounds(
            partial(cost, GOLF, "check", right, runs=7),
            partial(cost, GOLF, "check", "--each", "--json", candidates, statuses=[FAILURE]),
        )
        yield f"--each on {COUNT:,} of {name}", str(typical(many)), ratio(many, single)
