"""Rust. A function declares its types. A closure need not, so the compiler is asked which it takes.

A closure's signature is its parameters' types. A bar and its result's type follow, unless the
compiler can infer that: `i64,&str|String`.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path

from golf.languages import probes, templates
from golf.languages.commands import output_of_build
from golf.languages.footers import Demonstration, outline, split_at_commas
from golf.languages.plan import Interpreter, Job, Signatures
from golf.languages.runtime import TemplateRuntime
from golf.languages.wire import Pattern, Signature
from golf.values import Scalar, Type

# These are looked for in an outline, where all that is within round brackets is blank.
# A closure may follow items, such as `use std::iter::*;`.
CLOSURE = r"(?:\A|[;}])\s*(?:move\s*)?\|(?P<parameters>[^|]*)\|"
FUNCTION = r"\bfn\s+{name}\b[^(]*\((?P<parameters>\s*)\)"
LIFETIME_MARK = rb"(?<=[&<,])'(?=\w+\b(?!'))"  # the apostrophe in &'a, but not that in &'a'

# Answers with what the function has left in the argument at this position, if that is asked for.
WATCHING = "if golf_watched == {0} {{ return Some(golf::kept(golf_kept{0}?)) }}"

INTEGER_TYPES = ("i64", "usize", "u64", "u32", "i32", "u8")  # likeliest first
TEXT_TYPES = ("&str", "String")
VECTOR = "Vec<{}>"
LIST_TYPES = (VECTOR, "&[{}]", "&mut Vec<{}>")
SCALAR_TYPES = {
    Scalar.BIG: "i128",
    Scalar.FLOAT: "f64",
    Scalar.BOOL: "bool",
    Scalar.CHAR: "char",
    Scalar.BYTES: "&[u8]",
}


class Rust(TemplateRuntime):
    def describe(self, path: str) -> Interpreter:
        """rustup's `rustc` only stands for the real one, which lies in its toolchain's folder."""
        toolchain = Path(probes.output_of([path, "--print", "sysroot"]).strip())
        real = toolchain / "bin/rustc"
        return probes.probed(str(real) if real.exists() else path, ["--version"])

    def function_in(self, job: Job) -> str:
        top_level = _outline(job.code)
        definitions = list(re.finditer(r"\bfn\s+(\w+)", top_level))
        # The template puts all the code in a block whose value is the closure, so it starts at 0.
        start = 0 if re.search(CLOSURE, top_level) else None
        return templates.function_among(
            job.code.decode("latin-1"), definitions, start, job.interface.function
        )

    def signatures_of(self, job: Job, function: str) -> Signatures:
        parameters = _parameters(job.code, function)
        compiling = cache(lambda candidates: _compiling(job, candidates))

        def signatures(pattern: Pattern) -> list[Signature]:
            given, *later_steps = pattern
            if later_steps or len(given) != len(parameters):
                return []
            if not templates.is_nameless(function):
                return [Signature()]
            candidates = _candidates(parameters, given, job.interface.answer())
            # If none compiles, the first is kept for its error.
            return list(map(Signature, compiling(candidates) or candidates[:1]))

        return signatures

    def gaps(self, shown: Demonstration) -> dict[str, object]:
        parameters = _parameters(shown.code, shown.function)
        types = split_at_commas(shown.signature.types.partition("|")[0]) or parameters
        arguments = []
        watching = []
        for place, written in enumerate(types):
            argument = f"golf::Given::of(&golf_given[{place}])?"
            if "&mut" in written:
                argument = f"golf::lent({argument}, &mut golf_kept{place})"
                watching.append(place)
            arguments.append(argument)
        return {
            "count": len(parameters),
            "arguments": ", ".join(arguments),
            "keeping": " ".join(f"let mut golf_kept{place} = None;" for place in watching),
            "watching": " ".join(map(WATCHING.format, watching)),
            "type": _pointer_type(shown.signature.types),
        }


def _outline(code: bytes) -> str:
    """Return the code's top level. The apostrophe of a lifetime opens no quote."""
    return outline(re.sub(LIFETIME_MARK, b" ", code))


def _parameters(code: bytes, function: str) -> list[str]:
    """Return each parameter as it is written, with its type if it has one."""
    is_a_closure = templates.is_nameless(function)
    found = re.search(CLOSURE if is_a_closure else FUNCTION.format(name=function), _outline(code))
    if not found:
        return []
    start, end = found.span("parameters")
    return split_at_commas(code[start:end].decode(errors="replace"))


def _candidates(parameters: Sequence[str], given: Sequence[Type], answer: Type) -> tuple[str, ...]:
    """Return the signatures that a closure may have been written for, likeliest first."""
    found: list[str] = []
    for integer, text, holder in product(INTEGER_TYPES, TEXT_TYPES, LIST_TYPES):
        types = [
            parameter.partition(":")[2].strip() or _written(argument, integer, text, holder)
            for parameter, argument in zip(parameters, given, strict=True)
        ]
        # A closure that ends in `sum()` or `collect()` has to be told what to make.
        answers_type = _written(answer, integer, "String", VECTOR)
        found += (",".join(types) + result for result in ("", f"|{answers_type}", "|Vec<_>"))
    return tuple(dict.fromkeys(found))


def _written(given: Type, integer: str, text: str, holder: str) -> str:
    """Return the type in Rust, given which types are to stand for integers, texts and lists."""
    written = text if given.scalar == Scalar.STR else SCALAR_TYPES.get(given.scalar, integer)
    for level in range(given.depth, 0, -1):
        is_inner = level > 1 and "&mut" in holder  # only the outermost list is lent
        written = (VECTOR if is_inner else holder).format(written)
    return written


def _pointer_type(signature: str) -> str:
    """Return `fn(i64) -> _` for `i64`. References are 'static, so that a result may borrow one."""
    parameters, _, result = re.sub("&(?!')", "&'static ", signature).partition("|")
    return f"fn({parameters}) -> {result or '_'}"


def _compiling(job: Job, candidates: Sequence[str]) -> list[str]:
    """Return the signatures under which the closure compiles. One run of rustc tries them all."""
    code = job.code.decode(errors="replace")
    source = job.entry.with_name("candidates.rs")
    trials = [_trial(code, number, signature) for number, signature in enumerate(candidates)]
    source.write_text("".join(trials))
    checking = ("--crate-type=lib", "--emit=metadata", "--error-format=short", "--cap-lints=allow")
    rustc = job.interpreter.command(*checking, *job.flags, source, "--out-dir", source.parent)
    report = output_of_build(job, rustc)
    # A type error has a number, as in error[E0308]. Any other stops rustc from trying them all.
    if re.search(r"error: (?!aborting)", report):
        return []
    faulty_lines = re.findall(r"(?m)^\S*candidates\.rs:(\d+):\d+: error", report)
    lines_in_a_trial = trials[0].count("\n")
    faulty = {(int(line) - 1) // lines_in_a_trial for line in faulty_lines}
    return [each for number, each in enumerate(candidates) if number not in faulty]


def _trial(code: str, number: int, signature: str) -> str:
    """Return a function that compiles only if the closure can have this signature."""
    return f"fn trial{number}() {{ let _: {_pointer_type(signature)} = {{ {code}\n}}; }}\n"
