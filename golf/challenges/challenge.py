"""A challenge is its cases, a kind and a set of rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random

from golf.challenges.display import Display
from golf.challenges.kinds import Kind
from golf.challenges.rules import Rules
from golf.challenges.task import Task
from golf.conventions.convention import gaps
from golf.conventions.pins import Pins, check_pins
from golf.languages.language import Language
from golf.source.scoring import Score
from golf.values import Case

SETTINGS = "golf.toml"  # the file that makes a folder a challenge
FEW_CASES = 100  # a pass on fewer than these proves little


@dataclass(frozen=True, eq=False)
class Challenge:
    """All that a command needs to know of what is being golfed."""

    name: str
    task: Task  # its cases, as they are written
    kind: Kind  # which tasks an entry may be doing
    rules: Rules  # whose judge we are standing in for
    display: Display  # for reports, and never for the judge
    score: Score = Score.BYTES
    forbidden: re.Pattern[str] | None = None  # in an entry's source
    pasted: int = 0  # how many of the cases, from the first, were pasted
    is_exhaustive: bool = False  # the cases are all the inputs there are
    reference_code: bytes = b""  # of its reference if it has one, ready to be judged as an entry
    folder: Path | None = None  # with its settings and its store, unless it is blackjack or a file
    files: tuple[str, ...] = ()  # that it was read from, which no entry may read

    @property
    def cases(self) -> Sequence[Case]:
        return self.task.cases

    @property
    def divisions(self) -> Sequence[str]:
        """The divisions that are ranked, beginning with the one that leaves an entry most to do."""
        return self.task.vocabulary.divisions

    @property
    def is_own(self) -> bool:
        """Whether it was read from a golfer's files, as every challenge but blackjack is."""
        return bool(self.files)

    @property
    def sources(self) -> list[Path]:
        """The files that it was read from, with its settings. Some may not exist."""
        settings = [self.folder / SETTINGS] if self.folder else []
        return [*map(Path, self.files), *settings]

    @property
    def cases_suffice(self) -> bool:
        """Whether the cases are all that matter, so that no input is ever generated."""
        return self.is_exhaustive or self.kind.cases_suffice or self.rules.cases_suffice

    @property
    def has_few_cases(self) -> bool:
        """Whether a pass on them may well be luck."""
        return not self.cases_suffice and len(self.cases) < FEW_CASES

    def counts_code_page(self, language: Language) -> bool:
        """Return whether an entry in this language scores one byte for each character."""
        return language.has_code_page and self.rules.has_code_pages

    def tasks(self, code: bytes, seed: str) -> Sequence[Task]:
        """Return what an entry with this code may be asked, likeliest first."""
        return self._kept_tasks(code if self.kind.depends_on_source else b"", seed)

    def check_pins(self, pins: Pins) -> None:
        """Raise GolfError if they do not name parts of this challenge's conventions."""
        check_pins(pins, self.task.vocabulary.parts, gaps(len(self.task.sample.args)))

    @cached_property
    def _kept_tasks(self) -> Callable[[bytes, str], Sequence[Task]]:
        """`_new_tasks`, with its last answer kept.

        The next entry then gets the same objects, so what was worked out from them serves it too.
        """
        return lru_cache(maxsize=1)(self._new_tasks)

    def _new_tasks(self, code: bytes, seed: str) -> Sequence[Task]:
        return [self.rules.as_set(task, Random(seed)) for task in self.kind.tasks(self.task, code)]
