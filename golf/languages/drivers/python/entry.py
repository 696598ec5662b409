"""The driver for Python entries. Arguments: the entry's file, and `fork` to trust no purity."""

import os
import sys

from channel import IS_PYTHON2, TYPE_CHECKING, Channel, error_text
from children import Streams
from functions import Function
from programs import Guards, Script, fresh_main, run_forked, run_shared, with_full_recursion_limit
from purity import FUNCTION_NAMES, PROGRAM_NAMES, SEEDED_NAMES, STREAM_NAMES, words

if TYPE_CHECKING:
    from typing import Any, List, Tuple

# Importing these is silent and starts nothing, so it can be done once for every input.
QUIET_MODULES = words(
    "argparse array ast base64 binascii bisect bz2 cmath codecs collections contextlib copy "
    "dataclasses datetime decimal enum fileinput fractions functools gzip hashlib heapq itertools "
    "json linecache lzma math numbers operator pickle random re signal statistics string struct "
    "subprocess textwrap threading time types typing unicodedata warnings zlib"
)


class Uncompiled(object):
    """Says so when it is defined. It has run nothing, so this process can judge the next entry."""

    def __init__(self, channel, error):
        # type: (Channel, Exception) -> None
        self.define = lambda: channel.reply("e" + error_text(error))


def hide_driver(path):
    # type: (str) -> List[Any]
    """Leave the import system as the script at `path` would find it. Keep what this returns."""
    sys.path[0] = os.path.dirname(path)
    names = ("__main__", "channel", "children", "functions", "programs", "purity")
    hidden = [sys.modules.pop(name) for name in names]
    fresh_main(path)
    return hidden


def load(channel, streams, form, path, trusts_purity):
    # type: (Channel, Streams, str, str, bool) -> Tuple[Any, List[str]]
    """Something that takes the requests that follow, and what the judge should know of it."""
    vars(sys.modules["__main__"]).clear()  # an earlier entry's globals
    try:
        script = Script(path)
    except Exception as error:
        return Uncompiled(channel, error), ["no-program", "reusable"]
    survey = script.survey
    is_pure = trusts_purity and survey.is_pure()
    facts = ["seeded"] if survey.mentions(SEEDED_NAMES) and not IS_PYTHON2 else []
    if form == "function":
        if not survey.mentions(PROGRAM_NAMES):
            facts.append("no-program")
        elif not survey.mentions(FUNCTION_NAMES):
            return None, ["no-function", "reusable"]
        is_pure = is_pure and not survey.mentions(STREAM_NAMES)
        return Function(channel, streams, script, is_pure), facts + ["reusable"] * is_pure
    for module in survey.modules & QUIET_MODULES:
        try:
            __import__(module)
        except ImportError:
            pass
    if is_pure:
        return script, facts + ["reusable"]
    return script, facts + ["parallel"]


def serve(path, trusts_purity):
    # type: (str, bool) -> None
    channel, streams = Channel(), Streams()
    if not IS_PYTHON2:  # it was made for a pipe, and descriptor 0 is now a file
        stdin = open(0, closefd=False, errors=sys.stdin.errors)
        sys.stdin = sys.__stdin__ = stdin  # type: ignore[misc]
    for verb, lines in channel.requests():
        if verb == "load":
            entry, facts = load(channel, streams, lines[0], path, trusts_purity)
            channel.reply("r" + " ".join(facts))
        elif verb == "define":
            entry.define()
        elif isinstance(entry, Function):
            entry.call(lines, afresh=verb == "each")
        elif "reusable" in facts:
            with_full_recursion_limit(5)
            with Guards(channel, entry.survey) as guards:
                run_shared(channel, entry, lines, reset=guards.reset)
        else:
            with_full_recursion_limit(7)
            run_forked(channel, streams, entry, lines)


DRIVER_MODULES = hide_driver(sys.argv[1])
serve(sys.argv[1], trusts_purity=sys.argv[2:] != ["fork"])
