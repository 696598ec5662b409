"""How a case reaches an entry: its arguments are spelt, ordered, and handed over in a shape."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from itertools import accumulate, pairwise
from string import ascii_lowercase
from typing import Any, NamedTuple

from golf.conventions.pins import CUSTOM, Pins
from golf.conventions.reading import Output
from golf.languages import wire
from golf.languages.footers import Notation
from golf.languages.wire import RETURN_VALUE, Call, Form, Signature
from golf.values import Case

Arguments = Sequence[Any]


class Rarity(IntEnum):
    """Conventions are tried in rounds, so that a rarer one never takes the place of a usual one."""

    USUAL = auto()
    RARE = auto()
    RAREST = auto()


class Channel(Enum):
    """Where an entry finds its input."""

    CALL = auto()
    STDIN = auto()
    COMMAND_LINE = auto()


@dataclass(frozen=True, eq=False)
class Spelling:
    """How the values are written, such as numbers as lists of digits."""

    division: str
    parts: Pins  # that name it, such as {"numbers": "digits"}
    wording: str  # for a post, with {shape} where the shape's wording goes
    spell: Callable[[Arguments], Arguments]
    remark: str = ""  # whatever a sample call does not show
    rarity: Rarity = Rarity.USUAL
    # A spelling suits every case, but a generated input may not suit it. If the cases have only
    # lists of digits, [1, 2] may be spelt "12", but [10, 2] cannot be spelt so.
    can_spell: Callable[[Arguments], bool] = lambda arguments: True


@dataclass(frozen=True, eq=False)
class Order:
    """The order in which the arguments come. `Order()` leaves them as the case has them."""

    name: str = ""
    wording: str = ""
    arrange: Callable[[Arguments], Arguments] = list
    remark: str = ""
    rarity: Rarity = Rarity.USUAL


class Writing(NamedTuple):
    """How a program is given one value as text. It is pinned as `notation`."""

    name: str
    wording: str
    write: Callable[[Any], str]


@dataclass(frozen=True, eq=False)
class Shape:
    """How the arguments are handed over: apart, in one list, on stdin and so on."""

    name: str
    wording: str
    channel: Channel
    gather: Callable[[Arguments], Arguments] = list  # groups them before they are put in order
    pack: Callable[[Arguments], Arguments] = list  # groups them after
    separator: str = "\n"  # between the arguments on stdin
    template: str = ""  # for the whole of stdin, such as "{a}+{b}", in place of a separator
    writing: Writing | None = None  # the only one that the shape allows, if it has no choice
    is_curried: bool = False
    has_fixed_count: bool = True  # every case makes the same number of arguments
    rarity: Rarity = Rarity.USUAL


class Convention(NamedTuple):
    """One way to give every case to an entry.

    A case's arguments are spelt, gathered, ordered and packed, in that sequence. A function is then
    called with them, and a program is given them as text.
    """

    form: Form
    spelling: Spelling
    order: Order
    shape: Shape
    writing: Writing | None = None  # for a program
    newline: bool | None = None  # whether stdin ends in one, where that applies
    grouping: tuple[int, ...] = ()  # how many arguments go in each call: f(a, b)(c) is (2, 1)
    signature: Signature = Signature()  # the types of the call, in a language that needs them
    watched: int = RETURN_VALUE  # or else the position of the argument that is to hold the answer

    @property
    def division(self) -> str:
        return CUSTOM if self.shape.template else self.spelling.division

    @property
    def is_called(self) -> bool:
        """Whether the entry gets arguments in a call. If not, it gets text, as a program does."""
        return self.shape.channel is Channel.CALL

    @property
    def reads_stdin(self) -> bool:
        """Whether the entry is a function of no arguments, which finds its input on stdin."""
        return self.form == Form.FUNCTION and not self.is_called

    @property
    def outputs(self) -> tuple[Output, ...]:
        """The places where an answer can be, the usual one first."""
        if self.signature.has_out_pointer:
            return (Output.POINTER,)
        if self.watched != RETURN_VALUE:
            return (Output.ARGUMENT,)
        if self.form == Form.FUNCTION:
            return Output.RETURNED, Output.PRINTED, Output.ERROR
        return Output.PRINTED, Output.EXIT_CODE

    def ordered(self, case: Case) -> Arguments:
        """Return the case's arguments, spelt and in order, but not yet packed."""
        spelt = self.spelling.spell(case.args)
        return self.order.arrange(self.shape.gather(spelt))

    def arguments(self, case: Case) -> Arguments:
        """Return the case's arguments as the entry gets them."""
        return self.shape.pack(self.ordered(case))

    def call(self, case: Case) -> Call:
        """Return a function's arguments, with a list for each call: f(1, 2)(3) is [[1, 2], [3]]."""
        if not self.is_called:
            return [[]]
        arguments = self.arguments(case)
        if self.grouping:
            return _grouped(arguments, self.grouping)
        if self.shape.is_curried:
            return [[argument] for argument in arguments]
        return [arguments]

    def program_input(self, case: Case) -> tuple[str, tuple[str, ...]]:
        """Return a program's stdin, and the arguments on its command line."""
        assert self.writing
        texts = tuple(map(self.writing.write, self.arguments(case)))
        if self.shape.channel is Channel.COMMAND_LINE:
            return "", texts
        if self.shape.template:
            return _filled(self.shape.template, texts), ()
        ending = "\n" if self.newline else ""
        return self.shape.separator.join(texts) + ending, ()

    def line(self, case: Case) -> str:
        """Return the case as a runner is given it."""
        if self.is_called:
            return wire.function_line(self.call(case), self.signature.types, self.watched)
        return wire.program_line(*self.program_input(case))

    def settings(self) -> Pins:
        """Return the parts that apply to it, as they are pinned and stored."""
        notation = self._chosen_writing()
        parts: dict[str, str | bool | None] = {
            "form": str(self.form),
            "division": self.division,
            "shape": self.shape.name,
            "order": self.order.name,
            **self.spelling.parts,
            "notation": notation.name if notation else None,
            "stdin": self.shape.template,
            "newline": self.newline,
            "calls": ",".join(map(str, self.grouping)),
            "types": self.signature.types,
        }
        return {part: pin for part, pin in parts.items() if pin is not None and pin != ""}

    def sample(self, case: Case, function: str = "") -> str:
        """Return the call as a person would write it. A function with no set name is shown as f."""
        if self.is_called:
            call = f"{function or 'f'}{Notation().call(self.call(case))}"
            return f"{call} as {self.signature.types}" if self.signature.types else call
        if not case.args:
            return "f()" if self.reads_stdin else "no input"
        if self.reads_stdin:
            return f"f() with {self._sample_input(case)}"
        return self._sample_input(case)

    def remark(self) -> str:
        """Return what a sample call does not show, in brackets that can follow it."""
        remarks = [self.spelling.remark, self.order.remark]
        return "".join(f" ({remark})" for remark in remarks if remark)

    def taking(self) -> str:
        """Return what the entry takes, in words that follow "Takes"."""
        phrases = [self.spelling.wording.format(shape=self.shape.wording), self.order.wording]
        if notation := self._chosen_writing():
            phrases.append(notation.wording)
        if self.grouping:
            phrases.append(f"called as `{_written_out(self.grouping)}`")
        return ", ".join(phrase for phrase in phrases if phrase)

    def _sample_input(self, case: Case) -> str:
        stdin, arguments = self.program_input(case)
        return f"arguments {shlex.join(arguments)}" if arguments else f"stdin {stdin!r}"

    def _chosen_writing(self) -> Writing | None:
        """Return the writing, unless it goes without saying because the shape has only one."""
        return None if self.shape.writing else self.writing


def gaps(count: int) -> list[str]:
    """Return the gaps for `count` arguments in a stdin template: {a}, {b} and so on."""
    return [f"{{{letter}}}" for letter in ascii_lowercase[:count]]


def _filled(template: str, texts: Sequence[str]) -> str:
    """Return the template with a text in each gap. Any other braces in it stay as they are."""
    text_for = dict(zip(gaps(len(texts)), texts, strict=False))
    return re.sub(r"\{[a-z]\}", lambda gap: text_for.get(gap[0], gap[0]), template)


def _grouped(arguments: Arguments, grouping: Sequence[int]) -> list[Arguments]:
    """Return [[a, b], [c]] for the arguments [a, b, c] and the grouping (2, 1)."""
    edges = [0, *accumulate(grouping)]
    return [arguments[start:end] for start, end in pairwise(edges)]


def _written_out(grouping: Sequence[int]) -> str:
    """Return f(a,b)(c) for (2, 1)."""
    groups = (",".join(letters) for letters in _grouped(ascii_lowercase, grouping))
    return "f" + "".join(f"({group})" for group in groups)
