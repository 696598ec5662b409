"""One run of `golf shorten`. Time or Ctrl-C may end it at any step. It needs the extra.

The entry is judged first. The `Shortener` then proposes candidates, the `Screen` quickly rejects
nearly all of them, and the `Referee` has the judge decide on those that are left.
"""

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
        with clock.new_bar("shortening"):
            original = _passing(target, clock)
            referee = Referee(target.entry, target.options, original, at)
            _keep(original, destination)
            task = _task_for_candidates(target, original, clock)
            shortener, screen = _shortener_and_screen(referee, task, seed, clock)
    except (TimeUp, KeyboardInterrupt) as stop:
        cause = _cause(stop)
        terminal.complain(f"{cause} while {target.name} itself was being run, so nothing was tried")
        return status.NOT_FOUND

    generated = len(task.cases) - len(original.task.cases)
    printer = GainPrinter(original, generated, target.given.as_json)
    try:
        printer.beginning()
        with clock.new_bar("shortening") as bar, closing(screen):
            screen.open()
            for gain in shortener.gains(clock.load_engine):  # which ends only by being stopped
                bar.erase()
                try:
                    _keep(gain.result, destination)
                finally:  # a gain that cannot be written must at least be seen
                    printer.gain(gain.result, gain.change)
    except (TimeUp, KeyboardInterrupt) as stop:
        printer.ending(_cause(stop), shortener.result, shortener.tried, clock.spent)
    return status.NOT_FOUND if shortener.result is original else status.FOUND


def _passing(target: Target, clock: Clock) -> Result:
    """Return the entry's own result. Raise GolfError unless it is a pass."""

    def tick(done: int, total: int) -> None:
        clock.tick()

    with Workspace(target.challenge.files) as workspace:
        result = judge(target.entry, target.challenge, target.options, workspace, tick)
        if target.others:
            result = target.compared(result, workspace, tick)
    if result.passed:
        return result
    if result.compared:
        fault = f"{target.name} {comparison.in_brief(result)}"
    else:
        fault = f"the verdict on {target.name} is {result.verdict}; golf check says why"
    raise GolfError(f"only a passing entry can be shortened, and {fault}")


def _task_for_candidates(target: Target, original: Result, clock: Clock) -> Task:
    """Return the entry's task, with generated inputs too unless its cases are all that matter."""
    if target.given.cases_only or original.challenge.cases_suffice:
        return original.task
    return widened(original, SHARE_FOR_INPUTS * clock.seconds, clock.tick)


def _shortener_and_screen(
    referee: Referee, task: Task, seed: int, clock: Clock
) -> tuple[Shortener, Screen]:
    """Make the two together, since the screen stops in time for the shortener's last check."""

    def check_time() -> None:
        clock.tick(reserve=shortener.seconds_to_finish)

    screen = Screen(referee, task, clock.spent, check_time)
    shortener = Shortener(screen, seed)
    return shortener, screen


def _keep(result: Result, destination: Destination | None) -> None:
    if destination and not destination.offer(result.source, result.score, result.division):
        size = result.challenge.score.counted(result.score)
        terminal.complain(f"{destination.path} is kept, since it is shorter than {size}")


def _cause(stop: BaseException) -> str:
    return "out of time" if isinstance(stop, TimeUp) else "interrupted"
