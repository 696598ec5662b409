"""golf shorten"""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golf import text
from golf.cli import extras, options
from golf.cli.destination import Destination
from golf.cli.output import comparison, terminal
from golf.cli.targets import CommandLine, Target
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.result import Result
from golf.running.workspace import Workspace

if TYPE_CHECKING:
    from golf.shorten.shortener import Shortener

SHARE_FOR_INPUTS = 0.25  # of the time, at most, in which the entry answers generated inputs
LONGEST_CHANGE = 300


def _passing(target: Target, clock: extras.Clock) -> Result:
    def tick(done: int, total: int) -> None:
        clock.tick()

    with Workspace(target.challenge.files) as workspace:
        result = judge(target.entry, target.challenge, target.options, workspace, tick)
        if target.against:
            result = target.compared(result, workspace, tick)
    if not result.passed:
        verdict = f"the verdict on {target.name} is {result.verdict}; golf check says why"
        if result.compared:
            verdict = f"{target.name} {comparison.in_brief(result)}"
        raise GolfError(f"only a passing entry can be shortened, and {verdict}")
    return result


def _what_it_is_held_to(first: Result, generated: int) -> str:
    cases = text.counted(len(first.task.cases), "case")
    if not generated:
        return f"holding to {cases} alone"
    answers = "the entry's own answers"
    if first.compared and first.compared.agreed:
        answers = f"the answers of {first.compared.oracle}"
    return f"holding to {cases}, and to {answers} on {generated:,} generated inputs"


def _size(result: Result) -> str:
    return result.challenge.score.counted(result.score)


def _show_code(heading: str, result: Result) -> None:
    terminal.say(heading)
    terminal.write(text.copyable(result.source))


def _show_gain(result: Result, change: str, generated: int, as_json: bool) -> None:
    if as_json:
        code = result.source.decode("utf-8" if text.as_text(result.source) else "latin-1")
        facts = {"code": code, "bytes": result.size, "chars": result.chars, "change": change}
        terminal.say_json({**facts, "division": result.division, "generated": generated})
    else:
        _show_code(f"{_size(result)}  {text.shortened(change, LONGEST_CHANGE)}", result)


def _show_ending(why: str, shortener: "Shortener", first: Result, seconds: float) -> None:
    tried = shortener.tried
    total = f"{text.counted(tried.total(), 'candidate')}, {tried.total() / seconds:,.0f} a second"
    terminal.say("; ".join([f"tried {total}", *(f"{n} {count:,}" for n, count in tried.items())]))
    if shortener.result is first:
        terminal.say(f"{why}; found nothing shorter than {_size(first)}")
    else:
        _show_code(f"{why}; from {first.score:,} to {_size(shortener.result)}", shortener.result)


def _keep(result: Result, destination: Destination | None) -> None:
    if destination and not destination.offer(result.source, result.score, result.division):
        terminal.complain(f"{destination.path} is kept, since it is shorter than {_size(result)}")


@click.command("shorten")
@options.entries("FILE")
@click.option(
    "-o", "out", metavar="OUT", type=options.OUT, help="Keep the best so far in this file."
)
@options.force
@click.option("--at", metavar="TEXT", help="Change only this piece of the code.")
@click.option("--seed", default=0, metavar="N", help="Vary the random search.")
@extras.seconds_option
@options.comparing
def command(
    given: CommandLine,
    out: Path | None,
    force: bool,
    at: str | None,
    seed: int,
    seconds: float,
) -> None:
    """Look for shorter versions of a passing entry. Only -o writes a file.

    \b
    Example:
      golf shorten try.py --seconds 120 -o shorter.py
    """
    shortener = None
    why = "out of time"

    def tick() -> None:
        clock.tick(reserve=shortener.seconds_to_finish if shortener else 0)

    with terminal.ProgressBar("shortening") as bar:
        clock = extras.Clock(seconds, bar)
        target = given.only_target()
        destination = Destination(out, target, force) if out else None
        with extras.needing_extra("shorten"):
            from golf.shorten.referee import Referee
            from golf.shorten.screen.screen import Screen
            from golf.shorten.shortener import Shortener
            from golf.shorten.widening import widened
        try:
            first = _passing(target, clock)
            referee = Referee(target.entry, target.options, first, at)
            _keep(first, destination)
            task = first.task
            if not (given.cases_only or first.challenge.cases_suffice):
                task = widened(first, SHARE_FOR_INPUTS * seconds, clock.tick)
            generated = len(task.cases) - len(first.task.cases)
            if not given.as_json:
                terminal.say(_what_it_is_held_to(first, generated))
            with closing(Screen(referee, task, clock.spent, tick)) as screen:
                shortener = Shortener(screen, seed)
                screen.open()
                for gain in shortener.gains(clock.load_engine):
                    bar.erase()
                    try:
                        _keep(gain.result, destination)
                    finally:  # a gain that cannot be written must at least be seen
                        _show_gain(*gain, generated, given.as_json)
        except extras.TimeUp:
            pass
        except KeyboardInterrupt:
            why = "interrupted"
    if not shortener:
        terminal.complain(f"{why} while {target.name} itself was being run, so nothing was tried")
    elif not given.as_json:
        _show_ending(why, shortener, first, clock.spent)
    is_shorter = shortener and shortener.result is not first
    raise SystemExit(extras.FOUND if is_shorter else extras.NOT_FOUND)
