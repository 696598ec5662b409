"""The compiled engine's folder. A real compile takes long, so these start none but the usual one."""

import os
import signal
import subprocess
import sys

import pytest
from helpers import GOLF

from golf.cache import fill_unless_sealed
from golf.search import loading

FIND = (*GOLF, "find", "n=1..4", "--goal=2,4,6,8")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "engine"


def is_filled_again(folder):
    fills = []

    def fill():
        fills.append(folder.exists())
        (folder / "part").mkdir(parents=True)
        (folder / "part/code").write_bytes(b"compiled")

    fill_unless_sealed(folder, fill)
    assert (folder / "part/code").read_bytes() == b"compiled"
    return fills == [False]


@pytest.mark.parametrize("file", ["engine/part/code", "engine.seal"])
@pytest.mark.parametrize("content", [b"", b"comp", b"compil\xffd", None])
def test_any_damage_has_the_folder_filled_once_more(folder, tmp_path, file, content):
    assert (is_filled_again(folder), is_filled_again(folder)) == (True, False)
    if content is None:
        (tmp_path / file).unlink()
    else:
        (tmp_path / file).write_bytes(content)
    assert (is_filled_again(folder), is_filled_again(folder)) == (True, False)


def test_ctrl_c_during_the_first_compile_ends_it_quietly_and_seals_nothing(tmp_path):
    with subprocess.Popen(
        FIND,
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        process_group=0,
    ) as first:
        assert b"compiling the search" in first.stderr.readline()
        os.killpg(first.pid, signal.SIGINT)
        assert first.communicate(timeout=60)[1].strip() == b""
    assert first.returncode == 130
    assert [seal.read_bytes() for seal in tmp_path.glob("*.seal")] == [b""]


def test_an_import_touches_no_file_of_the_folder_whose_seal_is_yet_to_be_checked(tmp_path):
    importing = [sys.executable, "-c", "import golf.search.race"]
    subprocess.run(importing, check=True, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_searching_adds_nothing_to_the_sealed_folder():
    """If it did, every search would break the seal, and the next would compile again."""
    loading.load_engine(lambda: None)
    subprocess.run([*FIND, "-ljs"], check=True, capture_output=True)
    lookup = *GOLF, "find", 's=["ab","cd","ef","gh","ij","kl"]', "--goal=3,1,4,1,5,9"
    subprocess.run(lookup, check=True, capture_output=True)
    loading.load_engine(pytest.fail)
