"""Choosing the few cases that best tell one convention from another."""

from collections.abc import Sequence
from typing import NamedTuple

from golf import values
from golf.values import Case, Value

# Positions of cases, in stages. Only a convention that is right on one stage is asked the next.
Probes = Sequence[Sequence[int]]

STAGES = (slice(0, 1), slice(1, 3), slice(3, 8))  # the first alone rules out most conventions
CONSIDERED = 24  # cases from the start, and as many again from all over
TELLING_LENGTH = 12  # a longer input says no more, and may take an entry longer


class Merit(NamedTuple):
    """How well a case tells conventions apart. Earlier fields count for more."""

    has_distinct_arguments: bool  # so their order shows
    has_lopsided_arguments: bool  # so their spelling shows
    needs_work: bool  # its answer is neither nothing nor one of the arguments
    brevity: int  # minus the length of its input


def telling_cases(cases: Sequence[Case]) -> Probes:
    """Return the probes: the best case for each different answer, and then the others by merit."""
    from_the_start = range(min(CONSIDERED, len(cases)))
    from_all_over = range(0, len(cases), len(cases) // CONSIDERED + 1)
    considered = dict.fromkeys([*from_the_start, *from_all_over])
    by_merit = sorted(considered, key=lambda position: _merit(cases[position]), reverse=True)
    best_for_answer: dict[str, int] = {}
    for position in by_merit:
        best_for_answer.setdefault(values.encode(cases[position].expected), position)
    ranked = list(dict.fromkeys([*best_for_answer.values(), *by_merit]))
    return [ranked[stage] for stage in STAGES if ranked[stage]]


def _merit(case: Case) -> Merit:
    written = [values.encode(argument) for argument in case.args]
    return Merit(
        has_distinct_arguments=len(set(written)) == len(written),
        has_lopsided_arguments=all(map(_is_lopsided, case.args)),
        needs_work=bool(case.expected) and case.expected not in case.args,
        brevity=-max(TELLING_LENGTH, len("".join(written))),
    )


def _is_lopsided(value: Value) -> bool:
    """Return whether it changes when reversed, and so has several items, digits or characters."""
    written = value if isinstance(value, list | str) else str(value)
    return written != written[::-1]
