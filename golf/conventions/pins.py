"""The parts of a convention that can be pinned, and stored."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from golf.conventions.reading import Output
from golf.errors import GolfError
from golf.languages.wire import Form

CUSTOM = "custom"  # the division that is never ranked
LONGEST_TEMPLATE = 1000

Pins = Mapping[str, str | bool]  # a convention's parts, as pinned and as stored


class Part(NamedTuple):
    """Something that can be pinned. With no choices it is any text."""

    name: str
    help: str = ""  # empty for a part that is stored, but has no option
    choices: tuple[str, ...] | tuple[bool, ...] = ()


SHARED_PARTS = (
    Part("form", "Pin function or full program.", tuple(map(str, Form))),
    Part("output", "Pin where the answer goes.", tuple(map(str, Output))),
    Part("newline", "Pin stdin's final newline.", (True, False)),
    Part("stdin", r"Any other input, as in '{a}+{b}\n{c}'; unranked."),
    Part("calls", "Pin how arguments are grouped, as in 2,1 for f(a,b)(c)."),
    Part("boxed", choices=(True, False)),
    Part("labelled", choices=(True, False)),
    Part("types"),
    Part("engine"),
)


def names_of(choices: Iterable[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(choice.name for choice in choices))


def fits(settings: Pins, pins: Pins) -> bool:
    """Return whether every pinned part is either as pinned or does not apply."""
    return all(settings.get(part, pin) == pin for part, pin in pins.items())


def check_pins(pins: Pins, parts: Iterable[Part], gaps: Iterable[str]) -> None:
    """Raise GolfError for a pin that is not one of these parts. A template must hold the `gaps`."""
    known = {part.name: part for part in parts}
    for name, choice in pins.items():
        if name not in known:
            raise GolfError(f"{name} is not a part of this challenge's conventions")
        _check_choice(known[name], choice)
    if "stdin" in pins:
        _check_template(str(pins["stdin"]), gaps)
    if "division" in pins and (pins["division"] == CUSTOM) != ("stdin" in pins):
        raise GolfError("a stdin template and the custom division go together")


def _check_choice(part: Part, choice: str | bool) -> None:
    is_switch = True in part.choices
    if isinstance(choice, bool) != is_switch:
        raise GolfError(f"{part.name} must be {'true or false' if is_switch else 'text'}")
    if part.choices and choice not in part.choices:
        choices = ", ".join(map(str, part.choices))
        raise GolfError(f"{part.name} is {choice!r}; use one of {choices}")


def _check_template(template: str, gaps: Iterable[str]) -> None:
    if missing := [gap for gap in gaps if gap not in template]:
        raise GolfError(f"the stdin template lacks {' and '.join(missing)}")
    has_null_or_surrogate = re.search(r"[\0\ud800-\udfff]", template)
    if len(template) > LONGEST_TEMPLATE or has_null_or_surrogate:
        limit = f"at most {LONGEST_TEMPLATE:,} characters"
        raise GolfError(f"the stdin template must be plain text of {limit}")
