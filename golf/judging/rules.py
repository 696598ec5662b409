"""What is judged, and on what terms."""

import shlex
from dataclasses import dataclass, field, replace

from golf.challenges.challenge import Challenge
from golf.conventions.convention import RARE, USUAL
from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.judging.offered import interface
from golf.languages import discovery
from golf.languages.plan import Interpreter
from golf.languages.record import CODE_GOLF, Language
from golf.running.limits import Limits
from golf.running.program import Program
from golf.running.workspace import Workspace

USUAL_CASES = 2500  # with more than these, the time for all of them grows in step
PRINTING_FACTOR = 4  # an answer may be printed at this many times its length as JSON


@dataclass(frozen=True)
class Entry:
    saved: bytes
    language: Language
    flags: str = ""
    interpreter: Interpreter | None = None  # in place of the language's usual one
    unread: int = 0  # bytes past `saved`, in a file too large to read
    packages: tuple[str, ...] = ()  # that it may import, beyond the standard library


@dataclass(frozen=True)
class Rules:
    challenge: Challenge
    pins: Pins = field(default_factory=dict)
    limits: Limits = Limits()
    cold: bool = False
    exact: bool = False
    most_failures: int | None = None  # that a result lists; all are counted
    trusted: Entry | None = None  # the one entry that may run even where it cannot be confined

    def workspace(self) -> Workspace:
        return Workspace(self.challenge.files)


def program_of(entry: Entry, rules: Rules) -> Program:
    """Raises Unavailable."""
    challenge, limits, language = rules.challenge, rules.limits, entry.language
    # A posing may ask for all the answers at once.
    answers = len(challenge.cases) if challenge.pose else 1
    room = PRINTING_FACTOR * challenge.longest_answer * answers
    engine = CODE_GOLF if challenge.is_hole and language.engine(CODE_GOLF) else ""
    return Program(
        code=entry.saved,
        language=language,
        interpreter=entry.interpreter or discovery.find(language),
        flags=split_flags(entry.flags),
        interface=interface(challenge, (USUAL, RARE)),
        engine=engine or str(rules.pins.get("engine", "")),
        limits=replace(
            limits,
            output=challenge.limits.output if challenge.is_hole else max(limits.output, room),
            kept=limits.kept + room,
            total_factor=limits.total_factor * max(1, len(challenge.cases) / USUAL_CASES),
        ),
        packages=entry.packages,
        is_trusted=entry == rules.trusted,
    )


def split_flags(flags: str) -> tuple[str, ...]:
    try:
        if not flags.isprintable():
            raise ValueError("they hold a control character")
        return tuple(shlex.split(flags))
    except ValueError as error:
        raise GolfError(f"cannot read the flags {flags!r}: {error}") from error
