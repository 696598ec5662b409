"""The code that an entry is compared with, and its answers, which are kept between checks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from golf import values
from golf.cache import digest, kept
from golf.cases import generator
from golf.cases.generator.inputs import InputGenerator
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.conventions.reading import Output
from golf.errors import GolfError, Unavailable
from golf.judging.comparing.side import Answered, side_of
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Result
from golf.running.limits import Progress
from golf.running.workspace import Workspace
from golf.values import Case
from golf.verdict import Verdict

MOST_CHARACTERS = 400_000  # in all the generated cases together
LONG_ANSWER = 2000  # characters, which any answer may have
LONGER_ANSWERS = 4  # an answer may also be this many times as long as the cases' longest
# An oracle that answers less than this share of the inputs may only have met a busy machine. So
# later checks ask it again, up to MOST_SITTINGS times in all.
POOR_SHARE = 0.1
MOST_SITTINGS = 3


class Effort(NamedTuple):
    """How hard to look for a difference."""

    inputs: int  # at most
    oracle_seconds: float  # which are spent only once, since its answers are kept
    # The entry has as long as it took to judge, within these bounds.
    least_seconds: float
    most_seconds: float


class Unfit(GolfError):
    """Some code cannot serve as an oracle."""


class Sitting(NamedTuple):
    """What came of asking an oracle once for its answers. The cache holds it."""

    cases: Sequence[Sequence[Any]]  # each with the fields of a case
    unfitness: str = ""  # in place of them, if it is wrong on the challenge's own cases


class Oracle(NamedTuple):
    """Other code for the challenge, with the options under which it is run."""

    name: str
    entry: Entry
    options: Options
    runner: str | None = None  # the command from --run, which the entry's language does not show

    def generated_cases(
        self, challenge: Challenge, effort: Effort, workspace: Workspace, progress: Progress
    ) -> list[Case]:
        """Return generated inputs with its answers. Raise Unfit if it cannot be asked."""

        def ask() -> Sitting:
            result = self._result(challenge, workspace, progress)
            if result.verdict == Verdict.WRONG:
                return Sitting([], _unfitness_of(result))
            # Any other failure might not come again, so this raises it, and nothing is kept.
            oracles_pass = self.its_pass(challenge, workspace, progress)
            inputs = InputGenerator(challenge.cases).inputs(effort.inputs)
            with side_of(oracles_pass, workspace, progress) as side:
                answers = side.answers(inputs, effort.oracle_seconds)
                return Sitting(list(as_cases(answers, challenge.task.longest_answer)))

        # A change to the generator, or to any file of the challenge, makes them anew.
        files = [*Path(generator.__file__).parent.glob("*.py"), *challenge.sources]
        key = digest(files, values.encode(challenge.cases), self._identity(), effort)
        found = _best_sitting(key, ask, enough=POOR_SHARE * effort.inputs)
        if found.unfitness:
            raise Unfit(f"{self.name} {found.unfitness}")
        return [Case(*fields) for fields in found.cases]

    def its_pass(self, challenge: Challenge, workspace: Workspace, progress: Progress) -> Result:
        """Return its pass on the cases, which says how to call it. Raise Unfit if it has none."""
        result = self._result(challenge, workspace, progress)
        if unfitness := _unfitness_of(result):
            raise Unfit(f"{self.name} {unfitness}")
        return result

    def _result(self, challenge: Challenge, workspace: Workspace, progress: Progress) -> Result:
        """Judge it, once for a workspace. The setter's demands on an entry's form are waived."""
        task = replace(challenge.task, pins={}, function="")
        lenient = replace(challenge, task=task, forbidden=None)
        limits = replace(self.options.limits, counting_seconds=0)
        # Real processes will have their say if the entry differs from it, and only then.
        options = replace(self.options, limits=limits, is_repeated=False)
        judging = partial(judge, self.entry, lenient, options, workspace, progress)
        return workspace.remembered((Oracle, challenge, self._identity()), judging)

    def _identity(self) -> str:
        """Return what its answers depend on, besides the challenge."""
        entry = self.entry
        try:
            interpreter = entry.find_interpreter()
        except Unavailable as error:
            raise Unfit(f"{self.name} cannot be run: {error}") from error
        run_as = entry.language.id, interpreter.version, entry.flags, entry.packages, self.runner
        return repr((entry.saved, run_as, self.options.pins, self.options.limits))


def _best_sitting(key: str, ask: Callable[[], Sitting], enough: float) -> Sitting:
    """Return the sitting with the most answers, of those that the cache holds under this key.

    If none has `enough`, and there may be another sitting, the oracle is asked once more first.
    """
    has_asked = False

    def ask_now() -> Sitting:
        nonlocal has_asked
        has_asked = True
        return ask()

    sittings = []
    for number in range(MOST_SITTINGS):
        sitting = Sitting(*kept(f"oracles/{key}-{number}.json", ask_now))
        sittings.append(sitting)
        if has_asked or sitting.unfitness or len(sitting.cases) >= enough:
            break
    return max(sittings, key=lambda sitting: len(sitting.cases))


def _unfitness_of(result: Result) -> str:
    """Return why code with this result cannot be an oracle, or "" if it can."""
    if result.failures:
        first = result.failures[0]
        given = result.challenge.display.label(first.case)
        return f"does not pass the cases: on {given} it gives {first.got}"
    if not result.passed:
        return f"does not pass the cases: {result.message}"
    if _has_unknown_lengths(result):
        return "answers through a pointer, so the length of a new answer is not known"
    return ""


def _has_unknown_lengths(passed: Result) -> bool:
    """Return whether it writes lists of varying length to a buffer, where no end can be seen."""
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
