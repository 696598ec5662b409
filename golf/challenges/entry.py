"""An entry as a golfer gives it, before any rules have admitted it."""

from dataclasses import dataclass

from golf.languages import discovery
from golf.languages.language import Language
from golf.languages.plan import Interpreter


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
