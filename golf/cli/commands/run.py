"""golf run"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from golf import values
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


def _case(result: Result, words: Sequence[str], number: int | None) -> Case:
    task = result.task
    count = len(task.cases)
    if number is None:
        if words or count > 1:
            return result.challenge.display.typed_case(words, task)
        return task.cases[0]
    if words or not 1 <= number <= count:
        raise GolfError(f"give the input or --case N, not both; N is from 1 to {count:,}")
    return task.cases[number - 1]


def _lines(result: Result, case: Case, shown: Shown) -> Iterator[str]:
    excerpt = [] if shown.is_right else mismatch.excerpt(result.task, case, shown.answer)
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
    if not (excerpt or (is_art and shown.is_right)):
        room = terminal.width() - len("  expected  ")
        yield f"expected  {' or '.join(values.shown(a, room) for a in (case.expected, *case.also))}"
        yield f"got       {shown.got}"


# An input such as -3 is no option.
@click.command("run", context_settings={"ignore_unknown_options": True})
@options.entries("FILE INPUT...")
@options.judging
def command(given: CommandLine) -> None:
    """Run one input in a real process, and show everything.

    On your own challenge, give the arguments as literals, or --case N for the Nth case.

    \b
    Example:
      golf run try.py 2 T A
    """
    if unknown := [word for word in given.names if word.startswith("--") and word[2:3].isalpha()]:
        raise click.NoSuchOption(unknown[0])
    names, words = ((), given.names) if given.inline else (given.names[:1], given.names[1:])
    pins = dict(given.pins)  # where --case is a number, it is not blackjack's letter case
    number = int(pins.pop("case")) if str(pins.get("case")).isdecimal() else None
    target = replace(given, names=names, pins=pins).only_target()
    result = target.judged()
    if result.verdict == Verdict.UNAVAILABLE:
        raise GolfError(result.message)
    case = _case(result, words, number)
    try:
        shown = one_input(result, case)
    except Refused as refusal:
        shown = Shown(str(refusal))
    if given.as_json:
        call = result.usage.convention.sample(case) if result.usage else None
        about = {"entry": target.name, "convention": dict(result.settings), "call": call}
        asked = {**result.challenge.display.fields(case), "expected": case.expected}
        streams = {"stdout": shown.stdout, "stderr": shown.stderr, "status": shown.status}
        terminal.say_json(about | asked | {"got": shown.got, "right": shown.is_right} | streams)
    else:
        word, colour = ("RIGHT", "green") if shown.is_right else ("WRONG", "red")
        report.headline(word, colour, target.name, result)
        terminal.say_indented(_lines(result, case, shown))
    raise SystemExit(terminal.ALL_PASSED if shown.is_right else terminal.NOT_PASSED)
