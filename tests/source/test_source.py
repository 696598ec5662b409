"""The bytes scored are the bytes run, and the bytes stored."""

import codecs
import zlib

import pytest
from helpers import COUNT, FEW_HANDS, golf, invoke, json_lines, judged, with_n
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.errors import Refused
from golf.source.scoring import CodePage, score, sources

CODE = COUNT.encode()
PAGE = CodePage("".join(chr(b if 32 <= b < 127 else 0x400 + b) for b in range(256)), "\n")
saved_files = st.lists(
    st.binary(max_size=6) | st.sampled_from([b"\r\n", b"\n", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
).map(b"".join)


@pytest.mark.parametrize(
    ("saved", "note"),
    [
        (CODE + b"\n\n\n", "3 final newlines"),
        (CODE.replace(b"\n", b"\r\n") + b"\r\n", "CRLF"),
        (codecs.BOM_UTF8 + CODE, "byte-order mark"),
        ((COUNT + "\r\n").encode("utf-16"), "UTF-16"),
        (codecs.BOM_UTF16_BE + COUNT.encode("utf-16-be"), "UTF-16"),
    ],
)
def test_what_an_editor_added_is_taken_off_with_a_note(saved, note):
    result = judged(saved)
    assert (result.verdict, result.source, result.size) == ("pass", CODE, len(CODE))
    assert note in result.notes[0]


def test_an_entry_that_passes_only_as_saved_is_scored_as_saved():
    saved = with_n("print(n(input())+10-open(__file__,'rb').read()[-1])\n").encode()
    result = judged(saved, challenge=FEW_HANDS, pins={"shape": "joined"})
    assert (result.verdict, result.source) == ("pass", saved)
    assert "scored as saved" in result.notes[0]


def test_a_final_cr_is_a_line_end_unless_the_file_has_newlines():
    trimmed, as_saved = sources(b"a=1\rprint(a)\r")
    assert (trimmed.code, trimmed.notes) == (b"a=1\rprint(a)", ())
    assert as_saved.code == b"a=1\rprint(a)\r"
    assert sources(b"a=1\nprint(a)#\r")[0].code == b"a=1\nprint(a)#\r"


def test_exact_takes_nothing_off():
    assert judged(CODE + b"\n", exact=True).size == len(CODE) + 1


def test_a_packed_entry_needs_its_first_line():
    packed = zlib.compress(with_n("print(n(input()))").encode(), 9, wbits=-9)
    escaped = b"".join(b"\\%03o" % b if b in b"\0\r\n'\\" else bytes([b]) for b in packed)
    body = b"import zlib;exec(zlib.decompress(bytes('" + escaped + b"','L1'),-9))"
    result = judged(b"#coding:L1\n" + body, challenge=FEW_HANDS)
    assert (result.verdict, result.size) == ("pass", len(body) + 11)
    assert "Non-UTF-8" in judged(body, challenge=FEW_HANDS, pins={"shape": "joined"}).message


def test_the_size_limit_from_both_sides():
    assert judged((CODE + b"#").ljust(65536, b"x") + b"\n").passed
    assert judged((CODE + b"#").ljust(65537, b"x")).verdict == "invalid"


def test_a_huge_file_is_refused_unread_with_its_size(tmp_path):
    with (tmp_path / "huge.py").open("wb") as file:
        file.truncate(2**36)
    (result,) = json_lines(golf("check", "--json", tmp_path / "huge.py"))
    assert (result["verdict"], result["bytes"]) == ("invalid", 2**36)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (COUNT.replace(" a,b", "\xa0a,b"), "U+00A0 at line 2, column 1 is a no-break space"),
        (COUNT.replace("'A", "‘A"), "U+2018 at line 2, column 13 is a curly quote"),
        (f"```python\n{COUNT}\n```\n", "Markdown fence at line 1, column 1"),
        ("    " + COUNT.replace("\n", "\n    "), "indented by four spaces"),
    ],
)
def test_damage_from_a_web_page_is_named_and_placed(pasted, cause):
    result = judged(pasted)
    assert result.verdict == "error"
    assert any(cause in note for note in result.notes)


def test_spaces_at_the_end_of_a_line_are_counted_and_noted():
    result = judged(COUNT + "  \n")
    assert (result.verdict, result.size) == ("pass", len(COUNT) + 2)
    assert "line 3 ends in white space, which is counted" in result.notes


@pytest.mark.parametrize("name", ["My Entry (2).PY", "é😁.py", "\udcff.py", "-x.py", "random.py"])
def test_any_file_name_in_any_locale(write, tmp_path, name):
    write(name, CODE + "#é".encode())
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = golf("check", "--", name, cwd=tmp_path, env=ascii_only)
    assert done.returncode == 0
    assert f"{len(CODE) + 3} bytes" in done.stdout


def test_a_code_page_reads_utf8_or_its_own_bytes():
    as_utf8, as_page = "aЅҀ".encode(), b"a\x05\x80"
    for saved in as_utf8, as_page:
        assert (sources(saved, PAGE)[0].code, sources(saved, PAGE)[0].size) == (as_utf8, 3)
    assert sources(b"a\x05", PAGE)[0].code == "aЅ".encode()
    with pytest.raises(Refused, match=r"U\+1F601 .* line 2, column 2"):
        sources("a\nb😁".encode(), PAGE)


@given(saved_files, st.sampled_from([None, PAGE]), st.booleans())
def test_any_bytes_give_sources_that_score_what_they_hold(saved, page, exact):
    try:
        found = sources(saved, page, exact)
    except Refused:
        return
    assert found
    for source in found:
        assert source.size == score(source.code, has_code_page=bool(page))
        assert sources(source.code, page, exact=True)[0].code == source.code


@settings(max_examples=5)
@given(st.binary(max_size=20), st.sampled_from([b"", b"\n", b"\r\n\r\n"]))
def test_bytes_scored_are_bytes_run_are_bytes_stored(tmp_path_factory, noise, ending):
    """The entry passes only if the file that it runs from has the length that it is told."""
    comment = noise.translate(None, b"\0\r\n")
    code = (
        b"#coding:L1\n"
        + CODE
        + b"\nprint(n(input())+len(open(__file__,'rb').read())-000)#"
        + comment
    )
    code = code.replace(b"-000)", b"-%d)" % len(code), 1)
    store = tmp_path_factory.mktemp("store")
    cases = tmp_path_factory.mktemp("challenge") / "cases.txt"
    cases.write_text('"97Q" -> 29\n"973" -> 30')
    done = invoke(
        "submit",
        "-",
        "--name=x",
        "--json",
        "--entries",
        store,
        "--challenge",
        cases,
        stdin=code + ending,
    )
    assert json_lines(done)[0]["bytes"] == len(code)
    assert (store / "python/x.py").read_bytes() == code
