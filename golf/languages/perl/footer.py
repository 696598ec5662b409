"""The header and footer that make a program of a Perl sub."""

import re

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.plan import driver_of
from golf.languages.wire import RETURN_VALUE, Call, Signature

VALUES_MODULE = driver_of("perl") / "Golf/Values.pm"

# The driver's handle for a nameless sub. A named sub's is such as "f", or "f $f" if a variable
# holds it, so the last word of a handle can be called by putting & before it.
FINAL = "(final)"
SCALAR_CONTEXT = Signature()
LIST_CONTEXT = Signature("list")  # the driver knows the word too

ENDS_EARLY = rb"\b__(?:END|DATA)__\b"
NATIVE_INTEGERS = range(-(2**63), 2**64)


def _escape(character: re.Match[str]) -> str:
    return f"\\N{{U+{ord(character[0]):X}}}"


def _text(text: str) -> str:
    text = re.sub(r'["\\$@]', r"\\\g<0>", text).replace("\n", r"\n")
    return '"' + re.sub(r"[^ -~]", _escape, text) + '"'


def _integer(number: int) -> str:
    """Return the digits, in quotes if they would lose some of their value as a number."""
    return str(number) if number in NATIVE_INTEGERS else f"'{number}'"


NOTATION = Notation(
    text=_text,
    data=lambda data: f"pack('C*', {', '.join(map(str, data))})",
    integer=_integer,
    true="!!1",
    false="!!0",
    null="undef",
    infinity='"Inf"+0',
    nan='"NaN"+0',
)


def wrap(shown: Demonstration) -> tuple[str, str]:
    """Return the header and the footer that call the sub, and show each answer."""
    is_named = shown.function != FINAL
    function = shown.function.split()[-1] if is_named else f"${unused_name(shown.code)}"
    statements = _replying(shown, function) if shown.mark else _printing(shown, function)
    if re.search(ENDS_EARLY, shown.code):  # so Perl would never read a footer
        naming = [] if is_named else [f"{function} ="]
        return "\n".join(["END {", *statements, "}", *naming]), ""
    if is_named:
        return "", "\n".join([";", *statements])
    # The calls come inside the block, so that a pragma such as bigint covers their arguments.
    calls = unused_name(shown.code, "calls")
    footer = [f";sub {calls} {{ my {function} = pop;", *statements, "}});"]
    return f"{calls}(scalar do {{", "\n".join(footer)


def _answer(shown: Demonstration, function: str, call: Call) -> str:
    """Return an expression whose value is a call's answer.

    The arguments are in arrays, since a sub may assign to them, and a literal would refuse that.
    """
    steps = [NOTATION.literal(step) for step in call]
    if shown.watched != RETURN_VALUE:
        applied = "->".join(f"(@{{$steps[{number}]}})" for number in range(len(steps)))
        calling = f"my @steps = ({', '.join(steps)}); scalar &{function}{applied};"
        return f"do {{ {calling} (map @$_, @steps)[{shown.watched}] }}"
    applied = f"&{function}" + "->".join(f"(@{{{step}}})" for step in steps)
    gives_all_terms = shown.terms and not any(call)
    if shown.signature == LIST_CONTEXT or gives_all_terms:
        return f"[{applied}]"
    return f"scalar {applied}"


def _replying(shown: Demonstration, function: str) -> list[str]:
    """Return the statements that send the answers to the judge, as a driver would."""

    def reply(text: str) -> str:
        return f"Golf::Values::reply('{shown.mark}', {text});"

    statements = [f"require {_text(str(VALUES_MODULE))};", reply("'r'")]
    for call in shown.calls:
        statements.append(reply(f"'v' . Golf::Values::encoded({_answer(shown, function, call)})"))
    return statements


def _printing(shown: Demonstration, function: str) -> list[str]:
    """Return the statements that show the answers to the reader of a link.

    They use printf, since no variable of the entry's adds a separator or a line end to that.
    """
    show = unused_name(shown.code, "show")

    def showing(call: Call) -> str:
        answer = _answer(shown, function, call)
        if shown.prints:
            return f"() = {answer};"
        if shown.terms:
            return f'printf "%s\\n", {show}($_) for splice @{{{answer}}}, 0, {shown.terms};'
        return f'printf "%s", {show}({answer});'

    statements = list(shown.lines(showing, lambda text: f'printf "%s", {_text(text)};'))
    if shown.prints:
        return statements
    items = f'"[" . join(", ", map {show}($_), @{{$_[0]}}) . "]"'
    scalar = "$_[0] || 0" if shown.false_is_zero else "$_[0]"
    return [f'sub {show} {{ ref $_[0] eq "ARRAY" ? {items} : {scalar} }}', *statements]
