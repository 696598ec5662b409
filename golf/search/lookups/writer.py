"""Turning a key that tells the answers apart into an expression that gives them."""

from collections.abc import Iterator
from functools import partial

from golf.search.lookups.codings import Coding, all_codings, compact_codings
from golf.search.lookups.dialect import Answers, Cell, Dialect, Key
from golf.search.lookups.phrases import Phrase, cost

MOST_SLOTS = 20_000  # twice the rows of the largest table


class LookupWriter:
    """This writes expressions for the answers of one table, in one language.

    `compact` has the arithmetic codings that store the smallest numbers. `ranked` has those that
    store each answer's place in a second container, which pays if long answers are repeated.
    """

    def __init__(self, answers: Answers, dialect: Dialect) -> None:
        self._answers = answers
        self._dialect = dialect
        given = [answer for answer in answers if answer is not None]
        # Interleaved words need no padding if the longer ones come first.
        self.distinct = sorted(dict.fromkeys(given), key=lambda answer: -len(str(answer)))
        numbers = [answer for answer in self.distinct if isinstance(answer, int)]
        self._are_texts = not numbers
        self._arithmetic: list[Coding] = []
        self.compact: list[Coding] = []
        if numbers == self.distinct:
            self._arithmetic = all_codings(numbers, dialect.largest)
            self.compact = compact_codings(numbers, dialect.largest)
        self.ranked = list(self._rankings()) if len(self.distinct) < len(given) else []

    def expressions(self, key: Key) -> Iterator[str]:
        """Yield the key itself if it gives the answers, and the best container that it indexes."""
        rows = zip(key.values, self._answers, strict=True)
        wanted = {value: answer for value, answer in rows if answer is not None}
        for stored, decode in self._arithmetic:
            if all(stored[answer] == value for value, answer in wanted.items()):
                yield decode(key.phrase).text
        if min(key.values) >= 0 and max(key.values) < MOST_SLOTS:
            slots = [wanted.get(value) for value in range(max(key.values) + 1)]
            yield self._best(slots, key.phrase)

    def cheapest(self, length: int, index: Phrase) -> str:
        """Return about the shortest that a container with this many slots could be."""
        gaps: list[Cell | None] = [None] * (length - len(self.distinct))
        return self._best(gaps + self.distinct, index)

    def _rankings(self) -> Iterator[Coding]:
        """Yield the codings that count from 0 and from 1, since a 0 in a string is an escape."""
        for first in 0, 1:
            stored = {answer: rank for rank, answer in enumerate(self.distinct, first)}
            slots = [None] * first + self.distinct
            yield Coding(stored, partial(self._contained, slots))

    def _best(self, slots: Answers, index: Phrase) -> str:
        choices = [self._contained(slots, index)]
        for coding in self.ranked:
            choices.append(coding.decode(_best_of(self._coded(slots, index, coding))))
        return _best_of(choices).text

    def _contained(self, slots: Answers, index: Phrase) -> Phrase:
        """Return the best single container for these slots."""
        choices = [self._dialect.listed(slots, index)]
        for coding in self._arithmetic:
            choices += map(coding.decode, self._coded(slots, index, coding))
        if self._are_texts:
            texts = [slot if isinstance(slot, str) else None for slot in slots]
            choices += self._dialect.text_containers(texts, index)
        return _best_of(choices)

    def _coded(self, slots: Answers, index: Phrase, coding: Coding) -> list[Phrase]:
        """Return the containers of the numbers that a coding stores for these slots."""
        numbers = [None if slot is None else coding.stored[slot] for slot in slots]
        return list(self._dialect.number_containers(numbers, index))


def _best_of(phrases: list[Phrase]) -> Phrase:
    return min(phrases, key=lambda phrase: cost(phrase.text))
