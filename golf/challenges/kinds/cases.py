"""The usual kind of challenge: each case is an input and its answer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from golf import values
from golf.challenges.kinds import Kind
from golf.challenges.task import Task
from golf.errors import GolfError
from golf.values import Case

if TYPE_CHECKING:  # blackjack has no use for it, and so need not wait for the import
    from golf.challenges.reference import Reference

SPARE_CASES = 20  # with this many more, no convention passes by luck


class CasesKind(Kind):
    cases_suffice = False
    depends_on_source = False

    def cases_from(self, reference: "Reference", pasted: Sequence[Case]) -> list[Case]:
        listed = [*(case.args for case in pasted), *reference.inputs()]
        distinct = {values.encode(args): args for args in listed}
        inputs = list(distinct.values())
        if not inputs:
            advice = "set INPUTS in it, or give --inputs or --cases"
            raise GolfError(f"the reference has no inputs; {advice}")
        return list(map(Case, inputs, reference.answers(inputs)))

    def tasks(self, written: Task, code: bytes) -> Sequence[Task]:
        return [written]

    def extended(
        self, cases: Sequence[Case], wanted: Sequence[Case], spare: Sequence[Case]
    ) -> list[Case] | None:
        return [*cases, *wanted, *spare[:SPARE_CASES]]
