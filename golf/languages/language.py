"""What a language's file says. Each record here is one of its tables, and each field is a key.

docs/languages.md and docs/drivers.md describe the keys for someone who is writing such a file.
"""

import re
from collections.abc import Iterable
from re import Pattern
from typing import Annotated, Literal

from msgspec import Meta, Struct

from golf import values

CODE_GOLF = "code.golf"  # the engine that runs a hole's entries as that site does

Regex = Pattern[str]
Words = tuple[str, ...]
Extension = Annotated[str, Meta(pattern=r"^\.[\w+-]+$")]
CodePageText = Annotated[str, Meta(min_length=256, max_length=256)]
Mebibytes = Annotated[int, Meta(ge=0, le=2**30)]
Seconds = Annotated[float, Meta(ge=0, le=3600)]

USUAL_ERRORS = (
    re.compile(r"undefined reference to .*"),  # after which a linker says only that it has failed
    re.compile(r"(?m)^(?:[\w.$]*(?:Error|Exception)\b|\S.*\berror:|syntax error).*"),
)


def text_of(code: bytes) -> str:
    """Return the code as a pattern sees it. A byte that is not UTF-8 is one character."""
    return code.decode(errors="surrogateescape")


def is_found(pattern: Regex | None, code: bytes) -> bool:
    return bool(pattern and pattern.search(text_of(code)))


class TomlTable(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """A table in a language's file, in which a misspelt key is an error."""


class Installation(TomlTable, frozen=True):
    """How the interpreter is found, and what it takes to start it."""

    homepage: str = ""
    commands: Words = ()  # what to look for on PATH, if not the first word that is run
    probe: Words = ()  # makes it print its version, then its real path, then folders that it reads
    major_parts: int = 1  # how many numbers of a version make it a major one
    start_seconds: Seconds | None = None  # allowed to each process; if not given, it is measured
    extra_memory: Mebibytes = 256  # that it fills before the entry has any
    reserved_memory: Mebibytes = 2**16  # that it may set aside and never fill


class Flags(TomlTable, frozen=True):
    plain: Regex | None = None  # matches each flag that can carry no code or data
    implied: Words = ()  # which the judge adds, and so a link must add too

    def unplain(self, flags: Iterable[str]) -> list[str]:
        """Return those of the flags that could carry code or data."""
        return [flag for flag in flags if not self._is_plain(flag)]

    def _is_plain(self, flag: str) -> bool:
        return bool(self.plain and self.plain.fullmatch(flag))


class Syntax(TomlTable, frozen=True):
    """What the judge knows of an entry's text."""

    comment: str = "#"  # what begins one
    code_page: CodePageText | bool = False  # its characters, or true if the interpreter tells them
    ignores_line_ends: bool = False
    # These are found in all code that may read its input, and only spare the judge attempts.
    reads_stdin: Regex = re.compile("")
    reads_arguments: Regex | None = None  # without it, a program is offered its input both ways


class Traits(TomlTable, frozen=True):
    """What an entry can take and give."""

    takes_arguments: bool = True  # on the command line
    needs_a_line: bool = False  # on stdin, or it does nothing at all
    takes_packages: bool = False  # from --with
    has_big_integers: bool = False  # so that no integer overflows
    has_fixed_arrays: bool = False  # and a fixed number of arguments
    needs_task_types: bool = False  # a function is compiled together with the calls of it
    prints_singletons_bare: bool = False  # a list of one item prints as that item
    returns_singletons_bare: bool = False  # a list of one item is that item
    label: Regex | None = None  # what the interpreter prints beside a value, such as R's [1]

    def unlabelled(self, printed: str) -> str:
        return self.label.sub("", printed) if self.label else printed


class Truth(TomlTable, frozen=True):
    """Which values count as true, each written as JSON, and how the two booleans are spelt."""

    true: str = "true"
    false: str = "false"
    falsy: Words = ("false", "null", "0", '""', "[]")
    truthy: Words = ()  # if any are listed, all other values are falsy

    def is_truthy(self, value: object) -> bool:
        written = _as_json(value)
        return written in self.truthy if self.truthy else written not in self.falsy


def _as_json(value: object) -> str:
    """Write a value as `Truth` lists it, with one spelling for 0 and 0.0, and one for 1 and 1.0."""
    if isinstance(value, bool):
        return values.encode(value)
    if value in (0, 1):
        return "1" if value else "0"
    is_plain = value is None or value == [] or isinstance(value, int | float | str)
    return values.encode(value) if is_plain else "anything else"


class Errors(TomlTable, frozen=True):
    """Patterns for what the interpreter writes to stderr."""

    # Each finds an error. If it has groups, they are its words: `message`, and perhaps `name`.
    patterns: tuple[Regex, ...] = ()
    # This is looked for in the exit code, a newline, and stderr.
    out_of_memory: Regex | None = None
    syntax: Regex | None = None  # is found in the error of code that does not parse

    def error_in(self, stderr: str) -> str:
        """Return the error that stderr names, in one line, or "" if it names none."""
        for pattern in (*self.patterns, *USUAL_ERRORS):
            if found := pattern.search(stderr):
                groups = found.groupdict()
                words = filter(None, [groups.get("name"), groups.get("message", found[0])])
                return re.sub(r"\s*\n\s*", " ", ": ".join(words)).strip()
        return ""


class Literals(TomlTable, frozen=True):
    """How a call is written for a template to read. As it stands, that is a list in JSON.

    A word in braces is a gap, and any other brace is itself: Lua's list, `{{items}}`, gives {1, 2}.
    """

    call: str = "{list}"
    call_again: str = ""  # for a curried call's later steps, where {function} is the call so far
    separator: str = ", "
    argument_separator: str = ""  # if it is not the same
    list: str = "[{items}]"
    empty: str = ""  # each of these three is for a sort of list, in place of `list`
    list_of_texts: str = ""
    list_of_lists: str = ""
    text: str = '"{text}"'
    escapes: dict[str, str] = {}  # for characters besides these three: " \ and newline
    control: str = r"\u00{hex}"  # for any other control character
    true: str = "true"
    false: str = "false"
    null: str = "null"
    infinity: str = "1e999"
    nan: str = "NaN"


class OtherLiterals(TomlTable, frozen=True):
    """Another way to write some arguments, such as a matrix for a list of lists."""

    suits: Regex  # is looked for in the arguments' types, as in "list[list[int]], char"
    is_rare: bool = False  # it is tried only when the usual ways have failed
    call: str = ""
    text: str = ""
    list_of_texts: str = ""
    list_of_lists: str = ""


class Functions(TomlTable, frozen=True):
    """How a function is found in an entry, and wrapped in a program that reads calls."""

    template: str  # the name of a file beside the language's; once that is read, its text
    flags: Words = ()  # that the template needs
    program: Regex | None = None  # is found in code that is no function
    nameless: Regex | None = None  # is found in code whose value is the function
    named: Regex | None = None  # finds each definition, and has the name in a group
    naming: tuple[str, str] = ("", "")  # the lines around nameless code that give it a name
    commenting: tuple[str, str] = ("", "")  # the lines around code that make a comment of it
    printing: str = ""  # a footer that calls a function of no arguments
    terms: str = ""  # a footer that prints the first terms of an endless list
    warm_up_seconds: Seconds = 0  # allowed to each call, where a first one is compiled
    literals: Literals = Literals()
    other_literals: dict[str, OtherLiterals] = {}


class SiteListing(TomlTable, frozen=True):
    """A language as one link site has it."""

    id: str
    version: str = ""  # as many numbers as decide its features; empty if the site takes the newest
    # Other ids whose links are read, each with a name if it is another implementation.
    relatives: dict[str, str] = {}
    old_id: str = ""  # from the years when the site took flags among the arguments
    flags_field: Literal["options", "cflags", "arguments", "none"] = "options"
    encoding: Literal["utf-8", "latin-1"] = "utf-8"  # in which the site saves the code
    packages: Words = ()


class Stopping(TomlTable, frozen=True):
    """The lines around an endless program that end it once it has printed so many {characters}."""

    header: str = ""
    footer: str = ""


class Watching(TomlTable, frozen=True):
    """How a piece of an entry is made to print its value, and those of some variables.

    It prints them as a list in JSON, with a {mark} on each side, and keeps its own value.
    """

    piece: str  # stands in place of {piece}, and holds the {variables}
    variable: str  # is how each {variable} is written among those
    naming: tuple[str, str]  # go around an expression, in which golf_key is then the {key}
    header: str = ""  # goes before the code. It may stop printing after the {most} lists


class Bundling(TomlTable, frozen=True):
    """How many versions of a function are put in one template, as `bundles` describes."""

    whole: str  # defines {function}, from the {definitions} and the {choices}
    choice: str  # for the version with this {number}, whose {code} defines a function {name}
    definition: str = ""  # the same, for what cannot stand among the choices
    imports: Regex | None = None  # matches the start of an entry, which all versions must share
    faulty_line: Regex = re.compile(r"(?m)^\S*entry\.\w+:(\d+):\d+: error")
    flags: Words = ()  # that have the compiler list every error


class Shortening(TomlTable, frozen=True):
    """Which of the tools of `golf shorten` and `golf pack` suit it. The rest suit any language."""

    grammar: Literal["", "python", "javascript", "c", "ruby"] = ""  # with its tips
    packer: Literal["", "python", "javascript", "ruby"] = ""
    has_python_syntax: bool = False  # that of the judge's own Python, whose parser can read it
    evaluator: str = ""  # the name of a file beside the language's; once that is read, its text
    bundling: Bundling | None = None
    watching: Watching | None = None


class Difference(TomlTable, frozen=True):
    """Something of a site's that we do not imitate, and the entries to which it can matter."""

    fact: str  # in words that follow the site's name
    code: Regex | None = None  # is found in code that it may affect
    error: Regex | None = None  # is found in errors that it may cause
    unless_version: str = ""  # with which our interpreter is the same as the site's

    def can_matter(self, code: bytes, error: str, version: str) -> bool:
        if self.unless_version and f"{version}.".startswith(f"{self.unless_version}."):
            return False
        return is_found(self.code, code) or bool(self.error and self.error.search(error))


class BannedQuine(TomlTable, frozen=True):
    code: Regex
    reason: str  # in words that follow the site's name


class Engine(TomlTable, frozen=True):
    """Another way to run a language, which we imitate: a browser's, say, or a site's."""

    name: str = ""  # for a post's header, if it belongs there
    header: str = ""  # for a link
    footer: str = ""
    named_by: Regex | None = None  # is found in code that names one of its own functions
    hidden_by: Regex | None = None  # is found in packed code, which may name them unseen
    differences: tuple[Difference, ...] = ()
    banned_quine: BannedQuine | None = None

    # If it has `run`, these stand in for the language's own commands.
    compile: Words = ()
    compile_quine: Words = ()
    run: Words = ()
    run_quine: Words = ()
    flags: Words = ()  # with which a link runs it in the same way
    arguments: Words = ()  # that a link gives before the entry's own
    environment: dict[str, str] = {}
    has_code_on_stdin: bool = False
    argument_terminator: str = ""  # if set, the arguments go on stdin, each ending in this
    is_given_a_record: bool = False  # with no arguments, it is still given one terminator
    line_end: str = ""  # what it may print in place of a newline


class Language(TomlTable, frozen=True):
    # These three are no keys, but follow from where the file lies.
    id: str
    folder: str
    is_shipped: bool

    name: Annotated[str, Meta(pattern=r"^\S[^\0-\x1f]{0,39}$")]
    extensions: Annotated[tuple[Extension, ...], Meta(min_length=1)]
    aliases: Words = ()  # short names for --language
    header_names: Words = ()  # what else a post's header may call it

    compile: Words = ()
    compile_quine: Words = ()  # takes the code on stdin, so that it has no file to include
    run: Words = ()
    run_quine: Words = ()  # for an interpreter that cannot read its file from a pipe
    header: str = ""  # goes before all code, here and in a link
    readable: Words = ()
    environment: dict[str, str] = {}

    # Where data is not enough, these name subclasses of `Runtime` and `Posting`.
    runtime: str = ""
    posting: str = ""

    interpreter: Installation = Installation()
    flags: Flags = Flags()
    syntax: Syntax = Syntax()
    traits: Traits = Traits()
    truth: Truth = Truth()
    errors: Errors = Errors()
    functions: Functions | None = None
    engines: dict[str, Engine] = {}
    ato: SiteListing | None = None  # on Attempt This Online
    tio: SiteListing | None = None  # on Try It Online
    stopping: Stopping | None = None
    shortening: Shortening = Shortening()

    @property
    def variable(self) -> str:
        """The environment variable that may name its interpreter."""
        return "GOLF_" + re.sub(r"\W", "_", self.id.upper())

    @property
    def has_file(self) -> bool:
        """It has none if it was given with --run."""
        return bool(self.folder)

    @property
    def has_code_page(self) -> bool:
        return bool(self.syntax.code_page)

    def engines_named(self, code: bytes) -> list[str]:
        """Return the ids of the engines whose own functions the code names."""
        return [id for id, engine in self.engines.items() if is_found(engine.named_by, code)]

    def engines_hidden(self, code: bytes) -> list[str]:
        """Return the ids of the engines whose functions the code may name where it is packed."""
        return [id for id, engine in self.engines.items() if is_found(engine.hidden_by, code)]

    def label(self, version: str) -> str:
        """Return Python 3.11 for Python 3 at 3.11.7. A name without a number is left as it is."""
        family, _, major = self.name.partition(" ")
        is_numbered = major and version.startswith(f"{major}.")
        return f"{family} {'.'.join(version.split('.')[:2])}" if is_numbered else self.name

    def major(self, version: str) -> list[str]:
        """Return the numbers of a version whose change may change a verdict."""
        return re.split(r"[. ]", version)[: self.interpreter.major_parts]
