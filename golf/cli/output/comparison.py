"""What came of comparing an entry with an oracle, as lines for a person or as JSON."""

from collections.abc import Iterator, Sequence

from golf import values
from golf.cli.output import mismatch, terminal
from golf.judging.result import Compared, Disagreement, Result
from golf.text import counted, shortened, visible
from golf.values import Case

LONGEST_NAME = 40  # of an oracle, which may be a link


def as_json(result: Result) -> dict[str, object]:
    fields: dict[str, object] = {"compared": None, "differs": None}
    if compared := result.compared:
        fields["compared"] = {"entry": compared.oracle, "agreed": len(compared.agreed)}
        if differs := result.differs:
            answers = {"got": differs.got, "other": differs.case.expected}
            args = _as_posed(result, differs).args
            fields["differs"] = {"entry": compared.oracle, "args": args, **answers}
    return fields


def summary(result: Result, compared: Compared) -> str:
    name = shortened(compared.oracle, LONGEST_NAME)
    if compared.disagreement and result.passed:
        return f"differs from {name}: one of them is wrong, or this input is not allowed"
    if compared.disagreement:
        return f"it passes the cases, but differs from {name}"
    if compared.agreed:
        return f"agrees with {name} on {counted(len(compared.agreed), 'generated input')}"
    return f"not compared with {name}: {compared.obstacle}"


def in_brief(result: Result, compared: Compared, disagreement: Disagreement) -> str:
    label = result.challenge.display.label(_as_posed(result, disagreement))
    return f"differs from {shortened(compared.oracle, LONGEST_NAME)} on {label}"


def both_answers(result: Result, compared: Compared, disagreement: Disagreement) -> Iterator[str]:
    """Yield the input, and then each side's answer or, if those are long, where they part."""
    case = _as_posed(result, disagreement)
    name = shortened(compared.oracle, LONGEST_NAME)
    rows = [("input", result.challenge.display.label(case))]
    excerpt = mismatch.excerpt(result.task, case, disagreement.value)
    if not excerpt:
        rows += [(name, values.shown(case.expected)), ("this entry", disagreement.got)]
    yield from _aligned(rows)
    if excerpt:
        heading, *lines = excerpt
        yield f"{heading} (- is {name}, and + is this entry)"
        yield from lines


def _aligned(rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    width = max(len(visible(label)) for label, _ in rows)
    for label, text in rows:
        yield shortened(f"{visible(label):{width}}  {visible(text)}", terminal.width() - 2)


def _as_posed(result: Result, disagreement: Disagreement) -> Case:
    """A sequence's index is shown as the entry takes it."""
    return disagreement.case._replace(args=result.task.posed(disagreement.case.args))
