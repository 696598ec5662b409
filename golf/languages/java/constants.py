"""Values written as Java, for the calls in a link. Arguments.java makes the same objects."""

import json
import re
from typing import Any

from golf.languages.java.parameters import STREAMS, JavaType

OBJECT = JavaType("Object")
# The class that is made where a parameter's own type has no constructor.
IMPLEMENTATIONS = {
    "List": "ArrayList",
    "Collection": "ArrayList",
    "Iterable": "ArrayList",
    "Object": "ArrayList",
    "Stream": "ArrayList",
    "Set": "LinkedHashSet",
    "Queue": "LinkedList",
    "Deque": "LinkedList",
}
NUMBER_FORMATS = {"long": "%sL", "short": "(short) %s", "byte": "(byte) %s", "float": "(float) %s"}
NOT_FINITE = {"inf": "(1. / 0)", "-inf": "(-1. / 0)", "nan": "(0. / 0)"}


def written(value: Any, java: JavaType) -> str:
    """Return an expression of this type for the value, such as `new long[]{1L, 2L}`."""
    match value:
        case None:
            return f"({java.text}) null"
        case bool():
            return json.dumps(value)
        case int() | float():
            return _number(value, java.name)
        case str():
            return _text(value, java.name)
    return _list(list(value), java)


def string(text: str) -> str:
    """Return a string literal. JSON's escapes are Java's too, and none ends a line or a literal."""
    return json.dumps(text)


def _number(value: int | float, type_name: str) -> str:
    if type_name in ("Object", "Number"):
        type_name = _narrowest_type(value)
    if type_name in ("BigInteger", "BigDecimal"):
        return f'new java.math.{type_name}("{value}")'
    primitive = type_name.lower()
    text = str(value)
    if primitive in ("double", "float"):
        text = repr(float(text))  # from text, a huge integer becomes infinite and raises no error
        text = NOT_FINITE.get(text, text)
    return NUMBER_FORMATS.get(primitive, "%s") % text


def _narrowest_type(value: int | float) -> str:
    if isinstance(value, float):
        return "double"
    if -(2**31) <= value < 2**31:
        return "int"
    return "long" if -(2**63) <= value < 2**63 else "BigInteger"


def _text(value: str, type_name: str) -> str:
    match type_name:
        case "int" | "Integer":
            return str(ord(value))
        case "char" | "Character":
            return _character(value)
        case "char[]":
            return f"{string(value)}.toCharArray()"
        case "StringBuffer" | "StringBuilder":
            return f"new {type_name}({string(value)})"
    return string(value)


def _character(value: str) -> str:
    if " " <= value <= "~" and value not in "'\\":
        return f"'{value}'"
    first_unit = value.encode("utf-16-be", "surrogatepass")[:2]  # a char holds no more
    return f"(char) {int.from_bytes(first_unit)}"


def _list(values: list[Any], java: JavaType) -> str:
    item = java.item or OBJECT
    items = ", ".join(written(value, item) for value in values)
    if java.is_array:
        raw_type = re.sub("<.*>", "", java.text)  # Java makes no array of a generic type
        return f"new {raw_type}{{{items}}}"
    if java.name in STREAMS:
        return f"java.util.stream.{java.name}.of({items})"
    constructor = f"new java.util.{IMPLEMENTATIONS.get(java.name, java.name)}<{item.text}>"
    given = f"java.util.Arrays.<{item.text}>asList({items})"
    if java.name == "Stack":  # whose constructor takes nothing
        return constructor + "() {{ addAll(" + given + "); }}"
    collection = f"{constructor}({given})"
    return f"{collection}.stream()" if java.name == "Stream" else collection
