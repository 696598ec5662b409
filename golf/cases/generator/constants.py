"""Inputs that hold an entry's own constants.

An entry with `{"red": 2, "violet": 7}` has a part that only the input "violet" reaches. If no case
has that word, then no random input will either.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from golf import values
from golf.cases.generator.texts import ALPHABETS
from golf.values import Args, Case

QUOTED = re.compile(r"""(["'`])(.*?)\1""")
NUMBER = re.compile(r"\d{1,9}")  # which fits any language's integers
KEY_IN_BRACES = re.compile(r"[{,]\s*(\w+)\s*[:=]")  # as in {red: 2} or {red=2}
MOST_SAMPLES = 50  # cases, which are enough to show what stands at each place
MOST_PLACES = 4  # in one input, at which the constants are put
MOST_INPUTS = 600

Path = tuple[int, ...]  # the indexes that lead to one number or text within an input


def inputs_with_constants(code: str, cases: Sequence[Case]) -> list[Args]:
    """Return new inputs like the first case's, each with one constant in a place that it suits."""
    samples = [dict(_places(list(case.args))) for case in cases[:MOST_SAMPLES]]
    first = list(cases[0].args)
    inputs = []
    for path in islice(samples[0], MOST_PLACES):
        seen = [sample[path] for sample in samples if path in sample]
        inputs += [_replaced(first, path, constant) for constant in _constants_like(seen, code)]
    known = {values.encode(case.args) for case in cases}
    return [args for args in inputs if values.encode(args) not in known][:MOST_INPUTS]


def _places(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yield each argument, or for a list its first item, with the path to it."""
    if not isinstance(value, list):
        yield path, value
        return
    items = value[:1] if path else value
    for index, item in enumerate(items):
        yield from _places(item, (*path, index))


def _replaced(value: Any, path: Path, new: object) -> Any:
    if not path:
        return new
    index = path[0]
    return [*value[:index], _replaced(value[index], path[1:], new), *value[index + 1 :]]


def _constants_like(seen: Sequence[Any], code: str) -> Sequence[int | str]:
    """Return the constants that could stand where these values have been seen."""
    if all(type(value) is int for value in seen):
        numbers = dict.fromkeys(map(int, NUMBER.findall(code)))
        return [number for number in numbers if number and _is_as_long(number, seen)]
    if all(isinstance(value, str) for value in seen):
        return _texts_like(seen, code)
    return []


def _is_as_long(number: int, seen: Sequence[int]) -> bool:
    return len(str(number)) in {len(str(abs(value))) for value in seen}


def _texts_like(seen: Sequence[str], code: str) -> list[str]:
    """Return the quoted texts and their words that have the same sorts of character as these.

    Where these all have one length, a text is cut into such lengths, as "janfebmar" may be.
    """
    quoted = [text for _, text in QUOTED.findall(code)]
    quoted_words = re.findall(r"\w+", " ".join(quoted))
    texts = [*quoted, *quoted_words, *KEY_IN_BRACES.findall(code)]
    length, *other_lengths = {len(text) for text in seen}
    if length and not other_lengths:
        texts = [part for text in texts for part in re.findall(f".{{{length}}}", text)]

    allowed = set("".join(seen))
    for alphabet in ALPHABETS:
        if not allowed.isdisjoint(alphabet):
            allowed.update(alphabet)
    return [text for text in dict.fromkeys(texts) if text and allowed.issuperset(text)]
