"""With few cases, the entry as given is the oracle: its answers to other inputs become cases."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from math import inf
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits
from time import monotonic
from typing import Any

from golf import values
from golf.challenges.task import Task
from golf.conventions.reading import Output, Reading
from golf.languages.record import Language
from golf.languages.wire import Reply
from golf.running.limits import Budget
from golf.running.runner import GaveUp
from golf.running.workspace import Workspace
from golf.shorten.referee import Pause, Referee
from golf.values import Case

DRAWS, MOST_INPUTS, MOST_CHARACTERS = 5000, 2500, 400_000
LARGER, LONGER = 10, 4  # than the cases' largest number and longest list or text, at least
SECONDS_FOR_ONE = 0.1
BY_CRASH = (Output.ERROR, Output.EXIT_CODE)


def widened(referee: Referee, seconds: float, pause: Pause) -> Task:
    """Return the entry's task, with the further inputs that it answers in that time."""
    passed = referee.passed
    convention = referee.usage.convention
    reading = referee.usage.reading
    task = passed.task
    cases = list(task.cases)
    budget = Budget(inf, lambda done, total: pause())
    limit = max(SECONDS_FOR_ONE, referee.seconds / len(cases))
    inputs = _new_inputs(task, passed.challenge.pasted)
    size = 16
    ends = monotonic() + seconds
    with (
        Workspace(passed.challenge.files) as workspace,
        workspace.prepare(referee.program, budget) as prepared,
    ):
        runners = prepared.runners(referee.usage.run_as)
        runner = next(runners)
        while (started := monotonic()) < ends and (asked := list(islice(inputs, size))):
            try:
                own, *replies = runner.probe(list(map(convention.line, [cases[0], *asked])), limit)
            except GaveUp:
                runner = next(runners)
                continue
            # A crash is an answer only if the entry crashes on a real case too, after its answer.
            crash_tells = reading.output in BY_CRASH or (own and own.is_error)
            for case, reply in zip(asked, replies, strict=True):
                if reply and not reply.is_halt and (crash_tells or not reply.is_error):
                    cases += islice(_as_cases(case, reply, reading, task, passed.language), 1)
            inputs = chain([c for c, r in zip(asked, replies, strict=True) if not r], inputs)
            size = max(2, min(4 * size, int(size * seconds / 4 / (monotonic() - started))))
    return replace(task, cases=cases, is_smallest_first=True)


def _new_inputs(task: Task, pasted: int) -> Iterator[Case]:
    """Return inputs like the pasted cases, so that a reference's own inputs crowd none out."""
    samples = task.cases[:pasted] or task.cases
    known = {values.encode(case.args) for case in task.cases}
    return (case for case in similar_inputs(samples) if values.encode(case.args) not in known)


def _as_cases(
    asked: Case, reply: Reply, reading: Reading, task: Task, language: Language
) -> Iterator[Case]:
    """Those on which this reply would be right. A yes or a no is written as the real ones are."""
    comparator = task.comparator
    meanings: list[Any] = []
    if comparator.is_decision:
        meanings += {repr(case.expected): case.expected for case in task.cases}.values()
    elif answer := reading.answer_in(reply, language, task.sample):
        with suppress(TypeError):  # it is no value
            meanings.append(
                values.decode(values.encode(comparator.value_of(reading.style, answer)))
            )
    cases = (Case(asked.args, meaning) for meaning in meanings if meaning is not None)
    return (case for case in cases if task.is_right(reading, reply, case, language))


def similar_inputs(cases: Sequence[Case]) -> Iterator[Case]:
    """Each is a few changes away from an earlier one, which keeps what is rare in random values."""
    random, known, characters = Random(0), {values.encode(c.args): c.args for c in cases}, 0
    columns = [Likeness(column, random) for column in zip(*(c.args for c in cases), strict=True)]
    earlier = list(known.values())
    if values.type_of(earlier) == (values.Scalar.INT, 1) and len(columns) == 1:
        numbers = range(columns[0].least, columns[0].most + 1)
        if len(numbers) <= MOST_INPUTS:  # so there need be no gap at all
            yield from (Case([n], None) for n in numbers if [n] not in earlier)
            return
    for _ in range(DRAWS if columns else 0):
        args = list(random.choice(earlier[: random.choice([len(cases), len(earlier)])]))
        for at in random.choices(range(len(args)), k=random.choice([1, 2, 4, 8])):
            twin = random.choice([a for a in args if type(a) is type(args[at])])
            args[at] = twin if random.random() < 0.05 else columns[at].near(args[at])
        if known.setdefault(text := values.encode(args), args) is args:
            earlier.append(args)
            yield Case(args, None)
            characters += len(text)
        if len(earlier) > MOST_INPUTS or characters > MOST_CHARACTERS:
            return


class Likeness:
    """Changes values so that they still resemble the samples, though some are a little larger."""

    def __init__(self, samples: Sequence[Any], random: Random) -> None:
        self._samples, self._random = samples, random
        numbers = [int(n) for n in samples if type(n) in (int, float) and abs(n) < 1e300] or [0]
        low, margin = min(numbers), max(LARGER, max(map(abs, numbers)) // 2)
        self.least = low - margin if low < 0 else max(min(low, 1), low - margin)
        self.most = max(numbers) + margin
        lengths = {len(sample) for sample in samples if isinstance(sample, list | str)} or {0}
        self._is_fixed = len(lengths) == 1 and len(samples) > 2
        self._longest = max(lengths) + max(LONGER, max(lengths) // 2)
        items = [item for sample in samples if isinstance(sample, list) for item in sample]
        self._items = Likeness(items, random) if items else None
        letters = {letter for sample in samples if isinstance(sample, str) for letter in sample}
        # Two digits may be binary, but three stand for all.
        kinds = [k for k in (ascii_lowercase, ascii_uppercase, digits) if len(letters & {*k}) > 2]
        self._alphabet = sorted(letters.union(*kinds))

    def near(self, value: Any, may_resize: bool = True) -> Any:
        random = self._random
        if type(value) in (int, float):
            drawn = random.randint(self.least, self.most)
            rounded, small = round(drawn, -random.randint(1, 2)), drawn >> random.randrange(8)
            drawn = random.choice([drawn, drawn, rounded, small, value + random.randint(-2, 2)])
            return max(self.least, drawn) + (0 if type(value) is int else round(random.random(), 2))
        if not (isinstance(value, list | str) and value and (self._items or self._alphabet)):
            return random.choice(self._samples)
        at, copied = random.randrange(len(value)), value[random.randrange(len(value)) :][:1]
        if isinstance(value, list) and self._items:
            is_grid = len({len(r) for r in value if isinstance(r, list | str)}) == 1
            if is_grid and not self._is_fixed and type(value[0]) is list and random.random() < 0.1:
                return [list(column) for column in zip(*value, strict=False)] or value
            new: Any = [self._items.near(value[at], not is_grid)]
        else:
            new = random.choice(self._alphabet or copied)
        changed = [value[::-1], *(value[:at] + one + value[at + 1 :] for one in (new, new, copied))]
        if may_resize and not self._is_fixed:
            changed += value[:at] + new + value[at:], value[:at] + copied + value[at:]
            changed += value[:at] + value[at + 1 :] or value, value[at:], value + value[::-1]
        return random.choice(changed)[: self._longest]
