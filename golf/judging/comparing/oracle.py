"""The code that an entry is compared with, and its answers, which are kept between checks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from golf import values
from golf.cache import digest, kept
from golf.cases import generator
from golf.cases.generator.inputs import InputGenerator
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.conventions.reading import Output
from golf.errors import GolfError
from golf.judging.comparing.side import Answered, Solver, opened, solver_in
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Result
from golf.running.limits import Progress
from golf.running.workspace import Workspace
from golf.values import Case
from golf.verdict import Verdict

MOST_CHARACTERS = 400_000  # in all the generated cases together
LONGER_ANSWERS = 4  # an answer may be so many times the cases' longest,
LONG_ANSWER = 2000  # or so many characters if that is more


class Effort(NamedTuple):
    """How hard to look for a difference."""

    inputs: int  # at most
    oracle_seconds: float  # which are spent only once, since its answers are kept
    least_seconds: float  # for the entry, which has as long as it took to judge, within these
    most_seconds: float


class Unfit(GolfError):
    """Some code cannot serve as an oracle."""


class Oracle(NamedTuple):
    name: str
    entry: Entry
    options: Options

    @property
    def identity(self) -> str:
        """All that its answers depend on, besides the challenge."""
        entry = self.entry
        run_as = entry.language.id, entry.flags, entry.packages
        return repr((entry.saved, run_as, self.options.pins, self.options.limits))

    def generated_cases(
        self, challenge: Challenge, effort: Effort, workspace: Workspace, progress: Progress
    ) -> list[Case]:
        """Return generated inputs with its answers. Raise Unfit if it cannot be asked."""

        def ask() -> tuple[list[Case], str]:
            judged = self._judged(challenge, workspace, progress)
            if judged.verdict == Verdict.WRONG:  # that is kept too, since it would be so again
                return [], _failure_of(judged)
            inputs = InputGenerator(challenge.cases).inputs(effort.inputs)
            with opened(self._solver_in(judged), workspace, progress) as side:
                answers = side.answers(inputs, effort.oracle_seconds)
                return list(as_cases(answers, challenge.task.longest_answer)), ""

        # A change to the generator, or to any file of the challenge, makes them anew.
        files = [*Path(generator.__file__).parent.glob("*.py"), *challenge.sources]
        key = digest(files, values.encode(challenge.cases), self.identity, effort)
        cases, failure = kept(f"oracles/{key}.json", ask)
        if failure:
            raise Unfit(f"{self.name} {failure}")
        return [Case(args, expected) for args, expected, _ in cases]

    def solver(self, challenge: Challenge, workspace: Workspace, progress: Progress) -> Solver:
        """Return the way to call it. Raise Unfit if there is none."""
        return self._solver_in(self._judged(challenge, workspace, progress))

    def _judged(self, challenge: Challenge, workspace: Workspace, progress: Progress) -> Result:
        """Judge it, to find its convention. The setter's demands on an entry's form are waived."""

        def judged() -> Result:
            task = replace(challenge.task, pins={}, function="")
            lenient = replace(challenge, task=task, forbidden=None)
            limits = replace(self.options.limits, counting_seconds=0)
            # Real processes will have their say if the entry differs from it, and only then.
            options = replace(self.options, limits=limits, is_repeated=False)
            return judge(self.entry, lenient, options, workspace, progress)

        return workspace.remembered((Oracle, challenge, self.identity), judged)

    def _solver_in(self, judged: Result) -> Solver:
        if not judged.passed:
            raise Unfit(f"{self.name} {_failure_of(judged)}")
        if _has_unknown_lengths(judged):
            cause = "answers through a pointer, so the length of a new answer is not known"
            raise Unfit(f"{self.name} {cause}")
        return solver_in(judged)


def _failure_of(result: Result) -> str:
    cause = f": {result.message}" if result.message else ""
    return f"does not pass the cases, and its verdict is {result.verdict}{cause}"


def _has_unknown_lengths(passed: Result) -> bool:
    assert passed.usage
    answers = [case.expected for case in passed.task.cases]
    lengths = {len(answer) for answer in answers if isinstance(answer, list)}
    return passed.usage.reading.output == Output.POINTER and len(lengths) > 1


def as_cases(answers: Iterable[Answered], longest_answer: int) -> Iterator[Case]:
    """Yield a case for each input that got an answer, leaving out those that are very long."""
    longest = max(LONG_ANSWER, LONGER_ANSWERS * longest_answer)
    characters = 0
    for args, reply, value in answers:
        if value is not None and reply.length <= longest:
            yield Case(args, value)
            characters += reply.length + len(values.encode(args))
            if characters > MOST_CHARACTERS:
                return
