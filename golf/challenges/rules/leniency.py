"""The lenient ways to read an answer, which Stack Exchange allows."""

from collections.abc import Iterator, Sequence

from golf.challenges.attempt import Attempt
from golf.challenges.rules import Seen
from golf.conventions.comparator import Answers
from golf.conventions.pins import fits
from golf.conventions.reading import Output, Reading
from golf.languages.record import Language
from golf.languages.wire import Reply


def lenient_readings(attempt: Attempt, outputs: Sequence[Output], seen: Seen) -> Iterator[Reading]:
    """Yield every style of answer in each of these places, and then each as a list's one item."""
    comparator = attempt.task.comparator
    for boxed in _boxings(attempt, seen):
        for output in outputs:
            place = Reading(output, comparator.plain, boxed)
            for style in comparator.styles(_answers_at(place, seen, attempt.program.language)):
                reading = Reading(output, style, boxed)
                if not attempt.pins or fits({"boxed": False, **reading.settings()}, attempt.pins):
                    yield reading


def _answers_at(place: Reading, seen: Seen, language: Language) -> Answers:
    for reply, case in seen:
        if answer := place.answer_in(reply, language, case):
            yield answer, case


def _boxings(attempt: Attempt, seen: Seen) -> Iterator[bool]:
    """Yield False, and then True if the answers could be the one item of a list."""
    yield False
    if attempt.task.comparator.is_decision or attempt.task.answer_type.depth:
        return
    if "boxed" in attempt.pins or any(_may_be_a_list(reply) for reply, _ in seen):
        yield True


def _may_be_a_list(reply: Reply) -> bool:
    return reply.text.startswith("[") or "[" in reply.printed or "(" in reply.printed
