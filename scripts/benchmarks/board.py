"""`golf board` on a store of 100 entries, and on one of 1,000."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import GOLF, Row, cost, in_rounds, ratio, typical
from benchmarks.samples import blackjack_store


def rows(folder: Path) -> Iterator[Row]:
    small, large = in_rounds(
        partial(cost, GOLF, "board", "--entries", blackjack_store(folder, 100)),
        partial(cost, GOLF, "board", "--entries", blackjack_store(folder, 1000)),
    )
    yield "board, 100 entries", str(typical(small)), ""
    yield "board, 1,000 entries", str(typical(large)), ratio(large, small, digits=1)
