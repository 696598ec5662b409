"""Code, and all that it takes to run it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from golf.languages.footers import Demonstration
from golf.languages.plan import Interface, Interpreter
from golf.languages.record import Language
from golf.running.limits import Limits
from golf.running.replies import Decoder

# It is shown what an endless program has printed so far. It returns the part that counts, once
# that is all there, and None until then.
Enough = Callable[[str], str | None]


@dataclass(frozen=True)
class Program:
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

    @property
    def decoder(self) -> Decoder:
        return Decoder(self.limits, self.language.out_of_memory, self.language.error_in)

    def stand_alone(self, calling: Demonstration) -> "Program":
        """Return this function as a whole program, whose header and footer call it."""
        assert self.language.wrap
        header, footer = self.language.wrap(calling)
        parts = [header.encode(), self.code, footer.encode()]
        code = b"\n".join(part for part in parts if part)
        return replace(self, code=code, is_stand_alone=True)
