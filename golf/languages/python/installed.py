"""The Pythons that are installed: the judge's own, and those that --python may name."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from golf.errors import GolfError, Unavailable
from golf.languages import probes
from golf.languages.plan import Interpreter, driver_of

DRIVER = driver_of("python")
OLDEST = (3, 6)
PROBE = (
    "-ESc",
    "import sys;print('%d.%d.%d'%sys.version_info[:3]);print(sys.executable);"
    "print(getattr(sys,'base_prefix',sys.prefix)+'/lib')",
)


def base_python(executable: str, prefix: str, version: str) -> str:
    """Return the installation's own Python. That of a virtual environment may be a copy of it."""
    real = os.path.realpath(executable)
    is_copy = os.path.exists(f"{os.path.dirname(real)}/../pyvenv.cfg")
    if not is_copy:
        return real
    minor_version = version.rpartition(".")[0]
    return os.path.realpath(f"{prefix}/bin/python{minor_version}")


@cache
def own_interpreter() -> Interpreter:
    """Return the judge's own Python, which is known to start."""
    version = ".".join(map(str, sys.version_info[:3]))
    path = base_python(sys.executable, sys.base_prefix, version)
    return Interpreter(path, version, (*probes.own_files(path), sys.base_prefix + "/lib"))


def release(interpreter: Interpreter) -> tuple[int, ...]:
    return tuple(map(int, interpreter.version.split(".")))


def described(path: str, oldest: tuple[int, int] = OLDEST) -> Interpreter:
    """Return the Python at this path, if it is of the same family as `oldest` and no older."""
    own = own_interpreter()
    found = own if path == own.path else replace(probes.probed(path, PROBE), launcher=path)
    if release(found)[0] != oldest[0] or release(found) < oldest:
        raise Unavailable(f"it is Python {found.version}, not {oldest[0]}.{oldest[1]} or later")
    return found


def _installed_paths() -> Iterator[str]:
    """Yield the path of each Python 3: our own, then those on PATH, then pyenv's and uv's."""
    home = Path(os.path.expanduser("~"))
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    pyenv = Path(os.environ.get("PYENV_ROOT") or home / ".pyenv")
    uv = Path(os.environ.get("UV_PYTHON_INSTALL_DIR") or data / "uv/python")
    yield own_interpreter().path
    for folder in map(Path, filter(os.path.isabs, os.get_exec_path())):
        # Shims take 100 ms each to start, and what they stand for is found below.
        if folder != pyenv / "shims":
            named = sorted(folder.glob("python3*"))
            yield from (str(path) for path in named if re.fullmatch(r"python3(\.\d+)?", path.name))
    for versions in (pyenv / "versions", uv):
        yield from map(str, sorted(versions.glob("*/bin/python3"), reverse=True))


@cache
def _installed() -> list[Interpreter]:
    found = []
    for path in dict.fromkeys(map(os.path.realpath, _installed_paths())):
        with suppress(Unavailable):
            found.append(described(path))
    return found


def choices_in(listed: str) -> list[str]:
    """Return the versions or paths in a list such as `3.8,3.13`. `all` is each minor version."""
    if listed == "all":
        minors = sorted({release(found)[:2] for found in _installed()})
        return [f"{major}.{minor}" for major, minor in minors]
    choices = [choice.strip() for choice in listed.split(",") if choice.strip()]
    if not choices:
        raise GolfError("--python needs versions or paths, such as 3.8,3.13, or all")
    return list(dict.fromkeys(choices))


@cache
def chosen(choice: str) -> Interpreter:
    """Return the Python that has this version, name or path. Raise Unavailable if none has."""
    if re.fullmatch(r"\d+(\.\d+)*", choice):
        for found in _installed():
            if f"{found.version}.".startswith(f"{choice}."):
                return found
        places = "on PATH or among pyenv's and uv's"
        raise Unavailable(f"no Python {choice} {places} (3.6 and later are used)")
    try:
        return described(os.path.abspath(shutil.which(choice) or choice))
    except Unavailable as error:
        raise Unavailable(f"{choice} does not start: {error}") from error
