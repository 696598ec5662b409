"""The driver for interpreters written in Python: import once, then run the script for each input.

Arguments: a module to import, a file whose `resetter` undoes a run, and then the script with its
leading arguments. If the file's name is empty, each run is a fork.
"""

import ast
import os
import runpy
import sys
from functools import lru_cache
from typing import Any, Dict

from channel import Channel
from children import Streams
from programs import Script, run_forked, run_shared

# Only a call can reach state, and only a set has an order that depends on the hash seed.
IMPURE = (ast.Call, ast.Set, ast.SetComp)
MOST_REMEMBERED = 1024  # texts whose purity is known; the same few are evaluated for every input


def is_pure(text: str) -> bool:
    """Return whether this Python code can leave no mark. Code that does not parse leaves none."""
    try:
        tree = ast.parse(text.lstrip(" \t"))
    except (SyntaxError, ValueError):
        return True
    if not all(isinstance(statement, ast.Expr) for statement in tree.body):
        return False
    return not any(isinstance(node, IMPURE) for node in ast.walk(tree))


def guarded_builtins(channel: Channel) -> Dict[str, Any]:
    """Return an `eval` and an `exec` that give up on any code that is not pure.

    These languages evaluate Python: literals, input, and text that an entry builds.
    """
    is_known_pure = lru_cache(MOST_REMEMBERED)(is_pure)

    def guarded(builtin: Any) -> Any:
        def run(text: str) -> Any:
            if not is_known_pure(text):
                channel.give_up("it evaluates Python that may keep state")
            caller = sys._getframe(1)
            return builtin(text, caller.f_globals, caller.f_locals)

        return run

    return {"eval": guarded(eval), "exec": guarded(exec)}


def main(module: str, reset_file: str, path: str, *leading: str) -> None:
    channel = Channel()
    streams = Streams()
    sys.path[0] = os.path.dirname(path)
    script = Script(path)
    __import__(module)
    if reset_file:
        reset = runpy.run_path(reset_file)["resetter"](guarded_builtins(channel))

    def fresh_globals(stdin: bytes) -> Dict[str, Any]:
        reset()
        return {}

    for verb, lines in channel.requests():
        if verb == "load":
            channel.reply("rparallel" if reset_file else "rparallel seeded")
        elif reset_file:
            run_shared(channel, script, lines, fresh_globals, leading)
        else:
            run_forked(channel, streams, script, lines, leading)


main(*sys.argv[1:])
