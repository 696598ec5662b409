"""A small TOML file as an editor saved it, with complaints that name the key."""

import re
import tomllib
from typing import Any

from golf.errors import GolfError
from golf.source.scoring import without_editor_marks

Toml = dict[str, Any]
Kinds = type | tuple[type, ...]

SIZE_LIMIT = 64 * 1024
READ_LIMIT = 2 * SIZE_LIMIT  # twice, for UTF-16
PLACE_IN_COMPLAINT = re.compile(r"\(at line (?P<line>\d+), column \d+\)$")  # as tomllib words it
SHOWN_OF_A_KEY = 40  # characters


def read_table(saved: bytes, known_format: int) -> Toml:
    """Return the table in a file whose key `format` must be this number."""
    table = parsed(saved)
    version = value_at(table, "format", int, "a whole number")
    if version != known_format:
        advice = "upgrade golf to read it" if version > known_format else "it should be 1"
        mismatch = f"key 'format' is {version}, and this release reads {known_format}"
        raise GolfError(f"{mismatch}; {advice}")
    return table


def value_at(table: Toml, key: str, kind: Kinds, wanted: str, default: Any = None) -> Any:
    """Return a key's value, which must be of this kind. With no default, the key is required.

    `wanted` is the kind in words, such as "a whole number", for the complaint.
    """
    value = table.get(key, default)
    if value is None:
        raise GolfError(f"key '{key}' is missing")
    is_a_stray_boolean = isinstance(value, bool) and kind is not bool  # Python takes it for an int
    if is_a_stray_boolean or not isinstance(value, kind):
        raise GolfError(f"key '{key}' must be {wanted}")
    return value


def parsed(saved: bytes) -> Toml:
    """Return the table in a file, which may have a byte-order mark or be in UTF-16."""
    if len(saved) > READ_LIMIT:
        raise GolfError("it is over 64 KiB")
    data, _ = without_editor_marks(saved)
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GolfError(f"line {line} is not UTF-8; save the file as UTF-8") from error
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise GolfError("it is nested too deeply") from error
    except ValueError as error:
        raise GolfError(_with_its_key(str(error), text)) from error


def _with_its_key(complaint: str, text: str) -> str:
    """Return tomllib's complaint with the key on its line. A key is easier to find."""
    lines = text.split("\n")
    place = PLACE_IN_COMPLAINT.search(complaint)
    number = int(place["line"]) if place else len(lines)  # with none, it is about the file's end
    key, equals, _ = lines[number - 1].partition("=")
    if not equals:
        return f"not valid TOML: {complaint}"
    return f"key {key.strip()[:SHOWN_OF_A_KEY]!r} is not valid TOML: {complaint}"
