"""The order in which lookups are tried, and the threads that try them."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from statistics import mode

from golf.running.limits import cores
from golf.search.grammar import GRAMMARS
from golf.search.lookups.aims import BeAnswer, BeIndex
from golf.search.lookups.c import CDialect
from golf.search.lookups.codings import Coding
from golf.search.lookups.dialect import Answers, Columns, Dialect, Key
from golf.search.lookups.dividends import dividend_steps
from golf.search.lookups.javascript import JavaScriptDialect
from golf.search.lookups.kernels import LARGEST
from golf.search.lookups.keys import keys_for
from golf.search.lookups.phrases import shortest, size
from golf.search.lookups.positions import position_keys
from golf.search.lookups.python import PythonDialect
from golf.search.lookups.shapes import HashShape, shapes_for
from golf.search.lookups.sweeps import SWEEP_WORK, Sweep, sweeps
from golf.search.lookups.writer import LookupWriter
from golf.search.table import unwritable

Steps = Iterator[list[str]]  # the expressions that each step of a search finds

DIALECTS: dict[str, Dialect] = {
    "python": PythonDialect(),
    "javascript": JavaScriptDialect(),
    "c": CDialect(),
}
STEP_WORK = 10 * SWEEP_WORK  # this does not depend on the cores, so neither does what is found
GLANCE_WORK = 4 * STEP_WORK  # enough to see a plain pattern in the answers
STEP_TEXT = 800  # characters of expressions, which take about a step's time to write
HOPELESS = 12  # no search lasts for 10**12 hashes


def lookups(
    columns: Columns, answers: Answers, language: str, longest: int
) -> Iterator[str | None]:
    """Yield ever shorter expressions that give each row's answer, in at most `longest` bytes.

    The search yields after each step of some 20 ms, with None if that step found nothing shorter.
    It ends when no shape is left that has a chance. The rows must not contradict each other, and
    an answer of None means that any will do. `load_engine` must have been called.
    """
    if unwritable(columns, answers, GRAMMARS[language]):
        return
    dialect = DIALECTS[language]
    hidden = [f"{name}(" for name in dialect.functions if name in columns]
    search = LookupSearch(columns, answers, dialect, longest)
    for expressions in search.steps():
        usable = [text for text in expressions if not any(call in text for call in hidden)]
        fitting = [text for text in usable if size(text) <= search.longest]
        best = shortest(fitting) if fitting else None
        if best:
            search.longest = size(best) - 1
        yield best


class LookupSearch:
    """Tries every kind of lookup for one table, a step at a time.

    The caller lowers `longest` between steps, and the search then skips what is too long.
    """

    def __init__(self, columns: Columns, answers: Answers, dialect: Dialect, longest: int) -> None:
        self._columns = columns
        self._answers = answers
        self._dialect = dialect
        self.longest = longest

    def steps(self) -> Steps:
        """Yield the expressions that each step finds. The plainest ways come first."""
        columns = self._columns
        answers = self._answers
        dialect = self._dialect
        given = [answer for answer in answers if answer is not None] or [0]
        usual = mode(given)
        if len(set(given)) == 1:
            yield [dialect.literal(usual)]
            return
        filled = [usual if answer is None else answer for answer in answers]
        yield [dialect.fallback(columns, filled)]

        writer = LookupWriter(answers, dialect)
        keys = keys_for(columns, answers, dialect)
        for key in keys:
            yield list(writer.expressions(key))
        if dialect.finder:
            for key in position_keys(columns, keys, answers, dialect.finder):
                yield list(writer.expressions(key))
        with ThreadPoolExecutor(cores()) as pool:
            yield from _in_turns(self._searches(keys, writer, pool))

    def _searches(self, keys: list[Key], writer: LookupWriter, pool: Executor) -> Iterator[Steps]:
        """Yield the searches for an index, for a hash that is the answer, and for a dividend."""
        answers = self._answers
        dialect = self._dialect
        shapes = shapes_for(keys, dialect.largest_result)
        yield self._swept(sweeps(shapes, BeIndex(answers, writer), lambda: self.longest), pool)
        yield self._swept(self._answer_sweeps(shapes, writer.compact_codings), pool)
        codings = list(writer.compact_codings)
        # On a row that takes any answer, the remainder might index past the second container.
        if None not in answers:
            codings += writer.ranked_codings[:1]
        yield dividend_steps(keys, answers, codings, dialect, lambda: self.longest)

    def _swept(self, queue: Iterator[Sweep], pool: Executor) -> Steps:
        """Do the sweeps a batch at a time, on the pool's threads."""
        while batch := list(_up_to(STEP_WORK, queue)):
            hits = list(pool.map(Sweep.hits, batch))
            yield from self._written(batch, hits)

    def _written(self, batch: list[Sweep], hits: list[list[list[int]]]) -> Steps:
        """Yield the expressions for the hits of a batch, in several steps if there are many."""
        found: list[str] = []
        for sweep, literals in zip(batch, hits, strict=True):
            for head_literal, inner, outer in literals:
                found += sweep.aim.expressions(sweep.shape.hashed(head_literal, inner, outer))
                if sum(map(len, found)) > STEP_TEXT:
                    yield found
                    found = []
        yield found

    def _answer_sweeps(self, shapes: list[HashShape], codings: list[Coding]) -> Iterator[Sweep]:
        """Glance at every coding, and then go through those that have a chance, easiest first."""
        small = [coding for coding in codings if max(coding.stored.values()) <= LARGEST]
        aims = [BeAnswer(self._answers, coding) for coding in small]
        aims.sort(key=lambda aim: aim.difficulty)
        queues = [sweeps(shapes, aim, lambda: self.longest) for aim in aims]
        for queue in queues:
            yield from _up_to(GLANCE_WORK, queue)
        for aim, queue in zip(aims, queues, strict=True):
            if aim.difficulty < HOPELESS:
                yield from queue


def _up_to(work: float, queue: Iterator[Sweep]) -> Iterator[Sweep]:
    """Take sweeps from the queue until they add up to this much work."""
    for sweep in queue:
        yield sweep
        work -= sweep.work
        if work <= 0:
            return


def _in_turns(searches: Iterable[Steps]) -> Steps:
    """Take a step of each search in turn, until all of them have ended."""
    waiting = deque(searches)
    while waiting:
        search = waiting.popleft()
        found = next(search, None)
        if found is not None:
            waiting.append(search)
            yield found
