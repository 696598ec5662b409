"""The header and footer that make a program of a PHP function."""

import re

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.wire import RETURN_VALUE

CLOSING_TAG = rb"\?>\s*\Z"
AS_JSON = r"""function as_json($v) {
  if ($v instanceof Traversable) $v = iterator_to_array($v, false);
  if (is_array($v)) return "[" . implode(", ", array_map("as_json", $v)) . "]";
  if (is_object($v)) return $v instanceof GMP ? "$v" : '{"other": "an object"}';
  if (is_float($v) && !is_finite($v)) return strtr("$v", ["INF" => "Infinity", "NAN" => "NaN"]);
  return json_encode($v, JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE);
}"""


def _escape(character: re.Match[str]) -> str:
    return f"\\x{ord(character[0]):02x}"


def _text(text: str) -> str:
    text = re.sub(r'["$\\]', r"\\\g<0>", text).replace("\n", r"\n")
    # An opening tag is escaped too, or code that lacks one would be thought to have it.
    return '"' + re.sub(r"[\0-\x1f]|<(?=\?)", _escape, text) + '"'


NOTATION = Notation(
    text=_text,
    data=lambda data: f'hex2bin("{data.hex()}")',
    infinity="INF",
    nan="NAN",
)


def wrap(shown: Demonstration) -> tuple[str, str]:
    """Return the header, and a footer that loops over a table of the calls and their captions."""
    name, header, naming = _naming(shown)
    # Arguments come from a variable, so that the function may take them by reference.
    steps = [f"$step{number}" for number in range(len(shown.calls[0]))]
    answer = name + "".join(f"(...{step})" for step in steps)
    if shown.watched != RETURN_VALUE:
        answer = f"[{answer}, array_merge({', '.join(steps)})[{shown.watched}]][1]"

    opening = "<?php" if re.search(CLOSING_TAG, shown.code) else ";"
    lines = [opening, *naming, AS_JSON]
    if shown.mark:
        lines.append(f'echo "{shown.mark}:r{shown.mark};";')
    lines.append("foreach ([")
    for call, caption in shown.captioned_calls():
        lines.append(f"  {NOTATION.literal([*call, *caption])},")
    lines += [
        f"] as [{', '.join(steps)}, $before, $after]) {{",
        f"  echo $before; $answer = {answer};",
        f"  {_showing(shown)}",
        "}",
    ]
    return header, "\n".join(lines)


def _naming(shown: Demonstration) -> tuple[str, str, list[str]]:
    """Return the function's name, and the header and the lines of footer that give it that."""
    if not shown.function.isdigit():
        return shown.function, "", []
    name = f"${unused_name(shown.code)}"
    start = int(shown.function)  # a nameless function's handle is its offset in the code
    if start == 0:
        return name, f"{name} =", []
    # No header can name an expression that follows other code, so the footer repeats it.
    expression = re.sub(CLOSING_TAG, b"", shown.code[start:]).decode(errors="replace")
    return name, "", [f"{name} = {expression};"]


def _showing(shown: Demonstration) -> str:
    """Return the statements that send $answer to the judge, or show it to the reader of a link."""
    if shown.mark:
        return f'echo "{shown.mark}:v" . as_json($answer) . "{shown.mark};";'
    if shown.prints:
        return "echo $after;"
    answer = "$answer ?: 0" if shown.false_is_zero else "$answer"
    printing = f"echo is_string($answer) ? $answer : as_json({answer})"
    if shown.terms:
        left = f"${unused_name(shown.code, 'left')}"
        step = f'{printing}, "\\n"; if (--{left} == 0) break;'
        return f"{left} = {shown.terms}; foreach ($answer as $answer) {{ {step} }} echo $after;"
    return f"{printing}, $after;"
