"""A result, as lines for a person or as JSON."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from golf import values
from golf.challenges.challenge import Challenge
from golf.challenges.display import Display, Grid
from golf.cli.output import comparison, mismatch, terminal
from golf.conventions.pins import CUSTOM
from golf.conventions.reading import Output
from golf.judging.result import Failure, Result
from golf.languages.wire import Form
from golf.source.scoring import Score, characters
from golf.store.board import BoardRow, Standing, Unjudged
from golf.text import as_text, counted, is_link, shortened, spelt_out, visible
from golf.verdict import Verdict

FAILURES_SHOWN = 5
FAILURES_IN_JSON = 10
NO_MAP = "no map, since not every input was run"
COLOURS = {Verdict.PASS: "green", Verdict.UNAVAILABLE: "yellow"}
STATUSES = {Verdict.PASS: terminal.ALL_PASSED, Verdict.UNAVAILABLE: terminal.NOT_JUDGED}
PLACES = {
    Output.PRINTED: ", printed",
    Output.ARGUMENT: ", left in its argument",
    Output.POINTER: ", through a pointer",
    Output.EXIT_CODE: ", as its exit code",
    Output.ERROR: ", by raising or not",
}
ERROR_NAME = re.compile(r"\b(\w*(Error|Exception)|SIG[A-Z]+)(?=:|$)")
ERROR_PLACE = re.compile(r" at \S+ line \d.*|\S*entry\.\w+:( line)? ?\d+: | \(exit \d+\)$")
# What differs between two messages for one error: quoted text, and words that hold a number.
PARTICULARS = re.compile(r"""(["'`]).*?["']|[^\s:]*\d[^\s:]*""")


def exit_status(verdict: Verdict) -> int:
    return STATUSES.get(verdict, terminal.NOT_PASSED)


def board_status(rows: Sequence[BoardRow]) -> int:
    verdicts = {row.verdict for row in rows}
    if verdicts - {Verdict.PASS, Verdict.UNAVAILABLE, *Unjudged}:
        return terminal.NOT_PASSED
    if verdicts & {Unjudged.UNREADABLE, Unjudged.REFUSED}:
        return terminal.NOT_JUDGED
    return terminal.ALL_PASSED


def code_fields(code: bytes, size: int | None) -> dict[str, object]:
    return {"bytes": size, "chars": characters(code), "code": as_text(code), "hex": code.hex()}


def as_json(name: str, result: Result, standing: Standing | None = None) -> dict[str, object]:
    return {
        "entry": name,
        "language": result.language.id,
        "version": result.version,
        "flags": result.flags,
        "packages": result.packages,
        "verdict": result.verdict,
        "bytes": result.size,
        "chars": result.chars,
        "division": result.division,
        "convention": dict(result.settings),
        "cases": result.cases,
        "failed": result.failed,
        "partial": result.is_partial,
        "tier": result.tier,
        "sandboxed": result.sandboxed,
        "sandbox": result.sandbox,
        "message": result.message,
        "notes": _notes(result),
        "failures": [
            {**result.challenge.display.fields(f.case), "expected": f.case.expected, "got": f.got}
            for f in result.failures[:FAILURES_IN_JSON]
        ],
        **comparison.as_json(result),
        "rank": standing and standing.rank,
        "record": standing and standing.record,
    }


def units(challenge: Challenge) -> list[Score]:
    """The sizes that are shown: the score first, and then any that are always shown."""
    return list(dict.fromkeys([challenge.score, *challenge.display.sizes]))


def sizes(challenge: Challenge, size: int, chars: int) -> str:
    return ", ".join(unit.counted(unit.of(size, chars)) for unit in units(challenge))


def language_shown(name: str, packages: Sequence[str], flags: str) -> str:
    return f"{' + '.join([name, *packages])} {flags}".strip()


def division_shown(challenge: Challenge, division: str | None) -> str:
    """A challenge's only division goes without saying."""
    return "" if [division] == list(challenge.divisions) else division or ""


def headline(word: str, colour: str, name: str, result: Result) -> None:
    challenge = result.challenge
    facts = (
        shortened(name, 40) if is_link(name) else name,
        sizes(challenge, result.size, result.chars),
        language_shown(result.language.label(result.version), result.packages, result.flags),
        division_shown(challenge, result.division),
        challenge.name if challenge.is_own else "",
    )
    terminal.write(f"{terminal.coloured(word, colour)}  {visible('  '.join(filter(None, facts)))}")


def show(name: str, result: Result, standing: Standing | None = None) -> None:
    headline(result.verdict.upper(), COLOURS.get(result.verdict, "red"), name, result)
    terminal.say_indented(_findings(result, standing))
    terminal.say_indented(f"note: {note}" for note in _notes(result))
    if result.disagreement:
        terminal.say_indented(["", *comparison.both_answers(result, result.disagreement)])
        return
    if not result.failures:
        return
    display = result.challenge.display
    first = result.failures[0]
    if rows := _excerpt(result, first):
        if _counts_inputs(result):
            label = f"for the {display.heading} {display.label(first.case)}"
            terminal.say_indented([shortened(label, terminal.width() - 2)])
        terminal.say_indented(rows)
    else:
        terminal.say_indented(["", *_failure_table(display, result.failures[:FAILURES_SHOWN])])


def _excerpt(result: Result, failure: Failure) -> list[str]:
    """Return where a long answer first differs, or nothing if it is better shown whole."""
    return mismatch.excerpt(result.task, result.task.cases[failure.position], failure.answer)


def _counts_inputs(result: Result) -> bool:
    """Return whether the task has inputs, as a fixed output has not."""
    return bool(result.task.sample.args)


def show_how_to_run(result: Result, naming: Sequence[str]) -> None:
    """`naming` is what another command needs to find this entry and judge it alike."""
    if result.disagreement:
        if result.task.endless:  # which `golf run` would stop at the known terms
            return
        words: Sequence[str] = [values.literal(each) for each in result.disagreement.posed.args]
    elif result.failures:
        first = result.failures[0]
        words = (
            result.challenge.display.words(first.case, first.position) if first.case.args else []
        )
    else:
        return
    terminal.say_indented(["", command_line(["run", *naming, *words])])


def command_line(words: Sequence[str]) -> str:
    """Return a command of golf's, as it would be typed."""
    return " ".join(map(_quoted, ["golf", *words]))


def _quoted(word: str) -> str:
    """For a shell, on one line. Bash and zsh know $'...'."""
    if word.isprintable():
        return shlex.quote(word)
    data = word.encode(errors="surrogateescape")
    return "$'" + data.decode("latin-1").encode("unicode_escape").decode().replace("'", "\\'") + "'"


def how_it_is_called(result: Result, case: values.Case) -> Iterator[str]:
    if result.usage and case.args:
        convention = result.usage.convention
        reading = result.usage.reading
        verb = "called as" if convention.form == Form.FUNCTION else "run with"
        answer = result.task.comparator.label(reading.style) + PLACES.get(reading.output, "")
        rest = f"{convention.remark()} -> {answer}"
        room = max(20, terminal.width() - len(f"  {verb} {rest}"))
        yield f"{verb} {shortened(convention.sample(case), room)}{rest}"


def first_counterexample(result: Result) -> str:
    failure = result.failures[0]
    display = result.challenge.display
    if rows := _excerpt(result, failure):
        fault = rows[0]
    else:
        fault = f"expected {values.shown(failure.case.expected, 60)}, got {failure.got}"
    return f"{display.label(failure.case)}: {fault}" if failure.case.args else fault


def in_brief(result: Result) -> str:
    remarks = [division_shown(result.challenge, result.division), result.message]
    if result.failures:
        remarks += [f"{result.failed:,} fail", first_counterexample(result)]
    remarks.append(comparison.in_brief(result))
    return "; ".join(filter(None, [*remarks, *result.notes]))


def failures_by_cell(result: Result, grid: Grid) -> Counter[str]:
    return Counter(grid.cell(failure.case) for failure in result.failures)


def show_map(result: Result, grid: Grid) -> None:
    failing = failures_by_cell(result, grid)
    cells = terminal.grid(grid.labels, lambda row, column: str(failing[row + column] or "."))
    is_whole = result.cases == len(result.task.cases)
    terminal.say_indented(["", grid.caption, *cells] if is_whole else [NO_MAP])


def _failure_table(display: Display, failures: Sequence[Failure]) -> Iterator[str]:
    """An error is never cut, since its end may be what names the cause."""
    third = terminal.width() // 3
    rows = [(display.heading, "expected", "got")]
    for failure in failures:
        shown = display.label(failure.case), values.shown(failure.case.expected)
        given, wanted = (shortened(visible(cell), third) for cell in shown)
        rows.append((given, wanted, visible(failure.got)))
    inputs, answers = (max(len(row[column]) for row in rows) for column in (0, 1))
    side = ">" if isinstance(failures[0].case.expected, int | float) else "<"
    for number, (given, wanted, got) in enumerate(rows):
        line = f"{given:{inputs + 4}}" if failures[0].case.args else ""
        line += f"{wanted:{side}{answers}}  {got}"
        yield line if failures[number - 1].is_error else shortened(line, terminal.width() - 2)


def _notes(result: Result) -> list[str]:
    return [*result.notes, *result.challenge.display.remarks]


def _findings(result: Result, standing: Standing | None) -> Iterator[str]:
    yield from how_it_is_called(result, result.task.sample)
    if result.passed:
        yield _what_passes(result)
        if result.compared:
            yield comparison.summary(result)
        if standing:
            yield _placing(result, standing)
        elif result.division == CUSTOM:
            yield "the custom division is not ranked"
    elif result.compared:
        yield comparison.summary(result)
    elif not (result.failures and result.verdict in (Verdict.WRONG, Verdict.ERROR)):
        yield result.message
    elif _counts_inputs(result):
        yield from _failure_findings(result)


def _what_passes(result: Result) -> str:
    if result.task.endless:
        return f"the first {result.task.endless.terms:,} terms are right"
    if not _counts_inputs(result):
        return "its output is right"
    return f"all {result.cases:,} inputs pass" if result.cases > 1 else "its one input passes"


def _among_examples(result: Result) -> str:
    if result.is_partial:
        return ", a partial count: the rest were not run, since they would take long"
    failing = [failure.case for failure in result.failures]
    count = len(result.task.examples)
    if among := sum(example in failing for example in result.task.examples):
        return f", {among} of them from the examples"
    passing = "the example passes" if count == 1 else f"all {spelt_out(count)} examples pass"
    return f", though {passing}" if count else ""


def _error_kind(failure: Failure) -> str:
    """The error's name, or else its message less what depends on the input or the line."""
    if named := ERROR_NAME.search(failure.got):
        return named[0]
    message = ERROR_PLACE.sub("", failure.got)
    for argument in failure.case.args:
        if isinstance(argument, str) and argument.strip() and argument in message:
            message = re.sub(rf"(?<!\w){re.escape(argument)}(?!\w)", "...", message)
    return PARTICULARS.sub("...", message) if PARTICULARS.sub("", message) else message


def _failure_findings(result: Result) -> Iterator[str]:
    cases = [failure.case for failure in result.failures]
    verb = "fail" if cases[1:] else "fails"
    yield f"{len(cases):,} of {counted(result.cases, 'input')} {verb}{_among_examples(result)}"
    has_traits = 1 < len(cases) < result.cases and not result.is_partial
    traits = result.challenge.display.traits(cases) if has_traits else []
    errors = Counter(_error_kind(failure) for failure in result.failures if failure.is_error)
    for error, count in errors.most_common(1):
        if count == len(cases):
            traits.append(f"ends in {error}")
        else:
            yield f"{count:,} of them {'end' if count > 1 else 'ends'} in {error}"
    if traits:
        yield f"every failure {' and '.join(traits)}"


def _gap(size: int, other: int, unit: Score) -> str:
    side = "under" if size < other else "over"
    return "level with" if size == other else f"{unit.counted(abs(size - other))} {side}"


def _placing(result: Result, standing: Standing) -> str:
    place, best, record = "its board is empty", standing.best, standing.record
    if best is not None:
        place = f"{_gap(result.score, best, result.challenge.score)} the board's best ({best})"
    if record is not None:
        place += f", {_gap(result.size, record, Score.BYTES)} the published record ({record})"
    return f"rank {standing.rank}: {place}"
