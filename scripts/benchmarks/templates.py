"""The rows of the section `languages` for functions that are judged through a template.

A check of one should cost no more than its allowance: a Python function's check, one compile, five
starts of its interpreter, and the second that repeats may take.
"""

import subprocess
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.measuring import FAILURE, GOLF, Cost, Row, cost, in_rounds, ratio, typical
from benchmarks.samples import ENTRIES, FUNCTION

if TYPE_CHECKING:
    from golf.running.program import Program
    from golf.store.entries import Stored

STARTS = 5
REPEATING_SECONDS = 1


def rows(folder: Path) -> Iterator[Row]:
    """Yield a row for each bundled function in such a language, and one for a wrong copy of it."""
    from golf.store.entries import Store

    for stored in Store([ENTRIES]).entries():
        is_a_function = stored.metadata and stored.metadata.convention["form"] == "function"
        if stored.language.functions and is_a_function:
            yield from _rows_for(stored, folder)


def _rows_for(stored: "Stored", folder: Path) -> Iterator[Row]:
    from golf.challenges.blackjack.challenge import blackjack
    from golf.judging.judge import judge
    from golf.judging.options import Options
    from golf.sharing.post import example_page

    language = stored.language
    result = judge(stored.entry(), blackjack(), Options())
    if not result.program:
        yield language.name, "not installed", ""
        return
    whole = replace(result.program, code=example_page(result).program, is_stand_alone=True)
    right = folder / "right"
    right.write_bytes(stored.code())
    wrong = folder / "wrong"
    # Every such entry has one of these two numbers.
    wrong.write_bytes(stored.code().replace(b"52", b"53").replace(b"241", b"240"))

    check = partial(cost, GOLF, "check", "--language", language.id)
    allowed, of_right, of_wrong = in_rounds(
        partial(_allowance, whole), partial(check, right), partial(check, wrong, statuses=[FAILURE])
    )
    yield f"{language.name}, its allowance", f"{typical(allowed).seconds:.2f} s", ""
    for name, costs in {"a function": of_right, "a wrong one": of_wrong}.items():
        yield f"... {name}", f"{typical(costs).seconds:.2f} s", ratio(costs, allowed, digits=2)


def _allowance(whole: "Program") -> Cost:
    """Return the allowance of a function, which `whole` has inside its template."""
    from golf.running.workspace import Workspace

    # An interpreter is started with no code at all.
    program = whole if whole.language.compile else whole.emptied()
    with Workspace() as workspace:
        started = time.perf_counter()
        with workspace.prepare(program) as ready:
            process = ready.plan.process
            assert process
            for _ in range(STARTS):
                subprocess.run(process.arguments, input=b"", env=process.environment, check=True)
            seconds = time.perf_counter() - started
    return Cost(seconds + cost(GOLF, "check", FUNCTION).seconds + REPEATING_SECONDS)
