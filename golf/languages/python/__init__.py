"""Python 3 and Python 2, and the Pythons that are installed."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from golf.errors import GolfError, Unavailable
from golf.languages import discovery
from golf.languages.footers import Notation
from golf.languages.plan import DRIVERS, Interpreter, Job, Plan
from golf.languages.python.footer import stopping, wrap
from golf.languages.python.packages import with_packages
from golf.languages.python.sites import IN_ARC, ON_CODE_GOLF
from golf.languages.record import Hosting, Language, Symptoms

# Try It Online's other implementations, by its ids.
OTHERS = {"python3-pypy": "PyPy", "python3-cython": "Cython", "python3-stackless": "Stackless"}
OTHERS2 = {
    "python2-pypy": "PyPy",
    "python2-cython": "Cython",
    "python2-iron": "IronPython",
    "python2-jython": "Jython",
}
OLDEST = (3, 6)
PROBE = (
    "-ESc",
    "import sys;print('%d.%d.%d'%sys.version_info[:3]);print(sys.executable);"
    "print(getattr(sys,'base_prefix',sys.prefix)+'/lib')",
)
READING_ONCE = "exec(compile(open(__import__('sys').argv.pop(), 'rb').read(), 'entry.py', 'exec'))"
PLAIN_FLAGS = "-[bBdEIOqsSuP]+|-W(ignore|error)|-Xutf8"
OUT_OF_MEMORY = r"(?s)Traceback.*\nMemoryError\s*\Z"
# Python reads a name in any alphabet as its plain spelling, so any character past ASCII counts.
READS_STDIN = r"input|open|import|eval|exec|__|vars|globals|locals|getattr|coding|[^\0-\x7f]"


def base_python(executable: str, prefix: str, version: str) -> str:
    """The installation's own Python. That of a virtual environment may be a copy of it."""
    real = os.path.realpath(executable)
    is_copy = os.path.exists(f"{os.path.dirname(real)}/../pyvenv.cfg")
    return os.path.realpath(f"{prefix}/bin/python{version.rpartition('.')[0]}") if is_copy else real


@cache
def own_interpreter() -> Interpreter:
    """The judge's own Python, which is known to start."""
    version = ".".join(map(str, sys.version_info[:3]))
    path = base_python(sys.executable, sys.base_prefix, version)
    return Interpreter(path, version, (*discovery.own_files(path), sys.base_prefix + "/lib"))


def release(interpreter: Interpreter) -> tuple[int, ...]:
    return tuple(map(int, interpreter.version.split(".")))


def _describe(oldest: tuple[int, int], path: str) -> Interpreter:
    own = own_interpreter()
    found = own if path == own.path else replace(discovery.probed(path, PROBE), launcher=path)
    if release(found)[0] != oldest[0] or release(found) < oldest:
        raise Unavailable(f"it is Python {found.version}, not {oldest[0]}.{oldest[1]} or later")
    return found


def _plan(job: Job) -> Plan:
    python = with_packages(job.interpreter, job.packages)
    if job.hides_source and b"coding" in job.code:  # Python would read such a file twice
        return Plan(python.command("-B", *job.flags, "-c", READING_ONCE, job.entry))
    serving = ("-B", *job.flags, str(DRIVERS / "python/entry.py"), str(job.entry))
    # Without LD_BIND_NOW, each fork would look up the same symbols.
    driver, forking = (
        python.command(*serving, way).with_variables(LD_BIND_NOW="1") for way in ("shared", "fork")
    )
    return Plan(
        process=python.command("-Bu" if job.is_endless else "-B", *job.flags, job.entry),
        program_drivers=() if job.flags else (driver, forking),
        function_driver=driver,
    )


def _hints(symptoms: Symptoms) -> Iterator[str]:
    if "Missing parentheses in call" in symptoms.message:
        yield "if it is Python 2, give --language python2"
    if "Non-UTF-8 code" in symptoms.message:
        yield "an entry that is not UTF-8 needs a first line such as #coding:L1"
    missing = re.search(r"No module named '?(\w+)", symptoms.message)
    if missing and missing[1] not in sys.stdlib_module_names:
        yield f"an entry gets the standard library alone; for more, give --with {missing[1]}"


def _escaped(text: str) -> str:
    return '"' + text.encode("unicode_escape").decode().replace('"', '\\"') + '"'


NOTATION = Notation(
    text=_escaped,
    data=lambda data: "b" + _escaped(data.decode("latin-1")),
    integer=lambda number: str(number) if number.bit_length() < 2000 else hex(number),
    true="True",
    false="False",
    null="None",
    nan='float("nan")',
)
NOTATION2 = replace(
    NOTATION,
    text=lambda text: _escaped(text.encode(errors="surrogatepass").decode("latin-1")),
    data=lambda data: f"bytearray({_escaped(data.decode('latin-1'))})",
)

PYTHON = Language(
    id="python",
    name="Python 3",
    extensions=(".py",),
    commands=(own_interpreter().path,),
    homepage="https://www.python.org/downloads/",
    example="a,b,c=map(int,input().split());d=21-a-b;print((d<10)*(52-4*d-(a>d)-(b>d)-(c>d)))",
    ato=Hosting("python", "3.13", packages=("numpy", "sympy", "scipy", "PIL", "chess", "regex")),
    tio=Hosting("python38pr", "3.8", {"python3": "", **OTHERS}),
    stop_after=lambda code, characters: (stopping(characters), ""),
    engines=(ON_CODE_GOLF, IN_ARC),
    describe=partial(_describe, OLDEST),
    plan=_plan,
    aliases=("py", "py3", "python3"),
    wrap=partial(wrap, NOTATION),
    notation=NOTATION,
    hints=_hints,
    plain_flags=PLAIN_FLAGS,
    out_of_memory=OUT_OF_MEMORY,
    reads_stdin=READS_STDIN,
    takes_packages=True,
    has_big_integers=True,
    major_parts=2,
)

PYTHON2 = replace(
    PYTHON,
    id="python2",
    name="Python 2",
    extensions=(".py", ".py2"),
    commands=("python2.7", "python2"),
    homepage="https://www.python.org/downloads/release/python-2718/",
    example="a,b,c=input();d=21-a-b;print(d<10)*(52-4*d-(a>d)-(b>d)-(c>d))",
    ato=Hosting("python2", "2.7"),
    tio=Hosting("python2", "2.7", OTHERS2),
    engines=(),
    describe=partial(_describe, (2, 7)),
    aliases=("py2",),
    wrap=partial(wrap, NOTATION2),
    notation=NOTATION2,
    plain_flags=PLAIN_FLAGS + "|-Q(new|old)|-[3tU]",
    major_parts=1,
)


def _installed_paths() -> Iterator[str]:
    home = Path(os.path.expanduser("~"))
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    pyenv = Path(os.environ.get("PYENV_ROOT") or home / ".pyenv")
    uv = Path(os.environ.get("UV_PYTHON_INSTALL_DIR") or data / "uv/python")
    yield from PYTHON.commands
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
            found.append(discovery.started(PYTHON, path))
    return found


def choices_in(listed: str) -> list[str]:
    """The versions or paths in `3.8,3.13`; for `all`, each minor version."""
    if listed == "all":
        minors = sorted({release(found)[:2] for found in _installed()})
        return [f"{major}.{minor}" for major, minor in minors]
    if not (choices := list(filter(None, dict.fromkeys(map(str.strip, listed.split(",")))))):
        raise GolfError("--python needs versions or paths, such as 3.8,3.13, or all")
    return choices


@cache
def chosen(choice: str) -> Interpreter:
    if re.fullmatch(r"\d+(\.\d+)*", choice):
        for found in _installed():
            if f"{found.version}.".startswith(f"{choice}."):
                return found
        places = "on PATH or among pyenv's and uv's"
        raise Unavailable(f"no Python {choice} {places} (3.6 and later are used)")
    try:
        return discovery.started(PYTHON, os.path.abspath(shutil.which(choice) or choice))
    except Unavailable as error:
        raise Unavailable(f"{choice} does not start: {error}") from error
