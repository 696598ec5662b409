"""The header and footer that make a program of a Ruby function."""

import re

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.plan import driver_of
from golf.languages.wire import RETURN_VALUE, Call

VALUES_LIBRARY = driver_of("ruby") / "values.rb"

CODING = rb"#.*coding[:=] *([\w.-]+)"  # it counts only on the first line
ENDS_EARLY = rb"(?m)^__END__\r?$"
CODE_IN_DATA = 'DATA.take_while { |line| line.chomp != "__END__" }.join'


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    if "\ud800" <= character <= "\udfff":  # a lone surrogate, which \u refuses
        return "".join(f"\\x{byte:X}" for byte in character.encode(errors="surrogatepass"))
    return f"\\u{{{ord(character):X}}}"


def _text(text: str) -> str:
    text = re.sub(r'["\\]|#(?=[{$@])', r"\\\g<0>", text).replace("\n", r"\n")
    return '"' + re.sub(r"[^ -~]", _escape, text) + '"'


NOTATION = Notation(
    text=_text,
    data=lambda data: f'{list(data)}.pack("C*")',
    null="nil",
    infinity="Float::INFINITY",
    nan="Float::NAN",
)


def wrap(shown: Demonstration) -> tuple[str, str]:
    """Return the header and the footer that call the function, and show each answer."""
    # A named function's handle ends with an expression that gives it, as in "f method(:f)".
    _, _, expression = shown.function.partition(" ")
    name = unused_name(shown.code)
    statements = _replying if shown.mark else _printing
    coding = re.match(CODING, shown.code)
    header = [f"#coding:{coding[1].decode()}"] if coding else []
    if re.search(ENDS_EARLY, shown.code):
        # Ruby would never read a footer. So the header reads the code from its own DATA.
        header.append(f"{name} = eval {CODE_IN_DATA} + {_text(expression)}")
        return "\n".join([*header, *statements(shown, name), "__END__"]), ""
    if expression:
        return "", "\n".join(statements(shown, expression))
    header.append(f"{name} = begin")
    return "\n".join(header), "\n".join(["end", *statements(shown, name)])


def _answer(shown: Demonstration, function: str, call: Call) -> str:
    """Return an expression whose value is a call's answer, such as f[9, 7]."""
    steps = [NOTATION.literal(step) for step in call]
    if shown.watched == RETURN_VALUE:
        return function + "".join(steps)
    held = unused_name(shown.code, "steps")
    applied = function + "".join(f"[*{held}[{number}]]" for number in range(len(steps)))
    return f"({held} = [{', '.join(steps)}]; {applied}; {held}.flatten(1)[{shown.watched}])"


def _replying(shown: Demonstration, function: str) -> list[str]:
    """Return the statements that send the answers to the judge, as a driver would."""

    def reply(text: str) -> str:
        return f'Golf::Values.reply("{shown.mark}", {text})'

    statements = [f"require {_text(str(VALUES_LIBRARY))}", reply('"r"')]
    for call in shown.calls:
        statements.append(reply(f'"v" + Golf::Values.encoded({_answer(shown, function, call)})'))
    return statements


def _printing(shown: Demonstration, function: str) -> list[str]:
    """Return the statements that show the answers to the reader of a link."""
    show = unused_name(shown.code, "show")

    def showing(call: Call) -> str:
        answer = _answer(shown, function, call)
        if shown.prints:
            return f"{answer};"
        if shown.terms:
            return f"{answer}.lazy.take({shown.terms}).each {{ |term| STDOUT.puts {show}[term] }};"
        return f"STDOUT << {show}[{answer}];"

    statements = list(shown.lines(showing, lambda text: f"STDOUT << {_text(text)};"))
    if shown.prints:
        return statements
    scalar = "value || 0" if shown.false_is_zero else "value"
    definition = f"{show} = ->value {{ Enumerable === value ? value.to_a.inspect : {scalar} }}"
    return [definition, *statements]
