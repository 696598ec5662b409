"""Comparing an entry's replies with the answers. Nothing is run here."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

from golf.challenges.attempt import Attempt
from golf.challenges.rules import Rules
from golf.conventions.convention import Convention
from golf.conventions.reading import UNREAD, Reading
from golf.judging.marks import MarkBook, Pair
from golf.languages.wire import Outcome, Reply

# A task may have hundreds of readings, so they are compared on only this much of the replies.
MOST_COMPARED = 16
MOST_COMPARED_CHARACTERS = 1000


class Trial(NamedTuple):
    """An entry's replies to some or all of the cases under one convention, scored."""

    convention: Convention
    reading: Reading
    replies: Mapping[int, Reply]  # by the position of their case, in the order of the calls
    failing: Sequence[int]  # positions, smallest input first
    halted_at: int | None  # the position on which it had to be stopped, if any
    has_crashed: bool  # on some case, it gave an error in place of an answer
    is_complete: bool  # it has a reply to every case
    slowest: int | None = None  # the position that took longest in a full run, if any took long
    seconds: float = 0  # that a full run took

    @property
    def passed(self) -> bool:
        return self.is_complete and not self.failing

    @property
    def halt(self) -> Reply | None:
        return None if self.halted_at is None else self.replies[self.halted_at]

    @property
    def counterexample(self) -> int:
        """The position of the halt, or else of the first failure."""
        return self.failing[0] if self.halted_at is None else self.halted_at

    @property
    def is_mostly_wrong(self) -> bool:
        return 2 * len(self.failing) > len(self.replies)

    @property
    def only_crashes(self) -> bool:
        return all(map(self.reading.sees_a_crash, self.replies.values()))

    @property
    def has_a_right_answer(self) -> bool:
        return len(self.failing) < len(self.replies)


class Scorer:
    """Marks one attempt's replies right or wrong, which makes a trial. It counts no bytes."""

    def __init__(self, attempt: Attempt, rules: Rules, marks: MarkBook) -> None:
        self._attempt = attempt
        self._task = attempt.task
        self._rules = rules
        self._marks = marks

    def trial(
        self, convention: Convention, replies: Mapping[int, Reply], barred: Container[Reading] = ()
    ) -> Trial:
        """Score the replies under the reading that suits them best, leaving out the `barred`."""
        pairs = self._pairs(replies)
        counts = Counter(pairs)  # few are distinct
        # A decision's rarer answer may be anywhere among the replies.
        compared = counts if self._task.comparator.is_decision else _few_of(counts)
        reading = self._nearest(self._readings(convention, compared, barred), compared)
        wrong = self._wrong(reading, counts)
        if wrong and len(compared) < len(counts):
            # A more lenient reading may forgive a fault that the compared replies do not have.
            for lenient in self._readings(convention, compared, barred):
                if self._are_right(lenient, chain(wrong, counts)):
                    return self._trial(convention, lenient, replies, pairs, wrong=set())
        return self._trial(convention, reading, replies, pairs, wrong)

    def trial_under(
        self, reading: Reading, convention: Convention, replies: Mapping[int, Reply]
    ) -> Trial:
        """Score the replies under a reading that has already been chosen."""
        pairs = self._pairs(replies)
        return self._trial(convention, reading, replies, pairs, self._wrong(reading, pairs))

    def _wrong(self, reading: Reading, pairs: Iterable[Pair]) -> set[Pair]:
        marks = self._marks.under(reading)
        return {pair for pair in pairs if not marks[pair]}

    def _are_right(self, reading: Reading, pairs: Iterable[Pair]) -> bool:
        marks = self._marks.under(reading)
        return all(marks[pair] for pair in pairs)

    def _pairs(self, replies: Mapping[int, Reply]) -> list[Pair]:
        """Pair each reply with its case's peer, so that those with the same mark are equal."""
        peers = self._task.peers
        return [(reply, peers[position]) for position, reply in replies.items()]

    def _readings(
        self, convention: Convention, pairs: Iterable[Pair], barred: Container[Reading]
    ) -> Iterator[Reading]:
        seen = [(reply, self._task.cases[peer]) for reply, peer in pairs]
        for reading in self._rules.readings(self._attempt, convention.outputs, seen):
            if reading not in barred:
                yield reading

    def _nearest(self, readings: Iterator[Reading], counts: Mapping[Pair, int]) -> Reading:
        """Return the reading with the fewest failures, and the first among equals."""
        best = next(readings, UNREAD)
        is_decision = self._task.comparator.is_decision
        outcomes = {reply.outcome for reply, _ in counts}
        if not is_decision and outcomes.isdisjoint((Outcome.RETURNED, Outcome.EXITED)):
            return best  # there is nothing to read
        fewest = self._count_failures(best, counts)
        # An unusual reading explains a miss only if it makes most answers right. In a decision even
        # a constant does that, so there it must make them all right.
        unusual_bound = 1 if is_decision else math.ceil(sum(counts.values()) / 2)
        for reading in readings:
            if fewest == 0:
                break
            to_beat = fewest if reading.is_usual else min(fewest, unusual_bound)
            failures = self._count_failures(reading, counts, stop_at=to_beat)
            if failures < to_beat:
                best = reading
                fewest = failures
        return best

    def _count_failures(
        self, reading: Reading, counts: Mapping[Pair, int], stop_at: float = math.inf
    ) -> int:
        marks = self._marks.under(reading)
        failures = 0
        for pair, count in counts.items():
            if failures >= stop_at:
                break
            if not marks[pair]:
                failures += count
        return failures

    def _trial(
        self,
        convention: Convention,
        reading: Reading,
        replies: Mapping[int, Reply],
        pairs: Sequence[Pair],
        wrong: set[Pair],
    ) -> Trial:
        failing = [position for position, pair in zip(replies, pairs, strict=True) if pair in wrong]
        failing = self._task.smallest_first(failing)
        wrong_replies = {reply for reply, _ in wrong}
        halted_at = None
        if any(reply.is_halt for reply in wrong_replies):
            halted_at = next(position for position in failing if replies[position].is_halt)
        has_crashed = any(reading.sees_a_crash(reply) for reply in wrong_replies)
        is_complete = len(replies) == len(self._task.cases)
        return Trial(convention, reading, replies, failing, halted_at, has_crashed, is_complete)


def _few_of(counts: Mapping[Pair, int]) -> dict[Pair, int]:
    """Return the first few distinct replies or, if those would be slow to read, the shortest."""
    few = list(islice(counts, MOST_COMPARED))
    if sum(map(_length, few)) > MOST_COMPARED_CHARACTERS:
        shortest = sorted(counts, key=lambda pair: (pair[0].is_error, _length(pair)))
        totals = accumulate(map(_length, shortest[:MOST_COMPARED]))
        fitting = sum(total <= MOST_COMPARED_CHARACTERS for total in totals)
        few = shortest[: max(1, fitting)]
    return {pair: counts[pair] for pair in few}


def _length(pair: Pair) -> int:
    reply, _ = pair
    return reply.length
