"""How a hole's runs are shown in a report, and typed on a command line."""

from collections.abc import Sequence

from golf import values
from golf.challenges.breakdown import arguments_of, run_of
from golf.challenges.display import ARGUMENT_WIDTH, Display, TypedInput
from golf.challenges.rules.code_golf.runs import run_on
from golf.challenges.task import Task
from golf.errors import GolfError
from golf.source.scoring import Score
from golf.values import Case


class HoleDisplay(Display):
    """For a hole that is stored as its runs."""

    heading = "argument"
    sizes = (Score.BYTES, Score.CHARS)

    def label(self, case: Case) -> str:
        if not case.args:
            return super().label(case)
        return ", ".join(values.shown(argument, ARGUMENT_WIDTH) for argument in arguments_of(case))

    def typed_case(self, words: Sequence[str], task: Task) -> TypedInput:
        """Return a run on the one input that the words name."""
        for breakdown in task.breakdowns:
            for case in breakdown.cases():
                if arguments_of(case) == list(words):
                    return TypedInput(case)
        return self._other_typed_case(words)

    def _other_typed_case(self, words: Sequence[str]) -> TypedInput:
        if not words:
            raise GolfError("give the program's arguments, or --case N for the Nth run")
        return TypedInput(run_of(words, ""), has_answer=False)


class SingleCasesDisplay(HoleDisplay):
    """For a hole that is stored as single cases, which are typed as on any other challenge."""

    def _other_typed_case(self, words: Sequence[str]) -> TypedInput:
        single = Display.typed_case(self, words, self._written_task)
        return single._replace(case=run_on([single.case]))
