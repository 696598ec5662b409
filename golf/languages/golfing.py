"""Jelly, Pyth and 05AB1E. Each evaluates its host language, so it can be asked where it lives."""

import json
import os
import re
import shlex
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from golf.errors import Unavailable
from golf.languages import discovery, python
from golf.languages.plan import DRIVERS, Interpreter, Job, Plan
from golf.languages.python.footer import stopping
from golf.languages.python.packages import with_packages
from golf.languages.record import CODE_GOLF, Difference, Engine, Hosting, Language, Symptoms
from golf.source.scoring import CodePage

HOSTED_DRIVER = DRIVERS / "python/hosted.py"
DESCRIBE_SCRIPT = DRIVERS / "python/describe.py"
DESCRIBE_HOST = "exec(open(__import__('os').environ['GOLF_SCRIPT']).read(),{})"
RUN_SCRIPT = DRIVERS / "run_script.abe"
JELLY_ALIASES = "\nụṿ"  # the interpreter reads these as ¶, § and Ä
# Pyth that runs Python, uses files, or makes a set, whose order depends on the hash seed.
PYTH_NEEDS_A_FORK = rb"[$']|\.[vw{|]"
# Elixir that stands between the interpreter and its streams, and counts what is printed.
ELIXIR_STOPPING = (
    "io=Process.group_leader();Process.group_leader(self(),spawn(fn->"
    "Enum.reduce(Stream.cycle([0]),%d,fn _,left->receive do {:io_request,from,tag,request}->"
    "send(from,{:io_reply,tag,:io.request(io,request)});"
    "case request do {:put_chars,_,text}->left-:string.length(text);_->left end"
    "|>case do left when left>0->left;_->System.halt() end end end) end));0"
)


def _python_hosted(script_name: str, probe: tuple[str, ...], path: str) -> Interpreter:
    """`path` is a launcher, the interpreter's script, or the folder of its source."""
    environment = {"GOLF_SCRIPT": str(DESCRIBE_SCRIPT), "PYTHONDONTWRITEBYTECODE": "1"}
    script = Path(path, script_name) if os.path.isdir(path) else Path(path)
    if not script.is_file():
        raise Unavailable(f"there is no file {script}")
    try:
        report = discovery.output_of([str(script), *probe], environment)
    except Unavailable:
        with script.open("rb") as file:
            if script.suffix != ".py" and not file.readline().startswith(b"#!python"):
                raise
        environment["PYTHONPATH"] = str(script.resolve().parent.parent)
        own = python.own_interpreter().path
        report = discovery.output_of([own, str(script), *probe], environment)
    facts = json.loads(report.splitlines()[0])
    home = Path(facts["home"])
    host = python.base_python(facts["python"], facts["prefix"], facts["version"])
    # Neither has a version number that it reports, so a checksum of its source tells copies apart.
    checksum = zlib.crc32(b"".join(file.read_bytes() for file in sorted(home.glob("*.py"))))
    return Interpreter(
        host,
        f"{checksum:08x} on Python {facts['version']}",
        (*discovery.own_files(host), facts["prefix"] + "/lib", str(home), *facts["path"]),
        {"PYTHONPATH": os.pathsep.join(dict.fromkeys(facts["path"]))},
        page=CodePage(facts["page"], JELLY_ALIASES) if facts["page"] else None,
        script=str(home / Path(script_name).name),
    )


def _hosted_plan(job: Job, name: str, options: Sequence[str], needs_fork: bool = False) -> Plan:
    host = with_packages(job.interpreter)
    run = (host.script, *options, str(job.entry))
    isolations = ("fork",) if needs_fork else ("shared", "fork")
    drivers = (host.command("-B", HOSTED_DRIVER, name, way, *run) for way in isolations)
    return Plan(host.command("-Bu" if job.is_endless else "-B", *run), tuple(drivers))


def _plan_jelly(job: Job) -> Plan:
    options = "fu" + "".join(job.flags).replace("-", "")
    return _hosted_plan(job, "jelly", [options])


def _jelly_caveats(program: bytes, flags: Sequence[str]) -> Iterator[str]:
    if JELLY.unplain_flags(flags):
        yield "runs Jelly without flags"


def _jelly_stop_after(code: bytes, characters: int) -> tuple[str, str]:
    """A new main link, which calls the old. `Ñ` there meant the first link, and still gets it."""
    return "", f"1Ŀ\n“{stopping(characters)}”ŒVṛ-1£"


def _plan_pyth(job: Job) -> Plan:
    # Safe mode, -s, takes builtins away from the whole process.
    is_safe_mode = any("s" in flag for flag in job.flags)
    needs_fork = is_safe_mode or bool(re.search(PYTH_NEEDS_A_FORK, job.code))
    return _hosted_plan(job, "pyth", job.flags, needs_fork)


def _pyth_hints(symptoms: Symptoms) -> Iterator[str]:
    try:
        text = symptoms.code.decode()
    except UnicodeError:
        return
    if not text.isascii():
        converting = "convert it with iconv -f UTF-8 -t ISO-8859-1"
        advice = converting if max(text) <= "\xff" else "copy its bytes from a hex dump"
        yield f"it is saved as UTF-8, and Pyth reads each byte as a Latin-1 character; {advice}"


def _describe_05ab1e(path: str) -> Interpreter:
    path = os.path.join(path, "osabie") if os.path.isdir(path) else path
    script = {"GOLF_SCRIPT": str(DRIVERS / "describe.exs")}
    report = discovery.output_of([path, str(RUN_SCRIPT)], script)
    version, page, launchers, files = report.splitlines()[:4]
    folders = dict.fromkeys(os.path.dirname(launcher) for launcher in launchers.split("\t"))
    environment = {
        "PATH": os.pathsep.join([*folders, "/usr/bin", "/bin"]),
        # A thread for every core of a large machine would use up the memory limit.
        "ERL_FLAGS": "+S 2:2 +SDcpu 2 +SDio 2",
        "ERL_CRASH_DUMP_SECONDS": "0",
    }
    readable = (path, *launchers.split("\t"), *files.split("\t"))
    characters = bytes.fromhex(page).decode()
    return Interpreter(path, version.strip(), readable, environment, 2**27, CodePage(characters))


def _plan_05ab1e(job: Job) -> Plan:
    osabie = job.interpreter
    # Flags go last, because --no-lazy takes the next word as its value.
    process = osabie.command(job.entry, *job.flags)
    driver = osabie.command(RUN_SCRIPT).with_variables(
        GOLF_SCRIPT=str(DRIVERS / "driver.exs"),
        GOLF_ENTRY=str(job.entry),
        GOLF_FLAGS=shlex.join(job.flags),
    )
    return Plan(process, (driver,))


def _plan_05ab1e_for_code_golf(job: Job) -> Plan:
    return Plan(job.interpreter.command(job.entry), argument_terminator="\n")


OSABIE_ON_CODE_GOLF = Engine(
    CODE_GOLF,
    CODE_GOLF,
    plan=_plan_05ab1e_for_code_golf,
    differences=(Difference("gives Elixir few modules, and no other programs", code=r"\.E"),),
)


def _05ab1e_error_in(stderr: str) -> str:
    raised = re.search(r"(?m)^\*\* \(.*", stderr)
    return raised[0].strip() if raised else ""


def _05ab1e_hints(symptoms: Symptoms) -> Iterator[str]:
    if {"-c", "--osabie"} & set(symptoms.flags.split()):
        yield "leave out --osabie: a file in either encoding reaches the interpreter as UTF-8"


JELLY = Language(
    id="jelly",
    name="Jelly",
    extensions=(".jelly",),
    commands=("jelly",),
    homepage="https://github.com/DennisMitchell/jellylanguage",
    example="13R«⁵ẋ4œ-³+³ṖS¤>21S",
    ato=Hosting("jelly", caveats=_jelly_caveats),
    tio=Hosting("jelly", caveats=_jelly_caveats),
    prints_singletons_bare=True,
    describe=partial(_python_hosted, "jelly/__main__.py", ("eu", "", DESCRIBE_HOST)),
    plan=_plan_jelly,
    stop_after=_jelly_stop_after,
    plain_flags="-?[fnu]{1,3}",
    out_of_memory=python.OUT_OF_MEMORY,
    comment=b"",
    has_code_page=True,
    has_big_integers=True,
    start_seconds=0.3,
)

PYTH = Language(
    id="pyth",
    name="Pyth",
    extensions=(".pyth",),
    commands=("pyth", "pyth.py"),
    homepage="https://github.com/isaacg1/pyth",
    example="lf>+TsPQ21.-*4+ST*3]TQ",
    ato=Hosting("pyth"),
    tio=Hosting("pyth", encoding="latin-1"),
    describe=partial(_python_hosted, "pyth.py", ("-c", f"${DESCRIBE_HOST}$")),
    plan=_plan_pyth,
    hints=_pyth_hints,
    plain_flags="-[dmMns]{1,5}|--(debug|multiline|newline|no-memoization|safe)",
    out_of_memory=python.OUT_OF_MEMORY,
    comment=b"",
    takes_arguments=False,
    has_big_integers=True,
    start_seconds=0.5,
)

OSABIE = Language(
    id="05ab1e",
    name="05AB1E",
    extensions=(".05ab1e", ".abe"),
    commands=("osabie", "05ab1e"),
    homepage="https://github.com/Adriandmen/05AB1E",
    example="¨O©11›®4*32-I®+21›O-*",  # noqa: RUF001
    ato=Hosting("05ab1e", flags_field="arguments"),
    tio=Hosting("osabie", relatives={"05ab1e": "the legacy 05AB1E"}, flags_field="arguments"),
    error_in=_05ab1e_error_in,
    aliases=("osabie", "abe"),
    describe=_describe_05ab1e,
    plan=_plan_05ab1e,
    engines=(OSABIE_ON_CODE_GOLF,),
    stop_after=lambda code, characters: (f'"{ELIXIR_STOPPING % characters}".E\\', ""),
    hints=_05ab1e_hints,
    plain_flags="-[cdst]|--(debug(-stack|-local-env|-global-env)?|no-lazy|osabie|safe|time)",
    out_of_memory=r"(?m)^\w+_alloc: Cannot (re)?allocate \d+ bytes",
    is_truthy=lambda value: value in (1, "1"),
    comment=b"",
    has_code_page=True,
    takes_arguments=False,
    has_big_integers=True,
    start_seconds=1.5,
)
