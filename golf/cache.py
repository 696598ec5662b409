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

DIGEST_DIGITS = 32  # 128 bits never collide by chance, and make a file name of a fair length


def cache_folder() -> Path:
    return platformdirs.user_cache_path(APPLICATION)


def writable(folder: Path) -> Path:
    """Create the folder and return it. If it cannot be written, return a temporary one instead."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        folder = Path(tempfile.mkdtemp(prefix="golf-cache-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder.resolve()


def digest(files: Iterable[Path], *facts: object) -> str:
    """Return a name for what is made from these files and facts. It changes if any of them does."""
    import hashlib  # slow to import, and a usual check needs none

    checksum = hashlib.sha256(repr(facts).encode())
    for path in sorted(files):
        if path.is_file():
            checksum.update(path.read_bytes())
    return checksum.hexdigest()[:DIGEST_DIGITS]


def kept(name: str, make: Callable[[], Any]) -> Any:
    """Return the JSON value that is cached under this name, or else make it and cache it."""
    path = cache_folder() / name
    with suppress(OSError, ValueError):  # a file that was cut short is not JSON
        return values.decode(path.read_text())
    made = make()
    with suppress(OSError):  # only time is lost
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(values.encode(made))
    return made


def fill_unless_sealed(folder: Path, fill: Callable[[], None]) -> bool:
    """Make sure that a folder holds what `fill` puts there, and return whether it had to be filled.

    The seal is a file beside the folder, with the digest of what was last put in it. So a folder
    that is half made or damaged does not match its seal, and is made again.
    """
    with folder.with_suffix(".seal").open("a+b") as seal:
        fcntl.flock(seal, fcntl.LOCK_EX)  # another process waits here while this one fills it
        seal.seek(0)
        if seal.read() == _seal_for(folder):
            return False
        shutil.rmtree(folder, ignore_errors=True)
        fill()
        seal.truncate(0)
        seal.write(_seal_for(folder))
        return True


def _seal_for(folder: Path) -> bytes:
    return digest(folder.rglob("*")).encode()
