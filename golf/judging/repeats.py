"""Running a pass again in new, real processes, in case it was luck or a driver's fault."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from golf.challenges.rules.repeats import FirstRun, Repeat
from golf.conventions.convention import Convention
from golf.errors import Refused
from golf.judging.bench import Setup
from golf.judging.finding import NEAREST, Finding, Objection
from golf.judging.score import Trial
from golf.languages.wire import Fact, Form, Outcome, Reply
from golf.running.runner import Runner

FEWEST_PROCESSES = 2  # however slow they are
RANDOM_INPUTS = 2  # among the telling cases
DRAWN = 60  # cases, which is plenty to find that many different answers among

RepeatReplies = list[tuple[int, Reply]]  # each with the position of its case

log = logging.getLogger(__name__)


class Repeater:
    """Makes one attempt's repeats.

    They are made once for a convention, and their replies are kept. So an entry that has failed one
    does not get a second chance when it is judged again on the next runner.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._task = setup.attempt.task
        self._shuffler = Random(setup.calls.seed)
        self._replies: dict[Convention, RepeatReplies] = {}

    def checked(self, finding: Finding, runner: Runner) -> Finding:
        """Return the runner's finding as it is, or as a miss if it fails a repeat."""
        passing = finding.trial
        if not (passing and passing.passed and self._setup.is_repeated):
            return finding
        convention = passing.convention
        if convention not in self._replies:
            with runner.budget.paused():  # this is the judge's own time, and not the entry's
                self._replies[convention] = self._repeat(passing, runner)

        right = set()
        wrong = {}
        for position, reply in self._replies[convention]:
            if self._setup.attempt.is_right(passing.reading, reply, position):
                right.add(position)
            else:
                wrong[position] = reply
        log.info("its repeats fail on %d cases", len(wrong))
        if not wrong:
            return finding

        # If real processes have been both right and wrong on a case, no driver is to blame.
        is_unsteady = runner.is_real or not right.isdisjoint(wrong)
        replies = {**passing.replies, **wrong}
        return replace(
            finding,
            trial=self._setup.scorer.trial_under(passing.reading, convention, replies),
            distance=NEAREST,
            failed_repeat=Objection.UNSTEADY if is_unsteady else Objection.DISAGREEMENT,
        )

    def _repeat(self, passing: Trial, runner: Runner) -> RepeatReplies:
        """Make all the repeats that a pass on this runner calls for."""
        first_run = FirstRun(
            case_count=len(self._task.cases),
            seconds=passing.seconds,
            shares_a_process=runner.form == Form.FUNCTION,
            is_deterministic=Fact.DETERMINISTIC in runner.facts,
            shuffler=self._shuffler,
        )
        telling = [] if runner.is_real else self._telling_cases(passing)
        replies = self._in_real_processes(first_run, telling, passing.convention)
        if Fact.SEEDED in runner.facts:
            replies += self._under_other_seeds(first_run, runner, passing.convention)
        return replies

    def _in_real_processes(
        self, first_run: FirstRun, telling: list[int], convention: Convention
    ) -> RepeatReplies:
        """Run the telling cases, however long they take, and then the rules' repeats."""
        repeats = list(self._setup.rules.repeats(first_run))
        if first_run.shares_a_process:  # they can join the first repeat, which spares a process
            repeats[0] = telling + repeats[0]
            fewest = FEWEST_PROCESSES
        else:
            repeats = [[position] for position in telling] + repeats
            fewest = max(FEWEST_PROCESSES, len(telling))
        return self._run_in_time(repeats, fewest, convention, self._setup.real)

    def _under_other_seeds(
        self, first_run: FirstRun, driver: Runner, convention: Convention
    ) -> RepeatReplies:
        """Repeat a program on new drivers, since one driver gives all its runs the same hash seed.

        Real processes would be too slow to try every case. A driver takes many, as a function does.
        """
        repeats = self._setup.rules.repeats(first_run._replace(shares_a_process=True))
        return self._run_in_time(repeats, FEWEST_PROCESSES, convention, driver)

    def _run_in_time(
        self, repeats: Sequence[Repeat], fewest: int, convention: Convention, runner: Runner
    ) -> RepeatReplies:
        """Make as many of the repeats as fit in their time, but at least `fewest`."""
        started = time.monotonic()
        line_at = self._setup.calls.in_full(convention).line_at
        groups = [[line_at[position] for position in repeat] for repeat in repeats]
        found: RepeatReplies = []
        made = 0
        try:
            for repeat, replies in zip(repeats, runner.run_afresh(groups), strict=True):
                found += zip(repeat, replies, strict=False)  # a crash leaves calls unmade
                made += 1
                is_between_batches = made % runner.lanes == 0  # so that none is run in vain
                seconds_with_another = (time.monotonic() - started) * (1 + runner.lanes / made)
                is_time_up = seconds_with_another > runner.limits.repeating_seconds
                if made >= fewest and is_between_batches and is_time_up:
                    break
        except Refused as refusal:  # the function does not compile as a whole program
            found.append((repeats[0][0], Reply(Outcome.RAISED, str(refusal))))
        log.info("repeated it in %d new processes", made)
        return found

    def _telling_cases(self, passing: Trial) -> list[int]:
        """Return the cases that are likeliest to show a driver's fault.

        They are the smallest, the largest, the slowest, and some with different answers.
        """
        by_size = self._task.smallest_first(range(len(self._task.cases)))
        drawn = self._shuffler.sample(by_size, min(DRAWN, len(by_size)))
        one_for_each_answer = {self._task.peers[position]: position for position in drawn}
        at_random = list(one_for_each_answer.values())[:RANDOM_INPUTS]
        chosen = [by_size[0], by_size[-1], *at_random]
        if passing.slowest is not None:
            chosen.append(passing.slowest)
        return list(dict.fromkeys(chosen))
