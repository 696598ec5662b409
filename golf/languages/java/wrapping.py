"""Java in a link: the class around a function, and arguments written as Java."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from golf.languages.footers import Demonstration, unused_name
from golf.languages.java.parameters import STREAMS, JavaType, steps_of
from golf.languages.wire import RETURN_VALUE, Call, function_line

LITERAL = r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|//.*|/\*(?s:.*?)\*/'
IMPORT = r"\bimport\s[\w\s.*$]+;"
MAIN = "public static void main(String[] arguments) throws Throwable"

# The judge's calls follow this line as data, so that the driver's classes serve for any calls.
END_OF_CODE = "// The calls that golf makes:"
OBJECT = JavaType("Object")
MAKERS = {
    **dict.fromkeys(("List", "Collection", "Iterable", "Object", "Stream"), "ArrayList"),
    **{"Set": "LinkedHashSet", "Queue": "LinkedList", "Deque": "LinkedList"},
}
NUMBER_FORMATS = {"long": "%sL", "short": "(short) %s", "byte": "(byte) %s", "float": "(float) %s"}
SHOWING = """\
static java.util.Iterator<?> items$(Object x) {
  if (x instanceof java.util.stream.BaseStream) return ((java.util.stream.BaseStream) x).iterator();
  if (x instanceof Iterable) return ((Iterable) x).iterator();
  if (x instanceof java.util.Iterator) return (java.util.Iterator) x;
  return x == null || !x.getClass().isArray() ? null : java.util.stream.IntStream
    .range(0, java.lang.reflect.Array.getLength(x))
    .mapToObj(i -> java.lang.reflect.Array.get(x, i)).iterator();
}
static String shown$(Object x) {
  var items = items$(x);
  var shown = new java.util.StringJoiner(", ", "[", "]");
  while (items != null && items.hasNext()) shown.add(shown$(items.next()));
  return x instanceof char[] ? new String((char[]) x) : "" + (items == null ? x : shown);
}"""


def split_imports(code: bytes) -> tuple[str, str]:
    """A function's imports, which golfers put before or after it, and the rest."""
    text, pattern = code.decode(errors="replace"), f"({LITERAL})|({IMPORT})"
    return "".join(found for _, found in re.findall(pattern, text)), re.sub(pattern, r"\1", text)


def set_aside(code: bytes) -> tuple[str, str]:
    """What makes a link's code count for nothing, where its header must repeat it with changes."""
    return ('class Code$ { String code = """', '"""; }') if b"*/" in code else ("/*", "*/")


class Callee(NamedTuple):
    """Outline.java explains the parts."""

    split: int
    declaration: str
    target: str
    application: str
    result: str

    @property
    def handle(self) -> str:
        return f"{self.target.rpartition('.')[2]} {json.dumps(self)}"

    def call(self, steps: list[list[str]]) -> str:
        return self.target + "".join(f"{self.application}({', '.join(step)})" for step in steps)


def _natural(value: int | float) -> str:
    if isinstance(value, float):
        return "double"
    bits = max(value, ~value).bit_length()
    return "int" if bits < 32 else "long" if bits < 64 else "BigInteger"


def _number(value: int | float, name: str) -> str:
    if name in ("Object", "Number"):
        name = _natural(value)
    if name in ("BigInteger", "BigDecimal"):
        return f'new java.math.{name}("{value}")'
    text = str(value)
    if name.lower() in ("double", "float"):
        real = repr(float(text))
        text = {"inf": "(1. / 0)", "-inf": "(-1. / 0)", "nan": "(0. / 0)"}.get(real, real)
    return NUMBER_FORMATS.get(name.lower(), "%s") % text


def _text(value: str, name: str) -> str:
    if name in ("int", "Integer"):
        return str(ord(value))
    if name in ("char", "Character"):
        first = value.encode("utf-16-be", "surrogatepass")[:2]
        is_plain = " " <= value <= "~" and value not in "'\\"
        return f"'{value}'" if is_plain else f"(char) {int.from_bytes(first)}"
    string = json.dumps(value)  # its escapes are Java's too, and none ends a line or a literal
    if name == "char[]":
        return f"{string}.toCharArray()"
    return f"new {name}({string})" if name.startswith("StringBu") else string


def _list(values: list[Any], java: JavaType) -> str:
    item = java.item or OBJECT
    items = ", ".join(_literal(value, item) for value in values)
    if java.is_array:
        return f"new {re.sub('<.*>', '', java.text)}{{{items}}}"
    if java.name in STREAMS:
        return f"java.util.stream.{java.name}.of({items})"
    maker = f"new java.util.{MAKERS.get(java.name, java.name)}<{item.text}>"
    given = f"java.util.Arrays.<{item.text}>asList({items})"
    if java.name == "Stack":
        return f"{maker}() {{{{ addAll({given}); }}}}"
    return f"{maker}({given}).stream()" if java.name == "Stream" else f"{maker}({given})"


def _literal(value: Any, java: JavaType) -> str:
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


def _showing(shown: Demonstration, function: Callee, call: Call) -> str:
    types = steps_of(shown.signature.types)
    steps = [list(map(_literal, step or [None], types[at])) for at, step in enumerate(call)]
    if shown.watched != RETURN_VALUE:
        places = [(s, p) for s, step in enumerate(steps) for p in range(len(step))]
        step, place = places[shown.watched]
        declared = f"{types[step][place].text} given$ = {steps[step][place]};"
        steps[step][place] = "given$"
        return f"{{ {declared} {function.call(steps)}; System.out.print(shown$(given$)); }}"
    answer = function.call(steps)
    if shown.prints or function.result == "void":
        return f"{answer};"
    if shown.terms:
        loop = f"for (var terms = items$({answer}); n++ < {shown.terms} && terms.hasNext();)"
        return f"{{ int n = 0; {loop} System.out.println(shown$(terms.next())); }}"
    as_zero = '.replace("false", "0")' if shown.false_is_zero else ""
    return f"System.out.print(shown$({answer}){as_zero});"


def _put(text: str) -> str:
    return f"System.out.print({json.dumps(text)});"


def _main(shown: Demonstration, function: Callee, owner: str) -> Iterator[str]:
    statements = list(shown.lines(partial(_showing, shown, function), _put))
    yield f"{MAIN} {{ new {owner}().calls$(); }}"
    yield from ("void calls$() throws Throwable {", *(f"  {line}" for line in statements), "}")
    yield f"{SHOWING}\n}}" if any("shown$(" in line for line in statements) else "}"


def _interfaces(types: str, result: str) -> Iterator[str]:
    steps = steps_of(types)
    for number, step in enumerate(steps):
        returns = f"Step${number + 1}" if number + 1 < len(steps) else result
        parameters = ", ".join(f"{java.text} p{place}" for place, java in enumerate(step))
        yield f"interface Step${number} {{ {returns} f({parameters}) throws Throwable; }}"


def wrap(shown: Demonstration) -> tuple[str, str]:
    if shown.mark:
        calls = (function_line(call, shown.signature.types, shown.watched) for call in shown.calls)
        return "", "\n".join([END_OF_CODE, shown.mark, *calls])
    function = Callee(*json.loads(shown.function.partition(" ")[2]))
    imports, members = split_imports(shown.code)
    owner = "Main" if "class Main" not in members else unused_name(shown.code, "Main")
    header = [f"{imports}public class {owner} {{"]
    if function.declaration:
        header += _interfaces(shown.signature.types, function.result)
    footer = [";", *_main(shown, function, owner)]
    if imports or function.split:  # which cannot follow a header
        start, end = set_aside(shown.code)
        before, after = members[: function.split], members[function.split :]
        header += [before + function.declaration + after, f";{start}"]
        footer.insert(0, end)
    elif function.declaration:
        header.append(function.declaration.strip())
    return "\n".join(header), "\n".join(footer)
