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
    # A compiler builds each call with the entry, so it is given these only if the rest fail.
    RARELY_CALLED_FUNCTION = "a function with one of the rarest calls"
    # These two read stdin or never end. Each is run as the program that its link would hold.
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
    source: Source  # the bytes that are scored
    task: Task
    role: Role
    program: Program  # the source, with all that it takes to run it
    pins: Pins  # the task's, the user's and the role's, together
    is_unlikely: bool = False  # so its miss is reported only if something about it is right
    is_as_saved: bool = False  # the source still has what an editor may have added

    def is_right(self, reading: Reading, reply: Reply, position: int) -> bool:
        """Return whether the reply, read in this way, answers the case at this position."""
        return self.task.is_right(reading, reply, self.task.cases[position], self.program.language)
