"""Turning Python's format strings into f-strings, and back."""

import re
from functools import lru_cache

from golf.shorten.tips.derived.strings import REMEMBERED
from golf.shorten.tips.parsing import parse
from golf.shorten.tips.tokens import Tokens, split_at_commas
from golf.shorten.tips.writing import written

CONVERSION = re.compile(r"\{\}|%(?P<width>\d*)[ds]|%(?P<format>\d*[xXoc])")
FIELD = re.compile(r"\{(?P<value>[^{}]+?)(?::(?P<width>\d*)(?P<type>[a-zA-Z]?))?\}")


def with_fields(literal: str, arguments: Tokens) -> list[Tokens]:
    """Return a format string with its arguments inside it: `"%d!"` and `n` give `"{n}!"`."""
    values = iter(split_at_commas(arguments))

    def as_field(conversion: re.Match[str]) -> str:
        value = written(next(values, []), "python")
        specification = conversion["width"] or conversion["format"]
        return f"{{{value}:{specification}}}" if specification else f"{{{value}}}"

    return [[CONVERSION.sub(as_field, literal)]]


@lru_cache(maxsize=REMEMBERED)
def without_fields(literal: str) -> list[Tokens]:
    """Return an f-string in other forms: `f"{n:02x}!"` is `"%02x!"%n`, and `f"{n}"` is `str(n)`."""
    values = [field["value"] for field in FIELD.finditer(literal)]
    if not literal.startswith("f") or not values:
        return []
    template = FIELD.sub(_as_conversion, literal[1:].replace("%", "%%"))
    arguments = parse(",".join(values), "python").tokens
    if template[1:-1] == "%s":
        return [["str", "(", *arguments, ")"]]
    return [[template, "%", "(", *arguments, ")"]]


def _as_conversion(field: re.Match[str]) -> str:
    width = field["width"] or ""
    default_type = "d" if width else "s"
    return "%" + width + (field["type"] or default_type)
