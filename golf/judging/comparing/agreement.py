"""Whether an entry's answer differs from an oracle's in a way that a golfer would care about."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from golf.cases.generator.inputs import weight_of
from golf.cases.generator.numbers import TYPE_LIMITS
from golf.challenges.task import Task
from golf.judging.comparing.meaning import is_exhausted
from golf.judging.comparing.side import Answered, Solver
from golf.languages.record import Language
from golf.values import Args, Case


class Agreement(NamedTuple):
    """In each method, `answered` is the entry's, and `case` has the oracle's answer."""

    written: Task  # the challenge's cases, as they are written
    own: Solver
    oracles_language: Language

    def differs(self, answered: Answered, case: Case) -> bool:
        return not (self.agrees(answered, case) or self.is_excused(answered, case))

    def agrees(self, answered: Answered, case: Case) -> bool:
        program, usage, task, _ = self.own
        if not task.indexing and task.is_right(
            usage.reading, answered.reply, case, program.language
        ):
            return True
        return answered.value is not None and self.written.comparator.agrees(answered.value, case)

    def is_excused(self, answered: Answered, case: Case) -> bool:
        """Return whether the input is just too large, for the machine or for an integer type."""
        if is_exhausted(answered.reply):
            return not self._is_within_a_case(case.args)
        languages = self.own.program.language, self.oracles_language
        if all(language.has_big_integers for language in languages):
            return False
        known = _largest_in([each.expected for each in self.written.cases])
        limit = next((limit for limit in TYPE_LIMITS if limit >= known), None)
        return limit is not None and _largest_in([answered.value, case.expected]) > limit

    def _is_within_a_case(self, args: Args) -> bool:
        """Return whether some case is at least as heavy in every argument."""
        for case in self.written.cases:
            pairs = zip(args, case.args, strict=True)
            if all(weight_of(new) <= weight_of(known) for new, known in pairs):
                return True
        return False


def _largest_in(value: Any) -> float:
    return max(map(abs, _numbers_in(value)), default=0)


def _numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, list):
        for item in value:
            yield from _numbers_in(item)
    elif isinstance(value, int | float):
        yield value
