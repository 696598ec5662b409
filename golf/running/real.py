"""The runners that have the last word, since they run the entry as a golfer would."""

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from typing import NamedTuple

from golf.languages.python.installed import DRIVER, own_interpreter
from golf.languages.wire import Form, Reply, Verb
from golf.running.drivers import DriverRunner
from golf.running.folder import EntryFolder
from golf.running.limits import Budget
from golf.running.program import Program
from golf.running.runner import Lines, Runner, Share
from golf.running.waiting import wait_for
from golf.running.workers import Worker
from golf.sandbox import Command

MOST_CALLS_IN_A_FOOTER = 5000  # compilers are slow on a longer one, or refuse it

StartProcess = Callable[[Lines], AbstractContextManager[Worker]]


class Transcript(NamedTuple):
    """All that one real process showed."""

    reply: Reply
    stdout: str
    stderr: str


class ProcessRunner(Runner):
    """Each process is started with its calls, and ends with them."""

    is_real = True

    def __init__(self, program: Program, form: Form, budget: Budget, start: StartProcess) -> None:
        super().__init__(program, form, budget)
        self._start = start
        self._running = ExitStack()

    def transcript(self, line: str) -> Transcript:
        """Make one call, and return all that its process showed."""
        with self._start([line]) as worker:
            wait_for([worker], self.limits.seconds + self.start_seconds)
        return Transcript(worker.replies[0], worker.stdout, worker.stderr)

    def close(self) -> None:
        self._running.close()

    def _share_out(self, verb: Verb, pending: Share, lanes: int) -> list[Share]:
        """Give each process one call, or a row of them if they need no fresh state."""
        size = 1
        if verb == Verb.ALL:
            size = min(math.ceil(len(pending) / lanes), MOST_CALLS_IN_A_FOOTER)
        starts = range(0, len(pending), size)[:lanes]
        return [pending[start : start + size] for start in starts]

    def _set_to_work(self, verb: Verb, groups: Sequence[Lines]) -> list[Worker]:
        self.close()
        return [self._running.enter_context(self._start(lines)) for lines in groups]


class LaunchingRunner(DriverRunner):
    """Runs a program in a real process for each input, as `ProcessRunner` would, but sooner.

    To confine a process costs more than to start one. So a launcher is confined once, and starts
    them all. It takes requests as a driver does, but never touches the entry's code.
    """

    is_real = True

    def __init__(
        self, program: Program, budget: Budget, folder: EntryFolder, process: Command
    ) -> None:
        # It ignores PYTHON* variables, skips `site`, writes no bytecode, and uses UTF-8.
        launcher = own_interpreter().command("-ESBXutf8", DRIVER / "spawn.py")
        launching = replace(
            process,
            arguments=launcher.arguments + process.arguments,
            readable=launcher.readable + process.readable,
        )
        super().__init__(program, Form.PROGRAM, budget, folder, launching)
