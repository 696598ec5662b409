"""Writing files so that a kill or a full disk leaves what was there before.

Everything is written as a draft beside its place, and then renamed. Callers must write inside
`locked`. Any draft that is found there was left by a writer that died, and can be removed.
"""

import fcntl
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other writers out. The system drops the lock when its holder dies."""
    with _opened(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Create or replace these files, in order. All are on disk before the first gets its name."""
    try:
        for path, data in contents.items():
            _draft_of(path).unlink(missing_ok=True)
            _write_new(_draft_of(path), data)
            if path.exists():
                shutil.copymode(path, _draft_of(path))
        for path in contents:
            _put_in_place(path)
    finally:
        for path in contents:
            _draft_of(path).unlink(missing_ok=True)


def write_folder(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Create a folder with all of these files, or not at all. Their paths are relative to it."""
    draft = _draft_of(folder)
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        for name, data in contents.items():
            (draft / name).parent.mkdir(exist_ok=True)
            _write_new(draft / name, data)
        _put_in_place(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def is_draft(path: Path) -> bool:
    return path.match(".*.draft")


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


def _write_new(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _put_in_place(path: Path) -> None:
    _draft_of(path).replace(path)
    with _opened(path.parent) as descriptor:
        os.fsync(descriptor)  # so that not even a power cut reorders two renames


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
