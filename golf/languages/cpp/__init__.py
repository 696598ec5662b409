"""C++: lambdas, functions and macros. A parameter that is `auto` gets its type from the cases.

A signature lists the parameters. One with a type of its own is copied from the entry, name and all,
and for one that is `auto` there is just the chosen type. After a bar comes any further parameter
that gets the answer. So `[](auto s,int n,int&r)` may have `std::string,int n|int&r`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from golf.languages import templates
from golf.languages.c import described_gcc
from golf.languages.footers import Demonstration, outline, split_at_commas
from golf.languages.language import Words
from golf.languages.plan import Interpreter, Job, Signatures
from golf.languages.runtime import TemplateRuntime
from golf.languages.wire import Pattern, Signature
from golf.values import Scalar, Type

# These are looked for in an outline, where all that is within round brackets is blank.
CAPTURES = r"\[[\w&=, ]*\]\s*(?:<[^<>]*>\s*)?"
PARAMETERS = r"\((?P<parameters>\s*)\)"
LAMBDA = rf"(?m)(?:^|[;}}])\s*(?P<function>{CAPTURES})(?:{PARAMETERS})?"
DEFINITIONS = (
    rf"(?<!define )\b(?P<name>\w+)\s*{PARAMETERS}\s*(?:->[^{{;]*)?\{{",  # f(int n){
    rf"(?P<name>\w+)\s*=\s*{CAPTURES}{PARAMETERS}",  # f=[](int n)
    rf"#\s*define\s+(?P<name>\w+){PARAMETERS}",  # #define f(n)
)
TEMPLATE_PARAMETER = r"\b(?:class|typename)\s+(\w+)\s*[,>]"

SCALAR_TYPES = {
    Scalar.INT: "int",
    Scalar.LONG: "long",
    Scalar.FLOAT: "double",
    Scalar.BOOL: "bool",
    Scalar.CHAR: "char",
    Scalar.STR: "std::string",
}


class Cpp(TemplateRuntime):
    def describe(self, path: str) -> Interpreter:
        return described_gcc(path)

    def function_in(self, job: Job) -> str:
        definitions = _definitions(job.code)
        nameless = re.search(LAMBDA, outline(job.code))
        start = nameless.start("function") if nameless else None
        return templates.function_among(
            job.code.decode("latin-1"), definitions, start, job.interface.function
        )

    def signatures_of(self, job: Job, function: str) -> Signatures:
        parameters = _parameters(job.code, function)
        required = [parameter for parameter in parameters if "=" not in parameter]
        references = [place for place, parameter in enumerate(parameters) if "&" in parameter]

        def signatures(pattern: Pattern) -> list[Signature]:
            given, *later_steps = pattern
            # The judge calls a reference that gets the answer an out-pointer, as in C.
            has_out_pointer = len(given) + 1 == len(required) and len(given) in references
            wanted = [*given, job.interface.answer()] if has_out_pointer else given
            takes_so_many = len(required) <= len(wanted) <= len(parameters)
            if later_steps or not takes_so_many:
                return []
            return [
                Signature(_written(types, len(given)), has_out_pointer, tuple(references))
                for types in dict.fromkeys(_typings(wanted, parameters, job.code))
            ]

        return signatures

    def gaps(self, shown: Demonstration) -> dict[str, object]:
        parameters = _parameters(shown.code, shown.function)
        given_types, _, answers_type = shown.signature.types.partition("|")
        types = split_at_commas(f"{given_types},{answers_type}")
        names = [f"argument{place}" for place in range(len(types))]
        given = names[:-1] if answers_type else names
        callee = templates.name_of(shown.function, shown.code)
        is_a_macro = re.search(rf"#\s*define\s+{callee}\(", outline(shown.code))
        call = f"{callee}({', '.join(names)})"
        declarations = map(_declaration, names, types, parameters)
        readings = (f"  read({name});" for name in given)
        watching = (
            f"  if (watched == {place}) return json({name});" for place, name in enumerate(names)
        )
        return {
            # A macro may be a statement. A function must not be taken for one of the template's.
            "call": f"({{ {call}; }})" if is_a_macro else f"::{call}",
            "declarations": "\n".join(chain(declarations, readings)),
            "watching": "\n".join(watching),
        }


def _definitions(code: bytes) -> list[re.Match[str]]:
    """Return the functions, named lambdas and macros at the top level, in order."""
    top_level = outline(code)
    found = chain(*(re.finditer(pattern, top_level) for pattern in DEFINITIONS))
    return sorted(found, key=lambda definition: definition.start())


def _parameters(code: bytes, function: str) -> list[str]:
    """Return each parameter as it is written, with its type."""
    if templates.is_nameless(function):
        found = next(re.finditer(LAMBDA, outline(code)))
    else:
        found = [each for each in _definitions(code) if each["name"] == function][-1]
    if found["parameters"] is None:  # a lambda may leave out its brackets
        return []
    start, end = found.span("parameters")
    parameters = split_at_commas(code[start:end].decode(errors="replace"))
    if found[0].startswith("#"):  # a macro's have no types, and it can assign to them
        return [f"auto& {name}" for name in parameters]
    return [] if parameters == ["void"] else parameters


def _is_generic(parameter: str, code: bytes) -> bool:
    """Return whether the parameter's type is left to the call, as `auto` or a template's is."""
    generic = {"auto", *re.findall(TEMPLATE_PARAMETER, code.decode(errors="replace"))}
    return not generic.isdisjoint(re.findall(r"\w+", _without_default(parameter)))


def _typings(given: Sequence[Type], parameters: Sequence[str], code: bytes) -> Iterator[Words]:
    """Yield the types for these arguments: with containers, and then with pointers."""
    for write in (_as_container, _as_pointer):
        types = []
        for argument, parameter in zip(given, parameters, strict=False):
            if not _is_generic(parameter, code):
                types.append(_without_default(parameter))
            elif argument.scalar in SCALAR_TYPES:
                types.append(write(argument))
            else:
                return
        yield tuple(types)


def _written(types: Words, given_count: int) -> str:
    """Return a signature's `types`. Any past the first `given_count` gets the answer."""
    return "|".join([",".join(types[:given_count]), *types[given_count:]])


def _without_default(parameter: str) -> str:
    return parameter.partition("=")[0]


def _as_container(given: Type) -> str:
    return "std::vector<" * given.depth + SCALAR_TYPES[given.scalar] + ">" * given.depth


def _as_pointer(given: Type) -> str:
    item = "char*" if given.scalar == Scalar.STR else SCALAR_TYPES[given.scalar]
    return item + "*" * given.depth


def _declaration(name: str, written_type: str, parameter: str) -> str:
    """Return the declaration of an argument's variable.

    The type may be a whole parameter, such as `int&r`. The template's `type_of` makes that `int`.
    """
    if written_type == _without_default(parameter):
        written_type = f"decltype(type_of((void (*)({written_type})) 0))"
    return f"  {written_type} {name}{{}};"
