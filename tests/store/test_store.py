"""The store loses nothing."""

import datetime
import itertools
import os
import pickle
import resource
import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import (
    GOLF,
    NEAR_MISS,
    ROOT,
    VALUES,
    golf,
    interpreter,
    invoke,
    json_lines,
    killed_at,
    tool,
)
from hypothesis import given
from hypothesis import strategies as st

from golf.errors import GolfError
from golf.source.dotfiles import STORE_DOTFILES
from golf.store import metadata
from golf.store.entries import BUNDLED

ABOUT = metadata.Metadata(
    "Zoë",
    datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC),
    "python",
    "",
    {"ace": "1"},
    "a\nb",
    "",
)


def submit(name, code=VALUES, *options, run=invoke, **settings):
    return run("submit", "-", f"--name={name}", *options, stdin=code.encode(), **settings)


def ranking():
    rows = json_lines(invoke("board", "--json"))[0]
    return [row["name"] for row in rows if row["rank"]]


def test_submit_stores_the_scored_bytes_and_no_measurement(store):
    assert submit("mine", VALUES + "\r\n", "--author=Zoë", "--note=how").returncode == 0
    assert (store / "python/mine.py").read_bytes() == VALUES.encode()
    saved = (store / "python/mine.toml").read_bytes()
    about = metadata.parsed(saved)
    assert (about.author, about.note, about.convention["division"]) == ("Zoë", "how", "values")
    assert b"bytes" not in saved
    assert b"verdict" not in saved


def test_a_failing_entry_is_not_stored(store):
    assert submit("mine", NEAR_MISS).returncode == 1
    assert not os.listdir(store)


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("mine", VALUES + " ", "taken"),
        ("MINE", VALUES + " ", "taken"),
        ("other", VALUES + "\n", "already stored, as mine"),
        *((name, VALUES + " ", "cannot be a name") for name in ("../x", "", "a.b", "x\n", "é")),
    ],
)
def test_refusals_change_nothing(store, name, code, cause):
    submit("mine")
    before = {path: path.read_bytes() for path in store.parent.rglob("*.*")}
    done = submit(name, code)
    assert done.returncode == 2
    assert cause in done.stderr
    assert {path: path.read_bytes() for path in store.parent.rglob("*.*")} == before


def test_a_race_for_one_name_has_one_winner_with_its_own_bytes(store, write):
    racers = [
        subprocess.Popen(
            [*GOLF, "submit", write(f"{i}.py", f"{VALUES}#{i}"), f"--name={name}", f"--author={i}"]
        )
        for i, name in enumerate(["x", "X"] * 3)
    ]
    statuses = [racer.wait(timeout=120) for racer in racers]
    assert sorted(statuses) == [0, 2, 2, 2, 2, 2]
    source, description = sorted((store / "python").iterdir())
    assert source.read_text() == f"{VALUES}#{statuses.index(0)}"
    assert metadata.parsed(description.read_bytes()).author == str(statuses.index(0))


def test_submissions_at_once_with_no_name_are_all_stored(store):
    codes = [f"{VALUES}#{number}" for number in range(6)]
    racers = [subprocess.Popen([*GOLF, "submit", "-e", code]) for code in codes]
    assert [racer.wait(timeout=120) for racer in racers] == [0] * len(codes)
    assert sorted(path.read_text() for path in store.glob("python/*.py")) == codes


def test_a_default_name_passes_over_a_file_that_was_dropped_in(store):
    dropped = store / f"python/values-{len(VALUES)}.py"
    dropped.parent.mkdir()
    dropped.write_text("precious")
    assert invoke("submit", "-e", VALUES).returncode == 0
    assert (dropped.read_text(), ranking()) == ("precious", [f"{dropped.stem}-2"])


def test_a_second_author_ties_with_the_same_code_and_no_author_repeats_it():
    authors = "Zo\u00eb", "Bob", "Zoe\u0308"
    statuses = [invoke("submit", "-e", VALUES, "--author", by).returncode for by in authors]
    assert statuses == [0, 0, 2]
    (rows,) = json_lines(invoke("board", "--json"))
    assert [(row["author"], row["rank"]) for row in rows] == [("Zo\u00eb", 1), ("Bob", 1)]


def test_a_clone_that_converts_line_ends_has_the_same_entry(store, tmp_path):
    code = f"#\n{VALUES}"
    submit("x", code)
    git = (tool("git"), "-C", store, "-c", "user.name=a", "-c", "user.email=a@example.org")
    for words in "init", "add -A", "commit -m a", "clone -c core.autocrlf=true . ../clone":
        subprocess.run([*git, *words.split()], check=True, capture_output=True)
    assert (tmp_path / "clone/python/x.py").read_bytes() == code.encode()


def test_every_store_has_the_dotfiles_and_a_users_own_are_kept(store, tmp_path):
    invoke("new", tmp_path / "new", "--kind=quine")
    (store / ".editorconfig").write_text("mine")
    submit("x")
    for folder in tmp_path / "new/entries", BUNDLED:
        assert {name: (folder / name).read_bytes() for name in STORE_DOTFILES} == STORE_DOTFILES
    assert (store / ".gitattributes").read_bytes() == STORE_DOTFILES[".gitattributes"]
    assert (store / ".editorconfig").read_text() == "mine"


def test_a_kill_at_any_point_leaves_a_whole_entry_or_none_and_a_retry_works(tmp_path, monkeypatch):
    outcomes = set()
    for step in itertools.count():
        store = tmp_path / str(step)
        store.mkdir()
        monkeypatch.setenv("GOLF_ENTRIES", str(store))
        killed = submit("x", VALUES + "\n", run=golf, command=killed_at(step, store))
        if killed.returncode == 0:
            break
        outcomes.add(tuple(sorted(path.name for path in store.glob("python/x.*"))))
        ranked = ranking()
        if not ranked:
            assert submit("x", VALUES + "\n").returncode == 0
            ranked = ranking()
        assert ranked == ["x"]
    assert outcomes == {(), ("x.py",), ("x.py", "x.toml")}


def test_a_failed_write_stores_nothing_and_a_retry_works(store):
    """A limit on file size fails the write just as a full disk does."""
    adding = (
        "import pickle,sys;from golf.store.entries import *;store=Store([Path(sys.argv[1])])\n"
        "try:store.add('x',b'0',pickle.load(sys.stdin.buffer),b'0')\n"
        "except GolfError as error:sys.exit(str(error))"
    )

    def add(limit):
        return subprocess.run(
            [sys.executable, "-Bc", adding, store],
            input=pickle.dumps(ABOUT),
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )

    assert b"nothing was stored" in add(limit=20).stderr
    assert not os.listdir(store / "python")
    assert add(limit=2000).returncode == 0
    assert sorted(os.listdir(store / "python")) == ["x.py", "x.toml"]


def test_a_file_dropped_in_is_never_overwritten(store):
    (store / "python").mkdir()
    (store / "python/x.py").write_text("precious")
    assert submit("x").returncode == 2
    assert (store / "python/x.py").read_text() == "precious"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_metadata_saved_on_windows_reads_the_same(encoding):
    text = metadata.written(ABOUT).decode().replace("\n", "\r\n")
    assert metadata.parsed(text.encode(encoding)) == ABOUT


def test_format_1_as_it_was_released_still_opens():
    released = (
        b'format = 1\nauthor = "maintainers"\ndate = 2026-12-25 04:23:04.394310+00:00\n'
        b'language = "perl"\nflags = "-p"\nnote = "n"\ncredit = "c"\n\n'
        b'[convention]\nform = "program"\nnewline = true\n'
    )
    date = datetime.datetime(2026, 12, 25, 4, 23, 4, 394310, datetime.UTC)
    convention = {"form": "program", "newline": True}
    assert metadata.parsed(released) == metadata.Metadata(
        "maintainers",
        date,
        "perl",
        "-p",
        convention,
        "n",
        "c",
        "",
    )


@given(st.binary(max_size=12), st.integers(0, 150), st.integers(0, 30))
def test_any_damage_to_metadata_is_read_or_refused(noise, start, length):
    whole = metadata.written(ABOUT)
    for saved in noise, whole[:start] + noise + whole[start + length :]:
        try:
            about = metadata.parsed(saved)
        except GolfError:
            continue
        assert metadata.parsed(metadata.written(about)) == about


@given(st.text())
def test_any_text_survives_storage(text):
    about = replace(ABOUT, author=text, note=text)
    assert metadata.parsed(metadata.written(about)) == about


def test_a_name_defaults_to_the_division_and_the_size(store):
    for comment in "#a", "#b":
        assert invoke("submit", "-", stdin=(VALUES + comment).encode()).returncode == 0
    assert ranking() == [f"values-{len(VALUES) + 2}", f"values-{len(VALUES) + 2}-2"]


@pytest.mark.parametrize(
    ("language", "names"), [("python", {"mine", "templated"}), ("c", {"typed"})]
)
def test_a_store_written_by_the_first_release_opens_whole(language, names):
    interpreter(language)
    released = ROOT / "tests/fixtures/entries-format-1"
    (rows,) = json_lines(invoke("board", "--json", "--entries", released, "-l", language))
    assert {row["name"] for row in rows} == names
    assert {(row["verdict"], row["author"]) for row in rows} == {("pass", "maintainers")}
