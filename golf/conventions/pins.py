"""The parts of a convention that can be pinned.

The judge finds a convention by itself. A *pin* fixes one part of it beforehand, as `--form program`
does. A stored entry keeps its whole convention as pins, so that it is judged in the same way again.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from golf.conventions.reading import Output
from golf.errors import GolfError
from golf.languages.wire import Form

CUSTOM = "custom"  # the division that is never ranked
LONGEST_TEMPLATE = 1000  # characters
ON_OR_OFF = (True, False)  # the choices of a part that is a switch

Pins = Mapping[str, str | bool]  # the choice for each part, such as {"form": "program"}


class Part(NamedTuple):
    """Something that can be pinned. If it lists no choices, its pin may be any text."""

    name: str
    help: str = ""  # empty for a part that is stored, but has no option
    choices: tuple[str, ...] | tuple[bool, ...] = ()


# Every challenge has these. Its vocabulary adds the others.
SHARED_PARTS = (
    Part("form", "Pin function or full program.", tuple(map(str, Form))),
    Part("output", "Pin where the answer goes.", tuple(map(str, Output))),
    Part("newline", "Pin stdin's final newline.", ON_OR_OFF),
    Part("stdin", r"Any other input, as in '{a}+{b}\n{c}'; unranked."),
    Part("calls", "Pin how arguments are grouped, as in 2,1 for f(a,b)(c)."),
    Part("boxed", choices=ON_OR_OFF),
    Part("labelled", choices=ON_OR_OFF),
    Part("types"),
    Part("engine"),
)


def names_of(choices: Iterable[Any]) -> tuple[str, ...]:
    """Return their names in order, each once. A function's shape and a program's may share one."""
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
    has_template = "stdin" in pins
    if has_template:
        _check_template(str(pins["stdin"]), gaps)
    is_custom = pins.get("division") == CUSTOM
    if "division" in pins and is_custom != has_template:
        raise GolfError("a stdin template and the custom division go together")


def _check_choice(part: Part, choice: str | bool) -> None:
    is_switch = part.choices == ON_OR_OFF
    if is_switch and not isinstance(choice, bool):
        raise GolfError(f"{part.name} must be true or false")
    if not is_switch and isinstance(choice, bool):
        raise GolfError(f"{part.name} must be text")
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
