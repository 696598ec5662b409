"""Go, built by the two tools that `go build` would run.

`go build` needs a cache that it can write. To fill a new one with the standard library takes many
seconds, and an entry must not write to one that lasts. So the judge itself has Go compile the
standard packages that an entry names, and the confined tools only read those.
"""

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from golf.cache import cache_folder, writable
from golf.languages import probes
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.runtime import TemplateRuntime

QUOTED_PATH = r"""["`]([a-z0-9/]+)["`]"""
PRIVATE_PACKAGE = r"(^|/)(cmd|internal|vendor|testdata)(/|$)"
STRAY_SLASH = r"^/|/$|//"
# For each package, the line that tells the compiler and the linker where it is.
PACKAGE_LINE = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
LONGEST_LIBRARY_BUILD = 300  # seconds


class Go(TemplateRuntime):
    def describe(self, path: str) -> Interpreter:
        report = probes.output_of([path, "env", "GOVERSION", "GOROOT", "GOTOOLDIR"])
        version, root, tools = report.splitlines()
        readable = (os.path.realpath(root), os.path.realpath(tools), str(_library_cache()))
        environment = {"GOROOT": root, "GOTOOLDIR": tools}
        return Interpreter(path, version.removeprefix("go").split()[0], readable, environment)

    def build_program(self, job: Job) -> Plan:
        go = job.interpreter
        packages, archive, program = map(job.entry.with_name, ("packages", "entry.a", "program"))
        named = re.findall(QUOTED_PATH, job.code.decode("latin-1"))
        standard = {name for name in named if _is_standard(go, name)}
        packages.write_text(_compiled_packages(go.path, *sorted({"runtime", *standard})))

        tools = Path(go.environment["GOTOOLDIR"])
        compiler = replace(go, path=str(tools / "compile"))
        linker = replace(go, path=str(tools / "link"))
        finding = ("-importcfg", str(packages))
        compiling = (*finding, "-p", "main", "-complete", *job.flags, "-o", str(archive))
        job.build(compiler.command(*compiling, job.entry))
        job.build(linker.command(*finding, "-w", "-o", program, archive))
        return Plan(replace(go, path=str(program)).command())


def _is_standard(go: Interpreter, name: str) -> bool:
    """Return whether a quoted word names a standard package that a program may import."""
    if re.search(PRIVATE_PACKAGE, name) or re.search(STRAY_SLASH, name):
        return False
    return any(Path(go.environment["GOROOT"], "src", name).glob("*.go"))


@cache
def _library_cache() -> Path:
    return writable(cache_folder() / "go")


@cache
def _compiled_packages(go: str, *names: str) -> str:
    """Compile these standard packages unless they are cached, and list their files."""
    environment = {"GOCACHE": str(_library_cache()), "CGO_ENABLED": "0", "GO111MODULE": "off"}
    listing = [go, "list", "-e", "-export", "-deps", "-f", PACKAGE_LINE, *names]
    return probes.output_of(listing, environment, seconds=LONGEST_LIBRARY_BUILD)
