"""The one way to get an entry's replies to calls.

A call is a line of text, as `languages.wire` writes it. A runner from `drivers` is quick, but only
imitates a fresh interpreter. A runner from `real` starts one.

A *halt* is a reply that says that a call passed a limit, as on time or memory. A *probe* is a trial
call, made to learn how the entry takes its input and gives its answer.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from golf.errors import GolfError
from golf.languages.wire import Fact, Form, Outcome, Reply, Verb
from golf.running.limits import Budget, cores
from golf.running.program import Program
from golf.running.waiting import wait_for
from golf.running.workers import Worker

# Seconds. The judge naps while replies gather, so a shorter wait does not show a slow call.
NOTABLY_SLOW = 0.03

Lines = Sequence[str]
Replies = list[Reply | None]  # one for each line, with None for a call that was not made
Share = Sequence[int]  # the indexes of the lines that one worker is given
Watch = Callable[[Replies], bool]  # is shown the replies so far, and says whether to stop


def to_the_end(replies: Replies) -> bool:
    return False


class Run(NamedTuple):
    """What came of making some calls."""

    replies: Replies
    slowest: int | None = None  # the index of the call that took longest, if any took long


class GaveUp(GolfError):
    """A runner broke, or cannot promise what a real process would do. The entry is not at fault."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"this machine could not run the entry: {reason}")
        self.reason = reason


class Runner(ABC):
    """Runs one program in one form. Any call may raise GaveUp, or OutOfTime from the budget."""

    is_real: bool

    def __init__(self, program: Program, form: Form, budget: Budget) -> None:
        self.form = form
        self.limits = program.limits
        self.budget = budget
        self.facts: set[Fact] = set()  # what a driver has said of the entry
        # Each real process is allowed this on top of the limit for its call.
        self.start_seconds = program.start_seconds if self.is_real else 0.0
        self._has_halted = False

    @property
    def lanes(self) -> int:
        """How many calls are made side by side, where each starts from fresh state."""
        if self.is_real or self._has_halted or Fact.PARALLEL in self.facts:
            return cores()
        return 1  # a second driver would take longer to start than it would save

    def probe(self, lines: Lines, seconds: float, lanes: int = 0) -> Replies:
        """Make each call from fresh state, within `seconds`. A halt may leave others unmade."""
        run = self._ask(Verb.EACH, lines, seconds, lanes or self.lanes, watch=None)
        return run.replies

    def run(self, lines: Lines, watch: Watch = to_the_end, seconds: float = 0) -> Run:
        """Make the calls, up to the first halt. Each has the usual time, unless `seconds` is given.

        A function gets them in order, and is defined again only if its process ends. A program
        starts afresh for each, several at a time, so a halt may leave an earlier call unmade.
        """
        seconds = seconds or self.limits.seconds
        if self.form == Form.FUNCTION:
            return self._ask(Verb.ALL, lines, seconds, lanes=1, watch=watch)
        return self._run_program(lines, watch, seconds)

    def _run_program(self, lines: Lines, watch: Watch, seconds: float) -> Run:
        """Run it once on each distinct line. Lines that are the same share a reply."""
        distinct = list(dict.fromkeys(lines))

        def for_every_line(replies: Replies) -> Replies:
            reply_to = dict(zip(distinct, replies, strict=True))
            return [reply_to[line] for line in lines]

        def watch_every_line(replies: Replies) -> bool:
            return watch(for_every_line(replies))

        run = self._ask(Verb.EACH, distinct, seconds, self.lanes, watch_every_line)
        slowest = None if run.slowest is None else lines.index(distinct[run.slowest])
        return Run(for_every_line(run.replies), slowest)

    def run_afresh(self, groups: Sequence[Lines]) -> Iterator[list[Reply]]:
        """Run each group in a new process, and yield its replies up to a halt or a crash."""
        verb = Verb.ALL if self.form == Form.FUNCTION else Verb.EACH
        for first in range(0, len(groups), cores()):
            if not self.is_real:  # a real runner never uses a process twice
                self.close()
            workers = self._set_to_work(verb, groups[first : first + cores()])
            wait_for(workers, self.limits.seconds + self.start_seconds, self.budget)
            self._check_for_giving_up(workers)
            for worker in workers:
                yield worker.replies

    @abstractmethod
    def close(self) -> None:
        """End its processes. It starts others if it is used again."""

    def _share_out(self, verb: Verb, pending: Share, lanes: int) -> list[Share]:
        """Divide the pending calls, or the first of them, among up to `lanes` workers."""
        count = min(lanes, len(pending))
        return [pending[lane::count] for lane in range(count)]

    @abstractmethod
    def _set_to_work(self, verb: Verb, groups: Sequence[Lines]) -> Sequence[Worker]:
        """Return a worker for each group of calls, which has begun on them."""

    def _ask(
        self, verb: Verb, lines: Lines, seconds: float, lanes: int, watch: Watch | None
    ) -> Run:
        """Share out the calls, and again after each crash, until all are made or one is halted.

        Only a run has a `watch`, and there a halt stops every worker. Probes are independent,
        so one's halt lets the other workers finish.
        """
        replies: Replies = [None] * len(lines)
        waits: dict[int, float] = {}  # of each worker's slowest call

        def collect(shares: Sequence[Share], workers: Sequence[Worker]) -> None:
            self._check_for_giving_up(workers)
            for share, worker in zip(shares, workers, strict=True):
                for index, reply in zip(share, worker.replies, strict=False):
                    replies[index] = reply

        def should_stop(shares: Sequence[Share], workers: Sequence[Worker]) -> bool:
            collect(shares, workers)
            if not watch:
                return False
            self.budget.note_progress(len(lines) - replies.count(None), len(lines))
            if _has_halt(workers):
                return True
            return None in replies and watch(replies)

        pending: Share = range(len(lines))
        while pending:
            shares = self._share_out(verb, pending, lanes)
            workers = self._set_to_work(verb, [_lines_of(share, lines) for share in shares])
            is_over = partial(should_stop, shares, workers)
            was_stopped = wait_for(workers, seconds + self.start_seconds, self.budget, is_over)
            collect(shares, workers)
            waits |= _notable_waits(shares, workers)
            self._has_halted |= _has_halt(workers)
            pending = [index for index in pending if replies[index] is None]
            if was_stopped or _has_halt(workers):
                break
            if pending and is_over():
                break
        slowest = max(waits, key=lambda index: waits[index], default=None)
        return Run(replies, slowest)

    def _check_for_giving_up(self, workers: Sequence[Worker]) -> None:
        # A driver that dies while it runs a program may have died where a real process would not.
        must_live = self.form == Form.PROGRAM and not self.is_real
        for reply in _last_replies(workers):
            if reply.outcome == Outcome.UNFIT or (must_live and reply.outcome == Outcome.DIED):
                raise GaveUp(reply.text)


def _lines_of(share: Share, lines: Lines) -> Lines:
    return [lines[index] for index in share]


def _last_replies(workers: Sequence[Worker]) -> list[Reply]:
    return [worker.replies[-1] for worker in workers if worker.replies]


def _has_halt(workers: Sequence[Worker]) -> bool:
    return any(reply.is_halt for reply in _last_replies(workers))


def _notable_waits(shares: Sequence[Share], workers: Sequence[Worker]) -> dict[int, float]:
    """Return how long each worker's slowest call took, by its index, if that was notably long."""
    waits = {}
    for share, worker in zip(shares, workers, strict=True):
        stopwatch = worker.stopwatch
        if stopwatch.longest_seconds > NOTABLY_SLOW and stopwatch.slowest_call < len(share):
            waits[share[stopwatch.slowest_call]] = stopwatch.longest_seconds
    return waits
