"""Languages whose interpreters are written in Python, such as Jelly.

Each can evaluate Python, so it can be asked where it lives. One driver then imports it once, and
runs its script for each input.
"""

import json
import os
import zlib
from collections.abc import Sequence
from pathlib import Path

from golf.errors import Unavailable
from golf.languages import probes
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.python.installed import DRIVER, base_python, own_interpreter
from golf.languages.python.packages import with_packages
from golf.languages.runtime import Runtime
from golf.sandbox import Command
from golf.source.scoring import CodePage

DESCRIBE_HOST = "exec(open(__import__('os').environ['GOLF_SCRIPT']).read(),{})"
FORKING = ""  # in place of a file that resets the interpreter, this has the driver fork


class Hosted(Runtime):
    """The runtime of such a language. A subclass sets these attributes, and has a `plan`."""

    script: str  # the file that starts the interpreter, within the folder of its source
    module: str  # one that the script imports, by which its folder is found
    preloaded: str  # the module that imports all the others
    probe: tuple[str, ...]  # arguments that make it evaluate DESCRIBE_HOST
    page = ""  # where it keeps its code page, as in "module:name"
    page_aliases = ""  # characters that it also takes for one of the page's

    def describe(self, path: str) -> Interpreter:
        """Return the interpreter, given a launcher, its script, or the folder of its source."""
        script = Path(path, self.script) if os.path.isdir(path) else Path(path)
        if not script.is_file():
            raise Unavailable(f"there is no file {script}")
        facts = json.loads(self._report(script).splitlines()[0])
        home = Path(facts["home"])
        host = base_python(facts["python"], facts["prefix"], facts["version"])
        return Interpreter(
            host,
            f"{self.release(home)} on Python {facts['version']}",
            (*probes.own_files(host), facts["prefix"] + "/lib", str(home), *facts["path"]),
            {"PYTHONPATH": os.pathsep.join(dict.fromkeys(facts["path"]))},
            page=CodePage(facts["page"], self.page_aliases) if self.page else None,
            script=str(home / Path(self.script).name),
        )

    def release(self, home: Path) -> str:
        """Return a checksum of its source, which tells copies apart where there is no version."""
        source = b"".join(file.read_bytes() for file in sorted(home.glob("*.py")))
        return f"{zlib.crc32(source):08x}"

    def hosted(self, job: Job, arguments: Sequence[str], reset: Path | None = None) -> Plan:
        """Return the plan to run the script with these arguments, and then the entry's own.

        With a file that can `reset` the interpreter, inputs share a process. Else each has a fork.
        """
        host = with_packages(job.interpreter)
        run = (host.script, *arguments)

        def driver(reset_file: str | Path) -> Command:
            return host.command("-B", DRIVER / "hosted.py", self.preloaded, reset_file, *run)

        process = host.command("-Bu" if job.is_endless else "-B", *run)
        if reset:
            return Plan(process, program_drivers=(driver(reset), driver(FORKING)))
        return Plan(process, program_drivers=(driver(FORKING),))

    def _report(self, script: Path) -> str:
        """Return what describe.py prints inside the interpreter.

        A script that does not start by itself is given to the judge's own Python.
        """
        environment = {
            "GOLF_SCRIPT": str(DRIVER / "describe.py"),
            "GOLF_MODULE": self.module,
            "GOLF_PAGE": self.page,
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        try:
            return probes.output_of([str(script), *self.probe], environment)
        except Unavailable:
            if not _is_python(script):
                raise
        environment["PYTHONPATH"] = str(script.resolve().parent.parent)
        return probes.output_of([own_interpreter().path, str(script), *self.probe], environment)


def _is_python(script: Path) -> bool:
    with script.open("rb") as file:
        return script.suffix == ".py" or file.readline().startswith(b"#!python")
