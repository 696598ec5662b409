"""The driver for interpreters written in Python: import once, then run the script for each input.

Arguments: `jelly` or `pyth`, `shared` or `fork`, then the script and its leading arguments.
"""

import os
import sys

from channel import TYPE_CHECKING, Channel
from children import Streams
from programs import Script, run_forked, run_shared

if TYPE_CHECKING:
    from typing import Callable


def jelly_reset(channel):
    # type: (Channel) -> Callable[[bytes], None]
    """Jelly keeps its register and its arguments in the table of atoms."""
    from jelly import atoms

    originals = [(atom, dict(atom)) for atom in atoms.values()]

    def reset(stdin):
        # type: (bytes) -> None
        for atom, original in originals:
            if atom != original:
                atom.clear()
                atom.update(original)

    return reset


def pyth_reset(channel):
    # type: (Channel) -> Callable[[bytes], None]
    """Pyth keeps state all over its modules, which take a tenth of a millisecond to run again."""
    import random
    import re

    __import__("pyth")
    names = ("data", "extra_parse", "macros", "lexer")
    modules = [(name, Script(str(sys.modules[name].__file__)).code) for name in names]

    def plain_eval(text):
        # type: (str) -> object
        if re.search(r"[(]|[.]\s*[^\d\s]", text):  # a call or an attribute could reach anything
            channel.give_up()
        return eval(text, vars(sys.modules["macros"]))

    def reset(stdin):
        # type: (bytes) -> None
        random.seed()
        for name, code in modules:
            module = sys.modules[name] = type(sys)(name)
            vars(module)["eval"] = plain_eval
            exec(code, vars(module))

    return reset


def main():
    # type: () -> None
    language, isolation, path = sys.argv[1:4]
    leading = sys.argv[4:]
    channel, streams = Channel(), Streams()
    sys.path[0] = os.path.dirname(path)
    script = Script(path)
    reset = {"jelly": jelly_reset, "pyth": pyth_reset}[language](channel)
    for verb, lines in channel.requests():
        if verb == "load":
            channel.reply("rparallel")
        elif isolation == "shared":
            run_shared(channel, script, lines, leading, reset)
        else:
            run_forked(channel, streams, script, lines, leading)


main()
