"""Telling a program that is wrong from code that is no program at all, such as a bare function."""

from collections.abc import Iterable, Sequence

from golf.errors import Refused
from golf.judging.finding import NotThisForm
from golf.judging.score import Trial
from golf.judging.search import ConventionSearch
from golf.languages.wire import Reply
from golf.verdict import Verdict

# A program that prints at all nearly always does under one of the first so many conventions.
LOOKED_AT_AGAIN = 6


def reply_to_no_input(search: ConventionSearch, trials: Sequence[Trial]) -> Reply | None:
    """Return what a program does with no input, if that could account for a crash in the trials."""
    has_input = bool(search.setup.attempt.task.sample.args)
    if has_input and any(trial.has_crashed for trial in trials):
        return search.prober.reply_to_no_input()
    return None


def why_it_is_no_program(
    search: ConventionSearch, trials: Sequence[Trial], no_input: Reply | None
) -> Refused | None:
    """Return a refusal if it never prints, and has no error but the one that it has on no input.

    If it always has that error, the refusal is the error. Otherwise it is `NotThisForm`.
    """
    if search.full_runs or not _are_silent(trials, no_input):
        return None
    # So far most conventions have had only one probe, on which it may have had nothing to say.
    likeliest = [trial.convention for trial in trials[:LOOKED_AT_AGAIN]]
    if not _are_silent(search.prober.trials(likeliest, search.setup.calls.probes), no_input):
        return None
    if no_input and all(trial.only_crashes for trial in trials):
        return Refused(Verdict.ERROR, no_input.text)
    return NotThisForm()


def _are_silent(trials: Iterable[Trial], no_input: Reply | None) -> bool:
    for trial in trials:
        for reply in trial.replies.values():
            has_its_own_error = reply.is_error and reply != no_input
            if reply.printed or reply.is_halt or has_its_own_error:
                return False
    return True
