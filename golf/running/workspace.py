"""The way to run an entry:

    with Workspace() as workspace, workspace.prepare(program) as prepared:
        replies = prepared.runner(form, tier).run(lines)

A tier is a driver, which makes many calls in one process, or else real processes.
"""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, Self, TypeVar

from golf.errors import Refused
from golf.languages import wire
from golf.languages.footers import Demonstration
from golf.languages.wire import Fact, Form, Outcome, Reply
from golf.running.driver import Driver, exchange, new_mark
from golf.running.folder import EntryFolder, one_process_per_input
from golf.running.limits import Budget, Progress, cores
from golf.running.program import Program
from golf.running.replies import Decoder, error_name
from golf.running.runner import DriverPool, GaveUp, NotStarted, Pool, ProcessPool, Runner
from golf.sandbox import Command, consent
from golf.verdict import Verdict

Item = TypeVar("Item")
Done = TypeVar("Done")


@dataclass(frozen=True)
class Tier:
    driver: Command | None = None

    def __str__(self) -> str:
        return "driver" if self.driver else "real"


REAL = Tier()


class Defined(NamedTuple):
    """What came of running an entry to find its function."""

    function: str = ""  # its handle, if there is one
    stop: Reply = Reply(Outcome.NO_FUNCTION)  # or else why not


class Transcript(NamedTuple):
    """All that one real process showed."""

    reply: Reply
    stdout: str
    stderr: str


class Workspace:
    """For one thread. It lends folders to entries, and so one's driver can serve the next."""

    def __init__(self, hidden: tuple[str, ...] = ()) -> None:
        self._hidden = hidden  # from every entry
        self._spare: list[EntryFolder] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        while self._spare:
            self._spare.pop().close()

    @contextmanager
    def prepare(self, program: Program) -> Iterator["Prepared"]:
        """Raises Refused if it does not compile."""
        with self._folder(program.is_trusted) as folder, ExitStack() as pools:
            yield Prepared(self, folder, program, pools)

    def start(self, command: Command, decoder: Decoder) -> Driver:
        """A driver that is sent its code, and so needs no entry on disk."""
        with self._folder(is_trusted=False) as folder:
            return folder.start(command, decoder)

    @contextmanager
    def _folder(self, is_trusted: bool) -> Iterator[EntryFolder]:
        """Lend a folder. No code is built or run without one, so this is where it is refused."""
        if not is_trusted:
            consent.check_may_run()
        folder = self._spare.pop() if self._spare else EntryFolder(self._hidden)
        try:
            yield folder
        finally:
            self._spare.append(folder)


class Prepared:
    """An entry that is on disk and built."""

    def __init__(
        self, workspace: Workspace, folder: EntryFolder, program: Program, pools: ExitStack
    ) -> None:
        self.program, self.plan = program, folder.hold(program)
        self._workspace, self._folder, self._pools = workspace, folder, pools
        self.facts: set[Fact] = set()  # what was learnt by defining its function, if that was done
        self._drivers: list[Driver] = []

    @cached_property
    def definition(self) -> Defined:
        if not self.plan.function_driver:
            return Defined(self.plan.function)
        pool = self._function_pool
        self.facts = pool.facts
        try:
            pool.ready(1)
        except NotStarted as stop:
            self._release(pool, self.plan.function_driver)
            return Defined(stop=stop.reply)
        except GaveUp as why:
            return Defined(stop=Reply(Outcome.UNFIT, str(why)))
        return Defined(pool.function)

    def tiers(self, form: Form) -> list[Tier]:
        """Quickest first."""
        plan = self.plan
        drivers = [plan.function_driver] if form == Form.FUNCTION else plan.program_drivers
        return [*(Tier(driver) for driver in drivers if driver and not self.program.enough), REAL]

    def runner(self, form: Form, tier: Tier | None = None, budget: Budget | None = None) -> Runner:
        """Raises Refused if a program does not compile. It and its calls may raise GaveUp."""
        tier = tier or self.tiers(form)[0]
        start_seconds = self.program.language.start_seconds if tier == REAL else 0
        pool, limits = self._pool(form, tier), self.program.limits
        if isinstance(pool, DriverPool) and form == Form.PROGRAM and tier != REAL:
            try:
                pool.ready(1)
            except NotStarted as stop:
                if self._fails_alike(stop.reply.text):
                    raise Refused(Verdict.ERROR, stop.reply.text) from stop
                raise
        return Runner(pool, form, limits, budget or Budget(math.inf), start_seconds)

    def transcript(self, form: Form, line: str) -> Transcript:
        program = self.program
        with self._process(form, [line]) as process:
            exchange([process], program.limits.seconds + program.language.start_seconds)
        (reply,) = process.replies
        return Transcript(reply, process.preamble + reply.printed, process.stderr)

    def warnings(self) -> list[str]:
        """Those of the interpreter, so far."""
        return [warning for driver in self._drivers for warning in driver.take_warnings()]

    def _fails_alike(self, cause: str) -> bool:
        """Whether a real process fails as a driver did when it compiled the program."""
        reply = self.transcript(Form.PROGRAM, wire.program_line("")).reply
        if not (reply.is_error and reply.text):
            return False
        return cause.startswith(reply.text) or error_name(cause) == error_name(reply.text) != ""

    @cached_property
    def _function_pool(self) -> DriverPool:
        assert self.plan.function_driver
        return self._driver_pool(Form.FUNCTION, self.plan.function_driver)

    def _pool(self, form: Form, tier: Tier) -> Pool:
        if form == Form.FUNCTION and tier.driver and tier.driver == self.plan.function_driver:
            return self._function_pool
        if tier.driver:
            return self._driver_pool(form, tier.driver)
        if form == Form.PROGRAM and self.plan.process and not self.program.enough:
            return self._driver_pool(form, one_process_per_input(self.plan.process))
        pool = ProcessPool(partial(self._process, form), self.facts & {Fact.SEEDED})
        self._pools.callback(pool.end_processes)
        return pool

    def _driver_pool(self, form: Form, command: Command) -> DriverPool:
        def start() -> Driver:
            self._drivers.append(self._folder.start(command, self.program.decoder))
            return self._drivers[-1]

        pool = DriverPool(self.program, form, start)
        self._pools.callback(self._release, pool, command)
        return pool

    def _release(self, pool: DriverPool, command: Command) -> None:
        if driver := pool.take_reusable():
            self._folder.keep(command, driver)
        pool.end_processes()

    @contextmanager
    def _process(self, form: Form, lines: Sequence[str]) -> Iterator[Driver]:
        """A function's stand-alone program for these calls, or a program on its one input."""
        program, mark = self.program, ""
        with ExitStack() as held:
            if form == Form.FUNCTION:
                calls, signature, watched = wire.calls_in(lines)
                function, mark = self.definition.function, new_mark()
                shown = Demonstration(program.code, function, signature, calls, watched, mark=mark)
                prepared = held.enter_context(self._workspace.prepare(program.stand_alone(shown)))
                command = prepared._reading(b"", ())
            else:
                command = self._reading(*wire.input_in(lines[0]))
            process = Driver(command, program.decoder, mark, program.enough)
            held.callback(process.close)
            process.expect(len(lines))
            yield process

    def _reading(self, stdin: bytes, arguments: Sequence[str]) -> Command:
        if not (process := self.plan.process):
            raise Refused(Verdict.ERROR, "with a header and a footer, it is not a program")
        file = self._folder.path / "stdin" if stdin else Path(os.devnull)
        file.write_bytes(stdin)
        process = replace(process, arguments=(*process.arguments, *arguments))
        return self._folder.confined(process.reading(file))


def side_by_side(
    items: Sequence[Item],
    work: Callable[[Item, Workspace], Done],
    new_workspace: Callable[[], Workspace],
    progress: Progress,
) -> Iterator[Done]:
    """In the order of `items`. Unlike an executor's, this pool's threads do not hold up Ctrl-C."""
    from multiprocessing.pool import ThreadPool  # slow to import, and one check needs none

    idle: SimpleQueue[Workspace] = SimpleQueue()

    def worked(item: Item) -> Done:
        workspace = idle.get()
        try:
            return work(item, workspace)
        finally:
            idle.put(workspace)

    with ExitStack() as workspaces, ThreadPool(cores()) as pool:
        for _ in range(cores()):
            idle.put(workspaces.enter_context(new_workspace()))
        progress(0, len(items))
        for count, done in enumerate(pool.imap(worked, items), 1):
            progress(count, len(items))
            yield done
