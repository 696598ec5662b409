"""Timing a process's calls, without the time in which a busy machine gave it no core."""

from golf.sandbox.process import Process


class Stopwatch:
    """Times one worker's calls. It reads no clock: `waiting` adds to `seconds` as time passes."""

    def __init__(self, process: Process) -> None:
        self.seconds = 0.0  # that the call under way has taken
        self.longest_seconds = 0.0  # that any call of this request took
        self.slowest_call = 0  # the number of that call
        self._process = process
        self._excused = 0.0  # from the call under way
        self._starved = 0.0  # the process's total, when it was last asked

    def begin_request(self) -> None:
        self.longest_seconds = 0.0
        self.begin_call()

    def begin_call(self) -> None:
        self.seconds = 0.0
        self._excused = 0.0

    def end_call(self, number: int) -> None:
        if self.seconds > self.longest_seconds:
            self.longest_seconds = self.seconds
            self.slowest_call = number
        self.begin_call()

    def excuse_starving(self, most: float) -> float:
        """Take off the time in which the process waited for a core, up to `most` for one call.

        Return how long it has waited since this was last called. A budget forgives all of that,
        since the limit on one call is enough to bound it.
        """
        starved = self._process.starved_seconds() - self._starved
        self._starved += starved
        excused = min(starved, self.seconds, most - self._excused)
        self.seconds -= excused
        self._excused += excused
        return starved
