"""The rules of code.golf, whose challenges are called holes.

One run of a program gets every input as its arguments. The facts are from code-golf/code-golf, in
hole/play.go.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from golf import values
from golf.challenges.attempt import Attempt, Role
from golf.challenges.display import ARGUMENT_WIDTH, Display
from golf.challenges.rules import FirstRun, Rounds, Rules, Seen
from golf.challenges.rules.leniency import lenient_readings
from golf.challenges.task import Task, task_on
from golf.conventions.convention import Rarity, on_stdin
from golf.conventions.reading import Output, Reading
from golf.conventions.shapes import BARE
from golf.conventions.value_comparator import Comparison, ValueComparator
from golf.languages.plan import Plan
from golf.languages.record import CODE_GOLF, Language
from golf.languages.wire import Form
from golf.running.limits import Limits
from golf.running.program import Program
from golf.source import scoring
from golf.source.scoring import CodePage, Score, Source
from golf.values import Case

PRINTS_ITS_ANSWER = {"form": "program", "output": "printed", "answer": "value", "strings": "plain"}
TAKES_ARGUMENTS = {"shape": "spread", "notation": "bare"}


class HoleTest(NamedTuple):
    """One case, as the text of an argument and of the output that answers it."""

    argument: str
    answer: str


class CodeGolf(Rules):
    limits = Limits(seconds=5, output=128 * 1024)
    allows_drivers = False
    trims_output = True
    cases_suffice = True

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    def as_run(self, task: Task) -> Task:
        """Give one run every case. A second has them in reverse, so no order passes by luck."""
        pins = {**task.pins, **PRINTS_ITS_ANSWER}
        if not task.sample.args:
            return task_on(task.cases, task.comparator, pins)
        tests = [_test_of(case) for case in task.cases]
        random.shuffle(tests)
        orders = [tests, tests[::-1]] if len(tests) > 1 else [tests]
        runs = [_run_of(order) for order in orders]
        return task_on(runs, ValueComparator(runs, self._comparison), pins | TAKES_ARGUMENTS)

    def admit(self, saved: bytes, page: CodePage | None, exact: bool) -> Sequence[Source]:
        return scoring.sources(saved, page, exact)

    def engines(self, language: Language, code: bytes, pinned: str) -> Sequence[str]:
        """Return the site's own way to start the language, whatever is pinned."""
        return [CODE_GOLF if language.engine(CODE_GOLF) else ""]

    def roles(self, task: Task, language: Language, code: bytes) -> Sequence[Role]:
        return [Role.PROGRAM]

    def most_output(self, wanted: int) -> int:
        return self.limits.output  # the site makes no room for long answers

    def conventions(self, attempt: Attempt, plan: Plan) -> Rounds:
        """Yield the one convention that the pins leave, if the language can be run under it."""
        program = attempt.program
        gets_arguments = program.language.takes_arguments or program.engine == CODE_GOLF
        pinned = attempt.task.vocabulary.conventions(Form.PROGRAM, Rarity.USUAL, attempt.pins)
        yield pinned if gets_arguments else on_stdin(pinned)

    def readings(
        self, attempt: Attempt, outputs: Sequence[Output], seen: Seen
    ) -> Iterable[Reading]:
        return lenient_readings(attempt, [Output.PRINTED], seen)

    def repeats(self, first_run: FirstRun) -> Sequence[Sequence[int]]:
        return []

    def notes(self, program: Program) -> Iterator[str]:
        name = program.language.name
        needs = program.language.needs(program.code, program.flags)
        if "+" in needs:  # other programs, as in "+ coreutils"
            yield f"it is {name} {needs}, and code.golf has only {name}"


class HoleDisplay(Display):
    """On a hole, a case that the judge reports is a whole run, with all of the inputs."""

    sizes = (Score.BYTES, Score.CHARS)
    has_one_input_a_case = False

    def label(self, case: Case) -> str:
        if not case.args:
            return super().label(case)
        arguments: Any = case.args[0]
        return f"{len(arguments):,} arguments"

    def input_behind(self, case: Case, line: int) -> str:
        if not case.args:
            return ""
        tests = [_test_of(written) for written in self._written_task.cases]
        answer_to = dict(tests)
        separator = _separator(tests)
        arguments: Any = case.args[0]
        lines_so_far = 0
        for argument in arguments:
            if answer := answer_to.get(argument):
                lines_so_far += (answer + separator).count("\n")
            if line < lines_so_far:
                break
        return values.shown(argument, ARGUMENT_WIDTH)

    def typed_case(self, words: Sequence[str], task: Task) -> Case:
        """Return a run on the one input that the words name."""
        if not words:
            return super().typed_case(words, task)
        case = super().typed_case(words, self._written_task)
        return _run_of([_test_of(case)])


def _test_of(case: Case) -> HoleTest:
    argument = " ".join(map(BARE.write, case.args))
    return HoleTest(argument, BARE.write(case.expected))


def _run_of(tests: Sequence[HoleTest]) -> Case:
    answers = [test.answer for test in tests if test.answer]
    return Case([[test.argument for test in tests]], _separator(tests).join(answers))


def _separator(tests: Sequence[HoleTest]) -> str:
    """Return what goes between answers: an empty line, if any has several lines."""
    return "\n\n" if any("\n" in test.answer for test in tests) else "\n"
