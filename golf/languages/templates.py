"""Functions by template, for a language that has no driver.

The template wraps an entry in a program that reads one request from each line of stdin: a label, a
tab, and a call. It answers with the label and the returned value. The judge and a link run the very
same program, and differ only in their labels. docs/drivers.md has the whole format.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain

from msgspec.structs import asdict, replace

from golf.errors import Refused
from golf.languages.commands import filled
from golf.languages.files import CODE_LINE
from golf.languages.footers import Demonstration, main_function, unused_name
from golf.languages.language import Functions, is_found
from golf.languages.literals import CallWriter
from golf.languages.wire import Pattern, Signature
from golf.values import Scalar
from golf.verdict import Verdict

NAMELESS = "(nameless)"


def function_in(code: bytes, functions: Functions, wanted: str) -> str:
    """Return the handle of the function that the code seems to have, or "" if it has none.

    `wanted` is the name that the challenge gives its function, if any.
    """
    if is_found(functions.program, code):
        return ""
    definitions = functions.named.finditer(code.decode(errors="replace")) if functions.named else ()
    names = [next(filter(None, found.groups()), "") for found in definitions]
    nameless = functions.nameless.search(code.decode("latin-1")) if functions.nameless else None
    if nameless and wanted not in names:
        return nameless_from(
            nameless.start("function") if "function" in nameless.groupdict() else 0
        )
    return main_function(names, wanted)


def nameless_from(offset: int) -> str:
    """Return the handle of a function with no name, which starts so many bytes into the code."""
    return f"{NAMELESS} {offset}"


def offset_of(handle: str) -> int | None:
    """Return where a function with no name starts, or None if it has one."""
    name, _, offset = handle.partition(" ")
    return int(offset) if name == NAMELESS else None


def name_of(handle: str, code: bytes) -> str:
    """Return the name by which the template calls the function."""
    return handle if offset_of(handle) is None else unused_name(code)


def signatures(functions: Functions, pattern: Pattern) -> list[Signature]:
    """Return a signature for the usual literals, and one for any others that suit the arguments."""
    types = list(chain(*pattern))
    is_curried = len(pattern) > 1
    has_bytes = any(each.scalar == Scalar.BYTES for each in types)
    if has_bytes or (is_curried and not functions.literals.call_again):
        return []
    written = ", ".join(map(str, types))
    others = functions.other_literals
    return [
        Signature(),
        *(Signature(name) for name in others if others[name].suits.search(written)),
    ]


@cache
def call_writer(functions: Functions, function: str, types: str) -> CallWriter:
    """Return the writer of calls with this signature's types, to the function of this name."""
    literals = functions.literals
    if other := functions.other_literals.get(types):
        shared = asdict(other).keys() & asdict(literals).keys()
        changes = {key: getattr(other, key) for key in shared if getattr(other, key)}
        literals = replace(literals, **changes)
    return CallWriter(literals, function)


def request(label: str, call: str) -> str:
    return f"{label}\t{call}\n"


def requests(functions: Functions, shown: Demonstration) -> Iterator[str]:
    """Yield the lines of a link's input. Each call's caption is its label."""
    writer = call_writer(functions, name_of(shown.function, shown.code), shown.signature.types)
    for call, (label, _) in zip(shown.calls, shown.captions, strict=True):
        yield request(label, writer.call(call, shown.watched))


def wrap(functions: Functions, shown: Demonstration, gaps: Mapping[str, object]) -> tuple[str, str]:
    """Return the header and the footer. `gaps` are those that only the language can fill."""
    header, footer = re.split(CODE_LINE, functions.template, maxsplit=1)
    if not (shown.mark or shown.captions):
        footer = _footer_of_a_routine(functions, shown)
    gaps = {"function": name_of(shown.function, shown.code), "terms": shown.terms, **gaps}
    header, footer, before, after = (
        filled(each, gaps) for each in (header, footer, *functions.naming)
    )
    offset = offset_of(shown.function)
    if offset is None:
        return _joined(header), _joined(footer)
    if offset == 0:
        return _joined(header, before), _joined(after, footer)
    # No header can name what follows other code, such as imports. So the header repeats all the
    # code with the name put in, and makes a comment of the code itself.
    earlier = shown.code[:offset].decode(errors="replace")
    function = shown.code[offset:].decode(errors="replace")
    opening, closing = functions.comment
    return _joined(header, earlier, before, function, after, opening), _joined(closing, footer)


def _footer_of_a_routine(functions: Functions, shown: Demonstration) -> str:
    """Return the footer for a function of no arguments, which reads stdin or is endless."""
    if shown.prints and functions.printing:
        return functions.printing
    if shown.terms and functions.terms:
        return functions.terms
    raise Refused(Verdict.INVALID, "its language's template cannot call it in this way")


def _joined(*parts: str) -> str:
    return "\n".join(filter(None, (part.strip("\n") for part in parts)))
