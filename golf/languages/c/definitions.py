"""The functions and macros that an entry defines, read from what gcc lists."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# From -aux-info: /* entry.c:1:OF */ extern int f (int a, char *b); /* (a, b) int a; char *b; */
FUNCTION = re.compile(
    r"entry\.c:(?P<line>\d+):(?P<style>.)F \*/ "
    r"(?:extern|static) (?P<result>.*?)(?P<name>[\w$]+) \(.*\); "
    r"/\* \((?P<names>.*?)\)(?P<declarations>.*) \*/"
)
OLD_STYLE = "O"
FILE_MARKER = re.compile(r'# (?P<line>\d+) "(?P<file>.*)"')
MACRO = re.compile(r"#define (?P<name>[\w$]+)\((?P<parameters>.*?)\)")
QUALIFIER = r"\b(const|volatile|register|restrict|inline)\b"
ARRAY_OR_POINTER = r"\[.*?\]|[*()]"
NEEDLESS_INT = r"\b(long|short)( unsigned)? int$"


class CType(NamedTuple):
    """A type in C. `char **` is CType("char", 2)."""

    item: str
    depth: int = 0

    def __str__(self) -> str:
        return self.item + "*" * self.depth

    @staticmethod
    def parse(declared: str) -> "CType":
        """Read a type. `int (*)[3]` counts as `int*`, since its items lie in memory alike."""
        words = re.sub(f"{QUALIFIER}|{ARRAY_OR_POINTER}", " ", declared).split()
        item = re.sub(NEEDLESS_INT, r"\1\2", " ".join(words))
        return CType(item, depth=declared.count("*"))

    @property
    def inner(self) -> "CType":
        """The type that it points to."""
        return self._replace(depth=self.depth - 1)

    @property
    def has_byte_items(self) -> bool:
        """Whether each of its items is one byte."""
        return bool(re.search(r"\bchar\b|int8_t", self.item))

    @property
    def is_text(self) -> bool:
        return self.has_byte_items and self.depth > 0

    @property
    def is_real(self) -> bool:
        return "float" in self.item or "double" in self.item

    @property
    def is_unsigned(self) -> bool:
        return "unsigned" in self.item or self.item.startswith(("uint", "size_t"))


INT = CType("int")
VOID = CType("void")
STRING = CType("char", 1)


class CDefinition(NamedTuple):
    """A function or a macro. A macro declares no types, and so has None for each."""

    name: str
    parameters: tuple[CType | None, ...]
    result: CType | None = None
    is_old_style: bool = False  # as in f(a,b){...}, so a call may leave parameters out
    line: int = 0  # in the entry, or 0 for a macro that a flag defines

    @property
    def is_macro(self) -> bool:
        return self.result is None


def functions_in(listing: str) -> Iterator[CDefinition]:
    """Yield the entry's functions, from the file that gcc's -aux-info writes."""
    for found in FUNCTION.finditer(listing):
        yield CDefinition(
            name=found["name"],
            parameters=tuple(_parameter_types(found["names"], found["declarations"])),
            result=CType.parse(found["result"]),
            is_old_style=found["style"] == OLD_STYLE,
            line=int(found["line"]),
        )


def _parameter_types(names: str, declarations: str) -> Iterator[CType]:
    """Yield `int` and `char*` for the names `a, b` and the declarations `int a; char *b;`."""
    for name, declaration in zip(names.split(", "), declarations.split(";"), strict=False):
        if name:
            yield CType.parse(re.sub(_whole_word(name), "", declaration))


def macros_in(preprocessed: str) -> Iterator[CDefinition]:
    """Yield the macros with parameters that the entry or its flags define, from gcc's -E -dD."""
    file = ""
    line = 0
    for text in preprocessed.split("\n"):
        if marker := FILE_MARKER.match(text):
            file = marker["file"]
            line = int(marker["line"])
            continue
        is_in_entry = file.endswith("entry.c")
        is_own = is_in_entry or file.endswith("<command-line>")
        if is_own and (macro := MACRO.match(text)):
            names = macro["parameters"].split(",") if macro["parameters"] else []
            yield CDefinition(macro["name"], (None,) * len(names), line=line if is_in_entry else 0)
        line += 1


def entry_points(definitions: Sequence[CDefinition], code: str) -> Iterator[CDefinition]:
    """Yield the definitions that may be the entry's function, from the last one backwards.

    The last is usually meant. But it may be only a helper, if it is a macro or an earlier
    definition calls it, and then the one before it is yielded too.
    """
    in_order = sorted(definitions, key=lambda definition: definition.line)
    for definition in reversed(in_order):
        yield definition
        may_be_a_helper = definition.is_macro or _is_used_earlier(definition.name, code)
        if not may_be_a_helper:
            return


def _is_used_earlier(name: str, code: str) -> bool:
    """Return whether a function's name first comes up within another definition."""
    before = re.split(rf"{_whole_word(name)}\s*\(", code)[0]
    is_in_function = before.count("{") > before.count("}")
    is_in_macro = re.search(r"define\s+[\w$]+\(.*\Z", before) is not None
    return is_in_function or is_in_macro


def _whole_word(name: str) -> str:
    """Return a pattern that finds the name, but not within a longer one. Names may have `$`."""
    return rf"(?<![\w$]){re.escape(name)}(?![\w$])"
