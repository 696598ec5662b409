"""Runs code that is given as text, for `golf shorten`. It works on Python 2.7 too."""

import gc
import os
import re
import resource
import signal
import sys
import time
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

MEMORY = 2**28  # bytes, so that an enormous list fails at once
LOOK_EVERY = 0.001  # seconds, once a run may be overdue
GRACE = 0.02  # seconds for code that no exception can stop, after which its process is ended
NAMELESS = re.compile(r"(^|[\n;])(?=lambda\b)")
STDIN = os.open("stdin", os.O_RDWR | os.O_CREAT | os.O_APPEND)

processor_time = getattr(time, "thread_time", None) or getattr(time, "clock")  # noqa: B009
# Each request has a new copy of this process, whose first few runs are slow.
WARM_UP_RUNS = 4
WARM_UP_SECONDS = 0.01
warming_up = iter([WARM_UP_SECONDS] * WARM_UP_RUNS)
deadline = 0.0  # of the run under way, in the processor's time
last = {}  # type: dict[str, Any]  # what was made of the last code, since its runs come in a row


class Failed(BaseException):
    """The code is wrong or overdue. This is no Exception, so few programs would catch it."""


def interrupt_if_overdue(*ignored):
    # type: (object) -> None
    if processor_time() > deadline:
        raise Failed


def within(milliseconds, work):
    # type: (int, Callable[[], Any]) -> Any
    """Return what the work gives. Only the processor's time counts, since machines get busy."""
    global deadline
    seconds = milliseconds / 1000.0 + next(warming_up, 0)
    deadline = processor_time() + seconds
    signal.setitimer(signal.ITIMER_PROF, seconds + GRACE)  # which also bounds a lazy answer
    signal.setitimer(signal.ITIMER_REAL, seconds, LOOK_EVERY)
    try:
        return work()
    except Exception:  # to put each error into words would take as long as to run the code
        raise Failed
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def made_once(code, make):
    # type: (str, Callable[[], Any]) -> Any
    """Return what `make` gives, which is kept for as long as the code stays the same."""
    if code not in last:
        last.clear()
        last[code] = make()
    return last[code]


def defined(code, name):
    # type: (str, str) -> Any
    """Return the function of that name, or else the last that the code makes."""
    scope = {"__name__": "entry"}  # type: dict[str, Any]
    exec(code if name else NAMELESS.sub(r"\1golf_function=", code), scope)
    if name:
        return scope[name]
    if "golf_function" in scope:
        return scope["golf_function"]
    own = [value for value in scope.values() if getattr(value, "__globals__", None) is scope]
    return own[-1] if own else eval(code.split("\n")[-1], scope)


def call_function(code, name, milliseconds, *arguments):
    # type: (str, str, int, Any) -> Any
    return within(milliseconds, lambda: made_once(code, lambda: defined(code, name))(*arguments))


class Output(object):
    """Stands in for stdout, and stops the program once it has printed enough."""

    def __init__(self, most_characters):
        # type: (int) -> None
        self.parts = []  # type: list[str]
        self.room = most_characters

    def write(self, text):
        # type: (str) -> None
        self.parts.append(text)
        self.room -= len(text)
        if self.room <= 0:
            raise SystemExit

    def flush(self):
        # type: () -> None
        pass


def set_stdin(text):
    # type: (Any) -> None
    """Put a real file behind descriptor 0, since golfers read it with open(0)."""
    os.ftruncate(STDIN, 0)
    os.write(STDIN, text if isinstance(text, bytes) else text.encode("utf-8"))
    os.lseek(STDIN, 0, os.SEEK_SET)
    os.dup2(STDIN, 0)
    sys.stdin = os.fdopen(os.dup(STDIN))


def execute(program):
    # type: (Any) -> None
    scope = {"__name__": "__main__"}
    try:
        exec(program, scope)
    except (Exception, SystemExit):  # a program may crash after its answer
        pass
    finally:
        scope.clear()  # so that a file that it opened on descriptor 0 is closed now, and not later


def run_program(code, milliseconds, most_characters, stdin, *arguments):
    # type: (str, int, int, str, str) -> str
    def compiled():
        # type: () -> Any
        return compile(code, "entry.py", "exec")

    program = within(milliseconds, lambda: made_once(code, compiled))
    set_stdin(stdin)
    sys.argv = ["entry.py"] + list(arguments)
    output = sys.stdout = Output(most_characters)
    within(milliseconds, lambda: execute(program))
    return "".join(output.parts)[:most_characters]


warnings.simplefilter("ignore")
signal.signal(signal.SIGALRM, interrupt_if_overdue)
if "PYTHONPATH" in os.environ:  # it has the entry's packages, which are slow to import
    for package in os.listdir(os.environ["PYTHONPATH"]):
        if re.match(r"[a-zA-Z]\w*$", package):
            __import__(package)
else:  # a package may set aside far more memory than it fills
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
if hasattr(gc, "freeze"):
    gc.freeze()  # or else a collection in a copy would take longer than a run may
