"""Undoes what a Pyth program leaves behind. Python's driver/hosted.py runs this inside Pyth."""

import random
import sys
from typing import Any, Callable, Dict

from programs import Script


def resetter(guards: Dict[str, Any]) -> Callable[[], None]:
    """Pyth keeps state all over its modules, which take a tenth of a millisecond to run again."""
    names = ("data", "extra_parse", "macros", "lexer")
    modules = [(name, Script(str(sys.modules[name].__file__)).code) for name in names]

    def reset() -> None:
        random.seed()
        for name, code in modules:
            module = sys.modules[name] = type(sys)(name)
            vars(module).update(guards)
            exec(code, vars(module))

    return reset
