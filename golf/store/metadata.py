"""The .toml file beside a stored entry. docs/entries.md describes the format."""

import datetime
from dataclasses import asdict, dataclass

from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.source.toml_file import SIZE_LIMIT, Toml, read_table, value_at
from golf.text import composed

FORMAT = 1
LEFT_OUT_IF_EMPTY = ("version", "packages")


@dataclass(frozen=True)
class Metadata:
    """What is known of a stored entry besides its code. The fields are the file's keys."""

    author: str
    date: datetime.datetime
    language: str
    flags: str
    convention: Pins
    note: str
    credit: str
    version: str = ""  # of the interpreter that it passed on
    packages: tuple[str, ...] = ()

    def is_by(self, author: str) -> bool:
        return composed(self.author) == composed(author)


def written(metadata: Metadata) -> bytes:
    """Return the bytes of the .toml file. Raise GolfError if they could not be read back."""
    import tomli_w  # which only a submission needs

    table = {"format": FORMAT, **asdict(metadata)}
    table["convention"] = dict(metadata.convention)
    for key in LEFT_OUT_IF_EMPTY:
        if not table[key]:
            del table[key]
    try:
        data = tomli_w.dumps(table).encode()
    except UnicodeError as error:
        raise GolfError("the author, note, credit and flags must be valid Unicode text") from error
    if len(data) > SIZE_LIMIT:
        raise GolfError("the author, note and credit are over 64 KiB together")
    return data


def parsed(saved: bytes) -> Metadata:
    """Return what a .toml file says. Raise GolfError, and name the key, if one is wrong."""
    table = read_table(saved, FORMAT)
    return Metadata(
        author=value_at(table, "author", str, "text"),
        date=_date_in(table),
        language=value_at(table, "language", str, "text"),
        flags=_optional_text(table, "flags"),
        convention=_convention_in(table),
        note=_optional_text(table, "note"),
        credit=_optional_text(table, "credit"),
        version=_optional_text(table, "version"),
        packages=_packages_in(table),
    )


def _optional_text(table: Toml, key: str) -> str:
    text: str = value_at(table, key, str, "text", default="")
    return text


def _date_in(table: Toml) -> datetime.datetime:
    """Return the date with a time and a zone, so that any two can be compared."""
    date = value_at(table, "date", datetime.date, "a date such as 2026-12-25")
    if isinstance(date, datetime.datetime):
        moment = date
    else:
        moment = datetime.datetime.combine(date, datetime.time.min)
    return moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)


def _convention_in(table: Toml) -> Pins:
    convention: Toml = value_at(table, "convention", dict, "a table", default={})
    for part, choice in convention.items():
        if not isinstance(choice, str | bool):
            raise GolfError(f"key 'convention.{part}' must be text in quotes")
    return convention


def _packages_in(table: Toml) -> tuple[str, ...]:
    """Return each package once and in order, so that entries with the same ones share a board."""
    packages = value_at(table, "packages", list, "a list of names", default=[])
    if not all(isinstance(name, str) and name.isidentifier() for name in packages):
        raise GolfError("key 'packages' must be a list of names")
    return tuple(sorted(set(packages)))
