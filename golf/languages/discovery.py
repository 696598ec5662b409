"""Finding a language's interpreter."""

import os
from dataclasses import replace
from functools import cache
from itertools import chain

from golf.errors import Unavailable
from golf.languages.commands import expanded, expanded_variables
from golf.languages.language import Language
from golf.languages.plan import Interpreter
from golf.languages.probes import on_path
from golf.languages.runtime import runtime_of
from golf.source.scoring import CodePage

MEBIBYTE = 2**20


def find(language: Language) -> Interpreter:
    """Return the first of its interpreters that starts. Raise Unavailable if none does."""
    found = _search(language, os.environ.get(language.variable, ""))
    if isinstance(found, str):
        raise Unavailable(f"{language.name} is not installed: {found}")
    return found


def started(language: Language, path: str) -> Interpreter:
    """Return the interpreter at this path, with all that the language's file allows it."""
    try:
        found = runtime_of(language).describe(path)
    except (ValueError, LookupError) as error:
        raise Unavailable(f"it is not {language.name}") from error
    readable = [expanded(place, language) for place in language.readable]
    environment = expanded_variables(language.environment, language)
    characters = language.syntax.code_page
    return replace(
        found,
        readable=(*readable, *found.readable),
        environment={**found.environment, **environment},
        overhead=found.overhead + language.interpreter.extra_memory * MEBIBYTE,
        reserved=language.interpreter.reserved_memory * MEBIBYTE,
        page=CodePage(characters) if isinstance(characters, str) else found.page,
    )


@cache
def _search(language: Language, chosen: str) -> Interpreter | str:
    """Return the interpreter, or why there is none. `chosen` is what its variable holds."""
    names = runtime_of(language).interpreter_names()
    paths = _paths_chosen(chosen) if chosen else chain.from_iterable(map(on_path, names))
    faults = []
    for path in paths:
        try:
            return started(language, path)
        except Unavailable as error:
            faults.append(f"{path} does not start: {error}")
    if chosen:
        fault = faults[0] if faults else f"{chosen} is not on PATH"
        return f"{language.variable}: {fault}"
    homepage = language.interpreter.homepage
    getting = f"get it from {homepage}, then put it" if homepage else f"put {names[0]}"
    advice = f"{getting} on PATH or in {language.variable}"
    return f"{faults[0]}; {advice}" if faults else advice


def _paths_chosen(chosen: str) -> list[str]:
    if os.sep in chosen or os.path.exists(chosen):
        return [os.path.abspath(os.path.expanduser(chosen))]
    return list(on_path(chosen))
