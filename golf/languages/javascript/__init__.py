"""JavaScript, in Node.js."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from golf.languages import probes
from golf.languages.footers import Demonstration
from golf.languages.javascript import footer
from golf.languages.javascript.footer import BIGINTS, DRIVER, NUMBERS
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.runtime import Runtime, Symptoms
from golf.languages.wire import Pattern, Signature
from golf.sandbox import Command
from golf.values import INTEGERS, Scalar

# Prints Node's version, its path, and the KiB of data that it starts with, where Linux tells that.
PROBE = """
console.log(process.versions.node + "\\n" + process.execPath)
try { console.log(/VmData:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status"))[1]) }
catch { console.log(0) }
"""
LEAST_OVERHEAD = 48 * 2**20  # bytes
# The drivers do the same with these as without.
HARMLESS_FLAGS = r"--harmony[a-z_-]*|--stack[-_]size=\d+|--no[-_](warnings|deprecation)"


class JavaScript(Runtime):
    def describe(self, path: str) -> Interpreter:
        version, executable, kibibytes = probes.output_of([path, "-e", PROBE]).splitlines()
        return Interpreter(
            executable,
            version,
            probes.own_files(executable),
            # Node 24 sets half a gigabyte aside for compiled code, and the limit on data counts it.
            overhead=max(int(kibibytes) * 1024, LEAST_OVERHEAD),
        )

    def plan(self, job: Job) -> Plan:
        node = job.interpreter
        engine = job.entry.with_name("engine.cjs")
        engine.write_text(job.language.engines[job.engine].header if job.engine else "")
        preloading = [f"--require={engine}"]
        if job.is_endless:
            preloading.append(f"--require={DRIVER / 'output.js'}")

        harmless = [flag for flag in job.flags if re.fullmatch(HARMLESS_FLAGS, flag)]
        functions = node.command(*harmless, DRIVER / "functions.js", job.entry, engine)
        programs: tuple[Command, ...] = ()
        if len(harmless) == len(job.flags):
            programs = (node.command(*harmless, DRIVER / "programs.js", job.entry, engine),)
        else:  # a driver can still find the function, but real processes must make the calls
            functions = functions.with_variables(GOLF_ONLY_DEFINE="1")
        return Plan(
            process=node.command(*preloading, *job.flags, job.entry),
            program_drivers=programs,
            function_driver=functions,
            signatures=_signatures,
            rare_types=(BIGINTS.types,),
        )

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return footer.wrap(shown)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        missing = re.search(r"ReferenceError: (\w) is not defined", symptoms.message)
        if not missing:
            return
        name = missing[1]
        called_in_a_function = rf"(?s)=>.*\b{name}[(`]"
        if re.search(called_in_a_function.encode(), symptoms.code):
            yield f"a function that calls itself needs its name, which counts: begin with {name}="


def _signatures(pattern: Pattern) -> Sequence[Signature]:
    has_integers = any(each.scalar in (*INTEGERS, Scalar.MIXED) for each in chain(*pattern))
    return (NUMBERS, BIGINTS) if has_integers else (NUMBERS,)
