"""golf languages"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace

import click

from golf.cli.output import tables, terminal
from golf.errors import GolfError
from golf.languages import LANGUAGES, discovery
from golf.languages.files import users_folder


@dataclass(frozen=True)
class Availability:
    """What is known of a language on this machine. The fields are the keys of its JSON."""

    id: str
    name: str
    extensions: tuple[str, ...] = ()
    variable: str = ""
    homepage: str = ""
    available: bool = False
    path: str | None = None
    version: str | None = None
    message: str = ""  # why it is not available


@click.command("languages")
@terminal.json_option
def command(as_json: bool) -> None:
    """List each language with its interpreter, or how to get one.

    \b
    Example:
      golf languages
    """
    with ThreadPoolExecutor() as pool:  # since each interpreter is started, to learn its version
        found = list(pool.map(_availability, LANGUAGES))
    if as_json:
        terminal.say_json([asdict(language) for language in found])
    else:
        tables.show(("language", "files", "version", "interpreter"), map(_row, found))
        terminal.say(f"your own languages go in {users_folder()}")


def _availability(id: str) -> Availability:
    try:
        language = LANGUAGES[id]
    except GolfError as mistake:  # in the language's file
        return Availability(id, name=id, message=str(mistake))
    known = Availability(
        id=id,
        name=language.name,
        extensions=tuple(language.extensions),
        variable=language.variable,
        homepage=language.interpreter.homepage,
    )
    try:
        interpreter = discovery.find(language)
    except GolfError as error:
        return replace(known, message=str(error))
    path = interpreter.script or interpreter.path
    return replace(known, available=True, path=path, version=interpreter.version)


def _row(language: Availability) -> tuple[str | None, ...]:
    files = " ".join(language.extensions)
    if language.available:
        return language.id, files, language.version, language.path
    remedy = language.message.removeprefix(f"{language.name} is not installed: ")
    return language.id, files, "missing", remedy
