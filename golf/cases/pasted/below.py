"""Where a value ends that stands below its label, its arrow or its prompt."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from golf.cases.pasted.lines import (
    Line,
    is_aside,
    is_prose,
    is_rule,
    is_sentence,
    is_worded_heading,
)
from golf.cases.tables.literals import has_only_literals

BARE_HEADING = re.compile(r"[A-Z][a-z]{2}[\w ]*")


def answers_below(stretches: Sequence[Sequence[Line]]) -> list[Sequence[Line]]:
    """Return the lines of each answer, given all the lines from its label to the next case."""
    return _without_parting_rules(list(map(value_below, stretches)))


def _without_parting_rules(values: list[Sequence[Line]]) -> list[Sequence[Line]]:
    """Take the last line off each value, if it is a rule that is there to part the cases.

    A rule that touches a value may be part of a picture. It parts the cases if one ends every
    value except the last, and it is always the same or unlike the values.
    """
    if len(values) < 2 or not all(values):
        return values
    *earlier, last = values
    are_ruled = all(len(value) > 1 and is_rule(value[-1]) for value in earlier)
    if not are_ruled or is_rule(last[-1]):
        return values
    rules = [value[-1].text.strip() for value in earlier]
    trimmed = [*(value_below(value[:-1]) for value in earlier), last]
    characters = {character for value in trimmed for line in value for character in line.text}
    is_always_the_same = len(rules) > 1 and len(set(rules)) == 1
    is_unlike_the_values = characters.isdisjoint(rule[0] for rule in rules)
    return trimmed if is_always_the_same or is_unlike_the_values else values


def value_below(stretch: Sequence[Line]) -> Sequence[Line]:
    """Return the lines of the value that starts this stretch, without any words after it.

    A value in a fence of its own ends with the fence. Any other ends before the first sentence,
    unless it is words itself, and without the headings and rules that lead to the next case.
    """
    lines = list(dropwhile(lambda line: not line.text, stretch))
    if not lines:
        return []
    if _has_its_own_fence(stretch, lines[0]):
        fenced = list(takewhile(lambda line: line.is_fenced, lines))
        while not fenced[-1].text:
            fenced.pop()
        return fenced

    is_worded = is_prose(lines[0]) and not has_only_literals(lines[0].text)
    if not is_worded:
        lines[1:] = takewhile(lambda line: not is_sentence(line), lines[1:])
    while len(lines) > 1 and _is_after_the_value(lines, is_worded):
        lines.pop()
    return lines


def _has_its_own_fence(stretch: Sequence[Line], first_filled: Line) -> bool:
    """Return whether a fence opens and closes within the stretch. A fence's line has no text."""
    opens_within = first_filled.is_fenced and not stretch[0].text
    return opens_within and not stretch[-1].is_fenced


def _is_after_the_value(lines: Sequence[Line], is_worded: bool) -> bool:
    """Return whether the last of these lines is surely no part of the value in the first."""
    last = lines[-1]
    if not last.text or is_worded_heading(last):
        return True
    is_apart = not lines[-2].text
    if is_aside(last):
        return is_apart or (len(lines) == 2 and has_only_literals(lines[0].text))
    return is_apart and not is_worded and bool(BARE_HEADING.fullmatch(last.text))
