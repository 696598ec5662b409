"""C, as gcc takes it: implicit int, no headers, no optimisation."""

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
        is_optimised = re.search(r"(?<!\S)-O(?!0)", symptoms.flags)
        if symptoms.verdict == Verdict.WRONG and is_optimised and b"return" not in symptoms.code:
            yield "returning by assignment works only without -O"
        if "stack smashing" in symptoms.message:
            yield "it writes past a local array, which --flags=-fno-stack-protector may allow"


def described_gcc(path: str) -> Interpreter:
    """gcc names its own file, which is how it is found behind ccache or another launcher."""
    report = probes.output_of([path, "-v"], {"LANGUAGE": ""})
    found = re.search(r"(?ms)^COLLECT_GCC=([^\n]*).*^gcc version (\S+)", report)
    if not found:
        raise Unavailable("it is not GNU gcc" + (", but clang" if "clang" in report else ""))
    gcc = Path(next(probes.on_path(found[1]), path)).resolve()
    prefix = gcc.parent.parent
    toolchain = (prefix / "bin", prefix / "include", *prefix.glob("*-linux-*"))
    readable = (*probes.own_files(str(gcc)), *toolchain, "/usr/include", "/usr/local/include")
    return Interpreter(str(gcc), found[2], tuple(map(str, readable)))
