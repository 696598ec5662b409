"""Each way to write source as an entry that extracts and runs it. docs/packing.md lists them."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import prod

import deflate
import zopfli.zlib

from golf.languages.language import Shortening
from golf.shorten.packing.literals import python_literal
from golf.source.scoring import Score

BEFORE_FINAL_LAMBDA = re.compile(rb"(?m)^(?=lambda\b.*\s*\Z)")
LEADING_IMPORT = re.compile(rb"import\s(?P<modules>[\w,]+)[\n;]")
PRINTABLE_LINES = re.compile(rb"[\n -~]*")

LIBDEFLATE_LEVELS = (10, 11, 12)  # those that search for the best way to code the source
ZLIB_HEADER_BYTES = 2
ZLIB_CHECKSUM_BYTES = 4
# Values of zlib's `wbits` for a stream with no header. The small window takes a digit less.
SMALL_WINDOW = -9
LARGE_WINDOW = -15

# 101, 102 and 103 share no factor, and every number below their product is a code point.
MODULI = b"efg"

# How a character is escaped in a string, as a template for `str.format`.
PYTHON_ESCAPE = r"\U{:08x}"
BRACED_ESCAPE = r"\u{{{:x}}}"  # in JavaScript and Ruby


@dataclass(frozen=True, order=True)
class Packed:
    size: int  # in bytes or characters, whichever is scored
    code: bytes
    method: str
    source: bytes  # what the code extracts


def packings(source: bytes, tools: Shortening, score: Score) -> list[Packed]:
    """Return the packed forms of the source, the smallest first.

    The source may have been changed a little to fit a form, so none is sure to pass.
    """
    if not tools.packer:
        return []
    return sorted(PACKERS[tools.packer](source, score))


def repacked(source: bytes, tools: Shortening, score: Score) -> bytes:
    """Return the smallest form that needs no search, or the source if its language has none."""
    forms = packings(source, tools, score)
    return forms[0].code if forms else source


def _in_python(source: bytes, score: Score) -> Iterator[Packed]:
    source = BEFORE_FINAL_LAMBDA.sub(b"f=", source)  # `exec` would drop a nameless function
    if score == Score.BYTES:
        for code in _deflated(source):
            yield Packed(len(code), code, "deflate", source)
        return
    for nudged in _nudges(source, PYTHON_ESCAPE):
        if (text := _two_to_one(nudged, "utf-16-le")) is not None:
            call = f"exec(bytes({python_literal(text)},'u16')[2:])"
            yield _in_characters(call, "two-to-one", nudged)
        if PRINTABLE_LINES.fullmatch(nudged):
            for moduli in permutations(MODULI):  # one order may need fewer escapes than another
                call = _three_to_one_call(nudged, bytes(moduli))
                yield _in_characters(call, "three-to-one", nudged)


def _in_ruby(source: bytes, score: Score) -> Iterator[Packed]:
    if score != Score.CHARS:
        return
    for nudged in _nudges(source, BRACED_ESCAPE):
        if (text := _two_to_one(nudged, "utf-16-be")) is not None:
            call = f"eval'{text}'.encode('ucs-2be').b"
            yield _in_characters(call, "two-to-one", nudged)


def _in_javascript(source: bytes, score: Score) -> Iterator[Packed]:
    if score != Score.CHARS:
        return
    for nudged in _nudges(source, BRACED_ESCAPE):
        if nudged.isascii():
            # Two bytes become the low bytes of a surrogate pair, which counts as one character.
            units = re.sub(rb"(?s)(.)(.)", b"\xd8\\1\xdc\\2", _padded(nudged, 2))
            text = units.decode("utf-16-be")
            call = f"eval(unescape(escape`{text}`.replace(/u../g,'')))"
            yield _in_characters(call, "two-to-one", nudged)


PACKERS = {"python": _in_python, "ruby": _in_ruby, "javascript": _in_javascript}


def _in_characters(code: str, method: str, source: bytes) -> Packed:
    return Packed(len(code), code.encode(), method, source)


def _nudges(source: bytes, escape: str) -> set[bytes]:
    """Return the source and a few versions of it, in case a form cannot hold it as it is.

    One is shifted by a newline, so that its bytes pair up differently. One has escapes for what is
    not ASCII, and another has spaces for tabs as well.
    """
    text = source.decode(errors="replace")
    escaped = re.sub(r"[^\0-\x7f]", lambda found: escape.format(ord(found[0])), text)
    versions = [text, "\n" + text, escaped, escaped.replace("\t", " ")]
    return {version.encode() for version in versions}


def _padded(source: bytes, multiple: int) -> bytes:
    return source + b" " * (-len(source) % multiple)


def _two_to_one(source: bytes, encoding: str) -> str | None:
    """Return a character for each two bytes, or None if some pair would be a lone surrogate."""
    try:
        return _padded(source, 2).decode(encoding)
    except UnicodeError:
        return None


def _three_to_one_call(source: bytes, moduli: bytes) -> str:
    """Return Python that runs the source, which it gets as the remainders of some characters."""
    padded = _padded(source, len(moduli))
    if b"\n" in source:
        # With a negative modulus, a remainder of 0 gives a newline and -95 to -1 give the rest.
        decoder = "%-i%117+10"
        remainders = [0 if byte == ord("\n") else byte - 127 for byte in padded]
    else:
        decoder = "%i+32"
        remainders = [byte - 32 for byte in padded]
    literal = python_literal(_with_remainders(remainders, moduli))
    return f"exec(bytes(ord(c){decoder}for c in{literal}for i in {moduli!r}))"


def _with_remainders(remainders: list[int], moduli: bytes) -> str:
    """Return the characters that leave these remainders in turn, one for each modulus.

    This is the Chinese remainder theorem. A weight leaves 1 by its own modulus, and 0 by the rest.
    """
    product = prod(moduli)
    weights = []
    for modulus in moduli:
        others = product // modulus
        weights.append(others * pow(others, -1, modulus))
    characters = []
    for start in range(0, len(remainders), len(moduli)):
        total = sum(weight * remainders[start + index] for index, weight in enumerate(weights))
        characters.append(chr(total % product))
    return "".join(characters)


def _deflated(source: bytes) -> Iterator[bytes]:
    """Yield entries that inflate the source. A leading import is also tried beside zlib's own."""
    for call in _inflating_calls(source):
        yield b"#coding:L1\nimport zlib\n" + call
    if found := LEADING_IMPORT.match(source):
        for call in _inflating_calls(source[found.end() :]):
            yield b"#coding:L1\nimport zlib,%b\n%b" % (found["modules"], call)


def _inflating_calls(source: bytes) -> Iterator[bytes]:
    """Yield a call for each compressor, since the shortest stream may need the most escapes."""
    streams = [deflate.deflate_compress(source, level) for level in LIBDEFLATE_LEVELS]
    wrapped = zopfli.zlib.compress(source, blocksplitting=0)
    streams.append(wrapped[ZLIB_HEADER_BYTES:-ZLIB_CHECKSUM_BYTES])
    for stream in streams:
        literal = python_literal(stream.decode("latin-1")).encode("latin-1")
        yield b'exec(zlib.decompress(bytes(%b,"L1"),%d))' % (literal, _window_for(stream))


def _window_for(stream: bytes | bytearray) -> int:
    try:
        zlib.decompress(stream, SMALL_WINDOW)
    except zlib.error:
        return LARGE_WINDOW
    return SMALL_WINDOW
