"""JavaScript, in Node.js."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from golf.languages import discovery
from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.plan import DRIVERS, Interpreter, Job, Plan
from golf.languages.record import CODE_GOLF, Difference, Engine, Hosting, Language, Symptoms
from golf.languages.wire import RETURN_VALUE, Call, Pattern, Signature
from golf.values import INTEGERS, Scalar

HOME = DRIVERS / "javascript"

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
HEAP_SLACK = 48 * 2**20
SYNTAX_FLAGS = r"--harmony[a-z_-]*"
# The drivers do the same with these as without.
HARMLESS_FLAGS = rf"{SYNTAX_FLAGS}|--stack[-_]size=\d+|--no[-_](warnings|deprecation)"
MAY_PROMISE = rb"async|Promise|\bthen\b"
# A link's way to write a value: text bare unless it is in a list, and a list never cut short.
SHOW = """const %(name)s=(v,inside)=>typeof v=="string"&&inside?JSON.stringify(v)
  :typeof v=="object"&&v&&v[Symbol.iterator]&&!Buffer.isBuffer(v)
  ?`[${Array.from(v,item=>%(name)s(item,true)).join(", ")}]`:String(v);"""
TIO_RELATIVES = {
    "javascript-v8": "V8's shell",
    "javascript-spidermonkey": "SpiderMonkey",
    "javascript-babel-node": "Babel",
}


UNPACKING = "escape|Buffer|fromC|atob|replace|split"
READS_STDIN = r"require|process|import|prompt|readline|eval|Function|constructor"


def _engine(id: str, name: str, reader: str, writers: dict[str, str]) -> Engine:
    """`reader` gives the next line of stdin, and is lazy so that a function never touches it."""
    header = (
        f"{{let lines;{reader}=_=>"
        '(lines=lines||require("fs").readFileSync(0,"utf8").match(/[^\\n]*\\n|[^\\n]+/g)||[])'
        '.length?lines.shift().replace("\\n",""):null}'
    )
    for writer, text in writers.items():
        header += f"\n{writer}=(...a)=>void process.stdout.write({text});"
    names = "|".join([reader, *writers])
    # A property or a module of that name is Node's own, and a name that is assigned is the entry's.
    named_by = rf"""(?<![\w$])(?<![^.]\.)({names})\b(?!['"]|\s*=[^=])"""
    hidden_by = rf"(?s)\A(?=.*(eval|Function))(?=.*({UNPACKING}|{names}))"
    return Engine(id, name, header, named_by=named_by, hidden_by=hidden_by)


JOINED = 'a.map(String).join(" ")'
WRITERS = {"print": rf'{JOINED}+"\n"', "write": JOINED, "putstr": "String(a[0])"}
SHELL = _engine("shell", "V8 or SpiderMonkey", "readline", WRITERS)


def _plan_for_code_golf(job: Job) -> Plan:
    return Plan(replace(job.interpreter.command(HOME / "code_golf.js"), stdin=job.code))


V8_SHELL = Difference(
    "has the shell of V8 15, and not Node",
    code=r"\b(this|globalThis|catch|Intl|toLocale\w*|setTimeout|async|await|Promise)\b",
    error=r"SyntaxError|is not a function|is not a constructor|\w{3} is not defined|call stack",
)
ON_CODE_GOLF = Engine(
    CODE_GOLF,
    CODE_GOLF,
    header=f"arguments=process.argv.slice(2);{SHELL.header}",
    plan=_plan_for_code_golf,
    differences=(V8_SHELL,),
)
ENGINES = (
    _engine("browser", "a browser", "prompt", {"alert": r'(a.length?String(a[0]):"")+"\n"'}),
    SHELL,
    ON_CODE_GOLF,
)


def _describe(path: str) -> Interpreter:
    version, executable, kibibytes = discovery.output_of([path, "-e", PROBE]).splitlines()
    return Interpreter(
        executable,
        version,
        discovery.own_files(executable),
        # Node refuses to start if OpenSSL's settings exist and cannot be read.
        environment={"OPENSSL_CONF": "/dev/null"},
        # Node 24 sets half a gigabyte aside for compiled code, and the limit on data counts it.
        overhead=max(int(kibibytes) * 1024, HEAP_SLACK) + HEAP_SLACK,
    )


def _signatures(pattern: Pattern) -> Sequence[Signature]:
    has_integers = any(kind in (*INTEGERS, Scalar.MIXED) for kind, _ in chain(*pattern))
    return (NUMBERS, BIGINTS) if has_integers else (NUMBERS,)


def _plan(job: Job) -> Plan:
    node = job.interpreter
    engine = job.entry.with_name("engine.cjs")
    engine.write_text("".join(each.header for each in ENGINES if each.id == job.engine))
    preloaded = [engine, HOME / "output.js"] if job.is_endless else [engine]
    process = node.command(*(f"--require={file}" for file in preloaded), *job.flags, job.entry)
    harmless = [flag for flag in job.flags if re.fullmatch(HARMLESS_FLAGS, flag)]
    programs = node.command(*harmless, HOME / "programs.js", job.entry, engine)
    functions = node.command(*harmless, HOME / "functions.js", job.entry, engine)
    plan = Plan(process, (programs,), functions, _signatures, rare_types=(BIGINTS.types,))
    if len(harmless) == len(job.flags):
        return plan
    only_defining = functions.with_variables(GOLF_ONLY_DEFINE="1")
    return replace(plan, program_drivers=(), function_driver=only_defining)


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
        output, values = (json.dumps(str(HOME / file)) for file in ("output.js", "values.js"))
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


def _wrap(shown: Demonstration) -> tuple[str, str]:
    name, header, closing = _naming(shown)
    awaiting = "await " if re.search(MAY_PROMISE, shown.code) else ""
    lines = _statements(shown, name, awaiting)
    if awaiting:
        lines = [";(async()=>{", *lines, "})()"]
    return header, "\n".join([*closing, *lines])


def _stop_after(code: bytes, characters: int) -> tuple[str, str]:
    write = 'require("fs").writeSync(1,t.slice(0,left));(left-=t.length)>0||process.exit()'
    return f"{{let left={characters};process.stdout.write=t=>{{{write}}}}}", ""


def _hints(symptoms: Symptoms) -> Iterator[str]:
    missing = re.search(r"ReferenceError: (\w) is not defined", symptoms.message)
    if missing and re.search(rf"=>.*\b{missing[1]}[(`]".encode(), symptoms.code, re.DOTALL):
        yield f"a function that calls itself needs its name, which counts: begin with {missing[1]}="


JAVASCRIPT = Language(
    id="javascript",
    name="JavaScript",
    aliases=("js", "node"),
    extensions=(".js",),
    commands=("node", "nodejs"),
    homepage="https://nodejs.org/",
    example="[,,a,b,c]=process.argv;d=21-a-b;console.log(d<10?52-4*d-(a>d)-(b>d)-(c>d):0)",
    ato=Hosting("node", "18", {"deno": "Deno"}),
    tio=Hosting("javascript-node", "11", TIO_RELATIVES),
    stop_after=_stop_after,
    describe=_describe,
    plan=_plan,
    wrap=_wrap,
    notation=replace(NOTATION, infinity="Infinity"),
    engines=ENGINES,
    hints=_hints,
    plain_flags=rf"{SYNTAX_FLAGS}|--no[-_](warnings|deprecation)",
    out_of_memory=(
        r"(?m)^(FATAL ERROR: .*Allocation failed|# Fatal .*(OOM|out of memory)"
        r"|RangeError: (Array buffer allocation failed|Failed to allocate memory)$"
        r"|  what\(\):  std::bad_alloc)"
    ),
    is_truthy=lambda value: isinstance(value, list) or (bool(value) and value == value),  # not NaN
    comment=b"//",
    reads_stdin=READS_STDIN,
    start_seconds=0.3,
)
