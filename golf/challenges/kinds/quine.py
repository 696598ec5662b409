"""A quine: a program that prints exactly its own source, which it cannot read."""

from collections.abc import Sequence

from golf.challenges.kinds.cases import CasesKind
from golf.challenges.task import Task, task_on
from golf.conventions.comparator import Answers, Comparator
from golf.conventions.pins import Pins
from golf.conventions.reading import Answer, Style
from golf.values import Case

PLACEHOLDER = Case([], "")  # the challenge's one case, until an entry brings the real one
PINS: Pins = {"form": "program", "output": "printed", "boxed": False, "labelled": False}


class QuineKind(CasesKind):
    cases_suffice = True
    depends_on_source = True

    def tasks(self, written: Task, code: bytes) -> Sequence[Task]:
        # Its output is decoded in the same way, so bytes that are not UTF-8 are compared too.
        case = Case([], code.decode(errors="surrogateescape"))
        return [task_on([case], SourceComparator(), {**written.pins, **PINS})]


class SourceComparator(Comparator):
    """Forgives nothing, not even a final newline."""

    plain = Style("value")

    def styles(self, answers: Answers) -> Sequence[Style]:
        return [self.plain]

    def is_right(self, style: Style, answer: Answer, case: Case) -> bool:
        return bool(answer.value == case.expected)

    def giving(self, style: Style) -> str:
        return "its own source"
