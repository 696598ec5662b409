"""The cases as the screen puts them, and what counts as right on one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random

from golf import values
from golf.challenges.task import Task
from golf.languages.wire import Reply
from golf.shorten.referee import Referee
from golf.shorten.screen.harness import Call
from golf.values import Case

MOST_CASES = 10_000  # of the challenge's own; only the judge sees the rest
LEAST_UNTIMED_SECONDS = 0.2  # for a case on which the entry has not been timed
ROOM_FOR_OUTPUT = 2  # times the length of the answer, which is enough for any layout
SPARE_CHARACTERS = 100  # on top of that
BEGINNING = 40  # visible characters of a long output, in which most wrong programs go wrong
LONG_OUTPUT = 3 * BEGINNING

ROUND_GROWTH = 3  # so a candidate has at most this many times the calls that it needed
LONGEST_ROUND = 250  # cases, which is enough to make the cost of a request small
MOST_REMEMBERED = 4096  # replies, with whether each was right, since many candidates give the same


@dataclass(eq=False)
class ScreenCase:
    case: Case
    line: str  # that calls the entry on it
    seconds: float  # that a candidate may take
    beginning: str = ""  # if set, a program need only begin with this, white space aside
    kills: int = 0  # how many candidates have failed on it first

    @cached_property
    def most_characters(self) -> int:
        """How much of a program's output is needed to tell whether it is right."""
        answer = self.beginning or values.encode(self.case.expected)
        return ROOM_FOR_OUTPUT * len(answer) + SPARE_CHARACTERS

    @property
    def cost(self) -> int:
        """Its length stands for the time that it takes, which would differ from run to run."""
        return len(self.line) + self.most_characters

    def call_of(self, code: str) -> Call:
        return Call(code, self.line, self.seconds, self.most_characters)

    def beginning_of(self, own_reply: Reply) -> "ScreenCase | None":
        """Return a case that asks only for the start of what the entry printed, if that is long."""
        beginning = re.match(rf"(\s*\S){{{BEGINNING}}}", own_reply.printed)
        if beginning and len(_squeezed(own_reply.printed)) > LONG_OUTPUT:
            return replace(self, beginning=beginning[0])
        return None


def screen_cases(referee: Referee, task: Task) -> list[ScreenCase]:
    """Return the task's cases, shuffled.

    The challenge's own come first. The judge checks all of those, so a sample will do here. The
    rest were generated, and only the screen sees them.
    """
    shuffler = Random(0)
    judged = len(referee.passed.task.cases)
    cases = shuffler.sample(task.cases[:judged], min(judged, MOST_CASES))
    cases += task.cases[judged:]
    shuffler.shuffle(cases)
    seconds = max(LEAST_UNTIMED_SECONDS, referee.passed.seconds)
    seconds = min(seconds, referee.program.limits.seconds)
    return [ScreenCase(case, referee.usage.convention.line(case), seconds) for case in cases]


def in_rounds(cases: Sequence[ScreenCase]) -> Iterator[Sequence[ScreenCase]]:
    """Yield the cases in groups that grow, the first of which has one."""
    size = 1
    while cases:
        yield cases[:size]
        cases = cases[size:]
        size = min(ROUND_GROWTH * size, LONGEST_ROUND)


class Marker:
    """Reads a candidate's replies just as the judge read the entry's."""

    def __init__(self, referee: Referee, task: Task) -> None:
        self._referee = referee
        self._task = task
        self._is_a_quine = referee.challenge.kind.depends_on_source
        self._remembered = lru_cache(MOST_REMEMBERED)(self._marked)

    def is_right(self, code: str, case: ScreenCase, reply: Reply) -> bool:
        if case.beginning:
            return _squeezed(reply.printed).startswith(_squeezed(case.beginning))
        if not self._is_a_quine:
            return self._remembered(case, reply)
        referee = self._referee
        (own_task,) = referee.challenge.tasks(referee.saved(code), referee.options.seed)
        return self._answers(own_task, own_task.sample, reply)

    def _marked(self, case: ScreenCase, reply: Reply) -> bool:
        return self._answers(self._task, case.case, reply)

    def _answers(self, task: Task, case: Case, reply: Reply) -> bool:
        referee = self._referee
        return task.is_right(referee.usage.reading, reply, case, referee.entry.language)


def _squeezed(printed: str) -> str:
    return "".join(printed.split())
