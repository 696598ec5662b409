"""One way in which an entry may be meant. The judge makes attempts, and shows them to the rules."""

from enum import Enum
from typing import NamedTuple

from golf.challenges.task import Task
from golf.conventions.pins import Pins
from golf.conventions.reading import Output, Reading
from golf.languages.wire import Form, Reply
from golf.running.program import Program
from golf.source.scoring import Source


class Role(Enum):
    """How an entry is put to work."""

    FUNCTION = "a function"
    PROGRAM = "a program"
    # C and Java are compiled with every call that may be made. The rarest calls are many, so they
    # are compiled only if the entry fails as a FUNCTION.
    FUNCTION_WITH_RAREST_CALLS = "a function with one of the rarest calls"
    # A routine is a function of no arguments, which reads stdin or never ends. It is run inside a
    # small program that calls it.
    RETURNING_ROUTINE = "a function of no arguments that returns its answer"
    PRINTING_ROUTINE = "a function of no arguments that prints its answer"

    @property
    def form(self) -> Form:
        return Form.PROGRAM if self is Role.PROGRAM else Form.FUNCTION

    @property
    def is_usual(self) -> bool:
        return self in (Role.FUNCTION, Role.PROGRAM)

    @property
    def is_routine(self) -> bool:
        """Whether it is a function that is called with no arguments."""
        return self in (Role.RETURNING_ROUTINE, Role.PRINTING_ROUTINE)

    @property
    def pins(self) -> Pins:
        """The parts of a convention that it settles, besides the form."""
        if not self.is_routine:
            return {}
        output = Output.PRINTED if self is Role.PRINTING_ROUTINE else Output.RETURNED
        return {"output": str(output)}


class Attempt(NamedTuple):
    """One version of an entry's source, on one task, in one role."""

    source: Source  # the bytes that are scored
    task: Task
    role: Role
    program: Program  # the source, with all that it takes to run it
    pins: Pins  # the task's, the user's and the role's, together
    # Few entries are meant in this way, so its miss is reported only if it gets some case right.
    is_unlikely: bool = False
    # The source is a second reading of the file, such as with the final newline that it was saved
    # with. These attempts come after all the others.
    is_fallback: bool = False

    def is_right(self, reading: Reading, reply: Reply, position: int) -> bool:
        """Return whether the reply, read in this way, answers the case at this position."""
        return self.task.is_right(reading, reply, self.task.cases[position], self.program.language)
