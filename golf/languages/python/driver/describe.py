"""Run inside an interpreter that is written in Python, to learn where it lives.

GOLF_MODULE names one of its modules, and GOLF_PAGE its code page, as in "module:name".
"""

import importlib.util
import json
import os
import sys

module = sys.modules[os.environ["GOLF_MODULE"]]
home = os.path.dirname(os.path.realpath(str(module.__file__)))
is_a_package = hasattr(module, "__path__")
specs = map(importlib.util.find_spec, ("sympy", "mpmath"))
packages = [os.path.dirname(spec.origin) for spec in specs if spec and spec.origin]
owner, _, name = os.environ["GOLF_PAGE"].partition(":")
facts = {
    "python": sys.executable,
    "version": "%d.%d.%d" % sys.version_info[:3],
    "prefix": sys.base_prefix,
    "home": home,
    "path": list(map(os.path.dirname, [home, *packages] if is_a_package else packages)),
    "page": getattr(sys.modules[owner], name) if owner else "",
}
print(json.dumps(facts))
