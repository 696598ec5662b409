"""Where nothing can be confined, only the shipped entries run without the user's consent."""

import shutil
from pathlib import Path

import pytest
from helpers import NEAR_MISS, ROOT, VALUES, golf, invoke, json_lines
from sandbox import refusing
from sandbox.running import on

from golf.languages import LANGUAGES
from golf.sandbox.confinement import Confinement, Support
from golf.sandbox.host import host
from golf.sharing import links
from golf.store.entries import BUNDLED, Store
from golf.store.shipped import CHECKSUMS, is_shipped

ABOUT = 'format = 1\nauthor = "maintainers"\ndate = 2026-01-01\nlanguage = "python"\n'


@pytest.fixture(autouse=True)
def _without_confinement(monkeypatch, tmp_path, own_cache):
    monkeypatch.setattr(host(), "support", Support(Confinement.NONE, why_unconfined="it is a test"))
    monkeypatch.setenv("GOLF_UNCONFINED", "")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def marking(tmp_path):
    """A line of code that leaves the file `ran` behind."""
    return f"open({str(tmp_path / 'ran')!r},'w')\n"


@pytest.fixture
def shipped(store):
    """A copy of a shipped entry, in the test's store."""
    (store / "python").mkdir()
    for path in BUNDLED.glob("python/values-55.*"):
        shutil.copy(path, store / "python")
    return store / "python/values-55.py"


def assert_refused(done):
    said = done.stdout + done.stderr
    assert (done.returncode, Path("ran").exists()) == (2, False), said
    assert "--unconfined or set GOLF_UNCONFINED=1" in said


@pytest.mark.parametrize(
    "command",
    [
        "check a.py",
        "check a.md",
        "check LINK",
        "check --each a.py",
        "check --cold a.py",
        "check --python=3 a.py",
        "check values-55 a.py",  # which could be given the first one's driver
        "run a.py 2 T A",
        "submit a.py",
        "post a.py",
        "board a.py",
        "shorten a.py",
        "pack a.py -o out.py",
    ],
)
def test_no_command_runs_a_strangers_entry(command, marking, shipped, write):
    code = marking + VALUES
    write("a.py", code), write("a.md", f"# Python 3\n\n```\n{code}\n```")
    link = links.ato_link(links.Page(LANGUAGES["python"], code.encode()))
    assert_refused(invoke(*command.replace("LINK", link).split()))


@pytest.mark.parametrize(
    "command",
    [
        "check --challenge c -e lambda*a:1",
        "board --challenge c --no-verify",
        "diff --challenge c -e 1 -e 2",
        "standings",
        "new d --reference c/reference.py",
    ],
)
def test_no_command_runs_a_strangers_reference_until_it_is_allowed(command, marking, write):
    Path("c").mkdir()
    write("c/golf.toml", "format = 1"), write("c/reference.py", f"{marking}INPUTS=[1]\nlambda n:n")
    assert_refused(invoke(*command.split()))
    assert invoke(*command.split(), "--unconfined").returncode == 0
    assert Path("ran").exists()


@pytest.mark.parametrize(("value", "status"), [("1", 0), ("0", 2), ("no", 2)])
def test_the_variable_gives_consent_only_if_it_is_1(value, status):
    assert invoke("check", "-e", VALUES, env={"GOLF_UNCONFINED": value}).returncode == status


def test_a_suggested_command_repeats_the_consent():
    assert "golf run --unconfined -e" in invoke("check", "--unconfined", "-e", NEAR_MISS).stdout


@pytest.mark.parametrize("command", ["board", "check values-55", "run values-55 2 T A"])
def test_a_shipped_entry_runs_unless_the_sandbox_is_required(command, shipped):
    assert invoke(*command.split()).returncode == 0
    done = invoke(*command.split(), "--require-sandbox", env={"GOLF_UNCONFINED": "1"})
    assert (done.returncode, done.stdout) == (2, "")
    assert "--require-sandbox" in done.stderr


def test_the_board_ranks_the_shipped_entries_and_refuses_the_rest(shipped, marking):
    shipped.with_name("other.py").write_text(marking + VALUES)
    shipped.with_name("other.toml").write_text(ABOUT)
    done = invoke("board", "--json")
    assert_refused(done)
    verdicts = {row["name"]: (row["verdict"], row["rank"]) for row in json_lines(done)[0]}
    assert verdicts == {"values-55": ("pass", 1), "other": ("refused", None)}


@pytest.mark.parametrize("suffix", [".py", ".toml"])
def test_a_shipped_entry_that_was_edited_is_a_strangers(shipped, suffix):
    edited = shipped.with_suffix(suffix)
    edited.write_text(edited.read_text() + "#")
    assert_refused(invoke("board"))
    assert_refused(invoke("check", "values-55"))


@pytest.mark.parametrize(
    "command", ["check --flags=-O", "check --each", "check --challenge=cases.txt", "shorten"]
)
def test_a_shipped_entry_is_trusted_only_as_it_was_shipped(command, shipped, write):
    write("cases.txt", "1, 2, 3 -> 0\n9, 7, 3 -> 30")
    assert_refused(invoke(*command.split(), shipped))


def test_a_system_without_landlock_refuses(marking):
    assert_refused(golf("check", "-e", marking, command=on(refusing.without_landlock)))


def test_the_checksums_are_those_of_our_own_entries():
    """If this fails, renew the list as docs/entries.md says."""
    stored = [entry for entry in Store([BUNDLED]).entries() if entry.metadata]
    ours = [entry.path for entry in stored if entry.metadata.author == "maintainers"]
    assert ours
    assert not [path.relative_to(ROOT) for path in ours if not is_shipped(path)]
    assert all((BUNDLED / line.split()[1]).exists() for line in CHECKSUMS.read_text().splitlines())
