"""Python 3 and Python 2."""

import re
import sys
from collections.abc import Iterator

from golf.languages.footers import Demonstration
from golf.languages.language import CODE_GOLF
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.posting import Posting
from golf.languages.python import footer, installed, sites
from golf.languages.python.installed import DRIVER
from golf.languages.python.packages import with_packages
from golf.languages.runtime import Runtime, Symptoms
from golf.sandbox import Command

# Runs the file that is its last argument. A quine's file can be read only once, so that the entry
# cannot simply print it.
READING_ONCE = "exec(compile(open(__import__('sys').argv.pop(), 'rb').read(), 'entry.py', 'exec'))"


class Python(Runtime):
    oldest = installed.OLDEST
    notation = footer.NOTATION

    def interpreter_names(self) -> list[str]:
        return list(self.language.interpreter.commands or [installed.own_interpreter().path])

    def describe(self, path: str) -> Interpreter:
        return installed.described(path, self.oldest)

    def plan(self, job: Job) -> Plan:
        if job.engine == CODE_GOLF:
            return sites.plan_for_code_golf(job)
        if job.engine == sites.ARC:
            return sites.plan_for_arc(job)
        return _usual_plan(job)

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return footer.wrap(self.notation, shown)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        if "Missing parentheses in call" in symptoms.message:
            yield "if it is Python 2, give --language python2"
        if "Non-UTF-8 code" in symptoms.message:
            yield "an entry that is not UTF-8 needs a first line such as #coding:L1"
        missing = re.search(r"No module named '?(\w+)", symptoms.message)
        if missing and missing[1] not in sys.stdlib_module_names:
            yield f"an entry gets the standard library alone; for more, give --with {missing[1]}"


class Python2(Python):
    oldest = (2, 7)
    notation = footer.NOTATION2


class PythonPosting(Posting):
    def stop_after(self, code: bytes, characters: int) -> tuple[str, str]:
        return footer.stopping(characters), ""


def _usual_plan(job: Job) -> Plan:
    python = with_packages(job.interpreter, job.packages)
    if job.hides_source and b"coding" in job.code:  # Python would read such a file twice
        return Plan(python.command("-B", *job.flags, "-c", READING_ONCE, job.entry))

    def driver(way: str) -> Command:
        command = python.command("-B", *job.flags, DRIVER / "entry.py", job.entry, way)
        return command.with_variables(LD_BIND_NOW="1")  # or each fork would look up its symbols

    sharing = driver("shared")
    return Plan(
        process=python.command("-Bu" if job.is_endless else "-B", *job.flags, job.entry),
        program_drivers=() if job.flags else (sharing, driver("fork")),
        function_driver=sharing,
    )
