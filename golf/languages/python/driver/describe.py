"""Run inside an interpreter that is written in Python, to learn where it lives.

GOLF_MODULE names one of its modules, and GOLF_PAGE its code page, as in "module:name".
"""

import importlib.util
import json
import os
import sys

module = sys.modules[os.environ["GOLF_MODULE"]]
home = os.path.dirname(os.path.realpath(str(module.__file__)))

# The folders from which it imports: those that hold its libraries, and itself if it is a package.
packages = [home] if hasattr(module, "__path__") else []
for library in "sympy", "mpmath":
    spec = importlib.util.find_spec(library)
    if spec and spec.origin:
        packages.append(os.path.dirname(spec.origin))

page_module, _, page_name = os.environ["GOLF_PAGE"].partition(":")
facts = {
    "python": sys.executable,
    "version": "%d.%d.%d" % sys.version_info[:3],
    "prefix": sys.base_prefix,
    "home": home,
    "path": [os.path.dirname(package) for package in packages],
    "page": getattr(sys.modules[page_module], page_name) if page_module else "",
}
print(json.dumps(facts))
