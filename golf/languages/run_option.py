"""The language that `--run` gives: a command, with no file around it."""

import os
import shlex
import shutil
from functools import cache

from golf.errors import GolfError, Unavailable
from golf.languages import discovery
from golf.languages.language import Language
from golf.languages.plan import Interpreter

FILE = "{file}"
SHELL = shutil.which("bash", path="/bin:/usr/bin") or "/bin/sh"
OPERATORS = set("&|;<>()")


@cache
def run_by(command: str, extension: str) -> tuple[Language, Interpreter]:
    """Return the language whose `run` is this command, and the program that starts it."""
    if FILE not in command:
        raise GolfError(f"--run needs {FILE} in its command, as in --run 'lua {FILE}'")
    words = _words_in(command)
    path = shutil.which(words[0])
    if not path:
        raise Unavailable(f"--run: {words[0]} is not installed, or not on PATH")
    name = os.path.basename(words[0])
    # The command is run in another folder, so it cannot name a file by a relative path.
    run = [os.path.abspath(path), *map(_made_absolute, words[1:])]
    if any(map(_is_an_operator, words)):
        run = _through_a_shell(run, command)
    language = Language(
        id=name, folder="", is_shipped=False, name=name, extensions=(extension,), run=tuple(run)
    )
    return language, discovery.started(language, run[0])


def _words_in(command: str) -> list[str]:
    try:
        lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        lexer.commenters = ""
        return list(lexer)
    except ValueError as error:
        raise GolfError(f"cannot read the command {command!r}: {error}") from error


def _made_absolute(word: str) -> str:
    return os.path.abspath(word) if os.path.isfile(word) else word


def _is_an_operator(word: str) -> bool:
    return bool(word) and set(word) <= OPERATORS


def _through_a_shell(words: list[str], command: str) -> list[str]:
    """Return a command that joins the words for a shell, so that each is still a word of its own.

    The shell is given them as its first arguments, and the entry's own arguments follow them.
    """
    naming = " ".join(f"word{number}=${{{number}}}" for number in range(len(words)))
    script = f'{naming}; shift {len(words) - 1}; "$word0" {{flags}} '
    for number, word in enumerate(words[1:], start=1):
        if _is_an_operator(word):
            script += f"{word} "
        elif word.isdecimal() and f" {word}>" in command:  # as in 2>/dev/null
            script += word
        else:
            script += f'"$word{number}" '
    return [SHELL, "-c", script + '"$@"', *words]
