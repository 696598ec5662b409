"""Remembering which replies are right, since entries for one task give much the same ones."""

from functools import lru_cache, partial

from golf.challenges.task import Task
from golf.conventions.reading import Reading
from golf.languages.language import Language
from golf.languages.wire import Reply

MOST_READINGS = 64
MOST_MARKS = 4096  # for each reading
LONGEST_MARKED = 100  # characters; a longer reply seldom comes twice, and would hold much memory

# A reply, and the position of the first case with the same answer as its own.
Pair = tuple[Reply, int]


class Marks(dict[Pair, bool]):
    """Whether each pair is right under one reading. A pair is compared when first looked up."""

    def __init__(self, task: Task, language: Language, reading: Reading) -> None:
        self._task = task
        self._language = language
        self._reading = reading

    def __missing__(self, pair: Pair) -> bool:
        reply, position = pair
        case = self._task.cases[position]
        is_right = self._task.is_right(self._reading, reply, case, self._language)
        if len(self) == MOST_MARKS:
            self.clear()
        if reply.length <= LONGEST_MARKED:
            self[pair] = is_right
        return is_right


class MarkBook:
    """One task's marks, for entries in one language."""

    def __init__(self, task: Task, language: Language) -> None:
        self.under = lru_cache(MOST_READINGS)(partial(Marks, task, language))
