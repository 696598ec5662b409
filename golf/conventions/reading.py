"""Where an answer is looked for in a reply, and how it is written there."""

from enum import StrEnum
from typing import Any, NamedTuple

from golf.languages import wire
from golf.languages.language import Language
from golf.languages.wire import Outcome, Reply
from golf.text import WHITE_SPACE
from golf.values import Case


class Output(StrEnum):
    """Where an entry puts its answer."""

    RETURNED = "returned"
    PRINTED = "printed"
    ARGUMENT = "argument"
    POINTER = "pointer"
    EXIT_CODE = "exit-code"
    ERROR = "error"  # whether the function raises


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
    tolerance: str = ""  # if it is not the relative one
    # For a decision:
    fixed: tuple[str, ...] = ()  # the values that its mapping rests on
    # For a sequence:
    stored_as: str = ""  # the pin `answer`, in place of its name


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
            has_run = reply.outcome in (Outcome.RETURNED, Outcome.RAISED, Outcome.DIED)
            return Answer(int(reply.is_error), False, language) if has_run else None
        # A program may crash after its answer. A function that raises could not be used again.
        if reply.outcome not in (Outcome.RETURNED, Outcome.EXITED):
            return None
        if self.output == Output.EXIT_CODE:
            is_a_code = reply.status >= 0 and not self.boxed
            return Answer(reply.status, False, language) if is_a_code else None
        if self.output == Output.PRINTED or reply.outcome == Outcome.EXITED:
            printed = language.traits.unlabelled(reply.printed) if self.labelled else reply.printed
            text = _unbracketed(printed) if self.boxed else printed
            return None if text is None else Answer(text, True, language)
        return self._value_in(reply, language, case)

    def sees_a_crash(self, reply: Reply) -> bool:
        """Return whether the reply is an error in place of an answer, and not itself an answer."""
        if self.output == Output.ERROR:
            return False
        if self.output == Output.EXIT_CODE and reply.status >= 0:
            return False
        has_answered = reply.outcome == Outcome.EXITED and reply.printed.strip(WHITE_SPACE)
        return reply.is_error and not has_answered

    def _value_in(self, reply: Reply, language: Language, case: Case) -> Answer | None:
        value = wire.value_in(reply.text)
        is_in_a_buffer = self.output == Output.POINTER and language.traits.has_fixed_arrays
        if is_in_a_buffer and isinstance(value, list):
            # The driver leaves out the zeros at the end of the buffer.
            length = len(case.expected) if isinstance(case.expected, list) else 1
            value = value + [0] * (length - len(value))
        if not self.boxed:
            return Answer(value, False, language)
        if not isinstance(value, list) or not value:
            return None
        # An array in C or Java cannot be made shorter, so its first item stands for it.
        cannot_shrink = self.output == Output.ARGUMENT and language.traits.has_fixed_arrays
        return Answer(value[0], False, language) if cannot_shrink or len(value) == 1 else None


# Stands in where no reading is on offer. Nothing is right under it.
UNREAD = Reading(Output.PRINTED, Style("unread"))


def _unbracketed(text: str) -> str | None:
    text = text.strip(WHITE_SPACE)
    if text[:1] + text[-1:] not in ("[]", "()"):
        return None
    return text[1:-1].rstrip(", ")
