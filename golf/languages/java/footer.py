"""The class around a Java function in its link, with a `main` that calls it.

The names that it adds end in `$`, to keep clear of the entry's.
"""

import json
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from golf.languages.footers import Demonstration, unused_name
from golf.languages.java import constants
from golf.languages.java.parameters import steps_of
from golf.languages.java.source import set_aside, split_imports
from golf.languages.wire import RETURN_VALUE, Call, function_line

MAIN = "public static void main(String[] arguments) throws Throwable"
# The judge's calls follow this line as data, so that the driver's classes serve for any calls.
END_OF_CODE = "// The calls that golf makes:"
# shown$ writes any answer as text. items$ gives the items of any sort of list, or else null.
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


class Callee(NamedTuple):
    """How a function is declared in a class and called from there, as Outline.java has found.

    For `n->n+1`, the declaration is `Step$0 entry$ =`, and a call is `entry$.f(40)`.
    """

    split: int  # the place in the code at which the declaration goes
    declaration: str  # of a variable to hold a bare lambda, or else empty
    target: str  # the method or the variable that is called
    application: str  # goes before each list of arguments, as in `.apply`
    result: str  # the type that a call returns: "Object" or "void"

    @property
    def handle(self) -> str:
        name = self.target.rpartition(".")[2]
        return f"{name} {json.dumps(self)}"

    @staticmethod
    def from_handle(handle: str) -> "Callee":
        _, _, fields = handle.partition(" ")
        return Callee(*json.loads(fields))

    def call(self, steps: list[list[str]]) -> str:
        """Return the expression that calls it with each list of arguments in turn."""
        return self.target + "".join(f"{self.application}({', '.join(step)})" for step in steps)


def wrap(shown: Demonstration) -> tuple[str, str]:
    """Return the header and the footer. The judge's footer is only data, for Calls.java to read."""
    if shown.mark:
        calls = (function_line(call, shown.signature.types, shown.watched) for call in shown.calls)
        return "", "\n".join([END_OF_CODE, shown.mark, *calls])
    function = Callee.from_handle(shown.function)
    imports, members = split_imports(shown.code)
    owner = unused_name(shown.code, "Main") if "class Main" in members else "Main"
    header = [f"{imports}public class {owner} {{"]
    if function.declaration:
        header += _interfaces(shown.signature.types, function.result)
    footer = [";", *_rest_of_class(shown, function, owner)]
    if imports or function.split:
        # Such code cannot follow a header as it is, so the header has a copy that can.
        copy = members[: function.split] + function.declaration + members[function.split :]
        opening, closing = set_aside(shown.code)
        header += [copy, f";{opening}"]
        footer.insert(0, closing)
    elif function.declaration:
        header.append(function.declaration.strip())
    return "\n".join(header), "\n".join(footer)


def _interfaces(types: str, result: str) -> Iterator[str]:
    """Yield the types of a bare lambda: one for each list of parameters, which returns the next."""
    steps = steps_of(types)
    for number, step in enumerate(steps):
        returns = f"Step${number + 1}" if number + 1 < len(steps) else result
        parameters = ", ".join(f"{java.text} p{place}" for place, java in enumerate(step))
        yield f"interface Step${number} {{ {returns} f({parameters}) throws Throwable; }}"


def _rest_of_class(shown: Demonstration, function: Callee, owner: str) -> Iterator[str]:
    """Yield the lines that follow the function: the calls of it, and the class's last brace."""
    statements = list(shown.lines(partial(_showing, shown, function), _caption))
    yield f"{MAIN} {{ new {owner}().calls$(); }}"
    yield "void calls$() throws Throwable {"
    for statement in statements:
        yield f"  {statement}"
    yield "}"
    if any("shown$(" in statement for statement in statements):
        yield SHOWING
    yield "}"


def _showing(shown: Demonstration, function: Callee, call: Call) -> str:
    """Return the statement that makes a call and prints its answer."""
    if shown.watched != RETURN_VALUE:
        return _showing_argument(shown, function, call)
    answer = function.call(_arguments(call, shown.signature.types))
    if shown.prints or function.result == "void":
        return f"{answer};"
    if shown.terms:
        loop = f"for (var terms = items$({answer}); n++ < {shown.terms} && terms.hasNext();)"
        return f"{{ int n = 0; {loop} System.out.println(shown$(terms.next())); }}"
    as_zero = '.replace("false", "0")' if shown.false_is_zero else ""
    return f"System.out.print(shown$({answer}){as_zero});"


def _showing_argument(shown: Demonstration, function: Callee, call: Call) -> str:
    """Return a block that keeps the watched argument in a variable, and prints it afterwards."""
    types = steps_of(shown.signature.types)
    steps = _arguments(call, shown.signature.types)
    step = 0
    place = shown.watched
    while place >= len(steps[step]):
        place -= len(steps[step])
        step += 1
    declaration = f"{types[step][place].text} given$ = {steps[step][place]};"
    steps[step][place] = "given$"
    return f"{{ {declaration} {function.call(steps)}; System.out.print(shown$(given$)); }}"


def _arguments(call: Call, types: str) -> list[list[str]]:
    """Return the arguments of each step as Java. Any unused parameter gets null."""
    steps = []
    for values, step_types in zip(call, steps_of(types), strict=True):
        steps.append(list(map(constants.written, values or [None], step_types)))
    return steps


def _caption(text: str) -> str:
    return f"System.out.print({constants.string(text)});"
