"""A program that is on disk and built, and the runners that it can have."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from golf.errors import Refused
from golf.languages import wire
from golf.languages.footers import Demonstration
from golf.languages.wire import Fact, Form, Outcome, Reply
from golf.running.bare import bare
from golf.running.drivers import DriverRunner, NotStarted
from golf.running.folder import EntryFolder
from golf.running.limits import Budget
from golf.running.program import Definition, Program
from golf.running.read_once import reading_once
from golf.running.real import LaunchingRunner, ProcessRunner, StartProcess, Transcript
from golf.running.runner import GaveUp, Lines, Runner
from golf.running.workers import EndlessScript, Script, StandAlone, Worker, new_mark
from golf.running.wrapped import BundledFunctions, LastingRunner, WrappedFunction, started_afresh
from golf.sandbox import Command
from golf.verdict import Verdict

log = logging.getLogger(__name__)

NO_STDIN = Path(os.devnull)

Prepare = Callable[[Program], AbstractContextManager["Prepared"]]


class Prepared:
    """A built program, which offers runners and closes them when it is closed itself.

    `Workspace.prepare` makes one, and passes itself as `prepare`. That is used to build the whole
    programs in which a function is called.
    """

    def __init__(
        self, program: Program, folder: EntryFolder, budget: Budget, prepare: Prepare
    ) -> None:
        self.program = program
        self.plan = folder.hold(program)
        self._folder = folder
        self._hidden_source = b""
        if program.hides_source:  # it has been built, so each process can get a copy to read once
            self._hidden_source = _taken_away(folder.entry_file(program))
        self._budget = budget
        self._prepare = prepare
        self._driver_runners: list[DriverRunner] = []
        self._held = ExitStack()
        self._function_driver: DriverRunner | None = None
        if self.plan.function_driver:
            self._function_driver = self._driver_runner(Form.FUNCTION, self.plan.function_driver)
        self._wrapped: WrappedFunction | None = None
        if self.plan.has_template:
            self._wrapped = self._in_template()

    def close(self) -> None:
        self._held.close()

    @cached_property
    def definition(self) -> Definition:
        """The entry's function. Where there is a driver or a template, the entry is run for it."""
        if self._wrapped:
            return self._wrapped.check()
        if not self._function_driver:
            return Definition(self.plan.function)
        try:
            return Definition(self._function_driver.start())
        except NotStarted as stop:
            self._function_driver.release()
            if stop.reply.outcome == Outcome.NO_FUNCTION:
                return Definition()
            return Definition(failure=stop.reply)
        except GaveUp as stop:
            return Definition(failure=Reply(Outcome.UNFIT, stop.reason))

    @property
    def facts(self) -> set[Fact]:
        """What was learnt by asking for the `definition`, if that has been done."""
        if self._wrapped:
            return self._wrapped.facts
        return self._function_driver.facts if self._function_driver else set()

    def drivers(self, form: Form) -> Iterator[Runner]:
        """Yield the quick runners, quickest first. Each is started only when it is asked for.

        Raise Refused if the program does not compile.
        """
        if form == Form.FUNCTION and self._wrapped:
            yield self._held.enter_context(closing(LastingRunner(self._wrapped, self._budget)))
            return
        if self.program.needs_own_process:
            return
        if form == Form.FUNCTION:
            if self._function_driver:
                yield self._function_driver
            return
        for command in self.plan.program_drivers:
            runner = self._driver_runner(Form.PROGRAM, command)
            if self._has_loaded(runner):
                yield runner
            runner.release()

    def real(self, form: Form) -> Runner:
        """Return the runner that uses real processes. It starts none until it is called."""
        if form == Form.PROGRAM and self.plan.process and not self.program.needs_own_process:
            launcher = LaunchingRunner(self.program, self._budget, self._folder, self.plan.process)
            return self._kept_open(launcher)
        return self.direct(form)

    def direct(self, form: Form) -> ProcessRunner:
        """Return a real runner with no launcher, which is the quickest for a single call."""
        start: StartProcess = self._start_script
        if form == Form.FUNCTION and self._wrapped:
            start = partial(started_afresh, self._wrapped)
        elif form == Form.FUNCTION:
            start = self._start_stand_alone
        runner = ProcessRunner(self.program, form, self._budget, start)
        self._held.callback(runner.close)
        return runner

    def runners(self, form: Form) -> Iterator[Runner]:
        """Yield the drivers, quickest first, and then the runner that uses real processes."""
        yield from self.drivers(form)
        yield self.real(form)

    def transcript(self, form: Form, line: str) -> Transcript:
        """Make one call in a real process, and return all that it showed."""
        return self.direct(form).transcript(line)

    def warnings(self) -> list[str]:
        """Return all that the interpreter has warned of so far."""
        return [warning for runner in self._driver_runners for warning in runner.warnings()]

    def command_on_a_pipe(self) -> Command:
        """Return the confined command that runs it as a program, for a caller to write to."""
        assert self.plan.process
        return self._folder.confined(self.plan.process)

    def command(self, stdin: Path = NO_STDIN, arguments: Sequence[str] = ()) -> Command:
        """Return the confined command that runs it as a program, on this input."""
        process = self.plan.process
        if not process:
            raise Refused(Verdict.ERROR, "with a header and a footer, it is not a program")
        engine = self.program.engine_settings
        if terminator := engine.argument_terminator:  # this engine reads its arguments from stdin
            if engine.is_given_a_record and not arguments:
                arguments = [""]
            records = "".join(argument + terminator for argument in arguments)
            process = replace(process, stdin=os.fsencode(records))
        else:
            process = replace(process, arguments=(*process.arguments, *arguments))
        if self.program.is_bare:
            process = bare(process, self.program.language.id)
        if process.stdin is None:
            process = process.reading(stdin)
        return self._folder.confined(process)

    def _in_template(self) -> WrappedFunction:
        """Return the entry as a function inside its language's template."""
        if self.program.bundle:
            return BundledFunctions(self.program, self.plan, self.command_on_a_pipe())
        wrapped = WrappedFunction(self.program, self.plan, self._built)
        self._held.callback(wrapped.close)
        if self.program.language.compile:
            # The rules are offered only those of the runtime's signatures that compile.
            self.plan = replace(self.plan, signatures=wrapped.signatures)
        return wrapped

    def _built(self, whole: Program) -> Command:
        """Build a function with its template, and return the command that runs the two."""
        return self._held.enter_context(self._prepare(whole)).command_on_a_pipe()

    def _has_loaded(self, runner: DriverRunner) -> bool:
        """Start a program's driver. Raise Refused if the fault is the program's own."""
        try:
            runner.start()
        except NotStarted as stop:
            real = self.transcript(Form.PROGRAM, wire.program_line("")).reply
            if _is_the_same_error(stop.reply, real):
                raise Refused(Verdict.ERROR, stop.reply.text) from stop
            log.info("only the driver cannot compile it: %s", stop.reason)
            return False
        except GaveUp as stop:
            log.info("the driver did not start: %s", stop.reason)
            return False
        return True

    def _driver_runner(self, form: Form, command: Command) -> DriverRunner:
        runner = DriverRunner(self.program, form, self._budget, self._folder, command)
        return self._kept_open(runner)

    def _kept_open(self, runner: DriverRunner) -> DriverRunner:
        self._driver_runners.append(runner)
        self._held.callback(runner.release)
        return runner

    @contextmanager
    def _start_script(self, lines: Lines) -> Iterator[Worker]:
        """Start it on one input."""
        (line,) = lines
        program = self.program
        stdin, arguments = wire.input_in(line)
        with ExitStack() as held:
            stdin_file = held.enter_context(self._file_holding(stdin))
            command = self.command(stdin_file, arguments)
            if program.hides_source:
                entry = self._folder.entry_file(program)
                command = held.enter_context(reading_once(command, entry, self._hidden_source))
            if program.enough:
                traits = program.language.traits
                script: Script = EndlessScript(command, program.decoder, program.enough, traits)
            else:
                script = Script(command, program.decoder)
            yield held.enter_context(closing(script))

    @contextmanager
    def _start_stand_alone(self, lines: Lines) -> Iterator[Worker]:
        """Build a whole program that makes these calls of the function, and start it."""
        calls, signature, watched = wire.calls_in(lines)
        function = self.definition.function
        mark = new_mark()
        calling = Demonstration(self.program.code, function, signature, calls, watched, mark=mark)
        with self._prepare(self.program.stand_alone(calling)) as whole:
            worker = StandAlone(whole.command(), self.program.decoder, mark, len(lines))
            with closing(worker):
                yield worker

    @contextmanager
    def _file_holding(self, stdin: bytes) -> Iterator[Path]:
        """Yield a file for one process's stdin. Others may be under way, each with its own."""
        if not stdin:
            yield NO_STDIN
            return
        file = self._folder.path / f"stdin-{new_mark()}"
        file.write_bytes(stdin)
        try:
            yield file
        finally:
            file.unlink()


def _taken_away(file: Path) -> bytes:
    """Remove the file, and return what it held."""
    content = file.read_bytes()
    file.unlink()
    return content


def _is_the_same_error(from_driver: Reply, real: Reply) -> bool:
    """Return whether a real process failed as the driver did, by the error's type or its text."""
    if not (real.is_error and real.text):
        return False
    if real.error_type and real.error_type == from_driver.error_type:
        return True
    return from_driver.text.startswith(real.text)
