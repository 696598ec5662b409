"""What is read from a file of cases, whatever its format."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from golf.cases.limits import levels
from golf.conventions.matching import Compare
from golf.values import Case

FINEST_EXACT_FRACTION = 1024  # halves, quarters and so on come out exactly; others were rounded


class CaseFile(NamedTuple):
    """The cases in a file, and what else was learnt in reading it."""

    cases: list[Case]
    left_out: Sequence[tuple[int, str]] = ()  # the number and text of each line that is in no case
    settings: Mapping[str, object] = {}  # those that the file implies, by the keys of golf.toml

    @property
    def compare(self) -> Compare:
        """The way of comparing answers that is likeliest to be meant."""
        is_from_a_site = bool(self.settings)  # only ARC tasks and holes have any
        return Compare.EXACT if is_from_a_site else likely_compare(self.cases)


def likely_compare(cases: Sequence[Case]) -> Compare:
    """Return how answers should be compared, going by the expected ones.

    Booleans make a decision, and a float that may have been rounded needs a tolerance.
    """
    for depth, (values, classes) in enumerate(levels(case.expected for case in cases)):
        if depth == 0 and classes == {bool}:
            return Compare.DECISION
        if float in classes and any(map(_is_rounded, values)):
            return Compare.FLOAT
    return Compare.EXACT


def _is_rounded(value: object) -> bool:
    return isinstance(value, float) and value * FINEST_EXACT_FRACTION % 1 > 0
