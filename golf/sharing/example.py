"""The page that a post's link opens: the entry, with what it takes to show it at work."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from golf import text, values
from golf.challenges.task import Task
from golf.conventions.reading import Answer, Output
from golf.judging.result import Result, Usage
from golf.languages import templates
from golf.languages.footers import Demonstration, Notation
from golf.languages.posting import posting_of
from golf.languages.runtime import runtime_of
from golf.languages.wire import Call, Form
from golf.sharing.links import Page
from golf.values import Case, Value

MOST_CALLS = 20  # in a link's footer
MOST_CHARACTERS = 4000  # of the cases in a footer, so that the link is not too long for its site
LONGEST_CALL = 200  # characters, in a caption
ALL_LINES = 10**6  # more than any answer has, so a footer that prints so many prints them all

BARE_CALL: Call = [[]]  # with no arguments, as for a function that reads stdin


class ShownCall(NamedTuple):
    """A call that a link makes, and the answer that it tells the reader to expect."""

    call: Call
    expected: Value


def example_page(result: Result) -> Page:
    """Return a page that calls a function on several cases, or gives a program one."""
    flags = tuple(shlex.split(result.flags))
    page = Page(result.language, result.source, flags, packages=result.packages)
    if result.usage:
        page = _with_example(page, result, result.usage)
    if engine := result.language.engines.get(result.engine):
        page = replace(
            page.between(engine.header, engine.footer),
            flags=(*engine.flags, *page.flags),
            arguments=(*engine.arguments, *page.arguments),
        )
    return page


def _with_example(page: Page, result: Result, usage: Usage) -> Page:
    convention = usage.convention
    task = result.task
    if not convention.is_called:
        stdin, arguments = convention.program_input(task.sample)
        page = replace(page, stdin=stdin, arguments=arguments)
    if convention.form == Form.FUNCTION:
        page = _with_calls(page, result, usage)
    if task.endless:
        page = _stopping_after(task.sample.expected, page)
    return page


def _with_calls(page: Page, result: Result, usage: Usage) -> Page:
    """Return the page with a header and a footer that call its function, and show each answer."""
    language = result.language
    shown = _shown_calls(result, usage)
    calls = [each.call for each in shown] or [BARE_CALL]
    prints = usage.reading.output == Output.PRINTED
    demonstration = Demonstration(
        code=page.code,
        function=usage.function,
        signature=usage.convention.signature,
        calls=calls,
        watched=usage.convention.watched,
        prints=prints,
        false_is_zero=usage.false_is_zero,
        captions=[_caption(each, _returns_lines(usage)) for each in shown],
        terms=_items_to_print(result.task, usage),
    )
    if language.functions and shown:  # a template reads its calls from stdin
        captions = [_template_caption(each, prints) for each in shown]
        demonstration = demonstration._replace(captions=captions)
        stdin = "".join(templates.requests(language.functions, demonstration))
        page = replace(page, stdin=stdin, flags=(*language.functions.flags, *page.flags))
    header, footer = runtime_of(language).wrap(demonstration)
    return page.between(header, footer)


def _shown_calls(result: Result, usage: Usage) -> list[ShownCall]:
    """Return the calls that a link makes, in order."""
    task = result.task
    call = usage.convention.call
    cases = shown_cases(task) if usage.convention.is_called else []
    if usage.reading.output != Output.ERROR:
        style = usage.reading.style
        return [ShownCall(call(case), task.comparator.expected_as(style, case)) for case in cases]
    raising = cases_that_raise(result)
    shown = [ShownCall(call(case), "no error") for case in cases if case not in raising]
    if raising:  # an error ends the link's run, so there is only one, and it comes last
        shown.append(ShownCall(call(raising[0]), "an error"))
    return shown


def cases_that_raise(result: Result) -> list[Case]:
    """Return the cases on which a function must raise an error, if that is how it decides."""
    assert result.usage
    style = result.usage.reading.style
    error = Answer(value=1, is_printed=False, language=result.language)  # 1 for "it raised"
    is_right = result.task.comparator.is_right
    return [case for case in result.task.cases if is_right(style, error, case)]


def _returns_lines(usage: Usage) -> bool:
    """Return whether the function gives text, such as a picture, as a list of its lines."""
    reading = usage.reading
    return reading.style.name == "lines" and reading.is_usual and reading.output != Output.PRINTED


def _items_to_print(task: Task, usage: Usage) -> int:
    """Return how many of an answer's items to print, one on each line, or 0 to print it whole."""
    if _returns_lines(usage):
        return ALL_LINES
    if task.endless and usage.reading.output != Output.PRINTED:
        return task.endless.terms
    return 0


def _caption(shown: ShownCall, is_in_lines: bool) -> tuple[str, str]:
    """Return the text to print before an answer and after it.

    The answer comes after what is expected, since a function that prints it may end the line.
    """
    call, expected = shown
    if isinstance(expected, str) and (is_in_lines or "\n" in expected):
        return f"{_written(call)}: expected\n{expected}\ngot\n", "\n"
    return f"{_written(call)}: expected {values.shown(expected, MOST_CHARACTERS)}, got ", ""


def _template_caption(shown: ShownCall, prints: bool) -> tuple[str, str]:
    """Return a caption for a template. It is one line, and comes after all that the call prints."""
    call = _written(shown.call)
    expected = values.shown(shown.expected, MOST_CHARACTERS)
    if prints:
        return f" <- printed by {call}: expected {expected}; it returned ", ""
    return f"{call}: expected {expected}, got ", ""


def _written(call: Call) -> str:
    return text.shortened(f"f{Notation().call(call)}", LONGEST_CALL)


def _stopping_after(terms: Value, page: Page) -> Page:
    """Return a page on which an endless entry ends once it has had room to print these terms."""
    assert isinstance(terms, list)
    characters = sum(len(f"{term}\n") for term in terms)  # a separator counts as 1 character
    stopping = posting_of(page.language).stop_after(page.code, characters)
    if not stopping:
        return replace(page, notes=("the link runs until the site stops it",))
    header, footer = stopping
    return page.between(header, footer)


def shown_cases(task: Task) -> list[Case]:
    """Return as many cases as a link can hold in comfort, and at least one."""
    cases = task.examples or task.cases
    if len(cases) > MOST_CALLS:
        cases = _selection_of(cases)
    fitting = []
    room = MOST_CHARACTERS
    for case in cases:
        room -= len(values.encode([case.args, case.expected]))
        if room < 0:
            break
        fitting.append(case)
    return fitting or [task.sample]


def _selection_of(cases: Sequence[Case]) -> list[Case]:
    """Return a few of the cases, in their order, spread from the first to the last.

    Every other one is the roundest input nearby, since answers often change there (1900, say).
    """
    groups = _positions_by_answer(cases)
    share = MOST_CALLS // len(groups)
    chosen = []
    for group in groups:
        for number, stretch in enumerate(_stretches(group, share)):
            if number % 2 == 0:
                chosen.append(stretch[0])
            else:
                chosen.append(min(stretch, key=lambda at: _length_without_zeros(cases[at])))
    return [cases[position] for position in sorted(chosen)]


def _positions_by_answer(cases: Sequence[Case]) -> list[Sequence[int]]:
    """Return the positions of each answer's cases, or one group if there are too many answers."""
    by_answer = defaultdict(list)
    for position, case in enumerate(cases):
        by_answer[values.encode(case.expected)].append(position)
    if len(by_answer) > MOST_CALLS:
        return [range(len(cases))]
    return list(by_answer.values())


def _stretches(positions: Sequence[int], count: int) -> list[Sequence[int]]:
    """Cut the positions into so many stretches of about one length, or fewer if they run out."""
    edges = sorted({len(positions) * step // count for step in range(count + 1)})
    return [positions[start:end] for start, end in pairwise(edges)]


def _length_without_zeros(case: Case) -> int:
    """Return a measure that is smaller for a rounder input: 1900 comes before 1901."""
    return len(str(case.args).replace("0", ""))
