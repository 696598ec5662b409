"""What a task must be able to say of an answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from golf.conventions.reading import Answer, Style
from golf.values import Case, Value

# What an entry gave, each with the case that it is for. It may be a generator, so read it once.
Answers = Iterable[tuple[Answer, Case]]


class Comparator(ABC):
    """Knows what is right on one task, and the styles in which an answer to it may be written."""

    plain: Style  # the style in which the cases' own answers are written
    is_decision = False  # the answers are yes and no
    reads_args = False  # what is right depends on a case's input, and not only on its answer
    spare_room = 0  # characters by which a right answer may be longer than the expected ones

    @abstractmethod
    def styles(self, answers: Answers) -> Iterable[Style]:
        """Return the styles that could fit these answers. The plainest comes first."""

    @abstractmethod
    def is_right(self, style: Style, answer: Answer, case: Case) -> bool: ...

    def agrees(self, value: Value, case: Case) -> bool:
        """Return whether a value is as good as the case's answer, where an oracle gave that."""
        return value == case.expected

    # The rest is for reports and posts, and decides no verdict.

    padding = "\n"  # around a printed answer, and not worth showing
    is_ordered = True  # the order of an answer's items or lines matters

    @property
    def may_trim(self) -> bool:
        """Whether some style forgives white space at the ends of lines."""
        return False

    @abstractmethod
    def giving(self, style: Style) -> str:
        """Return what the entry gives, in words that follow "returns" or "prints"."""

    def label(self, style: Style) -> str:
        """Return a short name for the style."""
        return style.name

    def value_of(self, style: Style, answer: Answer) -> object:
        """Return the answer as it was understood."""
        return answer.value

    def expected_as(self, style: Style, case: Case) -> Value:
        """Return the expected answer as it would be written in this style."""
        return case.expected

    def matches(self, got: Any, expected: Any) -> bool:
        """Return whether one item or line of an answer is right."""
        return bool(got == expected)
