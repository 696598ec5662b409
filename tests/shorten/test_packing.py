import itertools
import random
import subprocess
import time
import warnings
import zlib

import pytest
from helpers import interpreter

from golf.languages import LANGUAGES
from golf.shorten.packing import renaming
from golf.shorten.packing.literals import python_literal
from golf.shorten.packing.packers import packings, repacked
from golf.shorten.packing.search import smallest
from golf.shorten.packing.unpacking import unpacked
from golf.source.scoring import Score

WORDS = "Sphinx of black quartz, judge my vow! " * 5
SCOPED = b"""def f(a,b=2):
 c=[[d*b+a for d in d]for d in[[1,2],[3]]]
 return[(e:=sum(a))+e for a in c],e,(lambda g,b=b:g+b)(a),f"{b}"
x=f(3)
print(x)"""


def printed(code, language, folder):
    (folder / "entry").write_bytes(code)
    command = [interpreter(language).path, folder / "entry"]
    return subprocess.run(command, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("language", "score", "method", "source"),
    [
        ("python", Score.BYTES, "deflate", f"import re\nprint(re.sub('a','é',{WORDS!r}))"),
        ("python", Score.CHARS, "two-to-one", "print('\\\\ \"a\"')"),
        (
            "python",
            Score.CHARS,
            "two-to-one",
            "print('aسbس')",
        ),  # a lone surrogate, however it is paired
        ("python", Score.CHARS, "three-to-one", f"print({WORDS!r})"),
        ("python", Score.CHARS, "three-to-one", f"for i in 1,2:\n\tif i:\n\t\tprint({WORDS!r},~i)"),
        ("javascript", Score.CHARS, "two-to-one", "console.log(`é\\\\${1}😀`)"),
        ("ruby", Score.CHARS, "two-to-one", "puts 'é\\\\',\"س\""),
    ],
)
def test_a_packing_runs_like_its_source_and_unpacks_to_it(
    language, score, method, source, tmp_path
):
    packed = packings(source.encode(), LANGUAGES[language].shortening, score)[0]
    assert packed.method == method
    assert printed(packed.code, language, tmp_path) == printed(source.encode(), language, tmp_path)
    assert unpacked(packed.code) == packed.source.strip()
    assert repacked(source.encode(), LANGUAGES[language].shortening, score) == packed.code


def test_any_data_survives_as_a_literal():
    chance = random.Random(1)
    for _ in range(3000):
        data = "".join(chance.choices("\\'\"\0\r\n17nxqé\ud800", k=chance.randrange(8)))
        with warnings.catch_warnings(action="ignore"):
            assert eval(python_literal(data)) == data


@pytest.mark.parametrize("source", [SCOPED, b"a=1;b=2;exec('a+=b;'*3);print(a,'\\n')\ndef f():0"])
def test_renaming_keeps_what_the_source_does_and_its_functions_name(source, monkeypatch):
    def outcome(code):
        names = {"print": lambda *values: seen.append(values)}
        seen = []
        exec(code, names)
        return seen, callable(names["f"])

    random.seed(1)
    monkeypatch.setattr(renaming, "monotonic", itertools.count().__next__)
    renamings = renaming.annealed(source, renaming.scopes_in(source), 1000)
    assert len(renamings) > 30
    assert all(outcome(it) == outcome(source) for it in renamings)
    assert (
        renaming.compressed_bits(renamings[0]) < renaming.compressed_bits(source)
        or source != SCOPED
    )


RAW = zlib.compress(b"print(12)", wbits=-15)


@pytest.mark.parametrize(
    ("code", "source"),
    [
        (b"import zlib\nexec(zlib.decompress(%r))" % zlib.compress(b"print(12)"), b"print(12)"),
        (b"import zlib,re as r;exec(zlib.decompress(%r,~9))" % RAW, b"import re as r\nprint(12)"),
        (b"import zlib\nexec(zlib.decompress(%a.encode('L1'),wbits=-9))" % RAW.decode("latin-1"), b"print(12)"),
        (f'exec(bytes("{b"print(123)".decode("utf-16")}","utf-16")[2:])'.encode(), b"print(123)"),
        (f"exec(bytes('{b'1+23'.decode('utf-16')}','u16')[2:])".encode(), b"1+23"),
        (f'eval(unescape(escape`{b"f(12) ".decode("utf-16-be")}`.replace(/u(..)/g,"$1%")))'.encode(), b"f(12)"),
        (f"eval'{b'p 12'.decode('utf-16-be')}'.unpack('U*').pack'n*'".encode(), b"p 12"),
        (b"exec('print(1);'*9)", None),
        (b"exec(open('made','w').write('x'))", None),
        (b"import zlib\nexec(zlib.decompress(b'not deflate'))", None),
        (b"import zlib\nexec(zlib.decompress(%r))" % zlib.compress(b" " * 2**21), None),
        (b"\xff\0(", None),
    ],
    ids=range(12),
)  # fmt: skip
def test_unpacking_reads_other_peoples_forms_and_nothing_else(code, source):
    assert unpacked(code) == source


def packed_call(source, language):
    return repacked(source.encode(), LANGUAGES[language].shortening, Score.CHARS).decode()


@pytest.mark.parametrize("parting", [";", "\n"])
@pytest.mark.parametrize(
    ("language", "before", "inside", "after"),
    [
        ("python", "a=2", "b=a*3#why", "print(b*7)"),
        ("javascript", "a=2", "b=a*3//why", "console.log(b*7)"),
        ("ruby", "A=2", "B=A*3#why", "p B*7"),
    ],
)
def test_the_code_beside_a_packed_call_is_kept(language, before, inside, after, parting, tmp_path):
    code = parting.join(
        [before, packed_call(inside, language), packed_call(after, language), after]
    )
    source = unpacked(code.encode())
    assert source.isascii()
    assert (source.startswith(before.encode()), source.endswith(after.encode())) == (True, True)
    assert printed(source, language, tmp_path) == b"42\n42\n"


@pytest.mark.parametrize(
    "code",
    [
        packed_call("x=>x", "javascript") + "(3)",
        packed_call("x=1;", "javascript").replace("'')))", "''))+'x++')"),
        packed_call("x=1;", "javascript").replace("'')))", "'').replace(/x/g,'y')))"),
        packed_call("p 1;", "ruby") + "+'p 2'",
        packed_call("p 1;", "ruby") + "*9",
        packed_call("p 1;", "ruby") + " if$x",
        packed_call("x=1;", "python").replace("[2:])", "[2:]+b'x+=1')"),
        f"exec(zlib.decompress({RAW!r},-9).replace(b'1',b'3'))",
        f"exec(b'x=1;'+zlib.decompress({RAW!r},-9))",
        packed_call("x=1;" * 60, "python").removesuffix(")") + "+b'x+=1')",
    ],
    ids=range(10),
)
def test_a_call_that_does_more_than_unpack_is_not_read_as_less(code):
    assert unpacked(code.encode()) is None


def test_zlib_stays_imported_if_other_code_uses_it(tmp_path):
    code = b"import zlib\nexec(zlib.decompress(%r,-9));print(zlib.crc32(b''))" % RAW
    assert printed(unpacked(code), "python", tmp_path) == b"12\n0\n"


def test_names_are_searched_on_a_system_that_cannot_list_its_cores(monkeypatch):
    monkeypatch.delattr("os.sched_getaffinity", raising=False)  # as on macOS
    tools = LANGUAGES["python"].shortening
    forms = packings(b"p=lambda g:[[c for c in r]for r in g]", tools, Score.BYTES)
    best = smallest(forms, tools, lambda code: True, time.monotonic() + 0.3, seconds_per_check=0)
    assert best.size <= forms[0].size
