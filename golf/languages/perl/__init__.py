"""Perl 5."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.language import Words
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.runtime import Runtime, SpeltOut, Symptoms
from golf.languages.wire import RETURN_VALUE, Call, Signature
from golf.values import Scalar, Type
from golf.verdict import Verdict

DRIVER = driver_of("perl")

SWITCHES = r"(?:[anpgwWX]|[0l][0-7]{0,3})*"
LOOP_FLAG = rf"-{SWITCHES}[anpF].*"
CODE_FLAG = rf"(?:^|\s)-{SWITCHES}[eE](?:\s|$)"

# These only ever choose the slower way. The last is the ee of a substitution.
RUNS_UNSEEN_CODE = rb"eval|require|\bdo\b(?!\s*\{)|\(\?\??\{|\b[gimsxr]*e[gimsxr]*e[egimsxr]*\b"
MAKES_A_SUB = rb"sub|\\\s*&|" + RUNS_UNSEEN_CODE
ENDS_EARLY = rb"\b__(?:END|DATA)__\b"

FINAL = "(final)"  # the handle of a nameless sub. Any other ends with what follows & in a call.
SCALAR_CONTEXT, LIST_CONTEXT = Signature(), Signature("list")  # the driver knows the word too


class Perl(Runtime):
    def plan(self, job: Job) -> Plan:
        perl, flags = job.interpreter, job.flags
        process = perl.command(*flags, job.entry)
        if job.is_endless:  # setting $| would spoil an entry that uses it as a toggle
            process = process.with_variables(PERLIO=":unix")
        # With no input, a loop over the input would never reach a link's calls.
        if _loops(job.code, flags) or not re.search(MAKES_A_SUB, job.code):
            return Plan(process)
        driver = perl.command(f"-I{DRIVER}", *flags, DRIVER / "driver.pl", job.entry)
        return Plan(process, (), driver, lambda pattern: _contexts(job.interface.answer()))

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        is_named = shown.function != FINAL
        function = shown.function.split()[-1] if is_named else f"${unused_name(shown.code)}"
        statements = _statements(shown, function)
        if re.search(ENDS_EARLY, shown.code):  # so Perl would never read a footer
            naming = [] if is_named else [f"{function} ="]
            return "\n".join(["END {", *statements, "}", *naming]), ""
        if is_named:
            return "", "\n".join([";", *statements])
        # The calls come inside the block, so that a pragma such as bigint covers their arguments.
        calls = unused_name(shown.code, "calls")
        footer = [f";sub {calls} {{ my {function} = pop;", *statements, "}});"]
        return f"{calls}(scalar do {{", "\n".join(footer)

    def spelt_out(self, flags: Words) -> SpeltOut:
        """The loops are those that perlrun gives."""
        simple = [flag for flag in flags if re.fullmatch("-[anpl]+", flag)]
        switches = "".join(simple)
        header = "$\\ = $/;" if "l" in switches else ""
        footer = ""
        if re.search("[anp]", switches):
            header += "LINE: while (<>) {"
            header += "chomp;" if "l" in switches else ""
            header += "our @F = split;" if "a" in switches else ""
            footer = ";} continue { print }" if "p" in switches else ";}"
        return SpeltOut(header, footer, tuple(flag for flag in flags if flag not in simple))

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        code, flags = symptoms.code, symptoms.flags
        is_like_a_loop = symptoms.verdict == Verdict.INVALID or re.search(rb"\}\s*\{", code)
        lacks_say = re.search(rb"\bsay\b", code) and not re.search(rb"\buse\b", code)
        if re.search(CODE_FLAG, flags):
            yield "leave -e and -E out of --flags, as the entry is a file; -M5.010 gives say"
        elif lacks_say and "-M" not in flags:
            yield "say needs --flags=-M5.010"
        elif is_like_a_loop and not _loops(code, flags.split()):
            yield "if it is written for -p, give --flags=-p"


def _loops(code: bytes, flags: Iterable[str]) -> bool:
    """Whether Perl runs it once for each line. Flags count on a #! line too."""
    shebang = re.match(rb"#!.*?perl\S*(.*)", code)
    written = shebang[1].decode(errors="replace").split() if shebang else []
    return any(re.fullmatch(LOOP_FLAG, flag) for flag in [*flags, *written])


def _contexts(answer: Type) -> list[Signature]:
    """The contexts to call a sub in, the likelier first."""
    if answer == Type(Scalar.BOOL):
        return [SCALAR_CONTEXT]  # as a condition is
    return [LIST_CONTEXT, SCALAR_CONTEXT] if answer.depth else [SCALAR_CONTEXT, LIST_CONTEXT]


def _text(text: str) -> str:
    text = re.sub(r'["\\$@]', r"\\\g<0>", text).replace("\n", r"\n")
    return '"' + re.sub(r"[^ -~]", lambda found: f"\\N{{U+{ord(found[0]):X}}}", text) + '"'


NOTATION = Notation(
    text=_text,
    data=lambda data: f"pack('C*', {', '.join(map(str, data))})",
    # Digits that would lose some of their value as a number are given as text.
    integer=lambda number: str(number) if -(2**63) <= number < 2**64 else f"'{number}'",
    true="!!1",
    false="!!0",
    null="undef",
    infinity='"Inf"+0',
    nan='"NaN"+0',
)


def _answer(shown: Demonstration, function: str, call: Call) -> str:
    """An expression that makes one call. Its arguments are in arrays, so that they can change."""
    steps = list(map(NOTATION.literal, call))
    if shown.watched != RETURN_VALUE:
        applied = "->".join(f"(@{{$steps[{number}]}})" for number in range(len(steps)))
        calling = f"my @steps = ({', '.join(steps)}); scalar &{function}{applied};"
        return f"do {{ {calling} (map @$_, @steps)[{shown.watched}] }}"
    applied = f"&{function}" + "->".join(f"(@{{{step}}})" for step in steps)
    is_listed = shown.signature == LIST_CONTEXT or (shown.terms and not any(call))
    return f"[{applied}]" if is_listed else f"scalar {applied}"


def _put(text: str) -> str:
    """printf, since no variable adds a separator or a line end to that."""
    return f'printf "%s", {_text(text)};'


def _statements(shown: Demonstration, function: str) -> list[str]:
    answer = partial(_answer, shown, function)
    if shown.mark:
        reply = f"Golf::Values::reply('{shown.mark}', "
        sending = (f"{reply}'v' . Golf::Values::encoded({answer(call)}));" for call in shown.calls)
        return [f"require {_text(str(DRIVER / 'Golf/Values.pm'))};", f"{reply}'r');", *sending]
    show = unused_name(shown.code, "show")
    items = f'"[" . join(", ", map {show}($_), @{{$_[0]}}) . "]"'
    scalar = "$_[0] || 0" if shown.false_is_zero else "$_[0]"
    lines = [f'sub {show} {{ ref $_[0] eq "ARRAY" ? {items} : {scalar} }}']
    if shown.prints:
        lines, showing = [], "() = %s;"
    elif shown.terms:
        showing = f'printf "%%s\\n", {show}($_) for splice @{{%s}}, 0, {shown.terms};'
    else:
        showing = f'printf "%%s", {show}(%s);'
    return [*lines, *shown.lines(lambda call: showing % answer(call), _put)]
