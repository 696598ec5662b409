"""golf run"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import click

from golf import values
from golf.challenges.display import TypedInput
from golf.cli import options
from golf.cli.output import mismatch, report, terminal
from golf.cli.targets import CommandLine
from golf.errors import GolfError, Refused
from golf.judging.one_input import Shown, one_input
from golf.judging.result import Result
from golf.running.replies import described
from golf.text import shortened
from golf.values import Case
from golf.verdict import Verdict

# By whether the answer is right, which is None if nothing says.
HEADLINES = {True: ("RIGHT", "green"), False: ("WRONG", "red"), None: ("RAN", "yellow")}


def _typed_input(result: Result, words: Sequence[str], number: int | None) -> TypedInput:
    task = result.task
    count = len(task.cases)
    if number is None:
        if words or count > 1:
            return result.challenge.display.typed_case(words, task)
        return TypedInput(task.cases[0])
    if words:
        raise GolfError("give the input or --case N, not both")
    if not 1 <= number <= count:
        raise GolfError(f"there is no case {number}; N is from 1 to {count:,}")
    return TypedInput(task.cases[number - 1])


def _check_writable(result: Result, case: Case) -> None:
    """A convention was found for the cases, and may have no way to write an input unlike them."""
    if not result.usage:
        return
    convention = result.usage.convention
    with suppress(TypeError, ValueError, AttributeError):
        if convention.spelling.can_spell(case.args) and convention.line(case):
            return
    raise GolfError(f"that input cannot be given to this entry, which takes {convention.taking()}")


def _lines(result: Result, typed: TypedInput, shown: Shown) -> Iterator[str]:
    case = typed.case
    is_wrong = typed.has_answer and not shown.is_right
    excerpt = mismatch.excerpt(result.task, case, shown.answer) if is_wrong else []
    is_art = isinstance(shown.answer, str) and "\n" in shown.answer.strip()
    yield from report.how_it_is_called(result, case)
    returned = str(shown.answer) if is_art and not shown.stdout else ""
    for label, written in ("stdout", shown.stdout), ("stderr", shown.stderr), ("got", returned):
        if written:
            yield f"{label}:"
            for line in written.expandtabs().removesuffix("\n").split("\n"):
                yield shortened(f"  {line}", terminal.width() - 2) if excerpt else f"  {line}"
    if shown.status:
        yield f"ended with {described(shown.status)}"
    yield from excerpt
    if excerpt or (is_art and not is_wrong):
        return
    if typed.has_answer:
        room = terminal.width() - len("  expected  ")
        yield f"expected  {' or '.join(values.shown(a, room) for a in (case.expected, *case.also))}"
    yield f"got       {shown.got}"


# An input such as -3 is no option.
@click.command("run", context_settings={"ignore_unknown_options": True})
@options.entries("FILE INPUT...")
@options.judging
def command(given: CommandLine) -> None:
    """Run one input in a real process, and show everything.

    On your own challenge, give any arguments as literals, or --case N for the Nth case.

    \b
    Example:
      golf run try.py 2 T A
    """
    options.check_no_unknown_option(given.names)
    names, words = ((), given.names) if given.inline else (given.names[:1], given.names[1:])
    pins = dict(given.pins)  # where --case is a number, it is not blackjack's letter case
    number = int(pins.pop("case")) if str(pins.get("case")).isdecimal() else None
    target = replace(given, names=names, pins=pins).only_target()
    result = target.judged()
    if result.verdict == Verdict.UNAVAILABLE:
        raise GolfError(result.message)
    typed = _typed_input(result, words, number)
    case = typed.case
    _check_writable(result, case)
    try:
        shown = one_input(result, case)
    except Refused as refusal:
        shown = Shown(str(refusal))
    is_right = shown.is_right if typed.has_answer else None
    if typed.remark:
        terminal.complain(typed.remark)
    if given.as_json:
        call = result.usage.convention.sample(case) if result.usage else None
        about = {"entry": target.name, "convention": dict(result.settings), "call": call}
        expected = case.expected if typed.has_answer else None
        asked = {**result.challenge.display.fields(case), "expected": expected}
        streams = {"stdout": shown.stdout, "stderr": shown.stderr, "status": shown.status}
        terminal.say_json(about | asked | {"got": shown.got, "right": is_right} | streams)
    else:
        report.headline(*HEADLINES[is_right], target.name, result)
        terminal.say_indented(_lines(result, typed, shown))
    raise SystemExit(terminal.NOT_PASSED if is_right is False else terminal.ALL_PASSED)
