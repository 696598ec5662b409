"""The holes of a replacement that are worked out from those of its pattern, such as `$1less`.

A derived hole may have several values, and a tip is not used where one of its holes has none.
"""

from collections.abc import Callable
from typing import NamedTuple

from golf.shorten.tips.derived import formats, numbers, phrases, regexes, strings
from golf.shorten.tips.holes import Holes
from golf.shorten.tips.tokens import Tokens


class Derivation(NamedTuple):
    """A function that returns the values of a derived hole, and the holes that it is given."""

    function: Callable[..., list[Tokens]]
    sources: list[str]

    def values(self, holes: Holes) -> list[Tokens]:
        return self.function(*(_argument(source, holes[source]) for source in self.sources))


# docs/tips.md has an example of each.
DERIVATIONS = {
    "$1less": Derivation(numbers.one_less, ["$1"]),
    "$1more": Derivation(numbers.one_more, ["$1"]),
    "$2less": Derivation(numbers.one_less, ["$2"]),
    "$sum": Derivation(numbers.added, ["$1", "$2"]),
    "$difference": Derivation(numbers.subtracted, ["$1", "$2"]),
    "$product": Derivation(numbers.multiplied, ["$1", "$2"]),
    "$float": Derivation(numbers.as_floats, ["$1"]),
    "$power": Derivation(numbers.as_powers, ["$1"]),
    "$shift": Derivation(numbers.as_shift, ["$1"]),
    "$factor": Derivation(numbers.as_factor, ["$1"]),
    "$below": Derivation(numbers.listed_range, ["$1"]),
    "$between": Derivation(numbers.listed_range, ["$1", "$2"]),
    "$bytes": Derivation(numbers.as_bytes, ["$numbers"]),
    "$mask": Derivation(numbers.as_mask, ["$numbers"]),
    "$ord": Derivation(strings.as_ordinal, ["$text"]),
    "$ord2": Derivation(strings.as_ordinal, ["$text2"]),
    "$before": Derivation(strings.previous_character, ["$text"]),
    "$after": Derivation(strings.next_character, ["$text"]),
    "$requoted": Derivation(strings.requoted, ["$text"]),
    "$repeats": Derivation(strings.as_repeats, ["$text"]),
    "$abridged": Derivation(phrases.abridged, ["$text"]),
    "$statements": Derivation(strings.as_statements, ["$text"]),
    "$regex": Derivation(regexes.shorter_regexes, ["$text"]),
    "$fields": Derivation(formats.with_fields, ["$text", "$$A"]),
    "$field": Derivation(formats.with_fields, ["$text", "$A"]),
    "$unformatted": Derivation(formats.without_fields, ["$text"]),
    "$letters": Derivation(strings.as_letters, ["$words"]),
    "$split": Derivation(strings.as_split, ["$words"]),
    "$woven": Derivation(strings.woven, ["$words"]),
    "$count": Derivation(strings.counted, ["$words"]),
}


def _argument(hole: str, tokens: Tokens) -> object:
    """Return what a hole holds as a number, a literal, a list of either, or else tokens."""
    match hole:
        case "$1" | "$2":
            return int(tokens[0])
        case "$text" | "$text2":
            return tokens[0]
        case "$numbers":
            return [int(token) for token in tokens if token != ","]
        case "$words":
            return [token for token in tokens if token != ","]
        case _:
            return tokens
