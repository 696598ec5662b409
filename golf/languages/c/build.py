"""Compiling an entry: as a program, or with the driver for its function."""

import re
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from golf.errors import Refused, Unavailable
from golf.languages.c.callers import Caller, handle_of, source_of
from golf.languages.c.definitions import Routine, entry_points, functions_in, macros_in
from golf.languages.c.layouts import layouts_of, without_arguments
from golf.languages.commands import output_of_build
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.wire import Pattern
from golf.sandbox import Command
from golf.verdict import Verdict

KEEP_LIBRARIES = "-Wl,--no-as-needed"  # Apple's linker refuses this option, and needs none
SOURCES = driver_of("c")
WITH_CALLS = ("-include", SOURCES / "calls.h")
KEEP_NAMES_PRIVATE = "-fwhole-program"  # or a function called `read` would be the driver's too
FROM_STDIN = ("-x", "c", "-", "-x", "none")
DOES_ITS_OWN_IO = rb"get|scanf|read|print|put|write"

_products: dict[tuple[str, ...], bytes] = {}  # of our own files, which are compiled once in a run


def gcc(job: Job, *arguments: str | Path) -> Command:
    """The entry's flags come last, since a library serves only what precedes it."""
    implied = job.language.flags.implied
    if sys.platform == "darwin":
        implied = tuple(flag for flag in implied if flag != KEEP_LIBRARIES)
    return job.interpreter.command(*implied, *arguments, *job.flags)


def _linked(job: Job, *arguments: str | Path, stdin: bytes = b"") -> Command:
    program = job.entry.with_suffix("")
    job.build(replace(gcc(job, *arguments, "-o", program), stdin=stdin))
    return replace(job.interpreter, path=str(program)).command()


def compiled_apart(job: Job, name: str) -> Path:
    """One of our files, without the entry's flags, since a -D could rename anything in it."""
    product = job.entry.with_name(name).with_suffix(".o")
    machine = [flag for flag in job.flags if flag == "-m32"]
    arguments = ("-std=gnu17", "-c", str(SOURCES / name), *machine)
    key = (job.interpreter.path, *arguments)
    if key in _products:
        product.write_bytes(_products[key])
    else:
        job.build(job.interpreter.command(*arguments, "-o", product))
        _products[key] = product.read_bytes()
    return product


def _program_plan(job: Job, *arguments: str | Path) -> Plan:
    if job.is_endless:
        arguments += (compiled_apart(job, "unbuffered.c"),)
    return Plan(process=_linked(job, *arguments))


def program_from_stdin(job: Job, *objects: Path) -> Plan:
    """Compile it with no file's name, by which it could include itself."""
    return Plan(_linked(job, *objects, *FROM_STDIN, stdin=job.code))


def _functions(job: Job, compiled: Path) -> list[Routine]:
    """Compiles the entry as it lists them."""
    listing = job.entry.with_name("functions")
    try:
        job.build(gcc(job, "-aux-info", listing, "-c", job.entry, "-o", compiled))
    except Refused as refusal:
        if "internal compiler error" not in str(refusal):
            raise
        # gcc 15 cannot list a parameter such as a[][n], so it lists a copy with fixed sizes.
        job.build(gcc(job, "-c", job.entry, "-o", compiled))
        copy = job.entry.with_name("fixed-entry.c")
        copy.write_bytes(re.sub(rb"(?<=[])])\[[^][]+\]", b"[1]", job.code))
        job.build(gcc(job, "-aux-info", listing, "-fsyntax-only", copy))
    return list(functions_in(listing.read_text(errors="replace")))


def _offers(job: Job, candidates: list[Routine]) -> dict[Pattern, list[Caller]]:
    offers: dict[Pattern, list[Caller]] = defaultdict(list)
    patterns, answer = job.interface.patterns(), job.interface.answer()
    for definition in candidates:
        name = "" if definition is candidates[0] else definition.name
        for pattern, layouts in layouts_of(definition, patterns, answer).items():
            offers[pattern] += (Caller(definition, it._replace(name=name)) for it in layouts)
    if ((),) not in patterns and re.search(DOES_ITS_OWN_IO, job.code):  # it may need no arguments
        first = candidates[0]
        offers[(),] += (Caller(first, layout) for layout in without_arguments(first, answer))
    return offers


def _with_callers(job: Job, callers: list[Caller], handle: str) -> Path:
    source = job.entry.with_name("callers.c")
    source.write_text(f'#include "{job.entry.name}"\n{source_of(callers, handle)}\n')
    return source


def _compilable(job: Job, callers: list[Caller]) -> list[Caller]:
    """Only the compiler can say which types a macro takes."""
    source = _with_callers(job, callers, "")
    check = gcc(job, *WITH_CALLS, "-fsyntax-only", "-ftrack-macro-expansion=0", source)
    faulty = set(re.findall(r"(?m)^caller:(\d+):.* error: ", output_of_build(job, check)))
    return [caller for line, caller in enumerate(callers, 1) if str(line) not in faulty]


def _function_plan(job: Job, definitions: list[Routine]) -> Plan:
    named = [it for it in definitions if it.name == job.interface.function]
    candidates = named[-1:] or list(entry_points(definitions, job.code.decode("latin-1")))
    offers, handle = _offers(job, candidates), handle_of(candidates)
    # A macro that is no whole statement can spoil the lines after it.
    callers = sorted(dict.fromkeys(chain(*offers.values())), key=lambda c: c.definition.is_macro)
    if any(caller.definition.is_macro for caller in callers):
        callers = _compilable(job, callers)
    if callers:
        files = compiled_apart(job, "functions.c"), _with_callers(job, callers, handle)
        return Plan(
            function_driver=_linked(job, *WITH_CALLS, KEEP_NAMES_PRIVATE, *files),
            signatures=lambda types: [c.layout.signature for c in offers[types] if c in callers],
        )
    name, parameters, *_ = candidates[0]
    declared = ", ".join(str(parameter or "_") for parameter in parameters)
    raise Refused(Verdict.INVALID, f"{name}({declared}) cannot take this challenge's arguments")


def _entry_plan(job: Job) -> Plan:
    if job.is_stand_alone:
        return _program_plan(job, *WITH_CALLS, job.entry, compiled_apart(job, "answers.c"))
    if job.hides_source:
        return program_from_stdin(job)
    compiled = job.entry.with_suffix(".o")
    definitions = _functions(job, compiled)
    if any(definition.name == "main" for definition in definitions):
        return _program_plan(job, compiled)
    if not definitions:
        with suppress(Refused):  # main may be an array of machine code
            return _program_plan(job, compiled)
    if not definitions or b"#" in job.code or job.flags:
        listing = job.entry.with_name("macros")
        job.build(gcc(job, "-E", "-dD", job.entry, "-o", listing))
        definitions = [*macros_in(listing.read_text(errors="replace")), *definitions]
    return _function_plan(job, definitions) if definitions else Plan()


def plan(job: Job) -> Plan:
    try:
        return _entry_plan(job)
    except Refused as refusal:
        if refusal.verdict != Verdict.ERROR:
            raise
        job.entry.write_text("#include <stdio.h>\nint main(void) {}")
        try:  # the fault is the entry's only if gcc can build something here
            _linked(replace(job, flags=()), job.entry)
        except Refused as fault:
            raise Unavailable(f"gcc cannot build even an empty program here: {fault}") from fault
        raise
