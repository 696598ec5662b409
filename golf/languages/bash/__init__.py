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

STATUS = Signature("status")  # the function answers by its status, where most would print

# A post's header names the programs that the code runs, and these others together as "coreutils".
TOOLS = "awk bc dc grep jq perl python python3 rev sed xargs xxd"
COREUTILS = (
    "base64 cat comm cut date expr factor fmt fold head nl od paste seq shuf sort tac tail tee tr "
    "uniq wc yes"
)
COMMAND = r"""(?mx)
    (?: ^ | [;|&`(] | \{[ ] | \b(?:do|then|else|if|while|xargs|eval)[ ] )  # where a command starts
    \s* (\w+)
    (?! [\w=+*/%\[] )                                                      # so it is no variable
"""
DEFINITION = r"""(?x)
    \bfunction \s+ (\w+)                                                    # function f
  | (?<![\w$=]) (\w+) \s* \(\s*\) (?= \s* (?:[({\[]|for|while|until|if|case) )  # f() and its body
"""


class Bash(Runtime):
    def plan(self, job: Job) -> Plan:
        return replace(
            super().plan(job),
            function=_function(job),
            signatures=_signatures,
            rare_types=(STATUS.types,),
        )

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        lines = [f"printf '{shown.mark}:r{shown.mark};'"] if shown.mark else []
        for (arguments,), (before, after) in shown.captioned_calls():
            call = shlex.join([shown.function, *map(_word, arguments)])
            lines.append(f"printf %s {shlex.quote(before)}; {call}" if before else call)
            lines.append(f"printf %s {_returned(shown)}{shlex.quote(after)}")
        return "", "\n".join(lines)


class BashPosting(Posting):
    def needs(self, code: bytes, flags: Sequence[str]) -> str:
        called = set(re.findall(COMMAND, code.decode(errors="replace")))
        needed = called.intersection(TOOLS.split())
        if called.intersection(COREUTILS.split()):
            needed.add("coreutils")
        return " ".join(f"+ {name}" for name in sorted(needed))

    def caveats(self, site: str, program: bytes, flags: Sequence[str]) -> Iterator[str]:
        if site == "ato" and re.search(r"\b[bd]c\b", self.needs(program, flags)):
            yield f"does not install bc or dc for {self.language.name}"


def _function(job: Job) -> str:
    """Return the function that the code defines, or "" if it has none or goes on to call it."""
    text = outline(job.code)
    names = [found[1] or found[2] for found in re.finditer(DEFINITION, text)]
    name = main_function(names, job.interface.function)
    # Two uses of the name are no call from outside: its definition, and a call of itself from a
    # body that the outline does not blank, as in f()if ...;fi.
    defining_or_in_a_body = r"\s*\(|.*\b(fi|done|esac)\b"
    calls_it = re.search(rf"(?s)[;\n&|`]\s*{name}\b(?!{defining_or_in_a_body})", text)
    return "" if calls_it else name


def _signatures(pattern: Pattern) -> list[Signature]:
    is_curried = len(pattern) != 1
    return [] if is_curried else [Signature(), STATUS]  # no function can return another


def _returned(shown: Demonstration) -> str:
    """Return the word to print after a call: a reply for the judge, or a status for a link."""
    if shown.mark:
        value = "$?" if shown.signature == STATUS else "null"
        return f"'{shown.mark}:v'{value}'{shown.mark};'"
    return "" if shown.prints else "$?"


def _word(argument: Argument) -> str:
    """Return an argument as one word. A flat list has spaces in it, and a nested one is JSON."""
    if isinstance(argument, list) and not any(isinstance(item, list) for item in argument):
        return " ".join(map(_word, argument))
    if isinstance(argument, bytes):
        return argument.decode(errors="replace")
    return argument if isinstance(argument, str) else values.encode(argument)
