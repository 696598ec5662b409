"""The screen of `golf shorten`, for Python 3. golf/shorten/screen.py describes its requests."""

import builtins
import json
import marshal
import os
import re
import resource
import sys
import warnings
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, zip_longest
from math import inf
from signal import ITIMER_PROF, ITIMER_REAL, SIGALRM, setitimer, signal
from time import thread_time
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from channel import MODULE_NAME, Channel, flush
from children import program_call
from codec import decode, encode

Variables = Tuple[Optional[int], ...]

MOST_EVENTS = 64  # for one input
MOST_CHARACTERS = 100_000  # of answers, for one input
OWN_SECONDS = 2  # for the entry as it is, with the probe in it
SMALL = (*range(-2, 14), *range(-16, -2), *range(14, 66))
FAR = 1_000_003
LIMIT = 2**52

Run = Callable[[str], str]  # from a call's line to the answer, as it was returned or printed

UNNAMED = re.compile(r"(^|[\n;])(?=lambda\b)")
LOOK_EVERY = 0.001  # seconds, once a run may be overdue
GRACE = 0.05  # for code that no exception can stop, before SIGPROF ends the process
MEMORY = 2**28  # so that a candidate's enormous list fails at once
STDIN, STDOUT = (os.open(name, os.O_RDWR | os.O_CREAT | os.O_APPEND) for name in ("in", "out"))

deadline = inf


def integer(read: Callable[[], object]) -> Optional[int]:
    try:
        value = read()
    except NameError:
        return None
    return int(value) if isinstance(value, int) and abs(value) <= LIMIT else None


class Probe:
    """Stands around one piece of an entry. It notes each value, or swaps the target's."""

    def __init__(self) -> None:
        self.events: Dict[Tuple[Variables, Optional[int]], Dict[int, int]] = {}
        self.target: Optional[Variables] = None
        self.substitute = 0
        self.calls: Dict[int, object] = {}

    def call(self, number: int, value: object) -> object:
        self.calls[number] = value
        return value

    def __call__(self, value: object, *readers: Callable[[], object]) -> object:
        variables = tuple(map(integer, readers))
        if self.target is None and len(self.events) < MOST_EVENTS:
            self.events[variables, integer(lambda: value)] = {}
        return self.substitute if variables == self.target else value

    def observed(self, run: Callable[[float], Any], literals: List[int], seconds: float) -> Any:
        """The answers, the entry's own first; and each event, with each substitute's answer."""
        self.events, self.target, started = {}, None, thread_time()
        answers, characters = {run(OWN_SECONDS): 0}, 0
        patience = 0.002 + 4 * (thread_time() - started)
        events = [(variables, value, tried) for (variables, value), tried in self.events.items()]
        # The events take turns, since time may run out.
        turns = zip_longest(*(substitutes(value, tried, literals) for _, value, tried in events))
        for index, other in chain.from_iterable(map(enumerate, turns)):
            variables, _, tried = events[index]
            if thread_time() - started > seconds or characters > MOST_CHARACTERS:
                break
            if other is not None:
                self.target, self.substitute = variables, other
                answer = run(patience)
                characters += len(answer or "")
                tried[other] = answers.setdefault(answer, len(answers))
        return list(answers), [(known, value, [*tried.items()]) for known, value, tried in events]


def substitutes(value: Any, tried: Dict[int, int], literals: List[int]) -> Iterator[int]:
    """A few telling values, and many more if only some of those change the answer."""

    def untried(*others: int) -> Iterator[int]:
        return (other for other in others if other != value and other not in tried)

    if value is None:
        return
    far = [end + step for end in (FAR + abs(value), -FAR - abs(value) - 1) for step in (0, 1)]
    yield from untried(value + 1, value - 1, 0, 1, -1, *far, value + 2, value - 2, -value)
    for literal in literals:  # it may be a modulus, or what the value is compared with
        yield from untried(value + literal, value - literal, literal)
    if 0 in tried.values() and any(tried.values()):
        multiples = (value + times * literal for times in (2, -2, 3) for literal in literals)
        yield from untried(*SMALL, *range(value - 12, value + 13), *multiples)


def interrupt_if_overdue(*ignored: object) -> None:
    if thread_time() > deadline:
        raise KeyboardInterrupt


def within(work: Callable[[str], Any], given: str, seconds: float) -> Any:
    """None if the work raises, or is late. Only processor time counts, since machines get busy."""
    global deadline
    with suppress(BaseException):
        try:
            setitimer(ITIMER_PROF, 2 * seconds + GRACE)
            setitimer(ITIMER_REAL, seconds, LOOK_EVERY)
            deadline = thread_time() + seconds
            return work(given)
        finally:
            deadline = inf
            setitimer(ITIMER_REAL, 0)
            setitimer(ITIMER_PROF, 0)


def reset_streams(stdin: bytes = b"") -> None:
    """Real files are behind descriptors 0 and 1, since golfers use open(0) and os.write."""
    flush()
    for descriptor, file, content in (0, STDIN, stdin), (1, STDOUT, b""):
        os.ftruncate(file, 0)
        os.write(file, content)
        os.lseek(os.dup2(file, descriptor), 0, os.SEEK_SET)
    sys.stdin = open(0, encoding="utf-8", newline="\n", closefd=False)
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)


@lru_cache(maxsize=None)
def marshalled(line: str) -> bytes:
    """Each call needs its own copy of the arguments, and marshal makes one the quickest."""
    return marshal.dumps(decode(line), 2)


class Sieve:
    def __init__(self, setting: Any) -> None:
        self._setting, self._cases = setting, {int(at): c for at, c in setting["cases"].items()}

    def differences(self, order: List[int], code: str, goes_on: bool) -> Any:
        run = self._loaded(code)
        found: Any = []
        for position in order if run else ():
            (line, expected, patience), started = self._cases[position], thread_time()
            answer = within(run, line, patience)
            if answer is None and position != order[0]:  # few get here, and some were only held up
                answer = within(run, line, 4 * patience)
            if answer is None or len(answer) > self._setting["longest"]:
                return found + [(position, None, 0)]
            if answer != expected:
                found.append((position, answer, thread_time() - started))
                if not goes_on:
                    break
        return run and found

    def traces(self, order: List[int], code: str, name: str, *exploring: Any) -> Any:
        probe = vars(builtins)[name] = Probe()
        run, lines = self._loaded(code), (self._cases[position][0] for position in order)
        return [probe.observed(partial(within, run, line), *exploring) for line in lines]

    def _loaded(self, code: str) -> Any:
        load = self._function if self._setting["is_function"] else self._program
        return within(load, code, self._setting["seconds_to_define"])

    def _compiled(self, code: str) -> Any:
        return compile(code.encode(self._setting["encoding"]), "entry.py", "exec")

    def _printed(self) -> str:
        flush()
        return os.pread(STDOUT, self._setting["longest"] + 1, 0).decode(errors="replace")

    def _function(self, code: str) -> Run:
        """The one with the name that the challenge asks for, or else the last."""
        name, prints = self._setting["name"], self._setting["prints"]
        scope: Any = {"__name__": MODULE_NAME}
        exec(self._compiled(code if name else UNNAMED.sub(r"\1golf_function=", code)), scope)
        own = [n for n, value in scope.items() if getattr(value, "__globals__", None) is scope]
        function = scope[name or own[-1]] if name or own else eval(code.split("\n")[-1], scope)

        def run(line: str) -> str:
            _, watched, *steps = marshal.loads(marshalled(line))
            if prints:
                reset_streams()
            value = function
            for arguments in steps:
                value = value(*arguments)
            if watched >= 0:
                value = [argument for arguments in steps for argument in arguments][watched]
            return self._printed() if prints else encode(value)

        return run

    def _program(self, code: str) -> Run:
        compiled = self._compiled(code)

        def run(line: str) -> str:
            stdin, arguments = program_call(line)
            reset_streams(stdin)
            sys.argv, scope = ["entry.py", *arguments], {"__name__": "__main__"}
            with suppress(Exception, SystemExit):  # a program may crash after its answer
                exec(compiled, scope)
            scope.clear()  # so that a file it opened on 0 or 1 is closed now, not in the next run
            return self._printed()

        return run


def serve() -> None:
    channel = Channel()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    warnings.simplefilter("ignore")
    signal(SIGALRM, interrupt_if_overdue)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    for verb, (first, *jobs) in channel.requests():
        if verb == "load":
            sieve = Sieve(json.loads(first))
        else:
            task, order = json.loads(first)
        reset_streams()
        channel.reply("r")
        for job in jobs:
            channel.reply("v" + json.dumps(getattr(sieve, task)(order, *json.loads(job))))


serve()
