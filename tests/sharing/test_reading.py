"""Reading posts as golfers write them."""

import pytest
from helpers import VALUES, invoke, json_lines

from golf.errors import GolfError
from golf.languages import LANGUAGES
from golf.sharing import links
from golf.sharing.reading import read_post

CODE = "a*b*c"
HEADER = "# Python 3, 5 bytes\n\n"


def under(header):
    return read_post(f"# {header}\n\n    {CODE}\n")


def link(language, code=CODE, flags=()):
    page = links.Page(LANGUAGES[language], code.encode(), flags)
    return f"\n\n[Try it online!]({links.tio_link(page)})\n"


@pytest.mark.parametrize(
    "header",
    [
        "## [Python 2](https://www.python.org/), ~~9~~ 5 bytes\n",
        "# [Python 2], <strike>9 bytes</strike> 5 bytes\n\n<!-- language-all: lang-python -->\n\n",
        "# [Python 2][1], <sup><s>9</s></sup>5 bytes\n\n",
        "#Python 2, 5 bytes#\n",
        "Thanks!\n##Python&nbsp;2 - 5 Bytes\n\n",
        "Python 2, 5 bytes\n====\n\n",
        "**Python 2, 5 Bytes**\n\n",
        "**Python 2, 5 Bytes**\n",
        "__Python 2__ (5 bytes)\n\n",
        "<b>Python 2: 5</b>\n\n",
        '<h2 id="top">Python 2 5 bytes</h2>\n\n',
        "Python 2, 5 bytes\n\n",
        "# Python 2, 5 bytes (program)\n\n# Python 2, 4 bytes (function)\n\n",
        "**Edit: saved 3 bytes**\n\n**Python 2, 5 bytes**\n\n",
        "# My first answer\n\n**Python 2, 5 bytes**\n\n### Saved 3 bytes\n\n",
    ],
)
def test_a_header_has_many_forms(header):
    read = read_post(f"{header}    {CODE}\n")
    assert (read.language.id, read.code) == ("python2", CODE.encode())
    assert [size.count for size in read.claimed_sizes] == [5]


NAMES = {
    "python": ["Python", "Python3", "Python 3.8+", "Python 3.8 (pre-release)", "Python NumPy"],
    "python2": ["Python 2.7", "python2", "Python (2.7)", "PyPy 2", "Python 2/3", "Python v2"],
    "javascript": ["JavaScript (ES6)", "Javascript ES6", "Node.js", "JS", "ECMAScript 2015"],
    "java": ["Java 8", "Java 11", "Java (OpenJDK 8)"],
    "perl": ["Perl", "Perl 5.10", "Perl5"],
    "c": ["C (gcc)", "C99", "GNU C"],
    "bash": ["Bash + coreutils", "Bash+bc", "Pure Bash", "Bash on OS X"],
    "05ab1e": ["05AB1E (legacy)"],
    "pyth": ["Pyth"],
    "raku": ["Raku", "Perl 6", "Perl6"],
    "cpp": ["C++", "C++11", "C++ (gcc)"],
    "vyxal": ["Vyxal", "Vyxal 2.6"],
    "powershell": ["PowerShell v3+", "PowerShell Core"],
    "sed": ["GNU sed 4.2.2"],
    "go": ["Go", "Golang"],
}
OTHER_NAMES = [
    *("Vyxal 3", "Perl 7", "Go!", "Perl (6)", "Python 1", "Python 4", "Pyt", "Pythia", "pl"),
    *("C#", "R6RS", "Lua for Windows", "C--", "C Shell", "C-INTERCAL", "Objective-C", "PL/SQL"),
    *("Ruby on Rails", "Jellyfish", "Java bytecode", "Java Script", "JS-Forth", "Node-RED"),
]


@pytest.mark.parametrize("language", NAMES)
def test_a_language_has_many_names(language):
    for name in NAMES[language]:
        assert under(f"{name}, 5 bytes").language == LANGUAGES[language], name


@pytest.mark.parametrize("name", OTHER_NAMES)
def test_another_language_is_not_taken_for_ours_whatever_its_link(name):
    assert read_post(f"# {name}, 5 bytes\n\n    {CODE}{link('python')}").language is None


@pytest.mark.parametrize(
    ("header", "sizes"),
    [
        ("Python 27 bytes", [(27, "bytes")]),
        ("Python 2,145 bytes", [(145, "bytes")]),
        ("Python 3, 1,007 bytes", [(1007, "bytes")]),
        ("Python 3, 13 chars, 16 bytes", [(13, "chars"), (16, "bytes")]),
        ("Python 3, 16 bytes (13 characters)", [(16, "bytes"), (13, "chars")]),
        ("Perl 5, 26 + 1 (-p) = 27 bytes", [(26, "bytes")]),
        ("Ruby 45", [(45, None)]),
        ("Ruby (45)", [(45, None)]),
        ("Java (OpenJDK 8)", []),
        ("Jelly, 8.25 bytes", []),
    ],
)
def test_sizes(header, sizes):
    assert [(size.count, size.unit) for size in under(header).claimed_sizes] == sizes


@pytest.mark.parametrize(
    ("header", "flags"),
    [
        ("Perl 5 `-p`, 5 bytes", "-p"),
        ("Perl 5 + <code>-lF -M5.10.0</code>, 5 bytes", "-lF -M5.10.0"),
        ("Perl 5 with -n and -l flags, 5 bytes", "-n -l"),
        ("Perl 5 (-0777p) 5 bytes", "-0777p"),
        ("Perl 5, 5 + 2 (-ap) = 7 bytes", "-ap"),
        ("Perl 5, 5 bytes (3 with `-p`)", ""),
        ("Perl 5 - 5 bytes (-2 thanks to a friend)", ""),
    ],
)
def test_flags(header, flags):
    assert under(header).flags == flags


@pytest.mark.parametrize(
    ("name", "packages"),
    [
        ("Python 3 + NumPy + regex", ("numpy", "regex")),
        ("Python with SymPy", ("sympy",)),
        ("Python 3 with recursion", ()),
        ("Bash + bc", ()),
    ],
)
def test_packages(name, packages):
    assert under(f"{name}, 5 bytes").packages == packages


@pytest.mark.parametrize(
    "body",
    [
        "`a*b*c`",
        "`a*b*c`\n\nUngolfed:\n\n    a * b * c",
        "It is `a*b*c`, where `a` is the input.",
        "For this input:\n\n`1 2 3`\n\n    a*b*c",
        "* One byte saved\n    by a star\n\n    * and another\n\n```\na*b*c\n```",
        "1. The code:\n\n       a*b*c",
        "~~~python\na*b*c\n~~~",
        "<!--\n\n    b*a*c\n\n-->\n\n\ta*b*c",
        "<s>\n\n    b*a*c\n\n</s>\n\n    a*b*c",
        "<pre>\n<code>a*<s>1*</s><b>b</b>*c\n</code>\n</pre>",
        "<pre>\na*b*c\n</pre>",
        "    a.b.c\n\nAs a dump:\n\n    00000000: 612a 622a 63  a*b*c",
    ],
)
def test_code_stands_in_many_places(body):
    read = read_post(HEADER + body)
    assert (read.code, read.notes) == (CODE.encode(), ())


@pytest.mark.parametrize("between", ["\n", ": "])
def test_code_may_share_a_paragraph_with_a_bold_header(between):
    assert read_post(f"**Python 3, 5 bytes**{between}`a*b*c`").code == CODE.encode()


def test_the_size_picks_a_later_block_and_a_note_says_so():
    body = "Ungolfed:\n\n    a * b * c\n\nGolfed:\n\n    a*b*c"
    read = read_post(HEADER + body)
    assert (read.code, len(read.notes)) == (CODE.encode(), 1)
    assert read_post(f"# Python 3, 6 bytes\n\n{body}").code == b"a * b * c"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("```\n\n\ta\0\r&lt; \n\n```", b"\n\ta\0\r&lt; \n"),
        ("    \ta  \n\n     b\x0c\x1b", b"\ta  \n\n b\x0c\x1b"),
        ("`` `&amp;` ``", b"`&amp;`"),
        ("<pre><code>&lt;&#1;&#x1b;&#0;&amp;#1;</code></pre>", b"<\x01\x1b\0&#1;"),
        ("<p>Code:</p>\n<pre><code>a\n\n    *b*\n\n# c\n</code></pre>", b"a\n\n    *b*\n\n# c"),
    ],
)
def test_code_keeps_its_bytes(body, code):
    assert read_post(f"# Python 3\n\n{body}").code == code


def test_the_link_supplies_what_the_header_leaves_open():
    assert read_post(f"    {CODE}{link('ruby')}").language.id == "ruby"
    assert read_post(f"# Python, 5 bytes\n\n    {CODE}{link('python2')}").language.id == "python2"
    assert read_post(f"{HEADER}    {CODE}{link('python2')}").language.id == "python"
    untitled = read_post(f"# My answer\n\n    {CODE}{link('ruby')}")
    assert (untitled.language.id, len(untitled.notes)) == ("ruby", 1)


def test_flags_come_only_from_the_answers_own_link():
    perl = f"# Perl 5 -p, 5 bytes\n\n    {CODE}"
    assert read_post(perl + link("perl", flags=("-M5.010", "-p"))).flags == "-M5.010 -p"
    assert read_post(perl + link("perl", flags=("-n",))).flags == "-p"
    second = "\n\n# Perl 5, 1 byte\n\n    a" + link("perl", "a", ("-p", "-l"))
    assert read_post(perl + second).flags == "-p"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no code"),
        (HEADER + "It uses `max`.", "no code"),
        (HEADER + "![a picture](a.png)\n\n# Ruby, 5 bytes\n\n    a*b*c", "no code"),
        (HEADER + "<pre><code>print(a<b>c)</code></pre>", "write &lt;"),
        (HEADER + "<pre><?php echo 1;?></pre>", "write &lt;"),
        (HEADER + "<pre>print(1)", "never closed"),
        (HEADER + "    00000000: 616", "hex dump is damaged"),
        (HEADER + "    00000000: 6162\n    00000010: 63", "near offset 00000010"),
        ("# Perl 7, 5 bytes\n\n    a*b*c", "'Perl 7', which is not a language"),
        ("    a*b*c", "no header that names a language; give --language"),
        (b"# Python 3\n\n    \xe9", "not UTF-8"),
        pytest.param("a" * 2**20 + "a", "over 1 MiB", id="large"),
    ],
)
def test_a_post_that_cannot_be_read_says_why(write, text, cause):
    done = invoke("check", write("answer.md", text))
    assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_post_may_be_saved_by_any_editor(write, encoding, line_end):
    text = f"# Python 3\n\n```\n{VALUES}\n```\n".replace("\n", line_end)
    (result,) = json_lines(invoke("check", "--json", write("answer.md", text.encode(encoding))))
    assert (result["verdict"], result["bytes"]) == ("pass", len(VALUES))


@pytest.mark.parametrize(
    ("sizes", "score", "note"),
    [
        ("15 bytes", "bytes", None),
        ("12 chars", "bytes", None),
        ("12 chars, 15 bytes", "bytes", None),
        ("15 bytes, 12 chars", "chars", None),
        ("12 bytes", "bytes", "the header says 12 bytes, but the code is 15"),
        ("12 chars, 14 bytes", "bytes", "the header says 14 bytes, but the code is 15"),
        ("11 chars, 15 bytes", "chars", "the header says 11 chars, but the code is 12"),
    ],
)
def test_check_says_if_the_header_is_wrong(write, sizes, score, note):
    cases = write("cases.txt", "21 -> 42\n3 -> 6\n")
    answer = write("answer.md", f"# Python 3, {sizes}\n\n    lambda é:é+é\n")
    done = invoke("check", "--json", "--challenge", cases, f"--score={score}", answer)
    (result,) = json_lines(done)
    assert [found for found in result["notes"] if "header" in found] == ([note] if note else [])


@pytest.mark.parametrize(
    "piece", ["<a ", "<pre>", "<!--", "<![x", "[", "`a` ", "~~a ", "1", "#a\n", "> ", "&#1"]
)
def test_an_odd_post_is_refused(piece):
    with pytest.raises(GolfError):
        read_post("<div>\n\n# " + piece * 2000 + "\n\n<div>" + piece * 2000)


def test_a_post_of_many_headers_is_read():
    assert read_post("**C, 1 byte**\n    a\n" * 2000).code == b"a"


def test_code_that_html_has_damaged_is_refused_even_if_the_rest_has_the_headers_size():
    with pytest.raises(GolfError, match="takes for a tag"):
        read_post("<h1>C, 6 bytes</h1><pre><code>x=a<b>2;y</code></pre>")
