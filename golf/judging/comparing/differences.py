"""Whether an entry's answer differs from an oracle's in a way that a golfer would care about."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from golf.cases.generator.inputs import weight_of
from golf.cases.generator.numbers import TYPE_LIMITS
from golf.judging.comparing.meaning import is_exhausted
from golf.judging.comparing.side import Answered
from golf.judging.result import Result
from golf.languages.language import Language
from golf.values import Args, Case, Value


class AnswerCheck(NamedTuple):
    """An answer agrees, or differs, or does neither because it is excused.

    In each method, `answered` is the entry's, and `case` has the oracle's answer.
    """

    passed: Result  # the entry's
    oracles_language: Language

    def differs(self, answered: Answered, case: Case) -> bool:
        if self.agrees(answered, case):
            return False
        return not (self._is_too_much_work(answered) or self._has_overflowed(answered, case))

    def agrees(self, answered: Answered, case: Case) -> bool:
        if self._would_be_judged_right(answered, case):
            return True
        # The judge takes an expected answer to be exact, but the oracle's has rounding noise too.
        comparator = self.passed.challenge.task.comparator
        return answered.value is not None and comparator.agrees(answered.value, case)

    def _would_be_judged_right(self, answered: Answered, case: Case) -> bool:
        passed = self.passed
        assert passed.usage
        if passed.task.indexing:  # the reply may hold many terms, and the case has only one
            return False
        return passed.task.is_right(passed.usage.reading, answered.reply, case, passed.language)

    def _is_too_much_work(self, answered: Answered) -> bool:
        """Return whether the entry ran out of time or room, on more than the cases ask of it."""
        if not is_exhausted(answered.reply):
            return False
        known = [_weights(case.args) for case in self.passed.challenge.cases]
        weights = _weights(answered.args)
        heaviest = map(max, zip(*known, strict=True))
        has_a_heavier_argument = any(
            new > most for new, most in zip(weights, heaviest, strict=True)
        )
        # Work may grow with the arguments' product, as it does for a grid's height and width.
        return has_a_heavier_argument or math.prod(weights) > max(map(math.prod, known))

    def _has_overflowed(self, answered: Answered, case: Case) -> bool:
        """Return whether one side's answer is too wide for the other's integers."""
        if not self.passed.language.traits.has_big_integers and self._is_too_wide(case.expected):
            return True
        oracle_may_overflow = not self.oracles_language.traits.has_big_integers
        return oracle_may_overflow and self._is_too_wide(answered.value)

    def _is_too_wide(self, answer: Value) -> bool:
        """Return whether, say, it needs over 32 bits where none of the cases' answers does."""
        widest_known = _largest_in([case.expected for case in self.passed.challenge.cases])
        return any(widest_known <= limit < _largest_in(answer) for limit in TYPE_LIMITS)


def _weights(args: Args) -> list[float]:
    return [1 + weight_of(argument) for argument in args]


def _largest_in(value: Any) -> float:
    return max(map(abs, _numbers_in(value)), default=0)


def _numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, list):
        for item in value:
            yield from _numbers_in(item)
    elif isinstance(value, int | float):
        yield value
