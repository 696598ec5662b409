"""Sharing out the candidates among the passes, by count.

Each pass has an account of the candidates that it has proposed, and of its other efforts. The next
candidate comes from the pass whose account is lowest for its share. A pass with nothing to do is
passed over, and so is first in line when it has something again. No clock is read, so a seed gives
the same candidates in the same order, however busy the machine is.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from golf.shorten.proposing import Candidate, Context, Propose, Work
from golf.shorten.starts import Starts
from golf.shorten.variants import REACH, Variant, Variants

CHARACTERS_PER_CANDIDATE = 10  # to read this much of a start takes as long as to try one candidate
MOST_EFFORT = 1000  # in candidates, for one batch, so that the screen is not kept waiting
MOST_SEEN = 2_000_000  # candidates that are remembered, so that none is tried twice


class Pass(NamedTuple):
    """A way to propose candidates, and the terms on which it does so."""

    propose: Propose
    starts: Callable[[Variants], Starts]
    share: float  # of the candidates, against the other passes' shares
    delay: int = 0  # its first turn comes when each busy pass has spent this many times its share

    @property
    def name(self) -> str:
        return self.propose.__name__.replace("_", " ")


class Proposal(NamedTuple):
    start: Variant
    candidate: Candidate
    source: str  # the name of the pass


@dataclass
class Account:
    of: Pass
    work: Iterator[Proposal | Work | None]  # gives None while the pass has nothing to do
    spent: float = 0

    def standing(self) -> float:
        return self.of.delay + self.spent / self.of.share


class Scheduler:
    def __init__(self, passes: Sequence[Pass], variants: Variants, context: Context) -> None:
        self._variants = variants
        self._context = context
        self._accounts = [Account(each, self._work_of(each)) for each in passes]
        self._seen = {hash(variants.best.code)}

    def batch(self, size: int) -> list[Proposal]:
        """Return up to so many new candidates. There are fewer if a pass has been hard at work."""
        batch: list[Proposal] = []
        effort = 0.0
        busy = list(self._accounts)
        while busy and len(batch) < size and effort < MOST_EFFORT:
            account = min(busy, key=Account.standing)
            match next(account.work):
                case None:
                    busy.remove(account)
                case Work(candidates):
                    account.spent += candidates
                    effort += candidates
                case Proposal() as proposal:
                    account.spent += 1
                    if self._is_new_and_allowed(proposal.candidate.code):
                        batch.append(proposal)
        return batch

    def _is_new_and_allowed(self, code: str) -> bool:
        if hash(code) in self._seen:
            return False
        if len(self._seen) > MOST_SEEN:
            self._seen.clear()
        self._seen.add(hash(code))
        return self._context.referee.allows(code)

    def _work_of(self, pass_: Pass) -> Iterator[Proposal | Work | None]:
        """Run the pass on one start after another, for ever."""
        starts = pass_.starts(self._variants)
        while True:
            start = starts.next()
            if not start:
                yield None
                continue
            for made in pass_.propose(start, self._context):
                if isinstance(made, Work):
                    yield made
                elif self._is_within_reach(made, start):
                    yield Proposal(start, made, pass_.name)
                if start.is_dropped or starts.is_outdated(start):
                    break
            # This is charged afterwards, or a small share would wait long for its first turn.
            yield Work(1 + len(start.code) / CHARACTERS_PER_CANDIDATE)

    def _is_within_reach(self, candidate: Candidate, start: Variant) -> bool:
        """Return whether the candidate is short enough to try.

        One that is shorter than its start always is, since the same saving may fit the best.
        """
        growth = len(candidate.code) - len(start.code)
        return growth < 0 or start.score + growth <= self._variants.best.score + REACH
