"""Asking an interpreter for its version and its files, or guessing them where it cannot say."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from golf.errors import Unavailable
from golf.languages.plan import Interpreter

PROBE_SECONDS = 30
LONGEST_CAUSE = 200  # characters
LONGEST_SHEBANG = 256  # bytes; Linux reads no more
SHARED_DEPTH = 2  # /etc has two parts, "/" and "etc"; no one program owns a folder so high up
VERSION = r"\d+\.\d[\w.+-]*"


def output_of(
    command: Sequence[str],
    environment: Mapping[str, str] | None = None,
    seconds: float = PROBE_SECONDS,
) -> str:
    """Run a probe. It is our own code, so it needs no sandbox, and may be behind any launcher."""
    locale = {"LC_ALL": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"}
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env={**os.environ, **locale, **(environment or {})},
            timeout=seconds,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unavailable(getattr(error, "strerror", None) or "no answer") from error
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().splitlines()
        causes = [line for line in complaint if "Error" in line] or complaint
        raise Unavailable(causes[0][:LONGEST_CAUSE] if causes else f"exit {done.returncode}")
    return os.fsdecode(done.stdout or done.stderr)


def probed(path: str, probe: Sequence[str]) -> Interpreter:
    """Return the interpreter as it describes itself.

    The probe is the arguments that make it do so, such as --version. The first line that it prints
    has its version. Any other may be its real path, or a folder that it reads.
    """
    first_line, *others = output_of([path, *probe]).splitlines() or [""]
    version = re.search(VERSION, first_line)
    if not version:
        raise Unavailable("it gives no version")
    places = list(filter(os.path.isabs, others))
    executable = path
    if places and os.path.isfile(places[0]):
        executable = places.pop(0)
    return Interpreter(os.path.realpath(executable), version[0], (*own_files(executable), *places))


def own_files(executable: str) -> tuple[str, ...]:
    """Return a program and its libraries, but not the rest of a prefix, which may be a home."""
    real = Path(executable).resolve()
    return (str(real), *(str(real.parent.parent / name) for name in ("lib", "lib64", "libexec")))


def likely_files(program: str) -> Iterator[str]:
    """Yield what a program or a script is likely to read, for one that cannot be asked."""
    real = Path(program).resolve()
    yield from (program, str(real))
    if os.access(real, os.X_OK):
        yield from (*own_files(program), str(real.parent.parent / "share"))
        yield from _files_of_its_interpreter(real)
    if real.parent.name == "shims":  # of pyenv and its kin, which run what is installed beside them
        yield str(real.parent.parent)
    elif real.parent.name != "bin" and not is_shared(real.parent):
        yield str(real.parent)  # it may import its neighbours


def _files_of_its_interpreter(script: Path) -> tuple[str, ...]:
    """Return the files of the program that a script's #! line names, if it has one."""
    with suppress(OSError), script.open("rb") as file:
        if shebang := re.match(rb"#!\s*(/\S+)", file.readline(LONGEST_SHEBANG)):
            return own_files(os.fsdecode(shebang[1]))
    return ()


def is_shared(folder: Path) -> bool:
    """Return whether a folder holds more than one program's files, as /tmp or a home does."""
    holds_the_users = any(own.is_relative_to(folder) for own in (Path.cwd(), Path.home()))
    return holds_the_users or len(folder.parts) <= SHARED_DEPTH


def on_path(name: str) -> Iterator[str]:
    """Yield each program of that name on PATH.

    A pyenv shim may refuse to run, so it is followed by the installed programs that it stands for.
    """
    if os.path.isabs(name):
        paths = [Path(name)]
    else:
        paths = [Path(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder)]
    for path in paths:
        if os.path.isfile(path) and os.access(path, os.X_OK):
            yield str(path)
            if path.parent.name == "shims":
                yield from map(str, sorted(path.parent.parent.glob(f"versions/*/bin/{name}")))
