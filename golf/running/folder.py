"""A temporary folder that holds an entry and what is built from it."""

import stat
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from golf.errors import Refused
from golf.languages.files import SHIPPED
from golf.languages.plan import Job, Plan
from golf.languages.runtime import plan_for
from golf.languages.wire import Outcome
from golf.running.program import Program
from golf.running.replies import Decoder, without_folders
from golf.running.waiting import wait_for
from golf.running.workers import Driver, Script
from golf.sandbox import Command
from golf.sandbox.host import host
from golf.sandbox.process import could_reach
from golf.sandbox.temporary import remove_folder
from golf.verdict import Verdict


class EntryFolder:
    """Holds one entry after another, and keeps a driver for the next where it can.

    A driver may read only the folder that it was started for, so the two go together. Starting one
    costs more than judging a short entry.
    """

    def __init__(self, hidden: tuple[str, ...]) -> None:
        self.path = host().new_folder()
        self._hidden = hidden
        self._project_files = _project_files()
        self._idle_driver: Driver | None = None
        self._idle_command: Command | None = None

    def hold(self, program: Program) -> Plan:
        """Put the program in place of the last one, and build it. Raise Refused if that fails."""
        self._empty()
        entry = self.entry_file(program)
        try:
            entry.write_bytes(program.code)
        except OSError:
            host().check_room()
            raise
        job = Job(
            language=program.language,
            interpreter=program.interpreter,
            entry=entry,
            code=program.code,
            flags=program.flags,
            build=partial(self._build, program),
            interface=program.interface,
            engine=program.engine,
            is_stand_alone=program.is_stand_alone,
            hides_source=program.hides_source,
            is_endless=bool(program.enough),
            packages=program.packages,
            bundle=program.bundle,
        )
        return plan_for(job)

    def entry_file(self, program: Program) -> Path:
        """Return the entry's path. Its author's name for it is dropped, as it could carry data."""
        return self.path / f"entry{program.language.extensions[0]}"

    def confined(self, command: Command) -> Command:
        """Return the command, able to read the entry but not the judge or the challenge."""
        at_risk = [path for path in self._hidden if could_reach(command, path)]
        return replace(
            command,
            readable=(*command.readable, str(self.path)),
            hidden=(*command.hidden, *at_risk, *self._project_files),
        )

    def driver(self, command: Command, decoder: Decoder) -> Driver:
        """Return the driver that was kept, if this is its command, or else start one."""
        driver = self._idle_driver
        if not driver or command != self._idle_command:
            return Driver(self.confined(command), decoder)
        self._idle_driver = None
        driver.decoder = decoder
        return driver

    def keep_driver(self, command: Command, driver: Driver) -> None:
        """Hold on to a driver in which no entry has left a trace."""
        self._end_idle_driver()
        self._idle_driver = driver
        self._idle_command = command

    def close(self) -> None:
        self._end_idle_driver()
        remove_folder(self.path)

    def _empty(self) -> None:
        files = list(self.path.iterdir())
        if len(files) == 1:  # the last entry, and nothing that was built from it
            files[0].unlink()
        elif files:
            self.close()
            self.path = host().new_folder()

    def _end_idle_driver(self) -> None:
        if self._idle_driver:
            self._idle_driver.close()
        self._idle_driver = None

    def _build(self, program: Program, command: Command) -> None:
        """Run a compiler, which may write in the folder."""
        building = replace(command, writable=(str(self.path),))
        seconds = program.limits.build_seconds
        with closing(Script(self.confined(building), program.decoder)) as compiler:
            wait_for([compiler], seconds)
        (reply,) = compiler.replies
        if reply.outcome == Outcome.TIMEOUT:
            raise Refused(Verdict.TIMEOUT, f"it took over {seconds:g} s to compile")
        if reply.is_halt or reply.is_error:
            verdict = Verdict.LIMIT if reply.is_halt else Verdict.ERROR
            cause = reply.text
            if not compiler.stderr:  # some compilers write their errors to stdout
                cause = without_folders(program.language.errors.error_in(reply.printed)) or cause
            raise Refused(verdict, f"it does not compile: {cause}")
        _make_runnable(self.path)


def _make_runnable(folder: Path) -> None:
    """Mark a compiler's products as programs, which the sandbox does not let a linker do."""
    for product in folder.iterdir():
        mode = product.lstat().st_mode
        # The judge reads these, and flags could have had the compiler leave a link or a pipe.
        if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
            message = f"compiling it made {product.name}, which is not a plain file"
            raise Refused(Verdict.ERROR, message)
        product.chmod(stat.S_IRWXU)
        if stat.S_ISDIR(mode):
            _make_runnable(product)


def _project_files() -> tuple[str, ...]:
    """Return all of this project but its languages. It may lie among an interpreter's own files."""
    package = SHIPPED.parent
    parts = (*package.iterdir(), package.with_name("reference"))
    return tuple(str(part) for part in parts if part != SHIPPED)
