"""The search leaves out only what cannot fit, and goes the same way every time."""

import pytest

from golf.search import loading, search
from golf.search.grammar import PYTHON
from golf.search.table import one_of, tabulated


@pytest.fixture(scope="module", autouse=True)
def engine():
    loading.load_engine(lambda: None)


def searching(inputs, goal, grammar=PYTHON, literals=range(10)):
    goals = [one_of([wanted]) if isinstance(wanted, int) else wanted for wanted in goal]
    table = tabulated({"n": inputs}, goals, grammar.numbers.limit)
    return search.Search(table, grammar, literals, lambda: None)


def test_finds_and_work_do_not_depend_on_the_threads(monkeypatch):
    def history(threads):
        monkeypatch.setattr(search, "cores", lambda: threads)
        started = searching([3, 8, 20, 21], [4, 0, 2, 7])
        return [(str(find), started.work) for find in started.finds(10)]

    alone = history(threads=1)
    assert len(alone) > 1
    assert history(threads=5) == alone
