"""Challenges on disk: opening a folder or a single file, and making a folder."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from golf import drafts
from golf.cases.cases import read_cases
from golf.cases.json_cases import json_lines
from golf.cases.limits import check_size, saved_at
from golf.challenges.building import build
from golf.challenges.challenge import SETTINGS, Challenge
from golf.challenges.settings import KindName, Settings, as_toml, read_settings, settings_of
from golf.errors import GolfError
from golf.source.dotfiles import STORE_DOTFILES
from golf.source.scoring import without_editor_marks
from golf.values import Case

CASES = "cases.jsonl"
REFERENCE = "reference.py"
ENTRIES = "entries"
LONGEST_REFERENCE = 2**20  # bytes


def opened(path: Path) -> Challenge:
    """Return the challenge in a folder, or the one that a reference or a file of cases makes."""
    if os.path.lexists(path / SETTINGS):
        return _from_folder(path)
    if path.suffix.lower() == ".py":
        challenge = build(Settings(path.stem), [], _reference_at(path))
    else:
        challenge = _from_cases_file(path)
    return replace(challenge, files=(str(path.resolve()),))


def _from_cases_file(path: Path) -> Challenge:
    read = read_cases(path)
    settings = settings_of({"name": path.stem, "compare": read.compare, **read.settings})
    if not read.cases and settings.kind != KindName.QUINE:
        raise GolfError(f"{path} holds no cases")
    return build(settings, read.cases)


def _from_folder(folder: Path) -> Challenge:
    cases_file = folder / CASES
    pasted = read_cases(cases_file).cases if os.path.lexists(cases_file) else []
    return with_cases(folder, pasted)


def with_cases(folder: Path, pasted: Sequence[Case]) -> Challenge:
    """Return the challenge that the folder would hold, if these were the cases in its file."""
    settings = read_settings(folder / SETTINGS)
    reference_file = folder / REFERENCE
    code = _reference_at(reference_file) if os.path.lexists(reference_file) else None
    if not pasted and code is None and settings.kind != KindName.QUINE:
        raise GolfError(f"{folder} has neither cases in {CASES} nor a {REFERENCE}")
    named = replace(settings, name=settings.name or folder.resolve().name)
    files = str((folder / CASES).resolve()), str(reference_file.resolve())
    return replace(build(named, pasted, code), folder=folder, files=files)


def _reference_at(path: Path) -> bytes:
    saved = saved_at(path, LONGEST_REFERENCE)
    if len(saved) > LONGEST_REFERENCE:
        raise GolfError(f"{path} is over 1 MiB")
    code, _ = without_editor_marks(saved)
    return code


def check_free(folder: Path) -> None:
    """Raise GolfError if something already has this name."""
    if os.path.lexists(folder):
        raise GolfError(f"{folder} already exists; choose another name")


def create(folder: Path, settings: Settings, cases: Sequence[Case], code: bytes | None) -> None:
    """Make the folder whole, or not at all. `code` is the reference's."""
    files = {f"{ENTRIES}/{name}": data for name, data in STORE_DOTFILES.items()}
    files[SETTINGS] = as_toml(settings)
    if cases:
        files[CASES] = json_lines(cases)
        check_size(len(files[CASES]))
    if code is not None:
        files[REFERENCE] = code
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with drafts.locked(folder.parent):
            check_free(folder)
            drafts.write_folder(folder, files)
    except OSError as error:
        raise GolfError(f"cannot make {folder}: {error.strerror}") from error
