"""The parts of a report that tell of the inputs on which an entry fails."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from golf import values
from golf.challenges.display import Display, Grid
from golf.cli.output import mismatch, tables, terminal
from golf.judging.result import Failure, Result
from golf.text import counted, shortened, spelt_out, visible

MOST_ROWS = 5  # in the table of failures
ANSWER_WIDTH = 60  # in a counterexample of one line
GAP_AFTER_INPUT = 4  # columns; wider than the next, so that the two answers read as a pair

# A name such as ZeroDivisionError, NullPointerException or SIGSEGV.
ERROR_NAME = re.compile(r"\b(\w*(Error|Exception)|SIG[A-Z]+)(?=:|$)")
# The parts of a message that say where an error was, and not what.
ERROR_PLACE = re.compile(
    r" at \S+ line \d.*"  # at entry.pl line 1.
    r"|\S*entry\.\w+:( line)? ?\d+: "  # entry.sh: line 1:
    r"| \(exit \d+\)$"
)
# What differs between two messages for one error.
PARTICULARS = re.compile(
    r"""(["'`]).*?["']"""  # quoted text
    r"|[^\s:]*\d[^\s:]*"  # a word that holds a number
)


def has_inputs(result: Result) -> bool:
    """Return whether the task has inputs, as a fixed output has not."""
    return bool(result.task.sample.args)


def summary(result: Result) -> Iterator[str]:
    """Yield how many inputs fail, and what those have in common."""
    if not has_inputs(result):
        return
    count = len(result.failures)
    verb = "fail" if count > 1 else "fails"
    yield f"{count:,} of {counted(result.cases, 'input')} {verb}{_remark_on_count(result)}"

    traits = []
    if 1 < count < result.cases and not result.is_partial:
        traits = result.challenge.display.traits([failure.case for failure in result.failures])
    errors = Counter(_error_kind(failure) for failure in result.failures if failure.is_error)
    if errors:
        [(commonest, times)] = errors.most_common(1)
        if times == count:
            traits.append(f"ends in {commonest}")
        else:
            yield f"{times:,} of them {'end' if times > 1 else 'ends'} in {commonest}"
    if traits:
        yield f"every failure {' and '.join(traits)}"


def evidence(result: Result) -> Iterator[str]:
    """Yield a table of the first few failures or, for a long answer, where it first goes wrong."""
    display = result.challenge.display
    first = result.failures[0]
    if excerpt := _excerpt(result, first):
        if has_inputs(result):
            label = f"for the {display.heading} {display.label(first.case)}"
            yield shortened(label, terminal.indented_width())
        yield from excerpt
    else:
        yield ""
        yield from _table(display, result.failures[:MOST_ROWS])


def first_counterexample(result: Result) -> str:
    """Return the first failure in one line, such as "2 T A: expected 15, got 14"."""
    failure = result.failures[0]
    if excerpt := _excerpt(result, failure):
        fault = excerpt[0]  # its heading
    else:
        expected = values.shown(failure.case.expected, ANSWER_WIDTH)
        fault = f"expected {expected}, got {failure.got}"
    if not failure.case.args:
        return fault
    return f"{result.challenge.display.label(failure.case)}: {fault}"


def by_cell(result: Result, grid: Grid) -> Counter[str]:
    """Return how many inputs fail in each cell of the map."""
    return Counter(grid.cell(failure.case) for failure in result.failures)


def as_map(result: Result, grid: Grid) -> list[str]:
    """Return the lines of --map: a count of failures in each cell, or a dot for none."""
    if result.cases != len(result.task.cases):
        return ["no map, since not every input was run"]
    counts = by_cell(result, grid)
    square = tables.grid(grid.labels, lambda row, column: str(counts[row + column] or "."))
    return ["", grid.caption, *square]


def _remark_on_count(result: Result) -> str:
    """Return whether the count is partial, or else how the challenge's own examples fare."""
    if result.is_partial:
        return ", a partial count: the rest were not run, since they would take long"
    examples = result.task.examples
    if not examples:
        return ""
    failing = [failure.case for failure in result.failures]
    if failing_examples := sum(example in failing for example in examples):
        return f", {failing_examples} of them from the examples"
    if len(examples) == 1:
        return ", though the example passes"
    return f", though all {spelt_out(len(examples))} examples pass"


def _error_kind(failure: Failure) -> str:
    """Return the error's name, or else its message less what depends on the input or the line."""
    if named := ERROR_NAME.search(failure.got):
        return named[0]
    message = ERROR_PLACE.sub("", failure.got)
    for argument in failure.case.args:
        if isinstance(argument, str) and argument.strip() and argument in message:
            as_a_whole_word = rf"(?<!\w){re.escape(argument)}(?!\w)"
            message = re.sub(as_a_whole_word, "...", message)
    is_only_particulars = not PARTICULARS.sub("", message)
    return message if is_only_particulars else PARTICULARS.sub("...", message)


def _excerpt(result: Result, failure: Failure) -> list[str]:
    """Return where a long answer first differs, or nothing if it is better shown whole."""
    return mismatch.excerpt(result.task, result.task.cases[failure.position], failure.answer)


def _table(display: Display, failures: Sequence[Failure]) -> Iterator[str]:
    """Yield a header and a row for each failure, cut to fit the terminal."""
    inputs = [_cell(display.label(failure.case)) for failure in failures]
    answers = [_cell(values.shown(failure.case.expected)) for failure in failures]
    input_width = max(map(len, [display.heading, *inputs])) + GAP_AFTER_INPUT
    answer_width = max(map(len, ["expected", *answers]))
    sample = failures[0].case
    align = str.rjust if isinstance(sample.expected, int | float) else str.ljust

    def row(given: str, expected: str, got: str) -> str:
        input_column = given.ljust(input_width) if sample.args else ""
        return f"{input_column}{align(expected, answer_width)}  {got}"

    yield shortened(row(display.heading, "expected", "got"), terminal.indented_width())
    for failure, given, expected in zip(failures, inputs, answers, strict=True):
        line = row(given, expected, visible(failure.got))
        # An error is never cut, since its end may be what names the cause.
        yield line if failure.is_error else shortened(line, terminal.indented_width())


def _cell(text: str) -> str:
    return shortened(visible(text), mismatch.cell_width())
