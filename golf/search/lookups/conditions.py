"""The chain of conditions that spells out a table in JavaScript or in C."""

from collections.abc import Callable, Sequence
from statistics import mode

from golf.search.lookups.dialect import Cell, Columns


def chain(
    columns: Columns,
    answers: Sequence[Cell],
    equals: Callable[[str, Cell], str],
    literal: Callable[[Cell], str],
) -> str:
    """Write a chain such as `n==1|n==4?5:n==2?7:0`, which ends with the commonest answer."""
    tests: dict[Cell, list[str]] = {}
    for row, answer in enumerate(answers):
        test = "&".join(equals(name, column[row]) for name, column in columns.items())
        tests.setdefault(answer, []).append(test)
    usual = mode(answers)
    del tests[usual]
    links = [f"{'|'.join(tests[answer])}?{literal(answer)}:" for answer in tests]
    return "".join(links) + literal(usual)
