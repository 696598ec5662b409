"""The header and footer that make a program of a Python function, or make an endless one end."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import decode_source
from itertools import zip_longest

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.python.installed import DRIVER
from golf.languages.wire import RETURN_VALUE, Call

LOAD_REPLIES = (
    f"__import__('sys').path.insert(0, {str(DRIVER)!a}); "
    "__import__('stand_alone'); __import__('sys').path.pop(0)"
)
# Each of these defines a function, whose name is filled in.
AWAITING = """def {0}(x, loop=__import__("asyncio").new_event_loop()):
    return loop.run_until_complete(x) if type(x).__name__ == "coroutine" else x"""
LISTING = """def {0}(x):{1}
    is_lazy = hasattr(x, "__iter__") and not isinstance(x, (str, bytes, dict))
    return [{0}(item) for item in x] if is_lazy else x"""
FROM_NUMPY = '\n    x = x.tolist() if hasattr(x, "tolist") else x'


def _escaped(text: str) -> str:
    return '"' + text.encode("unicode_escape").decode().replace('"', '\\"') + '"'


NOTATION = Notation(
    text=_escaped,
    data=lambda data: "b" + _escaped(data.decode("latin-1")),
    integer=lambda number: str(number) if number.bit_length() < 2000 else hex(number),
    true="True",
    false="False",
    null="None",
    nan='float("nan")',
)
NOTATION2 = replace(
    NOTATION,
    text=lambda text: _escaped(text.encode(errors="surrogatepass").decode("latin-1")),
    data=lambda data: f"bytearray({_escaped(data.decode('latin-1'))})",
)


def _naming(shown: Demonstration) -> tuple[str, list[str], list[str]]:
    """The function's name, and the lines before and after the code that give it that name."""
    if shown.function.isidentifier():
        return shown.function, [], []
    name = unused_name(shown.code)
    line, column = map(int, shown.function.split(":"))
    if (line, column) == (1, 0) and not re.match(rb".*\bcoding[:=]", shown.code):
        return name, [f"{name}=\\"], []
    # No header can name an expression that follows other code, so the footer repeats it.
    text = decode_source(shown.code)
    expression = "\n".join(text.split("\n")[line - 1 :]).encode()[column:].decode()
    is_utf8 = text.encode() == shown.code  # as a footer is
    return name, [], [f"{name}={expression}" if is_utf8 else f"{name}=eval({expression!a})"]


def _answer(notation: Notation, shown: Demonstration, calling: str, call: Call) -> str:
    """An expression that makes the call. `calling` has a place for the arguments."""
    if shown.watched == RETURN_VALUE:
        return calling.format(notation.call(call))
    held = unused_name(shown.code, "steps")
    steps = "".join(f"(*{held}[{number}])" for number in range(len(call)))
    every = f"[a for step in {held} for a in step]"  # the entry may have its own sum()
    changed = f"[{calling.format(steps)}] and {every}[{shown.watched}]"
    return f"(lambda *{held}: {changed}){notation.call([call])}"


def _printing(notation: Notation, shown: Demonstration, answers: list[str]) -> Iterator[str]:
    plain = unused_name(shown.code, "plain")
    if not shown.prints:
        yield LISTING.format(plain, FROM_NUMPY if re.search(rb"numpy|scipy", shown.code) else "")
    for answer, caption in zip_longest(answers, shown.captions):
        value = f"({plain}({answer}) or 0)" if shown.false_is_zero else f"{plain}({answer})"
        if shown.prints and caption:
            before, after = map(notation.text, caption)
            yield f'__import__("sys").stdout.write({before}); {answer}; print({after})'
        elif shown.prints:
            yield answer
        elif caption:
            template = "%s".join(text.replace("%", "%%") for text in caption)
            value = f'"\\n".join(map(str, {value}))' if shown.terms else value
            yield f"print({notation.text(template)} % {value})"
        elif shown.terms:
            terms = f'__import__("itertools").islice({answer}, {shown.terms})'
            yield f"for {plain}_term in {terms}: print({plain}({plain}_term))"
        else:
            yield f"print({value})"


def wrap(notation: Notation, shown: Demonstration) -> tuple[str, str]:
    name, header, footer = _naming(shown)
    calling = name + "{}"
    if b"async" in shown.code:
        awaited = unused_name(shown.code, "awaited")
        footer.append(AWAITING.format(awaited))
        calling = f"{awaited}({calling})"
    answers = [_answer(notation, shown, calling, call) for call in shown.calls]
    if shown.mark:
        # Before the entry can change anything, unless its own first lines must stay first.
        setting_up = footer if re.search(rb"coding|__future__", shown.code) else header
        setting_up.insert(0, LOAD_REPLIES)
        send = f"__import__('stand_alone').send({shown.mark!r}"
        footer += [f"{send}, 'r', 0)", *(f"{send}, 'v', {answer})" for answer in answers)]
    else:
        footer += _printing(notation, shown, answers)
    return "\n".join(header), "\n".join(footer)


def stopping(characters: int) -> str:
    """An expression. It has one line, so that a coding line is still among the first two."""
    write = (
        "lambda s,t,os=__import__('os'):(os.write(1,t[:s.left].encode()),"
        "setattr(s,'left',s.left-len(t)),s.left>0 or os._exit(0))"
    )
    members = f"dict(left={characters},flush=lambda s:0,write={write})"
    return f"setattr(__import__('sys'),'stdout',type('',(),{members})())"
