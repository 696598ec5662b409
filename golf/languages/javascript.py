"""JavaScript, in Node.js."""

import json
import re
from dataclasses import replace

from golf.languages import discovery, literals
from golf.languages.record import DRIVERS, Demonstration, Interpreter, Job, Language, Plan

PROBE = ("-p", "process.versions.node+'\\n'+process.execPath")
READS_INPUT = rb"\b(stdin|argv)\b|readFileSync\s*[(`]\s*0"
MAY_BE_A_PROGRAM = rb"\b(console|process|require)\b"


def _describe(path: str) -> Interpreter:
    # Node refuses to start if OpenSSL's settings exist and cannot be read.
    environment = {"OPENSSL_CONF": "/dev/null"}
    return replace(discovery.probed(path, PROBE), environment=environment, overhead=96 * 2**20)


def _plan(job: Job) -> Plan:
    node = job.interpreter
    driver = node.command(*job.flags, DRIVERS / "driver.js", job.entry)
    reads_input = re.search(READS_INPUT, job.code)
    is_program = reads_input or re.search(MAY_BE_A_PROGRAM, job.code)
    return Plan(
        process=node.command(*job.flags, job.entry) if is_program else None,
        program_drivers=() if job.flags else (driver,),
        function_driver=None if reads_input else driver,
    )


def _wrap(shown: Demonstration) -> tuple[str, str]:
    header, name, lines = "", shown.function, []
    if name == "final":
        name = literals.unused_name(shown.code)
        # A header can name the function only if the whole entry is that one expression.
        if re.match(rb"([\w$]+=)?([\w$]+|\([^()]*\))=>|function\b", shown.code) and not re.search(
            rb"[;,\n]\s*([\w$]+=)?([\w$]+|\([^()]*\))=>", shown.code
        ):
            header = f"{name}="
        else:
            lines.append(f";{name}=eval({json.dumps(shown.code.decode(errors='replace'))})")
    calls = (name + literals.written(call, 'Buffer.from("{}")') for call in shown.calls)
    # ||0 shows false as the 0 that it counts for.
    printed = (c if shown.prints else f"console.log({c}||0)" for c in calls)
    return header, "\n".join([*lines, *printed])


JAVASCRIPT = Language(
    id="javascript",
    name="JavaScript",
    extensions=(".js",),
    commands=("node", "nodejs"),
    homepage="https://nodejs.org/",
    example="[,,a,b,c]=process.argv;d=21-a-b;console.log(d<10?52-4*d-(a>d)-(b>d)-(c>d):0)",
    ato="node",
    tio="javascript-node",
    describe=_describe,
    plan=_plan,
    wrap=_wrap,
    comment=b"//",
    start_seconds=0.3,
)
