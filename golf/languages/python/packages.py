"""What a Python entry may import: the standard library, and the packages that it asks for."""

import os
import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from golf.errors import Unavailable
from golf.languages import probes
from golf.languages.plan import Interpreter
from golf.sandbox.host import host

if TYPE_CHECKING:
    from importlib.metadata import Distribution

THE_JUDGE = {"golf", "reference"}  # it may be installed among the packages
# A thread for each core would each reserve buffers, which count towards the memory limit.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
LIBRARIES_MEMORY = 128 * 2**20


@cache
def _empty_environment(path: str) -> Path:
    folder = host().new_folder()
    (folder / "bin").mkdir()
    (folder / "bin/python").symlink_to(path)
    settings = f"home = {os.path.dirname(path)}\ninclude-system-site-packages = false\n"
    (folder / "pyvenv.cfg").write_bytes(os.fsencode(settings))
    return folder


def _top_level(package: "Distribution") -> dict[str, str]:
    """Its modules and what lies beside them, by name. Debian's packages list no files."""
    names = {file.parts[0] for file in package.files or ()} - {"..", "/", "__pycache__"}
    for module in (package.read_text("top_level.txt") or "").split():
        names |= {module, f"{module}.py"}
    paths = {name: str(package.locate_file(name)) for name in names}
    return {name: path for name, path in paths.items() if os.path.exists(path)}


@cache
def _lent(launcher: str, names: tuple[str, ...]) -> Path:
    """A folder of links to the packages and all that they require. A module's name will do."""
    from importlib.metadata import distributions

    probe = [launcher, "-c", "import sys;print('\\n'.join(sys.path))"]
    path = probes.output_of(probe).splitlines() if launcher else sys.path
    path = list(filter(os.path.isabs, path))
    parts: dict[str, str] = {}
    wanted = list(names)
    for name in wanted:
        files = {name, f"{name}.py"}
        by_module = (each for each in distributions(path=path) if files & _top_level(each).keys())
        package = next(iter(distributions(name=name, path=path)), None)
        if name in names and not (package := package or next(by_module, None)):
            python = launcher or sys.executable
            raise Unavailable(f"--with {name}: no such package is installed for {python}")
        if package:
            parts |= _top_level(package)
            needs = [need for need in package.requires or () if not re.search(r"extra *==", need)]
            wanted += {re.split(r"[^\w.-]", need)[0] for need in needs} - set(wanted)
    folder = host().new_folder()
    for name in parts.keys() - THE_JUDGE:
        (folder / name).symlink_to(parts[name])
    return folder


def with_packages(python: Interpreter, names: tuple[str, ...] = ()) -> Interpreter:
    """With these and no others, so that a verdict is the same on every machine.

    An empty virtual environment hides the rest. Python's -S would too, but it takes away exit().
    """
    if not python.version.startswith("2."):
        folder = _empty_environment(python.path)
        readable = (*python.readable, str(folder))
        python = replace(python, path=str(folder / "bin/python"), readable=readable)
    if not names:
        return python
    folder = _lent(python.launcher, names)
    return replace(
        python,
        readable=(*python.readable, str(folder), *map(os.path.realpath, folder.iterdir())),
        environment={**python.environment, **ONE_THREAD, "PYTHONPATH": str(folder)},
        overhead=python.overhead + LIBRARIES_MEMORY,
    )
