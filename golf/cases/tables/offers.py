"""Turning a doubt into offers: values of `--types` that have been tried, and that settle it."""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import NamedTuple

from golf.cases.tables.declared import DeclaredTypes, parse_types, plainly
from golf.cases.tables.reading import TableCases
from golf.cases.tables.table import Doubt
from golf.errors import GolfError
from golf.values import Case, encode, shown

MOST_OFFERS = 4  # more would not be read
MOST_TRIES = 12  # each reads the whole file again
VALUE_WIDTH = 30  # of a value in an offer

Reader = Callable[[DeclaredTypes], TableCases]


class Offer(NamedTuple):
    types: str
    cases: Sequence[Case]
    doubted: int  # the index of the case whose line was in doubt

    def __str__(self) -> str:
        case = self.cases[self.doubted]
        inputs = ", ".join(shown(argument, VALUE_WIDTH) for argument in case.args)
        return f"--types '{self.types}' for {inputs} -> {shown(case.expected, VALUE_WIDTH)}"


class Unsettled(GolfError):
    """A file has been refused, but would be read with the types of any of these offers."""

    def __init__(self, doubt: Doubt, offers: Sequence[Offer]) -> None:
        advice = ", or ".join(map(str, offers))
        super().__init__(f"{doubt}; give {advice}; or else mend that line")
        self.cause = str(doubt)
        self.offers = offers


def read_or_offer(read: Reader, declared: DeclaredTypes) -> TableCases:
    """Return the file's reading. If that is in doubt, raise Unsettled, or with no offer Doubt."""
    try:
        return read(declared)
    except Doubt as doubt:
        if offers := _offers(read, doubt):
            raise Unsettled(doubt, offers) from doubt
        raise


def _offers(read: Reader, doubt: Doubt) -> list[Offer]:
    """Try each choice on the whole file. One that meets a further doubt leads to its choices."""
    offers: dict[str, Offer] = {}  # by what they read, so that no two are alike
    waiting = list(doubt.choices)
    for _ in range(MOST_TRIES):
        if not waiting or len(offers) == MOST_OFFERS:
            break
        types = plainly(waiting.pop(0))
        try:
            reading = read(parse_types(types))
        except Doubt as further:
            waiting = further.choices + waiting
        except GolfError:
            continue
        else:
            doubted = max(0, bisect(reading.starts, doubt.line) - 1)
            offers.setdefault(encode(reading.cases), Offer(types, reading.cases, doubted))
    return list(offers.values())
