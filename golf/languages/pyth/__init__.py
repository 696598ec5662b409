"""Pyth."""

import re
from collections.abc import Iterator

from golf.languages.plan import Job, Plan, driver_of
from golf.languages.python.hosting import DESCRIBE_HOST, Hosted
from golf.languages.runtime import Symptoms

RESET = driver_of("pyth") / "reset.py"
# Code that runs Python, uses files, or makes a set, whose order depends on the hash seed.
NEEDS_A_FORK = rb"[$']|\.[vw{|]"


class Pyth(Hosted):
    script = "pyth.py"
    module = "macros"
    preloaded = "pyth"
    probe = ("-c", f"${DESCRIBE_HOST}$")

    def plan(self, job: Job) -> Plan:
        # Safe mode, -s, takes builtins away from the whole process.
        is_safe_mode = any("s" in flag for flag in job.flags)
        needs_fork = is_safe_mode or re.search(NEEDS_A_FORK, job.code)
        reset = None if needs_fork else RESET
        return self.hosted(job, [*job.flags, str(job.entry)], reset)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        try:
            text = symptoms.code.decode()
        except UnicodeError:
            return
        if not text.isascii():
            converting = "convert it with iconv -f UTF-8 -t ISO-8859-1"
            advice = converting if max(text) <= "\xff" else "copy its bytes from a hex dump"
            yield f"it is saved as UTF-8, and Pyth reads each byte as a Latin-1 character; {advice}"
