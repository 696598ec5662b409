"""Each way to write source as an entry that extracts it, and the search for the smallest."""

import ast
import contextlib
import os
import random
import re
import warnings
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, permutations, takewhile
from math import prod
from string import ascii_lowercase
from time import monotonic

import deflate
import zopfli.zlib

from golf.languages import LANGUAGES
from golf.languages.language import Shortening
from golf.shorten.layout import layouts
from golf.shorten.tips import tips
from golf.source.scoring import Score

PYTHON = LANGUAGES["python"].shortening  # the one language in which a packing is searched for
MODULI = [*map(bytes, permutations(b"efg"))]  # coprime, and every product is a code point

Judge = Callable[[bytes], bool]
Scope = tuple[list[int], list[int]]  # the places of the names that are bound in it, and of the rest

LONGEST_ROUND, SHORTEST_ROUND = 5, 0.1  # in seconds
HOTTEST, COLDEST = 2.5, 0.7  # in bits
MOST_JUDGED = 8  # in a round
STRING_OR_SPACE = re.compile(r"""("[^"]*"|'[^']*')| """)
# A challenge may ask for a function's name, and the tree gives no place for the others.
FIXED = re.compile(rb"(?m)(?<=def\s)\w\b|(?:class|as|global|nonlocal)\s\w\b|(?:^|;)\w(?==lambda)")


@dataclass(frozen=True, order=True)
class Packed:
    size: int
    code: bytes
    method: str
    source: bytes


def packings(source: bytes, tools: Shortening, score: Score) -> list[Packed]:
    """The smallest first. A nudge may change what the source does, so none is sure to pass."""
    return sorted(PACKERS[tools.packer](source, score)) if tools.packer else []


def _in_python(source: bytes, score: Score) -> Iterator[Packed]:
    # `exec` would drop a nameless function.
    source = re.sub(rb"(?m)^(?=lambda\b.*\s*\Z)", b"f=", source)
    if score == Score.BYTES:
        yield from (Packed(len(code), code, "deflate", source) for code in _deflated(source))
        return
    for nudged in _nudges(source, escape=r"\U{:08x}"):
        with contextlib.suppress(UnicodeError):
            text = _literal(_in_pairs(nudged).decode("utf-16-le"))
            yield _counted(f"exec(bytes({text},'u16')[2:])", "two-to-one", nudged)
        if re.fullmatch(rb"[\n -~]*", nudged):
            for moduli in MODULI:
                yield _counted(_three_to_one(nudged, moduli), "three-to-one", nudged)


def _in_ruby(source: bytes, score: Score) -> Iterator[Packed]:
    for nudged in _nudges(source) if score == Score.CHARS else ():
        with contextlib.suppress(UnicodeError):
            text = _in_pairs(nudged).decode("utf-16-be")
            yield _counted(f"eval'{text}'.encode('ucs-2be').b", "two-to-one", nudged)


def _in_javascript(source: bytes, score: Score) -> Iterator[Packed]:
    for nudged in _nudges(source) if score == Score.CHARS else ():
        if nudged.isascii():
            text = re.sub(rb"(?s)(.)(.)", b"\xd8\\1\xdc\\2", _in_pairs(nudged)).decode("utf-16-be")
            code = f"eval(unescape(escape`{text}`.replace(/u../g,'')))"
            yield _counted(code, "two-to-one", nudged)


PACKERS = {"python": _in_python, "ruby": _in_ruby, "javascript": _in_javascript}


def _nudges(source: bytes, escape: str = r"\u{{{:x}}}") -> list[bytes]:
    """Return the source with small changes. Its pairs of bytes may make a lone surrogate in one."""
    text = source.decode(errors="replace")
    escaped = re.sub(r"[^\0-\x7f]", lambda it: escape.format(ord(it[0])), text)
    return list(map(str.encode, {text, "\n" + text, escaped, escaped.replace("\t", " ")}))


def _in_pairs(source: bytes) -> bytes:
    return source + b" " * (len(source) % 2)


def _counted(code: str, method: str, source: bytes) -> Packed:
    return Packed(len(code), code.encode(), method, source)


def _deflated(source: bytes) -> Iterator[bytes]:
    splits = {b"": source}
    if hoisted := re.match(rb"import\s([\w,]+)[\n;]", source):
        splits[b"," + hoisted[1]] = source[hoisted.end() :]
    for imports, rest in splits.items():
        streams = [deflate.deflate_compress(rest, level) for level in (10, 11, 12)]
        for stream in *streams, zopfli.zlib.compress(rest, blocksplitting=0)[2:-4]:
            window, data = -15, _literal(stream.decode("latin-1")).encode("latin-1")
            with contextlib.suppress(zlib.error):  # the smallest window takes a digit less
                zlib.decompress(stream, -9)
                window = -9
            call = b'exec(zlib.decompress(bytes(%b,"L1"),%d))' % (data, window)
            yield b"#coding:L1\nimport zlib%b\n%b" % (imports, call)


def _three_to_one(source: bytes, moduli: bytes) -> str:
    """A character's three remainders are three bytes, by the Chinese remainder theorem."""
    padded, whole = source + b" " * (-len(source) % 3), prod(moduli)
    decoder, remainders = "%i+32", [byte - 32 for byte in padded]
    if b"\n" in source:
        decoder, remainders = "%-i%117+10", [0 if byte == 10 else byte - 127 for byte in padded]
    weights = [whole // it * pow(whole // it, -1, it) for it in moduli]
    terms = [remainder * weights[at % 3] for at, remainder in enumerate(remainders)]
    data = "".join(chr(sum(terms[at : at + 3]) % whole) for at in range(0, len(terms), 3))
    return f"exec(bytes(ord(c){decoder}for c in{_literal(data)}for i in {moduli!r}))"


def _literal(data: str) -> str:
    """The shortest Python literal. A backslash that begins no escape stands for itself."""
    data = re.sub(r"""\\(?=[\0\r\n\\'"0-7abfnrtuvxNU\ud800-\udfff]|\Z)""", r"\\\\", data)
    data = re.sub(r"\0(?=[0-7])", r"\\000", data).replace("\0", r"\0").replace("\r", r"\r")
    data = data.encode(errors="backslashreplace").decode()
    forms = [it + data.replace("\n", r"\n").replace(it, "\\" + it) + it for it in "'\""]
    forms += [it * 3 + data + it * 3 for it in "'\"" if it * 3 not in data and data[-1:] != it]
    return min(forms, key=len)


def repacked(source: bytes, tools: Shortening, score: Score) -> bytes:
    """The smallest form that needs no search, or the source if the language has none."""
    return next((packed.code for packed in packings(source, tools, score)), source)


def smallest(forms: list[Packed], passes: Judge, until: float, check: float) -> Packed | None:
    """By annealing names, and by tips if the judge is quick. It takes `check` seconds."""
    best, rejected, tries_tips = None, set[Packed](), True
    while forms[0].method == "deflate" and (left := until - monotonic() - check) > SHORTEST_ROUND:
        start, is_roomy = best or forms[0], left > 4 * check + LONGEST_ROUND
        tries_tips &= is_roomy
        search = _variants if tries_tips else _renamings
        found = {*search(start.source, LONGEST_ROUND if is_roomy else left)} - rejected
        for packed in sorted(it for it in found if it.size < start.size)[:MOST_JUDGED]:
            if passes(packed.code):
                best = packed
            else:
                rejected.add(packed)
            if best is packed or monotonic() + check > until:
                break
        tries_tips = (best or start) is not start or not tries_tips
    return best or next((it for it in forms[:MOST_JUDGED] if passes(it.code)), None)


def _variants(source: bytes, seconds: float) -> list[Packed]:
    """A tip that shortens the source is left to `golf shorten`: nearly all of those are wrong."""
    code, until = source.decode(errors="replace"), monotonic() + seconds / 20
    proposed = takewhile(lambda _: monotonic() < until, tips(code, PYTHON))
    no_shorter = (proposal for proposal in proposed if len(proposal[0]) >= len(code))
    texts = [code, *(text for text, _ in chain(layouts(code, PYTHON), no_shorter))]
    texts += [STRING_OR_SPACE.sub(lambda it: it[1] or "\t", text) for text in texts]
    return _packed(sorted(map(str.encode, texts), key=_bits), monotonic() + seconds / 20)


def _renamings(source: bytes, seconds: float) -> list[Packed]:
    """Threads will do, since both compressors let go of the interpreter's lock."""
    scopes, until, cores = [*_scopes(source)], monotonic() + seconds, os.sched_getaffinity(0)
    with ThreadPoolExecutor(len(cores)) as pool:
        runs = pool.map(lambda _: _packed(_annealed(source, scopes, 0.8 * seconds), until), cores)
        return [*chain.from_iterable(runs)]


def _packed(sources: list[bytes], until: float) -> list[Packed]:
    in_time = takewhile(lambda _: monotonic() < until, sources)
    return [packings(source, PYTHON, Score.BYTES)[0] for source in in_time]


def _annealed(source: bytes, scopes: list[Scope], seconds: float) -> list[bytes]:
    """Renamings, the most compressible first. A step swaps two letters throughout one scope."""
    fixed = {name[-1] for name in FIXED.findall(source)}
    costs, started = {source: _bits(source)}, monotonic()
    while scopes and (progress := (monotonic() - started) / seconds) < 1:
        bound, free = random.choice(scopes)
        old = source[random.choice(bound)]
        new = random.choice([source[random.choice(bound)], ord(random.choice(ascii_lowercase))])
        if {old, new}.isdisjoint(fixed | {source[at] for at in free}):
            swap, draft = {old: new, new: old}, bytearray(source)
            for at in bound:
                draft[at] = swap.get(source[at], source[at])
            cost = costs.get(renamed := bytes(draft)) or _bits(renamed)
            heat = HOTTEST * (COLDEST / HOTTEST) ** progress
            if cost <= costs[source] + random.expovariate(1 / heat):
                source, costs[renamed] = renamed, cost
    return sorted(costs, key=costs.__getitem__)


def _bits(source: bytes) -> int:
    """A stream's last byte is padded with zeros."""
    stream = deflate.deflate_compress(source, 10)
    return 8 * len(stream) + stream[-1].bit_length()


def _scopes(source: bytes) -> Iterator[Scope]:
    lines = [0, 0, *(newline.end() for newline in re.finditer(b"\n", source))]

    def places(*trees: ast.AST) -> set[int]:
        nodes = (it for it in chain(*map(ast.walk, trees)) if isinstance(it, ast.Name | ast.arg))
        return {lines[it.lineno] + it.col_offset for it in nodes if len(ast.unparse(it)) == 1}

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError:  # it is for a newer Python than ours
        return
    if re.search(rb"\b(exec|eval)\b", source):  # its strings may hold names, so go by the text
        everywhere = {it.start() for it in re.finditer(rb"(?<![\\\w.])[A-Za-z](?![\w'\"])", source)}
        scopes = [(everywhere, everywhere)]
    else:
        scopes = [(places(tree), places(tree))]
        for node in ast.walk(tree):
            if loops := getattr(node, "generators", None):
                targets = (loop.target for loop in loops if "[" not in ast.unparse(loop.target))
                scopes.append((places(node) - places(loops[0].iter), places(*targets)))
            elif isinstance(node, ast.Lambda):
                outside = places(*node.args.defaults)
                scopes.append((places(node) - outside, places(node.args) - outside))
    own = [{at for at in it if source[at] in {source[to] for to in by}} for it, by in scopes]
    for inside, _ in scopes:
        if bound := set[int]().union(*(it for it in own if it <= inside)):
            yield [*bound], [*inside - bound]
