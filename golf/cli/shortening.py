"""One run of `golf shorten`. Time or Ctrl-C may end it at any step. It needs the extra."""

from contextlib import closing

from golf.challenges.task import Task
from golf.cli import status
from golf.cli.clock import Clock, TimeUp
from golf.cli.destination import Destination
from golf.cli.output import comparison, terminal
from golf.cli.output.gains import GainPrinter
from golf.cli.target import Target
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.result import Result
from golf.running.workspace import Workspace
from golf.shorten.referee import Referee
from golf.shorten.screen.screen import Screen
from golf.shorten.shortener import Shortener
from golf.shorten.widening import widened

SHARE_FOR_INPUTS = 0.25  # of the time, at most, in which the entry answers generated inputs


def shorten(
    target: Target, destination: Destination | None, at: str | None, seed: int, clock: Clock
) -> int:
    """Print each shorter version of the target as it is found, and return the exit status."""
    try:
        with clock.showing("shortening"):
            first = _passing(target, clock)
            referee = Referee(target.entry, target.options, first, at)
            _keep(first, destination)
            task = _task_for_candidates(target, first, clock)
    except (TimeUp, KeyboardInterrupt) as stop:
        cause = _cause(stop)
        terminal.complain(f"{cause} while {target.name} itself was being run, so nothing was tried")
        return status.NOT_FOUND

    def pause() -> None:
        clock.tick(reserve=shortener.seconds_to_finish)

    generated = len(task.cases) - len(first.task.cases)
    printer = GainPrinter(first, generated, target.given.as_json)
    printer.beginning()
    screen = Screen(referee, task, clock.spent, pause)
    shortener = Shortener(screen, seed)
    try:
        with clock.showing("shortening") as bar, closing(screen):
            screen.open()
            for gain in shortener.gains(clock.load_engine):  # which ends only by being stopped
                bar.erase()
                try:
                    _keep(gain.result, destination)
                finally:  # a gain that cannot be written must at least be seen
                    printer.gain(gain.result, gain.change)
    except (TimeUp, KeyboardInterrupt) as stop:
        printer.ending(_cause(stop), shortener.result, shortener.tried, clock.spent)
    return status.NOT_FOUND if shortener.result is first else status.FOUND


def _passing(target: Target, clock: Clock) -> Result:
    """Return the entry's own result. Raise GolfError unless it is a pass."""

    def tick(done: int, total: int) -> None:
        clock.tick()

    with Workspace(target.challenge.files) as workspace:
        result = judge(target.entry, target.challenge, target.options, workspace, tick)
        if target.against:
            result = target.compared(result, workspace, tick)
    if result.passed:
        return result
    if result.compared:
        fault = f"{target.name} {comparison.in_brief(result)}"
    else:
        fault = f"the verdict on {target.name} is {result.verdict}; golf check says why"
    raise GolfError(f"only a passing entry can be shortened, and {fault}")


def _task_for_candidates(target: Target, first: Result, clock: Clock) -> Task:
    """Return the entry's task, with generated inputs too unless its cases are all that matter."""
    if target.given.cases_only or first.challenge.cases_suffice:
        return first.task
    return widened(first, SHARE_FOR_INPUTS * clock.seconds, clock.tick)


def _keep(result: Result, destination: Destination | None) -> None:
    if destination and not destination.offer(result.source, result.score, result.division):
        size = result.challenge.score.counted(result.score)
        terminal.complain(f"{destination.path} is kept, since it is shorter than {size}")


def _cause(stop: BaseException) -> str:
    return "out of time" if isinstance(stop, TimeUp) else "interrupted"
