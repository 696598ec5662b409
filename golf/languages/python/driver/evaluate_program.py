"""Runs a program that is given as text, for `golf shorten`. It runs on Python 2.7 too."""

import os
import resource
import signal
import sys
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MEMORY = 2**28  # bytes, so that an enormous list fails at once
STDIN = os.open("stdin", os.O_RDWR | os.O_CREAT | os.O_APPEND)
last = {}  # type: dict[str, Any]  # the last code, compiled, since its runs come in a row

warnings.simplefilter("ignore")
if "PYTHONPATH" not in os.environ:  # a package may set aside far more than it fills
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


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


def evaluate(code, milliseconds, most_characters, stdin, *arguments):
    # type: (str, int, int, str, str) -> str
    signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000.0)  # which ends the process
    if code not in last:
        last.clear()
        last[code] = compile(code, "entry.py", "exec")
    set_stdin(stdin)
    sys.argv = ["entry.py"] + list(arguments)
    output = sys.stdout = Output(most_characters)
    scope = {"__name__": "__main__"}
    try:
        exec(last[code], scope)
    except (Exception, SystemExit):  # a program may crash after its answer
        pass
    scope.clear()  # so that a file that it opened on descriptor 0 is closed now, and not later
    return "".join(output.parts)[:most_characters]
