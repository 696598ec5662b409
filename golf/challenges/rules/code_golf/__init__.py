"""The rules of code.golf, whose challenges are called holes.

A hole is a few runs of a program, each with its arguments and the text that it must print. The
facts are from code-golf/code-golf, in hole/play.go. How the site starts each language is that
language's engine `code.golf`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from golf.challenges.attempt import Attempt, Role
from golf.challenges.breakdown import guessed_breakdowns
from golf.challenges.challenge import FEW_CASES
from golf.challenges.entry import Entry
from golf.challenges.rules import Judged, Rounds, Rules, Seen
from golf.challenges.rules.code_golf.comparator import HoleComparator
from golf.challenges.rules.code_golf.runs import as_text, runs_of_single_cases
from golf.challenges.rules.repeats import REPEATS, FirstRun, Repeat, one_case_each
from golf.challenges.settings import KindName, Settings
from golf.challenges.task import Task
from golf.conventions.convention import Convention, Order
from golf.conventions.pins import Pins
from golf.conventions.reading import Output, Reading
from golf.conventions.shapes import BARE, SPREAD_ON_THE_COMMAND_LINE
from golf.conventions.standard import NO_INPUT
from golf.errors import Refused
from golf.languages.language import CODE_GOLF, Difference, Language, is_found
from golf.languages.plan import Plan
from golf.languages.wire import Form
from golf.running.limits import Limits
from golf.running.program import Program
from golf.source import scoring
from golf.source.scoring import Source
from golf.text import counted
from golf.verdict import Verdict

SIZE_LIMIT = 128 * 1024 - 1  # bytes of code
CLOSE_TO_THE_LIMIT = 0.5  # of its time; one machine may well be twice as quick as another

GIVEN_ARGUMENTS = Convention(
    Form.PROGRAM,
    replace(NO_INPUT, parts={"strings": "plain"}, wording="the input {shape}"),
    Order(),
    SPREAD_ON_THE_COMMAND_LINE,
    writing=BARE,
)
GIVEN_NOTHING = GIVEN_ARGUMENTS._replace(spelling=NO_INPUT)
# These are from docker/lang-base.Dockerfile, and hold for every language.
OTHER_FILES = (
    Difference(
        "has a /tmp to write in and a /proc to read, as we have not",
        code=re.compile(r"/(tmp|proc)\b"),
    ),
    Difference(
        "has hardly any other files, and in /dev only fd, null, random and urandom",
        code=re.compile(r"/(etc|usr)\b|/dev/(?!fd|null|u?random)"),
    ),
)


class CodeGolf(Rules):
    limits = Limits(seconds=5, output=128 * 1024)
    cases_suffice = True  # even as a sample, since we cannot tell which inputs the site may draw
    has_code_pages = False
    runs_bare = True

    def __init__(self, settings: Settings) -> None:
        self._is_a_quine = settings.kind == KindName.QUINE
        self._has_runs = settings.runs
        self._comparator = HoleComparator(settings.compare, settings.delimiter)

    def as_set(self, task: Task, shuffler: Random) -> Task:
        task = replace(task, pins={}, probes=(), examples=())
        if self._is_a_quine:  # whose output is not even trimmed
            return task
        if not task.sample.args:
            runs = [as_text(case) for case in task.cases]
            breakdowns = []
        elif self._has_runs:
            runs = list(task.cases)
            breakdowns = guessed_breakdowns(runs)
        else:
            runs, breakdowns = runs_of_single_cases(task.cases, shuffler)
        return replace(
            task, cases=runs, sample=runs[0], comparator=self._comparator, breakdowns=breakdowns
        )

    def admit(self, entry: Entry, exact: bool) -> Sequence[Source]:
        if entry.flags:
            raise Refused(Verdict.INVALID, "code.golf takes no flags")
        if entry.packages:
            raise Refused(Verdict.INVALID, "code.golf has no packages")
        likeliest, *others = scoring.sources(entry.saved, exact=exact, limit=SIZE_LIMIT)
        if fault := self._fault_in(likeliest.code, entry.language):
            raise Refused(Verdict.INVALID, fault)
        sound = [source for source in others if not self._fault_in(source.code, entry.language)]
        return [likeliest, *sound]

    def pins_that_apply(self, pins: Pins) -> Pins:
        return {}

    def engines(self, language: Language, code: bytes, pinned: str) -> Sequence[str]:
        return [CODE_GOLF if CODE_GOLF in language.engines else ""]

    def roles(self, task: Task, language: Language, code: bytes) -> Sequence[Role]:
        can_be_given_arguments = language.traits.takes_arguments or CODE_GOLF in language.engines
        if task.sample.args and not can_be_given_arguments:
            raise Refused(Verdict.INVALID, f"{language.name} cannot be given a hole's arguments")
        return [Role.PROGRAM]

    def most_output(self, wanted: int) -> int:
        return self.limits.output  # the site makes no room for long answers

    def conventions(self, attempt: Attempt, plan: Plan) -> Rounds:
        return [[GIVEN_ARGUMENTS if attempt.task.sample.args else GIVEN_NOTHING]]

    def readings(
        self, attempt: Attempt, outputs: Sequence[Output], seen: Seen
    ) -> Iterable[Reading]:
        return [Reading(Output.PRINTED, attempt.task.comparator.plain)]

    def repeats(self, first_run: FirstRun) -> Sequence[Repeat]:
        return one_case_each(first_run, REPEATS)

    def notes(self, judged: Judged) -> Iterator[str]:
        task = judged.attempt.task
        yield from _differences(judged.attempt.program, judged.error)
        if not judged.passed:
            return
        if judged.seconds_each > CLOSE_TO_THE_LIMIT * self.limits.seconds:
            allowed = f"code.golf allows {self.limits.seconds:g} s on a machine of its own"
            yield f"a run takes {judged.seconds_each:.1f} s here, and {allowed}"
        if self._has_runs and _is_a_small_sample(task):
            sample = counted(task.input_count, "input")
            yield f"code.golf draws new inputs each time, and a pass on {sample} proves little"

    def _fault_in(self, code: bytes, language: Language) -> str:
        """Return why the site would not run this code, or "" if it would."""
        try:
            text = code.decode()
        except UnicodeDecodeError as error:
            return f"code.golf takes only UTF-8, and byte {error.start + 1:,} is not"
        if "\0" in text:
            return "code.golf takes no null byte"
        engine = language.engines.get(CODE_GOLF)
        banned = engine.banned_quine if engine else None
        if self._is_a_quine and banned and is_found(banned.code, code):
            return f"code.golf {banned.reason}"
        return ""


def _differences(program: Program, error: str) -> Iterator[str]:
    """Yield what the site has otherwise than we do, where that can matter to this program."""
    language = program.language
    version = program.interpreter.version
    if engine := language.engines.get(CODE_GOLF):
        for difference in (*engine.differences, *OTHER_FILES):
            if difference.can_matter(program.code, error, version):
                ours = f", and it ran here on {version}" if difference.unless_version else ""
                yield f"code.golf {difference.fact}{ours}"
    elif language.is_shipped:
        yield f"code.golf has no {language.name}, so the site cannot take it"
    else:  # it is the user's own
        yield f"code.golf may start {language.name} in another way, if it has it at all"


def _is_a_small_sample(task: Task) -> bool:
    """Return whether the inputs are few, and look drawn at random since some come just once.

    A hole with a fixed list of inputs has every one of them in every reply.
    """
    times = Counter(tuple(arguments) for run in task.breakdowns for arguments in run.inputs)
    return len(times) < FEW_CASES and 1 in times.values()
