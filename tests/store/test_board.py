import csv
import io
import platform
import shlex

import pytest
from helpers import (
    COUNT,
    EXAMPLE_PROGRAMS,
    NEAR_MISS,
    VALUES,
    golf,
    interpreter,
    invoke,
    json_lines,
)
from hypothesis import given
from hypothesis import strategies as st

from golf.source.difference import hunks


@pytest.fixture
def add(store):
    """Put an entry in the store as a pull request would."""

    def add(name, code, date="2026-01-01", author='"me"', language="python", rest=""):
        folder = store / language
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(code)
        description = (folder / name).with_suffix(".toml")
        header = f'format = 1\nauthor = {author}\ndate = {date}\nlanguage = "{language}"\n'
        description.write_text(header + rest)
        return description

    return add


def rows(*options, status=0, run=invoke, **settings):
    done = run("board", "--format=json", *options, **settings)
    assert done.returncode == status
    return {row["name"]: row for row in json_lines(done)[0]}


def test_ranks_are_per_division_and_ties_go_by_date(add):
    add("a.py", VALUES + "#a", date="2026-01-03")
    add("b.py", VALUES + "#b", date="2026-01-02T10:00:00Z")
    add("c.py", VALUES + "#cc")
    add("d.py", VALUES, date="2026-01-09")
    add("text.py", COUNT)
    board = rows()
    assert [(name, row["rank"]) for name, row in board.items()] == [
        *[("text", 1), ("d", 1), ("b", 2), ("a", 2), ("c", 4)]
    ]
    assert (board["text"]["record"], board["text"]["difference"]) == (96, len(COUNT) - 96)


def test_an_entry_that_no_longer_passes_loses_its_rank(add):
    add("good.py", VALUES)
    add("bad.py", NEAR_MISS)
    board = rows(status=1)
    assert (board["good"]["rank"], board["bad"]["rank"], board["bad"]["verdict"]) == (
        1,
        None,
        "wrong",
    )


def test_a_claimed_division_is_verified(add):
    add("claims.py", VALUES, rest='[convention]\ndivision = "text"')
    assert rows(status=1)["claims"]["rank"] is None


def test_the_custom_division_is_never_ranked():
    program = f"{COUNT}\nprint(n(input()[::2]))".encode()
    assert (
        invoke("submit", "-", "--name=x", r"--stdin={a}+{b}+{c}\n", stdin=program).returncode == 0
    )
    row = rows()["x"]
    assert (row["verdict"], row["division"], row["rank"]) == ("pass", "custom", None)


def test_no_verify_runs_nothing_and_says_so(add):
    add("hangs.py", "while 1:0")
    assert "unverified: no entry was run" in invoke("board", "--no-verify").stdout
    row = rows("--no-verify")["hangs"]
    assert (row["bytes"], row["verdict"], row["rank"]) == (9, "unverified", None)


def test_a_missing_interpreter_leaves_its_entries_unverified(add):
    add("j.jelly", "⁵Ż", language="jelly")
    missing = {"GOLF_JELLY": "/missing"}
    row = rows(env=missing, run=golf)["j"]
    assert (row["verdict"], row["rank"], row["bytes"]) == ("unavailable", None, 2)
    assert "unverified" in golf("board", env=missing).stdout
    assert not rows("--language=python")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "key 'format' is 2"),
        ('"me"', "me", "key 'author' is not valid TOML"),
        ('"me"', "5", "key 'author' must be text"),
        ("date =", "data =", "key 'date' is missing"),
        ('"python"', '"perl"', "key 'language'"),
        ('"python"', '"python"\n[convention]\nshape = "round"', "'convention', shape is 'round'"),
    ],
)
def test_broken_metadata_is_named_and_the_rest_still_prints(add, old, new, cause):
    add("good.py", VALUES)
    broken = add("broken.py", VALUES + " ")
    broken.write_text(broken.read_text().replace(old, new))
    board = rows(status=2)
    assert (board["good"]["rank"], board["broken"]["rank"]) == (1, None)
    assert str(broken) in board["broken"]["message"]
    assert cause in board["broken"]["message"]


def test_a_link_in_the_store_is_not_followed(add, store, write):
    add("link.py", "")
    (store / "python/link.py").unlink()
    (store / "python/link.py").symlink_to(write("outside.py", VALUES))
    assert "not a regular file" in rows(status=2)["link"]["message"]


def test_a_dropped_file_is_listed_with_a_command_that_submits_it(add):
    add("dropped.py", VALUES + "\n").unlink()
    row = rows()["dropped"]
    assert (row["rank"], row["bytes"]) == (None, len(VALUES))
    assert invoke(*shlex.split(row["message"].partition("with: golf")[2])).returncode == 0
    assert (rows()["dropped"]["rank"], rows()["dropped"]["bytes"]) == (1, len(VALUES))


def test_an_authors_text_stays_text(add):
    add("x.py", VALUES, author=r'"=1|<b>[a](b)\u001b[2J\n"', rest='note = "@SUM(1)"')
    assert r"=1|<b>[a](b)\x1b[2J\n" in invoke("board").stdout
    assert r"=1\|&lt;b&gt;\[a\](b)\\x1b\[2J\\n" in invoke("board", "--format=markdown").stdout
    (row,) = csv.DictReader(io.StringIO(invoke("board", "--format=csv").stdout))
    assert (row["author"], row["note"]) == (r"'=1|<b>[a](b)\x1b[2J\n", "'@SUM(1)")
    assert rows()["x"]["author"] == "=1|<b>[a](b)\x1b[2J\n"


@pytest.mark.parametrize("style", ["csv", "markdown"])
def test_a_name_in_any_script_survives_any_locale(add, style):
    add("x.py", VALUES, author=r'"Zo\u00eb\u3000\u5c71"')
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Zo\u00eb\u3000\u5c71" in golf("board", "--format", style, env=ascii_only).stdout


def test_a_store_that_does_not_exist_is_empty_and_named(tmp_path):
    done = invoke("board", "--json", "--entries", tmp_path / "typo")
    assert (done.stdout, "no store at" in done.stderr) == ("[]\n", True)


def test_flags_that_could_hold_code_are_not_ranked(add):
    add("x.py", VALUES, rest='flags = "-Xcode=1"\n[convention]\ndivision = "values"')
    for options in (), ("--no-verify",):
        assert (rows(*options)["x"]["division"], rows(*options)["x"]["rank"]) == ("custom", None)


def test_a_file_in_a_code_pages_own_bytes_has_the_same_size_as_in_check(add, store):
    jelly = EXAMPLE_PROGRAMS["jelly"]
    own_bytes = bytes(map(interpreter("jelly").page.characters.index, jelly))
    add("raw.jelly", "", language="jelly").with_suffix(".jelly").write_bytes(own_bytes)
    assert rows()["raw"]["bytes"] == rows("--no-verify")["raw"]["bytes"] == len(jelly)


def test_two_entries_with_the_same_bytes_are_remarked_on(add):
    add("first.py", VALUES)
    add("copy.py", VALUES, date="2026-02-02")
    assert "python/copy has the same bytes as first" in invoke("board").stdout


@pytest.mark.parametrize(("version", "status"), [("3.1.4", 0), (platform.python_version(), 1)])
def test_an_entry_that_fails_only_on_another_major_version_is_unverified(add, version, status):
    add("x.py", NEAR_MISS, rest=f'version = "{version}"')
    row = rows(status=status)["x"]
    assert (row["verdict"], row["rank"]) == ("wrong" if status else "unverified", None)
    assert status or (version in row["message"] and platform.python_version() in row["message"])


def test_submit_records_the_version():
    invoke("submit", "-", "--name=x", stdin=VALUES.encode())
    assert rows()["x"]["version"] == platform.python_version()


def test_check_holds_a_stored_entry_to_its_stored_convention(add):
    source = add("x.py", VALUES, rest='[convention]\ndivision = "text"').with_suffix(".py")
    assert [
        invoke("check", *words).returncode
        for words in ([source], ["x"], ["x", "--division=values"])
    ] == [1, 1, 0]


def test_names_and_files_choose_their_boards(add, write):
    add("a.py", VALUES, rest='[convention]\ndivision = "values"')
    add("b.py", VALUES + " ", rest='[convention]\ndivision = "values"')
    description = add("text.py", COUNT, rest='[convention]\ndivision = "text"')
    assert list(rows("b")) == list(rows(write("new.py", VALUES))) == ["a", "b"]
    assert list(rows(description)) == ["text"]


def test_the_board_and_show_give_the_code_as_text(add):
    add(
        "x.py",
        COUNT + "#\x1b[2J",
        rest='note = "how"\ncredit = "whose"\n[convention]\nshape = "string"',
    )
    assert rows()["x"]["code"] == COUNT + "#\x1b[2J"
    assert COUNT.replace("\n", r"\n") + r"#\x1b[2J" in invoke("board", "--code").stdout
    shown = invoke("show", "x").stdout
    for part in COUNT + r"#\x1b[2J", f"{len(COUNT) + 5} bytes", "shape=string", "how", "whose":
        assert part in shown


def test_show_gives_code_that_can_be_copied(add):
    code = "def f(n):\n\tif n:n*=2\n\treturn n"
    add("x.py", code + "#\r\x07")
    assert f"\n{code}#\\r\\x07\n" in invoke("show", "x").stdout


def test_diff_shows_where_the_bytes_went(add, write):
    add("old.py", "lambda n:(n+1)*2 if n else 0")
    lines = invoke(
        "diff", "old", write("new.py", "lambda n:-~n*2if n else 0\n")
    ).stdout.splitlines()
    assert (lines[0], lines[1][-14:]) == ("-  old  28 bytes", "25 bytes  (-3)")
    assert lines[3:6] == [
        "-  lambda n:(n+1)*2 if n else 0",
        "+  lambda n:-~n*2   if n else 0",
        "            ~~~~~---",
    ]


@given(st.text("ab(", max_size=30), st.text("ab(", max_size=30))
def test_the_hunks_of_a_diff_make_up_both_sides(old, new):
    assert ["".join(side) for side in zip(("", ""), *hunks(old, new), strict=True)] == [old, new]


def test_a_diff_of_long_code_finds_the_small_change_in_every_line():
    old = "".join(f"total = total + {n}\n" for n in range(1000))
    found = hunks(old, old.replace(" + ", "-"))
    assert [hunk for hunk in found if hunk.is_change] == [(" + ", "-")] * 1000
    assert "".join(hunk.old for hunk in found) == old
