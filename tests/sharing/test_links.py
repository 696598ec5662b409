"""Links. The sites cannot be reached from a test, so `sites` runs them as the sites would."""

import base64
import zlib
from dataclasses import replace

import msgpack
import pytest
from helpers import EXAMPLE_PROGRAMS, FEW_HANDS, VALUES, invoke, json_lines, judged
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs
from sites import SITES, inflated, run_link, run_on_site

from golf.errors import GolfError
from golf.languages import LANGUAGES
from golf.languages.language import Flags
from golf.languages.posting import posting_of
from golf.sharing import links
from golf.sharing.links.page import as_file
from golf.sharing.post import example_page

PYTHON = LANGUAGES["python"]


def page(language, code, *flags, **fields):
    saved = code if isinstance(code, bytes) else code.encode()
    return links.Page(LANGUAGES[language], saved, flags, **fields)


def packed(data, last_digits=b"@/"):
    return base64.b64encode(zlib.compress(data, wbits=-15), last_digits).decode().rstrip("=")


def on_ato(*fields, version=1):
    return f"https://ato.pxeger.com/run?{version}={packed(msgpack.packb(fields), b'-_')}"


def ato_fields(language="python", options="", code="c", encoding="utf-8", arguments=""):
    return language, options, "", "utf-8", code, encoding, "", "utf-8", arguments, "", "utf-8"


def on_tio(state, start=links.TIO):
    """In `state`, | starts a field, & a section and ! the settings."""
    return start + packed(state.encode().translate(bytes.maketrans(b"|&!", b"\xff\xfe\xf5")))


@pytest.mark.parametrize("language", EXAMPLE_PROGRAMS)
def test_each_languages_example_passes_and_runs_on_both_sites(language):
    result = judged(EXAMPLE_PROGRAMS[language], language, challenge=FEW_HANDS)
    assert (result.verdict, result.cases) == ("pass", len(FEW_HANDS.cases)), result.message
    for site in SITES:
        link = SITES[site](example_page(result))
        done = run_link(link)
        assert (done.stdout.split(), done.returncode) == ([b"29"], 0)
        assert links.caveats(links.decoded(link), site) == []


@pytest.mark.parametrize("site", SITES)
def test_c_gets_its_own_flags_and_the_judges(site):
    code = 'main(){printf("%d %ld",N,__STDC_VERSION__);}'
    done = run_link(SITES[site](page("c", code, "-DN=7")))
    assert done.stdout == b"7 201710"
    later = page("c", code, "-DN=7", "-std=gnu11")
    assert run_on_site(later, site) == "7 201112"


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize(
    ("entry", "printed"),
    [
        (("perl", "$_*=2", "-p"), "42"),
        (("pyth", b'C"\xe9'), "233"),
        (("pyth", 'l"é'), "2"),
        (("05ab1e", "εD,}0", "--no-lazy"), "2\n1\n"),
    ],
    ids=["perl-flags", "pyth-latin-1", "pyth-utf-8", "05ab1e-flags"],
)  # fmt: skip
def test_flags_and_bytes_reach_the_interpreter(site, entry, printed):
    assert printed in run_on_site(page(*entry, stdin="21"), site)


def test_links_have_the_sites_layouts():
    filled = page("perl", "c", "-p", "-a", header="h", footer="f", stdin="i", arguments=("1", "2"))
    filled = replace(
        filled, language=structs.replace(filled.language, flags=Flags(implied=("-w",)))
    )
    ato = inflated(links.ato_link(filled).removeprefix(links.ATO), b"-_")
    assert "|".join(msgpack.unpackb(ato)) == (
        'perl|["-w", "-p", "-a"]|h|utf-8|c|utf-8|f|utf-8|["1", "2"]|i|utf-8'
    )
    tio = inflated(links.tio_link(filled).removeprefix(links.TIO), b"@/")
    assert tio == b"perl5\xffh\xffc\xfff\xffi\xff1\xff2\xfeoptions\xff-w\xff-p\xff-a"


TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\r", max_codepoint=0xFFFFF))


@settings(max_examples=30)
@given(st.sampled_from(list(EXAMPLE_PROGRAMS)), st.tuples(*[TEXT] * 4), st.lists(TEXT, max_size=3))
def test_a_page_survives_both_sites_links(language, texts, words):
    code, header, footer, stdin = texts
    flags = (f"-{word}" for word in words)
    arguments = tuple(words) if LANGUAGES[language].traits.takes_arguments else ()
    sent = page(language, code, *flags, header=header, footer=footer, stdin=stdin)
    for write_link in SITES.values():
        assert links.decoded(write_link(replace(sent, arguments=arguments))) == as_file(
            replace(sent, arguments=arguments)
        )


def test_a_link_made_by_attempt_this_online_is_read():
    data = "m700OT49OXlVtJKuS6KtiZFS7IKlpSVpuhbbcxMz8zQ0qwuKMvNK0jSUVFOUdBI1rWshslBFC6A0AA"
    found = links.decoded(links.ATO + data)
    assert (found.language.id, found.flags) == ("c", ("-Da=42",))


FILLED = {"header": "h", "footer": "f", "stdin": "i"}
FORMS = {
    "ato-version-0": (
        on_ato("python", "h", "utf-8", "c", "utf-8", "f", "utf-8", "i", "utf-8", version=0),
        ("python", "c"),
        FILLED,
    ),
    "ato-base64": (
        on_ato("python", "", "aA==", "base64", "/w", "base64", "Zg", "base64", "", "aQ", "base64"),
        ("python", b"\xff"),
        FILLED,
    ),
    "ato-newest-version": (on_ato(*ato_fields()) + "&0=AAAA&2=AAAA#top", ("python", "c"), {}),
    "ato-other-language": (on_ato(*ato_fields()) + "&L=perl", ("perl", "c"), {}),
    "ato-no-encoding": (on_ato(*ato_fields(encoding=None)), ("python", "c"), {}),
    "ato-numbers": (
        on_ato(*ato_fields(arguments="[1,true,2.5]")),
        ("python", "c"),
        {"arguments": ("1", "true", "2.5")},
    ),
    "ato-12-fields": (
        on_ato(*ato_fields(options="python -O /ATO/code"), "utf-8"),
        ("python", "c"),
        {"notes": ("the link's custom runner is not used",)},
    ),
    "ato-pyth-flags": (on_ato(*ato_fields("pyth", arguments='["-M"]')), ("pyth", "c", "-M"), {}),
    "tio-settings": (on_tio("python3|h|c|f|i&options|-O!nocache"), ("python", "c", "-O"), FILLED),
    "tio-language-first": (on_tio("h|c|f|i", "https://tio.run/#Python2#"), ("python2", "c"), FILLED),
    "tio-nexus": (on_tio("h|c|f|i", "https://tio.run/nexus/python3#"), ("python", "c"), FILLED),
    "tio-escaped": (on_tio("python3|h|c|f|i", "https://tio.run/#%23"), ("python", "c"), FILLED),
    "tio-named-fields": (
        "https://tio.run/#python3#code=Pz8_Pj4-&input=aQ&args=MQ+Mg&debug=on",
        ("python", "???>>>"),
        {"stdin": "i", "arguments": ("1", "2")},
    ),
    "tio-first-address": ("http://jelly.tryitonline.net/#code=4oG1&input=", ("jelly", "⁵"), {}),
    "tio-old-perl": (on_tio("perl||c|||-p"), ("perl", "c", "-p"), {}),
    "tio-c-flags": (on_tio("c-gcc||c||&cflags|-O0|-lm"), ("c", "c", "-O0", "-lm"), {}),
    "tio-java-8": (on_tio("java-openjdk||c||&options|-ea"), ("java", "c", "-ea"), {}),
    "tio-05ab1e-flags": (on_tio("osabie||c|||--no-lazy"), ("05ab1e", "c", "--no-lazy"), {}),
    "tio-latin-1": (on_tio("pyth||é||"), ("pyth", b"\xe9"), {}),
}  # fmt: skip


@pytest.mark.parametrize("form", FORMS)
def test_every_form_that_a_site_accepts_is_read(form):
    link, entry, fields = FORMS[form]
    assert links.decoded(link) == page(*entry, **fields)


@pytest.mark.parametrize(
    ("link", "language", "named"),
    [
        (on_tio("05ab1e||c||"), "05ab1e", "legacy"),
        (on_tio("python2-pypy||c||"), "python2", "PyPy"),
        (on_tio("javascript-v8||c||"), "javascript", "V8"),
        (on_ato(*ato_fields("clang")), "c", "clang"),
    ],
    ids=range(4),
)
def test_another_implementation_is_read_with_a_note(link, language, named):
    found = links.decoded(link)
    assert found.language.id == language
    assert named in found.notes[0]


@pytest.mark.parametrize("site", SITES)
def test_check_judges_a_links_code_alone_with_its_flags(site):
    code = f"assert 0\n{VALUES}"
    link = SITES[site](page("python", code, "-O", header="1/0", footer="1/0"))
    (result,) = json_lines(invoke("check", "--json", link))
    assert (result["verdict"], result["bytes"], result["flags"]) == ("pass", len(code), "-O")


BAD_LINKS = [
    (links.ato_link(page("python", VALUES))[:-9], r"damaged \(it is cut short\)"),
    (links.TIO + "!!", r"damaged \(it has a character that is not base64\)"),
    (links.TIO + "////", r"damaged \(its data does not decompress\)"),
    (links.TIO + packed(b"python3\xff\xff\xc3\xff\xff"), r"damaged \(its text is not UTF-8\)"),
    (on_tio("python3"), r"damaged \(it has no code field\)"),
    (links.ATO + packed(b"\xc1", b"-_"), r"damaged \(its data is not MessagePack\)"),
    (links.ATO + packed(b"\x91" * 5000, b"-_"), r"damaged \(its data is not MessagePack\)"),
    (on_ato("python", "c"), "does not hold 11 or 12 fields"),
    (on_ato(*ato_fields(code=1)), "is not text"),
    (on_ato(*ato_fields(options="-O")), "options are not JSON"),
    (on_ato(*ato_fields(options="[[]]")), "options are not a list of words"),
    (on_ato(*ato_fields(encoding="ebcdic")), "'ebcdic'"),
    (links.ato_link(page("python", "#" * 2**21)), "too large"),
    (on_tio("cobol||0||"), "'cobol'"),
    (on_tio("pyth||⁵||"), "not latin-1"),
    ("https://tio.run/#python3", "holds no code"),
    ("https://ato.pxeger.com/run?L=python", "holds no code"),
    ("https://[tio.run/##", "not a URL"),
    ("https://tio.run.example.org/##", "only links"),
]


@pytest.mark.parametrize(("link", "cause"), BAD_LINKS, ids=range(len(BAD_LINKS)))
def test_a_bad_link_gets_its_reason(link, cause):
    with pytest.raises(GolfError, match=cause):
        links.decoded(link)


def test_check_says_when_a_link_is_for_another_implementation():
    (result,) = json_lines(invoke("check", "--json", on_tio(f"python3-pypy||{VALUES}||")))
    assert result["verdict"] == "pass"
    assert any("PyPy" in note for note in result["notes"])


def test_check_refuses_a_bad_link():
    done = invoke("check", links.TIO + "!!")
    assert done.returncode == 2
    assert "damaged (it has a character" in done.stderr


@given(st.binary(), st.sampled_from([(links.ATO, b"-_"), (links.TIO, b"@/")]))
def test_a_payload_of_noise_is_refused(payload, site):
    with pytest.raises(GolfError) as refusal:
        links.decoded(site[0] + packed(payload, site[1]))
    assert "()" not in str(refusal.value)


@pytest.mark.parametrize(
    ("site", "refused", "cause"),
    [
        (
            "ato",
            links.Page(structs.replace(PYTHON, ato=None), b"0"),
            "Attempt This Online has no Python",
        ),
        ("tio", links.Page(structs.replace(PYTHON, tio=None), b"0"), "Try It Online has no Python"),
        ("tio", page("python", b"#\xff"), "only UTF-8 code; use --site ato"),
        ("tio", page("python", "'\r'"), "U.000D; use --site ato"),
        ("tio", page("python", "0", stdin="\U0010ffff"), "U.10FFFF"),
        ("ato", page("python", "0", arguments=("\0",)), "null byte"),
        ("ato", page("python", "0", stdin="\ud800"), "not UTF-8"),
    ],
)
def test_no_link_is_written_for_what_a_site_cannot_hold(site, refused, cause):
    with pytest.raises(GolfError, match=cause):
        SITES[site](refused)


@pytest.mark.parametrize(
    ("site", "entry", "caveat"),
    [
        ("ato", ("python", b"#coding:L1\n'\xff'"), "encoding to base64"),
        ("ato", ("python", "#" * 70_000), "64 KiB"),
        ("ato", ("python", hex(7**24_000)), "8,000 characters"),
        ("ato", ("jelly", "1", "e"), "Jelly without flags"),
        ("tio", ("java", "public class M{}"), "M cannot be public"),
        ("ato", ("java", "class M{class B{}void main(String[]a){}}"), None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_caveat_says_when_a_link_may_not_run(site, entry, caveat):
    found = links.caveats(page(*entry), site)
    assert [caveat in sentence for sentence in found] == [True] * bool(caveat)


@pytest.mark.parametrize(
    ("language", "version", "site", "warns", "advice"),
    [
        ("javascript", "20.1.0", "ato", True, None),
        ("javascript", "20.1.0", "tio", True, None),
        ("javascript", "18.19.0", "ato", False, None),
        ("javascript", "18.19.0", "tio", True, "ato"),
        ("python", "3.8.18", "tio", False, None),
        ("python", "3.11.7", "tio", True, "ato"),
        ("python", "3.14.0", "ato", True, None),
        ("perl", "5.42.0", "ato", False, None),
        ("jelly", "5d2b85ff on Python 3.11.7", "tio", False, None),
    ],
)
def test_an_older_site_gets_a_warning_and_is_never_advised(language, version, site, warns, advice):
    said = "".join(links.caveats(page(language, "0"), site, version))
    assert (f"judged on {version}" in said) == warns
    assert (said.partition("--site ")[2] or None) == advice


ENDLESS = {
    "java": "interface M{static void main(String[]a){for(int n=1;;)System.out.println(n*n++);}}",
    "python": "n=0\nwhile 1:n+=1;print(n*n)",
    "python2": "n=0\nwhile 1:n+=1;print n*n",
    "javascript": "for(n=1;;)console.log(n*n++)",
    "perl": "print++$n**2,$/while 1",
    "ruby": "1.step{|n|p n*n}",
    "bash": "for((n=1;;n++));{ expr $n \\* $n;}",
    "awk": "END{for(;;)print++n^2}",
    "php": "for(;;)echo++$n**2,'\n';",
    "jelly": "²Ṅṛ‘\n1Ñ1¿",
    "05ab1e": "[N>n,",
    "c": 'main(n){for(;;n++)printf("%d\\n",n*n);}',
}


@pytest.mark.parametrize("language", ENDLESS)
def test_an_endless_programs_link_ends(language):
    header, footer = posting_of(LANGUAGES[language]).stop_after(ENDLESS[language].encode(), 9)
    stopped = page(language, ENDLESS[language], header=header, footer=footer)
    assert run_on_site(stopped, "ato") == "1\n4\n9\n16\n"


MAIN = 'static void main(String[]a){System.out.print("class B{"+Long.getLong("k"));}'


@pytest.mark.parametrize(
    ("site", "code", "runs"),
    [
        ("tio", f"import java.util.*;interface M{{{MAIN}}}class B{{}}", False),
        ("tio", f"class B{{}}interface M{{{MAIN}}}", True),
        ("ato", f"import java.util.*;class B{{}}interface M{{{MAIN}}}", False),
    ],
    ids=range(3),
)
def test_java_has_a_caveat_just_when_the_site_would_not_start_it(site, code, runs):
    assert (run_on_site(page("java", code, "-Dk=5"), site) == "class B{5") == runs
    assert bool(links.caveats(page("java", code), site)) != runs
