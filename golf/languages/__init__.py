"""The languages that can be judged. Each is a TOML file, and ours lie in the folders here.

| Module | Question that it answers |
|---|---|
| `language` | What may a language's file say? |
| `files` | Where are those files, and what does each say? `mistakes` words what is wrong. |
| `discovery` | Where is its interpreter? `probes` asks that about itself. |
| `runtime` | How is an entry run? By its `commands` and `templates`, or by code of its own. |
| `switches` | What do Perl's and Ruby's -p and -n stand for? |
| `posting` | What do its posts and links need? |
| `plan`, `wire`, `footers` | What passes between a runtime and the judge? |
"""

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from golf.errors import GolfError
from golf.languages import files
from golf.languages.language import Language

DEFAULT_ID = "python"


class Catalogue(Mapping[str, Language]):
    """The languages by id, in the order in which they are listed. Each is read when asked for."""

    def __getitem__(self, id: str) -> Language:
        return files.read(files.by_id()[id])

    def __contains__(self, id: object) -> bool:
        return id in files.by_id()

    def __iter__(self) -> Iterator[str]:
        # Python 3 and Python 2 come first, and the others stay in their order.
        return iter(sorted(files.by_id(), key=lambda id: not id.startswith(DEFAULT_ID)))

    def __len__(self) -> int:
        return len(files.by_id())


LANGUAGES = Catalogue()


def default() -> Language:
    """Return the language of code that comes with none, as it does after -e."""
    return LANGUAGES[DEFAULT_ID]


def mistake_in(id: str) -> str:
    """Return what is wrong with a language's file, or "" if nothing is."""
    try:
        LANGUAGES[id]
    except GolfError as error:
        return str(error)
    return ""


def by_name(name: str) -> Language:
    """Return the language that has this id or alias, such as "py2"."""
    if name.lower() in LANGUAGES:
        return LANGUAGES[name.lower()]
    if language := _first_that_lists(name, "aliases"):
        return language
    own = f"for another, give --run or write a file in {files.users_folder()}"
    raise GolfError(f"{name!r} is not a language; use one of {', '.join(LANGUAGES)}; {own}")


def by_extension(file_name: str) -> Language:
    if language := _first_that_lists(PurePath(file_name).suffix, "extensions"):
        return language
    choices = f"--language ({', '.join(LANGUAGES)}) or --run"
    raise GolfError(f"{file_name}: its extension names no language; give {choices}")


def is_known(file_name: str) -> bool:
    """Return whether the file's extension names a language."""
    return bool(_first_that_lists(PurePath(file_name).suffix, "extensions"))


def _first_that_lists(word: str, key: str) -> Language | None:
    """Return the first language whose file has the word under this key, such as "aliases"."""
    for id in LANGUAGES:
        if word.lower() in files.listed(files.by_id()[id], key):
            return LANGUAGES[id]
    # A mistake in one of the user's files may be why nothing matched. Reading it raises the error.
    for each in files.by_id().values():
        if each.users:
            files.read(each)
    return None
