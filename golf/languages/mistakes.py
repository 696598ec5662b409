"""Naming the key and the cause of a mistake in a language's file."""

import re
from collections.abc import Iterator

from msgspec import ValidationError

from golf import values
from golf.errors import GolfError
from golf.languages.language import Functions, Language, TomlTable

# msgspec ends its complaint with the place, as in "Expected `array`, got `str` - at `$.run`".
COMPLAINT = r"(?s)(?P<cause>.*?)(?: - at `(?:key` in `)?\$\.?(?P<key>[^`]*)`)?"
ABOUT_A_KEY = r"(?s)Object (?P<fault>contains unknown|missing required) field `(?P<name>.*)`"
PLAIN_WORDS = {"`array`": "a list", "`str`": "text", "`object`": "a table"}

GAP = r"\{(\w+)\}"
CALLS_GAPS = {"function", "arguments", "list", "watched"}
GAPS_OF_LITERALS = {
    "call": CALLS_GAPS,
    "call_again": CALLS_GAPS,
    "list": {"items"},
    "text": {"text"},
    "control": {"hex", "octal"},
}


def in_plain_words(error: ValidationError) -> str:
    """Return what is wrong with a file that lacks the keys or the types of a `Language`."""
    complaint = re.fullmatch(COMPLAINT, str(error))
    assert complaint
    key = complaint["key"] or ""
    cause = complaint["cause"]
    if about := re.fullmatch(ABOUT_A_KEY, cause):
        whole_key = f"{key}.{about['name']}".removeprefix(".")
        if about["fault"] == "missing required":
            return f"key {whole_key!r} is missing"
        return f"key {whole_key!r} is unknown{_advice_on(about['name'])}"
    if key == "name":
        return "key 'name' must be one line of text, of at most 40 characters"
    if key.startswith("extensions["):
        return "key 'extensions' must list texts such as \".lua\", each with its dot"
    for theirs, ours in PLAIN_WORDS.items():
        cause = cause.replace(theirs, ours)
    return f"key {key!r} is wrong: {cause[0].lower()}{cause[1:]}"


def _advice_on(unknown_key: str) -> str:
    from difflib import get_close_matches  # slow to import, and seldom needed

    if unknown_key in Language.__struct_fields__:
        return "; put it above the first line that is in [brackets]"
    keys = [key for table in TomlTable.__subclasses__() for key in table.__struct_fields__]
    likeliest = get_close_matches(unknown_key, keys, n=1)
    return f"; did you mean {likeliest[0]!r}?" if likeliest and unknown_key not in keys else ""


def check(language: Language) -> None:
    """Raise GolfError if keys that each have the right type make no sense."""
    for mistake in _mistakes_in(language):
        raise GolfError(mistake)


def _mistakes_in(language: Language) -> Iterator[str]:
    if ".toml" in map(str.lower, language.extensions):
        yield "key 'extensions' has .toml, in which a store describes its entries"
    for key, listed in ("falsy", language.truth.falsy), ("truthy", language.truth.truthy):
        for text in listed:
            try:
                values.decode(text)
            except ValueError:
                yield f"key 'truth.{key}' has {text!r}, which is not JSON"
    if not language.runtime:  # which may do all this in code
        yield from _mistakes_in_commands(language)
        if language.functions:
            yield from _mistakes_in_functions(language.functions)


def _mistakes_in_commands(language: Language) -> Iterator[str]:
    words = [*language.compile, *language.run]
    gaps = re.findall(GAP, " ".join(words))
    if not language.run:
        yield 'key \'run\' is missing; it is a command such as ["lua", "{file}"]'
    elif "file" not in gaps and "code" not in gaps:
        yield "key 'run' must have {file}, which stands for the entry's file"
    elif "program" in gaps and not language.compile:
        yield "key 'compile' is missing, and nothing else makes the {program}"
    elif "{file}" in words[0]:
        key = "compile" if language.compile else "run"
        yield f'key {key!r} must list each word apart, as in ["lua", "{{file}}"]'


def _mistakes_in_functions(functions: Functions) -> Iterator[str]:
    if not (functions.named or functions.nameless):
        yield "key 'functions.named' is missing, so no function could be found"
    if functions.named and not functions.named.groups:
        yield "key 'functions.named' must have a group, in brackets, for the function's name"
    if functions.nameless and not any(functions.naming):
        yield "key 'functions.naming' is missing, so a nameless function would get no name"
    for key, known in GAPS_OF_LITERALS.items():
        for gap in set(re.findall(GAP, getattr(functions.literals, key))) - known:
            gaps = ", ".join(f"{{{name}}}" for name in sorted(known))
            yield f"key 'functions.literals.{key}' has {{{gap}}}, and its gaps are {gaps}"
