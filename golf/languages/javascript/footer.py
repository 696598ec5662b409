"""The header and footer that make a program of a JavaScript function."""

import json
import re
from dataclasses import replace

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.plan import driver_of
from golf.languages.wire import RETURN_VALUE, Call, Signature

DRIVER = driver_of("javascript")

# The driver's handles for a function that has no name: which of the entry's expressions it is.
FIRST = "(first)"
LAST = "(last)"
# What a function is given for an integer. The driver knows the word too.
NUMBERS = Signature()
BIGINTS = Signature("bigint")

MAY_PROMISE = rb"async|Promise|\bthen\b"
# Older versions of Node end a line at the first two, and UTF-8 cannot hold a lone surrogate.
NEEDS_AN_ESCAPE = "[\u2028\u2029\ud800-\udfff]"
# A link's way to write a value: text bare unless it is in a list, and a list never cut short.
SHOW = """const %(name)s=(v,inside)=>typeof v=="string"&&inside?JSON.stringify(v)
  :typeof v=="object"&&v&&v[Symbol.iterator]&&!Buffer.isBuffer(v)
  ?`[${Array.from(v,item=>%(name)s(item,true)).join(", ")}]`:String(v);"""


def _text(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(NEEDS_AN_ESCAPE, lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _buffer(data: bytes) -> str:
    contents = data.decode() if data.isascii() else list(data)
    return f"Buffer.from({json.dumps(contents)})"


NOTATION = Notation(text=_text, data=_buffer)
BIGINT_NOTATION = replace(NOTATION, integer=lambda number: f"{number}n")


def wrap(shown: Demonstration) -> tuple[str, str]:
    """Return the header and the footer that call the function, and show each answer."""
    name, header, closing = _naming(shown)
    awaiting = "await " if re.search(MAY_PROMISE, shown.code) else ""
    if shown.mark:
        statements = _replying(shown, awaiting + name)
    else:
        statements = _printing(shown, name, awaiting)
    if awaiting:
        statements = [";(async()=>{", *statements, "})()"]
    return header, "\n".join([*closing, *statements])


def _naming(shown: Demonstration) -> tuple[str, str, list[str]]:
    """Return the function's name, and the header and the lines of footer that give it that."""
    if shown.function not in (FIRST, LAST):
        return shown.function, "", []
    # Packed code may use an f that cannot be seen.
    name = unused_name(shown.code, "answer" if b"eval" in shown.code else "f")
    if shown.function == FIRST:
        return name, f"{name}=", []
    # Only eval gives the value of a last statement, and a function's text is the way to quote it.
    return name, f"{name}=eval((_=>{{", ["}).toString().slice(4,-1))"]


def _answer(shown: Demonstration, callee: str, call: Call) -> str:
    """Return an expression whose value is a call's answer. `callee` is such as "await f"."""
    notation = BIGINT_NOTATION if shown.signature == BIGINTS else NOTATION
    if shown.watched == RETURN_VALUE:
        return callee + notation.call(call)
    applied = callee + "".join(f"(...steps$[{number}])" for number in range(len(call)))
    return f"(global.steps$={notation.literal(call)},{applied},steps$.flat()[{shown.watched}])"


def _replying(shown: Demonstration, callee: str) -> list[str]:
    """Return the statements that send the answers to the judge, as a driver would."""
    output = json.dumps(str(DRIVER / "output.js"))
    values = json.dumps(str(DRIVER / "values.js"))
    return [
        f"const golf$reply=require({output}).replying({shown.mark!r});golf$reply('r')",
        f"const golf$send=v=>golf$reply('v'+require({values}).encode(v))",
        *(f"golf$send({_answer(shown, callee, call)})" for call in shown.calls),
    ]


def _printing(shown: Demonstration, name: str, awaiting: str) -> list[str]:
    """Return the statements that show the answers to the reader of a link."""
    show = unused_name(shown.code + name.encode(), "show")

    def showing(call: Call) -> str:
        answer = _answer(shown, awaiting + name, call)
        if shown.prints:
            return f"{answer};"
        if shown.terms:
            step = f"console.log({show}(term));if(!--left)break"
            return f"{{let left={shown.terms};for {awaiting}(const term of {answer}){{{step}}}}}"
        if shown.false_is_zero:
            answer += "||0"
        return f"process.stdout.write({show}({answer}));"

    # Either of these ends the entry's last statement.
    first = ";" if shown.prints else SHOW % {"name": show}
    return [first, *shown.lines(showing, lambda text: f"process.stdout.write({_text(text)});")]
