"""Ruby."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from golf.languages.footers import Demonstration
from golf.languages.language import CODE_GOLF, Words
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.ruby import footer
from golf.languages.runtime import Runtime, SpeltOut, Symptoms
from golf.languages.switches import LineLoop, all_flags
from golf.languages.wire import Fact
from golf.verdict import Verdict

DRIVER = driver_of("ruby")

# The switches that can come before another in one flag, as l does in -lp.
SWITCHES = r"(?:[anplwU]|W[0-2]?|0[0-7]{0,3})*"
# The driver for programs works with plain flags, and with any -F or -r. It would not with some
# others: -s acts on the arguments before the driver could set them.
DRIVER_FLAG = rf"-{SWITCHES}[Fr].+"
LOOP_FLAG = rf"-{SWITCHES}[np].*"
CODE_FLAG = rf"(?:^|\s)-{SWITCHES}e(?:\s|$)"
# This is not quite the real loop: a bare `gsub` or `chop` exists only with the flags.
LINE_LOOP = LineLoop(
    started_by="np",
    start="while gets;",
    chomp="$_.chomp!;",
    split="$F = $_.split;",
    end="end",
    printing_end="print; end",
)

USES_THE_LINE = rb"\$[_F]|(?<![.\w])(sub|gsub|chop|chomp)\b"
# A Hash keeps its order, so the hash seed shows only to code that may call `hash`.
MAY_SEE_THE_SEED = rb"hash|eval|send|method|require|load"
# From langs/ruby/Dockerfile in code-golf/code-golf, which deletes these or cannot build them.
NOT_ON_CODE_GOLF = "English bundler coverage fiddle mkmf objspace openssl psych ripper yaml zlib"


class Ruby(Runtime):
    def plan(self, job: Job) -> Plan:
        if job.engine == CODE_GOLF:
            return _plan_for_code_golf(job)
        ruby = partial(job.interpreter.command, *job.flags)
        if job.is_endless:
            return Plan(ruby(f"-r{DRIVER / 'unbuffered.rb'}", job.entry))
        facts = [Fact.SEEDED] if re.search(MAY_SEE_THE_SEED, job.code) else []
        # The driver is the last library, so that those among the flags are loaded only once.
        programs = ruby(f"-r{DRIVER / 'programs.rb'}", job.entry, *facts)
        unplain_flags = job.language.flags.unplain(all_flags("ruby", job.code, job.flags))
        can_fork = all(re.fullmatch(DRIVER_FLAG, flag) for flag in unplain_flags)
        # With no input, a loop over the input would never reach a link's calls.
        can_call = not _loops(job.code, job.flags)
        return Plan(
            process=ruby(job.entry),
            program_drivers=(programs,) if can_fork else (),
            function_driver=ruby(DRIVER / "functions.rb", job.entry) if can_call else None,
        )

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return footer.wrap(shown)

    def spelt_out(self, flags: Words) -> SpeltOut:
        return LINE_LOOP.spelt_out(flags)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        code = symptoms.code
        reads_a_line = b"gets" in code or _loops(code, symptoms.flags.split())
        lacks_a_loop = re.search(USES_THE_LINE, code) and not reads_a_line
        if re.search(CODE_FLAG, symptoms.flags):
            yield "leave -e out of --flags, as the entry is given as a file"
        elif lacks_a_loop and symptoms.verdict != Verdict.TIMEOUT:
            yield "if it is written for -p or -n, give --flags=-p or --flags=-n; $F needs -a too"
        if re.search(r"\bPrime\b|\bprime(\?|_division)", symptoms.message):
            yield "Prime needs --flags=-rprime"


def _loops(code: bytes, flags: Iterable[str]) -> bool:
    """Return whether Ruby runs the code once for each line."""
    return any(re.fullmatch(LOOP_FLAG, flag) for flag in all_flags("ruby", code, flags))


def _plan_for_code_golf(job: Job) -> Plan:
    """Hide each library that the site lacks behind a file that fails as a missing one does."""
    folder = job.entry.parent
    for library in NOT_ON_CODE_GOLF.split():
        refusal = f'raise LoadError, "code.golf has no library named {library}"'
        (folder / f"{library}.rb").write_text(refusal)
    return Plan(replace(job.interpreter.command(f"-I{folder}", "-"), stdin=job.code))
