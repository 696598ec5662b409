"""The search for a table's expressions, a size at a time.

The engine sees only a sample of the rows. Each find is then evaluated on all of them, and
a row that it fails joins the sample.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from golf.running.limits import cores
from golf.search.engine.arithmetic import Doubles, evaluate
from golf.search.engine.bank import Bank
from golf.search.engine.descent import Descent, Workload, moves_of
from golf.search.engine.holes import NODES_PER_TERM, Forest
from golf.search.expression import Expression
from golf.search.grammar import Grammar, Place
from golf.search.table import ANYTHING, Row, Table, meets

MEMORY = 1_200_000_000  # for the bank and its tries, which leaves the whole command under 2 GB
OVERHEAD = 60 + 12 * NODES_PER_TERM  # the most bytes that a term takes, apart from its values
FIRST_SAMPLE = 16  # rows, or twice as many if each only answers yes or no
LEAD = 5  # the bank stops this many bytes short of the size searched
SMALL = 8  # sizes up to this are over before a second thread would help
SHARES = 8  # of a larger size; it is not the number of cores, since it decides the order of finds
WORK_PER_CHECK = 60_000  # to evaluate a find on all the rows
ANYWHERE = Place()


class Search:
    """The same calls give the same finds in the same order, on any machine and under any load.

    `pause` is called many times a second, and may raise an exception to stop the search. `work`
    counts what has been done so far, in units of about a nanosecond, and is as repeatable.
    """

    def __init__(
        self, table: Table, grammar: Grammar, literals: Iterable[int], pause: Callable[[], None]
    ) -> None:
        self._names, self._grammar, self._pause = table.names, grammar, pause
        self.work = 0
        self._literals = sorted(literals)
        self._rows = table.telling_rows()
        columns = np.array([row.values for row in self._rows], float).T.copy()
        self._columns: dict[str, Doubles] = dict(zip(table.names, columns, strict=True))
        is_decision = len({row.goal for row in self._rows} - {ANYTHING}) <= 2
        self._sample = self._rows[: 2 * FIRST_SAMPLE if is_decision else FIRST_SAMPLE]
        self._start_bank()

    def finds(self, size: int, place: Place = ANYWHERE) -> Iterator[Expression]:
        """Expressions of this size. There is one if there can be, and no shorter one would do."""
        seen: set[str] = set()
        while True:
            for expression in self._fitting_sample(size, place):
                self._spend(WORK_PER_CHECK)
                failed = self._first_failure(expression)
                if failed and failed not in self._sample:
                    self._sample.append(failed)
                    break
                text = str(expression)
                if not failed and text not in seen and self._grammar.can_read(text):
                    seen.add(text)
                    yield expression
            else:
                return
            self._start_bank()

    def _spend(self, work: int) -> None:
        self.work += work
        self._pause()

    def _first_failure(self, expression: Expression) -> Row | None:
        def leaf(text: int | str) -> Doubles:
            return self._columns[text] if isinstance(text, str) else np.full(len(rows), float(text))

        rows = self._rows
        values = evaluate(expression, leaf, self._grammar.numbers).tolist()
        return next((r for r, v in zip(rows, values, strict=True) if not meets(v, r.goal)), None)

    def _start_bank(self) -> None:
        columns = zip(*(row.values for row in self._sample), strict=True)
        leaves: dict[int | str, tuple[int, ...]] = dict(zip(self._names, columns, strict=True))
        leaves |= {literal: (literal,) * len(self._sample) for literal in self._literals}
        self._goals = [row.goal for row in self._sample]
        self._bank = Bank(self._grammar, leaves, MEMORY // (OVERHEAD + 8 * len(self._sample)))
        self._forest = Forest(self._bank, self._goals)
        self._is_full = False

    def _grow_bank(self, size: int) -> None:
        needed = max(1, (size - 1) // 2)
        while not self._is_full and self._bank.size < max(needed, size - LEAD):
            try:
                for work in self._bank.grow():
                    self._spend(work)
                self._spend(self._forest.add_last_size())
            except MemoryError:
                self._is_full = True
        if self._bank.size < needed:
            raise MemoryError("even the shorter operands of this size do not fit in the bank")

    def _fitting_sample(self, size: int, place: Place) -> Iterator[Expression]:
        self._grow_bank(size)
        moves, starts = moves_of(self._grammar, size), np.array(self._bank.starts, np.int32)
        shares = SHARES if size > SMALL else 1
        workloads = (Workload(moves, starts, shares, share) for share in range(shares))
        tries = self._forest.tries
        descents = [
            Descent(self._bank, tries, self._goals, size, place, workload) for workload in workloads
        ]
        for descent in _steps(descents):
            self._spend(descent.work)
            yield from descent.finds()


def _steps(descents: list[Descent]) -> Iterator[Descent]:
    """Yield each descent after each of its steps. It waits while the caller looks at its finds.

    They take strict turns, whichever thread is quicker, so the order is always the same.
    """
    while len(descents) == 1 and not descents[0].is_done:
        yield descents[0].step()
    pool = ThreadPoolExecutor(cores())
    try:
        turns = deque(pool.submit(descent.step) for descent in descents if not descent.is_done)
        while turns:
            descent = turns.popleft().result()
            yield descent
            if not descent.is_done:
                turns.append(pool.submit(descent.step))
    finally:
        pool.shutdown(cancel_futures=True)
