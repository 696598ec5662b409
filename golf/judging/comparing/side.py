"""Asking code that has passed the cases for its answers to other inputs.

Inputs and answers are in the terms of the challenge's own cases, whatever the code's convention.
"""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from golf.cases.generator.inputs import weight_of
from golf.challenges.task import Endless, Task
from golf.judging.comparing.meaning import meaning_of
from golf.judging.result import Result, Usage
from golf.languages.wire import Outcome, Reply
from golf.running.limits import Budget, Progress
from golf.running.prepared import Prepared
from golf.running.program import Program
from golf.running.runner import GaveUp, Replies
from golf.running.workspace import Workspace
from golf.values import Args, Case, Value

BATCH = 100  # inputs in one run
LEAST_PATIENCE = 0.05  # seconds, after which a call is taken to be slow
MOST_TERMS = 300  # that an endless entry is asked for, beyond the known ones


class Solver(NamedTuple):
    """Code that is right on the cases, with all that it takes to call it."""

    program: Program
    usage: Usage
    task: Task  # the one that it does
    patience: float = LEAST_PATIENCE  # seconds for one call


class Answered(NamedTuple):
    args: Args
    reply: Reply
    value: Value  # None if the reply holds no answer


def solver_in(passed: Result) -> Solver:
    assert passed.program
    assert passed.usage
    # The judge ran each case a few times, so this is a few times as long as a usual call takes.
    patience = max(LEAST_PATIENCE, passed.seconds / len(passed.task.cases))
    return Solver(passed.program, passed.usage, passed.task, patience)


@contextmanager
def opened(solver: Solver, workspace: Workspace, progress: Progress) -> Iterator["Side"]:
    """Build the solver's program, confined as it was for the judge, and yield it as a side."""
    limits = solver.program.limits
    # An answer may now be longer than any of the cases has.
    program = replace(solver.program, limits=replace(limits, kept=limits.output))
    solver = solver._replace(program=program)
    budget = Budget(math.inf, progress)
    if solver.task.endless:
        yield EndlessSide(solver, solver.task.endless, workspace, budget)
        return
    with workspace.prepare(program, budget) as prepared:
        yield CalledSide(solver, prepared)


class CalledSide:
    """Code that is called, or started, once for each input."""

    def __init__(self, solver: Solver, prepared: Prepared) -> None:
        self.solver = solver
        self._prepared = prepared
        self._runners = prepared.runners(solver.usage.run_as)
        self._runner = next(self._runners)
        self._heaviest_case = max(weight_of(list(case.args)) for case in solver.task.cases)
        self._too_heavy = math.inf  # an input of this weight was slow, and no heavier one is tried

    def answers(self, inputs: Iterable[Args], seconds: float) -> Iterator[Answered]:
        """Yield what comes of each input that there is time for, on the quickest runner."""
        deadline = time.monotonic() + seconds
        askable = filter(self._can_take, inputs)
        while time.monotonic() < deadline and (batch := list(islice(askable, BATCH))):
            yield from self._answers_to(batch, deadline)

    def real_answer(self, args: Args) -> Answered:
        """Return what comes of the input in a new, real process, which has the full time."""
        reply = self._prepared.transcript(self.solver.usage.run_as, self._line(args)).reply
        return self._answered(args, reply)

    def _answers_to(self, batch: Sequence[Args], deadline: float) -> Iterator[Answered]:
        """The lightest go first, since a slow call ends a run and rules out those after it."""
        pending = sorted(filter(self._is_light, batch), key=weight_of)
        while pending and time.monotonic() < deadline:
            replies = self._replies(pending, deadline)
            unmade = []
            for args, reply in zip(pending, replies, strict=True):
                if not reply:
                    unmade.append(args)
                    continue
                if reply.is_halt and weight_of(args) > self._heaviest_case:
                    self._too_heavy = min(self._too_heavy, weight_of(args))
                yield self._answered(args, reply)
            pending = list(filter(self._is_light, unmade))

    def _replies(self, inputs: Sequence[Args], deadline: float) -> Replies:
        def is_time_up(replies: Replies) -> bool:
            return time.monotonic() > deadline

        lines = list(map(self._line, inputs))
        while True:
            try:
                return self._runner.run(lines, is_time_up, self.solver.patience).replies
            except GaveUp:
                if self._runner.is_real:
                    raise
                self._runner = next(self._runners)

    def _is_light(self, args: Args) -> bool:
        return weight_of(args) < self._too_heavy

    def _can_take(self, args: Args) -> bool:
        task = self.solver.task
        spelling = self.solver.usage.convention.spelling
        return task.can_pose(args) and spelling.can_spell(task.posed(args))

    def _line(self, args: Args) -> str:
        return self.solver.usage.convention.line(Case(self.solver.task.posed(args), None))

    def _answered(self, args: Args, reply: Reply) -> Answered:
        solver = self.solver
        value = meaning_of(reply, solver.usage, solver.task, solver.program.language)
        return Answered(args, reply, solver.task.written_answer(value))


class EndlessSide:
    """Code that gives the terms of a sequence for ever. An input is the index of a term."""

    def __init__(
        self, solver: Solver, endless: Endless, workspace: Workspace, budget: Budget
    ) -> None:
        self.solver = solver
        self._endless = endless
        self._workspace = workspace
        self._budget = budget
        self._terms: dict[int, Answered] = {}  # by index

    def answers(self, inputs: Iterable[Args], seconds: float) -> Iterator[Answered]:
        """Yield the terms that are asked for, among those that it gives in this time."""
        if not self._terms:
            self._terms = dict(self._run(seconds))
        for (index,) in inputs:
            if isinstance(index, int) and index in self._terms:
                yield self._terms[index]

    def real_answer(self, args: Args) -> Answered:
        """Every term has come from a real process."""
        answers = self.answers([args], self.solver.program.limits.seconds)
        return next(answers, Answered(args, Reply(Outcome.TIMEOUT), None))

    def _run(self, seconds: float) -> Iterator[tuple[int, Answered]]:
        program, usage, task, patience = self.solver
        deadline = time.monotonic() + seconds + program.language.start_seconds

        def enough(printed: str) -> str | None:
            count = len(self._endless.terms_in(printed))
            is_over = count > self._endless.terms + MOST_TERMS or time.monotonic() > deadline
            return printed if is_over else None

        with self._workspace.prepare(replace(program, enough=enough), self._budget) as prepared:
            line = usage.convention.line(task.sample)
            (reply,) = prepared.real(usage.run_as).run([line], seconds=patience).replies
        assert reply
        assert task.indexing
        words = self._endless.terms_in(reply.printed)[: self._endless.terms + MOST_TERMS]
        for index, word in enumerate(words, task.indexing.first):
            alone = Reply(Outcome.EXITED, printed=word, is_endless=True)
            terms = meaning_of(alone, usage, task, program.language)
            yield index, Answered([index], alone, task.written_answer(terms))


Side = CalledSide | EndlessSide
