"""The options that several commands share, as they were given."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from golf.challenges.challenge import Challenge
from golf.conventions.pins import Pins
from golf.judging.options import Options, new_seed
from golf.languages.language import Language
from golf.source.scoring import Score

INLINE = "-e"
STDIN = "-"


class EntryArgument(NamedTuple):
    """An entry as it is typed: a file, a stored name, a link, - for stdin, or -e with its code."""

    name: str
    inline_code: bytes | None = None


@dataclass(frozen=True)
class CommandLine:
    """The entries and the shared options. They have the last word over anything that is stored."""

    # Which entries
    names: Sequence[str] = ()
    inline: Sequence[str] = ()
    each: bool = False  # every line of a file is a candidate

    # Which challenge
    challenge: str | None = None
    store_folder: Path | None = None
    score: Score | None = None

    # How an entry is run
    language: Language | None = None
    flags: str | None = None
    packages: tuple[str, ...] = ()
    runner: str | None = None  # the command from --run

    # How it is judged
    pins: Pins = field(default_factory=dict)
    timeout: float | None = None
    cold: bool = False
    exact: bool = False
    against: str | None = None
    cases_only: bool = False
    # One for all the entries, so that they share their work.
    shuffle_seed: str = field(default_factory=new_seed)

    # What is printed
    as_json: bool = False
    as_typed: Sequence[str] = ()  # the options that a suggested command must repeat

    @property
    def entries(self) -> list[EntryArgument]:
        """The entries that are named, and then those that are given with -e."""
        named = [EntryArgument(name) for name in self.names]
        inline = [EntryArgument(INLINE, os.fsencode(code)) for code in self.inline]
        return named + inline

    def options(self, challenge: Challenge) -> Options:
        """Return what is asked of the judge on this challenge."""
        limits = challenge.rules.limits
        if self.timeout:
            limits = replace(limits, seconds=self.timeout)
        return Options(self.pins, limits, self.cold, self.exact, seed=self.shuffle_seed)
