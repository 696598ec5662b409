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
CALLS_SHARE = 0.25  # the calls of all the repeats may take this share of the first run's time,
CALLS_SECONDS = 0.25  # or this long if that is more

Repeat = list[int]  # the positions of the cases that one process is given, in order


class FirstRun(NamedTuple):
    """What is known of the run in which an entry was right on every case."""

    case_count: int
    seconds: float
    shares_a_process: bool  # one process makes many calls, as it does of a function
    has_no_chance: bool  # that is proved, even of the order of its sets
    shuffler: Random


def usual_repeats(first_run: FirstRun) -> Sequence[Repeat]:
    """Return the repeats of a function or a program, where a case is one input."""
    if first_run.shares_a_process:
        return _there_and_back(first_run)
    if first_run.has_no_chance:
        return []
    # With many cases, the first run has already tossed any coin that all of them depend on.
    cases_each = first_run.case_count if first_run.case_count <= FEW_CASES else 1
    return one_case_each(first_run, REPEATS * cases_each)


def one_case_each(first_run: FirstRun, processes: int) -> Sequence[Repeat]:
    """Return the repeats for so many processes, which take the cases in turn."""
    return [[position] for position in islice(_shuffles(first_run), processes)]


def _there_and_back(first_run: FirstRun) -> Sequence[Repeat]:
    """Give each process some cases and then the same in reverse, to show what it remembers."""
    count = 1 if first_run.has_no_chance else REPEATS
    size = min(_cases_wanted(first_run), _cases_afforded(first_run, calls_each=2 * count))
    positions = _shuffles(first_run)
    shares = [list(islice(positions, size)) for _ in range(count)]
    return [share + share[::-1] for share in shares]


def _cases_wanted(first_run: FirstRun) -> int:
    """Return a few cases, or else enough for the repeats to try every case between them."""
    few = min(first_run.case_count, FEW_CASES)
    if first_run.has_no_chance:
        return few
    share = math.ceil(first_run.case_count / REPEATS)
    return min(max(few, share), MOST_CASES)


def _cases_afforded(first_run: FirstRun, calls_each: int) -> int:
    """Return how many cases there is time for, if each stands for so many calls."""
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
