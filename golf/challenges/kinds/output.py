"""Fixed output: one case, with no input."""

from collections.abc import Sequence

from golf.challenges.kinds.cases import CasesKind
from golf.challenges.reference import Reference
from golf.values import Case


class OutputKind(CasesKind):
    cases_suffice = True

    def cases_from(self, reference: Reference, pasted: Sequence[Case]) -> list[Case]:
        return [Case([], reference.output())]
