"""The exhaustive search and the search for lookups, which share the time that a table is given."""

import time
from collections.abc import Callable, Iterator

from golf.search.grammar import GRAMMARS, MOST_BYTES
from golf.search.problem import Problem
from golf.search.search import Search
from golf.text import counted

HEAD_START = 0.6  # seconds; a table that is solved by then pays nothing for the lookups
LOOKUP_SHARE = 0.25  # of the time, while the exhaustive search could still succeed
UNBOUNDED = 10**9  # bytes
FIRST_STEPS = 20  # of the lookups: enough for a fair one, in under half a second


class Race:
    """Runs the search for a formula and the search for a lookup in turns.

    `checkpoint` is called many times a second, and may raise an exception to stop either search.
    Call `finds` and then `finish_lookups`. The attributes say how far the two have got.
    """

    def __init__(
        self, problem: Problem, language: str, max_bytes: int | None, checkpoint: Callable[[], None]
    ) -> None:
        self._table = problem.table
        self._grammar = GRAMMARS[language]
        self._max_bytes = max_bytes
        self._checkpoint = checkpoint
        self._steps = _lookup_steps(problem, language, max_bytes or UNBOUNDED)
        self._started = time.monotonic()
        self._lookup_seconds = 0.0
        self._steps_taken = 0
        self.is_exhaustive = problem.table is not None
        self.is_out_of_memory = False
        self.activity = ""
        self.exhausted = 0  # the last size that the exhaustive search has finished
        self.first_find: str | None = None  # of the exhaustive search
        self.lookup: str | None = None  # the shortest so far

    def finds(self, max_literal: int) -> Iterator[str]:
        """Yield the exhaustive finds of the shortest size, or of each size up to `max_bytes`."""
        if not self._table:
            return
        try:
            search = Search(self._table, self._grammar, range(max_literal + 1), self._share_time)
            yield from self._each_size(search)
        except MemoryError:
            self.is_out_of_memory = True

    def finish_lookups(self) -> None:
        """Unless there has been a find, give the lookups all of the time until they end."""
        self.activity = "trying lookups"
        while not self.first_find and self._step():
            self._checkpoint()

    def last_lookup(self) -> str | None:
        """Return the best lookup. If the race was stopped before there was a fair one, look on."""
        for _ in range(self._steps_taken, FIRST_STEPS):
            self._step()
        return self.lookup

    def _each_size(self, search: Search) -> Iterator[str]:
        last_size = min(self._max_bytes or MOST_BYTES, MOST_BYTES)
        for size in range(1, last_size + 1):
            self.activity = f"trying {counted(size, 'byte')}"
            for expression in map(str, search.finds(size)):
                self.first_find = self.first_find or expression
                yield expression
            self.exhausted = size
            if self.first_find and not self._max_bytes:
                return

    def _share_time(self) -> None:
        self._checkpoint()
        while self._is_turn_of_lookups() and self._step():
            self._checkpoint()

    def _is_turn_of_lookups(self) -> bool:
        spent = time.monotonic() - self._started
        is_owed_time = self._lookup_seconds < LOOKUP_SHARE * spent
        return is_owed_time and spent > HEAD_START and not self.first_find

    def _step(self) -> bool:
        """Take one step of the lookups, and return whether there was one left."""
        started = time.monotonic()
        try:
            self.lookup = next(self._steps) or self.lookup
        except StopIteration:
            return False
        self._steps_taken += 1
        self._lookup_seconds += time.monotonic() - started
        return True


def _lookup_steps(problem: Problem, language: str, longest: int) -> Iterator[str | None]:
    """Yield the steps of the lookups. A table that is solved quickly never imports them."""
    from golf.search.lookups import lookups

    yield from lookups(problem.columns, problem.answers, language, longest)
