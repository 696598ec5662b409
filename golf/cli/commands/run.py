"""golf run"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from golf import values
from golf.challenges.display import TypedInput
from golf.cli import options, status
from golf.cli.command_line import CommandLine
from golf.cli.output import mismatch, report, terminal
from golf.cli.target import only_target
from golf.conventions.convention import Convention
from golf.errors import GolfError, Refused
from golf.judging.one_input import Shown, one_input
from golf.judging.result import Result
from golf.running.replies import described
from golf.text import shortened
from golf.values import Case
from golf.verdict import Verdict

# By whether the answer is right, which is None if nothing says.
HEADLINES = {True: ("RIGHT", "green"), False: ("WRONG", "red"), None: ("RAN", "yellow")}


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
    given, words = _without_input(given)
    given, number = _without_case_number(given)
    target = only_target(given)
    result = target.judged_on_cases()  # which finds the entry's convention
    if result.verdict == Verdict.UNAVAILABLE:
        raise GolfError(result.message)
    typed = _typed_input(result, words, number)
    shown = _run(result, typed.case)
    if typed.remark:
        terminal.complain(typed.remark)
    if given.as_json:
        terminal.say_json(_as_json(target.name, result, typed, shown))
    else:
        _show(target.name, result, typed, shown)
    is_wrong = _is_right(typed, shown) is False
    raise SystemExit(status.NOT_PASSED if is_wrong else status.ALL_PASSED)


def _without_input(given: CommandLine) -> tuple[CommandLine, Sequence[str]]:
    """Take the input's words out of the command line. They follow the entry's name, if any."""
    entry_names = 0 if given.inline else 1
    return replace(given, names=given.names[:entry_names]), given.names[entry_names:]


def _without_case_number(given: CommandLine) -> tuple[CommandLine, int | None]:
    """Take --case N out of the command line. With a word, --case is blackjack's pin of letters."""
    pins = dict(given.pins)
    if not str(pins.get("case")).isdecimal():
        return given, None
    number = int(pins.pop("case"))
    return replace(given, pins=pins), number


def _typed_input(result: Result, words: Sequence[str], number: int | None) -> TypedInput:
    """Return the input that is given in words or by its number, or else the only one."""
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


def _run(result: Result, case: Case) -> Shown:
    if result.usage and not _can_write(result.usage.convention, case):
        taking = result.usage.convention.taking()
        raise GolfError(f"that input cannot be given to this entry, which takes {taking}")
    try:
        return one_input(result, case)
    except Refused as refusal:
        return Shown(str(refusal))


def _can_write(convention: Convention, case: Case) -> bool:
    """Return whether a convention that was found for the cases can write this input too."""
    try:
        return convention.spelling.can_spell(case.args) and bool(convention.line(case))
    except (TypeError, ValueError, AttributeError):  # a value is of another type than in any case
        return False


def _is_right(typed: TypedInput, shown: Shown) -> bool | None:
    return shown.is_right if typed.has_answer else None


def _as_json(name: str, result: Result, typed: TypedInput, shown: Shown) -> dict[str, object]:
    case = typed.case
    return {
        "entry": name,
        "convention": dict(result.settings),
        "call": result.usage.convention.sample(case) if result.usage else None,
        **result.challenge.display.fields(case),
        "expected": case.expected if typed.has_answer else None,
        "got": shown.got,
        "right": _is_right(typed, shown),
        "stdout": shown.stdout,
        "stderr": shown.stderr,
        "status": shown.status,
    }


def _show(name: str, result: Result, typed: TypedInput, shown: Shown) -> None:
    """Print the call, all that the entry wrote, and how its answer compares with the right one."""
    is_right = _is_right(typed, shown)
    is_wrong = is_right is False
    excerpt = mismatch.excerpt(result.task, typed.case, shown.answer) if is_wrong else []
    written = list(_written(shown))
    if excerpt:  # which shows the part that matters, so the rest need not wrap
        written = [shortened(line, terminal.indented_width()) for line in written]

    word, colour = HEADLINES[is_right]
    report.show_headline(word, colour, name, result)
    terminal.say_indented(report.convention(result, typed.case))
    terminal.say_indented(written)
    if shown.status:
        terminal.say_indented([f"ended with {described(shown.status)}"])
    if excerpt:
        terminal.say_indented(excerpt)
    elif is_wrong or not _has_several_lines(shown.answer):
        terminal.say_indented(_both_answers(typed, shown))


def _written(shown: Shown) -> Iterator[str]:
    """Yield each stream under its name. A picture that is returned is shown as if printed."""
    texts = {"stdout": shown.stdout, "stderr": shown.stderr}
    if _has_several_lines(shown.answer) and not shown.stdout:
        texts["got"] = str(shown.answer)
    for label, text in texts.items():
        if text:
            yield f"{label}:"
            for line in text.expandtabs().removesuffix("\n").split("\n"):
                yield terminal.INDENT + line


def _has_several_lines(answer: object) -> bool:
    return isinstance(answer, str) and "\n" in answer.strip()


def _both_answers(typed: TypedInput, shown: Shown) -> Iterator[str]:
    if typed.has_answer:
        room = terminal.indented_width() - len("expected  ")
        right_answers = [typed.case.expected, *typed.case.also]
        yield "expected  " + " or ".join(values.shown(each, room) for each in right_answers)
    yield f"got       {shown.got}"
