"""Cases as they were read, one on each line, for a person to look over."""

from collections.abc import Sequence

from golf.text import shortened
from golf.values import Case, shown

FIRST_SHOWN = 30  # cases of a long list
LAST_SHOWN = 5
WIDTH = 45  # of an input or an answer
LINE_WIDTH = 80  # of a line that holds no case


def listing(cases: Sequence[Case]) -> list[str]:
    """Return a line for each case, with the middle of a long list left out."""
    hidden = len(cases) - FIRST_SHOWN - LAST_SHOWN
    if hidden <= 1:
        return _aligned(cases)
    lines = _aligned([*cases[:FIRST_SHOWN], *cases[-LAST_SHOWN:]])
    lines.insert(FIRST_SHOWN, f"... {hidden:,} more")
    return lines


def left_out(number: int, line: str) -> str:
    """Return a remark on a line of a pasted block that was not read as a case."""
    return f"left out line {number}: {shortened(line, LINE_WIDTH)}"


def _aligned(cases: Sequence[Case]) -> list[str]:
    inputs = [_joined(", ", case.args) for case in cases]
    answers = [_joined(" or ", [case.expected, *case.also]) for case in cases]
    width = min(WIDTH, max(map(len, inputs)))
    return [f"{given:{width}} -> {answer}" for given, answer in zip(inputs, answers, strict=True)]


def _joined(separator: str, values: Sequence[object]) -> str:
    return separator.join(shown(value, WIDTH) for value in values)
