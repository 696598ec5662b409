"""How a verdict is reached.

An entry does not say how it is meant to be called. So the judge lists the `attempts` that the
challenge's kind and rules allow, such as "a function" and then "a program", and settles one after
another. The first that passes gives the verdict. If none does, the nearest miss gives it: a
time-out or a limit if it had to be stopped, else an error if it crashed, and else wrong.

To settle an attempt is to `search` for a convention, or way to give it its input, under which every
case is right. Besides that one run of every case, an entry is run

- on a few probes before it, which rule the other conventions out, unless the rules have only one;
- in new, real processes after a pass, since that could be luck. These are its `repeats`;
- on a real process after a driver's miss, to `confirm` it.

A driver is quick, but only imitates the interpreter. So if real processes object to what it found,
the whole search is made again on the next runner.

The judge never asks which site's rules it has. A new site is a module in `golf.challenges.rules`,
where the protocol `Rules` says what it must have.
"""

import logging
import time
from collections.abc import Iterable
from dataclasses import replace

from golf.challenges.attempt import Attempt
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.errors import Refused, Unavailable
from golf.judging import explain
from golf.judging.attempts import attempts
from golf.judging.bench import Bench, Setup
from golf.judging.confirm import objection_to
from golf.judging.denials import with_denials
from golf.judging.finding import Finding, Objection
from golf.judging.full_run import full_run
from golf.judging.nearest_attempt import most_telling, nearest_attempt
from golf.judging.nearest_convention import nearest_convention
from golf.judging.options import SEED_VARIABLE, Options
from golf.judging.repeats import Repeater
from golf.judging.result import Result
from golf.judging.search import ConventionSearch
from golf.running.limits import Budget, Progress, no_progress
from golf.running.runner import GaveUp, Runner
from golf.running.workspace import Workspace
from golf.sandbox.host import host
from golf.verdict import HALTED

log = logging.getLogger(__name__)


def judge(
    entry: Entry,
    challenge: Challenge,
    options: Options,
    workspace: Workspace | None = None,
    progress: Progress = no_progress,
) -> Result:
    """Return the entry's result. Raise GolfError if the machine could not judge it.

    A caller with many entries passes a workspace, so that one entry's driver can serve the next.
    """
    if not workspace:
        with Workspace(challenge.files) as own_workspace:
            return judge(entry, challenge, options, own_workspace, progress)
    log.info("shuffling as with %s=%s", SEED_VARIABLE, options.seed)
    started = time.monotonic()
    try:
        planned = attempts(entry, challenge, options)
        budget = Budget(planned[0].program.limits.total_seconds, progress)
        with Bench(workspace, challenge.rules, budget, options) as bench:
            finding = decide(planned, bench)
            warnings = bench.warnings()
    except (Refused, Unavailable) as reason:
        return explain.unjudged(entry, challenge, options, reason)
    if not finding.passed:
        host().check_room()  # a full disk makes any entry fail
    result = explain.judged(entry, challenge, options, finding, warnings)
    if options.looks_for_denials:
        result = with_denials(result, workspace)
    return replace(result, seconds=time.monotonic() - started)


def decide(planned: Iterable[Attempt], bench: Bench) -> Finding:
    """Try each way in which the entry may be meant. With no pass, return the nearest miss."""
    misses: list[Finding] = []
    for attempt in planned:
        # Fallbacks come last. They run the file with what an editor added, such as a final newline.
        if attempt.is_fallback and most_telling(misses).verdict in HALTED:
            break  # a hang takes seconds to show, and a final newline will not cure one
        log.info("trying it as %s", attempt.role.value)
        try:
            finding = settle(bench.set_up(attempt))
        except Refused as refusal:  # such as that it does not compile, or is no function
            # Its traceback would keep this frame alive, and every reply with it.
            finding = Finding(attempt, refusal=refusal.with_traceback(None))
        if finding.passed:
            return finding
        misses.append(finding)
    return nearest_attempt(misses)


def settle(setup: Setup) -> Finding:
    """Return what the quickest runner finds, provided that real processes bear it out."""
    repeater = Repeater(setup)
    objection = None  # to the last driver's finding; the next finding keeps it, for a note
    for driver in setup.drivers:
        try:
            finding = find_convention(setup, driver, objection)
            finding = repeater.checked(finding, driver)
        except GaveUp as stop:
            log.info("the driver gave up: %s", stop.reason or "it cannot promise fresh state")
            continue
        objection = objection_to(finding, driver.facts, setup.real)
        if not objection:
            return finding
    finding = find_convention(setup, setup.real, objection)
    return repeater.checked(finding, setup.real)


def find_convention(setup: Setup, runner: Runner, objection: Objection | None) -> Finding:
    """Return the first pass, or else the nearest miss. `objection` is why it is done again."""
    log.info("running it on %s", "real processes" if runner.is_real else "a driver")
    task = setup.attempt.task
    # Starting real processes is not the entry's time. Only the largest such allowance is kept.
    runner.budget.allow_starts(runner.start_seconds * len(task.cases))
    if task.probes:
        search = ConventionSearch(setup, runner)
        passing = search.find_pass()
        finding = Finding(setup.attempt, passing) if passing else nearest_convention(search)
    else:
        [[only_convention]] = setup.rounds
        finding = Finding(setup.attempt, full_run(only_convention, setup, runner))
    return replace(finding, function=setup.function, is_real=runner.is_real, objection=objection)
