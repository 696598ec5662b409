"""Bash and AWK. Neither has a driver, so each input gets a real process."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golf import values
from golf.languages.footers import Demonstration, main_function, outline
from golf.languages.plan import DRIVERS, Job, Plan
from golf.languages.record import CODE_GOLF, Difference, Engine, Hosting, Language
from golf.languages.wire import Argument, Pattern, Signature

DEFINITION = (
    r"\bfunction\s+(\w+)|(?<![\w$=])(\w+)\s*\(\s*\)(?=\s*(?:[({\[]|for|while|until|if|case))"
)
STATUS = Signature("status")  # the function answers by its status, where most would print
TOOLS = "awk bc dc grep jq perl python python3 rev sed xargs xxd"
COREUTILS = (
    "base64 cat comm cut date expr factor fmt fold head nl od paste seq shuf sort tac tail tee tr "
    "uniq wc yes"
)
COMMAND = r"(?m)(?:^|[;|&`(]|\{ |\b(?:do|then|else|if|while|xargs|eval) )\s*(\w+)(?![\w=+*/%\[])"


def _bash_function(job: Job) -> str:
    """The function that the code defines, unless it goes on to call it."""
    text = outline(job.code)
    names = ["".join(groups) for groups in re.findall(DEFINITION, text)]
    name = main_function(names, job.interface.function)
    calls_it = re.search(rf"(?s)[;\n&|`]\s*{name}\b(?!\s*\(|.*\b(fi|done|esac)\b)", text)
    return "" if calls_it else name


def _signatures(pattern: Pattern) -> list[Signature]:
    return [Signature(), STATUS] if len(pattern) == 1 else []  # none can return another


def _bash_plan(job: Job) -> Plan:
    process, function = job.process(*job.flags, job.entry), _bash_function(job)
    return Plan(process, signatures=_signatures, rare_types=(STATUS.types,), function=function)


def _bash_plan_for_code_golf(job: Job) -> Plan:
    bash = job.interpreter.command("-s", "-")
    bash = bash.with_variables(BASH_ENV=str(DRIVERS / "code_golf.bash"))
    return Plan(replace(bash, stdin=job.code))


def _word(argument: Argument) -> str:
    if isinstance(argument, list) and not any(isinstance(item, list) for item in argument):
        return " ".join(map(_word, argument))
    if isinstance(argument, bytes):
        return argument.decode(errors="replace")
    return argument if isinstance(argument, str) else values.encode(argument)


def _bash_wrap(shown: Demonstration) -> tuple[str, str]:
    mark = shown.mark
    answer = "" if shown.prints else "$?"
    if mark:
        answer = f"'{mark}:v'{'$?' if shown.signature == STATUS else 'null'}'{mark};'"
    lines = [f"printf '{mark}:r{mark};'"] if mark else []
    for (arguments,), (before, after) in shown.captioned_calls():
        call = shlex.join([shown.function, *map(_word, arguments)])
        lines.append(f"printf %s {shlex.quote(before)}; {call}" if before else call)
        lines.append(f"printf %s {answer}{shlex.quote(after)}")
    return "", "\n".join(lines)


def _bash_needs(code: bytes, flags: Sequence[str]) -> str:
    called = re.findall(COMMAND, code.decode(errors="replace"))
    packages = ("coreutils" if name in COREUTILS.split() else name for name in called)
    return " ".join(f"+ {name}" for name in sorted({*packages} & {"coreutils", *TOOLS.split()}))


def _bash_caveats_on_ato(program: bytes, flags: Sequence[str]) -> Iterator[str]:
    if re.search(r"\b[bd]c\b", _bash_needs(program, flags)):
        yield "does not install bc or dc for Bash"


def _awk_plan(job: Job) -> Plan:
    return Plan(process=job.process(*job.flags, "-f", job.entry))


def _awk_plan_for_code_golf(job: Job) -> Plan:
    awk = job.interpreter.command("-v", "RS=\\0", os.fsdecode(job.code))
    awk = awk.with_variables(AWKPATH=".")  # the site has no library to @include from
    return Plan(awk, argument_terminator="\0")


def _awk_stop_after(code: bytes, characters: int) -> tuple[str, str]:
    """AWK cannot redirect its own output, so it starts itself again."""
    words = 'for(i=0;i in PROCINFO["argv"];i++)again=again" "PROCINFO["argv"][i]'
    again = f'system("AGAIN=1 stdbuf -o0"again"|head -c{characters};kill $PPID")'
    return f'BEGIN{{if(!ENVIRON["AGAIN"]){{{words};{again}}}}}', ""


BASH_ON_CODE_GOLF = Engine(
    CODE_GOLF,
    CODE_GOLF,
    plan=_bash_plan_for_code_golf,
    differences=(
        Difference(
            "has Bash 5.3",
            code=r"\$\{[ |]|BASH_VERS|RANDOM=",  # as in ${ command;}
            error="bad substitution",
            unless_version="5.3",
        ),
        Difference(
            "has a Bash without `select`, `time` or the escapes of prompts",
            code=r"\b(select|time)\b|@P\}",
        ),
    ),
)
BASH = Language(
    id="bash",
    name="Bash",
    aliases=("sh",),
    extensions=(".sh", ".bash"),
    commands=("bash",),
    homepage="https://www.gnu.org/software/bash/",
    example="echo $[d=21-$1-$2,d<10?52-4*d-($1>d)-($2>d)-($3>d):0]",
    ato=Hosting("bash", caveats=_bash_caveats_on_ato),
    tio=Hosting("bash", "4.4"),
    probe=("-c", 'echo "${BASH_VERSION%%(*}"; echo "$BASH"'),
    plan=_bash_plan,
    wrap=_bash_wrap,
    stop_after=lambda code, characters: (f"exec > >(head -c{characters}; kill $$)", ""),
    engines=(BASH_ON_CODE_GOLF,),
    needs=_bash_needs,
    plain_flags=r"[-+][aBCefkuvx]+",
    out_of_memory=r"(?m): x(m|re)alloc: .*cannot allocate \d+ bytes",
    reads_stdin="",  # any command may
)

# A link gives the cases as arguments, so its header writes them to a file of records.
AWK_RECORDS = (
    'BEGIN{RS="\\0";printf"">"cases";for(case_=1;case_<ARGC;)printf"%s\\0",ARGV[case_++]>"cases";'
    'close("cases");ARGV[1]="cases";ARGC=2}'
)
NEWER_AWK = Difference(
    "has GNU Awk 5.4", code=r"PROCINFO|rand\b|@load", error="not defined", unless_version="5.4"
)
AWK_ON_CODE_GOLF = Engine(
    CODE_GOLF, CODE_GOLF, AWK_RECORDS, plan=_awk_plan_for_code_golf, differences=(NEWER_AWK,)
)
AWK = Language(
    id="awk",
    name="AWK",
    aliases=("gawk",),
    extensions=(".awk",),
    commands=("gawk", "awk"),
    homepage="https://www.gnu.org/software/gawk/",
    example="{d=21-$1-$2;print(d<10)*(52-4*d-($1>d)-($2>d)-($3>d))}",
    ato=Hosting("awk"),
    tio=Hosting("awk", "4.2"),
    probe=('BEGIN{print PROCINFO["version"]}',),  # GNU's, as on both link sites
    plan=_awk_plan,
    stop_after=_awk_stop_after,
    engines=(AWK_ON_CODE_GOLF,),
    plain_flags=r"-[bcMnP]+|--(bignum|non-decimal-data|posix|traditional)",
    out_of_memory=r"fatal: .*cannot (re)?allocate \d+ bytes of memory",
)
