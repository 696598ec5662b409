"""Haskell. GHC is asked for a function's type, and the cases settle what that leaves open.

A signature is the parameters' types and then the result's, with bars between: `[Int]|Bool`.
"""

import os
import re

from golf.errors import Refused
from golf.languages import probes, templates
from golf.languages.commands import output_of_build
from golf.languages.footers import Demonstration
from golf.languages.haskell import definitions, types
from golf.languages.plan import Interpreter, Job, Signatures
from golf.languages.runtime import TemplateRuntime
from golf.languages.wire import Pattern, Signature
from golf.verdict import Verdict

# The options for asking GHC a type. Under the monomorphism restriction, a function such as `f=sum`
# would get a default type, since nothing calls it yet.
ASKING = ("-v0", "-w", "-ignore-dot-ghci", "-XNoMonomorphismRestriction")
ASKED_NAME = "golfAsked"


class Haskell(TemplateRuntime):
    def describe(self, path: str) -> Interpreter:
        facts = dict(re.findall(r'\("([^"]+)","([^"]*)"\)', probes.output_of([path, "--info"])))
        # GHC compiles a little C as it links.
        folders = facts["LibDir"], facts["Global Package DB"], "/usr/include"
        readable = (*probes.own_files(path), *folders)
        return Interpreter(os.path.realpath(path), facts["Project version"], readable)

    def function_in(self, job: Job) -> str:
        return definitions.function_in(job.code, job.interface.function)

    def signatures_of(self, job: Job, function: str) -> Signatures:
        printed = self._ask_for_type(job, function)

        def signatures(pattern: Pattern) -> list[Signature]:
            given, *later_steps = pattern
            inferred = types.inferred(printed or types.most_general(len(given)))
            if later_steps or len(given) != len(inferred.parameters):
                return []
            concrete = types.concrete(inferred, given, job.interface.answer())
            return [Signature("|".join(concrete))]

        return signatures

    def gaps(self, shown: Demonstration) -> dict[str, object]:
        *parameters, result = shown.signature.types.split("|")
        names = [f"argument{place}" for place in range(len(parameters))]
        return {
            "pragmas": definitions.pragmas_in(shown.code),
            "type": " -> ".join([*parameters, result]),
            "names": ", ".join(names),
            "arguments": " ".join(f"<*> given' {name}" for name in names),
            # The template needs an IO action, so a result that is not one is put into one.
            "action": "id" if result.startswith("(IO ") else "return",
        }

    def _ask_for_type(self, job: Job, function: str) -> str:
        """Run GHC, and return the function's type, or "" if only a call of it can settle that.

        Raise Refused if it does not compile.
        """
        if templates.is_nameless(function):
            earlier, expression, later = templates.around(function, job.code)
            code = earlier + f"{ASKED_NAME} = ".encode() + expression + later
        else:
            code = job.code + f"\n{ASKED_NAME} = {function}".encode()
        source = job.entry.with_name("asked.hs")
        source.write_bytes(code)
        ghc = job.interpreter.command(*ASKING, *job.flags, source, "-e", f":type {ASKED_NAME}")
        report = output_of_build(job, ghc)
        if found := re.match(rf"(?s){ASKED_NAME}\s*::(.*)", report):
            return found[1]
        if "ambiguous" in report.lower():
            return ""
        cause = self.language.errors.error_in(report) or report.strip().rpartition("\n")[2]
        raise Refused(Verdict.ERROR, f"it does not compile: {cause}")
