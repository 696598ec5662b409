"""Perl 5. Only a function has a driver, since a real process starts nearly as fast as a fork."""

import re
from collections.abc import Iterable, Iterator

from golf.languages.footers import Demonstration
from golf.languages.language import Words
from golf.languages.perl import footer
from golf.languages.perl.footer import LIST_CONTEXT, SCALAR_CONTEXT
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.runtime import Runtime, SpeltOut, Symptoms
from golf.languages.switches import LineLoop, all_flags
from golf.languages.wire import Signature
from golf.values import Scalar, Type
from golf.verdict import Verdict

DRIVER = driver_of("perl")

# The switches that can come before another in one flag, as l012 does in -l012p.
SWITCHES = r"(?:[anpgwWX]|[0l][0-7]{0,3})*"
LOOP_FLAG = rf"-{SWITCHES}[anpF].*"
CODE_FLAG = rf"(?:^|\s)-{SWITCHES}[eE](?:\s|$)"
# As the manual page perlrun gives it.
LINE_LOOP = LineLoop(
    started_by="anp",
    start="LINE: while (<>) {",
    chomp="chomp;",
    split="our @F = split;",
    end=";}",
    printing_end=";} continue { print }",
)

# A false match only costs the time to look for a function.
MAY_MAKE_A_SUB = rb"""(?x)
    sub | \\\s*&                            # a sub, or a reference to one
  | eval | require | \bdo\b(?!\s*\{)        # code from a text or a file
  | \(\?\??\{                               # code in a pattern
  | \b[gimsxr]*e[gimsxr]*e[egimsxr]*\b      # the ee of a substitution
"""
CLOSES_THE_LOOP = rb"\}\s*\{"  # as in $n+=$_}{print$n


class Perl(Runtime):
    def plan(self, job: Job) -> Plan:
        perl = job.interpreter
        process = perl.command(*job.flags, job.entry)
        if job.is_endless:  # setting $| would spoil an entry that uses it as a toggle
            process = process.with_variables(PERLIO=":unix")
        # With no input, a loop over the input would never reach a link's calls.
        if _loops(job.code, job.flags) or not re.search(MAY_MAKE_A_SUB, job.code):
            return Plan(process)
        return Plan(
            process,
            function_driver=perl.command(
                f"-I{DRIVER}", *job.flags, DRIVER / "driver.pl", job.entry
            ),
            signatures=lambda pattern: _contexts(job.interface.answer()),
        )

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return footer.wrap(shown)

    def spelt_out(self, flags: Words) -> SpeltOut:
        return LINE_LOOP.spelt_out(flags)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        code = symptoms.code
        flags = symptoms.flags
        is_like_a_loop = symptoms.verdict == Verdict.INVALID or re.search(CLOSES_THE_LOOP, code)
        lacks_say = re.search(rb"\bsay\b", code) and not re.search(rb"\buse\b", code)
        if re.search(CODE_FLAG, flags):
            yield "leave -e and -E out of --flags, as the entry is a file; -M5.010 gives say"
        elif lacks_say and "-M" not in flags:
            yield "say needs --flags=-M5.010"
        elif is_like_a_loop and not _loops(code, flags.split()):
            yield "if it is written for -p, give --flags=-p"


def _loops(code: bytes, flags: Iterable[str]) -> bool:
    """Return whether Perl runs the code once for each line."""
    return any(re.fullmatch(LOOP_FLAG, flag) for flag in all_flags("perl", code, flags))


def _contexts(answer: Type) -> list[Signature]:
    """Return the contexts in which to call a sub that gives such answers, the likelier first."""
    if answer == Type(Scalar.BOOL):
        return [SCALAR_CONTEXT]  # as a condition is
    if answer.depth:
        return [LIST_CONTEXT, SCALAR_CONTEXT]
    return [SCALAR_CONTEXT, LIST_CONTEXT]
