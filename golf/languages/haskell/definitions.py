"""Finding a Haskell entry's function in its text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from golf.languages import templates

SYMBOL = r"[-!#$%&*+./<=>?@\\^|~:]"
NAME = r"[a-z_\x80-\xff][\w'\x80-\xff]*"
COMMENT = rf"(?s:\{{-.*?-\}})|(?<!{SYMBOL})--+(?!{SYMBOL}).*"
LITERAL = r""""(?:\\.|[^"\\])*"|(?<![\w'])'(?:\\.[^']*|[^'\\])'"""
BRACKETS = r"\([^][(){}]*\)|\[[^][(){}]*\]|\{[^][(){}]*\}"
# A declaration starts in the first column, or after a semicolon that is in no block.
OPENS_A_BLOCK = r"\b(?:where|do|of|let)\b"
DECLARATION = rf"""(?mx)
    (?: ^(?=\S) | (?<=;) )
    (?: (?!{OPENS_A_BLOCK}) [^;\n] | \n(?=\s) )*
    (?: {OPENS_A_BLOCK} (?: . | \n(?=\s) )* )?
"""
NO_FUNCTION = r"\s*(import|module|data|type|newtype|class|instance|infix[lr]?|default)\b|\s*#|\s*\Z"
DEFINING = rf"(?<!{SYMBOL})[=|](?!{SYMBOL})"  # what ends a definition's left side
TYPE_SIGNATURE = rf"\s*({NAME}|\(\s*\))[\s,\w']*::[\s\S]*"  # as in `f, g :: Int -> Int`
STARTS_AN_EXPRESSION = r"\s*(\\|(let|do|case|if)\b)"
PRAGMA = r"\{-#\s*(?:LANGUAGE|language|OPTIONS_GHC)\b.*?#-\}"
OF_A_PATTERN = "_"  # in place of a name, for a definition such as [a,b]=..., which is only a helper


class Binding(NamedTuple):
    name: str  # an operator's is in brackets
    text: str


def function_in(code: bytes, wanted: str) -> str:
    """Return the handle of the entry's function, or "" if it has a `main` or nothing to call."""
    text = code.decode("latin-1")
    definitions: list[Binding] = []
    nameless = ""
    for start, outline in _declarations(text):
        whole = text[start : start + len(outline)]
        if name := _name_defined(outline, whole):
            definitions.append(Binding(name, whole))
        elif not re.fullmatch(TYPE_SIGNATURE, outline):
            nameless = templates.nameless_from(start, start + len(outline))
    names = [definition.name for definition in definitions]
    if "main" in names:
        return ""
    helpers = {name for name in names if _is_used(name, definitions)}
    chosen = templates.likeliest(names, helpers, nameless, wanted)
    return chosen.encode("latin-1").decode(errors="replace")


def pragmas_in(code: bytes) -> str:
    """Return those that must come first in a file, so that a header has to repeat them."""
    return "\n".join(re.findall(PRAGMA, code.decode(errors="replace")))


def _declarations(text: str) -> Iterator[tuple[int, str]]:
    """Yield where each definition or expression at the top level starts, and its outline."""
    for found in re.finditer(DECLARATION, _outline(text)):
        if not re.match(NO_FUNCTION, found[0]):
            yield found.start(), found[0]


def _outline(text: str) -> str:
    """Return the text with comments blank, and each literal or bracket as a run of zeros."""

    def blanked(found: re.Match[str]) -> str:
        return " " * len(found[0]) if found["comment"] else "0" * len(found[0])

    text = re.sub(f"{LITERAL}|(?P<comment>{COMMENT})", blanked, text)
    while re.search(BRACKETS, text):
        text = re.sub(BRACKETS, lambda found: "0" * len(found[0]), text)
    return text


def _name_defined(outline: str, whole: str) -> str:
    """Return what a declaration defines, or "" if it is no definition."""
    defining = re.search(DEFINING, outline)
    if not defining or re.match(STARTS_AN_EXPRESSION, outline):
        return ""
    left = outline[: defining.start()]
    if infix := re.search(rf"`({NAME})`", left):
        return infix[1]
    operators = [each for each in re.findall(f"{SYMBOL}+", left) if each not in ("@", "~")]
    if operators and not operators[0].startswith(":"):
        return f"({operators[0]})"
    # The name is read from the code itself, since in the outline zeros may follow it.
    first = re.match(rf"\s*({NAME}|\({SYMBOL}+\))", whole)
    return first[1] if first else OF_A_PATTERN


def _is_used(name: str, definitions: list[Binding]) -> bool:
    """Return whether another definition names this one."""
    if name == OF_A_PATTERN:
        return True
    if name.startswith("("):
        use = rf"(?<!{SYMBOL}){re.escape(name[1:-1])}(?!{SYMBOL})"
    else:
        use = rf"(?<![A-Za-z_']){re.escape(name)}(?![\w'])"
    return any(re.search(use, each.text) for each in definitions if each.name != name)
