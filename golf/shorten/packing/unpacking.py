"""The source inside a packed entry, found by reading it and never by running it.

A packed call is unpacked only if all of it follows a known recipe, and it stands between line ends
or semicolons. Anything looser could drop code unseen. The code around it is kept as it was written.
"""

import ast
import re
import warnings
import zlib
from collections.abc import Callable, Mapping, Sequence
from importlib.util import decode_source
from itertools import accumulate

MOST_INFLATED = 2**20
UNREADABLE = (
    SyntaxError,
    ValueError,
    LookupError,
    ArithmeticError,
    RecursionError,
    MemoryError,
    zlib.error,
)
# The values of zlib's `wbits` that read these, with a window of any size.
RAW_STREAM = -15
ZLIB_OR_GZIP = 32 + 15

STATEMENT_START = r"(?<![^;\n])[ \t]*"
STATEMENT_END = r"[ \t]*(?=[;\n#]|//|\Z)"
STRING = r"""(?P<quote>['"`])(?P<data>(?:(?!(?P=quote))[^\\])*)(?P=quote)"""

# eval(unescape(escape`...`.replace(/u../g,'')))
JAVASCRIPT = re.compile(
    rf"""{STATEMENT_START} eval\(unescape\(escape \(? {STRING} \)? \.replace\(
        (?: /u(?:[D.]\.|\.\{{2}}|\\w\\w)/g, [ ]? (?:''|""|``|\[\])
          | (?P<both_bytes> /u\(\.\.\)/g, [ ]? ['"`]\$1%['"`] )
        ) \)\)\) {STATEMENT_END}""",
    re.VERBOSE,
)
# eval'...'.encode('ucs-2be').b, or eval'...'.unpack('U*').pack'n*'
RUBY = re.compile(
    rf"""{STATEMENT_START} eval [ ]? (?P<bracket>\()? {STRING}
        (?: \.encode\(['"] (?i:ucs-2be|utf-16be|(?P<little_endian>utf-16le)) ['"]\)
            (?: \.b | \.force_encoding\(['"][\w-]+['"]\) )
          | \.unpack\(['"]U\*['"]\) \.pack (?: [ ]?['"]n\*['"] | \(['"]n\*['"]\) )
        ) (?(bracket)\)) {STATEMENT_END}""",
    re.VERBOSE,
)

# Python's recipes are matched as `ast.unparse` writes them, with DATA in place of the literal.
AS_BYTES = r"DATA|DATA\.encode\('[\w-]+'\)|bytes\(DATA, '[\w-]+'\)|bytes\(map\(ord, DATA\)\)"
# zlib.decompress(bytes(DATA, 'L1'), -9)
DEFLATE = re.compile(
    rf"(?:\w+\.|__import__\('zlib'\)\.)?decompress\((?:{AS_BYTES})"
    r"(?:, (?:wbits=)?(?P<negative>[-~])?\d+)?\)(?:\.decode\(\))?"
)
# Two bytes in each character: bytes(DATA, 'u16')[2:]
TWO_TO_ONE = re.compile(r"(?:bytes\(DATA, |DATA\.encode\()'(?i:u|utf[-_]?)16'\)\[2:]")
# Three bytes in each character: bytes((ord(c) % i + 32 for c in DATA for i in b'efg'))
THREE_TO_ONE = re.compile(
    r"bytes\([(\[]ord\(\w+\) % (?:-\w+ % (?P<wrap>\d+)|\w+) \+ (?P<offset>\d+)"
    r" for \w+ in DATA for \w+ in (?P<moduli>b'[^']*'|b\"[^\"]*\")[)\]]\)"
)
CODING_LINE = re.compile(r"\A(#.*\n)?#.*coding[:=].*")


def unpacked(code: bytes) -> bytes | None:
    """Return the entry with the source in place of each packed call, or None if it has none."""
    try:
        return (
            _with_sources(code, JAVASCRIPT, _javascript_source)
            or _with_sources(code, RUBY, _ruby_source)
            or _python_with_sources(code)
        )
    except UNREADABLE:
        return None


def _with_sources(
    code: bytes, recipe: re.Pattern[str], source_of: Callable[[re.Match[str]], bytes]
) -> bytes | None:
    def replacement(call: re.Match[str]) -> str:
        source = source_of(call).strip().decode(errors="surrogateescape")
        rest = call.string[call.end() :]
        # The source may end in a comment, which would swallow the rest of the line.
        return source if rest[:1] in ("", "\n") else source + "\n"

    text, count = recipe.subn(replacement, code.decode(errors="surrogateescape"))
    return text.encode(errors="surrogateescape") if count else None


def _javascript_source(call: re.Match[str]) -> bytes:
    """Each UTF-16 unit holds two characters of the source, or else one in its low byte."""
    units = call["data"].encode("utf-16-be")
    characters = units if call["both_bytes"] else units[1::2]
    return characters.decode("latin-1").encode()


def _ruby_source(call: re.Match[str]) -> bytes:
    return call["data"].encode("utf-16-le" if call["little_endian"] else "utf-16-be")


def _python_with_sources(code: bytes) -> bytes | None:
    utf8 = CODING_LINE.sub("", decode_source(code)).encode()
    with warnings.catch_warnings(action="ignore"):
        statements = ast.parse(utf8).body
    sources = {call: source for call in statements if (source := _python_source(call))}
    if not sources:
        return None
    imports = _imports_without_zlib(statements)
    trimmed = _with_replaced(utf8, sources | imports)
    # The decoder's import of zlib goes, unless the rest of the code needs it too.
    return _with_replaced(utf8, sources) if b"zlib" in trimmed else trimmed


def _imports_without_zlib(statements: Sequence[ast.stmt]) -> dict[ast.stmt, bytes]:
    """Return what is left of each `import` once zlib is taken out of it."""
    remainders: dict[ast.stmt, bytes] = {}
    for statement in statements:
        if isinstance(statement, ast.Import):
            modules = [name for name in map(ast.unparse, statement.names) if name != "zlib"]
            if len(modules) < len(statement.names):
                remainders[statement] = "\n".join(f"import {name}" for name in modules).encode()
    return remainders


def _with_replaced(code: bytes, replacements: Mapping[ast.stmt, bytes]) -> bytes:
    """Return the code with other text, on lines of its own, in place of these statements."""
    line_starts = [0, *accumulate(map(len, code.splitlines(keepends=True)))]
    pieces = []
    done = 0
    for statement in sorted(replacements, key=_place):
        assert statement.end_lineno and statement.end_col_offset
        start = line_starts[statement.lineno - 1] + statement.col_offset
        pieces += [code[done:start].strip(b" \t\n;"), replacements[statement].strip()]
        done = line_starts[statement.end_lineno - 1] + statement.end_col_offset
    pieces.append(code[done:].strip(b" \t\n;"))
    return b"\n".join(filter(None, pieces))


def _place(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _python_source(statement: ast.stmt) -> bytes | None:
    """Return the source that this statement extracts and runs, if it follows a known recipe."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("exec" | "eval"), [argument], [])):
            data = _packed_data(argument)
            recipe = ast.unparse(argument).replace(ast.unparse(ast.Constant(data)), "DATA", 1)
        case _:
            return None
    if found := DEFLATE.fullmatch(recipe):
        return _inflated(data, RAW_STREAM if found["negative"] else ZLIB_OR_GZIP)
    if isinstance(data, str) and TWO_TO_ONE.fullmatch(recipe):
        return data.encode("utf-16-le")
    if isinstance(data, str) and (found := THREE_TO_ONE.fullmatch(recipe)):
        return _from_remainders(data, found)
    return None


def _packed_data(expression: ast.expr) -> str | bytes:
    """Return the first string in the expression, leaving out the name in __import__('zlib')."""
    constants = [node for node in ast.walk(expression) if isinstance(node, ast.Constant)]
    for constant in sorted(constants, key=_place):
        if isinstance(constant.value, str | bytes) and constant.value != "zlib":
            return constant.value
    return ""


def _inflated(data: str | bytes, container: int) -> bytes | None:
    stream = data.encode("latin-1") if isinstance(data, str) else data
    inflater = zlib.decompressobj(container)
    source = inflater.decompress(stream, MOST_INFLATED)
    return source if inflater.eof else None


def _from_remainders(data: str, recipe: re.Match[str]) -> bytes:
    """Return one byte for each character and modulus: U+0041 gives 65 % 101 + 32, which is `a`.

    That reaches only printable bytes. The recipe with `wrap` has a second remainder, for newlines.
    """
    moduli = ast.literal_eval(recipe["moduli"])
    offset = int(recipe["offset"])
    wrap = int(recipe["wrap"] or 0)
    source = bytearray()
    for point in map(ord, data):
        for modulus in moduli:
            remainder = point % -modulus % wrap if wrap else point % modulus
            source.append(remainder + offset)
    return bytes(source)
