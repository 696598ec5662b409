"""A check of one function on a challenge of one's own, with few cases and with many."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import GOLF, Measure, Row, cost, in_rounds, ratio, typical
from benchmarks.samples import DIGIT_SUM, FUNCTION, digit_sum_cases


def rows(folder: Path) -> Iterator[Row]:
    def check_on(count: int, runs: int) -> Measure:
        cases = digit_sum_cases(folder, count)
        return partial(cost, GOLF, "check", "--challenge", cases, "-e", DIGIT_SUM, runs=runs)

    blackjack, dozen, small, large = in_rounds(
        partial(cost, GOLF, "check", FUNCTION, runs=15),
        check_on(12, runs=15),
        check_on(10_000, runs=5),
        check_on(100_000, runs=1),
    )
    yield "a blackjack check", str(typical(blackjack)), ""
    yield "12 cases, against that", str(typical(dozen)), ratio(dozen, blackjack, digits=2)
    yield "10,000 cases", str(typical(small)), ""
    yield "100,000 cases, against 10,000", str(typical(large)), ratio(large, small, digits=1)
