"""Code, and all that it takes to run it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from golf.languages.footers import Demonstration
from golf.languages.language import Engine, Language, is_found
from golf.languages.plan import Bundle, Interface, Interpreter
from golf.languages.runtime import runtime_of
from golf.languages.wire import Reply
from golf.running.limits import Limits
from golf.running.replies import Decoder

LEAST_START = 1.0  # seconds, where a file gives none; a compiled program's start cannot be measured

# It is shown what an endless program has printed so far. It returns the part that counts, once
# that is all there, and None until then.
Enough = Callable[[str], str | None]


class Definition(NamedTuple):
    """What came of running an entry to find its function."""

    function: str = ""  # its handle, if there is one
    failure: Reply | None = None  # why it did not get to the end; None if it just has no function


@dataclass(frozen=True)
class Program:
    """Code, with its interpreter and the conditions under which it is to run."""

    code: bytes
    language: Language
    interpreter: Interpreter
    flags: tuple[str, ...] = ()
    interface: Interface = Interface()
    engine: str = ""
    limits: Limits = Limits()
    packages: tuple[str, ...] = ()
    is_stand_alone: bool = False  # it is a function with a header and a footer that call it
    enough: Enough | None = None  # only for a program that never ends
    is_trusted: bool = False  # it may run even where it cannot be confined
    hides_source: bool = False  # it must not be able to read its own file
    is_bare: bool = False  # it must not be able to call other programs
    measured_start: float | None = None  # its `start_seconds`, where its language's file has none
    bundle: Bundle | None = None  # other versions of the code, to be built in its place

    @property
    def start_seconds(self) -> float:
        """What each real process is allowed for its interpreter's start, on top of the limits."""
        declared = self.language.interpreter.start_seconds
        if declared is not None:
            return declared
        return self.measured_start or LEAST_START

    @property
    def may_read_stdin(self) -> bool:
        syntax = self.language.syntax
        if self.flags:  # which may have the interpreter read it, as Raku's -n does
            return True
        if not syntax.reads_arguments:  # then `reads_stdin` is a guess, which must rule nothing out
            return True
        return is_found(syntax.reads_stdin, self.code)

    @property
    def may_read_arguments(self) -> bool:
        pattern = self.language.syntax.reads_arguments
        if not self.language.traits.takes_arguments:
            return False
        if not pattern:  # then nothing in the code can rule it out
            return True
        return is_found(pattern, self.code)

    @property
    def needs_own_process(self) -> bool:
        """Whether each run must be started and watched by the judge itself, and by no driver."""
        # The sandbox can allow this folder only to the process that it confines, and to no child.
        reads_proc_self = any(path.startswith("/proc/self") for path in self.interpreter.readable)
        return bool(self.enough) or self.hides_source or self.is_bare or reads_proc_self

    @property
    def engine_settings(self) -> Engine:
        """What the language's file says of its engine. The usual engine has no settings."""
        return self.language.engines.get(self.engine, Engine())

    @property
    def decoder(self) -> Decoder:
        # A quine's output is compared byte for byte, even where it is not UTF-8.
        undecodable = "surrogateescape" if self.hides_source else "replace"
        return Decoder(
            self.limits, self.language.errors, undecodable, self.engine_settings.line_end
        )

    def also_reading(self, paths: Sequence[str]) -> "Program":
        """Return the program, able to read these too."""
        readable = (*self.interpreter.readable, *paths)
        return replace(self, interpreter=replace(self.interpreter, readable=readable))

    def emptied(self) -> "Program":
        """Return a program with no code, which shows what its interpreter does by itself."""
        return replace(self, code=b"", flags=(), is_stand_alone=False, enough=None)

    def stand_alone(self, calling: Demonstration) -> "Program":
        """Return this function as a whole program, whose header and footer call it."""
        header, footer = runtime_of(self.language).wrap(calling)
        parts = [header.encode(), self.code, footer.encode()]
        code = b"\n".join(part for part in parts if part)
        return replace(self, code=code, is_stand_alone=True)
