"""Code, and all that it takes to run it."""

from dataclasses import dataclass, replace

from golf.languages.footers import Demonstration
from golf.languages.plan import Interface, Interpreter
from golf.languages.record import Language
from golf.running.limits import Enough, Limits
from golf.running.replies import Decoder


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
    is_stand_alone: bool = False  # a function with its header and footer
    enough: Enough | None = None
    is_trusted: bool = False  # it may run even where it cannot be confined

    @property
    def decoder(self) -> Decoder:
        return Decoder(self.limits, self.language.out_of_memory, self.language.error_in)

    def stand_alone(self, shown: Demonstration) -> "Program":
        """This function, between a header and a footer that call it."""
        assert self.language.wrap
        header, footer = (part.encode() for part in self.language.wrap(shown))
        code = b"\n".join(filter(None, [header, self.code, footer]))
        return replace(self, code=code, is_stand_alone=True)
