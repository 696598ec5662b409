"""What passes between the judge and a driver. docs/drivers.md describes it for driver writers."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from golf import values
from golf.values import Type, Value

Argument: TypeAlias = Value | bytes
# f(a, b)(c) is ([a, b], [c]).
Call = Sequence[Sequence[Argument]]
# The types of a call's arguments, over all cases, in the same layout.
Pattern = tuple[tuple[Type, ...], ...]
NO_ARGUMENTS: Pattern = ((),)  # for a function that reads stdin, or gives terms for ever

RETURN_VALUE = -1  # in place of an argument's position, in a call that watches none

FRACTION = r"-?\d+/0*[1-9]\d*"
# The exponent is kept short because 1e999999999 would take minutes to work out exactly.
DECIMAL = r"-?\d+(\.\d*)?([eE][-+]?\d{1,3})?"


class Form(StrEnum):
    FUNCTION = "function"
    PROGRAM = "program"


class Verb(StrEnum):
    LOAD = "load"
    DEFINE = "define"
    EACH = "each"  # every call from fresh state
    ALL = "all"  # every call on one definition


class Fact(StrEnum):
    """What a driver says of an entry when it is loaded or defined."""

    PARALLEL = "parallel"  # calls are slow enough to be worth a driver on each core
    REUSABLE = "reusable"  # the entry leaves no mark, so the driver can take the next
    SEALED = "sealed"  # it cannot tell this driver from a real process, short of a full stack
    SEEDED = "seeded"  # a program's answers may depend on the process's hash seed
    DETERMINISTIC = "deterministic"  # the same calls get the same answers in any process
    NO_PROGRAM = "no-program"  # run as a program, it would not read, print or exit


class Outcome(StrEnum):
    """The kinds of reply."""

    READY = "r"
    NO_FUNCTION = "n"
    UNBOUND_NAME = "s"  # no function, and the code stops at a variable that it never set
    RETURNED = "v"
    RAISED = "e"
    MISFIT = "m"  # the function does not take such arguments, so it never ran
    EXITED = "x"  # a program ended
    DIED = "d"  # a function ended its process, and the rest of the request is dropped
    UNFIT = "u"  # this driver cannot promise what a real process would do
    LIMIT = "l"  # it met a limit other than time, such as that on memory
    TIMEOUT = "t"  # only the judge gives this


HALTS = (Outcome.LIMIT, Outcome.TIMEOUT)


class Reply(NamedTuple):
    """What one call gave. `text` is the encoded value, or else the cause of a failure."""

    outcome: Outcome
    text: str = ""
    printed: str = ""
    status: int = 0  # a process's exit code, or minus the signal that ended it
    is_endless: bool = False  # the program showed that it would give terms for ever

    @property
    def length(self) -> int:
        """The characters in all that it holds."""
        return len(self.text) + len(self.printed)

    @property
    def is_halt(self) -> bool:
        return self.outcome in HALTS

    @property
    def is_error(self) -> bool:
        return bool(self.status) or self.outcome in (Outcome.RAISED, Outcome.MISFIT, Outcome.DIED)

    @property
    def error_type(self) -> str:
        """The `Name` of a failure that is sent as `Name: message`, or "" if it has none."""
        name = re.match(r"[\w.]*(?:Error|Exception)\b", self.text)
        return name[0].rpartition(".")[2] if name else ""


class Measure(NamedTuple):
    """The length of an argument, or of its rows, which a function is given beside it."""

    position: int
    is_of_rows: bool = False


class Signature(NamedTuple):
    """One way for a driver to make a call. Only the language knows what `types` means."""

    types: str = ""
    has_out_pointer: bool = False  # the last of the types follows the arguments, for the answer
    by_address: tuple[int, ...] = ()  # the positions of numbers that the function can change
    measures: tuple[Measure, ...] = ()
    counted_by: int | None = None  # the argument that says how many items are returned


class Other(NamedTuple):
    """Something returned that is no value, such as a function or a match object."""

    description: str


def pattern_of(calls: Iterable[Call]) -> Pattern:
    """Return the narrowest type that each argument has over all these calls."""
    steps = zip(*calls, strict=True)
    return tuple(tuple(map(values.type_of, zip(*step, strict=True))) for step in steps)


_encode = json.JSONEncoder(
    separators=(",", ":"), check_circular=False, default=lambda data: {"bytes": list(data)}
).encode


def function_line(call: Call, types: str = "", watched: int = RETURN_VALUE) -> str:
    """Return a function's call as a driver reads it, such as ["",-1,[9,7]]."""
    return _encode([types, watched, *call])


def program_line(stdin: str, arguments: Sequence[str] = ()) -> str:
    """Return a program's input as a driver reads it, such as "x3937 x2d61"."""
    line = "x" + stdin.encode("utf-8", "surrogatepass").hex()
    return " ".join([line, *map(program_line, arguments)]) if arguments else line


def input_in(line: str) -> tuple[bytes, list[str]]:
    """Return the stdin and the arguments in a program's line."""
    stdin, *arguments = (bytes.fromhex(word[1:]) for word in line.split())
    return stdin, list(map(os.fsdecode, arguments))


def _tagged(fields: dict[str, Any]) -> object:
    """Return what a JSON object in a reply stands for, as {"number": "1/3"} does for a fraction."""
    if "bytes" in fields:
        return bytes(fields["bytes"]).decode(errors="replace")
    if re.fullmatch(f"{FRACTION}|{DECIMAL}", fields.get("number", "")):
        return Fraction(fields["number"])
    return Other(str(next(iter(fields.values()), "an object")))


_decode = json.JSONDecoder(strict=False, object_hook=_tagged).decode


def value_in(text: str) -> Any:
    """Return what a function returned."""
    try:
        return _decode(text)
    except (ValueError, TypeError, RecursionError):
        return Other(text)


class Request(NamedTuple):
    """What a function's line holds."""

    call: Call
    types: str
    watched: int


_decode_line = json.JSONDecoder(object_hook=lambda tag: bytes(tag["bytes"])).decode


def call_in(line: str) -> Request:
    """Return what `function_line` was given to make this line."""
    types, watched, *call = _decode_line(line)
    return Request(call, types, watched)


def calls_in(lines: Sequence[str]) -> tuple[list[Call], Signature, int]:
    """Return the calls, signature and watched position of lines made under one convention."""
    requests = list(map(call_in, lines))
    call, types, watched = requests[0]
    has_out_pointer = watched == sum(map(len, call))
    return [request.call for request in requests], Signature(types, has_out_pointer), watched
