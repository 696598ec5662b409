"""Compiling many versions of an entry as one file, for `golf shorten`.

Each version's global names are given a prefix of its own by the preprocessor. The compiler's
errors say which versions are at fault, and the file is compiled again without those.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from golf.languages.bundles import VersionsAtFault, is_balanced, plan_without_faulty
from golf.languages.c.build import KEEP_NAMES_PRIVATE, WITH_CALLS, compiled_apart, gcc
from golf.languages.c.callers import caller_in, calling_function, table_of
from golf.languages.c.layouts import Layout
from golf.languages.commands import output_of_build
from golf.languages.footers import main_function, outline
from golf.languages.plan import Bundle, Job, Plan

# A version's prefix is also the name of its file, so both the compiler and the linker show it.
AT_FAULT = re.compile(r"(?m)^golf_(\d+)_:[\d:]* (?:fatal )?error|in function .golf_(\d+)_")
QUICK_ERRORS = ("-fno-diagnostics-show-caret", "-ftrack-macro-expansion=0")
# The words that may stand outside all brackets, and are not names that the code defines.
NOT_OWN = re.compile(
    r"auto|char|const|double|enum|extern|float|inline|int|long|short|signed|sizeof|static|struct"
    r"|typedef|union|unsigned|void|volatile|asm|typeof|FILE|\w+_t|_[A-Z_]\w+"
)
CHOOSING_MAIN = """
int main(int count, char **arguments, char **environment) {
    int number = atoi(arguments[1]);
    arguments[1] = arguments[0];
    return golf_mains[number](count - 1, arguments + 1, environment);
}"""


def plan(job: Job, bundle: Bundle) -> Plan:
    """Build the versions that compile. Raise Refused if none does."""
    versions = {
        number: _version(number, code, bundle)
        for number, code in enumerate(bundle.codes)
        if is_balanced(code)
    }
    program = job.entry.with_suffix("")
    linking = gcc(job, *QUICK_ERRORS, *_other_inputs(job, bundle), job.entry, "-o", program)

    def build(candidates: Mapping[int, str]) -> Plan:
        job.entry.write_bytes(_source(candidates, bundle).encode("latin-1"))
        report = output_of_build(job, linking)
        if not program.exists():
            blamed = AT_FAULT.findall(report)
            raise VersionsAtFault({int(compiled or linked) for compiled, linked in blamed})
        command = replace(job.interpreter, path=str(program)).command()
        return Plan(function_driver=command) if bundle.function else Plan(process=command)

    return plan_without_faulty(versions, build)


def _other_inputs(job: Job, bundle: Bundle) -> list[str | Path]:
    """Return the options and the files of ours that the bundle is compiled with."""
    if bundle.function:
        return [*WITH_CALLS, KEEP_NAMES_PRIVATE, compiled_apart(job, "functions.c")]
    return [compiled_apart(job, "unbuffered.c")] if job.is_endless else []


def _source(versions: Mapping[int, str], bundle: Bundle) -> str:
    """Return the whole file: the versions, and then what chooses among them by number."""
    if bundle.function:
        choice = table_of({str(number): number for number in versions}, bundle.function)
    else:
        rows = ", ".join(f"[{number}] = golf_{number}_main" for number in versions)
        choice = f"int (*golf_mains[])() = {{{rows}}};{CHOOSING_MAIN}"
    return "\n".join([*versions.values(), '#line 1 "bundle"', choice])


def _version(number: int, code: bytes, bundle: Bundle) -> str:
    """Return one version's part of the file, in which its global names have a prefix."""
    text = code.decode("latin-1")
    prefix = f"golf_{number}_"
    top_level = outline(re.sub(rb"(?m)^#.*", b"", code))
    names = list(dict.fromkeys(_own_names(top_level)))
    macros = re.findall(r"#\s*define\s+([\w$]+)", text)
    if bundle.function:
        functions = re.findall(r"([\w$]+)\s*\(", top_level)
        use = _caller(number, [*macros, *functions], bundle)
    else:
        # If the version has no main, this makes the error its own, and not the table's.
        use = f"void *{prefix}has_a_main = {prefix}main;"
    return "\n".join(
        [
            *(f"#define {name} {prefix}{name}" for name in names),
            f'#line 1 "{prefix}"',
            text,
            use,
            *(f"#undef {name}" for name in (*names, *macros)),
        ]
    )


def _own_names(top_level: str) -> Iterator[str]:
    words = re.findall(r"(?<![\w$.])[A-Za-z_$][\w$]*", top_level)
    return (word for word in words if not NOT_OWN.fullmatch(word))


def _caller(number: int, functions: list[str], bundle: Bundle) -> str:
    """Return the function that calls a version as the entry was called, though by its own name."""
    caller = caller_in(bundle.function, Layout.parse(bundle.types))
    name = main_function(functions, wanted=caller.definition.name)
    renamed = caller._replace(definition=caller.definition._replace(name=name))
    return calling_function(renamed, number)
