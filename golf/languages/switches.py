"""The switches with which Perl and Ruby run a program once for each line: -n, -p, -a and -l."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from golf.languages.language import Words
from golf.languages.runtime import SpeltOut

ONLY_THOSE_SWITCHES = "-[anpl]+"
ENDING_EACH_PRINT = "$\\ = $/;"  # both languages spell it so


class LineLoop(NamedTuple):
    """The code that does what those switches do, in one language."""

    started_by: str  # the letters of the switches that make a loop
    start: str
    chomp: str  # for -l
    split: str  # for -a
    end: str
    printing_end: str  # for -p

    def spelt_out(self, flags: Words) -> SpeltOut:
        """Return a header and a footer in place of flags such as -pl, and the other flags."""
        replaced = [flag for flag in flags if re.fullmatch(ONLY_THOSE_SWITCHES, flag)]
        others = tuple(flag for flag in flags if flag not in replaced)
        letters = set("".join(replaced))
        header = ENDING_EACH_PRINT if "l" in letters else ""
        if letters.isdisjoint(self.started_by):
            return SpeltOut(header, "", others)
        header += self.start
        if "l" in letters:
            header += self.chomp
        if "a" in letters:
            header += self.split
        return SpeltOut(header, self.printing_end if "p" in letters else self.end, others)


def all_flags(interpreter: str, code: bytes, flags: Iterable[str]) -> list[str]:
    """Return the flags, and after them any on a first line such as `#!/usr/bin/perl -p`."""
    shebang = re.match(rb"#!.*?%s\S*(.*)" % interpreter.encode(), code)
    written = shebang[1].decode(errors="replace").split() if shebang else []
    return [*flags, *written]
