"""How a language's entries are run. A language whose file cannot say it all has a subclass."""

import pkgutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from golf.errors import GolfError, Refused
from golf.languages import commands, probes, templates
from golf.languages.bundles import Bundler
from golf.languages.footers import Demonstration
from golf.languages.language import Language, Words, is_found
from golf.languages.plan import Bundle, Interpreter, Job, Plan, Signatures
from golf.languages.wire import Pattern, Signature
from golf.verdict import Verdict


class Symptoms(NamedTuple):
    """An entry that did not pass."""

    code: bytes
    flags: str
    verdict: Verdict
    message: str


class SpeltOut(NamedTuple):
    """A header and a footer that stand for flags such as Perl's -p, and the flags that are left."""

    header: str
    footer: str
    flags: Words


class Runtime:
    """Does what the language's file says, and no more."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def interpreter_names(self) -> list[str]:
        """Return the names or paths under which the interpreter is looked for."""
        named = self.language.interpreter.commands
        return list(named or [commands.interpreter_named(self.language)])

    def describe(self, path: str) -> Interpreter:
        """Return the interpreter at this path. Raise Unavailable if it does not start."""
        if probe := self.language.interpreter.probe:
            return probes.probed(path, probe)
        return commands.guessed(self.language, path)

    def plan(self, job: Job) -> Plan:
        """Build the entry, and return how to run it. Raise Refused if it does not compile."""
        return commands.plan_for_program(job)

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        """Return the header and the footer that call a function which `plan` has found."""
        raise NotImplementedError(f"{self.language.name} has no functions")

    def plan_bundle(self, job: Job, bundle: Bundle) -> Plan:
        """Build many versions of an entry at once. Raise Refused if the language cannot."""
        raise Refused(Verdict.INVALID, f"{self.language.name} has no bundles")

    def spelt_out(self, flags: Words) -> SpeltOut:
        """Return code that does what some of these flags do to a program, and the other flags."""
        return SpeltOut("", "", flags)

    def hints(self, symptoms: Symptoms) -> Iterable[str]:
        """Return advice for a golfer whose entry has failed in this way."""
        return ()


class TemplateRuntime(Runtime):
    """For a language whose file has `functions`. One with types has a subclass to work them out."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        assert language.functions
        self.functions = language.functions

    def plan(self, job: Job) -> Plan:
        if job.is_stand_alone:  # it is the function that was found below, now inside its template
            return self.build_program(replace(job, flags=(*self.functions.flags, *job.flags)))
        is_a_program = job.hides_source or is_found(self.functions.program, job.code)
        function = "" if is_a_program else self.function_in(job)
        if job.interface.is_ours:
            function = job.interface.function
        if not function:
            return self.build_program(job)
        # A compiler would take no function for a program. An interpreter may.
        program = Plan() if self.language.compile else self.build_program(job)
        others = self.functions.other_literals
        return replace(
            program,
            function=function,
            signatures=self.signatures_of(job, function),
            rare_types=tuple(name for name, other in others.items() if other.is_rare),
            has_template=True,
            shows_arguments="{watched}" in self.functions.literals.call,
        )

    def plan_bundle(self, job: Job, bundle: Bundle) -> Plan:
        if not (self.language.shortening.bundling and bundle.function):
            return super().plan_bundle(job, bundle)
        shown = Demonstration(job.code, bundle.function, Signature(bundle.types), calls=())
        plan = Bundler(job, bundle, self.gaps(shown)).plan(self.function_in, self.build_program)
        return replace(plan, has_template=True)

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return templates.wrap(self.functions, shown, self.gaps(shown))

    def build_program(self, job: Job) -> Plan:
        """Build a whole program: the entry itself, or a function inside its template."""
        return commands.plan_for_program(job)

    def function_in(self, job: Job) -> str:
        """Return the handle of the function that the entry seems to have, or "" if it has none."""
        return templates.function_in(job.code, self.functions, job.interface.function)

    def signatures_of(self, job: Job, function: str) -> Signatures:
        """Return what lists the ways to give this function its arguments, likeliest first."""
        return self._untyped_signatures

    def gaps(self, shown: Demonstration) -> dict[str, object]:
        """Return the text for the template's own gaps, such as one for the function's types."""
        return {}

    def _untyped_signatures(self, pattern: Pattern) -> Sequence[Signature]:
        return templates.signatures(self.functions, pattern)


@cache
def runtime_of(language: Language) -> Runtime:
    if not language.runtime:
        return TemplateRuntime(language) if language.functions else Runtime(language)
    runtime: Runtime = class_named(language.runtime)(language)
    return runtime


def class_named(name: str) -> type:
    """Import a class that a language's file names, as in "golf.languages.c:C"."""
    try:
        found: type = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise GolfError(f"a language's file names the class {name!r}: {error}") from error
    return found


def plan_for(job: Job) -> Plan:
    """Return how to run an entry: by its engine's commands if that has any, else as usual."""
    if job.bundle:
        return runtime_of(job.language).plan_bundle(job, job.bundle)
    engine = job.language.engines.get(job.engine)
    if engine and engine.run:
        return commands.plan_in_engine(job, engine)
    return runtime_of(job.language).plan(job)
