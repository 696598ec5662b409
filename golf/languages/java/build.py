"""Compiling an entry, and planning from what the compiler found in it.

Our own classes in driver/, the *tools*, run the compiler. They are compiled once for each JDK and
kept in the user's cache. With them is an *archive* of the compiler's classes, from which the JVM
loads those so much faster that it halves the time to compile.
"""

import json
import logging
import re
import shutil
import tempfile
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from golf.cache import cache_folder, digest, fill_unless_sealed, writable
from golf.errors import Refused, Unavailable
from golf.languages import probes
from golf.languages.java.footer import END_OF_CODE, Callee
from golf.languages.java.parameters import BEFORE_THE_RARE, Parameters, widened
from golf.languages.java.source import split_imports
from golf.languages.language import CODE_GOLF
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.wire import NO_ARGUMENTS, Fact
from golf.sandbox import Command
from golf.verdict import Verdict

SOURCES = tuple(driver_of("java").glob("*.java"))
# The serial collector and the quick compiler start sooner, and need fewer threads.
OPTIONS = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms16m")
JAR = "tools.jar"
ARCHIVE = "compiler.jsa"
# A typical entry. The archive holds the classes that the compiler loads for it.
SAMPLE = 'n->{for(var c:(""+n).split(""))System.out.print(java.util.List.of(c).stream());}'

ENTRY_JAR = "entry.jar"
HEAP = "-Xmx512m"
SMALL_NURSERY = "-Xmn8m"  # so that an entry can have nearly all of the heap in one array
# These collections are in another order in each process, and reflection could reach them.
MAY_SEE_THE_SEED = rb"(?s)\b(Set|Map)\b.*\b(of|ofEntries|copyOf)\b|toUnmodifiable|invoke"
# A new class loader does not undo what these do.
NEEDS_A_PROCESS = rb"exit|readln|File|Path|Thread|Runtime|Process|Executor|Timer|parallel|Property"
UNICODE_ESCAPE = rb"\\u"  # with which any of those names may be written


class BuildReport(NamedTuple):
    """What Build.java has found in an entry. It may be a program, a function or neither."""

    program: list[str]  # the class that has its main, and then the first class in its file
    function: Callee | None
    compiled: list[str]  # the `types` with which the function compiles


_builds: dict[Hashable, tuple[BuildReport, bytes]] = {}  # each report and jar


def plan(job: Job) -> Plan:
    """Compile the entry, and return how to run it. Raise Refused if it does not compile."""
    tools = tools_for(job.interpreter.path, job.interpreter.version)
    readable = (*job.interpreter.readable, str(tools))
    job = replace(job, interpreter=replace(job.interpreter, readable=readable))
    parameters = Parameters(job.interface.patterns(), job.interface.answer())
    # To confirm a function, footer.py puts the judge's calls after its code, as data.
    code, has_calls, calls = job.code.rpartition(f"\n{END_OF_CODE}\n".encode())
    if job.is_stand_alone and has_calls:
        job.entry.write_bytes(code)
        _built(replace(job, code=code), tools, parameters.candidates())
        return _plan_for_calls(job, tools, calls)
    report = _built(job, tools, parameters.candidates())
    if report.program:
        return _program_plan(job, tools, *report.program)
    if not report.function:
        return Plan()
    signatures = partial(parameters.signatures, report.compiled)
    if not any(map(signatures, [*parameters.patterns, NO_ARGUMENTS])):
        raise Refused(Verdict.INVALID, "its parameters cannot take this challenge's arguments")
    return Plan(
        function_driver=_driver(job, tools, facts="", callee=report.function.handle),
        signatures=signatures,
        rare_types=widened(report.compiled),
    )


def _plan_for_calls(job: Job, tools: Path, calls: bytes) -> Plan:
    """Return the real process that makes these calls of a function."""
    file = job.entry.with_name("calls")
    file.write_bytes(calls)
    return Plan(_java(job, f"{_jar_of(job)}:{tools / JAR}", "golf.driver.Calls", file))


def _program_plan(job: Job, tools: Path, main_class: str, first_class: str) -> Plan:
    # code.golf runs `java code.java`, which starts the first class even if it has no main.
    started = first_class if job.engine == CODE_GOLF else main_class
    process = _java(job, _jar_of(job), started)
    if re.search(NEEDS_A_PROCESS, job.code) or re.search(UNICODE_ESCAPE, job.code):
        return Plan(process)
    facts = [Fact.PARALLEL]
    if re.search(MAY_SEE_THE_SEED, job.code):
        facts.append(Fact.SEEDED)
    return Plan(process, program_drivers=(_driver(job, tools, " ".join(facts), started),))


def _driver(job: Job, tools: Path, facts: str, callee: str) -> Command:
    """Return the driver's command. `callee` is a program's class, or a function's handle."""
    return _java(job, tools / JAR, "golf.driver.Driver", _jar_of(job), facts, callee)


def _java(job: Job, class_path: str | Path, main_class: str, *arguments: str | Path) -> Command:
    options = (*OPTIONS, HEAP, SMALL_NURSERY, *job.flags)
    return job.interpreter.command(*options, "-cp", class_path, main_class, *arguments)


def _jar_of(job: Job) -> Path:
    return job.entry.with_name(ENTRY_JAR)


def _built(job: Job, tools: Path, candidates: list[str]) -> BuildReport:
    """Leave the entry's jar beside it, and return the report. The same code is compiled once."""
    key = (tools, job.code, job.flags, job.interface.function, *candidates)
    if key not in _builds:
        report = _compile(job, tools, candidates)
        _builds[key] = report, _jar_of(job).read_bytes()
    report, classes = _builds[key]
    _jar_of(job).write_bytes(classes)
    return report


def _compile(job: Job, tools: Path, candidates: list[str]) -> BuildReport:
    """Run Build.java, which describes the files and the arguments that it takes."""
    folder = job.entry.parent
    imports, members = split_imports(job.code)
    (folder / "members").write_text(members, "utf-8")
    (folder / "candidates").write_text("".join(f"{types}\n" for types in candidates))
    options = ["-implicit:none", "-classpath", str(folder)]  # and not our classes
    if "--enable-preview" in job.flags:
        release = re.split("[-.]", job.interpreter.version)[0]
        options += ("--enable-preview", "--release", release)
    arguments = (str(job.entry), imports, job.interface.function, *options)
    job.build(job.interpreter.command(HEAP, *build_arguments(tools), *arguments))
    program, function, compiled = json.loads((folder / "report").read_text())
    return BuildReport(program, Callee(*function) if function else None, compiled)


def build_arguments(tools: Path, archiving: str = "SharedArchiveFile") -> tuple[str, ...]:
    """Return the arguments that start Build.java. A JDK may ignore the archive."""
    sharing = ("-XX:+IgnoreUnrecognizedVMOptions", f"-XX:{archiving}={tools / ARCHIVE}")
    return (*OPTIONS, *sharing, "-Xlog:disable", "-cp", str(tools / JAR), "golf.driver.Build")


@cache
def tools_for(java: str, version: str) -> Path:
    """Return the folder with our classes and the archive for this JDK, and fill it if need be."""
    tools = writable(cache_folder()) / f"java-{digest(SOURCES, java, version)}"
    fill_unless_sealed(tools, lambda: _make(tools, java))
    return tools


def _make(tools: Path, java: str) -> None:
    """Compile our classes, and make the archive. They are our own, so they need no sandbox."""
    logging.getLogger(__name__).info("compiling the tools for Java into %s", tools)
    tools.mkdir(exist_ok=True)
    javac = [str(Path(java).with_name("javac")), *(f"-J{option}" for option in OPTIONS)]
    with tempfile.TemporaryDirectory() as folder:
        probes.output_of([*javac, "-XDstringConcat=inline", "-d", folder, *map(str, SOURCES)])
        zipped = shutil.make_archive(str(tools / JAR), "zip", folder)
        Path(zipped).rename(tools / JAR)
        _make_archive(tools, java, Path(folder))


def _make_archive(tools: Path, java: str, folder: Path) -> None:
    """Compile the sample in the folder, and have the JVM keep the classes that it loaded."""
    entry = folder / "entry.java"
    entry.write_text(SAMPLE)
    (folder / "members").write_text(SAMPLE)
    (folder / "candidates").write_text(f"int\n{BEFORE_THE_RARE}")
    archiving = build_arguments(tools, "ArchiveClassesAtExit")
    imports = wanted_name = ""
    with suppress(Unavailable):  # some JDKs cannot make an archive, and are only slower
        probes.output_of([java, *archiving, str(entry), imports, wanted_name])
