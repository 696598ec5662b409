"""What the judge knows of a language."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from golf.languages.footers import Demonstration, Notation
from golf.languages.plan import Interpreter, Job, Plan
from golf.verdict import Verdict

CODE_GOLF = "code.golf"  # the engine that runs a hole's entries as that site does


class Difference(NamedTuple):
    """Something of a site's that we do not imitate, and the entries to which it can matter."""

    fact: str  # in words that follow the site's name
    code: str = ""  # a pattern for code that it may affect
    error: str = ""  # a pattern for errors that it may cause
    unless_version: str = ""  # with which our interpreter is the same as the site's

    def can_matter(self, code: bytes, error: str, version: str) -> bool:
        if f"{version}.".startswith(f"{self.unless_version}."):
            return False
        return _is_found(self.code, code) or bool(self.error and re.search(self.error, error))


class Engine(NamedTuple):
    """Another way to run a language, which we imitate: a browser's, say, or a site's."""

    id: str
    name: str  # for a post's header, if it belongs there
    header: str = ""  # for a link
    footer: str = ""
    named_by: str = ""  # a pattern for code that names one of its own functions
    hidden_by: str = ""  # a pattern for packed code, which may name them unseen
    plan: Callable[[Job], Plan] | None = None  # in place of the language's own
    differences: tuple[Difference, ...] = ()


class Symptoms(NamedTuple):
    """An entry that did not pass."""

    code: bytes
    flags: str
    verdict: Verdict
    message: str


class Hosting(NamedTuple):
    """A language as one link site has it."""

    id: str
    version: str = ""  # as many numbers as decide its features; empty if the site takes the newest
    # Other ids whose links are read, each with a name if it is another implementation.
    relatives: Mapping[str, str] = {}
    old_id: str = ""  # from the years when the site took flags among the arguments
    flags_field: Literal["options", "cflags", "arguments"] = "options"
    encoding: str = "utf-8"  # in which the site saves the code that it holds as text
    packages: tuple[str, ...] = ()
    # Why this program, with these flags, may not run there. Each follows the site's name.
    caveats: Callable[[bytes, Sequence[str]], Iterable[str]] = lambda program, flags: ()


def first_error(stderr: str) -> str:
    """The first line that looks like the name of an error, in any language."""
    line = re.search(r"(?m)^(?:[\w.$]*(?:Error|Exception)\b|\S.*\berror:|syntax error).*", stderr)
    return line[0].strip() if line else ""


def _is_found(pattern: str, code: bytes) -> bool:
    return bool(pattern and re.search(pattern, code.decode("latin-1")))


@dataclass(frozen=True, eq=False)
class Language:
    id: str
    name: str
    extensions: tuple[str, ...]
    commands: tuple[str, ...]  # what to look for on PATH
    homepage: str
    example: str  # a program that passes; the tests run it
    ato: Hosting | None = None  # on Attempt This Online
    tio: Hosting | None = None  # on Try It Online
    aliases: tuple[str, ...] = ()  # short names for --language
    # Arguments that make it print its version, then its real path, then folders that it reads.
    probe: tuple[str, ...] = ()
    describe: Callable[[str], Interpreter] | None = None  # where a probe is not enough
    plan: Callable[[Job], Plan] = lambda job: Plan(job.process(*job.flags, job.entry))
    wrap: Callable[[Demonstration], tuple[str, str]] | None = None  # a header and a footer
    # A header and a footer that end this endless program once it has printed so many characters.
    stop_after: Callable[[bytes, int], tuple[str, str]] | None = None
    notation: Notation = Notation()  # how a report shows a returned value
    engines: tuple[Engine, ...] = ()
    hints: Callable[[Symptoms], Iterable[str]] = lambda symptoms: ()
    plain_flags: str = ""  # a pattern for each flag that can carry no code or data
    implied_flags: tuple[str, ...] = ()  # what `plan` adds, and so a link must add too
    # Where code may be meant for the command line: a header and flags that run it from a file.
    as_file: Callable[[bytes, Sequence[str]], tuple[str, tuple[str, ...]]] | None = None
    # What a post's header must add for this code and these flags, such as "-r" or "+ bc".
    needs: Callable[[bytes, Sequence[str]], str] = lambda code, flags: ""
    # A pattern for a process that the runtime itself ended for want of memory. It is looked for
    # in the exit code, a newline, and stderr.
    out_of_memory: str = ""
    error_in: Callable[[str], str] = first_error  # the line of stderr that names the error, or ""
    # A pattern that is found in all source that may read stdin. It only spares the judge attempts.
    reads_stdin: str = r"(?i)in(put)?\b|read|open|get|scan|prompt|eval|exec|<"
    is_truthy: Callable[[object], bool] = bool
    comment: bytes = b"#"  # what begins one
    has_big_integers: bool = False  # so that no integer overflows
    has_code_page: bool = False
    has_fixed_arrays: bool = False  # and a fixed number of arguments
    needs_task_types: bool = False  # a function is compiled together with the calls of it
    prints_singletons_bare: bool = False  # a list of one item prints as that item
    takes_arguments: bool = True
    takes_packages: bool = False  # from --with
    ignores_line_ends: bool = False
    major_parts: int = 1  # how many numbers of a version make it a major one
    start_seconds: float = 0.1  # allowed to each real process on top of the time limits

    @property
    def variable(self) -> str:
        return f"GOLF_{self.id.upper()}"

    def engine(self, id: str) -> Engine | None:
        return next((engine for engine in self.engines if engine.id == id), None)

    def engines_named(self, code: bytes) -> list[str]:
        """Return the ids of the engines whose own functions the code names."""
        return [engine.id for engine in self.engines if _is_found(engine.named_by, code)]

    def engines_hidden(self, code: bytes) -> list[str]:
        """Return the ids of the engines whose functions the code may name where it is packed."""
        return [engine.id for engine in self.engines if _is_found(engine.hidden_by, code)]

    def label(self, version: str) -> str:
        """Python 3.11, for Python 3 at 3.11.7. A name without a number is left as it is."""
        family, _, major = self.name.partition(" ")
        is_numbered = major and version.startswith(f"{major}.")
        return f"{family} {'.'.join(version.split('.')[:2])}" if is_numbered else self.name

    def major(self, version: str) -> list[str]:
        return re.split(r"[. ]", version)[: self.major_parts]

    def unplain_flags(self, flags: Iterable[str]) -> list[str]:
        return [flag for flag in flags if not re.fullmatch(self.plain_flags, flag, re.ASCII)]
