import gc
import os
import subprocess
from dataclasses import replace

import platformdirs
import pytest
from helpers import Shared, hide_interpreters, require, tool

from golf.challenges.rules.arc import Arc
from golf.challenges.rules.code_golf import CodeGolf
from golf.challenges.rules.stack_exchange import StackExchange
from golf.running.workspace import Workspace
from golf.sandbox import consent
from golf.sandbox.host import host


def pytest_configure():
    gc.set_threshold(100_000)  # as in the command
    consent.allow_unconfined()  # the tests' entries are our own
    host()  # before the tests import their libraries, so that every reaper is a small fork
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    hide_interpreters()


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """An empty store, so that no test can write to the real one."""
    folder = tmp_path / "store"
    folder.mkdir()
    monkeypatch.setenv("GOLF_ENTRIES", str(folder))
    monkeypatch.delenv("GOLF_CHALLENGE", raising=False)
    return folder


@pytest.fixture(autouse=True)
def fewest_repeats(monkeypatch):
    """So that a command in this process repeats a pass no more than `judged` does."""
    for rules in StackExchange, CodeGolf, Arc:
        monkeypatch.setattr(rules, "limits", replace(rules.limits, repeating_seconds=0))


@pytest.fixture(scope="module")
def one_workspace():
    """Lets a file's entries share their drivers and their written calls."""
    with Workspace() as Shared.workspace:
        yield
    Shared.workspace = None


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def own_language(tmp_path, monkeypatch):
    """Writes the one file in the user's folder of languages, and any templates beside it."""

    def own_language(id, text, **beside):
        folder = tmp_path / f"languages-{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        for name, content in {f"{id}.toml": text, **beside}.items():
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setenv("GOLF_LANGUAGES", str(folder))
        return folder / f"{id}.toml"

    return own_language


@pytest.fixture
def confined():
    if why_unconfined := host().support.why_unconfined:
        require("sandbox", why_unconfined)


@pytest.fixture
def processes_marked():
    """Lists the command lines that hold a mark. It asks for ps before the test starts anything."""
    listing = [tool("ps"), "-axww", "-o", "args"]

    def processes_marked(mark):
        lines = subprocess.check_output(listing, text=True).splitlines()
        return [line for line in lines if mark in line]

    return processes_marked


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """So that a reference's answers are neither found in the user's cache nor left there."""
    # The search's compiled code stays where it is, since it takes long to make.
    usual = platformdirs.user_cache_dir("blackjack-bust-golf")
    monkeypatch.setenv("NUMBA_CACHE_DIR", os.environ.get("NUMBA_CACHE_DIR", usual))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
