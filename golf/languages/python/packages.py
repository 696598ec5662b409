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

THE_JUDGE = {"golf", "reference"}  # our own packages, which no entry may import
# A thread for each core would each reserve buffers, which count towards the memory limit.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
LIBRARIES_MEMORY = 128 * 2**20  # bytes more for an entry that has packages


@cache
def _empty_environment(path: str) -> Path:
    """Return a virtual environment with no packages, for the Python at this path."""
    folder = host().new_folder()
    (folder / "bin").mkdir()
    (folder / "bin/python").symlink_to(path)
    settings = f"home = {os.path.dirname(path)}\ninclude-system-site-packages = false\n"
    (folder / "pyvenv.cfg").write_bytes(os.fsencode(settings))
    return folder


def _top_level(package: "Distribution") -> dict[str, str]:
    """Return the paths of a package's modules, and of what it has beside them, by name."""
    names = {file.parts[0] for file in package.files or ()} - {"..", "/", "__pycache__"}
    # Debian's packages list no files.
    for module in (package.read_text("top_level.txt") or "").split():
        names |= {module, f"{module}.py"}
    paths = {name: str(package.locate_file(name)) for name in names}
    return {name: path for name, path in paths.items() if os.path.exists(path)}


def _search_path(launcher: str) -> list[str]:
    """Return the folders in which a Python finds packages. With no launcher, it is our own."""
    folders = sys.path
    if launcher:
        probe = [launcher, "-c", "import sys;print('\\n'.join(sys.path))"]
        folders = probes.output_of(probe).splitlines()
    return [folder for folder in folders if os.path.isabs(folder)]


def _package_named(name: str, path: list[str]) -> "Distribution | None":
    from importlib.metadata import distributions  # slow to import, and seldom needed

    return next(iter(distributions(name=name, path=path)), None)


def _package_with_module(name: str, path: list[str]) -> "Distribution | None":
    from importlib.metadata import distributions

    for package in distributions(path=path):
        if {name, f"{name}.py"} & _top_level(package).keys():
            return package
    return None


def _requirements(package: "Distribution") -> set[str]:
    """Return the names of the packages that it needs, such as mpmath for "mpmath>=1.1"."""
    needs = [need for need in package.requires or () if not re.search(r"extra *==", need)]
    return {re.split(r"[^\w.-]", need)[0] for need in needs}


@cache
def _folder_of_packages(launcher: str, names: tuple[str, ...]) -> Path:
    """Return a folder of links to the packages and all that they require.

    A package may be named by one of its modules, as Pillow is by PIL.
    """
    path = _search_path(launcher)
    parts: dict[str, str] = {}
    wanted = list(names)
    for name in wanted:  # which grows as requirements are found
        package = _package_named(name, path)
        if not package and name in names:
            package = _package_with_module(name, path)
            if not package:
                python = launcher or sys.executable
                raise Unavailable(f"--with {name}: no such package is installed for {python}")
        if package:  # a requirement may be for another platform
            parts |= _top_level(package)
            wanted += _requirements(package) - set(wanted)
    folder = host().new_folder()
    for name in parts.keys() - THE_JUDGE:
        (folder / name).symlink_to(parts[name])
    return folder


def with_packages(python: Interpreter, names: tuple[str, ...] = ()) -> Interpreter:
    """Return a Python with these packages and no others, so that all machines give one verdict.

    An empty virtual environment hides the rest. Python's -S would too, but it takes away exit().
    """
    if not python.version.startswith("2."):
        folder = _empty_environment(python.path)
        readable = (*python.readable, str(folder))
        python = replace(python, path=str(folder / "bin/python"), readable=readable)
    if not names:
        return python
    folder = _folder_of_packages(python.launcher, names)
    return replace(
        python,
        readable=(*python.readable, str(folder), *map(os.path.realpath, folder.iterdir())),
        environment={**python.environment, **ONE_THREAD, "PYTHONPATH": str(folder)},
        overhead=python.overhead + LIBRARIES_MEMORY,
    )
