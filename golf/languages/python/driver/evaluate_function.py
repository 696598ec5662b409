"""Calls a function that is given as text, for `golf shorten`. It runs on Python 2.7 too."""

import os
import re
import resource
import signal
import sys
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MEMORY = 2**28  # bytes, so that an enormous list fails at once
NAMELESS = re.compile(r"(^|[\n;])(?=lambda\b)")
last = {}  # type: dict[str, Any]  # the function of the last code, since its calls come in a row

warnings.simplefilter("ignore")
for package in os.listdir(os.environ["PYTHONPATH"]) if "PYTHONPATH" in os.environ else []:
    if re.match(r"[a-zA-Z]\w*$", package):
        __import__(package)  # now, and not once for each request
if "PYTHONPATH" not in os.environ:  # a package may set aside far more than it fills
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def defined(code, name):
    # type: (str, str) -> Any
    """Return the function of that name, or else the last that the code makes."""
    scope = {"__name__": "entry"}  # type: dict[str, Any]
    exec(code if name else NAMELESS.sub(r"\1golf_function=", code), scope)
    if name or "golf_function" in scope:
        return scope[name or "golf_function"]
    own = [value for value in scope.values() if getattr(value, "__globals__", None) is scope]
    return own[-1] if own else eval(code.split("\n")[-1], scope)


def evaluate(code, name, milliseconds, *arguments):
    # type: (str, str, int, Any) -> Any
    signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000.0)  # which ends the process
    try:
        if code not in last:
            last.clear()
            last[code] = defined(code, name)
        return last[code](*arguments)
    except MemoryError:  # for which the judge would end the driver
        sys.exit("out of memory")
