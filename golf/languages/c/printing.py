"""Statements of C that print an answer, for a link's footer.

Each function returns such statements. Their variables end in `$`, to keep clear of the entry's.
"""

from typing import Any

from golf.languages.c import constants
from golf.languages.c.callers import BUFFER_ITEMS
from golf.languages.c.definitions import INT, CType

FORMATS_BY_TYPE = 'char*: "%s", float: "%g", double: "%.15g", long: "%ld", default: "%d"'
REAL_FORMATS = {"float": "%g", "double": "%.15g"}
LONG_DOUBLE_FORMAT = "%.15Lg"
# printf has no format for 128 bits, so this prints the variable rest$ a digit at a time.
DIGITS = (
    "char digits$[40] = {0}, *at$ = digits$ + 39; "
    "if (rest$ < 0) putchar('-'); "
    "do *--at$ = '0' + __builtin_abs(rest$ % 10); while (rest$ /= 10); "
    'printf("%s", at$);'
)


def caption(text: str) -> str:
    return _printf("%s", constants.string(text))


def untyped(expression: str) -> str:
    """Print a macro's value, in whichever format the compiler finds to suit its type."""
    show = f"printf(_Generic(result$, {FORMATS_BY_TYPE}), result$);"
    return f"{{ __auto_type result$ = ({{ {expression}; }}); {show} }}"


def value(expression: str, type_: CType, as_text: bool, count: str = "") -> str:
    """Print a value of any type. An array has `count` items, or else ends at its first zero.

    Numbers have spaces between them. Rows and strings get a line each.
    """
    if not count:
        if as_text and type_.depth <= 1:
            return _text(expression, type_)
        if not type_.depth:
            return _number(expression, type_)
    items = f"items{type_.depth}$"
    index = f"at{type_.depth}$"
    item = f"{items}[{index}]"
    goes_on = f"{index} < {count}" if count else item
    separator = 'puts("");' if type_.depth > 1 else "putchar(' ');"
    body = f"if ({index}) {separator} {value(item, type_.inner, as_text)}"
    loop = f"for (long {index} = 0; {goes_on}; {index}++) {{ {body} }}"
    return f"{{ {type_} {items} = {expression}; {loop} }}"


def buffer(name: str, type_: CType) -> str:
    """Print what is behind an out-pointer: its text, or its items less the zeros at the end."""
    if type_.is_text and type_.depth == 1:
        return _text(name, type_)
    trimming = f"long count$ = {BUFFER_ITEMS}; while (count$ && !{name}[count$ - 1]) count$--;"
    return f"{trimming} {value(name, type_, type_.is_text, 'count$')}"


def changed_argument(name: str, type_: CType, given: Any) -> str:
    """Print an argument as the function has left it. It has the lengths that it was `given`."""
    if isinstance(given, str):
        return _text(name, type_)
    if not isinstance(given, list):
        return _number("*" * type_.depth + name, type_._replace(depth=0))
    has_rows = any(isinstance(row, list) for row in given)
    if has_rows and type_.depth > 1:
        rows = [changed_argument(f"{name}[{at}]", type_.inner, row) for at, row in enumerate(given)]
        return ' puts(""); '.join(rows)
    items = constants.flattened(given)
    has_text = any(isinstance(item, str) for item in items)
    return value(name, type_, has_text, count=str(len(items)))


def _text(expression: str, type_: CType) -> str:
    """Print a character or a string, which may be wide."""
    width = "" if type_.has_byte_items else "l"
    conversion = "s" if type_.depth else "c"
    return _printf(f"%{width}{conversion}", expression)


def _number(expression: str, type_: CType) -> str:
    if type_.is_real:
        return _printf(REAL_FORMATS.get(type_.item, LONG_DOUBLE_FORMAT), expression)
    if type_ == INT:
        return _printf("%d", expression)
    if "128" in type_.item:
        return f"{{ {type_} rest$ = {expression}; {DIGITS} }}"
    return _printf("%llu" if type_.is_unsigned else "%lld", f"(long long){expression}")


def _printf(format_: str, expression: str) -> str:
    return f'printf("{format_}", {expression});'
