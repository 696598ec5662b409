"""A challenge's folder, and its golf.toml. docs/cases.md describes the format."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from golf import drafts
from golf.cases.cases import Content
from golf.cases.json_cases import json_lines
from golf.cases.limits import check_size, saved_at
from golf.challenges.challenge import SETTINGS
from golf.conventions.matching import Compare
from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.source.dotfiles import STORE_DOTFILES
from golf.source.scoring import Score
from golf.source.toml_file import READ_LIMIT, read_table, value_at
from golf.values import Case

FORMAT = 1
CASES, REFERENCE, ENTRIES = "cases.jsonl", "reference.py", "entries"


class Genre(StrEnum):
    """The key `kind`."""

    CASES = "cases"
    OUTPUT = "output"
    SEQUENCE = "sequence"
    QUINE = "quine"


class House(StrEnum):
    """The key `rules`: whose rules hold."""

    STACK_EXCHANGE = "stack-exchange"
    CODE_GOLF = "code.golf"


@dataclass(frozen=True)
class Settings:
    name: str = ""
    url: str = ""
    compare: Compare = Compare.EXACT
    tolerance: float = 1e-6
    function: str = ""  # the name that an entry must give its function, if the challenge has one
    kind: Genre = Genre.CASES
    rules: House = House.STACK_EXCHANGE
    score: Score = Score.BYTES
    forbid: str = ""  # a regular expression
    convention: Pins = field(default_factory=dict)

    @property
    def content(self) -> Content:
        """What `--cases` holds."""
        usual = Content.HOLE if self.rules == House.CODE_GOLF else Content.CASES
        return {Genre.OUTPUT: Content.OUTPUT, Genre.SEQUENCE: Content.TERMS}.get(self.kind, usual)

    @property
    def compares(self) -> list[Compare]:
        """Those that make sense beside the other settings."""
        if self.kind == Genre.QUINE:
            return [Compare.EXACT]
        if self.rules == House.CODE_GOLF:
            return [Compare.EXACT, Compare.ANY_ORDER]
        return [mode for mode in Compare if mode != Compare.DECISION or self.kind == Genre.CASES]


def read_settings(path: Path) -> Settings:
    """`path` is the golf.toml itself."""
    saved = saved_at(path, READ_LIMIT)
    try:
        return settings_of(read_table(saved, FORMAT))
    except GolfError as error:
        raise GolfError(f"{path}: {error}") from error


def settings_of(table: dict[str, Any]) -> Settings:
    """From the keys of golf.toml, or from the options of `golf new` that have their names."""
    usual = asdict(Settings())
    if unknown := [key for key in table if key not in ("format", *usual)]:
        raise GolfError(f"key {unknown[0]!r} is unknown; the keys are {', '.join(usual)}")
    settings = Settings(**{key: _value(table, key, usual[key]) for key in usual})
    if settings.function and not settings.function.isidentifier():
        raise GolfError("key 'function' must be a name, such as \"p\"")
    _check_forbid(settings.forbid)
    _check_agreement(settings)
    return settings


def _value(table: dict[str, Any], key: str, usual: object) -> Any:
    if isinstance(usual, StrEnum):
        if table.get(key, usual) not in list(type(usual)):
            raise GolfError(f"key '{key}' must be one of {', '.join(type(usual))}")
        return type(usual)(table.get(key, usual))
    if isinstance(usual, float):
        if not 0 <= value_at(table, key, (int, float), "a number", usual) < sys.float_info.max:
            raise GolfError(f"key '{key}' must be a finite number, 0 or more")
        return float(table.get(key, usual))
    return value_at(table, key, type(usual), "text" if usual == "" else "a table", usual)


def _check_forbid(forbid: str) -> None:
    try:
        found = re.compile(forbid).match("\0\0", 1)  # away from the ends, where anchors match
    except (re.error, OverflowError, RecursionError) as error:
        raise GolfError(f"'forbid' is not a regular expression: {error}") from error
    if forbid and found and not found[0]:
        raise GolfError("'forbid' matches the empty text, so it would forbid every entry")


def _check_agreement(settings: Settings) -> None:
    is_hole, form = settings.rules == House.CODE_GOLF, settings.convention.get("form")
    cause = "rules 'code.golf'" if is_hole else f"kind '{settings.kind}'"
    if is_hole and settings.kind == Genre.SEQUENCE:
        raise GolfError(f"kind 'sequence' contradicts {cause}; there a sequence is kind 'output'")
    if settings.compare not in settings.compares:
        raise GolfError(f"compare '{settings.compare}' contradicts {cause}")
    if (is_hole or settings.kind == Genre.QUINE) and (settings.function or form == "function"):
        raise GolfError(f"asking for a function contradicts {cause}, where an entry is a program")
    if settings.function and form == "program":
        raise GolfError("key 'function' contradicts the pin form = \"program\"")


def check_free(folder: Path) -> None:
    if os.path.lexists(folder):
        raise GolfError(f"{folder} already exists; choose another name")


def create(folder: Path, settings: Settings, cases: Sequence[Case], code: bytes | None) -> None:
    """Make the folder whole, or not at all. `code` is the reference's."""
    files = {f"{ENTRIES}/{name}": data for name, data in STORE_DOTFILES.items()}
    files[SETTINGS] = _written(settings)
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


def _written(settings: Settings) -> bytes:
    """`compare` is always there, since it is the key most often changed."""
    import tomli_w

    usual = asdict(Settings()) | {"compare": None}
    chosen = {key: value for key, value in asdict(settings).items() if value != usual[key]}
    try:
        return tomli_w.dumps({"format": FORMAT, **chosen}).encode()
    except UnicodeError as error:
        raise GolfError("a challenge's settings must be valid Unicode text") from error
