"""Turning a key that tells the answers apart into an expression that gives them."""

from collections.abc import Iterator
from functools import partial

from golf.search.lookups.codings import Coding, all_codings, compact_codings
from golf.search.lookups.dialect import Answers, Cell, Dialect, Key
from golf.search.lookups.phrases import Phrase, cost

MOST_SLOTS = 20_000  # twice the rows of the largest table


class LookupWriter:
    """Writes expressions for the answers of one table, in one language.

    The `compact_codings` are the arithmetic ones that store the smallest numbers. The
    `ranked_codings` store each answer's place in a second container, which pays if long answers are
    repeated.
    """

    def __init__(self, answers: Answers, dialect: Dialect) -> None:
        self._answers = answers
        self._dialect = dialect
        given = [answer for answer in answers if answer is not None]
        # Interleaved words need the least padding if the longer ones come first.
        self.distinct = sorted(dict.fromkeys(given), key=lambda answer: -len(str(answer)))
        numbers = [answer for answer in self.distinct if isinstance(answer, int)]
        are_all_numbers = len(numbers) == len(self.distinct)
        self._are_all_texts = not numbers
        self._arithmetic_codings: list[Coding] = []
        self.compact_codings: list[Coding] = []
        if are_all_numbers:
            self._arithmetic_codings = all_codings(numbers, dialect.largest_result)
            self.compact_codings = compact_codings(numbers, dialect.largest_result)
        has_repeats = len(self.distinct) < len(given)
        self.ranked_codings = list(self._rankings()) if has_repeats else []

    def expressions(self, key: Key) -> Iterator[str]:
        """Yield the key itself if it gives the answers, and the best container that it indexes."""
        rows = zip(key.values, self._answers, strict=True)
        wanted = {value: answer for value, answer in rows if answer is not None}
        for stored, decode in self._arithmetic_codings:
            if all(stored[answer] == value for value, answer in wanted.items()):
                yield decode(key.phrase).text
        if min(key.values) >= 0 and max(key.values) < MOST_SLOTS:
            # A row that takes any answer must still read one, since filler would be no valid rank.
            read = dict.fromkeys(key.values, self.distinct[0]) | wanted
            places = range(max(key.values) + 1)
            single = self._one_container([wanted.get(place) for place in places], key.phrase)
            nested = self._two_containers([read.get(place) for place in places], key.phrase)
            yield _shortest([single, *nested]).text

    def least_container(self, length: int, index: Phrase) -> str:
        """Return about the shortest that a container with this many slots could be."""
        gaps: list[Cell | None] = [None] * (length - len(self.distinct))
        slots = gaps + self.distinct
        single = self._one_container(slots, index)
        return _shortest([single, *self._two_containers(slots, index)]).text

    def _rankings(self) -> Iterator[Coding]:
        """Yield the codings that count from 0 and from 1, since a 0 in a string is an escape."""
        for first in 0, 1:
            stored = {answer: rank for rank, answer in enumerate(self.distinct, first)}
            slots = [None] * first + self.distinct
            yield Coding(stored, partial(self._one_container, slots))

    def _one_container(self, slots: Answers, index: Phrase) -> Phrase:
        """Return the best single container for these slots."""
        choices = [self._dialect.listed(slots, index)]
        for coding in self._arithmetic_codings:
            choices += map(coding.decode, self._number_containers(slots, index, coding))
        if self._are_all_texts:
            texts = [slot if isinstance(slot, str) else None for slot in slots]
            choices += self._dialect.text_containers(texts, index)
        return _shortest(choices)

    def _two_containers(self, slots: Answers, index: Phrase) -> Iterator[Phrase]:
        """Yield a container of the answers, indexed by one of ranks, for each way to rank them."""
        for coding in self.ranked_codings:
            ranks = _shortest(self._number_containers(slots, index, coding))
            yield coding.decode(ranks)

    def _number_containers(self, slots: Answers, index: Phrase, coding: Coding) -> list[Phrase]:
        """Return the containers of the numbers that a coding stores for these slots."""
        numbers = [None if slot is None else coding.stored[slot] for slot in slots]
        return list(self._dialect.number_containers(numbers, index))


def _shortest(phrases: list[Phrase]) -> Phrase:
    return min(phrases, key=lambda phrase: cost(phrase.text))
