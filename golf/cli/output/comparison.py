"""What came of comparing an entry with an oracle, as lines for a person or as JSON."""

from collections.abc import Iterator, Sequence

from golf import values
from golf.cli.output import mismatch, terminal
from golf.judging.result import Disagreement, Result
from golf.text import counted, shortened, visible

LONGEST_NAME = 40  # of an oracle, which may be a link


def as_json(result: Result) -> dict[str, object]:
    """Return the keys `compared` and `differs`."""
    fields: dict[str, object] = {"compared": None, "differs": None}
    if compared := result.compared:
        fields["compared"] = {"entry": compared.oracle, "agreed": len(compared.agreed)}
        if result.passed and (differs := compared.disagreement):
            answers = {"got": differs.got, "other": differs.case.expected}
            fields["differs"] = {"entry": compared.oracle, "args": differs.posed.args, **answers}
    return fields


def summary(result: Result) -> str:
    """Return a line on how the comparison went, for a result that has had one."""
    assert result.compared
    name = _oracles_name(result)
    if result.disagreement and result.passed:
        return f"differs from {name}: one of them is wrong, or this input is not allowed"
    if result.disagreement:
        return f"it passes the cases, but differs from {name}"
    if agreed := result.compared.agreed:
        return f"agrees with {name} on {counted(len(agreed), 'generated input')}"
    obstacle = (
        result.compared.obstacle or "no new input could be made that got a quick answer from both"
    )
    return f"not compared with {name}: {obstacle}"


def in_brief(result: Result) -> str:
    """Return where the entry differs from its oracle, or "" if it does not."""
    if not result.disagreement:
        return ""
    label = result.challenge.display.label(result.disagreement.posed)
    return f"differs from {_oracles_name(result)} on {label}"


def both_answers(result: Result, disagreement: Disagreement) -> Iterator[str]:
    """Yield the input, and then each side's answer or, if those are long, where they part."""
    case = disagreement.posed
    name = _oracles_name(result)
    rows = [("input", result.challenge.display.label(case))]
    excerpt = mismatch.excerpt(result.task, case, disagreement.value)
    if not excerpt:
        rows += [(name, values.shown(case.expected)), ("this entry", disagreement.got)]
    yield from _aligned(rows)
    if excerpt:
        heading, *lines = excerpt
        yield f"{heading} (- is {name}, and + is this entry)"
        yield from lines


def _oracles_name(result: Result) -> str:
    assert result.compared
    return shortened(result.compared.oracle, LONGEST_NAME)


def _aligned(rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    width = max(len(visible(label)) for label, _ in rows)
    for label, text in rows:
        yield shortened(f"{visible(label):{width}}  {visible(text)}", terminal.indented_width())
