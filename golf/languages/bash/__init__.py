"""Bash. It has no driver, so each input gets a real process."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golf import values
from golf.languages.footers import Demonstration, main_function, outline
from golf.languages.plan import Job, Plan
from golf.languages.posting import Posting
from golf.languages.runtime import Runtime
from golf.languages.wire import Argument, Pattern, Signature

DEFINITION = (
    r"\bfunction\s+(\w+)|(?<![\w$=])(\w+)\s*\(\s*\)(?=\s*(?:[({\[]|for|while|until|if|case))"
)
STATUS = Signature("status")  # the function answers by its status, where most would print
TOOLS = "awk bc dc grep jq perl python python3 rev sed xargs xxd"
COREUTILS = (
    "base64 cat comm cut date expr factor fmt fold head nl od paste seq shuf sort tac tail tee tr "
    "uniq wc yes"
)
COMMAND = r"(?m)(?:^|[;|&`(]|\{ |\b(?:do|then|else|if|while|xargs|eval) )\s*(\w+)(?![\w=+*/%\[])"


class Bash(Runtime):
    def plan(self, job: Job) -> Plan:
        program = super().plan(job)
        function = _function(job)
        return replace(
            program, function=function, signatures=_signatures, rare_types=(STATUS.types,)
        )

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        mark = shown.mark
        answer = "" if shown.prints else "$?"
        if mark:
            answer = f"'{mark}:v'{'$?' if shown.signature == STATUS else 'null'}'{mark};'"
        lines = [f"printf '{mark}:r{mark};'"] if mark else []
        for (arguments,), (before, after) in shown.captioned_calls():
            call = shlex.join([shown.function, *map(_word, arguments)])
            lines.append(f"printf %s {shlex.quote(before)}; {call}" if before else call)
            lines.append(f"printf %s {answer}{shlex.quote(after)}")
        return "", "\n".join(lines)


class BashPosting(Posting):
    def needs(self, code: bytes, flags: Sequence[str]) -> str:
        called = re.findall(COMMAND, code.decode(errors="replace"))
        packages = ("coreutils" if name in COREUTILS.split() else name for name in called)
        return " ".join(f"+ {name}" for name in sorted({*packages} & {"coreutils", *TOOLS.split()}))

    def caveats(self, site: str, program: bytes, flags: Sequence[str]) -> Iterator[str]:
        if site == "ato" and re.search(r"\b[bd]c\b", self.needs(program, flags)):
            yield f"does not install bc or dc for {self.language.name}"


def _function(job: Job) -> str:
    """The function that the code defines, unless it goes on to call it."""
    text = outline(job.code)
    names = ["".join(groups) for groups in re.findall(DEFINITION, text)]
    name = main_function(names, job.interface.function)
    calls_it = re.search(rf"(?s)[;\n&|`]\s*{name}\b(?!\s*\(|.*\b(fi|done|esac)\b)", text)
    return "" if calls_it else name


def _signatures(pattern: Pattern) -> list[Signature]:
    return [Signature(), STATUS] if len(pattern) == 1 else []  # none can return another


def _word(argument: Argument) -> str:
    if isinstance(argument, list) and not any(isinstance(item, list) for item in argument):
        return " ".join(map(_word, argument))
    if isinstance(argument, bytes):
        return argument.decode(errors="replace")
    return argument if isinstance(argument, str) else values.encode(argument)
