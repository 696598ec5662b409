"""Running an entry on every case, and making sure that its pass is not free."""

import logging

from golf.challenges.attempt import Attempt
from golf.conventions.convention import Convention
from golf.conventions.do_nothing import Idler, Idlers
from golf.conventions.reading import Reading
from golf.judging.bench import Setup
from golf.judging.score import Scorer, Trial
from golf.languages.wire import Reply
from golf.running.runner import Replies, Runner

# An entry that has failed this often in this time, and never been right, is counted no further.
HOPELESS_FAILURES = 20
HOPELESS_SECONDS = 1.0

log = logging.getLogger(__name__)


def full_run(convention: Convention, setup: Setup, runner: Runner) -> Trial:
    """Run every case. A slow entry that has failed is stopped with a partial count."""
    order, line_at = setup.calls.in_full(convention)
    counting_seconds = runner.limits.counting_seconds
    started = runner.budget.spent
    next_look = min(HOPELESS_SECONDS, counting_seconds)

    def has_failed_enough(replies: Replies) -> bool:
        """Return whether to stop the run. The runner asks this as the replies come in."""
        nonlocal next_look
        seconds = runner.budget.spent - started
        if seconds < next_look:
            return False
        next_look = 2 * seconds  # since each look scores all the replies so far
        so_far = setup.scorer.trial(convention, _by_position(order, replies))
        if seconds >= counting_seconds:
            return bool(so_far.failing)
        next_look = min(next_look, counting_seconds)
        return len(so_far.failing) >= HOPELESS_FAILURES and not so_far.has_a_right_answer

    run = runner.run([line_at[position] for position in order], has_failed_enough)
    trial = setup.scorer.trial(convention, _by_position(order, run.replies))
    log.info("%s fails %d of %d", convention.settings(), len(trial.failing), len(trial.replies))
    slowest = None if run.slowest is None else order[run.slowest]
    return trial._replace(slowest=slowest, seconds=runner.budget.spent - started)


def without_free_work(trial: Trial, attempt: Attempt, scorer: Scorer) -> tuple[Trial, Idler | None]:
    """Score a would-be pass again, until it fails or has a reading under which no idler passes.

    Return that trial, and the first idler that was found to pass.
    """
    idlers = Idlers(attempt.task.cases, attempt.task.comparator, attempt.program.language)
    barred: dict[Reading, Idler] = {}
    while trial.passed and (idler := idlers.passing(trial.convention, trial.reading)):
        barred[trial.reading] = idler
        rescored = scorer.trial(trial.convention, trial.replies, barred)
        trial = rescored._replace(slowest=trial.slowest, seconds=trial.seconds)
    return trial, next(iter(barred.values()), None)


def _by_position(order: list[int], replies: Replies) -> dict[int, Reply]:
    return {position: reply for position, reply in zip(order, replies, strict=True) if reply}
