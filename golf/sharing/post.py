"""A result as an answer for Code Golf Stack Exchange, and the page that its link opens."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import accumulate, pairwise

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
from golf.store.entries import Stored
from golf.values import Case, Value

WIDE_COMMA = "\N{FULLWIDTH COMMA}"  # stands for a comma among a header's flags
FLAGS_CAPTION = "Its flags are:"
SIMPLE_FLAG = re.compile(r"--?[A-Za-z0][\w.:=-]*")  # which no reader takes for a header's prose
LINK_TEXTS = {"ato": "Attempt This Online!", "tio": "Try it online!"}
VERBS = {
    Output.RETURNED: "returns {}",
    Output.PRINTED: "prints {}",
    Output.ARGUMENT: "leaves {} in its argument",
    Output.POINTER: "writes {} through a pointer that it is given",
    Output.EXIT_CODE: "gives {} as its exit code",
}

MOST_CALLS, MOST_CHARACTERS = 20, 4000  # in a link's footer
LONGEST_CALL = 200  # characters, in a caption
MOST_LINES = 10**6  # that it prints of art that is returned as a list of them


def earlier_scores(
    result: Result, entries: Iterable[Stored], author: str, before: datetime | None
) -> list[int]:
    """The author's longer entries on the same board, longest first."""
    scores = {
        stored.score(result.challenge.score)
        for stored in entries
        if stored.metadata
        and stored.metadata.is_by(author)
        and stored.division == result.division
        and stored.packages == result.packages
        and (before is None or stored.metadata.date <= before)
    }
    return sorted((score for score in scores if score > result.score), reverse=True)


def answer(result: Result, earlier: Iterable[int], unpacked: bytes | None = None) -> str:
    """All but the link. Only a pass shows how an entry is called, so only then is that said."""
    struck = "".join(f"<s>{score}</s> " for score in earlier)
    size = f"{struck}{result.score} {result.challenge.score}"
    parts = [f"# {_language(result)}, {size}", _listing(result.source)]
    if unpacked:
        parts += ["It unpacks to:", _fenced(text.copyable(unpacked))]
    if result.passed:
        parts.append(_sentence(result))
    if not all(map(SIMPLE_FLAG.fullmatch, result.flags.split())):
        parts += [FLAGS_CAPTION, _fenced(result.flags)]
    return "\n\n".join(parts)


def _language(result: Result) -> str:
    """The site's leaderboard ends a language at the first comma, however that is escaped."""
    language, engine = result.language, result.language.engines.get(result.engine)
    needs = posting_of(language).needs(result.source, shlex.split(result.flags))
    is_function = result.usage and result.usage.convention.form == Form.FUNCTION
    if needs.startswith("-") and (is_function or engine):  # it is not run from a command line
        needs = ""
    packages = (f"+ {package}" for package in result.packages)
    engine_named = f"({engine.name})" if engine and engine.name else ""
    words = [language.name, engine_named, *packages, needs, result.flags]
    return text.markdown(" ".join(filter(None, words))).replace(",", WIDE_COMMA)


def _fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}\n{code}\n{fence}"


def _listing(code: bytes) -> str:
    """The site drops control characters, so code that has any is given as a hex dump too."""
    if (shown := text.as_text(code)) is not None:
        return _fenced(shown)
    dump = (f"{at:08x}: {code[at : at + 16].hex(' ', -2)}" for at in range(0, len(code), 16))
    explanation = "Unprintable bytes are shown as escapes. `xxd -r` turns this into the code:"
    return "\n\n".join([_fenced(text.copyable(code)), explanation, _fenced("\n".join(dump))])


def _sentence(result: Result) -> str:
    assert result.usage
    convention = result.usage.convention
    reading = result.usage.reading
    taking = convention.taking()
    if types := convention.signature.types:
        taking += f", typed `{types.replace('|', ' -> ').replace(',', ', ')}`"
    if convention.newline is False:
        taking += ", with no final newline"
    if reading.output == Output.ERROR:
        truth = text.markdown(values.shown(cases_that_raise(result)[0].expected))
        return f"Takes {taking}, and raises an error if and only if the answer is {truth}."
    giving = text.markdown(result.task.comparator.giving(reading.style))
    if reading.boxed and reading.output in (Output.RETURNED, Output.PRINTED):
        giving += " in a list"
    return f"Takes {taking}, and {VERBS[reading.output].format(giving)}."


def example_page(result: Result) -> Page:
    """A function is called on several cases, and a program is given one."""
    language = result.language
    page = Page(language, result.source, tuple(shlex.split(result.flags)), packages=result.packages)
    if result.usage:
        page = _running(page, result, result.usage)
    if engine := language.engines.get(result.engine):
        page = page.between(engine.header, engine.footer)
        page = replace(page, flags=(*engine.flags, *page.flags))
        page = replace(page, arguments=(*engine.arguments, *page.arguments))
    return page


def _running(page: Page, result: Result, usage: Usage) -> Page:
    convention = usage.convention
    language = result.language
    task = result.task
    terms = task.endless.terms if task.endless else 0
    prints = usage.reading.output == Output.PRINTED
    if not convention.is_called:
        stdin, arguments = convention.program_input(task.sample)
        page = replace(page, stdin=stdin, arguments=arguments)
    if convention.form == Form.FUNCTION:
        cases = shown_cases(task) if convention.is_called else []
        expected = [task.comparator.expected_as(usage.reading.style, case) for case in cases]
        if usage.reading.output == Output.ERROR:  # the first error ends the link, so it comes last
            raising = cases_that_raise(result)
            quiet = [case for case in cases if case not in raising]
            cases, expected = quiet + raising[:1], [*("no error" for _ in quiet), "an error"]
        calls = list(map(convention.call, cases))
        is_in_lines = usage.reading.style.name == "lines" and usage.reading.is_usual and not prints
        shown = Demonstration(
            code=page.code,
            function=usage.function,
            signature=convention.signature,
            calls=calls or [[[]]],
            watched=convention.watched,
            prints=prints,
            false_is_zero=usage.false_is_zero,
            captions=list(map(partial(_caption, is_in_lines), calls, expected)),
            terms=MOST_LINES if is_in_lines else 0 if prints else terms,
        )
        if language.functions and cases:
            labels = [(_label(prints, *pair), "") for pair in zip(calls, expected, strict=True)]
            shown = shown._replace(captions=labels)
            stdin = "".join(templates.requests(language.functions, shown))
            page = replace(page, stdin=stdin, flags=(*language.functions.flags, *page.flags))
        page = page.between(*runtime_of(language).wrap(shown))
    return _stopping(page, task.sample.expected) if terms else page


def cases_that_raise(result: Result) -> list[Case]:
    """For a function that decides by raising an error or not."""
    assert result.usage
    style = result.usage.reading.style
    error = Answer(1, False, result.language)
    is_right = result.task.comparator.is_right
    return [case for case in result.task.cases if is_right(style, error, case)]


def _stopping(page: Page, terms: Value) -> Page:
    """An endless entry ends where its known terms do, if one character follows each."""
    assert isinstance(terms, list)
    characters = sum(len(str(term)) + 1 for term in terms)
    stopping = posting_of(page.language).stop_after(page.code, characters)
    if not stopping:
        return replace(page, notes=("the link runs until the site stops it",))
    return page.between(*stopping)


def _caption(is_in_lines: bool, call: Call, expected: Value) -> tuple[str, str]:
    """The answer comes last, since a function that prints it may end the line."""
    called = text.shortened(f"f{Notation().call(call)}", LONGEST_CALL)
    if isinstance(expected, str) and (is_in_lines or "\n" in expected):
        return f"{called}: expected\n{expected}\ngot\n", "\n"
    return f"{called}: expected {values.shown(expected, MOST_CHARACTERS)}, got ", ""


def _label(prints: bool, call: Call, expected: Value) -> str:
    """Return a template's caption. It is one line, and comes after all that the call prints."""
    called = text.shortened(f"f{Notation().call(call)}", LONGEST_CALL)
    wanted = values.shown(expected, MOST_CHARACTERS)
    if prints:
        return f" <- printed by {called}: expected {wanted}; it returned "
    return f"{called}: expected {wanted}, got "


def shown_cases(task: Task) -> list[Case]:
    """As many as a link can hold in comfort, and at least one."""
    cases = task.examples or task.cases
    if len(cases) > MOST_CALLS:
        cases = [cases[position] for position in sorted(_spread(cases))]
    totals = accumulate(len(values.encode([case.args, case.expected])) for case in cases)
    fitting = [case for case, total in zip(cases, totals, strict=True) if total <= MOST_CHARACTERS]
    return fitting or [task.sample]


def _spread(cases: Sequence[Case]) -> Iterator[int]:
    """Positions from end to end. Where there are few answers, each has an equal share.

    Every other one is the roundest input nearby, since rules often turn there, as leap years do.
    """
    by_answer = defaultdict(list)
    for position, case in enumerate(cases):
        by_answer[values.encode(case.expected)].append(position)
    groups = [range(len(cases))] if len(by_answer) > MOST_CALLS else [*by_answer.values()]
    share = MOST_CALLS // len(groups)
    for group in groups:
        edges = sorted({len(group) * step // share for step in range(share + 1)})
        for number, (start, end) in enumerate(pairwise(edges)):
            nearby = group[start : end if number % 2 else start + 1]
            yield min(nearby, key=lambda at: len(str(cases[at].args).replace("0", "")))
