"""Guessing which inputs some code would be slow on, since each slow call costs much of the time."""

import math
from collections import Counter
from collections.abc import Sequence

from golf import values
from golf.cases.generator.inputs import weight_of
from golf.values import Args, Case

HALTS_TO_BLAME = 2  # with one value for an argument, after which that value is not tried again


class Slowness:
    """Learns from the inputs on which the code had to be stopped.

    If such an input is heavier than every case, then nothing as heavy is tried again.
    If not, the code may hang on one argument that is not allowed, such as a base of 1.
    """

    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = cases
        self._too_heavy = math.inf
        self._halts = Counter[tuple[int, str]]()  # by an argument's position and its value

    def note_halt(self, args: Args) -> None:
        if all(weight_of(case.args) < weight_of(args) for case in self._cases):
            self._too_heavy = min(self._too_heavy, weight_of(args))
            return
        for position, argument in enumerate(args):
            if all(case.args[position] != argument for case in self._cases):
                self._halts[position, values.encode(argument)] += 1

    def rules_out(self, args: Args) -> bool:
        arguments = enumerate(map(values.encode, args))
        has_one_to_blame = any(self._halts[each] >= HALTS_TO_BLAME for each in arguments)
        return has_one_to_blame or weight_of(args) >= self._too_heavy
