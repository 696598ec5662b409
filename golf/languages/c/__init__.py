"""C, as golfers write it for gcc: with implicit int, no headers and no optimisation.

build.py compiles an entry, and for a function it takes these steps:

1. definitions.py reads the entry's functions and macros from what gcc lists.
2. fitting.py finds each *layout*, which is a way to fill the parameters from a case's arguments.
3. callers.py writes a function in C for each layout. Those are linked with driver/functions.c.

footer.py writes a `main` that makes the same calls, for a link or for a real process.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from golf.errors import Unavailable
from golf.languages import probes
from golf.languages.c import build, bundles, code_golf, footer
from golf.languages.footers import Demonstration
from golf.languages.language import CODE_GOLF
from golf.languages.plan import Bundle, Interpreter, Job, Plan
from golf.languages.runtime import Runtime, Symptoms
from golf.verdict import Verdict

OPTIMISING_FLAG = r"(?<!\S)-O(?!0)"
PATH_AND_VERSION = r"(?ms)^COLLECT_GCC=(?P<path>[^\n]*).*^gcc version (?P<version>\S+)"  # by -v


class C(Runtime):
    def describe(self, path: str) -> Interpreter:
        return described_gcc(path)

    def plan(self, job: Job) -> Plan:
        return code_golf.plan(job) if job.engine == CODE_GOLF else build.plan(job)

    def plan_bundle(self, job: Job, bundle: Bundle) -> Plan:
        return bundles.plan(job, bundle)

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return footer.wrap(shown)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        is_optimised = re.search(OPTIMISING_FLAG, symptoms.flags)
        if symptoms.verdict == Verdict.WRONG and is_optimised and b"return" not in symptoms.code:
            yield "returning by assignment works only without -O"
        if "stack smashing" in symptoms.message:
            yield "it writes past a local array, which --flags=-fno-stack-protector may allow"


def described_gcc(path: str) -> Interpreter:
    """Return the gcc that this path runs. The path may be a launcher's, such as ccache's."""
    report = probes.output_of([path, "-v"], {"LANGUAGE": ""})
    found = re.search(PATH_AND_VERSION, report)
    if not found:
        raise Unavailable("it is not GNU gcc" + (", but clang" if "clang" in report else ""))
    gcc = Path(next(probes.on_path(found["path"]), path)).resolve()
    prefix = gcc.parent.parent
    toolchain = (prefix / "bin", prefix / "include", *prefix.glob("*-linux-*"))
    readable = (*probes.own_files(str(gcc)), *toolchain, "/usr/include", "/usr/local/include")
    return Interpreter(str(gcc), found["version"], tuple(map(str, readable)))
