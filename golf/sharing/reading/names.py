"""Telling which of our languages a header names.

Every word of the name must be accounted for, so C Shell is not C, and Perl 6 is not Perl.
"""

import re
from functools import cache

from golf.languages import LANGUAGES
from golf.languages.language import Language

# These words leave the language as it is, as in Pure Bash or Java 8 lambda.
QUALIFIERS = {"pure", "plain", "vanilla", "gnu", "ansi", "k&r", "or", "and"}
QUALIFIERS |= {"function", "lambda", "full", "program", "golfed"}
WELL_KNOWN_PACKAGES = ("numpy", "scipy", "sympy", "pandas")  # named even without a plus

# A version may be a range or a choice, as in 3.8+, 3.x, <=3.4 or 2/3. Its first number decides.
VERSION = re.compile(r"[v<>=≤≥]{0,2}(\d+)[\d.x+/-]*")
# The place before the number in Python3, ES6 or C99. The v of v5.10 stays with its number.
JOINED_VERSION = re.compile(r"(?<=[a-z+])(?<!^v)-?(?=\d[\d.x+/]{0,20}$)")
BRACKETED_VERSION = re.compile(r"\s*\((?:[a-z]+ ?)?(\d)[.)]")  # (2.7) or (PyPy 2)


@cache
def _families(languages: tuple[Language, ...]) -> dict[str, list[Language]]:
    """Return the languages that each word may name. Python has two, and the usual one is first."""
    families: dict[str, list[Language]] = {}
    for language in languages:
        family = families.setdefault(_family_name(language), [])
        family.append(language)
        for word in language.header_names:
            families[word.lower()] = family
    return families


def _family_name(language: Language) -> str:
    return language.name.partition(" ")[0].lower()


def _version(language: Language) -> str:
    """Return the number in a name such as Perl 5, or nothing if the name has none."""
    return language.name.partition(" ")[2]


def languages_named(name: str, rest: str) -> list[Language]:
    """Return the languages that a name may mean, likeliest first, or none if it is not ours.

    `rest` is what follows the name in its header, which may give a version, as in Python (2.7).
    """
    families = _families(tuple(LANGUAGES.values()))
    if whole := families.get(" ".join(_words(name))):  # such as Perl 6, which is Raku
        return _in_version(whole, [], rest)
    named: list[list[Language]] = []
    versions: list[str] = []
    for word in _words(name):
        if word in families:
            named.append(families[word])
        elif version := VERSION.fullmatch(word):
            versions.append(version[1])
        elif word not in QUALIFIERS and word not in WELL_KNOWN_PACKAGES:
            return []
    if not named or any(family != named[0] for family in named):
        return []
    return _in_version(named[0], versions, rest)


def _in_version(family: list[Language], versions: list[str], rest: str) -> list[Language]:
    """Return those of a family that have the first of these versions, or the one in brackets."""
    if bracketed := BRACKETED_VERSION.match(rest.lower()):
        versions = [*versions, bracketed[1]]
    if not versions:
        return family
    return [language for language in family if _version(language) in ("", versions[0])]


def _words(name: str) -> list[str]:
    """Return a name's words in lower case, with a version as a word of its own."""
    words = []
    for word in name.lower().split():
        words += JOINED_VERSION.split(word)
    return words
