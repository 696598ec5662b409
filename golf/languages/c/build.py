"""Compiling an entry: as a program, or with the driver for its function."""

import re
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from golf.errors import Refused, Unavailable
from golf.languages.c import fitting
from golf.languages.c.callers import Caller, handle_of, source_of
from golf.languages.c.definitions import CDefinition, entry_points, functions_in, macros_in
from golf.languages.commands import output_of_build
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.wire import NO_ARGUMENTS, Pattern, Signature
from golf.sandbox import Command
from golf.verdict import Verdict

KEEP_LIBRARIES = "-Wl,--no-as-needed"  # Apple's linker refuses this option, and needs none
SOURCES = driver_of("c")
WITH_CALLS = ("-include", SOURCES / "calls.h")
KEEP_NAMES_PRIVATE = "-fwhole-program"  # or a function called `read` would be the driver's too
FROM_STDIN = ("-x", "c", "-", "-x", "none")
DOES_ITS_OWN_IO = rb"get|scanf|read|print|put|write"
INNER_ARRAY_SIZE = rb"(?<=[])])\[[^][]+\]"  # the [n] in a[][n] or (*a)[n]
FAULTY_CALLER = r"(?m)^caller:(\d+):.* error: "

_objects: dict[tuple[str, ...], bytes] = {}  # of our own files, which are compiled once in a run


def plan(job: Job) -> Plan:
    """Build the entry. Raise Refused if it does not compile, or Unavailable if nothing does."""
    try:
        return _entry_plan(job)
    except Refused as refusal:
        if refusal.verdict == Verdict.ERROR:
            _check_gcc_works(job)
        raise


def program_from_stdin(job: Job, *objects: Path) -> Plan:
    """Build a program with no file's name, by which it could include itself."""
    return Plan(_linked(job, *objects, *FROM_STDIN, stdin=job.code))


def gcc(job: Job, *arguments: str | Path) -> Command:
    """Return gcc's command. The entry's flags come last, as a library serves what precedes it."""
    implied = job.language.flags.implied
    if sys.platform == "darwin":
        implied = tuple(flag for flag in implied if flag != KEEP_LIBRARIES)
    return job.interpreter.command(*implied, *arguments, *job.flags)


def compiled_apart(job: Job, name: str) -> Path:
    """Compile one of our own files beside the entry, and return the object file.

    It does not get the entry's flags, since a -D could rename anything in it.
    """
    product = job.entry.with_name(name).with_suffix(".o")
    machine = [flag for flag in job.flags if flag == "-m32"]
    arguments = ("-std=gnu17", "-c", str(SOURCES / name), *machine)
    key = (job.interpreter.path, *arguments)
    if key in _objects:
        product.write_bytes(_objects[key])
    else:
        job.build(job.interpreter.command(*arguments, "-o", product))
        _objects[key] = product.read_bytes()
    return product


def _linked(job: Job, *arguments: str | Path, stdin: bytes = b"") -> Command:
    """Have gcc make an executable of these, and return the command that runs it."""
    program = job.entry.with_suffix("")
    job.build(replace(gcc(job, *arguments, "-o", program), stdin=stdin))
    return replace(job.interpreter, path=str(program)).command()


def _check_gcc_works(job: Job) -> None:
    """Raise Unavailable if gcc can build nothing here, for then no error is the entry's."""
    job.entry.write_text("#include <stdio.h>\nint main(void) {}")
    try:
        _linked(replace(job, flags=()), job.entry)
    except Refused as fault:
        raise Unavailable(f"gcc cannot build even an empty program here: {fault}") from fault


def _entry_plan(job: Job) -> Plan:
    if job.is_stand_alone:
        return _program_plan(job, *WITH_CALLS, job.entry, compiled_apart(job, "answers.c"))
    if job.hides_source:
        return program_from_stdin(job)
    compiled = job.entry.with_suffix(".o")
    functions = _compile_and_list(job, compiled)
    if any(function.name == "main" for function in functions):
        return _program_plan(job, compiled)
    if not functions:
        with suppress(Refused):  # main may be an array of machine code
            return _program_plan(job, compiled)
    may_have_macros = not functions or b"#" in job.code or job.flags
    definitions = [*_macros(job), *functions] if may_have_macros else functions
    return _function_plan(job, definitions) if definitions else Plan()


def _program_plan(job: Job, *arguments: str | Path) -> Plan:
    if job.is_endless:
        arguments += (compiled_apart(job, "unbuffered.c"),)
    return Plan(process=_linked(job, *arguments))


def _compile_and_list(job: Job, compiled: Path) -> list[CDefinition]:
    """Compile the entry to this object file, and return the functions that it defines."""
    listing = job.entry.with_name("functions")
    try:
        job.build(gcc(job, "-aux-info", listing, "-c", job.entry, "-o", compiled))
    except Refused as refusal:
        if "internal compiler error" not in str(refusal):
            raise
        # gcc 15 cannot list a parameter such as a[][n], so it lists a copy with fixed sizes.
        job.build(gcc(job, "-c", job.entry, "-o", compiled))
        copy = job.entry.with_name("fixed-entry.c")
        copy.write_bytes(re.sub(INNER_ARRAY_SIZE, b"[1]", job.code))
        job.build(gcc(job, "-aux-info", listing, "-fsyntax-only", copy))
    return list(functions_in(listing.read_text(errors="replace")))


def _macros(job: Job) -> list[CDefinition]:
    listing = job.entry.with_name("macros")
    job.build(gcc(job, "-E", "-dD", job.entry, "-o", listing))
    return list(macros_in(listing.read_text(errors="replace")))


def _function_plan(job: Job, definitions: list[CDefinition]) -> Plan:
    """Link the entry with the driver, and with a caller for each way that it may be called."""
    candidates = _candidates(job, definitions)
    by_pattern = _callers_by_pattern(job, candidates)
    callers = _compilable(job, list(dict.fromkeys(chain(*by_pattern.values()))))
    if not callers:
        heading = _heading(candidates[0])
        raise Refused(Verdict.INVALID, f"{heading} cannot take this challenge's arguments")

    def signatures(pattern: Pattern) -> list[Signature]:
        return [caller.layout.signature for caller in by_pattern[pattern] if caller in callers]

    driver = compiled_apart(job, "functions.c")
    source = _with_callers(job, callers, handle_of(candidates))
    command = _linked(job, *WITH_CALLS, KEEP_NAMES_PRIVATE, driver, source)
    return Plan(function_driver=command, signatures=signatures)


def _candidates(job: Job, definitions: list[CDefinition]) -> list[CDefinition]:
    """Return the definitions that may be the entry's function, likeliest first."""
    for definition in reversed(definitions):
        if definition.name == job.interface.function:
            return [definition]
    return list(entry_points(definitions, job.code.decode("latin-1")))


def _callers_by_pattern(job: Job, candidates: list[CDefinition]) -> dict[Pattern, list[Caller]]:
    patterns = job.interface.patterns()
    answer = job.interface.answer()
    likeliest = candidates[0]
    callers: dict[Pattern, list[Caller]] = defaultdict(list)
    for definition in candidates:
        name = "" if definition is likeliest else definition.name
        for pattern, layouts in fitting.layouts_of(definition, patterns, answer).items():
            callers[pattern] += [Caller(definition, each._replace(name=name)) for each in layouts]
    if NO_ARGUMENTS not in patterns and re.search(DOES_ITS_OWN_IO, job.code):
        layouts = fitting.without_arguments(likeliest, answer)
        callers[NO_ARGUMENTS] += [Caller(likeliest, each) for each in layouts]
    return callers


def _compilable(job: Job, callers: list[Caller]) -> list[Caller]:
    """Return the callers that compile. Only the compiler can say which types a macro takes."""
    if not any(caller.definition.is_macro for caller in callers):
        return callers
    # Macros go last, since one that is no whole statement can spoil the lines after it.
    callers = sorted(callers, key=lambda caller: caller.definition.is_macro)
    source = _with_callers(job, callers, handle="")
    check = gcc(job, *WITH_CALLS, "-fsyntax-only", "-ftrack-macro-expansion=0", source)
    faulty_lines = set(map(int, re.findall(FAULTY_CALLER, output_of_build(job, check))))
    return [caller for line, caller in enumerate(callers, 1) if line not in faulty_lines]


def _with_callers(job: Job, callers: list[Caller], handle: str) -> Path:
    """Write a file that has the entry and then its callers, and return its path."""
    source = job.entry.with_name("callers.c")
    source.write_text(f'#include "{job.entry.name}"\n{source_of(callers, handle)}\n')
    return source


def _heading(definition: CDefinition) -> str:
    """Return `f(int, char*)` for such a function, or `f(_, _)` for a macro."""
    parameters = ", ".join(str(declared or "_") for declared in definition.parameters)
    return f"{definition.name}({parameters})"
