"""A challenge is data. This is all that the judge, the board and the reports know of one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from golf import values
from golf.conventions.convention import places
from golf.conventions.pins import Part, Pins, check_pins
from golf.conventions.reading import Comparator
from golf.conventions.vocabulary import Vocabulary
from golf.running.limits import Enough, Limits
from golf.source.scoring import Score
from golf.values import Case, Type, Value

SETTINGS = "golf.toml"  # the file that makes a folder a challenge

FEW_CASES = 100  # a pass on fewer than these proves little
CONSIDERED = 24  # from the start, and as many again from all over
ROUNDS = (1, 2, 5)
TELLING_LENGTH = 12  # a longer input says no more, and may take an entry longer


@dataclass(frozen=True)
class Grid:
    """A map of where an entry fails: a cell is a row's label, then a column's."""

    caption: str
    labels: str
    cell: Callable[[Case], str]


def _arguments(case: Case) -> str:
    return ", ".join(values.shown(argument, 60) for argument in case.args) or "(none)"


@dataclass(frozen=True, eq=False)
class Challenge:
    name: str
    cases: Sequence[Case]
    examples: Sequence[Case]
    sample: Case  # the one that reports and links show
    probes: Sequence[Sequence[int]]  # rounds of positions that tell conventions apart in few calls
    parts: Sequence[Part]
    vocabulary: Callable[[Pins], Vocabulary]
    comparator: Comparator
    divisions: Sequence[str]  # the ranked ones, earliest first
    case_of: Callable[[Sequence[str]], Case]  # from words on a command line
    words: Callable[[int], Sequence[str]]  # and back, from a position
    records: Mapping[tuple[str, str], int] = field(default_factory=dict)  # by language and division
    pins: Pins = field(default_factory=dict)  # that hold for every entry
    # The challenges that an entry with this source may answer, if they are not just this one.
    pose: Callable[["Challenge", bytes], Sequence["Challenge"]] | None = None
    limits: Limits = Limits()
    function: str = ""  # the name that an entry must give its function, if any
    cases_suffice: bool = True  # or else they are a sample, and a pass on them may be luck
    pasted: int = 0  # how many of the cases, from the first, were pasted
    score: Score = Score.BYTES
    forbidden: re.Pattern[str] | None = None  # in an entry's source
    is_hole: bool = False  # judged by code.golf's rules
    is_quine: bool = False
    terms: int = 0  # of an endless sequence, after which an entry is stopped
    enough: Enough | None = None  # those terms, once they have been printed
    remarks: tuple[str, ...] = ()  # on its settings, for every report
    folder: Path | None = None  # holds its store; blackjack's is bundled
    files: tuple[str, ...] = ()  # which no entry may read
    longest_answer: int = 0  # characters, as encoded
    heading: str = "input"
    label: Callable[[Case], str] = _arguments
    fields: Callable[[Case], Mapping[str, object]] = lambda case: {"args": case.args}  # in JSON
    size: Callable[[int], Any] = int  # of the input at a position, for putting them in order
    blame: Callable[[Case, int], str] = lambda case, line: ""  # the input behind a hole's line
    traits: Callable[[Sequence[Case]], list[str]] = lambda cases: []  # follow "every failure"
    grid: Grid | None = None

    @property
    def is_own(self) -> bool:
        """Whether it was read from a golfer's files, as every challenge but blackjack is."""
        return bool(self.files)

    def posed_to(self, source: bytes) -> Sequence["Challenge"]:
        return self.pose(self, source) if self.pose else [self]

    def check_pins(self, pins: Pins) -> None:
        check_pins(pins, self.parts, places(len(self.sample.args)))

    @cached_property
    def extremes(self) -> tuple[int, int]:
        """The positions of the smallest input and the largest."""
        positions = range(len(self.cases))
        return min(positions, key=self.size), max(positions, key=self.size)

    @cached_property
    def answer_type(self) -> Type:
        return values.type_of(case.expected for case in self.cases)

    @cached_property
    def peers(self) -> Sequence[int]:
        """For each case, the first with the same answer. A reply is right for both or neither."""
        if self.comparator.reads_args:
            return range(len(self.cases))
        first: dict[object, int] = {}
        return [
            at if also or type(answer) is list else first.setdefault((type(answer), answer), at)
            for at, (_, answer, also) in enumerate(self.cases)
        ]


def _is_telling(value: Value) -> bool:
    """It changes when it is reversed, split into digits or taken for nothing."""
    written = value if isinstance(value, list | str) else str(value)
    return written != written[::-1]


def _merit(case: Case) -> tuple[bool, bool, bool, int]:
    written = list(map(values.encode, case.args))
    length = max(TELLING_LENGTH, len("".join(written)))
    are_distinct = len(set(written)) == len(written)
    is_worked = bool(case.expected) and case.expected not in case.args
    return are_distinct, all(map(_is_telling, case.args)), is_worked, -length


def telling_cases(cases: Sequence[Case]) -> list[list[int]]:
    """A challenge's `probes`. Cases with an answer that has not been seen come first."""
    spread = range(0, len(cases), len(cases) // CONSIDERED + 1)
    positions = dict.fromkeys([*range(min(CONSIDERED, len(cases))), *spread])
    ranked = sorted(positions, key=lambda at: _merit(cases[at]), reverse=True)
    first_with = {values.encode(cases[at].expected): at for at in reversed(ranked)}
    ranked.sort(key=lambda at: at not in first_with.values())
    chosen = iter(ranked)
    rounds = [[at for _, at in zip(range(size), chosen, strict=False)] for size in ROUNDS]
    return list(filter(None, rounds))
