"""What any file of cases, and any list of them, must keep to.

Each check raises GolfError. There may be a million cases, so the checks go over whole lists at
once, and look for the case to blame only when they know that there is one.
"""

import codecs
import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise, product
from operator import attrgetter
from pathlib import Path
from typing import Any

from golf.errors import GolfError
from golf.text import counted, decoded
from golf.values import DEEPEST, Case, encode, shown

MIB = 2**20
MOST_CASES = 1_000_000
MOST_BYTES = 64 * MIB
# A block or a spreadsheet costs far more to read than JSON, since its types are worked out.
MOST_TABLE_LINES = 200_000
MOST_TABLE_CHARACTERS = 8 * MIB
READ_LIMIT = 2 * MOST_BYTES + len(codecs.BOM_UTF8)  # UTF-16 takes twice the room, and has a mark
TOO_DEEP = f"lists are nested over the limit of {DEEPEST} deep"
VALUE_CLASSES = {int, float, bool, str, list, type(None)}
VALUE_WIDTH = 60  # characters of an input or an answer, in a message
# This version of marshal's format has no back-references, so equal values give equal bytes.
PLAIN_MARSHAL = 2

Locator = Callable[[int], str]  # how a message names the case at an index


def numbered(index: int) -> str:
    """Return the place of a case that has no line or file of its own, such as "case 3"."""
    return f"case {index + 1:,}"


def saved_at(path: Path, limit: int = READ_LIMIT) -> bytes:
    """Return a file's bytes, or enough of them to show that it is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise GolfError(f"cannot read {path}: {error.strerror}") from error


def text_of(data: bytes) -> str:
    """Return a file's text, with plain line ends and no byte-order mark."""
    # A file that was cut short at the limit may not decode, so its size is checked first.
    characters_if_utf16 = (len(data) - len(codecs.BOM_UTF16)) // 2
    check_size(characters_if_utf16)
    try:
        text = decoded(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GolfError(f"line {line:,} is not UTF-8; save the file as UTF-8") from error
    check_size(len(text))
    if "\0" in text:
        raise GolfError("it has a zero byte; save the file as UTF-8 text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise GolfError(f"the cases are over the limit of {MOST_BYTES // MIB} MiB")


def check_table_size(text: str) -> None:
    """Check the size of a block, a spreadsheet or a list of terms."""
    advice = "give the cases as JSON Lines, or write a reference"
    lines = text.count("\n", 0, len(text) - 1) + 1  # a final newline starts no further line
    if lines > MOST_TABLE_LINES:
        raise GolfError(f"it has more lines than the limit of {MOST_TABLE_LINES:,}; {advice}")
    if len(text) > MOST_TABLE_CHARACTERS:
        raise GolfError(f"it is over the limit of {MOST_TABLE_CHARACTERS // MIB} MiB; {advice}")


def check_cases(cases: Sequence[Case]) -> None:
    """Check the contents and the size of cases that did not come from one file."""
    check_contents(cases, numbered)
    check_size(len(encode(cases)))


def check_contents(cases: Sequence[Case], place: Locator) -> None:
    """Check everything but the cases' size, which for a file is known before it is parsed."""
    if len(cases) > MOST_CASES:
        raise GolfError(f"there are more cases than the limit of {MOST_CASES:,}")
    _check_argument_counts(cases, place)
    _check_values(cases, place)
    _check_agreement(cases, place)


def _check_argument_counts(cases: Sequence[Case], place: Locator) -> None:
    if not cases:
        return
    count = len(cases[0].args)
    for index, case in enumerate(cases):
        if len(case.args) != count:
            raise GolfError(
                f"{place(0)} has {counted(count, 'argument')}, and {place(index)} has "
                f"{len(case.args)}; write inputs of varying length as one list"
            )


def _check_values(cases: Sequence[Case], place: Locator) -> None:
    if not _flaw_in(cases):
        return
    for index, case in enumerate(cases):
        if flaw := _flaw_in([case]):
            raise GolfError(f"{place(index)}: {flaw}")


def _flaw_in(cases: Sequence[Case]) -> str | None:
    """Return why something in these cases is no value, or None if all is well."""
    arguments = chain.from_iterable(map(attrgetter("args"), cases))
    answers = map(attrgetter("expected"), cases)
    other_answers = chain.from_iterable(map(attrgetter("also"), cases))
    for values in arguments, answers, other_answers:
        for depth, (_, classes) in enumerate(levels(values), 1):
            if strangers := classes - VALUE_CLASSES:
                name = min(stranger.__name__ for stranger in strangers)
                return f"a {name} is not a value; use numbers, text, booleans, null and lists"
            if depth > DEEPEST and list in classes:
                return TOO_DEEP
    return None


def levels(values: Iterable[object]) -> Iterator[tuple[list[Any], set[type]]]:
    """Yield the values, then the items of those that are lists, and so on, with their classes.

    The values 1 and ["a"] give ([1, ["a"]], {int, list}), and then (["a"], {str}).
    """
    level: list[Any] = list(values)
    while level:
        classes = set(map(type, level))
        yield level, classes
        if list not in classes:
            return
        if classes != {list}:
            level = [item for item in level if type(item) is list]
        level = list(chain.from_iterable(level))


def _check_agreement(cases: Sequence[Case], place: Locator) -> None:
    """Check that wherever an input is repeated, one answer would do for both cases."""
    for first, later in _repeats_in(cases):
        one = cases[first]
        other = cases[later]
        if not _share_an_answer(one, other):
            answers = f"{shown(one.expected, VALUE_WIDTH)} and {shown(other.expected, VALUE_WIDTH)}"
            raise GolfError(
                f"{place(first)} and {place(later)} contradict each other: "
                f"{_shown_input(other)} gives both {answers}"
            )


def _repeats_in(cases: Sequence[Case]) -> Iterator[tuple[int, int]]:
    """Yield the index of an input's first case, with that of each later case that has it."""
    # Hashes take far less room than keys, so a key is kept only if its hash comes twice.
    hashes = sorted(hash(_input_key(case)) for case in cases)
    repeated = {one for one, other in pairwise(hashes) if one == other}
    if not repeated:
        return
    first_with: dict[bytes, int] = {}
    for index, case in enumerate(cases):
        key = _input_key(case)
        if key in first_with:
            yield first_with[key], index
        elif hash(key) in repeated:
            first_with[key] = index


def _input_key(case: Case) -> bytes:
    """Return bytes that are equal for the same input. JSON would do, but is slower."""
    return marshal.dumps(list(case.args), PLAIN_MARSHAL)


def _share_an_answer(one: Case, other: Case) -> bool:
    pairs = product((one.expected, *one.also), (other.expected, *other.also))
    return any(a == b or encode(a) == encode(b) for a, b in pairs)  # NaN is not equal to itself


def _shown_input(case: Case) -> str:
    if not case.args:
        return "no input"
    as_a_list = shown(case.args, VALUE_WIDTH + len("[]"))
    return as_a_list.removeprefix("[").removesuffix("]")
