"""What a word on the command line names: a file, a post, a link, stdin or a stored entry."""

import logging
import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import click

from golf import languages
from golf.challenges import loading
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.cli.output import terminal
from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.options import Options, new_seed
from golf.judging.result import Result
from golf.languages.language import Language
from golf.languages.run_option import run_by
from golf.running.limits import Progress, no_progress
from golf.running.workspace import Workspace
from golf.sharing import sizes
from golf.sharing.sizes import ClaimedSize
from golf.source import scoring
from golf.source.scoring import Score
from golf.store import board
from golf.store.entries import Store, Stored, open_store, stored_at
from golf.text import decoded, is_link, shortened

log = logging.getLogger(__name__)

INLINE, STDIN = "-e", "-"
NOT_FOUND = "it is neither a file nor a stored name"
POST_EXTENSIONS = (".md", ".markdown")
POST_LIMIT = 2**20  # room for the largest entry with its escapes, its hex dump and its link
LONGEST_NAME = 40  # of an unknown language, in a message


@dataclass(frozen=True)
class Target:
    """An entry, with its challenge, the options that it is judged under, and the store."""

    name: str
    entry: Entry
    challenge: Challenge
    options: Options
    store: Store
    naming: Sequence[str]  # the words with which another command would judge it alike
    stored: Stored | None = None
    claimed_sizes: tuple[ClaimedSize, ...] = ()  # by a post's header
    notes: tuple[str, ...] = ()  # from a link or a post
    against: Sequence["Target"] = ()  # each way to run the entry that --against names
    cases_only: bool = False
    runner: str | None = None  # the command from --run

    def judged(self, workspace: Workspace | None = None) -> Result:
        """Judge it on the cases."""
        with terminal.ProgressBar(self.name) as progress:
            result = judge(self.entry, self.challenge, self.options, workspace, progress)
        return self._with_own_notes(result)

    def checked(self, workspace: Workspace) -> Result:
        """Judge it on the cases, and then compare a pass on generated inputs."""
        with terminal.ProgressBar(self.name) as progress:
            result = judge(self.entry, self.challenge, self.options, workspace, progress)
            return self._with_own_notes(self.compared(result, workspace, progress))

    def compared(
        self, result: Result, workspace: Workspace, progress: Progress = no_progress
    ) -> Result:
        """Return the entry's result, once a pass has been compared wherever that is called for."""
        is_wanted = self.against or (result.challenge.has_few_cases and not self.cases_only)
        if not (result.passed and is_wanted):
            return result
        # Blackjack has no use for these, and so need not wait for the import.
        from golf.judging.comparing.compare import Comparer
        from golf.judging.comparing.oracle import Oracle
        from golf.judging.comparing.policy import compared_by_default, judged_against
        from golf.store.oracles import oracles_for

        comparer = Comparer(self.entry, self.options, workspace, progress)
        if self.against:
            named = [Oracle(way.name, way.entry, way.options, way.runner) for way in self.against]
            return judged_against(named, result, comparer)
        return compared_by_default(oracles_for(result, self.store, self.options), result, comparer)

    def _with_own_notes(self, result: Result) -> Result:
        """Add what is known from the link, the post or the store that it came from."""
        notes = [*result.notes, *self.notes]
        if self.stored and (excuse := board.other_version(self.stored, result)):
            notes.append(excuse)
        score = self.challenge.score
        if mistake := sizes.disagreement(self.claimed_sizes, result.size, result.chars, score):
            notes.append(mistake)
        return replace(result, notes=tuple(notes))


@dataclass(frozen=True)
class CommandLine:
    """The entries and the shared options, as given. They have the last word over what is stored."""

    names: Sequence[str] = ()
    inline: Sequence[str] = ()
    challenge: str | None = None
    store_folder: Path | None = None
    language: Language | None = None
    score: Score | None = None
    flags: str | None = None
    packages: tuple[str, ...] = ()
    runner: str | None = None  # the command that runs a language with no file
    pins: Pins = field(default_factory=dict)
    timeout: float | None = None
    cold: bool = False
    exact: bool = False
    against: str | None = None
    cases_only: bool = False
    as_json: bool = False
    each: bool = False  # every line of a file is a candidate
    as_typed: Sequence[str] = ()  # the options that a suggested command must repeat
    _loaded: dict[Path | None, Challenge] = field(default_factory=dict, init=False)
    _seed: str = field(default_factory=new_seed, init=False)  # one, so entries share their work

    @property
    def entries(self) -> list[str | bytes]:
        """Names, and then the code given with -e."""
        return [*self.names, *map(os.fsencode, self.inline)]

    def located(self, name: str = "") -> Path | None:
        """The challenge of this entry. One that is no file goes with the first that is."""
        file = next(filter(os.path.isfile, [name, *self.names]), None)
        return loading.located(self.challenge, file)

    def loaded(self, name: str = "") -> Challenge:
        """Return the challenge of this entry."""
        path = self.located(name)
        if path not in self._loaded:
            log.info("the challenge is %s", path or loading.DEFAULT)
            challenge = loading.load(path)
            if self.score:
                challenge = replace(challenge, score=self.score)
            challenge.check_pins(self.pins)
            self._loaded.clear()  # a challenge may be large, and a command may meet hundreds
            self._loaded[path] = challenge
        return self._loaded[path]

    def options(self, challenge: Challenge) -> Options:
        limits = challenge.rules.limits
        limits = replace(limits, seconds=self.timeout or limits.seconds)
        return Options(self.pins, limits, self.cold, self.exact, seed=self._seed)

    def store(self, name: str = "") -> Store:
        return open_store(self.store_folder, self.loaded(name))

    def only_target(self) -> Target:
        if len(self.entries) != 1:
            raise click.UsageError("give either a file or -e CODE")
        return self.target(self.entries[0])

    def target(self, given: str | bytes) -> Target:
        """Return what one of `entries` names."""
        name = given if isinstance(given, str) else INLINE
        challenge = self.loaded(name)
        options = self.options(challenge)
        stored = None
        claimed_sizes: tuple[ClaimedSize, ...] = ()
        notes: tuple[str, ...] = ()
        word = [f"./{name}" if name.startswith("-") else name]
        if name == STDIN or isinstance(given, bytes):
            saved = given if isinstance(given, bytes) else self._saved(name)[0]
            entry = Entry(saved, languages.default())
            word = [INLINE, os.fsdecode(scoring.without_editor_marks(saved)[0])]
        elif is_link(name):
            from golf.sharing import links

            page = links.decoded(name)
            entry, notes = Entry(page.code, page.language, shlex.join(page.flags)), page.notes
        elif stored := self.stored(name):
            entry = stored.entry()
            options = self._as_stored(stored, challenge, options)
        elif name.lower().endswith(POST_EXTENSIONS):
            entry, claimed_sizes, notes = self._in_post(name)
        else:
            entry = self._in_file(name)
        entry, naming = self._overridden(entry, name), [*self.as_typed, *word]
        store = self.store(name)
        return Target(
            name=name,
            entry=entry,
            challenge=challenge,
            options=options,
            store=store,
            naming=naming,
            stored=stored,
            claimed_sizes=claimed_sizes,
            notes=notes,
            against=self._ways_to_run_the_other(name),
            cases_only=self.cases_only,
            runner=self.runner,
        )

    def stored(self, name: str) -> Stored | None:
        """The stored entry with this name, or whose source this file is."""
        if os.path.isfile(name):
            found = stored_at(Path(name), self.loaded(name).rules.has_code_pages)
            return found if found and found.metadata else None
        if os.path.lexists(name) and not os.path.isdir(name):
            return None
        matches = self.store().named(name, self.language)
        if len({stored.language for stored in matches}) > 1:
            found_in = ", ".join(f"{stored.language.id}/{name}" for stored in matches)
            raise GolfError(f"{name} may be {found_in}; give one of those, or --language")
        if matches and (row := board.unverified(matches[0], self.loaded())).message:
            raise GolfError(f"{name}: {row.message}")
        return matches[0] if matches else None

    def _ways_to_run_the_other(self, name: str) -> list[Target]:
        """Return what --against names beside this entry, in each way that it may be meant.

        First it is run as its own file, link or record says. But it may be an earlier version of
        the entry, so then it is given the entry's -l, --flags, --with and --run too.
        """
        other = self.against
        if other is None:
            return []
        if other == STDIN:
            raise GolfError("--against takes a file, a stored name or a link, and not stdin")
        challenge = str(self.located(name) or loading.DEFAULT)
        as_it_is = CommandLine(
            challenge=challenge, store_folder=self.store_folder, timeout=self.timeout
        )
        as_the_entry = replace(
            as_it_is,
            language=self.language,
            flags=self.flags,
            packages=self.packages,
            runner=self.runner,
        )
        ways = [as_it_is]
        if as_the_entry != as_it_is and _may_be_a_version_of(name, other):
            ways = [as_it_is, as_the_entry] if languages.is_known(other) else [as_the_entry]
        for way in ways:
            way._loaded.update(self._loaded)  # so that the challenge is not read again
        return [way.target(other) for way in ways]

    def _as_stored(self, stored: Stored, challenge: Challenge, options: Options) -> Options:
        """Its exact bytes, under its convention unless the command line asks for another way."""
        is_alike = self.language in (None, stored.language) and self.flags in (None, stored.flags)
        is_sound = not (self.runner or board.unverified(stored, challenge).message)
        pins = stored.metadata.convention if stored.metadata and is_alike and is_sound else {}
        return stored.own_options(challenge, options, options.pins or pins)

    @property
    def _given_language(self) -> Language | None:
        """The language from --language. Under --run any will do, since it is replaced."""
        return self.language or (languages.default() if self.runner else None)

    def _in_file(self, name: str) -> Entry:
        saved, unread = self._saved(name)
        return Entry(saved, self._given_language or languages.by_extension(name), unread=unread)

    def _in_post(self, name: str) -> tuple[Entry, tuple[ClaimedSize, ...], tuple[str, ...]]:
        """Return the entry in a post, the sizes that its header claims, and any notes."""
        from golf.sharing.reading import read_post

        saved, _ = self._saved(name, POST_LIMIT)
        if len(saved) > POST_LIMIT:
            raise GolfError(f"{name} is over 1 MiB, the limit for a post")
        try:
            post = read_post(decoded(saved))
        except UnicodeError as error:
            raise GolfError(f"{name} is not UTF-8; save it as UTF-8") from error
        except GolfError as error:
            raise GolfError(f"{name}: {error}") from error
        language = self._given_language or post.language
        if not language:
            cause = "it has no header that names a language"
            if written := shortened(post.language_name, LONGEST_NAME):
                cause = f"its header names {written!r}, which is not a language that golf knows"
            raise GolfError(f"{name}: {cause}; give --language or --run")
        entry = Entry(post.code, language, post.flags, packages=post.packages)
        return entry, post.claimed_sizes, post.notes

    def _overridden(self, entry: Entry, name: str) -> Entry:
        language, interpreter = self.language or entry.language, None
        if self.runner:
            suffix = Path(name).suffix if os.path.isfile(name) else ""
            language, interpreter = run_by(self.runner, suffix if suffix[1:].isalnum() else "")
        if (packages := self.packages or entry.packages) and not language.traits.takes_packages:
            raise GolfError(f"--with is for Python, and {name} is {language.name}")
        flags = entry.flags if self.flags is None else self.flags
        return Entry(entry.saved, language, flags, interpreter, entry.unread, packages)

    def _saved(self, name: str, limit: int = scoring.READ_LIMIT) -> tuple[bytes, int]:
        """A file's bytes up to just past the limit, and how many are left."""
        if self.each:
            limit = scoring.CANDIDATES_LIMIT
        if name == STDIN:
            if not sys.stdin:
                raise GolfError("cannot read -: stdin is closed")
            return sys.stdin.buffer.read(limit + 1), 0
        try:
            with open(name, "rb") as file:
                return file.read(limit + 1), max(0, os.fstat(file.fileno()).st_size - limit - 1)
        except OSError as error:
            cause = NOT_FOUND if isinstance(error, FileNotFoundError) else error.strerror
            raise GolfError(f"cannot read {name}: {cause}") from error


def _may_be_a_version_of(name: str, other: str) -> bool:
    """Return whether `other` is a file with the entry's extension. Code from -e may have any."""
    if not os.path.isfile(other):
        return False
    return not os.path.isfile(name) or Path(other).suffix == Path(name).suffix
