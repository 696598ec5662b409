"""The C that joins an entry to its driver. It follows the entry's code, as a link's footer does."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from golf.languages.c.definitions import INT, VOID, CType, Routine
from golf.languages.c.layouts import Layout, Slot, Way

BUFFER_ITEMS = 2**16  # behind an out-pointer


class Caller(NamedTuple):
    definition: Routine
    layout: Layout

    @property
    def spare(self) -> Sequence[CType | None]:
        return self.definition.parameters[len(self.layout.slots) :]

    def typed_slots(self) -> Iterator[Slot]:
        """With types as declared, since nothing converts the arguments of an old-style call."""
        for slot, declared in zip(self.layout.slots, self.definition.parameters, strict=False):
            given = slot.type._replace(depth=1) if slot.way == Way.ADDRESS else slot.type
            is_declared = declared and declared.depth == given.depth and declared.item != "void"
            yield slot._replace(type=declared if declared and is_declared else given)

    def call(self, arguments: Sequence[str]) -> str:
        cast = "(char*)(long)" if self.layout.as_text == "char*" else ""
        return f"{cast}{self.definition.name}({', '.join(arguments)})"

    @property
    def result(self) -> CType | None:
        result = CType("char", 1) if self.layout.as_text == "char*" else self.definition.result
        if result and result.depth and result.item == "void":
            return result._replace(item="int")
        return result

    @property
    def returns_text(self) -> bool:
        return bool(self.layout.as_text) or (self.result or INT).is_text


def handle_of(definitions: Sequence[Routine]) -> str:
    """The name of the first, then what a footer needs to know of them all."""
    return f"{definitions[0].name} {json.dumps(definitions, separators=(',', ':'))}"


def caller_in(handle: str, layout: Layout) -> Caller:
    rows = json.loads(handle.partition(" ")[2])
    name, parameters, result, *rest = next(row for row in rows if layout.name in ("", row[0]))
    result, *parameters = (CType(*type_) if type_ else None for type_ in (result, *parameters))
    return Caller(Routine(name, tuple(parameters), result, *rest), layout)


def described(type_: CType, as_text: bool = False) -> str:
    return f"GOLF_TYPE({type_.item}, {int(as_text or type_.is_text)}, {type_.depth})"


def judged_call(caller: Caller, arguments: Sequence[str]) -> tuple[str, str]:
    """Statements that make the call, and the address, type and count of its result."""
    casts = (f"({t.item})" if t and t.is_real and not t.depth else "" for t in caller.spare)
    call = caller.call([*arguments, *(f"{cast}golf_junk" for cast in casts)])
    if caller.result is None:
        statement = f"__auto_type golf_result = GOLF_VALUE(({{ {call}; }}));"
        result = "&golf_result, GOLF_TYPE_OF(golf_result)"
    elif caller.result == VOID:
        statement, result = f"{call};", "0, GOLF_NOTHING"
    else:
        statement = f"{caller.result} golf_result = {call};"
        result = f"&golf_result, {described(caller.result, caller.returns_text)}"
    count = arguments[caller.layout.counter - 1] if caller.layout.counter else -1
    return f"golf_dirty_stack(); {statement}", f"{result}, {count}"


def _body(caller: Caller) -> Iterator[str]:
    slots = {f"golf_{place}": slot for place, slot in enumerate(caller.typed_slots())}
    for position, place in enumerate(caller.layout.places):
        name, slot = list(slots.items())[place]
        start = f"{position}, &{name}, {described(slot.type)}"
        yield f"{slot.type} {name};"
        if slot.is_out:
            yield f"golf_buffer({start}, {BUFFER_ITEMS}, {int(slot.way == Way.ADDRESS)});"
        else:
            yield f"golf_read({start}, {slot.end});"
    for name, slot in slots.items():
        if slot.is_measure:
            axis = int(slot.way == Way.WIDTH)
            yield f"{slot.type} {name} = golf_length({slot.number - 1}, {axis});"
    # Copies, because a macro may move a pointer that the driver is to read back.
    moved = [name for name, slot in slots.items() if slot.type.depth]
    yield from (f"__auto_type {name}_copy = {name};" for name in moved)
    statements, result = judged_call(caller, [f"{n}_copy" if n in moved else n for n in slots])
    yield f"{statements} golf_return({result});"


def calling_function(caller: Caller, number: int) -> str:
    """Return one line of C, which reads the arguments, makes the call and sends the answer."""
    return f"void golf_call_{number}(void) {{ {' '.join(_body(caller))} }}"


def table_of(numbers: Mapping[str, int], handle: str) -> str:
    """Return what tells the driver the handle, and which calling function serves which `types`."""
    rows = ", ".join(f"{{{json.dumps(types)}, golf_call_{n}}}" for types, n in numbers.items())
    definition = f'GOLF_PUBLIC const char golf_definition[] = "\\n" {json.dumps(handle)};'
    return f"{definition}\nGOLF_PUBLIC const struct golf_caller golf_callers[] = {{{rows}}};"


def source_of(callers: Sequence[Caller], handle: str) -> str:
    """Caller n is on line n of a file named `caller`, so that an error says whose it is."""
    calls = []
    numbers: dict[str, int] = {}
    for number, caller in enumerate(callers, 1):
        calls.append(calling_function(caller, number))
        numbers.setdefault(caller.layout.signature.types, number)
    return "\n".join(['#line 1 "caller"', *calls, table_of(numbers, handle)])
