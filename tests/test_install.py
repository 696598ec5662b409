"""Setting up from nothing. These download packages, so they run only where they are asked for."""

import os
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, VALUES, golf, interpreter, json_lines, tool

pytestmark = pytest.mark.skipif(
    "installs" not in os.environ.get("GOLF_TEST_REQUIRE", "").split(),
    reason="installs: they download packages; set GOLF_TEST_REQUIRE=installs",
)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.delenv("GOLF_ENTRIES")
    folder = tmp_path / "a clone"
    subprocess.run([tool("git"), "clone", "-q", ROOT, folder], check=True)
    return folder


def test_a_clone_sets_itself_up_and_mends_a_half_made_environment(clone):
    def run(*arguments):
        return golf(*arguments, command=[clone / "scripts/golf"])

    (clone / ".venv/bin").mkdir(parents=True)
    (clone / ".venv/bin/python").symlink_to(sys.executable)
    assert run("board", "--language=python").stdout.count(" pass") >= 10
    assert run("odds", "97q").stderr == ""
    assert not list(clone.glob(".venv/lib/*/site-packages/numpy"))
    assert "0.404034" in run("simulate", "game").stdout
    clone = clone.rename(clone.with_name("moved"))
    assert "unverified" in golf(command=[clone / "scripts/byte-counts"]).stdout
    status = subprocess.run([tool("git"), "status", "--porcelain"], cwd=clone, capture_output=True)
    assert status.stdout == b""


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_has_the_entries_and_stores_in_the_users_folder(clone, tmp_path, way):
    interpreter("c")
    environment, home = tmp_path / "environment", tmp_path / "home"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [environment / "bin/python", "-m", "pip", "-q"]
    target = f"git+file://{ROOT}"
    if way == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, clone], check=True)
        (target,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", target], check=True)
    shutil.rmtree(clone)
    installed = sorted(environment.rglob("*"))
    user = {"HOME": str(home), "XDG_DATA_HOME": str(home)}
    settings = {"command": [environment / "bin/golf"], "cwd": tmp_path, "env": user}

    assert golf("submit", "-", "--name=mine", stdin=VALUES.encode(), **settings).returncode == 0
    assert golf("submit", "-", "--name=arnauld", stdin=VALUES.encode(), **settings).returncode == 2
    done = golf("board", "--json", **settings)
    assert done.returncode == 0
    assert {"mine", "arnauld", "codes-55"} <= {r["name"] for r in json_lines(done)[0] if r["rank"]}
    assert list(home.rglob("mine.py"))
    assert sorted(environment.rglob("*")) == installed
