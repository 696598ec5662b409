"""The driver for Python.

Its arguments are the entry's file and one word. With `shared`, code that is pure is run in this
process. With `fork`, every program gets a copy of the process for each input.

purity.py says what is pure. docs/drivers.md explains the requests, and the replies: each is a
letter and then its text, so "rreusable" is `r` for ready, with the fact `reusable`.
"""

import os
import sys

sys.path.insert(0, os.path.dirname(__file__))  # which the flags -I and -P leave out

from channel import IS_PYTHON2, Any, Channel
from children import Streams
from functions import Function, failure
from programs import Guards, Script, error_text, fresh_main, run_forked, run_shared
from purity import EVALUATING_NAMES, SEEDED_NAMES, Survey, words

PATH = sys.argv[1]
TRUSTS_PURITY = sys.argv[2] == "shared"
# The fewest frames that the driver puts above an entry. Where there are more, the entry can only
# run out of stack too soon, and real processes then overrule the driver.
DRIVER_FRAMES = 4
# Importing these is silent and starts nothing, so it can be done once for all inputs.
QUIET_MODULES = words(
    "argparse array ast asyncio base64 binascii bisect bz2 cmath codecs collections contextlib "
    "copy dataclasses datetime decimal enum fileinput fractions functools gzip hashlib heapq "
    "itertools json linecache lzma math numbers operator pickle random re signal statistics string "
    "struct subprocess textwrap threading time types typing unicodedata warnings zlib"
)
if "PYTHONPATH" in os.environ:  # the entry's packages, which are slow to import
    QUIET_MODULES.update(os.listdir(os.environ["PYTHONPATH"]))


def hide_driver():
    # type: () -> list[Any]
    """Leave the import system as the entry would find it, and return the driver's modules.

    The caller must keep them, since Python 2 empties a module that nothing refers to.
    """
    own = sys.path.pop(0)
    sys.path[:] = [os.path.dirname(PATH) if folder == own else folder for folder in sys.path]
    names = words("__main__ channel children codec functions programs purity")
    return [sys.modules.pop(name) for name in names]


def reopen_stdin():
    # type: () -> None
    """Replace sys.stdin, which was made for a pipe, now that descriptor 0 is a file."""
    if not IS_PYTHON2:
        stdin = open(0, closefd=False, errors=sys.stdin.errors, newline="\n")
        sys.stdin = sys.__stdin__ = stdin  # type: ignore[misc]


def import_quiet_modules(survey):
    # type: (Survey) -> None
    for module, members in survey.imports:
        if module.split(".")[0] in QUIET_MODULES:
            try:
                __import__(module, {}, {}, members)
            except Exception:  # the entry will meet it again
                pass


def may_depend_on_seed(survey, is_guarded):
    # type: (Survey, bool) -> bool
    """Return whether a program's answers may change with the hash seed."""
    if IS_PYTHON2:  # whose seed is always the same
        return False
    if is_guarded:  # the guards see all that it evaluates
        return survey.mentions(SEEDED_NAMES)
    return survey.mentions(SEEDED_NAMES | EVALUATING_NAMES)


class Driver(object):
    """Answers the judge's requests about the entry that was loaded last."""

    def __init__(self, channel, streams):
        # type: (Channel, Streams) -> None
        self._channel = channel
        self._streams = streams
        self._script = None  # type: Any
        self._function = None  # type: Any
        self._compile_failure = ""  # the reply that says why the entry does not compile
        self._shares_process = False

    def serve(self):
        # type: () -> None
        channel = self._channel
        for verb, lines in channel.requests():
            if verb == "load":
                channel.reply(self._load(is_function=lines[0] == "function"))
            elif verb == "define":
                wanted_name = lines[0].lstrip("=")
                channel.reply(self._compile_failure or self._function.define(wanted_name))
            elif self._function:
                self._function.call(lines, afresh=verb == "each")
            elif self._shares_process:
                guards = Guards(channel, self._script.survey)
                run_shared(channel, self._script, lines, guards.fresh_globals)
            else:
                run_forked(channel, self._streams, self._script, lines)

    def _load(self, is_function):
        # type: (bool) -> str
        """Compile the entry, and return the reply."""
        fresh_main(PATH)
        try:
            self._script = Script(PATH)
        except Exception as error:
            self._compile_failure = failure(error)
            # A function's failure is the reply to `define`. Nothing has run, so another may load.
            return "rreusable" if is_function else self._compile_failure
        self._compile_failure = ""
        survey = self._script.survey
        import_quiet_modules(survey)

        facts = {"sealed": survey.is_sealed(), "deterministic": survey.is_deterministic()}
        if is_function:
            self._function = Function(self._channel, self._streams, self._script)
            facts["no-program"] = self._function.is_no_program
            facts["reusable"] = self._function.leaves_no_mark
        else:
            self._function = None
            self._shares_process = TRUSTS_PURITY and survey.is_pure()
            facts["seeded"] = may_depend_on_seed(survey, is_guarded=self._shares_process)
            facts["reusable"] = self._shares_process
            facts["parallel"] = not self._shares_process
        return "r" + " ".join(fact for fact, holds in facts.items() if holds)


os.environ.pop("LD_BIND_NOW", None)  # which has done its work, and a real process lacks
sys.setrecursionlimit(sys.getrecursionlimit() + DRIVER_FRAMES)
DRIVER_MODULES = hide_driver()
CHANNEL = Channel()
try:
    STREAMS = Streams()
    reopen_stdin()
    Driver(CHANNEL, STREAMS).serve()
except Exception as fault:  # the entry's own are caught where it runs
    CHANNEL.give_up("the driver failed: " + error_text(fault))
