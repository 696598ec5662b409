"""A reply as a person should see it."""

from golf.challenges.task import Task
from golf.conventions.reading import UNREAD, Output, Reading
from golf.languages import wire
from golf.languages.footers import Notation
from golf.languages.language import Language
from golf.languages.wire import Other, Outcome, Reply
from golf.values import Case

SHOWN_CHARACTERS = 200


def in_short(reply: Reply, reading: Reading, task: Task, language: Language) -> str:
    """Return what the entry gave, or the error that it gave instead, to fit in a table."""
    if reply.is_halt:
        return reply.text or "no answer in time"
    if reading.sees_a_crash(reply):
        return reply.text[:SHOWN_CHARACTERS]
    if reading.output == Output.EXIT_CODE:
        return f"exit code {reply.status}"
    if reading.output == Output.ERROR:
        return reply.text[:SHOWN_CHARACTERS] if reply.is_error else "no error"
    has_returned = reply.outcome == Outcome.RETURNED and reply.text not in ("", "null")
    if has_returned and (reading.output != Output.PRINTED or reading == UNREAD):
        notation = Notation(true=language.truth.true, false=language.truth.false)
        return _written(wire.value_in(reply.text), notation)[:SHOWN_CHARACTERS]
    return reply.printed.strip(task.comparator.padding)[:SHOWN_CHARACTERS] or "nothing"


def whole_answer(
    reply: Reply, reading: Reading, task: Task, language: Language, case: Case
) -> object:
    """Return the answer as it was read, for comparing line by line, or None if there is none."""
    answer = reading.answer_in(reply, language, case)
    if not answer or (reply.is_error and not reply.printed):  # then its error says more
        return None
    return task.comparator.value_of(reading.style, answer)


def _written(value: object, notation: Notation) -> str:
    if isinstance(value, Other):
        return value.description
    if isinstance(value, list):
        items = (_written(item, notation) for item in value[:SHOWN_CHARACTERS])
        return f"[{', '.join(items)}]"
    if value is None or isinstance(value, bool | str):
        return notation.literal(value)
    return str(value)
