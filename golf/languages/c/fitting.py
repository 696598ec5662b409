"""Finding the layouts in which a function's parameters can take a challenge's arguments.

A *loose* fit is one that a compiler would warn of, such as a string in a parameter that is an `int`
because it has no declared type. Those are offered only to a function that nothing else fits.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from golf.languages.c.definitions import INT, VOID, CDefinition, CType
from golf.languages.c.layouts import AsText, Layout, Slot, Slots, Way
from golf.languages.wire import Pattern
from golf.values import NUMBERS, TEXTS, Scalar, Type

MOST_FILLINGS = 24  # for one pattern, as each is a function to compile
ITEM_TYPES = {
    Scalar.LONG: "long",
    Scalar.BIG: "__int128",
    Scalar.FLOAT: "double",
    Scalar.STR: "char",
}
LIST_OF_INTS = Type(Scalar.INT, 1)

Declared = CType | None  # a macro's parameter has no type


def layouts_of(
    definition: CDefinition, patterns: Sequence[Pattern], answer: Type
) -> dict[Pattern, list[Layout]]:
    """Return the ways to call the function with each pattern of arguments, likeliest first."""
    uncurried = [pattern for pattern in patterns if len(pattern) == 1]

    def fits(is_loose: bool) -> dict[Pattern, list[Layout]]:
        return {each: _layouts(definition, each[0], answer, is_loose) for each in uncurried}

    found = fits(is_loose=False)
    if not any(found.values()):
        found = fits(is_loose=True)
    if answer.scalar in TEXTS:  # wide text, unlike a list of codes, can be made longer or shorter
        return found
    return _without_codes_as_text(found)


def without_arguments(definition: CDefinition, answer: Type) -> list[Layout]:
    """Return the ways to call a function that reads stdin, or prints for ever."""
    layouts = _layouts(definition, (), answer, is_loose=False)
    return [layout for layout in layouts if not layout.slots]


def _without_codes_as_text(found: dict[Pattern, list[Layout]]) -> dict[Pattern, list[Layout]]:
    """Return the layouts, less those for text that also fit numbers.

    A function such as `f(int*)` cannot tell text from a list of codes, so it has not taken text.
    """
    numeric = set()
    for pattern, layouts in found.items():
        if not _has_text(pattern):
            numeric.update(layouts)
    kept = dict(found)
    for pattern in filter(_has_text, found):
        kept[pattern] = [layout for layout in found[pattern] if layout not in numeric]
    return kept


def _has_text(pattern: Pattern) -> bool:
    return any(given.scalar in TEXTS for given in pattern[0])


def _layouts(
    definition: CDefinition, arguments: Sequence[Type], answer: Type, is_loose: bool
) -> list[Layout]:
    """Return the layouts with no out-pointer or one after the arguments, then with one before."""
    parameters = definition.parameters
    found: list[Layout] = []
    for slots in islice(_fillings(arguments, parameters, is_loose), MOST_FILLINGS):
        found += _returning(slots, definition.result, answer)
        spare = parameters[len(slots) :]
        if spare and (out := _out_slot(spare[0], answer)):
            found.append(Layout((*slots, out)))
    if arguments and parameters and (out := _out_slot(parameters[0], answer)):
        for slots in islice(_fillings(arguments, parameters[1:], is_loose), MOST_FILLINGS):
            found.append(Layout((out, *slots)))
    if definition.is_macro:  # it can have no spare parameters
        return [layout for layout in found if len(layout.slots) == len(parameters)]
    return found


def _fillings(
    arguments: Sequence[Type], parameters: Sequence[Declared], is_loose: bool
) -> Iterator[Slots]:
    """Yield the ways to fill the first few parameters: the arguments in order, and any lengths."""
    for measures in _measures(arguments):
        count = len(arguments) + len(measures)
        if count > len(parameters):
            continue
        for placed in _placings(measures, parameters[:count]):
            remaining = iter(arguments)
            options: list[Iterable[Slot]] = []
            for place in range(count):
                if place in placed:
                    options.append([placed[place]])
                else:
                    options.append(_slots_for(next(remaining), parameters[place], is_loose))
            for slots in product(*options):
                ends_with_minus_one = any(slot.way == Way.TO_MINUS_ONE for slot in slots)
                if not (measures and ends_with_minus_one):  # a list with a length needs no end
                    yield slots


def _measures(arguments: Sequence[Type]) -> list[Slots]:
    """Return the sets of lengths that may go with the arguments.

    A function may take no length, that of every list, or only that of the first. The same choices
    then come with strings counted as lists. A list of rows may also have its width passed.
    """
    sized = [(number, given) for number, given in enumerate(arguments, 1) if _pointers(given)]
    lists = [(number, given) for number, given in sized if given.depth]
    choices: list[Slots] = [()]
    for group in lists, lists[:1], sized, sized[:1]:
        lengths = [Slot(Way.LENGTH, number=number) for number, _ in group]
        widths = [Slot(Way.WIDTH, number=number) for number, given in group if _pointers(given) > 1]
        choices += [tuple(lengths), (*lengths, *widths), (*widths, *lengths)]
    return list(dict.fromkeys(choices))


def _placings(measures: Slots, parameters: Sequence[Declared]) -> Iterator[dict[int, Slot]]:
    """Yield the ways to put the lengths, in order, in parameters that are no pointers.

    Golfers most often take them last, so the latest places come first.
    """
    free = [place for place, declared in enumerate(parameters) if not (declared and declared.depth)]
    for places in combinations(reversed(free), len(measures)):
        yield dict(zip(sorted(places), measures, strict=True))


def _slots_for(given: Type, declared: Declared, is_loose: bool) -> list[Slot]:
    """Return the ways for one parameter to take one argument."""
    if given.scalar in (Scalar.MIXED, Scalar.BYTES):
        return []
    natural = _natural(given)
    declared = declared or natural
    if declared.depth:
        pointer = _pointer_for(declared, given)
        if given.scalar in TEXTS:
            return _slots_for_text(given, pointer, is_loose)
        return _slots_for_numbers(given, pointer, is_loose)
    if not natural.depth:
        return [Slot(Way.VALUE, natural)]
    if is_loose and not declared.is_real:
        return [Slot(Way.AS_INT, natural)]
    return []


def _slots_for_text(given: Type, pointer: CType, is_loose: bool) -> list[Slot]:
    if pointer.is_real:
        return []
    takes_strings = pointer.depth == given.depth + 1
    takes_characters = given.scalar == Scalar.CHAR and pointer.depth == given.depth
    if takes_strings or (takes_characters and is_loose):
        return [Slot(Way.VALUE, pointer)]
    return []


def _slots_for_numbers(given: Type, pointer: CType, is_loose: bool) -> list[Slot]:
    if pointer.has_byte_items and not is_loose:
        return []
    is_flat = pointer.depth == 1
    if not given.depth:
        return [Slot(Way.ADDRESS, pointer.inner)] if is_flat else []
    if not (is_flat or pointer.depth == given.depth):
        return []
    if given == LIST_OF_INTS and not pointer.is_real:
        return [Slot(Way.VALUE, pointer), Slot(Way.TO_MINUS_ONE, pointer)]
    return [Slot(Way.VALUE, pointer)]


def _out_slot(declared: Declared, answer: Type) -> Slot | None:
    """Return how the parameter could point to a place for the answer, if it could."""
    declared = declared or _natural_pointer(answer)
    if not declared.depth:
        return None
    pointer = _pointer_for(declared, answer)
    is_one_number = answer.scalar in (*NUMBERS, Scalar.BOOL) and not answer.depth
    if is_one_number and pointer.depth == 1 and not pointer.has_byte_items:
        return Slot(Way.ADDRESS, pointer.inner, is_out=True)
    return Slot(Way.VALUE, pointer, is_out=True)


def _returning(slots: Slots, result: Declared, answer: Type) -> Iterator[Layout]:
    """Yield a layout with these slots for each way to read the result."""
    yield Layout(slots)
    if not result or result == VOID:
        return
    if answer.depth and result.depth:
        for place, slot in enumerate(slots):
            if slot.type == INT and slot.way != Way.ADDRESS:
                yield Layout(slots, counter=place)
    elif answer.scalar in TEXTS and not answer.depth:
        for as_text in _readings_as_text(result, answer):
            yield Layout(slots, as_text=as_text)


def _readings_as_text(result: CType, answer: Type) -> list[AsText]:
    """Return how the result may stand for text. Golfers return even a string as an implied int."""
    if result.is_real:
        return []
    if not result.depth:
        is_one_character = answer.scalar == Scalar.CHAR
        return [AsText.CHARACTER, AsText.STRING] if is_one_character else [AsText.STRING]
    if result.depth == 1 and not result.has_byte_items:
        return [AsText.STRING, AsText.WIDE]
    return []


def _pointers(given: Type) -> int:
    """Return how many pointers deep a value lies: one for each list, and one for a string."""
    return given.depth + 1 if given.scalar == Scalar.STR else given.depth


def _natural(given: Type) -> CType:
    """Return the type that a value has where nothing is declared. A lone character is an int."""
    if given.scalar == Scalar.CHAR and given.depth:
        return CType("char", given.depth)
    return CType(ITEM_TYPES.get(given.scalar, "int"), _pointers(given))


def _natural_pointer(given: Type) -> CType:
    """Return the value's natural type if that is a pointer, and otherwise a pointer to it."""
    natural = _natural(given)
    return natural._replace(depth=max(natural.depth, 1))


def _pointer_for(declared: CType, given: Type) -> CType:
    """Return the type to pass for a declared pointer. Signs make no difference to the bytes."""
    if declared.item == "void":
        return _natural_pointer(given)
    if declared.item == "unsigned int":
        return declared._replace(item="int")
    return declared._replace(item="char") if declared.has_byte_items else declared
