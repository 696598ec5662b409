"""What is judged, and what the user has asked for."""

import shlex
from dataclasses import dataclass, field

from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.languages import discovery
from golf.languages.plan import Interpreter
from golf.languages.record import Language
from golf.running.limits import Limits


@dataclass(frozen=True)
class Entry:
    saved: bytes  # the file, as it is
    language: Language
    flags: str = ""
    interpreter: Interpreter | None = None  # in place of the language's usual one
    unread: int = 0  # bytes past `saved`, in a file too large to read
    packages: tuple[str, ...] = ()  # that it may import, beyond the standard library

    def find_interpreter(self) -> Interpreter:
        """Return the interpreter that is to run it. Raise Unavailable if there is none."""
        return self.interpreter or discovery.find(self.language)


@dataclass(frozen=True)
class Options:
    pins: Pins = field(default_factory=dict)
    limits: Limits = Limits()
    cold: bool = False  # run every case in real processes; a driver may only look for the function
    exact: bool = False  # score the file as it was saved
    most_failures: int | None = None  # that a result lists; all are counted
    trusted: Entry | None = None  # the one entry that may run even where it cannot be confined


def split_flags(flags: str) -> tuple[str, ...]:
    """Return the flags as a shell would split them."""
    try:
        if not flags.isprintable():
            raise ValueError("they hold a control character")
        return tuple(shlex.split(flags))
    except ValueError as error:
        raise GolfError(f"cannot read the flags {flags!r}: {error}") from error
