"""The search leaves out only what cannot fit, and goes the same way every time."""

import ast
import itertools
import math
import random
import re

import numpy as np
import pytest
from search.plain import value

from golf.search import loading, search
from golf.search.engine.bounds import narrow
from golf.search.expression import Compound
from golf.search.grammar import GRAMMARS, PYTHON, Operation, Place, Precedence, Touch
from golf.search.table import ANYTHING, meets, one_of, tabulated

# They are so unlike each other that few expressions fit by chance.
INPUTS = (-271, -38, -5, 3, 14, 57, 90, 123, 406, 777, 1009, 2584)
TRUTHY = ((-math.inf, -1), (1, math.inf))


@pytest.fixture(scope="module", autouse=True)
def engine():
    loading.load_engine(lambda: None)


@pytest.fixture
def mostly_from_the_goal(monkeypatch):
    """The bank is as small as it can be, and short expressions are sought as long ones are."""
    monkeypatch.setattr(search, "LEAD", 100)
    monkeypatch.setattr(search, "LARGEST_SIMPLE_SIZE", 2)
    monkeypatch.setattr(search, "SHARES", 2)


def searching(inputs, goal, literals, grammar=PYTHON):
    goals = [one_of([wanted]) if isinstance(wanted, int) else wanted for wanted in goal]
    table = tabulated({"n": inputs}, goals, grammar.numbers.limit)
    return search.Search(table, grammar, literals, lambda: None)


def parsed(text, grammar):
    """Read text whose operators Python ranks as the grammar's own language does."""

    def tree(node):
        if isinstance(node, ast.Name | ast.Constant):
            return node.id if isinstance(node, ast.Name) else node.value
        if isinstance(node, ast.UnaryOp):
            return Compound(prefixes[ast.unparse(node)[0]], "", tree(node.operand))
        right = node.comparators[0] if isinstance(node, ast.Compare) else node.right
        symbol = text[node.left.end_col_offset : right.col_offset].strip("()")
        return Compound(infixes[symbol], tree(node.left), tree(right))

    prefixes = {each.symbol: each for each in grammar.operators if not each.left}
    infixes = {each.symbol: each for each in grammar.operators if each.left}
    return tree(ast.parse(text, mode="eval").body)


def values(expression, grammar):
    return [value(expression, {"n": n}, grammar.numbers) for n in INPUTS]


def is_matched(text, grammar, other_literals):
    """Say whether the search finds the values of this text in no more bytes than it has."""
    goal = values(parsed(text, grammar), grammar)
    if any(wanted is None or wanted % 1 for wanted in goal):
        return True
    literals = {*map(int, re.findall(r"\d+", text)), *other_literals}
    started = searching(INPUTS, list(map(int, goal)), literals, grammar)
    return any(find for size in range(1, len(text) + 1) for find in started.finds(size))


def test_finds_and_work_do_not_depend_on_the_threads(monkeypatch):
    def history(threads):
        monkeypatch.setattr(search, "cores", lambda: threads)
        started = searching(INPUTS, [0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 0, 1], range(10))
        return [(str(find), started.work) for find in started.finds(10)]

    alone = history(threads=1)
    assert len(alone) > 1
    assert history(threads=5) == alone


# For each rule about constants, the shapes that it is meant for and some that it must leave alone.
SHAPES = {
    "nothing changes": ["n*n+K", "K-n*n", "n*n*K", "n*n/K", "K/n", "n*n>>K", "K<<n%7", "n*n|K"],
    "a negative constant": ["n*n+~K", "n*n-~K", "~K-n*n", "-K-n*n"],
    "a smaller mask": ["n*J&K", "n%J&K", "n*n&-K", "n%J&~K"],
    "a smaller modulus": ["n*J%K", "n*n%K", "n*n%-K", "n*n*J%K", "J%n%K"],
    "two constants merge": ["n*n+K+J", "n*n-K+J", "K-n*n-J", "n*n^K^J", "n*n|K|J", "n*n&K&J"],
    "two remainders": ["n*n%K%J", "n*n%-K%J", "n*n%K%-J", "n*n%K&J", "K%n&J"],
    "a period": ["n*n*K%J", "n*n*-K%J", "n*n+K&J", "n*n-K&J", "K-n*n&J", "n*n*K&J", "n*n+K&-J"],
    "known values": ["n*n+K^J", "n%K*J-n", "K*n^n", "-n*n+K"],
    "a threshold": ["n*n%K<J", "n*K%J>7", "n%K<=J", "n%K>=J", "n%-K<-J", "J<n*n%K", "n/K%7>J"],
    "a hole that must vary": ["n*n%K<n", "n*n^K^n", "K*J*9%n", "n%K+n%J", "K*K*J>n"],
}


@pytest.mark.usefixtures("mostly_from_the_goal")
@pytest.mark.parametrize("language", GRAMMARS)
@pytest.mark.parametrize("rule", SHAPES)
def test_what_is_passed_over_is_still_matched(rule, language):
    grammar, chance = GRAMMARS[language], random.Random(rule)
    for shape in SHAPES[rule] * 3:
        k, j = chance.choices([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 21], k=2)
        text = shape.replace("K", str(k)).replace("J", str(j))
        if grammar is PYTHON:
            text = text.replace("/", "//")
        # The literal that a simpler expression needs is there only some of the time.
        others = chance.choice([(), range(10)])
        assert is_matched(text, grammar, others), text


@pytest.mark.usefixtures("mostly_from_the_goal")
@pytest.mark.parametrize("text", ["n*n%9<4", "n*n%9>4", "n*n%9<=4", "n*n%9>=4"])
@pytest.mark.parametrize("place", [Place(), Place(Precedence.AND, Touch.AFTER)])
def test_a_threshold_meets_goals_that_allow_several_values(text, place):
    answers = values(parsed(text, PYTHON), PYTHON)
    goal = [TRUTHY if answer else one_of([0, 5]) for answer in answers]
    goal[2], goal[5] = ANYTHING, one_of([0, 1])
    finds = list(searching(INPUTS, goal, [4, 9]).finds(len(text), place))
    assert text in map(str, finds)
    assert all(all(map(meets, values(find, PYTHON), goal)) for find in finds)


@pytest.mark.parametrize("language", GRAMMARS)
def test_wide_bounds_on_bits_and_powers_keep_every_operand_that_would_do(language):
    grammar, chance = GRAMMARS[language], random.Random(3)
    operations = Operation.BIT_AND, Operation.BIT_OR, Operation.BIT_XOR, Operation.POWER
    operators = [each for each in grammar.operators if each.operation in operations]
    numbers = [*range(-9, 10), -65, -64, 17, 52, 63, 64, 99, 2**26]
    for operator, a, b in itertools.product(operators, numbers, numbers):
        result = value(Compound(operator, "a", "b"), {"a": a, "b": b}, grammar.numbers)
        if result is None:
            continue
        below, above = chance.choices([0, 1, 3, 20, grammar.numbers.limit], k=2)
        outer, inner = np.array([[result - below, result + above]], float), np.empty((1, 2))
        for is_left, operand, other in (True, a, b), (False, b, a):
            given = operator.operation.value, is_left, np.array([other], float)
            assert narrow(*given, outer, inner, grammar.numbers), (a, operator.symbol, b, outer)
            assert inner[0, 0] <= operand <= inner[0, 1], (a, operator.symbol, b, outer)
