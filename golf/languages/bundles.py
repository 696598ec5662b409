"""Compiling many versions of a function at once, in a language that has a template.

A *bundle* is one file with all the versions, which are the candidates of `golf shorten`. The
language's file says how to write one function that stands for them all. That function acts as the
version whose number is in the environment variable GOLF_VERSION. If the bundle does not compile,
the errors say which versions are at fault, and the rest are compiled again without those.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from golf.errors import Refused
from golf.languages import templates
from golf.languages.commands import filled, output_of_build
from golf.languages.files import CODE_LINE
from golf.languages.footers import QUOTED
from golf.languages.language import Bundling, Functions, text_of
from golf.languages.plan import Bundle, Job, Plan
from golf.verdict import Verdict

VERSION_VARIABLE = "GOLF_VERSION"
EXECUTABLE = "program"  # the file that each language's build command makes
# Each line of a version ends with its number, so that an error's line tells whose it is.
OWNER = re.compile(r"// version (\d+)$")
BRACKET_OR_QUOTE = r"""[][(){}"']|/\*|\*/"""
EMPTY_BRACKETS = r"\(\)|\[\]|\{\}|/\*\*/"  # a comment's two ends count as brackets

Written = TypeVar("Written")  # a version, in whatever form its language's bundler keeps it


class VersionsAtFault(Exception):
    """A bundle has not compiled, and the compiler blames the versions with these numbers."""

    def __init__(self, numbers: set[int]) -> None:
        self.numbers = numbers


def plan_without_faulty(
    versions: Mapping[int, Written], build: Callable[[Mapping[int, Written]], Plan]
) -> Plan:
    """Build the versions. Each time that `build` raises VersionsAtFault, drop those and try again.

    Raise Refused if none is left, or if the error lies in none of them.
    """
    while versions:
        try:
            return replace(build(versions), bundled=frozenset(versions))
        except VersionsAtFault as fault:
            if fault.numbers.isdisjoint(versions):
                break
            versions = {key: each for key, each in versions.items() if key not in fault.numbers}
    raise Refused(Verdict.ERROR, "none of the bundle compiles")


def is_balanced(code: bytes) -> bool:
    """Return whether its brackets and quotes pair up. If not, it would swallow the next version."""
    unquoted = re.sub(QUOTED, "", code.decode("latin-1"))
    brackets = "".join(re.findall(BRACKET_OR_QUOTE, unquoted))
    while re.search(EMPTY_BRACKETS, brackets):
        brackets = re.sub(EMPTY_BRACKETS, "", brackets)
    return not brackets


class Version(NamedTuple):
    name: str
    code: str  # which defines a function of that name


class Bundler:
    """Writes and builds a bundle. The job's code is the entry from which the versions were made.

    `gaps` has what goes in each gap of the language's template, such as the arguments' types.
    """

    def __init__(self, job: Job, bundle: Bundle, gaps: Mapping[str, object]) -> None:
        assert job.language.functions
        assert job.language.shortening.bundling
        self._job = job
        self._bundle = bundle
        self._functions: Functions = job.language.functions
        self._bundling: Bundling = job.language.shortening.bundling
        self._gaps = {"function": templates.name_of(bundle.function, job.code), **gaps}
        self._imports, _ = self._split(job.code)

    def plan(self, function_in: Callable[[Job], str], build: Callable[[Job], Plan]) -> Plan:
        """Build the versions that compile. Raise Refused if none does.

        `function_in` returns the handle of a version's function, and `build` compiles a program.
        """
        versions = {}
        for number, code in enumerate([*self._bundle.codes, self._job.code]):
            imports, rest = self._split(code)
            if imports == self._imports and is_balanced(rest):
                versions[number] = self._version(rest, function_in(replace(self._job, code=rest)))
        entrys_number = len(self._bundle.codes)
        if entrys_number not in versions:
            raise Refused(Verdict.ERROR, "the entry cannot be put in a bundle")
        entrys_own = versions.pop(entrys_number)

        def build_with_entry(candidates: Mapping[int, Version]) -> Plan:
            # The entry comes first, so that a version of another type is the one that is blamed.
            source = self._source({entrys_number: entrys_own, **candidates})
            plan, report = self._built(source, build)
            if self._job.entry.with_name(EXECUTABLE).exists():
                return replace(plan, function=self._bundle.function)
            faulty = self._faulty(source, report)
            raise VersionsAtFault(set(candidates) if entrys_number in faulty else faulty)

        return plan_without_faulty(versions, build_with_entry)

    def _split(self, code: bytes) -> tuple[bytes, bytes]:
        """Return the code's imports, and the rest of it."""
        pattern = self._bundling.imports
        found = pattern.match(code.decode("latin-1")) if pattern else None
        end = found.end() if found else 0
        return code[:end], code[end:]

    def _version(self, code: bytes, handle: str) -> Version:
        """Return the code as a version. If its function has no name, it is given one."""
        name = templates.name_of(handle, code)
        if not templates.is_nameless(handle):
            return Version(name, text_of(code))
        gaps = {**self._gaps, "function": name}
        before, after = (filled(line, gaps) for line in self._functions.naming)
        earlier, function, later = map(text_of, templates.around(handle, code))
        return Version(name, f"{earlier}{before} {function}\n{after}{later}")

    def _source(self, versions: Mapping[int, Version]) -> str:
        parts = {
            "definitions": _listed(self._bundling.definition, versions),
            "choices": _listed(self._bundling.choice, versions),
        }
        whole = filled(self._bundling.whole, {**self._gaps, **parts})
        header, footer = re.split(CODE_LINE, self._functions.template, maxsplit=1)
        imports = text_of(self._imports)
        return "\n".join([filled(header, self._gaps), imports, whole, filled(footer, self._gaps)])

    def _built(self, source: str, build: Callable[[Job], Plan]) -> tuple[Plan, str]:
        """Return how to run the source if it has compiled, and all that the compiler has said."""
        job = self._job
        reports: list[str] = []
        code = source.encode(errors="surrogateescape")
        job.entry.write_bytes(code)
        building = replace(
            job,
            code=code,
            flags=(*self._functions.flags, *self._bundling.flags, *job.flags),
            build=lambda command: reports.append(output_of_build(job, command)),
        )
        return build(building), "".join(reports)

    def _faulty(self, source: str, report: str) -> set[int]:
        """Return the numbers of the versions whose lines the compiler blames."""
        lines = source.split("\n")
        # The pattern has a group for each form of error, and the one that matched is the last.
        errors = self._bundling.faulty_line.finditer(report)
        blamed = [int(error[error.lastindex or 0]) for error in errors]
        owners = [OWNER.search(lines[number - 1]) for number in blamed if number <= len(lines)]
        return {int(owner[1]) for owner in owners if owner}


def _listed(template: str, versions: Mapping[int, Version]) -> str:
    """Return a `choice` or a `definition` for each version, with its number on every line."""
    lines: list[str] = []
    for number, (name, code) in versions.items():
        text = filled(template, {"number": number, "name": name, "code": code})
        lines += (f"{line} // version {number}" for line in text.splitlines())
    return "\n".join(lines)
