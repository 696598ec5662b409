"""A question for the expression search: what, in these variables, would do in place of a piece?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from golf.search.expression import Expression
from golf.search.grammar import MOST_BYTES
from golf.search.table import MOST_VARIABLES, Goal, Row, Table, common
from golf.shorten.passes.formulas.observing import Requirement
from golf.shorten.passes.formulas.pieces import NAME, Piece

STAND_INS = "αβγδεζηθ"  # one for each call, so that the search takes it for a variable of one byte
WITH_OTHER_VARIABLES = 0.25  # the chance of a find, against that with the piece's own variables
# Other values than a piece's own may each work alone, and yet fail together in a loop. So after
# this many useless finds, its own values are required exactly. Past twice as many, it is given up.
MOST_FRUITLESS = 4


@dataclass
class Question:
    piece: Piece
    requirements: list[Requirement]  # which all the questions on this piece share
    names: tuple[str, ...]  # of the variables, each of which may be a call
    chance: float
    searched_up_to: int = 0  # bytes
    last_effort: float = 0  # in candidates, for the last size that was searched
    fruitless_finds: int = 0
    is_closed: bool = False

    @cached_property
    def stand_ins(self) -> dict[str, str]:
        calls = [name for name in self.names if name in self.piece.calls]
        return dict(zip(calls, STAND_INS, strict=False))

    @cached_property
    def longest(self) -> int:
        """The size of the longest expression that would be a gain."""
        return min(len(self.piece.skeleton(self.stand_ins)) - 1, MOST_BYTES)

    @property
    def is_open(self) -> bool:
        return self.searched_up_to < self.longest and not self.is_closed

    def table(self) -> Table | None:
        """Return what an expression must fit, or None if these variables do not settle that."""
        if self.fruitless_finds > 2 * MOST_FRUITLESS:
            return None
        goals: dict[tuple[int, ...], Goal] = {}
        for requirement in self.requirements:
            if not requirement.variables.keys() >= set(self.names):
                return None
            own_value_alone = ((requirement.value, requirement.value),)
            goal = requirement.goal if self.fruitless_finds < MOST_FRUITLESS else own_value_alone
            values = tuple(requirement.variables[name] for name in self.names)
            goals[values] = common(goals.get(values, goal), goal)
        if not all(goals.values()):
            return None
        names = tuple(self.stand_ins.get(name, name) for name in self.names)
        return Table(names, tuple(Row(values, goal) for values, goal in goals.items()))

    def written(self, expression: Expression) -> str:
        """Return a find as code. A variable that the piece assigns is assigned at its first use."""
        text = str(expression)
        if self.piece.is_signed and not text.startswith("-"):
            text = f"+{text}"
        calls = {stand_in: call for call, stand_in in self.stand_ins.items()}
        unassigned = dict(self.piece.assignments)

        def in_full(name: re.Match[str]) -> str:
            return unassigned.pop(name[0], None) or calls.get(name[0], name[0])

        return NAME.sub(in_full, text)


def questions(piece: Piece, requirements: list[Requirement]) -> Iterator[Question]:
    """Yield those that have a table: in its own names, with its calls, and with all in scope."""
    first, *rest = (requirement.variables for requirement in requirements)
    known = [name for name in first if all(name in variables for variables in rest)]
    mentioned = NAME.findall(piece.skeleton({}))
    own = [name for name in known if name in mentioned]
    calls = [name for name in known if name in piece.calls]
    others = [name for name in known if name not in own + calls]

    chances = {tuple(own): 1.0, (*calls, *own): 1.0}
    chances.setdefault((*own, *others), WITH_OTHER_VARIABLES)
    chances.setdefault((*calls, *own, *others), WITH_OTHER_VARIABLES)
    for names, chance in chances.items():
        question = Question(piece, requirements, names[:MOST_VARIABLES], chance)
        if question.table():
            yield question
