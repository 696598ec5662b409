"""What -o may replace."""

import itertools
import os
from pathlib import Path

import pytest
from helpers import COUNT, VALUES, golf, invoke, killed_at

from golf.cli.command_line import CommandLine
from golf.cli.destination import Destination
from golf.cli.target import only_target
from golf.errors import GolfError
from golf.languages import LANGUAGES
from golf.sandbox.confinement import Confinement, Support
from golf.sandbox.host import host
from golf.shorten.packing.packers import repacked
from golf.source.scoring import Score

LONG = f"f={VALUES}#{' padding' * 60}"
PACKED = repacked(LONG.encode(), LANGUAGES["python"].shortening, Score.BYTES)
PACK = ("pack", "--seconds=0")
COMMANDS = [PACK, ("shorten", "--seconds=9999"), ("pack", "--unpack")]


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    write("long.py", LONG), write("packed.py", PACKED), write("notes.txt", "my notes")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def destination(name):
    return Destination(Path(name), only_target(CommandLine(["long.py"])), force=False)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("notes.txt", "already exists"),
        ("packed.py", "is the file that you gave"),
        ("link.py", "is the file that you gave"),
        ("store/python/x.py --force", "stored entry"),
        ("store/python/x.toml --force", "stored entry"),
        ("stored.py --force", "stored entry"),
    ],
)
def test_a_refusal_changes_no_file(command, out, cause):
    invoke("submit", "long.py", "--name=x")
    Path("link.py").symlink_to("packed.py"), Path("stored.py").symlink_to("store/python/x.py")
    before = contents()
    done = invoke(*command, "packed.py", "-o", *out.split())
    assert (done.returncode, contents()) == (2, before)
    assert cause in done.stderr


def test_the_reference_is_kept_though_it_passes_and_is_longer(write, own_cache):
    reference = write("reference.py", "INPUTS = range(9)\ndef double(number): return number * 2")
    done = invoke("shorten", "--challenge", reference, "-e", "lambda n:n*2", "-o", reference.name)
    assert (done.returncode, "is part of the challenge" in done.stderr) == (2, True)
    assert "double" in reference.read_text()


@pytest.mark.parametrize("out", ["notes.txt", "long.py"])
def test_force_replaces_any_other_file(out):
    assert invoke(*PACK, "long.py", "-o", out, "--force").returncode == 0
    assert Path(out).read_bytes() == PACKED


@pytest.mark.usefixtures("confined")
@pytest.mark.parametrize(
    ("held", "status", "is_kept"),
    [(LONG + "#", 0, False), ("", 0, False), (VALUES, 1, True), (COUNT + "#" * 999, 2, True)],
    ids=["longer", "empty", "shorter", "in a harder division"],
)
def test_only_a_passing_entry_that_is_no_shorter_gives_way(write, held, status, is_kept):
    out = write("out.py", held)
    assert invoke(*PACK, "long.py", "-o", out).returncode == status
    assert out.read_bytes() == (held.encode() if is_kept else PACKED)


@pytest.mark.usefixtures("confined")
def test_what_another_writer_left_in_the_meantime_is_kept():
    ours = destination("out.py")
    assert ours.offer(LONG.encode(), len(LONG), "values")
    Path("out.py").write_text(VALUES)
    assert not ours.offer(PACKED, len(PACKED), "values")
    Path("out.py").write_text("my notes")
    with pytest.raises(GolfError, match="not a passing entry"):
        ours.offer(PACKED, len(PACKED), "values")


def test_an_existing_file_is_not_run_unconfined_to_see_what_it_is(monkeypatch, write, tmp_path):
    monkeypatch.setattr(host(), "support", Support(Confinement.NONE, why_unconfined="it is a test"))
    script = write("script.py", f"open({str(tmp_path / 'ran')!r},'w')")
    done = invoke(*PACK, "long.py", "--unconfined", "-o", script)
    assert (done.returncode, "--force" in done.stderr, Path("ran").exists()) == (2, True, False)


def test_a_link_a_mode_and_a_stream_stay_as_they_are():
    Path("link.py").symlink_to("notes.txt"), Path("notes.txt").chmod(0o750)
    invoke("pack", "--unpack", "packed.py", "-o", "link.py", "--force")
    assert (Path("link.py").is_symlink(), Path("notes.txt").read_text()) == (True, LONG)
    assert Path("notes.txt").stat().st_mode & 0o777 == 0o750
    assert golf("pack", "--unpack", "packed.py", "-o", "/dev/stdout").stdout == LONG


def test_a_full_disk_leaves_the_old_file(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    before = contents()
    done = invoke("pack", "--unpack", "packed.py", "-o", "notes.txt", "--force")
    assert (done.returncode, contents()) == (2, before)
    assert "cannot write notes.txt: No space left" in done.stderr


def test_a_kill_at_any_point_leaves_the_old_file_or_the_new(tmp_path):
    unpacking, seen = ("pack", "--unpack", "packed.py", "-o", "notes.txt", "--force"), set()
    for step in itertools.count():
        if golf(*unpacking, command=killed_at(step, tmp_path)).returncode == 0:
            break
        seen.add(Path("notes.txt").read_text())
    assert seen == {"my notes", LONG}
    assert not list(Path().glob(".*"))
