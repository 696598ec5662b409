"""The header and footer that make a program of a Python function, or make an endless one end."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import decode_source
from itertools import zip_longest

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.python.installed import DRIVER
from golf.languages.wire import RETURN_VALUE, Call

# Python refuses a long decimal literal, and may be set to do so from 640 digits, or 2126 bits.
LONGEST_DECIMAL = 2000  # bits
# Imports the module that sends replies, and leaves no name or folder for an entry to see.
LOAD_REPLIES = (
    f"__import__('sys').path.insert(0, {str(DRIVER)!a}); "
    "__import__('stand_alone'); __import__('sys').path.pop(0)"
)
AWAITING = """def {name}(x, loop=__import__("asyncio").new_event_loop()):
    return loop.run_until_complete(x) if type(x).__name__ == "coroutine" else x"""
LISTING = """def {name}(x):{from_numpy}
    is_lazy = hasattr(x, "__iter__") and not isinstance(x, (str, bytes, dict))
    return [{name}(item) for item in x] if is_lazy else x"""
FROM_NUMPY = '\n    x = x.tolist() if hasattr(x, "tolist") else x'


def _escaped(text: str) -> str:
    return '"' + text.encode("unicode_escape").decode().replace('"', '\\"') + '"'


def _escaped_bytes(data: bytes) -> str:
    return _escaped(data.decode("latin-1"))


def _integer(number: int) -> str:
    return str(number) if number.bit_length() < LONGEST_DECIMAL else hex(number)


NOTATION = Notation(
    text=_escaped,
    data=lambda data: "b" + _escaped_bytes(data),
    integer=_integer,
    true="True",
    false="False",
    null="None",
    nan='float("nan")',
)
NOTATION2 = replace(
    NOTATION,
    text=lambda text: _escaped_bytes(text.encode(errors="surrogatepass")),
    data=lambda data: f"bytearray({_escaped_bytes(data)})",
)


def wrap(notation: Notation, shown: Demonstration) -> tuple[str, str]:
    """Return the header and the footer that call the function, and show each answer."""
    name, header, footer = _naming(shown)
    calling = name + "{}"
    if b"async" in shown.code:
        awaited = unused_name(shown.code, "awaited")
        footer.append(AWAITING.format(name=awaited))
        calling = f"{awaited}({calling})"
    answers = [_answer(notation, shown, calling, call) for call in shown.calls]
    if shown.mark:
        # The module is loaded before the entry can change anything, unless the entry has a
        # coding line or an import from __future__, which must come first.
        setting_up = footer if re.search(rb"coding|__future__", shown.code) else header
        setting_up.insert(0, LOAD_REPLIES)
        footer += _replying(shown.mark, answers)
    else:
        footer += _printing(notation, shown, answers)
    return "\n".join(header), "\n".join(footer)


def _naming(shown: Demonstration) -> tuple[str, list[str], list[str]]:
    """Return the function's name, and the lines before and after the code that give it that."""
    if shown.function.isidentifier():
        return shown.function, [], []
    name = unused_name(shown.code)
    line, column = map(int, shown.function.split(":"))
    begins_the_code = line == 1 and column == 0
    if begins_the_code and not re.match(rb".*\bcoding[:=]", shown.code):
        return name, [f"{name}=\\"], []
    # No header can name an expression that follows other code, so the footer repeats it.
    text = decode_source(shown.code)
    last_lines = "\n".join(text.split("\n")[line - 1 :])
    expression = last_lines.encode()[column:].decode()  # a column counts bytes of UTF-8
    is_utf8 = text.encode() == shown.code  # as a footer is
    if not is_utf8:
        expression = f"eval({expression!a})"
    return name, [], [f"{name}={expression}"]


def _answer(notation: Notation, shown: Demonstration, calling: str, call: Call) -> str:
    """Return an expression whose value is a call's answer. `calling` has {} for the arguments."""
    if shown.watched == RETURN_VALUE:
        return calling.format(notation.call(call))
    held = unused_name(shown.code, "steps")
    steps = "".join(f"(*{held}[{number}])" for number in range(len(call)))
    arguments = f"[a for step in {held} for a in step]"  # the entry may have its own sum()
    changed = f"[{calling.format(steps)}] and {arguments}[{shown.watched}]"
    return f"(lambda *{held}: {changed}){notation.call([call])}"


def _replying(mark: str, answers: list[str]) -> Iterator[str]:
    """Yield the lines that send the answers to the judge, as a driver would."""
    send = "__import__('stand_alone').send"
    yield f"{send}({mark!r}, 'r', 0)"
    for answer in answers:
        yield f"{send}({mark!r}, 'v', {answer})"


def _printing(notation: Notation, shown: Demonstration, answers: list[str]) -> Iterator[str]:
    """Yield the lines that show the answers to the reader of a link."""
    if shown.prints:
        for answer, caption in zip_longest(answers, shown.captions):
            if caption:
                before, after = map(notation.text, caption)
                yield f'__import__("sys").stdout.write({before}); {answer}; print({after})'
            else:
                yield answer
        return

    plain = unused_name(shown.code, "plain")
    from_numpy = FROM_NUMPY if re.search(rb"numpy|scipy", shown.code) else ""
    yield LISTING.format(name=plain, from_numpy=from_numpy)
    for answer, caption in zip_longest(answers, shown.captions):
        value = f"{plain}({answer})"
        if shown.false_is_zero:
            value = f"({value} or 0)"
        if caption:
            template = "%s".join(text.replace("%", "%%") for text in caption)
            if shown.terms:
                value = f'"\\n".join(map(str, {value}))'
            yield f"print({notation.text(template)} % {value})"
        elif shown.terms:
            terms = f'__import__("itertools").islice({answer}, {shown.terms})'
            yield f"for {plain}_term in {terms}: print({plain}({plain}_term))"
        else:
            yield f"print({value})"


def stopping(characters: int) -> str:
    """Return an expression that makes a program exit once it has printed so many characters.

    It has one line, so that a coding line is still among the first two.
    """
    write = (
        "lambda s,t,os=__import__('os'):(os.write(1,t[:s.left].encode()),"
        "setattr(s,'left',s.left-len(t)),s.left>0 or os._exit(0))"
    )
    members = f"dict(left={characters},flush=lambda s:0,write={write})"
    return f"setattr(__import__('sys'),'stdout',type('',(),{members})())"
