"""Functions by template, for a language that has no driver.

The template wraps an entry in a program that reads one request from each line of stdin: a label, a
tab, and a call. It answers with the label and the returned value. The judge and a link run the very
same program, and differ only in their labels. docs/drivers.md has the whole format.

A *handle* says which function of the entry to call. It is usually just the name. A function with no
name has one such as `(nameless) 12`, if it starts at byte 12 and lasts to the end of the code, or
`(nameless) 12 30`, if other code follows it from byte 30.

A signature's `types` is here the name of some `other_literals`, or empty for the usual ones. In a
language that has types, the runtime puts those there instead.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise

from msgspec.structs import asdict, replace

from golf.errors import Refused
from golf.languages.commands import filled
from golf.languages.files import CODE_LINE
from golf.languages.footers import Demonstration, main_function, unused_name
from golf.languages.language import Functions, text_of
from golf.languages.literals import CallWriter
from golf.languages.wire import Pattern, Signature
from golf.values import Scalar
from golf.verdict import Verdict

NAMELESS = "(nameless)"


def function_in(code: bytes, functions: Functions, wanted: str) -> str:
    """Return the handle of the function that the code seems to have, or "" if it has none.

    `wanted` is the name that the challenge gives its function, if any.
    """
    text = text_of(code)
    definitions = list(functions.named.finditer(text)) if functions.named else []
    return function_among(text, definitions, _start_of_nameless(text, functions), wanted)


def _start_of_nameless(text: str, functions: Functions) -> int | None:
    """Return the byte at which a function with no name starts, if the code has one."""
    found = functions.nameless.search(text) if functions.nameless else None
    if not found:
        return None
    if not found.groupdict().get("function"):
        return 0
    before = text[: found.start("function")]
    return len(before.encode(errors="surrogateescape"))


def function_among(
    text: str, definitions: Sequence[re.Match[str]], nameless_start: int | None, wanted: str
) -> str:
    """Return the handle of the function to call, among those that patterns have found in the text.

    Each definition has its name in a group, and is taken to last until the next one starts.
    """
    names = [next(filter(None, found.groups()), "") for found in definitions]
    edges = [*(found.start() for found in definitions), len(text)]
    helpers = set()
    for owner, (start, end) in zip(names, pairwise(edges), strict=True):
        helpers |= set(re.findall(r"\w+", text[start:end])) - {owner}
    nameless = "" if nameless_start is None else nameless_from(nameless_start)
    return likeliest(names, helpers, nameless, wanted)


def likeliest(names: Sequence[str], helpers: Collection[str], nameless: str, wanted: str) -> str:
    """Return the handle of the function to call. `nameless` is that of one with no name, or "".

    The name that is `wanted` comes first, and then a nameless function. A helper, which is a
    function that another one uses, is chosen only if all of them are helpers.
    """
    if wanted in names:
        return wanted
    if nameless:
        return nameless
    unused = [name for name in names if name not in helpers]
    return main_function(unused or names, wanted)


def nameless_from(start: int, end: int | None = None) -> str:
    """Return the handle of a function with no name. If it ends the code, it needs no `end`."""
    return f"{NAMELESS} {start}" if end is None else f"{NAMELESS} {start} {end}"


def is_nameless(handle: str) -> bool:
    return handle.startswith(NAMELESS)


def around(handle: str, code: bytes) -> tuple[bytes, bytes, bytes]:
    """Return the code before a function with no name, the function, and the code after it."""
    start_text, _, end_text = handle.removeprefix(f"{NAMELESS} ").partition(" ")
    start = int(start_text)
    end = int(end_text) if end_text else len(code)
    return code[:start], code[start:end], code[end:]


def name_of(handle: str, code: bytes) -> str:
    """Return the name by which the template calls the function."""
    return unused_name(code) if is_nameless(handle) else handle


def signatures(functions: Functions, pattern: Pattern) -> list[Signature]:
    """Return a signature for the usual literals, and one for any others that suit the arguments."""
    types = list(chain(*pattern))
    is_curried = len(pattern) > 1
    has_bytes = any(each.scalar == Scalar.BYTES for each in types)
    if has_bytes or (is_curried and not functions.literals.call_again):
        return []
    written = ", ".join(map(str, types))
    others = functions.other_literals.items()
    suitable = [Signature(name) for name, other in others if other.suits.search(written)]
    return [Signature(), *suitable]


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
    if shown.acts_as_program:
        footer = _footer_without_arguments(functions, shown)
    gaps = {"function": name_of(shown.function, shown.code), "terms": shown.terms, **gaps}
    header = filled(header, gaps)
    footer = filled(footer, gaps)
    if not is_nameless(shown.function):
        return _joined(header), _joined(footer)
    before, after = (filled(line, gaps) for line in functions.naming)
    parts = around(shown.function, shown.code)
    earlier, function, later = (part.decode(errors="replace") for part in parts)
    if not (earlier or later):
        return _joined(header, before), _joined(after, footer)
    # No header can name what lies among other code, such as imports. So the header repeats all the
    # code with the name put in, and makes a comment of the code itself.
    opening, closing = functions.commenting
    repeated = _joined(earlier, before, function, after, later)
    return _joined(header, repeated, opening), _joined(closing, footer)


def _footer_without_arguments(functions: Functions, shown: Demonstration) -> str:
    """Return the footer for a function of no arguments, which reads stdin or is endless."""
    if shown.prints and functions.printing:
        return functions.printing
    if shown.terms and functions.terms:
        return functions.terms
    raise Refused(Verdict.INVALID, "its language's template cannot call it in this way")


def _joined(*parts: str) -> str:
    return "\n".join(filter(None, (part.strip("\n") for part in parts)))
