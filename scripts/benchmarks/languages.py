"""A check in each language that has a driver, against one unconfined process for each input.

The rows for languages that have a template follow, from `templates`.
"""

import random
import subprocess
import time
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks import templates
from benchmarks.measuring import (
    GOLF,
    ROOT,
    Cost,
    Row,
    cost,
    in_rounds,
    is_installed,
    ratio,
    typical,
    written,
)
from benchmarks.samples import ENTRIES

if TYPE_CHECKING:
    from golf.judging.result import Result
    from golf.languages.language import Language

WITH_DRIVERS = ("python2", "javascript", "ruby", "java", "jelly", "pyth", "05ab1e", "perl", "c")
# A sample of the inputs has at least so many, and takes at least so long.
SAMPLE_SIZE = 10
SAMPLE_SECONDS = 1


def rows(folder: Path) -> Iterator[Row]:
    from golf.languages import LANGUAGES

    examples = tomllib.loads((ROOT / "tests/examples.toml").read_text())
    for id in WITH_DRIVERS:
        if is_installed(id):
            yield from _rows_for(LANGUAGES[id], written(folder / "example", examples[id]))
        else:
            yield LANGUAGES[id].name, "not installed", ""
    yield from templates.rows(folder)


def _rows_for(language: "Language", example: Path) -> Iterator[Row]:
    from golf.challenges.blackjack.challenge import blackjack
    from golf.challenges.entry import Entry
    from golf.judging.judge import judge
    from golf.judging.options import Options

    passed = judge(Entry(example.read_bytes(), language), blackjack(), Options())
    stored = min((ENTRIES / language.id).glob(f"*{language.extensions[0]}"))
    check = partial(cost, GOLF, "check", "--language", language.id)
    baseline, of_example, of_stored = in_rounds(
        partial(_one_process_per_input, passed), partial(check, example), partial(check, stored)
    )
    yield f"{language.name}, one process per input", f"{typical(baseline).seconds:.1f} s", ""
    for name, costs in {"its example program": of_example, stored.stem: of_stored}.items():
        yield f"... {name}", f"{typical(costs).seconds:.2f} s", ratio(baseline, costs, digits=1)


def _one_process_per_input(passed: "Result") -> Cost:
    """Run a program unconfined on a sample of the inputs, and scale the time to all of them."""
    from golf.running.workspace import Workspace

    assert passed.program
    assert passed.usage
    cases = passed.task.cases
    with Workspace() as workspace, workspace.prepare(passed.program) as prepared:
        process = prepared.plan.process
        assert process
        started = time.perf_counter()
        count = 0
        while count < SAMPLE_SIZE or time.perf_counter() < started + SAMPLE_SECONDS:
            stdin, arguments = passed.usage.convention.program_input(random.choice(cases))
            subprocess.run(
                [*process.arguments, *arguments],
                input=stdin.encode(),
                capture_output=True,
                env={"LANG": "C.UTF-8", **process.environment},
                check=True,
            )
            count += 1
        seconds_each = (time.perf_counter() - started) / count
    return Cost(seconds_each * len(cases))
