"""Run inside Jelly or Pyth, however they were launched, to learn where they live."""

import importlib.util
import json
import os
import sys


def describe():
    # type: () -> None
    jelly = sys.modules.get("jelly")
    home = os.path.dirname(os.path.realpath(str((jelly or sys.modules["macros"]).__file__)))
    specs = [importlib.util.find_spec(name) for name in ("sympy", "mpmath")]
    packages = [os.path.dirname(spec.origin) for spec in specs if spec and spec.origin]
    facts = {
        "python": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
        "version": "%d.%d.%d" % sys.version_info[:3],
        "prefix": sys.base_prefix,
        "home": home,
        "path": [os.path.dirname(package) for package in [home] * bool(jelly) + packages],
        "page": getattr(jelly, "code_page", ""),
    }
    print(json.dumps(facts))


describe()
