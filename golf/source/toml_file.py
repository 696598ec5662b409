"""A small TOML file as an editor saved it, with complaints that name the key."""

import tomllib
from typing import Any

from golf.errors import GolfError
from golf.source.scoring import without_editor_marks

Toml = dict[str, Any]
Kinds = type | tuple[type, ...]

SIZE_LIMIT = 64 * 1024
READ_LIMIT = 2 * SIZE_LIMIT  # twice, for UTF-16


def read_table(saved: bytes, known_format: int) -> Toml:
    table = parsed(saved)
    version = value_at(table, "format", int, "a whole number")
    if version != known_format:
        advice = "upgrade golf to read it" if version > known_format else "it should be 1"
        mismatch = f"key 'format' is {version}, and this release reads {known_format}"
        raise GolfError(f"{mismatch}; {advice}")
    return table


def value_at(table: Toml, key: str, kind: Kinds, wanted: str, default: Any = None) -> Any:
    value = table.get(key, default)
    if value is None:
        raise GolfError(f"key '{key}' is missing")
    is_no_number = isinstance(value, bool) and kind is not bool  # though Python takes it for one
    if not isinstance(value, kind) or is_no_number:
        raise GolfError(f"key '{key}' must be {wanted}")
    return value


def parsed(saved: bytes) -> Toml:
    if len(saved) > READ_LIMIT:
        raise GolfError("it is over 64 KiB")
    data = without_editor_marks(saved)[0]
    try:
        return tomllib.loads(data.decode())
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GolfError(f"line {line} is not UTF-8; save the file as UTF-8") from error
    except RecursionError as error:
        raise GolfError("it is nested too deeply") from error
    except ValueError as error:
        raise GolfError(f"{_key_at(data, str(error))}not valid TOML: {error}") from error


def _key_at(data: bytes, complaint: str) -> str:
    """tomllib names a line, and a key is easier to find."""
    lines = data.decode().split("\n")
    number = complaint.rpartition("at line ")[2].partition(",")[0]
    line = lines[min(int(number), len(lines)) - 1] if number.isdecimal() else lines[-1]
    key, equals, _ = line.partition("=")
    return f"key {key.strip()[:40]!r} is " if equals else ""
