"""The languages that can be judged, one record each."""

from pathlib import PurePath

from golf.errors import GolfError
from golf.languages.c import C
from golf.languages.golfing import JELLY, OSABIE, PYTH
from golf.languages.java import JAVA
from golf.languages.javascript import JAVASCRIPT
from golf.languages.perl import PERL
from golf.languages.php import PHP
from golf.languages.python import PYTHON, PYTHON2
from golf.languages.record import Language
from golf.languages.ruby import RUBY
from golf.languages.scripting import AWK, BASH

# In the board's order.
RECORDS = (PYTHON, PYTHON2, JAVASCRIPT, PERL, RUBY, JAVA, C, JELLY, PYTH, OSABIE, BASH, AWK, PHP)
LANGUAGES = {language.id: language for language in RECORDS}
DEFAULT = PYTHON


def by_name(name: str) -> Language:
    for language in LANGUAGES.values():
        if name.lower() in (language.id, *language.aliases):
            return language
    raise GolfError(f"{name!r} is not a language; use one of {', '.join(LANGUAGES)}, or --run")


def by_extension(file_name: str) -> Language:
    extension = PurePath(file_name).suffix.lower()
    for language in LANGUAGES.values():
        if extension in language.extensions:
            return language
    choices = f"--language ({', '.join(LANGUAGES)}) or --run"
    raise GolfError(f"{file_name}: its extension names no language; give {choices}")


def is_known(file_name: str) -> bool:
    """Return whether the file's extension names a language."""
    extension = PurePath(file_name).suffix.lower()
    return any(extension in language.extensions for language in LANGUAGES.values())
