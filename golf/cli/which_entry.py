"""Finding the entry that an argument names: in a file, a post, a link, stdin or the store."""

import os
import shlex
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from golf import languages
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.cli.command_line import STDIN, CommandLine, EntryArgument
from golf.errors import GolfError
from golf.languages.language import Language
from golf.languages.run_option import run_by
from golf.sharing.sizes import ClaimedSize
from golf.source import scoring
from golf.store import board
from golf.store.entries import Stored, open_store, stored_at
from golf.text import decoded, is_link, shortened

POST_EXTENSIONS = (".md", ".markdown")
POST_LIMIT = 2**20  # room for the largest entry with its escapes, its hex dump and its link
LONGEST_NAME = 40  # of an unknown language, in a message


@dataclass(frozen=True)
class Origin:
    """What is known of an entry from the place where it was found."""

    stored: Stored | None = None
    claimed_sizes: tuple[ClaimedSize, ...] = ()  # by a post's header
    notes: tuple[str, ...] = ()  # from a link or a post


class Contents(NamedTuple):
    """The start of a file that may be too large to read."""

    saved: bytes
    unread: int = 0  # how many bytes follow


def find_entry(
    given: CommandLine, challenge: Challenge, argument: EntryArgument
) -> tuple[Entry, Origin]:
    """Return the entry that this argument names, to be run as the command line says."""
    entry, origin = _read(given, challenge, argument)
    return _overridden(entry, argument.name, given), origin


def find_stored(given: CommandLine, challenge: Challenge, name: str) -> Stored | None:
    """Return the stored entry that has this name, or whose source this file is."""
    if os.path.isfile(name):
        stored = stored_at(Path(name), challenge.rules.has_code_pages)
        return stored if stored and stored.metadata else None
    if os.path.lexists(name) and not os.path.isdir(name):  # a pipe, say, which is read as a file
        return None
    matches = open_store(given.store_folder, challenge).named(name, given.language)
    if not matches:
        return None
    if len({stored.language for stored in matches}) > 1:
        full_names = ", ".join(stored.full_name for stored in matches)
        raise GolfError(f"{name} may be {full_names}; give one of those, or --language")
    if fault := board.unverified(matches[0], challenge).message:
        raise GolfError(f"{name}: {fault}")
    return matches[0]


def _read(
    given: CommandLine, challenge: Challenge, argument: EntryArgument
) -> tuple[Entry, Origin]:
    """Return the entry as its own file, link or record describes it."""
    name = argument.name
    limit = scoring.CANDIDATES_LIMIT if given.each else scoring.READ_LIMIT
    if argument.inline_code is not None:
        return Entry(argument.inline_code, languages.default()), Origin()
    if name == STDIN:
        return Entry(_read_stdin(limit), languages.default()), Origin()
    if is_link(name):
        return _in_link(name)
    if stored := find_stored(given, challenge, name):
        return stored.entry(), Origin(stored=stored)
    if name.lower().endswith(POST_EXTENSIONS):
        return _in_post(name, _given_language(given))
    contents = _read_file(name, limit)
    language = _given_language(given) or languages.by_extension(name)
    return Entry(contents.saved, language, unread=contents.unread), Origin()


def _given_language(given: CommandLine) -> Language | None:
    """Return the language from --language. Under --run any will do, since it is replaced."""
    if given.runner and not given.language:
        return languages.default()
    return given.language


def _in_link(link: str) -> tuple[Entry, Origin]:
    from golf.sharing import links  # which a usual check need not wait for

    page = links.decoded(link)
    return Entry(page.code, page.language, shlex.join(page.flags)), Origin(notes=page.notes)


def _in_post(name: str, given_language: Language | None) -> tuple[Entry, Origin]:
    from golf.sharing.reading import read_post  # which a usual check need not wait for

    saved = _read_file(name, POST_LIMIT).saved
    if len(saved) > POST_LIMIT:
        raise GolfError(f"{name} is over 1 MiB, the limit for a post")
    try:
        post = read_post(decoded(saved))
    except UnicodeError as error:
        raise GolfError(f"{name} is not UTF-8; save it as UTF-8") from error
    except GolfError as error:
        raise GolfError(f"{name}: {error}") from error
    language = given_language or post.language
    if not language:
        raise GolfError(f"{name}: {_why_no_language(post.language_name)}; give --language or --run")
    entry = Entry(post.code, language, post.flags, packages=post.packages)
    return entry, Origin(claimed_sizes=post.claimed_sizes, notes=post.notes)


def _why_no_language(name_in_header: str) -> str:
    if not name_in_header:
        return "it has no header that names a language"
    written = shortened(name_in_header, LONGEST_NAME)
    return f"its header names {written!r}, which is not a language that golf knows"


def _read_stdin(limit: int) -> bytes:
    if not sys.stdin:
        raise GolfError("cannot read -: stdin is closed")
    return sys.stdin.buffer.read(limit + 1)


def _read_file(name: str, limit: int) -> Contents:
    """Read up to one byte past the limit, which is enough to know that the file is over it."""
    try:
        with open(name, "rb") as file:
            saved = file.read(limit + 1)
            size = os.fstat(file.fileno()).st_size  # which is 0 for a pipe
    except FileNotFoundError as error:
        raise GolfError(f"cannot read {name}: it is neither a file nor a stored name") from error
    except OSError as error:
        raise GolfError(f"cannot read {name}: {error.strerror}") from error
    return Contents(saved, unread=max(0, size - (limit + 1)))


def _overridden(entry: Entry, name: str, given: CommandLine) -> Entry:
    """Return the entry with whichever of --language, --run, --flags and --with were given."""
    if given.language:
        entry = replace(entry, language=given.language)
    if given.runner:
        language, interpreter = run_by(given.runner, _plain_extension(name))
        entry = replace(entry, language=language, interpreter=interpreter)
    if given.flags is not None:
        entry = replace(entry, flags=given.flags)
    if given.packages:
        entry = replace(entry, packages=given.packages)
    if entry.packages and not entry.language.traits.takes_packages:
        raise GolfError(f"--with is for Python, and {name} is {entry.language.name}")
    return entry


def _plain_extension(name: str) -> str:
    """Return a file's extension, which its interpreter may need, if it is letters and digits."""
    extension = Path(name).suffix
    is_plain = os.path.isfile(name) and extension.removeprefix(".").isalnum()
    return extension if is_plain else ""
