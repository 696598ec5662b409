"""The quick runner: drivers that last, each of which makes many calls in one process."""

import math
from collections.abc import Sequence

from golf.languages.wire import Fact, Form, Outcome, Reply, Verb
from golf.running.folder import EntryFolder
from golf.running.limits import Budget, cores
from golf.running.program import Program
from golf.running.runner import GaveUp, Lines, Runner
from golf.running.waiting import wait_for
from golf.running.workers import Driver
from golf.sandbox import Command

START_SECONDS = 30  # for our own code, however busy the machine is


class NotStarted(GaveUp):
    """The driver could not load the entry, or find its function. `reply` says why."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.text)
        self.reply = reply


class DriverRunner(Runner):
    """Starts drivers as they are needed, loads the entry in each, and sends them its calls."""

    is_real = False

    def __init__(
        self, program: Program, form: Form, budget: Budget, folder: EntryFolder, command: Command
    ) -> None:
        super().__init__(program, form, budget)
        self._program = program
        self._folder = folder
        self._command = command
        self._function = ""
        self._drivers: list[Driver] = []
        self._warnings: list[str] = []

    def start(self) -> str:
        """Load the entry in one driver, and note its `facts`. Return the function's handle."""
        self._ready_drivers(1)
        return self._function

    def warnings(self) -> list[str]:
        """Return all that the interpreter has warned of so far."""
        self._collect_warnings()
        return self._warnings

    def release(self) -> None:
        """Close it, but leave a driver to the next entry if this one has left no trace in it."""
        self._collect_warnings()
        idle = [driver for driver in self._drivers if driver.is_alive and not driver.awaited]
        if idle and Fact.REUSABLE in self.facts:
            self._drivers.remove(idle[0])
            self._folder.keep_driver(self._command, idle[0])
        self.close()

    def close(self) -> None:
        self._collect_warnings()
        while self._drivers:
            self._drivers.pop().close()

    def _collect_warnings(self) -> None:
        for driver in self._drivers:
            self._warnings += driver.take_warnings()

    def _set_to_work(self, verb: Verb, groups: Sequence[Lines]) -> list[Driver]:
        drivers = self._ready_drivers(len(groups))
        for driver, lines in zip(drivers, groups, strict=True):
            driver.request(verb, lines)
        return drivers

    def _ready_drivers(self, count: int) -> list[Driver]:
        """Return so many drivers with the entry loaded, starting as many as are lacking."""
        for ended in [driver for driver in self._drivers if not driver.is_alive]:
            self._warnings += ended.take_warnings()
            self._drivers.remove(ended)
        running = len(self._drivers)
        if running < count:
            for _ in range(count - running):
                self._drivers.append(self._folder.driver(self._command, self._program.decoder))
            self._load(self._drivers[running:])
        return self._drivers[:count]

    def _load(self, drivers: Sequence[Driver]) -> None:
        """Load the entry, and define its function. docs/drivers.md has both replies' format."""
        reply = self._step(drivers, Verb.LOAD, self.form, START_SECONDS)
        if reply.outcome in (Outcome.TIMEOUT, Outcome.DIED):  # before it ran any of the entry
            raise GaveUp(reply.text or f"it did not start in {START_SECONDS} s")
        if reply.outcome == Outcome.READY and self.form == Form.FUNCTION:
            drivers_per_core = math.ceil(len(drivers) / cores())
            wanted = f"={self._program.interface.function}"  # just "=" if any name will do
            reply = self._step(drivers, Verb.DEFINE, wanted, self.limits.seconds * drivers_per_core)
            _facts, _, self._function = reply.text.partition("\n")
        if reply.outcome != Outcome.READY:
            raise NotStarted(reply)

    def _step(self, drivers: Sequence[Driver], verb: Verb, line: str, seconds: float) -> Reply:
        """Send the line to each driver. Return one reply, which is `READY` only if all are."""
        for driver in drivers:
            driver.request(verb, [line])
        wait_for(drivers, seconds)
        replies = [driver.replies[0] for driver in drivers]
        unready = [reply for reply in replies if reply.outcome != Outcome.READY]
        reply = unready[0] if unready else replies[0]
        if reply.outcome == Outcome.UNFIT:
            raise GaveUp(reply.text)
        if reply.outcome in (Outcome.READY, Outcome.NO_FUNCTION):
            facts, _, _function = reply.text.partition("\n")
            self.facts.update(fact for fact in Fact if fact in facts.split())
        return reply
