"""The .toml file beside a stored entry. docs/entries.md describes the format."""

import datetime
from dataclasses import asdict, dataclass

from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.source.toml_file import SIZE_LIMIT, read_table, value_at
from golf.text import composed

FORMAT = 1
LEFT_OUT_IF_EMPTY = ("version", "packages")


@dataclass(frozen=True)
class Metadata:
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
    import tomli_w

    table = {"format": FORMAT, **asdict(metadata), "convention": dict(metadata.convention)}
    table = {key: value for key, value in table.items() if value or key not in LEFT_OUT_IF_EMPTY}
    try:
        data = tomli_w.dumps(table).encode()
    except UnicodeError as error:
        raise GolfError("the author, note, credit and flags must be valid Unicode text") from error
    if len(data) > SIZE_LIMIT:
        raise GolfError("the author, note and credit are over 64 KiB together")
    return data


def parsed(saved: bytes) -> Metadata:
    table = read_table(saved, FORMAT)
    convention = value_at(table, "convention", dict, "a table", {})
    for part, choice in convention.items():
        if not isinstance(choice, str | bool):
            raise GolfError(f"key 'convention.{part}' must be text in quotes")
    packages = value_at(table, "packages", list, "a list of names", [])
    if not all(isinstance(name, str) and name.isidentifier() for name in packages):
        raise GolfError("key 'packages' must be a list of names")
    return Metadata(
        author=value_at(table, "author", str, "text"),
        date=_moment(value_at(table, "date", datetime.date, "a date such as 2026-12-25")),
        language=value_at(table, "language", str, "text"),
        flags=value_at(table, "flags", str, "text", ""),
        convention=convention,
        note=value_at(table, "note", str, "text", ""),
        credit=value_at(table, "credit", str, "text", ""),
        version=value_at(table, "version", str, "text", ""),
        packages=tuple(sorted(set(packages))),
    )


def _moment(date: datetime.date) -> datetime.datetime:
    """Any TOML date, made comparable with any other."""
    if not isinstance(date, datetime.datetime):
        date = datetime.datetime.combine(date, datetime.time())
    return date if date.tzinfo else date.replace(tzinfo=datetime.UTC)
