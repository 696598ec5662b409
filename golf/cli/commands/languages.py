"""golf languages"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import click

from golf.cli.output import terminal
from golf.errors import GolfError
from golf.languages import LANGUAGES, discovery
from golf.languages.files import users_folder


def _facts(id: str) -> dict[str, Any]:
    """Return what is known of a language. One with a mistake in its file has only its id."""
    facts: dict[str, Any] = {"id": id, "name": id, "extensions": (), "variable": "", "homepage": ""}
    try:
        language = LANGUAGES[id]
        facts["name"] = language.name
        facts["extensions"] = language.extensions
        facts["variable"] = language.variable
        facts["homepage"] = language.interpreter.homepage
        found = discovery.find(language)
    except GolfError as error:
        return {**facts, "available": False, "path": None, "version": None, "message": str(error)}
    path = found.script or found.path
    return {**facts, "available": True, "path": path, "version": found.version, "message": ""}


def _row(facts: dict[str, Any]) -> tuple[str, ...]:
    place = facts["path"] or facts["message"].removeprefix(f"{facts['name']} is not installed: ")
    version = facts["version"] if facts["available"] else "missing"
    return facts["id"], " ".join(facts["extensions"]), version, place


@click.command("languages")
@terminal.json_option
def command(as_json: bool) -> None:
    """List each language with its interpreter, or how to get one.

    \b
    Example:
      golf languages
    """
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(_facts, LANGUAGES))
    if as_json:
        terminal.say_json(found)
    else:
        terminal.show_table(("language", "files", "version", "interpreter"), map(_row, found))
        terminal.say(f"your own languages go in {users_folder()}")
