"""Java: bare lambdas, methods and full programs.

A lambda need not declare its types, so parameters.py lists those that could hold the arguments.
build.py runs driver/Build.java, which compiles a class for each list of types, and keeps those
that compile. driver/Driver.java then makes the judge's calls, and footer.py writes a link's.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from golf.errors import Unavailable
from golf.languages import probes
from golf.languages.footers import Demonstration
from golf.languages.java import build, footer
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.runtime import Runtime, Symptoms


class Java(Runtime):
    def describe(self, path: str) -> Interpreter:
        report = probes.output_of([path, "-XshowSettings:properties", "-version"])
        settings = dict(re.findall(r"(?m)^ +([\w.]+) = (.*)$", report))
        home = Path(settings["java.home"])
        if not (home / "bin/javac").exists():
            raise Unavailable("it is not a JDK, so it has no compiler")
        # Debian keeps a JDK's settings in /etc, behind links.
        readable = (home, *Path("/etc").glob("java*"), *probes.own_files(str(home / "bin/java")))
        version = settings["java.version"]
        return Interpreter(str(home / "bin/java"), version, tuple(map(str, readable)))

    def plan(self, job: Job) -> Plan:
        return build.plan(job)

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return footer.wrap(shown)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        has_main = re.search(rb"void\s+main", symptoms.code)
        if has_main and re.search(r"cannot take|[Mm]ain method|variable IO", symptoms.message):
            needs = "be public and static, take a String[] and be in a class"
            yield f"before Java 25, main must {needs}"
