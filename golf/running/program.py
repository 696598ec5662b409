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
    hides_source: bool = False  # it must not be able to read its own file
    is_bare: bool = False  # it must not be able to call other programs

    @property
    def needs_own_process(self) -> bool:
        """Whether each run must be started and watched by the judge itself, and by no driver."""
        return bool(self.enough) or self.hides_source or self.is_bare

    @property
    def decoder(self) -> Decoder:
        # A quine's output is compared byte for byte, even where it is not UTF-8.
        errors = "surrogateescape" if self.hides_source else "replace"
        return Decoder(self.limits, self.language.out_of_memory, self.language.error_in, errors)

    def stand_alone(self, calling: Demonstration) -> "Program":
        """Return this function as a whole program, whose header and footer call it."""
        assert self.language.wrap
        header, footer = self.language.wrap(calling)
        parts = [header.encode(), self.code, footer.encode()]
        code = b"\n".join(part for part in parts if part)
        return replace(self, code=code, is_stand_alone=True)
