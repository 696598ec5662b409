"""Comparing the answers to a yes-or-no question, which is called a decision.

Here a style is a mapping from what an entry gives to yes and no, such as "0 for true and anything
else for false". One mapping must hold for all the cases.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from golf.conventions.comparator import Answers, Comparator
from golf.conventions.literals import Unreadable, literal_in
from golf.conventions.matching import canonical
from golf.conventions.reading import Answer, Style
from golf.languages.wire import Other
from golf.text import WHITE_SPACE
from golf.values import Case, Value

TRUTHY = "truthy"
INVERTED = "inverted"
TWO_VALUES = "two-values"
FIXED_TRUE = "fixed-true"
FIXED_FALSE = "fixed-false"
AS_WRITTEN = "value"
MAPPINGS = {
    TRUTHY: "truthy for true and falsy for false",
    INVERTED: "falsy for true and truthy for false",
    TWO_VALUES: "{} for true and {} for false",
    FIXED_TRUE: "{} for true and anything else for false",
    FIXED_FALSE: "{} for false and anything else for true",
    AS_WRITTEN: "true or false",
}
WORDS_FOR_NO = ("no", "n", "false", "f", "falsy", "falsey", "0", "-1")
SHOWN_CHARACTERS = 40  # of a fixed value


class DecisionComparator(Comparator):
    plain = Style(AS_WRITTEN)
    is_decision = True

    def __init__(self, cases: Sequence[Case]) -> None:
        self._truthy_no = _truthy_no(cases)

    def styles(self, answers: Answers) -> Iterator[Style]:
        yield Style(TRUTHY)
        yield Style(INVERTED)
        given = list(answers)
        true = self._commonest(given, truth=True)
        false = self._commonest(given, truth=False)
        if true and false and true != false:
            yield Style(TWO_VALUES, fixed=(true, false))
        if true:
            yield Style(FIXED_TRUE, fixed=(true,))
        if false:
            yield Style(FIXED_FALSE, fixed=(false,))
        yield self.plain  # which is left if an idler passes under each of the others

    def is_right(self, style: Style, answer: Answer, case: Case) -> bool:
        if style.name == AS_WRITTEN:
            return _value(answer) == case.expected
        return _meaning(style, answer) == self._is_true(case)

    def agrees(self, value: Value, case: Case) -> bool:
        return self._is_true(case._replace(expected=value)) == self._is_true(case)

    def giving(self, style: Style) -> str:
        fixed = (value[:SHOWN_CHARACTERS] for value in style.fixed)
        return MAPPINGS[style.name].format(*fixed)

    def label(self, style: Style) -> str:
        return self.giving(style)

    def _is_true(self, case: Case) -> bool:
        if self._truthy_no:
            return case.expected != self._truthy_no
        return bool(case.expected)

    def _commonest(self, answers: Answers, truth: bool) -> str:
        """Return the answer that is given most often where this is the truth, or "" if none is."""
        counts = Counter(_key(answer) for answer, case in answers if self._is_true(case) == truth)
        return max(counts, key=lambda key: counts[key], default="")


def _truthy_no(cases: Sequence[Case]) -> Value:
    """Return the value for no, where the cases have two and both are truthy, as "Y" and "N" are.

    Failing a clue, the first case is taken for a yes.
    """
    answers = list({repr(case.expected): case.expected for case in cases}.values())
    if len(answers) != 2 or not all(answers):
        return None
    first, second = answers
    return first if str(first).lower() in WORDS_FOR_NO else second


def _meaning(style: Style, answer: Answer) -> bool | None:
    """Return the truth that the answer stands for under this mapping, if it stands for either."""
    if style.name == TRUTHY:
        return _is_truthy(answer)
    if style.name == INVERTED:
        return not _is_truthy(answer)
    if style.name == FIXED_TRUE:
        return _key(answer) == style.fixed[0]
    if style.name == FIXED_FALSE:
        return _key(answer) != style.fixed[0]
    true, false = style.fixed
    return {true: True, false: False}.get(_key(answer))


def _key(answer: Answer) -> str:
    """Return the same text for answers that are the same."""
    if isinstance(answer.value, Other):
        return answer.value.description
    if answer.is_printed:
        return canonical(answer.value.strip(WHITE_SPACE))
    return canonical(answer.value)


def _is_truthy(answer: Answer) -> bool:
    is_silent = answer.is_printed and not answer.value.strip(WHITE_SPACE)
    return not is_silent and answer.language.truth.is_truthy(_value(answer))


def _value(answer: Answer) -> object:
    if not answer.is_printed:
        return answer.value
    try:
        return literal_in(answer.value)
    except Unreadable:
        return answer.value.strip(WHITE_SPACE)
