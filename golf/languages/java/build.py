"""Compiling an entry, and planning from what the compiler found in it.

Our own classes do that. They are compiled once for each JDK and kept in the user's cache, with an
archive of the compiler's loaded classes, which halves the time to compile.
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
from typing import Any

from golf.cache import cache_folder, digest, fill_unless_sealed, writable
from golf.errors import Refused, Unavailable
from golf.languages import probes
from golf.languages.java.parameters import Parameters, widened
from golf.languages.java.wrapping import END_OF_CODE, Callee, split_imports
from golf.languages.language import CODE_GOLF
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.wire import NO_ARGUMENTS, Fact
from golf.verdict import Verdict

SOURCES = tuple(driver_of("java").glob("*.java"))
# The serial collector and the quick compiler start sooner, and need fewer threads.
OPTIONS = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms16m")
JAR, ARCHIVE = "tools.jar", "compiler.jsa"
# It takes the compiler down the usual paths, so that the archive holds their classes.
SAMPLE = 'n->{for(var c:(""+n).split(""))System.out.print(java.util.List.of(c).stream());}'

ENTRY_JAR = "entry.jar"
# One generation's worth of heap, so that an entry can have nearly all of the limit in one array.
HEAP = ("-Xmx512m", "-Xmn8m")
# These collections are in another order in each process, and reflection could reach them.
MAY_SEE_THE_SEED = rb"(?s)\b(Set|Map)\b.*\b(of|ofEntries|copyOf)\b|toUnmodifiable|invoke"
# A new class loader does not undo what these do.
NEEDS_A_PROCESS = rb"exit|readln|File|Path|Thread|Runtime|Process|Executor|Timer|parallel|Property"
UNICODE_ESCAPE = rb"\\u"  # with which any of those names may be written

_builds: dict[Hashable, tuple[Any, bytes]] = {}  # each report and jar


def build_arguments(tools: Path, archiving: str = "SharedArchiveFile") -> tuple[str, ...]:
    """A JDK that cannot use the archive does without."""
    sharing = ("-XX:+IgnoreUnrecognizedVMOptions", f"-XX:{archiving}={tools / ARCHIVE}")
    return (*OPTIONS, *sharing, "-Xlog:disable", "-cp", str(tools / JAR), "golf.driver.Build")


def _make(tools: Path, java: str) -> None:
    """These are our own files, so they need no sandbox."""
    logging.getLogger(__name__).info("compiling the tools for Java into %s", tools)
    tools.mkdir(exist_ok=True)
    javac = [str(Path(java).with_name("javac")), *(f"-J{option}" for option in OPTIONS)]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        probes.output_of([*javac, "-XDstringConcat=inline", "-d", folder, *map(str, SOURCES)])
        Path(shutil.make_archive(str(tools / JAR), "zip", work)).rename(tools / JAR)
        for name, text in ("entry.java", SAMPLE), ("members", SAMPLE), ("candidates", "int\nelse"):
            (work / name).write_text(text)
        archiving = build_arguments(tools, "ArchiveClassesAtExit")
        with suppress(Unavailable):  # some JDKs cannot make an archive, and are only slower
            probes.output_of([java, *archiving, str(work / "entry.java"), "", ""])


@cache
def tools_for(java: str, version: str) -> Path:
    """The folder that holds them."""
    tools = writable(cache_folder()) / f"java-{digest(SOURCES, java, version)}"
    fill_unless_sealed(tools, lambda: _make(tools, java))
    return tools


def _built(job: Job, tools: Path, candidates: list[str]) -> Any:
    """Leaves the entry's jar beside it, and gives the report that Build.java describes."""
    beside = job.entry.with_name
    key = (tools, job.code, job.flags, job.interface.function, *candidates)
    if key not in _builds:
        imports, members = split_imports(job.code)
        beside("members").write_text(members, "utf-8")
        beside("candidates").write_text("".join(f"{types}\n" for types in candidates))
        options = ["-implicit:none", "-classpath", str(job.entry.parent)]  # and not our classes
        if "--enable-preview" in job.flags:
            release = re.split("[-.]", job.interpreter.version)[0]
            options += ("--enable-preview", "--release", release)
        arguments = (str(job.entry), imports, job.interface.function, *options)
        job.build(job.interpreter.command(HEAP[0], *build_arguments(tools), *arguments))
        _builds[key] = json.loads(beside("report").read_text()), beside(ENTRY_JAR).read_bytes()
    report, classes = _builds[key]
    beside(ENTRY_JAR).write_bytes(classes)
    return report


def plan(job: Job) -> Plan:
    tools = tools_for(job.interpreter.path, job.interpreter.version)
    java = replace(job.interpreter, readable=(*job.interpreter.readable, str(tools)))
    job, jar = replace(job, interpreter=java), job.entry.with_name(ENTRY_JAR)
    run = partial(java.command, *OPTIONS, *HEAP, *job.flags, "-cp")
    parameters = Parameters(job.interface.patterns(), job.interface.answer())
    code, has_calls, calls = job.code.rpartition(f"\n{END_OF_CODE}\n".encode())
    if job.is_stand_alone and has_calls:
        job.entry.write_bytes(code)
        jar.with_name("calls").write_bytes(calls)
        _built(replace(job, code=code), tools, parameters.candidates())
        return Plan(run(f"{jar}:{tools / JAR}", "golf.driver.Calls", jar.with_name("calls")))
    program, function, compiled = _built(job, tools, parameters.candidates())
    seeded = Fact.SEEDED if re.search(MAY_SEE_THE_SEED, job.code) else ""
    driver = partial(run, tools / JAR, "golf.driver.Driver", jar)
    if program:
        main_class, first_class = program
        # code.golf runs `java code.java`, which starts the first class even if it has no main.
        main = first_class if job.engine == CODE_GOLF else main_class
        quickly = driver(f"{Fact.PARALLEL} {seeded}", main)
        needs_a_process = re.search(NEEDS_A_PROCESS + b"|" + UNICODE_ESCAPE, job.code)
        return Plan(run(jar, main), () if needs_a_process else (quickly,))
    if not function:
        return Plan()
    signatures = partial(parameters.signatures, compiled)
    if not any(map(signatures, [*parameters.patterns, NO_ARGUMENTS])):
        raise Refused(Verdict.INVALID, "its parameters cannot take this challenge's arguments")
    return Plan(None, (), driver("", Callee(*function).handle), signatures, widened(compiled))
