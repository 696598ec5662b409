"""The `main` that follows a function: in its link, or in the real process that confirms it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from golf.languages.c import constants, printing
from golf.languages.c.callers import BUFFER_ITEMS, Caller, caller_in, driver_type, judged_call
from golf.languages.c.definitions import INT, VOID, CDefinition, CType
from golf.languages.c.layouts import Layout, Slot, Way
from golf.languages.footers import Demonstration
from golf.languages.wire import Call
from golf.values import encode

REGISTERS = 6  # parameters past these are on the caller's stack, so a call must supply them
CALLS_PER_FUNCTION = 50  # gcc's time grows with the square of a function's variables
WIDE_FORMATS = ('"%ls"', '"%lc"')
IN_UTF8 = 'setlocale(0, "C.UTF-8");'  # without which those formats print only ASCII


class Passed(NamedTuple):
    """What a call gives to one parameter."""

    name: str
    type: CType
    value: Any  # None for an out-pointer's buffer
    expression: str
    declarations: str = ""
    is_watched: bool = False


def wrap(shown: Demonstration) -> tuple[str, str]:
    """Return the header, which is empty, and the footer."""
    caller = caller_in(shown.function, Layout.parse(shown.signature.types))
    blocks = list(shown.lines(partial(_block, shown, caller), printing.caption))
    footer = _for_the_judge(blocks, shown.mark) if shown.mark else _for_a_link(blocks)
    return "", footer


def _for_the_judge(blocks: Sequence[str], mark: str) -> str:
    functions = []
    statements = [f"golf_begin({constants.string(mark)});"]
    for number, start in enumerate(range(0, len(blocks), CALLS_PER_FUNCTION)):
        body = "\n".join(blocks[start : start + CALLS_PER_FUNCTION])
        functions.append(f"void golf_{number}$(void) {{ {body} }}")
        statements.append(f"golf_{number}$();")
    return "\n".join([*functions, _main(statements)])


def _for_a_link(blocks: Sequence[str]) -> str:
    code = "".join(blocks)
    prints_wide_text = any(format_ in code for format_ in WIDE_FORMATS)
    return _main([IN_UTF8, *blocks] if prints_wide_text else blocks)


def _main(statements: Sequence[str]) -> str:
    return "\n".join(["int main(void) {", *(f"  {line}" for line in statements), "}"])


def _block(shown: Demonstration, caller: Caller, call: Call) -> str:
    """Return the statements for one call, in braces that keep its variables to itself."""
    (given,) = call
    arguments = list(_arguments(caller, given, shown.watched))
    statements = [argument.declarations for argument in arguments if argument.declarations]
    if shown.mark:
        statements.append(_replying(caller, arguments, given))
    else:
        statements.append(_showing(caller, arguments, shown.prints))
    return f"{{ {' '.join(statements)} }}"


def _arguments(caller: Caller, given: Sequence[Any], watched: int) -> Iterator[Passed]:
    """Yield what is passed for each slot: one of the values `given`, a length or an out-pointer."""
    slots = caller.typed_slots()
    places = caller.layout.places
    for place, slot in enumerate(slots):
        value: Any
        if slot.is_measure:
            measured = slot.measure.position
            value = constants.length(slot.way, given[measured], slots[places[measured]].type)
        elif slot.is_out:
            value = 0 if slot.way == Way.ADDRESS else None
        else:
            value = given[places.index(place)]
        is_watched = place in places and places.index(place) == watched
        yield _argument(caller.definition, f"arg{place + 1}$", slot, value, is_watched)


def _argument(
    definition: CDefinition, name: str, slot: Slot, value: Any, is_watched: bool
) -> Passed:
    """Return how to pass a value. It gets a variable only if something may assign to it."""
    type_ = slot.type
    if not (type_.depth or definition.is_macro or is_watched):
        return Passed(name, type_, value, _constant(definition, type_, value))
    if value is None:
        declarations = f"{type_.inner} {name}[{BUFFER_ITEMS}] = {{0}};"
    else:
        declarations = constants.declaration(name, slot, value)
    expression = name
    if definition.is_macro and type_.depth:  # a macro may move its pointer, so that is a copy
        expression = f"at_{name}"
        declarations += f" {type_} {expression} = {name};"
    return Passed(name, type_, value, expression, declarations, is_watched)


def _constant(definition: CDefinition, type_: CType, value: Any) -> str:
    """Return a number to write into a call. An old-style call converts nothing, so needs a cast."""
    constant = constants.scalar(value, type_)
    is_an_int = type_ == INT and not isinstance(value, float)
    if definition.is_old_style and not is_an_int:
        return f"({type_}){constant}"
    return constant


def _replying(caller: Caller, arguments: Sequence[Passed], given: Sequence[Any]) -> str:
    """Return the statements that make a call as the driver does, and send the judge its answer."""
    # The driver makes its junk from the end of its request, and this must make the same.
    end_of_request = encode(given) + "]"
    junk = f"golf_choose_junk({constants.string(end_of_request)});"
    calling, result = judged_call(caller, [argument.expression for argument in arguments])
    if watched := _watched(arguments):
        address = f"&({watched.type}){{{watched.name}}}"
        shape = constants.string(encode(watched.value))
        answer = f"{address}, {driver_type(watched.type)}, {BUFFER_ITEMS}, {shape}"
    else:
        answer = f"{result}, 0"
    return f"{junk} {calling} golf_answer({answer});"


def _showing(caller: Caller, arguments: Sequence[Passed], prints: bool) -> str:
    """Return the statements that make a call, and print its answer unless it `prints` that."""
    expressions = [argument.expression for argument in arguments]
    call = caller.call([*expressions, *_spare_arguments(caller)])
    if watched := _watched(arguments):
        if watched.value is None:
            return f"{call}; {printing.buffer(watched.name, watched.type)}"
        return f"{call}; {printing.changed_argument(watched.name, watched.type, watched.value)}"
    if prints or caller.result == VOID:
        return f"{call};"
    if caller.result is None:
        return printing.untyped(call)
    counter = caller.layout.counter
    count = "" if counter is None else expressions[counter]
    return printing.value(call, caller.result, caller.returns_text, count)


def _spare_arguments(caller: Caller) -> list[str]:
    """Return what a link passes for the spare parameters: nothing, where that is safe."""
    definition = caller.definition
    if definition.is_old_style and len(definition.parameters) <= REGISTERS:
        return []
    return ["1"] * len(caller.spare)


def _watched(arguments: Sequence[Passed]) -> Passed | None:
    return next((argument for argument in arguments if argument.is_watched), None)
