"""Posts, written and read back."""

import calendar
import re
from dataclasses import replace

import pytest
from helpers import COUNT, NEAR_MISS, VALUES, challenge_of, interpreter, invoke, json_lines, judged
from sites import run_link, run_on_site

from golf.errors import GolfError
from golf.languages import LANGUAGES
from golf.sharing import links, post
from golf.sharing.example import example_page, shown_cases
from golf.sharing.reading import read_post
from golf.sharing.sizes import ClaimedSize
from golf.source.scoring import Score

pytestmark = pytest.mark.usefixtures("one_workspace")


@pytest.fixture(scope="module")
def passed():
    return judged(VALUES)


def test_a_post_strikes_through_the_same_authors_earlier_scores():
    for name, author, extra in ("a", "me", 9), ("b", "you", 7), ("c", "me", 5), ("d", "me", 3):
        invoke(
            "submit", "-", "--name", name, "--author", author, stdin=(VALUES + "#" * extra).encode()
        )
    size = len(VALUES)
    title, code, sentence, link = invoke("post", "c").stdout.strip().split("\n\n")
    assert title == f"# Python 3, <s>{size + 9}</s> {size + 5} bytes"
    assert code == f"```\n{VALUES}#####\n```"
    assert sentence == (
        "Takes the cards as values from 1 to 10 in three arguments, the dealer's last, "
        "and returns the number of busting cards out of 49."
    )
    assert link.startswith(f"[Attempt This Online!]({links.ATO}")
    fresh = invoke("post", "-", "--author=you", "--site=tio", stdin=VALUES.encode()).stdout
    assert fresh.startswith(f"# Python 3, <s>{size + 7}</s> {size} bytes")
    assert links.TIO in fresh


def test_a_failing_entry_gets_no_post():
    done = invoke("post", "-", stdin=NEAR_MISS.encode())
    assert (done.returncode, "http" in done.stdout) == (1, False)


def test_code_survives_backticks_and_control_characters():
    assert f"`````\n{COUNT}#````\n`````" in post.answer(judged(COUNT + "#````"), [])
    code = b"#coding:L1\n" + COUNT.encode() + b"#\x1b\xff"
    result = judged(code)
    answer = post.answer(result, [])
    assert answer.replace("\n", "").isprintable()
    assert bytes.fromhex("".join(re.findall(r"(?m)^\w{8}: (.*)", answer))) == code
    assert links.decoded(links.ato_link(example_page(result))).code == code
    with pytest.raises(GolfError, match="--site ato"):
        links.tio_link(example_page(result))


def test_a_stored_entry_is_posted_with_the_pins_and_flags_that_are_given():
    invoke("submit", "-", "--name=x", stdin=VALUES.encode())
    assert invoke("post", "x", "--order=first").returncode == 1
    assert invoke("post", "x", "--flags=-O").stdout.startswith("# Python 3 -O, ")


@pytest.mark.parametrize(
    "code", [COUNT.encode(), b"#coding:L1\n" + COUNT.encode() + b"#\x1b\xff```"]
)
def test_our_own_post_reads_back(code):
    read = read_post(post.answer(judged(code, flags="-O"), [999]))
    assert (read.code, read.language.id, read.flags) == (code, "python", "-O")
    assert read.claimed_sizes == (ClaimedSize(len(code), Score.BYTES),)


@pytest.mark.parametrize(
    ("language", "flags"),
    [
        ("python", "-W ignore"),
        ("python2", "-Qnew -O"),
        ("perl", "-0777p -MList::Util=sum"),
        ("perl", "'-F  ' -a"),
        ("perl", "-F'\t'"),
        ("perl", "'-F`*_<s>&lt;'"),
        ("c", "'-Df(x)=x and (1 + 2)' -lm"),
        ("bash", "+B"),
        ("jelly", "fn"),
        *((language, "") for language in LANGUAGES),
    ],
)
def test_our_own_header_reads_back(passed, language, flags):
    result = replace(passed, language=LANGUAGES[language], flags=flags)
    read = read_post(post.answer(result, [999]))
    assert (read.code, read.language.id, read.flags) == (VALUES.encode(), language, flags)
    assert read.claimed_sizes == (ClaimedSize(len(VALUES), Score.BYTES),)


@pytest.mark.parametrize(
    "code", [b"\n\ta \n\n", b"<pre>&lt;</pre>", b"a\r\nb\0", b"00000000: 61", b"#a\n~~~\n    b"]
)
def test_our_own_code_reads_back(code):
    result = replace(judged(VALUES), source=code, size=len(code))
    assert read_post(post.answer(result, [])).code == code


@pytest.fixture
def posted(write):
    """The result of `golf post --json`, on a challenge of doubling."""
    cases = write("cases.txt", "21 -> 42\n3 -> 6\n40 -> 80\n")

    def posted(code, *options):
        done = invoke("post", "--json", "--challenge", cases, "-e", code, *options)
        return json_lines(done)[0] | {"status": done.returncode, "stderr": done.stderr}

    return posted


def test_an_unverified_post_has_a_warning_and_claims_no_convention(posted):
    assert "--unverified" in invoke("post", "-e", NEAR_MISS).stderr
    wrong = posted("lambda n:n*3", "--unverified")
    assert (wrong["status"], wrong["verdict"]) == (0, "wrong")
    assert "unverified" in wrong["stderr"]
    assert wrong["post"].startswith("# Python 3, 12 bytes\n\n```\nlambda n:n*3\n```\n\n[Attempt")


def test_an_entry_is_posted_unverified_without_its_interpreter():
    done = invoke("post", "--unverified", "-l", "js", "-e", "a=>0", env={"GOLF_JAVASCRIPT": "none"})
    assert (done.returncode, read_post(done.stdout).code) == (0, b"a=>0")


def test_a_footer_replaces_the_links_own(posted, write):
    footer = write("footer.py", b"\xef\xbb\xbfprint(g(50))\r\n")
    assert run_link(posted("g=lambda n:n*2", "--footer", footer)["link"]).stdout == b"100\n"
    refused = invoke("post", "-e", VALUES, "--footer", write("latin.py", b"#\xff"))
    assert (refused.returncode, "not UTF-8" in refused.stderr) == (2, True)


def test_any_command_gets_a_post_without_a_link(posted):
    found = posted("echo $(($1*2))", "--run", "sh {file}")
    assert found["post"].startswith("# sh, 14 bytes")
    assert "link" not in found


@pytest.mark.parametrize(
    ("language", "code", "flags", "named"),
    [
        ("php", "echo$argv[1]*2;", "", "PHP -r"),
        ("php", "<?=$argv[1]*2;", "", "PHP"),
        ("php", "echo$argn*2;", "-R", "PHP -R"),
        ("bash", "echo $[$1*2]", "", "Bash"),
        ("bash", "sed=2;echo $[$1*sed] #cut it", "", "Bash"),
        ("bash", "seq $1|sed p|wc -l", "", "Bash + coreutils + sed"),
        ("perl", "print$F[0]*2", "-aF,", "Perl 5 -aF\N{FULLWIDTH COMMA}"),
    ],
)
def test_a_header_says_what_the_code_needs_and_reads_back(posted, language, code, flags, named):
    interpreter(language)
    text = posted(code, "-l", language, f"--flags={flags}")["post"]
    assert text.split(",")[0] == f"# {named}"
    read = read_post(text)
    assert (read.language.id, read.code.decode(), read.packages) == (language, code, ())
    assert read.flags == ("-r" if named == "PHP -r" else flags)


def test_packages_are_named_and_read_back():
    text = post.answer(replace(judged(VALUES), packages=("numpy", "PIL")), [])
    assert text.startswith("# Python 3 + numpy + PIL, ")
    assert read_post(text).packages == ("numpy", "PIL")
    assert read_post("# Python 3 + NumPy, 1 byte\n\n    a").packages == ("numpy",)


def test_characters_as_a_score(posted, write):
    text = posted("lambda é:é*2", "--score=chars")["post"]
    assert text.startswith("# Python 3, 12 chars\n")
    cases = write("cases.txt", "21 -> 42\n3 -> 6\n")
    checked = invoke("check", "--challenge", cases, "--score=chars", write("answer.md", text))
    assert (checked.returncode, "header" in checked.stdout) == (0, False)


def test_the_cases_shown_are_spread_out_and_tell_something():
    years = challenge_of([([year], calendar.isleap(year)) for year in range(1, 2401)])
    shown = {case.args[0]: case.expected for case in shown_cases(years.task)}
    assert list(shown.values()).count(True) == list(shown.values()).count(False) == 10
    assert max(shown) > 2100
    assert {leap for year, leap in shown.items() if year % 100 == 0} == {True, False}


def test_cases_too_long_for_a_link_are_left_out():
    long = challenge_of([([n], "x" * 1500 + str(n)) for n in range(5)])
    assert shown_cases(long.task) == long.cases[:2]


def test_a_packed_entry_is_shown_with_its_source_and_reads_back_packed(posted):
    source = "f=lambda n:n*2"
    packed = f"exec(bytes('{source.encode().decode('utf-16')}','u16')[2:])"
    found = posted(packed)
    assert f"It unpacks to:\n\n```\n{source}\n```" in found["post"]
    assert read_post(found["post"]).code == packed.encode()
    assert run_link(found["link"]).stdout.startswith(b"f(21): expected 42, got 42\n")


def test_a_link_shows_art_as_art():
    stairs = challenge_of([([n], "\n".join("#" * (k + 1) for k in range(n))) for n in (2, 3)])
    result = judged("lambda n:'\\n'.join('#'*-~k for k in range(n))", challenge=stairs)
    assert run_on_site(example_page(result), "ato").startswith(
        "f(2): expected\n#\n##\ngot\n#\n##\n\nf(3): expected\n"
    )
