"""What a pass is given, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from golf.shorten.edits import Edit, applied
from golf.shorten.referee import Referee
from golf.shorten.screen.screen import Screen
from golf.shorten.variants import Saving, Variant

MOST_COUNTED = 2_000_000  # edits, after which the counts begin again, so that memory stays bounded
LEAST_CHANCE = 0.05  # that an edit is made again, however often it has been made


class Candidate(NamedTuple):
    code: str
    change: str = ""  # for a report; if it is empty, the difference is shown


class Work(NamedTuple):
    """Work that a pass has done towards a candidate. Other passes may then have a turn."""

    candidates: float  # that the screen could have tried instead


@dataclass
class Context:
    """What the shortener lends to every pass."""

    referee: Referee
    screen: Screen
    random: Random
    savings: list[Saving]  # that have been made so far, and that no pass has taken out
    load_engine: Callable[[], None]  # must be called before a search for an expression
    _times_made: Counter[int] = field(default_factory=Counter)

    def edited(self, code: str, edits: Iterable[Edit]) -> Iterator[Candidate]:
        """Yield the code with each edit. The nth time that one comes up, its chance is 1 in n.

        An edit that was tried on one variant seldom does better on the next.
        """
        is_python = self.referee.tools.has_python_syntax
        if len(self._times_made) > MOST_COUNTED:
            self._times_made.clear()
        for edit in edits:
            key = hash(tuple(splice.in_context(code) for splice in edit))
            self._times_made[key] += 1
            if self.random.random() < max(1 / self._times_made[key], LEAST_CHANCE):
                yield Candidate(applied(code, edit, is_python))


Propose = Callable[[Variant, Context], Iterable[Candidate | Work]]
