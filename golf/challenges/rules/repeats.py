"""The runs that tell a pass from luck. Each is made in a new process.

An entry that is right by the toss of a coin survives 16 repeats once in 65,536 times.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

REPEATS = 16
FEW_CASES = 32  # so few can all be in every repeat
MOST_CASES = 256  # in one repeat, since a function's calls are written out and compiled
# The calls of all the repeats may take this share of the first run's time, or CALLS_SECONDS if
# that is more.
CALLS_SHARE = 0.25
CALLS_SECONDS = 0.25

Repeat = list[int]  # the positions of the cases that one process is given, in order


class FirstRun(NamedTuple):
    """What is known of the run in which an entry was right on every case."""

    case_count: int
    seconds: float
    shares_a_process: bool  # one process makes many calls, as it does of a function
    is_deterministic: bool  # provably, down to the order of its sets
    shuffler: Random


def usual_repeats(first_run: FirstRun) -> Sequence[Repeat]:
    """Return the repeats of a function or a program, where a case is one input."""
    if first_run.shares_a_process:
        return _there_and_back(first_run)
    if first_run.is_deterministic:
        return []
    # With many cases, bad luck would nearly always have failed one already, so 16 more will do.
    if first_run.case_count > FEW_CASES:
        return one_case_each(first_run, REPEATS)
    return one_case_each(first_run, REPEATS * first_run.case_count)


def one_case_each(first_run: FirstRun, processes: int) -> Sequence[Repeat]:
    """Return the repeats for this many processes, which take the cases in turn."""
    return [[position] for position in islice(_shuffles(first_run), processes)]


def _there_and_back(first_run: FirstRun) -> Sequence[Repeat]:
    """Give each process some cases and then the same in reverse, to show what it remembers."""
    count = 1 if first_run.is_deterministic else REPEATS
    size = min(_cases_wanted(first_run), _cases_afforded(first_run, calls_each=2 * count))
    positions = _shuffles(first_run)
    batches = [list(islice(positions, size)) for _ in range(count)]
    return [batch + batch[::-1] for batch in batches]


def _cases_wanted(first_run: FirstRun) -> int:
    """Return a few cases, or else enough for the repeats to try every case between them."""
    few = min(first_run.case_count, FEW_CASES)
    if first_run.is_deterministic:
        return few
    enough = math.ceil(first_run.case_count / REPEATS)
    return min(max(few, enough), MOST_CASES)


def _cases_afforded(first_run: FirstRun, calls_each: int) -> int:
    """Return how many cases there is time for, if each stands for `calls_each` calls."""
    if not first_run.seconds:
        return first_run.case_count
    seconds = max(CALLS_SHARE * first_run.seconds, CALLS_SECONDS)
    seconds_for_a_call = first_run.seconds / first_run.case_count
    return max(1, int(seconds / (calls_each * seconds_for_a_call)))


def _shuffles(first_run: FirstRun) -> Iterator[int]:
    """Yield the positions of the cases in one shuffled order after another, for ever."""
    drawn = min(first_run.case_count, REPEATS * MOST_CASES)  # no repeats can use more
    while True:
        yield from first_run.shuffler.sample(range(first_run.case_count), drawn)
