"""The C that joins an entry to its driver. It follows the entry's code, as a link's footer does.

Each layout gets one calling function. What those use is declared in driver/calls.h.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from golf.languages.c.definitions import STRING, VOID, CDefinition, CType
from golf.languages.c.layouts import AsText, Layout, Slot, Way

BUFFER_ITEMS = 2**16  # behind an out-pointer


class Caller(NamedTuple):
    """A function, and one way to call it."""

    definition: CDefinition
    layout: Layout

    @property
    def spare(self) -> Sequence[CType | None]:
        """The parameters that the layout does not fill."""
        return self.definition.parameters[len(self.layout.slots) :]

    @property
    def result(self) -> CType | None:
        """The type that the result is read as, or None for a macro's."""
        if self.layout.as_text == AsText.STRING:
            return STRING
        declared = self.definition.result
        if declared and declared.depth and declared.item == "void":
            return declared._replace(item="int")
        return declared

    @property
    def returns_text(self) -> bool:
        if self.layout.as_text:
            return True
        return self.result is not None and self.result.is_text

    def typed_slots(self) -> list[Slot]:
        """Return the slots with the exact types to pass, as an old-style call converts nothing."""
        pairs = zip(self.layout.slots, self.definition.parameters, strict=False)
        return [slot._replace(type=_passed_type(slot, declared)) for slot, declared in pairs]

    def call(self, arguments: Sequence[str]) -> str:
        """Return the expression that calls the function with these."""
        cast = "(char*)(long)" if self.layout.as_text == AsText.STRING else ""
        return f"{cast}{self.definition.name}({', '.join(arguments)})"


def _passed_type(slot: Slot, declared: CType | None) -> CType:
    """Return the parameter's own type if the slot's value can have it, and else the slot's."""
    given = slot.type._replace(depth=1) if slot.way == Way.ADDRESS else slot.type
    if declared and declared.depth == given.depth and declared.item != "void":
        return declared
    return given


def handle_of(definitions: Sequence[CDefinition]) -> str:
    """Return the handle: the first definition's name, then all of them in JSON for a footer."""
    return f"{definitions[0].name} {json.dumps(definitions, separators=(',', ':'))}"


def caller_in(handle: str, layout: Layout) -> Caller:
    """Return the caller of the function that the layout names, or else of the handle's first."""
    definitions = _definitions_in(handle)
    if layout.name:
        definitions = (each for each in definitions if each.name == layout.name)
    return Caller(next(definitions), layout)


def _definitions_in(handle: str) -> Iterator[CDefinition]:
    _, _, written = handle.partition(" ")
    for name, parameters, result, is_old_style, line in json.loads(written):
        types = tuple(CType(*each) if each else None for each in parameters)
        yield CDefinition(name, types, CType(*result) if result else None, is_old_style, line)


def driver_type(type_: CType, as_text: bool = False) -> str:
    """Return the C for a `struct golf_type`, which describes this type to the driver."""
    return f"GOLF_TYPE({type_.item}, {int(as_text or type_.is_text)}, {type_.depth})"


def judged_call(caller: Caller, arguments: Sequence[str]) -> tuple[str, str]:
    """Return the statements that make a call, and the address, type and count of its result.

    Spare parameters and the stack are filled with junk, so that no entry can count on a zero.
    """
    call = caller.call([*arguments, *map(_junk, caller.spare)])
    if caller.result is None:
        statement = f"__auto_type golf_result = GOLF_VALUE(({{ {call}; }}));"
        result = "&golf_result, GOLF_TYPE_OF(golf_result)"
    elif caller.result == VOID:
        statement = f"{call};"
        result = "0, GOLF_NOTHING"
    else:
        statement = f"{caller.result} golf_result = {call};"
        result = f"&golf_result, {driver_type(caller.result, caller.returns_text)}"
    counter = caller.layout.counter
    count = "GOLF_UNCOUNTED" if counter is None else arguments[counter]
    return f"golf_dirty_stack(); {statement}", f"{result}, {count}"


def _junk(declared: CType | None) -> str:
    """Return the argument for a spare parameter. A real number is passed in another register."""
    if declared and declared.is_real and not declared.depth:
        return f"({declared.item})golf_junk"
    return "golf_junk"


def calling_function(caller: Caller, number: int) -> str:
    """Return one line of C, which reads the arguments, makes the call and sends the answer."""
    slots = caller.typed_slots()
    statements = list(_declarations(slots, caller.layout.places))
    arguments = []
    for place, slot in enumerate(slots):
        name = f"golf_{place}"
        if slot.type.depth:  # a macro may move a pointer that the driver is to read back
            statements.append(f"__auto_type {name}_copy = {name};")
            arguments.append(f"{name}_copy")
        else:
            arguments.append(name)
    calling, result = judged_call(caller, arguments)
    statements += [calling, f"golf_return({result});"]
    return f"void golf_call_{number}(void) {{ {' '.join(statements)} }}"


def _declarations(slots: Sequence[Slot], places: Sequence[int]) -> Iterator[str]:
    """Yield statements that fill a variable for each slot. Lengths follow what they measure."""
    for position, place in enumerate(places):
        slot = slots[place]
        variable = f"{position}, &golf_{place}, {driver_type(slot.type)}"
        yield f"{slot.type} golf_{place};"
        if slot.is_out:
            is_one_number = slot.way == Way.ADDRESS
            yield f"golf_buffer({variable}, {BUFFER_ITEMS}, {int(is_one_number)});"
        else:
            yield f"golf_read({variable}, {slot.end});"
    for place, slot in enumerate(slots):
        if slot.is_measure:
            position, is_of_rows = slot.measure
            yield f"{slot.type} golf_{place} = golf_length({position}, {int(is_of_rows)});"


def table_of(numbers: Mapping[str, int], handle: str) -> str:
    """Return what tells the driver the handle, and which calling function serves which `types`."""
    rows = [f"{{{json.dumps(types)}, golf_call_{number}}}" for types, number in numbers.items()]
    return (
        f'GOLF_PUBLIC const char golf_definition[] = "\\n" {json.dumps(handle)};\n'
        f"GOLF_PUBLIC const struct golf_caller golf_callers[] = {{{', '.join(rows)}}};"
    )


def source_of(callers: Sequence[Caller], handle: str) -> str:
    """Return the calling functions and their table.

    Caller n is on line n of a file named `caller`, so that an error says whose it is.
    """
    functions = []
    numbers: dict[str, int] = {}
    for number, caller in enumerate(callers, 1):
        functions.append(calling_function(caller, number))
        numbers.setdefault(str(caller.layout), number)
    return "\n".join(['#line 1 "caller"', *functions, table_of(numbers, handle)])
