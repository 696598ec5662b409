"""Where the judge keeps what is slow to make. The sandbox hides this folder from every entry."""

import atexit
import fcntl
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from golf import APPLICATION, values


def cache_folder() -> Path:
    return platformdirs.user_cache_path(APPLICATION)


def writable(folder: Path) -> Path:
    """The folder, or if it cannot be written, one that lasts for this run."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        folder = Path(tempfile.mkdtemp(prefix="golf-cache-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder.resolve()


def digest(files: Iterable[Path], *facts: object) -> str:
    import hashlib  # slow to import, and a usual check needs none

    contents = [path.read_bytes() for path in sorted(files) if path.is_file()]
    return hashlib.sha256(b"".join([repr(facts).encode(), *contents])).hexdigest()[:32]


def kept(name: str, make: Callable[[], Any]) -> Any:
    """Return what `make` gives, as JSON values. It is called only if the cache lacks this file."""
    path = cache_folder() / name
    with suppress(OSError, ValueError):  # a file that was cut short is not JSON
        return values.decode(path.read_text())
    made = make()
    with suppress(OSError):  # only time is lost
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(values.encode(made))
    return made


def fill_unless_sealed(folder: Path, fill: Callable[[], None]) -> bool:
    """Whether it had to be filled. A folder is used only as it was when it was last filled."""
    with folder.with_suffix(".seal").open("a+b") as seal:
        fcntl.flock(seal, fcntl.LOCK_EX)  # a second first run waits for this one
        seal.seek(0)
        if is_stale := seal.read() != digest(folder.rglob("*")).encode():
            shutil.rmtree(folder, ignore_errors=True)
            fill()
            seal.truncate(0)
            seal.write(digest(folder.rglob("*")).encode())
    return is_stale
