"""The driver for Python. It is given a file, and `shared`, or `fork` to trust no purity."""

import os
import sys

sys.path.insert(0, os.path.dirname(__file__))  # which the flags -I and -P leave out

from channel import IS_PYTHON2, Any, Channel
from children import Streams
from functions import Function, failure
from programs import Guards, Script, error_text, fresh_main, run_forked, run_shared
from purity import EVALUATING_NAMES, PRINTING_NAMES, SEEDED_NAMES, words

PATH, TRUSTS_PURITY = sys.argv[1], sys.argv[2] == "shared"
# Importing these is silent and starts nothing, so it can be done once for every input.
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
    """Leave the import system as the entry would find it. Keep what this returns."""
    own = sys.path.pop(0)
    sys.path[:] = [os.path.dirname(PATH) if folder == own else folder for folder in sys.path]
    names = words("__main__ channel children codec functions programs purity")
    return [sys.modules.pop(name) for name in names]


def loaded():
    # type: () -> Any
    """The entry's script, or else the reply that says why it does not compile."""
    fresh_main(PATH)
    try:
        script = Script(PATH)
    except Exception as error:
        return failure(error)
    for module, members in script.survey.imports:
        if module.split(".")[0] in QUIET_MODULES:
            try:
                __import__(module, {}, {}, members)
            except Exception:  # the entry will meet it again
                pass
    return script


def facts_of(script, function):
    # type: (Script, Any) -> dict[str, bool]
    mentions, is_pure = script.survey.mentions, TRUSTS_PURITY and script.survey.is_pure()
    facts = {"sealed": script.survey.is_sealed(), "deterministic": script.survey.is_deterministic()}
    if not function:
        # The guards of a pure program see all that it evaluates.
        seeding = SEEDED_NAMES if is_pure else SEEDED_NAMES | EVALUATING_NAMES
        facts["seeded"] = not IS_PYTHON2 and mentions(seeding)
        return dict(facts, reusable=is_pure, parallel=not is_pure)
    is_mute = function.leaves_no_mark and not mentions(PRINTING_NAMES)
    facts["no-program"] = is_mute or function.only_defines
    return dict(facts, reusable=function.leaves_no_mark)


def serve(channel, streams):
    # type: (Channel, Streams) -> None
    if not IS_PYTHON2:  # it was made for a pipe, and descriptor 0 is now a file
        stdin = open(0, closefd=False, errors=sys.stdin.errors, newline="\n")
        sys.stdin = sys.__stdin__ = stdin  # type: ignore[misc]
    for verb, lines in channel.requests():
        if verb == "load":
            script, is_function = loaded(), lines[0] == "function"
            if not isinstance(script, Script):  # it has run nothing, so the next can be loaded
                channel.reply("rreusable" if is_function else script)
                continue
            function = Function(channel, streams, script) if is_function else None  # type: Any
            facts = facts_of(script, function)
            channel.reply("r" + " ".join(fact for fact in facts if facts[fact]))
        elif verb == "define":
            channel.reply(function.define(lines[0][1:]) if isinstance(script, Script) else script)
        elif function:
            function.call(lines, afresh=verb == "each")
        elif facts["reusable"]:
            run_shared(channel, script, lines, Guards(channel, script.survey).names)
        else:
            run_forked(channel, streams, script, lines)


os.environ.pop("LD_BIND_NOW", None)  # which has done its work, and a real process lacks
# The fewest frames that the driver puts above an entry. Where there are more, it can only fail
# too soon, and real processes then overrule the driver.
sys.setrecursionlimit(sys.getrecursionlimit() + 4)
DRIVER_MODULES, CHANNEL = hide_driver(), Channel()
try:
    serve(CHANNEL, Streams())
except Exception as fault:  # the entry's own are caught where it runs
    CHANNEL.give_up("the driver failed: " + error_text(fault))
