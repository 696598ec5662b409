"""Where an answer is looked for in a reply, and how it is written there."""

from enum import StrEnum
from typing import Any, NamedTuple

from golf.conventions.literals import inside_brackets
from golf.languages import wire
from golf.languages.language import Language
from golf.languages.wire import Outcome, Reply
from golf.text import WHITE_SPACE
from golf.values import Case


class Output(StrEnum):
    """Where an entry puts its answer."""

    RETURNED = "returned"
    PRINTED = "printed"
    ARGUMENT = "argument"  # the function changes one of its arguments
    POINTER = "pointer"  # it writes to a buffer, which it is given after its arguments
    EXIT_CODE = "exit-code"
    ERROR = "error"  # it answers yes or no by raising an error or not


class Answer(NamedTuple):
    """What an entry gave: a value, or the text that it printed."""

    value: Any
    is_printed: bool
    language: Language


class Style(NamedTuple):
    """How an answer is written. Each leniency is named here, and so holds for every case."""

    name: str
    # For answers that are values:
    layout: tuple[str, ...] = ()  # how a list is parted into items, from the outside in
    trimmed: bool = False  # white space at the ends of lines is forgiven
    tolerance: str = ""  # the name of a way to match numbers, unless it is the usual way
    # For a decision:
    fixed: tuple[str, ...] = ()  # the values that always stand for yes or for no
    # For a sequence:
    stored_as: str = ""  # such as "term-1", which is pinned as `answer` in place of the name


class Reading(NamedTuple):
    """One way to find the answer in every reply."""

    output: Output
    style: Style
    boxed: bool = False  # the answer is the one item of a list
    labelled: bool = False  # the interpreter prints words of its own beside it, such as R's [1]

    @property
    def is_usual(self) -> bool:
        return self.output in (Output.RETURNED, Output.PRINTED) and not self.boxed

    def settings(self) -> dict[str, str | bool]:
        """Return the parts that apply to it, as they are pinned and stored."""
        parts: dict[str, str | bool] = {
            "answer": self.style.stored_as or self.style.name,
            "output": str(self.output),
            "boxed": self.boxed,
            "labelled": self.labelled,
            "layout": "/".join(self.style.layout),
            "trimmed": self.style.trimmed,
            "tolerance": self.style.tolerance,
        }
        return {part: pin for part, pin in parts.items() if pin}

    def answer_in(self, reply: Reply, language: Language, case: Case) -> Answer | None:
        """Return what the reply holds where this reading looks, or None if there is nothing."""
        if self.output == Output.ERROR:
            return _whether_it_raised(reply, language)
        # A program may crash after its answer. A function that raises could not be used again.
        if reply.outcome not in (Outcome.RETURNED, Outcome.EXITED):
            return None
        if self.output == Output.EXIT_CODE:
            return self._exit_code_in(reply, language)
        if self.output == Output.PRINTED or reply.outcome == Outcome.EXITED:
            return self._printed_in(reply, language)
        return self._value_in(reply, language, case)

    def sees_a_crash(self, reply: Reply) -> bool:
        """Return whether the reply is an error in place of an answer, and not itself an answer."""
        if self.output == Output.ERROR:
            return False
        if self.output == Output.EXIT_CODE and not _was_killed(reply):
            return False
        has_answered = reply.outcome == Outcome.EXITED and reply.printed.strip(WHITE_SPACE)
        return reply.is_error and not has_answered

    def _exit_code_in(self, reply: Reply, language: Language) -> Answer | None:
        if self.boxed or _was_killed(reply):
            return None
        return Answer(reply.status, is_printed=False, language=language)

    def _printed_in(self, reply: Reply, language: Language) -> Answer | None:
        text = reply.printed
        if self.labelled:
            text = language.traits.unlabelled(text)
        if self.boxed:
            inside = inside_brackets(text, ("[]", "()"))
            if inside is None:
                return None
            text = inside.rstrip(", ")  # Python prints a tuple of one item as (1,)
        return Answer(text, is_printed=True, language=language)

    def _value_in(self, reply: Reply, language: Language, case: Case) -> Answer | None:
        """Return what a function returned, or left in an argument or a buffer."""
        value = wire.value_in(reply.text)
        is_in_a_buffer = self.output == Output.POINTER and language.traits.has_fixed_arrays
        if is_in_a_buffer and isinstance(value, list):
            # The driver leaves out the zeros at the end of the buffer.
            length = len(case.expected) if isinstance(case.expected, list) else 1
            value = value + [0] * (length - len(value))
        if self.boxed:
            if not self._is_a_box(value, language):
                return None
            value = value[0]
        return Answer(value, is_printed=False, language=language)

    def _is_a_box(self, value: Any, language: Language) -> bool:
        """Return whether the value is a list whose first item can be taken for the answer."""
        if not isinstance(value, list) or not value:
            return False
        # An array in C or Java cannot be made shorter, so it may have other items left in it.
        cannot_shrink = self.output == Output.ARGUMENT and language.traits.has_fixed_arrays
        return cannot_shrink or len(value) == 1


# This stands in where no reading is on offer. Nothing is right under it.
UNREAD = Reading(Output.PRINTED, Style("unread"))


def _whether_it_raised(reply: Reply, language: Language) -> Answer | None:
    """Return the answer 1 for an error and 0 for none, or None if the call never ran to an end."""
    if reply.outcome not in (Outcome.RETURNED, Outcome.RAISED, Outcome.DIED):
        return None
    return Answer(int(reply.is_error), is_printed=False, language=language)


def _was_killed(reply: Reply) -> bool:
    """Return whether a signal ended the process, which then has no exit code."""
    return reply.status < 0
