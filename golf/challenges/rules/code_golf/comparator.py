"""When code.golf takes an output for right. The facts are from its hole/judges.go."""

from collections.abc import Sequence
from typing import Any

from golf.conventions.comparator import Answers, Comparator
from golf.conventions.matching import Compare, trimmed
from golf.conventions.reading import Answer, Style
from golf.values import Case


class HoleComparator(Comparator):
    """Compares text, less the white space at the end of each line. Blank output is never right."""

    plain = Style("value")

    def __init__(self, compare: Compare, delimiter: str) -> None:
        """`delimiter` parts the items that may come in any order."""
        self.is_ordered = compare != Compare.ANY_ORDER
        self._ignores_case = compare == Compare.IGNORE_CASE
        self._delimiter = delimiter

    def styles(self, answers: Answers) -> Sequence[Style]:
        return [self.plain]

    def is_right(self, style: Style, answer: Answer, case: Case) -> bool:
        if not answer.value.strip():
            return False
        items = self._items(answer.value)
        return any(items == self._items(str(right)) for right in (case.expected, *case.also))

    @property
    def may_trim(self) -> bool:
        return True

    def giving(self, style: Style) -> str:
        return "the answer"

    def matches(self, got: Any, expected: Any) -> bool:
        return self._items(got) == self._items(expected)

    def _items(self, output: str) -> list[str]:
        """Return the same for two outputs that the site does not tell apart."""
        text: str = trimmed(output)
        if self._ignores_case:
            text = text.lower()
        return [text] if self.is_ordered else sorted(text.split(self._delimiter))
