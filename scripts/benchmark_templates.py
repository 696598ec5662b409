"""The benchmark's rows for functions that are judged through a template.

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

from measuring import GOLF, ROOT, Cost, Row, cost, in_rounds, ratio, typical

if TYPE_CHECKING:
    from golf.running.program import Program

STARTS = 5
REPEATING_SECONDS = 1


def rows(folder: Path, python_function: Path) -> Iterator[Row]:
    """Yield a row for each bundled function in such a language, and one for a wrong copy of it."""
    from golf.challenges.blackjack.challenge import blackjack
    from golf.judging.judge import judge
    from golf.judging.options import Options
    from golf.sharing.post import example_page
    from golf.store.entries import Store

    for stored in Store([ROOT / "golf/entries"]).entries():
        language = stored.language
        is_a_function = stored.metadata and stored.metadata.convention["form"] == "function"
        if not (language.functions and is_a_function):
            continue
        result = judge(stored.entry(), blackjack(), Options())
        if not result.program:
            yield language.name, "not installed", ""
            continue
        right, wrong = folder / "right", folder / "wrong"
        right.write_bytes(stored.code())
        wrong.write_bytes(stored.code().replace(b"52", b"53").replace(b"241", b"240"))
        whole = replace(result.program, code=example_page(result).program, is_stand_alone=True)
        check = partial(cost, GOLF, "check", "--language", language.id)
        costs = in_rounds(
            {
                "allowance": partial(_allowance, whole, python_function),
                "a function": partial(check, right),
                "a wrong one": partial(check, wrong, status=1),
            }
        )
        allowance = costs.pop("allowance")
        yield f"{language.name}, its allowance", f"{typical(allowance).seconds:.2f} s", ""
        for name, rounds in costs.items():
            yield f"... {name}", f"{typical(rounds).seconds:.2f} s", ratio(rounds, allowance, 2)


def _allowance(whole: "Program", python_function: Path) -> Cost:
    """`whole` is a function inside its template. An interpreter is started with no code at all."""
    from golf.running.workspace import Workspace

    program = whole if whole.language.compile else whole.emptied()
    with Workspace() as workspace:
        started = time.perf_counter()
        with workspace.prepare(program) as ready:
            process = ready.plan.process
            assert process
            for _ in range(STARTS):
                subprocess.run(process.arguments, input=b"", env=process.environment, check=True)
            seconds = time.perf_counter() - started
    return Cost(seconds + cost(GOLF, "check", python_function).seconds + REPEATING_SECONDS, 0)
