"""JavaScript, in Node.js."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from golf.languages import probes
from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.plan import Interpreter, Job, Plan, driver_of
from golf.languages.runtime import Runtime, Symptoms
from golf.languages.wire import RETURN_VALUE, Call, Pattern, Signature
from golf.values import INTEGERS, Scalar

DRIVER = driver_of("javascript")

# The driver's handles for a function that has no name: which of the entry's expressions it is.
FIRST, LAST = "(first)", "(last)"

NUMBERS, BIGINTS = Signature(), Signature("bigint")
NOTATION = Notation(
    text=lambda text: re.sub(  # older versions of Node end a line at U+2028
        "[\u2028\u2029\ud800-\udfff]", lambda c: json.dumps(c[0])[1:-1], Notation().text(text)
    ),
    data=lambda data: f"Buffer.from({json.dumps(data.decode()) if data.isascii() else list(data)})",
)

PROBE = """
console.log(process.versions.node + "\\n" + process.execPath)
try { console.log(/VmData:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status"))[1]) }
catch { console.log(0) }
"""
LEAST_OVERHEAD = 48 * 2**20
# The drivers do the same with these as without.
HARMLESS_FLAGS = r"--harmony[a-z_-]*|--stack[-_]size=\d+|--no[-_](warnings|deprecation)"
MAY_PROMISE = rb"async|Promise|\bthen\b"
# A link's way to write a value: text bare unless it is in a list, and a list never cut short.
SHOW = """const %(name)s=(v,inside)=>typeof v=="string"&&inside?JSON.stringify(v)
  :typeof v=="object"&&v&&v[Symbol.iterator]&&!Buffer.isBuffer(v)
  ?`[${Array.from(v,item=>%(name)s(item,true)).join(", ")}]`:String(v);"""


class JavaScript(Runtime):
    def describe(self, path: str) -> Interpreter:
        version, executable, kibibytes = probes.output_of([path, "-e", PROBE]).splitlines()
        return Interpreter(
            executable,
            version,
            probes.own_files(executable),
            # Node 24 sets half a gigabyte aside for compiled code, and the limit on data counts it.
            overhead=max(int(kibibytes) * 1024, LEAST_OVERHEAD),
        )

    def plan(self, job: Job) -> Plan:
        node = job.interpreter
        engine = job.entry.with_name("engine.cjs")
        engine.write_text(job.language.engines[job.engine].header if job.engine else "")
        preloaded = [engine, DRIVER / "output.js"] if job.is_endless else [engine]
        process = node.command(*(f"--require={file}" for file in preloaded), *job.flags, job.entry)
        harmless = [flag for flag in job.flags if re.fullmatch(HARMLESS_FLAGS, flag)]
        programs = node.command(*harmless, DRIVER / "programs.js", job.entry, engine)
        functions = node.command(*harmless, DRIVER / "functions.js", job.entry, engine)
        plan = Plan(process, (programs,), functions, _signatures, rare_types=(BIGINTS.types,))
        if len(harmless) == len(job.flags):
            return plan
        only_defining = functions.with_variables(GOLF_ONLY_DEFINE="1")
        return replace(plan, program_drivers=(), function_driver=only_defining)

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        name, header, closing = _naming(shown)
        awaiting = "await " if re.search(MAY_PROMISE, shown.code) else ""
        lines = _statements(shown, name, awaiting)
        if awaiting:
            lines = [";(async()=>{", *lines, "})()"]
        return header, "\n".join([*closing, *lines])

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        missing = re.search(r"ReferenceError: (\w) is not defined", symptoms.message)
        if missing and re.search(rf"=>.*\b{missing[1]}[(`]".encode(), symptoms.code, re.DOTALL):
            name = missing[1]
            yield f"a function that calls itself needs its name, which counts: begin with {name}="


def _signatures(pattern: Pattern) -> Sequence[Signature]:
    has_integers = any(kind in (*INTEGERS, Scalar.MIXED) for kind, _ in chain(*pattern))
    return (NUMBERS, BIGINTS) if has_integers else (NUMBERS,)


def _naming(shown: Demonstration) -> tuple[str, str, list[str]]:
    """The function's name, and the header and lines of footer that give it that name."""
    if shown.function not in (FIRST, LAST):
        return shown.function, "", []
    # Packed code may use an f that cannot be seen.
    name = unused_name(shown.code, "answer" if b"eval" in shown.code else "f")
    if shown.function == FIRST:
        return name, f"{name}=", []
    # Only eval gives the value of a last statement, and a function's text is the way to quote it.
    return name, f"{name}=eval((_=>{{", ["}).toString().slice(4,-1))"]


def _answer(shown: Demonstration, name: str, call: Call) -> str:
    """An expression that makes the call, and has its answer as its value."""
    notation = replace(NOTATION, integer="{}n".format) if shown.signature == BIGINTS else NOTATION
    if shown.watched == RETURN_VALUE:
        return name + notation.call(call)
    applied = name + "".join(f"(...steps$[{number}])" for number in range(len(call)))
    return f"(global.steps$={notation.literal(call)},{applied},steps$.flat()[{shown.watched}])"


def _put(text: str) -> str:
    return f"process.stdout.write({NOTATION.text(text)});"


def _statements(shown: Demonstration, name: str, awaiting: str) -> list[str]:
    answer = partial(_answer, shown, awaiting + name)
    if shown.mark:
        output, values = (json.dumps(str(DRIVER / file)) for file in ("output.js", "values.js"))
        return [
            f"const golf$reply=require({output}).replying({shown.mark!r});golf$reply('r')",
            f"const golf$send=v=>golf$reply('v'+require({values}).encode(v))",
            *(f"golf$send({answer(call)})" for call in shown.calls),
        ]
    show = unused_name(shown.code + name.encode(), "show")
    lines = [SHOW % {"name": show}]
    if shown.prints:
        lines, showing = [";"], "%s;"
    elif shown.terms:
        step = f"console.log({show}(term));if(!--left)break"
        showing = f"{{let left={shown.terms};for {awaiting}(const term of %s){{{step}}}}}"
    else:
        showing = f"process.stdout.write({show}(%s{'||0' if shown.false_is_zero else ''}));"
    return [*lines, *shown.lines(lambda call: showing % answer(call), _put)]
