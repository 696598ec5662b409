"""The few cases that every candidate is given, because they are the likeliest to kill it.

There are some to begin with. Then each case joins them that kills a candidate which they had let
by. The entry is timed on each, so that a candidate which hangs can be stopped at once.
"""

import time
from collections.abc import Sequence

from golf import values
from golf.shorten.screen.cases import Marker, ScreenCase
from golf.shorten.screen.harness import Ask

FEWEST_AT_FIRST = 4  # cases, which reject nearly all that every case would
COST_AT_FIRST = 1500  # while the cases cost less than this in all, more may be added
MOST_KILLERS = 30  # since each variant that is found has paid for them all

SLOWDOWN = 4  # a candidate may take this many times as long as the entry
SPARE_SECONDS = 0.001  # on top of that, since the shortest times are too noisy to multiply
QUICK_SECONDS = 0.01  # a call that takes less is timed again, as one of many in a request
REPEATS = 10  # calls in that request, which spread its own cost


class Killers:
    """Keeps the killers. To time one, it has `ask_entry` call the entry's own `code`."""

    def __init__(self, code: str, ask_entry: Ask, marker: Marker) -> None:
        self._code = code
        self._ask_entry = ask_entry
        self._marker = marker
        self._cases: list[ScreenCase] = []

    def likeliest_first(self) -> list[ScreenCase]:
        return sorted(self._cases, key=_cost_of_a_kill)

    def begin_with(self, cases: Sequence[ScreenCase], can_cut_output: bool) -> bool:
        """Choose the first few among these. Return whether the entry is right on all of those."""
        chosen = _short_and_unalike(cases)
        if not all(map(self.add, chosen)):
            return False
        if can_cut_output:
            (own_reply,) = self._ask_entry([chosen[0].call_of(self._code)])
            if beginning := chosen[0].beginning_of(own_reply):
                self.add(beginning)
        return True

    def add(self, case: ScreenCase) -> bool:
        """Add a case, unless the entry itself fails on it. Return whether it is now among them."""
        if case in self._cases:
            return True
        seconds = self._time_on(case)
        if seconds is None:
            return False
        self._set_limit(case, seconds)
        if len(self._cases) == MOST_KILLERS:
            self._cases.remove(max(self._cases, key=_cost_of_a_kill))
        self._cases.append(case)
        return True

    def _set_limit(self, case: ScreenCase, seconds: float) -> None:
        """Set the case's limit, given the seconds of a request with one call of the entry.

        For a quick call, most of that time is the request's. A tighter limit is then tried out.
        """
        lax_limit = min(case.seconds, _limit_for(seconds))
        if seconds < QUICK_SECONDS and (each := self._time_on(case, REPEATS)):
            case.seconds = _limit_for(each)
            # A first call may be far slower than the rest, as when it imports a module.
            is_long_enough = self._time_on(case) is not None
            if is_long_enough:
                return
        case.seconds = lax_limit

    def _time_on(self, case: ScreenCase, repeats: int = 1) -> float | None:
        """Return the seconds that the entry takes for one call, or None if it is not right."""
        started = time.monotonic()
        reply, *_ = self._ask_entry([case.call_of(self._code)] * repeats)
        seconds = (time.monotonic() - started) / repeats
        return seconds if self._marker.is_right(self._code, case, reply) else None


def _short_and_unalike(cases: Sequence[ScreenCase]) -> list[ScreenCase]:
    """Return the shortest case for each of a few answers. If there are too few, any others."""
    by_answer: dict[str, ScreenCase] = {}
    for case in sorted(cases, key=lambda case: case.cost):
        by_answer.setdefault(values.encode(case.case.expected), case)
    chosen = []
    for case in dict.fromkeys([*by_answer.values(), *cases]):
        chosen.append(case)
        cost = sum(each.cost for each in chosen)
        if len(chosen) >= FEWEST_AT_FIRST and cost >= COST_AT_FIRST:
            break
    return chosen


def _cost_of_a_kill(case: ScreenCase) -> float:
    return case.cost / (1 + case.kills)


def _limit_for(own_seconds: float) -> float:
    return SLOWDOWN * own_seconds + SPARE_SECONDS
