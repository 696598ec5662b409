"""Waiting for workers' replies, and holding the workers to their limits meanwhile."""

import select
import time
from collections.abc import Callable, Sequence

from golf.languages.wire import Outcome, Reply
from golf.running.limits import Budget, cores
from golf.running.workers import Worker

CHECK_EVERY = 0.2  # seconds; a check reads /proc, and quick runs never need one
# If the judge wakes later than this, it was stopped, as by Ctrl-Z. That time is not the entry's.
LATEST_WAKING = 0.1
# Time spent waiting for a core is not counted, up to this many times the limit. Without a bound,
# an entry could stretch its limit for ever by keeping the machine busy.
MOST_EXCUSED = 5

# Waking for each reply costs more than a typical call, so the judge naps while replies gather.
FEW_REPLIES = 4  # which are not worth a nap
QUICKEST_CALL = 2e-6  # seconds; the awaited replies cannot all come sooner than this much for each
NAP_SHARE = 0.02  # of the time so far, which bounds what the last nap can add to a run
LONGEST_NAP = 0.02


def never() -> bool:
    return False


def wait_for(
    workers: Sequence[Worker],
    seconds: float,
    budget: Budget | None = None,
    should_stop: Callable[[], bool] = never,
) -> bool:
    """Wait for all the workers' replies. A worker that takes `seconds` over one call is ended.

    `should_stop` is asked a few times a second, and whenever a worker has ended. Return whether it
    said yes.
    """
    # More workers than cores starve each other, and that is no excuse.
    most_excused = MOST_EXCUSED * seconds if len(workers) <= cores() else 0
    check_every = min(CHECK_EVERY, seconds)
    until_check = check_every
    started = time.monotonic()
    woke = started
    while busy := _still_busy(workers):
        until_limit = min(_time_left(worker, seconds) for worker in busy)
        timeout = max(0, min(until_check, until_limit))
        ready = _ready_descriptors(busy, timeout)
        elapsed = min(time.monotonic() - woke, timeout + LATEST_WAKING)
        woke = time.monotonic()

        until_check -= elapsed
        is_check_due = until_check <= 0
        if is_check_due:
            until_check = check_every

        spent = elapsed * len(busy)
        for worker in busy:
            worker.stopwatch.seconds += elapsed
            _move_bytes(worker, ready)
            if worker.awaited and (is_check_due or _time_left(worker, seconds) <= 0):
                if most_excused:
                    spent -= worker.stopwatch.excuse_starving(most_excused)
                _hold_to_limits(worker, seconds)
        if budget:
            budget.spend(spent)

        has_one_ended = not all(worker.is_alive for worker in busy)
        if (is_check_due or has_one_ended) and should_stop():
            for worker in _still_busy(workers):
                worker.stop()
            return True
        if ready:
            _let_replies_gather(busy, seconds_so_far=woke - started)
    return False


def _still_busy(workers: Sequence[Worker]) -> list[Worker]:
    return [worker for worker in workers if worker.awaited]


def _time_left(worker: Worker, seconds: float) -> float:
    return worker.time_limit(seconds) - worker.stopwatch.seconds


def _ready_descriptors(busy: Sequence[Worker], timeout: float) -> set[int]:
    poller = select.poll()
    for worker in busy:
        poller.register(worker.process.stdout, select.POLLIN)
        if worker.is_stderr_open:
            poller.register(worker.process.stderr, select.POLLIN)
        if worker.outbox:
            poller.register(worker.process.stdin, select.POLLOUT)
    return {descriptor for descriptor, _ in poller.poll(timeout * 1000)}


def _move_bytes(worker: Worker, ready: set[int]) -> None:
    if worker.outbox and worker.process.stdin in ready:
        worker.write()
    if worker.process.stderr in ready:
        worker.read_stderr()
    if worker.process.stdout in ready:
        worker.read()


def _hold_to_limits(worker: Worker, seconds: float) -> None:
    if excess := worker.process.excess():
        worker.stop(Reply(Outcome.LIMIT, excess))
    elif _time_left(worker, seconds) <= 0:
        worker.stop(Reply(Outcome.TIMEOUT))


def _let_replies_gather(busy: Sequence[Worker], seconds_so_far: float) -> None:
    awaited = min(worker.awaited for worker in busy)
    if awaited > FEW_REPLIES and all(worker.can_be_left for worker in busy):
        nap = max(awaited * QUICKEST_CALL, seconds_so_far * NAP_SHARE)
        time.sleep(min(nap, LONGEST_NAP))
