"""Taking apart an answer's header, such as "Perl 5 -p, 45 bytes"."""

import re
from dataclasses import dataclass

from golf.languages import LANGUAGES
from golf.languages.language import Language
from golf.sharing.post import WIDE_COMMA
from golf.sharing.reading.names import WELL_KNOWN_PACKAGES, languages_named
from golf.sharing.reading.outline import Listing, TextLine
from golf.sharing.sizes import UNIT, ClaimedSize, sizes_in

LONGEST_TITLE = 4000  # characters, far more than even a header with code in its flags has
LONG_DASHES = "\N{EN DASH}\N{EM DASH}"
SIZE = rf"(?<![\w.])\d[\d.]* ?{UNIT}"
AFTER_THE_NAME = [
    rf"[,;:(|{WIDE_COMMA}{LONG_DASHES}]",
    r"\s['\"]?-",  # a dash or a flag
    r"-(?:\s|\d\d)",  # a dash before the size
    r"(?<![+\d])\+ ?\w|\s\+\s|\+[a-z]",  # a package or a tool, but not the end of C++ or 3.8+
    r"\s(?:with|using|w/)\s",
    r"\son (?:linux|ubuntu|windows|mac|os ?x)",  # but not on Rails
    r"\s\d+ ?\+ ?\d",  # a sum
    SIZE,
    r"\s\d{3}|(?<!java)\s\d\d\b",  # a size with no unit, since only Java's versions go so high
]
END_OF_NAME = re.compile("|".join(AFTER_THE_NAME), re.IGNORECASE)
# The setup is what the code is run with. It follows the name, and ends where the score begins.
END_OF_SETUP = re.compile(rf",|\s[-{LONG_DASHES}]\s|\s\d+ ?\+ ?\d|{SIZE}", re.IGNORECASE)
ALTERNATIVE = re.compile(r"(?:\(|\bor )\d+(?: \w+)? with|\bwithout\b")  # as in "(42 with -p)"

FLAG = re.compile(r"['\"]?--?\w")
# A number after a dash is rather a bonus or a size, unless it starts with 0, as Perl's -0777 does.
FIRST_FLAG = re.compile(r"(?<=[ (])['\"]?--?[A-Za-z0]")
LATER_FLAG = re.compile(r"(?<=[ (])--?[A-Za-z][^\s,)]*")
ABOUT_FLAGS = re.compile(r" (?:flags?|options?|switch|and|\+)(?= |$)")
ADDED_PACKAGE = re.compile(r"(?: \+ ?|\+)([A-Za-z_][\w.]*)")
WELL_KNOWN_PACKAGE = re.compile(rf"(?i)\b(?:{'|'.join(WELL_KNOWN_PACKAGES)})\b")
UNRESOLVED_LINK = re.compile(r"^\[([^]]*)\](?:\[\w*\])?")  # [Python 2], with no address given
REMARK = re.compile(r"\((?!\d{2,}\))[^()]*\)")  # (OpenJDK 8), but not a size such as (45)


@dataclass(frozen=True)
class Header:
    """What a header says. An empty one stands in where a post has none."""

    name: str = ""  # of the language, as it is written
    languages: tuple[Language, ...] = ()  # that the name may mean, likeliest first
    flags: str = ""
    packages: tuple[str, ...] = ()  # as they are written
    sizes: tuple[ClaimedSize, ...] = ()
    other_spans: tuple[Listing, ...] = ()  # of code, apart from those that are flags

    @property
    def has_name_and_size(self) -> bool:
        return bool(self.name and self.sizes)


def read_header(line: TextLine) -> Header:
    """Return what a line says if it is taken for a header.

    In "Python 3 + NumPy -O, 45 bytes", the name is "Python 3". The rest is the setup
    "+ NumPy -O", which is tools and then flags, and the score ", 45 bytes".
    """
    name, rest = _split(_title(line), END_OF_NAME)
    name, dashless_flags = _without_dashless_flags(name)
    rest, _ = _split(rest, ALTERNATIVE)
    setup, score = _split(rest, END_OF_SETUP)
    tools, bare_flags = _split(setup, FIRST_FLAG)
    flags = _quoted_flags(line, rest) or _bare_flags(tools, bare_flags) or _later_flags(score)
    return Header(
        name=name.strip(),
        languages=tuple(languages_named(name, rest)),
        flags=f"{dashless_flags} {flags}".strip().replace(WIDE_COMMA, ","),
        packages=_packages(name + tools),
        sizes=sizes_in(score or REMARK.sub("", tools)),
        other_spans=tuple(span for span in line.spans if not FLAG.match(span.code.decode())),
    )


def _title(line: TextLine) -> str:
    """Return a line's text up to its first newline, without what is left of broken Markdown."""
    first_line = line.text[:LONGEST_TITLE].partition("\n")[0]
    return UNRESOLVED_LINK.sub(r"\1", first_line.strip("#* "))


def _split(text: str, boundary: re.Pattern[str]) -> tuple[str, str]:
    """Return the text before the first match, and the text from there on."""
    found = boundary.search(text)
    place = found.start() if found else len(text)
    return text[:place], text[place:]


def _without_dashless_flags(name: str) -> tuple[str, str]:
    """Return a name, and apart from it a last word that is a flag, as in Jelly fn."""
    shorter, _, last = name.strip().rpartition(" ")
    for language in LANGUAGES.values():
        if shorter == language.name and not language.flags.unplain([last]):
            return shorter, last
    return name, ""


def _quoted_flags(line: TextLine, text: str) -> str:
    """Return the flags in those of a line's code spans that are in `text`."""
    spans = [span.code.decode() for span in line.spans]
    return " ".join(span for span in spans if FLAG.match(span) and span in text)


def _bare_flags(before: str, flags: str) -> str:
    """Return flags that are written as plain text, without the words and brackets around them."""
    if before.count("(") > before.count(")"):
        flags = flags.partition(")")[0]
    flags = flags.partition(" (")[0]
    return ABOUT_FLAGS.sub("", flags.rstrip())


def _later_flags(score: str) -> str:
    """Return the flags in a score such as 26 + 1 (-p) = 27 bytes."""
    return " ".join(LATER_FLAG.findall(score))


def _packages(text: str) -> tuple[str, ...]:
    """Return the packages in Python 3 + regex, Python with SymPy or Python NumPy, each once."""
    names = ADDED_PACKAGE.findall(text) + WELL_KNOWN_PACKAGE.findall(text)
    return tuple(dict.fromkeys(names))
