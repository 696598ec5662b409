"""The report on one entry, for a person. Its parts come in this order:

WRONG  try.py  58 bytes  Python 3.11  values     the headline
  called as f(9, 7, 10) -> numerator             the convention
  195 of 2,197 inputs fail                       the outcome
  note: returns False for 0                      any notes

  cards    expected  got                         the evidence, if something is wrong
  2 T A          15  0
"""

from collections.abc import Iterator

from golf.cli.output import comparison, failures, labels, terminal
from golf.conventions.pins import CUSTOM
from golf.conventions.reading import Output
from golf.judging.result import Result
from golf.languages.wire import Form
from golf.source.scoring import Score
from golf.store.board import Standing
from golf.text import is_link, shortened, visible
from golf.values import Case
from golf.verdict import Verdict

COLOURS = {Verdict.PASS: "green", Verdict.UNAVAILABLE: "yellow"}  # and any other is red
# Where the answer is found. To return it goes without saying.
PLACES = {
    Output.PRINTED: ", printed",
    Output.ARGUMENT: ", left in its argument",
    Output.POINTER: ", through a pointer",
    Output.EXIT_CODE: ", as its exit code",
    Output.ERROR: ", by raising or not",
}
LINK_WIDTH = 40  # in the headline, since a link holds the whole entry
NARROWEST_CALL = 20  # a sample call that is cut to less says nothing


def show(name: str, result: Result, standing: Standing | None = None) -> None:
    """Print the whole report. `standing` is where a pass would come on the board."""
    show_headline(result.verdict.upper(), COLOURS.get(result.verdict, "red"), name, result)
    terminal.say_indented(convention(result, result.task.sample))
    if result.passed:
        terminal.say_indented(_outcome_of_a_pass(result, standing))
    else:
        terminal.say_indented(_outcome_of_a_miss(result))
    notes = [*result.notes, *result.challenge.display.remarks]
    terminal.say_indented(f"note: {note}" for note in notes)
    if result.disagreement:
        terminal.say()
        terminal.say_indented(comparison.both_answers(result, result.disagreement))
    elif result.failures:
        terminal.say_indented(failures.evidence(result))


def in_brief(result: Result) -> str:
    """Return the gist of a report in one line, for a table that shows the verdict beside it."""
    remarks = [labels.division(result.challenge, result.division), result.message]
    if result.failures:
        remarks.append(f"{result.failed:,} fail")
        remarks.append(failures.first_counterexample(result))
    remarks.append(comparison.in_brief(result))
    remarks += result.notes
    return "; ".join(remark for remark in remarks if remark)


def show_headline(word: str, colour: str, name: str, result: Result) -> None:
    challenge = result.challenge
    facts = [
        shortened(name, LINK_WIDTH) if is_link(name) else name,
        labels.sizes(challenge, result.size, result.chars),
        labels.language(result.language.label(result.version), result.packages, result.flags),
        labels.division(challenge, result.division),
        challenge.name if challenge.is_own else "",
    ]
    line = "  ".join(fact for fact in facts if fact)
    terminal.write(f"{terminal.coloured(word, colour)}  {visible(line)}")


def convention(result: Result, case: Case) -> Iterator[str]:
    """Yield a line on how the entry is given this case and how it answers, if that is known."""
    usage = result.usage
    if not (usage and case.args):
        return
    verb = "called as" if usage.convention.form == Form.FUNCTION else "run with"
    answer = result.task.comparator.label(usage.reading.style)
    place = PLACES.get(usage.reading.output, "")
    ending = f"{usage.convention.remark()} -> {answer}{place}"
    room = terminal.indented_width() - len(f"{verb} {ending}")
    call = usage.convention.sample(case, result.task.function)
    yield f"{verb} {shortened(call, max(NARROWEST_CALL, room))}{ending}"


def _outcome_of_a_miss(result: Result) -> Iterator[str]:
    has_wrong_answers = result.failures and result.verdict in (Verdict.WRONG, Verdict.ERROR)
    if result.compared:
        yield comparison.summary(result)
    elif has_wrong_answers:
        yield from failures.summary(result)
    else:
        yield result.message


def _outcome_of_a_pass(result: Result, standing: Standing | None) -> Iterator[str]:
    yield _what_passes(result)
    if result.compared:
        yield comparison.summary(result)
    if standing:
        yield f"rank {standing.rank}: {_place_on_the_board(result, standing)}"
    elif result.division == CUSTOM:
        yield "the custom division is not ranked"


def _what_passes(result: Result) -> str:
    if result.task.endless:
        return f"the first {result.task.endless.terms:,} terms are right"
    if not failures.has_inputs(result):
        return "its output is right"
    if result.cases > 1:
        return f"all {result.cases:,} inputs pass"
    return "its one input passes"


def _place_on_the_board(result: Result, standing: Standing) -> str:
    if standing.best is None:
        place = "its board is empty"
    else:
        gap = _gap(result.score, standing.best, result.challenge.score)
        place = f"{gap} the board's best ({standing.best})"
    if standing.record is not None:
        gap = _gap(result.size, standing.record, Score.BYTES)
        place += f", {gap} the published record ({standing.record})"
    return place


def _gap(size: int, other: int, unit: Score) -> str:
    if size < other:
        return f"{unit.counted(other - size)} under"
    if size > other:
        return f"{unit.counted(size - other)} over"
    return "level with"
