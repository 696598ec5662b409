"""Turning a key that tells the answers apart into an expression that gives them."""

from collections.abc import Iterator

from golf.search.lookups.codings import all_codings
from golf.search.lookups.dialect import Answers, Cell, Dialect, Key
from golf.search.lookups.phrases import Phrase, shortest

MOST_SLOTS = 20_000  # twice the rows of the largest table


class LookupWriter:
    """This writes expressions for the answers of one table, in one language."""

    def __init__(self, answers: Answers, dialect: Dialect) -> None:
        self._answers, self._dialect = answers, dialect
        self.distinct = [answer for answer in dict.fromkeys(answers) if answer is not None]
        self._numbers = [answer for answer in self.distinct if isinstance(answer, int)]
        self.are_numbers = len(self._numbers) == len(self.distinct)
        self._codings = all_codings(self._numbers, dialect.largest) if self.are_numbers else []

    def expressions(self, key: Key) -> Iterator[str]:
        """Yield the key itself if it gives the answers, and the best container that it indexes."""
        rows = zip(key.values, self._answers, strict=True)
        wanted = {value: answer for value, answer in rows if answer is not None}
        for stored, decode in self._codings:
            if wanted == {value: answer for answer, value in stored.items()}:
                yield decode(key.phrase).text
        if min(key.values) >= 0 and max(key.values) < MOST_SLOTS:
            slots = [wanted.get(value) for value in range(max(key.values) + 1)]
            yield self._contained(slots, key.phrase)

    def cheapest(self, length: int, index: Phrase) -> str:
        """Return about the shortest that a container with this many slots could be."""
        gaps: list[Cell | None] = [None] * (length - len(self.distinct))
        # Interleaved words need no padding if the longer ones come first.
        longest_first = sorted(self.distinct, key=lambda answer: -len(str(answer)))
        return self._contained(gaps + longest_first, index)

    def _contained(self, slots: Answers, index: Phrase) -> str:
        containers = [self._dialect.listed(slots, index)]
        if self.are_numbers:
            for stored, decode in self._codings:
                numbers = [stored[slot] if isinstance(slot, int) else None for slot in slots]
                containers += map(decode, self._dialect.number_containers(numbers, index))
        elif not self._numbers:
            texts = [slot if isinstance(slot, str) else None for slot in slots]
            containers += self._dialect.text_containers(texts, index)
        return shortest(container.text for container in containers)
