"""The lenient ways to read an answer, which Stack Exchange allows."""

from collections.abc import Iterator, Sequence

from golf.challenges.attempt import Attempt
from golf.challenges.rules import Seen
from golf.conventions.comparator import Answers
from golf.conventions.pins import fits
from golf.conventions.reading import Output, Reading
from golf.languages.language import Language
from golf.languages.wire import Reply

# A reading's settings leave out a switch that is off, but a pin must still be held to it.
UNSAID = {"boxed": False, "labelled": False}


def lenient_readings(attempt: Attempt, outputs: Sequence[Output], seen: Seen) -> Iterator[Reading]:
    """Yield every style of answer in each of these places, and then each as a list's one item."""
    comparator = attempt.task.comparator
    language = attempt.program.language
    for place in _places(attempt, outputs, seen):
        for style in comparator.styles(_answers_at(place, seen, language)):
            reading = place._replace(style=style)
            if not attempt.pins or fits({**UNSAID, **reading.settings()}, attempt.pins):
                yield reading


def _places(attempt: Attempt, outputs: Sequence[Output], seen: Seen) -> Iterator[Reading]:
    """Yield where to look, each time in the plain style."""
    plain = attempt.task.comparator.plain
    label = attempt.program.language.traits.label
    may_be_labelled = label and any(label.search(reply.printed) for reply, _ in seen)
    for boxed in _boxings(attempt, seen):
        for output in outputs:
            if output == Output.PRINTED and may_be_labelled:
                yield Reading(output, plain, boxed, labelled=True)
            yield Reading(output, plain, boxed)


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
