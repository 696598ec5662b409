"""A challenge's settings, as golf.toml holds them. docs/cases.md describes the format."""

import re
import sys
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from golf.cases.cases import Content
from golf.cases.limits import saved_at
from golf.conventions.matching import Compare
from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.source.scoring import Score
from golf.source.toml_file import READ_LIMIT, read_table, value_at

FORMAT = 1
ARC_FUNCTION = "p"


class KindName(StrEnum):
    CASES = "cases"
    OUTPUT = "output"
    SEQUENCE = "sequence"
    QUINE = "quine"


class RulesName(StrEnum):
    STACK_EXCHANGE = "stack-exchange"
    CODE_GOLF = "code.golf"
    ARC = "arc"


CHOICES: dict[str, type[StrEnum]] = {
    "compare": Compare,
    "kind": KindName,
    "rules": RulesName,
    "score": Score,
}


@dataclass(frozen=True)
class Settings:
    """Each field is a key of golf.toml, and has the value that holds if the key is left out."""

    name: str = ""
    url: str = ""
    compare: Compare = Compare.EXACT
    tolerance: float = 1e-6
    function: str = ""  # the name that an entry must give its function, if the challenge has one
    kind: KindName = KindName.CASES
    rules: RulesName | None = None  # None leaves them to follow from the cases
    runs: bool = False  # each of a hole's cases is a whole run, with a list of arguments
    delimiter: str = "\n"  # between the items that a hole may print in any order
    score: Score = Score.BYTES
    forbid: str = ""  # a regular expression
    exhaustive: bool = False  # the cases are all the inputs there are, so none is generated
    convention: Pins = field(default_factory=dict)

    @property
    def content(self) -> Content:
        """What the text that is given to `golf new --cases` is taken to hold."""
        if self.kind == KindName.OUTPUT:
            return Content.OUTPUT
        if self.kind == KindName.SEQUENCE:
            return Content.TERMS
        return Content.HOLE if self.rules == RulesName.CODE_GOLF else Content.CASES

    @property
    def compares(self) -> list[Compare]:
        """The values of `compare` that make sense beside the other settings."""
        if self.kind == KindName.QUINE or self.rules == RulesName.ARC:
            return [Compare.EXACT]
        if self.rules == RulesName.CODE_GOLF:
            return [Compare.EXACT, Compare.ANY_ORDER, Compare.IGNORE_CASE]
        if self.kind == KindName.CASES:
            return list(Compare)
        return [compare for compare in Compare if compare != Compare.DECISION]


def read_settings(path: Path) -> Settings:
    """Read a golf.toml."""
    saved = saved_at(path, READ_LIMIT)
    try:
        return settings_of(read_table(saved, FORMAT))
    except GolfError as error:
        raise GolfError(f"{path}: {error}") from error


def settings_of(table: dict[str, Any]) -> Settings:
    """Return the settings in a table, or raise GolfError for the first fault in it.

    It has the keys of golf.toml, or the options of `golf new` that have the same names.
    """
    defaults = asdict(Settings())
    for key in table:
        if key not in ("format", *defaults):
            raise GolfError(f"key {key!r} is unknown; the keys are {', '.join(defaults)}")
    settings = Settings(**{key: _value(table, key, defaults[key]) for key in defaults})
    if settings.function and not settings.function.isidentifier():
        raise GolfError("key 'function' must be a name, such as \"p\"")
    _check_forbid(settings.forbid)
    _check_agreement(settings)
    _check_site_keys(settings)
    return settings


def as_toml(settings: Settings) -> bytes:
    """Return a golf.toml with the keys that differ from their defaults.

    `compare` is always there, since it is the key that is most often changed.
    """
    import tomli_w

    defaults = asdict(Settings())
    table: dict[str, object] = {"format": FORMAT}
    for key, value in asdict(settings).items():
        if key == "compare" or value != defaults[key]:
            table[key] = value
    try:
        return tomli_w.dumps(table).encode()
    except UnicodeError as error:
        raise GolfError("a challenge's settings must be valid Unicode text") from error


def _value(table: dict[str, Any], key: str, default: object) -> Any:
    """Return the key's value, which must be of the same type as its default."""
    if key not in table:
        return default
    if choices := CHOICES.get(key):
        if table[key] not in list(choices):
            raise GolfError(f"key '{key}' must be one of {', '.join(choices)}")
        return choices(table[key])
    if isinstance(default, float):
        number = value_at(table, key, (int, float), "a number", default)
        if not 0 <= number < sys.float_info.max:
            raise GolfError(f"key '{key}' must be a finite number, 0 or more")
        return float(number)
    described = {str: "text", bool: "true or false", dict: "a table"}
    return value_at(table, key, type(default), described[type(default)], default)


def _check_forbid(forbid: str) -> None:
    if not forbid:
        return
    try:
        pattern = re.compile(forbid)
    except (re.error, OverflowError, RecursionError) as error:
        raise GolfError(f"'forbid' is not a regular expression: {error}") from error
    # It is tried in the middle of a text, since a fair pattern such as ^$ matches an empty one.
    found = pattern.match("\0\0", pos=1)
    if found and found.group() == "":
        raise GolfError("'forbid' matches the empty text, so it would forbid every entry")


def _check_agreement(settings: Settings) -> None:
    """Refuse settings that contradict each other."""
    is_hole = settings.rules == RulesName.CODE_GOLF
    is_quine = settings.kind == KindName.QUINE
    has_strict_rules = settings.rules in (RulesName.CODE_GOLF, RulesName.ARC)
    cause = f"kind '{settings.kind}'"
    if has_strict_rules and not is_quine:
        cause = f"rules '{settings.rules}'"
    if is_hole and settings.kind == KindName.SEQUENCE:
        raise GolfError(f"kind 'sequence' contradicts {cause}; there a sequence is kind 'output'")
    if settings.compare not in settings.compares:
        raise GolfError(f"compare '{settings.compare}' contradicts {cause}")
    form = settings.convention.get("form")
    needs_a_program = is_hole or is_quine
    asks_for_a_function = settings.function or form == "function"
    if needs_a_program and asks_for_a_function:
        raise GolfError(f"asking for a function contradicts {cause}, where an entry is a program")
    if settings.function and form == "program":
        raise GolfError("key 'function' contradicts the pin form = \"program\"")


def _check_site_keys(settings: Settings) -> None:
    """Refuse what only one site has under another's rules, and what the ARC contest lacks."""
    is_hole = settings.rules == RulesName.CODE_GOLF
    if settings.runs and not (is_hole and settings.kind == KindName.CASES):
        raise GolfError("a hole's runs need rules 'code.golf' and kind 'cases'")
    is_in_any_order = is_hole and settings.compare == Compare.ANY_ORDER
    if settings.delimiter != Settings.delimiter and not is_in_any_order:
        raise GolfError("key 'delimiter' needs rules 'code.golf' and compare 'any-order'")
    if not settings.delimiter:
        raise GolfError("key 'delimiter' must not be empty")
    if settings.rules != RulesName.ARC:
        return
    if settings.kind != KindName.CASES:
        raise GolfError(f"kind '{settings.kind}' contradicts rules 'arc'")
    if settings.function not in ("", ARC_FUNCTION):
        raise GolfError(f"key 'function' contradicts rules 'arc', where it is {ARC_FUNCTION}")
