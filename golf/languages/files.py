"""Finding the languages' files, ours and the user's, and reading them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import platformdirs

from golf import APPLICATION
from golf.errors import GolfError
from golf.languages import mistakes
from golf.languages.language import Language
from golf.source import toml_file
from golf.source.scoring import without_editor_marks
from golf.source.toml_file import Toml

SHIPPED = Path(__file__).resolve().parent  # each language has a folder here
FOLDER_VARIABLE = "GOLF_LANGUAGES"
ID = r"[a-z0-9][a-z0-9_+-]*"  # it names a folder in a store
NOT_KEYS = ("id", "folder", "is_shipped")  # these fields follow from where the file lies
KEYS_OF_FILES = (("functions", "template"), ("shortening", "evaluator"))  # each names a file
CODE_LINE = r"(?m)^\{code\}$"


class LanguageFiles(NamedTuple):
    """The files of one language. The user's may add to ours, or change what it says."""

    id: str
    ours: Path | None = None
    users: Path | None = None

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.ours, self.users) if path]


def users_folder() -> Path:
    """Return where the user's languages lie. A challenge's folder may be a stranger's."""
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(os.path.abspath(os.path.expanduser(named)))
    return platformdirs.user_config_path(APPLICATION) / "languages"


def by_id() -> dict[str, LanguageFiles]:
    """Return our languages' files, and then those in the user's folder. None is read yet."""
    return _by_id(os.environ.get(FOLDER_VARIABLE, ""))


@cache
def _by_id(named_folder: str) -> dict[str, LanguageFiles]:
    """List the folders. The argument is what GOLF_LANGUAGES holds, so a change lists them anew."""
    folder = users_folder()
    if named_folder and not folder.is_dir():
        raise GolfError(f"{FOLDER_VARIABLE} names {folder}, which is not a folder")
    ours = sorted(SHIPPED.glob("*/*.toml"), key=lambda path: path.stem)
    found = {path.stem: LanguageFiles(path.stem, path) for path in ours}
    for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
        id = path.stem.lower()
        found[id] = found.get(id, LanguageFiles(id))._replace(users=path)
    return found


def listed(files: LanguageFiles, key: str) -> list[str]:
    """Return the words under a key, in lower case. That is quicker than to read the language."""
    words = _table(files).get(key)
    return [str(word).lower() for word in words] if isinstance(words, list) else []


@cache
def read(files: LanguageFiles) -> Language:
    """Return the language. Raise GolfError with the file, the key and the cause of a mistake."""
    table = _table(files)
    with _blaming(files.paths[-1]):
        if not re.fullmatch(ID, files.id):
            raise GolfError("its name is the language's id, so use only letters, digits, - and _")
        folder = str(files.paths[0].parent)
        language = _converted(dict(table, id=files.id, folder=folder, is_shipped=bool(files.ours)))
        mistakes.check(language)
        extensions = tuple(extension.lower() for extension in language.extensions)
    return msgspec.structs.replace(language, extensions=extensions)


@cache
def _table(files: LanguageFiles) -> Toml:
    """Return what a language's files say together, unchecked."""
    table: Toml = {}
    for path in files.paths:
        with _blaming(path):
            table = _merged(table, _table_in(path))
    return table


def _table_in(path: Path) -> Toml:
    """Return what one file says, with the text of each file that it names in place of the name."""
    table = toml_file.parsed(_contents(path))
    for key in NOT_KEYS:
        if key in table:
            raise GolfError(f"key '{key}' is unknown")
    for section, key in KEYS_OF_FILES:
        settings = table.get(section)
        if isinstance(settings, dict) and isinstance(name := settings.get(key), str) and name:
            settings[key] = _text_in(path.parent / name, f"{section}.{key}")
    return table


def _text_in(path: Path, key: str) -> str:
    """Return the text of the file that a key names."""
    try:
        text = without_editor_marks(_contents(path))[0].decode()
    except (GolfError, UnicodeError) as error:
        raise GolfError(f"key '{key}' names {path}: {error}") from error
    if key == "functions.template" and not re.search(CODE_LINE, text):
        raise GolfError(f"key '{key}' names {path}, which has no line {{code}}")
    return text


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise GolfError(f"it cannot be read ({error.strerror})") from error


def _merged(ours: Toml, users: Toml) -> Toml:
    """Return our table with the user's keys in place of its own. `readable` is added to."""
    merged = dict(ours)
    for key, value in users.items():
        old = ours.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            merged[key] = _merged(old, value)
        elif key == "readable" and old and isinstance(value, list):
            merged[key] = old + value
        else:
            merged[key] = value
    return merged


def _converted(table: Toml) -> Language:
    try:
        return msgspec.convert(table, Language, dec_hook=_compiled)
    except msgspec.ValidationError as error:
        raise GolfError(mistakes.in_plain_words(error)) from error


def _compiled(kind: type, pattern: Any) -> re.Pattern[str]:
    """Read a regular expression, which is the one type that TOML lacks."""
    if not isinstance(pattern, str):
        raise TypeError("Expected a regular expression, as text")
    try:
        return re.compile(pattern, re.ASCII)
    except re.error as error:
        raise ValueError(f"Expected a regular expression, but it has: {error}") from error


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Put the file's path before the message of any GolfError."""
    try:
        yield
    except GolfError as error:
        raise GolfError(f"{path}: {error}") from error
