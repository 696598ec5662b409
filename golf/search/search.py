"""The search for a table's expressions, a size at a time.

The engine keeps every short expression in a bank, which prefix trees ("tries") index by value. A
descent then builds a long expression from the top down, and fills its last gap from the bank.

The engine sees only a sample of the rows. Each find is then evaluated on all of them, and
a row that it fails joins the sample. docs/engine.md follows an example through all of this.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from golf.running.limits import cores
from golf.search.engine.arithmetic import Doubles, evaluate
from golf.search.engine.bank import Bank
from golf.search.engine.descent import Descent, ThreadMemory, Workload
from golf.search.engine.holes import Wanted
from golf.search.engine.moves import longest_operand, moves_of
from golf.search.engine.redundancy import literal_sizes
from golf.search.engine.thresholds import ThresholdSearch, threshold_searches
from golf.search.engine.tries import Forest
from golf.search.expression import Expression
from golf.search.grammar import Grammar, Place
from golf.search.table import ANYTHING, Row, Table, meets

MEMORY = 1_200_000_000  # for the bank and its tries, which leaves the whole command under 2 GB
BYTES_PER_TERM = 200  # as measured, with its share of the tries, but without its values
BYTES_PER_VALUE = 16  # a double in the bank, and its copy in the tries
FIRST_SAMPLE = 16  # rows
FIRST_SAMPLE_OF_DECISION = 32  # since a row that only answers yes or no rules out less
LEAD = 5  # the bank stops this many bytes short of the size searched
SMALL_BANK = 150_000  # terms; a smaller bank grows so cheaply that it goes one byte further
# Sizes up to this are over before threads, or a search for thresholds, would help.
LARGEST_SIMPLE_SIZE = 8
SHARES = 8  # of a larger size; it is not the number of cores, since it decides the order of finds
WORK_PER_CHECK = 60_000  # to evaluate a find on all the rows
ANYWHERE = Place()


class Search:
    """Tries every expression for a table, a size at a time.

    The same calls give the same finds in the same order, on any machine and under any load.

    `checkpoint` is called many times a second, and may raise an exception to stop the search.
    `work` counts what has been done so far, in units of about a nanosecond, and is as repeatable.
    """

    def __init__(
        self,
        table: Table,
        grammar: Grammar,
        literals: Iterable[int],
        checkpoint: Callable[[], None],
    ) -> None:
        self._names = table.names
        self._grammar = grammar
        self._checkpoint = checkpoint
        self.work = 0
        self._literals = sorted(literals)
        self._literal_sizes = literal_sizes(self._literals)
        self._rows = table.telling_rows()
        columns = np.array([row.values for row in self._rows], float).T.copy()
        self._columns: dict[str, Doubles] = dict(zip(table.names, columns, strict=True))
        self._sample = _first_sample(self._rows)
        self._start_bank()

    def finds(self, size: int, place: Place = ANYWHERE) -> Iterator[Expression]:
        """Yield expressions of this size. If some fit and nothing shorter does, one is found."""
        seen: set[str] = set()
        for expression in self._fitting_table(size, place):
            text = str(expression)
            if text not in seen and self._grammar.can_read(text):
                seen.add(text)
                yield expression

    def _fitting_table(self, size: int, place: Place) -> Iterator[Expression]:
        """Yield the expressions that meet every goal. Start again whenever the sample grows."""
        while True:
            for expression in self._fitting_sample(size, place):
                self._spend(WORK_PER_CHECK)
                failed_row = self._first_failed_row(expression)
                if failed_row is None:
                    yield expression
                else:
                    # The find is wrong, and is dropped. With this row, it cannot be found again.
                    self._sample.append(failed_row)
                    break
            else:
                return
            self._start_bank()

    def _spend(self, work: int) -> None:
        self.work += work
        self._checkpoint()

    def _first_failed_row(self, expression: Expression) -> Row | None:
        values = evaluate(expression, self._leaf_values, self._grammar.numbers)
        for row, value in zip(self._rows, values.tolist(), strict=True):
            if not meets(value, row.goal):
                return row
        return None

    def _leaf_values(self, leaf: int | str) -> Doubles:
        """Return the value of a variable or a literal on every row of the table."""
        if isinstance(leaf, str):
            return self._columns[leaf]
        return np.full(len(self._rows), float(leaf))

    def _start_bank(self) -> None:
        """Start an empty bank for the present sample."""
        leaves: dict[int | str, list[int]] = {}
        for column, name in enumerate(self._names):
            leaves[name] = [row.values[column] for row in self._sample]
        for literal in self._literals:
            leaves[literal] = [literal] * len(self._sample)
        self._goals = [row.goal for row in self._sample]
        room = MEMORY // (BYTES_PER_TERM + BYTES_PER_VALUE * len(self._sample))
        self._bank = Bank(self._grammar, leaves, room)
        self._forest = Forest(self._bank, self._goals)
        self._is_full = False

    def _lead(self) -> int:
        """Return how many bytes short of the size searched the bank should stop."""
        return LEAD - 1 if self._bank.count < SMALL_BANK else LEAD

    def _grow_bank(self, size: int) -> None:
        """Grow the bank for a search of this size, or raise MemoryError if it cannot do for one."""
        needed = max(1, longest_operand(size))
        while not self._is_full and self._bank.largest_size < max(needed, size - self._lead()):
            try:
                for work in self._bank.grow():
                    self._spend(work)
                self._spend(self._forest.add_largest_size())
            except MemoryError:
                self._is_full = True
        if self._bank.largest_size < needed:
            raise MemoryError("even the shorter operands of this size do not fit in the bank")

    def _fitting_sample(self, size: int, place: Place) -> Iterator[Expression]:
        """Yield the expressions that meet the goals of the sample."""
        self._grow_bank(size)
        is_large = size > LARGEST_SIMPLE_SIZE
        whole = Wanted(size, place, self._goals, skips_thresholds=is_large)
        descents = self._descents(whole)
        # These descents find only the left side of a comparison, which their search then completes.
        threshold_search_of: dict[Descent, ThresholdSearch] = {}
        if is_large:
            for search in threshold_searches(self._bank, whole):
                for descent in self._descents(search.wanted):
                    descents.append(descent)
                    threshold_search_of[descent] = search
        take_steps = _steps_in_threads if is_large else _steps
        for descent in take_steps(descents, ThreadMemory(self._bank)):
            self._spend(descent.work)
            for expression in descent.finds():
                if descent in threshold_search_of:
                    self._spend(WORK_PER_CHECK)
                    yield from threshold_search_of[descent].completions(expression)
                else:
                    yield expression

    def _descents(self, wanted: Wanted) -> list[Descent]:
        """Return a descent for each share of the work."""
        bank = self._bank
        moves = moves_of(self._grammar, wanted.size)
        starts = np.array(bank.starts, np.int32)
        shares = SHARES if wanted.size > LARGEST_SIMPLE_SIZE else 1
        descents = []
        for share in range(shares):
            workload = Workload(
                moves, starts, bank.largest_size, self._literal_sizes, shares, share
            )
            descents.append(Descent(bank, self._forest.tries, wanted, workload))
        return descents


def _first_sample(rows: list[Row]) -> list[Row]:
    goals = {row.goal for row in rows if row.goal != ANYTHING}
    is_decision = len(goals) <= 2
    count = FIRST_SAMPLE_OF_DECISION if is_decision else FIRST_SAMPLE
    return rows[:count]


def _steps(descents: list[Descent], memory: ThreadMemory) -> Iterator[Descent]:
    """Yield each descent after each of its steps. It waits while the caller looks at its finds."""
    for descent in descents:
        while not descent.is_done:
            descent.step(memory)
            yield descent


def _steps_in_threads(descents: list[Descent], memory: ThreadMemory) -> Iterator[Descent]:
    """Yield each descent after each of its steps, which are taken on all the cores.

    The descents take strict turns, whichever thread is quicker, so the order never varies.
    """
    pool = ThreadPoolExecutor(cores())
    try:
        turns = deque((descent, pool.submit(descent.step, memory)) for descent in descents)
        while turns:
            descent, step = turns.popleft()
            step.result()
            yield descent
            if not descent.is_done:
                turns.append((descent, pool.submit(descent.step, memory)))
    finally:
        pool.shutdown(cancel_futures=True)
