"""What a reply says, as an answer that a case could have."""

import math
import re
from fractions import Fraction
from typing import Any

from golf import values
from golf.conventions import matching
from golf.conventions.reading import Output
from golf.judging.result import Result
from golf.languages.wire import Reply
from golf.values import TEXTS, Scalar, Value

BY_CRASHING = (Output.ERROR, Output.EXIT_CODE)  # where what looks like a crash is an answer
# How the interpreters say that a stack is full, or that a number or a text has grown too large.
OUT_OF_ROOM = re.compile(
    "maximum recursion depth|Maximum call stack|stack level too deep|StackOverflowError"
    "|^OverflowError|Exceeds the limit|Invalid string length"
)


class NoAnswer(Exception):
    """A value is not one that a case could have."""


def is_exhausted(reply: Reply) -> bool:
    """Return whether the call ran out of time, memory, output or stack."""
    return reply.is_halt or (reply.is_error and bool(OUT_OF_ROOM.search(reply.text)))


def meaning_of(reply: Reply, passed: Result) -> Value:
    """Return the answer in a reply, or None for a crash or a value unlike the cases' answers."""
    usage = passed.usage
    assert usage
    reading = usage.reading
    task = passed.task
    may_crash = usage.crashes_after_answering or reading.output in BY_CRASHING
    if is_exhausted(reply) or (reply.is_error and not may_crash):
        return None
    if task.comparator.is_decision:
        for case in task.one_for_each_answer:
            if task.is_right(reading, reply, case, passed.language):
                return case.expected
        return None
    answer = reading.answer_in(reply, passed.language, task.sample)
    if not answer:
        return None
    value = task.comparator.value_of(reading.style, answer)
    if reading.style.trimmed:
        value = matching.trimmed(value)
    try:
        return _as_type(value, task.answer_type)
    except NoAnswer:
        return None


def _as_type(value: Any, wanted: values.Type) -> Value:
    """Return the value as the cases would write it, so that False or 0.0 may become 0."""
    may_be_anything = wanted.scalar == Scalar.MIXED
    if isinstance(value, list) and (wanted.depth or may_be_anything):
        item_type = wanted._replace(depth=max(0, wanted.depth - 1))
        return [_as_type(item, item_type) for item in value]
    if wanted.depth:
        raise NoAnswer
    if isinstance(value, str) and (wanted.scalar in TEXTS or may_be_anything):
        return value
    if isinstance(value, int | float | Fraction) and wanted.scalar not in TEXTS:
        return _as_number(value, wanted.scalar)
    if value is None and may_be_anything:
        return None
    raise NoAnswer


def _as_number(number: int | float | Fraction, wanted: Scalar) -> Value:
    if isinstance(number, float) and not math.isfinite(number):
        raise NoAnswer
    if wanted == Scalar.BOOL and number in (0, 1):
        return bool(number)
    if isinstance(number, bool) and wanted == Scalar.MIXED:
        return number
    # A large float is whole only because it has been rounded.
    is_rounded = isinstance(number, float) and abs(number) > values.LARGEST_EXACT_FLOAT
    if number % 1 == 0 and not is_rounded and wanted != Scalar.FLOAT:
        return int(number)
    try:
        return float(number)
    except OverflowError as error:
        raise NoAnswer from error
