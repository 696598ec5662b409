"""An installed interpreter, an entry on disk, and the commands that run the one on the other."""

import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from golf.languages.files import SHIPPED
from golf.languages.language import Language
from golf.languages.wire import Pattern, Signature
from golf.sandbox import Command
from golf.source.scoring import CodePage
from golf.values import Scalar, Type

Signatures = Callable[[Pattern], Sequence[Signature]]


def driver_of(folder: str) -> Path:
    """Return the folder of a shipped language's files that run inside its interpreter."""
    return SHIPPED / folder / "driver"


@dataclass(frozen=True)
class Interpreter:
    """An installed interpreter that has been seen to start."""

    path: str
    version: str
    readable: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    overhead: int = 0  # bytes of memory that it fills before the entry has any
    reserved: int = 0  # bytes that it may set aside and never fill
    page: CodePage | None = None
    script: str = ""  # for a language that is itself a script, which `path` runs
    launcher: str = ""  # the path that was chosen, which may be in an environment with packages
    denial_log: str = ""  # a file in which to list what the sandbox denies its commands

    def command(self, *arguments: str | Path) -> Command:
        return Command(
            (self.path, *map(str, arguments)),
            readable=(*self.readable, str(SHIPPED)),
            environment=self.environment,
            overhead=self.overhead,
            reserved=self.reserved,
            denial_log=self.denial_log,
        )


class Interface(NamedTuple):
    """What a language may know of the challenge: types, and never a value.

    The types are behind functions, so that they are worked out only if a language asks.
    """

    patterns: Callable[[], Sequence[Pattern]] = tuple  # every way that a function may be called
    every_pattern: Callable[[], Sequence[Pattern]] = tuple  # the same, with the rarest too
    answer: Callable[[], Type] = lambda: Type(Scalar.INT)
    function: str = ""  # the name that the challenge gives its function, if any
    is_ours: bool = False  # the code is golf's own, so that function is called without a search


class Bundle(NamedTuple):
    """Many versions of one entry, which are to share a compile.

    Each is known by its position among the `codes`. A call of a function has that number for its
    `types`, and a run of a program has it as an extra first argument.
    """

    codes: tuple[bytes, ...]
    function: str = ""  # the handle of the entry's function, unless it is a program
    types: str = ""  # of the calls under which that function has passed


@dataclass(frozen=True)
class Job:
    """An entry on disk. `build` runs a confined command that may write beside it."""

    language: Language
    interpreter: Interpreter
    entry: Path
    code: bytes
    flags: tuple[str, ...]
    build: Callable[[Command], None]
    interface: Interface = Interface()
    engine: str = ""  # the id of one of the language's engines
    is_stand_alone: bool = False  # a function with its header and footer: only `process` is used
    hides_source: bool = False  # its code must not be able to read its file, even as it compiles
    is_endless: bool = False  # it is stopped mid-way, so `process` must not buffer its output
    packages: tuple[str, ...] = ()  # that it may import, beyond the standard library
    bundle: Bundle | None = None  # to be built in place of `code`

    def process(self, *arguments: str | Path) -> Command:
        """Return the interpreter's command. For an endless job, C's stdio is told not to buffer."""
        command = self.interpreter.command(*arguments)
        if self.is_endless and (stdbuf := shutil.which("stdbuf", path=os.defpath)):
            return replace(command, arguments=(stdbuf, "-o0", *command.arguments))
        return command


@dataclass(frozen=True)
class Plan:
    """How to run one entry, as a program or as a function. What it cannot be has no command."""

    process: Command | None = None  # the program, for one input
    program_drivers: tuple[Command, ...] = ()  # quicker ways to the same answers, quickest first
    function_driver: Command | None = None
    signatures: Signatures | None = None  # none if any call will do
    rare_types: tuple[str, ...] = ()  # signatures to try only when no other has passed
    function: str = ""  # where there is no driver to find it, the function's handle
    has_template: bool = False  # its function's header and footer find the calls on stdin
    shows_arguments: bool = True  # a call can show what the function has left in an argument
    bundled: frozenset[int] = frozenset()  # the numbers of a bundle's codes that have compiled

    def signatures_for(self, pattern: Pattern) -> Sequence[Signature]:
        """Return the ways in which the function can be given arguments of these types."""
        return self.signatures(pattern) if self.signatures else [Signature()]
