"""Making a hole's runs from single cases, as code.golf does from its files of them."""

from collections.abc import Sequence
from random import Random

from golf.challenges.breakdown import Breakdown, broken_down, run_of
from golf.conventions.shapes import BARE
from golf.values import Case


def runs_of_single_cases(
    cases: Sequence[Case], shuffler: Random
) -> tuple[list[Case], list[Breakdown]]:
    """Return the runs for these cases, and the breakdown of each.

    One run has every case. A second has them in reverse, so that no order passes by luck.
    """
    shuffled = shuffler.sample(cases, len(cases))
    orders = [shuffled, shuffled[::-1]] if len(cases) > 1 else [shuffled]
    runs = []
    breakdowns = []
    for order in orders:
        run = run_on(order)
        heights = [piece.count("\n") for piece in _pieces(order)]
        runs.append(run)
        breakdowns.append(broken_down(run, heights))
    return runs, breakdowns


def run_on(cases: Sequence[Case]) -> Case:
    """Return the run that is given these cases, with one argument for each."""
    arguments = [" ".join(map(BARE.write, case.args)) for case in cases]
    return run_of(arguments, "".join(_pieces(cases)).rstrip("\n"))


def as_text(case: Case) -> Case:
    """Return the case with its answers as they are printed."""
    return Case(case.args, BARE.write(case.expected), [BARE.write(other) for other in case.also])


def _pieces(cases: Sequence[Case]) -> list[str]:
    """Return what each case adds to the output. An empty answer adds nothing, not even a line."""
    answers = [BARE.write(case.expected) for case in cases]
    has_several_lines = any("\n" in answer for answer in answers)
    ending = "\n\n" if has_several_lines else "\n"
    return [answer + ending if answer else "" for answer in answers]
