"""Entries on disk: <store>/<language>/<name>.<ext>, with <name>.toml beside it."""

import itertools
import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

import golf
from golf import drafts
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.conventions.pins import CUSTOM, Pins
from golf.errors import GolfError
from golf.judging.options import Options, split_flags
from golf.languages import LANGUAGES, mistake_in
from golf.languages.language import Language
from golf.source import scoring
from golf.source.dotfiles import STORE_DOTFILES
from golf.store import metadata
from golf.store.metadata import Metadata
from golf.store.shipped import is_shipped

BUNDLED = Path(golf.__file__).resolve().with_name("entries")
NAME = r"[A-Za-z0-9_-]{1,64}"


@dataclass(frozen=True)
class Stored:
    """An entry in a store.

    If it has no metadata, either `fault` says what is wrong or the file was never submitted.
    """

    name: str
    language: Language
    path: Path
    size: int | None = None
    chars: int | None = None
    metadata: Metadata | None = None
    fault: str = ""

    @property
    def full_name(self) -> str:
        """Its name with its language before it, as in c/codes-55."""
        return f"{self.language.id}/{self.name}"

    @property
    def flags(self) -> str:
        return self.metadata.flags if self.metadata else ""

    @property
    def packages(self) -> tuple[str, ...]:
        return self.metadata.packages if self.metadata else ()

    @property
    def division(self) -> str | None:
        """The division that its .toml claims. Flags that do part of the work make it custom."""
        division = self.metadata.convention.get("division") if self.metadata else None
        if not division:
            return None
        if self.language.flags.unplain(split_flags(self.flags)):
            return CUSTOM
        return str(division)

    def code(self) -> bytes:
        return _read(self.path)

    def entry(self) -> Entry:
        return Entry(self.code(), self.language, self.flags, packages=self.packages)

    def own_options(self, challenge: Challenge, options: Options, pins: Pins) -> Options:
        """Return the options for running exactly the stored bytes, under these pins.

        A shipped entry is trusted to run even where it cannot be confined. That holds on blackjack
        alone, since an entry may evaluate the input that it is given.
        """
        is_trusted = not challenge.is_own and is_shipped(self.path)
        return replace(options, pins=pins, exact=True, trusted=self.entry() if is_trusted else None)

    def score(self, unit: scoring.Score) -> int:
        return unit.of(self.size or 0, self.chars or 0)


@dataclass(frozen=True)
class Store:
    """The folders that hold a challenge's entries. New entries go to the first."""

    folders: Sequence[Path]
    has_code_pages: bool = True  # as the challenge's rules say

    def entries(self, only: Language | None = None) -> Iterator[Stored]:
        """Yield the entries in every language that is soundly defined, or in `only` this one."""
        ids = [only.id] if only else list(LANGUAGES)
        for folder in self.folders:
            for id in ids:
                if not os.path.lexists(folder / id):
                    continue  # before its language's definition is loaded, which takes time
                if only or not mistake_in(id):
                    yield from _entries_in(folder / id, only or LANGUAGES[id], self.has_code_pages)

    def left_out(self) -> Iterator[str]:
        """Yield why any language's entries are not among the `entries`."""
        for id in LANGUAGES:
            is_stored = any(os.path.lexists(folder / id) for folder in self.folders)
            if is_stored and (mistake := mistake_in(id)):
                yield f"the entries in {id} are left out: {mistake}"

    def strays(self) -> Iterator[Path]:
        """Yield whatever is in the store but in no language's folder."""
        paths = itertools.chain.from_iterable(map(_listing, self.folders))
        return (path for path in paths if path.name not in LANGUAGES and path.suffix != ".md")

    def named(self, name: str, only: Language | None = None) -> list[Stored]:
        """Return the entries with this name, which may have a language before it: c/codes-55."""
        return [stored for stored in self.entries(only) if name in (stored.name, stored.full_name)]

    def check_free(self, name: str, language: Language, saved: bytes) -> None:
        """Raise GolfError unless the entry whose file holds `saved` may take this name."""
        if not re.fullmatch(NAME, name):
            raise GolfError(f"{name!r} cannot be a name: use up to 64 letters, digits, - and _")
        namesakes = self._files_by_name(language).get(name.lower(), [])
        if holder := self._holder(name, language, saved, namesakes):
            raise GolfError(f"the name {name} is taken by {holder}; choose another")

    def add(
        self, name: str, code: bytes, about: Metadata, saved: bytes, may_renumber: bool = False
    ) -> Path:
        """Store an entry whole or not at all, and return its path. It exists once its .toml does.

        `code` is the bytes that were scored, and `saved` is those of the file that they came from.
        With `may_renumber`, a taken name gets -2 or a higher number after it.
        """
        home = self.folders[0]
        language = LANGUAGES[about.language]
        description = metadata.written(about)
        try:
            (home / language.id).mkdir(parents=True, exist_ok=True)
            with drafts.locked(home):
                if may_renumber:
                    name = self._free_name(name, language, saved)
                self.check_free(name, language, saved)
                self._check_new(Entry(code, language, about.flags, packages=about.packages), about)
                path = self._path(name, language)
                entry_files = {path: code, path.with_suffix(".toml"): description}
                drafts.write_files(_missing_dotfiles(home) | entry_files)
        except OSError as error:
            raise GolfError(f"nothing was stored in {home}: {error.strerror}") from error
        return path

    def _free_name(self, stem: str, language: Language, saved: bytes) -> str:
        files = self._files_by_name(language)
        name = stem
        numbers = itertools.count(2)
        while self._holder(name, language, saved, files.get(name.lower(), [])):
            name = f"{stem}-{next(numbers)}"
        return name

    def _files_by_name(self, language: Language) -> dict[str, list[Path]]:
        """Return a language's files by their stems in lower case, as some file systems see them."""
        files: dict[str, list[Path]] = {}
        for folder in self.folders:
            for path in _listing(folder / language.id):
                files.setdefault(path.stem.lower(), []).append(path)
        return files

    def _holder(
        self, name: str, language: Language, saved: bytes, namesakes: list[Path]
    ) -> Path | None:
        """Return the file that has taken this name, or None if the new entry may have it.

        A source with no .toml was dropped in by hand, or left by a submission that was killed. If
        it holds the new entry's code, its name counts as free.
        """
        if not namesakes:
            return None
        trimmed, _ = scoring.without_editor_marks(saved)
        has_no_toml = namesakes == [self._path(name, language)]
        if has_no_toml and _read(namesakes[0]) in (saved, trimmed):
            return None
        return namesakes[0]

    def _path(self, name: str, language: Language) -> Path:
        return self.folders[0] / language.id / (name + language.extensions[0])

    def _check_new(self, entry: Entry, about: Metadata) -> None:
        """Refuse an author's second copy of an entry. Another author's is a tie."""
        for stored in self.entries(entry.language):
            if stored.metadata and stored.metadata.is_by(about.author) and stored.entry() == entry:
                raise GolfError(f"these bytes are already stored, as {stored.name}")


def open_store(chosen: Path | None, challenge: Challenge) -> Store:
    """Return the store in the folder that the user has chosen, or else the challenge's own."""
    return Store(_folders(chosen, challenge), challenge.rules.has_code_pages)


def _folders(chosen: Path | None, challenge: Challenge) -> list[Path]:
    if chosen:
        return [chosen]
    if challenge.is_own:  # it has a store only if it has a folder
        return [challenge.folder / "entries"] if challenge.folder else []
    if (BUNDLED.parent.parent / "scripts/golf").is_file():  # a checkout
        return [BUNDLED]
    return [platformdirs.user_data_path("blackjack-bust-golf") / "entries", BUNDLED]


def stored_at(path: Path, has_code_pages: bool = True) -> Stored | None:
    """Return the entry whose source this is, or None if it sits in no store."""
    language = LANGUAGES.get(path.absolute().parent.name)
    if language and path.name and path.with_suffix(".toml").is_file():
        return _stored(path, language, has_code_pages)
    return None


def _listing(folder: Path) -> list[Path]:
    try:
        names = sorted(os.listdir(folder))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise GolfError(f"cannot read {folder}: {error.strerror}") from error
    return [folder / name for name in names if not name.startswith((".", "__pycache__"))]


def _entries_in(folder: Path, language: Language, has_code_pages: bool) -> Iterator[Stored]:
    paths = _listing(folder)
    sources = {path.stem: path for path in paths if path.suffix.lower() in language.extensions}
    for path in paths:
        if sources.get(path.stem) == path:
            yield _stored(path, language, has_code_pages)
        elif path.suffix == ".toml" and path.stem not in sources:
            missing = path.stem + language.extensions[0]
            yield Stored(path.stem, language, path, fault=f"{path}: {missing} is missing")


def _stored(path: Path, language: Language, has_code_pages: bool) -> Stored:
    """Return the entry whose source this is. If either file cannot be read, it has a `fault`."""
    entry = Stored(path.stem, language, path)
    description = path.with_suffix(".toml")
    is_submitted = os.path.lexists(description)
    try:
        code = _read(path)
        if not is_submitted:
            code, _ = scoring.without_editor_marks(code)
        size = scoring.score(code, has_code_pages and language.has_code_page)
        entry = replace(entry, size=size, chars=scoring.characters(code))
        if not is_submitted:
            return entry
        saved = _read(description)
    except GolfError as error:
        return replace(entry, fault=str(error))
    try:
        about = metadata.parsed(saved)
        split_flags(about.flags)
        if (claimed := about.language) != language.id:
            raise GolfError(f"key 'language' is {claimed!r}, in the folder for {language.id}")
    except GolfError as error:
        return replace(entry, fault=f"{description}: {error}")
    return replace(entry, metadata=about)


def _read(path: Path) -> bytes:
    try:
        # A symbolic link in a pull request could point at a maintainer's own files.
        if not stat.S_ISREG(path.lstat().st_mode):
            raise GolfError(f"{path}: not a regular file")
        with path.open("rb") as file:
            return file.read(scoring.READ_LIMIT + 1)  # enough to know that it is too large
    except OSError as error:
        raise GolfError(f"{path}: {error.strerror}") from error


def _missing_dotfiles(store: Path) -> dict[Path, bytes]:
    dotfiles = {store / name: data for name, data in STORE_DOTFILES.items()}
    return {path: data for path, data in dotfiles.items() if not os.path.lexists(path)}
